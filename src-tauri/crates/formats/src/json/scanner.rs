//! Finds where values begin and end, without reading them. What lies between the records is checked here.

use std::io::Read;
use std::ops::Range;

use filewright_base::{Error, JsonParser, MOST_DEPTH, Result, Value};

use crate::input::{Buffer, is_end_of_sample};
use crate::reader::MOST_HELD_BYTES;
use crate::{Encoding, Input, unreadable};

/// Some records as text, each with its first line.
pub struct Texts {
    pub bytes: Vec<u8>,
    pub values: Vec<(Range<usize>, u64)>,
    /// How many come before them.
    pub before: u64,
    /// A fault just after them. One inside them comes first.
    pub outcome: Result<()>,
}

pub struct Scanner {
    buffer: Buffer<Box<dyn Read + Send>>,
    block_bytes: usize,
    at: usize,
    line: u64,
    lines_above: u64,
    kept: Texts,
    ended: Option<Result<()>>,
}

impl Scanner {
    pub fn new(input: &Input, encoding: Encoding, lines_above: u64) -> Result<Self> {
        let (block_bytes, kept) =
            (input.block_bytes, Texts { bytes: Vec::new(), values: Vec::new(), before: 0, outcome: Ok(()) });
        let buffer = Buffer::new(encoding.decode(input.open()?), block_bytes.min(input.size as usize + 64));
        Ok(Self { buffer, block_bytes, at: 0, line: 1, lines_above, kept, ended: None })
    }

    pub fn begin_block(&mut self) -> Result<()> {
        self.ended.clone().unwrap_or(Ok(()))
    }

    pub fn is_block_full(&self) -> bool {
        self.kept.bytes.len() + self.kept.values.len() * size_of::<Value>() >= self.block_bytes
    }

    pub fn end_block(&mut self, outcome: Result<()>) -> Result<Option<Texts>> {
        if self.kept.values.is_empty() {
            return outcome.map(|()| None);
        }
        self.ended = outcome.is_err().then(|| outcome.clone());
        let next = Texts {
            bytes: Vec::new(),
            values: Vec::new(),
            before: self.kept.before + self.kept.values.len() as u64,
            outcome: Ok(()),
        };
        let outcome = outcome.or_else(|error| if is_end_of_sample(&error) { Ok(()) } else { Err(error) });
        Ok(Some(Texts { outcome, ..std::mem::replace(&mut self.kept, next) }))
    }

    pub fn fault(&self, cause: &str) -> Error {
        unreadable(format!("line {}: {cause}", self.line))
    }

    fn read_more(&mut self) -> Result<()> {
        self.buffer.bytes.drain(..std::mem::take(&mut self.at));
        if self.buffer.bytes.len() as u64 >= MOST_HELD_BYTES {
            let most = MOST_HELD_BYTES >> 20;
            return Err(self.fault(&format!(
                "one record is past the limit of {most} MB; name the list in it with an `extract` of plain keys"
            )));
        }
        self.buffer.read_more()
    }

    /// The next byte that is no white space.
    pub fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match self.buffer.bytes.get(self.at) {
                Some(b'\n') => self.line += 1,
                Some(b' ' | b'\t' | b'\r' | 0x1a) => {}
                Some(_) if self.line <= self.lines_above => {}
                Some(byte) => return Ok(Some(*byte)),
                None if self.buffer.is_exhausted => return Ok(None),
                None => {
                    self.read_more()?;
                    continue;
                }
            }
            self.at += 1;
        }
    }

    fn expected(&mut self, what: &str) -> Error {
        match self.peek() {
            Ok(Some(_)) => self.fault(&format!("{what} should come here")),
            Ok(None) => self.fault("the file is cut off"),
            Err(error) => error,
        }
    }

    fn take(&mut self, byte: u8) -> Result<bool> {
        let is_there = self.peek()? == Some(byte);
        self.at += usize::from(is_there);
        Ok(is_there)
    }

    /// Takes an opening bracket. False if `closer` follows at once.
    pub fn enter(&mut self, closer: u8) -> Result<bool> {
        self.at += 1;
        Ok(!self.take(closer)?)
    }

    /// After a member: takes a comma, or `closer`.
    pub fn has_more(&mut self, closer: u8) -> Result<bool> {
        match self.take(b',')? {
            false if !self.take(closer)? => Err(self.expected(&format!("`,` or `{}`", char::from(closer)))),
            has_more => Ok(has_more),
        }
    }

    pub fn key(&mut self) -> Result<String> {
        if self.peek()? != Some(b'"') {
            return Err(self.expected("a name in double quotes"));
        }
        let key = self.read_value()?.to_string();
        if self.take(b':')? { Ok(key) } else { Err(self.expected("`:`")) }
    }

    /// Of any size, since only one number or text is held at a time.
    pub fn skip_value(&mut self, depth: usize) -> Result<()> {
        let closer = match self.peek()? {
            _ if depth > MOST_DEPTH => {
                return Err(self.fault(&format!("the nesting is past the limit of {MOST_DEPTH} levels")));
            }
            Some(b'[') => b']',
            Some(b'{') => b'}',
            _ => return self.read_value().map(drop),
        };
        let mut has_more = self.enter(closer)?;
        while has_more {
            (closer == b'}').then(|| self.key()).transpose()?;
            self.skip_value(depth + 1)?;
            has_more = self.has_more(closer)?;
        }
        Ok(())
    }

    fn read_value(&mut self) -> Result<Value> {
        let (range, line) = self.next_value()?;
        JsonParser::default().parse(&self.buffer.bytes[range], line)
    }

    pub fn keep_value(&mut self) -> Result<()> {
        let ((range, line), start) = (self.next_value()?, self.kept.bytes.len());
        self.kept.bytes.extend_from_slice(&self.buffer.bytes[range]);
        self.kept.values.push((start..self.kept.bytes.len(), line));
        Ok(())
    }

    /// A value that the file's end cuts off is all that is left, and reading it names the fault.
    fn next_value(&mut self) -> Result<(Range<usize>, u64)> {
        if matches!(self.peek()?, None | Some(b',' | b']' | b'}' | b':')) {
            return Err(self.expected("a value"));
        }
        let (length, lines) = loop {
            let rest = &self.buffer.bytes[self.at..];
            match measure(rest) {
                Some(found) => break found,
                None if self.buffer.is_exhausted => break (rest.len(), 0),
                None => self.read_more()?,
            }
        };
        let found = (self.at..self.at + length, self.line);
        (self.at, self.line) = (self.at + length, self.line + lines);
        Ok(found)
    }
}

/// The length of the value that these bytes start with, and its line ends. It stops early where the value is broken.
fn measure(bytes: &[u8]) -> Option<(usize, u64)> {
    if !matches!(bytes[0], b'{' | b'[' | b'"') {
        return bytes.iter().position(|byte| b",]} \t\r\n".contains(byte)).map(|end| (end, 0));
    }
    let (mut at, mut depth, mut lines) = (0, 0_usize, 0);
    loop {
        match *bytes.get(at)? {
            b'"' => loop {
                at += 1 + crate::words_of_bytes::first_of(bytes.get(at + 1..)?, *b"\"\\\n");
                match bytes.get(at)? {
                    b'\\' => at += 1,
                    b'\n' => return Some((at + 1, lines)),
                    _ => break,
                }
            },
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            b'\n' => lines += 1,
            _ => {}
        }
        at += 1;
        if depth == 0 || depth > MOST_DEPTH + 1 {
            return Some((at, lines));
        }
    }
}
