//! A server that sends mail.

use std::time::Duration;

use filewright_base::definition::is_default;
use filewright_base::{Code, Error, Result, SecretField, Secrets};
use mail_send::smtp::message::Parameters;
use mail_send::{Credentials, SmtpClient};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Duplex, Login, MailOAuth2};
use crate::remote::{self, MOST_SILENCE, SecretFields};
use crate::tls::{self, Tls};
use crate::{Mailbox, Stage, Trial};

/// RFC 5321 asks for this much patience after a message's end.
const MOST_WAIT_FOR_RECEIPT: Duration = Duration::from_secs(600);
/// The machine's own name would show in every mail's headers.
const OWN_NAME: &str = "[127.0.0.1]";

/// A server that sends mail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct SmtpLocation {
    pub host: String,
    /// By default 587, or 465 with implicit TLS, or 25 with none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub port: Option<u16>,
    /// The sender, such as `Orders <orders@example.com>`.
    pub from: Mailbox,
    /// By default, the address of `from`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// Without this and `oauth2` there is no login.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<SecretField>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub oauth2: Option<MailOAuth2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tls: Tls,
    /// The full path of a PEM file with a further authority to trust, or with the server's own certificate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ca_file: Option<String>,
}

type Client = SmtpClient<Box<dyn Duplex>>;

impl SmtpLocation {
    pub(crate) fn port(&self) -> u16 {
        self.port.unwrap_or(match self.tls {
            Tls::Explicit => 587,
            Tls::Implicit => 465,
            Tls::None => 25,
        })
    }

    pub(crate) fn check(&self) -> Result<()> {
        super::check(&self.host, self.ca_file.as_deref(), self.password.as_ref(), self.oauth2.as_ref())
    }

    pub(crate) fn secrets(&mut self) -> SecretFields<'_> {
        super::secrets(self.password.as_mut(), self.oauth2.as_mut())
    }

    pub(crate) async fn test(&self, secrets: &dyn Secrets, trial: &mut Trial) -> Result<()> {
        let _ = self.connect(secrets, trial).await?.quit().await;
        Ok(())
    }

    /// It goes to all of them or to none. An error asks for a retry only where the mail surely did not go.
    pub async fn send(&self, secrets: &dyn Secrets, recipients: &[Mailbox], message: &[u8]) -> Result<()> {
        let mut client = self.connect(secrets, &mut Trial::default()).await?;
        let sender = client.mail_from(&self.from.address, &Parameters::default()).await;
        sender.map_err(|error| failure(error).during(format!("the sender {}", self.from.address)))?;
        for Mailbox { address, .. } in recipients {
            client.rcpt_to(address, &Parameters::default()).await.map_err(|error| failure(error).during(address))?;
        }
        client.timeout = MOST_WAIT_FOR_RECEIPT;
        let cause = |error| match error {
            mail_send::Error::Timeout => {
                remote::lost(format!("no answer for {} seconds", MOST_WAIT_FOR_RECEIPT.as_secs()))
            }
            error => failure(error),
        };
        client.data(message).await.map_err(|error| match cause(error) {
            lost if lost.code == Code::Unreachable => {
                lost.during("the mail may or may not have gone").with_code(Code::Failed)
            }
            refusal => refusal,
        })?;
        tokio::spawn(client.quit());
        Ok(())
    }

    async fn connect(&self, secrets: &dyn Secrets, trial: &mut Trial) -> Result<Client> {
        let connect = async {
            trial.stages.push(Stage::Reach);
            let mut plain = SmtpClient { stream: remote::reach(&self.host, self.port()).await?, timeout: MOST_SILENCE };
            if self.tls != Tls::Implicit {
                greeting(&mut plain).await?;
            }
            let stream: Box<dyn Duplex> = if self.tls == Tls::None {
                Box::new(plain.stream)
            } else {
                trial.stages.push(Stage::Identity);
                let connector = super::connector(self.ca_file.clone()).await?;
                if self.tls == Tls::Explicit {
                    plain.ehlo(OWN_NAME).await.map_err(failure)?;
                    if plain.cmd(b"STARTTLS\r\n").await.map_err(failure)?.code != 220 {
                        return Err(tls::not_offered());
                    }
                }
                Box::new(plain.into_tls(&connector, &self.host).await.map_err(failure)?.stream)
            };
            let mut client = SmtpClient { stream, timeout: MOST_SILENCE };
            if self.tls == Tls::Implicit {
                greeting(&mut client).await?;
            }
            trial.stages.push(Stage::Login);
            let login = Login::of(self.password.as_ref(), self.oauth2.as_ref(), secrets).await?;
            self.log_in(&mut client, login).await.map(|()| client)
        };
        remote::connect_in_time(&self.host, self.port(), connect).await
    }

    async fn log_in(&self, client: &mut Client, login: Option<Login>) -> Result<()> {
        let mut offers = client.ehlo(OWN_NAME).await.map_err(failure)?;
        let Some(login) = login else { return Ok(()) };
        let user = self.user.as_ref().unwrap_or(&self.from.address).as_str();
        offers.auth_mechanisms &= smtp_proto::AUTH_PLAIN | smtp_proto::AUTH_LOGIN | smtp_proto::AUTH_XOAUTH2;
        let credentials = match &login {
            Login::Password(password) => Credentials::new(user, password.expose()),
            Login::Token(token) => Credentials::new_xoauth2(user, token.expose()),
        };
        client.authenticate(credentials, &offers).await.map(drop).map_err(|error| login.refused(user, failure(error)))
    }
}

async fn greeting(client: &mut SmtpClient<impl Duplex>) -> Result<()> {
    let reply = client.read().await.map_err(failure)?;
    if reply.code == 220 { Ok(()) } else { Err(failure(mail_send::Error::UnexpectedReply(reply))) }
}

fn failure(error: mail_send::Error) -> Error {
    use mail_send::Error::*;
    match error {
        UnexpectedReply(reply) | AuthenticationFailed(reply) => {
            let said = format!("the server says {} {}", reply.code, reply.message.trim());
            Error { retry: reply.code / 100 == 4, ..Error::new(Code::Rejected, said) }
        }
        Tls(cause) => tls::refusal(&cause.to_string()),
        Timeout => remote::silent(),
        Io(cause) => remote::lost(cause),
        UnparseableReply => remote::lost("it does not speak SMTP; check `port` and `tls`"),
        UnsupportedAuthMechanism => Error::failed("the server takes no such login on this connection"),
        other => Error::failed(other.to_string()),
    }
}
