//! The body that describes the event, sent when the step has none of its own.

use filewright_base::Value;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::form_urlencoded::byte_serialize;

use crate::message::Subject;
use crate::{Context, FileFacts, Origin};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub enum ApiVersion {
    #[default]
    #[serde(rename = "2026-07-01.atlas")]
    Atlas,
    /// The path is URL-encoded, with `+` for a space.
    #[serde(rename = "2020-01-01")]
    First,
}

pub struct Envelope<'a> {
    pub step: &'a Context<'a>,
    pub subject: &'a Subject,
    pub version: ApiVersion,
}

impl Envelope<'_> {
    pub fn to_value(&self, attempt: u32) -> Value {
        let Context { facts, frame, .. } = *self.step;
        let (topic, resource) = match self.subject.file {
            Some(_) => (&*format!("file.{}", self.subject.event.name()), "File"),
            None if facts.origin == Origin::Email => ("email.received", "Email"),
            None if facts.origin == Origin::Schedule => ("schedule.triggered", "Schedule"),
            None => ("manual.triggered", "Automation"),
        };
        let derived = |purpose: &str| text(facts.derive_id(frame.line, &format!("{} {purpose}", self.step.address)));
        let with_id = |id: Value| Value::object([("Id", id)]);
        let (event, time, (actor, actor_type)) =
            (derived("event"), facts.started.timestamp().as_millisecond(), facts.actor());
        let metadata = [
            ("ApiVersion", serde_json::json!(self.version).as_str().unwrap_or_default().into()),
            ("Organization", with_id(text(self.step.services.installation()))),
            ("Automation", with_id(text(facts.automation))),
            ("Execution", with_id(text(facts.run))),
            ("Action", with_id(self.step.id.into())),
            (
                "Attempt",
                Value::object([("Id", derived(&attempt.to_string())), ("Count", Value::Number(attempt.into()))]),
            ),
            ("Event", Value::object([("Id", event.clone()), ("Topic", topic.into())])),
            ("IdempotencyKey", text(self.step.idempotency_key())),
        ];
        Value::object([
            ("Id", event),
            ("Topic", topic.into()),
            ("Resource", resource.into()),
            ("PreviousData", Value::Null),
            ("Data", self.data()),
            ("Actor", Value::object([("Id", actor.into()), ("Type", actor_type.into())])),
            ("CreatedAt", Value::Number(time as f64)),
            ("UpdatedAt", Value::Number(time as f64)),
            ("Metadata", Value::object(metadata)),
        ])
    }

    fn data(&self) -> Value {
        let (frame, number) = (self.step.frame, |number: u64| Value::Number(number as f64));
        let path = |file: &FileFacts| match (self.version, file.place.path.to_string()) {
            (ApiVersion::Atlas, path) => path,
            (ApiVersion::First, path) => byte_serialize(path.as_bytes()).collect::<String>().replace("%2F", "/"),
        };
        let fields = [
            ("Path", self.subject.file.as_ref().map(path).map(Value::from)),
            ("Size", self.subject.file.as_ref().and_then(|file| file.size).map(number)),
            ("From", self.step.facts.particulars.from.as_deref().map(Value::from)),
            ("Subject", self.step.facts.particulars.subject.as_deref().map(Value::from)),
            ("Virus", self.step.facts.particulars.virus.as_deref().map(Value::from)),
            ("Content", frame.has_content.then(|| frame.data.clone())),
            ("Line", frame.has_content.then(|| frame.line.map_or(Value::Null, number))),
        ];
        Value::object(fields.into_iter().filter_map(|(name, value)| Some((name, value?))))
    }
}

fn text(value: impl ToString) -> Value {
    value.to_string().into()
}
