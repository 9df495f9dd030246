//! The journal of file effects, as one step sees it.

use std::sync::atomic::Ordering;

use async_trait::async_trait;
use filewright_base::Result;
use filewright_storage::{Intent, Journal, Place, Version};

use super::services::Run;
use crate::store::journal::{self, Line, Recalled};
use crate::store::{Durability, ledger, runs};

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

    async fn record(&self, file: &str, intent: Intent, flush: bool) -> Result<()> {
        let (line, address, file) = (self.line, self.address.to_owned(), file.to_owned());
        let record = move |db: &_| {
            intent.creates().map(|(place, version)| ledger::note_own(db, place, version)).transpose()?;
            journal::put_intent(db, line, &address, &file, &intent)
        };
        self.run.engine.store.write(if flush { Durability::Flushed } else { Durability::Committed }, record).await
    }

    fn removed(&self, place: &Place, version: Version) {
        let is_runs_file = self.is_step && self.run.original.is_some_and(|original| original.place == *place);
        self.run.file_taken.fetch_or(is_runs_file, Ordering::Relaxed);
        let (run, place) = (self.line.run, place.clone());
        let forget = move |db: &_| {
            is_runs_file.then(|| runs::note_file_taken(db, run)).transpose()?;
            ledger::forget(db, &place, version)
        };
        self.run.engine.store.write(Durability::Committed, forget).detach();
    }
}
