//! Cuts text into blocks of whole rows. It looks only at the quotes, so it is much quicker than the splitting.

use std::io::Read;

use filewright_base::Result;
use memchr::{memchr, memchr2, memrchr2};

use super::split::Dialect;
use crate::input::Buffer;
use crate::words_of_bytes::line_ends;
use crate::{Encoding, Input, unreadable};

const MOST_ROW_BYTES: usize = 16 << 20;

pub struct Lines {
    pub bytes: Vec<u8>,
    pub first_line: u64,
}

pub struct Cutter {
    buffer: Buffer<Box<dyn Read + Send>>,
    /// `None` where quotes mean nothing.
    dialect: Option<Dialect>,
    line: u64,
    lines_above: u64,
}

impl Cutter {
    /// The lines above are dropped as they are, whatever quotes they hold.
    pub fn new(input: &Input, encoding: Encoding, dialect: Option<Dialect>, lines_above: u64) -> Result<Self> {
        let step = input.block_bytes.min(input.size as usize + 64);
        Ok(Self { buffer: Buffer::new(encoding.decode(input.open()?), step), dialect, line: 1, lines_above })
    }

    pub fn next(&mut self) -> Result<Option<Lines>> {
        loop {
            if self.buffer.is_exhausted && self.buffer.bytes.is_empty() {
                return Ok(None);
            }
            self.buffer.read_more()?;
            self.drop_lines_above();
            let (length, open_quote) = if self.line > self.lines_above { self.whole_rows() } else { (0, None) };
            if length > 0 {
                let lines = Lines { bytes: self.buffer.cut(length), first_line: self.line };
                self.line += line_ends(&lines.bytes);
                return Ok(Some(lines));
            }
            if self.buffer.bytes.len() >= MOST_ROW_BYTES {
                let limit = format!("the limit of {} MB for one row", MOST_ROW_BYTES >> 20);
                return Err(unreadable(match open_quote.map(|at| self.line + line_ends(&self.buffer.bytes[..at])) {
                    Some(line) => format!("line {line} opens a quote that is not closed within {limit}"),
                    None => format!("line {} is past {limit}", self.line),
                }));
            }
        }
    }

    /// Without a last CR, since an LF may follow it.
    fn settled(&self) -> &[u8] {
        self.buffer.bytes.strip_suffix(b"\r").filter(|_| !self.buffer.is_exhausted).unwrap_or(&self.buffer.bytes)
    }

    fn drop_lines_above(&mut self) {
        let mut at = 0;
        while self.line <= self.lines_above {
            match memchr2(b'\n', b'\r', &self.settled()[at..]) {
                Some(end) => at += end + if self.buffer.bytes[at + end..].starts_with(b"\r\n") { 2 } else { 1 },
                None if self.buffer.is_exhausted => return self.buffer.bytes.clear(),
                None => break,
            }
            self.line += 1;
        }
        self.buffer.bytes.drain(..at);
    }

    /// The length of the rows that are whole, and where a quote opens that is not closed.
    fn whole_rows(&self) -> (usize, Option<usize>) {
        let bytes = self.settled();
        if self.buffer.is_exhausted {
            return (bytes.len(), None);
        }
        let (mut quoted, mut at) = (Vec::new(), 0);
        while let Some(dialect) = self.dialect
            && let Some(quote) = memchr(b'"', &bytes[at..]).map(|quote| at + quote)
        {
            at = quote + 1;
            if dialect.opens_value(&bytes[..quote]) {
                at = closing_quote(bytes, at).map_or(bytes.len(), |closing| closing + 1);
                quoted.push(quote..at);
            }
        }
        let (open_quote, mut end) =
            (quoted.last().filter(|last| last.end == bytes.len()).map(|last| last.start), bytes.len());
        loop {
            let Some(line_end) = memrchr2(b'\n', b'\r', &bytes[..end]) else { return (0, open_quote) };
            while quoted.pop_if(|last| last.start > line_end).is_some() {}
            match quoted.last().filter(|last| last.contains(&line_end)) {
                Some(around) => end = around.start,
                None => return (line_end + 1, None),
            }
        }
    }
}

/// Of a value whose text starts at `at`.
#[inline]
pub fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let quote = at + memchr(b'"', &bytes[at..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        at = quote + 2;
    }
}
