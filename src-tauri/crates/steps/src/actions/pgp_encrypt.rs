use async_trait::async_trait;
use filewright_base::Result;
use filewright_base::definition::{self, is_default, is_yes};
use filewright_packing::pgp::Sealing;
use filewright_storage::IfExists;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::paths::Source;
use crate::{Action, Check, Context, Outcome, PathTemplate, Traits};

/// Encrypts a file to a PGP key. The source stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct PgpEncryptStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    /// The recipient's, by its name in the Library.
    pub key: String,
    /// By default beside the source, with `.pgp` added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<PathTemplate>,
    /// Text that is safe to paste or mail. Binary is a quarter smaller.
    #[serde(default = "definition::yes", skip_serializing_if = "is_yes")]
    pub armor: bool,
    /// A private key of your own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sign_with: Option<String>,
    /// Makes text much smaller, and the step slower.
    #[serde(default, skip_serializing_if = "is_default")]
    pub compress: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
}

#[async_trait]
impl Action for PgpEncryptStep {
    fn traits(&self) -> Traits {
        Traits::making_from(&self.source)
    }

    fn check(&self, check: &mut Check<'_>) {
        check.source_and_any_target(&self.source, self.to.as_ref());
        check.key("key", &self.key);
        self.sign_with.iter().for_each(|key| check.key("sign_with", key));
    }

    fn in_words(&self) -> String {
        let signed = self.sign_with.as_ref().map(|key| format!(", signed by {key}")).unwrap_or_default();
        format!("Encrypt {} for {}{signed}", self.source.in_words(), self.key)
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let (file, library) = (step.required_file(&self.source)?, step.services.library());
        let (name, signer) = (file.name(), self.sign_with.as_deref().map(|key| library.key(key)).transpose()?);
        let target = step.target_or_beside(self.to.as_ref(), &file, format!("{name}.pgp"))?;
        let (armor, compress, now) = (self.armor, self.compress, step.services.clock().now());
        let sealing = Sealing { recipient: library.key(&self.key)?, signer, armor, compress, now };
        sealing.check()?;
        step.make_from("encrypt", &file.place, &target, self.if_exists, move |mut from, _, to| {
            sealing.seal(&name, &mut from, to)
        })
        .await
    }
}
