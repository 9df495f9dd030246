//! What the backends on servers have in common.

use std::collections::HashMap;
use std::fmt::Display;
use std::num::NonZeroU8;
use std::time::{Duration, Instant};

use filewright_base::{Code, Error, Result, SecretField};
use parking_lot::Mutex;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;

use crate::{Meta, RootedPath, Version, Writing};

pub const MOST_CONNECT_TIME: Duration = Duration::from_secs(30);
/// How long a server may say nothing while it owes an answer.
pub const MOST_SILENCE: Duration = Duration::from_secs(60);
pub const BETWEEN_KEEP_ALIVES: Duration = Duration::from_secs(30);

pub fn whole_server() -> String {
    "/".to_owned()
}

pub fn most_connections(chosen: Option<NonZeroU8>, usual: usize) -> usize {
    chosen.map_or(usual, |most| most.get().into())
}

pub fn writing(direct_write: bool) -> Writing {
    if direct_write { Writing::Direct } else { Writing::Renamed }
}

pub fn check_server(host: &str, root: &str) -> Result<()> {
    if host.is_empty() || host.contains(['/', '@', ' ']) || host.matches(':').count() == 1 {
        let advice = "write just the server's name or address, such as files.example.com; `port` and `user` are fields of their own";
        return Err(Error::refused(advice).at("host"));
    }
    if root.is_empty() { Err(Error::refused("write a folder, or leave `root` out").at("root")) } else { Ok(()) }
}

pub type SecretFields<'a> = Vec<(String, &'a mut SecretField)>;

pub fn those_set<'a, const N: usize>(fields: [(&'static str, Option<&'a mut SecretField>); N]) -> SecretFields<'a> {
    fields.into_iter().filter_map(|(name, field)| Some((name.to_owned(), field?))).collect()
}

pub fn lost(cause: impl Display) -> Error {
    // The TLS library adds a link to its manual.
    let cause = cause.to_string();
    let cause = cause.split(": https://").next().unwrap_or_default();
    Error::new(Code::Unreachable, format!("the connection to the server was lost ({cause})"))
}

pub fn silent() -> Error {
    lost(format!("no answer for {} seconds", MOST_SILENCE.as_secs()))
}

pub fn taken() -> Error {
    Error::new(Code::Exists, "the name is taken")
}

pub fn leaves_root() -> Error {
    Error::new(Code::Denied, "a link on the way leaves the location's root")
}

/// Routers forget a connection that is quiet, as FTP's control connection is during a long transfer.
pub async fn reach(host: &str, port: u16) -> Result<TcpStream> {
    let stream = TcpStream::connect((host, port)).await.map_err(|error| {
        Error::from(error).during(format!("cannot reach {host}:{port}")).with_code(Code::Unreachable)
    })?;
    stream.set_nodelay(true)?;
    SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(BETWEEN_KEEP_ALIVES))?;
    Ok(stream)
}

pub async fn connect_in_time<T>(host: &str, port: u16, connect: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(MOST_CONNECT_TIME, connect).await.unwrap_or_else(|_| {
        let seconds = MOST_CONNECT_TIME.as_secs();
        Err(Error::new(Code::Unreachable, format!("{host}:{port} gave no answer in {seconds} seconds")))
    })
}

/// The version of an upload of `size` bytes. A server that needs `direct_write` may have taken it away, or hide it.
pub fn confirmed(seen: Result<Option<Meta>>, size: u64, direct_write: bool) -> Result<Version> {
    match seen {
        Ok(Some(meta)) if meta.version.size >= size => Ok(meta.version),
        Ok(Some(meta)) => {
            Err(Error::failed(format!("the server kept {} of {size} bytes; it may be full", meta.version.size)))
        }
        _ if direct_write => Ok(Version::new(size, 0)),
        Ok(None) => {
            Err(Error::failed("the server does not show the upload; if it takes uploads away, set `direct_write`"))
        }
        Err(error) => Err(error),
    }
}

pub fn found<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.code == Code::Missing => Ok(None),
        other => other.map(Some),
    }
}

/// Whether the real path `real` is `root` or below it. `root` has no last `/`.
pub fn is_under(real: &[u8], root: &[u8]) -> bool {
    real.strip_prefix(root).is_some_and(|rest| rest.first().is_none_or(|byte| *byte == b'/'))
}

/// The folders that were found to be under the root a moment ago, and are taken to be there still.
#[derive(Default)]
pub struct Confined(Mutex<HashMap<RootedPath, Instant>>);

impl Confined {
    pub fn holds(&self, path: &RootedPath) -> bool {
        path.is_root() || self.0.lock().get(path).is_some_and(|since| since.elapsed() < Duration::from_secs(2))
    }

    pub fn add(&self, path: &RootedPath) {
        let mut confined = self.0.lock();
        if confined.len() >= 1024 {
            confined.clear();
        }
        confined.insert(path.clone(), Instant::now());
    }
}
