//! The saved workspace, in memory. An edit replaces it whole, so a reader never sees half of one.

use std::sync::{Arc, OnceLock};

use filewright_base::{Error, Result, words};
use filewright_storage::{Location, Storage};
use indexmap::IndexMap;

use crate::api::AutomationState;
use crate::model::Automation;
use crate::store::definitions::AutomationRow;

/// Each location with its connections.
pub type OpenLocations = IndexMap<String, (Location, Arc<dyn Storage>)>;

#[derive(Default)]
pub struct Catalog {
    pub automations: IndexMap<i64, Arc<Saved>>,
    pub locations: Arc<OpenLocations>,
}

/// An automation as it is now.
pub struct Saved {
    pub id: i64,
    pub name: String,
    pub revision: i64,
    pub state: AutomationState,
    json: String,
    compiled: OnceLock<Result<Arc<Automation>>>,
}

impl Saved {
    pub fn definition(&self) -> Result<Arc<Automation>> {
        let compile = || Ok(Arc::new(filewright_base::definition::read(serde_json::from_str(&self.json)?)?));
        self.compiled.get_or_init(compile).clone()
    }

    pub fn is_active(&self) -> bool {
        self.state == AutomationState::Active
    }
}

impl Catalog {
    /// An automation that has not changed stays the same `Arc`, which is how its trigger knows to go on.
    pub fn updated(&self, rows: Vec<AutomationRow>, locations: Option<OpenLocations>) -> Self {
        let saved = |AutomationRow { id, name, revision, state, definition: json }| {
            let same = self.automations.get(&id).filter(|old| (old.revision, old.state) == (revision, state)).cloned();
            (id, same.unwrap_or_else(|| Arc::new(Saved { id, name, revision, state, json, compiled: OnceLock::new() })))
        };
        Self {
            automations: rows.into_iter().map(saved).collect(),
            locations: locations.map_or_else(|| self.locations.clone(), Arc::new),
        }
    }

    pub fn find(&self, name: &str) -> Option<&Arc<Saved>> {
        self.automations.values().find(|saved| saved.name == name)
    }

    pub fn automation(&self, name: &str) -> Result<Arc<Saved>> {
        self.find(name)
            .cloned()
            .ok_or_else(|| unknown("automation", name, self.automations.values().map(|saved| &saved.name)))
    }

    pub fn location(&self, name: &str) -> Result<&(Location, Arc<dyn Storage>)> {
        self.locations.get(name).ok_or_else(|| unknown("location", name, self.locations.keys()))
    }
}

fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a String>) -> Error {
    Error::refused(format!("there is no {kind} `{name}`{}", words::hint(name, known)))
}
