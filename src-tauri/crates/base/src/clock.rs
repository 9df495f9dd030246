use std::sync::Arc;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use tokio::sync::watch;

/// Timers stand still while a laptop sleeps, so a long wait looks at the wall clock this often.
const LONGEST_NAP: Duration = Duration::from_secs(15);

/// The wall clock, or one that a test moves.
#[derive(Clone, Default)]
pub struct Clock {
    manual: Option<Arc<watch::Sender<Timestamp>>>,
}

impl Clock {
    /// A clock that stands at `start` until it is shifted.
    pub fn manual(start: Timestamp) -> Self {
        Self { manual: Some(Arc::new(watch::Sender::new(start))) }
    }

    /// Moves a manual clock, forwards or back.
    pub fn shift(&self, by: SignedDuration) {
        if let Some(time) = &self.manual {
            time.send_modify(|now| *now += by);
        }
    }

    pub fn now(&self) -> Timestamp {
        self.manual.as_ref().map_or_else(Timestamp::now, |time| *time.borrow())
    }

    pub fn after(&self, wait: Duration) -> Timestamp {
        self.now().checked_add(wait).unwrap_or(Timestamp::MAX)
    }

    pub async fn sleep_until(&self, then: Timestamp) {
        if let Some(time) = &self.manual {
            let _ = time.subscribe().wait_for(|now| *now >= then).await;
            return;
        }
        while let Ok(left) = Duration::try_from(then.duration_since(Timestamp::now())) {
            tokio::time::sleep(left.min(LONGEST_NAP)).await;
        }
    }
}
