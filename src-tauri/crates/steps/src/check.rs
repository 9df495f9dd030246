//! The check on saving, for what one field cannot know alone.

use std::collections::HashSet;

use filewright_base::{Error, Result, words};
use filewright_template::{Expression, Names, Template};

use crate::paths::Source;
use crate::{Named, PathTemplate, Step, variables};

/// Walks an automation in reading order and gathers its mistakes.
pub struct Check<'a> {
    pub known: &'a Named,
    names: Names,
    /// The field being checked, outermost first.
    within: Vec<String>,
    step_ids: HashSet<String>,
    pub errors: Vec<Error>,
    pub named: Named,
    /// Whether a bare path has a location to fall back on.
    pub has_location: bool,
    /// Whether a run can have a file by now. A scheduled one has none until a step makes it.
    pub has_file: bool,
    /// Whether that file was sent or mailed, and so lies in no folder.
    pub file_is_sent: bool,
}

impl<'a> Check<'a> {
    pub fn new(known: &'a Named, params: impl IntoIterator<Item = impl ToString>, has_location: bool) -> Self {
        let (names, within, step_ids) = (variables::names(params), Vec::new(), HashSet::new());
        Self {
            known,
            names,
            within,
            step_ids,
            errors: Vec::new(),
            named: Named::default(),
            has_location,
            has_file: true,
            file_is_sent: false,
        }
    }

    pub fn report(&mut self, field: &str, result: Result<()>) {
        self.add(result.map_err(|error| error.at(field)));
    }

    /// For an error that names its own field.
    pub fn add(&mut self, result: Result<()>) {
        self.errors.extend(result.err().map(|error| self.within.iter().rfold(error, Error::at)));
    }

    pub fn append(&mut self, append: bool, if_exists: filewright_storage::IfExists) {
        self.require(
            "if_exists",
            !append || if_exists == Default::default(),
            "`append` adds to the file that is there",
        );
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

    /// One that sees an answer's body as `page`.
    pub(crate) fn expression_of_page(&mut self, field: &str, expression: &Expression) {
        let mut names = self.names.clone();
        names.add_open("page");
        self.report(field, expression.check(&names).map_err(Error::from));
    }

    /// What the steps that tell someone have in common.
    pub(crate) fn message(&mut self, text: Option<&Template>, source: &Source, retries: u32) {
        text.into_iter().for_each(|text| self.template("text", text));
        self.source(source);
        crate::retry::check(retries, self);
    }

    pub fn location(&mut self, field: &str, name: &str) {
        self.named.locations.push(name.to_owned());
        match self.known.mail_servers.iter().chain(&self.known.mailboxes).any(|server| server == name) {
            true => self.require(field, false, format!("`{name}` is a mail server, and holds no files")),
            false => self.known_as(field, "location", name, &self.known.locations),
        }
    }

    pub fn mail_server(&mut self, field: &str, name: &str) {
        self.named.mail_servers.push(name.to_owned());
        self.known_as(field, "smtp location", name, &self.known.mail_servers);
    }

    pub fn mailbox(&mut self, field: &str, name: &str) {
        self.named.mailboxes.push(name.to_owned());
        self.known_as(field, "imap location", name, &self.known.mailboxes);
    }

    pub(crate) fn script(&mut self, field: &str, name: &str) {
        self.named.scripts.push(name.to_owned());
        self.known_as(field, "script", name, &self.known.scripts);
    }

    /// Like a secret, it is in no file, and may be imported later.
    pub(crate) fn key(&mut self, field: &str, name: &str) {
        self.named.keys.extend((!name.is_empty()).then(|| name.to_owned()));
        self.require(field, !name.is_empty(), "choose a key");
    }

    fn known_as(&mut self, field: &str, kind: &str, name: &str, known: &[String]) {
        if !known.iter().any(|known| known == name) {
            self.require(field, false, format!("there is no {kind} `{name}`{}", words::hint(name, known)));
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
        self.source_and_any_target(source, Some(to));
    }

    pub(crate) fn source_and_any_target(&mut self, source: &Source, to: Option<&PathTemplate>) {
        self.required_source(source);
        match (to, self.is_sent(source)) {
            (Some(to), true) => self.path("to", to),
            (Some(to), false) => self.target("to", to),
            (None, is_sent) => self.require("to", !is_sent, "a file that was sent lies in no folder; set `to`"),
        }
        self.note_file();
    }

    /// From here on, a run has a file in a location.
    pub(crate) fn note_file(&mut self) {
        (self.has_file, self.file_is_sent) = (true, false);
    }

    pub(crate) fn is_sent(&self, source: &Source) -> bool {
        self.file_is_sent && source.may_be_trigger()
    }

    pub(crate) fn required_source(&mut self, source: &Source) {
        self.source(source);
        self.require_file(source);
    }

    pub(crate) fn require_file(&mut self, source: &Source) {
        let advice = "a scheduled run has no file of its own; set `source` to a path";
        self.require("source", self.has_file || matches!(source, Source::Path(_)), advice);
    }

    pub(crate) fn source(&mut self, source: &Source) {
        if let Source::Path(path) = source {
            self.path("source", path);
        }
    }
}
