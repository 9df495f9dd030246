//! Runs, from the queue to their end.

use filewright_storage::{Place, Version};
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
    pub params: IndexMap<String, String>,
    /// The API request that asked for it, so that sending that again starts nothing.
    pub request: Option<Uuid>,
    pub at: Timestamp,
}

/// A run that has not finished.
#[derive(Clone)]
pub struct RunRow {
    pub id: i64,
    pub automation: i64,
    pub started_by: StartedBy,
    pub seed: Uuid,
    pub file: Option<(Place, Version)>,
    pub params: IndexMap<String, String>,
    /// The revision and the time that it began with.
    pub begun: Option<(i64, Timestamp)>,
    /// A step moved or deleted the file.
    pub file_taken: bool,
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
    pub moved_to: Option<String>,
}

pub fn enqueue(db: &Connection, arrival: &Arrival) -> Sql<i64> {
    let sql = "INSERT INTO runs (automation, status, started_by, request, seed, location, path, size, modified, params, queued_at)
               VALUES (?, 'queued', ?, ?, ?, ?, ?, ?, ?, ?, ?)";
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
        Some(Json(&arrival.params)).filter(|params| !params.0.is_empty()),
        arrival.at.as_millisecond(),
    ];
    db.run(sql, values).map(|_| db.last_insert_rowid())
}

pub fn for_request(db: &Connection, request: Uuid) -> Sql<Option<i64>> {
    db.one("SELECT id FROM runs WHERE request = ?", [request.into_bytes()], |row| row.get(0))
}

const UNFINISHED: &str =
    "SELECT *, EXISTS (SELECT 1 FROM copies WHERE run = id) AS has_small_copy FROM runs WHERE finished_at IS NULL";

fn run_row(row: &Row<'_>) -> Sql<RunRow> {
    Ok(RunRow {
        id: row.get("id")?,
        automation: row.get("automation")?,
        started_by: row.json("started_by")?,
        seed: Uuid::from_bytes(row.get("seed")?),
        file: row.place()?.zip(Some(row.version()?)),
        params: row.json_or_default("params")?,
        begun: row.get::<_, Option<i64>>("revision")?.zip(row.time("started_at")?),
        file_taken: row.get("file_taken")?,
        has_small_copy: row.get("has_small_copy")?,
    })
}

pub fn unfinished(db: &Connection, id: i64) -> Sql<Option<RunRow>> {
    db.one(&format!("{UNFINISHED} AND id = ?"), [id], run_row)
}

/// The next of an automation's runs that its trigger started, oldest first.
pub fn queued(db: &Connection, automation: i64, after: i64, limit: u32) -> Sql<Vec<RunRow>> {
    let sql = format!("{UNFINISHED} AND automation = ? AND id > ? AND started_by = 'trigger' ORDER BY id LIMIT ?");
    db.all(&sql, params![automation, after, limit], run_row)
}

/// Runs that someone asked for. They do not wait in the queue.
pub fn unfinished_by_hand(db: &Connection, automation: i64) -> Sql<Vec<i64>> {
    let sql = "SELECT id FROM runs WHERE finished_at IS NULL AND automation = ? AND started_by != 'trigger'";
    db.all(sql, [automation], |row| row.get(0))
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

pub fn set_status(db: &Connection, id: i64, status: RunStatus) -> Sql<()> {
    db.run("UPDATE runs SET status = ? WHERE id = ? AND finished_at IS NULL", params![Json(status), id]).map(drop)
}

pub fn note_file_taken(db: &Connection, id: i64) -> Sql<()> {
    db.run("UPDATE runs SET file_taken = 1 WHERE id = ?", [id]).map(drop)
}

pub fn finish(db: &Connection, id: i64, ending: &Ending, at: Timestamp) -> Sql<()> {
    let sql = "UPDATE runs SET status = ?, error = ?, moved_to = ?, finished_at = ? WHERE id = ?";
    db.run(sql, params![Json(ending.status), ending.error, ending.moved_to, at.as_millisecond(), id])?;
    db.run("DELETE FROM intents WHERE run = ?", [id]).map(drop)
}

pub fn put_copy(db: &Connection, id: i64, bytes: &[u8]) -> Sql<()> {
    db.run("REPLACE INTO copies VALUES (?, ?)", params![id, bytes]).map(drop)
}

pub fn copy(db: &Connection, id: i64) -> Sql<Vec<u8>> {
    db.query_row("SELECT bytes FROM copies WHERE run = ?", [id], |row| row.get(0))
}

pub fn drop_copy(db: &Connection, id: i64) -> Sql<()> {
    db.run("DELETE FROM copies WHERE run = ?", [id]).map(drop)
}
