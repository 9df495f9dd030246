use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de, ser};
use ts_rs::TS;

use crate::{Error, Result};

/// A password, key or token. It cannot be printed or serialized by accident.
#[derive(Clone, PartialEq, Eq, JsonSchema, TS)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    /// The time that it takes does not tell how near `guess` is.
    pub fn is(&self, guess: &str) -> bool {
        subtle::ConstantTimeEq::ct_eq(self.0.as_bytes(), guess.as_bytes()).into()
    }

    /// `text` without this secret in it. Receivers often echo just the token of a `Bearer TOKEN`.
    pub fn redact(&self, text: &str) -> String {
        let token = self.0.split_whitespace().last().filter(|token| token.len() >= 4);
        let pieces = [Some(self.0.as_str()), token].into_iter().flatten().filter(|piece| !piece.is_empty());
        pieces.fold(text.to_owned(), |text, piece| text.replace(piece, "[secret]"))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[secret]")
    }
}

/// A secret in the vault, by name, or the secret itself, which saving moves into the vault.
#[derive(Clone, Debug, PartialEq, Eq, JsonSchema, TS)]
#[serde(untagged)]
pub enum SecretField {
    Stored { secret: String },
    Literal(Secret),
}

impl Serialize for SecretField {
    fn serialize<S: ser::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Stored { secret } => serializer.collect_map([("secret", secret)]),
            Self::Literal(_) => Err(ser::Error::custom("a secret must go into the vault first")),
        }
    }
}

impl<'de> Deserialize<'de> for SecretField {
    // By hand, because serde's own messages quote the value.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let name =
            value.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.get("secret")?.as_str());
        match (value.as_str(), name) {
            (Some(text), _) => Ok(Self::Literal(Secret::new(text))),
            (_, Some(name)) => Ok(Self::Stored { secret: name.to_owned() }),
            _ => Err(de::Error::custom("write the secret as text in quotes, or name one with `{secret: NAME}`")),
        }
    }
}

/// Names that start with this are the engine's own.
pub const RESERVED: char = '#';

/// Where stored secrets come from.
pub trait Secrets: Send + Sync {
    fn named(&self, name: &str) -> Result<Secret, Error>;

    /// Stores the one that its issuer has given in its place. The user's own stays, so saving it again changes nothing.
    fn renew(&self, _field: &SecretField, _secret: Secret) -> Result<(), Error> {
        Ok(())
    }

    /// As it was last renewed.
    fn newest(&self, field: &SecretField) -> Result<Secret, Error> {
        self.reveal(field)
    }

    /// Never one of the engine's own.
    fn of_user(&self, name: &str) -> Result<Secret, Error> {
        if name.starts_with(RESERVED) {
            Err(Error::refused(format!("there is no secret `{name}`")))
        } else {
            self.named(name)
        }
    }

    fn reveal(&self, field: &SecretField) -> Result<Secret, Error> {
        match field {
            SecretField::Stored { secret } => self.of_user(secret),
            SecretField::Literal(secret) => Ok(secret.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_echoed_token_is_redacted_with_or_without_its_scheme() {
        let secret = Secret::new("Bearer abc123");
        assert_eq!(secret.redact("bad Bearer abc123, bad abc123"), "bad [secret], bad [secret]");
    }

    #[test]
    fn a_literal_is_neither_serialized_nor_quoted_in_an_error() {
        assert!(serde_json::to_string(&SecretField::Literal(Secret::new("x"))).is_err());
        assert!(!serde_json::from_str::<SecretField>("90210").unwrap_err().to_string().contains("90210"));
    }
}
