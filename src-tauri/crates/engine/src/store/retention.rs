//! Forgetting old history.

use jiff::Timestamp;
use rusqlite::Connection;

use super::Sql;
use super::sql::Statements;

const BATCH: i64 = 2000;

/// Drops some of the oldest runs and audit entries: those from before `cutoff`, or any while the database is over
/// `most_bytes`. Says whether it found any.
pub fn drop_oldest(db: &Connection, cutoff: Timestamp, most_bytes: i64) -> Sql<bool> {
    let sql = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let cutoff = if db.query_row(sql, [], |row| row.get::<_, i64>(0))? > most_bytes {
        i64::MAX
    } else {
        cutoff.as_millisecond()
    };
    // Ids grow with time, so looking at the first rows alone keeps this quick when there is nothing to do.
    let sql = "SELECT id FROM (SELECT id, finished_at FROM runs WHERE finished_at IS NOT NULL ORDER BY id LIMIT ?1) WHERE finished_at < ?2";
    let runs: Vec<i64> = db.all(sql, [BATCH, cutoff], |row| row.get(0))?;
    for table in ["steps", "intents", "failed_lines", "chosen_lines", "copies", "log"] {
        let sql = format!("DELETE FROM {table} WHERE run = ?");
        runs.iter().try_for_each(|run| db.run(&sql, [run]).map(drop))?;
    }
    runs.iter().try_for_each(|run| db.run("DELETE FROM runs WHERE id = ?", [run]).map(drop))?;
    let entries = db.run(
        "DELETE FROM audit WHERE id IN (SELECT id FROM audit ORDER BY id LIMIT ?1) AND at < ?2",
        [BATCH, cutoff],
    )?;
    if runs.is_empty() && entries == 0 {
        return Ok(false);
    }
    let sql = "DELETE FROM revisions WHERE id NOT IN (
                   SELECT revision FROM automations UNION SELECT revision FROM runs WHERE status != 'succeeded' AND revision IS NOT NULL)";
    db.run(sql, [])?;
    // Each step of this statement gives one page back.
    db.all("PRAGMA incremental_vacuum", [], |_| Ok(())).map(|()| true)
}
