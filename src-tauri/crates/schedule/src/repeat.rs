//! The common cadences, read from a starting time.

use filewright_base::words;
use jiff::civil::{Date, DateTime};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::cron::{ordinal, position};
use crate::time::{clock, date_in_words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Repeat {
    Never,
    Hourly,
    Daily,
    Weekly,
    Monthly,
    Annually,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Weekday {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum MonthlyBy {
    /// The start's day of the month, or the last day of a month that lacks it.
    #[default]
    Day,
    /// The start's weekday at its position, such as the fourth Sunday. A fifth counts as the last.
    Weekday,
    LastWeekday,
}

pub struct Cadence<'a> {
    pub repeat: Repeat,
    pub starts: DateTime,
    pub days: &'a [Weekday],
    pub by: MonthlyBy,
}

impl Cadence<'_> {
    pub fn falls_on(&self, date: Date) -> bool {
        let is_the_day = date.day() == self.starts.day().min(date.days_in_month());
        let is_the_weekday = date.weekday() == self.starts.weekday();
        match self.repeat {
            Repeat::Never => date == self.starts.date(),
            Repeat::Hourly | Repeat::Daily => true,
            Repeat::Weekly if self.days.is_empty() => is_the_weekday,
            Repeat::Weekly => self.days.iter().any(|day| *day as i8 == date.weekday().to_monday_zero_offset()),
            Repeat::Monthly if self.by == MonthlyBy::Day => is_the_day,
            Repeat::Monthly => {
                is_the_weekday
                    && self.week().map_or(date.day() + 7 > date.days_in_month(), |week| week == week_of(date))
            }
            Repeat::Annually => date.month() == self.starts.month() && is_the_day,
        }
    }

    /// The weekday's position in the month. `None` is the last.
    fn week(&self) -> Option<u8> {
        Some(week_of(self.starts.date())).filter(|week| self.by == MonthlyBy::Weekday && *week < 5)
    }

    pub fn in_words(&self) -> String {
        let (at, day, weekday) = (clock(self.starts), self.starts.day(), self.starts.strftime("%A"));
        match self.repeat {
            Repeat::Never => format!("once, on {} at {at}", date_in_words(self.starts.date())),
            Repeat::Hourly => match (self.starts.minute(), self.starts.second()) {
                (0, 0) => "every hour".to_owned(),
                (minute, 0) => format!("at minute {minute} of every hour"),
                (minute, second) => format!("at minute {minute} and second {second} of every hour"),
            },
            Repeat::Daily => format!("at {at}, every day"),
            Repeat::Weekly => {
                let week = jiff::civil::date(2024, 1, 1).series(jiff::Span::new().days(1)).take(7);
                let days: Vec<String> =
                    week.filter(|date| self.falls_on(*date)).map(|date| date.strftime("%A").to_string()).collect();
                format!("at {at}, every {}", words::list(&days, "and"))
            }
            Repeat::Monthly if self.by != MonthlyBy::Day => {
                format!("at {at}, on the {} {weekday} of every month", self.week().map_or("last", position))
            }
            Repeat::Monthly if day == 31 => format!("at {at}, on the last day of every month"),
            Repeat::Monthly => {
                let otherwise = if day > 28 { ", or the last day of a shorter one" } else { "" };
                format!("at {at}, on the {} of every month{otherwise}", ordinal(day.cast_unsigned()))
            }
            Repeat::Annually if (self.starts.month(), day) == (2, 29) => {
                format!("at {at}, on the last day of every February")
            }
            Repeat::Annually => format!("at {at}, on {} of every year", self.starts.strftime("%-d %B")),
        }
    }
}

fn week_of(date: Date) -> u8 {
    date.day().cast_unsigned().div_ceil(7)
}
