//! A sheet's XML, cut after whole rows.

use std::io::Read;
use std::sync::Arc;

use filewright_base::{Result, Value};
use memchr::memmem;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::parts::{Runs, Strings, unescaped};
use crate::input::Buffer;
use crate::record::{Cell, until_error};
use crate::table::{Row, RowBlock, RowBlocks, VisitRow};
use crate::workbook::archive::Part;
use crate::workbook::serial::{self, Shown};
use crate::workbook::{Filling, Rows, damaged, put};

const MOST_ROW_BYTES: usize = 64 << 20;
/// Excel's own limits, with room for programs that pass the first.
const MOST_LINES: u64 = 10_000_000;
const MOST_COLUMNS: usize = 16_384;

pub struct Book {
    pub strings: Strings,
    pub styles: Vec<Shown>,
    pub from_1904: bool,
    /// Its maker left the formulas to be worked out on opening, and gave them 0 for now.
    pub is_uncalculated: bool,
}

pub struct Sheet {
    pub part: Part,
    pub book: Arc<Book>,
    pub block_bytes: usize,
}

impl Rows for Sheet {
    fn blocks(&self) -> Result<RowBlocks> {
        let (mut buffer, book, mut line_above) =
            (Buffer::new(self.part.open()?, self.block_bytes), self.book.clone(), 0);
        Ok(Box::new(until_error(move || {
            let Some((xml, last_row)) = cut(&mut buffer)? else { return Ok(None) };
            let block = Stretch { xml, book: book.clone(), line_above };
            // A row need not say its number, and then all must be counted.
            match last_row {
                Some(line) => line_above = line,
                None if buffer.is_exhausted => {}
                None => block.each(&mut |row| {
                    line_above = row.line;
                    Ok(())
                })?,
            }
            Ok(Some(Arc::new(block) as _))
        })))
    }
}

/// Some whole rows, and the number of the last if it has one.
fn cut(buffer: &mut Buffer<impl Read>) -> Result<Option<(Vec<u8>, Option<u64>)>> {
    while !buffer.is_exhausted {
        buffer.read_more().map_err(|error| damaged(error.message))?;
        let bytes = &buffer.bytes;
        if buffer.is_exhausted {
            let is_whole = bytes.trim_ascii_end().ends_with(b"worksheet>") || bytes.trim_ascii_end().ends_with(b"/>");
            return if is_whole {
                Ok(Some((buffer.cut(bytes.len()), None)))
            } else {
                Err(damaged("the sheet has no end"))
            };
        }
        let closing = memmem::rfind_iter(bytes, "row>").find_map(|at| {
            let name = bytes[memchr::memrchr(b'<', &bytes[..at])?..at + 3].strip_prefix(b"</")?;
            (name == b"row" || name.ends_with(b":row")).then_some((at + 4, name))
        });
        if let Some((end, name)) = closing {
            let opening = memmem::rfind(&bytes[..end], &[b"<", name].concat()).map(|start| &bytes[start + 1..end]);
            let tag = opening.and_then(|opening| std::str::from_utf8(&opening[..memchr::memchr(b'>', opening)?]).ok());
            let line = tag.and_then(|tag| line_of(&BytesStart::from_content(tag, name.len())));
            return Ok(Some((buffer.cut(end), line)));
        }
        if bytes.len() > MOST_ROW_BYTES {
            return Err(damaged(format!("a row is past the limit of {} MB", MOST_ROW_BYTES >> 20)));
        }
    }
    Ok(None)
}

fn line_of(tag: &BytesStart<'_>) -> Option<u64> {
    tag.attributes().with_checks(false).flatten().find(|attribute| attribute.key.as_ref() == "r")?.value.parse().ok()
}

struct Stretch {
    xml: Vec<u8>,
    book: Arc<Book>,
    line_above: u64,
}

impl RowBlock for Stretch {
    fn each(&self, visit: VisitRow<'_>) -> Result<()> {
        let mut reader = Reader::from_str(simdutf8::basic::from_utf8(&self.xml).map_err(damaged)?);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends) = (false, true);
        let (mut filling, mut row) =
            (Filling { visit, last_line: self.line_above }, Row { line: self.line_above, cells: Vec::new() });
        let (mut column, mut is_in_row) = (0, false);
        let misplaced = |line: u64| Err(damaged(format!("the tags after row {line} are out of order")));
        loop {
            let (tag, is_empty) = match reader.read_event().map_err(damaged)? {
                Event::Start(tag) => (tag, false),
                Event::Empty(tag) => (tag, true),
                Event::End(tag) if tag.local_name().as_ref() == "row" && !tag.name().as_ref().starts_with("xdr:") => {
                    if !std::mem::take(&mut is_in_row) {
                        return misplaced(row.line);
                    }
                    filling.give(&mut row)?;
                    continue;
                }
                Event::Eof => return if is_in_row { misplaced(row.line) } else { Ok(()) },
                _ => continue,
            };
            match tag.local_name().as_ref() {
                "c" if !is_in_row => return misplaced(row.line),
                "row" if is_in_row => return misplaced(row.line),
                "c" => {
                    let (shown, kind) = self.read_tag(&tag, &mut column)?;
                    if !is_empty {
                        let cell = self.cell(read_inside(&mut reader)?, kind, shown, row.line)?;
                        put(&mut row, column, cell);
                    }
                    column += 1;
                }
                "row" if !tag.name().as_ref().starts_with("xdr:") => {
                    let line = line_of(&tag).unwrap_or(row.line + 1);
                    if line <= row.line || line > MOST_LINES {
                        return Err(damaged(format!("row {line} follows row {}", row.line)));
                    }
                    (row.line, column, is_in_row) = (line, 0, !is_empty);
                    row.cells.clear();
                }
                _ => {}
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Shared,
    Truth,
    Date,
    Text,
}

impl Stretch {
    #[inline]
    fn read_tag(&self, tag: &BytesStart<'_>, column: &mut usize) -> Result<(Shown, Kind)> {
        let (mut style, mut kind) = (0, Kind::Number);
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            match (attribute.key.as_ref(), &*attribute.value) {
                ("r", place) => {
                    let letters = place.bytes().take_while(u8::is_ascii_alphabetic).take(4);
                    *column = letters
                        .fold(0, |number: usize, letter| number * 26 + usize::from(letter & 0x1f))
                        .checked_sub(1)
                        .unwrap_or(*column);
                }
                ("s", index) => style = index.parse().unwrap_or(0),
                ("t", "s") => kind = Kind::Shared,
                ("t", "b") => kind = Kind::Truth,
                ("t", "d") => kind = Kind::Date,
                ("t", "str" | "inlineStr" | "e") => kind = Kind::Text,
                _ => {}
            }
        }
        match *column < MOST_COLUMNS {
            true => Ok((self.book.styles.get(style).copied().unwrap_or_default(), kind)),
            false => Err(damaged(format!("a row is past the limit of {MOST_COLUMNS} columns"))),
        }
    }

    #[inline]
    fn cell(&self, inside: Inside, kind: Kind, shown: Shown, line: u64) -> Result<Cell<'_>> {
        let Inside { text, has_formula } = inside;
        Ok(Cell::Own(match kind {
            Kind::Number if has_formula && (text.is_empty() || self.book.is_uncalculated && text == "0") => {
                return Err(crate::unreadable(format!(
                    "line {line} has a formula with no stored result; open the workbook in a spreadsheet program and save it",
                )));
            }
            _ if text.is_empty() => Value::Null,
            Kind::Shared => {
                let shared = text.trim_ascii().parse().ok().and_then(|index| self.book.strings.get(index));
                return shared.map(Cell::Text).ok_or_else(|| damaged("a cell's text is missing"));
            }
            Kind::Truth => Value::Bool(matches!(text.trim(), "1" | "true")),
            Kind::Date => serial::spelt(&text),
            Kind::Number => match Value::number(text.trim_ascii()) {
                Some(Value::Number(number)) => shown.value(number, self.book.from_1904),
                other => other.unwrap_or(Value::Text(text)),
            },
            Kind::Text => unescaped(&text).as_ref().into(),
        }))
    }
}

struct Inside {
    text: filewright_base::Text,
    has_formula: bool,
}

/// Reads on to the cell's end.
#[inline]
fn read_inside(reader: &mut Reader<&[u8]>) -> Result<Inside> {
    let (mut runs, mut has_formula) = (Runs::default(), false);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::End(tag) if tag.local_name().as_ref() == "c" => {
                return Ok(Inside { has_formula, text: runs.text });
            }
            Event::Start(tag) if tag.local_name().as_ref() == "f" => has_formula = true,
            Event::Start(tag) if matches!(tag.local_name().as_ref(), "c" | "row") => {
                return Err(damaged("a cell has no end"));
            }
            Event::Eof => return Err(damaged("a cell has no end")),
            event => runs.add(&event)?,
        }
    }
}
