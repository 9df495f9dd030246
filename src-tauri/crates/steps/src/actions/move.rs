use async_trait::async_trait;
use filewright_base::Result;
use filewright_base::definition::is_default;
use filewright_storage::IfExists;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::effects::Effect;
use crate::paths::Source;
use crate::{Action, Check, Context, Outcome, PathTemplate, Traits};

/// Moves a file or a folder. The source goes only once the target is whole and durable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct MoveStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    pub to: PathTemplate,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
}

#[async_trait]
impl Action for MoveStep {
    fn traits(&self) -> Traits {
        // Within a location, a move is a rename.
        let takes_file = self.source.may_be_trigger();
        Traits { takes_file, reads_file: takes_file && self.to.location().is_some(), ..Traits::default() }
    }

    fn check(&self, check: &mut Check<'_>) {
        check.source_and_target(&self.source, &self.to);
    }

    fn in_words(&self) -> String {
        format!("Move {} to {}", self.source.in_words(), self.to)
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let file = step.file_to_take(&self.source)?;
        step.deliver(&step.target(&self.to, &file)?, Effect::Move(&file, self.if_exists)).await
    }
}
