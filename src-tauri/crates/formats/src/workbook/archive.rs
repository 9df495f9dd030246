//! The zip file around xlsx, xlsb and ods.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use filewright_base::Result;
use zip::{CompressionMethod, ZipArchive};

use super::damaged;
use crate::input::Bytes;
use crate::{Input, unreadable};

/// A full sheet of 1,048,576 rows and 100 columns takes less.
const MOST_UNPACKED_BYTES: u128 = 4 << 30;
/// Real sheets shrink to between a fifth and a fortieth.
const MOST_RATIO: u128 = 250;
const ANY_RATIO_UP_TO: u128 = 64 << 20;

pub struct Archive {
    pub input: Input,
    zip: ZipArchive<BufReader<Bytes>>,
}

/// Where one part's packed bytes are, so that any thread can read it anew.
#[derive(Clone)]
pub struct Part {
    input: Input,
    start: u64,
    packed: u64,
    pub size: u64,
    checksum: u32,
    is_deflated: bool,
}

impl Archive {
    pub fn open(input: &Input) -> Result<Self> {
        let mut zip = ZipArchive::new(BufReader::new(input.open()?)).map_err(damaged)?;
        let (mut packed, mut unpacked) = (0, 0);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(damaged)?;
            if entry.encrypted() {
                return Err(super::held::locked());
            }
            (packed, unpacked) = (packed + u128::from(entry.compressed_size()), unpacked + u128::from(entry.size()));
        }
        if unpacked > (packed * MOST_RATIO).clamp(ANY_RATIO_UP_TO, MOST_UNPACKED_BYTES) {
            let (size, most) = (unpacked >> 20, MOST_UNPACKED_BYTES >> 30);
            return Err(unreadable(format!(
                "the workbook unpacks to {size} MB, past the limit of {MOST_RATIO} times its size, or {most} GB"
            )));
        }
        Ok(Self { input: input.clone(), zip })
    }

    /// Some programs write names in another letter case, or with backslashes.
    fn find(&self, name: &str) -> Option<usize> {
        let is_alike = |index: &usize| {
            self.zip
                .name_for_index(*index)
                .and_then(Result::ok)
                .is_some_and(|own| own.replace('\\', "/").eq_ignore_ascii_case(name))
        };
        self.zip.index_for_name(name).or_else(|| (0..self.zip.len()).find(is_alike))
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn part(&mut self, name: &str) -> Result<Option<Part>> {
        self.find(name).map(|index| self.part_at(index)).transpose()
    }

    fn part_at(&mut self, index: usize) -> Result<Part> {
        let entry = self.zip.by_index_raw(index).map_err(damaged)?;
        let (start, is_deflated) = (entry.data_start().unwrap_or(0), entry.compression() != CompressionMethod::Stored);
        Ok(Part {
            input: self.input.clone(),
            start,
            packed: entry.compressed_size(),
            size: entry.size(),
            checksum: entry.crc32(),
            is_deflated,
        })
    }

    /// Before a library reads it, which would believe the parts and not their stated sizes.
    pub fn verify(&mut self) -> Result<()> {
        (0..self.zip.len()).try_for_each(|index| {
            io::copy(&mut self.part_at(index)?.open()?, &mut io::sink()).map(drop).map_err(damaged)
        })
    }
}

impl Part {
    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        let mut bytes = self.input.open()?;
        bytes.seek(SeekFrom::Start(self.start))?;
        let packed = bytes.take(self.packed);
        let plain: Box<dyn Read + Send> =
            if self.is_deflated { Box::new(flate2::read::DeflateDecoder::new(packed)) } else { Box::new(packed) };
        Ok(Box::new(Verified { reader: flate2::CrcReader::new(plain.take(self.size)), checksum: self.checksum }))
    }
}

struct Verified {
    reader: flate2::CrcReader<io::Take<Box<dyn Read + Send>>>,
    checksum: u32,
}

impl Read for Verified {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.reader.read(buffer)? {
            0 if !buffer.is_empty() && self.reader.crc().sum() != self.checksum => {
                Err(io::Error::other("a part does not match its checksum"))
            }
            length => Ok(length),
        }
    }
}
