//! How far each schedule has got.

use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::Sql;
use super::sql::{Columns, Statements};

#[derive(Clone, Copy, Default)]
pub struct Position {
    /// When these times were saved.
    pub saved: Timestamp,
    /// Every time up to here has been dealt with. It moves in the same commit as the runs that it starts.
    pub reached: Timestamp,
    /// How many runs it has started.
    pub runs: u32,
}

pub fn position(db: &Connection, automation: i64) -> Sql<Position> {
    let found = db.one("SELECT saved, reached, runs FROM schedules WHERE automation = ?", [automation], |row| {
        Ok(Position {
            saved: row.time("saved")?.unwrap_or_default(),
            reached: row.time("reached")?.unwrap_or_default(),
            runs: row.get("runs")?,
        })
    });
    found.map(Option::unwrap_or_default)
}

pub fn put(db: &Connection, automation: i64, Position { saved, reached, runs }: Position) -> Sql<()> {
    db.run(
        "REPLACE INTO schedules VALUES (?, ?, ?, ?)",
        params![automation, saved.as_millisecond(), reached.as_millisecond(), runs],
    )
    .map(drop)
}

/// For `expect`.
pub fn note_arrival(db: &Connection, automation: i64) -> Sql<()> {
    db.run("UPDATE schedules SET runs = 1 WHERE automation = ?", [automation]).map(drop)
}

/// Times that passed during a pause were not missed. With no automation, this holds for all.
pub fn skip_to(db: &Connection, automation: Option<i64>, now: Timestamp) -> Sql<()> {
    let sql = "UPDATE schedules SET reached = max(reached, ?2) WHERE ?1 IS NULL OR automation = ?1";
    db.run(sql, params![automation, now.as_millisecond()]).map(drop)
}
