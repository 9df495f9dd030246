//! A folder on this machine. `cap-std` holds every path under the root.

mod flushing;
pub(crate) mod os;
mod writers;

use std::collections::HashMap;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, UNIX_EPOCH};

use async_trait::async_trait;
use bytes::Bytes;
use cap_std::fs::{Dir, Metadata, OpenOptions};
use filewright_base::{Code, Error, Result};

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::OnceCell;
use ts_rs::TS;

pub use self::flushing::Flushing;
use crate::{Abilities, Content, Entry, Errands, FileName, Kind, Meta, RootedPath, Storage, Version, Writers, Writing};

/// A folder on this machine, or on a mounted share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct LocalLocation {
    /// The folder's full path. Nothing outside it is read or written.
    pub root: String,
}

pub(crate) fn check_root(root: &str) -> Result<()> {
    match Path::new(root).is_absolute() {
        true => Ok(()),
        false => Err(Error::refused(format!("`{root}` must be a full path, written out with no `~`")).at("root")),
    }
}

pub struct Local {
    root: Arc<Path>,
    /// For each folder, the flush that has not begun yet. All who wait for one share it.
    next_flush: Mutex<HashMap<RootedPath, Weak<OnceCell<Result<()>>>>>,
    flushing: tokio::sync::Semaphore,
    errands: Errands,
}

impl Local {
    pub fn new(root: impl AsRef<Path>) -> Self {
        Self {
            root: root.as_ref().into(),
            next_flush: Mutex::default(),
            flushing: tokio::sync::Semaphore::new(2),
            errands: Errands::default(),
        }
    }

    async fn at<T: Send + 'static>(&self, path: &RootedPath, work: impl Work<T>) -> Result<T> {
        self.errands.run(self.under_root(path, work)).await?
    }

    /// For work that waits for the disk.
    async fn at_length<T: Send + 'static>(&self, path: &RootedPath, work: impl Work<T>) -> Result<T> {
        tokio::task::spawn_blocking(self.under_root(path, work)).await?
    }

    /// The root is opened each time, since a share may be mounted anew.
    fn under_root<T, W: Work<T>>(&self, path: &RootedPath, work: W) -> impl FnOnce() -> Result<T> + use<T, W> {
        let (root, path) = (self.root.clone(), relative(path));
        move || {
            let root = Dir::open_ambient_dir(&root, cap_std::ambient_authority()).map_err(|error| {
                let cause = Error::from(error).message;
                Error::new(Code::Unreachable, format!("the root {} cannot be opened: {cause}", root.display()))
            })?;
            work(&root, &path).map_err(|error| match error.message.contains("led outside") {
                true => Error::new(Code::Denied, "a link on the way leaves the location's root, or is absolute"),
                false => error,
            })
        }
    }
}

trait Work<T>: FnOnce(&Dir, &Path) -> Result<T> + Send + 'static {}

impl<T, W: FnOnce(&Dir, &Path) -> Result<T> + Send + 'static> Work<T> for W {}

#[async_trait]
impl Storage for Local {
    fn abilities(&self) -> Abilities {
        Abilities { cheap_reads: true, rename_keeps_time: true, dot_names: true, writing: Writing::Renamed }
    }

    async fn stat(&self, path: &RootedPath) -> Result<Option<Meta>> {
        self.at(path, stat).await
    }

    async fn list(&self, folder: &RootedPath) -> Result<Vec<Entry>> {
        self.at(folder, list).await
    }

    async fn read(&self, path: &RootedPath, version: Version) -> Result<Content> {
        self.at(path, move |root, path| Ok(Content::of_file(root.open(path)?.into_std(), version)?)).await
    }

    async fn write(&self, path: &RootedPath, content: Content, replace: bool) -> Result<Version> {
        self.at_length(path, move |root, path| {
            let open = || {
                root.open_with(path, OpenOptions::new().write(true).create(true).truncate(true).create_new(!replace))
            };
            let file = in_folders(root, path, open)?.into_std();
            let mut out = Flushing::new(file.try_clone()?);
            let since_1970 = u64::try_from(content.version.modified).ok().filter(|nanos| *nanos > 0);
            content.write_to(&mut out)?;
            // Some shares refuse to set a time, and the file is whole all the same.
            let _ = since_1970.map(|nanos| file.set_modified(UNIX_EPOCH + Duration::from_nanos(nanos)));
            out.flush()?;
            os::flush_folder(root, parent(path))?;
            Ok(meta(&Metadata::from_file(&file)?).version)
        })
        .await
    }

    async fn append(&self, path: &RootedPath, size: u64, bytes: Bytes) -> Result<Version> {
        self.at_length(path, move |root, path| {
            let mut file =
                in_folders(root, path, || root.open_with(path, OpenOptions::new().append(true).create(true)))?;
            file.write_all(&bytes)?;
            file.sync_data()?;
            (size == 0).then(|| os::flush_folder(root, parent(path))).transpose()?;
            Ok(meta(&file.metadata()?).version)
        })
        .await
    }

    async fn rename(&self, from: &RootedPath, to: &RootedPath, replace: bool) -> Result<()> {
        let from = relative(from);
        self.at(to, move |root, to| {
            Ok(in_folders(root, to, || {
                if replace { root.rename(&from, root, to) } else { os::rename_new(root, &from, root, to) }
            })?)
        })
        .await
    }

    async fn make_folder(&self, folder: &RootedPath) -> Result<()> {
        self.at(folder, |root, folder| Ok(make_folders(root, folder)?)).await
    }

    async fn remove_file(&self, path: &RootedPath) -> Result<()> {
        self.at(path, |root, path| Ok(found(root.remove_file(path)).map(drop)?)).await
    }

    async fn remove_folder(&self, folder: &RootedPath) -> Result<()> {
        self.at(folder, |root, folder| Ok(found(root.remove_dir(folder)).map(drop)?)).await
    }

    async fn flush_folder(&self, folder: &RootedPath) -> Result<()> {
        let shared = {
            let mut next = self.next_flush.lock();
            next.get(folder).and_then(Weak::upgrade).unwrap_or_else(|| {
                let new = Arc::default();
                next.insert(folder.clone(), Arc::downgrade(&new));
                new
            })
        };
        let flush = async || {
            let _turn = self.flushing.acquire().await;
            self.next_flush.lock().remove(folder);
            self.at_length(folder, |root, folder| Ok(found(os::flush_folder(root, folder)).map(drop)?)).await
        };
        shared.get_or_init(flush).await.clone()
    }

    fn os_path(&self, folder: &RootedPath) -> Option<PathBuf> {
        Some(self.root.join(relative(folder)).components().collect())
    }

    async fn mount_point(&self, folder: &RootedPath) -> Result<Option<String>> {
        let folder = self.root.join(relative(folder));
        Ok(self.errands.run(move || os::mount_point(&folder)).await??)
    }

    async fn set_modified(&self, path: &RootedPath, time: jiff::Timestamp) -> Result<()> {
        let time = UNIX_EPOCH + Duration::from_millis(time.as_millisecond().try_into().unwrap_or(0));
        self.at(path, move |root, path| {
            Ok(root.open_with(path, OpenOptions::new().write(true))?.into_std().set_modified(time)?)
        })
        .await
    }

    async fn writers(&self, files: Vec<RootedPath>) -> Result<Writers> {
        let root = self.root.clone();
        Ok(tokio::task::spawn_blocking(move || writers::find(&root, files)).await?)
    }
}

pub(crate) fn stat(root: &Dir, path: &Path) -> Result<Option<Meta>> {
    Ok(found(root.symlink_metadata(path))?.map(|own| follow(&own, root, path)))
}

pub(crate) fn list(root: &Dir, folder: &Path) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for entry in root.read_dir(folder)? {
        let entry = entry?;
        if let Some(own) = found(entry.metadata())? {
            let name = entry.file_name();
            let meta = follow(&own, root, &folder.join(&name));
            entries.push(Entry { name: FileName::from_bytes(name.as_encoded_bytes())?, meta });
        }
    }
    Ok(entries)
}

pub(crate) fn relative(path: &RootedPath) -> PathBuf {
    if path.is_root() { ".".into() } else { os::path_of(&path.relative_bytes()) }
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        other => other.map(Some),
    }
}

/// Makes the folders above `path` if `work` misses them.
fn in_folders<T>(root: &Dir, path: &Path, work: impl Fn() -> io::Result<T>) -> io::Result<T> {
    match work() {
        Err(error) if error.kind() == ErrorKind::NotFound => make_folders(root, parent(path)).and_then(|()| work()),
        other => other,
    }
}

pub(crate) fn make_folders(root: &Dir, folder: &Path) -> io::Result<()> {
    root.create_dir_all(folder)?;
    folder.ancestors().try_for_each(|made| os::flush_folder(root, parent(made)))
}

fn follow(own: &Metadata, root: &Dir, path: &Path) -> Meta {
    match own.is_symlink() {
        true => root.metadata(path).map_or(Meta::STRAY_LINK, |target| Meta { is_link: true, ..meta(&target) }),
        false => meta(own),
    }
}

/// In nanoseconds.
fn since_1970(time: cap_std::time::SystemTime) -> i64 {
    time.into_std().duration_since(UNIX_EPOCH).ok().and_then(|time| time.as_nanos().try_into().ok()).unwrap_or(0)
}

pub(crate) fn meta(metadata: &Metadata) -> Meta {
    let modified = metadata.modified().map_or(0, since_1970);
    let kind = match (metadata.is_file(), metadata.is_dir()) {
        (true, _) => Kind::File,
        (_, true) => Kind::Folder,
        _ => Kind::Other,
    };
    Meta { identity: os::identity(metadata), ..Meta::new(kind, Version::new(metadata.len(), modified)) }
}
