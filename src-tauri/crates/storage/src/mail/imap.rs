//! A mailbox that is read and never changed.

use std::time::Duration;

use async_imap::extensions::idle::IdleResponse;
use async_imap::imap_proto::{Response, Status};
use async_imap::types::Fetch;
use async_imap::{Authenticator, Client, Session};
use filewright_base::definition::is_default;
use filewright_base::{Code, Error, Result, SecretField, Secrets};
use futures::TryStreamExt;
use rustls::pki_types::ServerName;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Duplex, Login, MailOAuth2};
use crate::remote::{self, MOST_SILENCE, SecretFields};
use crate::tls::{self, Tls};
use crate::{Stage, Trial};

const MOST_TIME_FOR_A_MAIL: Duration = Duration::from_secs(600);
/// Routers and servers drop a connection that is quiet for long.
const LONGEST_IDLE: Duration = Duration::from_secs(300);

/// A mailbox to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ImapLocation {
    pub host: String,
    /// By default 993 with implicit TLS, and otherwise 143.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub port: Option<u16>,
    pub user: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<SecretField>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub oauth2: Option<MailOAuth2>,
    /// By default `implicit`, or `explicit` on port 143.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tls: Option<Tls>,
    /// The full path of a PEM file with a further authority to trust, or with the server's own certificate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ca_file: Option<String>,
}

type Stream = Box<dyn Duplex>;

impl ImapLocation {
    fn tls(&self) -> Tls {
        self.tls.unwrap_or(if self.port == Some(143) { Tls::Explicit } else { Tls::Implicit })
    }

    pub(crate) fn check(&self) -> Result<()> {
        super::check(&self.host, self.ca_file.as_deref(), self.password.as_ref(), self.oauth2.as_ref())?;
        match self {
            _ if self.user.is_empty() => Err(Error::refused("give the user's name").at("user")),
            Self { password: None, oauth2: None, .. } => {
                Err(Error::refused("give `password` or `oauth2`").at("password"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn secrets(&mut self) -> SecretFields<'_> {
        super::secrets(self.password.as_mut(), self.oauth2.as_mut())
    }

    pub(crate) async fn test(&self, secrets: &dyn Secrets, trial: &mut Trial) -> Result<()> {
        let mut imap = self.connect(secrets, trial).await?;
        trial.stages.push(Stage::List);
        imap.open("INBOX").await.map(drop)
    }

    pub async fn connect(&self, secrets: &dyn Secrets, trial: &mut Trial) -> Result<Imap> {
        let port = self.port.unwrap_or(if self.tls() == Tls::Implicit { 993 } else { 143 });
        let connect = async {
            trial.stages.push(Stage::Reach);
            let mut client = Client::new(Box::new(remote::reach(&self.host, port).await?) as Stream);
            if self.tls() != Tls::Implicit {
                greeting(&mut client).await?;
            }
            if self.tls() != Tls::None {
                trial.stages.push(Stage::Identity);
                client = self.secure(client).await?;
            }
            trial.stages.push(Stage::Login);
            let login = Login::of(self.password.as_ref(), self.oauth2.as_ref(), secrets).await?;
            let mut session = self.log_in(client, login.ok_or_else(|| Error::failed("it has no login"))?).await?;
            let can_idle = session.capabilities().await.map_err(failure)?.has_str("IDLE");
            Ok(Imap { session, can_idle })
        };
        remote::connect_in_time(&self.host, port, connect).await
    }

    async fn secure(&self, mut client: Client<Stream>) -> Result<Client<Stream>> {
        if self.tls() == Tls::Explicit {
            let agreed = client.run_command_and_check_ok("STARTTLS", None).await.map_err(failure);
            agreed.map_err(|error| if error.retry { error } else { tls::not_offered() })?;
        }
        let name = ServerName::try_from(self.host.clone()).map_err(|error| Error::failed(error.to_string()))?;
        let secured = super::connector(self.ca_file.clone()).await?.connect(name, client.into_inner()).await;
        let mut client = Client::new(Box::new(secured.map_err(|cause| tls::refusal(&cause.to_string()))?) as Stream);
        if self.tls() == Tls::Implicit {
            greeting(&mut client).await?;
        }
        Ok(client)
    }

    async fn log_in(&self, client: Client<Stream>, login: Login) -> Result<Session<Stream>> {
        let user = &self.user;
        let session = match &login {
            Login::Password(password) if password.expose().is_ascii() => client.login(user, password.expose()).await,
            // LOGIN's quoted text is ASCII.
            Login::Password(password) => {
                client.authenticate("PLAIN", SaidOnce(format!("\0{user}\0{}", password.expose()))).await
            }
            Login::Token(token) => {
                client
                    .authenticate("XOAUTH2", SaidOnce(format!("user={user}\x01auth=Bearer {}\x01\x01", token.expose())))
                    .await
            }
        };
        session.map_err(|(error, _)| login.refused(user, failure(error)))
    }
}

/// A refusal comes as a second challenge, whose answer is empty.
struct SaidOnce(String);

impl Authenticator for SaidOnce {
    type Response = String;

    fn process(&mut self, _: &[u8]) -> String {
        std::mem::take(&mut self.0)
    }
}

async fn greeting(client: &mut Client<Stream>) -> Result<()> {
    match client.read_response().await {
        Ok(Some(line)) if matches!(line.parsed(), Response::Data { status: Status::Ok, .. }) => Ok(()),
        _ => Err(remote::lost("it gave no IMAP greeting; check `port` and `tls`")),
    }
}

fn failure(error: async_imap::error::Error) -> Error {
    use async_imap::error::Error::{Bad, No, Validate};
    match error {
        No(said) | Bad(said) => {
            // The library gives the whole answer in its debug form.
            let words = said
                .rsplit_once("Some(\"")
                .and_then(|(_, rest)| rest.rsplit_once("\")"))
                .map_or(&*said, |(words, _)| words);
            Error::new(Code::Rejected, format!("the server says {words}"))
        }
        Validate(_) => Error::failed("a name or a password holds a line end"),
        // Its text may quote a whole mail.
        _ => remote::lost("it closed, or its answer is not IMAP"),
    }
}

async fn in_time<T>(most: Duration, call: impl Future<Output = async_imap::error::Result<T>>) -> Result<T> {
    tokio::time::timeout(most, call).await.map_err(|_| remote::silent())?.map_err(failure)
}

pub struct Imap {
    session: Session<Stream>,
    can_idle: bool,
}

/// What is known of a mail without fetching it.
pub struct Heading {
    pub uid: u32,
    pub size: u64,
    /// In seconds since 1970, by the server's clock.
    pub received: i64,
    pub header: Vec<u8>,
}

impl Imap {
    /// Read-only. It gives the folder's UIDVALIDITY: when that changes, every UID from before is void.
    pub async fn open(&mut self, folder: &str) -> Result<u32> {
        while self.session.unsolicited_responses.try_recv().is_ok() {}
        let state = in_time(MOST_SILENCE, self.session.examine(utf7_imap::encode_utf7_imap(folder.to_owned()))).await?;
        state.uid_validity.ok_or_else(|| remote::lost("the server gave no UIDVALIDITY"))
    }

    /// Rising.
    pub async fn uids_after(&mut self, last: u32) -> Result<Vec<u32>> {
        let found = in_time(MOST_SILENCE, self.session.uid_search(format!("UID {}:*", last.saturating_add(1)))).await?;
        self.confirm().await?;
        // That range always holds the last mail.
        let mut uids: Vec<u32> = found.into_iter().filter(|uid| *uid > last).collect();
        uids.sort_unstable();
        Ok(uids)
    }

    /// Rising, and without those that have left the folder since.
    pub async fn headings(&mut self, uids: &[u32]) -> Result<Vec<Heading>> {
        let heading = |mail: Fetch| {
            let received = mail.internal_date().map_or(0, |date| date.timestamp());
            Some(Heading { uid: mail.uid?, size: mail.size?.into(), received, header: mail.header()?.to_vec() })
        };
        self.fetch(uids, "(UID RFC822.SIZE INTERNALDATE BODY.PEEK[HEADER])", heading).await
    }

    /// `None` if it has left the folder.
    pub async fn mail(&mut self, uid: u32) -> Result<Option<Vec<u8>>> {
        Ok(self.fetch(&[uid], "(UID BODY.PEEK[])", |mail| mail.body().map(<[u8]>::to_vec)).await?.pop())
    }

    /// The library ends a fetch that was refused or cut off as if it were whole, so what is missing is asked after.
    async fn fetch<T>(&mut self, uids: &[u32], parts: &str, read: impl Fn(Fetch) -> Option<T>) -> Result<Vec<T>> {
        let set = uids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        let fetch = async { self.session.uid_fetch(&set, parts).await?.try_collect::<Vec<_>>().await };
        let answers = in_time(MOST_TIME_FOR_A_MAIL, fetch).await?.into_iter();
        let asked_for = |mail: Fetch| Some((mail.uid.filter(|uid| uids.contains(uid))?, read(mail)?));
        let mails: std::collections::BTreeMap<u32, T> = answers.filter_map(asked_for).collect();
        if mails.len() < uids.len() {
            let there = self.uids_after(uids.iter().min().map_or(0, |first| first - 1)).await?;
            if let Some(uid) = there.iter().find(|uid| uids.contains(uid) && !mails.contains_key(uid)) {
                return Err(Error::new(
                    Code::Unreachable,
                    format!("the server does not give out the mail with the UID {uid}"),
                ));
            }
        }
        Ok(mails.into_values().collect())
    }

    /// Fails if the connection has ended.
    async fn confirm(&mut self) -> Result<()> {
        in_time(MOST_SILENCE, self.session.run_command_and_check_ok("NOOP")).await
    }

    /// Returns when the folder may have changed, or `due` has come.
    pub async fn wait(self, due: impl Future<Output = ()>) -> Result<Option<Self>> {
        if !self.can_idle {
            drop(self);
            due.await;
            return Ok(None);
        }
        let (news, mut idle) = (self.session.unsolicited_responses.clone(), self.session.idle());
        in_time(MOST_SILENCE, idle.init()).await?;
        if news.is_empty() {
            let (changed, _stop) = idle.wait_with_timeout(LONGEST_IDLE);
            tokio::select! {
                changed = changed => if changed.map_err(failure)? == IdleResponse::ManualInterrupt {
                    return Err(remote::lost("the server closed it"));
                },
                () = due => {}
            }
        }
        Ok(Some(Self { session: in_time(MOST_SILENCE, idle.done()).await?, can_idle: true }))
    }
}
