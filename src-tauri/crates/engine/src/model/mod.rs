//! The one model. YAML, the JSON Schema and the TypeScript types all come from these types.

mod automation;
mod trigger;
mod workspace;

pub use automation::Automation;
pub use trigger::{Archive, FileTrigger, Trigger};
pub use workspace::Workspace;
