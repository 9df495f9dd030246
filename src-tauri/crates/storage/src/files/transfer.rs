//! One file on its way.

use filewright_base::{Code, Error, Result};

use super::clash::Landing;
use super::{Clash, Delivery, Files, Intent, Original, Source, changed};
use crate::turns::Turns;
use crate::{Content, FileName, Kind, Meta, Place, Version, Writing};

static RENAMES: Turns = Turns::new();
/// How often a name that was free may turn out to be taken.
const MOST_RACES: usize = 300;

#[derive(Clone, Copy)]
pub(super) struct Transfer<'a> {
    pub files: Files<'a>,
    /// This file's entry in the journal.
    pub key: &'a str,
    pub source: Source<'a>,
    pub target: &'a Place,
    pub clash: Clash,
    pub moves: bool,
}

/// The source, as it was found.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub version: Version,
    /// `None` when only the run's copy of it is used.
    pub in_place: Option<Meta>,
}

impl Transfer<'_> {
    /// A file or a folder.
    pub async fn any(self) -> Result<Delivery> {
        self.any_knowing(None).await
    }

    /// `listed` is the source as a listing showed it, where another showed the target's name to be free. That spares
    /// two looks, and is wrong at no cost: nothing is replaced, and no other version is read.
    pub async fn any_knowing(self, listed: Option<Meta>) -> Result<Delivery> {
        if let Some(Intent::Folder { target }) = self.files.journal.recall(self.key) {
            return Box::pin(Transfer { target: &target, ..self }.folder()).await;
        }
        if let Some(delivery) = self.recover().await? {
            return Ok(delivery);
        }
        // A trigger, a `find` and a folder have each asked already.
        if self.moves && self.source.original.is_none() && self.key.is_empty() {
            self.files.refuse_open(self.source.place, vec![self.source.place.path.clone()]).await?;
        }
        self.afresh(listed).await
    }

    /// Only once [`Self::recover`] has cleared the way.
    pub async fn afresh(self, mut listed: Option<Meta>) -> Result<Delivery> {
        for _ in 0..MOST_RACES {
            let (found, there) = match listed {
                Some(meta) => (Found { version: meta.version, in_place: Some(meta) }, None),
                None => tokio::try_join!(self.find(), self.files.stat(self.target))?,
            };
            if found.in_place.is_some_and(|meta| meta.kind == Kind::Folder) {
                return Box::pin(self.begin_folder(there)).await;
            }
            if self.moves {
                self.files.journal.removing(self.source.place).await?;
            }
            // Runs that archive under one name would all choose the same free number, and all but one try again.
            let may_race = there.is_some() && self.moves && self.source.place.location == self.target.location;
            let _turn = if may_race { Some(RENAMES.take(self.target).await) } else { None };
            let (target, before) = match there {
                None => (self.target.clone(), None),
                Some(there) => match Box::pin(self.landing(found, there)).await? {
                    Landing::At { target, before } => (target, before),
                    Landing::Skip => {
                        self.clear_forgotten().await?;
                        return Ok(Delivery {
                            place: self.target.clone(),
                            size: Some(there.version.size),
                            skipped: true,
                        });
                    }
                    Landing::SameBytes => {
                        self.clear_forgotten().await?;
                        self.record(Intent::Matched { target: self.target.clone(), source: found.version }).await?;
                        return self.finish(self.target.clone(), found.version).await;
                    }
                },
            };
            match self.deliver(found, target, before).await {
                Err(error) if error.code == Code::Exists || error.code == Code::Changed && listed.is_some() => {
                    listed = None
                }
                // Another automation took it in between, and left this one a copy.
                Err(error) if error.code == Code::Missing && found.in_place.is_some() && self.is_left().await? => {}
                done => return done,
            }
        }
        Err(Error::new(Code::Exists, "other files keep taking the name"))
    }

    /// A power cut can take the note of a temporary file. Its name is the same each time, so a write replaces it, and
    /// only a transfer that now turns out to need none must look for it.
    async fn clear_forgotten(self) -> Result<()> {
        let storage = self.files.storage(self.target)?;
        if storage.abilities().writing == Writing::Renamed {
            let _ = storage.remove_file(&self.temporary_beside(self.target)?.path).await;
        }
        Ok(())
    }

    async fn is_left(self) -> Result<bool> {
        let Some(original) = self.source.original else { return Ok(false) };
        Ok(self.files.stat(self.source.place).await?.is_none() && original.is_left().await?)
    }

    pub async fn foresee(self) -> Result<Delivery> {
        let (found, there) = tokio::try_join!(self.find(), self.files.stat(self.target))?;
        let size = Some(found.version.size).filter(|_| found.in_place.is_none_or(|meta| meta.kind != Kind::Folder));
        let (place, skipped) = match there.filter(|_| size.is_some()) {
            Some(there) => match self.landing(found, there).await? {
                Landing::At { target, .. } => (target, false),
                landing => (self.target.clone(), matches!(landing, Landing::Skip)),
            },
            None => (self.target.clone(), false),
        };
        Ok(Delivery { place, size, skipped })
    }

    /// Finishes an effect that happened before a crash, or clears the way to begin again. It must not be called twice:
    /// the journal recalls what stood at the crash, and a temporary file that was cleared away would look published.
    pub async fn recover(self) -> Result<Option<Delivery>> {
        let version_at = async |place: &Place| self.files.version_at(place).await;
        match self.files.journal.recall(self.key) {
            Some(Intent::Publishing { temporary, target, source, .. }) if version_at(&temporary).await?.is_none() => {
                self.finish(target, source).await.map(Some)
            }
            Some(Intent::Writing { temporary } | Intent::Publishing { temporary, .. }) => {
                self.discard(&temporary).await.map(|()| None)
            }
            Some(Intent::Matched { target, source } | Intent::Placed { target, source, .. }) => {
                self.finish(target, source).await.map(Some)
            }
            Some(Intent::Placing { target, before, .. }) => Box::pin(self.go_on_placing(target, before)).await,
            Some(Intent::Renaming { target, source }) => match version_at(self.source.place).await? {
                Some(now) if now == source || version_at(&target).await? != Some(source) => Ok(None),
                _ => self.renamed(target, source).await.map(Some),
            },
            _ => Ok(None),
        }
    }

    pub async fn find(self) -> Result<Found> {
        let Source { place, original } = self.source;
        let kept = |original: &dyn Original| Ok(Found { version: original.version(), in_place: None });
        if let Some(original) = original.filter(|original| original.is_kept() && !self.moves) {
            return kept(original);
        }
        match self.files.stat(place).await? {
            // Some servers remove a file once it is read.
            None => match original {
                Some(original) if original.is_left().await? => kept(original),
                _ => Err(Error::new(Code::Missing, "there is no such file or folder")),
            },
            Some(meta) if original.is_some_and(|original| original.version() != meta.version) => Err(changed()),
            Some(Meta { kind: Kind::Other, .. }) => Err(Error::new(
                Code::Denied,
                "it is not a plain file, or is a link that leads nowhere or out of the root",
            )),
            Some(meta) => Ok(Found { version: meta.version, in_place: Some(meta) }),
        }
    }

    async fn deliver(self, found: Found, target: Place, before: Option<Version>) -> Result<Delivery> {
        let (replace, writing) = (before.is_some(), self.files.storage(&target)?.abilities().writing);
        self.files.journal.making(&target.parent()).await?;
        // A server that refuses the rename may have lost the old file for it. A renamed link would point elsewhere.
        // And a rename onto a hard link of the source does nothing at all.
        if self.moves
            && before != Some(found.version)
            && (writing == Writing::Renamed || writing == Writing::Direct && !replace)
            && self.source.place.location == target.location
            && found.in_place.is_some_and(|meta| !meta.is_link)
        {
            match self.rename(found.version, &target, replace).await {
                Ok(()) => return self.renamed(target, found.version).await,
                Err(error) if error.code == Code::Denied && writing == Writing::Direct => {}
                Err(error) if error.code != Code::Unsupported => return Err(error),
                Err(_) => {}
            }
        }
        if writing != Writing::Renamed {
            return Box::pin(self.place(found, target, before)).await;
        }
        let temporary = self.temporary_beside(&target)?;
        self.files.journal.record(self.key, Intent::Writing { temporary: temporary.clone() }, false).await?;
        Box::pin(self.publish(found.version, &temporary, &target, replace)).await?;
        self.finish(target, found.version).await
    }

    async fn rename(self, version: Version, target: &Place, replace: bool) -> Result<()> {
        let (source, storage) = (&self.source.place.path, self.files.storage(target)?);
        self.record(Intent::Renaming { target: target.clone(), source: version }).await?;
        storage.rename(source, &target.path, replace).await?;
        // A new version can slip in between the look and the rename. It goes back, to have its own run.
        let is_other =
            |now: Version| now.size != version.size || storage.abilities().rename_keeps_time && now != version;
        if self.source.original.is_some()
            && storage.stat(&target.path).await?.is_some_and(|meta| is_other(meta.version))
        {
            storage.rename(&target.path, source, false).await.map_err(|error| error.with_code(Code::Failed))?;
            return Err(changed());
        }
        Ok(())
    }

    async fn renamed(self, target: Place, version: Version) -> Result<Delivery> {
        let (storage, folders) =
            (self.files.storage(&target)?, [target.path.parent(), self.source.place.path.parent()]);
        tokio::try_join!(storage.flush_folder(&folders[0]), storage.flush_folder(&folders[1]))?;
        self.files.journal.removed(self.source.place, version);
        Ok(Delivery { place: target, size: Some(version.size), skipped: false })
    }

    async fn publish(self, source: Version, temporary: &Place, target: &Place, replace: bool) -> Result<()> {
        let storage = self.files.storage(target)?;
        let give_up = async |error: Error| {
            let _ = self.discard(temporary).await;
            Err(error)
        };
        let written = match storage.write(&temporary.path, self.content(source, target).await?, true).await {
            Ok(written) => written,
            Err(error) => return give_up(error).await,
        };
        self.record(Intent::Publishing { temporary: temporary.clone(), target: target.clone(), source, written })
            .await?;
        match storage.rename(&temporary.path, &target.path, replace).await {
            Err(error)
                if matches!(error.code, Code::Denied | Code::Unsupported) && !storage.abilities().cheap_reads =>
            {
                give_up(error.during("the upload cannot be renamed (if the server never renames, set `direct_write`)"))
                    .await
            }
            // If the server went away during the rename, the intent must stand: it may have happened.
            Err(error) if !error.retry => give_up(error).await,
            renamed => renamed.inspect_err(|_| self.files.journal.left_behind(temporary)),
        }
    }

    /// A source that is read in place must still be that version when its last byte has come.
    pub async fn content(self, version: Version, target: &Place) -> Result<Content> {
        let content =
            self.files.content(self.source, version).await?.metered(self.files.journal.meter(target, version.size));
        // A bucket gives the version that has the tag, or none.
        if self.source.original.is_some_and(Original::is_kept) || version.tag != 0 {
            return Ok(content);
        }
        let (storage, path) = (self.files.storage(self.source.place)?, self.source.place.path.clone());
        Ok(content.checked_by(async move {
            if storage.stat(&path).await?.is_some_and(|now| now.version != version) { Err(changed()) } else { Ok(()) }
        }))
    }

    /// The target holds the bytes: makes that durable, and only then removes the source of a move.
    pub async fn finish(self, target: Place, source: Version) -> Result<Delivery> {
        self.files.storage(&target)?.flush_folder(&target.path.parent()).await?;
        if self.moves {
            self.files.remove_version(self.source.place, source).await?;
        }
        Ok(Delivery { place: target, size: Some(source.size), skipped: false })
    }

    /// A missing temporary file means "published" to [`Self::recover`], so that intent is withdrawn first.
    pub async fn discard(self, temporary: &Place) -> Result<()> {
        self.record(Intent::Writing { temporary: temporary.clone() }).await?;
        let removed = self.files.storage(temporary)?.remove_file(&temporary.path).await;
        removed.inspect_err(|_| self.files.journal.left_behind(temporary))
    }

    pub async fn record(self, intent: Intent) -> Result<()> {
        self.files.journal.record(self.key, intent, true).await
    }

    pub fn temporary_beside(self, target: &Place) -> Result<Place> {
        Ok(target.sibling(&self.temporary_name(target)?))
    }

    /// Short, so that it fits wherever the real name does, and with an ending that watchers pass over.
    pub fn temporary_name(self, target: &Place) -> Result<FileName> {
        let hash = crate::lasting_hash(&format!("{} {}", self.files.journal.token(), self.key));
        let dot = if self.files.storage(target)?.abilities().dot_names { "." } else { "" };
        FileName::new(format!("{dot}filewright-{hash:016x}.part"))
    }
}
