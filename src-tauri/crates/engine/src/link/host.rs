//! The program that holds the lock.

use std::fs::File;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Clock, Code, Error, Result};
use filewright_storage::Listen;
use futures::{Stream, StreamExt, stream};
use interprocess::local_socket::tokio::prelude::*;
use tokio::sync::broadcast::error::RecvError;
use tokio::task::{JoinHandle, JoinSet};

use super::Opening;
use super::socket::{self, Connection, Listener};
use crate::api::{Answer, Caller, Event, Request};
use crate::engine::Engine;
use crate::{Home, listening, triggers};

/// A run of 100,000 lines must not flood the window.
const BETWEEN_EVENTS: Duration = Duration::from_millis(100);

pub struct Host {
    pub engine: Arc<Engine>,
    serving: JoinHandle<()>,
    lock: File,
}

impl Host {
    pub async fn start(home: &Home, clock: &Clock, lock: File) -> Result<Self> {
        let engine = Engine::open(home.clone(), clock.clone()).await?;
        let listener = socket::listen(home)
            .map_err(|error| Error::new(Code::Store, format!("the engine's socket cannot be made: {error}")))?;
        Ok(Self { serving: tokio::spawn(accept(engine.clone(), listener)), engine, lock })
    }

    /// Finishes the steps that are running, and answers questions meanwhile. Then lets go of the lock.
    pub async fn close(self) {
        self.engine.stop().await;
        self.serving.abort();
        let _ = self.serving.await;
        self.engine.tasks.wait().await;
        let _ = tokio::task::spawn_blocking(move || self.engine.store.close()).await;
        drop(self.lock);
    }
}

/// In a task of its own, so that the work is not cut off when its caller goes away.
pub async fn answer(engine: &Arc<Engine>, caller: Caller, request: Request) -> Result<Answer> {
    let own = engine.clone();
    engine.tasks.spawn(async move { request.handle(&own, caller).await }).await?
}

/// Arms the triggers for as long as the stream lives. The first event comes at once.
pub async fn attach(engine: &Arc<Engine>, listen: Option<Listen>) -> Result<impl Stream<Item = Event> + Send + use<>> {
    let armed = triggers::arm(engine);
    let asked = listening::open(engine, armed.token(), listen).await?;
    let changes = stream::unfold(((armed, asked), engine.store.changes()), |(armed, mut changes)| async {
        tokio::time::sleep(BETWEEN_EVENTS).await;
        changes.changed().await.ok().map(|()| (Event::Changed, (armed, changes)))
    });
    let told = stream::unfold(engine.events.subscribe(), |mut events| async {
        loop {
            // A listener that falls behind misses notices, and the history still has them.
            match events.recv().await {
                Ok(event) => return Some((event, events)),
                Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return None,
            }
        }
    });
    Ok(stream::iter([Event::Changed]).chain(stream::select(changes, told)))
}

async fn accept(engine: Arc<Engine>, listener: Listener) {
    let mut connections = JoinSet::new();
    loop {
        match listener.accept().await {
            Ok(stream) => drop(connections.spawn(serve(engine.clone(), Connection::new(stream)))),
            // Such as too many open files, which passes.
            Err(_) => tokio::time::sleep(BETWEEN_EVENTS).await,
        }
        while connections.try_join_next().is_some() {}
    }
}

async fn serve(engine: Arc<Engine>, mut connection: Connection) -> std::io::Result<()> {
    match connection.receive().await {
        Ok(Opening::Call(caller, request)) => connection.send(&answer(&engine, caller, *request).await).await,
        Ok(Opening::Attach(listen)) => {
            let mut events = match attach(&engine, listen).await {
                Ok(events) => Box::pin(events),
                Err(error) => return connection.send(&Result::<Event>::Err(error)).await,
            };
            loop {
                tokio::select! {
                    Some(event) = events.next() => connection.send(&Result::<Event>::Ok(event)).await?,
                    _ = connection.receive::<()>() => return Ok(()),
                }
            }
        }
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            connection
                .send(&Result::<()>::Err(Error::refused("the engine that is running is another version; restart it")))
                .await
        }
        Err(error) => Err(error),
    }
}
