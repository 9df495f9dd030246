//! Which version of which file each automation has dealt with.

use std::collections::HashMap;

use filewright_storage::{Kind, Meta, Place, RootedPath, Version};
use jiff::Timestamp;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::Sql;
use super::own_files::{self, Ownership};
use super::runs::{self, Arrival};
use super::sql::{Columns, Json, Statements};
use crate::api::RunStatus;

/// Why a file in the ledger has no run.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PassedOver {
    /// An automation wrote it.
    Own,
    /// It was there at the first look, with `existing: ignore`.
    Existing,
    /// It is a `done_file` that has released its file.
    Marker,
    /// The trigger waits only for its download or deletion.
    Arrivals,
}

#[derive(Clone, Copy)]
pub struct Known {
    pub meta: Meta,
    pub run: Option<i64>,
    pub passed_over: Option<PassedOver>,
    pub is_gone: bool,
}

/// A folder is one thing, whatever comes and goes in it.
pub fn as_entered(meta: Meta) -> Meta {
    if meta.kind == Kind::Folder { Meta { version: Version::default(), ..meta } } else { meta }
}

/// `0` is the character after `/`.
const BELOW: &str =
    "ledger.location = ?1 AND ledger.path > ?2 || '/' AND ledger.path < ?2 || '0' AND ledger.automation = ?3";
const ROW: &str = "location = ?1 AND path = ?2 AND automation = ?3";

/// At any depth below `folder`.
pub fn known(db: &Connection, automation: i64, folder: &Place) -> Sql<HashMap<RootedPath, Known>> {
    let sql = format!(
        "SELECT path, size, modified, tag, identity, is_folder, run, passed_over, gone_at FROM ledger WHERE {BELOW}"
    );
    let rows: Vec<_> =
        db.all(&sql, params![folder.location, folder.path.as_str().trim_end_matches('/'), automation], |row| {
            let version =
                Version { size: row.get::<_, i64>(1)?.cast_unsigned(), modified: row.get(2)?, tag: row.get(3)? };
            let meta = Meta {
                identity: row.get(4)?,
                ..Meta::new(if row.get(5)? { Kind::Folder } else { Kind::File }, version)
            };
            let passed_over = row.get::<_, Option<Json<PassedOver>>>(7)?.map(|Json(reason)| reason);
            let known = Known { meta, run: row.get(6)?, passed_over, is_gone: row.get::<_, Option<i64>>(8)?.is_some() };
            Ok((RootedPath::from_store(row.get(0)?), known))
        })?;
    Ok(rows.into_iter().collect())
}

/// The status and the error of each of those files' runs that is still in the history.
pub fn outcomes(db: &Connection, automation: i64, folder: &Place) -> Sql<HashMap<i64, (RunStatus, Option<String>)>> {
    let sql = format!("SELECT runs.id, status, error FROM ledger JOIN runs ON runs.id = run WHERE {BELOW}");
    db.all(&sql, params![folder.location, folder.path.as_str().trim_end_matches('/'), automation], |row| {
        Ok((row.get(0)?, (row.json("status")?, row.get(2)?)))
    })
}

/// A file that a run has moved or deleted, and that the ledger has therefore forgotten.
pub struct Taken {
    pub place: Option<Place>,
    pub version: Version,
    pub run: i64,
    pub error: Option<String>,
    pub moved_to: Option<Place>,
}

/// Among the automation's last 10,000 runs, newest first.
pub fn taken(db: &Connection, automation: i64) -> Sql<Vec<Taken>> {
    let sql = "SELECT * FROM (SELECT * FROM runs WHERE automation = ? ORDER BY id DESC LIMIT 10000)
               WHERE finished_at IS NOT NULL AND (moved_to IS NOT NULL OR file_taken AND rerun_of IS NULL)";
    db.all(sql, [automation], |row| {
        let (run, error, moved_to) = (row.get("id")?, row.get("error")?, row.json_or_default("moved_to")?);
        Ok(Taken { place: row.place()?, version: row.version()?, run, error, moved_to })
    })
}

/// One automation's entry for one path.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub db: &'a Connection,
    pub automation: i64,
    pub place: &'a Place,
}

impl Entry<'_> {
    fn key(&self) -> (&str, &str, i64) {
        (&self.place.location, self.place.path.as_str(), self.automation)
    }

    /// Whatever it held before.
    pub fn put(self, meta: Meta, run: Option<i64>, passed_over: Option<PassedOver>) -> Sql<()> {
        let (Version { size, modified, tag }, (location, path, automation)) = (meta.version, self.key());
        let values = params![
            location,
            path,
            automation,
            size.cast_signed(),
            modified,
            tag,
            meta.identity,
            meta.kind == Kind::Folder,
            run,
            passed_over.map(Json)
        ];
        self.db.run("REPLACE INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", values).map(drop)
    }

    /// `Some` if it holds that version, with the run if that has not finished.
    pub fn holds(self, version: Version) -> Sql<Option<Option<i64>>> {
        let sql = format!(
            "SELECT (SELECT id FROM runs WHERE id = run AND finished_at IS NULL) FROM ledger WHERE {ROW} AND size = ?4 AND modified = ?5 AND tag = ?6"
        );
        let (location, path, automation) = self.key();
        self.db.one(
            &sql,
            params![location, path, automation, version.size.cast_signed(), version.modified, version.tag],
            |row| row.get(0),
        )
    }

    /// The run that it holds for that version, unless that was skipped.
    pub fn run_of(self, version: Version) -> Sql<Option<i64>> {
        let sql = format!(
            "SELECT run FROM ledger WHERE {ROW} AND size = ?4 AND modified = ?5 AND tag = ?6
             AND NOT EXISTS (SELECT 1 FROM runs WHERE id = run AND status = 'skipped')"
        );
        let (location, path, automation) = self.key();
        let values = params![location, path, automation, version.size.cast_signed(), version.modified, version.tag];
        self.db.one(&sql, values, |row| row.get(0)).map(Option::flatten)
    }

    /// Says whether an automation wrote the file, or is writing it, and enters it in the first case.
    pub fn pass_if_own(self, meta: Meta) -> Sql<bool> {
        match own_files::ownership(self.db, self.place, meta.version)? {
            Ownership::Written => self.put(meta, None, Some(PassedOver::Own)).map(|()| true),
            ownership => Ok(ownership == Ownership::BeingWritten),
        }
    }

    /// Enters a file in the ledger and the queue at once, unless it is there already or is to be passed over.
    pub fn admit(self, meta: Meta, arrival: Arrival) -> Sql<Option<i64>> {
        // A run by hand is likely to archive the file. If it does not, a later look finds it.
        if self.holds(meta.version)?.is_some()
            || runs::has_in_hand(self.db, self.automation, self.place, meta.version)?
            || self.pass_if_own(meta)?
        {
            return Ok(None);
        }
        self.enqueue(meta, arrival).map(Some)
    }

    pub fn enqueue(self, meta: Meta, arrival: Arrival) -> Sql<i64> {
        let run = runs::enqueue(self.db, &arrival.about(self.place.clone(), meta))?;
        self.put(meta, Some(run), None).map(|()| run)
    }

    /// Says whether this is news. It is none if a run has taken the file away, or is doing so.
    pub fn note_gone(self, now: Timestamp) -> Sql<bool> {
        let sql = format!(
            "UPDATE ledger SET gone_at = ?4 WHERE {ROW} AND gone_at IS NULL AND NOT EXISTS (SELECT 1 FROM runs WHERE id = taken_by AND finished_at IS NULL)"
        );
        let (location, path, automation) = self.key();
        self.db.run(&sql, params![location, path, automation, now.as_millisecond()]).map(|changed| changed > 0)
    }

    pub fn note_back(self) -> Sql<()> {
        self.db.run(&format!("UPDATE ledger SET gone_at = NULL WHERE {ROW}"), self.key()).map(drop)
    }

    /// Unless another file has been entered there since.
    pub fn remove(self, identity: i64) -> Sql<()> {
        let (location, path, automation) = self.key();
        self.db
            .run(
                &format!("DELETE FROM ledger WHERE {ROW} AND identity = ?4"),
                params![location, path, automation, identity],
            )
            .map(drop)
    }
}

pub fn note_taking(db: &Connection, place: &Place, run: i64) -> Sql<()> {
    db.run(
        "UPDATE ledger SET taken_by = ? WHERE location = ? AND path = ?",
        params![run, place.location, place.path.as_str()],
    )
    .map(drop)
}

/// After Filewright has taken a file away, the same one coming again is new to every automation.
pub fn forget(db: &Connection, place: &Place, version: Version, run: i64) -> Sql<()> {
    let sql = "DELETE FROM ledger WHERE location = ? AND path = ? AND (size = ? AND modified = ? AND tag = ? OR taken_by = ?)";
    db.run(
        sql,
        params![place.location, place.path.as_str(), version.size.cast_signed(), version.modified, version.tag, run],
    )?;
    super::deeds::forget(db, place, version)?;
    own_files::forget(db, place, version)
}

/// The run never had its file, so the file runs if it shows up again.
pub fn release(db: &Connection, place: &Place, run: i64) -> Sql<()> {
    db.run(
        "DELETE FROM ledger WHERE location = ? AND path = ? AND run = ?",
        params![place.location, place.path.as_str(), run],
    )
    .map(drop)
}
