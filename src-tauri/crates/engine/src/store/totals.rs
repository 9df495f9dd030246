//! What each automation has done since it was made. The schema's triggers keep it.

use jiff::Timestamp;
use rusqlite::Connection;

use super::Sql;
use super::sql::{Columns, Statements};

pub struct Total {
    pub automation: String,
    pub status: String,
    pub runs: i64,
    pub last: Timestamp,
}

pub fn ended(db: &Connection) -> Sql<Vec<Total>> {
    // A counter must be seen at 0 for its first rise to count.
    let sql = "SELECT name, status, max(runs), max(last) AS last FROM automations JOIN (
                   SELECT * FROM totals UNION ALL
                   SELECT a.id, s.value, 0, 0 FROM automations a, json_each('[\"succeeded\", \"failed\"]') s
               ) ON id = automation WHERE NOT removed GROUP BY id, status";
    db.all(sql, [], |row| {
        Ok(Total {
            automation: row.get(0)?,
            status: row.get(1)?,
            runs: row.get(2)?,
            last: row.time("last")?.unwrap_or_default(),
        })
    })
}

/// Each automation's name, how many of its runs have not ended, and whether it has a problem.
pub fn pending(db: &Connection) -> Sql<Vec<(String, i64, bool)>> {
    let sql = "SELECT name,
                      (SELECT count(*) FROM runs INDEXED BY unfinished_runs WHERE automation = a.id AND finished_at IS NULL),
                      problem IS NOT NULL
               FROM automations a WHERE NOT removed";
    db.all(sql, [], |row| row.try_into())
}
