//! The files of a watched folder, and what has become of each.

use std::cmp::Reverse;
use std::sync::Arc;

use filewright_base::{Error, Result};
use filewright_storage::{FileName, Kind, Place, Version};
use jiff::Timestamp;

use super::locations::list;
use super::runs::find_file;
use super::{Caller, Handle, RunStatus, SourceListing, wire};
use crate::engine::Engine;
use crate::model::Automation;
use crate::store::Durability;
use crate::store::ledger::{self, LedgerRow, PassedOver};
use crate::store::runs::{self, Arrival};
use crate::{queue, triggers};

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

    /// Queues a file as if it had just arrived.
    pub struct ProcessAgain {
        pub name: String,
        pub path: String,
    }
}

fn source_file(folder: &Place, name: &FileName, version: Version) -> SourceFile {
    SourceFile {
        path: folder.join(name).exactly(),
        name: name.to_string(),
        size: version.size,
        modified: version.time(),
    }
}

pub(super) async fn source_files(engine: &Engine, automation: &Automation) -> Result<SourceListing> {
    let Some((trigger, folder)) = automation.watched()? else {
        return Ok(SourceListing { total: 0, files: Vec::new() });
    };
    let (mut entries, is_wanted) = (list(engine, &folder).await?, trigger.name_filter());
    entries.retain(|entry| entry.meta.kind == Kind::File && is_wanted(&entry.name));
    entries.sort_by_key(|entry| Reverse(entry.meta.version.modified));
    let files =
        entries.iter().take(MOST_SOURCE_FILES).map(|entry| source_file(&folder, &entry.name, entry.meta.version));
    Ok(SourceListing { total: entries.len(), files: files.collect() })
}

impl Handle for ListSource {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<SourceFile>> {
        Ok(source_files(engine, &*engine.catalog().automation(&self.name)?.definition()?).await?.files)
    }
}

fn watches_nothing(name: &str) -> Error {
    Error::refused(format!("`{name}` watches no folder"))
}

impl Handle for ListFiles {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<FileListing> {
        let saved = engine.catalog().automation(&self.name)?;
        let (id, automation) = (saved.id, saved.definition()?);
        let (trigger, folder) = automation.watched()?.ok_or_else(|| watches_nothing(&self.name))?;
        let (listed, watched, is_wanted) = (list(engine, &folder).await, folder.clone(), trigger.name_filter());
        let mut rows = engine.store.read(move |db| ledger::rows(db, id, &watched)).await?;
        let settling = triggers::settling(engine, id).await;
        let seen = |name: &FileName, version, (state, reason, run): (FileState, String, Option<i64>), is_there| {
            SeenFile { file: source_file(&folder, name, version), state, reason, run, is_there }
        };
        let mut files = Vec::new();
        for entry in listed.iter().flatten().filter(|entry| entry.meta.kind != Kind::Folder) {
            let (name, version) = (&entry.name, entry.meta.version);
            let why = |state: FileState, reason: &str| (state, reason.to_owned(), None);
            let fate = match rows.remove(name.as_str()).filter(|row| row.version == version) {
                Some(row) => fate(row),
                None if entry.meta.kind != Kind::File => why(FileState::PassedOver, "It is not a plain file."),
                None if name.is_temporary() => why(FileState::PassedOver, "Its name is hidden or temporary."),
                None if !is_wanted(name) => why(FileState::PassedOver, "Its extension is not one of the trigger's."),
                None if !saved.is_active => why(FileState::Waiting, "The automation is paused."),
                None if settling.contains_key(name) => {
                    why(FileState::Waiting, &format!("It must hold still for {}.", trigger.settle.in_words()))
                }
                None => why(FileState::Waiting, "The next look will find it."),
            };
            files.push(seen(name, version, fate, true));
        }
        files.extend(
            rows.into_iter().filter_map(|(name, row)| {
                Some(seen(&FileName::new(name).ok()?, row.version, fate(row), listed.is_err()))
            }),
        );
        let search = self.search.to_lowercase();
        files.retain(|seen| seen.file.name.to_lowercase().contains(&search));
        files.sort_by(|one, other| (other.file.modified, &one.file.name).cmp(&(one.file.modified, &other.file.name)));
        let total = files.len();
        files.truncate(self.limit);
        Ok(FileListing { total, files, problem: listed.err().map(|error| error.message) })
    }
}

fn fate(row: LedgerRow) -> (FileState, String, Option<i64>) {
    let (state, reason) = match (row.passed_over, &row.run) {
        (Some(PassedOver::Own), _) => (FileState::PassedOver, "An automation wrote it."),
        (Some(PassedOver::Existing), _) => {
            (FileState::PassedOver, "It was already there when the automation began to watch.")
        }
        (_, None) => (FileState::Done, "Its run is no longer in the history."),
        (_, Some((_, RunStatus::Queued, _))) => (FileState::Waiting, "It is in the queue."),
        (_, Some((_, RunStatus::Running, _))) => (FileState::Running, "Its run is going."),
        (_, Some((_, RunStatus::Waiting, _))) => (FileState::Running, "Its run is in a delay."),
        (_, Some((_, RunStatus::Succeeded, _))) => (FileState::Done, "Its run succeeded."),
        (_, Some((_, _, error))) => (FileState::Failed, error.as_deref().unwrap_or("Its run was halted.")),
    };
    (state, reason.to_owned(), row.run.as_ref().map(|(id, ..)| *id))
}

impl Handle for ProcessAgain {
    async fn handle(self, engine: &Arc<Engine>, Caller { id: request, .. }: Caller) -> Result<()> {
        let saved = engine.catalog().automation(&self.name)?;
        let (id, automation) = (saved.id, saved.definition()?);
        let (_, folder) = automation.watched()?.ok_or_else(|| watches_nothing(&self.name))?;
        let path = FileName::new(self.path.clone()).map_or(self.path, |name| folder.join(&name).exactly());
        let file = engine.unless_stopping(find_file(engine, &automation, Some(&path))).await?;
        let Some((place, version)) = file.clone().filter(|(place, _)| place.parent() == folder) else {
            return Err(Error::refused(format!("{path} is not in {folder}")));
        };
        let arrival = Arrival { file, request: Some(request), ..Arrival::triggered(id, engine.clock.now()) };
        let again = move |db: &_| {
            let is_queued =
                ledger::has_unfinished_run(db, id, &place, version)? || runs::for_request(db, request)?.is_some();
            if is_queued { Ok(()) } else { ledger::enter(db, &arrival, None) }
        };
        engine.store.write(Durability::Flushed, again).await?;
        queue::wake(engine, id);
        Ok(())
    }
}
