//! Which of a folder's entries a trigger is about.

use filewright_base::{Error, Result};
use filewright_steps::{Facts, FileFacts, Frame, Pattern, Scope};
use filewright_storage::{FileName, Kind, Location, Meta, Place, RootedPath, shown};

use crate::engine::Engine;
use crate::model::{Automation, FileTrigger, Operand, Rule, RuleField};
use crate::runner;
use crate::store::deeds::{self, Partners};
use crate::store::runs::RunRow;

pub struct Selector<'a> {
    pub trigger: &'a FileTrigger,
    pub folder: Place,
    /// For an inbox.
    pub partners: Partners,
    has_extension: Box<dyn Fn(&FileName) -> bool + Send + Sync>,
    takes_folders: bool,
    facts: Facts,
    /// For each rule, its last value and what that compiled to.
    operands: Vec<Option<(String, Operand)>>,
}

pub enum Refusal<'a> {
    NotPlain,
    Temporary,
    Folder,
    Extension,
    Rule(&'a Rule),
}

impl Refusal<'_> {
    pub fn in_words(&self) -> String {
        match self {
            Self::NotPlain => "It is not a plain file.".to_owned(),
            Self::Temporary => "Its name is hidden or temporary.".to_owned(),
            Self::Folder => "It is a folder, and no rule on the type asks for those.".to_owned(),
            Self::Extension => "Its extension is not one of the trigger's.".to_owned(),
            Self::Rule(rule) => format!("It fails the rule: {}.", rule.in_words()),
        }
    }
}

/// Elsewhere such a file is renamed before it has settled.
fn is_partners_temporary(name: &FileName) -> bool {
    [".uploading", ".upload", ".temp", ".inprogress", ".incomplete", ".writing"]
        .iter()
        .any(|own| own.eq_ignore_ascii_case(name.split().1))
}

impl<'a> Selector<'a> {
    /// `None` if the automation watches no folder.
    pub fn new(engine: &Engine, id: i64, automation: &'a Automation) -> Result<Option<Self>> {
        automation.trigger.as_file().map(|trigger| Self::of(engine, id, automation, trigger)).transpose()
    }

    pub fn of(engine: &Engine, id: i64, automation: &Automation, trigger: &'a FileTrigger) -> Result<Self> {
        Ok(Self {
            trigger,
            folder: trigger.place(automation.home_location())?,
            partners: Partners::new(),
            has_extension: Box::new(trigger.extensions.test()),
            takes_folders: trigger.takes_folders(),
            facts: runner::facts(
                engine,
                automation,
                &RunRow { automation: id, ..RunRow::default() },
                engine.clock.now(),
            ),
            operands: trigger.filter.iter().map(|_| None).collect(),
        })
    }

    /// For what is at `place` or below it. It comes after the look at those files, as a deed is noted before it is done.
    pub async fn learn_partners(&mut self, engine: &Engine, place: Place) -> Result<()> {
        if matches!(engine.catalog().location(&place.location)?.0, Location::Inbox(_)) {
            self.partners = engine.store.read(move |db| deeds::within(db, &place)).await?;
        }
        Ok(())
    }

    pub fn partner(&self, path: &RootedPath, meta: Meta) -> Option<&str> {
        self.partners.get(path).filter(|(version, _)| *version == meta.version).map(|(_, name)| name.as_str())
    }

    /// Why the trigger passes over it, if it does.
    pub fn refusal(&mut self, path: &RootedPath, meta: Meta) -> Result<Option<Refusal<'a>>> {
        let Some(name) = path.name() else { return Ok(Some(Refusal::NotPlain)) };

        match meta.kind {
            Kind::Other => return Ok(Some(Refusal::NotPlain)),
            _ if name.is_temporary() || self.partner(path, meta).is_some() && is_partners_temporary(&name) => {
                return Ok(Some(Refusal::Temporary));
            }
            Kind::Folder if !self.takes_folders => return Ok(Some(Refusal::Folder)),
            Kind::File if !(self.has_extension)(&name) => return Ok(Some(Refusal::Extension)),
            _ => {}
        }
        self.facts.particulars.partner = self.partner(path, meta).map(str::to_owned);
        for (index, rule) in self.trigger.filter.iter().enumerate() {
            if !self
                .holds(index, path, &name, meta)
                .map_err(|error| error.during(format!("the rule {}", rule.in_words())))?
            {
                return Ok(Some(Refusal::Rule(rule)));
            }
        }
        Ok(None)
    }

    pub fn takes(&mut self, path: &RootedPath, meta: Meta) -> Result<bool> {
        Ok(self.refusal(path, meta)?.is_none())
    }

    fn holds(&mut self, index: usize, path: &RootedPath, name: &FileName, meta: Meta) -> Result<bool> {
        let rule = &self.trigger.filter[index];
        let value = match rule.value.as_fixed() {
            Some(fixed) => fixed.to_owned(),
            None if rule.is_pattern() => {
                self.seeing(path, meta, false, |scope| rule.value.render_escaped(scope, Pattern::escape))?
            }
            None => self.seeing(path, meta, false, |scope| rule.value.render(scope))?,
        };
        let own = match rule.field {
            RuleField::Path => shown(path.as_str()),
            RuleField::Name => shown(name.as_str()),
            RuleField::Stem => shown(name.split().0),
            RuleField::Type => if meta.kind == Kind::Folder { "folder" } else { "file" }.into(),
            RuleField::Size => meta.version.size.to_string().into(),
            RuleField::ActorId => self.facts.actor().0.into(),
            RuleField::ActorType => self.facts.actor().1.into(),
        };
        let (_, operand) = match &mut self.operands[index] {
            Some(last) if last.0 == value => last,
            stale => stale.insert((value.clone(), rule.operand(&value)?)),
        };
        Ok(rule.holds(&own, operand))
    }

    /// The `done_file` that it waits for.
    pub fn marker(&mut self, path: &RootedPath, meta: Meta) -> Result<Option<RootedPath>> {
        let Some(template) = &self.trigger.done_file else { return Ok(None) };
        let name = self.seeing(path, meta, true, |scope| template.render(scope)).and_then(FileName::new);
        Ok(Some(path.parent().join(&name.map_err(|error: Error| error.during("`done_file`"))?)))
    }

    fn seeing<T>(&mut self, path: &RootedPath, meta: Meta, in_path: bool, render: impl FnOnce(&Scope<'_>) -> T) -> T {
        self.facts.file = Some(FileFacts { place: self.folder.at(path.clone()), size: Some(meta.version.size) });
        render(&Scope { in_path, ..Scope::new(&self.facts, &Frame::default(), self.facts.file.as_ref()) })
    }
}
