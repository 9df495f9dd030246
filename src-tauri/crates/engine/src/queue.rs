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
use crate::store::runs::{self, RunRow};
use crate::store::{Commit, Durability, definitions};

/// Files fetched ahead of their turn, and runs that may be archiving behind it.
const AHEAD: usize = 64;
const BEHIND: usize = 48;
const PAGE: usize = 512;
pub const AFTER_A_SETBACK: std::time::Duration = std::time::Duration::from_secs(60);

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

/// Wakes the lane once `commit` has queued work, also if the caller has gone away by then.
pub async fn after<T: Send + 'static>(engine: &Arc<Engine>, automation: i64, commit: Commit<T>) -> Result<T> {
    let own = engine.clone();
    engine.tasks.spawn(async move { commit.await.inspect(|_| wake(&own, automation)) }).await?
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
    let read = move |db: &_| {
        let has_work = runs::has_unfinished(db, automation)? || definitions::health(db, automation)?.1.is_some();
        Ok((runs::due_by_hand(db, automation, now)?, runs::next_wake(db, automation, now)?, has_work))
    };
    let (due, next_wake, has_work) = engine.store.read(read).await?;
    has_work.then(|| wake(engine, automation));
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
    // An earlier engine may have left a problem.
    let (mut again, mut may_have_problem) = (None, true);
    loop {
        tokio::select! {
            () = engine.stopping.cancelled() => return,
            _ = woken.changed() => {}
            () = engine.clock.sleep_until_or_set_back(again.unwrap_or_default()), if again.is_some() => {}
        }
        let mut number = *woken.borrow_and_update();
        let result = Box::pin(Shift::new(&engine, automation).work(&mut woken, &mut number)).await;
        let problem = result.clone().err().filter(|error| error.code != Code::Stopping);
        // A source that is looked at has its own pace, and a refused login must not be tried more often.
        let is_looked_at = engine.catalog().automations.get(&automation).is_some_and(|saved| saved.watch.is_some());
        let retries = problem.as_ref().is_some_and(|problem| problem.code == Code::Store || !is_looked_at);
        again = (retries && engine.triggers.are_armed()).then(|| engine.clock.after(AFTER_A_SETBACK));
        if std::mem::replace(&mut may_have_problem, problem.is_some()) && !is_looked_at || problem.is_some() {
            let note = move |db: &_| match problem {
                Some(problem) => definitions::note_problem(db, automation, &problem.message),
                None => definitions::clear_problem(db, automation),
            };
            let _ = engine.store.write(Durability::Committed, note).await;
        }
        lane.served.send_modify(|served| *served = (number, result));
    }
}

/// Goes on until the queue is empty or something holds it.
struct Shift<'a> {
    engine: &'a Arc<Engine>,
    automation: i64,
    /// As the runs ahead were prepared for it. `None` while it is paused.
    saved: Option<Arc<Saved>>,
    slots: Arc<Semaphore>,
    concurrency: usize,
    /// The most that one automation may take of `concurrent_runs`.
    share: usize,
    backlog: VecDeque<RunRow>,
    ahead: VecDeque<(i64, Preparing)>,
    running: JoinSet<(i64, Result<()>)>,
    /// The runs in those three, which the store still shows as to do.
    in_hand: HashSet<i64>,
    /// Whether the store may hold runs that were not in its last answer.
    has_more: bool,
    /// The first run that was put back. No later one may overtake it.
    result: Result<()>,
}

impl<'a> Shift<'a> {
    fn new(engine: &'a Arc<Engine>, automation: i64) -> Self {
        Self {
            engine,
            automation,
            saved: None,
            slots: Arc::new(Semaphore::new(0)),
            concurrency: 0,
            share: 0,
            backlog: VecDeque::new(),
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
        self.let_go().await;
        self.result.and(dispatched)
    }

    async fn dispatch(&mut self, woken: &mut watch::Receiver<u64>, number: &mut u64) -> Result<()> {
        while self.result.is_ok() {
            if self.is_outdated() {
                self.follow_edit().await?;
            }
            if self.backlog.is_empty() && (self.has_more || woken.has_changed().unwrap_or(false)) {
                *number = *woken.borrow_and_update();
                self.fetch().await?;
            }
            if let Some(saved) = &self.saved {
                let room = (AHEAD - self.ahead.len()).min(self.backlog.len());
                self.ahead
                    .extend(self.backlog.drain(..room).map(|row| (row.id, runner::prepare(self.engine, saved, row))));
            }
            match self.ahead.pop_front() {
                Some((id, next)) => self.start(id, next).await?,
                None if self.is_outdated() => {}
                None => tokio::select! {
                    done = self.running.join_next() => match done {
                        Some(done) => self.note(done),
                        None => break,
                    },
                    _ = woken.changed() => self.has_more = true,
                },
            }
        }
        Ok(())
    }

    fn current(&self) -> Option<Arc<Saved>> {
        self.engine.catalog().automations.get(&self.automation).filter(|saved| saved.is_active).cloned()
    }

    fn is_outdated(&self) -> bool {
        self.current().as_ref().map(Arc::as_ptr) != self.saved.as_ref().map(Arc::as_ptr)
            || self.share != self.engine.catalog().settings.share_of_runs()
    }

    /// Runs that are going keep their slots. The others are prepared anew.
    async fn follow_edit(&mut self) -> Result<()> {
        self.let_go().await;
        (self.saved, self.share, self.has_more) =
            (self.current(), self.engine.catalog().settings.share_of_runs(), true);
        let Some(saved) = &self.saved else { return Ok(()) };
        let (now, before) = (saved.definition()?.trigger.concurrency().min(self.share), self.concurrency);
        self.slots.add_permits(now.saturating_sub(before));
        self.slots.acquire_many(before.saturating_sub(now) as u32).await.map_err(|_| Error::stopping())?.forget();
        self.concurrency = now;
        Ok(())
    }

    async fn let_go(&mut self) {
        for (id, preparing) in std::mem::take(&mut self.ahead) {
            // A file that is half fetched must not be fetched again beside itself.
            let _ = preparing.await;
            self.in_hand.remove(&id);
        }
        for row in self.backlog.drain(..) {
            self.in_hand.remove(&row.id);
        }
    }

    async fn fetch(&mut self) -> Result<()> {
        let (automation, now, limit) = (self.automation, self.engine.clock.now(), PAGE + self.in_hand.len());
        let rows = match self.saved {
            Some(_) => self.engine.store.read(move |db| runs::queued(db, automation, now, limit)).await?,
            None => Vec::new(),
        };
        self.has_more = rows.len() >= limit;
        self.backlog.extend(rows.into_iter().filter(|row| self.in_hand.insert(row.id)));
        Ok(())
    }

    async fn start(&mut self, id: i64, next: Preparing) -> Result<()> {
        if let Some(run) = next.await?? {
            let slot = Slot::take(&self.slots, &self.engine.catalog().slots).await?;
            while let Some(done) = match self.running.len() < self.concurrency + BEHIND {
                true => self.running.try_join_next(),
                false => self.running.join_next().await,
            } {
                self.note(done);
            }
            if self.engine.stopping.is_cancelled() {
                return Err(Error::stopping());
            }
            if self.result.is_ok() && !self.is_outdated() {
                self.running.spawn(async move { (id, run.execute(Some(slot)).await) });
                return Ok(());
            }
        }
        self.in_hand.remove(&id);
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
