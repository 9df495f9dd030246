//! Armor as it comes through mail and editors. The library reads only one tidy block.

use std::io::{self, BufRead, Read};

const BEGIN: &[u8] = b"-----BEGIN PGP ";
const MOST_LINE_BYTES: u64 = 1 << 20;

/// A packet's first byte has its high bit set, and so has that of a byte order mark.
pub fn is_binary(start: &[u8]) -> bool {
    start.first().is_some_and(|first| first & 0x80 != 0) && !start.starts_with("\u{feff}".as_bytes())
}

/// Gives one block, without the spaces that end its lines.
#[derive(Debug)]
pub struct Block<R> {
    from: R,
    line: Vec<u8>,
    given: usize,
    has_ended: bool,
}

impl<R: BufRead> Block<R> {
    /// Passes over all text before it. `None` if there is no further block.
    pub fn next_in(from: R) -> io::Result<Option<Self>> {
        let mut block = Self { from, line: Vec::new(), given: 0, has_ended: false };
        while block.read_line()? {
            if let Some(start) = block.line.windows(BEGIN.len()).take(4).position(|start| start == BEGIN) {
                block.line.drain(..start);
                return Ok(Some(block));
            }
        }
        Ok(None)
    }

    pub fn is_clear_signed(&self) -> bool {
        self.line.starts_with(b"-----BEGIN PGP SIGNED MESSAGE")
    }

    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        let length = self.from.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut self.line)?;
        if self.line.ends_with(b"\n") || self.line.starts_with(b"-----END PGP ") {
            self.line.truncate(self.line.trim_ascii_end().len());
            self.line.push(b'\n');
        }
        self.given = 0;
        Ok(length > 0)
    }
}

impl<R: BufRead> Read for Block<R> {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len();
        while !buffer.is_empty() && !self.has_ended {
            self.given += io::Write::write(&mut buffer, &self.line[self.given..])?;
            if self.given == self.line.len() {
                self.has_ended = self.line.starts_with(b"-----END PGP ") || !self.read_line()?;
            }
        }
        Ok(room - buffer.len())
    }
}
