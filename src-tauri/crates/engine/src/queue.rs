//! Works off each automation's queue, in order.
//!
//! Only a run's steps take one of its `concurrency` slots. Fetching the next files and archiving the last ones go on
//! beside them.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use filewright_base::{Code, Error, Result};
use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;

use crate::catalog::Saved;
use crate::engine::Engine;
use crate::runner;
use crate::store::{Durability, definitions, runs};

/// Files fetched ahead of their turn, and runs that may be archiving behind it.
const AHEAD: usize = 64;
const BEHIND: usize = 48;
const PAGE: u32 = 256;

#[derive(Default)]
pub struct Lanes(Mutex<HashMap<i64, Arc<Lane>>>);

/// Each wake has a number. The lane answers with the last one that it has worked off.
struct Lane {
    woken: watch::Sender<u64>,
    served: watch::Sender<(u64, Result<()>)>,
}

fn lane(engine: &Arc<Engine>, automation: i64) -> Arc<Lane> {
    let start = || {
        let lane = Arc::new(Lane { woken: watch::Sender::new(0), served: watch::Sender::new((0, Ok(()))) });
        engine.tasks.spawn(serve(engine.clone(), automation, lane.clone(), lane.woken.subscribe()));
        lane
    };
    engine.lanes.0.lock().entry(automation).or_insert_with(start).clone()
}

/// Tells the lane that there may be work.
pub fn wake(engine: &Arc<Engine>, automation: i64) {
    lane(engine, automation).woken.send_modify(|number| *number += 1);
}

/// Waits until what has woken the lane is worked off. Fails if a run had to be put back.
pub async fn worked_off(engine: &Arc<Engine>, automation: i64) -> Result<()> {
    let lane = lane(engine, automation);
    let (number, mut served) = (*lane.woken.borrow(), lane.served.subscribe());
    engine
        .unless_stopping(async {
            served.wait_for(|(served, _)| *served >= number).await.map_err(|_| Error::stopping())?.1.clone()
        })
        .await
}

async fn serve(engine: Arc<Engine>, automation: i64, lane: Arc<Lane>, mut woken: watch::Receiver<u64>) {
    while engine.stopping.run_until_cancelled(woken.changed()).await.is_some() {
        let (mut number, mut result) = (*woken.borrow_and_update(), Ok(()));
        let current = || engine.catalog().automations.get(&automation).filter(|saved| saved.is_active()).cloned();
        // An edit ends a shift, so that the next one starts with the new revision.
        let mut last: Option<Arc<Saved>> = None;
        while result.is_ok()
            && let Some(saved) = current().filter(|now| last.as_ref().is_none_or(|last| !Arc::ptr_eq(last, now)))
        {
            result = Shift { engine: &engine, saved: last.insert(saved), running: JoinSet::new(), result: Ok(()) }
                .work(&mut woken, &mut number)
                .await;
        }
        if let Err(Error { code, message, .. }) = result.clone()
            && code != Code::Stopping
        {
            let _ = engine
                .store
                .write(Durability::Committed, move |db| definitions::note_problem(db, automation, &message))
                .await;
        }
        lane.served.send_modify(|served| *served = (number, result));
    }
}

/// The runs of one revision, until the queue is empty or something holds it.
struct Shift<'a> {
    engine: &'a Arc<Engine>,
    saved: &'a Arc<Saved>,
    running: JoinSet<Result<()>>,
    /// The first run that was put back. No later one may overtake it.
    result: Result<()>,
}

impl Shift<'_> {
    async fn work(mut self, woken: &mut watch::Receiver<u64>, number: &mut u64) -> Result<()> {
        let mut ahead = VecDeque::new();
        let dispatched = self.dispatch(&mut ahead, woken, number).await;
        while let Some(done) = self.running.join_next().await {
            self.note(done);
        }
        // A file that is half fetched must not be fetched again beside itself.
        futures::future::join_all(ahead).await;
        self.result.and(dispatched)
    }

    async fn dispatch(
        &mut self,
        ahead: &mut VecDeque<runner::Preparing>,
        woken: &mut watch::Receiver<u64>,
        number: &mut u64,
    ) -> Result<()> {
        let (engine, automation) = (self.engine, self.saved.id);
        let concurrency = self.saved.definition()?.trigger.concurrency();
        let slots = Arc::new(Semaphore::new(concurrency));
        let (mut backlog, mut last_id, mut has_more) = (VecDeque::new(), 0, true);
        loop {
            if backlog.is_empty() && (has_more || woken.has_changed().unwrap_or(false)) {
                *number = *woken.borrow_and_update();
                backlog = engine.store.read(move |db| runs::queued(db, automation, last_id, PAGE)).await?.into();
                (has_more, last_id) = (backlog.len() == PAGE as usize, backlog.back().map_or(last_id, |run| run.id));
            }
            let room = (AHEAD - ahead.len()).min(backlog.len());
            ahead.extend(backlog.drain(..room).map(|run| runner::prepare(engine, self.saved, run)));
            let Some(next) = ahead.pop_front() else {
                tokio::select! {
                    done = self.running.join_next() => match done {
                        Some(done) => self.note(done),
                        None => return Ok(()),
                    },
                    _ = woken.changed() => has_more = true,
                }
                if self.result.is_err() {
                    return Ok(());
                }
                continue;
            };
            let Some(run) = next.await?? else { continue };
            let slot = slots.clone().acquire_owned().await.map_err(|_| Error::stopping())?;
            while let Some(done) = match self.running.len() < concurrency + BEHIND {
                true => self.running.try_join_next(),
                false => self.running.join_next().await,
            } {
                self.note(done);
            }
            if engine.stopping.is_cancelled() {
                return Err(Error::stopping());
            }
            if self.result.is_err()
                || engine.catalog().automations.get(&automation).is_none_or(|now| !Arc::ptr_eq(now, self.saved))
            {
                return Ok(());
            }
            self.running.spawn(run.execute(Some(slot)));
        }
    }

    fn note(&mut self, done: Result<Result<()>, tokio::task::JoinError>) {
        self.result = std::mem::replace(&mut self.result, Ok(())).and(done.map_err(Error::from).flatten());
    }
}
