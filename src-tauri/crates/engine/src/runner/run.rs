//! The stages of one run: fetch, read, steps, `on_error`, and filing the source.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use filewright_base::{Code, Error, Result};
use filewright_steps::{Failure, FileEvent, Services};
use futures::FutureExt;

use super::Slot;
use super::original::OriginalFile;

use super::services::Run;
use super::walk::Walk;
use crate::api::{Level, RunStatus};
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::Automation;
use crate::queue;
use crate::store::runs::{self, Ending, RunRow};
use crate::store::{Durability, definitions};

/// A larger file is fetched only when its turn has come.
const MOST_BYTES_AHEAD: u64 = 4 << 20;

/// A run that is ready for its turn.
pub struct Prepared {
    pub(super) engine: Arc<Engine>,
    pub(super) row: RunRow,
    pub(super) revision: i64,
    pub(super) automation: Arc<Automation>,
    pub(super) original: Option<OriginalFile>,
}

/// Whether the error stops the run from outside, and so is no failure of a step.
pub fn interrupts(error: &Error) -> bool {
    matches!(error.code, Code::Stopping | Code::Halted | Code::Waiting | Code::Store)
}

impl Prepared {
    pub async fn new(engine: Arc<Engine>, saved: Arc<Saved>, row: RunRow) -> Result<Option<Self>> {
        let (revision, automation) = match row.revision {
            Some(old) if old != saved.revision => {
                (old, Arc::new(engine.store.read(move |db| definitions::revision(db, old)).await?))
            }
            _ => (saved.revision, saved.definition()?),
        };
        let original = OriginalFile::of(&engine, &row, &automation).await?;
        let run = Self { engine, row, revision, automation, original };
        let looks_ahead = |original: &&OriginalFile| {
            original.is_wanted && original.version.size <= MOST_BYTES_AHEAD && run.row.begun.is_none()
        };
        if let Some(original) = run.original.as_ref().filter(looks_ahead)
            && let Err(error) = original.fetch().await
            && run.row.is_triggered()
            && (error.retry || interrupts(&error))
        {
            // Any other failure comes again at the run's turn, and is then its own.
            return Err(error);
        }
        Ok(run.still_has_its_file().await?.then_some(run))
    }

    /// A triggered run whose file has changed or gone before it begins is skipped.
    async fn still_has_its_file(&self) -> Result<bool> {
        let is_arrival = self.row.is_triggered() && self.row.event != FileEvent::Downloaded;
        let Some(original) = self.original.as_ref().filter(|_| self.row.begun.is_none() && is_arrival) else {
            return Ok(true);
        };
        match original.is_current().await {
            Err(error) if matches!(error.code, Code::Missing | Code::Changed) => {
                self.finish(None, skipped(&error)).await.map(|()| false)
            }
            Err(error) if error.retry => Err(error),
            _ => Ok(true),
        }
    }

    /// Fails if the run was cut off. It then goes on later from where it is.
    pub async fn execute(mut self, mut slot: Option<Slot>) -> Result<()> {
        let result = self.begin(&mut slot).await;
        if let Some(slot) = slot.filter(|_| result.is_err()) {
            slot.hold_lane();
        }
        result
    }

    async fn begin(&mut self, slot: &mut Option<Slot>) -> Result<()> {
        if !self.still_has_its_file().await? {
            return Ok(());
        }
        Box::pin(self.scan()).await?;
        let (id, revision, engine) = (self.row.id, self.revision, &self.engine);
        let started = self.row.begun.unwrap_or_else(|| engine.clock.now());
        let run = Run::new(self, self.row.dated.unwrap_or(started));
        // Awaited, because the run's dates must be the same after a crash.
        if !engine.store.write(Durability::Committed, move |db| runs::begin(db, id, revision, started)).await? {
            return Ok(());
        }
        run.note(Level::Info, if self.row.begun.is_some() { "Going on" } else { "Started" });
        let fault = |_| Ok(Ending::new(RunStatus::Failed, Some("Filewright met a fault of its own".to_owned())));
        match AssertUnwindSafe(run.perform(slot)).catch_unwind().await.unwrap_or_else(fault) {
            Ok(ending) => self.finish(Some(run.chain.clone()), ending).await,
            Err(error) if error.code == Code::Halted => {
                self.finish(Some(run.chain.clone()), Ending::new(RunStatus::Halted, None)).await
            }
            Err(error) if error.code == Code::Waiting => {
                let (until, worked) = (run.wakes_at(), run.worked());
                run.write(Durability::Committed, move |db| runs::park(db, id, until, worked)).await?;
                queue::note_parked(engine, self.row.automation);
                Ok(())
            }
            Err(error) => {
                run.note(Level::Warning, format!("Put back in the queue: {error}"));
                engine.store.write(Durability::Committed, move |db| runs::put_back(db, id)).detach();
                Err(error)
            }
        }
    }
}

impl Run<'_> {
    /// A run that fails keeps its slot to the end, so that the next one sees an automatic pause.
    async fn perform(&self, slot: &mut Option<Slot>) -> Result<Ending> {
        let mut walk = Walk::of_run(self).await?;
        if let Some(reason) = self.unwanted() {
            let moved_to = if self.row.event == FileEvent::Infected { self.set_aside(&walk).await } else { Ok(None) };
            return Ok(match moved_to {
                Ok(moved_to) => Ending { moved_to, ..Ending::new(RunStatus::Skipped, Some(reason)) },
                Err(error) => Ending::new(
                    RunStatus::Failed,
                    Some(format!("{reason}. Then: {}", self.failure_at("failed_to", error)?.message)),
                ),
            });
        }
        let outcome = match &self.row.failure {
            Some(failure) if failure.stage() == Some("scan") => Err(failure.clone()),
            // The run failed before a restart or a delay. Its steps are only replayed, for `on_error` to see them.
            Some(failure) if matches!(failure.stage(), Some("read" | "timeout" | "expect")) => {
                let _ = self.read(&mut walk.frame).await;
                Err(failure.clone())
            }
            Some(failure) => {
                let _ = self.pin_contents(&walk).await;
                self.read_and_walk(&mut walk).await?.and(Err(failure.clone()))
            }
            None => match self.fetch(&walk).await {
                Ok(()) => self.within_timeout(self.read_and_walk(&mut walk)).await?,
                Err(error) if self.row.is_triggered() && matches!(error.code, Code::Missing | Code::Changed) => {
                    return Ok(skipped(&error));
                }
                Err(error) => Err(self.failure_at("read", error)?),
            },
        };
        let failure = match outcome {
            Err(failure) => failure,
            Ok(()) => {
                // A halt during the last step leaves the file where it is.
                self.may_go_on().or_else(|error| if error.code == Code::Halted { Err(error) } else { Ok(()) })?;
                slot.take();
                match self.archive(&walk).await {
                    Ok(moved_to) => {
                        let moved_version = self.version_at(moved_to.as_ref().filter(|to| self.is_copied_to(to))).await;
                        return Ok(Ending { moved_to, moved_version, ..Ending::new(RunStatus::Succeeded, None) });
                    }
                    Err(error) => self.failure_at("archive", error)?,
                }
            }
        };
        let (id, stored) = (self.row.id, failure.clone());
        self.write(Durability::Committed, move |db| runs::note_failure(db, id, &stored)).await?;
        let failed = |message: String| Ending::new(RunStatus::Failed, Some(message));
        let message = failure.message.clone();
        // A failure here shows on its step. The run's own error stays the first one.
        let _ = walk.on_error(failure).await?;
        Ok(match self.set_aside(&walk).await {
            Ok(moved_to) => {
                Ending { moved_version: self.version_at(moved_to.as_ref()).await, moved_to, ..failed(message) }
            }
            Err(error) => failed(format!("{message}. Then: {}", self.failure_at("failed_to", error)?.message)),
        })
    }

    async fn fetch(&self, walk: &Walk<'_>) -> Result<()> {
        match self.original.filter(|original| original.is_wanted) {
            Some(original) => original.fetch().await.map(drop),
            None => self.pin_contents(walk).await,
        }
    }

    /// The backstop for a step that never ends: unlike a halt, it cuts the step off.
    async fn within_timeout(
        &self,
        work: impl Future<Output = Result<Result<(), Failure>>>,
    ) -> Result<Result<(), Failure>> {
        let timeout = self.engine.catalog().settings.run_timeout();
        let runs_out = async {
            while let Some(left) = timeout.get().checked_sub(self.worked()).filter(|left| !left.is_zero()) {
                tokio::time::sleep(left).await;
            }
        };
        tokio::select! {
            biased;
            outcome = work => outcome,
            () = runs_out => {
                let message = format!("the run took longer than `run_timeout`, {}", timeout.in_words());
                Ok(Err(Failure::of_stage("timeout", message)))
            }
        }
    }

    /// A source that cannot be reached is a problem that clears by itself, so a triggered run is put back for it.
    pub fn failure_at(&self, stage: &str, error: Error) -> Result<Failure> {
        match interrupts(&error) || error.retry && self.row.is_triggered() {
            true => Err(error),
            false => Ok(Failure::of_stage(stage, error.message)),
        }
    }
}

fn skipped(error: &Error) -> Ending {
    let reason = match error.code {
        Code::Missing => "the file was gone before its run began",
        _ => "the file changed before its run began; the new version has a run of its own",
    };
    Ending { lacked_file: true, ..Ending::new(RunStatus::Skipped, Some(reason.to_owned())) }
}
