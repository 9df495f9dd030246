//! Which partner last brought or deleted each file of an inbox. It is noted first, so whoever sees the change finds it.

use std::collections::HashMap;

use filewright_storage::{Place, RootedPath, Version};

use rusqlite::types::FromSql;
use rusqlite::{Connection, params};

use super::Sql;
use super::sql::Statements;

pub type Partners = HashMap<RootedPath, (Version, String)>;

pub fn note(db: &Connection, place: &Place, version: Version, partner: &str) -> Sql<()> {
    let sql =
        "INSERT INTO deeds (location, path, size, modified, partner) VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
               SET size = ?3, modified = ?4, partner = ?5, shown = iif(modified = ?4, shown, NULL), swept = NULL";
    db.run(sql, params![place.location, place.path.as_str(), version.size.cast_signed(), version.modified, partner])
        .map(drop)
}

/// Only for a file that a partner has brought.
pub fn date(db: &Connection, place: &Place, version: Version, second: u32) -> Sql<()> {
    let sql = "UPDATE deeds SET shown = ? WHERE location = ? AND path = ? AND modified = ?";
    db.run(sql, params![second, place.location, place.path.as_str(), version.modified]).map(drop)
}

/// At `?2` or below it. `0` is the character after `/`.
const WITHIN: &str = "location = ?1 AND path >= ?2 AND path < ?2 || '0' AND (path = ?2 OR path > ?2 || '/')";

/// For a file or a folder that is about to be renamed.
pub fn carry_over(db: &Connection, from: &RootedPath, to: &Place) -> Sql<()> {
    let columns = "location, ?3 || substr(path, length(?2) + 1), size, modified, partner, shown, NULL";
    db.run(
        &format!("REPLACE INTO deeds SELECT {columns} FROM deeds WHERE {WITHIN}"),
        [&*to.location, from.as_str(), to.path.as_str()],
    )
    .map(drop)
}

pub fn within(db: &Connection, place: &Place) -> Sql<Partners> {
    column_within(db, place, "partner")
}

pub fn dates_within(db: &Connection, place: &Place) -> Sql<HashMap<RootedPath, (Version, u32)>> {
    column_within(db, place, "shown")
}

fn column_within<T: FromSql>(db: &Connection, place: &Place, column: &str) -> Sql<HashMap<RootedPath, (Version, T)>> {
    let sql = format!("SELECT path, size, modified, {column} FROM deeds WHERE {WITHIN} AND {column} IS NOT NULL");
    db.all(&sql, [&*place.location, place.path.as_str().trim_end_matches('/')], |row| {
        let version = Version::new(row.get::<_, i64>(1)?.cast_unsigned(), row.get(2)?);
        Ok((RootedPath::from_store(row.get(0)?), (version, row.get(3)?)))
    })
}

pub fn forget(db: &Connection, place: &Place, version: Version) -> Sql<()> {
    let sql = "DELETE FROM deeds WHERE location = ? AND path = ? AND modified = ?";
    db.run(sql, params![place.location, place.path.as_str(), version.modified]).map(drop)
}
