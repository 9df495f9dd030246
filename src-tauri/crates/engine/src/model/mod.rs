//! The one model. YAML, the JSON Schema and the TypeScript types all come from these types.

mod automation;
pub(crate) mod draft;
mod settings;
mod trigger;
mod workspace;
pub(crate) mod yaml;

pub use automation::Automation;
pub use settings::Settings;
pub use trigger::{Archive, Existing, FileTrigger, Trigger};
pub use workspace::Workspace;
