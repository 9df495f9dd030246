use std::fmt::{self, Display};
use std::str::FromStr;

use filewright_base::{Duration, Error};
use jiff::Timestamp;

use crate::{Cron, Schedule, Zone};

const SHORTEST: Duration = Duration::from_millis(100);

/// When a source is looked at.
#[derive(Clone, Debug, PartialEq)]
pub enum Poll {
    Cron(Box<Cron>),
    Every(Duration),
}

filewright_base::text_field!(Poll, "A cron expression such as */5 * * * *, or a length of time such as 30s.");

impl Poll {
    pub fn next_after(&self, after: Timestamp, zone: &Zone) -> Option<Timestamp> {
        match self {
            Self::Cron(cron) => cron.next_after(after, zone),
            Self::Every(pause) => after.checked_add(pause.get()).ok(),
        }
    }

    pub fn as_schedule(&self) -> Schedule {
        match self {
            Self::Cron(cron) => Schedule { cron: Some(Cron::clone(cron)), ..Schedule::default() },
            Self::Every(pause) => Schedule { every: Some(*pause), ..Schedule::default() },
        }
    }

    /// Starts in lower case.
    pub fn in_words(&self) -> String {
        match self {
            Self::Cron(cron) => cron.in_words(),
            Self::Every(pause) => pause.as_rate(),
        }
    }
}

impl Default for Poll {
    fn default() -> Self {
        "* * * * *".parse().unwrap_or(Self::Every(Duration::from_millis(60_000)))
    }
}

impl FromStr for Poll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.contains(['*', '@']) || text.split_whitespace().count() > 2 {
            return text.parse().map(|cron| Self::Cron(Box::new(cron)));
        }
        match text.parse()? {
            pause if pause < SHORTEST => Err(Error::refused(format!("looks must be at least {SHORTEST} apart"))),
            pause => Ok(Self::Every(pause)),
        }
    }
}

impl Display for Poll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cron(cron) => cron.fmt(f),
            Self::Every(pause) => pause.fmt(f),
        }
    }
}
