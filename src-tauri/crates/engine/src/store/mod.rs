//! SQLite in WAL mode, with one writer. The other files here hold the statements, by subject.

pub mod deeds;
pub mod definitions;
pub mod drafts;
pub mod history;
pub mod journal;
pub mod ledger;
pub mod leftovers;
pub mod logs;
pub mod mail;
mod opening;
pub mod own_files;
mod readers;
pub mod reruns;
pub mod retention;
pub mod runs;
pub mod schedules;
mod sql;
pub mod totals;
mod writer;

use filewright_base::{Code, Error, Result};
use rusqlite::{Connection, ErrorCode};
use tokio::sync::watch;

pub use self::opening::{DATABASE, prepare_restored, snapshot, verify};
#[cfg(test)]
pub use self::opening::{MIGRATIONS, open};
use self::readers::Readers;
use self::writer::Writer;
pub use self::writer::{Chain, Commit, Durability};
use crate::Home;

pub type Sql<T> = rusqlite::Result<T>;

pub struct Store {
    readers: Readers,
    writer: Writer,
    #[cfg(test)]
    probe: Option<std::sync::Arc<crate::tests::probe::Probe>>,
}

impl Store {
    pub fn open(home: &Home) -> Result<Self> {
        let connection = opening::open(home, opening::MIGRATIONS)?;
        Ok(Self {
            readers: Readers::start([opening::connect(home)?, opening::connect(home)?])?,
            writer: Writer::start(connection, &home.join(DATABASE))?,
            #[cfg(test)]
            probe: home.probe.clone(),
        })
    }

    /// Sees one moment of the database, with every commit that was awaited before.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Sql<T> + Send + 'static,
    ) -> Result<T> {
        self.readers.read(query).await
    }

    /// Queues the change at once, whether or not the commit is awaited. Changes are made in the order queued.
    pub fn write<T: Send + 'static>(
        &self,
        durability: Durability,
        change: impl FnOnce(&Connection) -> Sql<T> + Send + 'static,
    ) -> Commit<T> {
        self.write_in(None, durability, change)
    }

    pub fn write_in<T: Send + 'static>(
        &self,
        chain: Option<Chain>,
        durability: Durability,
        change: impl FnOnce(&Connection) -> Sql<T> + Send + 'static,
    ) -> Commit<T> {
        #[cfg(test)]
        let change = {
            let probe = self.probe.clone();
            move |db: &Connection| probe.map_or(Ok(()), |probe| probe.at_change(durability)).and_then(|()| change(db))
        };
        self.writer.write(chain, durability, change)
    }

    /// Why commits have just failed. A full disk cannot be stored as a problem.
    pub fn trouble(&self) -> Option<Error> {
        self.writer.trouble()
    }

    /// Marked after each commit.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.writer.changes()
    }

    /// Blocks until all that was queued is on disk.
    pub fn close(&self) {
        self.readers.close();
        self.writer.close();
    }
}

/// For a change whose work on a file beside the database has failed.
pub fn beside_sql(error: std::io::Error) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}

fn in_words(error: &rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => "its disk is full".to_owned(),
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            "it is damaged; use `filewright restore`".to_owned()
        }
        Some(ErrorCode::SystemIoFailure) => "its disk is full or faulty".to_owned(),
        _ => error.to_string(),
    }
}

fn failure(error: &rusqlite::Error) -> Error {
    Error::new(Code::Store, format!("the database in the data folder failed: {}", in_words(error)))
}
