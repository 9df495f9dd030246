//! One file from the bytes of another.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use filewright_base::{Error, Result};
use filewright_storage::{AtHand, FileName, Flushing, IfExists, Meter, Place};
use tokio::task::spawn_blocking;

use crate::{Context, FileFacts, Outcome, PathTemplate};

/// The run's timeout drops a step, and its threads must then end too.
#[derive(Default)]
pub struct Awaited(Arc<AtomicBool>);

#[derive(Clone, Debug)]
pub struct Abandoned(Arc<AtomicBool>);

impl Awaited {
    pub fn watch(&self) -> Abandoned {
        Abandoned(self.0.clone())
    }
}

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Abandoned {
    pub fn is_so(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// It counts what is read, and fails once nobody waits for the work.
#[derive(Debug)]
pub struct Watched<R> {
    pub bytes: R,
    pub meter: Option<Meter>,
    pub abandoned: Abandoned,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.abandoned.is_so() {
            return Err(io::Error::other("the step was cut off"));
        }
        let length = self.bytes.read(buffer)?;
        self.meter.as_ref().map(|meter| meter.fetch_add(length as u64, Ordering::Relaxed));
        Ok(length)
    }
}

pub fn create(path: &Path) -> Result<Flushing> {
    Ok(Flushing::new(File::create(path)?))
}

/// Another thread writes, and at the end flushes, while `work` goes on.
fn write_behind(mut file: Flushing, work: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    struct Handing(mpsc::SyncSender<Vec<u8>>);

    impl Write for Handing {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let (sender, chunks) = mpsc::sync_channel::<Vec<u8>>(8);
    let writing = std::thread::spawn(move || {
        chunks.iter().try_for_each(|chunk| file.write_all(&chunk)).and_then(|()| file.flush())
    });
    let worked = work(&mut Handing(sender));
    // A failure to write is the cause of the other.
    writing.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))?;
    worked
}

impl Context<'_> {
    pub(crate) async fn at_hand(&self, place: &Place) -> Result<AtHand> {
        self.require_real(place)?;
        self.files().at_hand(self.source(place), u64::MAX).await
    }

    pub(crate) async fn bytes_of(&self, place: &Place, most: u64) -> Result<Vec<u8>> {
        self.require_real(place)?;
        if self.files().look(self.source(place)).await?.is_some_and(|meta| meta.version.size > most) {
            return Err(Error::failed(format!("{place} is past the limit of {} MB", most >> 20)));
        }
        let (file, mut bytes) = (self.at_hand(place).await?, Vec::new());
        let held = file.held.clone();
        let bytes = spawn_blocking(move || held.open()?.take(most).read_to_end(&mut bytes).map(|_| bytes)).await??;
        self.files().confirm(&file).await.map(|()| bytes)
    }

    /// The file gets `name` in the folder that `to` names, or else in that of its source.
    pub(crate) fn target_or_beside(&self, to: Option<&PathTemplate>, file: &FileFacts, name: String) -> Result<Place> {
        let (name, beside) = (FileName::new(name)?, &file.place);
        let target = to.map_or_else(
            || Ok(beside.sibling(&name)),
            |to| to.render_target(self.scope(Some(file)), self.facts.location_of(file), Some(name.clone())),
        )?;
        self.show_path(&target);
        match target == *beside {
            true => Err(Error::failed(format!("the result would have the name of its source, {target}; set `to`"))),
            false => Ok(target),
        }
    }

    /// `work` is given the source's bytes, their number, and where to write.
    pub(crate) async fn make_from(
        &self,
        verb: &str,
        source: &Place,
        target: &Place,
        if_exists: IfExists,
        work: impl FnOnce(Watched<Box<dyn filewright_storage::Seekable>>, u64, &mut dyn Write) -> Result<()>
        + Send
        + 'static,
    ) -> Result<Outcome> {
        let write = async |path: Option<PathBuf>| {
            let Some(path) = path else { return Ok(()) };
            let (file, awaited) = (self.at_hand(source).await?, Awaited::default());
            let (held, size, abandoned) = (file.held.clone(), file.version.size, awaited.watch());
            let meter = self.journal.meter(target, size);
            let make = move || {
                write_behind(create(&path)?, |to| work(Watched { bytes: held.open()?, meter, abandoned }, size, to))
            };
            let worked = spawn_blocking(make).await?;
            self.files().confirm(&file).await?;
            worked.map_err(|error| error.during(format!("cannot {verb} {source}")))
        };
        self.produce("", target, if_exists, write).await.map(Outcome::made)
    }
}
