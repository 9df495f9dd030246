//! A folder on an FTP server.

mod connect;
mod connection;
mod exact_times;
mod links;
mod listing;
mod pool;
mod transfer;

use std::num::NonZeroU8;

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::definition::is_default;
use filewright_base::{Code, Result, SecretField};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::exact_times::ExactTimes;
use self::pool::Pool;
use crate::remote::{self, SecretFields, whole_server};
use crate::tls::{self, Tls};
use crate::{Abilities, Content, Entry, Meta, RootedPath, Storage, Surroundings, Trial, Turns, Version};

/// FTP cannot refuse to replace a file, so a name is looked at and taken in one turn.
static NAMING: Turns = Turns::new();

/// A folder on an FTP or FTPS server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct FtpLocation {
    pub host: String,
    /// By default 21, or 990 with implicit TLS.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub port: Option<u16>,
    pub user: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<SecretField>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tls: Tls,
    /// The full path of a PEM file with a further authority to trust, or with the server's own certificate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ca_file: Option<String>,
    /// The folder on the server that paths start from. `.` is the user's home.
    #[serde(default = "whole_server")]
    pub root: String,
    /// The most to open. By default, 8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub connections: Option<NonZeroU8>,
    /// Uploads under the final name, for a server that refuses renames or takes uploads away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub direct_write: bool,
}

impl FtpLocation {
    pub(crate) fn port(&self) -> u16 {
        self.port.unwrap_or(if self.tls == Tls::Implicit { 990 } else { 21 })
    }

    pub(crate) fn check(&self) -> Result<()> {
        tls::check_ca_file(self.ca_file.as_deref())?;
        remote::check_server(&self.host, &self.root)
    }

    pub(crate) fn secrets(&mut self) -> SecretFields<'_> {
        remote::those_set([("password", self.password.as_mut())])
    }
}

pub struct Ftp {
    pool: Pool,
    times: ExactTimes,
}

impl Ftp {
    pub fn new(location: FtpLocation, around: Surroundings) -> Self {
        Self { pool: Pool::new(location, around), times: ExactTimes::default() }
    }

    pub async fn connected(location: FtpLocation, around: Surroundings, trial: &mut Trial) -> Result<Self> {
        let ftp = Self::new(location, around);
        ftp.pool.open_first(trial).await.map(|()| ftp)
    }

    async fn remove(&self, verb: &str, path: &RootedPath) -> Result<()> {
        let mut lease = self.pool.take().await?;
        lease.confine(&path.parent()).await?;
        // One code stands for "it is not there" and for "you may not".
        match lease.order(verb, path).await {
            Err(error) if error.code == Code::Denied && lease.stat(path).await?.is_none() => Ok(()),
            removed => removed,
        }
    }
}

#[async_trait]
impl Storage for Ftp {
    fn abilities(&self) -> Abilities {
        let writing = remote::writing(self.pool.location.direct_write);
        Abilities { cheap_reads: false, rename_keeps_time: false, dot_names: false, writing }
    }

    async fn stat(&self, path: &RootedPath) -> Result<Option<Meta>> {
        self.pool.take().await?.stat(path).await
    }

    async fn list(&self, folder: &RootedPath) -> Result<Vec<Entry>> {
        let lines = self.pool.take().await?.list(folder).await?;
        self.times.fill_in(&self.pool, folder, lines).await
    }

    async fn read(&self, path: &RootedPath, version: Version) -> Result<Content> {
        let chunks = self.pool.take().await?.download(path).await?;
        Content::occupying(version, chunks, &self.pool.around.scratch).await
    }

    async fn write(&self, path: &RootedPath, content: Content, replace: bool) -> Result<Version> {
        let (content, direct) = (content.detached().await?, self.pool.location.direct_write);
        let _turn = if replace { None } else { Some(NAMING.take(path).await) };
        // The source is looked at after its last byte, which must not wait for the connection that this occupies.
        let (version, (content, check)) = (content.version, content.without_check());
        let mut lease = self.pool.take().await?;
        if !replace && lease.stat(path).await?.is_some() {
            return Err(remote::taken());
        }
        lease.upload("STOR", path, content).await?;
        lease.set_time(path, version).await;
        let seen = lease.file(path).await;
        drop(lease);
        check.await.and(remote::confirmed(seen, version.size, direct))
    }

    async fn append(&self, path: &RootedPath, size: u64, bytes: Bytes) -> Result<Version> {
        let (mut lease, size) = (self.pool.take().await?, size + bytes.len() as u64);
        lease.upload("APPE", path, Content::of_bytes(bytes, 0)).await?;
        remote::confirmed(lease.file(path).await, size, self.pool.location.direct_write)
    }

    async fn rename(&self, from: &RootedPath, to: &RootedPath, replace: bool) -> Result<()> {
        let _turn = NAMING.take(to).await;
        let mut lease = self.pool.take().await?;
        lease.confine(&from.parent()).await?;
        if !replace && lease.stat(to).await?.is_some() {
            return Err(remote::taken());
        }
        lease.rename(from, to, replace).await
    }

    async fn make_folder(&self, folder: &RootedPath) -> Result<()> {
        self.pool.take().await?.make_folder(folder).await
    }

    async fn remove_file(&self, path: &RootedPath) -> Result<()> {
        self.remove("DELE", path).await
    }

    async fn remove_folder(&self, folder: &RootedPath) -> Result<()> {
        self.remove("RMD", folder).await
    }
}
