//! The one model. YAML, the JSON Schema and the TypeScript types all come from these types.

mod automation;
mod crontab;
pub(crate) mod draft;
mod email_trigger;
mod extensions;
mod file_trigger;
mod filter;
mod http_triggers;
mod scan;
mod settings;
mod trigger;
mod workspace;
pub(crate) mod yaml;

pub use automation::Automation;
pub(crate) use automation::check_name;
pub(crate) use crontab::Crontab;
pub use email_trigger::{EmailTrigger, MOST_MAIL_SIZE};
pub use extensions::Extensions;
pub use file_trigger::{Archive, Existing, FileTrigger, Watch};
pub use filter::{Operand, Rule, RuleField};
pub use http_triggers::{ApiTrigger, UploadTrigger};
pub use scan::{Clamd, Scan};
pub use settings::Settings;
pub use trigger::Trigger;
pub use workspace::{Script, Workspace};

/// From YAML, as `filewright read --options` takes them.
pub fn read_options(text: &str) -> filewright_base::Result<filewright_formats::ReadOptions> {
    let options: Option<filewright_formats::ReadOptions> = filewright_base::definition::read(yaml::read(text)?)?;
    let options = options.unwrap_or_default();
    options.check().map(|()| options)
}
