//! Dates and times on the wall, which mean an instant only in a zone.

use std::fmt::{self, Display};
use std::str::FromStr;

use filewright_base::Error;
use jiff::Timestamp;
use jiff::civil::{self, DateTime};
use jiff::tz::{AmbiguousOffset, TimeZone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalTime(pub DateTime);

filewright_base::text_field!(LocalTime, "A date and time in the automation's zone, such as 2027-01-31T09:00.");

impl FromStr for LocalTime {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // An offset would be read and then ignored.
        let has_offset = text.get(10..).is_some_and(|time| time.contains(['Z', 'z', '+', '-', '[']));
        match text.trim().parse::<DateTime>() {
            _ if has_offset => Err(Error::refused(format!(
                "`{text}` has an offset; write the local time, and set the automation's `zone`"
            ))),
            Ok(time) if time.subsec_nanosecond() == 0 && (1970..9000).contains(&time.year()) => Ok(Self(time)),
            _ => Err(Error::refused(format!("`{text}` is not a date and time such as 2027-01-31T09:00"))),
        }
    }
}

impl Display for LocalTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}T{}", self.0.date(), clock(self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub civil::Date);

filewright_base::text_field!(Date, "A date such as 2027-01-31.");

impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        civil::Date::strptime("%Y-%m-%d", text.trim())
            .map(Self)
            .map_err(|_| Error::refused(format!("`{text}` is not a date such as 2027-01-31")))
    }
}

impl Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub fn clock(time: DateTime) -> String {
    time.strftime(if time.second() == 0 { "%H:%M" } else { "%H:%M:%S" }).to_string()
}

pub fn date_in_words(date: civil::Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

/// A time that happens twice means its first pass, and one that is skipped means the end of the gap.
pub fn instant(time: DateTime, zone: &TimeZone) -> Option<Timestamp> {
    let found = zone.to_ambiguous_timestamp(time);
    let earlier = found.earlier().ok()?;
    match found.offset() {
        AmbiguousOffset::Gap { .. } => zone.following(earlier).next().map(|change| change.timestamp()),
        _ => Some(earlier),
    }
}
