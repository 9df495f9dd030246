//! `condition`, `map` and `to`, for one record. It owns what they see, since it works on other threads.

use filewright_base::{Error, Result, Value};
use filewright_formats::{Names, Shaper, Style};
use filewright_storage::{FileName, Place};
use filewright_template::Expression;

use super::{ConvertStep, feed};
use crate::making::Abandoned;
use crate::variables::RecordInHand;
use crate::{Context, Facts, FileFacts, Frame, Scope};

pub struct Shape {
    step: ConvertStep,
    splits: bool,
    facts: Facts,
    frame: Frame,
    file: Option<FileFacts>,
    /// For a `to` that has no location, or no name.
    location: Option<String>,
    name: Option<FileName>,
    /// Those that `map` spells out, if it makes a table.
    columns: Option<Names>,
    abandoned: Abandoned,
}

impl Shape {
    pub fn new(own: &ConvertStep, step: &Context<'_>, file: Option<FileFacts>, abandoned: Abandoned) -> Result<Self> {
        let location = match (&own.sources, &file) {
            (Some(glob), _) => feed::location(step, glob),
            (_, Some(file)) if own.takes_source() => step.facts.location_of(file),
            _ => step.facts.location.as_deref(),
        };
        Ok(Self {
            step: own.clone(),
            splits: own.splits(),
            facts: step.facts.clone(),
            frame: step.frame.clone(),
            location: location.map(str::to_owned),
            name: own.name_for(file.as_ref())?,
            file,
            columns: None,
            abandoned,
        })
    }

    fn scope<'a>(&'a self, record: Option<RecordInHand<'a>>) -> Scope<'a> {
        Scope { record, ..Scope::new(&self.facts, &self.frame, self.file.as_ref()) }
    }

    /// JSONata leaves out a key that has no value, and in a table the others would take its place.
    fn with_all_columns(&self, record: Value) -> Value {
        match (&self.columns, &record) {
            (Some(names), Value::Object(object)) if object.names().len() < names.len() => Value::record(
                names.clone(),
                names.iter().map(|name| object.get(name).cloned().unwrap_or_default()).collect(),
            ),
            _ => record,
        }
    }

    pub fn for_style(self, style: &Style) -> Self {
        Self { columns: self.step.map.as_ref().filter(|_| style.is_table()).and_then(Expression::keys), ..self }
    }

    pub fn target(&self, record: Option<RecordInHand<'_>>) -> Result<Place> {
        match self.step.to.render(self.scope(record), self.location.as_deref())? {
            (place, false) => Ok(place),
            (folder, true) => self.name.as_ref().map(|name| folder.join(name)).ok_or_else(|| {
                Error::failed(format!("`to` gives the folder {folder}; end it with a name, or set `format`"))
            }),
        }
    }
}

impl Shaper for Shape {
    fn changes_records(&self) -> bool {
        self.splits || self.step.condition.is_some() || self.step.map.is_some()
    }

    fn changes_keys(&self) -> bool {
        self.step.map.is_some()
    }

    fn shape(
        &self,
        record: Value,
        columns: Option<&Names>,
        give: &mut dyn FnMut(&str, Value) -> Result<()>,
    ) -> Result<()> {
        let in_hand = Some(RecordInHand { value: &record, columns: columns.map(|names| &names[..]) });
        let scope = self.scope(in_hand);
        if !self.step.condition.as_ref().map_or(Ok(true), |condition| condition.holds(&scope))? {
            return Ok(());
        }
        let file = if self.splits { self.target(in_hand)?.exactly() } else { String::new() };
        match self.step.map.as_ref().map(|map| map.value(&scope)).transpose()? {
            Some(Value::List(records)) => records.iter().try_for_each(|record| give(&file, record.clone().rounded())),
            Some(mapped) => give(&file, self.with_all_columns(mapped.rounded())),
            None => give(&file, record),
        }
    }

    fn may_go_on(&self) -> Result<()> {
        if self.abandoned.is_so() { Err(Error::stopping()) } else { Ok(()) }
    }
}
