use async_trait::async_trait;
use filewright_base::{Result, Value};
use filewright_template::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Action, Check, Context, Outcome, Traits};

/// Shows a desktop notification while the studio is open. The text goes into the run's log either way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct NotifyStep {
    /// By default, what has happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Template>,
}

#[async_trait]
impl Action for NotifyStep {
    fn traits(&self) -> Traits {
        Traits::REPEATABLE
    }

    fn check(&self, check: &mut Check<'_>) {
        self.text.iter().for_each(|text| check.template("text", text));
    }

    fn in_words(&self) -> String {
        self.text
            .as_ref()
            .map_or_else(|| "Notify me of what happened".to_owned(), |text| format!("Notify me: “{}”", text.in_short()))
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let subject = step.subject(&Default::default())?;
        let usual = || Ok(step.event_in_words(&subject));
        let text = self.text.as_ref().map_or_else(usual, |text| text.render(&step.scope(subject.file.as_ref())))?;
        step.show_detail(|| text.clone());
        if !step.services.is_dry() {
            step.services.notify(&text);
        }
        Ok(Outcome::of(Value::object([("text", text.into())])))
    }
}
