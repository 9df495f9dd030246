//! Watches a folder: looks at it when its poll is due, when a file has settled, and when the system tells of a change.

mod changes;
mod expect;
mod look;
mod os_events;
mod selector;
mod settling;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use filewright_base::{Code, Result};
use filewright_storage::Locations;
use parking_lot::Mutex;

pub use self::look::look;
use self::os_events::{Hints, OsEvents};
pub use self::selector::Selector;
pub use self::settling::{Settling, Wait};
use super::AGAIN_ON_SERVER;
use crate::catalog::Saved;
use crate::engine::Engine;

/// A folder that is away is tried again after this, however rare its poll.
const AGAIN_ON_DISK: Duration = Duration::from_secs(5);

/// The folder may have been replaced, which ends its watch without a word.
const WATCH_HOLDS_FOR: Duration = Duration::from_secs(60);
/// A stream of events gets a look for a quarter of the time at most.
const REST_FOR_EACH_LOOK: u32 = 3;

#[derive(Default)]
pub struct Watches {
    by_automation: Mutex<HashMap<i64, Arc<Watch>>>,
    os: Arc<OsEvents>,
}

/// What this engine remembers of one automation's folder.
#[derive(Default)]
pub struct Watch {
    /// Whoever holds this is the only one looking.
    pub settling: tokio::sync::Mutex<Settling>,
    hints: Arc<Hints>,
}

impl Watch {
    /// Brings the next look forward.
    pub fn nudge(&self) {
        self.hints.nudge();
    }
}

impl Watches {
    pub fn of(&self, automation: i64) -> Arc<Watch> {
        self.by_automation.lock().entry(automation).or_default().clone()
    }
}

pub async fn keep(engine: &Arc<Engine>, saved: &Saved) -> Result<()> {
    let automation = saved.definition()?;
    let Some((trigger, folder)) = automation.watched()? else { return Ok(()) };
    let (watches, hints) = (&engine.triggers.watches, engine.triggers.watches.of(saved.id).hints.clone());
    let on_disk = engine.storage(&folder.location)?.os_path(&folder.path);
    let (mut subscription, mut subscribed) = (None, None::<Instant>);
    loop {
        if let Some(os_path) = on_disk
            .clone()
            .filter(|_| subscribed.is_none_or(|when| when.elapsed() > WATCH_HOLDS_FOR || hints.is_lost()))
        {
            // Without events, as past the system's limit on watches, the poll still finds every file.
            let new = watches.os.subscribe(os_path, folder.path.clone(), trigger.recursive, hints.clone()).await;
            drop(std::mem::replace(&mut subscription, new));
            subscribed = Some(Instant::now());
        }
        let (began, now) = (Instant::now(), engine.clock.now());
        // A failed look has left its problem on the automation, and the next one may clear it.
        let (looked, rest) = (Box::pin(look(engine, saved)).await, began.elapsed() * REST_FOR_EACH_LOOK);
        let (first_due, problem) =
            looked.map_or_else(|error| (None, Some(error)), |looked| (looked.first_due, looked.gap));
        let deadline = Box::pin(expect::check(engine, saved, now, problem.as_ref())).await?;
        let again = match problem {
            None => None,
            Some(_) if on_disk.is_some() => {
                subscribed = None;
                Some(engine.clock.after(AGAIN_ON_DISK.max(rest)))
            }
            Some(error) => (error.code == Code::Unreachable).then(|| engine.clock.after(AGAIN_ON_SERVER)),
        };
        let next = [trigger.poll.next_after(engine.clock.now(), &automation.zone()), first_due, again, deadline]
            .into_iter()
            .flatten()
            .min();
        tokio::select! {
            () = engine.clock.sleep_until_or_set_back(next.unwrap_or(jiff::Timestamp::MAX)) => {}
            _ = async { tokio::join!(hints.changed(), rest_for(rest)) } => {}
        }
    }
}

/// A timer takes a millisecond or two however short it is.
async fn rest_for(time: Duration) {
    if time > Duration::from_millis(5) {
        tokio::time::sleep(time).await;
    }
}

/// For a program that does not stay: looks, waits out `settle`, and looks again.
pub async fn catch_up(engine: &Arc<Engine>, saved: &Saved) -> Result<()> {
    let now = engine.clock.now();
    let looked = async {
        let mut looked = look(engine, saved).await?;
        if let Some(settled) = looked.all_settled {
            engine.clock.sleep_until(settled).await;
            looked = look(engine, saved).await?;
        }
        looked.gap.map_or(Ok(()), Err)
    };
    let looked = looked.await;
    expect::check(engine, saved, now, looked.as_ref().err()).await.and(looked)
}
