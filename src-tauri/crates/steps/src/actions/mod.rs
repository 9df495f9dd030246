//! The list of steps.

mod command;
mod convert;
mod copy;
mod create;
mod delay;
mod delete;
mod email;
mod fail;
mod find;
mod for_each;
mod r#if;
mod inspect;
mod r#move;
mod notify;
mod pgp_decrypt;
mod pgp_encrypt;
mod read;
mod rename;
mod script;
mod slack;
mod teams;
mod telegram;
mod transform;
mod unzip;
mod webhook;
mod write;
mod zip;

pub use self::find::{is_usual_settle, usual_settle};
pub use self::script::{SURFACE, SyntaxMistake, check_syntax};
use crate::Action;

/// For the card of a step that sends a message.
fn telling(verb: &str, text: Option<&filewright_template::Template>) -> String {
    text.map_or_else(|| format!("{verb} what happened"), |text| format!("{verb}: “{}”", text.in_short()))
}

macro_rules! steps {
    ($($tag:literal => $variant:ident($fields:ty),)+) => {
        filewright_base::tagged! {
            pub enum StepKind { $($tag => $variant($fields),)+ }
        }

        impl StepKind {
            pub fn action(&self) -> &dyn Action {
                match self {
                    $(Self::$variant(action) => action,)+
                }
            }

            pub fn action_mut(&mut self) -> &mut dyn Action {
                match self {
                    $(Self::$variant(action) => action,)+
                }
            }
        }
    };
}

steps! {
    "copy" => Copy(copy::CopyStep),
    "move" => Move(r#move::MoveStep),
    "rename" => Rename(rename::RenameStep),
    "delete" => Delete(delete::DeleteStep),
    "create" => Create(create::CreateStep),
    "write" => Write(write::WriteStep),
    "inspect" => Inspect(inspect::InspectStep),
    "find" => Find(find::FindStep),
    "read" => Read(read::ReadStep),
    "convert" => Convert(convert::ConvertStep),
    "transform" => Transform(transform::TransformStep),
    "pgp_encrypt" => PgpEncrypt(pgp_encrypt::PgpEncryptStep),
    "pgp_decrypt" => PgpDecrypt(pgp_decrypt::PgpDecryptStep),
    "zip" => Zip(zip::ZipStep),
    "unzip" => Unzip(unzip::UnzipStep),
    "webhook" => Webhook(webhook::WebhookStep),
    "slack" => Slack(slack::SlackStep),
    "teams" => Teams(teams::TeamsStep),
    "telegram" => Telegram(telegram::TelegramStep),
    "email" => Email(email::EmailStep),
    "notify" => Notify(notify::NotifyStep),
    "if" => If(r#if::IfStep),
    "for_each" => ForEach(for_each::ForEachStep),
    "delay" => Delay(delay::DelayStep),
    "fail" => Fail(fail::FailStep),
    "script" => Script(script::ScriptStep),
    "command" => Command(command::CommandStep),
}
