use std::io::{self, BufRead, BufReader, Read, Write};

use filewright_base::Result;
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use crate::{BUFFER_BYTES, Ratio, unreadable};

pub const MAGIC: &[u8] = b"\x1f\x8b";

pub fn pack(from: impl Read, to: impl Write) -> Result<()> {
    let mut packing = GzEncoder::new(to, Compression::default());
    io::copy(&mut BufReader::with_capacity(BUFFER_BYTES, from), &mut packing)?;
    Ok(packing.finish()?.flush()?)
}

/// Members that follow each other make one file.
pub fn unpack(from: impl Read, mut to: impl Write, ratio: Ratio) -> Result<()> {
    let damaged = |error| unreadable(format!("it is damaged or cut off ({error})"));
    let members = Members(Some(GzDecoder::new(BufReader::with_capacity(BUFFER_BYTES, from))));
    ratio.copy(&mut BufReader::with_capacity(BUFFER_BYTES, members), &mut to, damaged)
}

/// Unlike the library's own, it takes the zeros with which tapes and mainframes pad a file.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.0.take() {
            let length = member.read(buffer)?;
            if length > 0 {
                self.0 = Some(member);
                return Ok(length);
            }
            let mut rest = member.into_inner();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|byte| **byte == 0).count() {
                rest.consume(zeros);
            }
            self.0 = (!rest.fill_buf()?.is_empty()).then(|| GzDecoder::new(rest));
        }
        Ok(0)
    }
}
