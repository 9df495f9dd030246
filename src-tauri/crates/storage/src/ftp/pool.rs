//! The connections of one location. Each does one thing at a time.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::{Duration, Instant};

use filewright_base::{Error, Result};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::FtpLocation;
use super::connect::connect;
use super::connection::{Connection, Shared};
use crate::remote::most_connections;
use crate::{Surroundings, Trial};

const USUAL_CONNECTIONS: usize = 8;
/// A connection that has rested longer may have been closed by the server.
const SURELY_OPEN_FOR: Duration = Duration::from_millis(500);
const MOST_PROBE_TIME: Duration = Duration::from_secs(5);
/// After a server has refused one more connection.
const BACK_OFF_FOR: Duration = Duration::from_secs(300);

type Resting = Arc<Mutex<Vec<Box<Connection>>>>;

pub struct Pool {
    pub location: FtpLocation,
    pub around: Surroundings,
    shared: Arc<Shared>,
    resting: Resting,
    permits: Arc<Semaphore>,
    /// One fewer than `permits`, so that backing off always leaves one.
    spare: Arc<Semaphore>,
    /// The first connection is opened alone, so that a wrong password is tried once. This holds its last failure.
    first: tokio::sync::Mutex<Option<(Instant, Error)>>,
    leases: Arc<()>,
}

pub struct Lease {
    /// `None` only while it is dropped.
    connection: Option<Box<Connection>>,
    resting: Resting,
    _permit: OwnedSemaphorePermit,
    _counted: Arc<()>,
}

impl Pool {
    pub fn new(location: FtpLocation, around: Surroundings) -> Self {
        let most = most_connections(location.connections, USUAL_CONNECTIONS);
        let (permits, spare) = (Arc::new(Semaphore::new(most)), Arc::new(Semaphore::new(most - 1)));
        let (shared, resting, first, leases) = Default::default();
        Self { location, around, shared, resting, permits, spare, first, leases }
    }

    pub async fn open_first(&self, trial: &mut Trial) -> Result<()> {
        self.connect(trial).await.map(|connection| self.resting.lock().push(connection))
    }

    pub async fn take(&self) -> Result<Lease> {
        let asked = Instant::now();
        loop {
            let permit = self.permits.clone().acquire_owned().await.map_err(|_| Error::stopping())?;
            let lease = |connection, _permit| Lease {
                connection: Some(connection),
                resting: self.resting.clone(),
                _permit,
                _counted: self.leases.clone(),
            };
            let mut first = self.first.lock().await;
            if let Some(connection) = self.rested().await {
                return Ok(lease(connection, permit));
            }
            if Arc::strong_count(&self.leases) == 1 && self.resting.lock().is_empty() {
                if let Some((_, error)) = first.as_ref().filter(|(when, _)| *when > asked) {
                    return Err(error.clone());
                }
                let connected =
                    self.connect_patiently().await.inspect_err(|error| *first = Some((Instant::now(), error.clone())));
                return Ok(lease(connected?, permit));
            }
            drop(first);
            match self.connect(&mut Trial::default()).await {
                Ok(connection) => return Ok(lease(connection, permit)),
                Err(error) => {
                    let spare = self.spare.clone().try_acquire_owned().map_err(|_| error)?;
                    tokio::spawn(async move {
                        let _withheld = (permit, spare);
                        tokio::time::sleep(BACK_OFF_FOR).await;
                    });
                }
            }
        }
    }

    async fn rested(&self) -> Option<Box<Connection>> {
        let mut connection = self.resting.lock().pop()?;
        if connection.used.elapsed() < SURELY_OPEN_FOR
            || tokio::time::timeout(MOST_PROBE_TIME, connection.ask("NOOP")).await.is_ok_and(|reply| reply.is_ok())
        {
            return Some(connection);
        }
        // The others have rested longer.
        self.resting.lock().clear();
        None
    }

    /// A server that allows one connection may still be counting the one that was just closed.
    async fn connect_patiently(&self) -> Result<Box<Connection>> {
        for wait in [100, 1000] {
            match self.connect(&mut Trial::default()).await {
                Err(error) if error.message.contains("\"421") => tokio::time::sleep(Duration::from_millis(wait)).await,
                done => return done,
            }
        }
        self.connect(&mut Trial::default()).await
    }

    async fn connect(&self, trial: &mut Trial) -> Result<Box<Connection>> {
        Box::pin(connect(&self.location, &*self.around.secrets, &self.shared, trial)).await.map(Box::new)
    }
}

impl Deref for Lease {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.connection.as_ref().expect("a lease has its connection until it is dropped")
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Connection {
        self.connection.as_mut().expect("a lease has its connection until it is dropped")
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(mut connection) = self.connection.take().filter(|connection| connection.is_ready) {
            connection.used = Instant::now();
            self.resting.lock().push(connection);
        }
    }
}
