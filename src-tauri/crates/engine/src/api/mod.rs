//! The one API: typed requests, answers and events, the same over Tauri and over the socket.

mod automations;
mod example;
mod history;
mod locations;
mod runs;
#[cfg(test)]
mod typescript;
mod workspace;

use std::sync::Arc;

use filewright_base::Result;
pub use filewright_storage::{Stage, Trial};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

pub use self::automations::*;
pub use self::example::*;
pub use self::history::*;
pub use self::locations::*;
pub use self::runs::*;
pub use self::workspace::*;
use crate::engine::Engine;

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
            pub(crate) async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<serde_json::Value> {
                Ok(match self {
                    $(Self::$call(call) => serde_json::to_value(Box::pin(call.handle(engine, caller)).await?)?,)+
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
    "set_secret": SetSecret -> (),
    "list_automations": ListAutomations -> Vec<AutomationSummary>,
    "pause": Pause -> (),
    "resume": Resume -> (),
    "remove": Remove -> (),
    "rotate": Rotate -> String,
    "test_location": TestLocation -> Trial,
    "trust_location": TrustLocation -> (),
    "list_source": ListSource -> Vec<SourceFile>,
    "poll": Poll -> Polled,
    "start_run": StartRun -> i64,
    "finish_run": FinishRun -> RunDetail,
    "list_runs": ListRuns -> Vec<Run>,
    "list_running": ListRunning -> Vec<Run>,
    "show_run": ShowRun -> RunDetail,
    "try_example": TryExample -> i64,
}

/// Derives what every request and answer needs.
macro_rules! wire {
    ($($item:item)+) => {
        $(#[derive(Clone, serde::Serialize, serde::Deserialize, ts_rs::TS)] $item)+
    };
}
use wire;
