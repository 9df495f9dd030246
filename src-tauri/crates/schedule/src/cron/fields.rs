//! The values that each field of an expression stands for.

use std::collections::BTreeSet;

use filewright_base::{Error, Result};

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
/// In place of a weekday's position in its month.
pub const LAST: u8 = 6;

pub type Values = BTreeSet<u8>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fields {
    pub minutes: Values,
    pub hours: Values,
    pub days: Values,
    pub last_day: bool,
    pub months: Values,
    /// Sunday is 0.
    pub weekdays: Values,
    /// A position in the month from 1 to 5 or [`LAST`], and a weekday.
    pub nth_weekdays: BTreeSet<(u8, u8)>,
}

pub struct Field {
    name: &'static str,
    pub first: u8,
    pub last: u8,
    names: &'static [&'static str],
}

pub const MINUTE: Field = Field { name: "minute", first: 0, last: 59, names: &[] };
pub const HOUR: Field = Field { name: "hour", first: 0, last: 23, names: &[] };
pub const DAY: Field = Field { name: "day of month", first: 1, last: 31, names: &[] };
pub const MONTH: Field = Field { name: "month", first: 1, last: 12, names: &MONTHS };
/// 7 is Sunday too.
const WEEKDAY: Field = Field { name: "day of week", first: 0, last: 7, names: &WEEKDAYS };

impl Field {
    pub fn is_whole(&self, values: &Values) -> bool {
        values.len() == usize::from(self.last - self.first + 1)
    }

    fn value(&self, text: &str) -> Result<u8> {
        let is_named = |name: &&str| name.eq_ignore_ascii_case(text) || name[..3].eq_ignore_ascii_case(text);
        let named = self.names.iter().position(is_named).map(|index| index as u8 + self.first);
        named.or_else(|| text.parse().ok()).filter(|value| (self.first..=self.last).contains(value)).ok_or_else(|| {
            let names = self.names.first().map(|name| format!(", or a name such as {}", name[..3].to_uppercase()));
            let (name, first, last) = (self.name, self.first, self.last);
            Error::refused(format!("`{text}` is no {name}; use {first} to {last}{}", names.unwrap_or_default()))
        })
    }

    fn values<'a>(&self, items: impl IntoIterator<Item = &'a str>) -> Result<Values> {
        let mut values = Values::new();
        for item in items {
            let (range, step) = item.split_once('/').map_or((item, None), |(range, step)| (range, Some(step)));
            let (from, to) = match range.split_once('-') {
                _ if range == "*" => (self.first, self.last),
                // Sunday ends a week as well as it starts one.
                Some((from, to)) => match (self.value(from)?, self.value(to)?) {
                    (from @ 1.., 0) if self.last == WEEKDAY.last => (from, self.last),
                    range => range,
                },
                None => self.value(range).map(|value| (value, if step.is_some() { self.last } else { value }))?,
            };
            if from > to {
                let correction = format!("{from}-{},{}-{to}", self.last, self.first);
                return Err(Error::refused(format!(
                    "the {} range `{range}` runs backwards; write `{correction}`",
                    self.name
                )));
            }
            let widest = self.last - self.first + 1;
            let step = step
                .map_or(Some(1), |step| step.parse().ok())
                .filter(|step| (1..=widest).contains(step))
                .ok_or_else(|| {
                    let name = self.name;
                    Error::refused(format!(
                        "the step in `{item}` must be 1 to {widest}: it counts within the {name} field alone"
                    ))
                })?;
            values.extend((from..=to).step_by(step.into()));
        }
        Ok(values)
    }
}

impl Fields {
    pub fn parse([minute, hour, day, month, weekday]: [&str; 5]) -> Result<Self> {
        let (last_day, days): (Vec<_>, Vec<_>) = day.split(',').partition(|item| item.eq_ignore_ascii_case("L"));
        let (nth, weekdays): (Vec<_>, Vec<_>) = weekday.split(',').partition(|item| item.contains(['#', 'L', 'l']));
        let fields = Self {
            minutes: MINUTE.values(minute.split(','))?,
            hours: HOUR.values(hour.split(','))?,
            days: DAY.values(days)?,
            last_day: !last_day.is_empty(),
            months: MONTH.values(month.split(','))?,
            weekdays: WEEKDAY.values(weekdays)?.iter().map(|weekday| weekday % 7).collect(),
            nth_weekdays: nth.into_iter().map(nth_weekday).collect::<Result<_>>()?,
        };
        let is_any = |text: &str| text == "*" || text == "*/1";
        if !is_any(day) && !is_any(weekday) {
            return Err(Error::refused(format!(
                "the day of month and the day of week are both set, and cron programs disagree on what that means; \
                 keep one, as `{minute} {hour} {day} {month} *` or `{minute} {hour} * {month} {weekday}`. \
                 The first Monday of a month is `MON#1`"
            )));
        }
        let longest = fields
            .months
            .iter()
            .map(|month| [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][usize::from(*month) - 1])
            .max();
        match fields.days.first() {
            Some(day) if !fields.last_day && Some(*day) > longest => Err(Error::refused(format!(
                "that date never comes: no chosen month has {day} days; `L` is a month's last day"
            ))),
            _ => Ok(fields),
        }
    }

    pub fn has_every_weekday(&self) -> bool {
        self.weekdays.len() == WEEKDAYS.len()
    }
}

/// `2#2`, `FRI#L` or `5L`.
fn nth_weekday(item: &str) -> Result<(u8, u8)> {
    let (weekday, position) =
        item.split_once('#').or_else(|| Some((item.strip_suffix(['L', 'l'])?, "L"))).unwrap_or((item, ""));
    let position = if position.eq_ignore_ascii_case("L") {
        Some(LAST)
    } else {
        position.parse().ok().filter(|nth| (1..=5).contains(nth))
    };
    match position.filter(|_| !weekday.is_empty()) {
        Some(position) => Ok((position, WEEKDAY.value(weekday)? % 7)),
        None => Err(Error::refused(format!(
            "`{item}` is no day of week; the second Tuesday is `TUE#2`, and the last Friday `FRI#L`"
        ))),
    }
}
