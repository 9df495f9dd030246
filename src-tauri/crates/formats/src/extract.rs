//! Where the records are in a document.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use filewright_base::{Error, Result, Value, words};
use serde_json_path::{JsonPath, PathElement};

use crate::record::{Blocks, Decoded, Parser};
use crate::unreadable;

#[derive(Clone, Debug, PartialEq)]
pub struct Extract {
    text: String,
    pub(crate) path: Path,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Path {
    /// These can be followed as the file streams by. `each` is a last `[*]`.
    Keys {
        keys: Vec<String>,
        each: bool,
    },
    Query(JsonPath),
}

filewright_base::text_field!(Extract, "JSONPath, such as $.orders[*], or a dotted path, such as orders.order.");

impl FromStr for Extract {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let trimmed = text.trim();
        let bare = trimmed.strip_suffix("[*]").unwrap_or(trimmed);
        let dotted = bare.strip_prefix("$.").or(bare.strip_prefix('$').filter(|rest| rest.is_empty())).unwrap_or(bare);
        let keys: Vec<String> = dotted.split('.').filter(|_| !dotted.is_empty()).map(str::to_owned).collect();
        let path =
            if keys.iter().all(|key| !key.is_empty() && !key.contains(['[', ']', '*'])) {
                Path::Keys { keys, each: bare != trimmed }
            } else {
                let start = if trimmed.starts_with('$') {
                    ""
                } else if trimmed.starts_with('[') {
                    "$"
                } else {
                    "$."
                };
                let query = JsonPath::parse(&format!("{start}{trimmed}"));
                Path::Query(query.map_err(|error| {
                    Error::refused(format!("`{text}` is neither a dotted path nor JSONPath: {error}"))
                })?)
            };
        Ok(Self { text: text.to_owned(), path })
    }
}

impl Extract {
    /// The names that it takes for lists, as `order` in `$.order[*]`.
    pub(crate) fn lists(&self) -> impl Iterator<Item = String> {
        let selects = |at: &usize| !self.text[at + 1..].starts_with(['\'', '"']);
        let brackets = self.text.match_indices('[').map(|(at, _)| at).filter(selects);
        brackets.filter_map(|at| {
            Some(self.text[..at].trim_end_matches([']', '\'', '"']).rsplit(['.', '\'', '"']).next()?.to_owned())
        })
    }
}

impl Display for Extract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// `present` are the names at the level where `keys[level]` was not found.
pub fn missing(keys: &[String], level: usize, present: &[String]) -> Error {
    let place = if level == 0 { "at the top".to_owned() } else { format!("in `{}`", keys[..level].join(".")) };
    unreadable(format!("`extract` finds no `{}` {place}{}", keys[level], words::hint(&keys[level], present)))
}

/// What JSONPath matches in a document that is held whole.
pub struct Matches {
    pub records: Arc<[Value]>,
    pub is_document: bool,
}

impl Matches {
    pub fn of(query: &JsonPath, documents: &[Value]) -> Result<Self> {
        let mut found = Vec::new();
        for document in documents {
            // The library's numbers would lose digits, so it only says where the matches are.
            let theirs = serde_json::to_value(document)?;
            for path in query.query_located(&theirs).locations() {
                let matched = path.iter().try_fold(document, |value, element| match (value, element) {
                    (Value::List(items), PathElement::Index(index)) => items.get(*index),
                    (value, element) => value.get(element.as_name()?),
                });
                found.extend(matched.cloned());
            }
        }
        // A filter may rightly match nothing. Anything else that does has a wrong name in it.
        let text = query.to_string().replace("...", "..");
        Ok(match &found[..] {
            [] if !text.contains('?') => return Err(unreadable(format!("`extract` finds nothing at {text}"))),
            [Value::List(items)] if !text.ends_with("[*]") => Self { records: items.clone(), is_document: false },
            [Value::List(_), ..] if !text.ends_with(']') => {
                let items =
                    |found: &Value| if let Value::List(items) = found { items.to_vec() } else { vec![found.clone()] };
                Self { records: found.iter().flat_map(items).collect(), is_document: false }
            }
            _ => Self {
                records: found.into(),
                is_document: !text.contains(['?', '*', ':', ',']) && !text.contains(".."),
            },
        })
    }
}

impl Parser for Matches {
    fn blocks(self: Arc<Self>) -> Result<Blocks> {
        const RECORDS: usize = 1024;
        let block = |start: usize, records: &[Value]| {
            Ok(Decoded::of(records[start..].iter().take(RECORDS).cloned(), start as u64))
        };
        Ok(Box::new((0..self.records.len()).step_by(RECORDS).map(move |start| block(start, &self.records))))
    }

    fn is_document(&self) -> bool {
        self.is_document
    }
}
