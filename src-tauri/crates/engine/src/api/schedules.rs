//! When things will run.

use std::sync::Arc;

use filewright_base::{Error, Result, definition};
use filewright_schedule::{Cron, CronGrids, Schedule, Upcoming, Zone};
use jiff::{SignedDuration, Timestamp};
use serde_json::Value as Json;

use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::store::schedules::{self, Position};
use crate::triggers::schedule::times_left;

const MOST_TIMES: u32 = 10_000;
const MOST_DAYS: usize = 62;
const TIMES_IN_DAY: usize = 48;

wire! {
    pub struct PreviewCron {
        pub expression: String,
        /// By default, the machine's.
        pub zone: Option<String>,
        #[ts(as = "Option<String>")]
        pub after: Option<Timestamp>,
        pub count: u32,
    }

    pub struct CronPreview {
        #[serde(flatten)]
        pub upcoming: Upcoming,
        pub grids: CronGrids,
    }

    pub struct ComposeCron {
        pub grids: CronGrids,
    }

    pub struct PreviewSchedule {
        #[ts(type = "unknown")]
        pub trigger: Json,
        pub zone: Option<String>,
        pub count: u32,
    }

    /// Of a saved automation: its schedule's times, or its looks.
    pub struct NextRuns {
        pub name: String,
        #[ts(as = "Option<String>")]
        pub after: Option<Timestamp>,
        pub count: u32,
    }

    pub struct ListZones {}

    pub struct Zones {
        pub local: String,
        pub names: Vec<String>,
    }

    /// For each stretch between two neighbours in `days`, the schedules that will fire in it.
    pub struct ListCalendar {
        /// The viewer's midnights, in order. At most 62.
        #[ts(as = "Vec<String>")]
        pub days: Vec<Timestamp>,
    }

    pub struct Planned {
        pub automation: String,
        /// The first 48.
        #[ts(as = "Vec<String>")]
        pub times: Vec<Timestamp>,
        pub has_more: bool,
    }
}

fn zone(name: Option<&str>) -> Result<Zone> {
    name.map_or_else(|| Ok(Zone::local()), |name| name.parse().map_err(|error: Error| error.at("zone")))
}

fn upcoming(schedule: &Schedule, zone: Zone, position: Position, after: Timestamp, count: u32) -> Result<Upcoming> {
    if count > MOST_TIMES {
        return Err(Error::refused(format!("the limit is {MOST_TIMES} times")).at("count"));
    }
    let timetable = schedule.in_zone(zone, position.saved);
    Ok(timetable.describe(times_left(schedule, &timetable, position, after).take(count as usize).collect()))
}

fn unsaved(now: Timestamp) -> Position {
    Position { saved: now, reached: now, runs: 0 }
}

impl Handle for PreviewCron {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<CronPreview> {
        let (cron, after) = (self.expression.parse::<Cron>()?, self.after.unwrap_or_else(|| engine.clock.now()));
        let (grids, schedule) = (cron.grids(), Schedule { cron: Some(cron), ..Schedule::default() });
        Ok(CronPreview {
            upcoming: upcoming(&schedule, zone(self.zone.as_deref())?, unsaved(after), after, self.count)?,
            grids,
        })
    }
}

impl Handle for ComposeCron {
    async fn handle(self, _: &Arc<Engine>, _: Caller) -> Result<String> {
        Ok(self.grids.to_expression())
    }
}

impl Handle for PreviewSchedule {
    async fn handle(mut self, engine: &Arc<Engine>, _: Caller) -> Result<Upcoming> {
        self.trigger.as_object_mut().map(|fields| fields.shift_remove("type"));
        let (schedule, now) = (definition::read::<Schedule>(self.trigger)?, engine.clock.now());
        schedule.check()?;
        upcoming(&schedule, zone(self.zone.as_deref())?, unsaved(now), now, self.count)
    }
}

impl Handle for NextRuns {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Upcoming> {
        let saved = engine.catalog().automation(&self.name)?;
        let (id, automation, now) = (saved.id, saved.definition()?, engine.clock.now());
        let after = self.after.unwrap_or(now);
        if let Some(trigger) = automation.trigger.as_file() {
            return upcoming(&trigger.poll.as_schedule(), automation.zone(), unsaved(after), after, self.count);
        }
        let schedule = automation
            .trigger
            .as_schedule()
            .ok_or_else(|| Error::refused(format!("`{}` has no schedule", self.name)))?;
        let position = engine.store.read(move |db| schedules::position(db, id)).await?;
        upcoming(
            schedule,
            automation.zone(),
            Position { reached: position.reached.max(now), ..position },
            after,
            self.count,
        )
    }
}

impl Handle for ListZones {
    async fn handle(self, _: &Arc<Engine>, _: Caller) -> Result<Zones> {
        Ok(Zones { local: Zone::local().to_string(), names: Zone::names().collect() })
    }
}

impl Handle for ListCalendar {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<Vec<Planned>>> {
        let (catalog, now, days) = (engine.catalog(), engine.clock.now(), &self.days[..self.days.len().min(MOST_DAYS)]);
        let mut calendar = vec![Vec::new(); days.len().saturating_sub(1)];
        for saved in catalog.automations.values().filter(|saved| saved.is_active) {
            let (id, automation) = (saved.id, saved.definition()?);
            let Some(schedule) = automation.trigger.as_schedule() else { continue };
            let position = engine.store.read(move |db| schedules::position(db, id)).await?;
            let (position, timetable) = (
                Position { reached: position.reached.max(now), ..position },
                schedule.in_zone(automation.zone(), position.saved),
            );
            for (planned, day) in calendar.iter_mut().zip(days.windows(2)) {
                let after = day[0].checked_sub(SignedDuration::from_millis(1)).unwrap_or(now).max(position.reached);
                let mut times: Vec<_> = times_left(schedule, &timetable, position, after)
                    .take_while(|time| *time < day[1])
                    .take(TIMES_IN_DAY + 1)
                    .collect();
                let has_more = times.len() > TIMES_IN_DAY;
                times.truncate(TIMES_IN_DAY);
                planned.extend((!times.is_empty()).then(|| Planned {
                    automation: saved.name.clone(),
                    times,
                    has_more,
                }));
            }
        }
        calendar.iter_mut().for_each(|day| day.sort_by_key(|planned| planned.times[0]));
        Ok(calendar)
    }
}
