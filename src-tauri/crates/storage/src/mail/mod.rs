//! Servers for mail. They are locations for their name, login and test, and hold no files.

mod imap;
mod mailbox;
mod oauth2;
mod smtp;

use std::fmt::Debug;
use std::sync::Arc;

use filewright_base::{Code, Error, Result, Secret, SecretField, Secrets};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_rustls::TlsConnector;

pub use self::imap::{Heading, Imap, ImapLocation};
pub use self::mailbox::Mailbox;
pub use self::oauth2::{MailOAuth2, Token};
pub use self::smtp::SmtpLocation;
use crate::remote::{self, SecretFields};
use crate::tls;

trait Duplex: AsyncRead + AsyncWrite + Send + Unpin + Debug {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin + Debug> Duplex for T {}

enum Login {
    Password(Secret),
    Token(Secret),
}

impl Login {
    async fn of(
        password: Option<&SecretField>,
        oauth2: Option<&MailOAuth2>,
        secrets: &dyn Secrets,
    ) -> Result<Option<Self>> {
        match oauth2 {
            Some(oauth2) => Ok(Some(Self::Token(oauth2.token(secrets).await?))),
            None => Ok(password.map(|field| secrets.reveal(field)).transpose()?.map(Self::Password)),
        }
    }

    fn refused(&self, user: &str, error: Error) -> Error {
        if error.retry {
            return error;
        }
        let (Self::Password(secret) | Self::Token(secret)) = self;
        oauth2::forget(secret);
        Error::new(Code::Login, format!("the login of `{user}` was not accepted: {}", secret.redact(&error.message)))
    }
}

fn check(host: &str, ca_file: Option<&str>, password: Option<&SecretField>, oauth2: Option<&MailOAuth2>) -> Result<()> {
    if password.is_some() && oauth2.is_some() {
        return Err(Error::refused("give `password` or `oauth2`, and not both").at("password"));
    }
    oauth2.map_or(Ok(()), MailOAuth2::check).map_err(|error| error.at("oauth2"))?;
    tls::check_ca_file(ca_file).and(remote::check_server(host, "/"))
}

fn secrets<'a>(password: Option<&'a mut SecretField>, oauth2: Option<&'a mut MailOAuth2>) -> SecretFields<'a> {
    let (client, refresh) =
        oauth2.map(|own| (own.client_secret.as_mut(), own.refresh_token.as_mut())).unwrap_or_default();
    remote::those_set([("password", password), ("client_secret", client), ("refresh_token", refresh)])
}

async fn connector(ca_file: Option<String>) -> Result<TlsConnector> {
    Ok(Arc::new(tls::load_client_config(ca_file).await?).into())
}
