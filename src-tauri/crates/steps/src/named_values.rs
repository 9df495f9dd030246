//! A webhook's headers, and a command's environment.

use filewright_base::definition::{self, scalar_text};
use filewright_base::{Result, Secret, SecretField};
use filewright_template::Template;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

/// Words in the names of values that are credentials.
const TELLING: [&str; 9] = ["auth", "-key", "apikey", "token", "secret", "passw", "passphrase", "-pwd", "cookie"];

/// By name, each a template or a secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema, TS)]
pub struct NamedValues(pub(crate) IndexMap<String, TextOrSecret>);

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(untagged)]
pub enum TextOrSecret {
    Text(Template),
    Secret(SecretField),
}

/// Text under a name such as `X-Api-Key` or `PGPASSWORD` is taken for a secret, and so goes into the vault.
impl<'de> Deserialize<'de> for NamedValues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |(name, json): (String, serde_json::Value)| {
            let words = format!("-{name}").to_lowercase().replace('_', "-");
            let is_telling = (TELLING.iter().any(|word| words.contains(word)) || words.ends_with("-pass"))
                && !words.contains("idempotency");
            let value = match scalar_text(&json) {
                Ok(text) if is_telling && !text.contains("{{") => {
                    Ok(TextOrSecret::Secret(SecretField::Literal(Secret::new(text))))
                }
                _ if json.is_object() => definition::read(json).map(TextOrSecret::Secret),
                _ => definition::read(json).map(TextOrSecret::Text),
            };
            value.map_err(|error| error.at(&name)).map(|value| (name, value))
        };
        IndexMap::<String, serde_json::Value>::deserialize(deserializer)?
            .into_iter()
            .map(read)
            .collect::<Result<_>>()
            .map(Self)
            .map_err(definition::pass_up)
    }
}

impl NamedValues {
    /// `field` is the one that holds them.
    pub fn secrets(&mut self, field: &str) -> impl Iterator<Item = (String, &mut SecretField)> {
        self.0.iter_mut().filter_map(move |(name, value)| match value {
            TextOrSecret::Secret(secret) => Some((format!("{field}/{name}"), secret)),
            TextOrSecret::Text(_) => None,
        })
    }
}
