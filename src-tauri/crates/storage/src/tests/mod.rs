//! Every test here runs on each backend, against a real server.

mod conformance;
mod effects;
mod sweep;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use filewright_base::{Error, Result, Secret, Secrets};
use filewright_rig::Sshd;
use parking_lot::Mutex;
use serde_json::json;

use crate::*;

struct NoVault;

impl Secrets for NoVault {
    fn named(&self, name: &str) -> Result<Secret> {
        Err(Error::failed(name))
    }
}

/// A backend on a folder of this machine.
struct Backend {
    name: &'static str,
    storage: Arc<dyn Storage>,
    root: PathBuf,
    _server: Sshd,
}

fn backends() -> [Backend; 3] {
    [("local", ""), ("sftp", ""), ("strict sftp", "setstat,fsetstat,posix-rename,fsync")].map(|(name, refused)| {
        let server = Sshd::refusing(refused);
        let fields =
            if name == "local" { json!({"type": "local", "root": server.root}) } else { server.location.clone() };
        let storage = serde_json::from_value::<Location>(fields).unwrap().open(Arc::new(NoVault));
        Backend { name, storage, root: server.root.clone(), _server: server }
    })
}

fn path(text: &str) -> RootedPath {
    RootedPath::parse(text).unwrap()
}

fn place(text: &str) -> Place {
    Place::parse(text, Some("here")).unwrap()
}

/// The locations `here` and `twin`, which show one folder.
struct World {
    here: Arc<dyn Storage>,
    twin: Arc<dyn Storage>,
}

impl World {
    fn of(backend: &Backend) -> Self {
        Self { here: backend.storage.clone(), twin: Arc::new(Local::new(&backend.root)) }
    }
}

impl Locations for World {
    fn storage(&self, name: &str) -> Result<Arc<dyn Storage>> {
        Ok(if name == "here" { self.here.clone() } else { self.twin.clone() })
    }
}

#[derive(Default)]
struct Notebook {
    before_restart: HashMap<String, Intent>,
    intents: Mutex<HashMap<String, Intent>>,
}

impl Notebook {
    fn restarted(&self) -> Self {
        let intents = self.intents.lock().clone();
        Self { before_restart: intents.clone(), intents: intents.into() }
    }
}

#[async_trait]
impl Journal for Notebook {
    fn token(&self) -> String {
        "step".to_owned()
    }

    fn recall(&self, file: &str) -> Option<Intent> {
        self.before_restart.get(file).cloned()
    }

    async fn record(&self, file: &str, intent: Intent, _: bool) -> Result<()> {
        self.intents.lock().insert(file.to_owned(), intent);
        Ok(())
    }

    fn removed(&self, _: &Place, _: Version) {}
}

/// For `write` and `append`, `to` is the text.
async fn perform(
    locations: &dyn Locations,
    journal: &dyn Journal,
    [verb, from, to]: [&str; 3],
    if_exists: IfExists,
) -> Result<()> {
    let (files, from) = (Files { locations, journal }, place(from));
    let source = Source { place: &from, original: None };
    match verb {
        "copy" => files.copy(source, &place(to), if_exists.into()).await.map(drop),
        "move" => files.relocate(source, &place(to), if_exists.into()).await.map(drop),
        "write" => files.write(&from, to.to_owned().into(), if_exists.into()).await.map(drop),
        "append" => files.append(&from, b"first:", to.to_owned().into()).await.map(drop),
        _ => files.delete(source).await,
    }
}
