//! The file that started a run, and the run's own copy of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::{Code, Error, Result};
use filewright_steps::FileEvent;
use filewright_storage::{Content, Held, Locations, Original, Place, Turns, Version};
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::SampleBytes;
use super::copies::{CopyName, MOST_SMALL_BYTES};

use crate::engine::Engine;
use crate::model::Automation;
use crate::store::Durability;
use crate::store::runs::{self, RunRow};

/// How long a look at a file holds good: briefly where another costs little.
const FRESH_FOR: [Duration; 2] = [Duration::from_secs(3), Duration::from_millis(100)];

/// An automation that takes the file away fetches it for this run too, and both would write one file.
static FETCHING: Turns = Turns::new();

pub struct OriginalFile {
    engine: Arc<Engine>,
    run: i64,
    name: CopyName,
    pub place: Place,
    pub version: Version,
    /// Whether the run is known to need a copy.
    pub is_wanted: bool,
    is_cheap_to_read: bool,
    copy: OnceCell<Copy>,
    /// The copy stands for the file, which the server removed as it was read, or another automation took.
    is_consumed: AtomicBool,
    /// When the file was last seen in its place.
    seen: Mutex<Option<Instant>>,
}

pub enum Copy {
    Small(Bytes),
    OnDisk,
}

impl OriginalFile {
    pub async fn of(engine: &Arc<Engine>, row: &RunRow, automation: &Automation) -> Result<Option<Self>> {
        let Some((place, version)) = row.file.clone().filter(|_| row.event != FileEvent::Deleted && !row.is_folder)
        else {
            return Ok(None);
        };
        let place = row.found_at.clone().unwrap_or(place);
        let (run, is_cheap_to_read) =
            (row.id, engine.storage(&place.location).is_ok_and(|storage| storage.abilities().cheap_reads));
        let step_reads = || automation.all_steps().any(|step| step.enabled && step.action().traits().reads_file);
        let is_read = automation.trigger.read().is_some() || automation.trigger.scan().is_some();
        let is_wanted = is_read || !is_cheap_to_read && step_reads();
        let copy = stored_copy(engine, row).await?;
        let (copy, is_consumed, seen) = (OnceCell::new_with(copy), row.file_consumed.into(), Mutex::default());
        Ok(Some(Self {
            engine: engine.clone(),
            run,
            name: CopyName::of(row),
            place,
            version,
            is_wanted,
            is_cheap_to_read,
            copy,
            is_consumed,
            seen,
        }))
    }

    /// For a dry run, which stores no copy.
    pub fn of_sample(engine: &Arc<Engine>, SampleBytes { place, version, bytes }: SampleBytes) -> Self {
        let (copy, is_consumed, seen) = (OnceCell::new_with(bytes.map(Copy::Small)), false.into(), Mutex::default());
        Self {
            engine: engine.clone(),
            run: 0,
            name: CopyName::of(&RunRow::default()),
            place,
            version,
            is_wanted: false,
            is_cheap_to_read: true,
            copy,
            is_consumed,
            seen,
        }
    }

    /// Fails if the file has been corrected or withdrawn since its run was queued.
    pub async fn is_current(&self) -> Result<()> {
        let is_fresh =
            self.seen.lock().is_some_and(|seen| seen.elapsed() < FRESH_FOR[usize::from(self.is_cheap_to_read)]);
        if is_fresh || self.is_consumed.load(Ordering::Relaxed) {
            return Ok(());
        }
        match self.is_in_place().await {
            // Some servers remove a file only a while after it was read, and the copy is then the only one.
            Err(error) if error.code == Code::Missing && self.is_kept() && !self.is_cheap_to_read => Ok(()),
            Err(error) if !error.retry && self.take_what_was_left().await? => Ok(()),
            other => other,
        }
    }

    /// The copy that another automation has made for this run since it was prepared.
    async fn left_copy(&self) -> Result<Option<Copy>> {
        let run = self.run;
        let row = self.engine.store.read(move |db| runs::get(db, run)).await?;
        let Some(row) = row.filter(|row| row.file_consumed) else { return Ok(None) };
        Ok(stored_copy(&self.engine, &row).await?.inspect(|_| self.is_consumed.store(true, Ordering::Relaxed)))
    }

    async fn take_what_was_left(&self) -> Result<bool> {
        Ok(self.left_copy().await?.map(|copy| self.copy.set(copy)).is_some())
    }

    pub async fn is_in_place(&self) -> Result<()> {
        match self.engine.storage(&self.place.location)?.stat(&self.place.path).await? {
            Some(meta) if meta.version == self.version => {
                *self.seen.lock() = Some(Instant::now());
                Ok(())
            }
            Some(_) => Err(Error::new(Code::Changed, "the file has changed")),
            None => Err(Error::new(Code::Missing, "the file is gone")),
        }
    }

    /// Whether a local file is gone.
    pub async fn is_lost(&self) -> bool {
        self.is_cheap_to_read && self.is_in_place().await.is_err_and(|error| error.code == Code::Missing)
    }

    pub async fn fetch(&self) -> Result<&Copy> {
        let fetch = async || match Box::pin(self.download()).await {
            Err(error) if !error.retry => self.left_copy().await?.ok_or(error),
            fetched => fetched,
        };
        let fetched = self.copy.get_or_try_init(fetch).await;
        // The run waits for room, and does not fail.
        let fetched = fetched.map_err(|error| match error.code {
            Code::Full => error.during("the data folder has no room for a copy").with_code(Code::Store),
            _ => error,
        });
        fetched.map_err(|error| error.during(format!("cannot fetch {}", self.place)))
    }

    /// The copy is flushed, since the server may have removed the file as it was read.
    async fn download(&self) -> Result<Copy> {
        let (engine, run, is_small) = (&self.engine, self.run, self.version.size <= MOST_SMALL_BYTES);
        let _turn = if is_small { None } else { Some(FETCHING.take(run).await) };
        if !is_small && engine.own_files().stat(&self.name.rooted("")).await?.is_some() {
            return Ok(Copy::OnDisk);
        }
        self.is_in_place().await?;
        let content = engine.storage(&self.place.location)?.read(&self.place.path, self.version).await?;
        let content = content.metered(engine.active.transfers.meter(run, &self.place, self.version.size));
        let verify_again = async || match self.is_in_place().await {
            // A server may remove a file as it is read, or allow no look after that.
            Err(error) if error.code != Code::Changed && !self.is_cheap_to_read => {
                self.is_consumed.store(true, Ordering::Relaxed);
                engine.store.write(Durability::Committed, move |db| runs::note_file_consumed(db, run)).await
            }
            other => other,
        };
        if is_small {
            let bytes = content.into_bytes().await?;
            verify_again().await?;
            let stored = bytes.clone();
            engine.store.write(Durability::Flushed, move |db| runs::put_copy(db, run, &stored)).await?;
            return Ok(Copy::Small(bytes));
        }
        let (temporary, whole) = (self.name.rooted(".part"), self.name.rooted(""));
        if let Err(error) = async {
            engine.own_files().write(&temporary, content, true).await?;
            verify_again().await
        }
        .await
        {
            engine.own_files().remove_file(&temporary).await?;
            return Err(error);
        }
        engine.own_files().rename(&temporary, &whole, true).await?;
        engine.own_files().flush_folder(&whole.parent()).await.map(|()| Copy::OnDisk)
    }

    /// The copy, for a reader.
    pub async fn held(&self) -> Result<Held> {
        Ok(match self.fetch().await? {
            Copy::Small(bytes) => Held::Bytes(bytes.clone()),
            Copy::OnDisk => Held::File(self.name.path(&self.engine.home)),
        })
    }

    pub fn is_on_disk(&self) -> bool {
        matches!(self.copy.get(), Some(Copy::OnDisk))
    }

    pub async fn remove_from_disk(&self) -> Result<()> {
        self.engine.own_files().remove_file(&self.name.rooted("")).await
    }
}

async fn stored_copy(engine: &Engine, row: &RunRow) -> Result<Option<Copy>> {
    let run = row.id;
    Ok(if row.has_small_copy {
        Some(Copy::Small(engine.store.read(move |db| runs::copy(db, run)).await?.into()))
    } else if row.file.as_ref().is_some_and(|(_, version)| version.size > MOST_SMALL_BYTES) {
        engine.own_files().stat(&CopyName::of(row).rooted("")).await?.map(|_| Copy::OnDisk)
    } else {
        None
    })
}

#[async_trait]
impl Original for OriginalFile {
    fn place(&self) -> &Place {
        &self.place
    }

    fn version(&self) -> Version {
        self.version
    }

    fn is_kept(&self) -> bool {
        self.copy.initialized()
    }

    fn kept_file(&self) -> Option<PathBuf> {
        self.is_on_disk().then(|| self.name.path(&self.engine.home))
    }

    async fn is_left(&self) -> Result<bool> {
        Ok(self.is_kept() || self.take_what_was_left().await?)
    }

    async fn kept(&self) -> Result<Option<Content>> {
        if self.is_cheap_to_read && !self.is_kept() {
            return Ok(None);
        }
        Ok(Some(match self.fetch().await? {
            Copy::Small(bytes) => Content::of_bytes(bytes.clone(), self.version.modified),
            Copy::OnDisk => self.engine.own_files().read(&self.name.rooted(""), self.version).await?,
        }))
    }
}
