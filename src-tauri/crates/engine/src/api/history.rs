//! What has run.

use std::sync::Arc;

use filewright_base::{Error, Result};
use jiff::Timestamp;

use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::store::history;

wire! {
    /// Newest first.
    pub struct ListRuns {
        pub automation: Option<String>,
        /// Only runs with a lower id.
        pub before: Option<i64>,
        pub limit: u32,
    }

    pub struct ListRunning {
        pub name: String,
    }

    pub struct ShowRun {
        pub id: i64,
    }

    #[derive(Copy, Debug, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum RunStatus {
        Queued,
        Running,
        Waiting,
        Succeeded,
        Failed,
        Halted,
        Skipped,
        Missed,
    }

    #[derive(Copy, Debug, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum StartedBy {
        Trigger,
        Manual,
        Rerun,
    }

    #[derive(Debug)]
    pub struct Run {
        pub id: i64,
        pub automation: String,
        pub status: RunStatus,
        pub started_by: StartedBy,
        pub file: Option<String>,
        pub size: Option<u64>,
        #[ts(as = "String")]
        pub queued_at: Timestamp,
        #[ts(as = "Option<String>")]
        pub started_at: Option<Timestamp>,
        #[ts(as = "Option<String>")]
        pub finished_at: Option<Timestamp>,
        /// Why it failed, or was skipped.
        pub error: Option<String>,
        /// All 0 unless the file is read line by line.
        pub lines: LineCounts,
        /// Where `archive` or `failed_to` put the file.
        pub moved_to: Option<String>,
        pub steps: Vec<StepReport>,
    }

    #[derive(Debug)]
    pub struct RunDetail {
        #[serde(flatten)]
        pub run: Run,
        /// The first 100.
        pub failed_lines: Vec<FailedLine>,
    }

    #[derive(Copy, Debug, Default, PartialEq, Eq)]
    pub struct LineCounts {
        pub total: u64,
        pub succeeded: u64,
        pub failed: u64,
    }

    #[derive(Debug)]
    pub struct FailedLine {
        pub line: u64,
        pub error: String,
        /// JSON in text, so that every digit of a number is shown.
        pub record: String,
    }

    #[derive(Copy, Debug, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum StepStatus {
        Running,
        Succeeded,
        Failed,
        Skipped,
    }

    #[derive(Debug)]
    pub struct StepReport {
        pub id: String,
        pub name: Option<String>,
        pub r#type: String,
        pub status: StepStatus,
        /// Its target, else its source, with templates filled in.
        pub path: Option<String>,
        pub error: Option<String>,
        /// JSON in text, cut short if it is long.
        pub result: Option<String>,
        pub on_error: bool,
        #[ts(as = "String")]
        pub started_at: Timestamp,
        #[ts(as = "Option<String>")]
        pub finished_at: Option<Timestamp>,
        /// Set for a step that ran once for each line.
        pub lines: Option<LineCounts>,
    }
}

impl LineCounts {
    pub(crate) fn add(&mut self, succeeded: bool) {
        *if succeeded { &mut self.succeeded } else { &mut self.failed } += 1;
    }
}

impl Handle for ListRuns {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<Run>> {
        let automation =
            self.automation.map(|name| engine.catalog().automation(&name)).transpose()?.map(|saved| saved.id);
        engine.store.read(move |db| history::list(db, automation, self.before, self.limit)).await
    }
}

impl Handle for ListRunning {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<Run>> {
        let automation = engine.catalog().automation(&self.name)?.id;
        engine.store.read(move |db| history::running(db, automation)).await
    }
}

impl Handle for ShowRun {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<RunDetail> {
        let detail = engine.store.read(move |db| history::detail(db, self.id)).await?;
        detail.ok_or_else(|| Error::refused(format!("there is no run {}", self.id)))
    }
}
