use std::fmt::{self, Display};
use std::str::FromStr;

use crate::{Error, words};

/// Largest first: suffix, name and milliseconds.
const UNITS: [(&str, &str, u64); 6] = [
    ("w", "week", 604_800_000),
    ("d", "day", 86_400_000),
    ("h", "hour", 3_600_000),
    ("m", "minute", 60_000),
    ("s", "second", 1000),
    ("ms", "millisecond", 1),
];
const CENTURY_MILLIS: u64 = 36_500 * 86_400_000;

/// A length of time as users write it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Duration {
    millis: u64,
}

crate::text_field!(Duration, "A length of time, such as 250ms, 5s, 10m, 2h, 7d or 1w.");

impl Duration {
    pub const fn from_millis(millis: u64) -> Self {
        Self { millis }
    }

    pub const fn get(self) -> std::time::Duration {
        std::time::Duration::from_millis(self.millis)
    }

    /// `5 minutes`.
    pub fn in_words(self) -> String {
        let (count, _, name) = self.in_largest_unit();
        words::count(count, name)
    }

    /// `every minute`, `every 5 minutes`. A rate keeps no time of day, so one day reads as 24 hours.
    pub fn as_rate(self) -> String {
        match self.in_largest_unit() {
            (1, "d", _) => "every 24 hours".to_owned(),
            (1, _, name) => format!("every {name}"),
            _ => format!("every {}", self.in_words()),
        }
    }

    fn in_largest_unit(self) -> (u64, &'static str, &'static str) {
        let whole = UNITS.iter().find(|(.., size)| self.millis >= *size && self.millis.is_multiple_of(*size));
        whole.map_or((0, "s", "second"), |(suffix, name, size)| (self.millis / size, suffix, name))
    }
}

impl FromStr for Duration {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.trim().trim_end_matches(char::is_alphabetic);
        let unit = UNITS.iter().find(|(suffix, ..)| *suffix == &text.trim()[digits.len()..]);
        let count = digits.trim_end().parse::<u64>().ok();
        match unit.zip(count).map(|((.., size), count)| count.saturating_mul(*size)) {
            Some(millis) if millis <= CENTURY_MILLIS => Ok(Self { millis }),
            Some(_) => Err(Error::refused(format!("`{text}` is longer than 100 years"))),
            None => Err(Error::refused(format!(
                "`{text}` is not a length of time; write a whole number and a unit, such as 250ms, 5s, 10m, 2h, 7d or 1w"
            ))),
        }
    }
}

impl Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, suffix, _) = self.in_largest_unit();
        write!(f, "{count}{suffix}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_written_in_its_largest_whole_unit() {
        for (text, written) in [("250ms", "250ms"), ("120s", "2m"), ("90m", "90m"), ("14d", "2w"), ("0ms", "0s")] {
            assert_eq!(text.parse::<Duration>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn a_number_without_a_known_unit_is_refused() {
        for text in ["10", "s", "-1s", "1.5h", "3 months", "é", "99999999999999999w"] {
            assert!(text.parse::<Duration>().is_err(), "{text}");
        }
    }
}
