//! What each step and line of a run has done, for going on after a crash.

use std::collections::{BTreeSet, HashMap};

use filewright_base::Error;
use filewright_steps::Change;
use filewright_storage::Intent;
use indexmap::IndexMap;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::Sql;
use super::sql::{Columns, Json, Statements};
use crate::api::{FailedLine, LineCounts, StepReport};

/// A line of a run. Line 0 is the run itself.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub run: i64,
    pub number: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepEnding {
    /// `result` is JSON in text, which keeps every digit.
    Done {
        result: String,
        /// It holds a token, and so is sealed.
        #[serde(default, skip_serializing_if = "filewright_base::definition::is_default")]
        sealed: bool,
        change: Change,
    },
    Failed(Error),
}

/// What the journal knows of one line, by the address of each step.
#[derive(Default)]
pub struct Recalled {
    pub endings: HashMap<String, StepEnding>,
    pub intents: HashMap<(String, String), Intent>,
}

/// How far the lines of a run are. Its size follows the lines in flight, not the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub counts: LineCounts,
    /// The last line that was begun.
    pub reached: u64,
    /// The lines up to there that have not finished.
    pub open: BTreeSet<u64>,
    /// The lowest line that failed, the step and the cause.
    pub first_failure: Option<(u64, String, String)>,
    /// For each step id, one report for all lines.
    pub steps: IndexMap<String, StepReport>,
}

pub fn put_step(
    db: &Connection,
    line: Line,
    address: &str,
    position: u32,
    report: &StepReport,
    ending: Option<&StepEnding>,
) -> Sql<()> {
    let values = params![line.run, line.number.cast_signed(), address, position, Json(report), ending.map(Json)];
    db.run("REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
}

pub fn end_wait(db: &Connection, line: Line, address: &str, at: jiff::Timestamp) -> Sql<()> {
    let sql = "UPDATE steps SET report = json_set(report, '$.status', 'succeeded', '$.finished_at', ?)
               WHERE run = ? AND line = ? AND address = ?";
    db.run(sql, params![at.to_string(), line.run, line.number.cast_signed(), address]).map(drop)
}

pub fn put_intent(db: &Connection, line: Line, address: &str, file: &str, intent: &Intent) -> Sql<()> {
    // A step that was cut off before it wrote at this offset must not take these bytes for its own.
    if matches!(intent, Intent::Appending { .. }) {
        db.run("DELETE FROM intents WHERE intent = ?", [Json(intent)])?;
    }
    db.run(
        "REPLACE INTO intents VALUES (?, ?, ?, ?, ?)",
        params![line.run, line.number.cast_signed(), address, file, Json(intent)],
    )
    .map(drop)
}

pub fn recall(db: &Connection, line: Line) -> Sql<Recalled> {
    let key = [line.run, line.number.cast_signed()];
    Ok(Recalled {
        endings: db.all(
            "SELECT address, ending FROM steps WHERE run = ? AND line = ? AND ending IS NOT NULL",
            key,
            |row| Ok((row.get(0)?, row.json("ending")?)),
        )?,
        intents: db.all("SELECT address, file, intent FROM intents WHERE run = ? AND line = ?", key, |row| {
            Ok(((row.get(0)?, row.get(1)?), row.json("intent")?))
        })?,
    })
}

pub fn drop_line(db: &Connection, line: Line) -> Sql<()> {
    let key = [line.run, line.number.cast_signed()];
    db.run("DELETE FROM steps WHERE run = ? AND line = ?", key)?;
    db.run("DELETE FROM intents WHERE run = ? AND line = ?", key).map(drop)
}

pub fn put_failed_line(db: &Connection, run: i64, failed: &FailedLine) -> Sql<()> {
    db.run(
        "REPLACE INTO failed_lines VALUES (?, ?, ?, ?)",
        params![run, failed.line.cast_signed(), failed.error, failed.record],
    )
    .map(drop)
}

pub fn put_progress(db: &Connection, run: i64, progress: &Progress) -> Sql<()> {
    db.run("UPDATE runs SET progress = ? WHERE id = ?", params![Json(progress), run]).map(drop)
}

pub fn progress(db: &Connection, run: i64) -> Sql<Progress> {
    db.one("SELECT progress FROM runs WHERE id = ?", [run], |row| row.json_or_default("progress"))
        .map(Option::unwrap_or_default)
}
