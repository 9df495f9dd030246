//! An open file or folder. Its reads, writes and listings keep many requests in flight.

use std::collections::VecDeque;
use std::sync::Arc;

use bytes::{Bytes, BytesMut};
use filewright_base::{Code, Error, Result};
use futures::{StreamExt, stream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::pool::Lease;
use super::server::Server;
use super::wire::{HAS_TIMES, Outgoing, kind};
use crate::{Content, FileName, Meta, Version};

const BYTES_IN_FLIGHT: usize = 16 << 20;
const MOST_REQUESTS_IN_FLIGHT: usize = 256;
const LISTINGS_IN_FLIGHT: usize = 32;

pub struct Handle {
    server: Arc<Server>,
    /// `None` once closed.
    id: Option<Bytes>,
    _counted: OwnedSemaphorePermit,
    _lease: Option<Lease>,
}

impl Handle {
    pub async fn open(server: Arc<Server>, request: Outgoing) -> Result<Self> {
        Self::open_among(server.session.other_handles.clone(), server, request).await
    }

    pub async fn open_to_read(server: Arc<Server>, request: Outgoing) -> Result<Self> {
        Self::open_among(server.session.readers.clone(), server, request).await
    }

    async fn open_among(handles: Arc<Semaphore>, server: Arc<Server>, request: Outgoing) -> Result<Self> {
        let counted = handles.acquire_owned().await.map_err(crate::remote::lost)?;
        let id = server.session.call(request, kind::HANDLE).await?.bytes()?;
        Ok(Self { server, id: Some(id), _counted: counted, _lease: None })
    }

    fn on(&self, request: Outgoing) -> Outgoing {
        request.bytes(self.id.as_deref().unwrap_or_default())
    }

    /// Each entry's name, and its attributes if the server gave them.
    pub async fn list(self) -> Result<Vec<(FileName, Option<Meta>)>> {
        let (mut entries, mut asked, mut depth) = (Vec::new(), VecDeque::new(), 2);
        loop {
            // A small folder takes one round trip, and a large one soon fills the line.
            asked.extend((asked.len()..depth).map(|_| self.server.session.send(self.on(Outgoing::new(kind::READDIR)))));
            depth = (depth * 2).min(LISTINGS_IN_FLIGHT);
            let Some(reply) = asked.pop_front() else { return Ok(entries) };
            // A server may work on requests out of order, so answers can follow the one that says "end".
            let Some(mut names) = reply.await?.until_end(kind::NAME)? else {
                depth = 0;
                continue;
            };
            for _ in 0..names.u32()? {
                let (name, _long_form, meta) = (names.bytes()?, names.bytes()?, names.attributes()?);
                if !matches!(&name[..], b"." | b"..") {
                    entries.push((FileName::from_bytes(&name)?, meta));
                }
            }
        }
    }

    /// The lease lasts as long as the content.
    pub fn read(mut self, version: Version, lease: Option<Lease>) -> Content {
        self._lease = lease;
        let (chunk, handle) = (self.server.session.read_bytes, Arc::new(self));
        let pieces =
            (0..version.size).step_by(chunk).map(move |at| (at, (version.size - at).min(chunk as u64) as usize));
        // One more byte shows whether the file has grown.
        let reads =
            stream::iter(pieces.chain([(version.size, 1)])).map(move |(at, length)| handle.clone().read_at(at, length));
        Content::new(version, reads.buffered(in_flight(chunk)))
    }

    /// Gives less than `length` only at the end of the file.
    async fn read_at(self: Arc<Self>, at: u64, length: usize) -> Result<Bytes> {
        let mut gathered = BytesMut::new();
        while gathered.len() < length {
            let wanted = length - gathered.len();
            let request = self.on(Outgoing::new(kind::READ)).u64(at + gathered.len() as u64).u32(wanted as u32);
            let Some(mut reply) = self.server.session.send(request).await?.until_end(kind::DATA)? else { break };
            match reply.bytes()? {
                data if data.len() > wanted => {
                    return Err(Error::failed("the server sent more bytes than were asked for"));
                }
                data if data.len() == length => return Ok(data),
                data if data.is_empty() => break,
                data => gathered.extend_from_slice(&data),
            }
        }
        Ok(gathered.freeze())
    }

    /// `others` are the same file on further channels, which take turns with this one.
    pub async fn write(mut self, others: Vec<Self>, mut at: u64, mut content: Content) -> Result<()> {
        let (session, lanes) = (&self.server.session, others.iter().chain([&self]).collect::<Vec<_>>());
        let (mut sent, mut turn) = (VecDeque::new(), 0);
        while let Some(chunk) = content.next().await? {
            turn += 1;
            let lane = lanes[turn % lanes.len()];
            for piece in chunk.chunks(session.write_bytes) {
                if sent.len() >= in_flight(session.write_bytes)
                    && let Some(oldest) = sent.pop_front()
                {
                    written(oldest.await)?;
                }
                sent.push_back(lane.server.session.order(lane.on(Outgoing::new(kind::WRITE)).u64(at).bytes(piece)));
                at += piece.len() as u64;
            }
        }
        // Requests keep their order only within a channel.
        while !others.is_empty()
            && let Some(answer) = sent.pop_front()
        {
            written(answer.await)?;
        }
        if let Some(seconds) = content.version.time().and_then(|time| u32::try_from(time.as_second()).ok()) {
            // Some servers refuse this after a good upload, so the answer does not count.
            drop(session.send(self.on(Outgoing::new(kind::FSETSTAT)).u32(HAS_TIMES).u32(seconds).u32(seconds)));
        }
        let flushed = session.extension("fsync@openssh.com").map(|request| session.order(self.on(request)));
        sent.push_back(session.order(self.on(Outgoing::new(kind::CLOSE))));
        self.id = None;
        for answer in sent {
            written(answer.await)?;
        }
        let Some(flushed) = flushed else { return Ok(()) };
        flushed
            .await
            .or_else(|error| if matches!(error.code, Code::Denied | Code::Unsupported) { Ok(()) } else { Err(error) })
    }
}

/// SFTP version 3 has no code for a full disk.
fn written(answer: Result<()>) -> Result<()> {
    answer.map_err(|error| {
        if error.code == Code::Failed { error.during("a write failed, as it does on a full disk") } else { error }
    })
}

fn in_flight(chunk_bytes: usize) -> usize {
    (BYTES_IN_FLIGHT / chunk_bytes).min(MOST_REQUESTS_IN_FLIGHT)
}

impl Drop for Handle {
    fn drop(&mut self) {
        if self.id.is_some() {
            drop(self.server.session.send(self.on(Outgoing::new(kind::CLOSE))));
        }
    }
}
