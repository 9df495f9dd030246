//! The data folder.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use filewright_base::{Code, Error, Result};

/// Emptied whenever an engine starts.
pub const SCRATCH: &str = "scratch";

#[derive(Clone, Debug)]
pub struct Home {
    folder: PathBuf,
    /// Whether a new master key goes into the OS keychain, where there is one.
    pub(crate) uses_keychain: bool,
    #[cfg(test)]
    pub(crate) probe: Option<std::sync::Arc<crate::tests::probe::Probe>>,
}

impl Home {
    /// `FILEWRIGHT_HOME`, else the platform's data folder.
    pub fn locate() -> Result<Self> {
        let chosen = std::env::var_os("FILEWRIGHT_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::data_local_dir()?.join("filewright")));
        let folder = folder.ok_or_else(|| Error::new(Code::Store, "there is no data folder; set FILEWRIGHT_HOME"))?;
        let uses_keychain = std::env::var_os("FILEWRIGHT_KEY_STORE").is_none_or(|store| store != "file");
        Ok(Self { uses_keychain, ..Self::at(&folder)? })
    }

    /// Makes the folder if needed, and closes it to other users.
    pub(crate) fn at(folder: &Path) -> Result<Self> {
        let prepare = || {
            DirBuilder::new().recursive(true).create(folder)?;
            #[cfg(unix)]
            fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
            std::path::absolute(folder)
        };
        Ok(Self {
            folder: prepare().map_err(|error| unusable(folder, &error))?,
            uses_keychain: false,
            #[cfg(test)]
            probe: None,
        })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn join(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub(crate) fn scratch_folder(&self) -> io::Result<tempfile::TempDir> {
        fs::create_dir_all(self.join(SCRATCH)).and_then(|()| tempfile::tempdir_in(self.join(SCRATCH)))
    }

    pub(crate) fn flush(&self, folder: &str) -> io::Result<()> {
        flush_folder(&self.join(folder))
    }

    /// Whoever holds this lock runs the engine. The OS lets go of it when the file closes or the process dies.
    pub(crate) fn try_lock(&self) -> Result<Option<File>> {
        self.try_lock_file("engine.lock")
    }

    /// `None` if a studio is already open on this folder.
    pub fn try_lock_studio(&self) -> Result<Option<File>> {
        self.try_lock_file("studio.lock")
    }

    fn try_lock_file(&self, name: &str) -> Result<Option<File>> {
        let file = File::options().create(true).truncate(false).write(true).open(self.join(name));
        let file = file.map_err(|error| unusable(&self.folder, &error))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(unusable(&self.folder, &error)),
        }
    }
}

/// Makes the renames in it survive a power cut. Windows has no such call.
pub(crate) fn flush_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

fn unusable(folder: &Path, error: &io::Error) -> Error {
    Error::new(Code::Store, format!("the data folder {} cannot be used: {error}", folder.display()))
}
