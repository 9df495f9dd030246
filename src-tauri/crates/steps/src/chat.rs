//! Posting to a chat service, at the pace that it allows.

use std::time::Duration;

use filewright_base::{Error, Result, Secret, SecretField, Value};
use reqwest::header::HeaderMap;

use crate::http::{Call, Payload, UrlTemplate};
use crate::retry::retrying;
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

pub fn check_url(url: &SecretField, local_network: bool, check: &mut Check<'_>) {
    if let SecretField::Literal(url) = url {
        check.report("url", parse_url(url, local_network).map(drop));
    }
}

impl Chat {
    pub fn at(step: &Context<'_>, url: &SecretField, local_network: bool, retries: u32) -> Result<Self> {
        Ok(Self {
            url: step.services.secrets().reveal(url)?,
            channel: String::new(),
            gap: ONE_A_SECOND,
            local_network,
            retries,
        })
    }

    /// `text` is the message as people will read it.
    pub async fn deliver(&self, step: &Context<'_>, text: &str, body: &serde_json::Value) -> Result<Outcome> {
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
        let pieces =
            url.path().split(['/', ':']).chain(url.query().into_iter().flat_map(|query| query.split(['&', '='])));
        let long = pieces.filter(|piece| piece.len() >= 12).map(Secret::new);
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
