//! A folder on an SFTP server.

mod connect;
mod handle;
mod pool;
mod server;
mod session;
mod wire;

use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::{Error, Result, SecretField, Secrets};
use futures::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::handle::Handle;
use self::pool::Pool;
use self::server::Server;
use self::wire::{NO_ATTRIBUTES, OPEN_TO_READ, OPEN_TO_WRITE, TRUNCATE, kind};
use crate::{Abilities, Content, Entry, RootedPath, Storage, Trial, Version};

const LARGE_BYTES: u64 = 8 << 20;

/// A folder on an SFTP server.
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
}

fn usual_port() -> u16 {
    22
}

fn whole_server() -> String {
    "/".to_owned()
}

impl SftpLocation {
    pub(crate) fn check(&self) -> Result<()> {
        let is_fingerprint = |key: &str| key.strip_prefix("SHA256:").is_some_and(|hash| hash.len() == 43);
        let (field, mistake) = if self.host.is_empty()
            || self.host.contains(['/', '@', ' '])
            || self.host.matches(':').count() == 1
        {
            (
                "host",
                "write just the server's name or address, such as sftp.example.com; `port` and `user` are fields of their own",
            )
        } else if self.password.is_none() && self.private_key.is_none() {
            ("private_key", "a `private_key` or a `password` is needed")
        } else if !self.host_key.as_deref().is_none_or(is_fingerprint) {
            (
                "host_key",
                "a fingerprint is `SHA256:` and 43 characters; or leave it out and run `filewright location trust`",
            )
        } else if self.root.is_empty() {
            ("root", "write a folder, or leave `root` out")
        } else {
            return Ok(());
        };
        Err(Error::refused(mistake).at(field))
    }

    pub(crate) fn secrets(&mut self) -> Vec<(&'static str, &mut SecretField)> {
        let fields = [
            ("password", &mut self.password),
            ("private_key", &mut self.private_key),
            ("passphrase", &mut self.passphrase),
        ];
        fields.into_iter().filter_map(|(name, field)| Some((name, field.as_mut()?))).collect()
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
        let size = content.version.size;
        let (server, _lease) = self.0.take(size >= LARGE_BYTES).await?;
        let open = || Handle::open(server.clone(), server.about(kind::OPEN, path).u32(flags).u32(NO_ATTRIBUTES));
        server.in_folders(path, open).await?.write(offset, content).await?;
        let written = server.stat(path).await?.map(|meta| meta.version).filter(|version| version.size >= offset + size);
        written.ok_or_else(|| Error::failed("the server does not show the whole file after the upload"))
    }

    async fn server(&self) -> Result<Arc<Server>> {
        Ok(self.0.take(false).await?.0)
    }
}

#[async_trait]
impl Storage for Sftp {
    fn abilities(&self) -> Abilities {
        Abilities { cheap_reads: false, rename_keeps_time: false }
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
        Ok(Handle::open(server, request).await?.read(version, lease))
    }

    async fn write(&self, path: &RootedPath, content: Content) -> Result<Version> {
        self.upload(path, OPEN_TO_WRITE | TRUNCATE, 0, content).await
    }

    async fn write_at(&self, path: &RootedPath, offset: u64, bytes: Bytes) -> Result<Version> {
        self.upload(path, OPEN_TO_WRITE, offset, Content::of_bytes(bytes, 0)).await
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
