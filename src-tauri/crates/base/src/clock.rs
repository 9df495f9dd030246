use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use tokio::sync::watch;

const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
const MOST_DRIFT: SignedDuration = SignedDuration::from_millis(20);

/// Marked when the wall clock has parted from the timers, as it does when it is set or the machine sleeps.
/// One thread watches for that, so that a thousand waits cost nothing.
static JUMPS: LazyLock<watch::Sender<()>> = LazyLock::new(|| {
    std::thread::spawn(|| {
        let mut agreed = (Timestamp::now(), Instant::now());
        loop {
            std::thread::sleep(BETWEEN_LOOKS);
            let by_timer = SignedDuration::try_from(agreed.1.elapsed()).unwrap_or_default();
            if (Timestamp::now().duration_since(agreed.0) - by_timer).abs() > MOST_DRIFT {
                agreed = (Timestamp::now(), Instant::now());
                JUMPS.send_replace(());
            }
        }
    });
    watch::Sender::new(())
});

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
        while self.now() < then {
            self.sleep_until_or_set_back(then).await;
        }
    }

    /// Ends early if the clock is set back, for a caller whose `then` was worked out from the old time.
    pub async fn sleep_until_or_set_back(&self, then: Timestamp) {
        let began = self.now();
        if let Some(time) = &self.manual {
            let _ = time.subscribe().wait_for(|now| *now >= then || *now < began).await;
            return;
        }
        let mut jumps = JUMPS.subscribe();
        while let Ok(left) = Duration::try_from(then.duration_since(Timestamp::now()))
            && Timestamp::now() >= began
        {
            let _ = tokio::time::timeout(left, jumps.changed()).await;
        }
    }
}
