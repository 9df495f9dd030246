//! How programs reach the engine. Whoever holds the data folder's lock runs it, and serves everyone else.

mod client;
mod host;
mod socket;

pub use client::Client;
use serde::{Deserialize, Serialize};

use crate::api::{Caller, Request};

/// The one line that a connection starts with.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Opening {
    /// Answered with one line.
    Call(Caller, Box<Request>),
    /// Arms the triggers, and takes HTTP there, while the connection lasts. Answered with a line for each event.
    Attach(Option<filewright_storage::Listen>),
}
