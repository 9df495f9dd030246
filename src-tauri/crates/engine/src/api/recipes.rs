//! Ready-made automations: the files in `examples`.

use std::sync::Arc;

use filewright_base::{Error, Result};
use indexmap::IndexMap;
use serde_json::Value as Json;

use super::{Caller, Handle, wire};
use crate::catalog::unknown;
use crate::engine::Engine;
use crate::model::{Automation, Workspace};

macro_rules! recipes {
    ($($name:literal,)+) => {
        &[$(($name, include_str!(concat!("../../../../../examples/", $name, ".yaml"))),)+]
    };
}

const RECIPES: &[(&str, &str)] = recipes![
    "orders-to-api",
    "sort-by-date",
    "clear-old-files",
    "late-file-alert",
    "mailed-workbooks-to-csv",
    "nightly-encrypted-export",
    "bank-file",
    "paged-api-to-csv",
    "bucket-to-sftp",
    "partner-inbox",
];

/// The fields whose whole value is a location's name.
const NAMING_FIELDS: [&str; 3] = ["location", "mailbox", "via"];

wire! {
    pub struct ListRecipes {}

    /// A workspace file with one automation.
    pub struct Recipe {
        pub name: String,
        pub text: String,
        pub automation: Automation,
        /// Those that it needs, with values to replace.
        pub locations: IndexMap<String, filewright_storage::Location>,
    }

    /// Its automation on the user's own locations, under a name that is free. Nothing is saved.
    pub struct UseRecipe {
        pub name: String,
        /// For each of the recipe's, the one to use in its place.
        pub locations: IndexMap<String, String>,
    }
}

fn recipe(name: &str) -> Result<Recipe> {
    let text = RECIPES.iter().find(|(own, _)| *own == name).map(|(_, text)| *text);
    let text = text.ok_or_else(|| unknown("recipe", name, RECIPES.iter().map(|(name, _)| name)))?;
    let Workspace { locations, mut automations, .. } = Workspace::from_yaml(text)?;
    let automation = automations.pop().ok_or_else(|| Error::failed("the recipe is damaged"))?;
    Ok(Recipe { name: name.to_owned(), text: text.to_owned(), automation, locations })
}

impl Handle for ListRecipes {
    async fn handle(self, _: &Arc<Engine>, _: Caller) -> Result<Vec<Recipe>> {
        RECIPES.iter().map(|(name, _)| recipe(name)).collect()
    }
}

impl Handle for UseRecipe {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Automation> {
        let (automation, catalog) = (recipe(&self.name)?.automation, engine.catalog());
        let name = Automation::free_name(&automation.name, |name| catalog.find(name).is_some());
        let mut json = serde_json::to_value(Automation { name, ..automation })?;
        relocate(&mut json, "", &self.locations);
        Automation::from_json(json)
    }
}

fn relocate(json: &mut Json, field: &str, locations: &IndexMap<String, String>) {
    match json {
        Json::Object(fields) => fields.iter_mut().for_each(|(field, value)| relocate(value, field, locations)),
        Json::Array(items) => items.iter_mut().for_each(|item| relocate(item, field, locations)),
        Json::String(text) => {
            let end = if NAMING_FIELDS.contains(&field) { Some(text.len()) } else { text.find(":/") };
            if let Some((end, chosen)) = end.and_then(|end| Some((end, locations.get(&text[..end])?))) {
                text.replace_range(..end, chosen);
            }
        }
        _ => {}
    }
}
