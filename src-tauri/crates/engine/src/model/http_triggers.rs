//! The triggers that other programs call.

use filewright_base::Size;
use filewright_base::definition::{self, is_default, is_yes};
use filewright_formats::ReadOptions;
use filewright_steps::PathTemplate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::trigger::present;
use super::{Extensions, FileTrigger, Rule, Scan};

/// Fires for each file that is sent from the studio, by `filewright send`, or over HTTP.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct UploadTrigger {
    /// Its name in URLs. By default, one made from the automation's name when first saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slug: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extensions: Extensions,
    /// By default, 10 GB.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_size: Option<Size>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scan: Option<Scan>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub read: Option<ReadOptions>,
}

impl UploadTrigger {
    pub(crate) fn max_size(&self) -> Size {
        self.max_size.unwrap_or(Size(10 << 30))
    }
}

/// Fires once for each version of a file that a program announces over HTTP.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ApiTrigger {
    /// Its name in URLs. By default, one made from the automation's name when first saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slug: Option<String>,
    /// The file must be in it, at any depth.
    pub folder: PathTemplate,
    /// All must hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Vec<Rule>,
    /// If false, files that are announced during a run are recorded as skipped.
    #[serde(default = "definition::yes", skip_serializing_if = "is_yes")]
    pub queue: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scan: Option<Scan>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub read: Option<ReadOptions>,
}

impl ApiTrigger {
    /// A file trigger that would take the same files.
    pub(crate) fn selection(&self) -> FileTrigger {
        FileTrigger { recursive: true, filter: self.filter.clone(), ..FileTrigger::on(self.folder.clone()) }
    }
}

pub(super) fn slug_of(name: &str) -> String {
    let words = name.split(|char: char| !char.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Some(words.collect::<Vec<_>>().join("-").to_lowercase())
        .filter(|slug| !slug.is_empty())
        .unwrap_or("files".to_owned())
}

pub(super) fn is_slug(text: &str) -> bool {
    (1..=100).contains(&text.len()) && text.chars().all(|char| char.is_ascii_alphanumeric() || "-_".contains(char))
}
