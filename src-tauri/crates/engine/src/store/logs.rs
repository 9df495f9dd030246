//! Each run's log, and the audit log.

use jiff::Timestamp;
use rusqlite::{Connection, Row, params};

use super::Sql;
use super::sql::{Columns, Json, Statements};
use crate::api::{AuditEntry, Level, LogLine};

pub fn log(db: &Connection, run: i64, at: Timestamp, level: Level, text: &str) -> Sql<()> {
    let sql = "INSERT INTO log SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4 FROM log WHERE run = ?1";
    db.run(sql, params![run, at.as_millisecond(), Json(level), text]).map(drop)
}

pub fn lines(db: &Connection, run: i64, after: u32) -> Sql<Vec<LogLine>> {
    db.all("SELECT * FROM log WHERE run = ? AND number > ? ORDER BY number", params![run, after], |row| {
        Ok(LogLine {
            number: row.get("number")?,
            at: row.time("at")?.unwrap_or_default(),
            level: row.json("level")?,
            text: row.get("text")?,
        })
    })
}

/// `subject` is the name of the automation, location or secret.
pub fn audit(db: &Connection, at: Timestamp, action: &str, subject: &str, run: Option<i64>, detail: &str) -> Sql<()> {
    let sql = "INSERT INTO audit (at, action, subject, run, detail) VALUES (?, ?, ?, ?, ?)";
    db.run(sql, params![at.as_millisecond(), action, subject, run, detail]).map(drop)
}

/// Those that hold every word of `search`, newest first.
pub fn audit_entries(db: &Connection, search: &str, before: Option<i64>, limit: u32) -> Sql<Vec<AuditEntry>> {
    let sql = "SELECT * FROM audit WHERE id < ?1 AND NOT EXISTS (
                   SELECT 1 FROM json_each(?2) WHERE instr(lower(action || ' ' || subject || ' ' || detail), lower(value)) = 0)
               ORDER BY id DESC LIMIT ?3";
    db.all(sql, params![before.unwrap_or(i64::MAX), Json(Vec::from_iter(search.split_whitespace())), limit], entry)
}

pub fn audit_after(db: &Connection, id: i64) -> Sql<Vec<AuditEntry>> {
    db.all("SELECT * FROM audit WHERE id > ? ORDER BY id LIMIT 1000", [id], entry)
}

fn entry(row: &Row<'_>) -> Sql<AuditEntry> {
    Ok(AuditEntry {
        id: row.get("id")?,
        at: row.time("at")?.unwrap_or_default(),
        action: row.get("action")?,
        subject: row.get("subject")?,
        run: row.get("run")?,
        detail: row.get("detail")?,
    })
}
