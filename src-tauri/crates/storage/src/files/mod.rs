//! Copying, moving and deleting, written once for every backend.
//!
//! A file appears under its name only when whole, nothing is replaced unasked, and a source goes only after its copy
//! is durable. Each effect is journaled first, so that calling again after a crash does it exactly once.

mod append;
mod clash;
mod direct;
mod folder;
mod journal;
mod source;
mod staging;
mod transfer;

use std::sync::Arc;

use bytes::Bytes;
use filewright_base::{Code, Error, Result};

pub use self::clash::{Clash, IfExists};
pub use self::journal::{Intent, Journal};
use self::source::InMemory;
pub use self::source::{Original, Pinned, Source, Streamed};
pub use self::staging::{AtHand, Held, Seekable};
use self::transfer::Transfer;
use crate::{Content, Kind, Meta, Place, RootedPath, Storage, Version};

pub trait Locations: Sync {
    fn storage(&self, name: &str) -> Result<Arc<dyn Storage>>;

    /// A private folder on this machine, which is emptied at each start.
    fn scratch(&self) -> &std::path::Path;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    /// Where the file is, which `keep_both` may have changed.
    pub place: Place,
    /// Unknown for a folder.
    pub size: Option<u64>,
    /// Another file was there and stays, as `if_exists: skip` asks.
    pub skipped: bool,
}

#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub locations: &'a dyn Locations,
    pub journal: &'a dyn Journal,
}

impl Files<'_> {
    pub async fn copy(self, source: Source<'_>, target: &Place, clash: Clash) -> Result<Delivery> {
        let transfer = Transfer { files: self, key: "", source, target, clash, moves: false };
        transfer.any().await.map_err(|error| error.during(format!("cannot copy {} to {target}", source.place)))
    }

    pub async fn relocate(self, source: Source<'_>, target: &Place, clash: Clash) -> Result<Delivery> {
        let transfer = Transfer { files: self, key: "", source, target, clash, moves: true };
        transfer.any().await.map_err(|error| error.during(format!("cannot move {} to {target}", source.place)))
    }

    pub async fn write(self, target: &Place, bytes: Bytes, clash: Clash) -> Result<Delivery> {
        let source = Source { place: target, original: Some(&InMemory(target, bytes)) };
        let transfer = Transfer { files: self, key: "", source, target, clash, moves: false };
        transfer.any().await.map_err(|error| error.during(format!("cannot write {target}")))
    }

    /// One of several files that a step writes, which `key` tells apart.
    pub async fn write_streamed(self, key: &str, file: &Streamed, clash: Clash) -> Result<Delivery> {
        let (target, source) = (&file.place, Source { place: &file.place, original: Some(file) });
        let transfer = Transfer { files: self, key, source, target, clash, moves: false };
        transfer.any().await.map_err(|error| error.during(format!("cannot write {target}")))
    }

    pub async fn set_modified(self, target: &Place, time: jiff::Timestamp) -> Result<()> {
        let before = self.version_at(target).await?;
        self.journal
            .record("", Intent::Placing { target: target.clone(), source: Version::default(), before }, false)
            .await?;
        self.storage(target)?.set_modified(&target.path, time).await?;
        let written = self.version_at(target).await?.unwrap_or_default();
        self.journal.record("", Intent::Placed { target: target.clone(), source: written, written }, false).await
    }

    /// For a step that was cut off and does not go on.
    pub async fn clear_temporaries(self) {
        for intent in self.journal.recall_all() {
            // What it has written under a final name stays, and must be no arrival.
            if let Some((target, None)) = intent.creates()
                && let Ok(Some(written)) = self.version_at(target).await
            {
                let _ = self.journal.record("#cut", Intent::Appended { target: target.clone(), written }, false).await;
            }
            if let Intent::Writing { temporary } | Intent::Publishing { temporary, .. } = intent
                && async { self.storage(&temporary)?.remove_file(&temporary.path).await }.await.is_err()
            {
                self.journal.left_behind(&temporary);
            }
        }
    }

    pub async fn make_folder(self, target: &Place) -> Result<Delivery> {
        self.journal.making(target).await?;
        self.storage(target)?
            .make_folder(&target.path)
            .await
            .map_err(|error| error.during(format!("cannot make {target}")))?;
        Ok(Delivery { place: target.clone(), size: None, skipped: false })
    }

    /// What a copy or a move would come to. It changes nothing.
    pub async fn foresee_copy(self, source: Source<'_>, target: &Place, clash: Clash) -> Result<Delivery> {
        let transfer = Transfer { files: self, key: "", source, target, clash, moves: false };
        let doing = if source.place == target {
            format!("cannot write {target}")
        } else {
            format!("{} cannot go to {target}", source.place)
        };
        transfer.foresee().await.map_err(|error| error.during(doing))
    }

    pub async fn foresee_write(self, target: &Place, bytes: Bytes, clash: Clash) -> Result<Delivery> {
        let source = Source { place: target, original: Some(&InMemory(target, bytes)) };
        let transfer = Transfer { files: self, key: "", source, target, clash, moves: false };
        transfer.foresee().await.map_err(|error| error.during(format!("cannot write {target}")))
    }

    /// The run's own file is what the run holds of it.
    pub async fn look(self, Source { place, original }: Source<'_>) -> Result<Option<Meta>> {
        match original.filter(|original| original.is_kept()) {
            Some(kept) => Ok(Some(Meta::new(Kind::File, kept.version()))),
            None => match (
                self.stat(place).await.map_err(|error| error.during(format!("cannot look at {place}")))?,
                original,
            ) {
                (None, Some(gone)) if gone.is_left().await? => Ok(Some(Meta::new(Kind::File, gone.version()))),
                (found, _) => Ok(found),
            },
        }
    }

    pub async fn content(self, source: Source<'_>, version: Version) -> Result<Content> {
        if let Some(original) = source.original
            && let Some(content) = original.kept().await?
        {
            return Ok(content);
        }
        self.storage(source.place)?.read(&source.place.path, version).await
    }

    /// Succeeds when the source is already gone.
    pub async fn delete(self, source: Source<'_>) -> Result<()> {
        self.delete_any(source).await.map_err(|error| error.during(format!("cannot delete {}", source.place)))
    }

    async fn delete_any(self, Source { place, original }: Source<'_>) -> Result<()> {
        refuse_root(place)?;
        if let Some(Intent::Removing { source }) = self.journal.recall("") {
            return self.remove_version(place, source).await;
        }
        let expected = original.map(Original::version);
        match self.stat(place).await? {
            Some(meta) if expected.is_some_and(|version| version != meta.version) => Err(changed()),
            Some(Meta { kind: Kind::Folder, is_link: false, .. }) => self.delete_folder(place).await,
            found => {
                let Some(version) = found.map(|meta| meta.version).or(expected) else { return Ok(()) };
                self.journal.removing(place).await?;
                self.journal.record("", Intent::Removing { source: version }, true).await?;
                self.remove_version(place, version).await
            }
        }
    }

    /// Half of such a file would be taken for the whole. `paths` are in the location of `beside`.
    pub async fn refuse_open(self, beside: &Place, paths: Vec<RootedPath>) -> Result<()> {
        match self.storage(beside)?.writers(paths).await?.open.into_iter().next() {
            Some(open) => Err(Error::new(Code::Changed, format!("a program is still writing {open}"))),
            None => Ok(()),
        }
    }

    /// Leaves any other version alone.
    async fn remove_version(self, place: &Place, version: Version) -> Result<()> {
        let storage = self.storage(place)?;
        if storage.stat(&place.path).await?.is_some_and(|meta| meta.version == version) {
            storage.remove_file(&place.path).await?;
        }
        storage.flush_folder(&place.path.parent()).await?;
        self.journal.removed(place, version);
        Ok(())
    }

    fn storage(self, place: &Place) -> Result<Arc<dyn Storage>> {
        self.locations.storage(&place.location)
    }

    /// A bucket's answer to an upload lacks its time. If another file is there already, that one is not ours.
    async fn as_listed(self, target: &Place, written: Version) -> Result<Version> {
        if written.modified != 0 || written.tag == 0 || !self.journal.is_watched(target) {
            return Ok(written);
        }
        Ok(self.version_at(target).await?.filter(|now| now.tag == written.tag).unwrap_or(written))
    }

    async fn version_at(self, place: &Place) -> Result<Option<Version>> {
        Ok(self.stat(place).await?.map(|meta| meta.version))
    }

    async fn stat(self, place: &Place) -> Result<Option<Meta>> {
        self.storage(place)?.stat(&place.path).await
    }
}

fn refuse_root(place: &Place) -> Result<()> {
    if place.path.is_root() { Err(Error::new(Code::Denied, "it is the root of its location")) } else { Ok(()) }
}

fn changed() -> Error {
    Error::new(Code::Changed, "the file changed while its run was going, so it was left where it is")
}
