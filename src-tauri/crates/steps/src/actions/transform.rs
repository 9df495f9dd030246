use async_trait::async_trait;
use filewright_base::Result;
use filewright_template::Expression;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Action, Change, Check, Context, Outcome, Traits};

/// Replaces `data` for the steps after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TransformStep {
    pub expression: Expression,
}

#[async_trait]
impl Action for TransformStep {
    fn traits(&self) -> Traits {
        Traits::PURE
    }

    fn check(&self, check: &mut Check<'_>) {
        check.expression("expression", &self.expression);
    }

    fn in_words(&self) -> String {
        format!("Replace the data with {}", self.expression.in_short())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        Ok(Outcome { result: self.expression.value(&step.scope(step.previous()))?, change: Change::Data })
    }
}
