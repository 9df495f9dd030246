//! Starting work, and waiting for it.

use std::sync::Arc;

use filewright_base::{Code, Error, Result, words};
use filewright_storage::{Locations, Place, Version};
use indexmap::IndexMap;

use super::{AutomationState, Caller, Handle, RunDetail, ShowRun, StartedBy, wire};
use crate::engine::Engine;
use crate::model::Automation;
use crate::store::Durability;
use crate::store::runs::{self, Arrival};
use crate::{queue, runner, triggers};

wire! {
    /// Goes on with interrupted runs, looks at the source, waits out `settle` and works off the queue.
    pub struct Poll {
        pub name: String,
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
        pub params: IndexMap<String, String>,
    }

    /// Waits for the end of a run that `start_run` began, and goes on with it if it was cut off.
    pub struct FinishRun {
        pub id: i64,
    }
}

impl Handle for Poll {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<Polled> {
        let saved = engine.catalog().automation(&self.name)?;
        let id = saved.id;
        if saved.is_active() {
            let by_hand = runner::resume_by_hand(engine, id).await?;
            let looks = async {
                if let Some(settled) = triggers::look(engine, &saved).await?.all_settled {
                    engine.clock.sleep_until(settled).await;
                    triggers::look(engine, &saved).await?;
                }
                Ok(())
            };
            queue::wake(engine, id);
            let looked = engine.unless_stopping(looks).await;
            let worked = queue::worked_off(engine, id).await;
            futures::future::try_join_all(by_hand).await?;
            looked.and(worked)?;
        }
        let (failed, last_error) = engine.store.read(move |db| runs::failed_since(db, id, caller.asked_at)).await?;
        Ok(Polled { failed, last_error, state: saved.state })
    }
}

impl Handle for StartRun {
    async fn handle(self, engine: &Arc<Engine>, Caller { id: request, .. }: Caller) -> Result<i64> {
        if let Some(id) = engine.store.read(move |db| runs::for_request(db, request)).await? {
            return Ok(id);
        }
        let saved = engine.catalog().automation(&self.name)?;
        let automation = saved.definition()?;
        if let Some(name) = self.params.keys().find(|name| !automation.params.contains_key(*name)) {
            return Err(Error::refused(format!(
                "`{}` has no parameter `{name}`{}",
                self.name,
                words::hint(name, automation.params.keys())
            )));
        }
        let file = engine.unless_stopping(find_file(engine, &automation, self.file.as_deref())).await?;
        let (params, at) = (self.params, engine.clock.now());
        let arrival =
            Arrival { automation: saved.id, started_by: StartedBy::Manual, file, params, request: Some(request), at };
        let id = engine.store.write(Durability::Flushed, move |db| runs::enqueue(db, &arrival)).await?;
        drop(runner::by_hand(engine, id));
        Ok(id)
    }
}

async fn find_file(engine: &Engine, automation: &Automation, path: Option<&str>) -> Result<Option<(Place, Version)>> {
    let Some(path) = path else {
        let needs_one = automation.trigger.as_file().is_some() || automation.trigger.read().is_some();
        let advice = format!("`{}` works on a file; say which with --file", automation.name);
        return if needs_one { Err(Error::refused(advice)) } else { Ok(None) };
    };
    let place = Place::parse(path, automation.home_location())?;
    let found = engine
        .storage(&place.location)?
        .stat(&place.path)
        .await
        .map_err(|error| error.during(format!("cannot look at {place}")))?;
    let meta = found.ok_or_else(|| Error::new(Code::Missing, format!("there is no file {place}")))?;
    match meta.kind {
        filewright_storage::Kind::File => Ok(Some((place, meta.version))),
        _ => Err(Error::refused(format!("{place} is not a file"))),
    }
}

impl Handle for FinishRun {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<RunDetail> {
        runner::by_hand(engine, self.id).await?;
        ShowRun { id: self.id }.handle(engine, caller).await
    }
}
