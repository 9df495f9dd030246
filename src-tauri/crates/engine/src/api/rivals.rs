//! The warning for two automations that would move the same file.

use filewright_base::Result;
use filewright_storage::Location;

use crate::catalog::Catalog;
use crate::model::{Automation, Watch, Workspace};

/// `replaced` names a saved automation that the workspace takes the place of.
pub fn warnings(workspace: &Workspace, catalog: &Catalog, replaced: Option<&str>) -> Result<Vec<String>> {
    let location =
        |name: &str| workspace.locations.get(name).or(catalog.locations.get(name).map(|(location, _)| location));
    let reaches = |one: &Watch, other: &Watch| {
        let view = location(&one.folder.location).zip(location(&other.folder.location));
        let view = view.and_then(|(own, theirs): (&Location, _)| own.view_of(theirs, &other.folder.path));
        view.is_some_and(|path| path == one.folder.path || one.recursive && path.is_within(&one.folder.path))
    };
    let stays = |name: &str| Some(name) != replaced && workspace.automations.iter().all(|new| new.name != name);
    let saved: Vec<_> =
        catalog.automations.values().filter(|saved| saved.watch.is_some() && stays(&saved.name)).collect();
    let takers = workspace
        .automations
        .iter()
        .filter(|new| new.takes_its_file())
        .filter_map(|new| Some((new, new.watch().ok()??)));
    let (takers, mut warnings): (Vec<_>, _) = (takers.collect(), Vec::new());
    for (index, (new, watch)) in takers.iter().enumerate() {
        let overlaps = |other: &Watch| reaches(watch, other) || reaches(other, watch);
        let mut warn = |other: &Automation| {
            if other.takes_its_file() && can_match_one_file(new, other) {
                warnings.push(format!(
                    "`{}` and `{}` can both move or delete the same file in {}. Both run, and the later one works from a copy",
                    new.name, other.name, watch.folder
                ));
            }
        };
        takers[..index].iter().filter(|(_, other)| overlaps(other)).for_each(|(other, _)| warn(other));
        for other in saved.iter().filter(|saved| saved.watch.as_ref().is_some_and(overlaps)) {
            warn(&*other.definition()?);
        }
    }
    Ok(warnings)
}

fn can_match_one_file(one: &Automation, other: &Automation) -> bool {
    let [one, other] = [one, other]
        .map(|automation| automation.trigger.as_file().map(|trigger| trigger.extensions.endings()).unwrap_or_default());
    one.is_empty()
        || other.is_empty()
        || one.iter().any(|own| other.iter().any(|theirs| own.ends_with(theirs) || theirs.ends_with(own)))
}
