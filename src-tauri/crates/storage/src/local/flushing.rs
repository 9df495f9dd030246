//! A large file is flushed as it grows, so that the flush at its end has little left to do. What is flushed leaves the
//! system's cache, which then serves again in place of growing by the file's size.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::thread::{self, JoinHandle};

const BYTES_BETWEEN_FLUSHES: usize = 8 << 20;

pub struct Flushing {
    file: File,
    unflushed: usize,
    going: Option<JoinHandle<io::Result<()>>>,
}

impl Flushing {
    pub fn new(file: File) -> Self {
        Self { file, unflushed: 0, going: None }
    }

    /// The system tells of a failed write only once, to whichever flush comes first.
    fn join(&mut self) -> io::Result<()> {
        self.going.take().map_or(Ok(()), |going| going.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into())))
    }
}

impl Write for Flushing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unflushed >= BYTES_BETWEEN_FLUSHES && self.going.as_ref().is_none_or(JoinHandle::is_finished) {
            self.join()?;
            let (file, written) = (self.file.try_clone()?, self.file.stream_position()?);
            let flush = move || file.sync_data().map(|()| super::os::uncache(&file, written));
            (self.going, self.unflushed) = (Some(thread::spawn(flush)), 0);
        }
        self.file.write(bytes).inspect(|length| self.unflushed += length)
    }

    /// Returns once all that was written is on the disk.
    fn flush(&mut self) -> io::Result<()> {
        self.file.sync_all().and(self.join())
    }
}

impl Seek for Flushing {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
