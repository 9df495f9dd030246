use std::convert::Infallible;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use filewright_base::{Clock, Code, Error, Result};
use filewright_storage::Listen;
use futures::StreamExt;
use tokio::sync::Mutex;
use uuid::Uuid;

use super::host::{self, Host};
use super::{Opening, socket};
use crate::Home;
use crate::api::{Answer, Call, Caller, Event, Request};
use crate::engine::Engine;

const BETWEEN_TRIES: Duration = Duration::from_millis(10);
const MOST_SILENCE: Duration = Duration::from_secs(30);

/// The way to the engine of a data folder. If there is none, or it goes away, this program becomes it.
pub struct Client {
    home: Home,
    clock: Clock,
    role: Mutex<Role>,
}

enum Role {
    Guest,
    Host(Host),
    Closed,
}

enum Route {
    Here(Arc<Engine>),
    There(socket::Connection),
}

impl Client {
    pub fn new(home: Home, clock: Clock) -> Self {
        Self { home, clock, role: Mutex::new(Role::Guest) }
    }

    pub async fn call<C: Call>(&self, call: C) -> Result<C::Answer> {
        Ok(serde_json::from_str(self.send(call.into()).await?.get())?)
    }

    pub async fn send(&self, request: Request) -> Result<Answer> {
        let caller = Caller { id: Uuid::new_v4(), asked_at: self.clock.now() };
        loop {
            let mut connection = match self.route().await? {
                Route::Here(engine) => return host::answer(&engine, caller, request).await,
                Route::There(connection) => connection,
            };
            let opening = Opening::Call(caller, Box::new(request.clone()));
            match async { connection.send(&opening).await.and(connection.receive::<Result<_>>().await) }.await {
                Ok(answer) if !answer.as_ref().is_err_and(|error| error.code == Code::Stopping) => return answer,
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    return Err(Error::failed(format!("the engine's answer is garbled: {error}")));
                }
                _ => tokio::time::sleep(5 * BETWEEN_TRIES).await,
            }
        }
    }

    /// Keeps the triggers armed, in whichever program holds the lock. The first event says that they are.
    ///
    /// HTTP is taken on `listen` meanwhile, beside any address in the settings.
    pub async fn attach(&self, listen: Option<Listen>, mut on_event: impl FnMut(Event)) -> Result<Infallible> {
        loop {
            match self.route().await? {
                Route::Here(engine) => {
                    let mut events = std::pin::pin!(host::attach(&engine, listen).await?);
                    while let Some(event) = events.next().await {
                        on_event(event);
                    }
                }
                Route::There(mut connection) => {
                    let _ = connection.send(&Opening::Attach(listen)).await;
                    while let Ok(event) = connection.receive::<Result<Event>>().await {
                        on_event(event?);
                    }
                    on_event(Event::Lost { message: "The program that ran the automations has stopped.".to_owned() });
                }
            }
            tokio::time::sleep(BETWEEN_TRIES).await;
        }
    }

    /// If this program runs the engine, finishes the steps that are running and lets another take over.
    pub async fn close(&self) {
        let role = std::mem::replace(&mut *self.role.lock().await, Role::Closed);
        if let Role::Host(host) = role {
            host.close().await;
        }
    }

    async fn route(&self) -> Result<Route> {
        let began = Instant::now();
        loop {
            let mut role = self.role.lock().await;
            match &*role {
                Role::Host(host) => return Ok(Route::Here(host.engine.clone())),
                Role::Closed => return Err(Error::stopping()),
                Role::Guest => {}
            }
            if let Some(lock) = self.home.try_lock()? {
                *role = Role::Host(Host::start(&self.home, &self.clock, lock).await?);
                continue;
            }
            drop(role);
            match socket::connect(&self.home).await {
                Ok(connection) => return Ok(Route::There(connection)),
                Err(error) if began.elapsed() > MOST_SILENCE => {
                    return Err(Error::new(
                        Code::Store,
                        format!("another Filewright holds the data folder and does not answer: {error}"),
                    ));
                }
                // The holder is still starting, or almost gone.
                Err(_) => tokio::time::sleep(BETWEEN_TRIES).await,
            }
        }
    }
}
