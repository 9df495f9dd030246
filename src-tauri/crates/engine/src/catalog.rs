//! The saved workspace, in memory. An edit replaces it whole, so a reader never sees half of one.

use std::sync::{Arc, OnceLock};

use filewright_base::{Error, Result, words};
use filewright_steps::Named;
use filewright_storage::{Location, Place, Storage};
use indexmap::IndexMap;
use tokio::sync::Semaphore;

use crate::api::AutomationState;
use crate::model::{Automation, Script, Settings, Watch, Workspace};
use crate::store::definitions::AutomationRow;

/// Each location with its connections.
pub type OpenLocations = IndexMap<String, (Location, Arc<dyn Storage>)>;

pub struct Catalog {
    pub automations: IndexMap<i64, Arc<Saved>>,
    pub locations: Arc<OpenLocations>,
    pub settings: Settings,
    pub scripts: IndexMap<String, Script>,
    /// One for each of `concurrent_runs`.
    pub slots: Arc<Semaphore>,
    /// The automations that watch a folder, by its location.
    watching: IndexMap<String, Vec<Arc<Saved>>>,
    /// Those with an `api` trigger.
    pub announced_to: Vec<i64>,
    /// Whether any of them fires for folders.
    pub watches_folders: bool,
    slugs: OnceLock<IndexMap<String, Arc<Saved>>>,
}

/// An automation as it is now.
pub struct Saved {
    pub id: i64,
    pub name: String,
    pub revision: i64,
    pub state: AutomationState,
    /// Neither it nor the master switch is off.
    pub is_active: bool,
    pub watch: Option<Watch>,
    json: String,
    compiled: OnceLock<Result<Arc<Automation>>>,
    named: OnceLock<Named>,
}

impl Saved {
    pub fn definition(&self) -> Result<Arc<Automation>> {
        self.compiled.get_or_init(|| Automation::from_json(serde_json::from_str(&self.json)?).map(Arc::new)).clone()
    }

    pub fn named(&self) -> Result<&Named> {
        self.definition().map(|automation| self.named.get_or_init(|| automation.named()))
    }

    /// As `export` and the builder show it.
    pub fn as_it_is(&self) -> Result<Automation> {
        let enabled = (self.state != AutomationState::Active).then_some(false);
        Ok(Automation { enabled, ..Automation::clone(&*self.definition()?) })
    }
}

impl Default for Catalog {
    fn default() -> Self {
        let settings = Settings::default();
        Self {
            automations: IndexMap::new(),
            locations: Arc::default(),
            scripts: IndexMap::new(),
            watching: IndexMap::new(),
            announced_to: Vec::new(),
            watches_folders: false,
            slugs: OnceLock::new(),
            slots: Arc::new(Semaphore::new(settings.concurrent_runs())),
            settings,
        }
    }
}

impl Catalog {
    /// An automation that has not changed stays the same `Arc`, which is how its trigger knows to go on.
    pub fn updated(
        &self,
        rows: Vec<AutomationRow>,
        locations: Option<OpenLocations>,
        settings: Settings,
        scripts: IndexMap<String, Script>,
    ) -> Self {
        let saved = |AutomationRow { id, name, revision, state, watch, definition: json, .. }| {
            let is_active = state == AutomationState::Active && settings.is_enabled();
            let same = self
                .automations
                .get(&id)
                .filter(|old| (old.revision, old.state, old.is_active) == (revision, state, is_active));
            (
                id,
                same.cloned().unwrap_or_else(|| {
                    Arc::new(Saved {
                        id,
                        name,
                        revision,
                        state,
                        is_active,
                        watch,
                        json,
                        compiled: OnceLock::new(),
                        named: OnceLock::new(),
                    })
                }),
            )
        };
        let runs = settings.concurrent_runs();
        let announced_to = rows.iter().filter(|row| row.takes_announcements).map(|row| row.id).collect();
        let (automations, mut watching): (IndexMap<i64, Arc<Saved>>, IndexMap<_, Vec<_>>) =
            (rows.into_iter().map(saved).collect(), IndexMap::new());
        let watches = || automations.values().filter_map(|saved| Some((saved, saved.watch.as_ref()?)));
        watches()
            .for_each(|(saved, watch)| watching.entry(watch.folder.location.clone()).or_default().push(saved.clone()));
        Self {
            watches_folders: watches().any(|(_, watch)| watch.folders),
            watching,
            announced_to,
            slugs: OnceLock::new(),
            scripts,
            automations,
            locations: locations.map_or_else(|| self.locations.clone(), Arc::new),
            slots: if runs == self.settings.concurrent_runs() {
                self.slots.clone()
            } else {
                Arc::new(Semaphore::new(runs))
            },
            settings,
        }
    }

    /// The automations in whose folder `place` is, each with its own name for that place.
    pub fn watchers<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = (&'a Arc<Saved>, Place)> {
        let view = move |(name, watchers): (&'a String, &'a Vec<Arc<Saved>>)| {
            let path = match *name == place.location {
                true => place.path.clone(),
                false => self.locations.get(name)?.0.view_of(&self.locations.get(&place.location)?.0, &place.path)?,
            };
            let place = Place { location: name.clone(), path: path.clone() };
            let covers = move |saved: &&Arc<Saved>| saved.watch.as_ref().is_some_and(|watch| watch.covers(&path));
            Some(watchers.iter().filter(covers).zip(std::iter::repeat(place)))
        };
        self.watching.iter().filter_map(view).flatten()
    }

    /// The names that some of those have for it, each once.
    pub fn views(&self, place: &Place, cares: impl Fn(&Watch) -> bool) -> Vec<Place> {
        let caring = self.watchers(place).filter(|(saved, _)| saved.watch.as_ref().is_some_and(&cares));
        let mut views: Vec<Place> = caring.map(|(_, view)| view).collect();
        views.dedup();
        views
    }

    pub fn find(&self, name: &str) -> Option<&Arc<Saved>> {
        self.automations.values().find(|saved| saved.name == name)
    }

    pub fn with_slug(&self, slug: &str) -> Option<&Arc<Saved>> {
        let entry = |saved: &Arc<Saved>| Some((saved.definition().ok()?.slug()?, saved.clone()));
        self.slugs.get_or_init(|| self.automations.values().filter_map(entry).collect()).get(slug)
    }

    pub fn automation(&self, name: &str) -> Result<Arc<Saved>> {
        self.find(name)
            .cloned()
            .ok_or_else(|| unknown("automation", name, self.automations.values().map(|saved| &saved.name)))
    }

    pub fn location(&self, name: &str) -> Result<&(Location, Arc<dyn Storage>)> {
        self.locations.get(name).ok_or_else(|| unknown("location", name, self.locations.keys()))
    }

    /// All that an automation may name, with what `workspace` adds or replaces.
    pub fn known(&self, workspace: Option<&Workspace>) -> Named {
        let mut locations: IndexMap<&String, &Location> =
            self.locations.iter().map(|(name, (own, _))| (name, own)).collect();
        locations.extend(workspace.iter().flat_map(|workspace| &workspace.locations));
        let names = |is_wanted: fn(&Location) -> bool| {
            locations.iter().filter(|(_, own)| is_wanted(own)).map(|(name, _)| (*name).clone()).collect()
        };
        let scripts = self
            .scripts
            .keys()
            .chain(workspace.iter().flat_map(|workspace| workspace.scripts.keys()))
            .cloned()
            .collect();
        Named {
            locations: names(|own| !matches!(own, Location::Smtp(_) | Location::Imap(_))),
            inboxes: names(|own| matches!(own, Location::Inbox(_))),
            mail_servers: names(|own| matches!(own, Location::Smtp(_))),
            mailboxes: names(|own| matches!(own, Location::Imap(_))),
            scripts,
            keys: Vec::new(),
        }
    }

    /// The names of the automations that name such a thing.
    pub fn users(&self, names_it: impl Fn(&Named) -> bool) -> Result<Vec<String>> {
        let user =
            |saved: &Arc<Saved>| saved.named().map(|named| names_it(named).then(|| saved.name.clone())).transpose();
        self.automations.values().filter_map(user).collect()
    }
}

pub fn unknown(kind: &str, name: &str, known: impl Iterator<Item: AsRef<str>>) -> Error {
    Error::refused(format!("there is no {kind} `{name}`{}", words::hint(name, known)))
}
