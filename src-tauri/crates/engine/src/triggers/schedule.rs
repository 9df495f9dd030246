//! Turns planned times into runs, one for each.

use std::sync::Arc;

use filewright_base::{Result, words};
use filewright_schedule::{Missed, Overlap, Schedule, Timetable};
use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;

use crate::api::RunStatus;
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::Automation;
use crate::store::runs::{self, Arrival, Ending};
use crate::store::schedules::{self, Position};
use crate::store::{Durability, Sql, definitions};
use crate::{queue, runner};

/// How late a time may be and still not count as missed, while armed and just before.
const LATE_WHILE_ARMED: SignedDuration = SignedDuration::from_secs(5);
const LATE_BEFORE_ARMING: SignedDuration = SignedDuration::from_secs(1);
/// A clock that is set back further than this was wrong, and the schedule does not wait for it to catch up.
const MOST_SET_BACK: SignedDuration = SignedDuration::from_hours(25);
const MOST_MISSED_COUNTED: usize = 1000;

/// The times that are still to come, as far as `ends` allows.
pub fn times_left<'a>(
    schedule: &Schedule,
    timetable: &'a Timetable<'_>,
    position: Position,
    after: Timestamp,
) -> impl Iterator<Item = Timestamp> + use<'a> {
    let left = schedule.most_runs().map(|most| most.saturating_sub(position.runs) as usize);
    // With a count, the times before `after` use it up.
    let from = if left.is_some() { position.reached.min(after) } else { after };
    timetable.times_after(from).take(left.unwrap_or(usize::MAX)).filter(move |time| *time > after)
}

pub async fn keep(
    engine: &Arc<Engine>,
    saved: &Saved,
    automation: &Arc<Automation>,
    schedule: &Schedule,
) -> Result<()> {
    let (id, armed) = (saved.id, engine.clock.now());
    let mut position = engine.store.read(move |db| schedules::position(db, id)).await?;
    loop {
        let timetable = schedule.in_zone(automation.zone(), position.saved);
        let Some(next) = times_left(schedule, &timetable, position, position.reached).next() else { return Ok(()) };
        if position.reached - engine.clock.now() <= MOST_SET_BACK {
            engine.clock.sleep_until_or_set_back(next).await;
        }
        let firing =
            Firing { id, revision: saved.revision, automation: automation.clone(), armed, now: engine.clock.now() };
        let replaced;
        (position, replaced) = engine.store.write(Durability::Flushed, move |db| firing.commit(db)).await?;
        for run in replaced {
            runner::halt(engine, run).await?;
        }
        queue::wake(engine, id);
    }
}

/// Goes on with a schedule once, for a program that does not stay.
pub async fn catch_up(engine: &Arc<Engine>, saved: &Saved) -> Result<()> {
    let now = engine.clock.now();
    let firing = Firing { id: saved.id, revision: saved.revision, automation: saved.definition()?, armed: now, now };
    for run in engine.store.write(Durability::Flushed, move |db| firing.commit(db)).await?.1 {
        runner::halt(engine, run).await?;
    }
    Ok(())
}

struct Firing {
    id: i64,
    revision: i64,
    automation: Arc<Automation>,
    armed: Timestamp,
    now: Timestamp,
}

impl Firing {
    /// Reads and moves the position in one transaction, so no time fires twice. Returns the runs to halt too.
    fn commit(&self, db: &Connection) -> Sql<(Position, Vec<i64>)> {
        let (mut position, mut replaced) = (schedules::position(db, self.id)?, Vec::new());
        let Some(schedule) = self.automation.trigger.as_schedule() else { return Ok((position, replaced)) };
        if !definitions::is_active_at(db, self.id, self.revision)? {
            return Ok((position, replaced));
        }
        if position.reached - self.now > MOST_SET_BACK {
            position.reached = self.now;
        }
        let timetable = schedule.in_zone(self.automation.zone(), position.saved);
        let on_time =
            (self.now - LATE_WHILE_ARMED).max(self.armed.min(self.now) - LATE_BEFORE_ARMING).max(position.reached);
        let missed: Vec<Timestamp> = timetable
            .times_after(position.reached)
            .take_while(|time| *time <= on_time)
            .take(MOST_MISSED_COUNTED + 2)
            .collect();
        let mut due: Vec<Timestamp> = timetable.times_after(on_time).take_while(|time| *time <= self.now).collect();
        let runs_late = schedule.missed == Missed::RunOnce && due.is_empty();
        let (late, missed) = missed.split_at(usize::from(runs_late).min(missed.len()));
        due.extend(late);

        let has_runs_left = |position: &Position| schedule.most_runs().is_none_or(|most| position.runs < most);
        if let Some(first) = missed.first().filter(|_| has_runs_left(&position)) {
            let count = if missed.len() > MOST_MISSED_COUNTED {
                format!("over {MOST_MISSED_COUNTED} times")
            } else {
                words::count(missed.len() as u64, "time")
            };
            self.record(
                db,
                *first,
                RunStatus::Missed,
                format!("{count} passed while the machine was asleep or Filewright was off"),
            )?;
        }
        for time in due {
            if !has_runs_left(&position) {
                break;
            }
            let older = if schedule.overlap == Overlap::Allow { Vec::new() } else { runs::unfinished(db, self.id)? };
            if schedule.overlap == Overlap::Skip && !older.is_empty() {
                self.record(db, time, RunStatus::Skipped, format!("run {} was still going", older[0]))?;
                continue;
            }
            replaced.extend(older);
            self.enqueue(db, time)?;
            position.runs += 1;
        }
        position.reached = position.reached.max(self.now);
        schedules::put(db, self.id, position).map(|()| (position, replaced))
    }

    fn enqueue(&self, db: &Connection, planned: Timestamp) -> Sql<i64> {
        runs::enqueue(db, &Arrival { planned: Some(planned), ..Arrival::triggered(self.id, self.now) })
    }

    fn record(&self, db: &Connection, planned: Timestamp, status: RunStatus, reason: String) -> Sql<()> {
        runs::finish(db, self.enqueue(db, planned)?, &Ending::new(status, Some(reason)), self.now)
    }
}
