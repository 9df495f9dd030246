use async_trait::async_trait;
use filewright_base::{Result, SecretField, Value};
use filewright_storage::Delivery;
use serde::{Deserialize, Serialize};

use crate::{Check, Context, FileFacts, Step};

/// What one type of step does. It never sees the store: the runner journals what goes in and what comes out.
#[async_trait]
pub trait Action: Send + Sync {
    fn traits(&self) -> Traits;

    /// Finds what is wrong before saving.
    fn check(&self, check: &mut Check<'_>);

    async fn run(&self, step: &Context<'_>) -> Result<Outcome>;

    /// The lists of steps inside this one, each with its field's name.
    fn branches(&self) -> Vec<(&'static str, &[Step])> {
        Vec::new()
    }

    fn branches_mut(&mut self) -> Vec<&mut [Step]> {
        Vec::new()
    }

    /// Each secret that is set, with its field's name.
    fn secrets(&mut self) -> Vec<(&'static str, &mut SecretField)> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// Doing it twice does no harm, so its lines need not be recorded one by one.
    pub repeatable: bool,
    /// It may need the bytes of the run's file, which are then fetched ahead.
    pub reads_file: bool,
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
    Deleted(FileFacts),
    /// The branch of that field runs next.
    Enter(String),
}

impl Outcome {
    pub fn delivered(Delivery { place, size, skipped }: Delivery) -> Self {
        let result = Value::object([("path", place.to_string().into()), ("skipped", Value::Bool(skipped))]);
        Self { result, change: Change::Produced(FileFacts { place, size }) }
    }
}
