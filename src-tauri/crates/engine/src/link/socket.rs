//! Lines of JSON over a socket that only the user can open.

use std::io;

use interprocess::local_socket::tokio::prelude::*;
pub use interprocess::local_socket::tokio::{Listener, Stream};
use interprocess::local_socket::{ListenerOptions, Name};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::Home;

/// Call it only with the lock held: it replaces the socket of an engine that died.
pub fn listen(home: &Home) -> io::Result<Listener> {
    let (name, _folder) = name(home)?;
    ListenerOptions::new().name(name).try_overwrite(true).reclaim_name(false).create_tokio()
}

pub async fn connect(home: &Home) -> io::Result<Connection> {
    let (name, _folder) = name(home)?;
    Stream::connect(name).await.map(Connection::new)
}

/// The socket is in the data folder. Its path may have only about 100 bytes, so on Linux a long one goes through an
/// open handle of the folder.
#[cfg(unix)]
fn name(home: &Home) -> io::Result<(Name<'static>, Option<std::fs::File>)> {
    use std::os::fd::AsRawFd;
    const FILE: &str = "engine.sock";
    let is_long = cfg!(target_os = "linux") && home.join(FILE).as_os_str().len() > 100;
    let folder = is_long.then(|| std::fs::File::open(home.folder())).transpose()?;
    let path = folder
        .as_ref()
        .map_or_else(|| home.join(FILE), |folder| format!("/proc/self/fd/{}/{FILE}", folder.as_raw_fd()).into());
    Ok((path.to_fs_name::<interprocess::local_socket::GenericFilePath>()?, folder))
}

/// By default, only its owner may write to a named pipe.
#[cfg(not(unix))]
fn name(home: &Home) -> io::Result<(Name<'static>, ())> {
    let folder = ring::digest::digest(&ring::digest::SHA256, home.folder().as_os_str().as_encoded_bytes());
    Ok((
        format!("filewright-{}", hex::encode(folder)).to_ns_name::<interprocess::local_socket::GenericNamespaced>()?,
        (),
    ))
}

pub struct Connection(BufReader<Stream>);

impl Connection {
    pub fn new(stream: Stream) -> Self {
        Self(BufReader::new(stream))
    }

    pub async fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.0.get_mut().write_all(&line).await
    }

    /// `InvalidData` means a whole line that is not a `T`. Any other error means that the other side is gone.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut line = Vec::new();
        self.0.read_until(b'\n', &mut line).await?;
        if line.last() != Some(&b'\n') {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        serde_json::from_slice(&line).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }
}
