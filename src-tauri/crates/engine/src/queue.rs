//! Works off each automation's queue, in order.
//!
//! Only a run's steps take one of its `concurrency` slots. Fetching the next files and archiving the last ones go on
//! beside them.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use filewright_base::{Code, Error, Result};
use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tokio::task::{JoinError, JoinSet};

use crate::catalog::Saved;
use crate::engine::Engine;
use crate::runner::{self, Ended, Preparing, Slot};
use crate::store::{Durability, definitions, runs};

/// Files fetched ahead of their turn, and runs that may be archiving behind it.
const AHEAD: usize = 64;
const BEHIND: usize = 48;
const PAGE: usize = 512;

#[derive(Default)]
pub struct Lanes(Mutex<HashMap<i64, Arc<Lane>>>);

/// Each wake has a number. The lane answers with the last one that it has worked off.
struct Lane {
    woken: watch::Sender<u64>,
    served: watch::Sender<(u64, Result<()>)>,
    parked: watch::Sender<()>,
}

fn lane(engine: &Arc<Engine>, automation: i64) -> Arc<Lane> {
    let start = || {
        let lane = Arc::new(Lane {
            woken: watch::Sender::new(0),
            served: watch::Sender::new((0, Ok(()))),
            parked: watch::Sender::new(()),
        });
        engine.tasks.spawn(serve(engine.clone(), automation, lane.clone(), lane.woken.subscribe()));
        lane
    };
    engine.lanes.0.lock().entry(automation).or_insert_with(start).clone()
}

/// Tells the lane that there may be work.
pub fn wake(engine: &Arc<Engine>, automation: i64) {
    lane(engine, automation).woken.send_modify(|number| *number += 1);
}

pub fn note_parked(engine: &Arc<Engine>, automation: i64) {
    lane(engine, automation).parked.send_replace(());
}

/// Marked whenever one of the automation's runs begins to wait.
pub fn parkings(engine: &Arc<Engine>, automation: i64) -> watch::Receiver<()> {
    lane(engine, automation).parked.subscribe()
}

pub struct Going {
    pub by_hand: Vec<Ended>,
    /// When the next delay ends.
    pub next_wake: Option<Timestamp>,
}

/// Goes on with every run that was cut off, or whose delay has ended.
pub async fn go_on(engine: &Arc<Engine>, automation: i64) -> Result<Going> {
    let now = engine.clock.now();
    let (due, next_wake) = engine
        .store
        .read(move |db| Ok((runs::due_by_hand(db, automation, now)?, runs::next_wake(db, automation, now)?)))
        .await?;
    wake(engine, automation);
    Ok(Going { by_hand: due.into_iter().map(|id| runner::by_hand(engine, id)).collect(), next_wake })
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
        let current = || engine.catalog().automations.get(&automation).filter(|saved| saved.is_active).cloned();
        // An edit ends a shift, so that the next one starts with the new revision.
        let mut last: Option<Arc<Saved>> = None;
        while result.is_ok()
            && let Some(saved) = current().filter(|now| last.as_ref().is_none_or(|last| !Arc::ptr_eq(last, now)))
        {
            result = Shift::new(&engine, last.insert(saved)).work(&mut woken, &mut number).await;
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
    ahead: VecDeque<(i64, Preparing)>,
    running: JoinSet<(i64, Result<()>)>,
    /// The runs that are ahead or running, which the store still shows as to do.
    in_hand: HashSet<i64>,
    /// Whether the store may hold runs that were not in its last answer.
    has_more: bool,
    /// The first run that was put back. No later one may overtake it.
    result: Result<()>,
}

impl<'a> Shift<'a> {
    fn new(engine: &'a Arc<Engine>, saved: &'a Arc<Saved>) -> Self {
        Self {
            engine,
            saved,
            ahead: VecDeque::new(),
            running: JoinSet::new(),
            in_hand: HashSet::new(),
            has_more: true,
            result: Ok(()),
        }
    }

    async fn work(mut self, woken: &mut watch::Receiver<u64>, number: &mut u64) -> Result<()> {
        let dispatched = self.dispatch(woken, number).await;
        while let Some(done) = self.running.join_next().await {
            self.note(done);
        }
        // A file that is half fetched must not be fetched again beside itself.
        futures::future::join_all(self.ahead.into_iter().map(|(_, preparing)| preparing)).await;
        self.result.and(dispatched)
    }

    async fn dispatch(&mut self, woken: &mut watch::Receiver<u64>, number: &mut u64) -> Result<()> {
        let (engine, automation) = (self.engine, self.saved.id);
        let concurrency = self.saved.definition()?.trigger.concurrency();
        let (slots, mut backlog) = (Arc::new(Semaphore::new(concurrency)), VecDeque::new());
        while self.result.is_ok() {
            if backlog.is_empty() && (self.has_more || woken.has_changed().unwrap_or(false)) {
                *number = *woken.borrow_and_update();
                let (now, limit) = (engine.clock.now(), PAGE + self.in_hand.len());
                let rows = engine.store.read(move |db| runs::queued(db, automation, now, limit)).await?;
                self.has_more = rows.len() >= limit;
                backlog.extend(rows.into_iter().filter(|row| self.in_hand.insert(row.id)));
            }
            let room = (AHEAD - self.ahead.len()).min(backlog.len());
            self.ahead.extend(backlog.drain(..room).map(|row| (row.id, runner::prepare(engine, self.saved, row))));
            let Some((id, next)) = self.ahead.pop_front() else {
                tokio::select! {
                    done = self.running.join_next() => match done {
                        Some(done) => self.note(done),
                        None => break,
                    },
                    _ = woken.changed() => self.has_more = true,
                }
                continue;
            };
            let Some(run) = next.await?? else {
                self.in_hand.remove(&id);
                continue;
            };
            let slot = Slot::take(&slots, &engine.catalog().slots).await?;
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
                break;
            }
            self.running.spawn(async move { (id, run.execute(Some(slot)).await) });
        }
        Ok(())
    }

    fn note(&mut self, done: Result<(i64, Result<()>), JoinError>) {
        let result = done.map_err(Error::from).and_then(|(id, result)| {
            self.in_hand.remove(&id);
            result
        });
        // A run that began a short delay may be due again, and the wake for it may have come while it was in hand.
        self.has_more |= self.ahead.is_empty();
        self.result = std::mem::replace(&mut self.result, Ok(())).and(result);
    }
}
