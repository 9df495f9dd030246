use std::fmt::{self, Display};
use std::str::FromStr;

use filewright_base::definition::{is_default, is_yes};
use filewright_base::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Style;
use crate::Encoding;
use crate::options::{Decimal, Delimiter, Name, extension};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum OutputFormat {
    Csv,
    Jsonl,
    Json,
    Xml,
    Xlsx,
}

impl Style {
    /// For a file of that name.
    pub fn new(name: &str, format: Option<OutputFormat>, options: &OutputOptions) -> Result<Self> {
        let (extension, mut options) = (extension(name), options.clone());
        let by_name = match extension.as_str() {
            "csv" | "tsv" | "txt" => Some(OutputFormat::Csv),
            "jsonl" | "ndjson" => Some(OutputFormat::Jsonl),
            "json" => Some(OutputFormat::Json),
            "xml" => Some(OutputFormat::Xml),
            "xlsx" => Some(OutputFormat::Xlsx),
            _ => None,
        };
        options.delimiter = options.delimiter.or((extension == "tsv").then_some(Delimiter(b'\t')));
        let unknown = || {
            Error::refused(format!(
                "the name `{name}` does not tell the format; set `format` to `csv`, `jsonl`, `json`, `xml` or `xlsx`"
            ))
        };
        Ok(Self { format: format.or(by_name).ok_or_else(unknown)?, options })
    }
}

impl OutputFormat {
    pub fn extension(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// How the file is spelt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default, deny_unknown_fields)]
pub struct OutputOptions {
    /// By default a comma, or a tab in a `.tsv`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delimiter: Option<Delimiter>,
    /// By default, UTF-8. A character that it lacks fails the step.
    #[serde(skip_serializing_if = "is_default")]
    pub encoding: Encoding,
    /// Starts UTF-8 with a byte order mark, which Excel needs to tell it.
    #[serde(skip_serializing_if = "is_default")]
    pub bom: bool,
    /// By default `crlf` in CSV, and `lf` in JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_end: Option<LineEnd>,
    #[serde(skip_serializing_if = "is_default")]
    pub quote: Quote,
    /// Whether a table starts with its columns' names.
    #[serde(skip_serializing_if = "is_yes")]
    pub header: bool,
    /// For numbers in CSV. By default, a point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
    /// Puts `'` before text in CSV that a spreadsheet would run. False is for files that only programs read.
    #[serde(skip_serializing_if = "is_yes")]
    pub guard_formulas: bool,
    /// A workbook's sheet. By default, `Sheet1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<Name>,
    /// The XML element around all records. By default, `records`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    /// The XML element of each record. By default, `record`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<String>,
}

impl Default for OutputOptions {
    fn default() -> Self {
        let (delimiter, encoding, bom, line_end, quote, decimal, sheet, root, record) = Default::default();
        Self {
            delimiter,
            encoding,
            bom,
            line_end,
            quote,
            header: true,
            decimal,
            guard_formulas: true,
            sheet,
            root,
            record,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum LineEnd {
    #[serde(alias = "\r\n", alias = "\\r\\n", alias = "CRLF")]
    Crlf,
    #[serde(alias = "\n", alias = "\\n", alias = "LF")]
    Lf,
}

impl LineEnd {
    pub(super) fn bytes(self) -> &'static [u8] {
        if self == Self::Crlf { b"\r\n" } else { b"\n" }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quote {
    #[default]
    Needed,
    Always,
    /// A value that needs quotes fails the step.
    Never,
}

filewright_base::text_field!(Quote, "Which values are put in quotes: needed (the default), always or never.");

impl FromStr for Quote {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "needed" | "minimal" | "\"" => Ok(Self::Needed),
            "always" | "all" | "true" => Ok(Self::Always),
            "never" | "none" | "false" => Ok(Self::Never),
            _ => Err(Error::refused(format!("`{text}` is not a choice here; use `needed`, `always` or `never`"))),
        }
    }
}

impl Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
