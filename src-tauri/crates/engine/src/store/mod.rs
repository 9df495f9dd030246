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
pub mod own_files;
mod readers;
pub mod reruns;
pub mod retention;
pub mod runs;
pub mod schedules;
mod sql;
mod writer;

use std::path::Path;

use filewright_base::{Code, Error, Result};
use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};
use tokio::sync::watch;

use self::readers::Readers;
use self::writer::Writer;
pub use self::writer::{Commit, Durability};

pub type Sql<T> = rusqlite::Result<T>;

const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("schema/1.sql"))];

pub struct Store {
    readers: Readers,
    writer: Writer,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let unusable = |cause: &dyn std::fmt::Display| {
            Error::new(Code::Store, format!("{} cannot be opened: {cause}", path.display()))
        };
        let connect = || {
            let connection = Connection::open(path)?;
            connection.set_prepared_statement_cache_capacity(64);
            Sql::Ok(connection)
        };
        let mut connection = connect().map_err(|error| unusable(&error))?;
        let version: u32 =
            connection.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(|error| unusable(&error))?;
        if version as usize > MIGRATIONS.len() {
            return Err(unusable(&"a newer Filewright has used it; install that version"));
        }
        // Vacuuming can be chosen only before the first table is made.
        let first = if version == 0 { "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;" } else { "" };
        connection.execute_batch(&format!("{first} PRAGMA synchronous = NORMAL;")).map_err(|error| unusable(&error))?;
        if (version as usize) < MIGRATIONS.len() {
            Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|error| unusable(&error))?;
        }
        let reader = || connect().map_err(|error| unusable(&error));
        Ok(Self { readers: Readers::start([reader()?, reader()?])?, writer: Writer::start(connection, path)? })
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
        self.writer.write(durability, change)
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

fn failure(cause: &dyn std::fmt::Display) -> Error {
    Error::new(Code::Store, format!("the database in the data folder failed: {cause}"))
}
