//! Where the source goes once the steps are over: `archive` or `failed_to`.

use std::sync::atomic::Ordering;

use filewright_base::{Code, Result};
use filewright_steps::{PathTemplate, Scope};
use filewright_storage::{Clash, Files, IfExists, Source};

use super::intents::Intents;
use super::services::Run;
use super::walk::Walk;
use crate::model::Archive;
use crate::store::journal::Line;

impl Run<'_> {
    /// Says where the file went, if anywhere.
    pub async fn archive(&self, walk: &Walk<'_>) -> Result<Option<String>> {
        match self.automation.trigger.as_file().and_then(|trigger| trigger.archive.as_ref()) {
            Some(Archive { to, timestamp, overwrite }) => {
                self.file_away(walk, "#archive", to, *timestamp, *overwrite).await
            }
            None => Ok(None),
        }
    }

    pub async fn set_aside(&self, walk: &Walk<'_>) -> Result<Option<String>> {
        match self.automation.trigger.as_file().and_then(|trigger| trigger.failed_to.as_ref()) {
            Some(to) => self.file_away(walk, "#failed_to", to, false, false).await,
            None => Ok(None),
        }
    }

    async fn file_away(
        &self,
        walk: &Walk<'_>,
        address: &str,
        to: &PathTemplate,
        timestamp: bool,
        overwrite: bool,
    ) -> Result<Option<String>> {
        let Some(original) = self.original.filter(|_| !self.file_taken.load(Ordering::Relaxed)) else {
            return Ok(None);
        };
        let scope = Scope { facts: &self.facts, frame: &walk.frame, file: self.facts.file.as_ref(), in_path: true };
        let (mut target, ends_in_slash) = to.render(scope, Some(&original.place.location))?;
        // Nobody means every delivery to become one file named `archive`.
        let is_folder = ends_in_slash
            || to.template().as_fixed().is_some() && target.path.name().is_some_and(|name| name.split().1.is_empty());
        if let Some(name) = original.place.path.name().filter(|_| is_folder) {
            target = target.join(&name);
        }
        if let Some(name) = target.path.name().filter(|_| timestamp) {
            target = target
                .sibling(&name.with_ending(&self.facts.started.timestamp().strftime("_%Y%m%dT%H%M%SZ").to_string())?);
        }
        let journal = Intents {
            run: self,
            line: Line { run: self.row.id, number: 0 },
            address,
            recalled: &walk.recalled,
            is_step: false,
        };
        let clash = Clash {
            if_exists: if overwrite { IfExists::Overwrite } else { IfExists::KeepBoth },
            same_bytes_suffice: false,
        };
        let source = Source { place: &original.place, original: Some(original) };
        match (Files { locations: self.engine, journal: &journal }).relocate(source, &target, clash).await {
            Ok(delivery) => Ok(Some(delivery.place.to_string())),
            // A newer version stays for its own run, and a file that someone else took needs no filing.
            Err(error) if error.code == Code::Changed => Ok(None),
            Err(error) if error.code == Code::Missing && original.verify().await.is_err() => Ok(None),
            Err(error) => Err(error),
        }
    }
}
