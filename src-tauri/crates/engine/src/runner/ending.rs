//! What is stored, dropped and told when a run ends.

use filewright_base::{Result, words};
use filewright_storage::Original;
use jiff::Timestamp;
use rusqlite::Connection;

use super::alert::{self, FAILURES_TO_PAUSE};
use super::run::Prepared;
use crate::api::{Event, Level, Notice, NoticeKind, RunStatus, StepStatus};
use crate::store::runs::{self, Ending};
use crate::store::{Chain, Durability, Sql, definitions, history, journal, ledger, leftovers, logs};

impl Prepared {
    pub(super) async fn finish(&self, chain: Option<Chain>, ending: Ending) -> Result<()> {
        let (engine, row, name) = (&self.engine, &self.row, self.automation.name.clone());
        let (id, automation, now) = (row.id, row.automation, engine.clock.now());
        // A file that was renamed before any step had it must run under its new name.
        let unread =
            self.original.as_ref().filter(|original| ending.status == RunStatus::Failed && !original.is_kept());
        let was_lost = match unread.filter(|_| ending.moved_to.is_none()) {
            Some(original) => original.is_lost().await,
            None => false,
        };
        let never_had = row.file.clone().filter(|_| was_lost || ending.lacked_file);
        // A file that was read or sent is rerun from its copy. That of a failed run may be the only one there is.
        let is_sent = row.file.as_ref().is_some_and(|(place, _)| place.is_nowhere());
        let is_spent = ending.status == RunStatus::Skipped
            || ending.status == RunStatus::Succeeded && self.automation.trigger.read().is_none();
        let is_spent = is_spent && !is_sent;
        let on_disk = self.original.as_ref().filter(|original| is_spent && original.is_on_disk());
        let failure = ending.error.clone().filter(|_| ending.status == RunStatus::Failed);
        let warning =
            ending.error.clone().filter(|_| ending.status == RunStatus::Skipped && row.particulars.virus.is_some());
        let lacked_file = ending.lacked_file;
        let finish = move |db: &Connection| {
            never_had.map(|(place, _)| ledger::release(db, &place, id)).transpose()?;
            is_spent.then(|| runs::drop_copy(db, id)).transpose()?;
            record(db, id, &name, &ending, now)?;
            runs::finish(db, id, &ending, now)?;
            let pauses = definitions::count_failures(db, automation, ending.status, FAILURES_TO_PAUSE)?;
            pauses
                .then(|| logs::audit(db, now, "automation.auto-paused", &name, Some(id), ""))
                .transpose()
                .map(|_| pauses)
        };
        let is_paused = engine
            .store
            .write_in(chain, if on_disk.is_some() { Durability::Flushed } else { Durability::Committed }, finish)
            .await?;
        // It may be there under another name.
        lacked_file.then(|| engine.triggers.watches.of(automation).nudge());
        if let Some(text) = failure.or(warning) {
            let automation = self.automation.name.clone();
            engine.tell(Event::Notice(Notice {
                kind: NoticeKind::Failed,
                automation: automation.clone(),
                run: id,
                text: text.clone(),
            }));
            if is_paused {
                engine.edit().await.save(|_| Ok(())).await?;
                alert::paused(engine, automation, id, text);
            }
        }
        match on_disk {
            Some(original) => original.remove_from_disk().await,
            None => Ok(()),
        }
    }
}

/// For a run that nobody is working on.
pub fn halt(db: &Connection, run: i64, now: Timestamp) -> Sql<()> {
    leftovers::note_unfinished(db, run)?;
    runs::halt(db, run, now)?
        .map_or(Ok(()), |automation| record(db, run, &automation, &Ending::new(RunStatus::Halted, None), now))
}

/// The last line of the run's log, and an audit entry for each step.
fn record(db: &Connection, run: i64, automation: &str, ending: &Ending, now: Timestamp) -> Sql<()> {
    ending
        .moved_to
        .iter()
        .try_for_each(|place| logs::log(db, run, now, Level::Info, &format!("Moved the file to {place}")))?;
    let (level, error) =
        (if ending.status == RunStatus::Failed { Level::Error } else { Level::Info }, ending.error.as_ref());
    logs::log(
        db,
        run,
        now,
        level,
        &format!("{:?}{}", ending.status, error.map(|error| format!(": {error}")).unwrap_or_default()),
    )?;
    let steps = history::steps(db, run, journal::progress(db, run)?)?;
    steps.iter().filter(|step| step.status != StepStatus::Skipped).try_for_each(|step| {
        let lines = step.lines.map(|lines| format!(" ({})", words::count(lines.total, "line"))).unwrap_or_default();
        logs::audit(
            db,
            step.finished_at.unwrap_or(now),
            "automation.action.executed",
            automation,
            Some(run),
            &(step.in_words() + &lines),
        )
    })
}
