//! Takes files that are sent: from the studio, the command line or HTTP.

use std::sync::Arc;

use bytes::Bytes;
use filewright_base::{Code, Error, Result, words};
use filewright_storage::FileName;
use futures::{Stream, StreamExt};
use uuid::Uuid;

use crate::engine::Engine;
use crate::model::UploadTrigger;
use crate::queue;
use crate::runner::Received;
use crate::store::Durability;
use crate::store::runs::{self, Arrival};

const MOST_NAME_BYTES: usize = 255;

/// Judges what is known before the first byte. A wrong extension is `Unsupported`, and too many bytes are `Rejected`.
pub fn admit(trigger: &UploadTrigger, name: &str, size: u64) -> Result<FileName> {
    if name.len() > MOST_NAME_BYTES || name.contains(|char: char| char.is_control() || char == '\\') {
        return Err(Error::refused(format!("{:?} is not a file name", words::in_short(name))));
    }
    let name = FileName::new(name)?;
    if !trigger.extensions.test()(&name) {
        return Err(Error::new(Code::Unsupported, format!("`{name}` is not a {}", trigger.extensions.before("file"))));
    }
    if size > trigger.max_size().0 { Err(too_large(trigger, &name)) } else { Ok(name) }
}

fn too_large(trigger: &UploadTrigger, name: &FileName) -> Error {
    Error::new(Code::Rejected, format!("`{name}` is past `max_size`, {}", trigger.max_size()))
}

pub async fn receive(
    engine: &Engine,
    trigger: &UploadTrigger,
    name: FileName,
    chunks: impl Stream<Item = Result<Bytes>> + Send + 'static,
) -> Result<Received> {
    let (mut left, refusal) = (trigger.max_size().0, too_large(trigger, &name));
    let count = move |chunk: Result<Bytes>| {
        left = left.checked_sub(chunk.as_ref().map_or(0, Bytes::len) as u64).ok_or_else(|| refusal.clone())?;
        chunk
    };
    Received::from(engine, name, chunks.map(count)).await
}

/// Queues all or none, and gives their runs. The same `request` again gives the same runs.
pub async fn enqueue(
    engine: &Arc<Engine>,
    automation: i64,
    files: Vec<Received>,
    request: Option<Uuid>,
) -> Result<Vec<i64>> {
    let (now, home) = (engine.clock.now(), engine.home.clone());
    let enqueue = move |db: &_| {
        if let Some(first) = request.map(|request| runs::for_request(db, request)).transpose()?.flatten() {
            return Ok(Some((first..).take(files.len()).collect()));
        }
        if crate::store::definitions::is_removed(db, automation)? {
            return Ok(None);
        }
        let arrival =
            |index| Arrival { request: request.filter(|_| index == 0), ..Arrival::triggered(automation, now) };
        files.into_iter().enumerate().map(|(index, file)| file.enqueue(db, &home, arrival(index)).map(Some)).collect()
    };
    let runs = queue::after(engine, automation, engine.store.write(Durability::Flushed, enqueue)).await?;
    runs.ok_or_else(|| Error::new(Code::Missing, "the automation was removed meanwhile"))
}
