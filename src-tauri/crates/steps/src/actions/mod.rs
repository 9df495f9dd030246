//! The list of steps.

mod copy;
mod delete;
mod r#if;
mod r#move;
mod webhook;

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
    "delete" => Delete(delete::DeleteStep),
    "webhook" => Webhook(webhook::WebhookStep),
    "if" => If(r#if::IfStep),
}
