//! Bytes to records and back. No async and no network.
//!
//! Each format cuts its file into blocks of whole records, which are then decoded on all cores. A [`Reader`] hands
//! the results on in the file's order, to the check, to the lines of a run, and to [`Conversion`].

mod columns;
mod convert;
mod csv;
mod extract;
mod fixed;
mod input;
mod json;
mod options;
mod parallel;
mod preview;
mod raw;
mod reader;
mod record;
mod regroup;
mod sniff;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod words_of_bytes;
mod workbook;
mod write;
mod xml;

pub use convert::{Conversion, Feed, Shaper, Spool};
use filewright_base::{Code, Error};
pub use input::{Input, Source};
pub use options::{Format, Mode, ReadOptions};
pub use preview::{PREVIEW_BYTES, Preview, preview};
pub use reader::Reader;
pub use record::{Line, Names};
pub use text::Encoding;
pub use write::{OutputFormat, OutputOptions, Style};

fn unreadable(message: impl Into<String>) -> Error {
    Error::new(Code::Unreadable, message)
}

fn empty_file() -> Error {
    unreadable("the file is empty")
}
