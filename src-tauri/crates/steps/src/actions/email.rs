use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Result, Value};
use filewright_storage::Mailbox;
use filewright_template::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use crate::message::Message;
use crate::paths::Source;
use crate::{Action, Check, Context, Letter, Outcome, Traits, retry};

/// Sends a mail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct EmailStep {
    /// An `smtp` location.
    pub via: String,
    /// One or more addresses, with commas between them.
    #[serde(deserialize_with = "one_or_more")]
    #[ts(as = "String")]
    #[schemars(extend("type" = ["string", "array"]))]
    pub to: Template,
    /// By default, the automation's name and what has happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<Template>,
    /// Plain text. By default, what has happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Template>,
    /// Whether the source goes with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attach: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    #[serde(default = "retry::usual", skip_serializing_if = "retry::is_usual")]
    pub retries: u32,
}

fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Template, D::Error> {
    let json = serde_json::Value::deserialize(deserializer)?;
    let joined = Vec::<String>::deserialize(&json).map_or(json, |list| list.join(", ").into());
    Template::deserialize(joined).map_err(serde::de::Error::custom)
}

/// A value may be a list of addresses.
fn with_commas(value: &str) -> std::borrow::Cow<'_, str> {
    serde_json::from_str::<Vec<String>>(value).map_or(value.into(), |list| list.join(", ").into())
}

#[async_trait]
impl Action for EmailStep {
    fn traits(&self) -> Traits {
        Traits { reads_file: self.attach && self.source.may_be_trigger(), ..Traits::ONCE }
    }

    fn check(&self, check: &mut Check<'_>) {
        check.mail_server("via", &self.via);
        check.template("to", &self.to);
        self.to.as_fixed().into_iter().for_each(|to| check.report("to", Mailbox::list(to).map(drop)));
        self.subject.iter().for_each(|subject| check.template("subject", subject));
        check.message(self.text.as_ref(), &self.source, self.retries);
        if self.attach {
            check.require_file(&self.source);
        }
    }

    fn in_words(&self) -> String {
        match self.attach {
            true => format!("Mail {} to {}", self.source.in_words(), self.to.in_short()),
            false => {
                super::telling(&format!("Mail {}", self.to.in_short()), self.subject.as_ref().or(self.text.as_ref()))
            }
        }
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let about = step.subject(&self.source)?;
        let (scope, Message { text, .. }) =
            (step.scope(about.file.as_ref()), step.message(self.text.as_ref(), &about, |value| value.into())?);
        let usual_subject = || Ok(format!("{}: {}", step.services.automation_name(), step.event_in_words(&about)));
        let subject = self.subject.as_ref().map_or_else(usual_subject, |subject| subject.render(&scope))?;
        let letter = Letter {
            id: step.idempotency_key(),
            to: Mailbox::list(&self.to.render_escaped(&scope, |value| Ok(with_commas(value)))?)?,
            subject,
            text,
        };
        let attached = self.attach.then(|| step.required_file(&self.source)).transpose()?.map(|file| file.place);
        let to: Vec<&str> = letter.to.iter().map(|mailbox| mailbox.address.as_str()).collect();
        let file = attached.as_ref().map(|place| format!("Attached: {place}\n")).unwrap_or_default();
        let in_words = format!("To: {}\nSubject: {}\n{file}\n{}", to.join(", "), letter.subject, letter.text);
        step.show_detail(|| in_words.clone());
        if step.may_send() {
            step.show_request(&in_words);
            step.mail(&step.services.library().mail_server(Some(&self.via))?, &letter, attached.as_ref(), self.retries)
                .await?;
        }
        Ok(Outcome::of(Value::object([("to", to.join(", ").into()), ("subject", letter.subject.as_str().into())])))
    }
}
