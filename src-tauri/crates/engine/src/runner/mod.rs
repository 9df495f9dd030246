//! Takes a run from the queue to its end. Going on after a crash or a delay is the same walk, with the journal's
//! answers in place of the steps that it holds.

mod alert;
mod contents;
mod copies;
mod dry;
mod ending;
mod entry;
mod facts;
mod filing;
mod inherit;
mod intents;
mod lines;
mod original;
mod reading;
mod run;
mod scan;
mod services;
mod sharing;
mod tokens;
mod transfers;
mod walk;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Code, Error, Result};
use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

pub use self::copies::{COPIES, CopyName, Received};
pub use self::dry::{SampleBytes, dry_run};
pub use self::facts::facts;
pub use self::inherit::Heirs;
pub use self::original::OriginalFile;
use self::run::Prepared;
pub use self::sharing::share;
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::queue;
use crate::store::Durability;
use crate::store::runs::{self, RunRow};

/// The runs that this engine is working on.
#[derive(Default)]
pub struct Active {
    going: Mutex<HashMap<i64, Going>>,
    by_hand: Mutex<HashMap<i64, Ended>>,
    pub transfers: transfers::Transfers,
}

#[derive(Clone)]
struct Going {
    automation: i64,
    halt: CancellationToken,
    /// Cancelled once the run is no longer worked on.
    over: CancellationToken,
}

impl Active {
    pub fn is_busy(&self) -> bool {
        !self.going.lock().is_empty()
    }

    pub fn halt_all_of(&self, automation: i64) {
        self.going.lock().values().filter(|going| going.automation == automation).for_each(|going| going.halt.cancel());
    }

    fn halt(&self, run: i64) -> Option<CancellationToken> {
        self.going.lock().get(&run).inspect(|going| going.halt.cancel()).map(|going| going.over.clone())
    }
}

/// A run that is in a step finishes that step first, and this does not wait for it.
pub async fn halt(engine: &Arc<Engine>, id: i64) -> Result<()> {
    let own = engine.clone();
    let mark = async move {
        let now = own.clock.now();
        own.store.write(Durability::Flushed, move |db| ending::halt(db, id, now)).await?;
        // It may have begun in between. It cannot from here on.
        own.active.halt(id);
        Ok(())
    };
    let Some(over) = engine.active.halt(id) else { return mark.await };
    // It may be past its last look at the signal, on its way into a delay.
    engine.tasks.spawn(over.cancelled_owned().then(|()| mark));
    Ok(())
}

/// A place among an automation's `concurrency`, and among `concurrent_runs`.
pub struct Slot {
    own: OwnedSemaphorePermit,
    _shared: OwnedSemaphorePermit,
}

impl Slot {
    pub async fn take(own: &Arc<Semaphore>, shared: &Arc<Semaphore>) -> Result<Self> {
        let take = async |slots: &Arc<Semaphore>| slots.clone().acquire_owned().await.map_err(|_| Error::stopping());
        Ok(Self { own: take(own).await?, _shared: take(shared).await? })
    }

    /// Keeps the runs behind this one from starting.
    fn hold_lane(&self) {
        self.own.semaphore().close();
    }
}

/// `None` if there turned out to be nothing to run.
pub type Preparing = JoinHandle<Result<Option<Prepared>>>;

/// Resolves when the run has ended or begun to wait, and fails only if it was cut off.
pub type Ended = Shared<BoxFuture<'static, Result<()>>>;

/// Does what can be done before the run's turn.
pub fn prepare(engine: &Arc<Engine>, saved: &Arc<Saved>, row: RunRow) -> Preparing {
    engine.tasks.spawn(Prepared::new(engine.clone(), saved.clone(), row))
}

/// Starts a run that someone asked for, unless it is going, waiting or over. It needs no slot, and no pause holds it.
pub fn by_hand(engine: &Arc<Engine>, id: i64) -> Ended {
    let work = async move |engine: &Arc<Engine>| loop {
        let row = engine.store.read(move |db| runs::get(db, id)).await?;
        let row = row.filter(|row| !row.is_triggered() && !row.is_finished && row.wakes_at <= engine.clock.now());
        let Some((saved, row)) =
            row.and_then(|row| Some((engine.catalog().automations.get(&row.automation)?.clone(), row)))
        else {
            return Ok(());
        };
        if let Some(run) = Prepared::new(engine.clone(), saved, row).await? {
            run.execute(None).await?;
        }
    };
    let start = || {
        let own = engine.clone();
        let task = engine.tasks.spawn(async move {
            let result = work(&own).await;
            own.active.by_hand.lock().remove(&id);
            let was_set_back = result.as_ref().is_err_and(|error: &Error| error.code == Code::Store);
            // The alarm may have rung for this run while it was still in the list.
            if let Ok(Some(row)) = own.store.read(move |db| runs::get(db, id)).await
                && (result.is_ok() || was_set_back)
                && !row.is_finished
                && !row.is_triggered()
            {
                let (engine, wait) = (own.clone(), if was_set_back { queue::AFTER_A_SETBACK } else { Duration::ZERO });
                let then = own.clock.after(wait);
                own.tasks.spawn(own.stopping.clone().run_until_cancelled_owned(async move {
                    engine.clock.sleep_until_or_set_back(then).await;
                    queue::note_parked(&engine, row.automation);
                }));
            }
            result
        });
        async { task.await? }.boxed().shared()
    };
    engine.active.by_hand.lock().entry(id).or_insert_with(start).clone()
}
