//! Checking and saving a workspace file. Every other way to save a definition comes through here.

mod literals;
mod update;

use std::collections::HashMap;
use std::sync::Arc;

use filewright_base::{Error, Result, Secret};
use filewright_steps::StepKind;
use filewright_storage::{HOST_KEY, Location};

use self::literals::take_literals;
use self::update::Update;
use super::{Caller, Handle, wire};
use crate::catalog::Catalog;
use crate::engine::Engine;
use crate::model::{Automation, Workspace};
use crate::store::{definitions, schedules};
use crate::vault;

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
        pub scripts: Vec<String>,
        /// Every script and command in it.
        pub code: Vec<HeldCode>,
        /// Those of them that exist already.
        pub replaced_locations: Vec<String>,
        pub replaced_automations: Vec<String>,
    }

    #[derive(Debug)]
    pub struct HeldCode {
        /// The automation and the step, or the saved script.
        pub place: String,
        pub is_command: bool,
        pub text: String,
    }
}

impl Verdict {
    pub(super) fn refusal(error: Error) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    /// For a file of one part: its errors, with their fields from that part down.
    pub(super) fn within(mut self, part: &str) -> Self {
        for error in &mut self.errors {
            let below = error.field.as_deref().and_then(|field| field.strip_prefix(part));
            error.field = below.map(|below| below.trim_start_matches('.').to_owned()).filter(|below| !below.is_empty());
        }
        self
    }
}

#[derive(Clone, Copy)]
pub(super) enum Mode<'a> {
    Check,
    Save,
    /// The file's one automation is new, or takes the place of this one whatever its name.
    Replace(Option<&'a str>),
}

impl Handle for Apply {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Verdict> {
        match Workspace::from_yaml(&self.text) {
            Ok(workspace) => apply(engine, workspace, if self.only_check { Mode::Check } else { Mode::Save }).await,
            Err(error) => Ok(Verdict::refusal(error)),
        }
    }
}

/// A file that brings its own automations may take a location's name without meaning to move the others.
fn moved_under_others(workspace: &Workspace, catalog: &Catalog) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for (name, new) in workspace.locations.iter().filter(|_| !workspace.automations.is_empty()) {
        let Some((old, _)) = catalog.locations.get(name).filter(|(old, _)| old.whereabouts() != new.whereabouts())
        else {
            continue;
        };
        let mut users = catalog.users(|named| named.has_location(name))?;
        users.retain(|user| workspace.automations.iter().all(|own| own.name != *user));
        warnings.extend((!users.is_empty()).then(|| {
            let (old, new, users) = (old.whereabouts(), new.whereabouts(), users.join("`, `"));
            format!("the location `{name}` moves from {old} to {new}, also for `{users}`; if that is not meant, give the new one another name")
        }));
    }
    Ok(warnings)
}

pub(super) async fn apply(engine: &Arc<Engine>, mut workspace: Workspace, mode: Mode<'_>) -> Result<Verdict> {
    let mut edit = engine.edit().await;
    let (catalog, now) = (engine.catalog(), engine.clock.now());
    let earlier = |name: &str| if let Mode::Replace(old) = mode { catalog.find(old?) } else { catalog.find(name) };
    let (locations, automations): (Vec<String>, Vec<String>) = (
        workspace.locations.keys().cloned().collect(),
        workspace.automations.iter().map(|automation| automation.name.clone()).collect(),
    );

    let mut verdict = Verdict {
        errors: workspace.check(&catalog.known(Some(&workspace))),
        code: code_in(&workspace),
        scripts: workspace.scripts.keys().cloned().collect(),
        replaced_locations: locations.iter().filter(|name| catalog.locations.contains_key(*name)).cloned().collect(),
        replaced_automations: automations.iter().filter(|name| earlier(name).is_some()).cloned().collect(),
        ..Verdict::default()
    };
    if let Some(name) = automations
        .iter()
        .find(|name| catalog.find(name).is_some_and(|found| earlier(name).is_none_or(|own| own.id != found.id)))
    {
        verdict.errors.push(Error::refused(format!("another automation is named `{name}`")).at("automations[0].name"));
    }
    (verdict.locations, verdict.automations) = (locations, automations);
    verdict.warnings =
        super::rivals::warnings(&workspace, &catalog, if let Mode::Replace(old) = mode { old } else { None })?;
    let mut keys: std::collections::BTreeSet<String> =
        workspace.automations.iter().flat_map(|automation| automation.named().keys).collect();
    keys.retain(|name| !engine.vault.has(&vault::key_secret_name(name)));
    verdict.warnings.extend(
        keys.iter().map(|name| {
            format!("there is no key `{name}` yet; import it in the Library or with `filewright key import`")
        }),
    );
    verdict.errors.extend(
        workspace.settings.clone().over(&catalog.settings).check_pairs().err().map(|error| error.at("settings")),
    );
    for automation in &mut workspace.automations {
        automation.fix_slug(earlier(&automation.name).map(|saved| saved.definition()).transpose()?.as_deref());
    }
    let replaced: Vec<i64> = workspace.automations.iter().filter_map(|own| Some(earlier(&own.name)?.id)).collect();
    verdict.errors.extend(taken_slugs(&workspace, &catalog, &replaced));
    let is_saved = !matches!(mode, Mode::Check) && verdict.errors.is_empty();
    if is_saved {
        verdict.errors.extend(prepare_inboxes(engine, &catalog, &mut workspace).await.err());
    }
    let literals = take_literals(&mut workspace, &engine.vault, &mut verdict);
    verdict.warnings.extend(moved_under_others(&workspace, &catalog)?);
    if !is_saved || !verdict.errors.is_empty() {
        return Ok(verdict);
    }

    let seal = |name: String, secret: &Secret, inline: bool| {
        Result::<_>::Ok((engine.vault.seal(&name, secret)?, name, inline))
    };
    let mut secrets =
        literals.into_iter().map(|(name, secret)| seal(name, &secret, true)).collect::<Result<Vec<_>>>()?;
    let Workspace { mut locations, mut scripts, automations, settings, .. } = workspace;
    if locations.values().any(|location| matches!(location, Location::Inbox(_))) && !engine.vault.has(HOST_KEY) {
        secrets.push(seal(HOST_KEY.to_owned(), &vault::new_secret()?, false)?);
    }
    scripts.retain(|name, script| {
        (catalog.scripts.get(name) != Some(script)).then(|| edit.audit("script.saved", name)).is_some()
    });
    locations.retain(|name, location| {
        let old = catalog.locations.get(name).map(|(old, _)| old);
        keep_host_key(location, old);
        (old != Some(location)).then(|| edit.audit("location.saved", name)).is_some()
    });
    let (mut new_ids, mut updates) = (engine.store.read(definitions::next_automation_id).await?.., Vec::new());
    for automation in automations {
        let old = earlier(&automation.name);
        let id = old.map_or_else(|| new_ids.next().unwrap_or_default(), |saved| saved.id);
        if old.is_none() {
            secrets.push(seal(vault::signing_secret_name(id), &vault::new_secret()?, false)?);
        }
        let update = Update::new(id, automation, old)?;
        if update.is_changed {
            edit.audit(
                if old.is_some() { "automation.updated" } else { "automation.created" },
                &update.automation.name,
            );
        }
        updates.push(update);
    }
    let settings = settings.over(&catalog.settings);
    let switches_on = settings.is_enabled() && !catalog.settings.is_enabled();
    if settings != catalog.settings {
        edit.audit("settings.updated", &serde_json::to_string(&settings)?);
    }
    let is_from_builder = matches!(mode, Mode::Replace(_));
    edit.reconnect = !locations.is_empty();
    edit.save(move |db| {
        secrets.iter().try_for_each(|(sealed, name, inline)| definitions::put_secret(db, name, sealed, *inline))?;
        locations.iter().try_for_each(|(name, location)| definitions::put_location(db, name, location))?;
        scripts.iter().try_for_each(|(name, script)| definitions::put_script(db, name, script))?;
        updates.iter().try_for_each(|update| update.save(db, now))?;
        switches_on.then(|| schedules::skip_to(db, None, now)).transpose()?;
        definitions::put_settings(db, &settings)?;
        // The builder's clipboard and undo may still name a secret that this save has let go.
        if is_from_builder { Ok(()) } else { definitions::drop_unused_secrets(db) }
    })
    .await?;
    // Whoever has saved an address can use it at once.
    if let Some(armed) = engine.triggers.armed() {
        crate::listening::reconcile(engine, armed.token()).await;
    }
    Ok(verdict)
}

/// `replaced` are the automations that those of the workspace take the place of.
fn taken_slugs(workspace: &Workspace, catalog: &Catalog, replaced: &[i64]) -> Vec<Error> {
    let mut owners = HashMap::new();
    let judge = |(index, automation): (usize, &Automation)| {
        let slug = automation.slug()?;
        let saved =
            catalog.with_slug(&slug).filter(|saved| !replaced.contains(&saved.id)).map(|saved| saved.name.clone());
        let owner = owners.insert(slug.clone(), automation.name.clone()).or(saved)?;
        Some(
            Error::refused(format!("`{owner}` has the slug `{slug}`; choose another"))
                .at(format!("automations[{index}].trigger.slug")),
        )
    };
    workspace.automations.iter().enumerate().filter_map(judge).collect()
}

async fn prepare_inboxes(engine: &Engine, catalog: &Catalog, workspace: &mut Workspace) -> Result<()> {
    for (name, location) in &mut workspace.locations {
        let Location::Inbox(inbox) = location else { continue };
        let old = if let Some((Location::Inbox(old), _)) = catalog.locations.get(name) { Some(old) } else { None };
        inbox.hash_passwords(old, &*engine.vault)?;
        let made = inbox.make_folders().await;
        made.map_err(|error| error.during("its folders cannot be made").at(format!("locations.{name}.root")))?;
    }
    Ok(())
}

fn code_in(workspace: &Workspace) -> Vec<HeldCode> {
    let saved = workspace.scripts.iter().map(|(name, script)| HeldCode {
        place: format!("The script {name}"),
        is_command: false,
        text: script.code.clone(),
    });
    let in_steps = workspace.automations.iter().flat_map(|automation| {
        automation.all_steps().filter_map(|step| {
            let (place, is_command) =
                (format!("{}, step {}", automation.name, step.id), matches!(step.kind, StepKind::Command(_)));
            Some(HeldCode { place, is_command, text: step.action().code()? })
        })
    });
    saved.chain(in_steps).collect()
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
