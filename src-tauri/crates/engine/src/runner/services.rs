//! A run that has begun, and what it lends to its steps.

use std::sync::atomic::AtomicBool;

use async_trait::async_trait;
use filewright_base::{Clock, Code, Error, Result, Secrets, Value};
use filewright_steps::{Actor, Facts, FileFacts, Http, Origin, Services};
use filewright_storage::{Location, Locations, Original};
use jiff::Timestamp;
use ring::hmac;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::original::OriginalFile;
use super::run::Prepared;
use crate::engine::Engine;
use crate::model::Automation;
use crate::store::runs::RunRow;
use crate::vault::signing_secret_name;

pub struct Run<'a> {
    pub engine: &'a Engine,
    pub row: &'a RunRow,
    pub automation: &'a Automation,
    pub original: Option<&'a OriginalFile>,
    pub facts: Facts,
    /// A step moved or deleted the run's file.
    pub file_taken: AtomicBool,
    /// Cancelled by a halt, and when the engine stops.
    must_stop: CancellationToken,
}

impl<'a> Run<'a> {
    pub fn new(Prepared { engine, row, automation, original, .. }: &'a Prepared, started: Timestamp) -> Self {
        let file =
            row.file.as_ref().map(|(place, version)| FileFacts { place: place.clone(), size: Some(version.size) });
        let catalog = engine.catalog();
        let origin = match file.as_ref().and_then(|file| catalog.locations.get(&file.place.location)) {
            Some((Location::Local(_), _)) => Origin::Local,
            Some((Location::Sftp(_), _)) => Origin::Server,
            None => Origin::Manual,
        };
        let params = automation
            .params
            .iter()
            .map(|(name, usual)| (name.as_str(), row.params.get(name).unwrap_or(usual).as_str().into()));
        let facts = Facts {
            run: row.id,
            automation: row.automation,
            seed: row.seed,
            started: started.to_zoned_datetime(automation.zone().rules()),
            origin,
            actor: if row.is_triggered() { Actor::System } else { Actor::User },
            location: automation.home_location().map(str::to_owned),
            params: Value::object(params),
            file,
        };
        let must_stop = engine.stopping.child_token();
        engine.active.halts.lock().insert(row.id, (row.automation, must_stop.clone()));
        Self {
            engine,
            row,
            automation,
            original: original.as_ref(),
            facts,
            file_taken: row.file_taken.into(),
            must_stop,
        }
    }

    /// Asked between steps, so that none is cut off.
    pub fn may_go_on(&self) -> Result<()> {
        match self.must_stop.is_cancelled() {
            false => Ok(()),
            true if self.engine.stopping.is_cancelled() => Err(Error::stopping()),
            true => Err(Error::new(Code::Halted, "the run was halted")),
        }
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.engine.active.halts.lock().remove(&self.row.id);
    }
}

#[async_trait]
impl Services for Run<'_> {
    fn locations(&self) -> &dyn Locations {
        self.engine
    }

    fn secrets(&self) -> &dyn Secrets {
        &*self.engine.vault
    }

    fn http(&self) -> &Http {
        &self.engine.http
    }

    fn clock(&self) -> &Clock {
        &self.engine.clock
    }

    fn original(&self) -> Option<&dyn Original> {
        self.original.map(|original| original as _)
    }

    fn installation(&self) -> Uuid {
        self.engine.installation
    }

    fn signing_key(&self) -> Result<hmac::Key> {
        let secret = self.engine.vault.named(&signing_secret_name(self.row.automation))?;
        Ok(hmac::Key::new(hmac::HMAC_SHA256, secret.expose().as_bytes()))
    }

    async fn pause_until(&self, then: Timestamp) -> Result<()> {
        self.must_stop.run_until_cancelled(self.engine.clock.sleep_until(then)).await;
        self.may_go_on()
    }
}
