//! Bytes to records, streaming. No async and no network.

mod csv;
mod options;
mod text;

use std::io::{self, Read};
use std::sync::Arc;

use filewright_base::{Code, Error, Result, Text, Value};
pub use options::{Delimiter, Format, Mode, ReadOptions};
pub use text::Encoding;

/// The most bytes of a file that is held in memory as one value.
const MOST_WHOLE_BYTES: u64 = 64 << 20;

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
        if options.mode == Mode::Whole && size > MOST_WHOLE_BYTES {
            return Err(unreadable(format!(
                "the file is past the limit of {} MB for `mode: whole`; read it with `mode: per_line`",
                MOST_WHOLE_BYTES >> 20
            )));
        }
        match options.format.or_else(|| Format::of(name)) {
            Some(Format::Csv) => csv::Csv::check(source, options).map(Self),
            None => Err(unreadable("its name does not end in .csv, .tsv or .txt; if it is CSV, set `format: csv`")),
        }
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
