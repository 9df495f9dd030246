//! Keeps the history within `keep_history` and a size.

use std::cmp::Reverse;
use std::time::Duration;

use filewright_base::Result;
use filewright_storage::RootedPath;

use crate::api::RunStatus;
use crate::engine::Engine;
use crate::runner::{COPIES, CopyName};
use crate::store::{Durability, retention, runs};

/// How long a file that has gone is known at least, should it come back.
const SHORTEST_MEMORY: Duration = Duration::from_secs(30 * 86_400);
const MOST_DATABASE_BYTES: i64 = 1 << 30;
/// For the large copies of runs that succeeded. That of a failed run may be the only one, and stays with its run.
const MOST_SPARE_BYTES: u64 = 1 << 30;

pub async fn tidy(engine: &Engine) -> Result<()> {
    let cutoff = engine.clock.now().checked_sub(engine.catalog().settings.keep_history().get()).unwrap_or_default();
    while engine
        .store
        .write(Durability::Committed, move |db| retention::drop_oldest(db, cutoff, MOST_DATABASE_BYTES))
        .await?
    {}

    let folder = RootedPath::parse(&format!("/{COPIES}"))?;
    let listed = engine.own_files().list(&folder).await?;
    let mut copies: Vec<_> =
        listed.into_iter().filter_map(|entry| Some((CopyName::run_in(&entry.name)?, entry))).collect();
    // This commit also follows any that has given a copy its name, so each copy's run is found.
    let (now, memory) = (engine.clock.now(), engine.catalog().settings.keep_history().get().max(SHORTEST_MEMORY));
    engine.store.write(Durability::Committed, move |db| retention::sweep(db, now, memory)).await?;
    copies.sort_by_key(|(run, _)| Reverse(*run));
    let mut spare_bytes = 0;
    for (run, entry) in copies {
        let is_spent = match engine.store.read(move |db| runs::get(db, run)).await? {
            Some(run) if run.is_finished && run.status == RunStatus::Succeeded => {
                spare_bytes += entry.meta.version.size;
                spare_bytes > MOST_SPARE_BYTES
            }
            Some(run) => run.is_finished && !CopyName::of(&run).is(&entry.name),
            None => true,
        };
        if is_spent {
            engine.own_files().remove_file(&folder.join(&entry.name)).await?;
        }
    }
    Ok(())
}
