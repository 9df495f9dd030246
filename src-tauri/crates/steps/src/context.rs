use std::sync::OnceLock;

use async_trait::async_trait;
use filewright_base::{Clock, Error, Result, Secrets, words};
use filewright_storage::{self as storage, Files, Intent, Journal, Locations, Original, Place};
use jiff::Timestamp;
use ring::hmac;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::paths::Source;
use crate::{Facts, FileFacts, Frame, Http, Library, PathTemplate, Rehearsal, Scope};

/// How much of a request or a result the history keeps.
pub const CHARS_SHOWN: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Info,
    Warning,
    Error,
}

/// What the engine lends to the steps of one run.
#[async_trait]
pub trait Services: Sync {
    fn locations(&self) -> &dyn Locations;

    fn secrets(&self) -> &dyn Secrets;

    fn library(&self) -> &dyn Library;

    fn automation_name(&self) -> &str;

    fn http(&self) -> &Http;

    fn clock(&self) -> &Clock;

    /// The file that started the run.
    fn original(&self) -> Option<&dyn Original>;

    /// Tells this data folder from any other.
    fn installation(&self) -> Uuid;

    /// The automation's signing secret as it is now, so that rotating it takes effect at once.
    fn signing_key(&self) -> Result<hmac::Key>;

    /// A dry run changes nothing and sends nothing.
    fn rehearsal(&self) -> Option<&Rehearsal>;

    fn is_dry(&self) -> bool {
        self.rehearsal().is_some()
    }

    fn log(&self, level: Level, text: String);

    fn notify(&self, text: &str);

    /// Fails once the run was halted, or the engine is stopping.
    fn may_go_on(&self) -> Result<()>;

    /// Fails early when the run must stop.
    async fn pause_until(&self, then: Timestamp) -> Result<()>;
}

/// All that one step sees.
pub struct Context<'a> {
    pub services: &'a dyn Services,
    pub facts: &'a Facts,
    pub frame: &'a Frame,
    pub journal: &'a dyn Journal,
    pub id: &'a str,
    /// Tells this pass of the step from every other in its line.
    pub address: &'a str,
    /// For the history: the step's target, else its source.
    pub path: OnceLock<String>,
    /// For the history: the start of the body that the step sent.
    pub request: OnceLock<String>,
    pub detail: OnceLock<String>,
}

impl<'a> Context<'a> {
    pub fn scope<'b>(&self, file: Option<&'b FileFacts>) -> Scope<'b>
    where
        'a: 'b,
    {
        Scope::new(self.facts, self.frame, file)
    }

    pub fn previous(&self) -> Option<&'a FileFacts> {
        self.frame.previous(self.facts)
    }

    pub(crate) fn file(&self, source: &Source) -> Result<Option<FileFacts>> {
        let trigger = self.frame.original(self.facts);
        Ok(match source {
            Source::Previous => self.previous().cloned(),
            Source::Trigger => self.facts.file.as_ref().or(trigger).cloned(),
            Source::Path(path) => {
                let place = path.render_source(self.scope(trigger), self.facts.location.as_deref())?;
                let size = self
                    .previous()
                    .into_iter()
                    .chain(trigger)
                    .find(|file| file.place == place)
                    .and_then(|file| file.size);
                Some(FileFacts { place, size })
            }
        })
    }

    pub(crate) fn required_file(&self, source: &Source) -> Result<FileFacts> {
        if let (Source::Previous, Some(maker)) = (source, &self.frame.unmade) {
            return Err(Error::failed(format!(
                "the step `{maker}` skipped its file or made several, so there is none to go on with; \
                 set `source`, or put this step in an `if`"
            )));
        }
        self.file(source)?
            .ok_or_else(|| Error::failed("this run has no file; set the step's `source`, or run it with a file"))
    }

    /// For a step that moves or deletes it. A folder that was unpacked into may hold much else.
    pub(crate) fn file_to_take(&self, source: &Source) -> Result<FileFacts> {
        let file = self.required_file(source)?;
        match *source == Source::Previous && self.frame.filled.as_ref() == Some(&file) {
            true => Err(Error::failed(format!(
                "the last step put several files into {}; set `source` to that path, or to `trigger`",
                file.place
            ))),
            false => Ok(file),
        }
    }

    /// Where `file` goes.
    pub fn target(&self, to: &PathTemplate, file: &FileFacts) -> Result<Place> {
        to.render_target(self.scope(Some(file)), self.facts.location_of(file), file.place.path.name())
    }

    pub fn files(&self) -> Files<'a> {
        Files { locations: self.services.locations(), journal: self.journal }
    }

    /// The run's own file, and a found one, are held to the version that they had.
    pub fn source<'b>(&self, place: &'b Place) -> storage::Source<'b>
    where
        'a: 'b,
    {
        let own =
            self.services.original().filter(|_| self.facts.file.as_ref().is_some_and(|file| file.place == *place));
        let found = self.frame.found.as_ref().filter(|found| found.1.place == *place).map(|found| &found.1 as _);
        let original =
            own.or(found).filter(|_| self.frame.produced.as_ref().is_none_or(|produced| produced.place != *place));
        storage::Source { place: original.map_or(place, |original| original.place()), original }
    }

    /// The place of something new, and whether it is a folder.
    pub fn new_path(&self, path: &PathTemplate) -> Result<(Place, bool)> {
        path.render(self.scope(self.previous()), self.facts.location.as_deref())
    }

    /// In a dry run, only a step that was chosen for a test may, once.
    pub(crate) fn may_send(&self) -> bool {
        self.services.rehearsal().is_none_or(|rehearsal| rehearsal.takes_test(self.id))
    }

    /// For work of which nothing can tell how far it got. It fails if an earlier engine began it.
    pub(crate) async fn begin_once(&self) -> Result<()> {
        if self.journal.recall("#begun").is_none() {
            return self.journal.record("#begun", Intent::Begun, true).await;
        }
        self.files().clear_temporaries().await;
        Err(Error::failed(
            "it was cut off in the middle, and is not run again unasked; see what it did, and then rerun",
        ))
    }

    /// For a dry run: what would be sent or written.
    pub fn show_detail(&self, detail: impl FnOnce() -> String) {
        if self.services.is_dry() {
            let _ = self.detail.set(detail());
        }
    }

    pub fn show_request(&self, body: &str) {
        // The history cuts it again once its tokens are hidden, which they would not be if cut in two.
        self.request.get_or_init(|| words::shortened(body, 4 * CHARS_SHOWN));
    }

    pub fn show_path(&self, path: impl ToString) {
        let _ = self.path.set(path.to_string());
    }

    /// Differs for every run, line, step and pass, and stays the same across retries and restarts.
    pub fn idempotency_key(&self) -> Uuid {
        self.facts.derive_id(self.frame.line, self.address)
    }
}
