use std::fmt::{self, Display};
use std::str::FromStr;

use filewright_base::{Error, words};
use jiff::tz::{self, TimeZone};

/// A time zone by its IANA name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone(TimeZone);

filewright_base::text_field!(Zone, "A time zone, such as Europe/Paris or UTC.");

impl Zone {
    pub const UTC: Self = Self(TimeZone::UTC);

    /// The zone of this machine, or UTC if it has no name.
    pub fn local() -> Self {
        TimeZone::system().iana_name().and_then(|name| name.parse().ok()).unwrap_or(Self::UTC)
    }

    pub fn names() -> impl Iterator<Item = String> {
        tz::db().available().map(|name| name.to_string())
    }

    pub fn rules(&self) -> TimeZone {
        self.0.clone()
    }
}

impl FromStr for Zone {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        TimeZone::get(name).ok().filter(|zone| !zone.is_unknown()).map(Self).ok_or_else(|| {
            let city = format!("/{}", name.replace(' ', "_").to_lowercase());
            let hint = match Self::names().find(|known| known.to_lowercase().ends_with(&city)) {
                Some(known) => words::hint(&known, [&known]),
                None => words::hint(name, Self::names()),
            };
            Error::refused(format!("`{name}` is not a time zone such as Europe/Paris{hint}"))
        })
    }
}

impl Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.iana_name().unwrap_or("UTC"))
    }
}
