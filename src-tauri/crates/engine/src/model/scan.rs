use filewright_base::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Each file is scanned for viruses before any step sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Scan {
    /// Where ClamAV's daemon listens: `host:port`, or the full path of its socket.
    pub clamd: String,
}

pub enum Clamd<'a> {
    Tcp(&'a str, u16),
    Socket(&'a str),
}

impl Scan {
    pub(crate) fn address(&self) -> Result<Clamd<'_>> {
        let text = self.clamd.trim().trim_start_matches("tcp://");
        let tcp =
            text.rsplit_once(':').and_then(|(host, port)| Some((host.trim_matches(['[', ']']), port.parse().ok()?)));
        match tcp {
            _ if text.starts_with('/') => Ok(Clamd::Socket(text)),
            Some((host, port)) if !host.is_empty() => Ok(Clamd::Tcp(host, port)),
            _ => Err(Error::refused("write an address such as 127.0.0.1:3310, or the full path of clamd's socket")),
        }
    }
}
