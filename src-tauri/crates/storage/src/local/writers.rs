//! Which files are open for writing. Linux shows that in `/proc`, for the programs of one's own user.

use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::{RootedPath, Writers};

pub fn find(root: &Path, files: Vec<RootedPath>) -> Writers {
    let programs = fs::read_dir("/proc").ok().filter(|_| cfg!(target_os = "linux"));
    let Some(programs) = programs else { return Writers::default() };
    // `/proc` has each file's real path, to which links may give several names.
    let (names, mut files) = (files, HashMap::<PathBuf, Vec<RootedPath>>::new());
    for name in names {
        if let Ok(real) = root.join(super::relative(&name)).canonicalize() {
            files.entry(real).or_default().push(name);
        }
    }
    let mut writers = Writers { is_complete: true, ..Writers::default() };
    let is_program = |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes().iter().all(u8::is_ascii_digit);
    for program in programs.flatten().filter(is_program) {
        let handles = fs::read_dir(program.path().join("fd"));
        writers.is_complete &= !handles.as_ref().is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
        for handle in handles.into_iter().flatten().flatten().map(|handle| handle.path()) {
            // The link's own mode is that which the file was opened with.
            if let Ok(file) = fs::read_link(&handle)
                && files.contains_key(&file)
                && handle.symlink_metadata().is_ok_and(|link| !link.permissions().readonly())
            {
                writers.open.extend(files.remove(&file).unwrap_or_default());
            }
        }
    }
    writers
}
