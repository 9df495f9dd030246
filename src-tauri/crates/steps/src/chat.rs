//! Posting to a chat service, at the pace that it allows.

use std::borrow::Cow;
use std::time::Duration;

use filewright_base::definition::is_default;
use filewright_base::{Error, Result, Secret, SecretField, Value};
use filewright_template::Template;
use reqwest::header::HeaderMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::http::{Call, Payload, UrlTemplate};
use crate::message::Message;
use crate::paths::Source;
use crate::retry::{self, retrying};
use crate::{Check, Context, Outcome};

pub const ONE_A_SECOND: Duration = Duration::from_secs(1);

pub struct Chat {
    /// All that it takes to post is in it.
    pub url: Secret,
    /// Tells apart the channels behind one URL.
    pub channel: String,
    pub gap: Duration,
    pub local_network: bool,
    pub retries: u32,
}

/// No error quotes it.
pub fn parse_url(url: &Secret, local_network: bool) -> Result<UrlTemplate> {
    if url.expose().contains("{{") {
        return Err(Error::refused("this URL is a secret, and takes no `{{ }}`"));
    }
    let url: UrlTemplate = url.expose().trim().parse()?;
    url.check(local_network).map(|()| url)
}

/// A message to a channel that one URL stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Posting {
    /// That of the channel's webhook.
    pub url: SecretField,
    /// By default, what has happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Template>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    #[serde(default = "retry::usual", skip_serializing_if = "retry::is_usual")]
    pub retries: u32,
    /// Allows loopback and private addresses, and plain HTTP to them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub local_network: bool,
}

impl Posting {
    pub fn check(&self, check: &mut Check<'_>) {
        if let SecretField::Literal(url) = &self.url {
            check.report("url", parse_url(url, self.local_network).map(drop));
        }
        check.message(self.text.as_ref(), &self.source, self.retries);
    }

    pub fn message(&self, step: &Context<'_>, escape: fn(&str) -> Cow<'_, str>) -> Result<Message> {
        step.message(self.text.as_ref(), &step.subject(&self.source)?, escape)
    }

    pub fn chat(&self, step: &Context<'_>) -> Result<Chat> {
        let (url, local_network, retries) =
            (step.services.secrets().reveal(&self.url)?, self.local_network, self.retries);
        Ok(Chat { url, channel: String::new(), gap: ONE_A_SECOND, local_network, retries })
    }
}

impl Chat {
    /// `text` is the message as people will read it.
    pub async fn deliver(&self, step: &Context<'_>, text: &str, body: &serde_json::Value) -> Result<Outcome> {
        if text.trim().is_empty() {
            return Err(Error::failed("the text is empty"));
        }
        step.show_detail(|| text.to_owned());
        if step.may_send() {
            step.show_request(&body.to_string());
            self.post(step, body).await?;
        }
        Ok(Outcome::of(Value::object([("text", text.into())])))
    }

    pub async fn post(&self, step: &Context<'_>, body: &serde_json::Value) -> Result<()> {
        let (services, template) = (step.services, parse_url(&self.url, self.local_network)?);
        let url = template.render(&step.scope(None))?;
        let long = url.path().split(['/', ':']).filter(|piece| piece.len() >= 12);
        let values =
            url.query().into_iter().flat_map(|query| query.split('&')).filter_map(|pair| Some(pair.split_once('=')?.1));
        let long = long.chain(values.filter(|value| value.len() >= 6)).map(Secret::new);
        let secrets: Vec<Secret> =
            [self.url.clone(), Secret::new(url.path().trim_matches('/'))].into_iter().chain(long).collect();
        let (call, channel) =
            (Call::post(&url, self.local_network, &secrets), Secret::new(format!("{url} {}", self.channel)));
        let attempt = async |_| {
            services.pause_until(services.http().take_turn(&channel, self.gap, services.clock())).await?;
            call.send(services, HeaderMap::new(), Some(Payload::of("application/json", body.to_string()))).await
        };
        Ok(retrying(services, self.retries, attempt).await.map(drop)?)
    }
}

/// `text`, or as much of its start as is within `most` by that measure, with `…` at its end.
pub fn cut_to(text: &str, most: usize, measure: impl Fn(char) -> usize) -> String {
    if text.chars().map(&measure).sum::<usize>() <= most {
        return text.to_owned();
    }
    let mut room = most - measure('…');
    let fits = |char: &char| room.checked_sub(measure(*char)).map(|left| room = left).is_some();
    text.chars().take_while(fits).chain(['…']).collect()
}
