//! One look at a watched folder.

use std::collections::HashMap;
use std::sync::Arc;

use filewright_base::{Code, Result};
use filewright_storage::{Entry, FileName, Kind, Locations, Version};

use jiff::Timestamp;

use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::Existing;
use crate::queue;
use crate::store::ledger::PassedOver;
use crate::store::runs::Arrival;
use crate::store::{Durability, definitions, ledger};

/// New files, and since when each has held still.
pub type Settling = HashMap<FileName, (Version, Timestamp)>;

/// When the files that were still settling can run, if they hold still.
#[derive(Default)]
pub struct Looked {
    pub at: Option<Timestamp>,
    pub first_settled: Option<Timestamp>,
    pub all_settled: Option<Timestamp>,
}

/// Whoever holds this is the only one looking at the automation's folder.
pub async fn settling(engine: &Engine, automation: i64) -> tokio::sync::OwnedMutexGuard<Settling> {
    let settling = engine.triggers.settling.lock().entry(automation).or_default().clone();
    settling.lock_owned().await
}

/// Queues each file that is new and has settled. A failure becomes the automation's problem.
pub async fn look(engine: &Arc<Engine>, saved: &Saved) -> Result<Looked> {
    let (id, automation) = (saved.id, saved.definition()?);
    let Some(trigger) = automation.trigger.as_file() else { return Ok(Looked::default()) };
    let folder = trigger.place(automation.home_location())?;
    let mut settling = settling(engine, id).await;

    // The ledger is read first. The other way round, a file archived in between would be listed and unknown.
    let watched = folder.clone();
    let (known, has_looked) =
        engine.store.read(move |db| Ok((ledger::known(db, id, &watched)?, definitions::has_looked(db, id)?))).await?;
    let passed_over = (trigger.existing == Existing::Ignore && !has_looked).then_some(PassedOver::Existing);
    let listed = async { engine.storage(&folder.location)?.list(&folder.path).await }.await;
    let now = engine.clock.now();
    let entries = match listed {
        Ok(entries) => entries,
        Err(error) => {
            let error = error.during(format!("cannot look in {folder}"));
            let problem = error.message.clone();
            engine
                .store
                .write(Durability::Committed, move |db| definitions::note_look(db, id, now, Some(&problem)))
                .await?;
            return Err(if error.code == Code::Refused { error.with_code(Code::Failed) } else { error });
        }
    };

    let (before, is_wanted, mut ready) = (std::mem::take(&mut *settling), trigger.name_filter(), Vec::new());
    let settled_at = |since: Timestamp| since.checked_add(trigger.settle.get()).unwrap_or(Timestamp::MAX);
    for Entry { name, meta } in entries {
        if meta.kind != Kind::File || known.get(name.as_str()) == Some(&meta.version) || !is_wanted(&name) {
            continue;
        }
        let since =
            before.get(&name).filter(|(version, _)| *version == meta.version).map_or(now, |(_, since)| now.min(*since));
        if settled_at(since) <= now || passed_over.is_some() {
            ready.push((meta.version, name));
        } else {
            settling.insert(name, (meta.version, since));
        }
    }
    ready.sort_by(|(one, one_name), (other, other_name)| (one.modified, one_name).cmp(&(other.modified, other_name)));

    let durability = if ready.is_empty() { Durability::Committed } else { Durability::Flushed };
    let admit = move |db: &_| {
        for (version, name) in ready {
            let file = Some((folder.join(&name), version));
            ledger::admit(db, &Arrival { file, ..Arrival::triggered(id, now) }, passed_over)?;
        }
        definitions::note_look(db, id, now, None)
    };
    engine.store.write(durability, admit).await?;
    queue::wake(engine, id);
    let times = || settling.values().map(|(_, since)| settled_at(*since));
    Ok(Looked { at: Some(now), first_settled: times().min(), all_settled: times().max() })
}
