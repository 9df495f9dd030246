//! A file that a partner is writing. It gets its name when it is closed, and is gone if that never happens.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use cap_std::fs::{Dir, Metadata};
use filewright_base::{Code, Error, Result, Size};

use super::folder::Folder;
use super::{Deed, STAGING};
use crate::sftp::wire::{APPEND, Attributes, CREATE, ONLY_IF_NEW, TRUNCATE};
use crate::{Flushing, Kind, Meta, RootedPath, local};

const MOST_BYTES: Size = Size(1 << 40);

pub struct Upload {
    pub path: RootedPath,
    flags: u32,
    staging: Dir,
    name: String,
    file: File,
    writer: Flushing,
    /// The time that the client has asked for.
    second: Option<u32>,
    /// A write that failed has left a hole.
    failure: Option<Error>,
}

impl Upload {
    pub fn begin(folder: &Folder, path: RootedPath, flags: u32) -> Result<Self> {
        let old = folder.find(&path)?;
        match old {
            Some(old) if old.kind != Kind::File || flags & ONLY_IF_NEW != 0 => return Err(crate::remote::taken()),
            None if flags & CREATE == 0 || folder.stat(&path.parent())?.kind != Kind::Folder => {
                return Err(Error::new(Code::Missing, "there is no such file or folder"));
            }
            _ => {}
        }
        let (staging, name) = (folder.below_root(Path::new(STAGING))?, uuid::Uuid::new_v4().to_string());
        let file = staging.create(&name)?.into_std();
        let writer = Flushing::new(file.try_clone()?);
        let mut upload = Self { path, flags, staging, name, file, writer, second: None, failure: None };
        if old.is_some() && flags & TRUNCATE == 0 {
            io::copy(&mut folder.open(&upload.path)?.0, &mut upload.file)?;
        }
        Ok(upload)
    }

    pub fn write(&mut self, at: u64, bytes: &[u8]) -> Result<()> {
        let to = if self.flags & APPEND != 0 { SeekFrom::End(0) } else { SeekFrom::Start(at) };
        self.change(at, |upload| upload.writer.seek(to).and_then(|_| upload.writer.write_all(bytes)))
    }

    /// Owners and modes are the server's own affair.
    pub fn set(&mut self, Attributes { size, modified, .. }: Attributes) -> Result<()> {
        self.second = modified.or(self.second);
        size.map_or(Ok(()), |size| self.change(size, |upload| upload.file.set_len(size)))
    }

    fn change(&mut self, size: u64, work: impl FnOnce(&mut Self) -> io::Result<()>) -> Result<()> {
        let done = match size > MOST_BYTES.0 {
            true => Err(Error::failed(format!("the file is past the limit of {MOST_BYTES}"))),
            false => work(self).map_err(Error::from),
        };
        done.inspect_err(|error| self.failure = Some(error.clone()))
    }

    pub fn meta(&self) -> Result<Meta> {
        Ok(local::meta(&Metadata::from_file(&self.file)?))
    }

    pub fn close(mut self, folder: &Folder) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.file.set_modified(own_time(self.second))?;
        self.writer.flush()?;
        let (placing, replace) = (Deed::Placing { from: None }, self.flags & ONLY_IF_NEW == 0);
        folder.place(&self.staging, Path::new(&self.name), &self.path, self.meta()?, placing, replace)
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        let _ = self.staging.remove_file(&self.name);
    }
}

/// SFTP shows whole seconds. The rest makes each upload a version of its own, also where a client keeps the time.
fn own_time(second: Option<u32>) -> SystemTime {
    let now = SystemTime::now();
    let rest = now.duration_since(UNIX_EPOCH).map_or(0, |since| since.subsec_nanos());
    second.map_or(now, |second| UNIX_EPOCH + Duration::new(second.into(), rest))
}
