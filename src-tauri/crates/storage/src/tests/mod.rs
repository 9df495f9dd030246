//! The backends against real servers. `conformance` and `effects` run on every one.

mod conformance;
mod effects;
mod faults;
mod logins;
mod sweep;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use filewright_base::{Error, Result, Secret, Secrets};
use filewright_rig::{Ftpd, Server, Sshd};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::*;

struct NoVault;

impl Secrets for NoVault {
    fn named(&self, name: &str) -> Result<Secret> {
        Err(Error::failed(name))
    }
}

fn around() -> Surroundings {
    Surroundings { secrets: Arc::new(NoVault), scratch: std::env::temp_dir().into() }
}

fn location(fields: &Value) -> Location {
    serde_json::from_value(fields.clone()).unwrap()
}

struct Backend {
    name: &'static str,
    storage: Arc<dyn Storage>,
    /// Another location that shows the same files: the folder on this machine, where there is one.
    twin: Arc<dyn Storage>,
    /// `None` for a bucket.
    server: Option<Server>,
}

const ON_DISK: [&str; 8] =
    ["local", "sftp", "strict sftp", "direct sftp", "vsftpd", "implicit vsftpd", "single vsftpd", "proftpd"];
const BUCKETS: [&str; 3] = ["s3", "gcs", "azure"];

impl Backend {
    fn new(name: &'static str) -> Self {
        let server = match name {
            "local" | "sftp" | "direct sftp" => Some(Sshd::start()),
            "strict sftp" => Some(Sshd::refusing("setstat,fsetstat,posix-rename,fsync")),
            "vsftpd" => Some(Ftpd::vsftpd("explicit", "")),
            "implicit vsftpd" => Some(Ftpd::vsftpd("implicit", "")),
            "single vsftpd" => Some(Ftpd::vsftpd("none", "")).inspect(|server| server.allow(1)),
            "proftpd" => Some(Ftpd::proftpd()),
            _ => None,
        };
        let on_disk = server.as_ref().map(|server| json!({"type": "local", "root": server.root}));
        let mut fields = match (name, &server) {
            ("local", _) => on_disk.clone().unwrap(),
            (_, Some(server)) => server.location.clone(),
            ("s3", _) => filewright_rig::s3(),
            ("gcs", _) => filewright_rig::gcs(),
            _ => filewright_rig::azure(),
        };
        if name == "direct sftp" {
            fields["direct_write"] = true.into();
        }
        let twin = location(on_disk.as_ref().unwrap_or(&fields)).open(around());
        Self { name, storage: location(&fields).open(around()), twin, server }
    }

    fn root(&self) -> &Path {
        &self.server.as_ref().unwrap().root
    }

    async fn put(&self, name: &str, text: &str) {
        match &self.server {
            Some(server) => drop(filewright_rig::put(server.root.join(name), text)),
            None => drop(self.twin.write(&path(&format!("/{name}")), content(text), true).await.unwrap()),
        }
    }

    async fn files(&self) -> Vec<(RootedPath, Meta)> {
        let entries = Tree::of(&*self.twin, &RootedPath::root(), Depth::All).await.unwrap().entries;
        entries.into_iter().filter(|(_, meta)| meta.kind != Kind::Folder).collect()
    }

    /// Every file, as `path=content`.
    async fn tree(&self) -> Vec<String> {
        if let Some(server) = &self.server {
            return filewright_rig::tree(&server.root);
        }
        let mut files = Vec::new();
        for (path, meta) in self.files().await {
            let bytes = self.twin.read(&path, meta.version).await.unwrap().into_bytes().await.unwrap();
            files.push((path, String::from_utf8_lossy(&bytes).into_owned()));
        }
        files.sort();
        files.into_iter().map(|(path, text)| format!("{}={text}", &path.as_str()[1..])).collect()
    }

    async fn clear(&self) {
        match &self.server {
            Some(server) => {
                ["in", "out"].iter().for_each(|folder| drop(std::fs::remove_dir_all(server.root.join(folder))))
            }
            None => {
                for (path, _) in self.files().await {
                    self.twin.remove_file(&path).await.unwrap();
                }
            }
        }
    }
}

/// Side by side, since most of the time is spent waiting.
async fn on_each(names: &[&'static str], test: impl AsyncFn(&Backend)) {
    let backends: Vec<Backend> = names.iter().copied().map(Backend::new).collect();
    futures::future::join_all(backends.iter().map(|backend| test(backend))).await;
}

async fn on_all(test: impl AsyncFn(&Backend)) {
    on_each(&[&ON_DISK[..], &BUCKETS].concat(), test).await;
}

fn content(text: &str) -> Content {
    Content::of_bytes(text.to_owned().into(), 0)
}

async fn read(storage: &dyn Storage, path: &RootedPath) -> Result<bytes::Bytes> {
    storage.read(path, storage.stat(path).await?.unwrap().version).await?.into_bytes().await
}

async fn once(backend: &Backend, order: [&str; 3], if_exists: IfExists) -> Result<()> {
    perform(&World::of(backend), &Notebook::default(), order, if_exists).await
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
        Self { here: backend.storage.clone(), twin: backend.twin.clone() }
    }
}

impl Locations for World {
    fn scratch(&self) -> &Path {
        static FOLDER: std::sync::LazyLock<std::path::PathBuf> = std::sync::LazyLock::new(std::env::temp_dir);
        &FOLDER
    }
    fn storage(&self, name: &str) -> Result<Arc<dyn Storage>> {
        Ok(if name == "here" { self.here.clone() } else { self.twin.clone() })
    }
}

#[derive(Default)]
struct Notebook {
    step: &'static str,
    before_restart: HashMap<String, Intent>,
    intents: Mutex<HashMap<String, Intent>>,
}

impl Notebook {
    fn restarted(&self) -> Self {
        let intents = self.intents.lock().clone();
        Self { step: self.step, before_restart: intents.clone(), intents: intents.into() }
    }
}

#[async_trait]
impl Journal for Notebook {
    fn token(&self) -> String {
        self.step.to_owned()
    }

    fn recall(&self, file: &str) -> Option<Intent> {
        self.before_restart.get(file).cloned()
    }

    async fn record(&self, file: &str, intent: Intent, _: bool) -> Result<()> {
        self.intents.lock().insert(file.to_owned(), intent);
        Ok(())
    }
}

/// For `write`, `produce` and `append`, `to` is the text.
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
        "produce" => {
            files.produce("", &from, if_exists.into(), async |path| Ok(std::fs::write(path, to)?)).await.map(drop)
        }
        "append" => files.append(&from, b"first:", to.to_owned().into()).await.map(drop),
        _ => files.delete(source).await,
    }
}
