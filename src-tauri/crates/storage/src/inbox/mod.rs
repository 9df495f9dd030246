//! An SFTP server for partners. To automations it is a local folder.

mod folder;
mod login;
mod password;
mod session;
mod upload;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use async_trait::async_trait;
use filewright_base::{Error, Result, SecretField, Secrets};
use futures::future::BoxFuture;
use russh::keys::PublicKey;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::login::{HOST_KEY, host_fingerprint};
use crate::local::check_root;
use crate::remote::SecretFields;
use crate::{FileName, Listen, Local, Meta, RootedPath, Storage, Version};

/// In the root. Uploads grow here, where no partner and no watcher sees them.
const STAGING: &str = ".filewright-uploads";

/// An SFTP server of Filewright's own, where partners bring and fetch files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct InboxLocation {
    /// The full path of the folder on this machine that holds the users' folders.
    pub root: String,
    pub listen: Listen,
    #[serde(default)]
    pub users: Vec<InboxUser>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct InboxUser {
    pub name: String,
    /// As in an OpenSSH `.pub` file. Several go on a line each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub public_key: Option<String>,
    /// One that is written out is stored as its Argon2 hash.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<SecretField>,
    /// All that this user sees. By default, the folder of their name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
}

/// What a partner does to a file.
#[derive(Clone, Copy)]
pub enum Deed<'a> {
    /// It is about to get its name, from an upload or from the name `from`.
    Placing {
        from: Option<&'a RootedPath>,
    },
    Placed,
    /// It is to show this time, in seconds. Its real one stays, or it would be a new version and run again.
    Dating(u32),
    /// Another is about to take its place.
    Replacing,
    Deleting,
    Deleted,
    Downloading,
}

/// What the engine lends to one connection.
#[async_trait]
pub trait Reception: Send + Sync {
    fn secrets(&self) -> &dyn Secrets;

    /// Runs the check of a login, more slowly the more have failed.
    async fn attempt(&self, check: BoxFuture<'_, bool>) -> bool;

    fn note_failed_login(&self);

    fn note_login(&self, user: &InboxUser);

    /// The user has asked for something.
    fn note_activity(&self);

    /// The times that files at `path` or below it are to show, each with the version that this holds for.
    async fn dates(&self, path: &RootedPath) -> HashMap<RootedPath, (Version, u32)>;

    /// `path` is from the location's root. If this fails, so does the request.
    async fn tell(&self, user: &str, deed: Deed<'_>, path: &RootedPath, meta: Meta) -> Result<()>;
}

impl InboxUser {
    fn folder(&self) -> Result<RootedPath> {
        let folder = self.folder.as_ref().unwrap_or(&self.name);
        RootedPath::parse(&format!("/{folder}"))
    }

    fn keys(&self) -> Result<Vec<PublicKey>> {
        let lines = self.public_key.iter().flat_map(|keys| keys.lines()).map(str::trim).filter(|line| !line.is_empty());
        let advice = "paste the one line of a public key, which starts like `ssh-ed25519 AAAA`; `ssh-keygen -i` converts other forms";
        lines.map(|line| PublicKey::from_openssh(line).map_err(|_| Error::refused(advice))).collect()
    }

    fn check(&self) -> Result<()> {
        if FileName::new(&self.name).is_err()
            || self.name.contains(|char: char| char.is_control() || char.is_whitespace())
        {
            return Err(Error::refused("a user's name is one word, without `/`").at("name"));
        }
        if self.folder.as_deref() == Some("") {
            return Err(Error::refused("write a folder, `/` for all, or leave this out").at("folder"));
        }
        self.folder().map_err(|error| error.at("folder"))?;
        match (self.keys().map_err(|error| error.at("public_key"))?.is_empty(), &self.password) {
            (_, Some(SecretField::Literal(password))) if password.expose().is_empty() => {
                Err(Error::refused("a password cannot be empty").at("password"))
            }
            (true, None) => Err(Error::refused("give `public_key` or `password`").at("public_key")),
            _ => Ok(()),
        }
    }
}

impl InboxLocation {
    pub(crate) fn check(&self) -> Result<()> {
        check_root(&self.root)?;
        let mut names = HashSet::new();
        self.users.iter().enumerate().try_for_each(|(index, user)| {
            let twin = (!names.insert(&user.name)).then(|| Error::refused("another user has this name").at("name"));
            twin.map_or_else(|| user.check(), Err).map_err(|error| error.at(format!("users[{index}]")))
        })
    }

    pub(crate) fn secrets(&mut self) -> SecretFields<'_> {
        self.users
            .iter_mut()
            .filter_map(|user| Some((format!("{}/password", user.name), user.password.as_mut()?)))
            .collect()
    }

    fn user(&self, name: &str) -> Option<&InboxUser> {
        self.users.iter().find(|user| user.name == name)
    }

    pub async fn make_folders(&self) -> Result<()> {
        std::fs::create_dir_all(&self.root)?;
        for user in &self.users {
            Local::new(&self.root).make_folder(&user.folder()?).await?;
        }
        Ok(())
    }

    /// Only while nobody is connected.
    pub fn clear_broken_uploads(&self) {
        let _ = std::fs::remove_dir_all(Path::new(&self.root).join(STAGING));
    }
}
