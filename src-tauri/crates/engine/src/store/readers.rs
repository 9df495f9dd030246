//! Two threads that answer queries, so that a long one from the window does not hold up the runs.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use filewright_base::{Error, Result};
use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::sql::Statements;
use super::{Sql, failure};

type Query = Box<dyn FnOnce(&Connection) + Send>;

pub struct Readers {
    /// `None` ends one thread.
    queue: Sender<Option<Query>>,
    threads: Mutex<Vec<JoinHandle<()>>>,
}

impl Readers {
    pub fn start(connections: [Connection; 2]) -> Result<Self> {
        let (queue, queued) = mpsc::channel::<Option<Query>>();
        let queued = Arc::new(Mutex::new(queued));
        let threads = connections.into_iter().map(|connection| {
            let queued = queued.clone();
            let next = move || queued.lock().recv().ok().flatten();
            std::thread::Builder::new()
                .name("reader".to_owned())
                .spawn(move || std::iter::from_fn(next).for_each(|query| query(&connection)))
        });
        Ok(Self { queue, threads: Mutex::new(threads.collect::<Result<_, _>>()?) })
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Sql<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, answer) = oneshot::channel();
        let in_snapshot = move |db: &Connection| {
            let found = db.run("BEGIN", []).and_then(|_| query(db));
            // Ended before the answer goes out, so that an idle reader never holds the log back.
            let _ = db.run("ROLLBACK", []);
            drop(sender.send(found));
        };
        let _ = self.queue.send(Some(Box::new(in_snapshot)));
        answer.await.map_err(|_| Error::stopping())?.map_err(|error| failure(&error))
    }

    pub fn close(&self) {
        let threads = std::mem::take(&mut *self.threads.lock());
        threads.iter().for_each(|_| drop(self.queue.send(None)));
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}
