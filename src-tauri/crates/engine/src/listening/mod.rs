//! The ports that are open while the triggers are armed: HTTP, and each inbox.

mod http;
mod metrics;
mod partner;
mod tls;
mod visit;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use filewright_base::{Error, Result};
use filewright_storage::{Listen, Location};
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio::sync::{Notify, Semaphore};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use self::tls::{Identity, Tls};
use self::visit::{Visit, Visitors};
use crate::engine::Engine;

/// For each port.
const MOST_CONNECTIONS: usize = 256;
const BETWEEN_TRIES: Duration = Duration::from_secs(2);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Door {
    pub address: Listen,
    pub service: Service,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Service {
    Http(Option<Identity>),
    /// The location's name.
    Inbox(String),
}

#[derive(Default)]
pub struct Listeners {
    open: tokio::sync::Mutex<HashMap<Door, (CancellationToken, JoinHandle<()>)>>,
    /// Each that is wanted, with why it is not open.
    states: Mutex<Vec<(Door, Option<Error>)>>,
    asked: Mutex<Vec<Weak<Asked>>>,
    changed: Arc<Notify>,
    visitors: Visitors,
}

/// HTTP is served on its address for as long as this lives.
pub struct Asked(Listen, Arc<Notify>);

impl Drop for Asked {
    fn drop(&mut self) {
        self.1.notify_one();
    }
}

pub fn states(engine: &Engine) -> Vec<(Door, Option<Error>)> {
    if engine.triggers.are_armed() { engine.listeners.states.lock().clone() } else { Vec::new() }
}

/// Opens the ports, among them `address` for HTTP. It fails only for that one.
pub async fn open(
    engine: &Arc<Engine>,
    armed: &CancellationToken,
    address: Option<Listen>,
) -> Result<Option<Arc<Asked>>> {
    let asked = address.map(|address| Arc::new(Asked(address, engine.listeners.changed.clone())));
    engine.listeners.asked.lock().extend(asked.as_ref().map(Arc::downgrade));
    reconcile(engine, armed).await;
    let is_asked = |door: &Door| Some(door.address) == address && matches!(door.service, Service::Http(_));
    states(engine).into_iter().find(|(door, _)| is_asked(door)).and_then(|(_, problem)| problem).map_or(Ok(asked), Err)
}

pub async fn keep_open(engine: &Arc<Engine>, armed: &CancellationToken) {
    let mut catalogs = engine.catalog.subscribe();
    loop {
        reconcile(engine, armed).await;
        let has_problem = states(engine).iter().any(|(_, problem)| problem.is_some());
        tokio::select! {
            _ = catalogs.changed() => {}
            () = engine.listeners.changed.notified() => {}
            () = tokio::time::sleep(BETWEEN_TRIES), if has_problem => {}
        }
    }
}

fn wanted(engine: &Engine) -> Vec<Door> {
    let (catalog, mut asked) = (engine.catalog(), engine.listeners.asked.lock());
    asked.retain(|asked| asked.strong_count() > 0);
    let identity = catalog.settings.tls_certificate.clone().zip(catalog.settings.tls_key.clone());
    let http = asked.iter().filter_map(|asked| Some(asked.upgrade()?.0)).chain(catalog.settings.listen());
    let inboxes = catalog.locations.iter().filter_map(|(name, (location, _))| match location {
        Location::Inbox(inbox) => Some(Door { address: inbox.listen, service: Service::Inbox(name.clone()) }),
        _ => None,
    });
    let doors = http.map(|address| Door { address, service: Service::Http(identity.clone()) }).chain(inboxes);
    doors.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

pub async fn reconcile(engine: &Arc<Engine>, armed: &CancellationToken) {
    let mut open = engine.listeners.open.lock().await;
    let (wanted, mut states) = (wanted(engine), Vec::new());
    let spent: Vec<_> =
        open.extract_if(|door, (closing, _)| closing.is_cancelled() || !wanted.contains(door)).collect();
    for (_, (closing, accepting)) in spent {
        closing.cancel();
        let _ = accepting.await;
    }
    for door in wanted {
        let opened = match open.contains_key(&door) {
            true => Ok(()),
            false => listen(engine, &door, armed.child_token()).await.map(|new| drop(open.insert(door.clone(), new))),
        };
        let problem = opened.err().map(|error| Error::failed(format!("cannot listen on {}: {error}", door.address)));
        states.push((door, problem));
    }
    if std::mem::replace(&mut *engine.listeners.states.lock(), states.clone()) != states {
        engine.tell(crate::api::Event::Changed);
    }
}

async fn listen(
    engine: &Arc<Engine>,
    door: &Door,
    closing: CancellationToken,
) -> Result<(CancellationToken, JoinHandle<()>)> {
    let (listener, service) = (TcpListener::bind(door.address.0).await?, door.service.clone());
    let tls = match &service {
        Service::Http(identity) => identity.clone().map(Tls::load).transpose()?.map(Arc::new),
        Service::Inbox(name) => {
            partner::inbox(engine, name).map(|inbox| inbox.clear_broken_uploads()).map(|()| None)?
        }
    };
    let (own, closed, room) = (engine.clone(), closing.clone(), Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    let accept = async move {
        while let Some(accepted) = closed.run_until_cancelled(listener.accept()).await {
            let Ok((stream, peer)) = accepted else {
                // Such as too many open files, which passes.
                tokio::time::sleep(BETWEEN_TRIES / 20).await;
                continue;
            };
            let visit = Visit::begin(&own, peer.ip(), closed.child_token());
            let Some((visit, place)) = visit.zip(room.clone().try_acquire_owned().ok()) else { continue };
            let (service, tls, _) = (service.clone(), tls.clone(), stream.set_nodelay(true));
            own.tasks.spawn(async move {
                let serve = async {
                    match service {
                        Service::Http(_) => http::serve(&visit, stream, tls).await,
                        Service::Inbox(name) => partner::serve(&visit, stream, name).await,
                    }
                };
                visit.within_patience(serve).await;
                drop(place);
            });
        }
    };
    Ok((closing, engine.tasks.spawn(accept)))
}
