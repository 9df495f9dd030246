//! Files on this machine's disk, for work that reads more than once or does not know its result's size.

use bytes::Bytes;
use filewright_base::{Code, Error, Result};
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use tempfile::{NamedTempFile, TempPath};
use tokio::task::spawn_blocking;

use super::transfer::Transfer;
use super::{Clash, Delivery, Files, Intent, Original, Source, Streamed, changed};
use crate::content::CHUNK_BYTES;
use crate::{Content, Kind, Place, Version};

/// A source's bytes, for as long as this lives.
pub struct AtHand {
    pub held: Held,
    pub version: Version,
    /// Set where it is read in its own place, and so can change.
    in_place: Option<Place>,
    _copy: Option<TempPath>,
}

#[derive(Clone)]
pub enum Held {
    File(PathBuf),
    Bytes(Bytes),
}

pub trait Seekable: Read + Seek + Send + std::fmt::Debug {}

impl<T: Read + Seek + Send + std::fmt::Debug> Seekable for T {}

impl Held {
    /// Call it where blocking is allowed.
    pub fn open(&self) -> io::Result<Box<dyn Seekable>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(path)?),
            Self::Bytes(bytes) => Box::new(Cursor::new(bytes.clone())),
        })
    }
}

impl Files<'_> {
    /// `most` is how much of a remote file is enough.
    pub async fn at_hand(self, source: Source<'_>, most: u64) -> Result<AtHand> {
        self.fetch(source, most).await.map_err(|error| error.during(format!("cannot read {}", source.place)))
    }

    async fn fetch(self, source: Source<'_>, most: u64) -> Result<AtHand> {
        let version = match self.look(source).await? {
            None => return Err(Error::new(Code::Missing, "there is no such file")),
            Some(meta) if meta.kind != Kind::File => return Err(Error::failed("it is not a plain file")),
            Some(meta) if source.original.is_some_and(|original| original.version() != meta.version) => {
                return Err(changed());
            }
            Some(meta) => meta.version,
        };
        let at_hand = |held, in_place, _copy| Ok(AtHand { held, version, in_place, _copy });
        let (kept, own_path) = (
            source.original.filter(|original| original.is_kept()),
            self.storage(source.place)?.os_path(&source.place.path),
        );
        match (kept.map(Original::kept_file), own_path) {
            (Some(Some(copy)), _) => return at_hand(Held::File(copy), None, None),
            (None, Some(path)) => return at_hand(Held::File(path), Some(source.place.clone()), None),
            _ => {}
        }
        let mut content = self.content(source, version).await?;
        if version.size <= CHUNK_BYTES / 16 || most < version.size {
            return at_hand(Held::Bytes(content.start(most).await?), None, None);
        }
        let (mut copy, meter) =
            (NamedTempFile::new_in(self.locations.scratch())?, self.journal.meter(source.place, version.size));
        let copy = spawn_blocking(move || content.metered(meter).write_to(&mut copy).map(|()| copy.into_temp_path()))
            .await??;
        at_hand(Held::File(copy.to_path_buf()), None, Some(copy))
    }

    /// Fails if it has changed since it was taken in hand.
    pub async fn confirm(self, file: &AtHand) -> Result<()> {
        let Some(place) = &file.in_place else { return Ok(()) };
        match self.version_at(place).await? {
            Some(now) if now != file.version => {
                Err(Error::new(Code::Changed, format!("{place} changed while it was read")))
            }
            _ => Ok(()),
        }
    }

    /// `write` fills the file that it is given, and flushes it. That then goes to `target` as any other file does.
    /// `key` tells apart the files of one step.
    pub async fn produce<F: Future<Output = Result<()>>>(
        self,
        key: &str,
        target: &Place,
        clash: Clash,
        write: impl FnOnce(PathBuf) -> F,
    ) -> Result<Delivery> {
        let (storage, own_key) = (self.storage(target)?, format!("{key} staged"));
        let failed = |error: Error| error.during(format!("cannot write {target}"));
        let plan = Transfer {
            files: self,
            key: &own_key,
            source: Source { place: target, original: None },
            target,
            clash,
            moves: false,
        };
        let staged = plan.temporary_beside(target)?;
        let Some(os_path) = storage.os_path(&staged.path) else {
            let plan = Transfer { key, ..plan };
            // To judge a direct upload that was cut off, its bytes are needed.
            let was_placing = matches!(self.journal.recall(key), Some(Intent::Placing { .. }));
            if !was_placing && let Some(delivery) = plan.recover().await.map_err(failed)? {
                return Ok(delivery);
            }
            let copy = NamedTempFile::new_in(self.locations.scratch())?.into_temp_path();
            write(copy.to_path_buf()).await?;
            let (version, held) = (Version::new(copy.metadata()?.len(), 0), Held::File(copy.to_path_buf()));
            let made = Streamed { place: target.clone(), version, open: Arc::new(move || Ok(held.open()?)) };
            let upload = Transfer { source: Source { place: target, original: Some(&made) }, ..plan };
            return if was_placing { upload.any().await } else { upload.afresh(None).await }.map_err(failed);
        };
        // Beside its target, the file needs only a rename.
        let renaming = Transfer { key, source: Source { place: &staged, original: None }, moves: true, ..plan };
        let delivered = async {
            if let Some(delivery) = renaming.recover().await.map_err(failed)? {
                return Ok(delivery);
            }
            self.journal.making(&target.parent()).await?;
            let withdraws = self.journal.recall(key).is_some();
            self.journal.record(key, Intent::Writing { temporary: staged.clone() }, withdraws).await?;
            storage.write(&staged.path, Content::of_bytes(Bytes::new(), 0), true).await.map_err(failed)?;
            // It goes if the step is dropped here. Later on, a missing one would pass for renamed.
            let mut unfinished = TempPath::try_from_path(&os_path)?;
            write(os_path).await?;
            unfinished.disable_cleanup(true);
            renaming.afresh(None).await.map_err(failed)
        };
        let delivered = delivered.await;
        let cleared = storage.remove_file(&staged.path).await;
        delivered.and_then(|delivery| cleared.map(|()| delivery))
    }
}
