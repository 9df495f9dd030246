//! Workbooks keep a date as a number of days, and only its format tells it from any other number.

use compact_str::format_compact;
use filewright_base::{Text, Value};
use jiff::SignedDuration;
use jiff::civil::{DateTime, Time, date};

const DAY: i64 = 86_400;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Shown {
    #[default]
    Number,
    Date,
    /// As in `[h]:mm`, which goes past 24 hours.
    Duration,
}

impl Shown {
    /// The formats that ECMA-376 numbers.
    pub fn built_in(id: u32) -> Self {
        match id {
            14..=22 | 27..=36 | 45 | 47 | 50..=58 | 71..=78 | 80 | 81 => Self::Date,
            46 | 79 => Self::Duration,
            _ => Self::Number,
        }
    }

    pub fn by_code(code: &str) -> Self {
        let code = code.to_lowercase();
        let mut chars = code.chars();
        while let Some(char) = chars.next() {
            match char {
                ';' => break,
                '"' => drop(chars.find(|char| *char == '"')),
                '\\' | '_' | '*' => drop(chars.next()),
                '[' => {
                    let inside: String = chars.by_ref().take_while(|char| *char != ']').collect();
                    if matches!(inside.as_str(), "h" | "hh" | "m" | "mm" | "s" | "ss") {
                        return Self::Duration;
                    }
                }
                'd' | 'm' | 'y' | 'h' | 's' => return Self::Date,
                _ => {}
            }
        }
        Self::Number
    }

    /// To the nearest second. What is no date in any year up to 9999 stays a number.
    pub fn value(self, days: f64, from_1904: bool) -> Value {
        let seconds = (days * DAY as f64).round() as i64;
        let text = match self {
            Self::Number => None,
            Self::Date if seconds < 0 => None,
            Self::Date if seconds >= DAY => moment(seconds, from_1904).map(written),
            _ => Some(span(seconds)),
        };
        // A spreadsheet shows 15 digits, and the rest is noise.
        text.map_or_else(|| Value::Number(days).rounded(), Value::Text)
    }
}

fn moment(seconds: i64, from_1904: bool) -> Option<DateTime> {
    // Excel counts a 29 February 1900 that never was.
    let epoch = if from_1904 { date(1904, 1, 1) } else { date(1899, 12, if seconds < 60 * DAY { 31 } else { 30 }) };
    epoch.at(0, 0, 0, 0).checked_add(SignedDuration::from_secs(seconds)).ok()
}

pub fn written(moment: DateTime) -> Text {
    if moment.time() == Time::midnight() {
        format_compact!("{}", moment.date())
    } else {
        format_compact!("{moment:.0}")
    }
}

pub fn span(seconds: i64) -> Text {
    let (sign, seconds) = (if seconds < 0 { "-" } else { "" }, seconds.unsigned_abs());
    format_compact!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// A date that the file spells out, as ods and strict xlsx do.
pub fn spelt(text: &str) -> Value {
    let moment =
        text.trim_end_matches('Z').parse::<DateTime>().ok().and_then(|moment| moment.round(jiff::Unit::Second).ok());
    Value::Text(moment.map_or_else(|| text.into(), written))
}

pub fn is_written_by_us(text: &str) -> bool {
    text.len() == 19 && text.parse::<DateTime>().is_ok()
}
