use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::str::FromStr;

use filewright_base::definition::{is_default, is_yes};
use filewright_base::{Duration, Error, Result};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Encoding;
use crate::extract::Extract;

const MOST_SKIPPED_LAST: u64 = 10_000;
const MOST_IN_BATCH: usize = 100_000;
const MOST_LINES_IN_FLIGHT: usize = 256;

/// How a file becomes records.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// By default, the file's extension decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    #[serde(skip_serializing_if = "is_default")]
    pub mode: Mode,
    /// How many lines are in flight at once. With 1, they run in file order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub concurrency: Option<NonZeroUsize>,
    /// The pause between lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<Duration>,
    /// Hands the records on this many at a time. Each line is `{number, rows}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub batch: Option<NonZeroUsize>,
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
    /// Lines to drop first. By default, a title or notes above a header are found and dropped.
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
    /// One record `{key, rows}` for each value of this column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_by: Option<String>,
    /// By name. By default, a workbook's first visible one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<Name>,
    /// Where the records are in JSON or XML.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extract: Option<Extract>,
    #[serde(skip_serializing_if = "is_default")]
    pub xml: XmlMode,
    /// XML elements that are lists even when single.
    #[serde(skip_serializing_if = "is_default")]
    pub lists: Vec<String>,
    /// For `fixed`: each column's name and its width in characters, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub widths: IndexMap<String, NonZeroUsize>,
    /// The only columns that records hold, each with its type. Letter case, spaces and `_` do not count in their names.
    #[serde(skip_serializing_if = "is_default")]
    pub columns: IndexMap<String, ColumnType>,
    /// For `columns`. By default, the whole column tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
    /// For `columns`. By default, the whole column tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date_order: Option<DateOrder>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            mode: Mode::Whole,
            concurrency: None,
            interval: None,
            batch: None,
            delimiter: None,
            encoding: None,
            trim: true,
            skip_empty_lines: true,
            skip_lines: None,
            skip_last: None,
            headers: Vec::new(),
            header_row: true,
            group_by: None,
            sheet: None,
            extract: None,
            xml: XmlMode::Native,
            lists: Vec::new(),
            widths: IndexMap::new(),
            columns: IndexMap::new(),
            decimal: None,
            date_order: None,
        }
    }
}

impl ReadOptions {
    pub fn check(&self) -> Result<()> {
        let limit = |most: u64| format!("the limit is {most}");
        let (field, mistake) = match self {
            _ if self.format == Some(Format::Fixed) && self.widths.is_empty() => {
                ("widths", "give each column's width, as in {id: 3, name: 10}".to_owned())
            }
            _ if self.format.is_some_and(|format| format != Format::Fixed) && !self.widths.is_empty() => {
                ("widths", "these are for `format: fixed`".to_owned())
            }
            // The window, like all JavaScript, would move such a name to the front, and so shift the columns.
            _ if self.widths.keys().any(|name| name.parse::<u32>().is_ok()) => {
                ("widths", "a name cannot be a bare number; write one such as `year_2026`".to_owned())
            }
            Self { skip_last: Some(rows), .. } if *rows > MOST_SKIPPED_LAST => ("skip_last", limit(MOST_SKIPPED_LAST)),
            Self { batch: Some(size), .. } if size.get() > MOST_IN_BATCH => ("batch", limit(MOST_IN_BATCH as u64)),
            Self { concurrency: Some(lines), .. } if lines.get() > MOST_LINES_IN_FLIGHT => {
                ("concurrency", limit(MOST_LINES_IN_FLIGHT as u64))
            }
            _ => return Ok(()),
        };
        Err(Error::refused(mistake).at(field))
    }

    /// Just what says how the file is spelt.
    pub fn for_records(&self) -> Self {
        Self { mode: Mode::Whole, concurrency: None, interval: None, batch: None, group_by: None, ..self.clone() }
    }

    /// Whether a line's number means the same record under both.
    pub fn numbers_lines_as(&self, other: &Self) -> bool {
        let numbering = |own: &Self| Self {
            format: own.format,
            batch: own.batch,
            delimiter: own.delimiter,
            skip_empty_lines: own.skip_empty_lines,
            skip_lines: own.skip_lines,
            header_row: own.header_row,
            group_by: own.group_by.clone(),
            sheet: own.sheet.clone(),
            extract: own.extract.clone(),
            ..Self::default()
        };
        numbering(self) == numbering(other)
    }

    /// Where the records are not lines that steps run for. `advice` says what to do in place of that.
    pub fn check_without_lines(&self, advice: &str) -> Result<()> {
        let of_lines = [
            ("mode", self.mode == Mode::PerLine),
            ("concurrency", self.concurrency.is_some()),
            ("interval", self.interval.is_some()),
        ];
        of_lines
            .iter()
            .find(|(_, is_set)| *is_set)
            .map_or_else(|| self.check(), |(field, _)| Err(Error::refused(advice).at(field)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Csv,
    /// xls, xlsx, xlsb or ods.
    #[serde(alias = "xlsx", alias = "xlsb", alias = "ods")]
    Xls,
    /// JSON Lines too.
    #[serde(alias = "jsonl")]
    Json,
    Xml,
    Fixed,
    Raw,
}

pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

impl Format {
    pub fn of(name: &str) -> Option<Self> {
        match extension(name).as_str() {
            "csv" | "tsv" | "tab" | "psv" | "txt" => Some(Self::Csv),
            "xls" | "xlsx" | "xlsm" | "xlsb" | "ods" => Some(Self::Xls),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "xml" => Some(Self::Xml),
            _ => None,
        }
    }

    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Csv => "CSV",
            Self::Xls => "a workbook",
            Self::Json => "JSON",
            Self::Xml => "XML",
            Self::Fixed | Self::Raw => "text",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The steps run once, with all records as `data.content`.
    #[default]
    Whole,
    /// The steps run once for each record, which is `data`.
    PerLine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum XmlMode {
    /// Attributes are `@name`, text beside them is `#text`, and repeats are lists.
    #[default]
    Native,
    /// Every element is `{name, attributes, children}`, with text and order kept.
    Detailed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ColumnType {
    Text,
    Number,
    Boolean,
    Date,
    Datetime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Decimal {
    /// 1,250.50
    Point,
    /// 1.250,50
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    /// 31/01/2027
    Dmy,
    /// 01/31/2027
    Mdy,
    /// 27-01-31
    Ymd,
}

/// A name that YAML may have taken for a number, such as 2027.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(pub(crate) String);

filewright_base::text_field!(Name, "A name.");

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(text.to_owned()))
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub(crate) u8);

filewright_base::text_field!(Delimiter, "The one character between values. A tab is \\t.");

impl FromStr for Delimiter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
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
