//! Where the source and its marker go once the steps are over: `archive` or `failed_to`.

use std::sync::atomic::Ordering;

use filewright_base::{Code, Result};
use filewright_steps::{FileEvent, PathTemplate, Scope, Services};
use filewright_storage::{Clash, FileName, Files, IfExists, Locations, Place, Source, Version};

use super::intents::Intents;
use super::services::Run;
use super::walk::Walk;
use crate::api::StartedBy;
use crate::model::Archive;
use crate::store::journal::Line;

static MARKERS: filewright_storage::Turns = filewright_storage::Turns::new();

impl Run<'_> {
    /// Says where the file went, if anywhere.
    pub async fn archive(&self, walk: &Walk<'_>) -> Result<Option<Place>> {
        // It must not lie among the clean ones.
        if self.row.event == FileEvent::Infected && self.automation.trigger.events().contains(&FileEvent::Created) {
            return self.set_aside(walk).await;
        }
        let moved_to = match self.automation.trigger.as_file().and_then(|trigger| trigger.archive.as_ref()) {
            Some(Archive { to, timestamp, overwrite }) => {
                self.file_away(walk, "#archive", to, *timestamp, *overwrite).await?
            }
            None => None,
        };
        self.clear_marker(walk, moved_to.as_ref()).await.map(|()| moved_to)
    }

    pub async fn set_aside(&self, walk: &Walk<'_>) -> Result<Option<Place>> {
        let moved_to = match self.automation.trigger.as_file().and_then(|trigger| trigger.failed_to.as_ref()) {
            Some(to) if self.row.found_at.is_none() => self.file_away(walk, "#failed_to", to, false, false).await?,
            _ => None,
        };
        self.clear_marker(walk, moved_to.as_ref()).await.map(|()| moved_to)
    }

    pub fn intents<'a>(&'a self, walk: &'a Walk<'_>, address: &'a str) -> Intents<'a> {
        Intents {
            run: self,
            line: Line { run: self.row.id, number: 0 },
            address,
            recalled: &walk.recalled,
            is_step: false,
        }
    }

    /// The marker goes with its file, or is removed if a step took that. A newer marker stays.
    async fn clear_marker(&self, walk: &Walk<'_>, moved_to: Option<&Place>) -> Result<()> {
        let Some((marker, name)) =
            self.row.marker.as_ref().and_then(|marker| Some((marker, marker.place.path.name()?)))
        else {
            return Ok(());
        };
        let files = Files { locations: &**self.engine, journal: &self.intents(walk, "#marker") };
        // Runs that share a marker would each find it gone halfway.
        let _turn = MARKERS.take(&marker.place).await;
        let cleared = match moved_to {
            Some(file) => {
                let clash = Clash { if_exists: IfExists::KeepBoth, same_bytes_suffice: true };
                files.relocate(marker.as_source(), &file.sibling(&name), clash).await.map(drop)
            }
            None if self.file_taken.load(Ordering::Relaxed) => files.delete(marker.as_source()).await,
            None => Ok(()),
        };
        cleared.or_else(|error| if matches!(error.code, Code::Missing | Code::Changed) { Ok(()) } else { Err(error) })
    }

    /// A copy has a version of its own, by which a rerun must know it. A bucket renames by copying.
    pub fn is_copied_to(&self, target: &Place) -> bool {
        self.row.file.as_ref().is_some_and(|(place, version)| place.location != target.location || version.tag != 0)
    }

    pub async fn version_at(&self, place: Option<&Place>) -> Option<Version> {
        let place = place?;
        Some(self.engine.storage(&place.location).ok()?.stat(&place.path).await.ok()??.version)
    }

    async fn file_away(
        &self,
        walk: &Walk<'_>,
        address: &str,
        to: &PathTemplate,
        timestamp: bool,
        overwrite: bool,
    ) -> Result<Option<Place>> {
        let is_there = self.row.event != FileEvent::Deleted && !self.file_taken.load(Ordering::Relaxed);
        let Some(file) = self.facts.file.as_ref().filter(|_| is_there) else { return Ok(None) };
        let place = self.row.found_at.as_ref().unwrap_or(&file.place);
        let is_gone = async || match self.original {
            Some(original) => original.is_in_place().await.is_err_and(|error| !error.retry),
            None => self.version_at(Some(place)).await.is_none(),
        };
        if self.rehearsal().is_some_and(|rehearsal| rehearsal.has_taken(&file.place)) {
            return Ok(None);
        }
        // A rerun's copy is no proof that the file still needs a home: another rerun may have given it one.
        if self.row.started_by == StartedBy::Rerun && is_gone().await {
            return Ok(None);
        }
        let scope = Scope::new(&self.facts, &walk.frame, Some(file));
        let (mut target, ends_in_slash) = to.render(scope, Some(&file.place.location))?;
        if let Some(name) = file.place.path.name().filter(|name| ends_in_slash || !names_a_file(&target, to, name)) {
            target = target.join(&name);
        }
        if let Some(name) = target.path.name().filter(|_| timestamp) {
            target = target
                .sibling(&name.with_ending(&self.facts.started.timestamp().strftime("_%Y%m%dT%H%M%SZ").to_string())?);
        }
        let journal = self.intents(walk, address);
        let clash = Clash {
            if_exists: if overwrite { IfExists::Overwrite } else { IfExists::KeepBoth },
            same_bytes_suffice: false,
        };
        let (files, source) = (
            Files { locations: &**self.engine, journal: &journal },
            Source { place, original: self.original.map(|original| original as _) },
        );
        let delivery = if self.is_dry() {
            files.foresee_copy(source, &target, clash).await
        } else {
            files.relocate(source, &target, clash).await
        };
        match delivery {
            Ok(delivery) => Ok(Some(delivery.place)),
            // A newer version stays for its own run, and a file that someone else took needs no filing.
            Err(error) if error.code == Code::Changed => Ok(None),
            Err(error) if error.code == Code::Missing && is_gone().await => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// Nobody means every delivery to become one file named `archive` or `2027`, so such a path is a folder.
fn names_a_file(target: &Place, to: &PathTemplate, source: &FileName) -> bool {
    let uses_the_name = ["name", "original_path", "file.path"].iter().any(|variable| to.to_string().contains(variable));
    target.path.name().is_some_and(|name| {
        name.split().1.contains(char::is_alphabetic) || uses_the_name && name.as_str().contains(source.split().0)
    })
}
