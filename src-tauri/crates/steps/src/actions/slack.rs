use std::borrow::Cow;

use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Result, SecretField};
use filewright_template::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::chat::{self, Chat};
use crate::message::Message;
use crate::paths::Source;
use crate::{Action, Check, Context, Outcome, Traits, retry};

const MOST_CHARS: usize = 40_000;

/// Posts to a Slack channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct SlackStep {
    /// That of an incoming webhook.
    pub url: SecretField,
    /// In Slack's own markup. By default, what has happened.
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

#[async_trait]
impl Action for SlackStep {
    fn traits(&self) -> Traits {
        Traits::default()
    }

    fn check(&self, check: &mut Check<'_>) {
        chat::check_url(&self.url, self.local_network, check);
        check.message(self.text.as_ref(), &self.source, self.retries);
    }

    fn in_words(&self) -> String {
        super::telling("Tell Slack", self.text.as_ref())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let Message { title, text } = step.message(self.text.as_ref(), &step.subject(&self.source)?, escape)?;
        let text = chat::cut_to(
            &(title.map(|title| format!("*{title}*\n")).unwrap_or_default() + &text),
            MOST_CHARS,
            char::len_utf16,
        );
        Chat::at(step, &self.url, self.local_network, self.retries)?.deliver(step, &text, &json!({"text": text})).await
    }

    fn secrets(&mut self) -> Vec<(String, &mut SecretField)> {
        vec![("url".to_owned(), &mut self.url)]
    }
}

/// So that no value can alert a channel or disguise a link.
fn escape(value: &str) -> Cow<'_, str> {
    value.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").into()
}
