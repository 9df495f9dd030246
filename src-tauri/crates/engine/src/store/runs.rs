//! Runs, from the queue to their end.

use std::time::Duration;

use filewright_steps::{Failure, FileEvent, Particulars};
use filewright_storage::{Kind, Meta, Pinned, Place, Version};
use indexmap::IndexMap;
use jiff::Timestamp;
use rusqlite::{Connection, Row, params};
use uuid::Uuid;

use super::Sql;
use super::sql::{Columns, Json, Statements};
use crate::api::{RunStatus, StartedBy};

/// A reason to run. Every trigger ends in one.
pub struct Arrival {
    pub automation: i64,
    pub started_by: StartedBy,
    pub file: Option<(Place, Version)>,
    pub event: FileEvent,
    pub is_folder: bool,
    /// The `done_file` that released it.
    pub marker: Option<Pinned>,
    pub particulars: Particulars,
    pub params: IndexMap<String, String>,
    /// The API request that asked for it, so that sending that again starts nothing.
    pub request: Option<Uuid>,
    pub planned: Option<Timestamp>,
    pub at: Timestamp,
}

impl Arrival {
    pub fn triggered(automation: i64, at: Timestamp) -> Self {
        Self {
            automation,
            started_by: StartedBy::Trigger,
            file: None,
            event: FileEvent::Created,
            is_folder: false,
            marker: None,
            particulars: Particulars::default(),
            params: IndexMap::new(),
            request: None,
            planned: None,
            at,
        }
    }

    pub fn by(self, partner: Option<&str>) -> Self {
        Self { particulars: Particulars { partner: partner.map(str::to_owned), ..self.particulars }, ..self }
    }

    pub fn about(self, place: Place, meta: Meta) -> Self {
        Self { file: Some((place, meta.version)), is_folder: meta.kind == Kind::Folder, ..self }
    }
}

#[derive(Clone, Default)]
pub struct RunRow {
    pub id: i64,
    pub automation: i64,
    pub status: RunStatus,
    pub started_by: StartedBy,
    pub seed: Uuid,
    pub file: Option<(Place, Version)>,
    pub event: FileEvent,
    pub is_folder: bool,
    pub marker: Option<Pinned>,
    pub particulars: Particulars,
    /// Where an earlier run left the file, if not where it arrived.
    pub found_at: Option<Place>,
    pub params: IndexMap<String, String>,
    /// The revision and the time that it began with.
    pub revision: Option<i64>,
    pub begun: Option<Timestamp>,
    /// The time that its templates see, if not its start.
    pub dated: Option<Timestamp>,
    /// Set once `on_error` has begun.
    pub failure: Option<Failure>,
    /// When its delay ends. Long past if it has none.
    pub wakes_at: Timestamp,
    /// How long it had worked when it last began to wait.
    pub worked: Duration,
    pub is_finished: bool,
    /// A step moved or deleted the file.
    pub file_taken: bool,
    /// The copy stands for the file, which the server removed as it was read, or another automation took.
    pub file_consumed: bool,
    pub has_small_copy: bool,
}

impl RunRow {
    pub fn is_triggered(&self) -> bool {
        self.started_by == StartedBy::Trigger
    }
}

pub struct Ending {
    pub status: RunStatus,
    pub error: Option<String>,
    pub moved_to: Option<Place>,
    /// Moving a file can change its time, and a rerun must know it from any other of its size.
    pub moved_version: Option<Version>,
    /// It was skipped since its file had changed or gone, so that file runs if it shows up again.
    pub lacked_file: bool,
}

impl Ending {
    pub fn new(status: RunStatus, error: Option<String>) -> Self {
        Self { status, error, moved_to: None, moved_version: None, lacked_file: false }
    }
}

pub fn enqueue(db: &Connection, arrival: &Arrival) -> Sql<i64> {
    let sql =
        "INSERT INTO runs (automation, status, started_by, request, seed, location, path, size, modified, tag, event,
                                 is_folder, marker, particulars, params, planned_at, queued_at)
               VALUES (?, 'queued', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let (place, version) = arrival.file.as_ref().map(|(place, version)| (place, version)).unzip();
    let values = params![
        arrival.automation,
        Json(arrival.started_by),
        arrival.request.map(Uuid::into_bytes),
        Uuid::new_v4().into_bytes(),
        place.map(|place| &place.location),
        place.map(|place| place.path.as_str()),
        version.map(|version| version.size.cast_signed()),
        version.map(|version| version.modified),
        version.map(|version| version.tag),
        Json(arrival.event),
        arrival.is_folder,
        arrival.marker.as_ref().map(Json),
        Some(Json(&arrival.particulars)).filter(|own| *own.0 != Particulars::default()),
        Some(Json(&arrival.params)).filter(|params| !params.0.is_empty()),
        arrival.planned.map(Timestamp::as_millisecond),
        arrival.at.as_millisecond(),
    ];
    db.run(sql, values).map(|_| db.last_insert_rowid())
}

pub fn for_request(db: &Connection, request: Uuid) -> Sql<Option<i64>> {
    db.one("SELECT id FROM runs WHERE request = ?", [request.into_bytes()], |row| row.get(0))
}

const RUNS: &str = "SELECT *, EXISTS (SELECT 1 FROM copies WHERE run = id) AS has_small_copy FROM runs";

fn run_row(row: &Row<'_>) -> Sql<RunRow> {
    Ok(RunRow {
        id: row.get("id")?,
        automation: row.get("automation")?,
        status: row.json("status")?,
        started_by: row.json("started_by")?,
        seed: Uuid::from_bytes(row.get("seed")?),
        file: row.place()?.zip(Some(row.version()?)),
        event: row.json("event")?,
        is_folder: row.get("is_folder")?,
        marker: row.json_or_default("marker")?,
        particulars: row.json_or_default("particulars")?,
        found_at: row.json_or_default("found_at")?,
        params: row.json_or_default("params")?,
        revision: row.get("revision")?,
        begun: row.time("started_at")?,
        dated: row.time("dated")?,
        failure: row.json_or_default("failure")?,
        wakes_at: row.time("wakes_at")?.unwrap_or_default(),
        worked: Duration::from_millis(row.get::<_, i64>("worked")?.cast_unsigned()),
        is_finished: row.time("finished_at")?.is_some(),
        file_taken: row.get("file_taken")?,
        file_consumed: row.get("file_consumed")?,
        has_small_copy: row.get("has_small_copy")?,
    })
}

pub fn get(db: &Connection, id: i64) -> Sql<Option<RunRow>> {
    db.one(&format!("{RUNS} WHERE id = ?"), [id], run_row)
}

/// The next runs that an automation's trigger started: those whose delay has ended, and then the others, oldest first.
pub fn queued(db: &Connection, automation: i64, now: Timestamp, limit: usize) -> Sql<Vec<RunRow>> {
    let sql = format!(
        "{RUNS} WHERE finished_at IS NULL AND automation = ? AND started_by = 'trigger' AND wakes_at BETWEEN ? AND ? ORDER BY wakes_at, id LIMIT ?"
    );
    let between = |from: i64, to: i64| db.all::<_, Vec<_>>(&sql, [automation, from, to, limit as i64], run_row);
    Ok([between(1, now.as_millisecond())?, between(0, 0)?].concat())
}

/// Runs that someone asked for, and that are not in a delay. They do not wait in the queue.
pub fn due_by_hand(db: &Connection, automation: i64, now: Timestamp) -> Sql<Vec<i64>> {
    let sql = "SELECT id FROM runs WHERE finished_at IS NULL AND automation = ? AND started_by IN ('manual', 'rerun') AND wakes_at <= ?";
    db.all(sql, [automation, now.as_millisecond()], |row| row.get(0))
}

pub fn next_wake(db: &Connection, automation: i64, after: Timestamp) -> Sql<Option<Timestamp>> {
    let sql = "SELECT min(wakes_at) AS next FROM runs
               WHERE finished_at IS NULL AND automation = ? AND started_by IN ('trigger', 'manual', 'rerun') AND wakes_at > ?";
    db.one(sql, [automation, after.as_millisecond()], |row| row.time("next")).map(Option::flatten)
}

pub fn unfinished(db: &Connection, automation: i64) -> Sql<Vec<i64>> {
    db.all(
        "SELECT id FROM runs INDEXED BY unfinished_runs WHERE finished_at IS NULL AND automation = ?",
        [automation],
        |row| row.get(0),
    )
}

pub fn has_unfinished(db: &Connection, automation: i64) -> Sql<bool> {
    let sql = "SELECT 1 FROM runs INDEXED BY unfinished_runs WHERE finished_at IS NULL AND automation = ?";
    Ok(db.one(sql, [automation], |_| Ok(()))?.is_some())
}

/// Whether a run that someone asked for is working on that version.
pub fn has_in_hand(db: &Connection, automation: i64, place: &Place, version: Version) -> Sql<bool> {
    let sql = "SELECT 1 FROM runs WHERE finished_at IS NULL AND automation = ? AND started_by IN ('manual', 'rerun')
               AND location = ? AND path = ? AND size = ? AND modified = ?";
    let values = params![automation, place.location, place.path.as_str(), version.size.cast_signed(), version.modified];
    Ok(db.one(sql, values, |_| Ok(()))?.is_some())
}

/// Whether the run for an earlier version of the file was still going at that time.
pub fn is_about(db: &Connection, automation: i64, place: &Place, at: Timestamp) -> Sql<bool> {
    let sql = "SELECT 1 FROM ledger l JOIN runs ON runs.id = run
               WHERE l.location = ? AND l.path = ? AND l.automation = ? AND status != 'skipped' AND coalesce(finished_at >= ?, 1)";
    Ok(db
        .one(sql, params![place.location, place.path.as_str(), automation, at.as_millisecond()], |_| Ok(()))?
        .is_some())
}

/// False while it has not finished, and if it was skipped. One that has left the history had it.
pub fn had_its_file(db: &Connection, id: i64) -> Sql<bool> {
    Ok(db
        .one("SELECT 1 FROM runs WHERE id = ? AND (finished_at IS NULL OR status = 'skipped')", [id], |_| Ok(()))?
        .is_none())
}

/// How many, and the error of the last.
pub fn failed_since(db: &Connection, automation: i64, since: Timestamp) -> Sql<(u32, Option<String>)> {
    let sql = "SELECT count(*), error, max(finished_at) FROM runs WHERE automation = ? AND status = 'failed' AND finished_at >= ?";
    db.query_row(sql, [automation, since.as_millisecond()], |row| row.try_into())
}

/// False if the run was ended while it waited.
pub fn begin(db: &Connection, id: i64, revision: i64, at: Timestamp) -> Sql<bool> {
    let sql = "UPDATE runs SET status = 'running', revision = ?, started_at = ? WHERE id = ? AND finished_at IS NULL";
    db.run(sql, [revision, at.as_millisecond(), id]).map(|changed| changed > 0)
}

pub fn put_back(db: &Connection, id: i64) -> Sql<()> {
    db.run("UPDATE runs SET status = 'queued' WHERE id = ? AND finished_at IS NULL", [id]).map(drop)
}

pub fn park(db: &Connection, id: i64, until: Timestamp, worked: Duration) -> Sql<()> {
    let sql = "UPDATE runs SET status = 'waiting', wakes_at = ?, worked = ? WHERE id = ? AND finished_at IS NULL";
    // Rounded up, so that the delay is over when the run wakes.
    db.run(sql, [(until.as_microsecond() + 1000) / 1000, worked.as_millis() as i64, id]).map(drop)
}

/// The name of its automation, unless it had finished.
pub fn halt(db: &Connection, id: i64, at: Timestamp) -> Sql<Option<String>> {
    let sql = "UPDATE runs SET status = 'halted', finished_at = ? WHERE id = ? AND finished_at IS NULL
               RETURNING (SELECT name FROM automations WHERE id = automation)";
    db.one(sql, [at.as_millisecond(), id], |row| row.get(0))
}

pub fn note_failure(db: &Connection, id: i64, failure: &Failure) -> Sql<()> {
    db.run("UPDATE runs SET failure = ? WHERE id = ?", params![Json(failure), id]).map(drop)
}

pub fn note_scan(db: &Connection, row: &RunRow) -> Sql<()> {
    let values = params![Json(row.event), Json(&row.particulars), row.failure.as_ref().map(Json), row.id];
    db.run("UPDATE runs SET event = ?, particulars = ?, failure = ? WHERE id = ?", values).map(drop)
}

/// For a run that has not begun.
pub fn skip(db: &Connection, id: i64, reason: &str, at: Timestamp) -> Sql<()> {
    finish(db, id, &Ending::new(RunStatus::Skipped, Some(reason.to_owned())), at)
}

pub fn note_file_taken(db: &Connection, id: i64) -> Sql<()> {
    db.run("UPDATE runs SET file_taken = 1 WHERE id = ?", [id]).map(drop)
}

pub fn note_file_consumed(db: &Connection, id: i64) -> Sql<()> {
    db.run("UPDATE runs SET file_consumed = 1 WHERE id = ?", [id]).map(drop)
}

pub fn finish(db: &Connection, id: i64, ending: &Ending, at: Timestamp) -> Sql<()> {
    let sql = "UPDATE runs SET status = ?, error = ?, moved_to = ?, finished_at = ? WHERE id = ?";
    db.run(
        sql,
        params![Json(ending.status), ending.error, ending.moved_to.as_ref().map(Json), at.as_millisecond(), id],
    )?;
    ending
        .moved_version
        .map(|moved| db.run("UPDATE runs SET modified = ?, tag = ? WHERE id = ?", [moved.modified, moved.tag, id]))
        .transpose()?;
    // A timeout cuts a step off in the middle.
    (ending.status != RunStatus::Succeeded).then(|| super::leftovers::note_unfinished(db, id)).transpose()?;
    db.run("DELETE FROM intents WHERE run = ?", [id]).map(drop)
}

pub fn put_copy(db: &Connection, id: i64, bytes: &[u8]) -> Sql<()> {
    db.run("REPLACE INTO copies VALUES (?, ?)", params![id, bytes]).map(drop)
}

pub fn copy(db: &Connection, id: i64) -> Sql<Vec<u8>> {
    db.prepare_cached("SELECT bytes FROM copies WHERE run = ?")?.query_row([id], |row| row.get(0))
}

pub fn drop_copy(db: &Connection, id: i64) -> Sql<()> {
    db.run("DELETE FROM copies WHERE run = ?", [id]).map(drop)
}
