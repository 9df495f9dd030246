mod envelope;

use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Error, Result, Secret, SecretField, Value};
use filewright_template::Expression;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use ring::hmac;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::envelope::Envelope;
use crate::http::{self, Post, UrlTemplate};
use crate::paths::Source;
use crate::{Action, Change, Check, Context, FileEvent, Outcome, Traits};

const MOST_RETRIES: u32 = 100;

/// Posts JSON to a URL, signed with the automation's secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct WebhookStep {
    pub url: UrlTemplate,
    /// Allows loopback and private addresses, and plain HTTP to them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub local_network: bool,
    /// The value of the Authorization header.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub authorization: Option<SecretField>,
    /// What to send in place of the envelope that describes the event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body: Option<Expression>,
    /// How often to try again after a timeout, a refused connection, a 429 or a 5xx.
    #[serde(default = "http::usual_retries", skip_serializing_if = "http::is_usual_retries")]
    pub retries: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
}

#[async_trait]
impl Action for WebhookStep {
    fn traits(&self) -> Traits {
        Traits::REPEATABLE
    }

    fn check(&self, check: &mut Check<'_>) {
        check.source(&self.source);
        check.template("url", self.url.template());
        check.report("url", self.url.check(self.local_network));
        check.require("retries", self.retries <= MOST_RETRIES, format!("the limit is {MOST_RETRIES}"));
        self.body.iter().for_each(|body| check.expression("body", body));
        if let Some(SecretField::Literal(secret)) = &self.authorization {
            check.require(
                "authorization",
                !secret.expose().contains("{{"),
                "this is sent as it is, and takes no `{{ }}`",
            );
            check.report("authorization", secret_header(secret).map(drop));
        }
    }

    fn in_words(&self) -> String {
        format!("Post to {}", self.url.in_words())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let deleted = step.frame.deleted.clone().filter(|_| self.source == Source::Previous);
        let file = deleted.clone().map_or_else(|| step.file(&self.source), |file| Ok(Some(file)))?;
        let is_deleted = deleted.is_some() || step.facts.event == FileEvent::Deleted && file == step.facts.file;
        let scope = step.scope(file.as_ref());
        let url = self.url.render(&scope)?;
        step.show_path(url.as_str());
        let own_body = self.body.as_ref().map(|body| body.value(&scope)).transpose()?;
        let key = step.idempotency_key();
        let envelope = Envelope { step, key, file: file.as_ref(), is_deleted };
        let body = |count: u32| own_body.clone().unwrap_or_else(|| envelope.to_value(count)).to_json();
        let secret = self.authorization.as_ref().map(|field| step.services.secrets().reveal(field)).transpose()?;
        if step.services.is_dry() {
            step.show_detail(|| body(0));
            return Ok(Outcome { change: Change::Unknown, ..Outcome::default() });
        }
        let signing_key = step.services.signing_key()?;

        let attempt = |count: u32| {
            let body = body(count);
            step.show_request(&body);
            let signature = format!("sha256={}", hex::encode(hmac::sign(&signing_key, body.as_bytes())));
            let mut headers = HeaderMap::with_capacity(12);
            headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
            headers.insert(const { HeaderName::from_static("x-hub-signature") }, header(&signature)?);
            headers.insert(const { HeaderName::from_static("x-idempotency-key") }, header(&key.to_string())?);
            headers.insert(const { HeaderName::from_static("x-automation-id") }, step.facts.automation.into());
            headers.insert(const { HeaderName::from_static("x-automation-execution-id") }, step.facts.run.into());
            headers.insert(const { HeaderName::from_static("x-automation-action-id") }, header(step.id)?);
            headers.insert(const { HeaderName::from_static("x-automation-attempt") }, count.into());
            if let Some(secret) = &secret {
                headers.insert(AUTHORIZATION, secret_header(secret)?);
            }
            Ok((headers, body))
        };
        let post =
            Post { url: &url, local_network: self.local_network, retries: self.retries, secret: secret.as_ref() };
        let answer = post.send(step.services, attempt).await?;
        let status = ("status", Value::Number(answer.status.into()));
        Ok(Outcome::of(Value::object([status].into_iter().chain(answer.body.map(|body| ("body", body))))))
    }

    fn secrets(&mut self) -> Vec<(&'static str, &mut SecretField)> {
        self.authorization.iter_mut().map(|field| ("authorization", field)).collect()
    }
}

fn header(text: &str) -> Result<HeaderValue> {
    HeaderValue::from_str(text).map_err(|_| Error::refused("a header's value must be one line of text"))
}

fn secret_header(secret: &Secret) -> Result<HeaderValue> {
    let mut value = header(secret.expose().trim())?;
    value.set_sensitive(true);
    Ok(value)
}
