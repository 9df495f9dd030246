//! What partners' deeds in an inbox mean to the automations that watch it.
//!
//! An arrival is found by a look, as in any folder. The deed only says who brought the file, and that it is whole.

use std::sync::Arc;

use filewright_base::Result;
use filewright_steps::FileEvent;
use filewright_storage::{Deed, Kind, Meta, Place};

use super::Selector;
use crate::engine::Engine;
use crate::store::ledger::{self, Entry, PassedOver};
use crate::store::runs::{self, Arrival};
use crate::store::{Durability, deeds};
use crate::{queue, runner};

pub async fn note(engine: &Arc<Engine>, partner: &str, deed: Deed<'_>, place: Place, meta: Meta) -> Result<()> {
    let (meta, is_file) = (ledger::as_entered(meta), meta.kind == Kind::File);
    // A file that was brought runs, whatever its partner does next.
    if is_file && matches!(deed, Deed::Replacing | Deed::Deleting) {
        runner::share(engine, &place, meta.version, None).await?;
    }
    let from = match deed {
        Deed::Placing { from } => from.cloned(),
        Deed::Dating(second) => {
            return engine
                .store
                .write(Durability::Committed, move |db| deeds::date(db, &place, meta.version, second))
                .await;
        }
        Deed::Deleting => None,
        Deed::Replacing => return Ok(()),
        Deed::Deleted if is_file => return raise(engine, partner, FileEvent::Deleted, &place, meta).await,
        Deed::Downloading => return raise(engine, partner, FileEvent::Downloaded, &place, meta).await,
        Deed::Placed | Deed::Deleted => {
            engine.catalog().watchers(&place).for_each(|(saved, _)| engine.triggers.watches.of(saved.id).nudge());
            return Ok(());
        }
    };
    let partner = partner.to_owned();
    let note = move |db: &_| {
        from.map(|from| deeds::carry_over(db, &from, &place)).transpose()?;
        deeds::note(db, &place, meta.version, &partner)
    };
    engine.store.write(Durability::Committed, note).await
}

/// For what a look cannot see, or may miss.
async fn raise(engine: &Arc<Engine>, partner: &str, event: FileEvent, place: &Place, meta: Meta) -> Result<()> {
    let catalog = engine.catalog();
    for (saved, place) in catalog.watchers(place) {
        let (id, automation, now) = (saved.id, saved.definition()?, engine.clock.now());
        let Some(mut selector) = Selector::new(engine, id, &automation)? else { continue };
        selector.partners.insert(place.path.clone(), (meta.version, partner.to_owned()));
        // Only a look can tell a marker from a file.
        let is_clear = event == FileEvent::Downloaded || selector.trigger.done_file.is_none();
        if !(is_clear && selector.trigger.events.contains(&event) && selector.takes(&place.path, meta).unwrap_or(false))
        {
            continue;
        }
        let arrival = Arrival { event, ..Arrival::triggered(id, now).by(Some(partner)) }.about(place.clone(), meta);
        let enqueue = move |db: &_| {
            let entry = Entry { db, automation: id, place: &place };
            if event == FileEvent::Deleted {
                entry
                    .holds(meta.version)?
                    .is_none()
                    .then(|| entry.put(meta, None, Some(PassedOver::Arrivals)))
                    .transpose()?;
                if !entry.note_gone(now)? {
                    return Ok(());
                }
            }
            runs::enqueue(db, &arrival).map(drop)
        };
        queue::after(engine, id, engine.store.write(Durability::Committed, enqueue)).await?;
    }
    Ok(())
}
