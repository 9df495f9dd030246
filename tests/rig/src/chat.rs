//! Slack, Teams and Telegram cannot run here. This enforces what they document.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::json;

use crate::{Answer, Receiver, Request};

/// Well under the second that they ask for, since a request can be held up on a busy machine.
const SHORTEST_GAP: Duration = Duration::from_millis(50);

/// It tells the service by the path: `/services/…`, `/workflows/…` or `/bot…/sendMessage`.
pub fn chat_service() -> Receiver {
    let (receiver, last) = (Receiver::start(), Mutex::new(HashMap::new()));
    receiver.answer(move |request| {
        let is_flood =
            last.lock().insert(request.path.clone(), Instant::now()).is_some_and(|last| last.elapsed() < SHORTEST_GAP);
        match is_sound(request) {
            _ if is_flood => Answer(429, "Retry-After: 1\r\n".to_owned(), String::new()),
            true => 200.into(),
            false => Answer(400, String::new(), "invalid_payload".to_owned()),
        }
    });
    receiver
}

fn is_sound(request: &Request) -> bool {
    let body = request.json();
    let (length, attachment) =
        (body["text"].as_str().map_or(0, |text| text.encode_utf16().count()), &body["attachments"][0]);
    request.headers["content-type"] == "application/json"
        && match request.path.split('/').nth(1) {
            Some("services") => (1..=40_000).contains(&length),
            Some("workflows") => {
                let kinds = [
                    &body["type"],
                    &attachment["contentType"],
                    &attachment["content"]["type"],
                    &attachment["content"]["version"],
                ];
                json!(kinds) == json!(["message", "application/vnd.microsoft.card.adaptive", "AdaptiveCard", "1.4"])
                    && request.body.len() <= 21_000
            }
            _ => request.path.ends_with("/sendMessage") && (1..=4096).contains(&length) && !body["chat_id"].is_null(),
        }
}
