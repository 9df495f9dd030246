//! The copies that runs keep of their files: small ones in the database, and the others in a folder.

use std::io::Write;
use std::path::PathBuf;

use bytes::{Bytes, BytesMut};
use filewright_base::Result;
use filewright_storage::{FileName, Flushing, Kind, Meta, Place, RootedPath, Version};
use futures::{Stream, StreamExt, TryStreamExt, stream};
use rusqlite::Connection;
use tempfile::{NamedTempFile, TempPath};
use tokio::runtime::Handle;

use crate::Home;
use crate::engine::Engine;
use crate::store::runs::{self, Arrival, RunRow};
use crate::store::{self, Sql};

/// A copy up to this size goes into the database, where it shares a flush with others.
pub const MOST_SMALL_BYTES: u64 = 256 << 10;
pub const COPIES: &str = "copies";

/// The id of a run that was never stored is given out again, so the name holds its seed too.
#[derive(Clone, PartialEq)]
pub struct CopyName(String);

impl CopyName {
    pub fn of(row: &RunRow) -> Self {
        Self(format!("{}.{}", row.id, row.seed.simple()))
    }

    pub fn run_in(name: &FileName) -> Option<i64> {
        name.as_str().split('.').next()?.parse().ok()
    }

    pub fn is(&self, name: &FileName) -> bool {
        self.0 == name.as_str()
    }

    pub fn rooted(&self, ending: &str) -> RootedPath {
        RootedPath::from_store(format!("/{COPIES}/{}{ending}", self.0))
    }

    pub fn path(&self, home: &Home) -> PathBuf {
        home.join(COPIES).join(&self.0)
    }
}

/// A file that was sent or mailed, on its way to being its run's copy.
pub struct Received {
    name: FileName,
    pub size: u64,
    body: Body,
}

enum Body {
    Small(Bytes),
    Flushed(TempPath),
}

impl Received {
    pub async fn from(
        engine: &Engine,
        name: FileName,
        chunks: impl Stream<Item = Result<Bytes>> + Send + 'static,
    ) -> Result<Self> {
        let (mut chunks, mut start) = (Box::pin(chunks), BytesMut::new());
        while start.len() as u64 <= MOST_SMALL_BYTES {
            match chunks.try_next().await? {
                Some(chunk) => start.extend_from_slice(&chunk),
                None => return Ok(Self { name, size: start.len() as u64, body: Body::Small(start.freeze()) }),
            }
        }
        let (mut chunks, scratch) = (stream::iter([Ok(start.freeze())]).chain(chunks), engine.surroundings().scratch);
        let write = move || {
            let (file, path) = NamedTempFile::new_in(scratch)?.into_parts();
            let (mut file, mut size) = (Flushing::new(file), 0);
            while let Some(chunk) = Handle::current().block_on(chunks.try_next())? {
                file.write_all(&chunk)?;
                size += chunk.len() as u64;
            }
            file.flush()?;
            Ok(Self { name, size, body: Body::Flushed(path) })
        };
        tokio::task::spawn_blocking(write).await?
    }

    pub fn enqueue(self, db: &Connection, home: &Home, arrival: Arrival) -> Sql<i64> {
        let meta = Meta::new(Kind::File, Version::new(self.size, arrival.at.as_nanosecond() as i64));
        let id = runs::enqueue(db, &arrival.about(Place::nowhere(&self.name), meta))?;
        runs::note_file_consumed(db, id)?;
        match self.body {
            Body::Small(bytes) => runs::put_copy(db, id, &bytes)?,
            Body::Flushed(file) => {
                let name = CopyName::of(&runs::get(db, id)?.unwrap_or_default());
                let moved = file.persist(name.path(home)).map_err(|failed| failed.error);
                moved.and_then(|()| home.flush(COPIES)).map_err(store::beside_sql)?;
            }
        }
        Ok(id)
    }
}
