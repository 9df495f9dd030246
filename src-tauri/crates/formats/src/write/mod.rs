//! Records to bytes. Each format writes a record by itself, so that blocks can be written on all cores and then joined.

mod csv;
mod json;
mod options;
mod xlsx;
mod xml;

use std::io::{Seek, Write};
use std::sync::Arc;

use filewright_base::{Code, Error, Result, Text, Value};
use indexmap::IndexSet;

pub use self::options::{OutputFormat, OutputOptions};
use crate::record::{Cell, Names, Record};

#[derive(Clone)]
pub struct Style {
    pub format: OutputFormat,
    pub options: OutputOptions,
}

/// Some records in their format.
#[derive(Default)]
pub struct Fragment {
    pub bytes: Vec<u8>,
    pub records: u64,
}

/// Writes the records of one block.
pub struct Encoder<'a> {
    style: &'a Style,
    /// A table's columns.
    keys: &'a IndexSet<Text>,
    /// What was worked out for the names of the last record, which the next mostly has too.
    names: Option<Names>,
    places: Vec<Option<usize>>,
    labels: Vec<Vec<u8>>,
}

impl<'a> Encoder<'a> {
    pub fn new(style: &'a Style, keys: &'a IndexSet<Text>) -> Self {
        Self { style, keys, names: None, places: Vec::new(), labels: Vec::new() }
    }

    /// Fails with `Code::Changed` if it has a key that the table lacks.
    pub fn add(&mut self, record: Record<'_>, fragment: &mut Fragment) -> Result<()> {
        let out = &mut fragment.bytes;
        fragment.records += 1;
        match (self.style.format, record) {
            (OutputFormat::Jsonl | OutputFormat::Json, record) => self.add_json(&record, out),
            (OutputFormat::Xml, record) => xml::record(&record.into_value(), &self.style.options, out),
            (_, Record::Row(names, cells)) => self.add_row(names, |place| cells[place].as_field(), out),
            (_, Record::Value(value)) => {
                let object = value.into_object();
                self.add_row(object.names(), |place| Field::of(&object.values()[place]), out)
            }
        }
    }

    fn is_new(&mut self, names: &Names) -> bool {
        let is_same = self.names.as_ref().is_some_and(|last| Arc::ptr_eq(last, names) || last == names);
        if !is_same {
            self.names = Some(names.clone());
        }
        !is_same
    }

    fn add_json(&mut self, record: &Record<'_>, out: &mut Vec<u8>) -> Result<()> {
        let (is_lines, line_end) = (self.style.format == OutputFormat::Jsonl, self.style.line_end());
        if !is_lines {
            out.push(b',');
            out.extend_from_slice(line_end);
        }
        match record {
            Record::Row(names, cells) => self.add_object(names, cells.iter().map(Cell::as_field), out)?,
            Record::Value(Value::Object(object)) => {
                self.add_object(object.names(), object.values().iter().map(Field::of), out)?
            }
            Record::Value(value) => json::field(Field::of(value), out)?,
        }
        if is_lines {
            out.extend_from_slice(line_end);
        }
        Ok(())
    }

    #[inline]
    fn add_object<'f>(
        &mut self,
        names: &Names,
        fields: impl Iterator<Item = Field<'f>>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        if self.is_new(names) {
            self.labels = json::labels(names)?;
        }
        json::object(&self.labels, fields, out)
    }

    fn add_row<'f>(&mut self, names: &Names, field: impl Fn(usize) -> Field<'f>, out: &mut Vec<u8>) -> Result<()> {
        if self.is_new(names) {
            self.places = vec![None; self.keys.len()];
            for (place, name) in names.iter().enumerate() {
                let column = self
                    .keys
                    .get_index_of(name)
                    .ok_or_else(|| Error::new(Code::Changed, "the records changed while they were written"))?;
                self.places[column] = Some(place);
            }
        }
        self.style.row(self.places.iter().map(|place| place.map_or(Field::Other(&Value::Null), &field)), out)
    }

    pub fn finish(&self, fragment: Fragment) -> Result<Fragment> {
        Ok(Fragment { bytes: self.style.encode(fragment.bytes)?, ..fragment })
    }
}

/// A value to write, wherever it is kept.
#[derive(Clone, Copy)]
enum Field<'a> {
    Text(&'a str),
    Other(&'a Value),
}

impl<'a> Field<'a> {
    #[inline]
    fn of(value: &'a Value) -> Self {
        if let Value::Text(text) = value { Self::Text(text) } else { Self::Other(value) }
    }
}

impl Cell<'_> {
    #[inline]
    fn as_field(&self) -> Field<'_> {
        match self {
            Self::Text(text) => Field::Text(text),
            Self::Own(value) => Field::of(value),
        }
    }
}

impl Style {
    pub fn is_table(&self) -> bool {
        matches!(self.format, OutputFormat::Csv | OutputFormat::Xlsx)
    }

    fn line_end(&self) -> &'static [u8] {
        self.options
            .line_end
            .map_or(if self.format == OutputFormat::Csv { b"\r\n" } else { b"\n" }, options::LineEnd::bytes)
    }

    fn encode(&self, text: Vec<u8>) -> Result<Vec<u8>> {
        if self.format == OutputFormat::Xlsx { Ok(text) } else { self.options.encoding.encode_utf8(text) }
    }

    fn row<'f>(&self, fields: impl ExactSizeIterator<Item = Field<'f>>, out: &mut Vec<u8>) -> Result<()> {
        if self.format == OutputFormat::Xlsx {
            xlsx::row(fields, out)
        } else {
            csv::row(fields, &self.options, self.line_end(), out)
        }
    }
}

enum Sink<W: Write + Seek> {
    Plain(W),
    Workbook(Box<zip::ZipWriter<W>>),
}

/// Joins fragments to one file.
pub struct Assembly<'a, W: Write + Seek> {
    style: &'a Style,
    sink: Sink<W>,
    pub records: u64,
}

impl<'a, W: Write + Seek> Assembly<'a, W> {
    pub fn begin(style: &'a Style, keys: &IndexSet<Text>, out: W) -> Result<Self> {
        let (options, mut head) = (&style.options, Vec::new());
        let sink = if style.format == OutputFormat::Xlsx {
            Sink::Workbook(Box::new(xlsx::begin(out, keys.len(), options)?))
        } else {
            Sink::Plain(out)
        };
        let mut assembly = Self { style, sink, records: 0 };
        if style.format != OutputFormat::Xlsx
            && options.encoding.is_unicode()
            && (options.bom || !options.encoding.byte_order_mark().is_empty())
        {
            head.extend_from_slice("\u{feff}".as_bytes());
        }
        match style.format {
            OutputFormat::Json => head.push(b'['),
            OutputFormat::Xml => xml::head(options, &mut head)?,
            _ if style.is_table() && options.header && !keys.is_empty() => {
                style.row(keys.iter().map(|key| Field::Text(key)), &mut head)?
            }
            _ => {}
        }
        assembly.put(&style.encode(head)?).map(|()| assembly)
    }

    fn put(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(match &mut self.sink {
            Sink::Plain(out) => out.write_all(bytes),
            Sink::Workbook(out) => out.write_all(bytes),
        }?)
    }

    pub fn add(&mut self, Fragment { bytes, records }: &Fragment) -> Result<()> {
        // Each record of a JSON list comes with the comma before it.
        let is_first = self.style.format == OutputFormat::Json && self.records == 0 && *records > 0;
        let comma = if is_first { self.style.encode(b",".to_vec())?.len() } else { 0 };
        self.records += records;
        if self.style.format == OutputFormat::Xlsx {
            xlsx::check_rows(self.records + u64::from(self.style.options.header))?;
        }
        self.put(&bytes[comma..])
    }

    pub fn end(mut self) -> Result<u64> {
        let foot = match self.style.format {
            OutputFormat::Json => [self.style.line_end(), b"]", self.style.line_end()].concat(),
            OutputFormat::Xml => xml::foot(&self.style.options)?,
            _ => Vec::new(),
        };
        self.put(&self.style.encode(foot)?)?;
        match self.sink {
            Sink::Plain(mut out) => out.flush()?,
            Sink::Workbook(out) => xlsx::end(*out)?,
        }
        Ok(self.records)
    }
}
