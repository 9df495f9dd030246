//! What runs while a program holds the data folder's lock.

use std::sync::Arc;

use filewright_base::{Clock, Error, Result, SecretField};
use filewright_steps::Http;
use filewright_storage::{Local, Location, Locations, NoFiles, Storage, Surroundings};
use rusqlite::Connection;
use tokio::sync::{Mutex, MutexGuard, broadcast, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use crate::Home;
use crate::api::Event;
use crate::catalog::Catalog;
use crate::home::SCRATCH;
use crate::listening::Listeners;
use crate::queue::Lanes;
use crate::runner::{Active, COPIES};
use crate::store::{Durability, Sql, Store, definitions, logs};
use crate::triggers::Triggers;
use crate::vault::Vault;

pub struct Engine {
    pub home: Home,
    pub installation: Uuid,
    pub clock: Clock,
    pub store: Arc<Store>,
    pub vault: Arc<Vault>,
    pub catalog: watch::Sender<Arc<Catalog>>,
    pub http: Http,
    /// The data folder as a storage, for the copies that runs keep.
    own_files: Arc<dyn Storage>,
    scratch: Arc<std::path::Path>,
    pub triggers: Triggers,
    pub listeners: Listeners,
    pub lanes: Lanes,
    pub active: Active,
    /// Once cancelled, nothing new begins. Steps that are running finish.
    pub stopping: CancellationToken,
    pub tasks: TaskTracker,
    pub events: broadcast::Sender<Event>,
    editing: Mutex<()>,
}

/// The right to change the workspace. Only one exists at a time, so what was checked still holds when it is saved.
pub struct Edit<'a> {
    engine: &'a Engine,
    _turn: MutexGuard<'a, ()>,
    /// Set when a location or a secret changed, so that connections are made anew.
    pub reconnect: bool,
    /// Each action and its subject.
    audited: Vec<(&'static str, String)>,
}

impl Engine {
    pub async fn open(home: Home, clock: Clock) -> Result<Arc<Self>> {
        let store = Arc::new(Store::open(&home)?);

        let scratch = home.join(SCRATCH);
        // It holds what an engine that was killed has left.
        let _ = std::fs::remove_dir_all(&scratch);
        std::fs::create_dir_all(&scratch)?;
        std::fs::create_dir_all(home.join(COPIES))?;
        let engine = Self {
            scratch: scratch.into(),
            installation: store.read(definitions::installation).await?,
            vault: Arc::new(Vault::new(home.clone(), store.clone())),
            own_files: Arc::new(Local::new(home.folder())),
            home,
            clock,
            store,
            catalog: watch::Sender::default(),
            http: Http::default(),
            triggers: Triggers::default(),
            listeners: Listeners::default(),
            lanes: Lanes::default(),
            active: Active::default(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            events: broadcast::Sender::new(1024),
            editing: Mutex::default(),
        };
        engine.load(true).await?;
        Ok(Arc::new(engine))
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.borrow().clone()
    }

    pub fn own_files(&self) -> Arc<dyn Storage> {
        self.probed(self.own_files.clone())
    }

    fn probed(&self, storage: Arc<dyn Storage>) -> Arc<dyn Storage> {
        #[cfg(test)]
        if let Some(probe) = &self.home.probe {
            return probe.around(storage);
        }
        storage
    }

    pub fn surroundings(&self) -> Surroundings {
        Surroundings { secrets: self.vault.clone(), scratch: self.scratch.clone() }
    }

    pub async fn edit(&self) -> Edit<'_> {
        Edit { engine: self, _turn: self.editing.lock().await, reconnect: false, audited: Vec::new() }
    }

    /// To whoever is attached, if anyone.
    pub fn tell(&self, event: Event) {
        let _ = self.events.send(event);
    }

    async fn load(&self, reconnect: bool) -> Result<()> {
        let read = |db: &Connection| {
            Ok((
                definitions::secrets(db)?,
                definitions::locations(db)?,
                definitions::automations(db)?,
                definitions::settings(db)?,
                definitions::scripts(db)?,
            ))
        };
        let (secrets, locations, automations, settings, scripts) = self.store.read(read).await?;
        let (catalog, is_kept) = (
            self.catalog(),
            |field: &SecretField| matches!(field, SecretField::Stored { secret } if self.vault.would_keep(secret, &secrets)),
        );
        // A second pool beside a busy one would go past a server's `connections`.
        let open = |(name, mut location): (String, Location)| {
            let is_as_before = matches!(location, Location::Sftp(_) | Location::Ftp(_))
                && location.secrets().into_iter().all(|(_, field)| is_kept(field));
            let old = catalog.locations.get(&name).filter(|(old, _)| is_as_before && *old == location);
            let storage = old.map_or_else(|| location.open(self.surroundings()), |(_, storage)| storage.clone());
            (name, (location, storage))
        };
        let locations = reconnect.then(|| locations.into_iter().map(open).collect());
        self.vault.load(secrets);
        self.catalog.send_replace(Arc::new(self.catalog().updated(automations, locations, settings, scripts)));
        Ok(())
    }

    /// Gives up on `work` when the engine stops. For waiting and looking, not for effects.
    pub async fn unless_stopping<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        self.stopping.run_until_cancelled(work).await.unwrap_or_else(|| Err(Error::stopping()))
    }

    /// Waits for the steps that are running. Their runs go on in the next engine.
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}

impl Edit<'_> {
    pub fn audit(&mut self, action: &'static str, subject: &str) {
        self.audited.push((action, subject.to_owned()));
    }

    pub async fn save(self, change: impl FnOnce(&Connection) -> Sql<()> + Send + 'static) -> Result<()> {
        let (now, audited) = (self.engine.clock.now(), self.audited);
        let audit = move |db: &Connection| {
            audited.iter().try_for_each(|(action, subject)| logs::audit(db, now, action, subject, None, ""))
        };
        self.engine.store.write(Durability::Flushed, |db| change(db).and_then(move |()| audit(db))).await?;
        self.engine.load(self.reconnect).await?;
        // Listeners that the commit woke may have read the catalog before it was replaced.
        self.engine.store.write(Durability::Committed, |_| Ok(())).detach();
        Ok(())
    }
}

impl Locations for Engine {
    fn scratch(&self) -> &std::path::Path {
        &self.scratch
    }
    fn storage(&self, name: &str) -> Result<Arc<dyn Storage>> {
        if name.is_empty() {
            return Ok(Arc::new(NoFiles::Nowhere));
        }
        self.catalog.borrow().location(name).map(|(_, storage)| self.probed(storage.clone()))
    }
}
