mod calls;
mod files;
mod machine;
mod surface;

use async_trait::async_trait;
use filewright_base::{Duration, Error, Result, Value};
use filewright_template::Variables;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use ts_rs::TS;

use self::calls::Host;
use self::machine::Machine;
pub use self::machine::{SyntaxMistake, check_syntax};
pub use self::surface::SURFACE;
use crate::making::Awaited;
use crate::{Action, Check, Context, Outcome, Traits};

const USUAL_TIMEOUT: Duration = Duration::from_millis(60 * 60 * 1000);

/// Runs JavaScript. Its last value is the result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ScriptStep {
    /// It takes no {{ }}, and sees the variables under their own names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// In place of `code`: the name of a saved one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    /// By default, 1h.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Duration>,
}

#[async_trait]
impl Action for ScriptStep {
    fn traits(&self) -> Traits {
        Traits::ONCE
    }

    fn check(&self, check: &mut Check<'_>) {
        check.require(
            "code",
            self.code.is_some() != self.script.is_some(),
            "give either `code` or the name of a saved `script`",
        );
        check.require("code", self.code.as_ref().is_none_or(|code| !code.trim().is_empty()), "write the script");
        self.code.iter().for_each(|code| check.report("code", check_syntax(code).map_err(Error::from)));
        self.script.iter().for_each(|name| check.script("script", name));
    }

    fn in_words(&self) -> String {
        self.script.as_ref().map_or_else(|| "Run a script".to_owned(), |name| format!("Run the script {name}"))
    }

    fn code(&self) -> Option<String> {
        self.code.clone()
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let code = self
            .script
            .as_ref()
            .map_or_else(|| Ok(self.code.clone().unwrap_or_default()), |name| step.services.library().script(name))?;
        if step.services.is_dry() {
            return Ok(Outcome::unknown());
        }
        step.begin_once().await?;
        let (scope, awaited, (caller, mut calls)) = (step.scope(step.previous()), Awaited::default(), mpsc::channel(1));
        let variables = scope.names().iter().filter_map(|name| Some((*name, scope.get(name)?)));
        let run_id = ("RunID", Value::from(step.facts.run.to_string()));
        let machine = Machine { variables: variables.chain([run_id]).collect(), caller, abandoned: awaited.watch() };
        let (mut host, limit) = (Host::new(step), self.timeout.unwrap_or(USUAL_TIMEOUT));
        let serve = async {
            let running = tokio::task::spawn_blocking(move || machine.run(&code));
            while let Some((call, answer)) = calls.recv().await {
                let _ = answer.send(host.answer(call).await);
            }
            running.await?
        };
        let late = |_| {
            Err(Error::failed(format!(
                "the script took longer than its `timeout`, {}, and was ended",
                limit.in_words()
            )))
        };
        let ended = tokio::time::timeout(limit.get(), serve).await.unwrap_or_else(late);
        let change = host.rewritten.take().map(crate::Change::Produced).unwrap_or_default();
        host.conclude(ended).map(|result| Outcome { result, change })
    }
}
