//! From an address to a logged-in SSH connection, one stage at a time.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use filewright_base::{Code, Error, Result, Secrets};
use russh::client::{self, Config, Handler};
use russh::keys::{Algorithm, HashAlg, PublicKeyOrCertificate};
use russh::{cipher, kex, mac};

use super::SftpLocation;
use super::login::log_in;
use crate::remote::{BETWEEN_KEEP_ALIVES, reach};
use crate::{Stage, Trial};

/// The fastest first.
pub const CIPHERS: &[cipher::Name] =
    &[cipher::AES_128_GCM, cipher::AES_256_GCM, cipher::CHACHA20_POLY1305, cipher::AES_128_CTR, cipher::AES_256_CTR];

pub type Connection = client::Handle<PinnedKey>;

pub async fn connect(location: &SftpLocation, secrets: Arc<dyn Secrets>, trial: &mut Trial) -> Result<Connection> {
    let address = format!("{}:{}", location.host, location.port);
    let unreachable = |cause: String| Error::new(Code::Unreachable, format!("cannot reach {address}: {cause}"));
    trial.stages.push(Stage::Reach);
    let stream = reach(&location.host, location.port).await?;

    trial.stages.push(Stage::Identity);
    let shown = Arc::new(OnceLock::new());
    let handler = PinnedKey { pinned: location.host_key.clone(), shown: shown.clone() };
    let connected = client::connect_stream(Arc::new(config(location.legacy_algorithms)), stream, handler).await;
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
        _ if matches!(error, russh::Error::NoCommonAlgo { .. }) && !location.legacy_algorithms => {
            unreachable(format!("it offers only old algorithms; `legacy_algorithms` allows them ({error})"))
        }
        _ => unreachable(format!("no SSH connection could be agreed ({error})")),
    })?;

    trial.stages.push(Stage::Login);
    log_in(&mut connection, location, secrets)
        .await
        .map_err(|error| if error.retry { error } else { error.with_code(Code::Login) })?;
    Ok(connection)
}

fn config(legacy: bool) -> Config {
    use cipher::*;
    use kex::*;
    let mut config = Config::default();
    // The window bounds the bytes in flight: 16 MiB fills a fast line at a distance.
    config.window_size = 16 << 20;
    config.keepalive_interval = Some(BETWEEN_KEEP_ALIVES);
    let offered = &mut config.preferred;
    offered.cipher = Cow::Borrowed(CIPHERS);
    offered.kex.to_mut().extend([ECDH_SHA2_NISTP256, ECDH_SHA2_NISTP384, ECDH_SHA2_NISTP521, DH_G16_SHA512]);
    offered.key.to_mut().retain(|key| *key != Algorithm::Rsa { hash: None });
    if legacy {
        offered.cipher.to_mut().extend([AES_128_CBC, AES_192_CBC, AES_256_CBC, TRIPLE_DES_CBC]);
        offered.kex.to_mut().extend([DH_G14_SHA1, DH_GEX_SHA1, DH_G1_SHA1]);
        offered.key.to_mut().extend([Algorithm::Rsa { hash: None }, Algorithm::Dsa]);
        offered.mac.to_mut().extend([mac::HMAC_SHA1_ETM, mac::HMAC_SHA1]);
    }
    config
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
