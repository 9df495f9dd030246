//! A file to read, any number of times.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use filewright_base::{Error, Result};

const MOST_THREADS: usize = 8;
const END_OF_SAMPLE: &str = "the sample ends here";

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    Bytes(Arc<dyn AsRef<[u8]> + Send + Sync>),
}

#[derive(Clone)]
pub struct Input {
    pub name: String,
    pub size: u64,
    pub source: Source,
    /// Only the file's first `size` bytes are there, or wanted. Its records end where they do.
    pub is_sample: bool,
    /// How far the reading has got. It starts again with each pass.
    pub meter: Option<Arc<AtomicU64>>,
    /// The result never depends on these.
    pub(crate) block_bytes: usize,
    pub(crate) threads: usize,
}

impl Input {
    pub fn new(name: impl Into<String>, size: u64, source: Source) -> Self {
        // Asking for the number of cores reads files, which a small input is not worth.
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        // One more than the cores, since one thread at a time waits for the disk.
        let threads = if size > 64 << 10 { (cores() + 1).min(MOST_THREADS) } else { 1 };
        Self { name: name.into(), size, source, is_sample: false, meter: None, block_bytes: 256 << 10, threads }
    }

    pub fn of_bytes(name: impl Into<String>, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self::new(name, bytes.as_ref().len() as u64, Source::Bytes(Arc::new(bytes)))
    }

    pub fn metered(self, meter: Option<Arc<AtomicU64>>) -> Self {
        Self { meter, ..self }
    }

    /// Its first `bytes`, of a file that has `size`.
    pub fn sample(self, bytes: u64, size: u64) -> Self {
        Self { is_sample: self.is_sample || bytes < size, size: self.size.min(bytes), ..self }
    }

    pub(crate) fn open(&self) -> io::Result<Bytes> {
        let inner: Box<dyn Seekable> = match &self.source {
            Source::File(path) => Box::new(File::open(path)?),
            Source::Bytes(bytes) => Box::new(Cursor::new(Shared(bytes.clone()))),
        };
        Ok(Bytes { inner, at: 0, end: self.is_sample.then_some(self.size), meter: self.meter.clone() })
    }

    /// The same bytes, as if the file ended with them.
    pub(crate) fn open_plainly(&self) -> io::Result<io::Take<Bytes>> {
        Ok(self.open()?.take(self.size))
    }
}

pub fn end_of_sample() -> io::Error {
    io::Error::other(END_OF_SAMPLE)
}

pub fn is_end_of_sample(error: &Error) -> bool {
    error.message.ends_with(END_OF_SAMPLE)
}

/// Up to `most` bytes, without the error that ends a sample.
pub fn start_of(reader: impl Read, most: u64) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    match reader.take(most).read_to_end(&mut start).map_err(Error::from) {
        Err(error) if !is_end_of_sample(&error) => Err(error),
        _ => Ok(start),
    }
}

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

struct Shared(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

/// A sample ends in an error of its own, so that no reader takes a cut record for a whole one.
pub struct Bytes {
    inner: Box<dyn Seekable>,
    at: u64,
    end: Option<u64>,
    meter: Option<Arc<AtomicU64>>,
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = match self.end.map(|end| end.saturating_sub(self.at)) {
            Some(0) => return Err(end_of_sample()),
            left => left.map_or(buffer.len(), |left| buffer.len().min(left as usize)),
        };
        let length = self.inner.read(&mut buffer[..room])?;
        self.at += length as u64;
        self.meter.iter().for_each(|meter| meter.store(self.at, Ordering::Relaxed));
        Ok(length)
    }
}

impl Seek for Bytes {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to).inspect(|at| self.at = *at)
    }
}

/// What has been read and not yet cut off as a block.
pub struct Buffer<R> {
    reader: R,
    pub bytes: Vec<u8>,
    pub is_exhausted: bool,
    step: usize,
}

impl<R: Read> Buffer<R> {
    pub fn new(reader: R, step: usize) -> Self {
        Self { reader, bytes: Vec::new(), is_exhausted: false, step }
    }

    /// Doubles for one long record, which keeps the repeated search for its end linear.
    pub fn read_more(&mut self) -> Result<()> {
        let wanted = self.step.max(self.bytes.len());
        self.bytes.reserve_exact(wanted + 1);
        self.is_exhausted = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.bytes)? < wanted;
        Ok(())
    }

    pub fn cut(&mut self, length: usize) -> Vec<u8> {
        let rest = self.bytes[length..].to_vec();
        self.bytes.truncate(length);
        std::mem::replace(&mut self.bytes, rest)
    }
}
