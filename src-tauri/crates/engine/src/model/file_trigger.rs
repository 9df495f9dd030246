use std::num::NonZeroUsize;

use filewright_base::definition::{self, is_default, is_yes};
use filewright_base::{Duration, Error, Result, words};
use filewright_formats::ReadOptions;
use filewright_schedule::{Cron, Poll};
use filewright_steps::{Check, FileEvent, PathTemplate, is_usual_settle, usual_settle};
use filewright_storage::{Depth, FileName, Place, RootedPath};
use filewright_template::{Part, Template};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::trigger::present;
use super::{Extensions, Rule, Scan};

/// Fires once for each version of each file in a folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct FileTrigger {
    pub folder: PathTemplate,
    /// Watches its subfolders too, but for hidden ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recursive: bool,
    #[serde(default = "usual_events", skip_serializing_if = "is_usual_events")]
    pub events: Vec<FileEvent>,
    /// All must hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Vec<Rule>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extensions: Extensions,
    #[serde(default, skip_serializing_if = "is_default")]
    pub poll: Poll,
    /// How long a file's size and time must hold still before it runs.
    #[serde(default = "usual_settle", skip_serializing_if = "is_usual_settle")]
    pub settle: Duration,
    /// The name of a marker beside the file that it waits for, such as `{{file.name}}.done`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub done_file: Option<Template>,
    /// If false, files that arrive during a run are recorded as skipped.
    #[serde(default = "definition::yes", skip_serializing_if = "is_yes")]
    pub queue: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
    /// Runs at once. With 1, files run oldest first.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub concurrency: NonZeroUsize,
    /// Where the file goes after its run has succeeded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub archive: Option<Archive>,
    /// Where the file goes after its run has failed. Otherwise it stays, and does not run again until it changes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed_to: Option<PathTemplate>,
    /// What happens to the files that are there at the first look.
    #[serde(default, skip_serializing_if = "is_default")]
    pub existing: Existing,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scan: Option<Scan>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub read: Option<ReadOptions>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Existing {
    #[default]
    Process,
    Ignore,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    pub to: PathTemplate,
    /// Adds the run's start to the name: `orders_20270102T093000Z.csv`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timestamp: bool,
    /// Replaces a file of the same name. Otherwise both are kept.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overwrite: bool,
}

/// A failed run, with `on_error`, when no file came since the last deadline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    /// The deadlines, as cron in the automation's zone.
    pub by: Cron,
}

fn usual_events() -> Vec<FileEvent> {
    vec![FileEvent::Created]
}

fn is_usual_events(events: &[FileEvent]) -> bool {
    events == usual_events()
}

fn one() -> NonZeroUsize {
    NonZeroUsize::MIN
}

fn is_one(number: &NonZeroUsize) -> bool {
    *number == one()
}

impl FileTrigger {
    /// With every default.
    pub(super) fn on(folder: PathTemplate) -> Self {
        let (filter, extensions, poll, existing) = Default::default();
        let (done_file, expect, archive, failed_to, scan, read) = Default::default();
        let (recursive, queue, events, settle, concurrency) = (false, true, usual_events(), usual_settle(), one());
        Self {
            folder,
            recursive,
            events,
            filter,
            extensions,
            poll,
            settle,
            done_file,
            queue,
            expect,
            concurrency,
            archive,
            failed_to,
            existing,
            scan,
            read,
        }
    }

    /// Whether a new file starts a run. It takes one to learn that a file is infected.
    pub(crate) fn takes_arrivals(&self) -> bool {
        self.events.contains(&FileEvent::Created) || self.events.contains(&FileEvent::Infected)
    }
    pub(crate) fn place(&self, location: Option<&str>) -> Result<Place> {
        let folder = self
            .folder
            .template()
            .as_fixed()
            .ok_or_else(|| Error::refused("the watched folder cannot hold `{{ }}`"))?;
        Place::parse(folder, location)
    }

    pub(crate) fn depth(&self) -> Depth {
        if self.recursive { Depth::Visible } else { Depth::Top }
    }

    pub(crate) fn takes_folders(&self) -> bool {
        self.filter.iter().any(Rule::is_about_type)
            && self.filter.iter().filter(|rule| rule.is_about_type()).all(Rule::may_take_folders)
    }

    pub(super) fn in_words(&self, location: Option<&str>, how: &str) -> String {
        let folder = self.place(location).map_or_else(|_| self.folder.to_string(), |place| place.to_string());
        let events = [
            (FileEvent::Created, "arrives in"),
            (FileEvent::Downloaded, "is downloaded from"),
            (FileEvent::Deleted, "is deleted from"),
            (FileEvent::Infected, "is found infected in"),
        ];
        let events: Vec<&str> =
            events.iter().filter(|(event, _)| self.events.contains(event)).map(|(_, verb)| *verb).collect();
        let event = if events.is_empty() { "arrives in".to_owned() } else { words::list(&events, "or") };
        let rules: Vec<String> = self.filter.iter().map(Rule::in_words).collect();
        let parts = [
            self.recursive.then(|| " or below".to_owned()),
            (!rules.is_empty()).then(|| format!(", if its {}", words::list(&rules, "and"))),
            self.done_file.as_ref().map(|marker| format!(", with {}", marker.in_short())),
        ];
        let (noun, parts) = (
            self.extensions.before(if self.takes_folders() { "file or folder" } else { "file" }),
            parts.into_iter().flatten().collect::<String>(),
        );
        format!("When a {noun} {event} {folder}{parts}{how}, checked {}", self.poll.in_words())
    }

    /// The parts that are judged before there is a run, and so see no step.
    pub(super) fn check_selection(&self, check: &mut Check<'_>) {
        check.require("events", !self.events.is_empty(), "choose at least one event");
        for (index, rule) in self.filter.iter().enumerate() {
            check.within(format!("filter[{index}]"), |check| rule.check(check));
        }
        if let Some(marker) = &self.done_file {
            check.template("done_file", marker);
            let is_name = !marker.parts().is_empty()
                && !marker.parts().iter().any(|part| matches!(part, Part::Text(text) if text.contains('/')));
            check.require(
                "done_file",
                is_name,
                "write the marker's name, such as {{file.name}}.done; it lies beside the file",
            );
        }
    }

    pub(super) fn check(&self, check: &mut Check<'_>, location: Option<&str>) {
        let folder = self.place(location);
        self.folder.location().into_iter().for_each(|name| check.location("folder", name));
        check.report("folder", folder.clone().map(drop));
        self.extensions.check(check);
        let is_inbox = folder.as_ref().is_ok_and(|folder| check.known.inboxes.contains(&folder.location));
        check.require(
            "events",
            is_inbox || !self.events.contains(&FileEvent::Downloaded),
            "only an `inbox` location tells of downloads",
        );
        check.require(
            "events",
            self.scan.is_some() || !self.events.contains(&FileEvent::Infected),
            "`infected` needs `scan`",
        );
        check.require(
            "scan",
            self.scan.is_none() || !self.takes_folders(),
            "a folder cannot be scanned; take away the rule that asks for folders",
        );
        for (field, to) in
            [("archive.to", self.archive.as_ref().map(|archive| &archive.to)), ("failed_to", self.failed_to.as_ref())]
        {
            let Some(to) = to else { continue };
            check.target(field, to);
            let fixed = to.template().as_fixed().and_then(|to| Place::parse(to, location).ok());
            check.require(field, fixed.is_none() || fixed != folder.clone().ok(), "this is the watched folder itself");
        }
    }
}

/// What a file trigger watches. It is stored beside the definition, since each change to a file asks who sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub folder: Place,
    pub recursive: bool,
    pub folders: bool,
    pub deletions: bool,
}

impl Watch {
    pub fn covers(&self, path: &RootedPath) -> bool {
        let below = path.below(&self.folder.path);
        let is_visible = |name: &str| FileName::new(name).is_ok_and(|name| !name.is_temporary());
        path.is_within(&self.folder.path)
            && !below.is_empty()
            && below.rsplit('/').skip(1).all(|folder| self.recursive && is_visible(folder))
    }
}
