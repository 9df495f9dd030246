//! A folder on an SFTP server.

mod connect;
mod handle;
mod login;
mod pool;
mod server;
mod session;
pub(crate) mod wire;

use std::num::NonZeroU8;
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::definition::is_default;
use filewright_base::{Code, Error, Result, SecretField, Secrets};
use futures::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::connect::CIPHERS;
use self::handle::Handle;
use self::pool::Pool;
use self::server::Server;
use self::wire::{NO_ATTRIBUTES, ONLY_IF_NEW, OPEN_TO_READ, OPEN_TO_WRITE, TRUNCATE, kind};
use crate::remote::{self, SecretFields, whole_server};
use crate::{Abilities, Content, Entry, RootedPath, Storage, Trial, Version};

const LARGE_BYTES: u64 = 8 << 20;
/// OpenSSH takes 2 MB on a channel for each round trip, so a large upload uses several. It allows ten.
const MORE_CHANNELS: usize = 5;

/// A folder on an SFTP server. With no `private_key` and no `password`, the SSH agent's keys are tried.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct SftpLocation {
    pub host: String,
    #[serde(default = "usual_port")]
    pub port: u16,
    pub user: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<SecretField>,
    /// The text of the key file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private_key: Option<SecretField>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passphrase: Option<SecretField>,
    /// The server's fingerprint, as `SHA256:...`. No credential is sent to a server with another key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host_key: Option<String>,
    /// The folder on the server that paths start from. `.` is the user's home.
    #[serde(default = "whole_server")]
    pub root: String,
    /// Also offers SHA-1, CBC ciphers and DSA host keys, for a server that knows nothing newer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legacy_algorithms: bool,
    /// The most to open. By default, 4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub connections: Option<NonZeroU8>,
    /// Uploads under the final name, for a server that refuses renames or takes uploads away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub direct_write: bool,
}

fn usual_port() -> u16 {
    22
}

impl SftpLocation {
    pub(crate) fn check(&self) -> Result<()> {
        let is_fingerprint = |key: &str| key.strip_prefix("SHA256:").is_some_and(|hash| hash.len() == 43);
        if !self.host_key.as_deref().is_none_or(is_fingerprint) {
            let advice =
                "a fingerprint is `SHA256:` and 43 characters; or leave it out and run `filewright location trust`";
            return Err(Error::refused(advice).at("host_key"));
        }
        remote::check_server(&self.host, &self.root)
    }

    pub(crate) fn secrets(&mut self) -> SecretFields<'_> {
        remote::those_set([
            ("password", self.password.as_mut()),
            ("private_key", self.private_key.as_mut()),
            ("passphrase", self.passphrase.as_mut()),
        ])
    }
}

pub struct Sftp(Pool);

impl Sftp {
    pub fn new(location: SftpLocation, secrets: Arc<dyn Secrets>) -> Self {
        Self(Pool::new(location, secrets, None))
    }

    pub async fn connected(location: SftpLocation, secrets: Arc<dyn Secrets>, trial: &mut Trial) -> Result<Self> {
        let server = Server::connect(&location, secrets.clone(), trial).await?;
        Ok(Self(Pool::new(location, secrets, Some(server))))
    }

    async fn upload(&self, path: &RootedPath, flags: u32, offset: u64, content: Content) -> Result<Version> {
        // The check of the source may wait for a connection whose holder waits for a handle here.
        let (size, (content, check)) = (content.version.size, content.without_check());
        let (server, _lease) = self.0.take(size >= LARGE_BYTES).await?;
        let open = |server: Arc<Server>, flags: u32| {
            let request = server.about(kind::OPEN, path).u32(flags).u32(NO_ATTRIBUTES);
            Handle::open(server, request)
        };
        let handle = match server.in_folders(path, || open(server.clone(), flags)).await {
            Err(error)
                if error.code == Code::Failed && flags & ONLY_IF_NEW != 0 && server.stat(path).await?.is_some() =>
            {
                return Err(remote::taken());
            }
            opened => opened?,
        };
        // Only OpenSSH is known to take one file on several channels. Where it allows fewer, fewer are used.
        let (direct, offers) = (self.0.location.direct_write, |name| server.session.extension(name).is_some());
        let spreads = size >= LARGE_BYTES && !direct && offers("limits@openssh.com") && offers("fsync@openssh.com");
        let other = |_| async { open(Arc::new(server.sibling().await.ok()?), OPEN_TO_WRITE).await.ok() };
        let others = futures::future::join_all((0..if spreads { MORE_CHANNELS } else { 0 }).map(other)).await;
        handle.write(others.into_iter().flatten().collect(), offset, content).await?;
        let (checked, seen) = tokio::join!(check, server.stat(path));
        checked.and(remote::confirmed(seen, offset + size, direct))
    }

    async fn server(&self) -> Result<Arc<Server>> {
        Ok(self.0.take(false).await?.0)
    }
}

#[async_trait]
impl Storage for Sftp {
    fn abilities(&self) -> Abilities {
        let writing = remote::writing(self.0.location.direct_write);
        Abilities { cheap_reads: false, rename_keeps_time: false, dot_names: true, writing }
    }

    async fn stat(&self, path: &RootedPath) -> Result<Option<crate::Meta>> {
        self.server().await?.stat(path).await
    }

    async fn list(&self, folder: &RootedPath) -> Result<Vec<Entry>> {
        let server = &self.server().await?;
        let (confined, handle) =
            tokio::join!(server.confine(folder), Handle::open(server.clone(), server.about(kind::OPENDIR, folder)));
        let (mut entries, mut unsure) = (Vec::new(), Vec::new());
        for (name, meta) in confined.and(handle)?.list().await? {
            match meta.filter(|meta| !meta.is_link) {
                Some(meta) => entries.push(Entry { name, meta }),
                None => unsure.push(name),
            }
        }
        let looked_up = stream::iter(unsure).map(|name| async move {
            Result::<_>::Ok(server.stat(&folder.join(&name)).await?.map(|meta| Entry { name, meta }))
        });
        entries.extend(looked_up.buffered(64).try_collect::<Vec<_>>().await?.into_iter().flatten());
        Ok(entries)
    }

    async fn read(&self, path: &RootedPath, version: Version) -> Result<Content> {
        let (server, lease) = self.0.take(version.size >= LARGE_BYTES).await?;
        server.confine(&path.parent()).await?;
        let request = server.about(kind::OPEN, path).u32(OPEN_TO_READ).u32(NO_ATTRIBUTES);
        Ok(Handle::open_to_read(server, request).await?.read(version, lease))
    }

    async fn write(&self, path: &RootedPath, content: Content, replace: bool) -> Result<Version> {
        self.upload(path, OPEN_TO_WRITE | TRUNCATE | if replace { 0 } else { ONLY_IF_NEW }, 0, content).await
    }

    async fn append(&self, path: &RootedPath, size: u64, bytes: Bytes) -> Result<Version> {
        self.upload(path, OPEN_TO_WRITE, size, Content::of_bytes(bytes, 0)).await
    }

    async fn set_modified(&self, path: &RootedPath, time: jiff::Timestamp) -> Result<()> {
        let server = self.server().await?;
        let seconds = u32::try_from(time.as_second()).map_err(|_| Error::failed("SFTP has no such time"))?;
        server.confine(path).await?;
        server.session.order(server.about(kind::SETSTAT, path).u32(wire::HAS_TIMES).u32(seconds).u32(seconds)).await
    }

    async fn rename(&self, from: &RootedPath, to: &RootedPath, replace: bool) -> Result<()> {
        self.server().await?.rename(from, to, replace).await
    }

    async fn make_folder(&self, folder: &RootedPath) -> Result<()> {
        let server = self.server().await?;
        server.confine(folder).await?;
        server.make_folder(folder).await
    }

    async fn remove_file(&self, path: &RootedPath) -> Result<()> {
        self.server().await?.remove(kind::REMOVE, path).await
    }

    async fn remove_folder(&self, folder: &RootedPath) -> Result<()> {
        self.server().await?.remove(kind::RMDIR, folder).await
    }
}
