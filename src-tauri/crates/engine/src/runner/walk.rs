//! Walks the tree of steps, for a run or for one line of it.

use std::sync::OnceLock;

use filewright_base::{Result, Value, words};
use filewright_steps::{Change, Context, Failure, Frame, Outcome, Step};
use futures::future::BoxFuture;
use indexmap::IndexMap;
use jiff::Timestamp;

use super::intents::Intents;
use super::run::interrupts;
use super::services::Run;
use crate::api::{LineCounts, StepReport, StepStatus};
use crate::store::Durability;
use crate::store::journal::{self, Line, Recalled, StepEnding};

const RESULT_CHARS_SHOWN: usize = 2000;

pub struct Walk<'a> {
    run: &'a Run<'a>,
    line: Line,
    pub recalled: Recalled,
    pub frame: Frame,
    pub entries: Vec<Entry<'a>>,
    /// Whether each step is stored as it goes. Otherwise only the line's end is.
    stores_steps: bool,
}

/// One step, as far as it got.
pub struct Entry<'a> {
    step: &'a Step,
    on_error: bool,
    started: Timestamp,
    path: Option<String>,
    /// `None` while it runs, and for a step that is switched off.
    ended: Option<(Timestamp, Result<Outcome>)>,
}

impl<'a> Walk<'a> {
    pub async fn of_run(run: &'a Run<'a>) -> Result<Self> {
        Self::of_line(run, 0, Frame::default(), true).await
    }

    pub async fn of_line(run: &'a Run<'a>, number: u64, frame: Frame, stores_steps: bool) -> Result<Self> {
        let line = Line { run: run.row.id, number };
        let recalled = match run.row.begun.is_some() && stores_steps {
            true => run.engine.store.read(move |db| journal::recall(db, line)).await?,
            false => Recalled::default(),
        };
        Ok(Self { run, line, recalled, frame, entries: Vec::new(), stores_steps })
    }

    /// The outer error is an interruption, and the inner one the failure of a step.
    pub fn steps<'b>(&'b mut self, steps: &'a [Step]) -> BoxFuture<'b, Result<Result<(), Failure>>> {
        Box::pin(async move {
            for step in steps {
                match self.step(step).await? {
                    Some(Ok(Outcome { result, change })) => {
                        self.frame.apply(&step.id, result, &change);
                        if let Change::Enter(field) = change
                            && let Some((_, branch)) =
                                step.action().branches().into_iter().find(|(name, _)| *name == field)
                            && let Err(failure) = self.steps(branch).await?
                            && !step.allow_failure
                        {
                            return Ok(Err(failure));
                        }
                    }
                    Some(Err(error)) if !step.allow_failure => {
                        return Ok(Err(Failure { message: error.message, step: step.id.clone() }));
                    }
                    _ => {}
                }
            }
            Ok(Ok(()))
        })
    }

    /// `None` if the step is switched off.
    async fn step(&mut self, step: &'a Step) -> Result<Option<Result<Outcome>>> {
        let (run, position) = (self.run, self.entries.len() as u32);
        run.may_go_on()?;
        let mut entry = Entry {
            step,
            on_error: self.frame.failure.is_some(),
            started: run.engine.clock.now(),
            path: None,
            ended: None,
        };
        let store = |entry: &Entry<'_>| self.stores_steps.then(|| entry.store(run, self.line, position));
        if let Some(ending) = self.recalled.endings.get(&step.id) {
            entry.ended = Some((entry.started, replay(ending)));
        } else if step.enabled {
            store(&entry);
            let journal = Intents { run, line: self.line, address: &step.id, recalled: &self.recalled, is_step: true };
            let (facts, frame, path) = (&run.facts, &self.frame, OnceLock::new());
            let context =
                Context { services: run, facts, frame, journal: &journal, id: &step.id, address: &step.id, path };
            let result = step.action().run(&context).await;
            entry.path = context.path.into_inner();
            if let Some(interruption) = result.as_ref().err().filter(|error| interrupts(error)) {
                return Err(interruption.clone());
            }
            entry.ended = Some((run.engine.clock.now(), result));
            store(&entry);
        } else {
            store(&entry);
        }
        let result = entry.ended.as_ref().map(|(_, result)| result.clone());
        self.entries.push(entry);
        Ok(result)
    }
}

fn replay(ending: &StepEnding) -> Result<Outcome> {
    match ending {
        StepEnding::Done { result, change } => {
            Ok(Outcome { result: Value::from_json(result.as_bytes())?, change: change.clone() })
        }
        StepEnding::Failed(error) => Err(error.clone()),
    }
}

impl Entry<'_> {
    /// Not awaited. A file effect is covered by its intent, and a request may repeat with the same key.
    pub fn store(&self, run: &Run<'_>, line: Line, position: u32) {
        let ending = self.ended.as_ref().map(|(_, result)| match result {
            Ok(Outcome { result, change }) => StepEnding::Done { result: result.to_json(), change: change.clone() },
            Err(error) => StepEnding::Failed(error.clone()),
        });
        let (address, report) = (self.step.id.clone(), self.report());
        let put = move |db: &_| journal::put_step(db, line, &address, position, &report, ending.as_ref());
        run.engine.store.write(Durability::Committed, put).detach();
    }

    /// A step's report for all lines shows its first line, or the first that failed.
    pub fn count_into(&self, reports: &mut IndexMap<String, StepReport>) {
        let succeeded = self.ended.as_ref().map(|(_, result)| result.is_ok());
        let earlier = reports.get(&self.step.id);
        if earlier.is_none_or(|earlier| succeeded == Some(false) && earlier.status != StepStatus::Failed) {
            let (started_at, lines) =
                earlier.map_or((self.started, None), |earlier| (earlier.started_at, earlier.lines));
            reports.insert(self.step.id.clone(), StepReport { started_at, lines, ..self.report() });
        }
        if let Some((report, succeeded)) = reports.get_mut(&self.step.id).zip(succeeded) {
            let lines: &mut LineCounts = report.lines.get_or_insert_default();
            lines.add(succeeded);
            lines.total += 1;
            report.finished_at = self.ended.as_ref().map(|(time, _)| *time);
        }
    }

    fn report(&self) -> StepReport {
        let (finished_at, result) = self.ended.as_ref().map(|(time, result)| (*time, result)).unzip();
        StepReport {
            id: self.step.id.clone(),
            name: self.step.name.clone(),
            r#type: self.step.kind.type_name().to_owned(),
            status: match result {
                Some(Ok(_)) => StepStatus::Succeeded,
                Some(Err(_)) => StepStatus::Failed,
                None if self.step.enabled => StepStatus::Running,
                None => StepStatus::Skipped,
            },
            path: self.path.clone(),
            error: result.and_then(|result| result.as_ref().err()).map(|error| error.message.clone()),
            result: result
                .and_then(|result| result.as_ref().ok())
                .map(|outcome| words::shortened(&outcome.result.to_json(), RESULT_CHARS_SHOWN)),
            on_error: self.on_error,
            started_at: self.started,
            finished_at,
            lines: None,
        }
    }
}
