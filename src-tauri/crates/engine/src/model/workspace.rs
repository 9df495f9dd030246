use std::collections::HashSet;

use filewright_base::definition::{self, is_default};
use filewright_base::{Error, Result};
use filewright_steps::{Named, check_syntax};
use filewright_storage::Location;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Automation, Settings, check_name, yaml};

const VERSION: u32 = 1;

/// A Filewright workspace file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Workspace {
    /// The format's version: 1.
    pub version: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locations: IndexMap<String, Location>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scripts: IndexMap<String, Script>,
    #[serde(default)]
    pub automations: Vec<Automation>,
}

/// JavaScript that `script` steps run by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Script {
    pub code: String,
    /// False fails each step that names it.
    #[serde(default = "definition::yes", skip_serializing_if = "definition::is_yes")]
    pub enabled: bool,
}

impl Workspace {
    pub fn new(locations: IndexMap<String, Location>, automations: Vec<Automation>) -> Self {
        Self { version: VERSION, settings: Settings::default(), locations, scripts: IndexMap::new(), automations }
    }

    pub fn from_yaml(text: &str) -> Result<Self> {
        let json = yaml::read(text)?;
        if json.is_null() {
            return Err(Error::refused("the file is empty"));
        }
        if json.get("version").is_some_and(|version| version.is_number() && *version != VERSION) {
            return Err(Error::refused(format!("this Filewright reads version {VERSION}")).at("version"));
        }
        let mut workspace: Self = definition::read(json)?;
        workspace.automations.iter_mut().for_each(Automation::fill_step_ids);
        Ok(workspace)
    }

    pub fn to_yaml(&self) -> Result<String> {
        yaml::write(&serde_json::to_value(self)?)
    }

    pub fn schema() -> serde_json::Value {
        schemars::schema_for!(Self).to_value()
    }

    /// Every mistake.
    pub fn check(&self, known: &Named) -> Vec<Error> {
        let mut errors: Vec<Error> =
            self.settings.check(known).err().map(|error| error.at("settings")).into_iter().collect();
        for (name, location) in &self.locations {
            let is_plain = !name.is_empty()
                && name.chars().count() <= super::automation::MOST_NAME_CHARS
                && !name.contains([':', '/', '{', '}']);
            let named = if is_plain {
                Ok(())
            } else {
                Err(Error::refused("a location's name has up to 80 characters, and no `:`, `/` or braces"))
            };
            errors.extend(named.and_then(|()| location.check()).err().map(|error| error.at(name).at("locations")));
        }
        for (name, script) in &self.scripts {
            let checked = check_name(name)
                .and_then(|()| check_syntax(&script.code).map_err(|mistake| Error::from(mistake).at("code")));
            errors.extend(checked.err().map(|error| error.at(name).at("scripts")));
        }
        let mut names = HashSet::new();
        for (index, automation) in self.automations.iter().enumerate() {
            let twin = (!names.insert(&automation.name))
                .then(|| Error::refused(format!("`{}` is in the file twice", automation.name)).at("name"));
            errors.extend(
                twin.into_iter().chain(automation.check(known)).map(|error| error.at(format!("automations[{index}]"))),
            );
        }
        errors
    }
}
