//! Locations: saving, trying, trusting and browsing them.

use std::sync::Arc;

use filewright_base::{Error, Result, definition};
use filewright_storage::{Kind, Location, Locations, Place, Trial};
use jiff::Timestamp;

use super::library::refuse_if_used;
use super::workspace::{self, Mode};
use super::{Caller, Handle, Verdict, wire};
use crate::catalog::Catalog;
use crate::engine::Engine;
use crate::model::Workspace;
use crate::store::definitions;

const MOST_ENTRIES: usize = 1000;

wire! {
    pub struct ListLocations {}

    pub struct LocationSummary {
        pub name: String,
        pub location: Location,
        /// The names of automations.
        pub used_by: Vec<String>,
    }

    /// Adds or updates. A secret field takes the secret itself, or `{secret: NAME}`.
    pub struct SaveLocation {
        pub name: String,
        #[ts(type = "unknown")]
        pub location: serde_json::Value,
    }

    /// Refused while an automation uses it.
    pub struct RemoveLocation {
        pub name: String,
    }

    pub struct TestLocation {
        pub name: String,
    }

    /// Pins the fingerprint that a test showed.
    pub struct TrustLocation {
        pub name: String,
        pub host_key: String,
    }

    /// The first 1,000 entries of `location:/folder`, folders first and then by name.
    pub struct Browse {
        pub path: String,
    }

    pub struct FolderEntry {
        pub name: String,
        /// With its location.
        pub path: String,
        pub is_folder: bool,
        pub size: u64,
        #[ts(as = "Option<String>")]
        pub modified: Option<Timestamp>,
    }
}

fn summaries(catalog: &Catalog) -> Result<Vec<LocationSummary>> {
    let summary = |(name, (location, _)): (&String, &(Location, _))| {
        let mut used_by = catalog.users(|named| named.has_location(name))?;
        used_by.extend((catalog.settings.mail_via.as_ref() == Some(name)).then(|| "Settings".to_owned()));
        Ok(LocationSummary { name: name.clone(), location: location.clone(), used_by })
    };
    catalog.locations.iter().map(summary).collect()
}

impl Handle for ListLocations {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<LocationSummary>> {
        summaries(&engine.catalog())
    }
}

impl Handle for SaveLocation {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Verdict> {
        let workspace = match definition::read(self.location) {
            Ok(location) => Workspace::new([(self.name.clone(), location)].into(), Vec::new()),
            Err(error) => return Ok(Verdict::refusal(error)),
        };
        let mut verdict =
            workspace::apply(engine, workspace, Mode::Save).await?.within(&format!("locations.{}", self.name));
        verdict
            .errors
            .iter_mut()
            .filter(|error| error.field.is_none())
            .for_each(|error| error.field = Some("name".to_owned()));
        Ok(verdict)
    }
}

impl Handle for RemoveLocation {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        let mut edit = engine.edit().await;
        engine.catalog().location(&self.name)?;
        summaries(&engine.catalog())?
            .iter()
            .filter(|summary| summary.name == self.name)
            .try_for_each(|own| refuse_if_used(&own.name, &own.used_by))?;
        edit.reconnect = true;
        edit.audit("location.removed", &self.name);
        edit.save(move |db| {
            definitions::remove_location(db, &self.name).and_then(|()| definitions::drop_unused_secrets(db))
        })
        .await
    }
}

impl Handle for TestLocation {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Trial> {
        let location = engine.catalog().location(&self.name)?.0.clone();
        engine.unless_stopping(async { Ok(location.test(engine.surroundings()).await) }).await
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
        edit.audit("location.trusted", &self.name);
        edit.save(move |db| definitions::put_location(db, &self.name, &location)).await
    }
}

impl Handle for Browse {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<FolderEntry>> {
        let folder = Place::parse(&self.path, None)?;
        let mut entries = list(engine, &folder).await?;
        entries.retain(|entry| entry.meta.kind != Kind::Other);
        entries.sort_by_cached_key(|entry| (entry.meta.kind != Kind::Folder, entry.name.as_str().to_lowercase()));
        let entries = entries.into_iter().take(MOST_ENTRIES).map(|entry| FolderEntry {
            path: folder.join(&entry.name).exactly(),
            name: entry.name.to_string(),
            is_folder: entry.meta.kind == Kind::Folder,
            size: entry.meta.version.size,
            modified: entry.meta.version.time(),
        });
        Ok(entries.collect())
    }
}

async fn list(engine: &Engine, folder: &Place) -> Result<Vec<filewright_storage::Entry>> {
    let listed = engine.unless_stopping(engine.storage(&folder.location)?.list(&folder.path)).await;
    listed.map_err(|error| error.during(format!("cannot look in {folder}")))
}
