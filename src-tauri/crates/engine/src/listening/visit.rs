//! One connection from outside: how long it may stay, and how quickly it may try to log in.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::engine::Engine;

const MOST_FROM_ONE_ADDRESS: usize = 128;
const MOST_ADDRESSES: usize = 10_000;
const TIME_TO_LOG_IN: Duration = Duration::from_secs(30);
const FREE_FAILURES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(8);
const FAILURES_COUNT_FOR: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Visitors(Mutex<HashMap<IpAddr, Arc<Visitor>>>);

/// One address. Each of its connections holds this.
#[derive(Default)]
struct Visitor {
    /// Whoever holds this is the only one trying to log in.
    turn: tokio::sync::Mutex<()>,
    /// How many, and until when they count.
    failures: Mutex<(u32, Timestamp)>,
}

impl Visitor {
    fn failures(&self, now: Timestamp) -> u32 {
        let (count, until) = *self.failures.lock();
        if now < until { count } else { 0 }
    }
}

pub struct Visit {
    pub engine: Arc<Engine>,
    /// Cancelled when the port closes, and when the connection has ended.
    pub over: CancellationToken,
    pub is_from_this_machine: bool,
    visitor: Arc<Visitor>,
    deadline: Mutex<Timestamp>,
}

impl Visit {
    /// `None` if that address has too many.
    pub fn begin(engine: &Arc<Engine>, peer: IpAddr, over: CancellationToken) -> Option<Arc<Self>> {
        let (mut visitors, now) = (engine.listeners.visitors.0.lock(), engine.clock.now());
        if visitors.len() >= MOST_ADDRESSES {
            let mut room = MOST_ADDRESSES / 2;
            let mut has_room = || room.checked_sub(1).map(|left| room = left).is_some();
            visitors.retain(|_, visitor| Arc::strong_count(visitor) > 1 || visitor.failures(now) > 0 && has_room());
        }
        // One subscriber has a whole /64.
        let address = match peer.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let visitor = Some(visitors.entry(address).or_default())
            .filter(|own| Arc::strong_count(own) <= MOST_FROM_ONE_ADDRESS)?
            .clone();
        Some(Arc::new(Self {
            engine: engine.clone(),
            over,
            is_from_this_machine: peer.to_canonical().is_loopback(),
            visitor,
            deadline: Mutex::new(engine.clock.after(TIME_TO_LOG_IN)),
        }))
    }

    /// From now on.
    pub fn allow(&self, time: Duration) {
        *self.deadline.lock() = self.engine.clock.after(time);
    }

    pub async fn within_patience(&self, serve: impl Future<Output = ()>) {
        let clock = &self.engine.clock;
        let overstays = async {
            while let Some(deadline) = Some(self.deadline()).filter(|deadline| *deadline > clock.now()) {
                // It may be brought forward meanwhile.
                clock.sleep_until(deadline.min(clock.after(TIME_TO_LOG_IN))).await;
            }
        };
        let _over = self.over.drop_guard_ref();
        tokio::select! {
            () = serve => {}
            () = overstays => {}
        }
    }

    fn deadline(&self) -> Timestamp {
        *self.deadline.lock()
    }

    /// The wait comes before the check, so a right guess is no quicker than a wrong one.
    pub async fn attempt(&self, check: impl Future<Output = bool>) -> bool {
        let attempt = async {
            let (_turn, clock) = (self.visitor.turn.lock().await, &self.engine.clock);
            if let Some(doublings) = self.visitor.failures(clock.now()).checked_sub(FREE_FAILURES + 1) {
                clock
                    .sleep_until_or_set_back(clock.after(LONGEST_WAIT.min(FIRST_WAIT * (1 << doublings.min(8)))))
                    .await;
            }
            let is_right = check.await;
            (!is_right).then(|| self.note_failure());
            is_right
        };
        self.over.run_until_cancelled(attempt).await.unwrap_or(false)
    }

    pub fn note_failure(&self) {
        let count = self.visitor.failures(self.engine.clock.now()).saturating_add(1);
        *self.visitor.failures.lock() = (count, self.engine.clock.after(FAILURES_COUNT_FOR));
    }
}
