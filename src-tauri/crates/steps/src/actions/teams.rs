use async_trait::async_trait;
use filewright_base::{Result, SecretField};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::chat::{self, Posting};
use crate::message::Message;
use crate::{Action, Check, Context, Outcome, Traits};

/// A message is said to hold 28 KB, and was measured at 21.
const MOST_BYTES: usize = 19_000;
const BYTES_FOR_LINE: usize = 80;

/// Posts a card of plain text to a Workflows webhook of Microsoft Teams.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct TeamsStep(Posting);

#[async_trait]
impl Action for TeamsStep {
    fn traits(&self) -> Traits {
        Traits::ONCE
    }

    fn check(&self, check: &mut Check<'_>) {
        self.0.check(check);
    }

    fn in_words(&self) -> String {
        super::telling("Tell Teams", self.0.text.as_ref())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let Message { title, text } = self.0.message(step, |value| value.into())?;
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
        self.0.chat(step)?.deliver(step, &text, &body).await
    }

    fn secrets(&mut self) -> Vec<(String, &mut SecretField)> {
        vec![("url".to_owned(), &mut self.0.url)]
    }
}
