//! OpenSSH's SFTP program behind an SSH server of the rig's own, for what `sshd` cannot be made to do.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;

use parking_lot::Mutex;
use russh::server::{Auth, Config, Handler, Msg, Response, Session};
use russh::{Channel, ChannelId, MethodKind};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use crate::PASSWORD;

const OPEN: u8 = 3;
const READ: u8 = 5;
const WRITE: u8 = 6;
const STATUS: u8 = 101;

/// Each takes a password, and nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Oddity {
    /// No read gives over 1,000 bytes.
    ShortReads,
    /// A file is removed as it is opened for reading.
    ReadOnce,
    /// It asks for the password as a question.
    KeyboardInteractive,
    /// Every write fails.
    Full,
}

pub struct OddSftp {
    pub root: PathBuf,
    pub location: Value,
    _folder: TempDir,
    _stop: tokio::sync::oneshot::Sender<()>,
}

impl OddSftp {
    pub fn start(oddity: Oddity) -> Self {
        let (folder, listener) = (TempDir::new().unwrap(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
        let (root, key) = (folder.path().join("root"), folder.path().join("host"));
        std::fs::create_dir_all(root.join("in")).unwrap();
        let (port, host_key) = (listener.local_addr().unwrap().port(), crate::sshd::make_key(&key));
        let mut config = Config::default();
        config.keys = vec![russh::keys::load_secret_key(key, None).unwrap()];
        config.auth_rejection_time = std::time::Duration::ZERO;
        let (stop, stopped) = tokio::sync::oneshot::channel();
        let serve = async move {
            listener.set_nonblocking(true).unwrap();
            let (listener, config) = (tokio::net::TcpListener::from_std(listener).unwrap(), Arc::new(config));
            while let Ok((stream, _)) = listener.accept().await {
                stream.set_nodelay(true).unwrap();
                tokio::spawn(russh::server::run_stream(config.clone(), stream, Visitor { oddity }));
            }
        };
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.spawn(serve);
            let _ = runtime.block_on(stopped);
        });
        let location = json!({"type": "sftp", "host": "127.0.0.1", "port": port, "user": "partner", "password": PASSWORD, "host_key": host_key, "root": root});
        Self { root, location, _folder: folder, _stop: stop }
    }
}

struct Visitor {
    oddity: Oddity,
}

impl Handler for Visitor {
    type Error = russh::Error;

    async fn auth_password(&mut self, _: &str, password: &str) -> Result<Auth, Self::Error> {
        Ok(match self.oddity {
            Oddity::KeyboardInteractive => Auth::Reject {
                proceed_with_methods: Some([MethodKind::KeyboardInteractive][..].into()),
                partial_success: false,
            },
            _ if password == PASSWORD => Auth::Accept,
            _ => Auth::reject(),
        })
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Self::Error> {
        Ok(match response.map(|mut answers| answers.next()) {
            None => Auth::Partial {
                name: "".into(),
                instructions: "".into(),
                prompts: Cow::Owned(vec![("Password: ".into(), false)]),
            },
            Some(Some(answer)) if answer == PASSWORD => Auth::Accept,
            Some(_) => Auth::reject(),
        })
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: russh::server::ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        tokio::spawn(relay(channel, self.oddity));
        reply.accept().await;
        Ok(())
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_success(channel)
    }
}

async fn relay(channel: Channel<Msg>, oddity: Oddity) {
    let mut command = tokio::process::Command::new("/usr/lib/openssh/sftp-server");
    let mut program = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let (requests, replies) = tokio::io::split(channel.into_stream());
    // By the request's id: the file to remove, or none for a write.
    let marked = Mutex::new(HashMap::<Vec<u8>, Option<String>>::new());
    let on_request = |packet: &mut Vec<u8>| {
        let end = packet.len();
        match (oddity, packet[0]) {
            (Oddity::ShortReads, READ) if packet[end - 4..] > 1000_u32.to_be_bytes()[..] => {
                packet[end - 4..].copy_from_slice(&1000_u32.to_be_bytes())
            }
            (Oddity::ReadOnce, OPEN) if packet[end - 5] == 1 => {
                marked.lock().insert(packet[1..5].to_vec(), String::from_utf8(packet[9..end - 8].to_vec()).ok());
            }
            (Oddity::Full, WRITE) => drop(marked.lock().insert(packet[1..5].to_vec(), None)),
            _ => {}
        }
    };
    let on_reply = |packet: &mut Vec<u8>| match marked.lock().remove(&packet[1..5]) {
        Some(Some(file)) => drop(std::fs::remove_file(file)),
        Some(None) => *packet = [&[STATUS], &packet[1..5], b"\0\0\0\x04\0\0\0\x07Failure\0\0\0\0"].concat(),
        None => {}
    };
    tokio::select! {
        _ = pass(requests, program.stdin.take().unwrap(), on_request) => {}
        _ = pass(program.stdout.take().unwrap(), replies, on_reply) => {}
    }
}

async fn pass(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    change: impl Fn(&mut Vec<u8>),
) -> std::io::Result<()> {
    loop {
        let mut packet = vec![0; from.read_u32().await? as usize];
        from.read_exact(&mut packet).await?;
        change(&mut packet);
        to.write_all(&[&(packet.len() as u32).to_be_bytes()[..], &packet].concat()).await?;
    }
}
