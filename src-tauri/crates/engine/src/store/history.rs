//! Runs as users see them.

use rusqlite::{Connection, Row, params};

use super::Sql;
use super::journal::Progress;
use super::sql::{Columns, Statements};
use crate::api::{FailedLine, Run, RunDetail, RunTick, StepReport};

const FAILED_LINES_SHOWN: u32 = 100;
const TICKS: u32 = 20;
const RUNS: &str = "SELECT runs.*, name FROM runs JOIN automations ON automations.id = automation";

fn run(db: &Connection, row: &Row<'_>) -> Sql<Run> {
    let (id, file, progress): (i64, _, Progress) = (row.get("id")?, row.place()?, row.json_or_default("progress")?);
    let own: Vec<StepReport> =
        db.all("SELECT report FROM steps WHERE run = ? AND line = 0 ORDER BY position", [id], |row| {
            row.json("report")
        })?;
    Ok(Run {
        id,
        automation: row.get("name")?,
        status: row.json("status")?,
        started_by: row.json("started_by")?,
        size: file.as_ref().map(|_| row.version()).transpose()?.map(|version| version.size),
        file: file.map(|place| place.to_string()),
        queued_at: row.time("queued_at")?.unwrap_or_default(),
        started_at: row.time("started_at")?,
        finished_at: row.time("finished_at")?,
        error: row.get("error")?,
        lines: progress.counts,
        moved_to: row.get("moved_to")?,
        steps: progress.steps.into_values().chain(own).collect(),
    })
}

/// Newest first.
pub fn list(db: &Connection, automation: Option<i64>, before: Option<i64>, limit: u32) -> Sql<Vec<Run>> {
    let filter = if automation.is_some() { "automation = ?3" } else { "?3 IS NULL" };
    let sql = format!("{RUNS} WHERE runs.id < ?1 AND {filter} ORDER BY runs.id DESC LIMIT ?2");
    db.all(&sql, params![before.unwrap_or(i64::MAX), limit, automation], |row| run(db, row))
}

pub fn running(db: &Connection, automation: i64) -> Sql<Vec<Run>> {
    let sql = format!("{RUNS} WHERE automation = ? AND finished_at IS NULL AND status = 'running' ORDER BY runs.id");
    db.all(&sql, [automation], |row| run(db, row))
}

pub fn detail(db: &Connection, id: i64) -> Sql<Option<RunDetail>> {
    let Some(run) = db.one(&format!("{RUNS} WHERE runs.id = ?"), [id], |row| run(db, row))? else { return Ok(None) };
    let sql = "SELECT line, error, record FROM failed_lines WHERE run = ? ORDER BY line LIMIT ?";
    let failed_lines = db.all(sql, params![id, FAILED_LINES_SHOWN], |row| {
        Ok(FailedLine { line: row.get::<_, i64>(0)?.cast_unsigned(), error: row.get(1)?, record: row.get(2)? })
    })?;
    Ok(Some(RunDetail { run, failed_lines }))
}

pub fn recent(db: &Connection, automation: i64) -> Sql<Vec<RunTick>> {
    let sql = "SELECT id, status FROM runs WHERE automation = ? ORDER BY id DESC LIMIT ?";
    db.all(sql, params![automation, TICKS], |row| Ok(RunTick { id: row.get(0)?, status: row.json("status")? }))
}
