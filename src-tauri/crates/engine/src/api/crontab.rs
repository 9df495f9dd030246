//! Moving over from cron.

use std::sync::Arc;

use filewright_base::{Error, Result};
use serde_json::json;

use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::model::{Crontab, yaml};

const MOST_LINES: usize = 10_000;

wire! {
    /// Nothing is saved.
    pub struct FromCrontab {
        pub text: String,
    }

    pub struct ConvertedCrontab {
        /// A workspace file for `apply`, with a paused automation for each job. Their names are all new.
        pub workspace: String,
        /// The lines that were left out, and why.
        pub warnings: Vec<String>,
    }
}

impl Handle for FromCrontab {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<ConvertedCrontab> {
        if self.text.lines().count() > MOST_LINES {
            return Err(Error::refused(format!("a crontab is limited to {MOST_LINES} lines")));
        }
        let catalog = engine.catalog();
        let Crontab { automations, warnings, .. } = Crontab::read(&self.text, |name| catalog.find(name).is_some());
        if automations.is_empty() {
            let cause = warnings.first().map(|first| format!("; {first}")).unwrap_or_default();
            return Err(Error::refused(format!("this crontab has no job to import{cause}")));
        }
        Ok(ConvertedCrontab { workspace: yaml::write(&json!({"version": 1, "automations": automations}))?, warnings })
    }
}
