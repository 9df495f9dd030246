//! The client credentials grant of RFC 6749.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use filewright_base::definition::scalar_text;
use filewright_base::{Result, Secret, SecretField};
use filewright_storage::Token;
use parking_lot::Mutex;
use reqwest::header::{ACCEPT, AUTHORIZATION, HeaderMap, HeaderValue};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::form_urlencoded::{Serializer, byte_serialize};

use super::{Answer, Call, Payload, UrlTemplate, secret_header};
use crate::retry::{Setback, retrying};
use crate::{Check, Context};

/// Gets a token from the API's owner, and sends it with each request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct OAuth2 {
    pub token_url: UrlTemplate,
    #[serde(deserialize_with = "scalar_text")]
    #[ts(as = "String")]
    pub client_id: String,
    pub client_secret: SecretField,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

/// Whoever holds a client's lock is the only one asking for its token.
type Slot = Arc<tokio::sync::Mutex<Option<Token>>>;

/// Only in memory.
#[derive(Default)]
pub struct Tokens(Mutex<HashMap<[String; 4], Slot>>);

impl OAuth2 {
    pub fn check(&self, local_network: bool, check: &mut Check<'_>) {
        check.require("token_url", self.token_url.template().as_fixed().is_some(), "this takes no `{{ }}`");
        check.report("token_url", self.token_url.check(local_network));
        check.require("client_id", !self.client_id.is_empty(), "give the client's id");
        check.require(
            "client_secret",
            self.client_secret != SecretField::Literal(Secret::new("")),
            "give the client's secret",
        );
    }

    /// The value of the Authorization header. `refused` is one that the API has just answered with 401.
    pub async fn authorization(
        &self,
        step: &Context<'_>,
        local_network: bool,
        retries: u32,
        refused: Option<&Secret>,
    ) -> Result<Secret> {
        let (services, secret) = (step.services, step.services.secrets().reveal(&self.client_secret)?);
        let client = [
            self.token_url.to_string(),
            self.client_id.clone(),
            secret.expose().to_owned(),
            self.scope.clone().unwrap_or_default(),
        ];
        let slot = services.http().tokens.0.lock().entry(client).or_default().clone();
        let (mut token, now) = (slot.lock().await, services.clock().now());
        let bearer = |token: &Token| Secret::new(format!("Bearer {}", token.secret.expose()));
        if let Some(good) =
            token.as_ref().filter(|token| token.good_until > now).map(bearer).filter(|own| Some(own) != refused)
        {
            return Ok(good);
        }
        let ask = |is_in_header| retrying(services, retries, move |_| self.ask(step, local_network, is_in_header));
        // Servers must take the client's secret in a header, and some take it only in the form.
        let answer = match ask(true).await {
            Err(Setback { status: Some(400 | 401 | 403), .. }) => ask(false).await,
            answer => answer,
        };
        let new = answer.map_err(|setback| setback.error).and_then(|answer| Token::in_answer(&answer.body, now));
        Ok(bearer(token.insert(new.map_err(|error| error.during("cannot get an OAuth2 token"))?)))
    }

    async fn ask(&self, step: &Context<'_>, local_network: bool, is_in_header: bool) -> Result<Answer, Setback> {
        let (url, secret) =
            (self.token_url.render(&step.scope(None))?, step.services.secrets().reveal(&self.client_secret)?);
        let encoded = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
        let pair = format!("{}:{}", encoded(&self.client_id), encoded(secret.expose()));
        let basic = Secret::new(format!("Basic {}", BASE64_STANDARD.encode(pair)));
        let mut headers = HeaderMap::from_iter([(ACCEPT, HeaderValue::from_static("application/json"))]);
        let mut fields = vec![("grant_type", "client_credentials")];
        fields.extend(self.scope.as_deref().map(|scope| ("scope", scope)));
        match is_in_header {
            true => drop(headers.insert(AUTHORIZATION, secret_header(&basic)?)),
            false => fields.extend([("client_id", self.client_id.as_str()), ("client_secret", secret.expose())]),
        }
        let form = Serializer::new(String::new()).extend_pairs(fields).finish();
        let secrets = [Secret::new(encoded(secret.expose())), secret, basic];
        let payload = Payload::of("application/x-www-form-urlencoded", form);
        Call::post(&url, local_network, &secrets).send(step.services, headers, Some(payload)).await
    }
}
