//! When things happen: next times, and the sentence. No clock and no I/O.

mod cron;
mod poll;
mod repeat;
mod schedule;
mod time;
mod upcoming;
mod zone;

pub use cron::{Cron, CronGrids};
pub use poll::Poll;
pub use schedule::{Missed, Overlap, Schedule, Timetable};
pub use upcoming::Upcoming;
pub use zone::Zone;
