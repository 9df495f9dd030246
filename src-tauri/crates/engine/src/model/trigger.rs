use filewright_base::Result;
use filewright_formats::ReadOptions;
use filewright_schedule::{Overlap, Schedule};
use filewright_steps::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::FileTrigger;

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
        check.require(
            "concurrency",
            self.concurrency() <= MOST_CONCURRENCY,
            format!("the limit is {MOST_CONCURRENCY}"),
        );
        check.report("read", self.read().map_or(Ok(()), ReadOptions::check));
        self.as_file().into_iter().for_each(|trigger| trigger.check(check, location));
        check.add(self.as_schedule().map_or(Ok(()), Schedule::check));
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

/// A bare `read:` asks for reading, with every default.
pub(super) fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<ReadOptions>, D::Error> {
    Ok(Some(Option::deserialize(deserializer)?.unwrap_or_default()))
}
