//! What a run's folder held when the run began. A file that comes later is not moved or deleted with it.

use std::collections::HashMap;

use filewright_base::{Code, Error, Result};
use filewright_steps::{FileEvent, Services};
use filewright_storage::{Depth, Intent, Journal, Kind, Place, RootedPath, Tree, Version};

use super::services::Run;
use super::walk::Walk;
use crate::store::{Durability, ledger};

/// A file that the run wrote itself has no version.
pub type Contents = HashMap<RootedPath, Option<Version>>;

impl Run<'_> {
    fn own_folder(&self) -> Option<&Place> {
        self.row
            .file
            .as_ref()
            .filter(|_| self.row.is_folder && self.row.event != FileEvent::Deleted)
            .map(|(place, _)| place)
    }

    fn is_in_own_folder(&self, place: &Place) -> bool {
        self.own_folder().is_some_and(|own| own.location == place.location && place.path.is_within(&own.path))
    }

    pub async fn pin_contents(&self, walk: &Walk<'_>) -> Result<()> {
        let Some(folder) = self.own_folder() else { return Ok(()) };
        let journal = self.intents(walk, "#contents");
        let files = match journal.recall("") {
            Some(Intent::Holding { files }) => files,
            _ => {
                let tree = Tree::of(&*self.locations().storage(&folder.location)?, &folder.path, Depth::All).await?;
                let files: Vec<_> =
                    tree.whole()?.into_iter().map(|(path, meta)| (folder.at(path), meta.version)).collect();
                journal.record("", Intent::Holding { files: files.clone() }, false).await?;
                files
            }
        };
        self.contents.lock().extend(files.into_iter().map(|(place, version)| (place.path, Some(version))));
        walk.recalled.intents.values().for_each(|intent| self.note_contents(intent));
        Ok(())
    }

    pub fn note_contents(&self, intent: &Intent) {
        if let Some((place, _)) = intent.creates().filter(|(place, _)| self.is_in_own_folder(place)) {
            self.contents.lock().insert(place.path.clone(), None);
        }
    }

    /// Fails for a file that came or changed since, and the folder then runs again.
    pub async fn may_take(&self, place: &Place) -> Result<()> {
        let Some(folder) = self.own_folder().filter(|_| self.is_in_own_folder(place)).cloned() else { return Ok(()) };
        if place.path.name().is_some_and(|name| name.is_own_temporary()) {
            return Ok(());
        }
        let found = self.locations().storage(&place.location)?.stat(&place.path).await?;
        let Some(now) = found.filter(|meta| meta.kind == Kind::File) else { return Ok(()) };
        if self.contents.lock().get(&place.path).is_some_and(|then| then.is_none_or(|then| then == now.version)) {
            return Ok(());
        }
        let run = self.row.id;
        self.write(Durability::Flushed, move |db| ledger::release(db, &folder, run)).await?;
        Err(Error::new(
            Code::Changed,
            format!("{place} came while the run was going, so its folder stays and runs again"),
        ))
    }
}
