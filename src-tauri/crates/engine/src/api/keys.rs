//! PGP keys, by name. No call gives out a private half.

use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use filewright_base::{Error, Result, Secrets, definition};
use filewright_packing::pgp::Key;
pub use filewright_packing::pgp::{Algorithm as KeyAlgorithm, KeyFacts};
use filewright_steps::Library;
use jiff::SignedDuration;
use tokio::task::spawn_blocking;

use super::library::refuse_if_used;
use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::model::check_name;
use crate::store::definitions;
use crate::vault::key_secret_name;

const MOST_KEY_BYTES: usize = 4 << 20;
const WARN_AHEAD: SignedDuration = SignedDuration::from_hours(30 * 24);

wire! {
    pub struct ListKeys {}

    pub struct KeySummary {
        pub name: String,
        /// Null for a key that a step names and nobody has imported yet.
        pub facts: Option<KeyFacts>,
        /// It has expired, or will within 30 days.
        pub expires_soon: bool,
        /// The names of automations.
        pub used_by: Vec<String>,
    }

    pub struct ImportKey {
        pub name: String,
        /// The file's bytes, armored or not.
        pub base64: String,
        /// The passphrase itself, or `{secret: NAME}`.
        #[ts(type = "unknown")]
        pub passphrase: serde_json::Value,
        /// Whether it may take the place of a private key that it lacks.
        pub replace: bool,
    }

    pub struct GenerateKey {
        pub name: String,
        /// Such as `Acme <ops@example.com>`. By default, the key's name.
        pub owner: Option<String>,
        pub algorithm: KeyAlgorithm,
    }

    /// Its public half, armored.
    pub struct ExportKey {
        pub name: String,
    }

    /// Refused while a step names it.
    pub struct RemoveKey {
        pub name: String,
    }
}

fn summary(engine: &Engine, name: String) -> Result<KeySummary> {
    let now = engine.clock.now();
    let facts =
        engine.vault.has(&key_secret_name(&name)).then(|| engine.key(&name)).transpose()?.map(|key| key.facts(now));
    let expires_soon =
        facts.as_ref().and_then(|facts| facts.expires).is_some_and(|end| end.duration_since(now) < WARN_AHEAD);
    Ok(KeySummary { used_by: engine.catalog().users(|named| named.keys.contains(&name))?, name, facts, expires_soon })
}

impl Handle for ListKeys {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<KeySummary>> {
        let mut names = std::collections::BTreeSet::from_iter(engine.vault.key_names());
        for saved in engine.catalog().automations.values() {
            names.extend(saved.named()?.keys.iter().cloned());
        }
        names.into_iter().map(|name| summary(engine, name)).collect()
    }
}

impl Handle for ImportKey {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<KeySummary> {
        let bytes = BASE64_STANDARD.decode(self.base64).map_err(|error| Error::refused(error.to_string()))?;
        if bytes.len() > MOST_KEY_BYTES {
            return Err(Error::refused(format!("a key is limited to {} MB", MOST_KEY_BYTES >> 20)));
        }
        let passphrase =
            definition::read::<Option<_>>(self.passphrase)?.map(|field| engine.vault.reveal(&field)).transpose()?;
        let name = self.name.clone();
        let key = spawn_blocking(move || Key::read(&name, &bytes, passphrase.as_ref())).await??;
        let new = key.facts(engine.clock.now());
        let loses_private = |old: &KeyFacts| old.is_private && (!new.is_private || old.fingerprint != new.fingerprint);
        save(engine, self.name, &key, |old| !self.replace && loses_private(old)).await
    }
}

impl Handle for GenerateKey {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<KeySummary> {
        let (name, owner) = (self.name.clone(), self.owner.filter(|owner| !owner.trim().is_empty()));
        let key =
            spawn_blocking(move || Key::generate(&name, owner.as_ref().unwrap_or(&name), self.algorithm)).await??;
        save(engine, self.name, &key, |_| true).await
    }
}

/// `must_stay` judges a key that has the name already.
async fn save(engine: &Engine, name: String, key: &Key, must_stay: impl Fn(&KeyFacts) -> bool) -> Result<KeySummary> {
    check_name(&name).map_err(|error| error.at("name"))?;
    let (mut edit, secret_name) = (engine.edit().await, key_secret_name(&name));
    if summary(engine, name.clone())?.facts.is_some_and(|old| must_stay(&old)) {
        return Err(Error::refused(format!(
            "the key `{name}` would be lost; choose another name, or replace it on purpose"
        ))
        .at("name"));
    }
    let sealed = engine.vault.seal(&secret_name, &key.to_secret()?)?;
    edit.audit("key.saved", &name);
    edit.save(move |db| definitions::put_secret(db, &secret_name, &sealed, false)).await?;
    summary(engine, name)
}

impl Handle for ExportKey {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<String> {
        engine.key(&self.name)?.public_half()
    }
}

impl Handle for RemoveKey {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        let mut edit = engine.edit().await;
        engine.key(&self.name)?;
        refuse_if_used(&self.name, &summary(engine, self.name.clone())?.used_by)?;
        edit.audit("key.removed", &self.name);
        edit.save(move |db| definitions::remove_secret(db, &key_secret_name(&self.name))).await
    }
}
