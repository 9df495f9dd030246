//! The little that differs between systems.

use std::io;
use std::path::{Path, PathBuf};

use cap_std::fs::Dir;

pub fn path_of(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// A rename that never replaces a file.
pub fn rename_new(root: &Dir, from: &Path, to: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    if let (Some(old), Some(new)) = (from.file_name(), to.file_name()) {
        use rustix::fs::{RenameFlags, renameat_with};
        use rustix::io::Errno;
        let (source, target) = (root.open_dir(super::parent(from))?, root.open_dir(super::parent(to))?);
        match renameat_with(source, old, target, new, RenameFlags::NOREPLACE) {
            // Network file systems lack the flag.
            Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => {}
            done => return Ok(done?),
        }
    }
    static ONE_AT_A_TIME: parking_lot::Mutex<()> = parking_lot::Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    match super::found(root.symlink_metadata(to))? {
        Some(_) => Err(io::ErrorKind::AlreadyExists.into()),
        None => root.rename(from, root, to),
    }
}

/// Windows has no such call, and some shares and drop folders refuse it.
pub fn flush_folder(root: &Dir, folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match cfg!(unix).then(|| root.open(folder)?.sync_all()) {
        Some(Err(error)) if !matches!(error.kind(), InvalidInput | Unsupported | PermissionDenied) => Err(error),
        _ => Ok(()),
    }
}
