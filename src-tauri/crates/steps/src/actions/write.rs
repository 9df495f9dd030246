use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Error, Result};
use filewright_formats::Encoding;
use filewright_storage::IfExists;
use filewright_template::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::effects::Effect;
use crate::{Action, Check, Context, Outcome, PathTemplate, Traits};

const NEEDS_A_NAME: &str = "the path must end with the file's name";

/// Writes text to a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct WriteStep {
    pub path: PathTemplate,
    pub content: Template,
    /// Adds to the end of the file, and makes it if it is missing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub append: bool,
    /// Writes nothing when the content is empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip_empty: bool,
    /// By default, UTF-8.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encoding: Encoding,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
}

#[async_trait]
impl Action for WriteStep {
    fn traits(&self) -> Traits {
        Traits::default()
    }

    fn check(&self, check: &mut Check<'_>) {
        check.path("path", &self.path);
        check.require("path", !self.path.is_folder(), NEEDS_A_NAME);
        check.template("content", &self.content);
        check.append(self.append, self.if_exists);
        check.note_file();
    }

    fn in_words(&self) -> String {
        format!("{} {}", if self.append { "Add text to" } else { "Write" }, self.path)
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let (target, false) = step.new_path(&self.path)? else { return Err(Error::failed(NEEDS_A_NAME)) };
        let text = self.content.render(&step.scope(step.previous()))?;
        step.show_detail(|| text.clone());
        if self.skip_empty && text.is_empty() {
            return Ok(Outcome::made(step.leave_unwritten(&target)));
        }
        let (mark, bytes) = (self.encoding.byte_order_mark(), self.encoding.encode(&text)?);
        let effect = if self.append {
            Effect::Append { preamble: mark, bytes }
        } else {
            Effect::Write([mark, &bytes].concat(), self.if_exists)
        };
        step.deliver(&target, effect).await
    }
}
