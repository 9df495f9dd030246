//! Runs the steps once for each record, several lines at a time.

use std::collections::BTreeSet;
use std::time::Duration;

use filewright_base::{Code, Error, Result, Value, words};
use filewright_formats::{Line as Record, ReadOptions, Reader};
use filewright_steps::{Failure, Frame, Services, each_step};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use jiff::Timestamp;

use super::entry::Entry;
use super::reading::line_frame;
use super::services::Run;
use super::walk::{Walk, Walked};
use crate::api::{FailedLine, Level};
use crate::store::journal::{self, Line, Progress};
use crate::store::{Commit, Durability, reruns};

/// One save is on its way while the next fills, so a crash repeats fewer than twice this many finished lines.
const LINES_IN_SAVE: usize = 32;
const SAVE_WITHIN: Duration = Duration::from_millis(200);

struct Finished<'a> {
    number: u64,
    record: Value,
    entries: Vec<Entry<'a>>,
    outcome: Walked,
}

impl<'a> Run<'a> {
    pub async fn each_line(&'a self, reader: Reader, options: &ReadOptions) -> Walked {
        let id = self.row.id;
        let (mut progress, chosen) =
            self.engine.store.read(move |db| Ok((journal::progress(db, id)?, reruns::chosen_lines(db, id)?))).await?;
        progress.counts.total =
            chosen.as_ref().map_or(reader.count(), |chosen| chosen.range(..=reader.count()).count() as u64);
        let one_by_one =
            each_step(&self.automation.steps).iter().any(|step| step.enabled && !step.action().traits().repeatable);
        let has_past = chosen.is_some() || one_by_one && self.row.begun.is_some();
        let mut records = Records::new(&reader, &progress, chosen);
        let (concurrency, mut last_start) = (options.concurrency.map_or(1, usize::from), None::<Timestamp>);
        let mut tally = Tally {
            run: self,
            progress,
            one_by_one,
            has_rows: one_by_one || has_past,
            unsaved: Unsaved::default(),
            saving: None,
        };
        tally.save().await?;

        let (mut in_flight, mut cut_off, mut ticks) =
            (FuturesUnordered::new(), Ok(()), tokio::time::interval(SAVE_WITHIN));
        // A line in a long delay keeps its place among those in flight.
        let mut waiting = Vec::new();
        loop {
            while cut_off.is_ok() && in_flight.len() + waiting.len() < concurrency {
                match records.next(reader.count()).await {
                    Ok(Some((number, Record { value, problem }))) => {
                        tally.begin(number);
                        let start = options.interval.map(|interval| {
                            let now = self.engine.clock.now();
                            *last_start.insert(
                                last_start
                                    .and_then(|last| last.max(now).checked_add(interval.get()).ok())
                                    .unwrap_or(now),
                            )
                        });
                        in_flight.push(self.line(
                            number,
                            line_frame(&reader, number, value),
                            problem,
                            start,
                            (one_by_one, has_past),
                        ));
                    }
                    Ok(None) => break,
                    Err(error) => cut_off = Err(error),
                }
            }
            let saved = tokio::select! {
                biased;
                finished = in_flight.next() => match finished {
                    Some(Finished { outcome: Err(error), .. }) if error.code == Code::Waiting => {
                        waiting.push(error);
                        Ok(())
                    }
                    Some(finished) => tally.count(finished).await,
                    None => break,
                },
                _ = ticks.tick(), if tally.unsaved.lines > 0 => tally.save().await,
            };
            cut_off = cut_off.and(saved);
        }
        tally.close().await?;
        match cut_off.and(waiting.pop().map_or(Ok(()), Err)) {
            Ok(()) => Ok(tally.outcome()),
            Err(error) => self.failure_at("read", error).map(Err),
        }
    }

    async fn line(
        &'a self,
        number: u64,
        frame: Frame,
        problem: Option<String>,
        start: Option<Timestamp>,
        (one_by_one, has_past): (bool, bool),
    ) -> Finished<'a> {
        let (record, mut entries) = (frame.data.clone(), Vec::new());
        let outcome = async {
            if let Some(message) = problem {
                return self.may_go_on().map(|()| Err(Failure::of_stage("read", message)));
            }
            if let Some(start) = start {
                self.delay(start, true).await?;
            }
            let mut walk = Walk::of_line(self, number, frame, one_by_one, has_past).await?;
            let outcome = walk.steps(&self.automation.steps).await;
            entries = walk.entries;
            outcome
        };
        Finished { outcome: outcome.await, number, record, entries }
    }
}

type Blocks = Box<dyn Iterator<Item = Result<Vec<Record>>> + Send>;

/// The records that are still to do, read a block at a time on another thread.
struct Records {
    /// `None` after the last block.
    rest: Option<Blocks>,
    block: std::vec::IntoIter<Record>,
    /// The last one's number.
    number: u64,
    reached: u64,
    open: BTreeSet<u64>,
    chosen: Option<BTreeSet<u64>>,
}

impl Records {
    fn new(reader: &Reader, progress: &Progress, chosen: Option<BTreeSet<u64>>) -> Self {
        let reader = reader.clone();
        let open = std::iter::once_with(move || {
            reader.lines().map_or_else(|error| Box::new(std::iter::once(Err(error))) as Blocks, |lines| Box::new(lines))
        });
        let (reached, block) = (progress.reached, Vec::new().into_iter());
        Self { rest: Some(Box::new(open.flatten())), block, number: 0, reached, open: progress.open.clone(), chosen }
    }

    async fn next(&mut self, count: u64) -> Result<Option<(u64, Record)>> {
        while self.number < count {
            let Some(record) = self.block.next() else {
                let mut rest =
                    self.rest.take().ok_or_else(|| Error::failed("the file became shorter while it was read"))?;
                let (block, rest) = tokio::task::spawn_blocking(move || (rest.next(), rest)).await?;
                (self.rest, self.block) =
                    (block.is_some().then_some(rest), block.transpose()?.unwrap_or_default().into_iter());
                continue;
            };
            self.number += 1;
            let is_chosen = self.chosen.as_ref().is_none_or(|chosen| chosen.contains(&self.number));
            if self.open.contains(&self.number) || self.number > self.reached && is_chosen {
                return Ok(Some((self.number, record)));
            }
        }
        Ok(None)
    }
}

/// Counts finished lines, and saves how far the run is.
struct Tally<'a> {
    run: &'a Run<'a>,
    progress: Progress,
    one_by_one: bool,
    /// Whether a line may have rows in the journal before it ends.
    has_rows: bool,
    unsaved: Unsaved,
    saving: Option<Commit<()>>,
}

/// What must be stored in the same commit as the progress that counts it.
#[derive(Default)]
struct Unsaved {
    lines: usize,
    failed: Vec<FailedLine>,
    /// Lines that succeeded and have rows in the journal.
    spent: Vec<u64>,
}

impl Tally<'_> {
    fn begin(&mut self, number: u64) {
        self.progress.reached = self.progress.reached.max(number);
        self.progress.open.insert(number);
    }

    /// Fails if the line was cut off. It then stays open.
    async fn count(&mut self, Finished { number, record, entries, outcome }: Finished<'_>) -> Result<()> {
        let (outcome, progress) = (outcome?, &mut self.progress);
        progress.open.remove(&number);
        progress.counts.add(outcome.is_ok());
        entries.iter().for_each(|entry| entry.count_into(&mut progress.steps));
        match outcome {
            Ok(()) => self.unsaved.spent.extend(self.has_rows.then_some(number)),
            Err(Failure { message, step, .. }) => {
                // A failed line keeps its steps, so that running it again can skip those that finished.
                let line = Line { run: self.run.row.id, number };
                entries.iter().filter(|_| !self.one_by_one).for_each(|entry| entry.store(self.run, line).detach());
                self.run.note(Level::Error, format!("Line {number} failed: {message}"));
                if progress.first_failure.as_ref().is_none_or(|(first, ..)| number < *first) {
                    progress.first_failure = Some((number, step, message.clone()));
                }
                self.unsaved.failed.push(FailedLine { line: number, error: message, record: record.to_json() });
            }
        }
        self.unsaved.lines += 1;
        if self.unsaved.lines >= LINES_IN_SAVE { self.save().await } else { Ok(()) }
    }

    async fn save(&mut self) -> Result<()> {
        self.saved().await?;
        let (run, progress, unsaved) = (self.run.row.id, self.progress.clone(), std::mem::take(&mut self.unsaved));
        self.saving = Some(self.run.write(Durability::Committed, move |db| {
            unsaved.failed.iter().try_for_each(|failed| journal::put_failed_line(db, run, failed))?;
            unsaved.spent.into_iter().try_for_each(|number| journal::drop_line(db, Line { run, number }))?;
            journal::put_progress(db, run, &progress)
        }));
        Ok(())
    }

    async fn saved(&mut self) -> Result<()> {
        match self.saving.take() {
            Some(commit) => commit.await,
            None => Ok(()),
        }
    }

    async fn close(&mut self) -> Result<()> {
        self.save().await?;
        self.saved().await
    }

    fn outcome(self) -> Result<(), Failure> {
        let Progress { counts, first_failure, .. } = self.progress;
        let Some((number, step, cause)) = first_failure else { return Ok(()) };
        let message =
            format!("{} of {} failed. Line {number}: {cause}", counts.failed, words::count(counts.total, "line"));
        Err(Failure::of_step(&step, message))
    }
}
