//! Keeps the triggers armed while a studio or `serve` is attached.

pub mod announce;
pub mod email;
pub mod file;
pub mod inbox;
pub mod schedule;
pub mod upload;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use filewright_base::Result;
use parking_lot::Mutex;
use tokio_util::sync::{CancellationToken, DropGuard};

pub use self::file::{Selector, Wait};
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::Trigger;
use crate::{listening, queue, retention};

const BETWEEN_TIDYING: Duration = Duration::from_secs(600);
/// A source on a server that is away is tried again after this, however rare its poll.
const AGAIN_ON_SERVER: Duration = Duration::from_secs(60);
const QUEUE_IS_OFF: &str = "it came while another run was going, and `queue` is off";
const AFTER_A_FAULT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Triggers {
    armed: Mutex<Weak<DropGuard>>,
    pub watches: file::Watches,
}

impl Triggers {
    pub fn are_armed(&self) -> bool {
        self.armed().is_some()
    }

    pub fn armed(&self) -> Option<Armed> {
        self.armed.lock().upgrade()
    }
}

/// The triggers fire for as long as one of these lives.
pub type Armed = Arc<DropGuard>;

pub fn arm(engine: &Arc<Engine>) -> Armed {
    let mut armed = engine.triggers.armed.lock();
    armed.upgrade().unwrap_or_else(|| {
        let (token, own) = (engine.stopping.child_token(), engine.clone());
        let armed_for = token.clone();
        let keep =
            async move { tokio::join!(follow_catalog(&own), keep_tidy(&own), listening::keep_open(&own, &armed_for)) };
        engine.tasks.spawn(token.clone().run_until_cancelled_owned(keep));
        let guard = Arc::new(token.drop_guard());
        *armed = Arc::downgrade(&guard);
        guard
    })
}

async fn keep_tidy(engine: &Engine) {
    loop {
        let next = engine.clock.after(BETWEEN_TIDYING);
        // What stays now goes the next time.
        let _ = retention::tidy(engine).await;
        engine.clock.sleep_until_or_set_back(next).await;
    }
}

/// One task for each automation, begun anew when it or a location changes.
async fn follow_catalog(engine: &Arc<Engine>) {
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
                engine.tasks.spawn(token.clone().run_until_cancelled_owned(stay_armed(engine.clone(), saved.clone())));
                (saved.clone(), token.drop_guard())
            });
        }
        if catalogs.changed().await.is_err() {
            return;
        }
    }
}

/// A store that fails, as on a full disk, must not end a trigger for good.
async fn stay_armed(engine: Arc<Engine>, saved: Arc<Saved>) {
    while tokio::try_join!(wake_delays(&engine, saved.id), fire(&engine, &saved)).is_err() {
        tokio::time::sleep(AFTER_A_FAULT).await;
    }
}

async fn wake_delays(engine: &Arc<Engine>, automation: i64) -> Result<()> {
    let mut parked = queue::parkings(engine, automation);
    loop {
        let next = queue::go_on(engine, automation).await?.next_wake;
        tokio::select! {
            () = engine.clock.sleep_until(next.unwrap_or_default()), if next.is_some() => {}
            _ = parked.changed() => {}
        }
    }
}

/// Boxed, so that each waiting automation holds only as much as its own trigger needs.
async fn fire(engine: &Arc<Engine>, saved: &Saved) -> Result<()> {
    let automation = saved.definition()?;
    match &automation.trigger {
        Trigger::Schedule(schedule) if saved.is_active => {
            Box::pin(schedule::keep(engine, saved, &automation, schedule)).await
        }
        Trigger::File(_) if saved.is_active => Box::pin(file::keep(engine, saved)).await,
        Trigger::Email(trigger) if saved.is_active => Box::pin(email::keep(engine, saved, trigger)).await,
        _ => Ok(()),
    }
}
