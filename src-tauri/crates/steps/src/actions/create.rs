use async_trait::async_trait;
use filewright_base::Result;
use filewright_base::definition::is_default;
use filewright_storage::IfExists;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::effects::Effect;
use crate::{Action, Check, Context, Outcome, PathTemplate, Traits};

/// Makes an empty file, or a folder if the path ends with `/`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct CreateStep {
    pub path: PathTemplate,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
}

#[async_trait]
impl Action for CreateStep {
    fn traits(&self) -> Traits {
        Traits::default()
    }

    fn check(&self, check: &mut Check<'_>) {
        check.path("path", &self.path);
        check.note_file();
    }

    fn in_words(&self) -> String {
        format!("Create the {} {}", if self.path.is_folder() { "folder" } else { "empty file" }, self.path)
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let (target, is_folder) = step.new_path(&self.path)?;
        step.deliver(&target, if is_folder { Effect::MakeFolder } else { Effect::Write(Vec::new(), self.if_exists) })
            .await
    }
}
