//! Text to rows of values.
//!
//! The `csv` crate reads an unclosed quote as a value that swallows the following rows, and cannot open a quote after
//! a space. Both would be silent misreads.

use std::io::Read;

use filewright_base::{Error, Result};
use memchr::{memchr, memchr2, memchr3};

use crate::unreadable;

const MOST_ROW_BYTES: usize = 16 << 20;
pub const MOST_COLUMNS: usize = 16_384;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    /// Spaces after a delimiter belong to it.
    pub spaced: bool,
}

#[derive(Clone, Default)]
pub struct Row {
    /// The file's own line on which the row starts, from 1.
    pub line: u64,
    /// Whether a space followed every delimiter. Known only in a spaced dialect.
    pub spaced: bool,
    text: String,
    ends: Vec<usize>,
}

impl Row {
    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        let start = column.checked_sub(1).and_then(|before| self.ends.get(before)).copied().unwrap_or(0);
        self.ends.get(column).and_then(|end| self.text.get(start..*end)).unwrap_or("")
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.cell(column))
    }

    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.trim().is_empty()).count()
    }

    pub fn is_blank(&self) -> bool {
        // DOS programs end a file with Ctrl+Z.
        matches!(self.text.trim_start(), "" | "\u{1a}")
    }
}

pub struct Splitter<R> {
    reader: R,
    dialect: Dialect,
    buffer: Vec<u8>,
    at: usize,
    exhausted: bool,
    line: u64,
    /// The last row had no line end.
    pub ended_inside_line: bool,
}

/// Why a row could not be taken from the buffer.
enum Stop {
    /// The buffer ended first, perhaps inside a quote that opened on this line.
    Short(Option<u64>),
    Broken(Error),
}

impl<R: Read> Splitter<R> {
    pub fn new(reader: R, dialect: Dialect) -> Self {
        Self { reader, dialect, buffer: Vec::new(), at: 0, exhausted: false, line: 1, ended_inside_line: false }
    }

    /// Drops lines as they are, whatever quotes they hold.
    pub fn skip_lines(&mut self, count: u64) -> Result<()> {
        let last = self.line.saturating_add(count);
        while self.line < last {
            let rest = &self.buffer[self.at..];
            match memchr2(b'\n', b'\r', rest).and_then(|end| self.past_line_end(rest, end)) {
                Some(length) => (self.at, self.line) = (self.at + length, self.line + 1),
                None if self.exhausted => (self.at, self.line) = (self.buffer.len(), last),
                None => self.refill(None)?,
            }
        }
        Ok(())
    }

    /// Reads the next row into `row`. False at the end.
    pub fn next(&mut self, row: &mut Row) -> Result<bool> {
        let mut bytes = std::mem::take(&mut row.text).into_bytes();
        loop {
            if self.exhausted && self.at == self.buffer.len() {
                return Ok(false);
            }
            match self.split(&mut bytes, row) {
                Ok((length, line)) => {
                    (self.at, self.line) = (self.at + length, line + 1);
                    self.ended_inside_line = !matches!(self.buffer[..self.at].last(), Some(b'\n' | b'\r'));
                    let text = String::from_utf8(bytes).ok();
                    row.text = text.filter(|text| row.ends.iter().all(|end| text.is_char_boundary(*end))).ok_or_else(
                        || {
                            unreadable(format!(
                                "line {} is not valid UTF-8; set `encoding` to the file's own",
                                row.line
                            ))
                        },
                    )?;
                    return Ok(true);
                }
                Err(Stop::Short(Some(line))) if self.exhausted => {
                    return Err(unreadable(format!("line {line} opens a quote that is never closed")));
                }
                Err(Stop::Short(quote)) => self.refill(quote)?,
                Err(Stop::Broken(error)) => return Err(error),
            }
        }
    }

    fn refill(&mut self, open_quote: Option<u64>) -> Result<()> {
        self.buffer.drain(..self.at);
        self.at = 0;
        if self.buffer.len() >= MOST_ROW_BYTES {
            let limit = format!("the limit of {} MB for one row", MOST_ROW_BYTES >> 20);
            return Err(unreadable(match open_quote {
                Some(line) => format!("line {line} opens a quote that is not closed within {limit}"),
                None => format!("line {} is past {limit}", self.line),
            }));
        }
        // Doubling keeps the repeated splitting of one long row linear.
        let wanted = self.buffer.len().max(64 << 10);
        self.exhausted = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
        Ok(())
    }

    /// `None` when a CR ends the buffer, since an LF may follow.
    fn past_line_end(&self, input: &[u8], end: usize) -> Option<usize> {
        match (input[end], input.get(end + 1)) {
            (b'\r', Some(b'\n')) => Some(end + 2),
            (b'\r', None) if !self.exhausted => None,
            _ => Some(end + 1),
        }
    }

    /// Returns the bytes taken and the row's last line.
    fn split(&self, bytes: &mut Vec<u8>, row: &mut Row) -> Result<(usize, u64), Stop> {
        let (input, Dialect { delimiter, spaced }) = (&self.buffer[self.at..], self.dialect);
        let spaces = |at: usize| input[at..].iter().take_while(|byte| **byte == b' ' && delimiter != b' ').count();
        let (mut at, mut line) = (0, self.line);
        bytes.clear();
        row.ends.clear();
        (row.line, row.spaced) = (line, spaced);
        loop {
            let opened = line;
            if input.get(at) == Some(&b'"') {
                let end = unquote(input, at + 1, bytes).ok_or(Stop::Short(Some(opened)))?;
                line += line_ends(&input[at..end]);
                at = end + spaces(end);
            } else {
                let length = memchr3(delimiter, b'\n', b'\r', &input[at..]).unwrap_or(input.len() - at);
                bytes.extend_from_slice(&input[at..at + length]);
                at += length;
            }
            row.ends.push(bytes.len());
            let broken = |message: String| Err(Stop::Broken(unreadable(message)));
            match input.get(at) {
                _ if row.ends.len() > MOST_COLUMNS => {
                    return broken(format!("line {} is past the limit of {MOST_COLUMNS} columns", row.line));
                }
                Some(byte) if *byte == delimiter => at += 1,
                Some(b'\n' | b'\r') => return Ok((self.past_line_end(input, at).ok_or(Stop::Short(None))?, line)),
                None if self.exhausted => return Ok((at, line)),
                None => return Err(Stop::Short(None)),
                Some(_) if line > opened => return broken(format!("line {opened} opens a quote that is never closed")),
                Some(_) => {
                    return broken(format!(
                        "line {line} has text after a closing quote; a quote inside quotes is written twice"
                    ));
                }
            }
            if spaced {
                row.spaced &= spaces(at) > 0;
                at += spaces(at);
            }
        }
    }
}

/// Copies a quoted value that starts at `at`, and returns the place after its closing quote.
fn unquote(input: &[u8], mut at: usize, bytes: &mut Vec<u8>) -> Option<usize> {
    loop {
        let quote = at + memchr(b'"', &input[at..])?;
        bytes.extend_from_slice(&input[at..quote]);
        if input.get(quote + 1) != Some(&b'"') {
            return Some(quote + 1);
        }
        bytes.push(b'"');
        at = quote + 2;
    }
}

fn line_ends(text: &[u8]) -> u64 {
    let is_end = |at: &usize| text[*at] == b'\n' || text.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', text).filter(is_end).count() as u64
}
