use std::num::NonZeroUsize;

use filewright_base::definition::is_default;
use filewright_base::{Duration, Error, Result, words};
use filewright_formats::{Mode, ReadOptions};
use filewright_schedule::{Overlap, Poll, Schedule};
use filewright_steps::{Check, PathTemplate};
use filewright_storage::{FileName, Place};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MOST_CONCURRENCY: usize = 256;

filewright_base::tagged! {
    /// What starts a run.
    pub enum Trigger {
        "file" => File(FileTrigger),
        "schedule" => Schedule(Schedule),
        "manual" => Manual(ManualTrigger),
    }
}

impl Trigger {
    pub fn as_file(&self) -> Option<&FileTrigger> {
        match self {
            Self::File(trigger) => Some(trigger),
            _ => None,
        }
    }

    pub fn as_schedule(&self) -> Option<&Schedule> {
        match self {
            Self::Schedule(schedule) => Some(schedule),
            _ => None,
        }
    }

    pub fn read(&self) -> Option<&ReadOptions> {
        match self {
            Self::Schedule(_) => None,
            Self::File(FileTrigger { read, .. }) | Self::Manual(ManualTrigger { read }) => read.as_ref(),
        }
    }

    /// Runs at once.
    pub fn concurrency(&self) -> usize {
        match self {
            Self::File(trigger) => trigger.concurrency.get(),
            Self::Schedule(schedule) if schedule.overlap == Overlap::Allow => MOST_CONCURRENCY,
            _ => 1,
        }
    }

    pub(crate) fn in_words(&self, location: Option<&str>) -> String {
        match self {
            Self::File(trigger) => trigger.in_words(location),
            Self::Schedule(schedule) => schedule.in_words(),
            Self::Manual(_) => "When you choose Run now".to_owned(),
        }
    }

    pub(crate) fn check(&self, check: &mut Check<'_>, location: Option<&str>) {
        let within_limit = |number: usize| (number <= MOST_CONCURRENCY, format!("the limit is {MOST_CONCURRENCY}"));
        let lines = self.read().and_then(|read| read.concurrency).map_or(1, NonZeroUsize::get);
        for (field, (holds, advice)) in
            [("concurrency", within_limit(self.concurrency())), ("read.concurrency", within_limit(lines))]
        {
            check.require(field, holds, advice);
        }
        self.as_file().into_iter().for_each(|trigger| trigger.check(check, location));
        if let Some(Err(error)) = self.as_schedule().map(Schedule::check) {
            check.require(&error.field.unwrap_or_default(), false, error.message);
        }
    }
}

/// Fires only by Run now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ManualTrigger {
    /// How to read the file that a run is given.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub read: Option<ReadOptions>,
}

/// Fires once for each version of each file in a folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct FileTrigger {
    pub folder: PathTemplate,
    /// In any letter case. By default, all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extensions: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub poll: Poll,
    /// How long a file's size and time must hold still before it runs.
    #[serde(default = "usual_settle", skip_serializing_if = "is_usual_settle")]
    pub settle: Duration,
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

/// A bare `read:` asks for reading, with every default.
fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<ReadOptions>, D::Error> {
    Ok(Some(Option::deserialize(deserializer)?.unwrap_or_default()))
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

fn usual_settle() -> Duration {
    Duration::from_millis(10_000)
}

fn is_usual_settle(settle: &Duration) -> bool {
    *settle == usual_settle()
}

fn one() -> NonZeroUsize {
    NonZeroUsize::MIN
}

fn is_one(number: &NonZeroUsize) -> bool {
    *number == one()
}

fn bare_extension(written: &str) -> String {
    written.trim().trim_start_matches(['*', '.']).to_lowercase()
}

impl FileTrigger {
    pub(crate) fn place(&self, location: Option<&str>) -> Result<Place> {
        let folder = self
            .folder
            .template()
            .as_fixed()
            .ok_or_else(|| Error::refused("the watched folder cannot hold `{{ }}`"))?;
        Place::parse(folder, location)
    }

    pub(crate) fn name_filter(&self) -> impl Fn(&FileName) -> bool + use<> {
        let endings: Vec<String> =
            self.extensions.iter().map(|written| format!(".{}", bare_extension(written))).collect();
        move |name| {
            let has_ending = || {
                let name = name.as_str().to_lowercase();
                endings.iter().any(|ending| name.ends_with(ending))
            };
            !name.is_temporary() && (endings.is_empty() || has_ending())
        }
    }

    fn in_words(&self, location: Option<&str>) -> String {
        let kinds: Vec<String> =
            self.extensions.iter().map(|written| format!(".{} ", bare_extension(written))).collect();
        let folder = self.place(location).map_or_else(|_| self.folder.to_string(), |place| place.to_string());
        let by_line = self.read.as_ref().is_some_and(|read| read.mode == Mode::PerLine);
        let (kinds, how) = (
            words::list(&kinds, "or").replace(" ,", ",").replace("  ", " "),
            if by_line { ", line by line" } else { "" },
        );
        format!("When a {kinds}file arrives in {folder}{how}, checked {}", self.poll.in_words())
    }

    fn check(&self, check: &mut Check<'_>, location: Option<&str>) {
        let folder = self.place(location);
        self.folder.location().into_iter().for_each(|name| check.location("folder", name));
        check.report("folder", folder.clone().map(drop));
        for (index, written) in self.extensions.iter().enumerate() {
            let is_one_extension =
                !bare_extension(written).is_empty() && !written.trim().contains([',', ';', ' ', '/']);
            check.require(
                &format!("extensions[{index}]"),
                is_one_extension,
                "write one extension an item, as in [csv, txt]",
            );
        }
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
