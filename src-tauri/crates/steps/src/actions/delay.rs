use async_trait::async_trait;
use filewright_base::{Duration, Result, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Action, Change, Check, Context, Outcome, Traits};

const LONGEST: Duration = Duration::from_millis(7 * 86_400_000);

/// Waits. The wait survives a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct DelayStep {
    /// Up to 7 days.
    pub r#for: Duration,
}

#[async_trait]
impl Action for DelayStep {
    fn traits(&self) -> Traits {
        Traits::default()
    }

    fn check(&self, check: &mut Check<'_>) {
        check.require("for", self.r#for <= LONGEST, "the limit is 7 days");
    }

    fn in_words(&self) -> String {
        format!("Wait {}", self.r#for.in_words())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let until = step.services.clock().after(self.r#for.get());
        Ok(Outcome { result: Value::object([("until", format!("{until:.3}").into())]), change: Change::Wait(until) })
    }
}
