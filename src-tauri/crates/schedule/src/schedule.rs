//! The `schedule` trigger's fields, and the times that they mean.

use std::num::NonZeroU32;

use filewright_base::definition::is_default;
use filewright_base::{Duration, Error, Result, words};
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::repeat::{Cadence, MonthlyBy, Repeat, Weekday};
use crate::time::{Date, LocalTime, clock, date_in_words, instant};
use crate::{Cron, Upcoming, Zone};

const SHORTEST: Duration = Duration::from_millis(1000);
const MOST_RUNS: u32 = 100_000;
const MOST_EXCEPTIONS: usize = 10_000;
const MOMENT: SignedDuration = SignedDuration::from_millis(1);

/// Fires at chosen times: one of `cron`, `every` and `repeat`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "ScheduleTrigger")]
pub struct Schedule {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cron: Option<Cron>,
    /// A fixed spacing from `starts`, or from saving. Daylight saving does not move it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub every: Option<Duration>,
    /// A cadence, read from `starts`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Repeat>,
    /// For `weekly`. By default, the weekday of `starts`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub days: Vec<Weekday>,
    /// For `monthly`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<MonthlyBy>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts: Option<LocalTime>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ends: Option<Ends>,
    /// Dates to leave out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub except: Vec<Date>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub overlap: Overlap,
    #[serde(default, skip_serializing_if = "is_default")]
    pub missed: Missed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Ends {
    /// The last date on which it runs.
    On(Date),
    /// A number of runs.
    After(NonZeroU32),
}

/// What happens when a run is still going, or waiting, at the next time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Overlap {
    #[default]
    Skip,
    Allow,
    /// Halts the older run.
    Replace,
}

/// What happens to times that passed while the machine was asleep or Filewright was off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Missed {
    #[default]
    RunOnce,
    Skip,
}

impl Schedule {
    pub fn check(&self) -> Result<()> {
        let kinds = [("cron", self.cron.is_some()), ("every", self.every.is_some()), ("repeat", self.repeat.is_some())];
        let (field, mistake) =
            match kinds.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name).collect::<Vec<_>>()[..] {
                [] => ("cron", "a schedule needs one of `cron`, `every` and `repeat`".to_owned()),
                [first, second, ..] => (second, format!("a schedule takes only one of `{first}` and `{second}`")),
                _ if self.every.is_some_and(|every| every < SHORTEST) => {
                    ("every", format!("runs must be at least {SHORTEST} apart"))
                }
                _ if self.repeat.is_some() && self.starts.is_none() => {
                    ("starts", "`repeat` is read from `starts`, such as 2027-01-31T09:00".to_owned())
                }
                _ if !self.days.is_empty() && self.repeat != Some(Repeat::Weekly) => {
                    ("days", "`days` goes with `repeat: weekly`".to_owned())
                }
                _ if self.by.is_some() && self.repeat != Some(Repeat::Monthly) => {
                    ("by", "`by` goes with `repeat: monthly`".to_owned())
                }
                _ if self.most_runs() > Some(MOST_RUNS) => ("ends.after", format!("the limit is {MOST_RUNS} runs")),
                _ if self.except.len() > MOST_EXCEPTIONS => ("except", format!("the limit is {MOST_EXCEPTIONS} dates")),
                _ if self.never_fires() => (
                    if self.ends.is_some() { "ends.on" } else { "except" },
                    "this leaves no time at which it runs".to_owned(),
                ),
                _ => return Ok(()),
            };
        Err(Error::refused(mistake).at(field))
    }

    fn never_fires(&self) -> bool {
        self.starts.is_some()
            && self.in_zone(Zone::UTC, Timestamp::UNIX_EPOCH).next_after(Timestamp::UNIX_EPOCH - MOMENT).is_none()
    }

    /// `saved` is where a rate with no `starts` counts from.
    pub fn in_zone(&self, zone: Zone, saved: Timestamp) -> Timetable<'_> {
        let starts = self.starts.and_then(|starts| instant(starts.0, &zone.rules()));
        let hourly = self
            .starts
            .filter(|_| self.repeat == Some(Repeat::Hourly))
            .and_then(|starts| format!("{} * * * *", starts.0.minute()).parse().ok());
        Timetable { schedule: self, zone, starts, saved, hourly }
    }

    pub fn most_runs(&self) -> Option<u32> {
        self.ends.and_then(|ends| if let Ends::After(runs) = ends { Some(runs.get()) } else { None })
    }

    /// Whether the two fire at the same times, whatever they do about overlaps and missed times.
    pub fn has_the_times_of(&self, other: &Self) -> bool {
        *self == Self { overlap: self.overlap, missed: self.missed, ..other.clone() }
    }

    fn cadence(&self) -> Option<Cadence<'_>> {
        Some(Cadence {
            repeat: self.repeat?,
            starts: self.starts?.0,
            days: &self.days,
            by: self.by.unwrap_or_default(),
        })
    }

    pub fn in_words(&self) -> String {
        let rule = self
            .cron
            .as_ref()
            .map(Cron::in_words)
            .or(self.every.map(Duration::as_rate))
            .or(self.cadence().map(|cadence| cadence.in_words()));
        let starts =
            self.starts.filter(|_| self.repeat != Some(Repeat::Never)).map(|LocalTime(starts)| match self.repeat {
                Some(Repeat::Hourly) | None => {
                    format!("starting {} at {}", date_in_words(starts.date()), clock(starts))
                }
                Some(_) => format!("starting {}", date_in_words(starts.date())),
            });
        let ends = self.ends.map(|ends| match ends {
            Ends::On(Date(last)) => format!("until {}", date_in_words(last)),
            Ends::After(runs) => format!("for {}", words::count(runs.get().into(), "run")),
        });
        let except = match &self.except[..] {
            [] => None,
            few @ ([_] | [_, _]) => {
                Some(words::list(&few.iter().map(|date| date_in_words(date.0)).collect::<Vec<_>>(), "and"))
            }
            many => Some(words::count(many.len() as u64, "date")),
        };
        let parts = [rule, starts, ends, except.map(|dates| format!("except on {dates}"))];
        words::capitalized(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// A schedule in a zone.
pub struct Timetable<'a> {
    schedule: &'a Schedule,
    zone: Zone,
    starts: Option<Timestamp>,
    saved: Timestamp,
    /// An hourly repeat is a wildcard: it fires at every real instant with its minute.
    hourly: Option<Cron>,
}

impl Timetable<'_> {
    /// Strictly after. It knows nothing of `ends.after`, which counts runs and not times.
    pub fn next_after(&self, after: Timestamp) -> Option<Timestamp> {
        let (mut after, rules) = (self.starts.map_or(after, |starts| after.max(starts - MOMENT)), self.zone.rules());
        loop {
            let next = self.by_rule(after)?;
            let date = Date(rules.to_datetime(next).date());
            match self.schedule.ends {
                Some(Ends::On(last)) if date > last => return None,
                _ if self.schedule.except.contains(&date) => {
                    after = next.max(instant(date.0.tomorrow().ok()?.into(), &rules)? - MOMENT)
                }
                _ => return Some(next),
            }
        }
    }

    pub fn times_after(&self, after: Timestamp) -> impl Iterator<Item = Timestamp> {
        std::iter::successors(self.next_after(after), |time| self.next_after(*time))
    }

    pub fn describe(&self, times: Vec<Timestamp>) -> Upcoming {
        Upcoming::new(self.schedule.in_words(), times, &self.zone, self.schedule.every.is_some(), |time| {
            self.times_of_day_include(time)
        })
    }

    fn times_of_day_include(&self, time: jiff::civil::Time) -> bool {
        match (&self.schedule.cron, self.schedule.cadence()) {
            (Some(cron), _) => cron.has_time(time),
            (_, Some(cadence)) if self.hourly.is_none() => cadence.starts.time() == time,
            _ => true,
        }
    }

    fn by_rule(&self, after: Timestamp) -> Option<Timestamp> {
        if let Some(cron) = &self.schedule.cron {
            return cron.next_after(after, &self.zone);
        }
        if let Some(every) = self.schedule.every {
            let (first, step) = (
                self.starts.map_or(self.saved.as_second() * 1000, Timestamp::as_millisecond),
                every.get().as_millis() as i64,
            );
            let steps = (after.as_millisecond() - first).div_euclid(step) + 1;
            return Timestamp::from_millisecond(first + step * steps.max(self.starts.is_none().into())).ok();
        }
        let (cadence, rules) = (self.schedule.cadence()?, self.zone.rules());
        if let Some(hourly) = &self.hourly {
            let seconds = SignedDuration::from_secs(cadence.starts.second().into());
            return hourly.next_after(after.checked_sub(seconds).ok()?, &self.zone)?.checked_add(seconds).ok();
        }
        // From the day before, since a gap at midnight can push a time into the next day.
        let from = rules.to_datetime(after).date().yesterday().ok()?.max(cadence.starts.date());
        let dates = from.series(jiff::Span::new().days(1)).take(370).filter(|date| cadence.falls_on(*date));
        dates.filter_map(|date| instant(date.to_datetime(cadence.starts.time()), &rules)).find(|time| *time > after)
    }
}

#[cfg(test)]
mod tests;
