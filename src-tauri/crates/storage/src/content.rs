use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytes::{Buf, Bytes};
use filewright_base::{Code, Error, Result};
use futures::future::BoxFuture;
use futures::stream::{self, BoxStream, Stream, StreamExt};
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use crate::Version;

pub(crate) const CHUNK_BYTES: u64 = 1 << 20;

/// How many bytes of a transfer have gone by.
pub type Meter = Arc<AtomicU64>;

/// The bytes of one version of a file, as they come.
pub struct Content {
    pub version: Version,
    chunks: BoxStream<'static, Result<Bytes>>,
    taken: u64,
    meter: Option<Meter>,
    check: Option<BoxFuture<'static, Result<()>>>,
    /// Set while it occupies one of a location's few connections: the folder where it can be put down.
    scratch: Option<Arc<Path>>,
}

impl Content {
    pub fn new(version: Version, chunks: impl Stream<Item = Result<Bytes>> + Send + 'static) -> Self {
        Self { version, chunks: chunks.fuse().boxed(), taken: 0, meter: None, check: None, scratch: None }
    }

    pub fn of_bytes(bytes: Bytes, modified: i64) -> Self {
        Self::new(Version::new(bytes.len() as u64, modified), stream::iter([Ok(bytes)]))
    }

    /// Reads the first chunk at once, so call it where blocking is allowed. A small file then needs no other thread.
    pub fn of_file<F: Read + Send + 'static>(file: F, version: Version) -> io::Result<Self> {
        let read = move |mut file: F| {
            let mut chunk = Vec::with_capacity(CHUNK_BYTES.min(version.size + 1) as usize);
            let more = file.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)? as u64 == CHUNK_BYTES;
            io::Result::Ok((Bytes::from(chunk), more.then_some(file)))
        };
        let (first, file) = read(file)?;
        // Each chunk is read while the one before it is used.
        let ahead = move |file: Option<F>| file.map(|file| spawn_blocking(move || read(file)));
        let rest = stream::try_unfold(ahead(file), move |reading| async move {
            let Some(reading) = reading else { return Ok(None) };
            let (chunk, file) = reading.await??;
            Ok(Some((chunk, ahead(file))))
        });
        Ok(Self::new(version, stream::iter([Ok(first)]).chain(rest)))
    }

    /// For chunks that occupy a connection until the last is taken. A small file lets go of it at once.
    pub(crate) async fn occupying(
        version: Version,
        chunks: impl Stream<Item = Result<Bytes>> + Send + 'static,
        scratch: &Arc<Path>,
    ) -> Result<Self> {
        let content = Self::new(version, chunks);
        match version.size <= CHUNK_BYTES {
            true => Ok(Self::new(version, stream::iter([Ok(content.into_bytes().await?)]))),
            false => Ok(Self { scratch: Some(scratch.clone()), ..content }),
        }
    }

    /// Frees the connection that it occupies, by way of the disk. Whoever waits for a second connection does this first.
    pub(crate) async fn detached(self) -> Result<Self> {
        let Some(scratch) = self.scratch.clone() else { return Ok(self) };
        let (version, meter) = (self.version, self.meter.clone());
        let put_down = move || {
            let mut file = tempfile::tempfile_in(scratch)?;
            self.write_to(&mut file)?;
            file.rewind()?;
            Ok(Self::of_file(file, version)?.metered(meter))
        };
        spawn_blocking(put_down).await?
    }

    pub fn metered(self, meter: Option<Meter>) -> Self {
        Self { meter, ..self }
    }

    /// Fails in place of ending if `check` does, so that no writer takes the bytes for whole.
    pub(crate) fn checked_by(self, check: impl Future<Output = Result<()>> + Send + 'static) -> Self {
        Self { check: Some(Box::pin(check)), ..self }
    }

    /// For a writer that must free its own connection before the check can have one.
    pub(crate) fn without_check(mut self) -> (Self, BoxFuture<'static, Result<()>>) {
        let check = self.check.take().unwrap_or_else(|| Box::pin(async { Ok(()) }));
        (self, check)
    }

    pub(crate) fn followed_by(self, bytes: Bytes) -> Self {
        let version = Version::new(self.version.size + bytes.len() as u64, 0);
        Self { version, chunks: self.chunks.chain(stream::iter([Ok(bytes)])).boxed(), ..self }
    }

    /// The next chunk. Fails as soon as the bytes do not add up to the version's size.
    pub async fn next(&mut self) -> Result<Option<Bytes>> {
        let chunk = self.chunks.next().await.transpose()?;
        self.taken += chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
        if self.taken > self.version.size || chunk.is_none() && self.taken < self.version.size {
            return Err(Error::new(Code::Changed, "the file changed while it was read"));
        }
        if let Some(check) = self.check.take_if(|_| chunk.is_none()) {
            // The check may use the connection that the chunks held.
            self.chunks = stream::empty().boxed();
            check.await?;
        }
        self.meter.iter().for_each(|meter| meter.store(self.taken, Ordering::Relaxed));
        Ok(chunk)
    }

    pub async fn into_bytes(mut self) -> Result<Bytes> {
        self.start(u64::MAX).await
    }

    /// A little over `enough` bytes, or all of them.
    pub async fn start(&mut self, enough: u64) -> Result<Bytes> {
        let mut bytes = Vec::with_capacity(self.version.size.min(CHUNK_BYTES) as usize);
        while bytes.len() as u64 <= enough
            && let Some(chunk) = self.next().await?
        {
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes.into())
    }

    /// Call it where blocking is allowed.
    pub(crate) fn write_to(mut self, file: &mut impl Write) -> Result<()> {
        while let Some(chunk) = Handle::current().block_on(self.next())? {
            file.write_all(&chunk)?;
        }
        Ok(())
    }

    pub(crate) async fn prefixes(mut self, mut other: Self) -> Result<bool> {
        let mut theirs = Bytes::new();
        while let Some(mut ours) = self.next().await? {
            while !ours.is_empty() {
                if theirs.is_empty() {
                    let Some(chunk) = other.next().await? else { return Ok(false) };
                    theirs = chunk;
                }
                let length = ours.len().min(theirs.len());
                if ours[..length] != theirs[..length] {
                    return Ok(false);
                }
                ours.advance(length);
                theirs.advance(length);
            }
        }
        Ok(true)
    }
}
