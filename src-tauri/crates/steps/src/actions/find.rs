use std::collections::HashMap;

use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Duration, Error, Result, Value};
use filewright_storage::{Depth, Kind, Pinned, Place, RootedPath, Storage, Tree, Version, shown};
use filewright_template::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Action, Change, Check, Context, Outcome, PathTemplate, Pattern, Step, Traits};

const MOST_FOUND: usize = 1_000_000;

pub fn usual_settle() -> Duration {
    Duration::from_millis(10_000)
}

pub fn is_usual_settle(settle: &Duration) -> bool {
    *settle == usual_settle()
}

/// Finds files at any depth, and runs its steps once for each, by name. A pass that fails ends it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct FindStep {
    pub root: PathTemplate,
    /// A glob such as `*.csv`, or `/regex/i`, on the path below the root. By default, every file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#match: Option<Template>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub older_than: Option<Duration>,
    /// A file that is newer than this must hold still this long, or is passed over.
    #[serde(default = "usual_settle", skip_serializing_if = "is_usual_settle")]
    pub settle: Duration,
    /// Takes hidden and temporary names too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub all: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

/// `text` is the template filled in, and no value in it can make a glob a regex. A glob with no `/` is about the name,
/// in whichever folder.
fn pattern(template: &Template, text: &str) -> Result<Pattern> {
    match text {
        "" | "//" | "//i" => Err(Error::failed("`match` is empty; leave it out to find every file")),
        _ if Pattern::is_regex(&template.to_string()) => Pattern::regex(text),
        _ if text.contains('/') => Pattern::glob(text.trim_start_matches('/')),
        _ => Pattern::glob(&format!("**/{text}")),
    }
}

impl FindStep {
    async fn list(&self, storage: &dyn Storage, root: &Place) -> Result<HashMap<RootedPath, Version>> {
        let tree = Tree::of(storage, &root.path, if self.all { Depth::All } else { Depth::Visible }).await;
        let entries = tree.and_then(Tree::whole).map_err(|error| error.during(format!("cannot look in {root}")))?;
        let is_plain = |path: &RootedPath| self.all || path.name().is_some_and(|name| !name.is_temporary());
        let files = entries.into_iter().filter(|(path, meta)| meta.kind == Kind::File && is_plain(path));
        Ok(files.map(|(path, meta)| (path, meta.version)).collect())
    }

    async fn find(&self, step: &Context<'_>, root: &Place) -> Result<Vec<Pinned>> {
        let filled = |template: &Template| {
            pattern(template, &template.render_escaped(&step.scope(step.previous()), Pattern::escape)?)
        };
        let (pattern, storage) =
            (self.r#match.as_ref().map(filled).transpose()?, step.services.locations().storage(&root.location)?);
        let (mut files, clock) = (self.list(&*storage, root).await?, step.services.clock());
        let now = clock.now();
        let is_older = |version: &Version, age: Duration| {
            version.time().is_some_and(|time| time.checked_add(age.get()).is_ok_and(|aged| aged <= now))
        };
        files.retain(|path, version| {
            pattern.as_ref().is_none_or(|pattern| pattern.matches(&shown(path.below(&root.path))))
                && self.older_than.is_none_or(|age| is_older(version, age))
        });
        if !step.services.is_dry()
            && !self.settle.get().is_zero()
            && !files.values().all(|version| is_older(version, self.settle))
        {
            step.services.pause_until(clock.after(self.settle.get())).await?;
            let later = self.list(&*storage, root).await?;
            files.retain(|path, version| later.get(path) == Some(version));
        }
        if files.len() > MOST_FOUND {
            return Err(Error::failed(format!("over {MOST_FOUND} files match, the limit")));
        }
        let open = storage.writers(files.keys().cloned().collect()).await?.open;
        let found = files.into_iter().filter(|(path, _)| !open.contains(path));
        let mut found: Vec<Pinned> = found.map(|(path, version)| Pinned { place: root.at(path), version }).collect();
        found.sort_by(|one, other| one.place.path.cmp(&other.place.path));
        Ok(found)
    }
}

fn describe(Pinned { place, version }: &Pinned) -> Value {
    Value::object([
        ("path", place.path.to_string().into()),
        ("name", place.path.name().map(|name| name.to_string().into()).unwrap_or_default()),
        ("size", Value::Number(version.size as f64)),
        ("modified", version.time().map(|time| format!("{time:.3}").into()).unwrap_or_default()),
    ])
}

#[async_trait]
impl Action for FindStep {
    fn traits(&self) -> Traits {
        // Its list must be the same after a crash, since the passes are counted by it.
        Traits { repeatable: self.steps.is_empty(), ..Traits::PURE }
    }

    fn check(&self, check: &mut Check<'_>) {
        check.path("root", &self.root);
        if let Some(template) = &self.r#match {
            check.template("match", template);
            check.report("match", template.as_fixed().map_or(Ok(()), |text| pattern(template, text).map(drop)));
        }
        check.has_file |= !self.steps.is_empty();
    }

    fn in_words(&self) -> String {
        let which = self.r#match.as_ref().map_or_else(|| "files".to_owned(), Template::in_short);
        let age = self.older_than.map(|age| format!(" older than {}", age.in_words())).unwrap_or_default();
        format!("Find {which}{age} in {}", self.root)
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let root = self.root.render_source(step.scope(step.previous()), step.facts.location.as_deref())?;
        step.show_path(&root);
        let found = self.find(step, &root).await?;
        let result = Value::List(found.iter().map(describe).collect());
        Ok(Outcome { result, change: if self.steps.is_empty() { Change::None } else { Change::Visit(found.into()) } })
    }

    fn branches(&self) -> Vec<(&'static str, &[Step])> {
        vec![("steps", &self.steps)]
    }

    fn branches_mut(&mut self) -> Vec<&mut [Step]> {
        vec![&mut self.steps]
    }
}
