//! The files of a watched folder, and what has become of each.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use filewright_base::{Error, Result, words};
use filewright_storage::{Kind, Locations, Meta, Place, RootedPath, Tree, Version, shown};
use jiff::Timestamp;

use super::runs::find_file;
use super::{Caller, Handle, RunStatus, SourceListing, wire};
use crate::engine::Engine;
use crate::model::{Automation, draft};
use crate::queue;
use crate::store::Durability;
use crate::store::ledger::{self, Entry, Known, PassedOver, Taken};
use crate::store::runs::{self, Arrival};
use crate::triggers::{Selector, Wait};

const MOST_SOURCE_FILES: usize = 200;

wire! {
    /// The newest files that an automation's trigger would take.
    pub struct ListSource {
        pub name: String,
    }

    #[derive(Debug)]
    pub struct SourceFile {
        /// With its location. Calls that take a file take this.
        pub path: String,
        /// Its path below the watched folder.
        pub name: String,
        pub size: u64,
        #[ts(as = "Option<String>")]
        pub modified: Option<Timestamp>,
    }

    /// The folder as it is now, beside the ledger. Newest first.
    pub struct ListFiles {
        pub name: String,
        /// A part of the file's name.
        pub search: String,
        pub limit: usize,
    }

    pub struct FileListing {
        pub total: usize,
        pub files: Vec<SeenFile>,
        /// Why the folder could not be listed. The files are then those of the ledger.
        pub problem: Option<String>,
    }

    #[derive(Debug)]
    pub struct SeenFile {
        #[serde(flatten)]
        pub file: SourceFile,
        pub state: FileState,
        pub reason: String,
        pub run: Option<i64>,
        /// False if the file is no longer in the folder.
        pub is_there: bool,
    }

    #[derive(Copy, Debug, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum FileState {
        Waiting,
        Running,
        Done,
        Failed,
        PassedOver,
    }

    /// What a draft's trigger would make of each entry that is in its folder now. Newest first.
    pub struct PreviewFilter {
        #[ts(type = "unknown")]
        pub automation: serde_json::Value,
    }

    pub struct FilterPreview {
        pub total: usize,
        pub matching: usize,
        /// Up to 200 that match, and up to 200 that do not.
        pub files: Vec<FilteredFile>,
    }

    pub struct FilteredFile {
        #[serde(flatten)]
        pub file: SourceFile,
        /// Why it is passed over, or null if it matches.
        pub refusal: Option<String>,
    }

    /// Queues a file as if it had just arrived.
    pub struct ProcessAgain {
        pub name: String,
        pub path: String,
    }
}

fn source_file(folder: &Place, path: &RootedPath, version: Version) -> SourceFile {
    let name = shown(path.below(&folder.path)).into_owned();
    SourceFile { path: folder.at(path.clone()).exactly(), name, size: version.size, modified: version.time() }
}

/// Newest first, each with the reason why the trigger passes over it. Folders that it never takes are left out.
async fn judged(engine: &Engine, selector: &mut Selector<'_>) -> Result<Vec<(RootedPath, Meta, Option<String>)>> {
    let (folder, trigger) = (selector.folder.clone(), selector.trigger);
    let tree =
        engine.unless_stopping(Tree::of(&*engine.storage(&folder.location)?, &folder.path, trigger.depth())).await;
    let mut entries = tree.map_err(|error| error.during(format!("cannot look in {folder}")))?.entries;
    selector.learn_partners(engine, folder).await?;
    entries.retain(|(_, meta)| meta.kind != Kind::Folder || trigger.takes_folders());
    entries.sort_by_key(|(_, meta)| Reverse(meta.version.modified));
    let markers = entries
        .iter()
        .filter_map(|(path, meta)| selector.marker(path, *meta).transpose())
        .collect::<Result<HashSet<_>>>()?;
    let judge = |(path, meta): (RootedPath, Meta)| {
        let refusal = match markers.contains(&path) {
            true => Some(IS_MARKER.to_owned()),
            false => selector.refusal(&path, ledger::as_entered(meta))?.map(|refusal| refusal.in_words()),
        };
        Ok((path, meta, refusal))
    };
    entries.into_iter().map(judge).collect()
}

pub(super) async fn source_files(engine: &Engine, automation: &Automation) -> Result<SourceListing> {
    let FilterPreview { matching: total, files, .. } = preview(engine, automation).await?;
    Ok(SourceListing {
        total,
        files: files.into_iter().filter(|one| one.refusal.is_none()).map(|one| one.file).collect(),
    })
}

async fn preview(engine: &Engine, automation: &Automation) -> Result<FilterPreview> {
    let (mut counts, mut files) = ([0, 0], Vec::new());
    if let Some(mut selector) = Selector::new(engine, 0, automation)? {
        for (path, meta, refusal) in judged(engine, &mut selector).await? {
            let count = &mut counts[usize::from(refusal.is_some())];
            *count += 1;
            files.extend(
                (*count <= MOST_SOURCE_FILES)
                    .then(|| FilteredFile { file: source_file(&selector.folder, &path, meta.version), refusal }),
            );
        }
    }
    Ok(FilterPreview { total: counts[0] + counts[1], matching: counts[0], files })
}

impl Handle for PreviewFilter {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<FilterPreview> {
        preview(engine, &draft::source_of(&self.automation)?).await
    }
}

impl Handle for ListSource {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<SourceFile>> {
        let automation = serde_json::to_value(engine.catalog().automation(&self.name)?.definition()?)?;
        Ok(source_files(engine, &draft::source_of(&automation)?).await?.files)
    }
}

fn watches_nothing(name: &str) -> Error {
    Error::refused(format!("`{name}` watches no folder"))
}

type Fate = (FileState, String, Option<i64>);

impl Handle for ListFiles {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<FileListing> {
        let saved = engine.catalog().automation(&self.name)?;
        let (id, automation) = (saved.id, saved.definition()?);
        let mut selector = Selector::new(engine, id, &automation)?.ok_or_else(|| watches_nothing(&self.name))?;
        let (listed, folder, watched) =
            (judged(engine, &mut selector).await, &selector.folder, selector.folder.clone());
        let read = move |db: &_| Ok((ledger::known(db, id, &watched)?, ledger::outcomes(db, id, &watched)?));
        let ((mut known, outcomes), watch) = (engine.store.read(read).await?, engine.triggers.watches.of(id));
        let settling = watch.settling.lock().await;
        let seen = |path: &RootedPath, version, (state, reason, run): Fate, is_there| SeenFile {
            file: source_file(folder, path, version),
            state,
            reason,
            run,
            is_there,
        };
        let mut files = Vec::new();
        for (path, meta, refusal) in listed.iter().flatten() {
            let fate =
                match (known.remove(path).filter(|old| old.meta.version == ledger::as_entered(*meta).version), refusal)
                {
                    (Some(old), _) => fate(old, &outcomes),
                    (None, Some(refusal)) => (FileState::PassedOver, refusal.clone(), None),
                    (None, None) => {
                        let reason = match settling.files.get(path).and_then(|file| file.waits_for.as_ref()) {
                            _ if !saved.is_active => "The automation is paused.".to_owned(),
                            Some(Wait::Settle) => {
                                format!("It must hold still for {}.", selector.trigger.settle.in_words())
                            }
                            Some(Wait::Writer) => "A program still has it open for writing.".to_owned(),
                            Some(Wait::Others) => "It waits for other files that have the same marker.".to_owned(),
                            Some(Wait::Marker(name)) => format!("It waits for a new {name}."),
                            None if selector.trigger.done_file.is_some() => {
                                "It runs at the first look after its marker has come.".to_owned()
                            }
                            None => "The next look will find it.".to_owned(),
                        };
                        (FileState::Waiting, reason, None)
                    }
                };
            files.push(seen(path, meta.version, fate, true));
        }
        known.retain(|_, old| old.meta.kind != Kind::Folder || selector.trigger.takes_folders());
        files.extend(
            known.into_iter().map(|(path, old)| {
                seen(&path, old.meta.version, fate(old, &outcomes), listed.is_err() && !old.is_gone)
            }),
        );
        let mut told = HashSet::new();
        for Taken { place, version, run, error, moved_to } in engine.store.read(move |db| ledger::taken(db, id)).await?
        {
            let is_new = |place: &Place| told.insert((place.path.clone(), version.size, version.modified));
            let Some(place) = place.filter(|place| place.path.is_within(&folder.path)).filter(is_new) else { continue };
            let fate = match (error, moved_to) {
                (Some(error), _) => (FileState::Failed, error, Some(run)),
                (_, Some(archive)) => (FileState::Done, format!("It was archived as {archive}."), Some(run)),
                _ => (FileState::Done, "A step moved or deleted it.".to_owned(), Some(run)),
            };
            files.push(seen(&place.path, version, fate, false));
        }
        let search = self.search.to_lowercase();
        files.retain(|seen| seen.file.name.to_lowercase().contains(&search));
        files.sort_by(|one, other| (other.file.modified, &one.file.name).cmp(&(one.file.modified, &other.file.name)));
        let total = files.len();
        files.truncate(self.limit);
        Ok(FileListing { total, files, problem: listed.err().map(|error| error.message) })
    }
}

const IS_MARKER: &str = "It is the marker of another file.";

fn fate(known: Known, outcomes: &HashMap<i64, (RunStatus, Option<String>)>) -> Fate {
    let outcome = known.run.and_then(|run| outcomes.get(&run));
    let (state, reason) = match (known.passed_over, outcome) {
        (Some(PassedOver::Own), _) => (FileState::PassedOver, "An automation wrote it."),
        (Some(PassedOver::Existing), _) => {
            (FileState::PassedOver, "It was already there when the automation began to watch.")
        }
        (Some(PassedOver::Marker), _) => (FileState::PassedOver, IS_MARKER),
        (Some(PassedOver::Arrivals), _) => {
            (FileState::PassedOver, "The trigger waits only for its download or deletion.")
        }
        (_, None) => (FileState::Done, "Its run is no longer in the history."),
        (_, Some((RunStatus::Queued, _))) => (FileState::Waiting, "It is in the queue."),
        (_, Some((RunStatus::Running, _))) => (FileState::Running, "Its run is going."),
        (_, Some((RunStatus::Waiting, _))) => (FileState::Running, "Its run is in a delay."),
        (_, Some((RunStatus::Succeeded, _))) => (FileState::Done, "Its run succeeded."),
        (_, Some((RunStatus::Skipped, why))) => {
            (FileState::PassedOver, &*format!("{}.", words::capitalized(why.as_deref().unwrap_or_default())))
        }
        (_, Some((_, error))) => (FileState::Failed, error.as_deref().unwrap_or("Its run was halted.")),
    };
    (state, reason.to_owned(), outcome.and(known.run))
}

impl Handle for ProcessAgain {
    async fn handle(self, engine: &Arc<Engine>, Caller { id: request, .. }: Caller) -> Result<()> {
        let saved = engine.catalog().automation(&self.name)?;
        let (id, automation, now) = (saved.id, saved.definition()?, engine.clock.now());
        let watch = saved.watch.as_ref().ok_or_else(|| watches_nothing(&self.name))?;
        let is_whole_path = Place::split_location(&self.path).1.starts_with('/');
        let path = if is_whole_path { self.path } else { format!("{}/{}", watch.folder.exactly(), self.path) };
        let file = engine.unless_stopping(find_file(engine, &automation, Some(&path))).await?;
        let Some((place, meta)) =
            file.filter(|(place, _)| place.location == watch.folder.location && watch.covers(&place.path))
        else {
            return Err(Error::refused(format!("{path} is not in {}", watch.folder)));
        };
        let again = move |db: &_| {
            let entry = Entry { db, automation: id, place: &place };
            let is_queued = entry.holds(meta.version)?.flatten().is_some() || runs::for_request(db, request)?.is_some();
            (!is_queued)
                .then(|| entry.enqueue(meta, Arrival { request: Some(request), ..Arrival::triggered(id, now) }))
                .transpose()
        };
        engine.store.write(Durability::Flushed, again).await?;
        queue::wake(engine, id);
        Ok(())
    }
}
