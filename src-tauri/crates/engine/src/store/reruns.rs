//! What a rerun takes over from a finished run.

use std::collections::BTreeSet;

use filewright_storage::Place;
use rusqlite::{Connection, params};

use super::Sql;
use super::journal::{self, Line, StepEnding};
use super::sql::{Columns, Json, Statements};
use crate::api::StepReport;

#[derive(Clone)]
pub struct StepRow {
    pub address: String,
    pub position: u32,
    pub report: StepReport,
    pub ending: Option<StepEnding>,
}

/// Where a finished run left its file, if not where it arrived.
pub fn left_at(db: &Connection, run: i64) -> Sql<Option<Place>> {
    db.query_row("SELECT coalesce(moved_to, found_at) AS at FROM runs WHERE id = ?", [run], |row| {
        row.json_or_default("at")
    })
}

/// A file that was archived, or that a step took, is never filed away again.
pub fn inherit_file(db: &Connection, run: i64, from: i64) -> Sql<()> {
    let sql = "UPDATE runs SET (rerun_of, found_at, file_taken) = (
                   SELECT id, coalesce(moved_to, found_at), file_taken OR status = 'succeeded' AND moved_to IS NOT NULL
                   FROM runs WHERE id = ?2) WHERE id = ?1";
    db.run(sql, [run, from])?;
    db.run("INSERT INTO copies SELECT ?, bytes FROM copies WHERE run = ?", [run, from]).map(drop)
}

/// The last rerun of this run's failed lines, or else the run itself. They all share a seed.
pub fn latest_attempt(db: &Connection, run: i64) -> Sql<i64> {
    let sql =
        "SELECT later.id FROM runs first JOIN runs later ON later.automation = first.automation AND later.id > first.id
               WHERE first.id = ? AND later.seed = first.seed ORDER BY later.id DESC LIMIT 1";
    Ok(db.one(sql, [run], |row| row.get(0))?.unwrap_or(run))
}

/// The lines of a run that have not succeeded: those that failed, and those that a halt left undone.
pub fn lines_left(db: &Connection, run: i64) -> Sql<BTreeSet<u64>> {
    let progress = journal::progress(db, run)?;
    let mut left: BTreeSet<u64> =
        db.all("SELECT line FROM failed_lines WHERE run = ?", [run], |row| row.get(0).map(i64::cast_unsigned))?;
    match chosen_lines(db, run)? {
        Some(chosen) => left.extend(chosen.range(progress.reached + 1..)),
        None => left.extend(progress.reached + 1..=progress.counts.total),
    }
    left.extend(progress.open);
    Ok(left)
}

/// The seed keeps the idempotency keys the same. The revision is fixed now, since the steps were matched to it.
pub fn inherit_lines(
    db: &Connection,
    run: i64,
    from: i64,
    revision: i64,
    lines: &BTreeSet<u64>,
    inherit: impl Fn(&[StepRow]) -> Vec<StepRow>,
) -> Sql<()> {
    let sql = "UPDATE runs SET revision = ?3, (seed, dated) = (SELECT seed, coalesce(dated, started_at) FROM runs WHERE id = ?2) WHERE id = ?1";
    db.run(sql, [run, from, revision])?;
    db.run("INSERT INTO chosen_lines VALUES (?, ?)", params![run, Json(lines)])?;
    let with_steps: Vec<i64> =
        db.all("SELECT DISTINCT line FROM steps WHERE run = ? AND line > 0", [from], |row| row.get(0))?;
    for number in with_steps {
        let rows: Vec<StepRow> =
            db.all("SELECT * FROM steps WHERE run = ? AND line = ? ORDER BY position", [from, number], |row| {
                Ok(StepRow {
                    address: row.get("address")?,
                    position: row.get("position")?,
                    report: row.json("report")?,
                    ending: row.json_or_default("ending")?,
                })
            })?;
        let line = Line { run, number: number.cast_unsigned() };
        inherit(&rows).iter().try_for_each(|row| {
            journal::put_step(db, line, &row.address, row.position, &row.report, row.ending.as_ref())
        })?;
    }
    Ok(())
}

/// `None` if the run takes every line.
pub fn chosen_lines(db: &Connection, run: i64) -> Sql<Option<BTreeSet<u64>>> {
    db.one("SELECT lines FROM chosen_lines WHERE run = ?", [run], |row| row.json("lines"))
}
