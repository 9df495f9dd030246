//! Forgetting old history.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::Connection;

use super::Sql;
use super::sql::Statements;

const BATCH: i64 = 2000;
const DAY: i64 = 86_400_000;

/// Drops some of the oldest runs and audit entries: those from before `cutoff`, or any while the database is over
/// `most_bytes`. Says whether it found any.
pub fn drop_oldest(db: &Connection, cutoff: Timestamp, most_bytes: i64) -> Sql<bool> {
    let sql = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let (by_age, is_crowded) =
        (cutoff.as_millisecond(), db.query_row(sql, [], |row| row.get::<_, i64>(0))? > most_bytes);
    let cutoff = if is_crowded { i64::MAX } else { by_age };
    // Ids grow with time, so looking at the first rows alone keeps this quick when there is nothing to do.
    // A run that did not succeed and holds the only copy of its file goes by age alone.
    let sql = "SELECT id FROM (
                   SELECT id, finished_at FROM runs WHERE finished_at IS NOT NULL
                   AND (finished_at < ?3 OR status = 'succeeded' OR NOT file_consumed) ORDER BY id LIMIT ?1
               ) WHERE finished_at < ?2";
    let runs: Vec<i64> = db.all(sql, [BATCH, cutoff, by_age], |row| row.get(0))?;
    for table in ["steps", "intents", "failed_lines", "chosen_lines", "copies", "log"] {
        let sql = format!("DELETE FROM {table} WHERE run = ?");
        runs.iter().try_for_each(|run| db.run(&sql, [run]).map(drop))?;
    }
    runs.iter().try_for_each(|run| db.run("DELETE FROM runs WHERE id = ?", [run]).map(drop))?;
    let sql = "DELETE FROM audit WHERE id IN (SELECT id FROM audit ORDER BY id LIMIT ?1) AND at < ?2";
    let entries = db.run(sql, [BATCH, cutoff])?;
    if runs.is_empty() && entries == 0 {
        return Ok(false);
    }
    shrink(db).map(|()| true)
}

fn shrink(db: &Connection) -> Sql<()> {
    // Each step of this statement gives one page back.
    db.all("PRAGMA incremental_vacuum", [], |_| Ok(()))
}

/// At most once a day, since it reads whole tables: drops what is known of files that have been gone for `memory`.
pub fn sweep(db: &Connection, now: Timestamp, memory: Duration) -> Sql<()> {
    let (now, memory) = (now.as_millisecond(), memory.as_millis() as i64);
    let last: i64 = db.query_row("SELECT swept FROM installation", [], |row| row.get(0))?;
    if (now - last).abs() < DAY {
        return Ok(());
    }
    db.run("UPDATE installation SET swept = ?", [now])?;
    if last == 0 {
        return Ok(());
    }
    let covers = |row: &str| {
        format!(
            "watch ->> '$.folder.location' = {row}.location AND instr({row}.path, rtrim(watch ->> '$.folder.path', '/') || '/') = 1"
        )
    };
    // No look tells when a file that was announced, or is in a folder that was watched before, has gone.
    let sql = format!(
        "UPDATE ledger SET gone_at = ? WHERE gone_at IS NULL AND NOT EXISTS (SELECT 1 FROM automations WHERE id = automation AND {})",
        covers("ledger")
    );
    db.run(&sql, [now])?;
    db.run("DELETE FROM ledger WHERE gone_at < ?", [now - memory])?;
    // A client that compares times would bring its file again.
    let sql = "UPDATE deeds SET swept = ? WHERE shown IS NOT NULL
               AND EXISTS (SELECT 1 FROM ledger l WHERE (l.location, l.path) = (deeds.location, deeds.path) AND gone_at IS NULL)";
    db.run(sql, [now])?;
    for table in ["own_files", "deeds"] {
        db.run(&format!("UPDATE {table} SET swept = ? WHERE swept IS NULL"), [now])?;
        // Each watcher must have had a good look since, and so has the file in its ledger.
        let sql = format!(
            "DELETE FROM {table} WHERE swept < ? AND NOT EXISTS (
                 SELECT 1 FROM automations WHERE {} AND (problem IS NOT NULL OR coalesce(last_checked, 0) < swept))",
            covers(table)
        );
        db.run(&sql, [now - memory])?;
    }
    db.execute_batch(
        "DELETE FROM leftovers WHERE location NOT IN (SELECT name FROM locations);
         DELETE FROM automations WHERE removed AND id < (SELECT max(id) FROM automations)
             AND NOT EXISTS (SELECT 1 FROM runs WHERE automation = automations.id)
             AND NOT EXISTS (SELECT 1 FROM secrets WHERE name = '#signing/' || automations.id);
         DELETE FROM schedules WHERE automation NOT IN (SELECT id FROM automations);
         DELETE FROM revisions WHERE id NOT IN (
             SELECT revision FROM automations UNION SELECT revision FROM runs WHERE revision IS NOT NULL);",
    )?;
    super::mail::drop_oldest(db, now / 1000).and_then(|()| shrink(db))
}
