//! Running a finished run again.

use std::collections::BTreeSet;

use filewright_storage::Place;
use rusqlite::{Connection, params};

use super::Sql;
use super::journal;
use super::sql::{Columns, Json, Statements};

/// Where a finished run left its file.
pub struct Left {
    pub at: Option<Place>,
    /// It was archived, or a step took it, so no rerun files it away again.
    pub is_filed: bool,
}

pub fn left(db: &Connection, run: i64) -> Sql<Left> {
    let sql = "SELECT coalesce(moved_to, found_at) AS at, file_taken OR status = 'succeeded' AND moved_to IS NOT NULL FROM runs WHERE id = ?";
    db.query_row(sql, [run], |row| Ok(Left { at: row.json_or_default("at")?, is_filed: row.get(1)? }))
}

pub fn inherit_file(db: &Connection, run: i64, from: i64, left: &Left) -> Sql<()> {
    let sql = "UPDATE runs SET rerun_of = ?, found_at = ?, file_taken = ? WHERE id = ?";
    db.run(sql, params![from, left.at.as_ref().map(Json), left.is_filed, run])?;
    db.run("INSERT INTO copies SELECT ?, bytes FROM copies WHERE run = ?", [run, from]).map(drop)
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

/// The seed keeps the idempotency keys the same. Finished steps are taken over, but for those in `work_out_again`.
pub fn inherit_lines(
    db: &Connection,
    run: i64,
    from: i64,
    lines: &BTreeSet<u64>,
    work_out_again: &[String],
) -> Sql<()> {
    db.run("UPDATE runs SET seed = (SELECT seed FROM runs WHERE id = ?2) WHERE id = ?1", [run, from])?;
    db.run("INSERT INTO chosen_lines VALUES (?, ?)", params![run, Json(lines)])?;
    let sql = "INSERT INTO steps SELECT ?1, line, address, position, report, ending FROM steps
               WHERE run = ?2 AND line > 0 AND ending ->> 'done' IS NOT NULL
               AND report ->> 'id' NOT IN (SELECT value FROM json_each(?3))";
    db.run(sql, params![run, from, Json(work_out_again)]).map(drop)
}

/// `None` if the run takes every line.
pub fn chosen_lines(db: &Connection, run: i64) -> Sql<Option<BTreeSet<u64>>> {
    db.one("SELECT lines FROM chosen_lines WHERE run = ?", [run], |row| row.json("lines"))
}
