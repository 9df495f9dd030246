//! The steps of an automation. Each is one file under `actions`: its fields, its check and its work.

mod action;
mod actions;
mod chat;
mod check;
mod context;
mod effects;
mod facts;
mod http;
mod inputs;
mod library;
mod mail;
mod making;
mod message;
mod named_values;
mod paths;
mod pattern;
mod rehearsal;
mod retry;
mod step;
mod variables;

pub use action::{Action, Change, Outcome, Traits};
pub use actions::{SURFACE, StepKind, SyntaxMistake, check_syntax, is_usual_settle, usual_settle};
pub use check::Check;
pub use context::{CHARS_SHOWN, Context, Level, Services};
pub use facts::{Actor, Facts, Failure, FileEvent, FileFacts, Frame, Origin, Particulars, Table};
pub use http::{Http, UrlTemplate};
pub use inputs::{bytes_to_sample, input};
pub use library::{Library, Named, TelegramAccount};
pub use mail::Letter;
pub use paths::PathTemplate;
pub use pattern::Pattern;
pub use rehearsal::Rehearsal;
pub use step::{Step, each_step, each_step_mut};
pub use variables::{Scope, add_error, names};
