//! The workspace as YAML, without its secrets.

use std::sync::Arc;

use filewright_base::Result;
use filewright_steps::Named;

use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::model::{Automation, Settings, Workspace};

wire! {
    pub struct Export {
        pub name: Option<String>,
    }
}

impl Handle for Export {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<String> {
        let catalog = engine.catalog();
        let (chosen, settings) = match &self.name {
            Some(name) => (vec![catalog.automation(name)?], Settings::default()),
            None => (catalog.automations.values().cloned().collect(), catalog.settings.clone()),
        };
        let automations = chosen.iter().map(|saved| saved.as_it_is()).collect::<Result<Vec<_>>>()?;
        let named: Vec<Named> = automations.iter().map(Automation::named).collect();
        let is_wanted = |names_it: &dyn Fn(&Named) -> bool| self.name.is_none() || named.iter().any(names_it);
        let locations = catalog.locations.iter().filter(|(name, _)| is_wanted(&|named| named.has_location(name)));
        let locations = locations.map(|(name, (location, _))| (name.clone(), location.clone())).collect();
        let scripts = catalog
            .scripts
            .clone()
            .into_iter()
            .filter(|(name, _)| is_wanted(&|named| named.scripts.contains(name)))
            .collect();
        Workspace { settings, scripts, ..Workspace::new(locations, automations) }.to_yaml()
    }
}
