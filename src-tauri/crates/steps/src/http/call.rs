//! One request, and its answer.

use std::error::Error as _;
use std::time::Duration;

use filewright_base::{Code, Error, Result, Secret, Value, words};
use jiff::Timestamp;
use reqwest::header::{CONTENT_LENGTH, CONTENT_TYPE, HeaderMap, HeaderValue, RETRY_AFTER};
use reqwest::{Body, Method, Request, Response, StatusCode, Url};

use super::clients::MOST_CONNECT_TIME;
use crate::Services;
use crate::retry::Setback;

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);
/// An upload has this much longer for each MB.
const TIME_FOR_MB: Duration = Duration::from_secs(32);
const MOST_ANSWER_BYTES: usize = 32 << 20;

pub struct Call<'a> {
    pub method: Method,
    pub url: &'a Url,
    pub local_network: bool,
    /// The statuses that are success. With none, any 2xx is.
    pub accept: &'a [u16],
    pub timeout: Option<Duration>,
    /// Kept out of errors, should the receiver echo them.
    pub secrets: &'a [Secret],
}

pub struct Payload {
    pub content_type: HeaderValue,
    pub length: u64,
    pub body: Body,
}

impl Payload {
    pub fn of(content_type: &'static str, text: String) -> Self {
        Self { content_type: HeaderValue::from_static(content_type), length: text.len() as u64, body: text.into() }
    }
}

pub struct Answer {
    pub status: u16,
    /// Parsed if it is JSON.
    pub body: Value,
    pub bytes: usize,
}

impl<'a> Call<'a> {
    pub fn post(url: &'a Url, local_network: bool, secrets: &'a [Secret]) -> Self {
        Self { method: Method::POST, url, local_network, accept: &[], timeout: None, secrets }
    }

    pub async fn send(
        &self,
        services: &dyn Services,
        headers: HeaderMap,
        payload: Option<Payload>,
    ) -> Result<Answer, Setback> {
        let client = services.http().clients.for_url(self.url, self.local_network).await?;
        let (mut request, mut timeout) =
            (Request::new(self.method.clone(), self.url.clone()), self.timeout.unwrap_or(USUAL_TIMEOUT));
        *request.headers_mut() = headers;
        if let Some(Payload { content_type, length, body }) = payload {
            request.headers_mut().entry(CONTENT_TYPE).or_insert(content_type);
            request.headers_mut().insert(CONTENT_LENGTH, length.into());
            (*request.body_mut(), timeout) = (Some(body), timeout + TIME_FOR_MB * (length >> 20) as u32);
        }
        *request.timeout_mut() = Some(timeout);
        let response = client.execute(request).await.map_err(|error| self.unreached(&error))?;
        let (status, asked_wait) = (response.status(), retry_after(response.headers(), services.clock().now()));
        let answer = read(response).await;
        if if self.accept.is_empty() { status.is_success() } else { self.accept.contains(&status.as_u16()) } {
            // The receiver has done its work, so the request is not sent again.
            return Ok(answer.map_err(|cause| self.answered(status, &format!(", but {cause}")))?);
        }
        let said = answer.map(|answer| answer.body).unwrap_or_else(|_| "".into());
        // Telegram says it here.
        let asked_wait = match said.get("parameters").and_then(|parameters| parameters.get("retry_after")) {
            Some(Value::Number(seconds)) => Duration::try_from_secs_f64(*seconds).unwrap_or(asked_wait),
            _ => asked_wait,
        };
        let detail = match words::shortened(redact(&said, self.secrets).to_string().trim(), 300) {
            _ if status.is_redirection() => ", and redirects are not followed".to_owned(),
            said if said.is_empty() => said,
            said => format!(": {said}"),
        };
        let retry = status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error();
        Err(Setback {
            error: Error { retry, ..self.answered(status, &detail) },
            status: Some(status.as_u16()),
            asked_wait,
        })
    }

    fn answered(&self, status: StatusCode, detail: &str) -> Error {
        Error::new(Code::Rejected, format!("{} answered {status}{detail}", self.url.authority()))
    }

    /// It never quotes the library's own error, which holds the URL.
    fn unreached(&self, error: &reqwest::Error) -> Error {
        if let Some(own) = std::iter::successors(error.source(), |cause| (*cause).source())
            .find_map(|cause| cause.downcast_ref::<Error>())
        {
            return own.clone();
        }
        Error::new(Code::Unreachable, format!("cannot reach {}: {}", self.url.authority(), cause(error)))
    }
}

impl Answer {
    pub fn without(self, secrets: &[Secret]) -> Self {
        Self { body: redact(&self.body, secrets), ..self }
    }
}

fn redact(value: &Value, secrets: &[Secret]) -> Value {
    secrets.iter().fold(value.clone(), |value, secret| value.map_text(&|text| secret.redact(text)))
}

/// An error is its cause.
async fn read(mut response: Response) -> Result<Answer, String> {
    let (status, mut bytes) = (response.status().as_u16(), Vec::new());
    while let Some(chunk) =
        response.chunk().await.map_err(|error| format!("its answer did not end: {}", cause(&error)))?
    {
        if bytes.len() + chunk.len() > MOST_ANSWER_BYTES {
            return Err(format!("its answer is past the limit of {} MB", MOST_ANSWER_BYTES >> 20));
        }
        bytes.extend_from_slice(&chunk);
    }
    let (text, ..) = charset(response.headers()).unwrap_or(encoding_rs::UTF_8).decode(&bytes);
    let parsed = Some(text.as_bytes()).filter(|bytes| !bytes.is_empty()).and_then(|bytes| Value::from_json(bytes).ok());
    Ok(Answer { status, body: parsed.unwrap_or_else(|| text.as_ref().into()), bytes: bytes.len() })
}

fn charset(headers: &HeaderMap) -> Option<&'static encoding_rs::Encoding> {
    let kind: mime_guess::Mime = headers.get(CONTENT_TYPE)?.to_str().ok()?.parse().ok()?;
    encoding_rs::Encoding::for_label(kind.get_param("charset")?.as_str().as_bytes())
}

fn cause(error: &reqwest::Error) -> String {
    match error.source() {
        _ if error.is_timeout() && error.is_connect() => {
            format!("no connection within {} seconds", MOST_CONNECT_TIME.as_secs())
        }
        _ if error.is_timeout() => "no answer in time".to_owned(),
        source => source.map_or_else(|| "the request failed".to_owned(), deepest_cause),
    }
}

pub fn deepest_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |cause| (*cause).source()).last().unwrap_or(error).to_string()
}

/// Seconds, or a date.
fn retry_after(headers: &HeaderMap, now: Timestamp) -> Duration {
    let wait = headers.get(RETRY_AFTER).and_then(|value| value.to_str().ok()).and_then(|text| {
        let until_date = || jiff::fmt::rfc2822::parse(text).ok()?.timestamp().duration_since(now).try_into().ok();
        text.trim().parse().map(Duration::from_secs).ok().or_else(until_date)
    });
    wait.unwrap_or_default()
}

pub fn header(text: &str) -> Result<HeaderValue> {
    HeaderValue::from_bytes(text.trim().as_bytes())
        .map_err(|_| Error::refused("a header's value must be one line of text"))
}

pub fn secret_header(secret: &Secret) -> Result<HeaderValue> {
    let mut value = header(secret.expose())?;
    value.set_sensitive(true);
    Ok(value)
}
