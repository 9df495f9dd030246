//! Which partner last brought or deleted each file of an inbox. It is noted first, so whoever sees the change finds it.

use std::collections::HashMap;

use filewright_storage::{Place, RootedPath, Version};
use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::Sql;
use super::sql::Statements;

pub type Partners = HashMap<RootedPath, (Version, String)>;

pub fn note(db: &Connection, place: &Place, version: Version, partner: &str, at: Timestamp) -> Sql<()> {
    let values = params![
        place.location,
        place.path.as_str(),
        version.size.cast_signed(),
        version.modified,
        partner,
        at.as_millisecond()
    ];
    db.run("REPLACE INTO deeds VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
}

/// For what is in a folder that is about to be renamed.
pub fn carry_over(db: &Connection, from: &RootedPath, to: &Place) -> Sql<()> {
    let sql =
        "REPLACE INTO deeds SELECT location, ?3 || substr(path, length(?2) + 1), size, modified, partner, at FROM deeds
               WHERE location = ?1 AND path > ?2 || '/' AND path < ?2 || '0'";
    db.run(sql, [&*to.location, from.as_str(), to.path.as_str()]).map(drop)
}

/// At that place, and below it.
pub fn within(db: &Connection, place: &Place) -> Sql<Partners> {
    let sql = "SELECT path, size, modified, partner FROM deeds WHERE location = ?1 AND path >= ?2 AND path < ?2 || '0'";
    db.all(sql, [&*place.location, place.path.as_str().trim_end_matches('/')], |row| {
        let version = Version::new(row.get::<_, i64>(1)?.cast_unsigned(), row.get(2)?);
        Ok((RootedPath::from_store(row.get(0)?), (version, row.get(3)?)))
    })
}

pub fn forget(db: &Connection, place: &Place, version: Version) -> Sql<()> {
    let sql = "DELETE FROM deeds WHERE location = ? AND path = ? AND modified = ?";
    db.run(sql, params![place.location, place.path.as_str(), version.modified]).map(drop)
}
