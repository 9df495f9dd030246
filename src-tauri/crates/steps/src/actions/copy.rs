use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Error, Result};
use filewright_storage::{IfExists, Kind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::effects::Effect;
use crate::paths::Source;
use crate::{Action, Check, Context, Outcome, PathTemplate, Traits};

const MOST_APPENDED_BYTES: u64 = 64 << 20;

/// Copies a file or a folder, within a location or to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct CopyStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    pub to: PathTemplate,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
    /// Adds the file's bytes to the end of the target, and makes that if it is missing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub append: bool,
    /// Leaves out a file of no bytes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip_empty: bool,
}

#[async_trait]
impl Action for CopyStep {
    fn traits(&self) -> Traits {
        Traits { reads_file: self.source.may_be_trigger(), ..Traits::default() }
    }

    fn check(&self, check: &mut Check<'_>) {
        check.source_and_target(&self.source, &self.to);
        check.append(self.append, self.if_exists);
    }

    fn in_words(&self) -> String {
        format!("{} {} to {}", if self.append { "Add" } else { "Copy" }, self.source.in_words(), self.to)
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let file = step.required_file(&self.source)?;
        let target = step.target(&self.to, &file)?;
        if self.skip_empty {
            step.require_real(&file.place)?;
            let found = step.files().look(step.source(&file.place)).await?;
            if found.is_some_and(|meta| meta.kind == Kind::File && meta.version.size == 0) {
                return Ok(Outcome::delivered(step.leave_unwritten(&target)));
            }
        }
        let effect = match self.append {
            true if target == file.place => return Err(Error::failed(format!("{target} cannot be added to itself"))),
            true => Effect::Append { preamble: &[], bytes: step.bytes_of(&file.place, MOST_APPENDED_BYTES).await? },
            false => Effect::Copy(&file, self.if_exists),
        };
        step.deliver(&target, effect).await
    }
}
