//! Checking and rendering one template while it is typed. It touches no file.

use std::sync::Arc;

use filewright_base::{Error, Result, Text, Value, words};
use filewright_schedule::Zone;
use filewright_steps::{Actor, Facts, Failure, FileFacts, Frame, Origin, PathTemplate, Scope, Table, UrlTemplate};
use filewright_storage::{FileName, Place};
use filewright_template::{Expression, FUNCTIONS, Mistake, Names, Template, Variables};
use jiff::Timestamp;
use serde_json::Value as Json;
use uuid::Uuid;

use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::model::draft;

wire! {
    /// What a template is rendered on.
    #[derive(Debug, Default)]
    pub struct Sample {
        pub file: Option<String>,
        pub size: Option<u64>,
        #[ts(as = "Option<String>")]
        pub at: Option<Timestamp>,
        /// JSON in text.
        pub data: Option<String>,
        /// JSON in text: results, by step id.
        pub steps: Option<String>,
        /// Set when `data` is one record of a table.
        pub line: Option<u64>,
    }

    pub struct TemplateContext {
        /// A draft, or null.
        #[ts(type = "unknown")]
        pub automation: Json,
        /// The id of the step that the template is in.
        pub step: Option<String>,
        pub sample: Sample,
    }

    #[derive(Copy, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum TemplateKind {
        Template,
        Expression,
        Path,
        Url,
        /// An expression that sees `page`. It is checked, and gives no result.
        Page,
    }

    pub struct TryTemplate {
        pub text: String,
        pub kind: TemplateKind,
        pub context: TemplateContext,
    }

    #[derive(Debug, Default)]
    pub struct Tried {
        pub mistake: Option<Mistake>,
        pub result: Option<String>,
        /// Why a template with no mistake cannot be rendered on this sample.
        pub failure: Option<String>,
    }

    pub struct ListCompletions {
        pub context: TemplateContext,
    }

    pub struct Completion {
        /// The text to insert.
        pub label: String,
        pub kind: CompletionKind,
        /// Its value in the sample, or a function's parameters.
        pub detail: String,
    }

    #[derive(Copy, Debug, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum CompletionKind {
        Variable,
        Function,
        Column,
    }
}

/// A run that never was, for a template to see.
struct Stage {
    names: Names,
    facts: Facts,
    frame: Frame,
}

impl Stage {
    fn set(TemplateContext { automation, step, sample }: TemplateContext, now: Timestamp) -> Result<Self> {
        let json = |field: &str, text: &str| {
            Value::from_json(text.as_bytes())
                .map_err(|error| Error::refused(format!("this is not JSON: {error}")).at(field))
        };
        // A file that was sent has only its name.
        let parse = |path: String| {
            FileName::new(&path).map_or_else(|_| Place::parse(&path, Some("")), |name| Ok(Place::nowhere(&name)))
        };
        let place = sample.file.map(parse).transpose().map_err(|error| error.at("file"))?;
        let filename =
            place.as_ref().and_then(|place| place.path.name()).map(|name| ("filename", name.to_string().into()));
        let data = sample.data.map_or_else(|| Ok(Value::object(filename)), |text| json("data", &text))?;
        let results = match sample.steps.map(|text| json("steps", &text)).transpose()? {
            Some(Value::Object(results)) => results.iter().map(|(id, result)| (id.clone(), result.clone())).collect(),
            _ => Vec::new(),
        };
        let zone = automation["zone"].as_str().and_then(|name| name.parse().ok()).unwrap_or_else(Zone::local);
        let params = automation["params"].as_object().into_iter().flatten();
        let facts = Facts {
            event: Default::default(),
            particulars: filewright_steps::Particulars::example(),
            run: 1,
            automation: 1,
            seed: Uuid::from_u128(sample.at.map_or(0, Timestamp::as_nanosecond).cast_unsigned()),
            started: sample.at.unwrap_or(now).to_zoned_datetime(zone.rules()),
            origin: if place.is_some() { Origin::Local } else { Origin::Manual },
            actor: Actor::User,
            location: None,
            read: None,
            file: place.map(|place| FileFacts { place, size: sample.size }),
            params: Value::object(params.map(|(name, value)| {
                (name.as_str(), value.as_str().map_or_else(|| value.to_string().into(), Value::from))
            })),
        };
        let failure = Some(Failure::of_step("step", "what went wrong".to_owned()));
        let frame = Frame {
            line: sample.line,
            table: table_of(&data, sample.line.is_some()),
            data,
            results,
            failure,
            ..Frame::default()
        };
        Ok(Self { names: draft::names_at(&automation, step.as_deref()), facts, frame })
    }

    fn scope(&self) -> Scope<'_> {
        Scope::new(&self.facts, &self.frame, self.facts.file.as_ref())
    }

    fn render(&self, text: &str, kind: TemplateKind) -> Result<Result<String>, Mistake> {
        let (scope, whole) =
            (self.scope(), |error: Error| Mistake { message: error.message, start: 0, end: text.chars().count() });
        if kind == TemplateKind::Page {
            let mut names = self.names.clone();
            names.add_open("page");
            return text.parse::<Expression>()?.check(&names).map(|()| Ok(String::new()));
        }
        if kind == TemplateKind::Expression {
            let expression: Expression = text.parse()?;
            return expression.check(&self.names).map(|()| expression.value(&scope).map(|value| value.to_json()));
        }
        let template: Template = text.parse()?;
        template.check(&self.names)?;
        Ok(match kind {
            TemplateKind::Url => text.parse::<UrlTemplate>().map_err(whole)?.render(&scope).map(|url| url.to_string()),
            TemplateKind::Path => text
                .parse::<PathTemplate>()
                .map_err(whole)?
                .render(scope, Some(""))
                .and_then(|_| template.render(&scope)),
            _ => template.render(&scope),
        })
    }
}

fn table_of(data: &Value, per_line: bool) -> Option<Table> {
    let record = match data.get("content") {
        _ if per_line => data,
        Some(Value::List(records)) if data.get("filename").is_some() => records.first()?,
        _ => return None,
    };
    let Value::Object(record) = record else { return None };
    Some(Table { columns: record.iter().map(|(name, _)| name.clone()).collect(), per_line })
}

impl Handle for TryTemplate {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Tried> {
        let now = engine.clock.now();
        // An expression may run for seconds before its limit ends it.
        let tried = tokio::task::spawn_blocking(move || {
            Ok(match Stage::set(self.context, now)?.render(&self.text, self.kind) {
                Err(mistake) => Tried { mistake: Some(mistake), ..Tried::default() },
                Ok(Err(error)) => Tried { failure: Some(error.message), ..Tried::default() },
                Ok(Ok(result)) => Tried { result: Some(result), ..Tried::default() },
            })
        });
        tried.await?
    }
}

impl Handle for ListCompletions {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<Completion>> {
        let stage = Stage::set(self.context, engine.clock.now())?;
        let completion = |kind: CompletionKind, path: Vec<&str>| {
            let step = |value: Value, name: &&str| match &value {
                Value::List(items) => items.first()?.get(name).cloned(),
                other => other.get(name).cloned(),
            };
            let value = stage.scope().get(path[0]).and_then(|value| path[1..].iter().try_fold(value, step));
            let shown = value
                .filter(|value| !matches!(value, Value::Object(_) | Value::List(_)))
                .map(|value| words::in_short(&value.to_string()));
            Completion {
                label: path.into_iter().map(spelt).collect::<Vec<_>>().join("."),
                kind,
                detail: shown.unwrap_or_default(),
            }
        };
        let under: &[&str] = if stage.frame.table.as_ref().is_some_and(|table| !table.per_line) {
            &["data", "content"]
        } else {
            &["data"]
        };
        let columns: Vec<Text> = match (&stage.frame.table, &stage.frame.data) {
            (Some(table), _) => table.columns.to_vec(),
            (None, Value::Object(data)) => data.iter().map(|(name, _)| name.clone()).collect(),
            _ => Vec::new(),
        };
        let mut all: Vec<Completion> =
            columns.iter().map(|name| completion(CompletionKind::Column, [under, &[name]].concat())).collect();
        all.extend(stage.names.all().map(|name| completion(CompletionKind::Variable, name.splitn(2, '.').collect())));
        for (id, result) in &stage.frame.results {
            let Value::Object(result) = result else { continue };
            all.extend(result.iter().map(|(name, _)| completion(CompletionKind::Variable, vec!["steps", id, name])));
        }
        let function = |(name, parameters): &(&str, &str)| Completion {
            label: format!("${name}"),
            kind: CompletionKind::Function,
            detail: format!("({parameters})"),
        };
        Ok(all.into_iter().chain(FUNCTIONS.iter().map(function)).collect())
    }
}

/// A name as JSONata needs it written.
fn spelt(name: &str) -> String {
    let is_plain = name.starts_with(|char: char| char.is_ascii_alphabetic() || char == '_')
        && name.chars().all(|char| char.is_ascii_alphanumeric() || char == '_')
        && !["and", "or", "in", "true", "false", "null", "function"].contains(&name);
    match name {
        _ if is_plain => name.to_owned(),
        _ if name.contains('`') => serde_json::Value::from(name).to_string(),
        _ => format!("`{name}`"),
    }
}
