//! The check on saving, for what one field cannot know alone.

use std::collections::HashSet;

use filewright_base::{Error, Result, words};
use filewright_template::{Expression, Names, Template};

use crate::paths::Source;
use crate::{PathTemplate, Step, variables};

/// Walks an automation in reading order and gathers its mistakes.
pub struct Check<'a> {
    locations: &'a [String],
    names: Names,
    /// The field being checked, outermost first.
    within: Vec<String>,
    step_ids: HashSet<String>,
    pub errors: Vec<Error>,
    pub locations_named: Vec<String>,
    /// Whether a bare path has a location to fall back on.
    pub has_location: bool,
    /// Whether a run can have a file by now. A scheduled one has none until a step makes it.
    pub has_file: bool,
}

impl<'a> Check<'a> {
    pub fn new(locations: &'a [String], params: impl IntoIterator<Item = impl ToString>, has_location: bool) -> Self {
        let (names, within, step_ids) = (variables::names(params), Vec::new(), HashSet::new());
        Self {
            locations,
            names,
            within,
            step_ids,
            errors: Vec::new(),
            locations_named: Vec::new(),
            has_location,
            has_file: true,
        }
    }

    pub fn report(&mut self, field: &str, result: Result<()>) {
        self.add(result.map_err(|error| error.at(field)));
    }

    /// For an error that names its own field.
    pub fn add(&mut self, result: Result<()>) {
        self.errors.extend(result.err().map(|error| self.within.iter().rfold(error, Error::at)));
    }

    pub fn require(&mut self, field: &str, holds: bool, otherwise: impl Into<String>) {
        self.report(field, if holds { Ok(()) } else { Err(Error::refused(otherwise)) });
    }

    pub fn within(&mut self, field: impl Into<String>, check: impl FnOnce(&mut Self)) {
        self.within.push(field.into());
        check(self);
        self.within.pop();
    }

    pub fn steps(&mut self, field: &str, steps: &[Step]) {
        for (index, step) in steps.iter().enumerate() {
            self.within(format!("{field}[{index}]"), |check| {
                let is_plain = step.id.chars().all(|char| char.is_ascii_alphanumeric() || "_-".contains(char));
                check.require("id", is_plain, "an id has only letters, digits, `_` and `-`");
                let is_new = check.step_ids.insert(step.id.clone());
                check.require("id", is_new, format!("another step has the id `{}`", step.id));
                step.action().check(check);
                check.names.add("steps", [&step.id]);
                step.action().branches().into_iter().for_each(|(field, branch)| check.steps(field, branch));
            });
        }
    }

    /// From here on, `error.*` is known.
    pub fn enter_error_lane(&mut self) {
        variables::add_error(&mut self.names);
    }

    pub fn template(&mut self, field: &str, template: &Template) {
        self.report(field, template.check(&self.names).map_err(Error::from));
    }

    pub fn expression(&mut self, field: &str, expression: &Expression) {
        self.report(field, expression.check(&self.names).map_err(Error::from));
    }

    pub fn location(&mut self, field: &str, name: &str) {
        self.locations_named.push(name.to_owned());
        if !self.locations.iter().any(|known| known == name) {
            self.require(field, false, format!("there is no location `{name}`{}", words::hint(name, self.locations)));
        }
    }

    /// A path whose location, if it names none, is that of the step's file.
    pub fn target(&mut self, field: &str, path: &PathTemplate) {
        self.template(field, path.template());
        path.location().into_iter().for_each(|name| self.location(field, name));
    }

    /// A path with no file to take a location from.
    pub fn path(&mut self, field: &str, path: &PathTemplate) {
        self.target(field, path);
        let advice = format!("`{path}` is in no location; write `NAME:{path}`, or set the automation's `location`");
        self.require(field, self.has_location || path.location().is_some(), advice);
    }

    /// For a step that makes one file from another.
    pub(crate) fn source_and_target(&mut self, source: &Source, to: &PathTemplate) {
        self.required_source(source);
        self.target("to", to);
        self.has_file = true;
    }

    pub(crate) fn required_source(&mut self, source: &Source) {
        self.source(source);
        let advice = "a scheduled run has no file of its own; set `source` to a path";
        self.require("source", self.has_file || matches!(source, Source::Path(_)), advice);
    }

    pub(crate) fn source(&mut self, source: &Source) {
        if let Source::Path(path) = source {
            self.path("source", path);
        }
    }
}
