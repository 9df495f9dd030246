//! An API may answer a login with a token for the next steps. The history hides it, and the journal seals it.

use filewright_base::{Result, Secret, Value};

use crate::vault::Vault;

const MOST: usize = 16;
const SHORTEST: usize = 6;
const SEALED_AS: &str = "#result";

/// The latest that a walk has come by.
#[derive(Clone, Default)]
pub struct Tokens(Vec<Secret>);

impl Tokens {
    pub fn learn(&mut self, answer: &Value) {
        if let Value::List(items) = answer {
            return items.iter().for_each(|item| self.learn(item));
        }
        let Value::Object(fields) = answer else { return };
        for (name, value) in fields.iter() {
            let is_token =
                name.get(name.len().saturating_sub(5)..).is_some_and(|end| end.eq_ignore_ascii_case("token"));
            match value {
                Value::Text(text)
                    if is_token && text.len() >= SHORTEST && !self.0.iter().any(|known| known.expose() == text) =>
                {
                    self.0.insert(0, Secret::new(text.as_str()));
                    self.0.truncate(MOST);
                }
                _ => self.learn(value),
            }
        }
    }

    pub fn hide(&self, text: String) -> String {
        self.0.iter().fold(text, |text, token| token.redact(&text))
    }

    /// A result as the journal holds it, and whether that is sealed.
    pub fn seal(&self, vault: &Vault, json: String) -> (String, bool) {
        match self.0.iter().any(|token| json.contains(token.expose())) {
            // Without the key, which the webhook's signature has just used, the result is rather lost than bare.
            true => (vault.seal(SEALED_AS, &Secret::new(json)).map(hex::encode).unwrap_or_default(), true),
            false => (json, false),
        }
    }
}

pub fn unseal(vault: &Vault, sealed: &str) -> Result<Secret> {
    vault.unseal(SEALED_AS, hex::decode(sealed).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_inside_a_list_is_hidden() {
        let mut tokens = Tokens::default();
        tokens.learn(&Value::from_json(br#"{"data": [{"access_token": "abcdef"}]}"#).unwrap());
        assert_eq!(tokens.hide("Bearer abcdef".to_owned()), "Bearer [secret]");
    }
}
