//! Requests to the outside: guarded, retried, and never redirected.

mod guard;
mod url;

use std::error::Error as _;
use std::sync::OnceLock;
use std::time::Duration;

use filewright_base::{Code, Error, Result, Secret, Value, words};
use jiff::Timestamp;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{Client, Method, Request, Response, StatusCode, Url, redirect};

use self::guard::Policy;
pub use self::url::UrlTemplate;
use crate::Services;

const MOST_CONNECT_TIME: Duration = Duration::from_secs(15);
const MOST_REQUEST_TIME: Duration = Duration::from_secs(60);
const LONGEST_OWN_WAIT: Duration = Duration::from_secs(60);
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(15 * 60);
const MOST_ANSWER_BYTES: usize = 8 << 20;

pub fn usual_retries() -> u32 {
    3
}

pub fn is_usual_retries(retries: &u32) -> bool {
    *retries == usual_retries()
}

/// One pool of connections for each policy, so that no step inherits a connection that its own would refuse.
#[derive(Default)]
pub struct Http([[OnceLock<Result<Client>>; 2]; 2]);

impl Http {
    fn client(&self, policy: Policy) -> Result<&Client> {
        let client = self.0[usize::from(policy.https)][usize::from(policy.local_network)].get_or_init(|| {
            filewright_storage::tls::install_provider();
            let builder = Client::builder()
                .user_agent(concat!("Filewright/", env!("CARGO_PKG_VERSION")))
                .dns_resolver(policy)
                .redirect(redirect::Policy::none())
                .connect_timeout(MOST_CONNECT_TIME)
                .timeout(MOST_REQUEST_TIME)
                // A proxy would dial addresses that the guard never sees.
                .no_proxy();
            // Loading the system's certificates takes longer than many whole runs.
            let builder = if policy.https { builder } else { builder.tls_certs_only([]) };
            builder.build().map_err(|error| Error::failed(format!("HTTPS cannot be set up: {}", deepest_cause(&error))))
        });
        client.as_ref().map_err(Error::clone)
    }
}

pub struct Post<'a> {
    pub url: &'a Url,
    pub local_network: bool,
    pub retries: u32,
    /// Kept out of the answer and of errors, should the receiver echo it.
    pub secret: Option<&'a Secret>,
}

pub struct Answer {
    pub status: u16,
    /// Parsed if it is JSON. `None` if it was cut off or past the limit.
    pub body: Option<Value>,
}

impl Post<'_> {
    /// `attempt` makes the headers and the body for each try, counting from 0.
    pub async fn send(
        &self,
        services: &dyn Services,
        attempt: impl Fn(u32) -> Result<(HeaderMap, String)>,
    ) -> Result<Answer> {
        let client = services
            .http()
            .client(Policy { https: self.url.scheme() == "https", local_network: self.local_network })?;
        let mut count = 0;
        loop {
            let (mut request, (headers, body)) = (Request::new(Method::POST, self.url.clone()), attempt(count)?);
            (*request.headers_mut(), *request.body_mut()) = (headers, Some(body.into()));
            let (error, asked_wait) = match client.execute(request).await {
                Ok(response) if response.status().is_success() => return Ok(self.answer(response).await),
                Ok(response) => {
                    let asked_wait = retry_after(response.headers(), services.clock().now());
                    (self.rejection(response).await, asked_wait)
                }
                Err(error) => (self.unreached(&error), Duration::ZERO),
            };
            if !error.retry || count == self.retries || asked_wait > LONGEST_ASKED_WAIT {
                return Err(if count > 0 { error.during(format!("after {} tries", count + 1)) } else { error });
            }
            let own_wait = Duration::from_secs(1 << count.min(16)).min(LONGEST_OWN_WAIT);
            let wait = own_wait.max(asked_wait);
            services.log(format!("{error}; trying again in {}", words::count(wait.as_secs(), "second")));
            services.pause_until(services.clock().after(wait)).await?;
            count += 1;
        }
    }

    async fn answer(&self, mut response: Response) -> Answer {
        let (status, mut bytes) = (response.status().as_u16(), Vec::new());
        loop {
            match response.chunk().await {
                Ok(Some(chunk)) if bytes.len() + chunk.len() <= MOST_ANSWER_BYTES => bytes.extend_from_slice(&chunk),
                Ok(None) => break,
                // The receiver has said its status, so the request is not sent again.
                _ => return Answer { status, body: None },
            }
        }
        let parsed = Some(&bytes).filter(|bytes| !bytes.is_empty()).and_then(|bytes| Value::from_json(bytes).ok());
        let body = parsed.unwrap_or_else(|| String::from_utf8_lossy(&bytes).as_ref().into());
        Answer {
            status,
            body: Some(self.secret.map(|secret| body.map_text(&|text| secret.redact(text))).unwrap_or(body)),
        }
    }

    async fn rejection(&self, response: Response) -> Error {
        let status = response.status();
        let said = self.answer(response).await.body.map(|body| words::shortened(body.to_string().trim(), 300));
        let detail = match said.filter(|said| !said.is_empty()) {
            _ if status.is_redirection() => ", and redirects are not followed".to_owned(),
            Some(said) => format!(": {said}"),
            None => String::new(),
        };
        let retry = status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error();
        Error { retry, ..Error::new(Code::Rejected, format!("{} answered {status}{detail}", self.url.authority())) }
    }

    fn unreached(&self, error: &reqwest::Error) -> Error {
        if let Some(refusal) = std::iter::successors(error.source(), |cause| (*cause).source())
            .find_map(|cause| cause.downcast_ref::<Error>())
        {
            return refusal.clone();
        }
        let cause = if error.is_timeout() { "no answer in time".to_owned() } else { deepest_cause(error) };
        Error::new(Code::Unreachable, format!("cannot reach {}: {cause}", self.url.authority()))
    }
}

fn deepest_cause(error: &(dyn std::error::Error + 'static)) -> String {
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
