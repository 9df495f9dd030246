use filewright_base::definition::is_default;
use filewright_base::{Size, words};
use filewright_formats::ReadOptions;
use filewright_schedule::Poll;
use filewright_steps::Check;
use filewright_storage::Mailbox;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::trigger::present;
use super::{Extensions, Scan};

const MOST_FILES: usize = 1000;
/// A mail is held in memory. No provider takes one of this size.
pub const MOST_MAIL_SIZE: Size = Size(200 << 20);

/// Fires once for each attachment of each new mail. Mail is never marked or moved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct EmailTrigger {
    /// An `imap` location.
    pub mailbox: String,
    /// By default, INBOX.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// Most servers also tell of new mail at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub poll: Poll,
    /// Addresses, or domains as `@example.com`. By default, anyone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub senders: Vec<String>,
    /// A mail with no attachment to take starts one run without a file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub allow_no_files: bool,
    /// In one mail. By default, 5.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_files: Option<usize>,
    /// Of one attachment. By default, 10 MB.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_size: Option<Size>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extensions: Extensions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scan: Option<Scan>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub read: Option<ReadOptions>,
}

fn domain(sender: &str) -> Option<&str> {
    sender.trim().trim_start_matches('*').strip_prefix('@')
}

impl EmailTrigger {
    pub(crate) fn folder(&self) -> &str {
        self.folder.as_deref().unwrap_or("INBOX")
    }

    pub(crate) fn max_files(&self) -> usize {
        self.max_files.unwrap_or(5)
    }

    pub(crate) fn max_size(&self) -> Size {
        self.max_size.unwrap_or(Size(10 << 20))
    }

    pub(crate) fn lists(&self, address: &str) -> bool {
        let Ok(Mailbox { address, .. }) = address.parse() else { return false };
        self.senders.iter().any(|sender| match domain(sender) {
            Some(domain) => address.rsplit('@').next().is_some_and(|own| own.eq_ignore_ascii_case(domain)),
            None => sender.parse().is_ok_and(|listed: Mailbox| listed.address.eq_ignore_ascii_case(&address)),
        })
    }

    pub(super) fn in_words(&self) -> String {
        let from = match self.senders.len() {
            0 => String::new(),
            1..=3 => format!(" from {}", words::list(&self.senders, "or")),
            count => format!(" from one of {count} senders"),
        };
        let folder = self.folder.as_ref().map(|folder| format!(", in {folder}")).unwrap_or_default();
        format!("When a {} is mailed to {}{folder}{from}", self.extensions.before("file"), self.mailbox)
    }

    pub(super) fn check(&self, check: &mut Check<'_>) {
        check.mailbox("mailbox", &self.mailbox);
        check.require(
            "folder",
            !self.folder().is_empty() && !self.folder().contains(char::is_control),
            "write the folder's name",
        );
        for (index, sender) in self.senders.iter().enumerate() {
            let address = domain(sender).map_or_else(|| sender.clone(), |domain| format!("anyone@{domain}"));
            check.report(&format!("senders[{index}]"), address.parse::<Mailbox>().map(drop));
        }
        check.require(
            "max_files",
            (1..=MOST_FILES).contains(&self.max_files()),
            format!("write a number from 1 to {MOST_FILES}"),
        );
        let most = Size(MOST_MAIL_SIZE.0 / 2);
        check.require("max_size", self.max_size() <= most, format!("the limit is {most}"));
        self.extensions.check(check);
    }
}
