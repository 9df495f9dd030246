//! Unsaved work in the builder. It is sealed like a secret, because it may hold one.

use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::Sql;
use super::sql::{Columns, Statements};

pub fn all(db: &Connection) -> Sql<Vec<(String, Vec<u8>, Timestamp)>> {
    db.all("SELECT * FROM drafts ORDER BY edited DESC", [], |row| {
        Ok((row.get("key")?, row.get("sealed")?, row.time("edited")?.unwrap_or_default()))
    })
}

pub fn put(db: &Connection, key: &str, sealed: Option<&[u8]>, now: Timestamp) -> Sql<()> {
    match sealed {
        Some(sealed) => db.run("REPLACE INTO drafts VALUES (?, ?, ?)", params![key, sealed, now.as_millisecond()]),
        None => db.run("DELETE FROM drafts WHERE key = ?", [key]),
    }
    .map(drop)
}
