//! Every automation that matches a file runs, also when another takes the file away first.

use std::sync::Arc;

use filewright_base::{Code, Result};
use filewright_storage::{Kind, Locations, Meta, Place, Version};

use super::OriginalFile;
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::Existing;
use crate::queue;
use crate::store::ledger::Entry;
use crate::store::runs::{self, Arrival};
use crate::store::{Durability, definitions, schedules};
use crate::triggers::Selector;

/// Leaves each automation but the `taker` a run, with a copy of the file. With no `taker`, it is a partner's doing.
pub async fn share(engine: &Arc<Engine>, place: &Place, version: Version, taker: Option<i64>) -> Result<()> {
    let (catalog, mut runs) = (engine.catalog(), Vec::new());
    for (other, place) in catalog.watchers(place).filter(|(other, _)| Some(other.id) != taker) {
        let run = run_for(engine, other, place, version, other.is_active || taker.is_none()).await?;
        runs.extend(run.map(|run| (other, run)));
    }
    for other in
        catalog.announced_to.iter().filter(|id| Some(**id) != taker).filter_map(|id| catalog.automations.get(id))
    {
        let (automation, place) = (other.id, place.clone());
        let run = engine.store.read(move |db| Entry { db, automation, place: &place }.holds(version)).await?;
        runs.extend(run.flatten().map(|run| (other, run)));
    }
    for (other, run) in runs {
        let Some(row) = engine.store.read(move |db| runs::get(db, run)).await? else { continue };
        let Some(theirs) = OriginalFile::of(engine, &row, &*other.definition()?).await? else { continue };
        match theirs.fetch().await {
            Err(error) if matches!(error.code, Code::Missing | Code::Changed) => continue,
            fetched => fetched?,
        };
        engine.store.write(Durability::Flushed, move |db| runs::note_file_consumed(db, run)).await?;
        // A program that came for one automation does not start the others.
        if engine.triggers.are_armed() {
            queue::wake(engine, other.id);
        }
    }
    Ok(())
}

/// Its unfinished run for the file, which is queued now if it had yet to look.
async fn run_for(
    engine: &Engine,
    other: &Saved,
    place: Place,
    version: Version,
    may_queue: bool,
) -> Result<Option<i64>> {
    let (id, automation, now) = (other.id, other.definition()?, engine.clock.now());
    let Some(mut selector) = Selector::new(engine, id, &automation)? else { return Ok(None) };
    let (trigger, storage) = (selector.trigger, engine.storage(&place.location)?);
    selector.learn_partners(engine, place.clone()).await?;
    let arrival = Arrival::triggered(id, now).by(selector.partner(&place.path, Meta::new(Kind::File, version)));
    // A rule that fails is that automation's problem, and not this run's.
    if !selector.takes(&place.path, Meta::new(Kind::File, version)).unwrap_or(false) {
        return Ok(None);
    }
    let second = |version: Version| (version.size, version.modified.div_euclid(1_000_000_000));
    let Some(meta) = storage.stat(&place.path).await?.filter(|meta| second(meta.version) == second(version)) else {
        return Ok(None);
    };
    let is_released = match selector.marker(&place.path, meta) {
        Ok(Some(marker)) => storage.stat(&marker).await?.is_some(),
        marker => marker.is_ok(),
    };
    let (would_run, ignores_existing) =
        (may_queue && is_released && trigger.takes_arrivals(), trigger.existing == Existing::Ignore);
    let top = selector.folder.path.clone();
    let queue = move |db: &_| {
        let entry = Entry { db, automation: id, place: &place };
        if would_run
            && (!ignores_existing || definitions::last_look(db, id)?.has_seen(&top, &place.path))
            && entry.admit(meta, arrival)?.is_some()
        {
            schedules::note_arrival(db, id)?;
        }
        Ok(entry.holds(meta.version)?.flatten())
    };
    engine.store.write(Durability::Committed, queue).await
}
