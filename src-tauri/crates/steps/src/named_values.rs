//! A webhook's headers, and a command's environment.

use filewright_base::definition::{self, scalar_text};
use filewright_base::{Result, Secret, SecretField};
use filewright_template::Template;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

/// How a word ends in the name of a credential.
const TELLING: &str =
    "auth authorization authentication key token secret password passwd passphrase pwd sshpass cookie";
/// Last words that make it something else: `SORT_KEY`, `X-Auth-Email`.
const HARMLESS: &str =
    "idempotency-key sort-key partition-key routing-key public-key email username file path type method";

/// An ordinary value that is taken for a secret would be blotted out of the step's result.
fn is_credential(name: &str, text: &str) -> bool {
    let name = format!("-{name}").to_lowercase().replace('_', "-");
    let mut words = name.split('-').map(|word| word.trim_end_matches(|last: char| last.is_ascii_digit()));
    words.any(|word| word == "pass" || TELLING.split(' ').any(|ending| word.ends_with(ending)))
        && !HARMLESS.split(' ').any(|last| name.ends_with(&format!("-{last}")))
        && !["", "0", "1", "true", "false", "yes", "no", "on", "off"].contains(&text.to_lowercase().as_str())
        && !text.contains("{{")
}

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
            let value = match scalar_text(&json) {
                Ok(text) if is_credential(&name, &text) => {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_told_from_settings_with_like_names() {
        for name in
            ["Authorization", "X-Api-Key", "X-AuthToken", "PGPASSWORD", "DB_PASS", "API_KEY2", "SECRET_KEY_BASE"]
        {
            assert!(is_credential(name, "abc"), "{name}");
        }
        for name in ["MAX_TOKENS", "GIT_AUTHOR_NAME", "X-Auth-Email", "SORT_KEY", "Idempotency-Key", "PASSWORD_FILE"] {
            assert!(!is_credential(name, "abc"), "{name}");
        }
        assert!(!is_credential("USE_AUTH", "true"));
        for name in ["EMAIL_PASSWORD", "PRIMARY_DB_PASSWORD", "FILE_SERVER_TOKEN"] {
            assert!(is_credential(name, "abc"), "{name}");
        }
    }
}
