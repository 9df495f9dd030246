//! What `serve` writes to standard error: the audit log as it grows, and the messages of `notify` steps.

use clap::ValueEnum;
use filewright_base::Result;
use filewright_engine::Client;
use filewright_engine::api::{AuditEntry, FollowAudit, Level, ListAudit, Notice};
use jiff::Timestamp;
use serde::Serialize;

use crate::{output, report};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
    Off,
}

#[derive(Serialize)]
pub struct Line {
    #[serde(serialize_with = "in_milliseconds")]
    time: Timestamp,
    level: Level,
    event: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    subject: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<i64>,
    #[serde(skip_serializing_if = "String::is_empty")]
    message: String,
}

fn in_milliseconds<S: serde::Serializer>(time: &Timestamp, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{time:.3}"))
}

impl Line {
    pub fn now(level: Level, event: &str, message: String) -> Self {
        Self { time: Timestamp::now(), level, event: event.to_owned(), subject: String::new(), run: None, message }
    }

    fn as_text(&self) -> String {
        let Self { time, event, subject, message, .. } = self;
        let (level, run) = (report::word(&self.level), self.run.map(|run| format!("run {run}")).unwrap_or_default());
        let parts: Vec<&str> =
            [subject, &run, message].into_iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
        // A file's name must not pass for a line of its own.
        format!("{time:.3} {level:7} {event} {}", parts.join(": ").replace('\n', " "))
    }
}

impl From<AuditEntry> for Line {
    fn from(AuditEntry { at, action, subject, run, detail, .. }: AuditEntry) -> Self {
        let level = match action.rsplit('.').next() {
            Some("failed" | "auto-paused") => Level::Error,
            Some("problem" | "missed" | "skipped" | "halted") => Level::Warning,
            _ => Level::Info,
        };
        Self { time: at, level, event: action, subject, run, message: detail }
    }
}

impl From<Notice> for Line {
    fn from(Notice { automation, run, text, .. }: Notice) -> Self {
        Self { subject: automation, run: Some(run), ..Self::now(Level::Info, "automation.notice", text) }
    }
}

pub struct ServerLog {
    format: LogFormat,
    /// The last audit entry that was written, or came before.
    reached: i64,
}

impl ServerLog {
    pub async fn open(client: &Client, format: LogFormat) -> Result<Self> {
        let newest = client.call(ListAudit { search: String::new(), before: None, limit: 1 }).await?;
        Ok(Self { format, reached: newest.first().map_or(0, |entry| entry.id) })
    }

    pub async fn catch_up(&mut self, client: &Client) {
        // What cannot be read now is read after the next change.
        while self.format != LogFormat::Off
            && let Ok(entries) = client.call(FollowAudit { after: self.reached }).await
            && let Some(last) = entries.last()
        {
            self.reached = last.id;
            self.write(entries.into_iter().map(Line::from).collect()).await;
        }
    }

    pub async fn write(&self, lines: Vec<Line>) {
        let shown = |line: &Line| match self.format {
            LogFormat::Text => Some(line.as_text()),
            LogFormat::Json => serde_json::to_string(line).ok(),
            LogFormat::Off => None,
        };
        let text = lines.iter().filter_map(shown).collect::<Vec<_>>().join("\n");
        if !text.is_empty() {
            // A reader that has stalled must hold up nothing but the log.
            let _ = tokio::task::spawn_blocking(move || output::tell(&text)).await;
        }
    }
}
