//! Desktop notifications, merged so that a hundred failures make one.

use std::collections::BTreeSet;
use std::time::Duration;

use filewright_base::words;
use filewright_engine::api::{Notice, NoticeKind};
use notify_rust::Notification;
use tauri::{AppHandle, async_runtime};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::time::{Instant, timeout_at};

use crate::window;

/// Notices are gathered until none has come for this long, or the first has waited the longest.
const QUIET: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const MOST_BODY_CHARS: usize = 300;

pub fn start(app: &AppHandle) -> UnboundedSender<Notice> {
    let (notices, coming) = mpsc::unbounded_channel();
    async_runtime::spawn(gather(app.clone(), coming));
    notices
}

async fn gather(app: AppHandle, mut coming: UnboundedReceiver<Notice>) {
    while let Some(first) = coming.recv().await {
        let (mut troubles, mut messages, latest, mut next) =
            (Merged::default(), Merged::default(), Instant::now() + LONGEST_WAIT, Some(first));
        while let Some(notice) = next {
            if notice.kind == NoticeKind::Message { &mut messages } else { &mut troubles }.add(notice);
            next = timeout_at(latest.min(Instant::now() + QUIET), coming.recv()).await.ok().flatten();
        }
        for (summary, body, run) in [troubles, messages].into_iter().filter_map(Merged::in_words) {
            show(&app, summary, body, Some(run));
        }
    }
}

#[derive(Default)]
struct Merged {
    count: u64,
    automations: BTreeSet<String>,
    paused: BTreeSet<String>,
    last: Option<Notice>,
}

impl Merged {
    fn add(&mut self, notice: Notice) {
        self.automations.insert(notice.automation.clone());
        if notice.kind == NoticeKind::Paused {
            self.paused.insert(notice.automation.clone());
            self.last.get_or_insert(notice);
        } else {
            (self.count, self.last) = (self.count + 1, Some(notice));
        }
    }

    /// The summary, the body, and the run that a click opens.
    fn in_words(self) -> Option<(String, String, i64)> {
        let Notice { kind, automation, run, text } = self.last?;
        let who = if self.automations.len() == 1 {
            automation
        } else {
            words::count(self.automations.len() as u64, "automation")
        };
        let (summary, things) =
            if kind == NoticeKind::Message { (who, "message") } else { (format!("{who} failed"), "failed run") };
        let paused = Some(words::list(&Vec::from_iter(self.paused), "and")).filter(|names| !names.is_empty());
        let paused =
            paused.map(|names| format!("Paused after failing again and again: {names}.\n")).unwrap_or_default();
        let more =
            if self.count > 1 { format!("{}. The last: ", words::count(self.count, things)) } else { String::new() };
        Some((summary, format!("{paused}{more}{text}"), run))
    }
}

/// On a thread of its own, which waits for the click.
pub fn show(app: &AppHandle, summary: String, body: String, run: Option<i64>) {
    let (app, body) = (app.clone(), words::shortened(&body, MOST_BODY_CHARS));
    // Linux desktops read markup in the body.
    let body = if cfg!(target_os = "linux") {
        body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    } else {
        body
    };
    std::thread::spawn(move || {
        // With nothing to show it, the history still has it.
        if let Ok(shown) =
            Notification::new().appname("Filewright").summary(&summary).body(&body).action("default", "Open").show()
        {
            shown.wait_for_action(|action| match run {
                _ if action != "default" => {}
                Some(run) => window::open_run(&app, run),
                None => window::raise(&app),
            });
        }
    });
}
