//! Real servers on loopback, for tests. Each ends when it is dropped.

#![allow(clippy::unwrap_used, reason = "a rig that cannot be set up fails its test")]

mod disk;
mod receiver;
mod sshd;

use std::time::{Duration, Instant};

pub use disk::{put, tree};
pub use receiver::{Answer, Receiver, Request};
pub use sshd::Sshd;

/// Waits for something that must come.
#[track_caller]
pub fn until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it did not happen within a minute");
        std::thread::sleep(Duration::from_millis(5));
    }
}
