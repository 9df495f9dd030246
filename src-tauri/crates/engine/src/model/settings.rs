use std::num::NonZeroUsize;

use filewright_base::{Duration, Error, Result, Secret, SecretField, definition};
use filewright_steps::{Check, Named};
use filewright_storage::{Listen, Mailbox};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

const MOST_CONCURRENT_RUNS: usize = 4096;
const HOUR: u64 = 3_600_000;

/// A setting that is left out stays as it is, and empty text clears one.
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
    /// The `smtp` location for alerts and for scripts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mail_via: Option<String>,
    /// Who is mailed when an automation pauses itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alert_to: Option<String>,
    /// That of the Telegram bot for scripts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub telegram_token: Option<SecretField>,
    /// Its chat's number, or a channel's @name.
    #[serde(default, deserialize_with = "some_text", skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<String>")]
    #[schemars(extend("type" = ["string", "integer"]))]
    pub telegram_chat: Option<String>,
    /// The URL of a Bot API server of your own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub telegram_api: Option<String>,
    /// Where `upload` and `api` triggers take HTTP: a port, for this machine only, or an address such as 0.0.0.0:8443.
    #[serde(default, deserialize_with = "some_text", skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<String>")]
    #[schemars(extend("type" = ["string", "integer"]))]
    pub listen: Option<String>,
    /// The full path of a PEM file. With this and `tls_key`, it is HTTPS.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tls_certificate: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tls_key: Option<String>,
}

fn some_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    definition::scalar_text(deserializer).map(Some)
}

impl Settings {
    pub fn is_enabled(&self) -> bool {
        self.enabled.unwrap_or(true)
    }

    pub fn concurrent_runs(&self) -> usize {
        self.concurrent_runs.map_or(64, usize::from)
    }

    /// One automation whose runs hang must leave room for the others.
    pub fn share_of_runs(&self) -> usize {
        self.concurrent_runs() - self.concurrent_runs() / 8
    }

    pub fn run_timeout(&self) -> Duration {
        self.run_timeout.unwrap_or(Duration::from_millis(24 * HOUR))
    }

    pub fn keep_history(&self) -> Duration {
        self.keep_history.unwrap_or(Duration::from_millis(30 * 24 * HOUR))
    }

    pub(crate) fn listen(&self) -> Option<Listen> {
        self.listen.as_ref()?.parse().ok()
    }

    /// With the defaults written out.
    pub(crate) fn in_full(&self) -> Self {
        Self {
            enabled: Some(self.is_enabled()),
            concurrent_runs: NonZeroUsize::new(self.concurrent_runs()),
            run_timeout: Some(self.run_timeout()),
            keep_history: Some(self.keep_history()),
            ..self.clone()
        }
    }

    /// Unless it is the empty one that clears it.
    pub(crate) fn new_token(&mut self) -> Option<&mut SecretField> {
        self.telegram_token.as_mut().filter(|token| **token != SecretField::Literal(Secret::new("")))
    }

    pub(crate) fn over(mut self, old: &Self) -> Self {
        let text = |new: &Option<String>, old: &Option<String>| {
            new.as_ref().or(old.as_ref()).filter(|text| !text.is_empty()).cloned()
        };
        Self {
            enabled: self.enabled.or(old.enabled),
            concurrent_runs: self.concurrent_runs.or(old.concurrent_runs),
            run_timeout: self.run_timeout.or(old.run_timeout),
            keep_history: self.keep_history.or(old.keep_history),
            mail_via: text(&self.mail_via, &old.mail_via),
            alert_to: text(&self.alert_to, &old.alert_to),
            telegram_chat: text(&self.telegram_chat, &old.telegram_chat),
            telegram_api: text(&self.telegram_api, &old.telegram_api),
            listen: text(&self.listen, &old.listen),
            tls_certificate: text(&self.tls_certificate, &old.tls_certificate),
            tls_key: text(&self.tls_key, &old.tls_key),
            telegram_token: if self.telegram_token.is_some() {
                self.new_token().cloned()
            } else {
                old.telegram_token.clone()
            },
        }
    }

    /// Once merged with the saved ones.
    pub(crate) fn check_pairs(&self) -> Result<()> {
        let (field, advice) = match self {
            Self { alert_to: Some(_), mail_via: None, .. } => ("alert_to", "alerts need a mail server in `mail_via`"),
            Self { tls_certificate: Some(_), tls_key: None, .. } => ("tls_key", "a certificate needs its key"),
            Self { tls_certificate: None, tls_key: Some(_), .. } => ("tls_certificate", "a key needs its certificate"),
            _ => return Ok(()),
        };
        Err(Error::refused(advice).at(field))
    }

    pub(crate) fn check(&self, known: &Named) -> Result<()> {
        let mut check = Check::new(known, None::<&str>, false);
        self.mail_via.iter().filter(|name| !name.is_empty()).for_each(|name| check.mail_server("mail_via", name));
        self.alert_to
            .iter()
            .filter(|to| !to.is_empty())
            .for_each(|to| check.report("alert_to", Mailbox::list(to).map(drop)));
        self.listen
            .iter()
            .filter(|at| !at.is_empty())
            .for_each(|at| check.report("listen", at.parse::<Listen>().map(drop)));
        for (field, file) in [("tls_certificate", &self.tls_certificate), ("tls_key", &self.tls_key)] {
            let is_full = file.as_ref().is_none_or(|file| file.is_empty() || std::path::Path::new(file).is_absolute());
            check.require(field, is_full, "write the file's full path");
        }
        check.errors.into_iter().try_for_each(Err)?;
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
