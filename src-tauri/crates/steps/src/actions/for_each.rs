use async_trait::async_trait;
use filewright_base::{Result, Value};
use filewright_template::Expression;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Action, Change, Check, Context, Outcome, Step, Traits};

/// Runs its steps once for each item, which is `data`. A pass that fails ends it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ForEachStep {
    /// A list, one value, or nothing.
    pub items: Expression,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

#[async_trait]
impl Action for ForEachStep {
    fn traits(&self) -> Traits {
        Traits::PURE
    }

    fn check(&self, check: &mut Check<'_>) {
        check.expression("items", &self.items);
    }

    fn in_words(&self) -> String {
        format!("For each item of {}", self.items.in_short())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let items = match self.items.evaluate(&step.scope(step.previous()))? {
            Some(Value::List(items)) => items,
            Some(Value::Null) | None => [].into(),
            Some(item) => [item].into(),
        };
        Ok(Outcome { result: Value::List(items), change: Change::Repeat("steps".to_owned()) })
    }

    fn branches(&self) -> Vec<(&'static str, &[Step])> {
        vec![("steps", &self.steps)]
    }

    fn branches_mut(&mut self) -> Vec<&mut [Step]> {
        vec![&mut self.steps]
    }
}
