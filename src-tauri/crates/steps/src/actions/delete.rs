use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Result, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::paths::Source;
use crate::{Action, Change, Check, Context, Outcome, Traits};

/// Deletes a file, or a folder with all that is in it. Succeeds when it is already gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct DeleteStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
}

#[async_trait]
impl Action for DeleteStep {
    fn traits(&self) -> Traits {
        Traits { takes_file: self.source.may_be_trigger(), ..Traits::default() }
    }

    fn check(&self, check: &mut Check<'_>) {
        check.required_source(&self.source);
    }

    fn in_words(&self) -> String {
        format!("Delete {}", self.source.in_words())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let file = step.file_to_take(&self.source)?;
        step.show_path(&file.place);
        step.delete(&file.place).await?;
        Ok(Outcome { result: Value::object([("path", file.place.to_string().into())]), change: Change::Deleted(file) })
    }
}
