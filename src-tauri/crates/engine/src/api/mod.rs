//! The one API: typed requests, answers and events, the same over Tauri and over the socket.

mod automations;
mod backup;
mod builder;
mod crontab;
mod doctor;
mod example;
mod export;
mod files;
mod history;
mod keys;
mod library;
mod locations;
mod logs;
mod recipes;
mod reruns;
mod rivals;
mod runs;
mod samples;
mod schedules;
mod scripts;
mod sending;
mod settings;
mod studio;
mod templates;
#[cfg(test)]
mod typescript;
mod workspace;

use std::sync::Arc;

use filewright_base::Result;
pub use filewright_schedule::Upcoming;
pub use filewright_steps::{FileEvent, Level, Particulars};
pub use filewright_storage::{Listen, Stage, Trial};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

pub use self::automations::*;
pub use self::backup::*;
pub use self::builder::*;
pub use self::crontab::*;
pub use self::doctor::*;
pub use self::example::*;
pub use self::export::*;
pub use self::files::*;
pub use self::history::*;
pub use self::keys::*;
pub use self::library::*;
pub use self::locations::*;
pub use self::logs::*;
pub use self::recipes::*;
pub use self::reruns::*;
pub use self::runs::*;
pub use self::samples::*;
pub use self::schedules::*;
pub use self::scripts::*;
pub use self::sending::*;
pub use self::settings::*;
pub use self::studio::*;
pub use self::templates::*;
pub use self::workspace::*;
use crate::engine::Engine;

/// As JSON text, since a tree of values takes ten times the memory.
pub type Answer = Box<serde_json::value::RawValue>;

/// A request, with the type of its answer.
pub trait Call: Into<Request> {
    type Answer: Serialize + DeserializeOwned;
}

trait Handle: Call {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<Self::Answer>;
}

/// Stays the same when a request is sent again because its engine went away.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Caller {
    pub id: Uuid,
    pub asked_at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Something stored has changed, and views should ask again.
    Changed,
    /// Something that the user should hear of, even with the window closed.
    Notice(Notice),
    /// The studio was launched a second time.
    RaiseStudio,
    /// There is no engine just now. The next `changed` says that there is one again.
    Lost { message: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Notice {
    pub kind: NoticeKind,
    pub automation: String,
    pub run: i64,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NoticeKind {
    Failed,
    Paused,
    /// From a `notify` step.
    Message,
}

macro_rules! calls {
    ($($method:literal: $call:ident -> $answer:ty,)+) => {
        #[derive(Clone, Serialize, Deserialize)]
        #[serde(tag = "method", content = "params")]
        pub enum Request {
            $(#[serde(rename = $method)] $call($call),)+
        }

        $(impl Call for $call {
            type Answer = $answer;
        }

        impl From<$call> for Request {
            fn from(call: $call) -> Self {
                Self::$call(call)
            }
        })+

        impl Request {
            pub(crate) async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<Answer> {
                Ok(match self {
                    $(Self::$call(call) => serde_json::value::to_raw_value(&Box::pin(call.handle(engine, caller)).await?)?,)+
                })
            }
        }

        #[cfg(test)]
        fn describe_calls(types: &mut typescript::Types) {
            $(types.call::<$call, $answer>($method);)+
        }
    };
}

calls! {
    "apply": Apply -> Verdict,
    "export": Export -> String,
    "from_crontab": FromCrontab -> ConvertedCrontab,
    "list_recipes": ListRecipes -> Vec<Recipe>,
    "use_recipe": UseRecipe -> crate::model::Automation,
    "diagnose": Diagnose -> Vec<Finding>,
    "back_up": BackUp -> std::path::PathBuf,
    "get_settings": GetSettings -> crate::model::Settings,
    "set_settings": SetSettings -> crate::model::Settings,
    "list_secrets": ListSecrets -> Vec<SecretSummary>,
    "set_secret": SetSecret -> (),
    "remove_secret": RemoveSecret -> (),
    "check_secrets": CheckSecrets -> (),
    "reset_secrets": ResetSecrets -> std::path::PathBuf,
    "list_keys": ListKeys -> Vec<KeySummary>,
    "import_key": ImportKey -> KeySummary,
    "generate_key": GenerateKey -> KeySummary,
    "export_key": ExportKey -> String,
    "remove_key": RemoveKey -> (),
    "list_scripts": ListScripts -> Vec<ScriptSummary>,
    "save_script": SaveScript -> Verdict,
    "remove_script": RemoveScript -> (),
    "check_script": CheckScript -> Option<SyntaxMistake>,
    "list_script_names": ListScriptNames -> Vec<Completion>,

    "raise_studio": RaiseStudio -> (),
    "get_overview": GetOverview -> Overview,
    "list_automations": ListAutomations -> Vec<AutomationSummary>,
    "pause": Pause -> (),
    "resume": Resume -> (),
    "remove": Remove -> (),
    "rotate": Rotate -> String,
    "try_example": TryExample -> TriedExample,

    "get_automation": GetAutomation -> crate::model::Automation,
    "save_automation": SaveAutomation -> Verdict,
    "duplicate": Duplicate -> String,
    "check_draft": CheckDraft -> DraftCheck,
    "list_drafts": ListDrafts -> Vec<KeptDraft>,
    "keep_draft": KeepDraft -> (),
    "to_yaml": ToYaml -> String,
    "from_yaml": FromYaml -> FromYamlAnswer,
    "try_template": TryTemplate -> Tried,
    "list_completions": ListCompletions -> Vec<Completion>,
    "list_samples": ListSamples -> SourceListing,
    "load_sample": LoadSample -> DryReport,
    "preview_read": PreviewRead -> filewright_formats::Preview,
    "dry_run": DryRun -> DryReport,
    "send_test": SendTest -> DryStep,

    "preview_cron": PreviewCron -> CronPreview,
    "compose_cron": ComposeCron -> String,
    "preview_schedule": PreviewSchedule -> Upcoming,
    "next_runs": NextRuns -> Upcoming,
    "list_zones": ListZones -> Zones,
    "list_calendar": ListCalendar -> Vec<Vec<Planned>>,

    "list_locations": ListLocations -> Vec<LocationSummary>,
    "save_location": SaveLocation -> Verdict,
    "remove_location": RemoveLocation -> (),
    "test_location": TestLocation -> Trial,
    "trust_location": TrustLocation -> (),
    "browse": Browse -> Vec<FolderEntry>,

    "send_files": SendFiles -> Vec<i64>,
    "send_piece": SendPiece -> (),
    "list_listeners": ListListeners -> Vec<Listener>,
    "get_endpoint": GetEndpoint -> Endpoint,
    "make_token": MakeToken -> String,

    "list_source": ListSource -> Vec<SourceFile>,
    "list_files": ListFiles -> FileListing,
    "preview_filter": PreviewFilter -> FilterPreview,
    "process_again": ProcessAgain -> (),
    "poll": Poll -> Polled,
    "start_run": StartRun -> i64,
    "rerun": Rerun -> i64,
    "finish_run": FinishRun -> RunDetail,
    "halt": Halt -> (),

    "list_runs": ListRuns -> Vec<Run>,
    "count_runs": CountRuns -> Vec<RunCounts>,
    "list_running": ListRunning -> Vec<Run>,
    "list_transfers": ListTransfers -> Vec<Transfer>,
    "show_run": ShowRun -> RunDetail,
    "list_failed_lines": ListFailedLines -> Vec<FailedLine>,
    "export_failed_lines": ExportFailedLines -> String,
    "read_log": ReadLog -> Log,
    "list_audit": ListAudit -> Vec<AuditEntry>,
    "follow_audit": FollowAudit -> Vec<AuditEntry>,
}

/// Derives what every request and answer needs.
macro_rules! wire {
    ($($item:item)+) => {
        $(#[derive(Clone, serde::Serialize, serde::Deserialize, ts_rs::TS)] $item)+
    };
}
use wire;
