//! What a copy or a move begins with.

use std::io::{self, Read};
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::Result;
use serde::{Deserialize, Serialize};

use crate::{Content, Place, Version};

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub place: &'a Place,
    pub original: Option<&'a dyn Original>,
}

/// A file as it arrived or was found. Only this version of it may be moved or deleted.
#[async_trait]
pub trait Original: Sync {
    /// Where it is now. For a rerun, that is where the earlier run left it.
    fn place(&self) -> &Place;

    fn version(&self) -> Version;

    /// Whether the run holds the bytes, whatever has become of the file.
    fn is_kept(&self) -> bool {
        false
    }

    /// Where those bytes are, if they are in a file.
    fn kept_file(&self) -> Option<std::path::PathBuf> {
        None
    }

    /// For a file that is gone: whether the run holds the bytes, or has been left them by whoever took it.
    async fn is_left(&self) -> Result<bool> {
        Ok(self.is_kept())
    }

    /// The run's own copy, which is fetched on first use. `None` where the file is read in place.
    async fn kept(&self) -> Result<Option<Content>> {
        Ok(None)
    }
}

/// One version of a file, of which there is no copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pinned {
    pub place: Place,
    pub version: Version,
}

impl Pinned {
    pub fn as_source(&self) -> Source<'_> {
        Source { place: &self.place, original: Some(self) }
    }
}

impl Original for Pinned {
    fn place(&self) -> &Place {
        &self.place
    }

    fn version(&self) -> Version {
        self.version
    }
}

/// Bytes of a known size that can be read any number of times, on their way to `place`.
pub struct Streamed {
    pub place: Place,
    pub version: Version,
    pub open: Arc<dyn Fn() -> io::Result<Box<dyn Read + Send>> + Send + Sync>,
}

#[async_trait]
impl Original for Streamed {
    fn place(&self) -> &Place {
        &self.place
    }

    fn version(&self) -> Version {
        self.version
    }

    fn is_kept(&self) -> bool {
        true
    }

    async fn kept(&self) -> Result<Option<Content>> {
        let (open, version) = (self.open.clone(), self.version);
        Ok(Some(tokio::task::spawn_blocking(move || Content::of_file(open()?, version)).await??))
    }
}

/// Bytes to write, as the source of a copy.
pub(super) struct InMemory<'a>(pub &'a Place, pub Bytes);

#[async_trait]
impl Original for InMemory<'_> {
    fn place(&self) -> &Place {
        self.0
    }

    fn version(&self) -> Version {
        Version::new(self.1.len() as u64, 0)
    }

    fn is_kept(&self) -> bool {
        true
    }

    async fn kept(&self) -> Result<Option<Content>> {
        Ok(Some(Content::of_bytes(self.1.clone(), 0)))
    }
}
