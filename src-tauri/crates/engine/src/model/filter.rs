//! The rules that narrow a file trigger.

use filewright_base::{Result, Size};
use filewright_steps::{Check, Pattern};
use filewright_template::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub field: RuleField,
    pub op: RuleOp,
    pub value: Template,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleField {
    /// From the location's root, with a leading `/`.
    Path,
    Name,
    /// The name without its last extension.
    Stem,
    /// `file` or `folder`. Folders fire only where there is a rule on this.
    Type,
    /// In bytes, or with `KB`, `MB` or `GB`.
    Size,
    ActorId,
    ActorType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleOp {
    Is,
    IsNot,
    StartsWith,
    EndsWith,
    Contains,
    /// A regular expression, bare or as `/…/i`.
    Matches,
    /// `*` stops at `/`, and `**` does not.
    Glob,
    Greater,
    Less,
}

/// A rule's value, with its templates filled in.
pub enum Operand {
    Text(String),
    Bytes(u64),
    Pattern(Pattern),
}

impl Rule {
    pub(crate) fn is_about_type(&self) -> bool {
        self.field == RuleField::Type
    }

    pub(crate) fn may_take_folders(&self) -> bool {
        self.value
            .as_fixed()
            .and_then(|value| self.operand(value).ok())
            .is_none_or(|operand| self.holds("folder", &operand))
    }

    pub(crate) fn is_pattern(&self) -> bool {
        matches!(self.op, RuleOp::Matches | RuleOp::Glob)
    }

    fn ignores_case(&self) -> bool {
        matches!(self.field, RuleField::Type | RuleField::ActorType) && !self.is_pattern()
    }

    pub(crate) fn operand(&self, value: &str) -> Result<Operand> {
        use RuleOp::*;
        Ok(match (self.field, self.op) {
            (_, Matches) => Operand::Pattern(Pattern::regex(value)?),
            (_, Glob) => Operand::Pattern(Pattern::glob(value)?),
            (RuleField::Size, Is | IsNot | Greater | Less) => Operand::Bytes(value.parse::<Size>()?.0),
            _ if self.ignores_case() => Operand::Text(value.to_lowercase()),
            _ => Operand::Text(value.to_owned()),
        })
    }

    /// `greater` and `less` compare sizes as numbers, and all else as text.
    pub(crate) fn holds(&self, own: &str, operand: &Operand) -> bool {
        let lower = self.ignores_case().then(|| own.to_lowercase());
        let own = lower.as_deref().unwrap_or(own);
        let order = match (self.op, operand) {
            (_, Operand::Pattern(pattern)) => return pattern.matches(own),
            (RuleOp::StartsWith, Operand::Text(text)) => return own.starts_with(text),
            (RuleOp::EndsWith, Operand::Text(text)) => return own.ends_with(text),
            (RuleOp::Contains, Operand::Text(text)) => return own.contains(text),
            (_, Operand::Text(text)) => own.cmp(text),
            (_, Operand::Bytes(bytes)) => own.parse::<u64>().unwrap_or(0).cmp(bytes),
        };
        match self.op {
            RuleOp::Greater => order.is_gt(),
            RuleOp::Less => order.is_lt(),
            op => order.is_eq() == (op == RuleOp::Is),
        }
    }

    pub(crate) fn in_words(&self) -> String {
        let word = |name: serde_json::Value| name.as_str().unwrap_or_default().replace('_', " ");
        let op = match self.op {
            RuleOp::Greater => "is greater than".to_owned(),
            RuleOp::Less => "is less than".to_owned(),
            RuleOp::Glob => "is like".to_owned(),
            op => word(serde_json::json!(op)),
        };
        format!("{} {op} “{}”", word(serde_json::json!(self.field)), self.value.in_short())
    }

    pub(super) fn check(&self, check: &mut Check<'_>) {
        check.template("value", &self.value);
        let Some(value) = self.value.as_fixed() else { return };
        check.report("value", self.operand(value).map(drop));
        let is_whole = matches!(self.op, RuleOp::Is | RuleOp::IsNot);
        let is_type = ["file", "folder"].iter().any(|kind| kind.eq_ignore_ascii_case(value));
        check.require("value", !(self.is_about_type() && is_whole) || is_type, "a type is `file` or `folder`");
        let is_from_root =
            self.field == RuleField::Path && (is_whole || matches!(self.op, RuleOp::StartsWith | RuleOp::Glob));
        let can_match = value.starts_with('/')
            || self.op == RuleOp::Glob
                && (value.starts_with("**") || value.starts_with("*/") || value.starts_with('{'));
        check.require(
            "value",
            !is_from_root || can_match,
            "a path starts with `/`; for the file's name alone, use the field `name`",
        );
    }
}
