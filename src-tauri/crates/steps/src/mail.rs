//! A mail, from a step, a script or the engine.

use filewright_base::{Error, Result, words};
use filewright_storage::{Mailbox, Place, SmtpLocation};
use mail_builder::MessageBuilder;
use mail_builder::headers::address::Address;
use uuid::Uuid;

use crate::Context;
use crate::message::on_one_line;
use crate::retry::retrying;

/// Few servers take more.
const MOST_ATTACHED_BYTES: u64 = 50 << 20;
const MOST_RECIPIENTS: usize = 100;
const CHARS_IN_SUBJECT: usize = 250;

pub struct Letter {
    /// The same for a mail that is sent again, so that mailboxes can tell.
    pub id: Uuid,
    pub to: Vec<Mailbox>,
    pub subject: String,
    pub text: String,
}

impl Letter {
    /// `attachment` is a name and its bytes.
    pub fn to_bytes(&self, from: &Mailbox, attachment: Option<(String, Vec<u8>)>) -> Result<Vec<u8>> {
        if self.to.len() > MOST_RECIPIENTS {
            return Err(Error::failed(format!("a mail goes to at most {MOST_RECIPIENTS} addresses")));
        }
        let address = |mailbox: &Mailbox| Address::new_address(mailbox.name.clone(), mailbox.address.clone());
        let mut mail = MessageBuilder::new()
            .message_id(format!("{}@{}", self.id, from.address.rsplit('@').next().unwrap_or_default()))
            .from(address(from))
            .to(Address::new_list(self.to.iter().map(address).collect()))
            .subject(words::shortened(&on_one_line(&self.subject), CHARS_IN_SUBJECT))
            .text_body(self.text.as_str());
        if let Some((name, bytes)) = attachment {
            mail = mail.attachment(
                mime_guess::from_path(&name).first_or_octet_stream().to_string(),
                on_one_line(&name),
                bytes,
            );
        }
        Ok(mail.write_to_vec()?)
    }
}

impl Context<'_> {
    pub(crate) async fn mail(
        &self,
        server: &SmtpLocation,
        letter: &Letter,
        attached: Option<&Place>,
        retries: u32,
    ) -> Result<()> {
        let attachment = match attached {
            Some(place) => {
                let name = place.path.name().map(|name| name.to_string()).unwrap_or_default();
                Some((name, self.bytes_of(place, MOST_ATTACHED_BYTES).await?))
            }
            None => None,
        };
        let bytes = letter.to_bytes(&server.from, attachment)?;
        let attempt = async |_| Ok(server.send(self.services.secrets(), &letter.to, &bytes).await?);
        retrying(self.services, retries, attempt).await.map_err(|setback| setback.error.during("cannot send the mail"))
    }
}
