//! An expression as the values that are ticked in five grids, both ways.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::describe::{even_step, runs};
use super::fields::{DAY, Field, Fields, HOUR, LAST, MINUTE, MONTH, Values};

/// An empty grid means every value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CronGrids {
    pub minutes: Values,
    pub hours: Values,
    pub days: Values,
    pub last_day: bool,
    pub months: Values,
    /// Sunday is 0.
    pub weekdays: Values,
    /// A position in the month, from 1 to 5 or 6 for the last, and a weekday.
    pub nth_weekdays: Vec<(u8, u8)>,
}

impl CronGrids {
    pub(super) fn of(fields: &Fields) -> Self {
        let ticked = |values: &Values, is_whole: bool| if is_whole { Values::new() } else { values.clone() };
        Self {
            minutes: ticked(&fields.minutes, MINUTE.is_whole(&fields.minutes)),
            hours: ticked(&fields.hours, HOUR.is_whole(&fields.hours)),
            days: ticked(&fields.days, DAY.is_whole(&fields.days)),
            last_day: fields.last_day && !DAY.is_whole(&fields.days),
            months: ticked(&fields.months, MONTH.is_whole(&fields.months)),
            weekdays: ticked(&fields.weekdays, fields.has_every_weekday()),
            nth_weekdays: fields.nth_weekdays.iter().copied().filter(|_| !fields.has_every_weekday()).collect(),
        }
    }

    /// A short spelling. It is not checked, so that a choice such as 30 February can be shown with its error.
    pub fn to_expression(&self) -> String {
        let time = |values: &Values, field: Field| match even_step(values, field.last + 1) {
            Some(1) => "*".to_owned(),
            Some(step) if values.len() > 2 && values.contains(&0) => format!("*/{step}"),
            _ => spelt(values, []),
        };
        format!("{} {} {}", time(&self.minutes, MINUTE), time(&self.hours, HOUR), self.date_fields())
    }

    pub(super) fn date_fields(&self) -> String {
        let nth = self
            .nth_weekdays
            .iter()
            .map(|(nth, day)| if *nth == LAST { format!("{day}#L") } else { format!("{day}#{nth}") });
        [spelt(&self.days, self.last_day.then(|| "L".to_owned())), spelt(&self.months, []), spelt(&self.weekdays, nth)]
            .join(" ")
    }
}

fn spelt(values: &Values, more: impl IntoIterator<Item = String>) -> String {
    let run = |(from, to): (u8, u8)| match to - from {
        0 => from.to_string(),
        1 => format!("{from},{to}"),
        _ => format!("{from}-{to}"),
    };
    let items: Vec<String> = runs(values).into_iter().map(run).chain(more).collect();
    if items.is_empty() { "*".to_owned() } else { items.join(",") }
}
