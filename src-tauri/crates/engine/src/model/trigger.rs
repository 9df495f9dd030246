use filewright_base::Result;
use filewright_formats::ReadOptions;
use filewright_schedule::{Overlap, Schedule};
use filewright_steps::{Check, FileEvent, PathTemplate};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::http_triggers::is_slug;
use super::{ApiTrigger, EmailTrigger, FileTrigger, Scan, UploadTrigger};

const MOST_CONCURRENCY: usize = 256;

filewright_base::tagged! {
    /// What starts a run.
    pub enum Trigger {
        "file" => File(FileTrigger),
        "schedule" => Schedule(Schedule),
        "upload" => Upload(UploadTrigger),
        "api" => Api(ApiTrigger),
        "email" => Email(EmailTrigger),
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
            Self::File(FileTrigger { read, .. })
            | Self::Upload(UploadTrigger { read, .. })
            | Self::Api(ApiTrigger { read, .. })
            | Self::Email(EmailTrigger { read, .. })
            | Self::Manual(ManualTrigger { read }) => read.as_ref(),
        }
    }

    pub(crate) fn scan(&self) -> Option<&Scan> {
        match self {
            Self::Schedule(_) | Self::Manual(_) => None,
            Self::File(FileTrigger { scan, .. })
            | Self::Upload(UploadTrigger { scan, .. })
            | Self::Api(ApiTrigger { scan, .. })
            | Self::Email(EmailTrigger { scan, .. }) => scan.as_ref(),
        }
    }

    pub(crate) fn events(&self) -> &[FileEvent] {
        self.as_file().map_or(&[FileEvent::Created], |trigger| &trigger.events)
    }

    pub(super) fn folder(&self) -> Option<&PathTemplate> {
        match self {
            Self::File(FileTrigger { folder, .. }) | Self::Api(ApiTrigger { folder, .. }) => Some(folder),
            _ => None,
        }
    }

    /// `Some` for one that is called over HTTP.
    pub(super) fn slug(&self) -> Option<&Option<String>> {
        match self {
            Self::Upload(UploadTrigger { slug, .. }) | Self::Api(ApiTrigger { slug, .. }) => Some(slug),
            _ => None,
        }
    }

    /// Whether its files lie in no location.
    pub(crate) fn is_sent_files(&self) -> bool {
        matches!(self, Self::Upload(_) | Self::Email(_))
    }

    /// Whether a run by hand must be given one.
    pub(crate) fn needs_file(&self) -> bool {
        match self {
            Self::Schedule(_) | Self::Manual(_) | Self::Email(EmailTrigger { allow_no_files: true, .. }) => {
                self.read().is_some()
            }
            _ => true,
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
        let how = if self.read().is_some_and(ReadOptions::is_by_line) { ", line by line" } else { "" };
        match self {
            Self::File(trigger) => trigger.in_words(location, how),
            Self::Upload(trigger) => format!("When a {} is sent here{how}", trigger.extensions.before("file")),
            Self::Api(trigger) => format!("When a program announces a file in {}{how}", trigger.folder),
            Self::Email(trigger) => trigger.in_words() + how,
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
        check.report("scan.clamd", self.scan().map_or(Ok(()), |scan| scan.address().map(drop)));
        let is_proper = self.slug().and_then(Option::as_deref).is_none_or(is_slug);
        check.require("slug", is_proper, "a slug has only letters, digits, `-` and `_`");
        match self {
            Self::File(trigger) => trigger.check(check, location),
            Self::Schedule(schedule) => check.add(schedule.check()),
            Self::Upload(trigger) => trigger.extensions.check(check),
            Self::Api(trigger) => trigger.selection().check(check, location),
            Self::Email(trigger) => trigger.check(check),
            Self::Manual(_) => {}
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

/// A bare `read:` asks for reading, with every default.
pub(super) fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<ReadOptions>, D::Error> {
    Ok(Some(Option::deserialize(deserializer)?.unwrap_or_default()))
}
