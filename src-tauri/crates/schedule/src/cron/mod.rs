//! Five-field cron. The dialect is read here, for its messages and its sentence; `croner` finds the times.

mod describe;
mod fields;
mod grids;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::str::FromStr;

use croner::parser::{CronParser, FixedTimeRule};
use filewright_base::{Error, Result, words};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

pub(crate) use self::describe::{ordinal, position};
use self::fields::Fields;
pub use self::grids::CronGrids;
use crate::Zone;
use crate::time::instant;

const MACROS: [(&str, &str); 7] = [
    ("@hourly", "0 * * * *"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@weekly", "0 0 * * 0"),
    ("@monthly", "0 0 1 * *"),
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Cron {
    source: String,
    fields: Fields,
    /// A time of day fires once across a clock change. A wildcard fires at every instant that matches.
    is_time_of_day: bool,
    finder: croner::Cron,
}

filewright_base::text_field!(Cron, "Cron with five fields: minute, hour, day of month, month and day of week.");

impl Cron {
    pub fn next_after(&self, after: Timestamp, zone: &Zone) -> Option<Timestamp> {
        // Times are whole minutes, so dropping the fraction of a second moves none of them.
        let (after, rules) = (Timestamp::from_second(after.as_second()).ok()?, zone.rules());
        let next = |after: &ZonedDateTime| self.finder.find_next_occurrence(after, false).ok();
        if !self.is_time_of_day {
            return next(&after.to_zoned_datetime(rules)).map(|time| time.timestamp());
        }
        // Found on a wall clock that never changes. croner drops a time whose gap ends on another day, as in Nuuk.
        let on_the_wall = rules.to_datetime(after).to_zoned_datetime(TimeZone::UTC).ok()?;
        std::iter::successors(next(&on_the_wall), next)
            .map_while(|time| instant(time.datetime(), &rules))
            .find(|time| *time > after)
    }

    pub fn grids(&self) -> CronGrids {
        CronGrids::of(&self.fields)
    }

    pub(crate) fn has_time(&self, time: jiff::civil::Time) -> bool {
        self.fields.hours.contains(&time.hour().cast_unsigned())
            && self.fields.minutes.contains(&time.minute().cast_unsigned())
    }

    /// Starts in lower case: `at 09:00, Monday to Friday`.
    pub fn in_words(&self) -> String {
        describe::describe(&self.fields)
    }
}

impl FromStr for Cron {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self> {
        let texts = five_fields(source.trim())?;
        let fields = Fields::parse(texts)?;
        let is_time_of_day = !texts[0].starts_with('*') && !texts[1].starts_with('*');

        let parser = CronParser::builder().fixed_time_rule(FixedTimeRule::NoWildcard).sloppy_ranges(true).build();
        let finder = parser.parse(&format!("{} {} {}", texts[0], texts[1], CronGrids::of(&fields).date_fields()));
        Ok(Self {
            source: source.trim().to_owned(),
            finder: finder.map_err(|error| Error::refused(error.to_string()))?,
            fields,
            is_time_of_day,
        })
    }
}

fn five_fields(source: &str) -> Result<[&str; 5]> {
    let source = match MACROS.iter().find(|(name, _)| name.eq_ignore_ascii_case(source)) {
        Some((_, fields)) => fields,
        None if source.starts_with('@') => {
            return Err(Error::refused(format!(
                "there is no macro `{source}`{}",
                words::hint(source, MACROS.map(|(name, _)| name))
            )));
        }
        None => source,
    };
    let fields: Vec<&str> = source.split_whitespace().collect();
    let try_instead = |fields: &[&str], quartz: bool| {
        let correction = fields.join(" ").replace('?', "*");
        // Quartz counts weekdays from Sunday as 1, so a number there would move by a day.
        match correction.parse::<Cron>() {
            Ok(_) if quartz && fields[4].starts_with(|char: char| char.is_ascii_digit()) => {
                "; name the weekdays too, such as MON, since Quartz numbers them differently".to_owned()
            }
            Ok(cron) => format!("; `{correction}` means {}", cron.in_words()),
            Err(_) => String::new(),
        }
    };
    let quartz = source.contains('?');
    Err(Error::refused(match fields[..] {
        [_, _, _, _, _] if quartz => {
            format!("`?` is Quartz's sign for any day, which is `*` here{}", try_instead(&fields, true))
        }
        [minute, hour, day, month, weekday] => return Ok([minute, hour, day, month, weekday]),
        [_, _, _, _, _, year] if year.len() == 4 && year.starts_with("20") || fields[4] == "?" => {
            format!("cron has five fields here, and none for the year{}", try_instead(&fields[..5], quartz))
        }
        [_, _, _, _, _, _] | [_, _, _, _, _, _, _] => {
            format!("cron has five fields here, and none for seconds{}", try_instead(&fields[1..6], quartz))
        }
        _ => format!(
            "cron has five fields (minute, hour, day of month, month, day of week), and this has {}",
            fields.len()
        ),
    }))
}

impl Display for Cron {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}
