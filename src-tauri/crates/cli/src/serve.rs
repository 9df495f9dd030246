//! `filewright serve`: stays attached until it is told to stop.

use std::io;

use filewright_base::Result;
use filewright_engine::Client;
use filewright_engine::api::{ListListeners, Listen, Listener};
use tokio::sync::Notify;

use crate::output;

pub async fn serve(client: &Client, listen: Option<Listen>) -> Result<()> {
    let mut stop = Signals::listen()?;
    let armed = Notify::new();
    let announce = async {
        armed.notified().await;
        for Listener { url, is_loopback, problem, .. } in client.call(ListListeners {}).await? {
            let risk = if url.starts_with("http:") && !is_loopback {
                ", where tokens and files travel in the clear"
            } else {
                ""
            };
            output::tell(
                &problem.map_or_else(|| format!("Listening on {url}{risk}"), |problem| format!("warning: {problem}")),
            );
        }
        output::print("ready")
    };
    tokio::select! {
        Err(error) = async { tokio::try_join!(client.attach(listen, |_| armed.notify_one()), announce) } => return Err(error),
        () = stop.next() => {}
    }
    // A second signal does not wait for the steps that are running. They go on at the next start.
    tokio::select! {
        () = client.close() => {}
        () = stop.next() => {}
    }
    Ok(())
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
