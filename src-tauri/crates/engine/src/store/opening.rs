//! Opening the database, and bringing it to this version's format. One that cannot be used is left as it is.

use std::fmt::Display;
use std::path::Path;

use filewright_base::{Code, Error, Result};
use jiff::Timestamp;
use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite_migration::{M, Migrations};

use super::sql::Statements;
use super::{Sql, definitions, failure, logs};
use crate::model::Settings;
use crate::vault::master_key;
use crate::{Home, backup};

pub const DATABASE: &str = "filewright.db";
/// The format is their number. A released one never changes, and `tests/formats` holds a data folder of each.
pub const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("schema/1.sql"))];

pub fn connect(home: &Home) -> Result<Connection> {
    let connection = Connection::open(home.join(DATABASE)).map_err(|error| failure(&error))?;
    connection.set_prepared_statement_cache_capacity(128);
    // Otherwise a statement whose plan could depend on its values is compiled anew for each.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map_err(|error| failure(&error))?;
    Ok(connection)
}

fn unusable(home: &Home, cause: &dyn Display) -> Error {
    Error::new(
        Code::Store,
        format!("{} cannot be opened, and was left as it is: {cause}", home.join(DATABASE).display()),
    )
}

/// It fails for a format above `newest`.
fn format_of(home: &Home, connection: &Connection, newest: usize) -> Result<usize> {
    let read = |()| {
        connection.query_row(
            "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version",
            [],
            |row| row.get(0),
        )
    };
    // Closing would otherwise move the log's pages into the file.
    let has_log = home.join(&format!("{DATABASE}-wal")).exists();
    let keep_log = |keep| connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep).map(drop);
    let format: u32 = keep_log(has_log).and_then(read).map_err(|error| unusable(home, &super::in_words(&error)))?;
    if format as usize > newest {
        return Err(unusable(home, &"a newer Filewright has used it; install that version"));
    }
    keep_log(false).map(|()| format as usize).map_err(|error| failure(&error))
}

pub fn open(home: &Home, migrations: &[M<'_>]) -> Result<Connection> {
    // An empty ledger would run every file again.
    if home.join(master_key::FILE).exists() && !home.join(DATABASE).metadata().is_ok_and(|file| file.len() > 0) {
        let advice = "it is missing or empty; use `filewright restore`, or remove master.key beside it to begin anew";
        return Err(unusable(home, &advice));
    }
    let mut connection = connect(home)?;
    let format = format_of(home, &connection, migrations.len())?;
    if (1..migrations.len()).contains(&format) {
        backup::write_before(home, &format!("format-{format}"))?;
    }
    // Vacuuming can be chosen only before the first table is made.
    let first = if format == 0 { "PRAGMA auto_vacuum = INCREMENTAL;" } else { "" };
    let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216;";
    connection.execute_batch(&format!("{first} {settings}")).map_err(|error| failure(&error))?;
    if format < migrations.len() {
        Migrations::from_slice(migrations).to_latest(&mut connection).map_err(|error| unusable(home, &error))?;
    }
    Ok(connection)
}

/// The database at one moment, as a new file.
pub fn snapshot(home: &Home, to: &Path) -> Result<()> {
    connect(home)?.execute("VACUUM INTO ?", [to.to_string_lossy()]).map(drop).map_err(|error| failure(&error))
}

/// Its ledger is behind the folders, so nothing may run until the user has looked. Gives the unfinished runs.
pub fn prepare_restored(home: &Home, now: Timestamp) -> Result<Vec<i64>> {
    let db = open(home, MIGRATIONS)?;
    let prepare = || -> Sql<Vec<i64>> {
        definitions::put_settings(&db, &Settings { enabled: Some(false), ..definitions::settings(&db)? })?;
        logs::audit(&db, now, "backup.restored", "", None, "")?;
        db.all("SELECT id FROM runs WHERE finished_at IS NULL ORDER BY id", [], |row| row.get(0))
    };
    let unfinished = prepare().map_err(|error| failure(&error))?;
    db.close().map_err(|(_, error)| failure(&error))?;
    verify(home).map(|()| unfinished)
}

/// Reads every page.
pub fn verify(home: &Home) -> Result<()> {
    let verdict: Sql<String> = connect(home)?.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0));
    match verdict.map_err(|error| failure(&error))?.as_str() {
        "ok" => Ok(()),
        fault => Err(Error::failed(format!("its database is damaged: {fault}"))),
    }
}
