//! Where the records come from.

use filewright_base::{Code, Error, Result, Value};
use filewright_formats::Feed;
use filewright_storage::{AtHand, Depth, Kind, Place, RootedPath, Tree, shown};

use super::ConvertStep;
use crate::{Context, FileFacts, PathTemplate, Pattern, Scope};

const MOST_SOURCES: usize = 100_000;

impl ConvertStep {
    pub(super) async fn feed(
        &self,
        step: &Context<'_>,
        file: Option<&FileFacts>,
        target: Option<&Place>,
    ) -> Result<(Feed, Vec<AtHand>)> {
        let places = match (&self.from, &self.sources) {
            (Some(from), _) => {
                let records = match from.evaluate(&step.scope(file))? {
                    Some(Value::List(items)) => items.iter().cloned().map(Value::rounded).collect(),
                    // A search may rightly find nothing, but this is a wrong name.
                    None if from.as_plain_path().is_some_and(|path| path.len() == 2) => {
                        vec![from.value(&step.scope(file))?]
                    }
                    Some(Value::Null) | None => Vec::new(),
                    Some(record) => vec![record.rounded()],
                };
                return Ok((Feed::Records(records), Vec::new()));
            }
            (_, Some(glob)) => matching(step, glob, file, target).await?,
            _ => file.into_iter().map(|file| file.place.clone()).collect(),
        };
        let read = step.read_options(&self.read, places.first().filter(|_| self.takes_source()));
        let (mut inputs, mut files) = (Vec::new(), Vec::new());
        for place in places.iter().take(if step.services.is_dry() { 10 } else { usize::MAX }) {
            let (input, file) = step.input(place, &read).await?;
            inputs.push(input.metered(step.journal.meter(place, file.version.size).filter(|_| places.len() == 1)));
            files.push(file);
        }
        Ok((Feed::Files(inputs, Box::new(read)), files))
    }
}

/// The location of the glob's files.
pub(super) fn location<'a>(step: &'a Context<'_>, glob: &'a PathTemplate) -> Option<&'a str> {
    glob.location().or(step.facts.location.as_deref())
}

/// By name, without temporary names and without the file that is being made.
async fn matching(
    step: &Context<'_>,
    glob: &PathTemplate,
    file: Option<&FileFacts>,
    target: Option<&Place>,
) -> Result<Vec<Place>> {
    let (plain, _) = glob.render(step.scope(file), location(step, glob))?;
    let escaped = glob.template().render_escaped(&Scope { in_path: true, ..step.scope(file) }, Pattern::escape)?;
    let pattern = Pattern::glob(&shown(Place::split_location(&escaped).1))?;
    let fixed = plain.path.as_str().split(['*', '?', '[', '{']).next().unwrap_or_default();
    let top = plain.at(RootedPath::parse(&fixed[..=fixed.rfind('/').unwrap_or(0)])?);
    let is_deep = plain.path.below(&top.path).contains('/') || plain.path.as_str().contains("**");
    let storage = step.services.locations().storage(&top.location)?;
    let tree = Tree::of(&*storage, &top.path, if is_deep { Depth::Visible } else { Depth::Top }).await;
    let entries = tree.and_then(Tree::whole).map_err(|error| error.during(format!("cannot look in {top}")))?;
    let is_wanted = |path: &RootedPath| {
        path.name().is_some_and(|name| !name.is_temporary()) && pattern.matches(&shown(path.as_str()))
    };
    let mut paths: Vec<RootedPath> = entries
        .into_iter()
        .filter(|(path, meta)| meta.kind == Kind::File && is_wanted(path))
        .map(|(path, _)| path)
        .collect();
    paths.retain(|path| target.is_none_or(|target| target.location != top.location || target.path != *path));
    paths.sort();
    step.files().refuse_open(&top, paths.clone()).await?;
    match paths.len() {
        0 => Err(Error::new(Code::Missing, format!("no file matches {plain}"))),
        count if count > MOST_SOURCES => {
            Err(Error::failed(format!("over {MOST_SOURCES} files match {plain}, the limit")))
        }
        _ => Ok(paths.into_iter().map(|path| top.at(path)).collect()),
    }
}
