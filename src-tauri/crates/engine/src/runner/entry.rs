//! One step of a walk, as the journal and the history hold it.

use std::borrow::Cow;

use filewright_base::{Result, words};
use filewright_steps::{CHARS_SHOWN, Change, Frame, Outcome, Step};
use indexmap::IndexMap;
use jiff::Timestamp;

use super::services::Run;
use super::tokens::Tokens;
use crate::api::{StepReport, StepStatus};
use crate::store::journal::{self, Line, StepEnding};
use crate::store::{Commit, Durability};

pub struct Entry<'a> {
    pub step: &'a Step,
    pub address: Cow<'a, str>,
    pub position: u32,
    pub on_error: bool,
    pub started: Timestamp,
    pub path: Option<String>,
    pub request: Option<String>,
    pub tokens: Tokens,
    /// `None` while it runs, and for a step that is switched off.
    pub ended: Option<(Timestamp, Result<Outcome>)>,
    /// In a dry run: what the step saw, and what it would send or write.
    pub dry: Option<Box<(Frame, Option<String>)>>,
}

impl Entry<'_> {
    pub fn end(&mut self, at: Timestamp, mut result: Result<Outcome>) {
        match &mut result {
            Ok(outcome) if matches!(self.step.kind, filewright_steps::StepKind::Webhook(_)) => {
                self.tokens.learn(&outcome.result)
            }
            Ok(_) => {}
            Err(error) => error.message = self.tokens.hide(std::mem::take(&mut error.message)),
        }
        self.ended = Some((at, result));
    }
    /// Whether the walk must wait for its end to be stored. It need not where a file effect is covered by its intent,
    /// or a request may repeat with the same key.
    pub fn must_be_known(&self) -> bool {
        self.ended.is_some() && self.step.action().traits().once
    }
    pub fn store(&self, run: &Run<'_>, line: Line) -> Commit<()> {
        let ending = self.ended.as_ref().map(|(_, result)| match result {
            Ok(Outcome { result, change }) => {
                let (result, sealed) = self.tokens.seal(&run.engine.vault, result.to_exact_json());
                StepEnding::Done { result, sealed, change: change.clone() }
            }
            Err(error) => StepEnding::Failed(error.clone()),
        });
        let (address, position, mut report) = (self.address.to_string(), self.position, self.report());
        if let Some((_, Ok(Outcome { change: Change::Wait(_), .. }))) = &self.ended {
            (report.status, report.finished_at) = (StepStatus::Waiting, None);
        }
        run.write(if self.must_be_known() { Durability::Flushed } else { Durability::Committed }, move |db| {
            journal::put_step(db, line, &address, position, &report, ending.as_ref())
        })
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
            let lines = report.lines.get_or_insert_default();
            lines.add(succeeded);
            lines.total += 1;
            report.finished_at = self.ended.as_ref().map(|(time, _)| *time);
        }
    }

    pub fn report(&self) -> StepReport {
        let (finished_at, result) = self.ended.as_ref().map(|(time, result)| (*time, result)).unzip();
        let outcome =
            result.and_then(|result| result.as_ref().ok()).filter(|outcome| outcome.change != Change::Unknown);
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
            path: self.path.clone().map(|path| self.tokens.hide(path)),
            request: self.request.clone().map(|request| words::shortened(&self.tokens.hide(request), CHARS_SHOWN)),
            error: result.and_then(|result| result.as_ref().err()).map(|error| error.message.clone()),
            result: outcome.map(|outcome| words::shortened(&self.tokens.hide(outcome.result.to_json()), CHARS_SHOWN)),
            on_error: self.on_error,
            started_at: self.started,
            finished_at,
            lines: None,
        }
    }
}
