//! Trying a location, trusting its host key, and looking into a watched folder.

use std::cmp::Reverse;
use std::sync::Arc;

use filewright_base::{Error, Result};
use filewright_storage::{Kind, Location, Locations, Trial};
use jiff::Timestamp;

use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::store::definitions;

const MOST_SOURCE_FILES: usize = 200;

wire! {
    pub struct TestLocation {
        pub name: String,
    }

    /// Pins the fingerprint that a test showed.
    pub struct TrustLocation {
        pub name: String,
        pub host_key: String,
    }

    /// The newest files that an automation's trigger would take.
    pub struct ListSource {
        pub name: String,
    }

    pub struct SourceFile {
        /// To hand to `start_run`.
        pub path: String,
        pub name: String,
        pub size: u64,
        #[ts(as = "Option<String>")]
        pub modified: Option<Timestamp>,
    }
}

impl Handle for TestLocation {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Trial> {
        let location = engine.catalog().location(&self.name)?.0.clone();
        engine.unless_stopping(async { Ok(location.test(engine.vault.clone()).await) }).await
    }
}

impl Handle for TrustLocation {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        let (mut edit, mut location) = (engine.edit().await, engine.catalog().location(&self.name)?.0.clone());
        let Location::Sftp(sftp) = &mut location else {
            return Err(Error::refused(format!("`{}` has no host key", self.name)));
        };
        sftp.host_key = Some(self.host_key);
        location.check()?;
        edit.reconnect = true;
        edit.save(move |db| definitions::put_location(db, &self.name, &location)).await
    }
}

impl Handle for ListSource {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<SourceFile>> {
        let automation = engine.catalog().automation(&self.name)?.definition()?;
        let Some(trigger) = automation.trigger.as_file() else { return Ok(Vec::new()) };
        let (folder, is_wanted) = (trigger.place(automation.home_location())?, trigger.name_filter());
        let listed = engine.unless_stopping(engine.storage(&folder.location)?.list(&folder.path)).await;
        let mut entries = listed.map_err(|error| error.during(format!("cannot look in {folder}")))?;
        entries.retain(|entry| entry.meta.kind == Kind::File && is_wanted(&entry.name));
        entries.sort_by_key(|entry| Reverse(entry.meta.version.modified));
        let files = entries.into_iter().take(MOST_SOURCE_FILES).map(|entry| SourceFile {
            path: format!("{}:{}", folder.location, folder.path.join(&entry.name).as_str()),
            name: entry.name.to_string(),
            size: entry.meta.version.size,
            modified: entry.meta.version.time(),
        });
        Ok(files.collect())
    }
}
