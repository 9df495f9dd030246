//! When things happen: next times, and the sentence. No clock and no I/O.

mod cron;
mod poll;
mod zone;

pub use cron::Cron;
pub use poll::Poll;
pub use zone::Zone;
