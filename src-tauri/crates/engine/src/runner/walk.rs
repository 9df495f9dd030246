//! Walks the tree of steps, for a run or for one line of it.

use std::borrow::Cow;
use std::sync::OnceLock;

use filewright_base::{Code, Result, Value};
use filewright_steps::{Change, Context, Failure, Frame, Outcome, Services, Step, StepKind};
use futures::future::BoxFuture;
use jiff::Timestamp;

use super::entry::Entry;
use super::intents::Intents;
use super::run::interrupts;
use super::services::Run;
use super::tokens::{self, Tokens};
use crate::api::Level;
use crate::store::Durability;
use crate::store::journal::{self, Line, Recalled, StepEnding};

/// How many steps the walk may be ahead of the journal.
const STEPS_IN_SAVE: u32 = 32;
const FIRST_IN_ERROR_LANE: u32 = 1 << 31;
const PASSES_IN_DRY_RUN: usize = 10;

/// The outer error is an interruption, and the inner one the failure of a step.
pub type Walked = Result<Result<(), Failure>>;

pub struct Walk<'a> {
    run: &'a Run<'a>,
    line: Line,
    pub recalled: Recalled,
    pub frame: Frame,
    /// Kept for a line, whose steps are counted when it ends, and for a dry run.
    pub entries: Vec<Entry<'a>>,
    /// Whether each step is stored as it goes. Otherwise only the line's end is.
    stores_steps: bool,
    /// The loops that the walk is in, as the start of an address: `for_each.3/`.
    passes: String,
    position: u32,
    tokens: Tokens,
}

impl<'a> Walk<'a> {
    pub async fn of_run(run: &'a Run<'a>) -> Result<Self> {
        Self::of_line(run, 0, Frame::default(), true, run.row.begun.is_some()).await
    }

    pub async fn of_line(
        run: &'a Run<'a>,
        number: u64,
        frame: Frame,
        stores_steps: bool,
        has_past: bool,
    ) -> Result<Self> {
        let line = Line { run: run.row.id, number };
        let recalled = if has_past {
            run.engine.store.read(move |db| journal::recall(db, line)).await?
        } else {
            Recalled::default()
        };
        let stores_steps = stores_steps && !run.is_dry();
        Ok(Self {
            run,
            line,
            recalled,
            frame,
            entries: Vec::new(),
            stores_steps,
            passes: String::new(),
            position: 0,
            tokens: Tokens::default(),
        })
    }

    pub async fn on_error(&mut self, failure: Failure) -> Walked {
        // A timeout may have cut the walk off inside a loop.
        self.passes.clear();
        self.position = FIRST_IN_ERROR_LANE;
        (self.frame.failure, self.frame.unmade) = (Some(failure), None);
        self.steps(&self.run.automation.on_error).await
    }

    pub fn steps<'b>(&'b mut self, steps: &'a [Step]) -> BoxFuture<'b, Walked> {
        Box::pin(async move {
            for step in steps {
                let walked = match self.step(step).await? {
                    Some(Ok(outcome)) => self.follow(step, outcome).await?,
                    Some(Err(error)) if error.code == Code::Unknown && self.run.is_dry() => {
                        self.frame.data_is_unknown |= matches!(step.kind, StepKind::Transform(_) | StepKind::Read(_));
                        self.follow(step, Outcome::unknown()).await?
                    }
                    Some(Err(error)) => Err(Failure::of_step(&step.id, error.message)),
                    None => Ok(()),
                };
                if walked.is_err() && !step.allow_failure {
                    return Ok(walked);
                }
            }
            Ok(Ok(()))
        })
    }

    /// Goes where the step says.
    async fn follow(&mut self, step: &'a Step, Outcome { result, change }: Outcome) -> Walked {
        self.frame.apply(&step.id, result.clone(), &change);
        let branch = |field: &str| {
            step.action().branches().into_iter().find(|(name, _)| *name == field).map_or(&[][..], |(_, steps)| steps)
        };
        match (change, result) {
            (Change::Enter(field), _) => return self.steps(branch(&field)).await,
            (Change::Repeat(field), Value::List(items)) => {
                return self.repeat(step, branch(&field), &items, |frame, item| frame.replace_data(item.clone())).await;
            }
            (Change::Visit(files), _) => return self.repeat(step, branch("steps"), &files, Frame::visit).await,
            (Change::Wait(until), _) => self.wait(step, until).await?,
            _ => {}
        }
        Ok(Ok(()))
    }

    async fn repeat<T>(&mut self, step: &Step, steps: &'a [Step], items: &[T], enter: fn(&mut Frame, &T)) -> Walked {
        let (before, outer) = (self.frame.clone(), self.passes.len());
        let mut walked = Ok(());
        for (pass, item) in
            items.iter().enumerate().take(if self.run.is_dry() { PASSES_IN_DRY_RUN } else { usize::MAX })
        {
            // Each pass starts from what the loop was given, and not from what the last pass left.
            self.frame = before.clone();
            enter(&mut self.frame, item);
            self.passes.replace_range(outer.., &format!("{}.{pass}/", step.id));
            walked = self.steps(steps).await?;
            if walked.is_err() {
                break;
            }
        }
        self.passes.truncate(outer);
        // After a `find`, the next step must not take the last of its files for the one before it.
        if std::mem::replace(&mut self.frame.found, before.found.clone()) != before.found {
            (self.frame.produced, self.frame.unmade, self.frame.deleted) =
                (before.produced, before.unmade, before.deleted);
        }
        (self.frame.data, self.frame.table, self.frame.has_content) = (before.data, before.table, before.has_content);
        Ok(walked)
    }

    async fn wait(&mut self, step: &'a Step, until: Timestamp) -> Result<()> {
        self.run.delay(until, self.line.number > 0 || !self.passes.is_empty()).await?;
        if self.stores_steps {
            let (line, address) = (self.line, self.address(step).into_owned());
            self.run.write(Durability::Committed, move |db| journal::end_wait(db, line, &address, until)).detach();
        }
        Ok(())
    }

    fn address(&self, step: &'a Step) -> Cow<'a, str> {
        if self.passes.is_empty() { step.id.as_str().into() } else { format!("{}{}", self.passes, step.id).into() }
    }

    /// `None` if the step is switched off.
    async fn step(&mut self, step: &'a Step) -> Result<Option<Result<Outcome>>> {
        let (run, on_error) = (self.run, self.frame.failure.is_some());
        run.may_go_on()?;
        self.position += 1;
        let (address, position, started) = (self.address(step), self.position, run.engine.clock.now());
        let mut entry = Entry {
            step,
            address,
            position,
            on_error,
            started,
            path: None,
            request: None,
            tokens: self.tokens.clone(),
            ended: None,
            dry: None,
        };
        match self.recalled.endings.get(&*entry.address) {
            Some(ending) => entry.end(started, replay(run, ending)?),
            None => self.perform(&mut entry).await?,
        }
        self.tokens.clone_from(&entry.tokens);
        let result = entry.ended.as_ref().map(|(_, result)| result.clone());
        if self.line.number > 0 || run.is_dry() {
            self.entries.push(entry);
        }
        Ok(result)
    }

    async fn perform(&self, entry: &mut Entry<'a>) -> Result<()> {
        let (run, step) = (self.run, entry.step);
        let store = |entry: &Entry<'_>| self.stores_steps.then(|| entry.store(run, self.line));
        store(entry);
        if !step.enabled {
            return Ok(());
        }
        let (facts, frame, address) = (&run.facts, &self.frame, &*entry.address);
        let journal = Intents { run, line: self.line, address, recalled: &self.recalled, is_step: true };
        let context = Context {
            services: run,
            facts,
            frame,
            journal: &journal,
            id: &step.id,
            address,
            path: OnceLock::new(),
            request: OnceLock::new(),
            detail: OnceLock::new(),
        };
        let result = step.action().run(&context).await;
        let Context { path, request, detail, .. } = context;
        if let Some(interruption) = result.as_ref().err().filter(|error| interrupts(error)) {
            return Err(interruption.clone());
        }
        let level = if result.is_ok() { Level::Info } else { Level::Error };
        (entry.path, entry.request) = (path.into_inner(), request.into_inner());
        entry.end(run.engine.clock.now(), result);
        entry.dry = run.is_dry().then(|| Box::new((frame.clone(), detail.into_inner())));
        if self.line.number == 0 {
            run.note(level, entry.report().in_words());
        }
        match store(entry) {
            Some(commit) if entry.must_be_known() || entry.position.is_multiple_of(STEPS_IN_SAVE) => commit.await,
            _ => Ok(()),
        }
    }
}

/// The outer error is an interruption.
fn replay(run: &Run<'_>, ending: &StepEnding) -> Result<Result<Outcome>> {
    Ok(match ending {
        StepEnding::Done { result, sealed, change } => {
            let opened = sealed.then(|| tokens::unseal(&run.engine.vault, result)).transpose()?;
            let json = opened.as_ref().map_or(result.as_str(), |opened| opened.expose());
            Value::from_json(json.as_bytes()).map(|result| Outcome { result, change: change.clone() })
        }
        StepEnding::Failed(error) => Err(error.clone()),
    })
}
