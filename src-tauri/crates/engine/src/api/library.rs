//! Secrets, by name. No call reads one back.

use std::sync::Arc;

use filewright_base::{Error, RESERVED, Result, Secret, SecretField, words};

use filewright_storage::HOST_KEY;

use super::{Caller, Handle, wire};
use crate::catalog::Catalog;
use crate::engine::Engine;
use crate::store::definitions;
use crate::vault;

const MOST_SECRET_BYTES: usize = 1 << 20;

wire! {
    pub struct ListSecrets {}

    pub struct SecretSummary {
        pub name: String,
        /// False for a secret that a definition names and nobody has stored yet.
        pub is_stored: bool,
        /// The names of locations and automations.
        pub used_by: Vec<String>,
    }

    /// Fails unless the master key opens them all.
    pub struct CheckSecrets {}

    /// For when the master key is gone for good: drops all that it sealed, and answers with a backup that has it.
    pub struct ResetSecrets {}

    pub struct SetSecret {
        pub name: String,
        pub value: String,
    }

    /// Refused while something uses it.
    pub struct RemoveSecret {
        pub name: String,
    }
}

/// Each use, as the secret's name and its user's.
fn uses(catalog: &Catalog) -> Result<Vec<(String, String)>> {
    let mut uses = Vec::new();
    let mut note = |field: &SecretField, user: &str| {
        if let SecretField::Stored { secret } = field {
            uses.push((secret.clone(), user.to_owned()));
        }
    };
    for (name, (location, _)) in catalog.locations.iter() {
        location.clone().secrets().into_iter().for_each(|(_, field)| note(field, name));
    }
    for saved in catalog.automations.values() {
        saved.as_it_is()?.each_secret(|_, field| note(field, &saved.name));
    }
    catalog.settings.telegram_token.iter().for_each(|field| note(field, "Settings"));
    uses.sort();
    uses.dedup();
    Ok(uses)
}

fn users(uses: &[(String, String)], secret: &str) -> Vec<String> {
    uses.iter().filter(|(name, _)| name == secret).map(|(_, user)| user.clone()).collect()
}

impl Handle for ListSecrets {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<SecretSummary>> {
        let uses = uses(&engine.catalog())?;
        let names: std::collections::BTreeSet<String> =
            engine.vault.names().into_iter().chain(uses.iter().map(|(name, _)| name.clone())).collect();
        Ok(names
            .into_iter()
            .map(|name| SecretSummary { is_stored: engine.vault.has(&name), used_by: users(&uses, &name), name })
            .collect())
    }
}

impl Handle for SetSecret {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        check_secret_name(&self.name).map_err(|error| error.at("name"))?;
        if !(1..=MOST_SECRET_BYTES).contains(&self.value.len()) {
            return Err(Error::refused(format!(
                "a secret cannot be empty, or past the limit of {} MB",
                MOST_SECRET_BYTES >> 20
            ))
            .at("value"));
        }
        let (mut edit, sealed) = (engine.edit().await, engine.vault.seal(&self.name, &Secret::new(self.value))?);
        edit.reconnect = true;
        edit.audit("secret.set", &self.name);
        edit.save(move |db| definitions::put_secret(db, &self.name, &sealed, false)).await
    }
}

impl Handle for RemoveSecret {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        check_secret_name(&self.name)?;
        let mut edit = engine.edit().await;
        refuse_if_used(&self.name, &users(&uses(&engine.catalog())?, &self.name))?;
        if !engine.vault.has(&self.name) {
            return Err(crate::catalog::unknown("secret", &self.name, engine.vault.names().iter()));
        }
        edit.audit("secret.removed", &self.name);
        edit.save(move |db| definitions::remove_secret(db, &self.name)).await
    }
}

impl Handle for CheckSecrets {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        engine.vault.verify()
    }
}

impl Handle for ResetSecrets {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<std::path::PathBuf> {
        let (mut edit, home) = (engine.edit().await, engine.home.clone());
        if engine.vault.verify().is_ok() {
            return Err(Error::refused("the master key opens every secret, so there is nothing to reset"));
        }
        let kept = tokio::task::spawn_blocking(move || crate::backup::write_before(&home, "secrets")).await??;
        engine.vault.begin_anew(&kept.with_extension("key"))?;
        let signing = engine.catalog().automations.keys().map(|id| vault::signing_secret_name(*id)).collect::<Vec<_>>();
        let seal = |name: String| Ok((engine.vault.seal(&name, &vault::new_secret()?)?, name));
        let secrets = signing.into_iter().chain([HOST_KEY.to_owned()]).map(seal).collect::<Result<Vec<_>>>()?;
        edit.reconnect = true;
        edit.audit("secret.removed", "all");
        let replace = move |db: &_| {
            definitions::drop_all_sealed(db)?;
            secrets.iter().try_for_each(|(sealed, name)| definitions::put_secret(db, name, sealed, false))
        };
        edit.save(replace).await.map(|()| kept)
    }
}

pub(super) fn refuse_if_used(name: &str, users: &[String]) -> Result<()> {
    if users.is_empty() {
        Ok(())
    } else {
        Err(Error::refused(format!("`{name}` is used by {}", words::list(users, "and"))))
    }
}

pub(super) fn check_secret_name(name: &str) -> Result<()> {
    match name.is_empty() || name.starts_with(RESERVED) {
        true => Err(Error::refused(format!("a secret's name cannot be empty or start with `{RESERVED}`"))),
        false => Ok(()),
    }
}
