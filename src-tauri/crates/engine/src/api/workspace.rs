//! The workspace file, in and out, and secrets.

use std::sync::Arc;

use filewright_base::{Error, Result, Secret, SecretField};
use filewright_schedule::Zone;
use filewright_storage::Location;

use super::{AutomationState, Caller, Handle, wire};
use crate::catalog::Catalog;
use crate::engine::Engine;
use crate::model::{Automation, Workspace};
use crate::store::definitions;
use crate::vault::{self, RESERVED, Vault};

const MOST_SECRET_BYTES: usize = 1 << 20;

wire! {
    /// Adds or updates by name, all or nothing.
    pub struct Apply {
        pub text: String,
        pub only_check: bool,
    }

    /// With any error, nothing was saved.
    #[derive(Debug, Default)]
    pub struct Verdict {
        pub errors: Vec<Error>,
        pub warnings: Vec<String>,
        pub locations: Vec<String>,
        pub automations: Vec<String>,
    }

    pub struct Export {
        pub name: Option<String>,
    }

    pub struct SetSecret {
        pub name: String,
        pub value: String,
    }
}

impl Handle for Apply {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Verdict> {
        match Workspace::from_yaml(&self.text) {
            Ok(workspace) => apply(engine, workspace, self.only_check).await,
            Err(error) => Ok(Verdict { errors: vec![error], ..Verdict::default() }),
        }
    }
}

pub(super) async fn apply(engine: &Engine, mut workspace: Workspace, only_check: bool) -> Result<Verdict> {
    let mut edit = engine.edit().await;
    let catalog = engine.catalog();
    let mut verdict = Verdict {
        errors: workspace.check(catalog.locations.keys().cloned()),
        warnings: Vec::new(),
        locations: workspace.locations.keys().cloned().collect(),
        automations: workspace.automations.iter().map(|automation| automation.name.clone()).collect(),
    };
    let literals = take_literals(&mut workspace, &engine.vault, &mut verdict);
    if only_check || !verdict.errors.is_empty() {
        return Ok(verdict);
    }

    let seal = |name: String, secret: &Secret, inline: bool| {
        Result::<_>::Ok((engine.vault.seal(&name, secret)?, name, inline))
    };
    let mut secrets =
        literals.into_iter().map(|(name, secret)| seal(name, &secret, true)).collect::<Result<Vec<_>>>()?;
    let (Workspace { mut locations, automations, .. }, mut saves) = (workspace, Vec::new());
    locations
        .iter_mut()
        .for_each(|(name, location)| keep_host_key(location, catalog.locations.get(name).map(|(old, _)| old)));
    let mut new_ids = engine.store.read(definitions::next_automation_id).await?..;
    for mut automation in automations {
        let state = carry_over(&mut automation, &catalog)?;
        let id = match catalog.find(&automation.name) {
            Some(saved) => saved.id,
            None => {
                let id = new_ids.next().unwrap_or_default();
                secrets.push(seal(vault::signing_secret_name(id), &vault::new_secret()?, false)?);
                id
            }
        };
        let is_same =
            catalog.automations.get(&id).is_some_and(|saved| saved.definition().is_ok_and(|old| *old == automation));
        let watched =
            automation.trigger.as_file().map(|trigger| trigger.place(automation.home_location())).transpose()?;
        saves.push((id, state, (!is_same).then_some((automation, watched))));
    }
    edit.reconnect = !locations.is_empty();
    edit.save(move |db| {
        secrets.iter().try_for_each(|(sealed, name, inline)| definitions::put_secret(db, name, sealed, *inline))?;
        locations.iter().try_for_each(|(name, location)| definitions::put_location(db, name, location))?;
        for (id, state, revision) in saves {
            revision
                .map(|(automation, watched)| definitions::put_automation(db, id, &automation, watched.as_ref()))
                .transpose()?;
            state.map(|state| definitions::set_state(db, id, state)).transpose()?;
        }
        definitions::drop_unused_secrets(db)
    })
    .await?;
    Ok(verdict)
}

/// Puts a name in the place of each literal secret, and returns the literals by name.
fn take_literals(workspace: &mut Workspace, vault: &Vault, verdict: &mut Verdict) -> Vec<(String, Secret)> {
    let mut literals = Vec::new();
    let mut take = |name: String, field: &mut SecretField| match field {
        SecretField::Literal(secret) => {
            literals.push((name.clone(), secret.clone()));
            *field = SecretField::Stored { secret: name };
        }
        SecretField::Stored { secret } => match check_secret_name(secret) {
            Err(error) => verdict.errors.push(error.at(name)),
            Ok(()) if vault.has(secret) => {}
            Ok(()) => verdict
                .warnings
                .push(format!("there is no secret `{secret}` yet; store it with `filewright secret set`")),
        },
    };
    for (name, location) in &mut workspace.locations {
        location.secrets().into_iter().for_each(|(field, secret)| take(format!("locations/{name}/{field}"), secret));
    }
    workspace.automations.iter_mut().for_each(|automation| automation.each_secret(&mut take));
    literals
}

/// A key that was trusted stays so while the file names the same server and no other key.
fn keep_host_key(location: &mut Location, old: Option<&Location>) {
    if let (Location::Sftp(new), Some(Location::Sftp(old))) = (location, old)
        && new.host_key.is_none()
        && (&new.host, new.port) == (&old.host, old.port)
    {
        new.host_key.clone_from(&old.host_key);
    }
}

/// Fills in the zone, and says which state the file asks for, if any.
fn carry_over(automation: &mut Automation, catalog: &Catalog) -> Result<Option<AutomationState>> {
    let old = catalog.find(&automation.name).map(|saved| saved.definition()).transpose()?;
    automation.zone.get_or_insert_with(|| old.as_ref().map_or_else(Zone::local, |old| old.zone()));
    let was_paused_by_file = old.is_some_and(|old| old.enabled == Some(false));
    let enabled = automation.enabled.or(was_paused_by_file.then_some(true));
    Ok(enabled.map(|enabled| if enabled { AutomationState::Active } else { AutomationState::Paused }))
}

impl Handle for Export {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<String> {
        let catalog = engine.catalog();
        let chosen = match &self.name {
            Some(name) => vec![catalog.automation(name)?],
            None => catalog.automations.values().cloned().collect(),
        };
        let as_it_is = |saved: &Arc<crate::catalog::Saved>| {
            let enabled = matches!(saved.state, AutomationState::Paused | AutomationState::AutoPaused).then_some(false);
            Ok(Automation { enabled, ..Automation::clone(&*saved.definition()?) })
        };
        let automations = chosen.iter().map(as_it_is).collect::<Result<Vec<_>>>()?;
        let used = self.name.map(|_| automations.iter().flat_map(Automation::locations).collect::<Vec<_>>());
        let locations =
            catalog.locations.iter().filter(|(name, _)| used.as_ref().is_none_or(|used| used.contains(name)));
        Workspace::new(locations.map(|(name, (location, _))| (name.clone(), location.clone())).collect(), automations)
            .to_yaml()
    }
}

impl Handle for SetSecret {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        check_secret_name(&self.name)?;
        if !(1..=MOST_SECRET_BYTES).contains(&self.value.len()) {
            return Err(Error::refused(format!(
                "a secret cannot be empty, or past the limit of {} MB",
                MOST_SECRET_BYTES >> 20
            )));
        }
        let (mut edit, sealed) = (engine.edit().await, engine.vault.seal(&self.name, &Secret::new(self.value))?);
        edit.reconnect = true;
        edit.save(move |db| definitions::put_secret(db, &self.name, &sealed, false)).await
    }
}

fn check_secret_name(name: &str) -> Result<()> {
    match name.is_empty() || name.starts_with(RESERVED) {
        true => Err(Error::refused(format!("a secret's name cannot be empty or start with `{RESERVED}`"))),
        false => Ok(()),
    }
}
