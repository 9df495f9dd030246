//! What is known about a run, and about one line of it.

use std::sync::Arc;

use filewright_base::{Text, Value};
use filewright_storage::{Pinned, Place};
use jiff::ZonedDateTime;
use ring::digest;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Change;

/// Fixed for a run, also across restarts.
#[derive(Clone)]
pub struct Facts {
    pub run: i64,
    pub automation: i64,
    /// Random, so that keys differ between runs and between installations.
    pub seed: Uuid,
    /// In the automation's zone.
    pub started: ZonedDateTime,
    pub origin: Origin,
    pub actor: Actor,
    pub event: FileEvent,
    pub particulars: Particulars,
    pub file: Option<FileFacts>,
    /// Where a bare path is when a step has no file.
    pub location: Option<String>,
    pub params: Value,
    /// How the trigger reads its file.
    pub read: Option<Arc<filewright_formats::ReadOptions>>,
}

impl Facts {
    /// An identifier that is the same each time for this run, line and purpose.
    pub fn derive_id(&self, line: Option<u64>, purpose: &str) -> Uuid {
        let mut hash = digest::Context::new(&digest::SHA256);
        hash.update(self.seed.as_bytes());
        hash.update(&line.unwrap_or(0).to_be_bytes());
        hash.update(purpose.as_bytes());
        uuid::Builder::from_random_bytes(hash.finish().as_ref().first_chunk().copied().unwrap_or_default()).into_uuid()
    }

    /// Where a bare path is when a step works on `file`.
    pub fn location_of<'a>(&'a self, file: &'a FileFacts) -> Option<&'a str> {
        if file.place.is_nowhere() { self.location.as_deref() } else { Some(&file.place.location) }
    }

    pub fn actor(&self) -> (String, &'static str) {
        if let Some(partner) = &self.particulars.partner {
            return (partner.clone(), "User");
        }
        match self.actor {
            Actor::System => ("system".to_owned(), "System"),
            Actor::User => ("user".to_owned(), "User"),
            Actor::Automation => (self.automation.to_string(), "Automation"),
        }
    }
}

/// What happened to the run's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum FileEvent {
    #[default]
    Created,
    Deleted,
    /// A partner began to fetch it from an inbox.
    Downloaded,
    /// It arrived, and `scan` found a virus.
    Infected,
}

impl FileEvent {
    pub fn name(self) -> &'static str {
        match self {
            Self::Created => "created",
            Self::Deleted => "deleted",
            Self::Downloaded => "downloaded",
            Self::Infected => "infected",
        }
    }
}

/// What only some ways of arriving tell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Particulars {
    /// The user of an inbox.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner: Option<String>,
    /// A mail's sender, as a bare address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub virus: Option<String>,
}

impl Particulars {
    /// For trying templates before anything has arrived.
    pub fn example() -> Self {
        let text = |text: &str| Some(text.to_owned());
        Self {
            partner: None,
            from: text("sender@example.com"),
            subject: text("A subject"),
            virus: text("Example.Virus"),
        }
    }
}

/// Where the run's file or impulse came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Local,
    Server,
    Cloud,
    Upload,
    Email,
    Api,
    Schedule,
    Manual,
}

impl Origin {
    pub fn name(self) -> &'static str {
        match self {
            Self::Local => "LOCAL",
            Self::Server => "FTP_SFTP",
            Self::Cloud => "CLOUD",
            Self::Upload => "DIRECT_UPLOAD",
            Self::Email => "EMAIL",
            Self::Api => "API",
            Self::Schedule => "SCHEDULE",
            Self::Manual => "MANUAL",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    System,
    User,
    Automation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileFacts {
    pub place: Place,
    pub size: Option<u64>,
}

impl FileFacts {
    /// A root goes by its location's name.
    pub fn name(&self) -> String {
        self.place.path.name().map_or_else(|| self.place.location.clone(), |name| name.as_str().to_owned())
    }

    /// Without its extension, if that is one of these in any letter case.
    pub fn name_without(&self, extensions: &[&str]) -> String {
        let name =
            self.place.path.name().filter(|name| extensions.iter().any(|own| own.eq_ignore_ascii_case(name.split().1)));
        name.map_or_else(|| self.name(), |name| name.split().0.to_owned())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub message: String,
    /// The id of the step that failed, or the stage: `scan`, `read`, `archive`, `expect` or `timeout`.
    pub step: String,
    /// A step's id may be the name of a stage.
    #[serde(default)]
    pub is_stage: bool,
}

impl Failure {
    pub fn of_step(id: &str, message: String) -> Self {
        Self { message, step: id.to_owned(), is_stage: false }
    }

    pub fn of_stage(stage: &str, message: String) -> Self {
        Self { is_stage: true, ..Self::of_step(stage, message) }
    }

    pub fn stage(&self) -> Option<&str> {
        self.is_stage.then_some(&self.step)
    }
}

/// The columns of the records in `data`.
#[derive(Clone)]
pub struct Table {
    pub columns: Arc<[Text]>,
    pub per_line: bool,
}

/// What changes from step to step. Each line has its own.
#[derive(Clone, Default)]
pub struct Frame {
    pub line: Option<u64>,
    pub data: Value,
    /// Whether `data` was read or computed, and is more than the file's name.
    pub has_content: bool,
    pub table: Option<Table>,
    /// Inside a `find`, the file of this pass. It stands in for the trigger's.
    pub found: Option<Arc<(FileFacts, Pinned)>>,
    /// The last file that a step produced.
    pub produced: Option<FileFacts>,
    /// The last folder that a step put several files into.
    pub filled: Option<FileFacts>,
    /// The step that was to make a file and gave no single one, until another produces one.
    pub unmade: Option<Text>,
    /// The file that a step deleted, until another produces one.
    pub deleted: Option<FileFacts>,
    pub results: Vec<(Text, Value)>,
    pub failure: Option<Failure>,
    /// In a dry run: the steps whose results it cannot know, and whether it can know `data`.
    pub unknown: Vec<Text>,
    pub data_is_unknown: bool,
}

impl Frame {
    pub fn apply(&mut self, step: &str, result: Value, change: &Change) {
        self.results.retain(|(id, _)| id != step);
        self.results.push((step.into(), result.clone()));
        match change {
            Change::Produced(file) => self.produce(Some(file.clone())),
            Change::Filled(folder) => {
                self.produce(Some(folder.clone()));
                self.filled = Some(folder.clone());
            }
            Change::Unmade => self.unmade = Some(step.into()),
            Change::Deleted(file) => self.deleted = Some(file.clone()),
            Change::Read(columns) => self.take_file(result, columns.clone()),
            Change::Data => self.replace_data(result),
            Change::Unknown => self.unknown.push(step.into()),
            Change::None | Change::Enter(_) | Change::Repeat(_) | Change::Visit(_) | Change::Wait(_) => {}
        }
    }

    fn produce(&mut self, file: Option<FileFacts>) {
        (self.produced, self.unmade, self.deleted) = (file, None, None);
    }

    /// The last file that a step produced, else the found one or the trigger's.
    pub fn previous<'a>(&'a self, facts: &'a Facts) -> Option<&'a FileFacts> {
        self.produced.as_ref().or(self.original(facts))
    }

    /// `data` is a file that was read whole.
    pub fn take_file(&mut self, data: Value, columns: Option<Arc<[Text]>>) {
        (self.data, self.has_content, self.table) =
            (data, true, columns.map(|columns| Table { columns, per_line: false }));
    }

    /// The triggering or found file.
    pub fn original<'a>(&'a self, facts: &'a Facts) -> Option<&'a FileFacts> {
        self.found.as_ref().map(|found| &found.0).or(facts.file.as_ref())
    }

    pub fn visit(&mut self, file: &Pinned) {
        let facts = FileFacts { place: file.place.clone(), size: Some(file.version.size) };
        self.found = Some(Arc::new((facts, file.clone())));
        self.produce(None);
        if !self.has_content {
            self.data = Value::object(file.place.path.name().map(|name| ("filename", name.to_string().into())));
        }
    }

    /// A record of the table that is being read keeps the check of its columns.
    pub fn replace_data(&mut self, data: Value) {
        let is_record = |table: &Table| matches!(&data, Value::Object(record) if record.iter().map(|(name, _)| name).eq(table.columns.iter()));
        self.table = self.table.take().filter(is_record).map(|table| Table { per_line: true, ..table });
        (self.data, self.has_content) = (data, true);
    }
}
