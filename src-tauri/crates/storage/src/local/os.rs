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
pub fn rename_new(from_root: &Dir, from: &Path, root: &Dir, to: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    if let (Some(old), Some(new)) = (from.file_name(), to.file_name()) {
        use rustix::fs::{RenameFlags, renameat_with};
        use rustix::io::Errno;
        let (source, target) = (from_root.open_dir(super::parent(from))?, root.open_dir(super::parent(to))?);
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
        None => from_root.rename(from, root, to),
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

/// Tells the system that the first `bytes` will not be needed soon.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn uncache(file: &std::fs::File, bytes: u64) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(file, 0, bytes.try_into().ok(), rustix::fs::Advice::DontNeed);
}

/// The number of a removed file is soon given to another, so its time of birth is part of this.
pub fn identity(metadata: &cap_std::fs::Metadata) -> i64 {
    let born = metadata.created().ok().map_or(0, super::since_1970);
    #[cfg(unix)]
    return born ^ cap_std::fs::MetadataExt::ino(metadata).rotate_left(32).cast_signed();
    #[cfg(not(unix))]
    return born;
}

/// The highest folder on the same device. The device's own number can change each time that a share is mounted.
#[cfg(unix)]
pub fn mount_point(folder: &Path) -> io::Result<Option<String>> {
    let device = |path: &Path| path.metadata().map(|metadata| std::os::unix::fs::MetadataExt::dev(&metadata));
    let (folder, own) = (folder.canonicalize()?, device(folder)?);
    let top = folder.ancestors().take_while(|above| device(above).is_ok_and(|device| device == own)).last();
    Ok(top.map(|top| top.display().to_string()))
}

/// A share that is gone takes its drive letter with it.
#[cfg(not(unix))]
pub fn mount_point(_: &Path) -> io::Result<Option<String>> {
    Ok(None)
}
