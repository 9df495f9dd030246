//! The list of automations, and the switches on each.

use std::sync::Arc;

use filewright_base::Result;
use jiff::Timestamp;

use super::{Caller, Handle, RunStatus, wire};
use crate::engine::Engine;
use crate::store::{definitions, history, schedules};
use crate::triggers::schedule::times_left;
use crate::vault;

wire! {
    #[derive(Copy, Debug, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum AutomationState {
        Active,
        Paused,
        AutoPaused,
        Finished,
    }

    pub struct ListAutomations {}

    pub struct AutomationSummary {
        pub id: i64,
        pub name: String,
        pub description: String,
        pub tags: Vec<String>,
        /// With their usual values.
        pub params: Vec<(String, String)>,
        pub state: AutomationState,
        pub trigger_type: String,
        /// In words.
        pub trigger: String,
        /// The folder that it watches.
        pub folder: Option<String>,
        #[ts(as = "Option<String>")]
        pub next_run: Option<Timestamp>,
        #[ts(as = "Option<String>")]
        pub last_checked: Option<Timestamp>,
        pub problem: Option<String>,
        /// Newest first.
        pub recent: Vec<RunTick>,
    }

    pub struct RunTick {
        pub id: i64,
        pub status: RunStatus,
    }

    /// Runs that are going finish, and the queue is kept.
    pub struct Pause {
        pub name: String,
    }

    pub struct Resume {
        pub name: String,
    }

    /// Halts its runs. Its history and its files stay.
    pub struct Remove {
        pub name: String,
    }

    /// Makes a new signing secret, and answers with it.
    pub struct Rotate {
        pub name: String,
    }
}

impl Handle for ListAutomations {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<AutomationSummary>> {
        let (catalog, now) = (engine.catalog(), engine.clock.now());
        let ids: Vec<i64> = catalog.automations.keys().copied().collect();
        let read = move |db: &_| {
            ids.into_iter()
                .map(|id| Ok((definitions::health(db, id)?, history::recent(db, id)?, schedules::position(db, id)?)))
                .collect()
        };
        let stored: Vec<_> = engine.store.read(read).await?;
        let summaries =
            catalog.automations.values().zip(stored).map(|(saved, ((last_checked, problem), recent, position))| {
                let automation = saved.definition()?;
                let next = |after: Timestamp| {
                    let schedule = automation.trigger.as_schedule()?;
                    Some(
                        times_left(schedule, &schedule.in_zone(automation.zone(), position.saved), position, after)
                            .next(),
                    )
                };
                let (is_finished, next_run) = (next(position.reached) == Some(None), next(position.reached).flatten());
                Ok(AutomationSummary {
                    id: saved.id,
                    name: saved.name.clone(),
                    description: automation.description.clone(),
                    tags: automation.tags.clone(),
                    params: automation.params.clone().into_iter().collect(),
                    state: if is_finished && saved.state == AutomationState::Active {
                        AutomationState::Finished
                    } else {
                        saved.state
                    },
                    trigger_type: automation.trigger.type_name().to_owned(),
                    trigger: automation.trigger_in_words(),
                    folder: automation.watched()?.map(|(_, folder)| folder.to_string()),
                    // A time that has passed will run late, or be recorded as missed.
                    next_run: next_run
                        .filter(|_| saved.is_active)
                        .and_then(|first| if first > now { Some(first) } else { next(now).flatten() }),
                    last_checked,
                    problem: engine
                        .store
                        .trouble()
                        .map(|error| error.message)
                        .or(problem)
                        .or_else(|| super::sending::listener_problem(engine, &automation)),
                    recent,
                })
            });
        summaries.collect()
    }
}

async fn set_state(engine: &Engine, name: &str, state: AutomationState) -> Result<()> {
    let (mut edit, saved, now) = (engine.edit().await, engine.catalog().automation(name)?, engine.clock.now());
    if saved.state != state {
        edit.audit(if state == AutomationState::Active { "automation.resumed" } else { "automation.paused" }, name);
    }
    edit.save(move |db| definitions::set_state(db, saved.id, state, now)).await
}

impl Handle for Pause {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        set_state(engine, &self.name, AutomationState::Paused).await
    }
}

impl Handle for Resume {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        set_state(engine, &self.name, AutomationState::Active).await
    }
}

impl Handle for Remove {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        let (mut edit, id, now) =
            (engine.edit().await, engine.catalog().automation(&self.name)?.id, engine.clock.now());
        edit.audit("automation.removed", &self.name);
        engine.active.halt_all_of(id);
        edit.save(move |db| {
            definitions::remove_automation(db, id, now).and_then(|()| definitions::drop_unused_secrets(db))
        })
        .await?;
        // One may have begun in between. None can begin from here on.
        engine.active.halt_all_of(id);
        Ok(())
    }
}

impl Handle for Rotate {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<String> {
        renew_secret(engine, &self.name, vault::signing_secret_name, "automation.signing-secret.rotated").await
    }
}

pub(super) async fn renew_secret(
    engine: &Engine,
    automation: &str,
    name: fn(i64) -> String,
    action: &'static str,
) -> Result<String> {
    let (mut edit, secret) = (engine.edit().await, vault::new_secret()?);
    edit.audit(action, automation);
    let name = name(engine.catalog().automation(automation)?.id);
    let sealed = engine.vault.seal(&name, &secret)?;
    edit.save(move |db| definitions::put_secret(db, &name, &sealed, false)).await?;
    Ok(secret.expose().to_owned())
}
