use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Result, Value};
use filewright_storage::{Content, Kind};
use ring::digest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::paths::Source;
use crate::{Action, Check, Context, Outcome, Traits};

/// Looks at a file. Its result is `exists`, `size`, `modified`, `mime` and `hash`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct InspectStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hash: Option<Hash>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Hash {
    Sha256,
    Md5,
}

impl Hash {
    async fn of(self, mut content: Content) -> Result<String> {
        let (mut sha256, mut md5) = (digest::Context::new(&digest::SHA256), md5::Context::new());
        while let Some(chunk) = content.next().await? {
            if self == Self::Sha256 { sha256.update(&chunk) } else { md5.consume(&chunk) }
        }
        Ok(if self == Self::Sha256 { hex::encode(sha256.finish()) } else { hex::encode(*md5.finalize()) })
    }
}

#[async_trait]
impl Action for InspectStep {
    fn traits(&self) -> Traits {
        Traits { reads_file: self.hash.is_some() && self.source.may_be_trigger(), ..Traits::PURE }
    }

    fn check(&self, check: &mut Check<'_>) {
        check.required_source(&self.source);
    }

    fn in_words(&self) -> String {
        format!("Look at {}{}", self.source.in_words(), if self.hash.is_some() { " and take its checksum" } else { "" })
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let file = step.required_file(&self.source)?;
        step.show_path(&file.place);
        step.require_real(&file.place)?;
        let source = step.source(&file.place);
        let found = step.files().look(source).await?;
        let hash = match self.hash.zip(found.filter(|meta| meta.kind == Kind::File)) {
            Some((hash, meta)) => Some(hash.of(step.files().content(source, meta.version).await?).await?),
            None => None,
        };
        let mime = |kind: Kind| match kind {
            Kind::Folder => "inode/directory",
            _ => mime_guess::from_path(file.place.path.as_str()).first_raw().unwrap_or("application/octet-stream"),
        };
        let facts = [
            ("exists", Some(Value::Bool(found.is_some()))),
            ("size", found.map(|meta| Value::Number(meta.version.size as f64))),
            ("modified", found.and_then(|meta| meta.version.time()).map(|time| format!("{time:.3}").into())),
            ("mime", found.map(|meta| mime(meta.kind).into())),
            ("hash", hash.map(Value::from)),
        ];
        Ok(Outcome::of(Value::object(facts.map(|(name, value)| (name, value.unwrap_or_default())))))
    }
}
