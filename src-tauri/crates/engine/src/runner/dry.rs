//! The walk of a real run, with steps that only say what they would do.

use std::sync::Arc;

use bytes::Bytes;
use filewright_base::{Code, Result, Value};
use filewright_formats::Line;
use filewright_steps::{Failure, Frame, Services};
use filewright_storage::{Place, Version};
use indexmap::IndexMap;
use uuid::Uuid;

use super::entry::Entry;
use super::original::OriginalFile;
use super::reading::line_frame;
use super::run::Prepared;
use super::services::Run;
use super::walk::Walk;
use crate::api::{DryPass, DryReport, DryStep, Sample, StartedBy};
use crate::engine::Engine;
use crate::model::{Automation, Trigger};
use crate::store::runs::RunRow;
use filewright_steps::Particulars;

/// A sample that goes to the window holds this many items of a list.
const ITEMS_IN_SAMPLE: usize = 1000;

pub struct SampleBytes {
    pub place: Place,
    pub version: Version,
    /// `None` if the file is not read.
    pub bytes: Option<Bytes>,
}

/// `test` is the id of a step that really sends.
pub async fn dry_run(
    engine: &Arc<Engine>,
    automation: Automation,
    file: Option<SampleBytes>,
    params: IndexMap<String, String>,
    lines: std::ops::Range<u64>,
    test: Option<String>,
) -> Result<DryReport> {
    let row = RunRow {
        automation: engine.catalog().find(&automation.name).map_or(0, |saved| saved.id),
        started_by: StartedBy::Manual,
        seed: Uuid::new_v4(),
        file: file.as_ref().map(|file| (file.place.clone(), file.version)),
        params,
        particulars: match automation.trigger {
            Trigger::Email(_) => Particulars { virus: None, ..Particulars::example() },
            _ => Particulars::default(),
        },
        ..RunRow::default()
    };
    let original = file.map(|file| OriginalFile::of_sample(engine, file));
    let prepared = Prepared { engine: engine.clone(), row, revision: 0, automation: Arc::new(automation), original };
    let run = Run::new(&prepared, engine.clock.now());
    run.rehearsal().into_iter().for_each(|rehearsal| rehearsal.choose_test(test.clone()));
    let (mut walk, mut report) = (Walk::of_run(&run).await?, DryReport::default());

    let mut failure = match run.read(&mut walk.frame).await {
        Err(error) => Some(run.failure_at("read", error)?),
        Ok(None) => {
            report.columns =
                walk.frame.table.iter().flat_map(|table| table.columns.iter()).map(ToString::to_string).collect();
            let first = walk.frame.clone();
            let failure = walk.steps(&run.automation.steps).await?.err();
            report.passes.push(run.pass(&first, std::mem::take(&mut walk.entries)));
            failure
        }
        Ok(Some((table, _))) => {
            (report.columns, report.lines) = (
                table.columns().iter().flat_map(|names| names.iter()).map(ToString::to_string).collect(),
                Some(table.count()),
            );
            let mut failure = None;
            let records = table.lines()?.flat_map(|block| {
                block.map_or_else(|error| vec![Err(error)], |lines| lines.into_iter().map(Ok).collect())
            });
            for (number, record) in (1..lines.end).zip(records).skip_while(|(number, _)| *number < lines.start) {
                let Line { value, problem } = record?;
                let first = line_frame(&table, number, value);
                if let Some(message) = problem {
                    failure.get_or_insert(Failure::of_stage("read", message));
                    report.passes.push(run.pass(&first, Vec::new()));
                    continue;
                }
                let mut line = Walk::of_line(&run, number, first.clone(), false, false).await?;
                failure = failure.or(line.steps(&run.automation.steps).await?.err());
                report.passes.push(run.pass(&first, line.entries));
            }
            failure
        }
    };
    if let (true, Some(first)) =
        (report.columns.is_empty(), report.passes.first().and_then(|pass| pass.sample.data.as_ref()))
    {
        report.columns = first_keys(&Value::from_json(first.as_bytes())?, report.lines.is_some());
    }
    if failure.is_none() {
        match run.archive(&walk).await {
            Ok(place) => report.moved_to = place.map(|place| place.to_string()),
            Err(error) if error.code == Code::Unknown => {}
            Err(error) => failure = Some(run.failure_at("archive", error)?),
        }
    }
    if let Some(failure) = failure {
        report.error = Some(failure.message.clone());
        let first = walk.frame.clone();
        let _ = walk.on_error(failure).await?;
        report.moved_to = run.set_aside(&walk).await.ok().flatten().map(|place| place.to_string());
        report.on_error = run.pass(&first, walk.entries).steps;
    }
    Ok(report)
}

impl Run<'_> {
    fn pass(&self, first: &Frame, entries: Vec<Entry<'_>>) -> DryPass {
        let step = |entry: Entry<'_>| {
            let is_unknown = matches!(&entry.ended, Some((_, Err(error))) if error.code == Code::Unknown);
            let (report, (frame, detail)) =
                (entry.report(), entry.dry.map_or_else(|| (first.clone(), None), |dry| *dry));
            let is_first_data = matches!((&frame.data, &first.data), (Value::Object(one), Value::Object(other)) if Arc::ptr_eq(one, other));
            DryStep { report, is_unknown, detail, sample: self.sample(&frame, !is_first_data) }
        };
        DryPass { sample: self.sample(first, true), steps: entries.into_iter().map(step).collect() }
    }

    fn sample(&self, frame: &Frame, with_data: bool) -> Sample {
        let file = frame.previous(&self.facts);
        Sample {
            file: file.map(|file| file.place.to_string()),
            size: file.and_then(|file| file.size),
            at: None,
            data: with_data.then(|| abridged(&frame.data).to_json()),
            steps: Some(
                Value::object(frame.results.iter().map(|(id, result)| (id.clone(), abridged(result)))).to_json(),
            ),
            line: frame.line,
        }
    }
}

/// Where the records are no table's, those of the first stand for the columns.
fn first_keys(data: &Value, is_line: bool) -> Vec<String> {
    let record = match data.get("content") {
        _ if is_line => Some(data),
        Some(Value::List(items)) => items.first(),
        content => content,
    };
    if let Some(Value::Object(record)) = record {
        record.names().iter().map(ToString::to_string).collect()
    } else {
        Vec::new()
    }
}

fn abridged(value: &Value) -> Value {
    match value {
        Value::List(items) if items.len() > ITEMS_IN_SAMPLE => Value::List(items[..ITEMS_IN_SAMPLE].into()),
        Value::Object(object) => Value::object(object.iter().map(|(name, value)| (name.clone(), abridged(value)))),
        other => other.clone(),
    }
}
