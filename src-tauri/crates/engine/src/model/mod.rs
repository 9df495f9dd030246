//! The one model. YAML, the JSON Schema and the TypeScript types all come from these types.

mod automation;
pub(crate) mod draft;
mod file_trigger;
mod filter;
mod settings;
mod trigger;
mod workspace;
pub(crate) mod yaml;

pub use automation::Automation;
pub use file_trigger::{Archive, Existing, FileTrigger, Watch};
pub use filter::{Operand, Rule, RuleField};
pub use settings::Settings;
pub use trigger::Trigger;
pub use workspace::Workspace;
