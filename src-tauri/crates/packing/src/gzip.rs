use std::io::{self, BufReader, Read, Write};

use filewright_base::Result;
use flate2::Compression;
use flate2::read::MultiGzDecoder;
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
    ratio.copy(&mut BufReader::with_capacity(BUFFER_BYTES, MultiGzDecoder::new(from)), &mut to, damaged)
}
