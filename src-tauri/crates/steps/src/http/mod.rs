//! Requests to the outside: guarded, retried, and never redirected.

mod call;
mod clients;
mod guard;
mod oauth2;
mod url;

use std::collections::HashMap;
use std::time::Duration;

use filewright_base::{Clock, Secret};
use jiff::Timestamp;
use parking_lot::Mutex;

pub use self::call::{Answer, Call, Payload, header, secret_header};
pub use self::oauth2::OAuth2;
pub use self::url::UrlTemplate;

/// What all runs share.
#[derive(Default)]
pub struct Http {
    clients: clients::Clients,
    tokens: oauth2::Tokens,
    /// When each channel may next be sent to.
    free_at: Mutex<HashMap<String, Timestamp>>,
}

impl Http {
    /// Takes the channel's next turn, and says when that is.
    pub(crate) fn take_turn(&self, channel: &Secret, gap: Duration, clock: &Clock) -> Timestamp {
        let (mut free_at, now) = (self.free_at.lock(), clock.now());
        free_at.retain(|_, time| *time > now);
        let turn = free_at.get(channel.expose()).copied().unwrap_or(now);
        free_at.insert(channel.expose().to_owned(), turn.checked_add(gap).unwrap_or(turn));
        turn
    }
}
