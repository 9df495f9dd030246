//! What stands in for a storage where there is none.

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::{Error, Result};

use crate::{Abilities, Content, Entry, Meta, RootedPath, Storage, Version, Writing};

#[derive(PartialEq)]
pub enum NoFiles {
    MailServer,
    /// Where a file is that was sent or mailed. Its run's copy is all there is of it.
    Nowhere,
}

impl NoFiles {
    fn refusal<T>(&self) -> Result<T> {
        Err(Error::failed(match self {
            Self::MailServer => "it is a mail server, and holds no files",
            Self::Nowhere => {
                "a file that was sent lies in no folder; write a path as `NAME:/path`, or set the automation's `location`"
            }
        }))
    }
}

#[async_trait]
impl Storage for NoFiles {
    fn abilities(&self) -> Abilities {
        Abilities { cheap_reads: false, rename_keeps_time: false, dot_names: false, writing: Writing::Atomic }
    }

    async fn stat(&self, _: &RootedPath) -> Result<Option<Meta>> {
        if *self == Self::Nowhere { Ok(None) } else { self.refusal() }
    }

    async fn list(&self, _: &RootedPath) -> Result<Vec<Entry>> {
        self.refusal()
    }

    async fn read(&self, _: &RootedPath, _: Version) -> Result<Content> {
        self.refusal()
    }

    async fn write(&self, _: &RootedPath, _: Content, _: bool) -> Result<Version> {
        self.refusal()
    }

    async fn append(&self, _: &RootedPath, _: u64, _: Bytes) -> Result<Version> {
        self.refusal()
    }

    async fn rename(&self, _: &RootedPath, _: &RootedPath, _: bool) -> Result<()> {
        self.refusal()
    }

    async fn make_folder(&self, _: &RootedPath) -> Result<()> {
        self.refusal()
    }

    async fn remove_file(&self, _: &RootedPath) -> Result<()> {
        self.refusal()
    }

    async fn remove_folder(&self, _: &RootedPath) -> Result<()> {
        self.refusal()
    }
}
