//! Asking ClamAV's daemon about the run's copy, before any step sees it.

use std::time::Duration;

use filewright_base::{Error, Result};
use filewright_steps::{Failure, FileEvent};
use filewright_storage::{Content, Original};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::run::{Prepared, interrupts};
use super::services::Run;
use crate::model::{Clamd, Scan};
use crate::store::{Durability, runs};

const MOST_TIME: Duration = Duration::from_secs(600);
/// Past this, clamd answers OK without having looked.
const MOST_BYTES: u64 = (2 << 30) - 1;

impl Prepared {
    /// Turns the run into one for `infected`, or into a failed one, where that is what the scan comes to.
    pub(super) async fn scan(&mut self) -> Result<()> {
        let is_due = self.row.begun.is_none() && self.row.event == FileEvent::Created && self.row.failure.is_none();
        let Some(scan) = self.automation.trigger.scan().filter(|_| is_due && self.row.file.is_some()) else {
            return Ok(());
        };
        let verdict = match &self.original {
            Some(original) => match async {
                original.fetch().await?;
                original.kept().await
            }
            .await
            {
                Ok(Some(content)) => self.engine.unless_stopping(ask(scan, content)).await,
                Err(error) if error.retry && self.row.is_triggered() => return Err(error),
                other => other.and(Err(Error::failed("there is no copy of it"))),
            },
            None => Err(Error::failed("a folder cannot be scanned")),
        };
        match verdict {
            Ok(None) => return Ok(()),
            Ok(virus) => (self.row.event, self.row.particulars.virus) = (FileEvent::Infected, virus),
            Err(error) if interrupts(&error) => return Err(error),
            Err(error) => {
                self.row.failure = Some(Failure::of_stage("scan", error.during("the file was not scanned").message))
            }
        }
        let row = self.row.clone();
        self.engine.store.write(Durability::Committed, move |db| runs::note_scan(db, &row)).await
    }
}

impl Run<'_> {
    /// Why no step runs, if the scan has shown an event that the trigger does not ask for.
    pub(super) fn unwanted(&self) -> Option<String> {
        let is_scanned = self.automation.trigger.scan().is_some() && self.row.failure.is_none();
        match (self.row.event, &self.row.particulars.virus) {
            (event, _) if !is_scanned || self.automation.trigger.events().contains(&event) => None,
            (FileEvent::Infected, Some(virus)) => Some(format!("the file is infected with {virus}")),
            (FileEvent::Created, _) => Some("the scan found no virus".to_owned()),
            _ => None,
        }
    }
}

/// The name of the virus, if there is one.
async fn ask(scan: &Scan, content: Content) -> Result<Option<String>> {
    if content.version.size > MOST_BYTES {
        return Err(Error::failed("it is past clamd's limit of 2 GB"));
    }
    let talk = async {
        match scan.address()? {
            Clamd::Tcp(host, port) => stream_to(filewright_storage::reach(host, port).await?, content).await,
            #[cfg(unix)]
            Clamd::Socket(path) => {
                let socket = tokio::net::UnixStream::connect(path).await;
                stream_to(socket.map_err(|error| Error::from(error).during(format!("cannot reach {path}")))?, content)
                    .await
            }
            #[cfg(not(unix))]
            Clamd::Socket(_) => Err(Error::failed("this system has no such sockets; write `host:port`")),
        }
    };
    let silent = |_| Error::failed(format!("clamd gave no answer in {} minutes", MOST_TIME.as_secs() / 60));
    let reply = tokio::time::timeout(MOST_TIME, talk).await.map_err(silent)??;
    let reply = reply.trim_end_matches(['\0', '\n']);
    match reply.strip_prefix("stream: ").and_then(|rest| rest.strip_suffix(" FOUND")) {
        Some(limit) if limit.starts_with("Heuristics.Limits.Exceeded") => {
            Err(Error::failed(format!("it is past a limit of clamd's ({limit})")))
        }
        Some(virus) => Ok(Some(virus.to_owned())),
        None if reply == "stream: OK" => Ok(None),
        None if reply.is_empty() => Err(Error::failed("clamd hung up without an answer")),
        None => Err(Error::failed(format!("clamd says {reply}"))),
    }
}

async fn stream_to(mut clamd: impl AsyncRead + AsyncWrite + Unpin, mut content: Content) -> Result<String> {
    let mut sent = clamd.write_all(b"zINSTREAM\0").await;
    while sent.is_ok()
        && let Some(chunk) = content.next().await?
    {
        // A length of zero would end the stream.
        for piece in chunk.chunks(1 << 16) {
            sent = sent.and(clamd.write_all(&[&(piece.len() as u32).to_be_bytes(), piece].concat()).await);
        }
    }
    // Past its limit clamd answers and hangs up, so the answer is read even when writing has failed.
    let (_, mut reply) = (clamd.write_all(&[0; 4]).await, Vec::new());
    let _ = clamd.take(1024).read_to_end(&mut reply).await;
    Ok(String::from_utf8_lossy(&reply).into_owned())
}
