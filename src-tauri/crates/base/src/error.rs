use std::fmt::{self, Display};
use std::io;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of a failure, for callers that act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// The call or the definition is wrong.
    Refused,
    Missing,
    Exists,
    /// A file is no longer the version that the run began with.
    Changed,
    Denied,
    Unsupported,
    /// A disk on this machine has no room.
    Full,
    Unreachable,
    HostKey,
    Login,
    /// A file does not parse.
    Unreadable,
    Expression,
    /// A receiver answered with a failure.
    Rejected,
    /// The engine is stopping. The work goes on in the next one.
    Stopping,
    Halted,
    /// The run has reached a delay, and goes on later.
    Waiting,
    /// A dry run cannot tell, because it depends on something that a dry run does not do.
    Unknown,
    /// The data folder cannot be read or written.
    Store,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "Failure")]
pub struct Error {
    pub code: Code,
    /// The field at fault, such as `automations[0].trigger.folder`.
    pub field: Option<String>,
    pub message: String,
    /// Whether the same call may work later.
    pub retry: bool,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            field: None,
            message: message.into(),
            retry: matches!(code, Code::Unreachable | Code::HostKey | Code::Login | Code::Stopping),
        }
    }

    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(Code::Refused, message)
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(Code::Failed, message)
    }

    pub fn stopping() -> Self {
        Self::new(Code::Stopping, "Filewright is stopping")
    }

    /// Puts the error under `field`, in front of the path that it already has.
    pub fn at(mut self, field: impl Display) -> Self {
        self.field = Some(match self.field {
            Some(inner) if inner.starts_with('[') => format!("{field}{inner}"),
            Some(inner) => format!("{field}.{inner}"),
            None => field.to_string(),
        });
        self
    }

    /// Says what was being done, in front of the cause.
    pub fn during(mut self, doing: impl Display) -> Self {
        self.message = format!("{doing}: {}", self.message);
        self
    }

    pub fn with_code(self, code: Code) -> Self {
        Self { field: self.field, ..Self::new(code, self.message) }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.field {
            Some(field) => write!(f, "{field}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let code = match error.kind() {
            io::ErrorKind::NotFound => Code::Missing,
            io::ErrorKind::AlreadyExists => Code::Exists,
            io::ErrorKind::PermissionDenied => Code::Denied,
            io::ErrorKind::CrossesDevices | io::ErrorKind::Unsupported => Code::Unsupported,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Code::Full,
            _ => Code::Failed,
        };
        // The system's number for the error tells users nothing.
        let text = error.to_string();
        Self::new(code, text.rsplit_once(" (os error ").map_or(&*text, |(words, _)| words))
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        match error.is_cancelled() {
            true => Self::stopping(),
            false => Self::failed(format!("Filewright met a fault of its own ({error})")),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::failed(error.to_string())
    }
}
