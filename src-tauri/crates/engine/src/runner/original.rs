//! The file that started a run, and the run's own copy of it.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::{Code, Error, Result};
use filewright_formats::Source;
use filewright_storage::{Content, Locations, Original, Place, RootedPath, Storage, Version};
use tokio::sync::OnceCell;

use crate::engine::Engine;
use crate::model::Automation;
use crate::store::Durability;
use crate::store::runs::{self, RunRow};

/// A copy up to this size goes into the database, where it shares a flush with others.
const MOST_SMALL_BYTES: u64 = 256 << 10;

pub struct OriginalFile {
    engine: Arc<Engine>,
    run: i64,
    pub place: Place,
    pub version: Version,
    /// Whether the run is known to need a copy.
    pub is_wanted: bool,
    is_cheap_to_read: bool,
    copy: OnceCell<Copy>,
}

pub enum Copy {
    Small(Bytes),
    OnDisk,
}

impl OriginalFile {
    pub async fn of(engine: &Arc<Engine>, row: &RunRow, automation: &Automation) -> Result<Option<Self>> {
        let Some((place, version)) = row.file.clone() else { return Ok(None) };
        let (run, is_cheap_to_read) = (row.id, engine.storage(&place.location)?.abilities().cheap_reads);
        let step_reads = || automation.all_steps().any(|step| step.enabled && step.action().traits().reads_file);
        let is_wanted = automation.trigger.read().is_some() || !is_cheap_to_read && step_reads();
        let copy = if row.has_small_copy {
            Some(Copy::Small(engine.store.read(move |db| runs::copy(db, run)).await?.into()))
        } else if version.size > MOST_SMALL_BYTES {
            engine.own_files.stat(&on_disk(run, "")?).await?.map(|_| Copy::OnDisk)
        } else {
            None
        };
        Ok(Some(Self {
            engine: engine.clone(),
            run,
            place,
            version,
            is_wanted,
            is_cheap_to_read,
            copy: OnceCell::new_with(copy),
        }))
    }

    /// Fails unless the run can have the version that it was queued for.
    pub async fn verify(&self) -> Result<()> {
        if self.is_kept() {
            return Ok(());
        }
        match self.engine.storage(&self.place.location)?.stat(&self.place.path).await? {
            Some(meta) if meta.version == self.version => Ok(()),
            Some(_) => Err(Error::new(Code::Changed, "the file has changed")),
            None => Err(Error::new(Code::Missing, "the file is gone")),
        }
    }

    pub async fn fetch(&self) -> Result<&Copy> {
        let fetched = self.copy.get_or_try_init(|| Box::pin(self.download())).await;
        fetched.map_err(|error| error.during(format!("cannot fetch {}", self.place)))
    }

    /// The copy is flushed, since the server may have removed the file as it was read.
    async fn download(&self) -> Result<Copy> {
        self.verify().await?;
        let (engine, run) = (&self.engine, self.run);
        let content = engine.storage(&self.place.location)?.read(&self.place.path, self.version).await?;
        // A server may allow no look after a read. Its files are checked again before they are moved.
        let verify_again = async || if self.is_cheap_to_read { self.verify().await } else { Ok(()) };
        if self.version.size <= MOST_SMALL_BYTES {
            let bytes = content.into_bytes().await?;
            verify_again().await?;
            let stored = bytes.clone();
            engine.store.write(Durability::Flushed, move |db| runs::put_copy(db, run, &stored)).await?;
            return Ok(Copy::Small(bytes));
        }
        let (temporary, whole) = (on_disk(run, ".part")?, on_disk(run, "")?);
        if let Err(error) = async { engine.own_files.write(&temporary, content).await.and(verify_again().await) }.await
        {
            engine.own_files.remove_file(&temporary).await?;
            return Err(error);
        }
        engine.own_files.rename(&temporary, &whole, true).await?;
        engine.own_files.flush_folder(&whole.parent()).await.map(|()| Copy::OnDisk)
    }

    /// The copy, for a reader.
    pub async fn source(&self) -> Result<Arc<dyn Source>> {
        Ok(match self.fetch().await? {
            Copy::Small(bytes) => Arc::new(bytes.clone()),
            Copy::OnDisk => Arc::new(DiskCopy(self.engine.home.join(&on_disk(self.run, "")?.as_str()[1..]))),
        })
    }

    pub fn is_on_disk(&self) -> bool {
        matches!(self.copy.get(), Some(Copy::OnDisk))
    }

    pub async fn remove_from_disk(&self) -> Result<()> {
        self.engine.own_files.remove_file(&on_disk(self.run, "")?).await
    }
}

fn on_disk(run: i64, ending: &str) -> Result<RootedPath> {
    RootedPath::parse(&format!("/copies/{run}{ending}"))
}

#[async_trait]
impl Original for OriginalFile {
    fn version(&self) -> Version {
        self.version
    }

    fn is_kept(&self) -> bool {
        self.copy.initialized()
    }

    async fn kept(&self) -> Result<Option<Content>> {
        if self.is_cheap_to_read && !self.is_kept() {
            return Ok(None);
        }
        Ok(Some(match self.fetch().await? {
            Copy::Small(bytes) => Content::of_bytes(bytes.clone(), self.version.modified),
            Copy::OnDisk => self.engine.own_files.read(&on_disk(self.run, "")?, self.version).await?,
        }))
    }
}

struct DiskCopy(PathBuf);

impl Source for DiskCopy {
    fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(File::open(&self.0)?))
    }
}
