//! Telling the user that an automation has paused itself.

use std::sync::Arc;

use filewright_base::Result;
use filewright_steps::{Letter, Library};
use filewright_storage::Mailbox;
use uuid::Uuid;

use crate::api::{Event, Notice, NoticeKind};
use crate::engine::Engine;
use crate::store::{Durability, logs};

pub const FAILURES_TO_PAUSE: u32 = 10;

/// `error` is that of `run`, the last that failed.
pub fn paused(engine: &Arc<Engine>, automation: String, run: i64, error: String) {
    let text = format!("Paused after {FAILURES_TO_PAUSE} failed runs in a row. Its queue is kept.");
    engine.tell(Event::Notice(Notice {
        kind: NoticeKind::Paused,
        automation: automation.clone(),
        run,
        text: text.clone(),
    }));
    let Some(to) = engine.catalog().settings.alert_to.clone() else { return };
    let own = engine.clone();
    engine.tasks.spawn(async move {
        let text =
            format!("{automation}\n{text}\n\nThe last was run {run}: {error}\n\nMend the cause, and then resume it.");
        let (action, detail) = match mail(&own, &to, format!("Filewright has paused {automation}"), text).await {
            Ok(()) => ("alert.sent", to),
            Err(error) => ("alert.failed", error.message),
        };
        let now = own.clock.now();
        own.store
            .write(Durability::Committed, move |db| logs::audit(db, now, action, &automation, Some(run), &detail))
            .await
    });
}

async fn mail(engine: &Engine, to: &str, subject: String, text: String) -> Result<()> {
    let (server, letter) =
        (engine.mail_server(None)?, Letter { id: Uuid::new_v4(), to: Mailbox::list(to)?, subject, text });
    server.send(&*engine.vault, &letter.to, &letter.to_bytes(&server.from, None)?).await
}
