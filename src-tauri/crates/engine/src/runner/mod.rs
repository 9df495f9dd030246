//! Takes a run from the queue to its end. Going on after a crash is the same walk, with the journal's answers in
//! place of the steps that it holds.

mod filing;
mod intents;
mod lines;
mod original;
mod reading;
mod run;
mod services;
mod walk;

use std::collections::HashMap;
use std::sync::Arc;

use filewright_base::Result;
use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use parking_lot::Mutex;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use self::run::Prepared;
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::store::runs::{self, RunRow};

/// The runs that this engine is working on.
#[derive(Default)]
pub struct Active {
    /// For each run whose steps have begun, its automation and the way to halt it.
    halts: Mutex<HashMap<i64, (i64, CancellationToken)>>,
    by_hand: Mutex<HashMap<i64, Ended>>,
}

impl Active {
    pub fn halt_all_of(&self, automation: i64) {
        self.halts.lock().values().filter(|(own, _)| *own == automation).for_each(|(_, halt)| halt.cancel());
    }
}

/// `None` if there turned out to be nothing to run.
pub type Preparing = JoinHandle<Result<Option<Prepared>>>;

/// Fails only if the run was cut off. How it ended is in the history.
pub type Ended = Shared<BoxFuture<'static, Result<()>>>;

/// Does what can be done before the run's turn.
pub fn prepare(engine: &Arc<Engine>, saved: &Arc<Saved>, row: RunRow) -> Preparing {
    engine.tasks.spawn(Prepared::new(engine.clone(), saved.clone(), row))
}

/// Starts a run that someone asked for, unless it is going or over. It waits for no slot, and no pause holds it.
pub fn by_hand(engine: &Arc<Engine>, id: i64) -> Ended {
    let work = async move |engine: &Arc<Engine>| {
        let row = engine.store.read(move |db| runs::unfinished(db, id)).await?;
        let row = row.filter(|row| !row.is_triggered());
        let Some((saved, row)) =
            row.and_then(|row| Some((engine.catalog().automations.get(&row.automation)?.clone(), row)))
        else {
            return Ok(());
        };
        match Prepared::new(engine.clone(), saved, row).await? {
            Some(run) => run.execute(None).await,
            None => Ok(()),
        }
    };
    let start = || {
        let own = engine.clone();
        let task = engine.tasks.spawn(async move {
            let result = work(&own).await;
            own.active.by_hand.lock().remove(&id);
            result
        });
        async { task.await? }.boxed().shared()
    };
    engine.active.by_hand.lock().entry(id).or_insert_with(start).clone()
}

/// Goes on with those of an automation that were cut off.
pub async fn resume_by_hand(engine: &Arc<Engine>, automation: i64) -> Result<Vec<Ended>> {
    let ids = engine.store.read(move |db| runs::unfinished_by_hand(db, automation)).await?;
    Ok(ids.into_iter().map(|id| by_hand(engine, id)).collect())
}
