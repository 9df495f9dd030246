//! Temporary files that could not be removed, since their server was away.

use filewright_storage::{Place, RootedPath};
use rusqlite::{Connection, params};

use super::Sql;
use super::sql::Statements;

pub fn note(db: &Connection, place: &Place, run: i64) -> Sql<()> {
    db.run("REPLACE INTO leftovers VALUES (?, ?, ?)", params![place.location, place.path.as_str(), run]).map(drop)
}

/// Those that the run was still writing.
pub fn note_unfinished(db: &Connection, run: i64) -> Sql<()> {
    let sql = "REPLACE INTO leftovers SELECT temporary ->> 'location', temporary ->> 'path', run
               FROM (SELECT intent -> '$.writing.temporary' AS temporary, run FROM intents WHERE run = ? AND json_valid(intent))
               WHERE temporary IS NOT NULL";
    db.run(sql, [run]).map(drop)
}

/// A run that goes on sees to its own.
pub fn take(db: &Connection, location: &str) -> Sql<Vec<RootedPath>> {
    let sql = "DELETE FROM leftovers WHERE location = ?
               AND NOT EXISTS (SELECT 1 FROM runs WHERE id = run AND finished_at IS NULL) RETURNING path";
    db.all(sql, [location], |row| row.get(0).map(RootedPath::from_store))
}
