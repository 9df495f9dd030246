//! Which version of which file each automation has dealt with.

use std::collections::HashMap;

use filewright_storage::{Place, Version};
use rusqlite::{Connection, Params, params};
use serde::{Deserialize, Serialize};

use super::Sql;
use super::runs::{self, Arrival};
use super::sql::{Columns, Json, Statements};
use crate::api::RunStatus;

/// Why a file in the ledger has no run.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PassedOver {
    /// An automation wrote it.
    Own,
    /// It was there at the first look, with `existing: ignore`.
    Existing,
}

pub struct LedgerRow {
    pub version: Version,
    pub passed_over: Option<PassedOver>,
    /// `None` too once the run has left the history.
    pub run: Option<(i64, RunStatus, Option<String>)>,
}

/// `0` is the character after `/`.
const IN_FOLDER: &str =
    "ledger.location = ?1 AND ledger.path > ?2 || '/' AND ledger.path < ?2 || '0' AND ledger.automation = ?3";

fn key(place: &Place, version: Version) -> impl Params {
    (&place.location, place.path.as_str(), version.size.cast_signed(), version.modified)
}

/// By the path below `folder`.
pub fn known(db: &Connection, automation: i64, folder: &Place) -> Sql<HashMap<String, Version>> {
    let start = folder.path.as_str().trim_end_matches('/');
    db.all(
        &format!("SELECT path, size, modified FROM ledger WHERE {IN_FOLDER}"),
        params![folder.location, start, automation],
        |row| {
            let below = row.get_ref(0)?.as_str()?[start.len() + 1..].to_owned();
            Ok((below, Version { size: row.get::<_, i64>(1)?.cast_unsigned(), modified: row.get(2)? }))
        },
    )
}

/// The same, with what became of each.
pub fn rows(db: &Connection, automation: i64, folder: &Place) -> Sql<HashMap<String, LedgerRow>> {
    let start = folder.path.as_str().trim_end_matches('/');
    let sql = format!(
        "SELECT ledger.*, runs.id, status, error FROM ledger LEFT JOIN runs ON runs.id = run WHERE {IN_FOLDER}"
    );
    db.all(&sql, params![folder.location, start, automation], |row| {
        let run = row
            .get::<_, Option<i64>>("id")?
            .map(|id| Sql::Ok((id, row.json("status")?, row.get("error")?)))
            .transpose()?;
        let below = row.get_ref("path")?.as_str()?[start.len() + 1..].to_owned();
        Ok((below, LedgerRow { version: row.version()?, passed_over: row.json_or_default("passed_over")?, run }))
    })
}

/// Enters a file in the ledger and the queue at once, unless it is there already or is to be passed over.
pub fn admit(db: &Connection, arrival: &Arrival, passed_over: Option<PassedOver>) -> Sql<()> {
    let Some((place, version)) = &arrival.file else { return Ok(()) };
    let (location, path, size, modified) =
        (&place.location, place.path.as_str(), version.size.cast_signed(), version.modified);
    let sql = "SELECT 1 FROM ledger WHERE location = ? AND path = ? AND size = ? AND modified = ? AND automation = ?";
    if db.one(sql, params![location, path, size, modified, arrival.automation], |_| Ok(()))?.is_some() {
        return Ok(());
    }
    // A run by hand is likely to archive the file. If it does not, a later look finds it.
    let sql = "SELECT 1 FROM runs WHERE finished_at IS NULL AND automation = ? AND started_by IN ('manual', 'rerun')
               AND location = ? AND path = ? AND size = ? AND modified = ?";
    if db.one(sql, params![arrival.automation, location, path, size, modified], |_| Ok(()))?.is_some() {
        return Ok(());
    }
    let sql = "SELECT 1 FROM own_files WHERE location = ? AND path = ? AND size = ? AND modified = ?";
    enter(db, arrival, db.one(sql, key(place, *version), |_| Ok(PassedOver::Own))?.or(passed_over))
}

/// Whatever the ledger held for the file before.
pub fn enter(db: &Connection, arrival: &Arrival, passed_over: Option<PassedOver>) -> Sql<()> {
    let Some((place, version)) = &arrival.file else { return Ok(()) };
    let run = passed_over.is_none().then(|| runs::enqueue(db, arrival)).transpose()?;
    let values = params![
        place.location,
        place.path.as_str(),
        arrival.automation,
        version.size.cast_signed(),
        version.modified,
        run,
        passed_over.map(Json)
    ];
    db.run("REPLACE INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?)", values).map(drop)
}

pub fn has_unfinished_run(db: &Connection, automation: i64, place: &Place, version: Version) -> Sql<bool> {
    let sql = "SELECT 1 FROM ledger l JOIN runs ON runs.id = run AND finished_at IS NULL
               WHERE l.location = ? AND l.path = ? AND l.size = ? AND l.modified = ? AND l.automation = ?";
    let values = params![place.location, place.path.as_str(), version.size.cast_signed(), version.modified, automation];
    Ok(db.one(sql, values, |_| Ok(()))?.is_some())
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
