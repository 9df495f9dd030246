//! Only a listing tells a link from a file, so the links in each folder are remembered for a while.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::listing::Line;
use crate::{FileName, RootedPath};

const LEAST_LIFE: Duration = Duration::from_secs(2);
/// So that listing again takes a small share of the time, however large the folder.
const LIFE_IN_LISTINGS: u32 = 50;

#[derive(Default)]
pub struct Links(Mutex<HashMap<RootedPath, (Instant, HashSet<FileName>)>>);

impl Links {
    pub fn note(&self, folder: &RootedPath, lines: &[Line], took: Duration) {
        let names = lines.iter().filter(|line| line.meta.is_link).map(|line| line.name.clone()).collect();
        let (mut folders, now) = (self.0.lock(), Instant::now());
        if folders.len() >= 1024 {
            folders.clear();
        }
        folders.insert(folder.clone(), (now + LEAST_LIFE.max(took * LIFE_IN_LISTINGS), names));
    }

    /// `None` if it is time to list its folder.
    pub fn has(&self, path: &RootedPath) -> Option<bool> {
        let folders = self.0.lock();
        let (_, names) = folders.get(&path.parent()).filter(|(until, _)| *until > Instant::now())?;
        Some(names.contains(&path.name()?))
    }
}
