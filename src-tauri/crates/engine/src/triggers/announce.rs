//! Takes a file that a program says is there.

use std::sync::Arc;

use filewright_base::{Code, Error, Result};
use filewright_storage::{Kind, Locations, Place};

use super::Selector;
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::ApiTrigger;
use crate::queue;
use crate::store::ledger::Entry;
use crate::store::runs::{self, Arrival};
use crate::store::{Durability, definitions};

/// The run of that version of the file, which it may have had before. A file that the trigger does not take is `Denied`.
pub async fn announce(engine: &Arc<Engine>, saved: &Saved, trigger: &ApiTrigger, path: &str) -> Result<i64> {
    let (id, automation, selection) = (saved.id, saved.definition()?, trigger.selection());
    let mut selector = Selector::of(engine, id, &automation, &selection)?;
    let (place, folder) = (Place::parse(path, Some(&selector.folder.location))?, &selector.folder);
    if place.location != folder.location || !place.path.is_within(&folder.path) {
        return Err(Error::new(Code::Denied, format!("{} is not in {}", place.path, folder.path)));
    }
    let found = engine.unless_stopping(engine.storage(&place.location)?.stat(&place.path)).await;
    let found = found.map_err(|error| error.during(format!("cannot look at {place}")).with_code(Code::Unreachable))?;
    let meta = found.filter(|meta| meta.kind == Kind::File);
    let meta = meta.ok_or_else(|| Error::new(Code::Missing, format!("there is no file {}", place.path)))?;
    if let Some(refusal) = selector.refusal(&place.path, meta)? {
        return Err(Error::new(Code::Denied, format!("{} is passed over. {}", place.path, refusal.in_words())));
    }
    let (now, queues) = (engine.clock.now(), trigger.queue);
    let admit = move |db: &_| {
        let entry = Entry { db, automation: id, place: &place };
        if let Some(run) = entry.run_of(meta.version)? {
            return Ok(run);
        }
        let is_skipped = !queues && definitions::last_look(db, id)?.has_unfinished_run;
        let run = entry.enqueue(meta, Arrival::triggered(id, now))?;
        is_skipped.then(|| runs::skip(db, run, super::QUEUE_IS_OFF, now)).transpose().map(|_| run)
    };
    queue::after(engine, id, engine.store.write(Durability::Flushed, admit)).await
}
