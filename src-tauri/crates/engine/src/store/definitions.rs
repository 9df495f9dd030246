//! Locations, automations, scripts and secrets.

use std::collections::HashMap;

use filewright_storage::{Location, RootedPath};
use jiff::Timestamp;
use rusqlite::{Connection, params};
use uuid::Uuid;

use super::Sql;
use super::sql::{Columns, Json, Statements};
use crate::api::{AutomationState, RunStatus};
use crate::model::{Automation, Script, Settings, Watch};
use crate::vault::{signing_secret_name, token_secret_name};

pub struct AutomationRow {
    pub id: i64,
    pub name: String,
    pub revision: i64,
    pub state: AutomationState,
    pub watch: Option<Watch>,
    pub takes_announcements: bool,
    /// JSON. Compiling it can wait until it is needed.
    pub definition: String,
}

pub fn installation(db: &Connection) -> Sql<Uuid> {
    let id: Option<String> = db.one("SELECT id FROM installation", [], |row| row.get(0))?;
    Ok(id.and_then(|id| id.parse().ok()).unwrap_or_default())
}

pub fn settings(db: &Connection) -> Sql<Settings> {
    db.query_row("SELECT definition FROM settings", [], |row| row.json("definition"))
}

pub fn put_settings(db: &Connection, settings: &Settings) -> Sql<()> {
    db.run("UPDATE settings SET definition = ?", [Json(settings)]).map(drop)
}

pub fn remove_secret(db: &Connection, name: &str) -> Sql<()> {
    db.run("DELETE FROM secrets WHERE name IN (?1, '#renewed/' || ?1)", [name]).map(drop)
}

pub fn drop_all_sealed(db: &Connection) -> Sql<()> {
    db.execute_batch("DELETE FROM secrets; DELETE FROM drafts")
}

pub fn remove_location(db: &Connection, name: &str) -> Sql<()> {
    db.run("DELETE FROM locations WHERE name = ?", [name]).map(drop)
}

pub fn secrets(db: &Connection) -> Sql<HashMap<String, Vec<u8>>> {
    db.all("SELECT name, sealed FROM secrets", [], |row| row.try_into())
}

pub fn locations(db: &Connection) -> Sql<Vec<(String, Location)>> {
    db.all("SELECT name, definition FROM locations ORDER BY rowid", [], |row| {
        Ok((row.get("name")?, row.json("definition")?))
    })
}

pub fn scripts(db: &Connection) -> Sql<indexmap::IndexMap<String, Script>> {
    db.all("SELECT name, definition FROM scripts ORDER BY name", [], |row| {
        Ok((row.get("name")?, row.json("definition")?))
    })
}

pub fn put_script(db: &Connection, name: &str, script: &Script) -> Sql<()> {
    db.run("REPLACE INTO scripts VALUES (?, ?)", params![name, Json(script)]).map(drop)
}

pub fn remove_script(db: &Connection, name: &str) -> Sql<()> {
    db.run("DELETE FROM scripts WHERE name = ?", [name]).map(drop)
}

pub fn automations(db: &Connection) -> Sql<Vec<AutomationRow>> {
    let sql = "SELECT a.id, name, revision, state, definition, watch, definition ->> '$.trigger.type' IS 'api'
               FROM automations a JOIN revisions r ON r.id = revision WHERE NOT removed ORDER BY a.id";
    db.all(sql, [], |row| {
        Ok(AutomationRow {
            id: row.get(0)?,
            name: row.get(1)?,
            revision: row.get(2)?,
            state: row.json("state")?,
            watch: row.json_or_default("watch")?,
            takes_announcements: row.get(6)?,
            definition: row.get(4)?,
        })
    })
}

pub fn revision(db: &Connection, id: i64) -> Sql<Automation> {
    db.query_row("SELECT definition FROM revisions WHERE id = ?", [id], |row| row.json("definition"))
}

pub fn put_secret(db: &Connection, name: &str, sealed: &[u8], inline: bool) -> Sql<()> {
    let sql = "INSERT INTO secrets VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET sealed = excluded.sealed";
    db.run(sql, params![name, sealed, inline]).map(drop)
}

/// Drops the former literals that no location, automation or unfinished run names, and removed automations' secrets.
pub fn drop_unused_secrets(db: &Connection) -> Sql<()> {
    let sql = "DELETE FROM secrets WHERE inline AND name NOT IN (
                   SELECT node.atom FROM (
                       SELECT definition FROM locations
                       UNION ALL
                       SELECT definition FROM settings
                       UNION ALL
                       SELECT definition FROM revisions WHERE id IN (
                           SELECT revision FROM automations WHERE NOT removed
                           UNION SELECT revision FROM runs WHERE finished_at IS NULL)
                   ) AS live, json_tree(live.definition) AS node WHERE node.key = 'secret' AND node.atom IS NOT NULL)";
    db.run(sql, [])?;
    db.run(
        "DELETE FROM secrets WHERE name GLOB '#renewed/*' AND substr(name, 10) NOT IN (SELECT name FROM secrets)",
        [],
    )?;
    let sql = "SELECT id FROM automations a WHERE removed
               AND NOT EXISTS (SELECT 1 FROM runs WHERE automation = a.id AND finished_at IS NULL)";
    let removed: Vec<i64> = db.all(sql, [], |row| row.get(0))?;
    removed
        .into_iter()
        .flat_map(|id| [signing_secret_name(id), token_secret_name(id)])
        .try_for_each(|name| remove_secret(db, &name))
}

pub fn put_location(db: &Connection, name: &str, location: &Location) -> Sql<()> {
    let sql = "INSERT INTO locations VALUES (?, ?) ON CONFLICT DO UPDATE SET definition = excluded.definition";
    db.run(sql, params![name, Json(location)])?;
    db.run("UPDATE automations SET mount_point = NULL WHERE watch ->> '$.folder.location' = ?", [name]).map(drop)
}

pub fn next_automation_id(db: &Connection) -> Sql<i64> {
    db.query_row("SELECT coalesce(max(id), 0) + 1 FROM automations", [], |row| row.get(0))
}

/// Adds a revision, and the automation itself if it is new.
pub fn put_automation(db: &Connection, id: i64, automation: &Automation, watch: Option<&Watch>) -> Sql<()> {
    db.run("INSERT INTO revisions (definition) VALUES (?)", [Json(automation)])?;
    let sql = "INSERT INTO automations (id, name, state, revision, watch) VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT (id) DO UPDATE SET name = ?2, revision = ?4, watch = ?5, problem = NULL, last_checked = NULL,
               look_depth = iif(watch ->> 'folder' IS ?5 ->> 'folder', look_depth, 0),
               mount_point = iif(watch ->> 'folder' IS ?5 ->> 'folder', mount_point, NULL)";
    db.run(sql, params![id, automation.name, Json(AutomationState::Active), db.last_insert_rowid(), watch.map(Json)])
        .map(drop)
}

pub fn is_removed(db: &Connection, id: i64) -> Sql<bool> {
    Ok(db.one("SELECT removed FROM automations WHERE id = ?", [id], |row| row.get(0))?.unwrap_or(true))
}

pub fn is_paused_by_file(db: &Connection, id: i64) -> Sql<bool> {
    Ok(db.one("SELECT paused_by_file FROM automations WHERE id = ?", [id], |row| row.get(0))?.unwrap_or(false))
}

pub fn note_paused_by_file(db: &Connection, id: i64) -> Sql<()> {
    db.run("UPDATE automations SET paused_by_file = 1 WHERE id = ?", [id]).map(drop)
}

pub fn set_state(db: &Connection, id: i64, state: AutomationState, now: Timestamp) -> Sql<()> {
    db.run("UPDATE automations SET paused_by_file = 0 WHERE id = ?", [id])?;
    let changed = db.run(
        "UPDATE automations SET state = ?1, failures_in_a_row = 0, mount_point = iif(problem IS NULL, mount_point, NULL)
         WHERE id = ?2 AND state != ?1",
        params![Json(state), id],
    )?;
    if changed > 0 && state == AutomationState::Active { super::schedules::skip_to(db, Some(id), now) } else { Ok(()) }
}

pub fn is_active_at(db: &Connection, id: i64, revision: i64) -> Sql<bool> {
    let sql = "SELECT 1 FROM automations WHERE id = ? AND revision = ? AND state = 'active' AND NOT removed";
    Ok(db.one(sql, [id, revision], |_| Ok(()))?.is_some())
}

/// Counts a run's end, and says whether that has paused the automation.
pub fn count_failures(db: &Connection, id: i64, ending: RunStatus, most: u32) -> Sql<bool> {
    match ending {
        RunStatus::Succeeded => db
            .run("UPDATE automations SET failures_in_a_row = 0 WHERE id = ? AND failures_in_a_row > 0", [id])
            .map(|_| false),
        RunStatus::Failed => {
            db.run("UPDATE automations SET failures_in_a_row = failures_in_a_row + 1 WHERE id = ?", [id])?;
            let sql = "UPDATE automations SET state = 'auto_paused' WHERE id = ? AND state = 'active' AND failures_in_a_row >= ?";
            db.run(sql, params![id, most]).map(|changed| changed > 0)
        }
        _ => Ok(false),
    }
}

/// How things stand before a look.
pub struct LastLook {
    /// 0 before the first look, 1 after one at the folder alone, and 2 after one at all below it.
    depth: u8,
    pub mount_point: Option<String>,
    pub has_unfinished_run: bool,
    pub has_waiting_run: bool,
}

impl LastLook {
    /// Whether it would have found a file at `path`.
    pub fn has_seen(&self, folder: &RootedPath, path: &RootedPath) -> bool {
        self.depth > u8::from(path.parent() != *folder)
    }
}

pub fn last_look(db: &Connection, id: i64) -> Sql<LastLook> {
    let runs = "SELECT 1 FROM runs INDEXED BY unfinished_runs WHERE finished_at IS NULL AND automation = ?1 AND started_by = 'trigger'";
    let sql = format!(
        "SELECT look_depth, mount_point, EXISTS ({runs}), EXISTS ({runs} AND wakes_at > 0) FROM automations WHERE id = ?1"
    );
    db.prepare_cached(&sql)?.query_row([id], |row| {
        Ok(LastLook {
            depth: row.get(0)?,
            mount_point: row.get(1)?,
            has_unfinished_run: row.get(2)?,
            has_waiting_run: row.get(3)?,
        })
    })
}

pub fn any_in_trouble(db: &Connection) -> Sql<bool> {
    let sql = "SELECT 1 FROM automations WHERE NOT removed AND state != 'paused' AND (failures_in_a_row > 0 OR problem IS NOT NULL) LIMIT 1";
    Ok(db.one(sql, [], |_| Ok(()))?.is_some())
}

/// Ends its runs, and leaves their files untouched.
pub fn remove_automation(db: &Connection, id: i64, now: Timestamp) -> Sql<()> {
    db.run("UPDATE automations SET removed = 1, watch = NULL WHERE id = ?", [id])?;
    for table in ["ledger", "mailboxes", "mails"] {
        db.run(&format!("DELETE FROM {table} WHERE automation = ?"), [id])?;
    }
    let sql = "UPDATE runs SET status = ?, finished_at = ?, error = 'the automation was removed' WHERE automation = ? AND finished_at IS NULL";
    db.run(sql, params![Json(RunStatus::Halted), now.as_millisecond(), id]).map(drop)
}

pub fn note_look(db: &Connection, id: i64, now: Timestamp, recursive: bool, mount_point: Option<&str>) -> Sql<()> {
    let sql =
        "UPDATE automations SET last_checked = ?, mount_point = ?, problem = NULL, look_depth = 1 + ? WHERE id = ?";
    db.run(sql, params![now.as_millisecond(), mount_point, recursive, id]).map(drop)
}

/// A folder that is missing at the first look held nothing then, for `existing: ignore` to pass over.
pub fn note_failed_look(db: &Connection, id: i64, now: Timestamp, problem: &str, is_missing: bool) -> Sql<()> {
    db.run(
        "UPDATE automations SET last_checked = ?, problem = ?, look_depth = iif(? AND look_depth = 0, 2, look_depth) WHERE id = ?",
        params![now.as_millisecond(), problem, is_missing, id],
    )
    .map(drop)
}

pub fn note_problem(db: &Connection, id: i64, problem: &str) -> Sql<()> {
    db.run("UPDATE automations SET problem = ? WHERE id = ?", params![problem, id]).map(drop)
}

/// Where there is a source to look at, its next look does this.
pub fn clear_problem(db: &Connection, id: i64) -> Sql<()> {
    db.run("UPDATE automations SET problem = NULL WHERE id = ? AND problem IS NOT NULL AND last_checked IS NULL", [id])
        .map(drop)
}

/// When the source was last looked at, and what is wrong with it.
pub fn health(db: &Connection, id: i64) -> Sql<(Option<Timestamp>, Option<String>)> {
    let health = db.one("SELECT last_checked, problem FROM automations WHERE id = ?", [id], |row| {
        Ok((row.time("last_checked")?, row.get(1)?))
    });
    health.map(Option::unwrap_or_default)
}
