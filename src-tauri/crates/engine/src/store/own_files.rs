//! The files that runs put into watched folders, which are no arrivals.

use filewright_storage::{Place, Version};
use rusqlite::{Connection, Params, params};

use super::Sql;
use super::sql::Statements;

#[derive(PartialEq, Eq)]
pub enum Ownership {
    Foreign,
    BeingWritten,
    Written,
}

/// One location can show in whole seconds a time that another shows exactly.
const VERSION: &str = "location = ?1 AND path = ?2 AND size = ?3 AND tag = ?5
    AND (modified IN (?4, ?4 / 1000000000 * 1000000000) OR ?4 = modified / 1000000000 * 1000000000)";

fn key(place: &Place, version: Version) -> impl Params {
    (&place.location, place.path.as_str(), version.size.cast_signed(), version.modified, version.tag)
}

pub fn note(db: &Connection, place: &Place, version: Option<Version>, run: i64) -> Sql<()> {
    let (location, path) = (&place.location, place.path.as_str());
    db.run(
        "DELETE FROM own_files WHERE location = ? AND path = ? AND size IS NULL AND run = ?",
        params![location, path, run],
    )?;
    let (size, modified, tag) =
        (version.map(|own| own.size.cast_signed()), version.map(|own| own.modified), version.map(|own| own.tag));
    let id: i64 = db
        .prepare_cached("INSERT INTO own_files VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL) RETURNING id")?
        .query_row(params![location, path, size, modified, tag, run], |row| row.get(0))?;
    // A file that is added to has many versions. A look can be a few behind, and one that is further finds it changed.
    let sql = "DELETE FROM own_files WHERE id IN (SELECT id FROM own_files WHERE location = ? AND path = ? AND id < ? ORDER BY id DESC LIMIT -1 OFFSET 64)";
    db.run(sql, params![location, path, id]).map(drop)
}

pub fn ownership(db: &Connection, place: &Place, version: Version) -> Sql<Ownership> {
    let sql = format!(
        "SELECT size IS NULL FROM own_files WHERE {VERSION} OR location = ?1 AND path = ?2 AND size IS NULL
         AND EXISTS (SELECT 1 FROM runs WHERE id = run AND finished_at IS NULL) ORDER BY 1 LIMIT 1"
    );
    Ok(match db.one(&sql, key(place, version), |row| row.get(0))? {
        None => Ownership::Foreign,
        Some(true) => Ownership::BeingWritten,
        Some(false) => Ownership::Written,
    })
}

pub fn forget(db: &Connection, place: &Place, version: Version) -> Sql<()> {
    db.run(&format!("DELETE FROM own_files WHERE {VERSION}"), key(place, version)).map(drop)
}
