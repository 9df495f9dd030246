//! Group commit. One thread commits all that is queued as one transaction, and another flushes the log to disk.
//!
//! A flush can take over 5 ms. Apart from the commits, it holds up only those who asked for it, and they share it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use filewright_base::{Error, Result};
use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::{oneshot, watch};

use super::{Sql, failure};

/// The most that a power cut can take of what was only committed.
const FLUSH_WITHIN: Duration = Duration::from_millis(750);
const MOST_IN_BATCH: usize = 1024;
/// Longer than the usual time between two looks.
const TROUBLE_SHOWS_FOR: Duration = Duration::from_secs(90);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// Survives a crash of the program.
    Committed,
    /// Survives a power cut.
    Flushed,
}

/// Changes that build on each other, as those of a run do. Once one is lost, no later one is made: what is stored is
/// then what a crash would have left.
#[derive(Clone, Default)]
pub struct Chain(Arc<OnceLock<Error>>);

impl Chain {
    pub fn is_whole(&self) -> Result<()> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }
}

type Trouble = Arc<Mutex<Option<(Instant, Error)>>>;
type Answer = Box<dyn FnOnce(Result<()>) + Send>;
/// Makes the change. If that fails, its whole batch fails.
type Change = Box<dyn FnOnce(&Connection, &mut Result<()>) -> Answer + Send>;

/// Resolves when the change is as durable as was asked.
pub struct Commit<T>(oneshot::Receiver<Result<T>>);

impl<T> Commit<T> {
    /// For a change that the next awaited one will vouch for, or that is safe to lose.
    pub fn detach(self) {}
}

impl<T> Future for Commit<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        Pin::new(&mut self.0).poll(context).map(|answer| answer.unwrap_or_else(|_| Err(Error::stopping())))
    }
}

pub struct Writer {
    /// `None` ends the thread.
    queue: Sender<Option<(Durability, Change)>>,
    changes: watch::Receiver<()>,
    trouble: Trouble,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Writer {
    pub fn start(connection: Connection, database: &Path) -> Result<Self> {
        let ((queue, queued), (changed, changes)) = (mpsc::channel(), watch::channel(()));
        let mut log = database.as_os_str().to_owned();
        log.push("-wal");
        let trouble = Trouble::default();
        let own_trouble = trouble.clone();
        let work = move || {
            let (to_flush, unflushed) = mpsc::channel();
            std::thread::scope(|scope| {
                scope.spawn(move || flush_all(&PathBuf::from(log), &unflushed));
                commit_all(&connection, &queued, &changed, to_flush, &own_trouble);
            });
        };
        let thread = std::thread::Builder::new().name("store".to_owned()).spawn(work)?;
        Ok(Self { queue, changes, trouble, thread: Mutex::new(Some(thread)) })
    }

    pub fn write<T: Send + 'static>(
        &self,
        chain: Option<Chain>,
        durability: Durability,
        change: impl FnOnce(&Connection) -> Sql<T> + Send + 'static,
    ) -> Commit<T> {
        let (sender, commit) = oneshot::channel();
        let change: Change = Box::new(move |connection, batch| {
            if let Some(Err(lost)) = chain.as_ref().map(Chain::is_whole) {
                return Box::new(move |_| drop(sender.send(Err(lost))));
            }
            let made = batch.clone().and_then(|()| change(connection).map_err(|error| failure(&error)));
            *batch = made.as_ref().map(drop).map_err(Error::clone);
            Box::new(move |stored| {
                if let Some((Chain(chain), lost)) = chain.zip(stored.clone().err()) {
                    chain.get_or_init(|| lost);
                }
                drop(sender.send(stored.and(made)));
            })
        });
        let _ = self.queue.send(Some((durability, change)));
        Commit(commit)
    }

    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.clone()
    }

    pub fn trouble(&self) -> Option<Error> {
        self.trouble.lock().clone().filter(|(when, _)| when.elapsed() < TROUBLE_SHOWS_FOR).map(|(_, error)| error)
    }

    pub fn close(&self) {
        let _ = self.queue.send(None);
        let _ = self.thread.lock().take().map(JoinHandle::join);
    }
}

fn commit_all(
    connection: &Connection,
    queued: &Receiver<Option<(Durability, Change)>>,
    changed: &watch::Sender<()>,
    to_flush: Sender<Vec<Answer>>,
    trouble: &Trouble,
) {
    let run = |statement: &str| {
        connection
            .prepare_cached(statement)
            .and_then(|mut it| it.execute([]))
            .map(drop)
            .map_err(|error| failure(&error))
    };
    let (mut is_open, mut last_told) = (true, None::<Instant>);
    while is_open && let Ok(Some(first)) = queued.recv() {
        let mut batch = run("BEGIN IMMEDIATE");
        let more =
            queued.try_iter().take(MOST_IN_BATCH).inspect(|next| is_open = next.is_some()).map_while(|next| next);
        let answers: Vec<_> = std::iter::once(first)
            .chain(more)
            .map(|(durability, change)| (durability, change(connection, &mut batch)))
            .collect();
        let batch = batch.and_then(|()| run("COMMIT"));
        if let Err(error) = &batch {
            let _ = run("ROLLBACK");

            *trouble.lock() = Some((Instant::now(), error.clone()));
        }
        changed.send_replace(());
        let mut after_flush = Vec::new();
        for (durability, answer) in answers {
            if durability == Durability::Flushed && batch.is_ok() {
                after_flush.push(answer)
            } else {
                answer(batch.clone())
            }
        }
        // The flusher hears of plain commits only now and then. Its flush comes later than any that it missed.
        if !after_flush.is_empty() || last_told.is_none_or(|told| told.elapsed() > FLUSH_WITHIN / 2) {
            trouble.lock().take_if(|_| !after_flush.is_empty());
            last_told = after_flush.is_empty().then(Instant::now);
            let _ = to_flush.send(after_flush);
        }
    }
}

/// With `synchronous = NORMAL`, SQLite flushes around checkpoints, and this flush of the log is all that FULL adds.
fn flush_all(log: &Path, unflushed: &Receiver<Vec<Answer>>) {
    let mut file = None;
    while let Ok(mut answers) = unflushed.recv() {
        let due = Instant::now() + FLUSH_WITHIN;
        while answers.is_empty()
            && let Ok(more) = unflushed.recv_timeout(due.saturating_duration_since(Instant::now()))
        {
            answers = more;
        }
        answers.extend(unflushed.try_iter().flatten());
        let opened = file.take().map_or_else(|| File::options().write(true).open(log), Ok);
        let flushed = opened
            .and_then(|opened| file.insert(opened).sync_data())
            .map_err(|error| failure(&super::beside_sql(error)));
        answers.into_iter().for_each(|answer| answer(flushed.clone()));
    }
}
