//! Keeps the triggers armed while a studio or `serve` is attached.

mod look;

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use filewright_base::Result;
use parking_lot::Mutex;
use tokio_util::sync::{CancellationToken, DropGuard};

pub use self::look::look;
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::{queue, runner};

#[derive(Default)]
pub struct Triggers {
    armed: Mutex<Weak<DropGuard>>,
    settling: Mutex<HashMap<i64, Arc<tokio::sync::Mutex<look::Settling>>>>,
}

/// The triggers fire for as long as one of these lives.
pub type Armed = Arc<DropGuard>;

pub fn arm(engine: &Arc<Engine>) -> Armed {
    let mut armed = engine.triggers.armed.lock();
    armed.upgrade().unwrap_or_else(|| {
        let token = engine.stopping.child_token();
        engine.tasks.spawn(token.clone().run_until_cancelled_owned(follow_catalog(engine.clone())));
        let guard = Arc::new(token.drop_guard());
        *armed = Arc::downgrade(&guard);
        guard
    })
}

/// One task for each automation, begun anew when it or a location changes.
async fn follow_catalog(engine: Arc<Engine>) {
    let (mut catalogs, mut locations) = (engine.catalog.subscribe(), Arc::default());
    let mut tasks: HashMap<i64, (Arc<Saved>, DropGuard)> = HashMap::new();
    loop {
        let catalog = catalogs.borrow_and_update().clone();
        let same_locations =
            Arc::ptr_eq(&std::mem::replace(&mut locations, catalog.locations.clone()), &catalog.locations);
        tasks.retain(|id, (saved, _)| {
            same_locations && catalog.automations.get(id).is_some_and(|now| Arc::ptr_eq(now, saved))
        });
        for (id, saved) in &catalog.automations {
            tasks.entry(*id).or_insert_with(|| {
                let token = CancellationToken::new();
                engine.tasks.spawn(token.clone().run_until_cancelled_owned(fire(engine.clone(), saved.clone())));
                (saved.clone(), token.drop_guard())
            });
        }
        if catalogs.changed().await.is_err() {
            return;
        }
    }
}

async fn fire(engine: Arc<Engine>, saved: Arc<Saved>) -> Result<()> {
    runner::resume_by_hand(&engine, saved.id).await?;
    if !saved.is_active() {
        return Ok(());
    }
    queue::wake(&engine, saved.id);
    let automation = saved.definition()?;
    let Some(trigger) = automation.trigger.as_file() else { return Ok(()) };
    loop {
        // A failed look has left its problem on the automation, and the next one may clear it.
        let settled = look(&engine, &saved).await.ok().and_then(|looked| looked.first_settled);
        let Some(next) =
            trigger.poll.next_after(engine.clock.now(), &automation.zone()).into_iter().chain(settled).min()
        else {
            return Ok(());
        };
        engine.clock.sleep_until(next).await;
    }
}
