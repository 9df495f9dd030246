use async_trait::async_trait;
use filewright_base::{Result, SecretField, Value};
use filewright_storage::{Delivery, Pinned};
use serde::{Deserialize, Serialize};

use crate::{Check, Context, FileFacts, Step};

/// What one type of step does. It never sees the store: the runner journals what goes in and what comes out.
#[async_trait]
pub trait Action: Send + Sync {
    fn traits(&self) -> Traits;

    /// Finds what is wrong before saving.
    fn check(&self, check: &mut Check<'_>);

    /// What it will do, for its card.
    fn in_words(&self) -> String;

    async fn run(&self, step: &Context<'_>) -> Result<Outcome>;

    /// The lists of steps inside this one, each with its field's name.
    fn branches(&self) -> Vec<(&'static str, &[Step])> {
        Vec::new()
    }

    fn branches_mut(&mut self) -> Vec<&mut [Step]> {
        Vec::new()
    }

    /// Each secret that is set, with its field's name.
    fn secrets(&mut self) -> Vec<(String, &mut SecretField)> {
        Vec::new()
    }

    /// The script or the command line in it, which someone who imports it must see.
    fn code(&self) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// Doing it twice does no harm, so its lines need not be recorded one by one.
    pub repeatable: bool,
    /// It may need the bytes of the run's file, which are then fetched ahead.
    pub reads_file: bool,
    /// It may move or delete the run's file.
    pub takes_file: bool,
    /// It changes nothing outside the run, so a rerun of failed lines may work it out again.
    pub pure: bool,
    /// Nothing but the journal can tell that it was done, so the run waits until its end is on the disk.
    pub once: bool,
}

impl Traits {
    pub const REPEATABLE: Self =
        Self { repeatable: true, reads_file: false, takes_file: false, pure: false, once: false };
    pub const ONCE: Self = Self { repeatable: false, once: true, ..Self::REPEATABLE };
    pub const PURE: Self = Self { pure: true, ..Self::REPEATABLE };

    pub(crate) fn making_from(source: &crate::paths::Source) -> Self {
        Self { reads_file: source.may_be_trigger(), ..Self::default() }
    }
}

/// What a step leaves for the ones after it.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// `steps.<id>`.
    pub result: Value,
    pub change: Change,
}

/// The runner stores this, and after a restart applies it again in place of running the step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    #[default]
    None,
    Produced(FileFacts),
    /// Files were put into this folder, which may hold others too.
    Filled(FileFacts),
    /// A step that makes one file from another gave none, or several.
    Unmade,
    Deleted(FileFacts),
    /// The branch of that field runs next.
    Enter(String),
    /// The branch of that field runs once for each item of the result.
    Repeat(String),
    /// The branch `steps` runs once for each of these files.
    Visit(std::sync::Arc<[Pinned]>),
    /// The result is a file that was read whole, with its columns if it is a table. It becomes `data`.
    Read(Option<filewright_formats::Names>),
    /// The result becomes `data`.
    Data,
    Wait(jiff::Timestamp),
    /// A dry run has no result for this step.
    Unknown,
}

impl Outcome {
    pub fn of(result: Value) -> Self {
        Self { result, change: Change::None }
    }

    pub fn unknown() -> Self {
        Self { change: Change::Unknown, ..Self::default() }
    }

    /// With one more field in its result.
    pub fn with(self, name: &str, value: Value) -> Self {
        let fields =
            self.result.into_object().iter().map(|(name, value)| (name.clone(), value.clone())).collect::<Vec<_>>();
        Self { result: Value::object(fields.into_iter().chain([(name.into(), value)])), ..self }
    }

    pub fn delivered(Delivery { place, size, skipped }: Delivery) -> Self {
        let result = Value::object([("path", place.to_string().into()), ("skipped", Value::Bool(skipped))]);
        // The file that was left alone is not this run's, and the next step must not take it for that.
        Self { result, change: if skipped { Change::None } else { Change::Produced(FileFacts { place, size }) } }
    }

    /// For a step that changes the content. If it skips, its source must not go on in place of its result.
    pub fn made(delivery: Delivery) -> Self {
        let outcome = Self::delivered(delivery);
        if outcome.change == Change::None { Self { change: Change::Unmade, ..outcome } } else { outcome }
    }
}
