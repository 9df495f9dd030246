//! Failure points: one at each change to the store, and one before each call to a storage.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use filewright_base::Error;
use filewright_storage::Storage;
use filewright_storage::gated::{Gated, Moment};

use crate::store::{self, Durability, Sql};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// Nothing happens from there on.
    Kill,
    /// As a kill, and the store loses all that nobody had asked to be flushed.
    PowerCut,
    /// That one commit fails, and the engine lives on.
    StoreFails,
}

#[derive(Debug)]
pub struct Probe {
    fault: Fault,
    at: u64,
    passed: AtomicU64,
    pub has_tripped: AtomicBool,
    log: PathBuf,
    /// The log's length before the last commit that was to be flushed.
    before_flush: AtomicU64,
}

const LOG: &str = "filewright.db-wal";
const LOG_HEADER: usize = 32;
const FRAME: usize = 24 + 4096;

impl Probe {
    pub fn new(fault: Fault, at: u64, home: &Path) -> Arc<Self> {
        let (passed, has_tripped) = Default::default();
        Arc::new(Self { fault, at, passed, has_tripped, log: home.join(LOG), before_flush: u64::MAX.into() })
    }

    fn trips(&self) -> bool {
        let number = self.passed.fetch_add(1, SeqCst);
        let trips = number == self.at || number > self.at && self.fault != Fault::StoreFails;
        self.has_tripped.fetch_or(trips, SeqCst);
        trips
    }

    pub fn at_change(&self, durability: Durability) -> Sql<()> {
        if self.trips() {
            return Err(store::beside_sql(std::io::ErrorKind::StorageFull.into()));
        }
        if durability == Durability::Flushed {
            self.before_flush.store(self.log.metadata().map_or(0, |log| log.len()), SeqCst);
        }
        Ok(())
    }

    pub fn around(self: &Arc<Self>, inner: Arc<dyn Storage>) -> Arc<dyn Storage> {
        let own = self.clone();
        let is_dead = move |moment| moment == Moment::Before && own.fault != Fault::StoreFails && own.trips();
        Arc::new(Gated {
            inner,
            gate: Arc::new(move |moment| if is_dead(moment) { Err(Error::stopping()) } else { Ok(()) }),
        })
    }

    /// For a copy of the data folder that was taken at the fault. `template` is the folder as it was at the start.
    pub fn lose_unflushed(&self, home: &Path, template: &Path) {
        // A checkpoint has flushed everything.
        if fs::read(home.join(store::DATABASE)).ok() != fs::read(template.join(store::DATABASE)).ok() {
            return;
        }
        let Some(log) = fs::read(home.join(LOG)).ok().filter(|_| self.fault == Fault::PowerCut) else { return };
        let mut starts = (self.before_flush.load(SeqCst) as usize).max(LOG_HEADER)..log.len();
        // A frame that ends a commit holds the database's size.
        let last = starts
            .by_ref()
            .step_by(FRAME)
            .find(|start| log.get(start + 4..start + 8).is_some_and(|size| size != [0; 4]));
        let kept =
            last.map_or(if self.before_flush.load(SeqCst) == u64::MAX { 0 } else { log.len() }, |start| start + FRAME);
        fs::write(home.join(LOG), &log[..kept.min(log.len())]).unwrap();
    }
}
