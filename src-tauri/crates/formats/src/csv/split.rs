//! Text to rows of values.
//!
//! The `csv` crate reads an unclosed quote as a value that swallows the following rows, and cannot open a quote after
//! a space. Both would be silent misreads.

use filewright_base::{Error, Result};

use super::cut::closing_quote;
use crate::record::Cell;
use crate::table::Row;
use crate::unreadable;
use crate::words_of_bytes::{first_of, has_special, line_ends};

const MOST_COLUMNS: usize = 16_384;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    /// Spaces after a delimiter belong to it.
    pub spaced: bool,
}

impl Dialect {
    /// Whether a quote after these bytes, which are outside any other, is at the start of a value.
    #[inline]
    pub fn opens_value(self, before: &[u8]) -> bool {
        match before.last() {
            None | Some(b'\n' | b'\r') => true,
            Some(b' ') if self.spaced && self.delimiter != b' ' => {
                before.iter().rfind(|byte| **byte != b' ') == Some(&self.delimiter)
            }
            Some(byte) => *byte == self.delimiter,
        }
    }
}

pub struct Splitter<'a> {
    text: &'a str,
    dialect: Dialect,
    at: usize,
    line: u64,
    /// Whether a space followed every delimiter of the last row. Known only in a spaced dialect.
    pub was_spaced: bool,
    /// The text ended inside a quote.
    pub ran_out: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str, dialect: Dialect, line: u64) -> Self {
        Self { text, dialect, at: 0, line, was_spaced: false, ran_out: false }
    }

    /// Reads the next row into `row`. False at the end.
    #[inline]
    pub fn next(&mut self, row: &mut Row<'a>) -> Result<bool> {
        let (text, bytes, Dialect { delimiter, spaced }) = (self.text, self.text.as_bytes(), self.dialect);
        let spaces = |at: usize| bytes[at..].iter().take_while(|byte| **byte == b' ' && delimiter != b' ').count();
        let mut at = self.at;
        if at == bytes.len() {
            return Ok(false);
        }
        row.cells.clear();
        (row.line, self.was_spaced) = (self.line, spaced);
        loop {
            let opened = self.line;
            if bytes.get(at) == Some(&b'"') {
                let Some(end) = closing_quote(bytes, at + 1) else {
                    self.ran_out = true;
                    return Err(never_closed(opened));
                };
                row.cells.push(self.unquoted(&text[at + 1..end]));
                at = end + 1 + spaces(end + 1);
            } else {
                let end = at + first_of(&bytes[at..], [delimiter, b'\n', b'\r']);
                row.cells.push(Cell::Text(&text[at..end]));
                at = end;
            }
            match bytes.get(at) {
                _ if row.cells.len() > MOST_COLUMNS => {
                    return Err(unreadable(format!("line {} is past the limit of {MOST_COLUMNS} columns", row.line)));
                }
                Some(byte) if *byte == delimiter => at += 1,
                None | Some(b'\n' | b'\r') => break,
                Some(_) if self.line > opened => return Err(never_closed(opened)),
                Some(_) => {
                    return Err(unreadable(format!(
                        "line {opened} has text after a closing quote; a quote inside quotes is written twice"
                    )));
                }
            }
            if spaced {
                self.was_spaced &= spaces(at) > 0;
                at += spaces(at);
            }
        }
        (self.at, self.line) =
            (bytes.len().min(at + if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 }), self.line + 1);
        Ok(true)
    }

    #[inline]
    fn unquoted(&mut self, inside: &'a str) -> Cell<'a> {
        if !has_special(inside.as_bytes(), *b"\"") {
            return Cell::Text(inside);
        }
        self.line += line_ends(inside.as_bytes());
        if inside.contains('"') { Cell::Own(inside.replace("\"\"", "\"").into()) } else { Cell::Text(inside) }
    }
}

fn never_closed(line: u64) -> Error {
    unreadable(format!("line {line} opens a quote that is never closed"))
}
