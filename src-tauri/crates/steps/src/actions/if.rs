use async_trait::async_trait;
use filewright_base::{Result, Value};
use filewright_template::Expression;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Action, Change, Check, Context, Outcome, Step, Traits};

/// Runs one list of steps or the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct IfStep {
    pub condition: Expression,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Step>,
    #[serde(default, rename = "else", skip_serializing_if = "Vec::is_empty")]
    pub otherwise: Vec<Step>,
}

#[async_trait]
impl Action for IfStep {
    fn traits(&self) -> Traits {
        Traits::PURE
    }

    fn check(&self, check: &mut Check<'_>) {
        check.expression("condition", &self.condition);
    }

    fn in_words(&self) -> String {
        format!("If {}", self.condition.in_short())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let holds = self.condition.holds(&step.scope(step.previous()))?;
        Ok(Outcome {
            result: Value::Bool(holds),
            change: Change::Enter(if holds { "then" } else { "else" }.to_owned()),
        })
    }

    fn branches(&self) -> Vec<(&'static str, &[Step])> {
        vec![("then", &self.then), ("else", &self.otherwise)]
    }

    fn branches_mut(&mut self) -> Vec<&mut [Step]> {
        vec![&mut self.then, &mut self.otherwise]
    }
}
