//! A run's log, and the audit log.

use std::sync::Arc;

use filewright_base::Result;
use jiff::Timestamp;

use super::{Caller, Handle, Level, no_run, wire};
use crate::engine::Engine;
use crate::store::{logs, runs};

wire! {
    pub struct ReadLog {
        pub id: i64,
        /// The number of the last line that the caller has. 0 for all.
        pub after: u32,
    }

    pub struct Log {
        pub lines: Vec<LogLine>,
        pub is_finished: bool,
    }

    #[derive(Debug)]
    pub struct LogLine {
        pub number: u32,
        #[ts(as = "String")]
        pub at: Timestamp,
        pub level: Level,
        pub text: String,
    }

    /// Newest first.
    pub struct ListAudit {
        pub search: String,
        /// Only entries with a lower id.
        pub before: Option<i64>,
        pub limit: u32,
    }

    /// The next entries with a higher id, oldest first.
    pub struct FollowAudit {
        pub after: i64,
    }

    #[derive(Debug)]
    pub struct AuditEntry {
        pub id: i64,
        #[ts(as = "String")]
        pub at: Timestamp,
        /// Such as `automation.updated`, `automation.execution.rerun` or `automation.action.executed`.
        pub action: String,
        /// The name of the automation, location or secret.
        pub subject: String,
        pub run: Option<i64>,
        pub detail: String,
    }
}

impl Handle for ReadLog {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Log> {
        let (run, lines) =
            engine.store.read(move |db| Ok((runs::get(db, self.id)?, logs::lines(db, self.id, self.after)?))).await?;
        Ok(Log { lines, is_finished: run.ok_or_else(|| no_run(self.id))?.is_finished })
    }
}

impl Handle for FollowAudit {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<AuditEntry>> {
        engine.store.read(move |db| logs::audit_after(db, self.after)).await
    }
}

impl Handle for ListAudit {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<AuditEntry>> {
        engine.store.read(move |db| logs::audit_entries(db, self.search.trim(), self.before, self.limit)).await
    }
}
