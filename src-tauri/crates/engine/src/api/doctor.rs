//! Checks the installation, and says what to do about each fault.

use std::sync::Arc;

use filewright_base::{Code, Error, Result, words};
use filewright_storage::{Location, Locations, Stage, Trial};
use futures::future::join_all;
use tokio::task::spawn_blocking;

use super::{AutomationState, Caller, Handle, Level, ListAutomations, ListKeys, ListListeners, ListSecrets, wire};
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::vault::master_key;
use crate::{desktop, store};

const LEAST_FREE_BYTES: u64 = 1_000_000_000;

wire! {
    /// It connects to every location, and changes nothing.
    pub struct Diagnose {}

    #[derive(Debug)]
    pub struct Finding {
        pub subject: String,
        /// `info` if all is well.
        pub level: Level,
        pub text: String,
        pub advice: Option<String>,
    }
}

impl Finding {
    fn well(subject: &str, text: impl Into<String>) -> Self {
        Self { subject: subject.to_owned(), level: Level::Info, text: text.into(), advice: None }
    }

    fn doubt(subject: &str, text: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { level: Level::Warning, advice: Some(advice.into()), ..Self::well(subject, text) }
    }

    fn fault(subject: &str, text: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { level: Level::Error, ..Self::doubt(subject, text, advice) }
    }

    pub fn of_unusable_folder(error: Error) -> Self {
        let advice = "Check that its disk is there, has room and lets you write. If it is damaged, restore a backup.";
        Self::fault("Data folder", error.message, advice)
    }
}

impl Handle for Diagnose {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<Vec<Finding>> {
        let own = engine.clone();
        let mut findings = spawn_blocking(move || vec![data_folder(&own), keychain(&own), tray()]).await?;
        findings.push(triggers(engine));
        let catalog = engine.catalog();
        let trials = catalog
            .locations
            .iter()
            .map(async |(name, (own, _))| location(name, own, own.test(engine.surroundings()).await));
        findings.extend(engine.unless_stopping(async { Ok(join_all(trials).await) }).await?);
        let folders = join_all(catalog.automations.values().map(|saved| missing_folder(engine, saved)));
        findings.extend(engine.unless_stopping(async { Ok(folders.await) }).await?.into_iter().flatten());
        // What keeps these from being listed has shown above.
        findings.extend(library(engine, caller).await.unwrap_or_default());
        findings.extend(troubles(engine, caller).await.unwrap_or_default());
        Ok(findings)
    }
}

fn data_folder(engine: &Engine) -> Finding {
    let folder = engine.home.folder();
    let sound = engine.store.trouble().map_or_else(|| store::verify(&engine.home), Err);
    let free = match sound.and_then(|()| Ok(fs4::available_space(folder)?)) {
        Ok(free) => free,
        Err(error) => return Finding::of_unusable_folder(error),
    };
    let text = format!("{} is sound, with {} free", folder.display(), words::size(free));
    match free < LEAST_FREE_BYTES {
        true => Finding::doubt("Data folder", text, "Make room on its disk. Each run keeps a copy of its file there."),
        false => Finding::well("Data folder", text),
    }
}

fn keychain(engine: &Engine) -> Finding {
    if let Err(error) = engine.vault.verify() {
        let advice = "Unlock the keychain, bring back this data folder's master.key, or restore a backup. If it is gone for good, \
                      use `filewright secret reset`.";
        return Finding::fault("Keychain", error.message, advice);
    }
    let text = match master_key::is_in_keychain(&engine.home) {
        Some(true) => "the master key is in the system's keychain, and opens the secrets",
        Some(false) => "the master key is in master.key, which only you can read, and opens the secrets",
        None => "there are no secrets yet, and so no master key",
    };
    Finding::well("Keychain", text)
}

fn tray() -> Finding {
    let advice = "Keep the window open, or run `filewright serve`. On GNOME, the AppIndicator extension adds a tray.";
    match desktop::has_tray() {
        false if !desktop::is_there() => Finding::well("Tray", "there is no desktop here, and `serve` needs none"),
        true => Finding::well("Tray", "automations go on when the studio's window is closed"),
        false => Finding::doubt("Tray", "there is none, so closing the studio's window quits it", advice),
    }
}

fn triggers(engine: &Engine) -> Finding {
    if !engine.catalog().settings.is_enabled() {
        let advice = "Turn it on in Settings, or with `filewright settings enabled=true`.";
        return Finding::doubt("Triggers", "the master switch is off", advice);
    }
    match engine.triggers.are_armed() {
        true => Finding::well("Triggers", "they are armed"),
        false => Finding::doubt("Triggers", "nothing keeps them armed", "Open the studio, or run `filewright serve`."),
    }
}

fn location(name: &str, location: &Location, trial: Trial) -> Finding {
    let subject = &format!("Location {name}");
    let Some(error) = trial.error else { return Finding::well(subject, "it works") };
    let advice = match (trial.stages.last(), location) {
        (_, Location::Local(_) | Location::Inbox(_)) | (Some(Stage::List), _) => {
            "Check that its folder exists, is mounted and may be read.".to_owned()
        }
        (Some(Stage::Identity), _) if trial.host_key.is_some() => format!(
            "Compare the fingerprint with the one from the server's owner, then confirm it under Locations or with \
             `filewright location trust {name}`."
        ),
        (Some(Stage::Identity), Location::Sftp(_)) => {
            "Check that this is the port for SFTP. An old server may need `legacy_algorithms`.".to_owned()
        }
        (Some(Stage::Identity), _) => "Check `tls` and the port. A self-made certificate needs `ca_file`.".to_owned(),
        (Some(Stage::Login), _) => "Check the user and the secrets, and that the account is active.".to_owned(),
        _ => "Check the server's name and port, and that this machine may reach it.".to_owned(),
    };
    Finding::fault(subject, error.message, advice)
}

/// A location that cannot be asked has a finding of its own.
async fn missing_folder(engine: &Engine, saved: &Saved) -> Option<Finding> {
    let folder = &saved.watch.as_ref()?.folder;
    let storage = engine.storage(&folder.location).ok()?;
    storage.list(&folder.path).await.err().filter(|error| error.code == Code::Missing)?;
    let shown = storage.os_path(&folder.path).map_or_else(|| folder.to_string(), |path| path.display().to_string());
    let advice = format!("Make {shown}, or change the trigger's folder.");
    Some(Finding::doubt(&format!("Automation {}", saved.name), "the folder that it watches is not there", advice))
}

async fn library(engine: &Arc<Engine>, caller: Caller) -> Result<Vec<Finding>> {
    let secrets = ListSecrets {}.handle(engine, caller).await?.into_iter().filter(|secret| !secret.is_stored);
    let secrets = secrets.map(|secret| {
        let advice = format!("Store it in the Library, or with `filewright secret set {}`.", secret.name);
        Finding::fault(&format!("Secret {}", secret.name), "it is named, and not stored", advice)
    });
    let keys = ListKeys {}.handle(engine, caller).await?.into_iter().filter_map(|key| {
        let (subject, advice) =
            (&format!("Key {}", key.name), "Import or generate one in the Library, or with `filewright key`.");
        match key.facts.map(|facts| facts.problem) {
            None => Some(Finding::fault(subject, "it is named, and not imported", advice)),
            Some(Some(problem)) => Some(Finding::doubt(subject, problem, advice)),
            Some(None) => key.expires_soon.then(|| Finding::doubt(subject, "it expires within 30 days", advice)),
        }
    });
    Ok(secrets.chain(keys).collect())
}

async fn troubles(engine: &Arc<Engine>, caller: Caller) -> Result<Vec<Finding>> {
    let listeners = ListListeners {}.handle(engine, caller).await?.into_iter().filter_map(|listener| {
        let advice = "Choose another port, or stop the program that has it. For HTTPS, check the certificate's files.";
        Some(Finding::fault(&format!("Listener {}", listener.url), listener.problem?, advice))
    });
    let automations = ListAutomations {}.handle(engine, caller).await?.into_iter().filter_map(|automation| {
        let subject = &format!("Automation {}", automation.name);
        match automation.state {
            AutomationState::AutoPaused => {
                Some(Finding::fault(subject, "it has paused itself", "Mend what its last runs say, and resume it."))
            }
            _ => Some(Finding::doubt(subject, automation.problem?, "This clears by itself once its cause is mended.")),
        }
    });
    Ok(listeners.chain(automations).collect())
}
