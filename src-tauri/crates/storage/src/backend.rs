use std::collections::HashSet;
use std::path::PathBuf;

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::definition::is_default;
use filewright_base::{Code, Error, Result};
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

    /// Makes the file and its missing folders, flushes it, and keeps its time where possible. Fails with `Exists`
    /// unless `replace`. In a bucket, the new version's time is unknown.
    async fn write(&self, path: &RootedPath, content: Content, replace: bool) -> Result<Version>;

    /// Adds to a file that now has `size` bytes, and flushes it. Makes it and its folders if they are missing.
    async fn append(&self, path: &RootedPath, size: u64, bytes: Bytes) -> Result<Version>;

    /// Makes missing folders. Fails with `Exists` unless `replace`, and with `Unsupported` where only a copy can do.
    async fn rename(&self, from: &RootedPath, to: &RootedPath, replace: bool) -> Result<()>;

    /// A copy that the server makes by itself, whole or not at all. It fails as a rename does.
    async fn copy(&self, _from: &RootedPath, _size: u64, _to: &RootedPath, _replace: bool) -> Result<()> {
        Err(Error::new(Code::Unsupported, "the server cannot copy"))
    }

    async fn set_modified(&self, _path: &RootedPath, _time: Timestamp) -> Result<()> {
        Err(Error::new(Code::Unsupported, "setting a file's time is unsupported here"))
    }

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

    /// Where the folder is on this machine, for the system's file events.
    fn os_path(&self, _folder: &RootedPath) -> Option<PathBuf> {
        None
    }

    /// Where the disk or share that holds the folder is mounted.
    async fn mount_point(&self, _folder: &RootedPath) -> Result<Option<String>> {
        Ok(None)
    }

    /// Which of these files some program has open for writing, as far as the system shows.
    async fn writers(&self, _files: Vec<RootedPath>) -> Result<Writers> {
        Ok(Writers::default())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// A file can be read again at little cost, so a run needs no copy of it.
    pub cheap_reads: bool,
    /// A rename is sure to leave the time alone. Servers in front of a bucket set a new one.
    pub rename_keeps_time: bool,
    /// Names that start with a dot work like any other.
    pub dot_names: bool,
    pub writing: Writing,
}

/// How a new file gets its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    /// It is written under a temporary name, and then renamed.
    Renamed,
    /// It appears only when whole, as in a bucket.
    Atomic,
    /// It grows under its own name.
    Direct,
}

#[derive(Default)]
pub struct Writers {
    pub open: HashSet<RootedPath>,
    /// Whether every program could be asked.
    pub is_complete: bool,
}

/// What tells one state of a file from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub size: u64,
    /// Nanoseconds since 1970, or 0 if unknown.
    pub modified: i64,
    /// A digest of the ETag, or 0 where there is none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: i64,
}

impl Version {
    pub const fn new(size: u64, modified: i64) -> Self {
        Self { size, modified, tag: 0 }
    }

    pub(crate) fn at_second(size: u64, second: i64) -> Self {
        Self::new(size, second.saturating_mul(1_000_000_000))
    }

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
    /// Stays with a file when it is renamed, and is no other's. 0 where the place does not tell.
    pub identity: i64,
}

impl Meta {
    pub(crate) const FOLDER: Self = Self::new(Kind::Folder, Version::new(0, 0));
    pub(crate) const STRAY_LINK: Self = Self { is_link: true, ..Self::new(Kind::Other, Version::new(0, 0)) };

    pub const fn new(kind: Kind, version: Version) -> Self {
        Self { kind, version, is_link: false, identity: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: FileName,
    pub meta: Meta,
}
