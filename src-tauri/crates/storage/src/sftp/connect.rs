//! From an address to a logged-in SSH connection, one stage at a time.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use filewright_base::{Code, Error, Result, Secrets};
use russh::cipher;
use russh::client::{self, Config, Handler};
use russh::keys::{HashAlg, PrivateKeyWithHashAlg, PublicKeyOrCertificate, decode_secret_key};
use tokio::net::TcpStream;

use super::SftpLocation;
use super::session::lost;
use crate::{Stage, Trial};

pub type Connection = client::Handle<PinnedKey>;

pub async fn connect(location: &SftpLocation, secrets: Arc<dyn Secrets>, trial: &mut Trial) -> Result<Connection> {
    let address = format!("{}:{}", location.host, location.port);
    let unreachable = |cause: String| Error::new(Code::Unreachable, format!("cannot reach {address}: {cause}"));
    trial.stages.push(Stage::Reach);
    let stream = TcpStream::connect((location.host.as_str(), location.port))
        .await
        .map_err(|error| unreachable(error.to_string()))?;
    stream.set_nodelay(true)?;

    trial.stages.push(Stage::Identity);
    let shown = Arc::new(OnceLock::new());
    let handler = PinnedKey { pinned: location.host_key.clone(), shown: shown.clone() };
    let connected = client::connect_stream(Arc::new(config()), stream, handler).await;
    trial.host_key = shown.get().cloned();
    let mut connection = connected.map_err(|error| match (&trial.host_key, &location.host_key) {
        (Some(shown), None) => Error::new(
            Code::HostKey,
            format!("the host key of {address} is not yet trusted. Its fingerprint is {shown}. If its owner confirms that, trust it with Test connection or `filewright location trust`"),
        ),
        (Some(shown), Some(pinned)) if shown != pinned => Error::new(
            Code::HostKey,
            format!("the host key of {address} has changed: it is {shown}, not {pinned}. Nothing was sent. Ask its owner before you trust the new one"),
        ),
        _ => unreachable(format!("no SSH connection could be agreed ({error})")),
    })?;

    trial.stages.push(Stage::Login);
    log_in(&mut connection, location, secrets)
        .await
        .map_err(|error| if error.retry { error } else { error.with_code(Code::Login) })?;
    Ok(connection)
}

fn config() -> Config {
    use cipher::{AES_128_CTR, AES_128_GCM, AES_256_CTR, AES_256_GCM, CHACHA20_POLY1305};
    let mut config = Config::default();
    // The window bounds the bytes in flight: 16 MiB fills a fast line at a distance.
    config.window_size = 16 << 20;
    config.keepalive_interval = Some(Duration::from_secs(30));
    config.preferred.cipher = Cow::Borrowed(&[AES_128_GCM, AES_256_GCM, CHACHA20_POLY1305, AES_128_CTR, AES_256_CTR]);
    config
}

async fn log_in(connection: &mut Connection, location: &SftpLocation, secrets: Arc<dyn Secrets>) -> Result<()> {
    let (user, mut tried) = (&location.user, Vec::new());
    if let Some(key) = &location.private_key {
        let (key, passphrase) =
            (secrets.reveal(key)?, location.passphrase.as_ref().map(|field| secrets.reveal(field)).transpose()?);
        // Unlocking a key is slow by design.
        let decode = move || decode_secret_key(key.expose(), passphrase.as_ref().map(|secret| secret.expose()));
        let key = tokio::task::spawn_blocking(decode).await?.map_err(|error| {
            Error::new(Code::Login, format!("the private key cannot be read ({error}); check it and its `passphrase`"))
        })?;
        let hash = match key.algorithm().is_rsa() {
            true => connection.best_supported_rsa_hash().await.map_err(lost)?.flatten().or(Some(HashAlg::Sha256)),
            false => None,
        };
        if connection
            .authenticate_publickey(user, PrivateKeyWithHashAlg::new(Arc::new(key), hash))
            .await
            .map_err(lost)?
            .success()
        {
            return Ok(());
        }
        tried.push("key");
    }
    if let Some(password) = &location.password {
        if connection.authenticate_password(user, secrets.reveal(password)?.expose()).await.map_err(lost)?.success() {
            return Ok(());
        }
        tried.push("password");
    }
    Err(Error::new(Code::Login, format!("the server did not accept the {} of `{user}`", tried.join(" or "))))
}

/// Ends the key exchange, before any credential is sent, unless the server shows the pinned key.
pub struct PinnedKey {
    pinned: Option<String>,
    shown: Arc<OnceLock<String>>,
}

impl Handler for PinnedKey {
    type Error = russh::Error;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        let fingerprint = match key {
            PublicKeyOrCertificate::PublicKey { key, .. } => key.fingerprint(HashAlg::Sha256),
            PublicKeyOrCertificate::Certificate(certificate) => certificate.public_key().fingerprint(HashAlg::Sha256),
        };
        Ok(Some(self.shown.get_or_init(|| fingerprint.to_string())) == self.pinned.as_ref())
    }
}
