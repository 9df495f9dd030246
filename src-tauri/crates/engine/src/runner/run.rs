//! The stages of one run: fetch, read, steps, `on_error`, and filing the source.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use filewright_base::{Code, Error, Result};
use filewright_steps::Failure;
use futures::FutureExt;
use tokio::sync::OwnedSemaphorePermit;

use super::original::OriginalFile;
use super::services::Run;
use super::walk::Walk;
use crate::api::RunStatus;
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::Automation;
use crate::store::runs::{self, Ending, RunRow};
use crate::store::{Durability, definitions, ledger};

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
    matches!(error.code, Code::Stopping | Code::Halted | Code::Store)
}

impl Prepared {
    pub async fn new(engine: Arc<Engine>, saved: Arc<Saved>, row: RunRow) -> Result<Option<Self>> {
        let (revision, automation) = match row.begun {
            Some((old, _)) if old != saved.revision => {
                (old, Arc::new(engine.store.read(move |db| definitions::revision(db, old)).await?))
            }
            _ => (saved.revision, saved.definition()?),
        };
        let original = OriginalFile::of(&engine, &row, &automation).await?;
        let run = Self { engine, row, revision, automation, original };
        let Some(original) = run.original.as_ref().filter(|_| run.row.begun.is_none() && run.row.is_triggered()) else {
            return Ok(Some(run));
        };
        let checked = match original.is_wanted && original.version.size <= MOST_BYTES_AHEAD {
            true => original.fetch().await.map(drop),
            false => original.verify().await,
        };
        match checked {
            Err(error) if matches!(error.code, Code::Missing | Code::Changed) => {
                run.finish(skipped(&error)).await.map(|()| None)
            }
            Err(error) if error.retry || interrupts(&error) => Err(error),
            // Any other failure comes again when the run fetches its file, and is then the run's own.
            _ => Ok(Some(run)),
        }
    }

    /// Fails if the run did not reach its end. It then goes on later from where it is.
    pub async fn execute(self, mut slot: Option<OwnedSemaphorePermit>) -> Result<()> {
        let (id, revision, engine) = (self.row.id, self.revision, self.engine.clone());
        let started = self.row.begun.map_or_else(|| engine.clock.now(), |(_, started)| started);
        let run = Run::new(&self, started);
        // Awaited, because the run's dates must be the same after a crash.
        if !engine.store.write(Durability::Committed, move |db| runs::begin(db, id, revision, started)).await? {
            return Ok(());
        }
        let fault = |_| Ok(failed("Filewright met a fault of its own".to_owned(), None));
        match AssertUnwindSafe(run.perform(&mut slot)).catch_unwind().await.unwrap_or_else(fault) {
            Ok(ending) => self.finish(ending).await,
            Err(error) if error.code == Code::Halted => {
                self.finish(Ending { status: RunStatus::Halted, error: None, moved_to: None }).await
            }
            Err(error) => {
                slot.iter().for_each(|slot| slot.semaphore().close());
                engine
                    .store
                    .write(Durability::Committed, move |db| runs::set_status(db, id, RunStatus::Queued))
                    .detach();
                Err(error)
            }
        }
    }

    async fn finish(&self, ending: Ending) -> Result<()> {
        let (id, now) = (self.row.id, self.engine.clock.now());
        let never_had = self.row.file.clone().filter(|_| ending.status == RunStatus::Skipped);
        // The copy of a file whose run failed may be the only one, on a server that removes what is read.
        let spent = self.original.as_ref().filter(|_| ending.status == RunStatus::Succeeded);
        let (drops_copy, on_disk) = (spent.is_some(), spent.filter(|original| original.is_on_disk()));
        let durability = if on_disk.is_some() { Durability::Flushed } else { Durability::Committed };
        let finish = move |db: &_| {
            never_had.map(|(place, _)| ledger::release(db, &place, id)).transpose()?;
            drops_copy.then(|| runs::drop_copy(db, id)).transpose()?;
            runs::finish(db, id, &ending, now)
        };
        self.engine.store.write(durability, finish).await?;
        match on_disk {
            Some(original) => original.remove_from_disk().await,
            None => Ok(()),
        }
    }
}

impl Run<'_> {
    async fn perform(&self, slot: &mut Option<OwnedSemaphorePermit>) -> Result<Ending> {
        let mut walk = Walk::of_run(self).await?;
        let fetched = match self.original.filter(|original| original.is_wanted) {
            Some(original) => original.fetch().await.map(drop),
            None => Ok(()),
        };
        let outcome = match fetched {
            Ok(()) => self.read_and_walk(&mut walk).await?,
            Err(error) if self.row.is_triggered() && matches!(error.code, Code::Missing | Code::Changed) => {
                return Ok(skipped(&error));
            }
            Err(error) => Err(self.failure_at("read", error)?),
        };
        let failure = match outcome {
            Err(failure) => failure,
            Ok(()) => {
                slot.take();
                match self.archive(&walk).await {
                    Ok(moved_to) => return Ok(Ending { status: RunStatus::Succeeded, error: None, moved_to }),
                    Err(error) => self.failure_at("archive", error)?,
                }
            }
        };
        let message = failure.message.clone();
        walk.frame.failure = Some(failure);
        // A failure here shows on its step. The run's own error stays the first one.
        let _ = walk.steps(&self.automation.on_error).await?;
        slot.take();
        Ok(match self.set_aside(&walk).await {
            Ok(moved_to) => failed(message, moved_to),
            Err(error) => failed(format!("{message}. Then: {}", self.failure_at("failed_to", error)?.message), None),
        })
    }

    /// A source that cannot be reached is a problem that clears by itself, so a triggered run is put back for it.
    pub fn failure_at(&self, stage: &str, error: Error) -> Result<Failure> {
        match interrupts(&error) || error.retry && self.row.is_triggered() {
            true => Err(error),
            false => Ok(Failure { message: error.message, step: stage.to_owned() }),
        }
    }
}

fn failed(error: String, moved_to: Option<String>) -> Ending {
    Ending { status: RunStatus::Failed, error: Some(error), moved_to }
}

fn skipped(error: &Error) -> Ending {
    let reason = match error.code {
        Code::Missing => "the file was gone before its run began",
        _ => "the file changed before its run began; the new version has a run of its own",
    };
    Ending { status: RunStatus::Skipped, error: Some(reason.to_owned()), moved_to: None }
}
