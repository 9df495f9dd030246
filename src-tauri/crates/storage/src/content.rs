use std::fs::File;
use std::io::{self, Read, Write};

use bytes::{Buf, Bytes};
use filewright_base::{Code, Error, Result};
use futures::stream::{self, BoxStream, Stream, StreamExt};
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use crate::Version;

const CHUNK_BYTES: u64 = 1 << 20;

/// The bytes of one version of a file, as they come.
pub struct Content {
    pub version: Version,
    chunks: BoxStream<'static, Result<Bytes>>,
    taken: u64,
}

impl Content {
    pub fn new(version: Version, chunks: impl Stream<Item = Result<Bytes>> + Send + 'static) -> Self {
        Self { version, chunks: chunks.fuse().boxed(), taken: 0 }
    }

    pub fn of_bytes(bytes: Bytes, modified: i64) -> Self {
        Self::new(Version { size: bytes.len() as u64, modified }, stream::iter([Ok(bytes)]))
    }

    /// Reads the first chunk at once, so call it where blocking is allowed. A small file then needs no other thread.
    pub fn of_file(file: File, version: Version) -> io::Result<Self> {
        let read = move |file: File| {
            let mut chunk = Vec::with_capacity(CHUNK_BYTES.min(version.size + 1) as usize);
            let more = (&file).take(CHUNK_BYTES).read_to_end(&mut chunk)? as u64 == CHUNK_BYTES;
            io::Result::Ok((Bytes::from(chunk), more.then_some(file)))
        };
        let (first, file) = read(file)?;
        let rest = stream::try_unfold(file, move |file| async move {
            let Some(file) = file else { return Ok(None) };
            Ok(Some(spawn_blocking(move || read(file)).await??))
        });
        Ok(Self::new(version, stream::iter([Ok(first)]).chain(rest)))
    }

    /// The next chunk. Fails as soon as the bytes do not add up to the version's size.
    pub async fn next(&mut self) -> Result<Option<Bytes>> {
        let chunk = self.chunks.next().await.transpose()?;
        self.taken += chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
        if self.taken > self.version.size || chunk.is_none() && self.taken < self.version.size {
            return Err(Error::new(Code::Changed, "the file changed while it was read"));
        }
        Ok(chunk)
    }

    pub async fn into_bytes(mut self) -> Result<Bytes> {
        let mut bytes = Vec::with_capacity(self.version.size.min(CHUNK_BYTES) as usize);
        while let Some(chunk) = self.next().await? {
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes.into())
    }

    /// Call it where blocking is allowed.
    pub(crate) fn write_to(mut self, file: &mut File) -> Result<()> {
        while let Some(chunk) = Handle::current().block_on(self.next())? {
            file.write_all(&chunk)?;
        }
        Ok(())
    }

    pub(crate) async fn equals(mut self, mut other: Self) -> Result<bool> {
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
        Ok(self.version.size == other.version.size)
    }
}
