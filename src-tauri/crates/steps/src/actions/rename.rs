use async_trait::async_trait;
use filewright_base::Result;
use filewright_base::definition::is_default;
use filewright_storage::{FileName, IfExists};
use filewright_template::{Part, Template};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::effects::Effect;
use crate::paths::Source;
use crate::{Action, Check, Context, Outcome, Scope, Traits};

/// Gives a file or a folder a new name in the same folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct RenameStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    /// The new name, without `/`.
    pub to: Template,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
}

#[async_trait]
impl Action for RenameStep {
    fn traits(&self) -> Traits {
        Traits { takes_file: self.source.may_be_trigger(), ..Traits::default() }
    }

    fn check(&self, check: &mut Check<'_>) {
        check.required_source(&self.source);
        let advice = "a file that was sent lies in no folder; use a `copy` step with the new name";
        check.require("to", !check.is_sent(&self.source), advice);
        check.template("to", &self.to);
        let has_slash = self.to.parts().iter().any(|part| matches!(part, Part::Text(text) if text.contains('/')));
        check.require("to", !has_slash, "a name has no `/`; to put the file in another folder, use a `move` step");
        check.report(
            "to",
            self.to.as_fixed().filter(|_| !has_slash).map_or(Ok(()), |name| FileName::new(name).map(drop)),
        );
        check.note_file();
    }

    fn in_words(&self) -> String {
        format!("Rename {} to {}", self.source.in_words(), self.to)
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let file = step.file_to_take(&self.source)?;
        let name = FileName::new(self.to.render(&Scope { in_path: true, ..step.scope(Some(&file)) })?)?;
        let target = file.place.sibling(&name);
        step.deliver(
            &target,
            if target == file.place { Effect::Stay(&file) } else { Effect::Move(&file, self.if_exists) },
        )
        .await
    }
}
