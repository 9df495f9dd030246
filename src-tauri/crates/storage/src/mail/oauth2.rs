//! Tokens for a mail server's login: the refresh token and client credentials grants of RFC 6749.

use std::collections::BTreeMap;

use filewright_base::definition::scalar_text;
use filewright_base::{Code, Error, Result, Secret, SecretField, Secrets, Value, words};
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use reqwest::header::{ACCEPT, CONTENT_TYPE};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::{Host, Url, form_urlencoded};

use crate::tls;

const MOST_ANSWER_BYTES: usize = 1 << 20;

/// Only in memory, by the request that got each.
static TOKENS: Mutex<BTreeMap<[String; 2], Token>> = Mutex::new(BTreeMap::new());

/// Logs in with a token, as Microsoft 365 and Gmail ask.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct MailOAuth2 {
    pub token_url: String,
    #[serde(deserialize_with = "scalar_text")]
    #[ts(as = "String")]
    pub client_id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client_secret: Option<SecretField>,
    /// For access in a user's name. Without it, the app logs in as itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refresh_token: Option<SecretField>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

#[derive(Clone)]
pub struct Token {
    pub secret: Secret,
    /// A little before its end.
    pub good_until: Timestamp,
}

impl Token {
    pub fn in_answer(body: &Value, asked: Timestamp) -> Result<Self> {
        let Some(Value::Text(text)) = body.get("access_token") else {
            return Err(Error::failed("the answer has no `access_token`"));
        };
        let seconds = body.get("expires_in").and_then(|seconds| seconds.to_string().parse::<f64>().ok());
        let life =
            seconds.and_then(|seconds| SignedDuration::try_from_secs_f64(seconds - (seconds / 10.0).min(60.0)).ok());
        let good_until = life.and_then(|life| asked.checked_add(life).ok()).unwrap_or(Timestamp::MAX);
        Ok(Self { secret: Secret::new(text.as_str()), good_until })
    }
}

pub fn forget(refused: &Secret) {
    TOKENS.lock().retain(|_, token| token.secret != *refused);
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

impl MailOAuth2 {
    pub(super) fn check(&self) -> Result<()> {
        let is_safe = |url: Url| (url.scheme() == "https" || is_loopback(&url)) && url.password().is_none();
        let (field, advice) = match self {
            _ if !Url::parse(&self.token_url).is_ok_and(is_safe) => {
                ("token_url", "write the provider's https:// address")
            }
            _ if self.client_id.is_empty() => ("client_id", "give the client's id"),
            Self { client_secret: None, refresh_token: None, .. } => {
                ("client_secret", "give this, or `refresh_token`, or both")
            }
            _ => return Ok(()),
        };
        Err(Error::refused(advice).at(field))
    }

    pub(super) async fn token(&self, secrets: &dyn Secrets) -> Result<Secret> {
        let now = Timestamp::now();
        if let Some(token) = TOKENS.lock().get(&self.request(secrets)?).filter(|token| token.good_until > now) {
            return Ok(token.secret.clone());
        }
        let got = async {
            let body = self.ask(secrets).await?;
            // Microsoft gives a new one each time, and lets the old one lapse.
            if let (Some(Value::Text(new)), Some(field)) = (body.get("refresh_token"), &self.refresh_token) {
                secrets.renew(field, Secret::new(new.as_str()))?;
            }
            Token::in_answer(&body, now)
        };
        let token = got.await.map_err(|error| error.during("cannot get an OAuth2 token"))?;
        let (request, mut tokens) = (self.request(secrets)?, TOKENS.lock());
        tokens.retain(|_, old| old.good_until > now);
        tokens.insert(request, token.clone());
        Ok(token.secret)
    }

    /// Its URL and its form.
    fn request(&self, secrets: &dyn Secrets) -> Result<[String; 2]> {
        let grant = if self.refresh_token.is_some() { "refresh_token" } else { "client_credentials" };
        let mut form = form_urlencoded::Serializer::new(String::new());
        form.extend_pairs([("grant_type", grant), ("client_id", &self.client_id)]);
        form.extend_pairs(self.scope.as_ref().map(|scope| ("scope", scope)));
        for (name, field) in [("client_secret", &self.client_secret), ("refresh_token", &self.refresh_token)] {
            if let Some(field) = field {
                form.append_pair(name, secrets.newest(field)?.expose());
            }
        }
        Ok([self.token_url.clone(), form.finish()])
    }

    async fn ask(&self, secrets: &dyn Secrets) -> Result<Value> {
        let [url, form] = self.request(secrets)?;
        let unreachable = |error: reqwest::Error| Error::new(Code::Unreachable, error.to_string());
        let mut client = reqwest::Client::builder()
            .tls_backend_preconfigured(tls::load_client_config(None).await?)
            .redirect(reqwest::redirect::Policy::none());
        if Url::parse(&url).is_ok_and(|url| is_loopback(&url)) {
            client = client.no_proxy();
        }
        let request = client.build().map_err(unreachable)?.post(url).body(form);
        let request =
            request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").header(ACCEPT, "application/json");
        let (mut answer, mut bytes) = (request.send().await.map_err(unreachable)?, Vec::new());
        while bytes.len() < MOST_ANSWER_BYTES
            && let Some(chunk) = answer.chunk().await.map_err(unreachable)?
        {
            bytes.extend(chunk);
        }
        let (status, body) = (answer.status(), Value::from_json(&bytes).unwrap_or_default());
        if status.is_success() {
            return Ok(body);
        }
        let mut said = ["error", "error_description"]
            .iter()
            .filter_map(|name| Some(format!(": {}", body.get(name)?)))
            .collect::<String>();
        for field in self.client_secret.iter().chain(&self.refresh_token) {
            said = secrets.newest(field)?.redact(&said);
        }
        let code = if status.is_server_error() { Code::Unreachable } else { Code::Login };
        Err(Error::new(code, format!("the provider answered {status}{}", words::shortened(&said, 300))))
    }
}
