//! A run that has begun, and what it lends to its steps.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use filewright_base::{Clock, Code, Error, Result, Secrets, words};
use filewright_steps::{Facts, FileEvent, Http, Library, Rehearsal, Services};
use filewright_storage::{Locations, Original, Pinned};
use jiff::Timestamp;
use parking_lot::Mutex;
use ring::hmac;
use rusqlite::Connection;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::original::OriginalFile;
use super::run::Prepared;
use super::{Going, facts};
use crate::api::{Event, Level, Notice, NoticeKind};
use crate::catalog::Catalog;
use crate::engine::Engine;
use crate::model::Automation;
use crate::store::runs::RunRow;
use crate::store::{Chain, Commit, Durability, Sql, logs};
use crate::vault::{new_secret, signing_secret_name};

/// A delay up to this long inside a line or a loop is slept through, since going on later means reading again.
const LONGEST_DELAY_IN_PLACE: Duration = Duration::from_secs(60);
const MOST_LOG_LINES: u32 = 5000;
const MOST_LOG_CHARS: usize = 2000;

pub struct Run<'a> {
    pub engine: &'a Arc<Engine>,
    pub row: &'a RunRow,
    pub automation: &'a Automation,
    pub original: Option<&'a OriginalFile>,
    pub facts: Facts,
    /// Keeps the steps off a new file of the same name.
    deleted: Option<Pinned>,
    /// A step moved or deleted the run's file.
    pub file_taken: AtomicBool,
    pub contents: Mutex<super::contents::Contents>,
    /// Cancelled by a halt, and when the engine stops.
    must_stop: CancellationToken,
    pub chain: Chain,
    rehearsal: Option<Rehearsal>,
    log_lines: AtomicU32,
    began: Instant,
    delays: Mutex<Delays>,
    /// It holds until the next edit.
    signing: Mutex<Option<(Arc<Catalog>, hmac::Key)>>,
}

#[derive(Default)]
struct Delays {
    /// The time slept in place, counted once where lines sleep side by side, and when the last sleep ends.
    slept: Duration,
    until: Option<Instant>,
    /// The earliest end of a delay that the run must wait for.
    wakes_at: Option<Timestamp>,
}

impl<'a> Run<'a> {
    pub fn new(Prepared { engine, row, automation, original, .. }: &'a Prepared, started: Timestamp) -> Self {
        let run = Self {
            engine,
            row,
            automation,
            original: original.as_ref(),
            facts: facts(engine, automation, row, started),
            deleted: row
                .file
                .clone()
                .filter(|_| row.event == FileEvent::Deleted)
                .map(|(place, version)| Pinned { place, version }),
            file_taken: row.file_taken.into(),
            contents: Mutex::default(),
            must_stop: engine.stopping.child_token(),
            chain: Chain::default(),
            // A dry run is in no history, and so has no id.
            rehearsal: (row.id == 0).then(Rehearsal::default),
            log_lines: AtomicU32::new(0),
            began: Instant::now(),
            delays: Mutex::default(),
            signing: Mutex::default(),
        };
        if !run.is_dry() {
            let going =
                Going { automation: row.automation, halt: run.must_stop.clone(), over: CancellationToken::new() };
            engine.active.going.lock().insert(row.id, going);
        }
        run
    }

    pub fn write<T: Send + 'static>(
        &self,
        durability: Durability,
        change: impl FnOnce(&Connection) -> Sql<T> + Send + 'static,
    ) -> Commit<T> {
        self.engine.store.write_in(Some(self.chain.clone()), durability, change)
    }

    /// Fails with `Waiting` if the run must let go, and be taken up again at [`Self::wakes_at`].
    pub async fn delay(&self, until: Timestamp, may_sleep: bool) -> Result<()> {
        let Some(left) =
            Duration::try_from(until - self.engine.clock.now()).ok().filter(|left| !left.is_zero() && !self.is_dry())
        else {
            return Ok(());
        };
        {
            let (mut delays, now) = (self.delays.lock(), Instant::now());
            if !may_sleep || left > LONGEST_DELAY_IN_PLACE {
                delays.wakes_at = Some(delays.wakes_at.map_or(until, |earlier| earlier.min(until)));
                return Err(Error::new(Code::Waiting, "the run is in a delay"));
            }
            let counted_to = delays.until.unwrap_or(now).max(now);
            delays.slept += (now + left).saturating_duration_since(counted_to);
            delays.until = Some(counted_to.max(now + left));
        }
        self.pause_until(until).await
    }

    pub fn wakes_at(&self) -> Timestamp {
        self.delays.lock().wakes_at.unwrap_or_default()
    }

    /// Without its delays.
    pub fn worked(&self) -> Duration {
        self.row.worked + self.began.elapsed().saturating_sub(self.delays.lock().slept)
    }

    pub fn note(&self, level: Level, text: impl AsRef<str>) {
        let text = match self.log_lines.fetch_add(1, Ordering::Relaxed) {
            count if count > MOST_LOG_LINES || self.is_dry() => return,
            MOST_LOG_LINES => format!("The log stops here, at its limit of {MOST_LOG_LINES} lines"),
            _ => words::shortened(text.as_ref(), MOST_LOG_CHARS),
        };
        let (run, now) = (self.row.id, self.engine.clock.now());
        self.engine.store.write(Durability::Committed, move |db| logs::log(db, run, now, level, &text)).detach();
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.engine.active.going.lock().remove(&self.row.id).inspect(|going| going.over.cancel());
    }
}

#[async_trait]
impl Services for Run<'_> {
    fn locations(&self) -> &dyn Locations {
        &**self.engine
    }

    fn secrets(&self) -> &dyn Secrets {
        &*self.engine.vault
    }

    fn library(&self) -> &dyn Library {
        &**self.engine
    }

    fn automation_name(&self) -> &str {
        &self.automation.name
    }

    fn http(&self) -> &Http {
        &self.engine.http
    }

    fn clock(&self) -> &Clock {
        &self.engine.clock
    }

    fn original(&self) -> Option<&dyn Original> {
        self.original.map(|original| original as _).or(self.deleted.as_ref().map(|deleted| deleted as _))
    }

    fn installation(&self) -> Uuid {
        self.engine.installation
    }

    fn signing_key(&self) -> Result<hmac::Key> {
        let (catalog, mut signing) = (self.engine.catalog(), self.signing.lock());
        if let Some((_, key)) = signing.as_ref().filter(|(own, _)| Arc::ptr_eq(own, &catalog)) {
            return Ok(key.clone());
        }
        // A test can be sent before the automation is saved.
        let is_saved = self.row.automation != 0;
        let secret =
            if is_saved { self.engine.vault.named(&signing_secret_name(self.row.automation)) } else { new_secret() }?;
        Ok(signing.insert((catalog, hmac::Key::new(hmac::HMAC_SHA256, secret.expose().as_bytes()))).1.clone())
    }

    fn rehearsal(&self) -> Option<&Rehearsal> {
        self.rehearsal.as_ref()
    }

    fn log(&self, level: Level, text: String) {
        self.note(level, text);
    }

    fn notify(&self, text: &str) {
        self.note(Level::Info, text);
        let (automation, text) = (self.automation.name.clone(), words::shortened(text, MOST_LOG_CHARS));
        self.engine.tell(Event::Notice(Notice { kind: NoticeKind::Message, automation, run: self.row.id, text }));
    }

    /// Asked between steps, so that none is cut off.
    fn may_go_on(&self) -> Result<()> {
        match self.must_stop.is_cancelled() {
            false => self.chain.is_whole(),
            true if self.engine.stopping.is_cancelled() => Err(Error::stopping()),
            true => Err(Error::new(Code::Halted, "the run was halted")),
        }
    }

    async fn pause_until(&self, then: Timestamp) -> Result<()> {
        self.must_stop.run_until_cancelled(self.engine.clock.sleep_until(then)).await;
        self.may_go_on()
    }
}
