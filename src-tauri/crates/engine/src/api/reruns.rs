//! Running a finished run again.

use std::sync::Arc;

use filewright_base::{Error, Result};

use super::{Caller, FileEvent, Handle, Particulars, StartedBy, no_run, wire};
use crate::engine::Engine;
use crate::runner::{self, CopyName, Heirs};
use crate::store::runs::{self, Arrival};
use crate::store::{Durability, definitions, logs, reruns};

wire! {
    /// Takes a run's trigger again, with the automation as it is now, and answers with the new run's id.
    pub struct Rerun {
        pub id: i64,
        /// Only the lines that have not succeeded yet, with the same keys and dates, and without their finished steps.
        pub failed: bool,
    }
}

impl Handle for Rerun {
    async fn handle(self, engine: &Arc<Engine>, Caller { id: request, .. }: Caller) -> Result<i64> {
        // Two at once would both take the same lines.
        let _turn = engine.edit().await;
        let read = move |db: &_| {
            let from = if self.failed { reruns::latest_attempt(db, self.id)? } else { self.id };
            Ok((runs::for_request(db, request)?, runs::get(db, from)?))
        };
        let old = match engine.store.read(read).await? {
            (Some(id), _) => return Ok(id),
            (None, old) => old.ok_or_else(|| no_run(self.id))?,
        };
        let saved = engine
            .catalog()
            .automations
            .get(&old.automation)
            .cloned()
            .ok_or_else(|| Error::refused("its automation was removed"))?;
        let (from, automation) = (old.id, saved.definition()?);
        let lines = engine.store.read(move |db| self.failed.then(|| reruns::lines_left(db, from)).transpose()).await?;
        let revision = old.revision.unwrap_or(saved.revision);
        let before = engine.store.read(move |db| definitions::revision(db, revision)).await?;
        let reads = before.trigger.read().zip(automation.trigger.read());
        match &lines {
            _ if !old.is_finished => return Err(Error::refused(format!("run {from} has not finished"))),
            _ if old.failure.as_ref().is_some_and(|failure| failure.stage() == Some("expect")) => {
                return Err(Error::refused(format!(
                    "run {from} is the alarm for a file that did not come, and has nothing to run"
                )));
            }
            _ if old.file.is_none() && old.particulars.from.is_some() && old.begun.is_none() => {
                return Err(Error::refused(format!(
                    "run {from} is for a mail that was refused; move the mail out of its folder and back to have it taken anew"
                )));
            }
            Some(lines) if lines.is_empty() && from != self.id => {
                return Err(Error::refused(format!("run {from} has mended them, and left no failed lines")));
            }
            Some(lines) if lines.is_empty() => {
                return Err(Error::refused(format!("run {from} has no failed lines; rerun it whole")));
            }
            Some(_) if automation.trigger.read().is_none_or(|read| !read.is_by_line()) => {
                return Err(Error::refused(format!("`{}` no longer reads line by line", saved.name)));
            }
            Some(_) if reads.is_some_and(|(before, now)| !before.numbers_lines_as(now)) => {
                return Err(Error::refused(format!(
                    "`read` has changed since run {from}, so its lines would be other records; change it back, or rerun the file whole"
                )));
            }
            _ => {}
        }
        let (started_by, now, own) = (StartedBy::Rerun, engine.clock.now(), engine.clone());
        let (kept, is_scanned) =
            (CopyName::of(&old), old.particulars.virus.is_some() && automation.trigger.scan().is_some());
        let arrival = Arrival {
            started_by,
            file: old.file,
            // It is scanned again, since signatures change.
            event: if is_scanned { FileEvent::Created } else { old.event },
            particulars: Particulars { virus: old.particulars.virus.filter(|_| !is_scanned), ..old.particulars },
            is_folder: old.is_folder,
            marker: old.marker,
            params: old.params,
            request: Some(request),
            ..Arrival::triggered(saved.id, now)
        };
        let start = move |db: &_| {
            let id = runs::enqueue(db, &arrival)?;
            reruns::inherit_file(db, id, from)?;

            if let Some(lines) = &lines {
                let heirs = Heirs::between(&before, &automation);
                reruns::inherit_lines(db, id, from, saved.revision, lines, |rows| heirs.inherit(rows))?;
            }
            // Without this link the rerun fetches the file, as it must when there is no copy.
            let name = CopyName::of(&runs::get(db, id)?.unwrap_or_default());
            let _ = std::fs::hard_link(kept.path(&own.home), name.path(&own.home));
            let detail = format!("{} {from}", if self.failed { "the failed lines of run" } else { "run" });
            logs::audit(db, now, "automation.execution.rerun", &saved.name, Some(id), &detail).map(|()| id)
        };
        engine.store.write(Durability::Flushed, start).await.inspect(|id| drop(runner::by_hand(engine, *id)))
    }
}
