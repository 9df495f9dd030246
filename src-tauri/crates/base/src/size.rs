use std::fmt::{self, Display};
use std::str::FromStr;

use crate::Error;

/// Each is 1,024 of the one before.
const UNITS: [&str; 5] = ["", "K", "M", "G", "T"];

/// A number of bytes as users write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u64);

crate::text_field!(Size, "A number of bytes, or a size such as 500 KB, 10 MB or 1.5 GB.");

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let upper = text.trim().to_uppercase();
        let (number, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
        let power = UNITS.iter().position(|own| *own == unit.trim_end_matches('B'));
        let size = number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0).zip(power);
        size.map(|(number, power)| Self((number * 1024_f64.powi(power as i32)) as u64)).ok_or_else(|| {
            Error::refused(format!("`{text}` is no size; write a number of bytes, or one such as 1.5 MB"))
        })
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.trailing_zeros() as usize / 10).min(UNITS.len() - 1);
        write!(f, "{} {}B", self.0 >> (10 * power), UNITS[power])
    }
}
