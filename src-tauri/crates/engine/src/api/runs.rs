//! Starting work, waiting for it and halting it.

use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Code, Error, Result, words};

use filewright_storage::{Kind, Locations, Meta, Place, Version};
use indexmap::IndexMap;

use super::{AutomationState, Caller, FileEvent, Handle, RunDetail, ShowRun, StartedBy, wire};
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::Automation;
use crate::store::runs::{self, Arrival};
use crate::store::{Durability, ledger, logs};
use crate::{queue, retention, runner, triggers};

/// `poll` leaves a run in a longer delay waiting.
const LONGEST_DELAY_IN_POLL: Duration = Duration::from_secs(60);
const BETWEEN_LOOKS_AT_A_RUN: Duration = Duration::from_millis(100);

wire! {
    /// Goes on with interrupted runs, looks at the source, waits out `settle` and works off the queue.
    pub struct Poll {
        pub name: String,
        /// From when failed runs count. By default, from this call.
        #[serde(default)]
        #[ts(as = "Option<String>", optional)]
        pub since: Option<jiff::Timestamp>,
    }

    pub struct Polled {
        /// How many of its runs failed meanwhile.
        pub failed: u32,
        pub last_error: Option<String>,
        pub state: AutomationState,
    }

    /// Run now. It ignores the ledger and a pause, and answers with the run's id.
    pub struct StartRun {
        pub name: String,
        pub file: Option<String>,
        /// By default, the first of the trigger's.
        #[serde(default)]
        #[ts(optional)]
        pub event: Option<FileEvent>,
        pub params: IndexMap<String, String>,
    }

    /// Waits for the end of a run that was started by hand, and goes on with it if it was cut off.
    pub struct FinishRun {
        pub id: i64,
    }

    /// The step that is running finishes. A delay ends at once.
    pub struct Halt {
        pub id: i64,
    }
}

impl Handle for Poll {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<Polled> {
        let saved = engine.catalog().automation(&self.name)?;
        let id = saved.id;
        if saved.is_active {
            queue::wake(engine, id);
            let looked = engine.unless_stopping(look_until_settled(engine, &saved)).await;
            looked.and(work_off(engine, id).await)?;
        }
        retention::tidy(engine).await?;
        let (failed, last_error) =
            engine.store.read(move |db| runs::failed_since(db, id, self.since.unwrap_or(caller.asked_at))).await?;
        let state = match engine.catalog().automations.get(&id) {
            Some(now) if now.state == AutomationState::Active && !now.is_active => AutomationState::Paused,
            now => now.map_or(saved.state, |now| now.state),
        };
        Ok(Polled { failed, last_error, state })
    }
}

async fn look_until_settled(engine: &Arc<Engine>, saved: &Saved) -> Result<()> {
    if saved.definition()?.trigger.as_schedule().is_some() {
        return triggers::schedule::catch_up(engine, saved).await;
    }
    triggers::email::catch_up(engine, saved).await?;
    triggers::file::catch_up(engine, saved).await
}

async fn work_off(engine: &Arc<Engine>, automation: i64) -> Result<()> {
    loop {
        let (began, by_hand) = (engine.clock.now(), queue::go_on(engine, automation).await?.by_hand);
        queue::worked_off(engine, automation).await?;
        futures::future::try_join_all(by_hand).await?;
        let next = engine.store.read(move |db| runs::next_wake(db, automation, began)).await?;
        let Some(next) = next.filter(|next| *next <= engine.clock.after(LONGEST_DELAY_IN_POLL)) else { return Ok(()) };
        engine.stopping.run_until_cancelled(engine.clock.sleep_until(next)).await.ok_or_else(Error::stopping)?;
    }
}

impl Handle for StartRun {
    async fn handle(self, engine: &Arc<Engine>, Caller { id: request, .. }: Caller) -> Result<i64> {
        if let Some(id) = engine.store.read(move |db| runs::for_request(db, request)).await? {
            return Ok(id);
        }
        let saved = engine.catalog().automation(&self.name)?;
        let automation = saved.definition()?;
        check_params(&automation, &self.params)?;
        let event = self.event.or_else(|| automation.trigger.events().first().copied()).unwrap_or_default();
        let file = match engine.unless_stopping(find_file(engine, &automation, self.file.as_deref())).await {
            Err(error) if error.code == Code::Missing && event == FileEvent::Deleted => Some((
                Place::parse(&self.file.unwrap_or_default(), automation.home_location())?,
                Meta::new(Kind::File, Version::default()),
            )),
            found => found?,
        };
        let (started_by, now) = (StartedBy::Manual, engine.clock.now());
        let arrival = Arrival {
            started_by,
            event,
            params: self.params,
            request: Some(request),
            ..Arrival::triggered(saved.id, now)
        };
        let arrival = match file {
            Some((place, meta)) => arrival.about(place, meta),
            None => arrival,
        };
        let start = move |db: &_| {
            let id = runs::enqueue(db, &arrival)?;
            let file = arrival.file.map(|(place, _)| place.to_string()).unwrap_or_default();
            logs::audit(db, now, "automation.execution.manual-run", &self.name, Some(id), &file).map(|()| id)
        };
        engine.store.write(Durability::Flushed, start).await.inspect(|id| drop(runner::by_hand(engine, *id)))
    }
}

pub(super) fn check_params(automation: &Automation, params: &IndexMap<String, String>) -> Result<()> {
    params.keys().filter(|name| !automation.params.contains_key(*name)).try_for_each(|name| {
        Err(Error::refused(format!(
            "`{}` has no parameter `{name}`{}",
            automation.name,
            words::hint(name, automation.params.keys())
        )))
    })
}

pub(super) async fn find_file(
    engine: &Engine,
    automation: &Automation,
    path: Option<&str>,
) -> Result<Option<(Place, Meta)>> {
    let Some(path) = path else {
        return if automation.trigger.needs_file() {
            Err(Error::refused(format!("`{}` works on a file; choose one (--file)", automation.name)))
        } else {
            Ok(None)
        };
    };
    let place = Place::parse(path, automation.home_location())?;
    let found = engine
        .storage(&place.location)?
        .stat(&place.path)
        .await
        .map_err(|error| error.during(format!("cannot look at {place}")))?;
    match found.ok_or_else(|| Error::new(Code::Missing, format!("there is no file {place}")))? {
        meta if meta.kind == Kind::File => Ok(Some((place, meta))),
        meta if meta.kind == Kind::Folder && automation.watch()?.is_some_and(|watch| watch.folders) => {
            Ok(Some((place, ledger::as_entered(meta))))
        }
        _ => Err(Error::refused(format!("{place} is not a file"))),
    }
}

impl Handle for FinishRun {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<RunDetail> {
        let mut changes = engine.store.changes();
        loop {
            runner::by_hand(engine, self.id).await?;
            let detail = ShowRun { id: self.id }.handle(engine, caller).await?;
            if detail.run.finished_at.is_some() {
                return Ok(detail);
            }
            let halted_perhaps = async { tokio::join!(tokio::time::sleep(BETWEEN_LOOKS_AT_A_RUN), changes.changed()) };
            tokio::select! {
                () = engine.clock.sleep_until(detail.run.wakes_at.unwrap_or(jiff::Timestamp::MAX)) => {}
                _ = halted_perhaps => {}
                () = engine.stopping.cancelled() => return Err(Error::stopping()),
            }
        }
    }
}

impl Handle for Halt {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<()> {
        let (run, now) = (ShowRun { id: self.id }.handle(engine, caller).await?.run, engine.clock.now());
        if run.finished_at.is_some() {
            return if run.status == super::RunStatus::Halted {
                Ok(())
            } else {
                Err(Error::refused(format!("run {} has already finished", run.id)))
            };
        }
        engine
            .store
            .write(Durability::Committed, move |db| {
                logs::audit(db, now, "automation.execution.halt", &run.automation, Some(run.id), "")
            })
            .detach();
        runner::halt(engine, self.id).await
    }
}
