//! What the desktop shell needs beside its window.

use std::sync::Arc;

use filewright_base::Result;

use super::{Caller, Event, Handle, Run, RunFilter, wire};
use crate::engine::Engine;
use crate::store::{definitions, history};

wire! {
    /// What the tray shows.
    pub struct GetOverview {}

    #[derive(Debug)]
    pub struct Overview {
        pub activity: Activity,
        /// Each one's name, and whether it watches a folder. Those that need a file to be chosen are left out.
        pub runnable: Vec<(String, bool)>,
        pub latest: Vec<Run>,
    }

    #[derive(Copy, Debug, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Activity {
        Idle,
        Busy,
        /// The master switch is off.
        Paused,
        /// An automation has a problem, or its last run failed.
        Failed,
    }

    /// Brings the studio that is open to the front.
    pub struct RaiseStudio {}
}

impl Handle for GetOverview {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Overview> {
        let read =
            |db: &_| Ok((definitions::any_in_trouble(db)?, history::list(db, None, &RunFilter::default(), None, 5)?));
        let ((in_trouble, latest), catalog) = (engine.store.read(read).await?, engine.catalog());
        let activity = match (catalog.settings.is_enabled(), engine.active.is_busy(), in_trouble) {
            (false, ..) => Activity::Paused,
            (_, true, _) => Activity::Busy,
            (.., true) => Activity::Failed,
            _ => Activity::Idle,
        };
        let runnable = catalog.automations.values().filter_map(|saved| {
            let trigger = &saved.definition().ok()?.trigger;
            (trigger.as_file().is_some() || !trigger.needs_file())
                .then(|| (saved.name.clone(), trigger.as_file().is_some()))
        });
        Ok(Overview { activity, runnable: runnable.collect(), latest })
    }
}

impl Handle for RaiseStudio {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        engine.tell(Event::RaiseStudio);
        Ok(())
    }
}
