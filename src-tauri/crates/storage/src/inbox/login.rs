//! One SSH connection, from the key exchange to its SFTP channels. It offers nothing else.

use std::borrow::Cow;
use std::collections::HashMap;
use std::net::Shutdown;
use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Error, RESERVED, Result, Secrets};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PublicKey};
use russh::server::{Auth, ChannelOpenHandle, Config, Handler, Msg, PublicKeyOffer, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, MethodKind, kex};
use socket2::{SockRef, Socket};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use super::folder::Folder;
use super::{InboxLocation, InboxUser, Reception, password, session};
use crate::remote::lost;

/// The secret that every inbox of a data folder makes its host key from: 64 hex digits.
pub const HOST_KEY: &str = "#host-key";
const _: () = assert!(HOST_KEY.as_bytes()[0] == RESERVED as u8);

const MOST_CHANNELS: usize = 10;

/// Each takes 19 MB.
static HASHING: Semaphore = Semaphore::const_new(2);

fn host_key(secrets: &dyn Secrets) -> Result<PrivateKey> {
    let mut seed = [0; 32];
    hex::decode_to_slice(secrets.named(HOST_KEY)?.expose(), &mut seed)
        .map_err(|_| Error::failed("the host key is damaged"))?;
    Ok(Ed25519Keypair::from_seed(&seed).into())
}

pub fn host_fingerprint(secrets: &dyn Secrets) -> Result<String> {
    Ok(host_key(secrets)?.fingerprint(HashAlg::Sha256).to_string())
}

impl InboxLocation {
    /// Dropping this ends the connection.
    pub async fn serve(self, stream: TcpStream, reception: Arc<dyn Reception>) -> Result<()> {
        let mut config = Config::default();
        config.keys = vec![host_key(reception.secrets())?];
        config.methods = [MethodKind::PublicKey, MethodKind::Password][..].into();
        // The reception slows logins and ends quiet connections.
        (config.auth_rejection_time, config.inactivity_timeout) = (Duration::ZERO, None);
        (config.max_channels, config.window_size) = (MOST_CHANNELS, 8 << 20);
        config.preferred.kex.to_mut().push(kex::ECDH_SHA2_NISTP256);
        config.preferred.cipher = Cow::Borrowed(crate::sftp::CIPHERS);
        let _hang_up = HangUp(SockRef::from(&stream).try_clone()?);
        let visitor =
            Visitor { inbox: self, reception, folder: None, has_offered_key: false, channels: HashMap::new() };
        russh::server::run_stream(Arc::new(config), stream, visitor).await.map_err(lost)?.await.map_err(lost)
    }
}

/// The library serves the connection in a task of its own, which only the socket's end stops.
struct HangUp(Socket);

impl Drop for HangUp {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

struct Visitor {
    inbox: InboxLocation,
    reception: Arc<dyn Reception>,
    /// Set by the login.
    folder: Option<Arc<Folder>>,
    has_offered_key: bool,
    /// Those that have not asked for SFTP yet.
    channels: HashMap<ChannelId, Channel<Msg>>,
}

fn refusal() -> Auth {
    let methods = [MethodKind::PublicKey, MethodKind::Password][..].into();
    Auth::Reject { proceed_with_methods: Some(methods), partial_success: false }
}

impl Visitor {
    /// A client may try each key that it has, so a connection counts as one attempt.
    async fn owner(&mut self, name: &str, key: &PublicKey) -> Option<InboxUser> {
        if !std::mem::replace(&mut self.has_offered_key, true)
            && !self.reception.attempt(Box::pin(async { true })).await
        {
            return None;
        }
        let user = self.inbox.user(name)?;
        user.keys().ok()?.iter().any(|own| own.key_data() == key.key_data()).then(|| user.clone())
    }

    fn admit(&mut self, user: Option<InboxUser>) -> Auth {
        let Some((folder, user)) = user.and_then(|user| Some((user.folder().ok()?, user))) else { return refusal() };
        self.reception.note_login(&user);
        let (root, reception) = (self.inbox.root.clone().into(), self.reception.clone());
        self.folder = Some(Arc::new(Folder { root, top: folder, user: user.name, reception }));
        Auth::Accept
    }

    fn refuse(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), russh::Error> {
        self.channels.remove(&channel);
        session.channel_failure(channel)?;
        session.close(channel)
    }
}

impl Drop for Visitor {
    fn drop(&mut self) {
        if self.has_offered_key && self.folder.is_none() {
            self.reception.note_failed_login();
        }
    }
}

impl Handler for Visitor {
    type Error = russh::Error;

    async fn auth_password(&mut self, name: &str, given: &str) -> Result<Auth, Self::Error> {
        let (user, given) = (self.inbox.user(name).cloned(), given.to_owned());
        let stored = user.as_ref().and_then(|user| self.reception.secrets().reveal(user.password.as_ref()?).ok());
        let check = async {
            let _turn = HASHING.acquire().await;
            tokio::task::spawn_blocking(move || password::matches(stored.as_ref(), &given)).await.unwrap_or(false)
        };
        let is_right = self.reception.attempt(Box::pin(check)).await;
        Ok(self.admit(user.filter(|_| is_right)))
    }

    async fn auth_publickey_offered(&mut self, name: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Self::Error> {
        Ok(self.owner(name, offer.public_key).await.map_or_else(refusal, |_| Auth::Accept))
    }

    async fn auth_publickey(&mut self, name: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Self::Error> {
        let owner = self.owner(name, key.public_key).await;
        Ok(self.admit(owner))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        self.channels.insert(channel.id(), channel);
        reply.accept().await;
        Ok(())
    }

    async fn channel_close(&mut self, channel: ChannelId, _: &mut Session) -> Result<(), Self::Error> {
        self.channels.remove(&channel);
        Ok(())
    }

    /// Nobody would read it, and the connection would stand still.
    async fn data(&mut self, channel: ChannelId, _: &[u8], session: &mut Session) -> Result<(), Self::Error> {
        if self.channels.contains_key(&channel) { self.refuse(channel, session) } else { Ok(()) }
    }

    async fn subsystem_request(&mut self, id: ChannelId, name: &str, session: &mut Session) -> Result<(), Self::Error> {
        match self.channels.remove(&id).zip(self.folder.clone()).filter(|_| name == "sftp") {
            Some((channel, folder)) => {
                tokio::spawn(session::serve(channel, folder));
                session.channel_success(id)
            }
            None => self.refuse(id, session),
        }
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Self::Error> {
        self.refuse(channel, session)
    }

    async fn exec_request(&mut self, channel: ChannelId, _: &[u8], session: &mut Session) -> Result<(), Self::Error> {
        self.refuse(channel, session)
    }
}
