use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Content, FileName, RootedPath};

/// One kind of place with files. No call leaves the root, whatever a link says.
#[async_trait]
pub trait Storage: Send + Sync {
    fn abilities(&self) -> Abilities;

    /// Follows links. `None` only when the place answered that nothing is there.
    async fn stat(&self, path: &RootedPath) -> Result<Option<Meta>>;

    /// All entries or an error, never a part.
    async fn list(&self, folder: &RootedPath) -> Result<Vec<Entry>>;

    /// `version` comes from [`Self::stat`]. The content fails with `Changed` if its size is another.
    async fn read(&self, path: &RootedPath, version: Version) -> Result<Content>;

    /// Makes or replaces the file and its missing folders, flushes it, and keeps its time where possible.
    async fn write(&self, path: &RootedPath, content: Content) -> Result<Version>;

    /// Writes into the file from `offset` on, and flushes it. Makes it and its folders if they are missing.
    async fn write_at(&self, path: &RootedPath, offset: u64, bytes: Bytes) -> Result<Version>;

    /// Makes missing folders. Fails with `Exists` unless `replace`, and with `Unsupported` where only a copy can do.
    async fn rename(&self, from: &RootedPath, to: &RootedPath, replace: bool) -> Result<()>;

    /// Makes missing parents too.
    async fn make_folder(&self, folder: &RootedPath) -> Result<()>;

    /// Removes a link, and not what it points to. Succeeds when already gone.
    async fn remove_file(&self, path: &RootedPath) -> Result<()>;

    /// Removes an empty folder. Succeeds when already gone.
    async fn remove_folder(&self, folder: &RootedPath) -> Result<()>;

    /// Makes the renames and removals in a folder survive a power cut, where the backend can.
    async fn flush_folder(&self, _folder: &RootedPath) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// A file can be read again at little cost, so a run needs no copy of it.
    pub cheap_reads: bool,
    /// A rename is sure to leave the time alone. Servers in front of a bucket set a new one.
    pub rename_keeps_time: bool,
}

/// What tells one state of a file from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub size: u64,
    /// Nanoseconds since 1970, or 0 if unknown.
    pub modified: i64,
}

impl Version {
    pub fn time(self) -> Option<Timestamp> {
        Timestamp::from_nanosecond(self.modified.into()).ok().filter(|_| self.modified != 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A device, a pipe, or a link that leads nowhere or out of the root.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meta {
    pub kind: Kind,
    pub version: Version,
    pub is_link: bool,
}

impl Meta {
    pub(crate) const STRAY_LINK: Self =
        Self { kind: Kind::Other, version: Version { size: 0, modified: 0 }, is_link: true };
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: FileName,
    pub meta: Meta,
}
