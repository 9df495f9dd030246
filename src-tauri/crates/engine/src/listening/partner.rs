//! A connection to an inbox.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use filewright_base::{Error, Result, Secrets};
use filewright_storage::{Deed, InboxLocation, InboxUser, Location, Meta, Place, Reception, RootedPath, Version};
use futures::future::BoxFuture;
use tokio::net::TcpStream;

use super::visit::Visit;
use crate::engine::Engine;
use crate::store::deeds;
use crate::triggers;

const LONGEST_QUIET: Duration = Duration::from_secs(600);

pub fn inbox(engine: &Engine, name: &str) -> Result<InboxLocation> {
    match &engine.catalog().location(name)?.0 {
        Location::Inbox(inbox) => Ok(inbox.clone()),
        _ => Err(Error::failed("it is no inbox")),
    }
}

pub async fn serve(visit: &Arc<Visit>, stream: TcpStream, location: String) {
    let (engine, mut catalogs) = (&visit.engine, visit.engine.catalog.subscribe());
    let Ok(before) = inbox(engine, &location) else { return };
    let partner = Arc::new(Partner { visit: visit.clone(), location, user: OnceLock::new() });
    let is_still_welcome = |now: InboxLocation| match partner.user.get() {
        Some(user) => now.root == before.root && now.users.contains(user),
        None => now == before,
    };
    let is_shut_out = async {
        while catalogs.changed().await.is_ok() && inbox(engine, &partner.location).is_ok_and(is_still_welcome) {}
    };
    tokio::select! {
        _ = before.clone().serve(stream, partner.clone()) => {}
        () = is_shut_out => {}
        () = visit.over.cancelled() => {}
    }
}

struct Partner {
    visit: Arc<Visit>,
    location: String,
    user: OnceLock<InboxUser>,
}

#[async_trait]
impl Reception for Partner {
    fn secrets(&self) -> &dyn Secrets {
        &*self.visit.engine.vault
    }

    async fn attempt(&self, check: BoxFuture<'_, bool>) -> bool {
        self.visit.attempt(check).await
    }

    fn note_failed_login(&self) {
        self.visit.note_failure();
    }

    fn note_login(&self, user: &InboxUser) {
        let _ = self.user.set(user.clone());
        self.note_activity();
    }

    fn note_activity(&self) {
        self.visit.allow(LONGEST_QUIET);
    }

    async fn dates(&self, path: &RootedPath) -> HashMap<RootedPath, (Version, u32)> {
        let place = Place { location: self.location.clone(), path: path.clone() };
        self.visit.engine.store.read(move |db| deeds::dates_within(db, &place)).await.unwrap_or_default()
    }

    async fn tell(&self, user: &str, deed: Deed<'_>, path: &RootedPath, meta: Meta) -> Result<()> {
        let place = Place { location: self.location.clone(), path: path.clone() };
        triggers::inbox::note(&self.visit.engine, user, deed, place, meta).await
    }
}
