//! LIST gives minutes or days, in no known zone. The exact time takes a command for each file, so it is remembered.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use filewright_base::{Code, Error, Result};
use futures::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;

use super::listing::Line;
use super::pool::Pool;
use crate::{Entry, FileName, Meta, RootedPath};

/// A file can change within the minute that its line shows. Once the line is this old, that minute is over.
const LINE_SETTLES_IN: Duration = Duration::from_secs(61);
const FILES_A_LEASE: usize = 64;
const LEASES_AT_ONCE: usize = 8;
const MOST_FOLDERS: usize = 10_000;

#[derive(Default)]
pub struct ExactTimes(Mutex<HashMap<RootedPath, HashMap<FileName, Known>>>);

struct Known {
    rough_time: String,
    meta: Meta,
    /// Since when the line has been the same, and when the time was last asked for.
    since: Instant,
    asked: Instant,
}

impl ExactTimes {
    pub async fn fill_in(&self, pool: &Pool, folder: &RootedPath, lines: Vec<Line>) -> Result<Vec<Entry>> {
        let (mut before, now) = (self.0.lock().remove(folder).unwrap_or_default(), Instant::now());
        let (mut entries, mut known, mut unsure) = (Vec::new(), HashMap::new(), Vec::new());
        for Line { name, meta, rough_time } in lines {
            let Some(rough_time) = rough_time else {
                entries.push(Entry { name, meta });
                continue;
            };
            match before
                .remove(&name)
                .filter(|old| old.rough_time == rough_time && old.meta.version.size == meta.version.size)
            {
                Some(old) if old.asked - old.since > LINE_SETTLES_IN && !rough_time.is_empty() => {
                    drop(known.insert(name, old))
                }
                old => {
                    unsure.push((name, Known { rough_time, meta, since: old.map_or(now, |old| old.since), asked: now }))
                }
            }
        }
        let batches = stream::iter(unsure).chunks(FILES_A_LEASE).map(|batch| ask(pool, folder, batch));
        known.extend(batches.buffer_unordered(LEASES_AT_ONCE).try_concat().await?);
        entries.extend(known.iter().map(|(name, known)| Entry { name: name.clone(), meta: known.meta }));
        let mut folders = self.0.lock();
        if folders.len() >= MOST_FOLDERS {
            folders.clear();
        }
        folders.extend((!known.is_empty()).then(|| (folder.clone(), known)));
        Ok(entries)
    }
}

async fn ask(pool: &Pool, folder: &RootedPath, batch: Vec<(FileName, Known)>) -> Result<Vec<(FileName, Known)>> {
    let (mut lease, mut answered) = (pool.take().await?, Vec::new());
    for (name, known) in batch {
        let path = folder.join(&name);
        let meta = match lease.with_time(&path, known.meta).await? {
            // vsftpd lists a `?` for each byte of a name that it cannot print, and such a file is not gone.
            None if name.as_str().contains('?') => {
                return Err(Error::new(
                    Code::Failed,
                    format!("the server lists `{name}`, and does not know it by that name"),
                ));
            }
            None => lease.file(&path).await?,
            meta => meta,
        };
        answered.extend(meta.map(|meta| (name, Known { meta, ..known })));
    }
    Ok(answered)
}
