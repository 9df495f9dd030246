//! The journal of file effects, as one step sees it, and what those effects mean to watchers.

use std::sync::atomic::Ordering;

use async_trait::async_trait;
use filewright_base::Result;
use filewright_storage::{Intent, Journal, Locations, Meter, Place, Version};

use super::services::Run;
use super::sharing;
use crate::store::journal::{self, Line, Recalled};
use crate::store::{Durability, ledger, leftovers, own_files, runs};

pub struct Intents<'a> {
    pub run: &'a Run<'a>,
    pub line: Line,
    pub address: &'a str,
    pub recalled: &'a Recalled,
    /// False for the filing of the source after the steps.
    pub is_step: bool,
}

#[async_trait]
impl Journal for Intents<'_> {
    fn token(&self) -> String {
        self.run.facts.derive_id(Some(self.line.number), self.address).to_string()
    }

    fn recall(&self, file: &str) -> Option<Intent> {
        self.recalled.intents.get(&(self.address.to_owned(), file.to_owned())).cloned()
    }

    fn recall_all(&self) -> Vec<Intent> {
        self.recalled
            .intents
            .iter()
            .filter(|((address, _), _)| address == self.address)
            .map(|(_, intent)| intent.clone())
            .collect()
    }

    async fn record(&self, file: &str, intent: Intent, flush: bool) -> Result<()> {
        let (line, address, file) = (self.line, self.address.to_owned(), file.to_owned());
        let (views, version) = intent
            .creates()
            .map(|(place, version)| (self.run.engine.catalog().views(place, |_| true), version))
            .unwrap_or_default();
        self.run.note_contents(&intent);
        // An upload has just worked, so the server is there.
        let reached =
            if let Intent::Publishing { target, .. } = &intent { Some(target.location.clone()) } else { None };
        let record = move |db: &_| {
            views.iter().try_for_each(|place| own_files::note(db, place, version, line.run))?;
            journal::put_intent(db, line, &address, &file, &intent)?;
            reached.map(|location| Ok((leftovers::take(db, &location)?, location))).transpose()
        };
        let left = self.run.write(if flush { Durability::Flushed } else { Durability::Committed }, record).await?;
        for (paths, location) in left.iter() {
            for path in paths {
                let _ = self.run.engine.storage(location)?.remove_file(path).await;
            }
        }
        Ok(())
    }

    fn left_behind(&self, temporary: &Place) {
        let (place, run) = (temporary.clone(), self.line.run);
        self.run.write(Durability::Committed, move |db| leftovers::note(db, &place, run)).detach();
    }

    async fn was_overtaken(&self) -> Result<bool> {
        let (line, address) = (self.line, self.address.to_owned());
        self.run
            .engine
            .store
            .read(move |db| Ok(!journal::recall(db, line)?.intents.contains_key(&(address, String::new()))))
            .await
    }

    fn is_watched(&self, place: &Place) -> bool {
        self.run.engine.catalog().watchers(place).next().is_some()
    }

    async fn making(&self, folder: &Place) -> Result<()> {
        let (engine, run, mut folder) = (self.run.engine, self.line.run, folder.clone());
        let catalog = engine.catalog();
        while catalog.watches_folders && !folder.path.is_root() {
            let views = catalog.views(&folder, |watch| watch.folders);
            if !views.is_empty() && engine.storage(&folder.location)?.stat(&folder.path).await?.is_none() {
                let note = move |db: &_| {
                    views.iter().try_for_each(|place| own_files::note(db, place, Some(Version::default()), run))
                };
                self.run.write(Durability::Committed, note).await?;
            }
            folder = folder.parent();
        }
        Ok(())
    }

    async fn removing(&self, place: &Place) -> Result<()> {
        let (engine, run) = (self.run.engine, self.line.run);
        Box::pin(self.run.may_take(place)).await?;
        if let Some(original) = self.run.original.filter(|original| original.place == *place) {
            Box::pin(sharing::share(engine, &original.place, original.version, Some(self.run.row.automation))).await?;
        }
        for view in engine.catalog().views(place, |watch| watch.deletions) {
            self.run.write(Durability::Committed, move |db| ledger::note_taking(db, &view, run)).detach();
        }
        Ok(())
    }

    fn removed(&self, place: &Place, version: Version) {
        let own =
            self.run.original.map(|original| &original.place).or(self.run.row.file.as_ref().map(|(place, _)| place));
        let is_runs_file = self.is_step && own == Some(place);
        self.run.file_taken.fetch_or(is_runs_file, Ordering::Relaxed);
        let (run, mut views) = (self.line.run, self.run.engine.catalog().views(place, |_| true));
        // A file that was announced is in the ledger, and in no watched folder.
        views.extend((views.is_empty() && own == Some(place)).then(|| place.clone()));
        let forget = move |db: &_| {
            is_runs_file.then(|| runs::note_file_taken(db, run)).transpose()?;
            views.iter().try_for_each(|place| ledger::forget(db, place, version, run))
        };
        self.run.write(Durability::Committed, forget).detach();
    }

    fn meter(&self, target: &Place, size: u64) -> Option<Meter> {
        self.run.engine.active.transfers.meter(self.line.run, target, size)
    }
}
