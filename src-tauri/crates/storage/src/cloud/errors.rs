//! The library's errors quote whole requests and answers, which can hold credentials. Only the cause is taken.

use std::error::Error as _;

use filewright_base::{Code, Error, Result, words};
use object_store::Error as Theirs;
use object_store::client::HttpError;

use crate::remote::MOST_SILENCE;

const SLOWEST_BYTES_A_SECOND: u64 = 32 << 10;
/// How many times faster a service moves bytes within itself, at the least.
pub const INSIDE_IS_FASTER: u64 = 256;

/// The library does not show how far an upload has got, so a request that carries `bytes` has time for them too.
pub async fn in_time<T>(bytes: u64, request: impl Future<Output = object_store::Result<T>>) -> Result<T> {
    let seconds = MOST_SILENCE.as_secs() + bytes / SLOWEST_BYTES_A_SECOND;
    let late = |_| Error::new(Code::Unreachable, format!("the service gave no answer in {seconds} seconds"));
    tokio::time::timeout(std::time::Duration::from_secs(seconds), request).await.map_err(late)?.map_err(failure)
}

fn failure(error: Theirs) -> Error {
    let causes = || std::iter::successors(error.source(), |cause| (*cause).source());
    let text = error.to_string();
    let inside = |tag: &str| Some(text.split_once(&format!("<{tag}>"))?.1.split_once(&format!("</{tag}>"))?.0);
    let status = text.split_once("status code: ").and_then(|(_, rest)| rest.split(':').next());
    let said = match (inside("Code"), inside("Message").and_then(|message| message.lines().next())) {
        (Some(code), message) => format!("{code}: {}", message.unwrap_or_default()),
        (None, _) => status.unwrap_or("no").to_owned(),
    };
    let said = format!("the service says \"{}\"", words::shortened(&said, 300));
    let (code, cause) = match (&error, inside("Code").unwrap_or_default()) {
        (_, "NoSuchBucket" | "ContainerNotFound") => return Error { retry: true, ..Error::failed(said) },
        (
            _,
            "InvalidAccessKeyId"
            | "SignatureDoesNotMatch"
            | "ExpiredToken"
            | "InvalidToken"
            | "AuthenticationFailed"
            | "AuthorizationFailure",
        )
        | (Theirs::Unauthenticated { .. }, _) => (Code::Login, said),
        _ if causes().any(|cause| cause.to_string().starts_with("Received redirect")) => {
            (Code::Unreachable, "the bucket is in another `region`".to_owned())
        }
        (Theirs::NotFound { .. }, _) => (Code::Missing, "there is no such file".to_owned()),
        (Theirs::AlreadyExists { .. }, _) => return crate::remote::taken(),
        (Theirs::Precondition { .. }, _) => (Code::Changed, "another program changed the file meanwhile".to_owned()),
        (Theirs::PermissionDenied { .. }, _) => (Code::Denied, said),
        (Theirs::InvalidPath { source }, _) => (Code::Failed, format!("a key cannot be used as a path: {source}")),
        _ if status.is_some_and(|status| status.starts_with("501")) => (Code::Unsupported, said),
        _ if status.is_some_and(|status| status.starts_with('5') || status.starts_with("429")) => {
            (Code::Unreachable, said)
        }
        _ if status.is_some() => (Code::Failed, said),
        _ => {
            let cause = causes().last().map_or_else(|| text.clone(), ToString::to_string);
            match causes().any(|cause| cause.is::<HttpError>()) {
                true => (Code::Unreachable, format!("cannot reach the service: {cause}")),
                false => (Code::Failed, cause),
            }
        }
    };
    Error::new(code, cause)
}
