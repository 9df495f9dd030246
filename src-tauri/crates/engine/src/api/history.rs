//! What has run.

use std::sync::Arc;

use filewright_base::{Error, Result, Value};
use filewright_formats::{Conversion, Feed, OutputOptions, Style};
use jiff::Timestamp;

use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::store::history;

wire! {
    /// Newest first.
    #[derive(Default)]
    pub struct ListRuns {
        pub automation: Option<String>,
        #[serde(default)]
        #[ts(optional)]
        pub filter: Option<RunFilter>,
        /// Only runs with a lower id.
        pub before: Option<i64>,
        pub limit: u32,
    }

    #[derive(Default)]
    pub struct RunFilter {
        pub status: Option<RunStatus>,
        #[ts(as = "Option<String>")]
        pub since: Option<Timestamp>,
        #[ts(as = "Option<String>")]
        pub until: Option<Timestamp>,
        /// A part of the file's path.
        pub file: Option<String>,
    }

    /// The runs that match, for each stretch between two neighbours in `days`.
    pub struct CountRuns {
        pub automation: Option<String>,
        pub filter: RunFilter,
        /// The viewer's midnights, in order.
        #[ts(as = "Vec<String>")]
        pub days: Vec<Timestamp>,
    }

    #[derive(Debug, PartialEq, Eq)]
    pub struct RunCounts {
        pub succeeded: u32,
        pub failed: u32,
        pub other: u32,
    }

    pub struct ListFailedLines {
        pub id: i64,
        /// Only lines with a higher number.
        pub after: u64,
        pub limit: u32,
    }

    /// As CSV: each record's columns, and then its line and its error.
    pub struct ExportFailedLines {
        pub id: i64,
    }

    pub struct ListRunning {
        pub name: String,
    }

    /// The transfers of over a megabyte that are going now. No event tells of their progress.
    pub struct ListTransfers {}

    pub struct Transfer {
        pub run: i64,
        /// Where it goes, or the file that its run is fetching.
        pub path: String,
        /// In bytes.
        pub done: u64,
        pub total: u64,
        /// Since it began.
        pub seconds: f64,
    }

    pub struct ShowRun {
        pub id: i64,
    }

    #[derive(Copy, Debug, Default, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum RunStatus {
        #[default]
        Queued,
        Running,
        Waiting,
        Succeeded,
        Failed,
        Halted,
        Skipped,
        Missed,
    }

    #[derive(Copy, Debug, Default, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum StartedBy {
        #[default]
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
        pub rerun_of: Option<i64>,
        pub file: Option<String>,
        pub particulars: super::Particulars,
        /// What happened to that file.
        pub event: Option<filewright_steps::FileEvent>,
        pub size: Option<u64>,
        /// The time of its schedule that it stands for.
        #[ts(as = "Option<String>")]
        pub planned_at: Option<Timestamp>,
        /// While it is waiting, when it goes on.
        #[ts(as = "Option<String>")]
        pub wakes_at: Option<Timestamp>,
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
        Waiting,
        Halted,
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
        /// The body that it sent, cut short if it is long.
        pub request: Option<String>,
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

impl StepReport {
    /// For the log and the audit log.
    pub(crate) fn in_words(&self) -> String {
        let status = if self.r#type == "delay" && self.error.is_none() {
            "set".to_owned()
        } else {
            format!("{:?}", self.status).to_lowercase()
        };
        let detail = self.error.as_ref().or(self.path.as_ref()).map(|detail| format!(": {detail}")).unwrap_or_default();
        format!("Step {} {status}{detail}", self.id)
    }
}

pub(super) fn no_run(id: i64) -> Error {
    Error::refused(format!("there is no run {id}"))
}

fn automation_id(engine: &Engine, name: Option<&str>) -> Result<Option<i64>> {
    name.map(|name| Ok(engine.catalog().automation(name)?.id)).transpose()
}

impl Handle for ListRuns {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<Run>> {
        let automation = automation_id(engine, self.automation.as_deref())?;
        engine
            .store
            .read(move |db| history::list(db, automation, &self.filter.unwrap_or_default(), self.before, self.limit))
            .await
    }
}

impl Handle for CountRuns {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<RunCounts>> {
        let automation = automation_id(engine, self.automation.as_deref())?;
        let count = move |db: &_, day: &[Timestamp]| {
            let (since, until) =
                (self.filter.since.max(Some(day[0])), self.filter.until.map_or(day[1], |until| until.min(day[1])));
            let (all, succeeded, failed) =
                history::count(db, automation, &RunFilter { since, until: Some(until), ..self.filter.clone() })?;
            Ok(RunCounts { succeeded, failed, other: all - succeeded - failed })
        };
        engine.store.read(move |db| self.days.windows(2).map(|day| count(db, day)).collect()).await
    }
}

impl Handle for ListFailedLines {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<FailedLine>> {
        engine.store.read(move |db| history::failed_lines(db, self.id, self.after, self.limit)).await
    }
}

impl Handle for ExportFailedLines {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<String> {
        let mut records = Vec::new();
        for failed in engine.store.read(move |db| history::failed_lines(db, self.id, 0, u32::MAX)).await? {
            let record = Value::from_json(failed.record.as_bytes())?.into_object();
            let own = [
                ("failed_line".into(), Value::Number(failed.line as f64)),
                ("failed_because".into(), failed.error.into()),
            ];
            let fields = record.iter().map(|(name, value)| (name.clone(), value.clone()));
            records.push(Value::object(
                fields.filter(|(name, _)| own.iter().all(|(own, _)| own != name)).chain(own.clone()),
            ));
        }
        // With the mark, Excel reads the file as UTF-8.
        let (style, mut csv) =
            (Style::new("failed.csv", None, &OutputOptions { bom: true, ..Default::default() })?, Vec::new());
        Conversion { feed: &Feed::Records(records), shaper: &(), style: &style }.to_memory(&mut csv)?;
        Ok(String::from_utf8_lossy(&csv).into_owned())
    }
}

impl Handle for ListRunning {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<Run>> {
        let automation = engine.catalog().automation(&self.name)?.id;
        engine.store.read(move |db| history::running(db, automation)).await
    }
}

impl Handle for ListTransfers {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<Transfer>> {
        Ok(engine.active.transfers.list())
    }
}

impl Handle for ShowRun {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<RunDetail> {
        let detail = engine.store.read(move |db| history::detail(db, self.id)).await?;
        detail.ok_or_else(|| no_run(self.id))
    }
}
