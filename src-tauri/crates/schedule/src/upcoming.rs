use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::AmbiguousOffset;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Zone;
use crate::time::clock;

/// A schedule in words, and its next times.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Upcoming {
    pub description: String,
    #[ts(as = "Vec<String>")]
    pub next: Vec<Timestamp>,
    /// For each time, what a clock change does to it.
    pub notes: Vec<Option<String>>,
}

impl Upcoming {
    pub(crate) fn new(
        description: String,
        next: Vec<Timestamp>,
        zone: &Zone,
        is_rate: bool,
        is_planned: impl Fn(Time) -> bool,
    ) -> Self {
        let rules = zone.rules();
        let note = |(index, time): (usize, &Timestamp)| {
            let local = rules.to_datetime(*time);
            let has_moved =
                index.checked_sub(1).is_some_and(|before| rules.to_offset(next[before]) != rules.to_offset(*time));
            match rules.to_ambiguous_timestamp(local).offset() {
                _ if is_rate => has_moved.then(|| format!("The clocks in {zone} change, and the spacing does not.")),
                AmbiguousOffset::Fold { .. } => {
                    Some(format!("The clocks in {zone} go back, so {} comes twice that day.", clock(local)))
                }
                _ if !is_planned(local.time()) => {
                    Some(format!("The clocks in {zone} skip the planned time, so it runs at {}.", clock(local)))
                }
                _ => None,
            }
        };
        Self { notes: next.iter().enumerate().map(note).collect(), description, next }
    }
}
