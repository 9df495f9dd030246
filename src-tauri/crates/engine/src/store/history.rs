//! Runs as users see them.

use filewright_storage::Place;
use jiff::Timestamp;
use rusqlite::{Connection, Row, params};

use super::Sql;
use super::journal::Progress;
use super::sql::{Columns, Json, Statements};
use crate::api::{FailedLine, Run, RunDetail, RunFilter, RunStatus, RunTick, StepReport, StepStatus};

const FAILED_LINES_SHOWN: u32 = 100;
const TICKS: u32 = 20;
const RUNS: &str = "SELECT runs.*, name FROM runs JOIN automations ON automations.id = automation";

/// The steps for all lines, and then the run's own. Of those in loops, the first 1,000 in each lane and those that did
/// not succeed. A position's top bit is its lane.
pub fn steps(db: &Connection, run: i64, progress: Progress) -> Sql<Vec<StepReport>> {
    let sql = "SELECT report FROM steps WHERE run = ? AND line = ?
               AND ((position & 0x7fffffff) < 1000 OR report ->> 'status' != 'succeeded' OR instr(address, '/') = 0) ORDER BY position LIMIT 2000";
    let of_line = |line: u64| db.all::<StepReport, Vec<_>>(sql, [run, line.cast_signed()], |row| row.json("report"));
    let mut for_lines = progress.steps;
    // A step that no finished line has reached shows the first line that is still open.
    for report in progress.open.first().map(|line| of_line(*line)).transpose()?.unwrap_or_default() {
        for_lines.entry(report.id.clone()).or_insert(report);
    }
    Ok(for_lines.into_values().chain(of_line(0)?).collect())
}

fn run(db: &Connection, row: &Row<'_>) -> Sql<Run> {
    let (id, file, progress): (i64, _, Progress) = (row.get("id")?, row.place()?, row.json_or_default("progress")?);
    let (lines, finished_at, mut steps) = (progress.counts, row.time("finished_at")?, steps(db, id, progress)?);
    for step in steps
        .iter_mut()
        .filter(|step| finished_at.is_some() && matches!(step.status, StepStatus::Running | StepStatus::Waiting))
    {
        (step.status, step.finished_at) = (StepStatus::Halted, finished_at);
    }
    let status = row.json("status")?;
    Ok(Run {
        id,
        automation: row.get("name")?,
        status,
        started_by: row.json("started_by")?,
        rerun_of: row.get("rerun_of")?,
        event: file.as_ref().map(|_| row.json("event")).transpose()?,
        size: file.as_ref().map(|_| row.version()).transpose()?.map(|version| version.size),
        file: file.map(|place| place.to_string()),
        particulars: row.json_or_default("particulars")?,
        planned_at: row.time("planned_at")?,
        queued_at: row.time("queued_at")?.unwrap_or_default(),
        started_at: row.time("started_at")?,
        wakes_at: row.time("wakes_at")?.filter(|_| status == RunStatus::Waiting),
        finished_at,
        error: row.get("error")?,
        lines,
        moved_to: row.json_or_default::<Option<Place>>("moved_to")?.map(|place| place.to_string()),
        steps,
    })
}

/// Takes the parameters 1 to 5.
fn matching(automation: Option<i64>) -> String {
    format!(
        "{} AND (?2 IS NULL OR status = ?2) AND queued_at >= ?3 AND queued_at < ?4 AND (?5 IS NULL OR path LIKE ?5 ESCAPE '\\')",
        if automation.is_some() { "automation = ?1" } else { "?1 IS NULL" }
    )
}

fn bounds(filter: &RunFilter) -> (Option<Json<RunStatus>>, i64, i64, Option<String>) {
    let name = filter.file.as_deref().map(str::trim).filter(|name| !name.is_empty());
    let like = name.map(|name| format!("%{}%", name.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_")));
    (
        filter.status.map(Json),
        filter.since.map_or(0, Timestamp::as_millisecond),
        filter.until.map_or(i64::MAX, Timestamp::as_millisecond),
        like,
    )
}

/// Newest first.
pub fn list(
    db: &Connection,
    automation: Option<i64>,
    filter: &RunFilter,
    before: Option<i64>,
    limit: u32,
) -> Sql<Vec<Run>> {
    let index = match automation {
        _ if filter.since.is_some() || filter.until.is_some() => "",
        Some(_) => "INDEXED BY runs_by_automation",
        None => "NOT INDEXED",
    };
    let sql = format!(
        "SELECT runs.*, name FROM runs {index} CROSS JOIN automations ON automations.id = automation
         WHERE runs.id < ?6 AND {} ORDER BY runs.id DESC LIMIT ?7",
        matching(automation)
    );
    let (status, since, until, file) = bounds(filter);
    db.all(&sql, params![automation, status, since, until, file, before.unwrap_or(i64::MAX), limit], |row| run(db, row))
}

/// How many runs there are, how many succeeded and how many failed.
pub fn count(db: &Connection, automation: Option<i64>, filter: &RunFilter) -> Sql<(u32, u32, u32)> {
    let counts = "count(*), count(*) FILTER (WHERE status = 'succeeded'), count(*) FILTER (WHERE status = 'failed')";
    let sql = format!("SELECT {counts} FROM runs INDEXED BY runs_by_time WHERE {}", matching(automation));
    let (status, since, until, file) = bounds(filter);
    db.one(&sql, params![automation, status, since, until, file], |row| row.try_into()).map(Option::unwrap_or_default)
}

pub fn running(db: &Connection, automation: i64) -> Sql<Vec<Run>> {
    let sql = format!("{RUNS} WHERE automation = ? AND finished_at IS NULL AND status = 'running' ORDER BY runs.id");
    db.all(&sql, [automation], |row| run(db, row))
}

pub fn detail(db: &Connection, id: i64) -> Sql<Option<RunDetail>> {
    let Some(run) = db.one(&format!("{RUNS} WHERE runs.id = ?"), [id], |row| run(db, row))? else { return Ok(None) };
    Ok(Some(RunDetail { run, failed_lines: failed_lines(db, id, 0, FAILED_LINES_SHOWN)? }))
}

pub fn failed_lines(db: &Connection, run: i64, after: u64, limit: u32) -> Sql<Vec<FailedLine>> {
    let sql = "SELECT line, error, record FROM failed_lines WHERE run = ? AND line > ? ORDER BY line LIMIT ?";
    db.all(sql, params![run, after.cast_signed(), limit], |row| {
        Ok(FailedLine { line: row.get::<_, i64>(0)?.cast_unsigned(), error: row.get(1)?, record: row.get(2)? })
    })
}

pub fn recent(db: &Connection, automation: i64) -> Sql<Vec<RunTick>> {
    let sql = "SELECT id, status FROM runs WHERE automation = ? ORDER BY id DESC LIMIT ?";
    db.all(sql, params![automation, TICKS], |row| Ok(RunTick { id: row.get(0)?, status: row.json("status")? }))
}
