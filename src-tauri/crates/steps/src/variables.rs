//! The variables of templates: their names, for the check on saving, and their values.

use filewright_base::{Text, Value};
use filewright_storage::shown;
use filewright_template::{Columns, Names, Variables};
use jiff::ZonedDateTime;
use jiff::tz::TimeZone;

use crate::{Facts, FileFacts, Frame, Particulars};

const FILE: [&str; 7] = ["name", "basename", "extension", "suffix", "path", "parent_folder", "size"];
const DATE: [&str; 8] = ["year", "month", "day", "hour", "minute", "second", "iso", "epoch"];
const CONTEXT: [&str; 7] = ["source", "filename", "line", "event", "from", "subject", "virus"];
const ACTOR: [&str; 2] = ["id", "type"];
const ERROR: [&str; 2] = ["message", "step"];
const PLAIN: [&str; 4] = ["uuid", "original_filename", "original_path", "current_filename"];
#[rustfmt::skip]
const ALL: [&str; 16] = [
    "page", "data", "file", "date", "local", "context", "actor", "automation", "execution", "params", "steps", "error",
    PLAIN[0], PLAIN[1], PLAIN[2], PLAIN[3],
];

pub fn add_error(names: &mut Names) {
    names.add("error", ERROR);
}

/// The names that every step knows. `steps` gains its members as the steps go by, and `error` comes in `on_error`.
pub fn names(params: impl IntoIterator<Item = impl ToString>) -> Names {
    let mut names = Names::default();
    names.add_open("data");
    let fixed: [(_, &[&str]); 8] = [
        ("file", &FILE),
        ("date", &DATE),
        ("local", &DATE),
        ("context", &CONTEXT),
        ("actor", &ACTOR),
        ("automation", &["id"]),
        ("execution", &["id"]),
        ("steps", &[]),
    ];
    fixed.into_iter().chain(PLAIN.map(|name| (name, &[][..]))).for_each(|(name, members)| names.add(name, members));
    names.add("params", params);
    names
}

/// The variables as one field of one step sees them. Each is built only when asked for.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub facts: &'a Facts,
    pub frame: &'a Frame,
    /// What `file.*` describes.
    pub file: Option<&'a FileFacts>,
    /// In a path, a name that is not UTF-8 keeps its bytes. Anywhere else it has replacement marks.
    pub in_path: bool,
    /// What `data` is in place of the frame's.
    pub record: Option<RecordInHand<'a>>,
    /// The body of an answer that may have a next page.
    pub page: Option<&'a Value>,
}

#[derive(Clone, Copy)]
pub struct RecordInHand<'a> {
    pub value: &'a Value,
    /// Those of its table.
    pub columns: Option<&'a [Text]>,
}

impl<'a> Scope<'a> {
    pub fn new(facts: &'a Facts, frame: &'a Frame, file: Option<&'a FileFacts>) -> Self {
        Self { facts, frame, file, in_path: false, record: None, page: None }
    }

    fn text(&self, text: &str) -> Value {
        if self.in_path { text.into() } else { shown(text).as_ref().into() }
    }

    fn name_of(&self, file: Option<&FileFacts>) -> Option<Value> {
        Some(self.text(file?.place.path.name()?.as_str()))
    }

    fn describe(&self, FileFacts { place, size }: &FileFacts) -> Option<Value> {
        let (name, parent) = (place.path.name()?, place.path.parent());
        let (stem, suffix) = name.split();
        let texts = [
            name.as_str(),
            stem,
            suffix.trim_start_matches('.'),
            suffix,
            &place.path.as_str()[1..],
            &parent.as_str()[1..],
        ];
        let values = texts.into_iter().map(|text| self.text(text)).chain(size.map(|size| size.to_string().into()));
        Some(Value::object(FILE.into_iter().zip(values)))
    }
}

fn date(time: &ZonedDateTime, iso: &str) -> Value {
    let formats = ["%Y", "%m", "%d", "%H", "%M", "%S", iso, "%s"];
    Value::object(DATE.into_iter().zip(formats.map(|format| time.strftime(format).to_string().into())))
}

impl Variables for Scope<'_> {
    fn names(&self) -> &[&'static str] {
        &ALL
    }

    fn get(&self, name: &str) -> Option<Value> {
        let Self { facts, frame, .. } = *self;
        let id = |id: i64| Value::object([("id", id.to_string().into())]);
        Some(match name {
            "data" => self.record.map_or(&frame.data, |record| record.value).clone(),
            "page" => self.page?.clone(),
            "file" => self.describe(self.file?)?,
            "date" => date(&facts.started.with_time_zone(TimeZone::UTC), "%Y-%m-%dT%H:%M:%S%.3fZ"),
            "local" => date(&facts.started, "%Y-%m-%dT%H:%M:%S%.3f%:z"),
            "context" => {
                let line = frame.line.map(|line| Value::Number(line as f64));
                let (event, Particulars { from, subject, virus, .. }) =
                    (facts.file.as_ref().map(|_| facts.event.name().into()), &facts.particulars);
                let values = [Some(facts.origin.name().into()), self.name_of(frame.original(facts)), line, event]
                    .into_iter()
                    .chain([from, subject, virus].map(|text| text.as_deref().map(Value::from)));
                Value::object(CONTEXT.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?))))
            }
            "actor" => {
                let (id, kind) = facts.actor();
                Value::object(ACTOR.into_iter().zip([id.into(), kind.into()]))
            }
            "automation" => id(facts.automation),
            "execution" => id(facts.run),
            "params" => facts.params.clone(),
            "steps" => Value::object(frame.results.iter().cloned()),
            "error" => {
                let failure = frame.failure.as_ref()?;
                Value::object(ERROR.into_iter().zip([failure.message.as_str().into(), failure.step.as_str().into()]))
            }
            "uuid" => facts.derive_id(frame.line, " uuid").to_string().into(),
            "original_filename" => self.name_of(frame.original(facts))?,
            "original_path" => self.text(&frame.original(facts)?.place.path.as_str()[1..]),
            "current_filename" => self.name_of(self.file)?,
            _ => return None,
        })
    }

    fn now(&self) -> Option<i64> {
        Some(self.facts.started.timestamp().as_millisecond())
    }

    fn lacks(&self, path: &[String]) -> Option<&'static str> {
        (self.file.is_some_and(|file| file.size.is_none()) && path == ["file", "size"])
            .then_some("the size of this file is not known; get it with an `inspect` step, as `steps.inspect.size`")
    }

    fn is_unknown(&self, path: &[String]) -> bool {
        match path {
            [variable] => self.frame.data_is_unknown && self.record.is_none() && variable == "data",
            [variable, step] => variable == "steps" && self.frame.unknown.iter().any(|unknown| unknown == step),
            _ => false,
        }
    }

    fn columns(&self) -> Option<Columns<'_>> {
        if let Some(record) = self.record {
            return Some(Columns { under: &["data"], names: record.columns? });
        }
        let table = self.frame.table.as_ref()?;
        Some(Columns { under: if table.per_line { &["data"] } else { &["data", "content"] }, names: &table.columns })
    }
}
