//! Reads definitions so that an error names its field, however deep, and the nearest right name.

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value as Json};
use serde_path_to_error::Segment;

use crate::{Error, Result, words};

/// serde passes only a message up from a nested reader, so the field's path rides in front of it.
const AFTER_PATH: char = '\u{1f}';

/// How the names of secret fields end.
const SECRET_FIELDS: [&str; 6] = ["password", "passphrase", "authorization", "token", "_secret", "_key"];

pub fn read<T: DeserializeOwned>(json: Json) -> Result<T> {
    read_beside(json, &[])
}

/// `shared` names fields that were taken out of `json` before, to suggest them too.
fn read_beside<T: DeserializeOwned>(mut json: Json, shared: &[&str]) -> Result<T> {
    let error = loop {
        match serde_path_to_error::deserialize(&json) {
            Ok(read) => return Ok(read),
            Err(error) if mend_case(&mut json, &error).is_none() => break error,
            Err(_) => {}
        }
    };
    if let Some((above, slip)) = slip_at(&json, &error) {
        return Err(above.into_iter().fold(Error::refused(slip), Error::at));
    }
    let (path, message) = (error.path().to_string(), error.inner().to_string());
    let error = match message.split_once(AFTER_PATH) {
        Some(("", message)) => Error::refused(message),
        Some((inner, message)) => Error::refused(message).at(inner),

        None => Error::refused(reworded(&message, shared)),
    };
    Err(if path == "." { error } else { error.at(path) })
}

/// After a slip in YAML, a password can end up as an unknown field's name, which must not be quoted back. This gives
/// the path above that field, and the slip.
fn slip_at(
    json: &Json,
    error: &serde_path_to_error::Error<serde_json::Error>,
) -> Option<(Option<String>, &'static str)> {
    let mut path: Vec<&Segment> = error.path().iter().collect();
    let Segment::Map { key } = path.pop().filter(|_| error.inner().to_string().starts_with("unknown field"))? else {
        return None;
    };
    let fields = path.iter().try_fold(json, |json, segment| match segment {
        Segment::Seq { index } => json.get(index),
        Segment::Map { key } => json.get(key),
        _ => None,
    });
    let mut earlier = fields?
        .as_object()
        .filter(|fields| fields.get(key) == Some(&Json::Null))?
        .keys()
        .take_while(|name| *name != key);
    let slip = match key.contains(':') {
        true => "a field here lacks the space after its `:`",
        false if earlier.any(|name| SECRET_FIELDS.iter().any(|end| name.ends_with(end))) => {
            "a field after a secret has no value; put a secret that holds a comma in quotes"
        }
        false => return None,
    };
    let above = error.path().to_string().strip_suffix(key.as_str())?.trim_end_matches('.').to_owned();
    Some((Some(above).filter(|above| !above.is_empty()), slip))
}

/// Mends a choice that was typed in the other letter case, such as `format: CSV`. `None` if that is not the error.
fn mend_case(json: &mut Json, error: &serde_path_to_error::Error<serde_json::Error>) -> Option<()> {
    let found = error.path().iter().try_fold(json, |json, segment| match segment {
        Segment::Seq { index } => json.get_mut(index),
        Segment::Map { key } => json.get_mut(key),
        _ => None,
    })?;
    let (typed, message) = (found.as_str()?.to_owned(), error.inner().to_string());
    let mut choices =
        message.strip_prefix("unknown variant")?.rsplit_once(", expected")?.1.split('`').skip(1).step_by(2);
    choices.find(|choice| *choice != typed && choice.eq_ignore_ascii_case(&typed)).map(|choice| *found = choice.into())
}

fn reworded(message: &str, shared: &[&str]) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split(" `").next(), quoted.next()) {
        (Some("unknown field"), Some(name)) => {
            format!("unknown field `{name}`{}", words::hint(name, quoted.chain(shared.iter().copied())))
        }
        (Some("unknown variant"), Some(name)) => format!("`{name}` is not a choice here{}", words::hint(name, quoted)),
        (Some("missing field"), Some(name)) => format!("`{name}` is missing"),
        _ => match message.strip_prefix("invalid ").and_then(|message| message.rsplit_once(", expected ")) {
            Some((_, expected)) => format!("this must be {}", in_plain_words(expected)),
            None => message.to_owned(),
        },
    }
}

fn in_plain_words(expected: &str) -> &str {
    match expected {
        "a string" => "text; put it in quotes",
        "a boolean" => "true or false",
        "a sequence" => "a list, such as [a, b]",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "a nonzero u32" | "a nonzero usize" => "a whole number, 1 or more",
        "string or map" => "one of this field's choices, as text",
        other if other == "a map" || other.starts_with("struct ") => "a set of `name: value` fields",
        other => other,
    }
}

/// Hands an error from [`Tagged`] to the reader above it.
pub fn pass_up<E: de::Error>(error: Error) -> E {
    E::custom(format!("{}{AFTER_PATH}{}", error.field.unwrap_or_default(), error.message))
}

/// The fields of something that has a `type`. A derived `#[serde(tag)]` would lose the path in errors.
pub struct Tagged {
    fields: Map<String, Json>,
    shared: Vec<&'static str>,
}

impl<'de> Deserialize<'de> for Tagged {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { fields: Map::deserialize(deserializer)?, shared: Vec::new() })
    }
}

impl Tagged {
    /// Takes out a field that every type has.
    pub fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.shared.push(name);
        read(self.fields.shift_remove(name).unwrap_or_default()).map_err(|error| error.at(name))
    }

    pub fn rest<T: DeserializeOwned>(self) -> Result<T> {
        read_beside(Json::Object(self.fields), &self.shared)
    }

    pub fn unknown_type(found: Option<&str>, known: &[&str]) -> Error {
        match found {
            Some(name) => Error::refused(format!("there is no type `{name}`{}", words::hint(name, known))).at("type"),
            None => Error::refused(format!("`type` is missing{}", words::hint("", known))),
        }
    }
}

/// Defines an enum with one struct for each `type`, as steps, triggers and locations are.
#[macro_export]
macro_rules! tagged {
    ($(#[$meta:meta])* pub enum $name:ident { $($tag:literal => $variant:ident($fields:ty),)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, schemars::JsonSchema, ts_rs::TS)]
        #[serde(tag = "type")]
        #[allow(clippy::large_enum_variant)] // Definitions are few, and are never moved in bulk.
        pub enum $name {
            $(#[serde(rename = $tag)] $variant($fields),)+
        }

        impl $name {
            pub const TYPES: &[&str] = &[$($tag),+];

            pub fn type_name(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $tag,)+
                }
            }

            pub fn from_tagged(mut fields: $crate::definition::Tagged) -> $crate::Result<Self> {
                match fields.take::<String>("type")?.map(|name| name.to_lowercase()).as_deref() {
                    $(Some($tag) => fields.rest().map(Self::$variant),)+
                    other => Err($crate::definition::Tagged::unknown_type(other, Self::TYPES)),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                Self::from_tagged(serde::Deserialize::deserialize(deserializer)?).map_err($crate::definition::pass_up)
            }
        }
    };
}

/// Makes a type with `FromStr` and `Display` a text field in YAML, the schema and TypeScript.
#[macro_export]
macro_rules! text_field {
    ($name:ident, $description:literal) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::definition::scalar_text(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": ["string", "integer", "boolean"], "description": $description})
            }
        }

        impl ts_rs::TS for $name {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &ts_rs::Config) -> String {
                "string".to_owned()
            }

            fn inline(config: &ts_rs::Config) -> String {
                <Self as ts_rs::TS>::name(config)
            }
        }
    };
}

/// Text, or a whole number or boolean that YAML took for more than text.
pub fn scalar_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match Json::deserialize(deserializer)? {
        Json::String(text) => Ok(text),
        Json::Bool(truth) => Ok(truth.to_string()),
        Json::Number(number) if !number.is_f64() => Ok(number.to_string()),
        _ => Err(de::Error::custom("this must be text; put it in quotes")),
    }
}

/// For `skip_serializing_if`: exports leave out what the user did not need to say.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn yes() -> bool {
    true
}

pub fn is_yes(value: &bool) -> bool {
    *value
}
