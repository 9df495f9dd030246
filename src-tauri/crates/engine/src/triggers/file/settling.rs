//! New files, until they are whole.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use filewright_base::Result;
use filewright_storage::{Depth, FileName, Kind, Meta, RootedPath, Storage, Tree, Version};
use jiff::Timestamp;

use super::os_events::{Hint, Hints};

/// Events can tell of a writer that is long gone. Where nothing else can be asked, they are believed this long.
const UNSEEN_WRITER_LASTS: Duration = Duration::from_secs(600);
/// An upload to an inbox is whole, but its client may be about to give it its real name.
const TIME_TO_RENAME: Duration = Duration::from_millis(50);
const BETWEEN_LOOKS_FOR_WRITERS: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Settling {
    pub files: HashMap<RootedPath, Pending>,
    /// Whether this engine has looked before.
    pub has_looked: bool,
}

#[derive(Clone)]
pub struct Pending {
    pub meta: Meta,
    /// Its marker and that one's version, where one is needed and there.
    pub marker: Option<(RootedPath, Meta)>,
    /// Who brought it to an inbox.
    pub partner: Option<String>,
    /// It was first seen while a run was going.
    pub came_during_run: bool,
    /// `None` once it is ready.
    pub waits_for: Option<Wait>,
    /// Its version, or for a folder the sum of all in it, and since when that has held still.
    pub state: Version,
    pub since: Timestamp,
}

#[derive(Clone, PartialEq)]
pub enum Wait {
    Marker(FileName),
    Settle,
    Writer,
    /// Another file that has the same marker.
    Others,
}

impl Pending {
    fn was_brought(&self) -> bool {
        self.partner.is_some() && self.meta.kind == Kind::File
    }

    fn settled(&self, settle: Duration) -> Timestamp {
        self.still_for(if self.was_brought() { settle.min(TIME_TO_RENAME) } else { settle })
    }
    fn still_for(&self, time: Duration) -> Timestamp {
        self.since.checked_add(time).unwrap_or(Timestamp::MAX)
    }
}

/// A folder holds still when all in it does.
pub async fn state_of(storage: &dyn Storage, path: &RootedPath, meta: Meta) -> Result<Version> {
    if meta.kind != Kind::Folder {
        return Ok(meta.version);
    }
    let entries = Tree::of(storage, path, Depth::All).await?.whole()?;
    let add = |sum: Version, (_, meta): &(_, Meta)| Version {
        size: sum.size.wrapping_add(meta.version.size),
        modified: sum.modified.max(meta.version.modified),
        tag: sum.tag + 1,
    };
    Ok(entries.iter().fold(Version::default(), add))
}

impl Settling {
    /// Works out what each file still waits for, beside a marker.
    pub async fn judge(
        &mut self,
        storage: &dyn Storage,
        hints: &Hints,
        settle: Duration,
        now: Timestamp,
    ) -> Result<()> {
        let mut unsure = Vec::new();
        for (path, file) in self.files.iter_mut().filter(|(_, file)| file.waits_for.is_none()) {
            match hints.of(path) {
                Some(Hint::RenamedIn) if !file.was_brought() => {}
                _ if file.settled(settle) > now => file.waits_for = Some(Wait::Settle),
                _ if file.was_brought() => {}
                _ => unsure.extend((file.meta.kind == Kind::File).then(|| path.clone())),
            }
        }
        if !unsure.is_empty() {
            let writers = storage.writers(unsure.clone()).await?;
            for path in unsure {
                let Some(file) = self.files.get_mut(&path) else { continue };
                // A new link is created and never closed, but has its bytes from the start.
                let seems_open = match hints.of(&path) {
                    Some(Hint::Created) => file.meta.version.size == 0,
                    hint => hint == Some(Hint::Written),
                };
                if writers.open.contains(&path)
                    || seems_open && !writers.is_complete && file.still_for(UNSEEN_WRITER_LASTS) > now
                {
                    file.waits_for = Some(Wait::Writer);
                }
            }
        }
        let marker_of = |file: &Pending| file.marker.as_ref().map(|(path, _)| path.clone());
        let held: HashSet<RootedPath> =
            self.files.values().filter(|file| file.waits_for.is_some()).filter_map(marker_of).collect();
        for file in self.files.values_mut().filter(|file| marker_of(file).is_some_and(|marker| held.contains(&marker)))
        {
            file.waits_for.get_or_insert(Wait::Others);
        }
        Ok(())
    }

    /// Oldest first, then by name.
    pub fn take_ready(&mut self) -> Vec<(RootedPath, Pending)> {
        let mut ready: Vec<_> = self.files.extract_if(|_, file| file.waits_for.is_none()).collect();
        ready.sort_by(|(one_path, one), (other_path, other)| {
            (one.state.modified, one_path).cmp(&(other.state.modified, other_path))
        });
        ready
    }

    /// When the first file is worth another look, and when the last will have settled, if they hold still.
    pub fn due(&self, settle: Duration, now: Timestamp) -> (Option<Timestamp>, Option<Timestamp>) {
        let waiting = |wait: Wait| self.files.values().filter(move |file| file.waits_for.as_ref() == Some(&wait));
        let settled = || waiting(Wait::Settle).map(|file| file.settled(settle));
        let writers = waiting(Wait::Writer).next().and_then(|_| now.checked_add(BETWEEN_LOOKS_FOR_WRITERS).ok());
        (settled().chain(writers).min(), settled().max())
    }
}
