//! The ledger of a mailbox. A UID says how far it has got, and digests tell the mail apart when UIDs turn void.

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::Sql;
use super::sql::{Columns, Json, Statements};

/// Older mail is known by its time alone.
const MOST_DIGESTS: i64 = 20_000;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub host: String,
    pub user: String,
    pub folder: String,
    pub validity: u32,
    /// All mail up to this UID is dealt with.
    pub last: u32,
    /// Mail up to this UID was there when `validity` changed, and may be known.
    pub suspect: u32,
    /// Such mail is old if it came before this second.
    pub floor: i64,
}

#[derive(Clone)]
pub struct Mark {
    pub digest: Vec<u8>,
    pub received: i64,
}

pub fn position(db: &Connection, automation: i64) -> Sql<Option<Position>> {
    db.one("SELECT position FROM mailboxes WHERE automation = ?", [automation], |row| row.json("position"))
}

/// False if another look has moved on from `from`.
pub fn advance(db: &Connection, automation: i64, from: Option<&Position>, to: &Position) -> Sql<bool> {
    if position(db, automation)?.as_ref() != from {
        return Ok(false);
    }
    db.run("REPLACE INTO mailboxes VALUES (?, ?)", params![automation, Json(to)]).map(|_| true)
}

pub fn forget_all(db: &Connection, automation: i64) -> Sql<()> {
    db.run("DELETE FROM mails WHERE automation = ?", [automation]).map(drop)
}

/// An entry from under another `validity`. Each stands for one mail, since two can look alike.
pub fn void_entry(db: &Connection, automation: i64, validity: u32, mark: &Mark) -> Sql<Option<i64>> {
    let sql = "SELECT id FROM mails WHERE automation = ? AND digest = ? AND validity != ? LIMIT 1";
    db.one(sql, params![automation, mark.digest, validity], |row| row.get(0))
}

/// `entry` is one that it had before.
pub fn enter(db: &Connection, automation: i64, validity: u32, mark: &Mark, entry: Option<i64>) -> Sql<()> {
    db.run(
        "REPLACE INTO mails VALUES (?, ?, ?, ?, ?)",
        params![entry, automation, mark.digest, validity, mark.received],
    )
    .map(drop)
}

pub fn drop_oldest(db: &Connection, second: i64) -> Sql<()> {
    let crowded: Vec<i64> =
        db.all("SELECT automation FROM mails GROUP BY 1 HAVING count(*) > ?", [MOST_DIGESTS], |row| row.get(0))?;
    crowded.into_iter().try_for_each(|automation| {
        let sql = "SELECT min(received, ?) FROM mails WHERE automation = ? ORDER BY received DESC LIMIT 1 OFFSET ?";
        let floor: i64 = db.query_row(sql, [second, automation, MOST_DIGESTS], |row| row.get(0))?;
        db.run("DELETE FROM mails WHERE automation = ? AND received < ?", [automation, floor])?;
        let sql = "UPDATE mailboxes SET position = json_set(position, '$.floor', max(position ->> 'floor', ?)) WHERE automation = ?";
        db.run(sql, [floor, automation]).map(drop)
    })
}
