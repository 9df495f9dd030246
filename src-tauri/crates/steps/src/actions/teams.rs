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

/// A message is said to hold 28 KB, and was measured at 21.
const MOST_BYTES: usize = 19_000;
const BYTES_FOR_LINE: usize = 80;

/// Posts a card to a Microsoft Teams channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TeamsStep {
    /// That of a Workflows webhook.
    pub url: SecretField,
    /// Plain text. By default, what has happened.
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
impl Action for TeamsStep {
    fn traits(&self) -> Traits {
        Traits::default()
    }

    fn check(&self, check: &mut Check<'_>) {
        chat::check_url(&self.url, self.local_network, check);
        check.message(self.text.as_ref(), &self.source, self.retries);
    }

    fn in_words(&self) -> String {
        super::telling("Tell Teams", self.text.as_ref())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let Message { title, text } =
            step.message(self.text.as_ref(), &step.subject(&self.source)?, |value| value.into())?;
        let bytes = |char: char| if char == '\n' { BYTES_FOR_LINE } else { json!(char).to_string().len() - 2 };
        let text = chat::cut_to(&text, MOST_BYTES, bytes);
        // Unlike a TextBlock, a TextRun reads no Markdown.
        let block = |run| json!({"type": "RichTextBlock", "inlines": [run]});
        let title = title.map(|title| json!({"type": "TextRun", "text": title, "weight": "Bolder", "size": "Medium"}));
        let blocks: Vec<_> = title
            .into_iter()
            .chain(text.lines().map(|line| json!({"type": "TextRun", "text": line})))
            .map(block)
            .collect();
        let card = json!({"type": "AdaptiveCard", "version": "1.4", "body": blocks});
        let body = json!({"type": "message", "attachments": [{"contentType": "application/vnd.microsoft.card.adaptive", "content": card}]});
        Chat::at(step, &self.url, self.local_network, self.retries)?.deliver(step, &text, &body).await
    }

    fn secrets(&mut self) -> Vec<(String, &mut SecretField)> {
        vec![("url".to_owned(), &mut self.url)]
    }
}
