use std::num::NonZeroUsize;

use filewright_base::{Duration, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MOST_CONCURRENT_RUNS: usize = 4096;
const HOUR: u64 = 3_600_000;

/// A setting that is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The master switch. False pauses every automation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enabled: Option<bool>,
    /// Runs at once, over all automations. By default, 64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub concurrent_runs: Option<NonZeroUsize>,
    /// How long a run may take, not counting its delays. By default, 24h.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run_timeout: Option<Duration>,
    /// How long runs and the audit log are kept. By default, 30d.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keep_history: Option<Duration>,
}

impl Settings {
    pub fn is_enabled(&self) -> bool {
        self.enabled.unwrap_or(true)
    }

    pub fn concurrent_runs(&self) -> usize {
        self.concurrent_runs.map_or(64, usize::from)
    }

    pub fn run_timeout(&self) -> Duration {
        self.run_timeout.unwrap_or(Duration::from_millis(24 * HOUR))
    }

    pub fn keep_history(&self) -> Duration {
        self.keep_history.unwrap_or(Duration::from_millis(30 * 24 * HOUR))
    }

    /// With the defaults written out.
    pub(crate) fn in_full(&self) -> Self {
        Self {
            enabled: Some(self.is_enabled()),
            concurrent_runs: NonZeroUsize::new(self.concurrent_runs()),
            run_timeout: Some(self.run_timeout()),
            keep_history: Some(self.keep_history()),
        }
    }

    pub(crate) fn over(&self, old: &Self) -> Self {
        Self {
            enabled: self.enabled.or(old.enabled),
            concurrent_runs: self.concurrent_runs.or(old.concurrent_runs),
            run_timeout: self.run_timeout.or(old.run_timeout),
            keep_history: self.keep_history.or(old.keep_history),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let second = Duration::from_millis(1000);
        let (field, mistake) = match self {
            _ if self.concurrent_runs() > MOST_CONCURRENT_RUNS => {
                ("concurrent_runs", format!("the limit is {MOST_CONCURRENT_RUNS}"))
            }
            _ if self.run_timeout() < second => ("run_timeout", "this must be at least 1s".to_owned()),
            _ if self.keep_history() < second => ("keep_history", "this must be at least 1s".to_owned()),
            _ => return Ok(()),
        };
        Err(Error::refused(mistake).at(field))
    }
}
