//! Which version of which file each automation has dealt with.

use std::collections::HashMap;

use filewright_storage::{Place, Version};
use rusqlite::{Connection, Params, params};

use super::Sql;
use super::runs::{self, Arrival};
use super::sql::Statements;

fn key(place: &Place, version: Version) -> impl Params {
    (&place.location, place.path.as_str(), version.size.cast_signed(), version.modified)
}

/// By the path below `folder`.
pub fn known(db: &Connection, automation: i64, folder: &Place) -> Sql<HashMap<String, Version>> {
    // `0` is the character after `/`.
    let sql = "SELECT path, size, modified FROM ledger WHERE location = ?1 AND path > ?2 || '/' AND path < ?2 || '0' AND automation = ?3";
    let start = folder.path.as_str().trim_end_matches('/');
    db.all(sql, params![folder.location, start, automation], |row| {
        let below = row.get_ref(0)?.as_str()?[start.len() + 1..].to_owned();
        Ok((below, Version { size: row.get::<_, i64>(1)?.cast_unsigned(), modified: row.get(2)? }))
    })
}

/// Enters a file in the ledger and the queue at once, unless it is there already or Filewright wrote it.
pub fn admit(db: &Connection, arrival: &Arrival) -> Sql<()> {
    let Some((place, version)) = &arrival.file else { return Ok(()) };
    let (location, path, size, modified) =
        (&place.location, place.path.as_str(), version.size.cast_signed(), version.modified);
    let sql = "SELECT 1 FROM ledger WHERE location = ? AND path = ? AND size = ? AND modified = ? AND automation = ?";
    if db.one(sql, params![location, path, size, modified, arrival.automation], |_| Ok(()))?.is_some() {
        return Ok(());
    }
    let sql = "SELECT 1 FROM own_files WHERE location = ? AND path = ? AND size = ? AND modified = ?";
    let is_own = db.one(sql, key(place, *version), |_| Ok(()))?.is_some();
    let run = if is_own { None } else { Some(runs::enqueue(db, arrival)?) };
    db.run(
        "REPLACE INTO ledger VALUES (?, ?, ?, ?, ?, ?)",
        params![location, path, arrival.automation, size, modified, run],
    )
    .map(drop)
}

/// After Filewright has taken a file away, the same one coming again is new to every automation.
pub fn forget(db: &Connection, place: &Place, version: Version) -> Sql<()> {
    db.run("DELETE FROM ledger WHERE location = ? AND path = ? AND size = ? AND modified = ?", key(place, version))?;
    db.run("DELETE FROM own_files WHERE location = ? AND path = ? AND size = ? AND modified = ?", key(place, version))
        .map(drop)
}

/// The run never had its file, so the file runs if it shows up again.
pub fn release(db: &Connection, place: &Place, run: i64) -> Sql<()> {
    db.run(
        "DELETE FROM ledger WHERE location = ? AND path = ? AND run = ?",
        params![place.location, place.path.as_str(), run],
    )
    .map(drop)
}

/// Notes a file that a run is about to make, if any automation would take it for an arrival.
pub fn note_own(db: &Connection, place: &Place, version: Version) -> Sql<()> {
    let sql = "SELECT 1 FROM automations WHERE watched_location = ? AND watched_folder = ? LIMIT 1";
    if db.one(sql, [&place.location, place.path.parent().as_str()], |_| Ok(()))?.is_some() {
        db.run("REPLACE INTO own_files VALUES (?, ?, ?, ?)", key(place, version))?;
    }
    Ok(())
}
