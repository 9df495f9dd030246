//! One user's folder, and the requests about names in it. They block.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cap_std::fs::Dir;
use filewright_base::{Code, Error, Result};
use tokio::runtime::Handle;

use super::{Deed, Reception, STAGING};
use crate::local::{self, os, relative};
use crate::{Entry, FileName, Kind, Meta, RootedPath, Version};

pub struct Folder {
    pub root: PathBuf,
    /// The user's `/`, from the root.
    pub top: RootedPath,
    pub user: String,
    pub reception: Arc<dyn Reception>,
}

/// A path as the user sees it, and whether it tried to climb above their `/`.
pub fn resolve(written: &[u8]) -> Result<(RootedPath, bool)> {
    let (mut path, mut climbs) = (RootedPath::root(), false);
    for name in written.split(|byte| *byte == b'/') {
        match name {
            b"" | b"." => {}
            b".." => (climbs, path) = (climbs || path.is_root(), path.parent()),
            // Windows takes these for a separator, a drive or a stream.
            _ if cfg!(windows) && name.iter().any(|byte| b"\\:".contains(byte)) => return Err(denied()),
            _ if name.eq_ignore_ascii_case(STAGING.as_bytes()) => return Err(denied()),
            _ => path = path.join(&FileName::from_bytes(name)?),
        }
    }
    Ok((path, climbs))
}

pub fn confine(written: &[u8]) -> Result<RootedPath> {
    match resolve(written)? {
        (path, false) => Ok(path),
        _ => Err(denied()),
    }
}

fn denied() -> Error {
    Error::new(Code::Denied, "that path is outside your folder")
}

fn missing() -> Error {
    Error::new(Code::Missing, "there is no such file or folder")
}

impl Folder {
    /// Opened each time, since an automation may have moved it. No link leads out of it.
    pub fn dir(&self) -> Result<Dir> {
        self.below_root(&relative(&self.top))
    }

    pub fn below_root(&self, path: &Path) -> Result<Dir> {
        let root = Dir::open_ambient_dir(&self.root, cap_std::ambient_authority())?;
        Ok(root.open_dir(path).or_else(|_| local::make_folders(&root, path).and_then(|()| root.open_dir(path)))?)
    }

    pub fn tell(&self, deed: Deed<'_>, path: &RootedPath, meta: Meta) -> Result<()> {
        let told = Handle::current().block_on(self.reception.tell(&self.user, deed, &self.in_location(path), meta));
        // The cause may name paths of this machine.
        told.map_err(|_| Error::failed("the server cannot record this just now"))
    }

    fn in_location(&self, path: &RootedPath) -> RootedPath {
        path.moved(&RootedPath::root(), &self.top)
    }

    pub fn find(&self, path: &RootedPath) -> Result<Option<Meta>> {
        Ok(local::stat(&self.dir()?, &relative(path))?.filter(|meta| meta.kind != Kind::Other))
    }

    pub fn stat(&self, path: &RootedPath) -> Result<Meta> {
        self.find(path)?.ok_or_else(missing)
    }

    pub fn stat_as_shown(&self, path: &RootedPath) -> Result<Meta> {
        self.stat(path).map(|meta| self.as_shown(path, meta))
    }

    pub fn as_shown(&self, path: &RootedPath, meta: Meta) -> Meta {
        if meta.kind == Kind::File { self.dater(path)(path, meta) } else { meta }
    }

    /// Gives files at `top` or below it the times that their clients have set.
    fn dater(&self, top: &RootedPath) -> impl Fn(&RootedPath, Meta) -> Meta {
        let dates = Handle::current().block_on(self.reception.dates(&self.in_location(top)));
        move |path, meta| match dates.get(&self.in_location(path)) {
            Some((version, second)) if *version == meta.version => {
                Meta { version: Version::at_second(version.size, (*second).into()), ..meta }
            }
            _ => meta,
        }
    }

    pub fn list(&self, path: &RootedPath) -> Result<Vec<Entry>> {
        let mut entries = local::list(&self.dir()?, &relative(path))?;
        entries.retain(|entry| {
            entry.meta.kind != Kind::Other && entry.name.as_str() != STAGING && !entry.name.is_own_temporary()
        });
        let date = self.dater(path);
        entries.iter_mut().for_each(|entry| entry.meta = date(&path.join(&entry.name), entry.meta));
        Ok(entries)
    }

    pub fn open(&self, path: &RootedPath) -> Result<(File, Meta)> {
        match self.stat(path)? {
            meta if meta.kind == Kind::File => Ok((self.dir()?.open(relative(path))?.into_std(), meta)),
            _ => Err(Error::failed("it is a folder")),
        }
    }

    pub fn make_folder(&self, path: &RootedPath) -> Result<()> {
        if self.find(path)?.is_none() {
            self.tell(Deed::Placing { from: None }, path, Meta::FOLDER)?;
        }
        self.dir()?.create_dir(relative(path))?;
        self.flush_above(path)
    }

    pub fn remove(&self, path: &RootedPath, kind: Kind) -> Result<()> {
        let (meta, dir) = (self.stat(path)?, self.dir()?);
        if meta.kind != kind || path.is_root() {
            return Err(Error::failed("it cannot be removed in this way"));
        }
        self.tell(Deed::Deleting, path, meta)?;
        let removed =
            if kind == Kind::Folder { dir.remove_dir(relative(path)) } else { dir.remove_file(relative(path)) };
        removed?;
        self.tell(Deed::Deleted, path, meta)
    }

    pub fn rename(&self, from: &RootedPath, to: &RootedPath, replace: bool) -> Result<()> {
        let (meta, dir) = (self.stat(from)?, self.dir()?);
        let placing = Deed::Placing { from: Some(&self.in_location(from)) };
        if from == to { Ok(()) } else { self.place(&dir, &relative(from), to, meta, placing, replace) }
    }

    /// Gives its name to what is at `from` in `source`. It returns when that would survive a power cut.
    pub fn place(
        &self,
        source: &Dir,
        from: &Path,
        to: &RootedPath,
        meta: Meta,
        placing: Deed<'_>,
        replace: bool,
    ) -> Result<()> {
        match self.find(to)? {
            Some(old) if replace && old.kind == Kind::File => self.tell(Deed::Replacing, to, old)?,
            Some(_) => return Err(crate::remote::taken()),
            None => {}
        }
        self.tell(placing, to, meta)?;
        let (dir, name) = (self.dir()?, relative(to));
        let renamed = if replace { source.rename(from, &dir, name) } else { os::rename_new(source, from, &dir, &name) };
        renamed?;
        self.tell(Deed::Placed, to, meta)?;
        self.flush_above(to)
    }

    fn flush_above(&self, path: &RootedPath) -> Result<()> {
        Ok(os::flush_folder(&self.dir()?, &relative(&path.parent()))?)
    }
}
