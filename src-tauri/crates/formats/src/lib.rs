//! Bytes to records, streaming. No async and no network.

mod csv;
mod options;
mod text;

use std::io::{self, Read};
use std::sync::Arc;

pub use csv::write::csv_row;
use filewright_base::{Code, Error, Result, Text, Value};
pub use options::{Delimiter, Format, Mode, ReadOptions};
pub use text::Encoding;

/// The most bytes of a file that is held in memory as one value.
const MOST_WHOLE_BYTES: u64 = 64 << 20;
const MOST_WHOLE_RECORDS: u64 = 500_000;
const MOST_WHOLE_VALUES: u64 = 5_000_000;

/// A file's bytes, which can be read more than once.
pub trait Source: Send + Sync {
    fn open(&self) -> io::Result<Box<dyn Read + Send>>;
}

impl<T: AsRef<[u8]> + Clone + Send + Sync + 'static> Source for T {
    fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(io::Cursor::new(self.clone())))
    }
}

/// A file that was checked from its first byte to its last.
pub struct Table(csv::Csv);

impl Table {
    pub fn check(name: &str, size: u64, source: Arc<dyn Source>, options: &ReadOptions) -> Result<Self> {
        let within = |amount: u64, most: u64, limit: String| match options.mode == Mode::Whole && amount > most {
            true => Err(unreadable(format!(
                "the file is past the limit of {limit} for `mode: whole`; read it with `mode: per_line`"
            ))),
            false => Ok(()),
        };
        within(size, MOST_WHOLE_BYTES, format!("{} MB", MOST_WHOLE_BYTES >> 20))?;
        let table = match options.format.or_else(|| Format::of(name)) {
            Some(Format::Csv) => Self(csv::Csv::check(source, options)?),
            None => {
                return Err(unreadable("its name does not end in .csv, .tsv or .txt; if it is CSV, set `format: csv`"));
            }
        };
        within(table.count(), MOST_WHOLE_RECORDS, format!("{MOST_WHOLE_RECORDS} records"))?;
        within(table.count() * table.columns().len() as u64, MOST_WHOLE_VALUES, format!("{MOST_WHOLE_VALUES} values"))?;
        Ok(table)
    }

    pub fn columns(&self) -> &Arc<[Text]> {
        self.0.columns()
    }

    /// How many records there are.
    pub fn count(&self) -> u64 {
        self.0.count()
    }

    pub fn records(&self) -> Result<impl Iterator<Item = Result<Value>> + Send + use<>> {
        self.0.records()
    }
}

fn unreadable(message: impl Into<String>) -> Error {
    Error::new(Code::Unreadable, message)
}
