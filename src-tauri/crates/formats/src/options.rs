use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::str::FromStr;

use filewright_base::Error;
use filewright_base::definition::{is_default, is_yes};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Encoding;

/// How a file becomes records.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// By default, the file's extension decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    pub mode: Mode,
    /// How many lines are in flight at once. With 1, they run in file order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub concurrency: Option<NonZeroUsize>,
    /// By default, the one that the file uses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delimiter: Option<Delimiter>,
    /// By default, the one that the file uses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<Encoding>,
    /// Whether spaces around column names are dropped.
    #[serde(skip_serializing_if = "is_yes")]
    pub trim: bool,
    #[serde(skip_serializing_if = "is_yes")]
    pub skip_empty_lines: bool,
    /// Lines to drop before the header. By default, a title or notes are found and dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip_lines: Option<u64>,
    /// Rows to drop at the end, such as a total.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip_last: Option<u64>,
    /// Column names, in place of the file's own.
    #[serde(skip_serializing_if = "is_default")]
    pub headers: Vec<String>,
    /// False when the first row is a record too.
    #[serde(skip_serializing_if = "is_yes")]
    pub header_row: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            mode: Mode::Whole,
            concurrency: None,
            delimiter: None,
            encoding: None,
            trim: true,
            skip_empty_lines: true,
            skip_lines: None,
            skip_last: None,
            headers: Vec::new(),
            header_row: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Csv,
    Json,
}

impl Format {
    pub(crate) fn of(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "csv" | "tsv" | "txt" => Some(Self::Csv),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The steps run once, with all records as `data.content`.
    Whole,
    /// The steps run once for each record, which is `data`.
    PerLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub(crate) u8);

filewright_base::text_field!(Delimiter, "The one character between values. A tab is \\t.");

impl FromStr for Delimiter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.as_bytes() {
            br"\t" | b"tab" => Ok(Self(b'\t')),
            [byte] if !b"\"\r\n".contains(byte) => Ok(Self(*byte)),
            _ => Err(Error::refused("a delimiter is one ASCII character, such as `,`, `;`, `|` or `\\t`")),
        }
    }
}

impl Display for Delimiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == b'\t' { f.write_str(r"\t") } else { write!(f, "{}", char::from(self.0)) }
    }
}
