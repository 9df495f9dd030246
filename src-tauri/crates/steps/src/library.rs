//! What steps name beside locations and secrets.

use filewright_base::{Result, SecretField};
use filewright_packing::pgp::Key;
use filewright_storage::{Place, SmtpLocation};

/// The engine's saved things, as they are now.
pub trait Library: Sync {
    fn key(&self, name: &str) -> Result<Key>;

    /// Its code. It fails for one that is switched off.
    fn script(&self, name: &str) -> Result<String>;

    /// `None` is the one in the settings.
    fn mail_server(&self, name: Option<&str>) -> Result<SmtpLocation>;

    /// The one in the settings.
    fn telegram(&self) -> Result<TelegramAccount>;

    /// The place of `target` in a location of that type, for a script.
    fn locate(&self, location_type: &str, target: &str) -> Option<Place>;
}

pub struct TelegramAccount {
    pub token: SecretField,
    pub chat: String,
    /// A Bot API server of one's own.
    pub api: Option<String>,
    pub local_network: bool,
}

/// Names, for the check on saving.
#[derive(Clone, Debug, Default)]
pub struct Named {
    pub locations: Vec<String>,
    /// Those of the locations that are inboxes.
    pub inboxes: Vec<String>,
    pub mail_servers: Vec<String>,
    pub mailboxes: Vec<String>,
    pub scripts: Vec<String>,
    pub keys: Vec<String>,
}

impl Named {
    /// Of any type.
    pub fn has_location(&self, name: &String) -> bool {
        [&self.locations, &self.mail_servers, &self.mailboxes].iter().any(|names| names.contains(name))
    }
}
