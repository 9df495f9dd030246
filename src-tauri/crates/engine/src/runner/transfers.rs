//! The long transfers that are going, for progress bars.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Instant;

use filewright_storage::{Meter, Place};
use parking_lot::Mutex;

use crate::api::Transfer;

const LEAST_BYTES: u64 = 1 << 20;

/// Each lasts as long as its meter.
#[derive(Default)]
pub struct Transfers(Mutex<Vec<(Transfer, Instant, Weak<AtomicU64>)>>);

impl Transfers {
    pub fn meter(&self, run: i64, place: &Place, total: u64) -> Option<Meter> {
        let (meter, mut going) = ((total >= LEAST_BYTES).then(Meter::default)?, self.0.lock());
        going.retain(|(.., meter)| meter.strong_count() > 0);
        going.push((
            Transfer { run, path: place.to_string(), done: 0, total, seconds: 0.0 },
            Instant::now(),
            Arc::downgrade(&meter),
        ));
        Some(meter)
    }

    pub fn list(&self) -> Vec<Transfer> {
        let now = |(transfer, began, meter): &(Transfer, Instant, Weak<AtomicU64>)| {
            Some(Transfer {
                done: meter.upgrade()?.load(Ordering::Relaxed),
                seconds: began.elapsed().as_secs_f64(),
                ..transfer.clone()
            })
        };
        self.0.lock().iter().filter_map(now).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_transfer_is_listed_for_as_long_as_it_lasts() {
        let (transfers, place) = (Transfers::default(), Place::parse("far:/a", None).unwrap());
        let (short, long) = (transfers.meter(1, &place, 10), transfers.meter(2, &place, 5 << 20).unwrap());
        long.store(7, Ordering::Relaxed);
        assert!(short.is_none() && matches!(transfers.list()[..], [Transfer { run: 2, done: 7, .. }]));
        drop(long);
        assert!(transfers.list().is_empty());
    }
}
