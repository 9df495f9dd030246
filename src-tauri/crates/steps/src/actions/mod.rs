//! The list of steps.

mod convert;
mod copy;
mod create;
mod delay;
mod delete;
mod fail;
mod find;
mod for_each;
mod r#if;
mod inspect;
mod r#move;
mod notify;
mod read;
mod rename;
mod transform;
mod webhook;
mod write;

pub use self::find::{is_usual_settle, usual_settle};
use crate::Action;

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
    "webhook" => Webhook(webhook::WebhookStep),
    "notify" => Notify(notify::NotifyStep),
    "if" => If(r#if::IfStep),
    "for_each" => ForEach(for_each::ForEachStep),
    "delay" => Delay(delay::DelayStep),
    "fail" => Fail(fail::FailStep),
}
