//! Bytes to records. No async and no network.

mod csv;
mod json;
mod options;
mod text;

use std::io::{self, Read};
use std::sync::Arc;

pub use csv::write::csv_row;
use filewright_base::{Code, Error, Result, Text, Value};
pub use options::{Delimiter, Format, Mode, ReadOptions};
pub use text::Encoding;

/// The most of a file that is held in memory as one value.
const MOST_WHOLE_BYTES: u64 = 64 << 20;
const MOST_WHOLE_RECORDS: u64 = 500_000;
const MOST_WHOLE_VALUES: u64 = 5_000_000;
const MOST_JSON_BYTES: u64 = 32 << 20;

/// A file's bytes, which can be read more than once.
pub trait Source: Send + Sync {
    fn open(&self) -> io::Result<Box<dyn Read + Send>>;
}

impl<T: AsRef<[u8]> + Clone + Send + Sync + 'static> Source for T {
    fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(io::Cursor::new(self.clone())))
    }
}

pub type Records = Box<dyn Iterator<Item = Result<Value>> + Send>;

/// A file that was checked from its first byte to its last.
pub struct Table(Checked);

enum Checked {
    Csv(csv::Csv),
    Json(Value),
}

impl Table {
    pub fn check(name: &str, size: u64, source: Arc<dyn Source>, options: &ReadOptions) -> Result<Self> {
        let within = |amount: u64, most: u64, limit: String| match options.mode == Mode::Whole && amount > most {
            true => Err(unreadable(format!(
                "the file is past the limit of {limit} for `mode: whole`; read it with `mode: per_line`"
            ))),
            false => Ok(()),
        };
        match options.format.or_else(|| Format::of(name)) {
            Some(Format::Csv) => {
                within(size, MOST_WHOLE_BYTES, format!("{} MB", MOST_WHOLE_BYTES >> 20))?;
                let csv = csv::Csv::check(source, options)?;
                within(csv.count(), MOST_WHOLE_RECORDS, format!("{MOST_WHOLE_RECORDS} records"))?;
                within(
                    csv.count() * csv.columns().len() as u64,
                    MOST_WHOLE_VALUES,
                    format!("{MOST_WHOLE_VALUES} values"),
                )?;
                Ok(Self(Checked::Csv(csv)))
            }
            Some(Format::Json) if size > MOST_JSON_BYTES => {
                Err(unreadable(format!("the file is past the limit of {} MB for JSON", MOST_JSON_BYTES >> 20)))
            }
            Some(Format::Json) => json::document(&*source, options).map(Checked::Json).map(Self),
            None => {
                Err(unreadable("its name does not end in .csv, .tsv, .txt or .json; set `format` to `csv` or `json`"))
            }
        }
    }

    /// `None` where each record has fields of its own.
    pub fn columns(&self) -> Option<&Arc<[Text]>> {
        match &self.0 {
            Checked::Csv(csv) => Some(csv.columns()),
            Checked::Json(_) => None,
        }
    }

    /// How many records there are.
    pub fn count(&self) -> u64 {
        match &self.0 {
            Checked::Csv(csv) => csv.count(),
            Checked::Json(document) => json::records(document).len() as u64,
        }
    }

    pub fn records(&self) -> Result<Records> {
        Ok(match &self.0 {
            Checked::Csv(csv) => Box::new(csv.records()?),
            Checked::Json(document) => {
                let records = json::records(document);
                Box::new((0..records.len()).map(move |index| Ok(records[index].clone())))
            }
        })
    }

    /// A table's list of records, or the document.
    pub fn content(&self) -> Result<Value> {
        match &self.0 {
            Checked::Csv(csv) => csv.records()?.collect::<Result<_>>().map(Value::List),
            Checked::Json(document) => Ok(document.clone()),
        }
    }
}

fn unreadable(message: impl Into<String>) -> Error {
    Error::new(Code::Unreadable, message)
}
