//! `filewright serve`: stays attached until it is told to stop.

use std::convert::Infallible;
use std::io;
use std::time::Duration;

use filewright_base::Result;
use filewright_engine::Client;
use filewright_engine::api::{Event, Level, ListListeners, Listen, Listener, NoticeKind};
use tokio::sync::mpsc;

use crate::output;
use crate::server_log::{Line, LogFormat, ServerLog};

const EVENTS_AHEAD: usize = 1024;
const TIME_FOR_LAST_LINES: Duration = Duration::from_secs(1);

pub async fn serve(client: &Client, listen: Option<Listen>, format: LogFormat) -> Result<()> {
    let mut stop = Signals::listen()?;
    let (mut log, (sender, events)) = (ServerLog::open(client, format).await?, mpsc::channel(EVENTS_AHEAD));
    tokio::select! {
        Err(error) = client.attach(listen, |event| drop(sender.try_send(event))) => return Err(error),
        Err(error) = follow(client, events, &mut log) => return Err(error),
        () = stop.next() => {}
    }
    let _ = tokio::time::timeout(TIME_FOR_LAST_LINES, log.catch_up(client)).await;
    // A second signal does not wait for the steps that are running. They go on at the next start.
    tokio::select! {
        () = client.close() => {}
        () = stop.next() => {}
    }
    Ok(())
}

async fn follow(client: &Client, mut events: mpsc::Receiver<Event>, log: &mut ServerLog) -> Result<Infallible> {
    // The first says that the triggers are armed.
    events.recv().await;
    log.write(client.call(ListListeners {}).await?.into_iter().map(announce).collect()).await;
    output::print("ready")?;
    loop {
        match events.recv().await {
            Some(Event::Notice(notice)) if notice.kind == NoticeKind::Message => log.write(vec![notice.into()]).await,
            Some(Event::Changed) => log.catch_up(client).await,
            _ => {}
        }
    }
}

fn announce(Listener { url, is_loopback, problem, .. }: Listener) -> Line {
    match problem {
        Some(problem) => Line::now(Level::Error, "listener.failed", problem),
        None if url.starts_with("http:") && !is_loopback => {
            Line::now(Level::Warning, "listener.opened", format!("{url}, where tokens and files travel in the clear"))
        }
        None => Line::now(Level::Info, "listener.opened", url),
    }
}

/// Ctrl+C, and SIGTERM where there is one.
struct Signals(#[cfg(unix)] tokio::signal::unix::Signal);

impl Signals {
    fn listen() -> io::Result<Self> {
        Ok(Self(
            #[cfg(unix)]
            tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?,
        ))
    }

    async fn next(&mut self) {
        #[cfg(unix)]
        let terminated = self.0.recv();
        #[cfg(not(unix))]
        let terminated = std::future::pending::<()>();
        tokio::select! {
            _ = terminated => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    }
}
