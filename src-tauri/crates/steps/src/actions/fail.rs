use async_trait::async_trait;
use filewright_base::{Error, Result};
use filewright_template::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Action, Check, Context, Outcome, Traits};

/// Fails the run, or the line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct FailStep {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<Template>,
}

#[async_trait]
impl Action for FailStep {
    fn traits(&self) -> Traits {
        Traits::PURE
    }

    fn check(&self, check: &mut Check<'_>) {
        self.message.iter().for_each(|message| check.template("message", message));
    }

    fn in_words(&self) -> String {
        self.message.as_ref().map_or_else(|| "Fail".to_owned(), |message| format!("Fail with “{}”", message.in_short()))
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let message = self.message.as_ref().map(|message| message.render(&step.scope(step.previous()))).transpose()?;
        Err(Error::failed(message.unwrap_or_else(|| format!("the step `{}` failed it on purpose", step.id))))
    }
}
