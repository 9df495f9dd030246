use std::collections::HashSet;

use filewright_base::definition::{self, is_default, scalar_text};
use filewright_base::{Error, Result, SecretField};
use filewright_schedule::Zone;
use filewright_steps::{Check, FileEvent, Named, Step, each_step, each_step_mut};
use filewright_storage::Place;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use super::http_triggers::slug_of;
use super::{ApiTrigger, FileTrigger, Trigger, UploadTrigger, Watch};

pub const MOST_NAME_CHARS: usize = 80;
const MOST_STEPS: usize = 500;

/// A trigger, the steps that it starts, and the steps for when they fail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Automation {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// False pauses it. Left out, a new automation is on, and one that was paused by hand stays paused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enabled: Option<bool>,
    /// By default, the machine's zone when first saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone: Option<Zone>,
    /// Where a path that names no location is, when there is no file or folder to tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    /// The values of `params.*`, which a run by hand can replace.
    #[serde(default, deserialize_with = "texts", skip_serializing_if = "is_default")]
    #[ts(as = "IndexMap<String, String>")]
    #[schemars(extend("additionalProperties" = {"type": ["string", "integer", "boolean"]}))]
    pub params: IndexMap<String, String>,
    pub trigger: Trigger,
    #[serde(default)]
    pub steps: Vec<Step>,
    /// Runs once when the run has failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_error: Vec<Step>,
}

/// `limit: 5` is the text `5`, as it would be from `--param`.
fn texts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<IndexMap<String, String>, D::Error> {
    #[derive(Deserialize)]
    struct Text(#[serde(deserialize_with = "scalar_text")] String);
    Ok(IndexMap::<String, Text>::deserialize(deserializer)?
        .into_iter()
        .map(|(name, Text(text))| (name, text))
        .collect())
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    match (1..=MOST_NAME_CHARS).contains(&name.chars().count())
        && name.trim() == name
        && !name.contains(char::is_control)
    {
        true => Ok(()),
        false => Err(Error::refused(format!(
            "a name has 1 to {MOST_NAME_CHARS} characters on one line, with no space at either end"
        ))),
    }
}

impl Automation {
    pub(crate) fn from_json(json: serde_json::Value) -> Result<Self> {
        let mut automation: Self = definition::read(json)?;
        automation.fill_step_ids();
        Ok(automation)
    }

    /// `wanted`, or that with a number after it.
    pub(crate) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
    }

    pub(crate) fn trigger_in_words(&self) -> String {
        self.trigger.in_words(self.home_location())
    }

    /// The folder that it watches.
    pub(crate) fn watched(&self) -> Result<Option<(&FileTrigger, Place)>> {
        self.trigger.as_file().map(|trigger| Ok((trigger, trigger.place(self.home_location())?))).transpose()
    }

    pub(crate) fn watch(&self) -> Result<Option<Watch>> {
        Ok(self.watched()?.map(|(trigger, folder)| Watch {
            folder,
            recursive: trigger.recursive,
            folders: trigger.takes_folders(),
            deletions: trigger.events.contains(&FileEvent::Deleted),
        }))
    }

    /// Its name in URLs, if programs call it.
    pub(crate) fn slug(&self) -> Option<String> {
        self.trigger.slug().map(|slug| slug.clone().unwrap_or_else(|| slug_of(&self.name)))
    }

    /// Writes the slug out, so that callers are not lost when the name changes.
    pub(crate) fn fix_slug(&mut self, old: Option<&Self>) {
        let usual = old.and_then(Self::slug).or(self.slug());
        if let Trigger::Upload(UploadTrigger { slug: slug @ None, .. })
        | Trigger::Api(ApiTrigger { slug: slug @ None, .. }) = &mut self.trigger
        {
            *slug = usual;
        }
    }

    /// Whether a run may move or delete the file that arrived.
    pub(crate) fn takes_its_file(&self) -> bool {
        let by_step = || self.all_steps().any(|step| step.enabled && step.action().traits().takes_file);
        self.trigger.as_file().is_some_and(|trigger| {
            trigger.events.contains(&FileEvent::Created)
                && (trigger.archive.is_some() || trigger.failed_to.is_some() || by_step())
        })
    }

    pub fn zone(&self) -> Zone {
        self.zone.clone().unwrap_or(Zone::UTC)
    }

    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        each_step(&self.steps).into_iter().chain(each_step(&self.on_error))
    }

    fn each_step_mut(&mut self, mut visit: impl FnMut(&mut Step)) {
        each_step_mut(&mut self.steps, &mut visit);
        each_step_mut(&mut self.on_error, &mut visit);
    }

    /// Ids come from the type and not the position, so that adding a step of another type changes none.
    pub(crate) fn fill_step_ids(&mut self) {
        let mut taken: HashSet<String> = self.all_steps().map(|step| step.id.clone()).collect();
        self.each_step_mut(|step| {
            let kind = step.kind.type_name();
            let mut ids = std::iter::once(kind.to_owned()).chain((2..).map(|number| format!("{kind}_{number}")));
            if step.id.is_empty() {
                step.id = ids.find(|id| taken.insert(id.clone())).unwrap_or_default();
            }
        });
    }

    /// Visits each secret with the name that it gets in the vault if it is a literal.
    pub(crate) fn each_secret(&mut self, mut visit: impl FnMut(String, &mut SecretField)) {
        let name = self.name.clone();
        self.each_step_mut(|step| {
            for (field, secret) in step.kind.action_mut().secrets() {
                visit(format!("automations/{name}/{}/{field}", step.id), secret);
            }
        });
    }

    /// The location of a bare path when a step has no file.
    pub(crate) fn home_location(&self) -> Option<&str> {
        self.trigger.folder().and_then(|folder| folder.location()).or(self.location.as_deref())
    }

    pub(crate) fn named(&self) -> Named {
        self.inspect(&Named::default()).named
    }

    pub(crate) fn check(&self, known: &Named) -> Vec<Error> {
        self.inspect(known).errors
    }

    fn inspect<'a>(&self, known: &'a Named) -> Check<'a> {
        let mut check = Check::new(known, self.params.keys(), self.home_location().is_some());
        check.report("name", check_name(&self.name));
        self.location.iter().for_each(|name| check.location("location", name));
        check.require("steps", self.all_steps().count() <= MOST_STEPS, format!("the limit is {MOST_STEPS} steps"));
        check.has_file = self.trigger.as_schedule().is_none();
        check.file_is_sent = self.trigger.is_sent_files();
        check.within("trigger", |check| match &self.trigger {
            Trigger::File(trigger) => trigger.check_selection(check),
            Trigger::Api(trigger) => trigger.selection().check_selection(check),
            _ => {}
        });
        check.steps("steps", &self.steps);
        check.enter_error_lane();
        check.steps("on_error", &self.on_error);
        // The file is filed away last, so its path can use what the steps found.
        check.within("trigger", |check| self.trigger.check(check, self.home_location()));
        check
    }
}
