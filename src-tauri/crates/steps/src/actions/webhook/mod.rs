mod body;
mod envelope;
mod headers;
mod pages;

use std::sync::atomic::{AtomicU32, Ordering};

use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Duration, Result, Secret, SecretField, Value};
use filewright_template::Expression;
use reqwest::Url;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::body::{Body, BodyType};
use self::envelope::ApiVersion;

use self::pages::Pages;
use crate::http::{Answer, Call, OAuth2, UrlTemplate, header, secret_header};
use crate::named_values::NamedValues;
use crate::paths::Source;
use crate::retry::{self, Setback, retrying};
use crate::{Action, Check, Context, Outcome, Traits};

/// Sends a request to a URL, signed with the automation's secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct WebhookStep {
    pub url: UrlTemplate,
    #[serde(default, skip_serializing_if = "is_default")]
    pub method: Method,
    /// Allows loopback and private addresses, and plain HTTP to them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub local_network: bool,
    /// The value of the Authorization header. It may hold {{ }}.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub authorization: Option<SecretField>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub oauth2: Option<OAuth2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub headers: NamedValues,
    /// The form of the envelope.
    #[serde(default, skip_serializing_if = "is_default")]
    pub api_version: ApiVersion,
    /// What to send in place of the envelope that describes the event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body: Option<Expression>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body_type: BodyType,
    /// The name of the file's part in a multipart body. By default, `file`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file_field: Option<String>,
    /// The statuses that count as success. By default, any 2xx.
    #[serde(default, skip_serializing_if = "is_default")]
    pub accept: Vec<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pages: Option<Pages>,
    /// How often to try again after a timeout, a refused connection, a 429 or a 5xx.
    #[serde(default = "retry::usual", skip_serializing_if = "retry::is_usual")]
    pub retries: u32,
    /// For one request and its answer. By default, 60s.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Duration>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Get,
    #[default]
    Post,
    Put,
    Patch,
    Delete,
}

#[async_trait]
impl Action for WebhookStep {
    fn traits(&self) -> Traits {
        Traits { reads_file: self.body_type.has_file() && self.source.may_be_trigger(), ..Traits::REPEATABLE }
    }

    fn check(&self, check: &mut Check<'_>) {
        check.template("url", self.url.template());
        check.report("url", self.url.check(self.local_network));
        retry::check(self.retries, check);
        check.require(
            "accept",
            self.accept.iter().all(|status| (200..600).contains(status)),
            "a status is from 200 to 599",
        );
        check.require("oauth2", self.oauth2.is_none() || self.authorization.is_none(), "use this or `authorization`");
        self.oauth2.iter().for_each(|oauth2| check.within("oauth2", |check| oauth2.check(self.local_network, check)));
        self.pages.iter().for_each(|pages| check.within("pages", |check| pages.check(check)));
        self.check_headers(check);
        self.check_body(check);
    }

    fn in_words(&self) -> String {
        let verb = match self.method {
            _ if self.body_type.has_file() => format!("Upload {} to", self.source.in_words()),
            Method::Get if self.pages.is_some() => "Get all pages of".to_owned(),
            Method::Post | Method::Put => format!("{:?} to", self.method),
            other => format!("{other:?}"),
        };
        format!("{verb} {}", self.url.in_words())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let subject = step.subject(&self.source)?;
        let scope = step.scope(subject.file.as_ref());
        let url = self.url.render(&scope)?;
        step.show_path(url.as_str());
        let ((headers, secrets), body) = (self.own_headers(step, &scope)?, Body::of(self, step, &subject)?);
        if !step.may_send() {
            step.show_detail(|| body.in_words(0));
            return Ok(Outcome::unknown());
        }
        let request = Request { own: self, step, headers, secrets, body: body.fetched().await? };
        let Answer { status, body, .. } = match &self.pages {
            Some(pages) => Box::pin(pages.follow(&request, &url, scope)).await?,
            None => request.send(&url, 0).await?,
        };
        Ok(Outcome::of(Value::object([("status", Value::Number(status.into())), ("body", body)])))
    }

    fn secrets(&mut self) -> Vec<(String, &mut SecretField)> {
        let client = self.oauth2.as_mut().map(|oauth2| ("client_secret".to_owned(), &mut oauth2.client_secret));
        let authorization = self.authorization.as_mut().map(|field| ("authorization".to_owned(), field));
        authorization.into_iter().chain(client).chain(self.headers.secrets("headers")).collect()
    }
}

/// All that stays the same from one try, or one page, to the next.
struct Request<'a> {
    own: &'a WebhookStep,
    step: &'a Context<'a>,
    headers: HeaderMap,
    secrets: Vec<Secret>,
    body: Body<'a>,
}

impl Request<'_> {
    async fn send(&self, url: &Url, page: u32) -> Result<Answer> {
        let (own, tries) = (self.own, &AtomicU32::new(0));
        let with = async |token: Option<&Secret>| {
            let attempt = |_| self.attempt(url, page, tries.fetch_add(1, Ordering::Relaxed), token);
            retrying(self.step.services, own.retries, attempt).await
        };
        let Some(oauth2) = &own.oauth2 else { return Ok(with(None).await?) };
        let token = Box::pin(oauth2.authorization(self.step, own.local_network, own.retries, None)).await?;
        match Box::pin(with(Some(&token))).await {
            Err(Setback { status: Some(401), .. }) => {
                let renewed =
                    Box::pin(oauth2.authorization(self.step, own.local_network, own.retries, Some(&token))).await?;
                Ok(Box::pin(with(Some(&renewed))).await?)
            }
            answer => Ok(answer?),
        }
    }

    async fn attempt(&self, url: &Url, page: u32, count: u32, token: Option<&Secret>) -> Result<Answer, Setback> {
        let Self { own, step, .. } = *self;
        let (payload, signature) = self.body.payload(count).await?;
        let key = if page == 0 {
            step.idempotency_key()
        } else {
            step.facts.derive_id(step.frame.line, &format!("{} {page}", step.address))
        };
        let mut headers = HeaderMap::with_capacity(12);
        headers.insert(
            const { HeaderName::from_static("x-hub-signature") },
            header(&format!("sha256={}", hex::encode(signature)))?,
        );
        headers.insert(const { HeaderName::from_static("x-idempotency-key") }, header(&key.to_string())?);
        headers.insert(const { HeaderName::from_static("x-automation-id") }, step.facts.automation.into());
        headers.insert(const { HeaderName::from_static("x-automation-execution-id") }, step.facts.run.into());
        headers.insert(const { HeaderName::from_static("x-automation-action-id") }, header(step.id)?);
        headers.insert(const { HeaderName::from_static("x-automation-attempt") }, count.into());
        headers.extend(self.headers.clone());
        headers.extend(token.map(secret_header).transpose()?.map(|value| (AUTHORIZATION, value)));
        let secrets: Vec<Secret> = self.secrets.iter().chain(token).cloned().collect();
        let method = match own.method {
            Method::Get => reqwest::Method::GET,
            Method::Post => reqwest::Method::POST,
            Method::Put => reqwest::Method::PUT,
            Method::Patch => reqwest::Method::PATCH,
            Method::Delete => reqwest::Method::DELETE,
        };
        let (timeout, accept) = (own.timeout.map(Duration::get), &own.accept);
        let call = Call { method, url, local_network: own.local_network, accept, timeout, secrets: &secrets };
        Ok(call.send(step.services, headers, payload).await?.without(&secrets))
    }
}
