use std::borrow::Cow;

use async_trait::async_trait;
use filewright_base::{Result, SecretField};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::chat::{self, Posting};
use crate::message::Message;
use crate::{Action, Check, Context, Outcome, Traits};

const MOST_CHARS: usize = 40_000;

/// Posts to a Slack incoming webhook. `text` takes Slack's own markup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct SlackStep(Posting);

#[async_trait]
impl Action for SlackStep {
    fn traits(&self) -> Traits {
        Traits::ONCE
    }

    fn check(&self, check: &mut Check<'_>) {
        self.0.check(check);
    }

    fn in_words(&self) -> String {
        super::telling("Tell Slack", self.0.text.as_ref())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let Message { title, text } = self.0.message(step, escape)?;
        let text = chat::cut_to(
            &(title.map(|title| format!("*{title}*\n")).unwrap_or_default() + &text),
            MOST_CHARS,
            char::len_utf16,
        );
        self.0.chat(step)?.deliver(step, &text, &json!({"text": text})).await
    }

    fn secrets(&mut self) -> Vec<(String, &mut SecretField)> {
        vec![("url".to_owned(), &mut self.0.url)]
    }
}

/// So that no value can alert a channel or disguise a link.
fn escape(value: &str) -> Cow<'_, str> {
    value.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").into()
}
