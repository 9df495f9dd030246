//! A data folder as one zip file: the database, the runs' copies, and the master key.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use filewright_base::{Error, Result};
use filewright_packing::Ratio;
use filewright_packing::zip::{self, Packer};
use jiff::Timestamp;
use tempfile::{NamedTempFile, TempDir};

use crate::Home;
use crate::runner::COPIES;
use crate::store::{self, DATABASE};
use crate::vault::master_key;

/// What restoring replaces. The database leaves first and comes last, so no other part is ever used with the wrong one.
const PARTS: [&str; 5] = [DATABASE, "filewright.db-wal", "filewright.db-shm", COPIES, master_key::FILE];

pub fn stamp(time: Timestamp) -> String {
    time.strftime("%Y%m%dT%H%M%SZ").to_string()
}

/// It replaces no file, and only its owner can read it. The engine may be at work meanwhile.
pub fn write(home: &Home, file: &Path, with_key: bool) -> Result<()> {
    let write = || {
        if file.exists() {
            return Err(Error::refused("that file exists"));
        }
        let (scratch, folder) = (home.scratch_folder()?, file.parent().unwrap_or(file));
        store::snapshot(home, &scratch.path().join(DATABASE))?;
        let packed = NamedTempFile::with_prefix_in(".filewright-", folder)?;
        let mut packer = Packer::new(packed.as_file());
        let mut add = |name: &str, path: &Path| match File::open(path) {
            Ok(file) => packer.add_file(name, None, file.metadata()?.len(), file),
            // Its run has ended since.
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(error.into()),
        };
        add(DATABASE, &scratch.path().join(DATABASE))?;
        for copy in fs::read_dir(home.join(COPIES)).into_iter().flatten() {
            let copy = copy?;
            add(&format!("{COPIES}/{}", copy.file_name().display()), &copy.path())?;
        }
        if with_key && home.join(master_key::FILE).exists() {
            let key = hex::encode(master_key::load_or_make(home, false)?);
            packer.add_file(master_key::FILE, None, key.len() as u64, key.as_bytes())?;
        }
        packer.finish()?;
        packed.as_file().sync_all()?;
        packed.persist_noclobber(file).map_err(|failed| failed.error)?;
        Ok(crate::home::flush_folder(folder)?)
    };
    write().map_err(|error: Error| error.during(format!("cannot back up to {}", file.display())))
}

/// Without the key, into the data folder itself, before a change that cannot be undone.
pub fn write_before(home: &Home, change: &str) -> Result<PathBuf> {
    let file = home.join(&format!("backups/{change}-{}.zip", stamp(Timestamp::now())));
    fs::create_dir_all(home.join("backups"))?;
    if file.exists() { Ok(file) } else { write(home, &file, false).map(|()| file) }
}

pub struct Restored {
    /// The folder that holds what was here, if anything was.
    pub replaced: Option<PathBuf>,
    /// The runs that had not ended when the backup was made.
    pub unfinished: Vec<i64>,
}

impl Home {
    /// Puts a backup in the place of what is here, with every automation held by the master switch. It needs no engine,
    /// and works on a damaged folder.
    pub fn restore(&self, file: &Path) -> Result<Restored> {
        let in_use = || Error::refused("Filewright is running on this data folder; quit the studio and `serve` first");
        let _lock = self.try_lock()?.ok_or_else(in_use)?;
        let (staged, now) = (self.scratch_folder()?, Timestamp::now());
        let new = Home::at(staged.path())?;
        let unpacked = unpack(file, &new).and_then(|()| store::prepare_restored(&new, now));
        let unfinished = unpacked.map_err(|error| {
            Error::refused(format!("{} cannot be restored, and nothing was changed: {error}", file.display()))
        })?;

        // A key in the keychain stays there, and a backup without one uses this folder's.
        let keeps_key = master_key::load_or_make(&new, false)
            .ok()
            .is_none_or(|key| master_key::load_or_make(self, false) == Ok(key));
        let parts = PARTS.into_iter().filter(|part| *part != master_key::FILE || !keeps_key);
        let mut old = None;
        for part in parts.clone().filter(|part| self.join(part).exists()) {
            if old.is_none() {
                old = Some(TempDir::with_prefix_in(format!("replaced-{}-", stamp(now)), self.folder())?.keep());
            }
            old.iter().try_for_each(|old| fs::rename(self.join(part), old.join(part)))?;
        }
        parts
            .rev()
            .filter(|part| new.join(part).exists())
            .try_for_each(|part| fs::rename(new.join(part), self.join(part)))?;
        self.flush("")?;
        Ok(Restored { replaced: old, unfinished })
    }
}

fn unpack(file: &Path, to: &Home) -> Result<()> {
    let archive = File::open(file)?;
    let entries = zip::entries(&archive, Ratio { most: 2000, packed_bytes: archive.metadata()?.len() })?;
    let is_part = |entry: &zip::Entry| match &entry.path[..] {
        [name] => [DATABASE, master_key::FILE].contains(&name.as_str()),
        [folder, name] => folder == COPIES && name.chars().all(|char| char.is_ascii_alphanumeric() || char == '.'),
        _ => false,
    };
    if !entries.iter().all(is_part) || !entries.iter().any(|entry| entry.path == [DATABASE]) {
        return Err(Error::refused("it is no backup of Filewright's"));
    }
    fs::create_dir(to.join(COPIES))?;
    for entry in entries {
        let mut part = NamedTempFile::new_in(to.folder())?;
        io::copy(&mut entry.open(archive.try_clone()?)?, &mut part)?;
        part.as_file().sync_all()?;
        part.persist(to.join(&entry.path.join("/"))).map_err(|failed| failed.error)?;
    }
    Ok(to.flush(COPIES)?)
}
