//! One SFTP channel, on which any number of requests are in flight at once.

use std::collections::HashMap;
use std::sync::Arc;

use bytes::{Bytes, BytesMut};
use filewright_base::{Code, Error, Result};
use parking_lot::Mutex;
use russh::client::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::sync::{Semaphore, mpsc, oneshot};

use super::connect::Connection;
use super::wire::{Incoming, Outgoing, PROTOCOL, kind};
use crate::remote::{MOST_SILENCE, lost, silent};

/// What every server must accept.
const SAFE_CHUNK_BYTES: usize = 32 << 10;
const MOST_CHUNK_BYTES: usize = 256 << 10;
const MOST_READERS: usize = 48;
const MOST_OTHER_HANDLES: usize = 32;

pub struct Session {
    pub connection: Arc<Connection>,
    outgoing: mpsc::UnboundedSender<Bytes>,
    waiting: Arc<Mutex<Waiting>>,
    extensions: Vec<Bytes>,
    pub read_bytes: usize,
    pub write_bytes: usize,
    /// Counted apart from the other handles, since a copy holds one while it waits to write.
    pub readers: Arc<Semaphore>,
    pub other_handles: Arc<Semaphore>,
}

struct Waiting {
    next_id: u32,
    replies: HashMap<u32, oneshot::Sender<Incoming>>,
    /// Why the channel ended.
    ended: Option<Error>,
}

impl Session {
    pub async fn start(connection: Arc<Connection>) -> Result<Self> {
        let channel: Channel<Msg> = connection.channel_open_session().await.map_err(lost)?;
        channel.request_subsystem(true, "sftp").await.map_err(lost)?;
        let (incoming, writer) = channel.split();
        let (outgoing, queued) = mpsc::unbounded_channel();
        let waiting = Arc::new(Mutex::new(Waiting { next_id: PROTOCOL, replies: HashMap::new(), ended: None }));
        tokio::spawn(carry(connection.clone(), incoming, writer, queued, waiting.clone()));
        let mut session = Self {
            connection,
            outgoing,
            waiting,
            extensions: Vec::new(),
            read_bytes: SAFE_CHUNK_BYTES,
            write_bytes: SAFE_CHUNK_BYTES,
            readers: Arc::new(Semaphore::new(MOST_READERS)),
            other_handles: Arc::new(Semaphore::new(MOST_OTHER_HANDLES)),
        };
        let mut version = session.call(Outgoing::new(kind::INIT), kind::VERSION).await?;
        while let (Ok(name), Ok(_data)) = (version.bytes(), version.bytes()) {
            session.extensions.push(name);
        }
        Ok(session)
    }

    /// Takes on the largest reads and writes that the server allows, if it tells.
    pub async fn ask_limits(&self) -> Option<(usize, usize)> {
        let mut limits = self.call(self.extension("limits@openssh.com")?, kind::EXTENDED_REPLY).await.ok()?;
        let mut next = || Some((limits.u64().ok()?.min(MOST_CHUNK_BYTES as u64) as usize).max(SAFE_CHUNK_BYTES));
        next().and_then(|_packet| next().zip(next()))
    }

    /// A request for that extension, if the server offers it.
    pub fn extension(&self, name: &str) -> Option<Outgoing> {
        self.extensions.iter().any(|offered| offered == name).then(|| Outgoing::extended(name))
    }

    pub fn is_open(&self) -> bool {
        self.waiting.lock().ended.is_none()
    }

    /// Sends at once, whether or not the answer is awaited, so that requests can share a round trip.
    pub fn send(&self, request: Outgoing) -> impl Future<Output = Result<Incoming>> + Send + use<> {
        let (sender, reply) = oneshot::channel();
        let mut waiting = self.waiting.lock();
        if waiting.ended.is_none() {
            let id = waiting.next_id;
            waiting.next_id = id.wrapping_add(1);
            waiting.replies.insert(id, sender);
            let _ = self.outgoing.send(request.finish(id));
        }
        let waiting = self.waiting.clone();
        async move { reply.await.map_err(|closed| waiting.lock().ended.clone().unwrap_or_else(|| lost(closed))) }
    }

    pub fn call(&self, request: Outgoing, answer: u8) -> impl Future<Output = Result<Incoming>> + Send + use<> {
        let reply = self.send(request);
        async move { reply.await?.expect(answer) }
    }

    /// For a request whose answer is only success or failure.
    pub fn order(&self, request: Outgoing) -> impl Future<Output = Result<()>> + Send + use<> {
        let reply = self.call(request, kind::STATUS);
        async move { reply.await.map(drop) }
    }
}

/// Moves packets both ways until the session is dropped or the connection ends.
async fn carry(
    connection: Arc<Connection>,
    incoming: ChannelReadHalf,
    writer: ChannelWriteHalf<Msg>,
    queued: mpsc::UnboundedReceiver<Bytes>,
    waiting: Arc<Mutex<Waiting>>,
) {
    let ended = tokio::select! {
        ended = write(&writer, queued) => ended,
        ended = read(incoming, &waiting) => ended,
    };
    {
        let mut waiting = waiting.lock();
        waiting.ended = Some(ended);
        waiting.replies.clear();
    }
    let leave = async {
        match Arc::into_inner(connection) {
            Some(unused) => unused.disconnect(russh::Disconnect::ByApplication, "", "").await,
            None => writer.close().await,
        }
    };
    let _ = tokio::time::timeout(std::time::Duration::from_secs(1), leave).await;
}

async fn write(writer: &ChannelWriteHalf<Msg>, mut queued: mpsc::UnboundedReceiver<Bytes>) -> Error {
    let mut packets = Vec::new();
    while queued.recv_many(&mut packets, 64).await > 0 {
        let bytes = if packets.len() == 1 { packets[0].clone() } else { packets.concat().into() };
        packets.clear();
        if let Err(error) = writer.data_bytes(bytes).await {
            return lost(error);
        }
    }
    lost("it is no longer used")
}

async fn read(mut incoming: ChannelReadHalf, waiting: &Mutex<Waiting>) -> Error {
    const TICKS: u32 = 6;
    let (mut buffer, mut silent_ticks) = (BytesMut::new(), 0);
    loop {
        match tokio::time::timeout(MOST_SILENCE / TICKS, incoming.wait()).await {
            Ok(Some(ChannelMsg::Data { data })) => {
                buffer.extend_from_slice(&data);
                silent_ticks = 0;
            }
            Ok(Some(ChannelMsg::Failure)) => {
                return Error::new(Code::Login, "the server does not offer SFTP to this user");
            }
            Ok(None | Some(ChannelMsg::Eof | ChannelMsg::Close)) => return lost("the server closed it"),
            Ok(Some(_)) => {}
            Err(_) if waiting.lock().replies.is_empty() => silent_ticks = 0,
            Err(_) if silent_ticks == TICKS => return silent(),
            Err(_) => silent_ticks += 1,
        }
        loop {
            match Incoming::take(&mut buffer) {
                Ok(Some((id, reply))) => drop(waiting.lock().replies.remove(&id).map(|sender| sender.send(reply))),
                Ok(None) => break,
                Err(error) => return error,
            }
        }
    }
}
