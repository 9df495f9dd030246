use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Error, Result, Secret, SecretField};
use filewright_template::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::chat::{self, Chat, ONE_A_SECOND};
use crate::message::Message;
use crate::paths::Source;
use crate::{Action, Check, Context, Outcome, TelegramAccount, Traits, retry};

const API: &str = "https://api.telegram.org";
const MOST_CHARS: usize = 4096;

/// Sends a Telegram message as a bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct TelegramStep {
    /// The bot's, from BotFather.
    pub token: SecretField,
    /// Its number, or a channel's @name.
    pub chat: Template,
    /// Plain text. By default, what has happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Template>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    #[serde(default = "retry::usual", skip_serializing_if = "retry::is_usual")]
    pub retries: u32,
    /// The URL of a Bot API server of your own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub api: Option<String>,
    /// Allows loopback and private addresses, and plain HTTP to them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub local_network: bool,
}

#[async_trait]
impl Action for TelegramStep {
    fn traits(&self) -> Traits {
        Traits::ONCE
    }

    fn check(&self, check: &mut Check<'_>) {
        check.template("chat", &self.chat);
        check.require("chat", self.chat.as_fixed() != Some(""), "give the chat's number, or a channel's @name");
        self.api
            .iter()
            .for_each(|api| check.report("api", chat::parse_url(&Secret::new(api), self.local_network).map(drop)));
        if let SecretField::Literal(token) = &self.token {
            check.report("token", check_token(token));
        }
        check.message(self.text.as_ref(), &self.source, self.retries);
    }

    fn in_words(&self) -> String {
        super::telling(&format!("Tell {} on Telegram", self.chat.in_short()), self.text.as_ref())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let subject = step.subject(&self.source)?;
        let Message { title, text } = step.message(self.text.as_ref(), &subject, |value| value.into())?;
        let text = title.map(|title| title + "\n").unwrap_or_default() + &text;
        let (token, chat) = (self.token.clone(), self.chat.render(&step.scope(subject.file.as_ref()))?);
        let account = TelegramAccount { token, chat, api: self.api.clone(), local_network: self.local_network };
        let (chat, body) = account.prepare(step, &text, self.retries)?;
        chat.deliver(step, &text, &body).await
    }

    fn secrets(&mut self) -> Vec<(String, &mut SecretField)> {
        vec![("token".to_owned(), &mut self.token)]
    }
}

fn check_token(token: &Secret) -> Result<()> {
    match token.expose().trim().chars().all(|char| char.is_ascii_alphanumeric() || ":_-".contains(char)) {
        true if token.expose().trim().is_empty() => Err(Error::refused("give the bot's token")),
        true => Ok(()),
        false => Err(Error::refused("a bot's token has only letters, digits, `:`, `_` and `-`")),
    }
}

impl TelegramAccount {
    /// Where to post, and what.
    pub(crate) fn prepare(&self, step: &Context<'_>, text: &str, retries: u32) -> Result<(Chat, serde_json::Value)> {
        let (token, chat) = (step.services.secrets().reveal(&self.token)?, self.chat.trim());
        check_token(&token)?;
        let url = format!(
            "{}/bot{}/sendMessage",
            self.api.as_deref().unwrap_or(API).trim_end_matches('/'),
            token.expose().trim()
        );
        // A group takes 20 messages a minute.
        let gap = ONE_A_SECOND * if chat.starts_with(['-', '@']) { 3 } else { 1 };
        let id = chat.parse::<i64>().map_or_else(|_| json!(chat), |number| json!(number));
        let body = json!({"chat_id": id, "text": chat::cut_to(text, MOST_CHARS, char::len_utf16)});
        Ok((
            Chat { url: Secret::new(url), channel: chat.to_owned(), gap, local_network: self.local_network, retries },
            body,
        ))
    }
}
