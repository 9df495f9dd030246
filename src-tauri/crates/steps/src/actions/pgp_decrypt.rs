use async_trait::async_trait;
use filewright_base::Result;
use filewright_base::definition::is_default;
use filewright_packing::pgp::Opening;
use filewright_storage::IfExists;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::paths::Source;
use crate::{Action, Check, Context, Outcome, PathTemplate, Traits};

/// Decrypts a PGP message. Nothing is published unless its checks pass, and the source stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct PgpDecryptStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    /// A private key, by its name in the Library.
    pub key: String,
    /// By default beside the source, without its `.pgp`, `.gpg` or `.asc`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<PathTemplate>,
    /// The sender's key. A message without its good signature fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verify_with: Option<String>,
    /// Takes a message that has no integrity check, as very old tools make.
    #[serde(default, skip_serializing_if = "is_default")]
    pub allow_unprotected: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
}

#[async_trait]
impl Action for PgpDecryptStep {
    fn traits(&self) -> Traits {
        Traits::making_from(&self.source)
    }

    fn check(&self, check: &mut Check<'_>) {
        check.source_and_any_target(&self.source, self.to.as_ref());
        check.key("key", &self.key);
        self.verify_with.iter().for_each(|key| check.key("verify_with", key));
    }

    fn in_words(&self) -> String {
        let signed = self.verify_with.as_ref().map(|key| format!(", if signed by {key}")).unwrap_or_default();
        format!("Decrypt {} with {}{signed}", self.source.in_words(), self.key)
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let (file, library) = (step.required_file(&self.source)?, step.services.library());
        let target = step.target_or_beside(self.to.as_ref(), &file, file.name_without(&[".pgp", ".gpg", ".asc"]))?;
        let (signer, now) =
            (self.verify_with.as_deref().map(|key| library.key(key)).transpose()?, step.services.clock().now());
        let opening =
            Opening { recipient: library.key(&self.key)?, signer, allow_unprotected: self.allow_unprotected, now };
        opening.check()?;
        step.make_from("decrypt", &file.place, &target, self.if_exists, move |mut from, size, to| {
            opening.open(&mut from, size, to)
        })
        .await
    }
}
