//! `filewright serve`: stays attached until it is told to stop.

use std::io;

use filewright_base::Result;
use filewright_engine::Client;

use crate::output;

pub async fn serve(client: &Client) -> Result<()> {
    let mut stop = Signals::listen()?;
    let mut ready = Some("ready");
    tokio::select! {
        Err(error) = client.attach(|_| drop(ready.take().map(output::print))) => return Err(error),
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
