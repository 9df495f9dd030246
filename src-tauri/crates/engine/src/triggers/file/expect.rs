//! The alarm for a file that did not come.

use std::sync::Arc;

use filewright_base::{Error, Result};
use filewright_steps::Failure;
use jiff::Timestamp;

use crate::catalog::Saved;
use crate::engine::Engine;
use crate::queue;
use crate::store::Durability;
use crate::store::runs::{self, Arrival};
use crate::store::schedules::{self, Position};

/// Settles the deadlines up to `looked`, when the last look began. Several that passed while off raise one alarm.
/// Gives the next.
pub async fn check(
    engine: &Arc<Engine>,
    saved: &Saved,
    looked: Timestamp,
    problem: Option<&Error>,
) -> Result<Option<Timestamp>> {
    let (id, automation) = (saved.id, saved.definition()?);
    let Some((trigger, folder)) = automation.watched()? else { return Ok(None) };
    let Some(by) = trigger.expect.as_ref().map(|expect| expect.by.clone()) else { return Ok(None) };
    let (zone, problem) = (automation.zone(), problem.map(|problem| format!(" ({problem})")).unwrap_or_default());
    let reached = engine.store.read(move |db| schedules::position(db, id)).await?.reached;
    let Some(deadline) = by.next_after(reached, &zone).filter(|deadline| *deadline <= looked) else {
        return Ok(by.next_after(reached.min(looked), &zone));
    };
    let time = deadline.to_zoned_datetime(zone.rules()).strftime("%H:%M on %-d %B").to_string();
    let failure = Failure::of_stage("expect", format!("no file came to {folder} by {time}{problem}"));
    let settle = move |db: &_| {
        let position = schedules::position(db, id)?;
        if position.reached != reached {
            return Ok(());
        }
        if position.runs == 0 {
            let run = runs::enqueue(db, &Arrival { planned: Some(deadline), ..Arrival::triggered(id, looked) })?;
            runs::note_failure(db, run, &failure)?;
        }
        schedules::put(db, id, Position { reached: looked, runs: 0, ..position })
    };
    engine.store.write(Durability::Flushed, settle).await?;
    queue::wake(engine, id);
    Ok(by.next_after(looked, &zone))
}
