//! The connections of one location.
//!
//! Small requests all share one connection, since they are pipelined. A large transfer would make them queue behind
//! its bytes, so it takes a connection for itself while the pool has room.

use std::sync::Arc;
use std::time::Instant;

use filewright_base::{Error, Result, Secrets};
use tokio::sync::Mutex;

use super::SftpLocation;
use super::server::Server;
use crate::Trial;
use crate::remote::most_connections;

const USUAL_CONNECTIONS: usize = 4;

pub struct Pool {
    pub location: SftpLocation,
    secrets: Arc<dyn Secrets>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    open: Vec<(Arc<Server>, Lease)>,
    last_failure: Option<(Instant, Error)>,
    /// The server refused one more connection than are open.
    is_full: bool,
}

/// Held during a large transfer. The number of clones is the load on a connection.
#[derive(Clone, Default)]
pub struct Lease(Arc<()>);

impl Pool {
    pub fn new(location: SftpLocation, secrets: Arc<dyn Secrets>, first: Option<Server>) -> Self {
        let open = first.into_iter().map(|server| (Arc::new(server), Lease::default())).collect();
        Self { location, secrets, state: Mutex::new(State { open, ..State::default() }) }
    }

    /// The least loaded connection, with a lease to keep if the transfer is large.
    pub async fn take(&self, is_large: bool) -> Result<(Arc<Server>, Option<Lease>)> {
        let asked = Instant::now();
        let mut state = self.state.lock().await;
        // Dropped under the lock, or the next caller would see a load and open a connection for nothing.
        let (server, lease) = self.choose(&mut state, asked).await?;
        Ok((server, is_large.then_some(lease)))
    }

    async fn choose(&self, state: &mut State, asked: Instant) -> Result<(Arc<Server>, Lease)> {
        state.open.retain(|(server, _)| server.session.is_open());
        state.is_full &= !state.open.is_empty();
        let load = |(_, lease): &&(Arc<Server>, Lease)| Arc::strong_count(&lease.0) - 1;
        let least = state.open.iter().min_by_key(load);
        let is_enough = least.as_ref().is_some_and(|least| load(least) == 0)
            || state.is_full
            || state.open.len() >= most_connections(self.location.connections, USUAL_CONNECTIONS);
        let least = least.cloned();
        match (least, &state.last_failure) {
            (Some(least), _) if is_enough => Ok(least),
            // All who waited for one attempt share its failure, so that a wrong password is tried once.
            (None, Some((when, error))) if *when > asked => Err(error.clone()),
            (least, _) => match Server::connect(&self.location, self.secrets.clone(), &mut Trial::default()).await {
                Ok(server) => {
                    let new = (Arc::new(server), Lease::default());
                    state.open.push(new.clone());
                    Ok(new)
                }
                Err(error) => {
                    (state.is_full, state.last_failure) = (true, Some((Instant::now(), error.clone())));
                    least.ok_or(error)
                }
            },
        }
    }
}
