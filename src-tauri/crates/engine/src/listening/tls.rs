//! The listener's certificate. Its files are read again now and then, so that a renewed one is taken up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use filewright_base::{Error, Result};
use parking_lot::Mutex;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

const FRESH_FOR: Duration = Duration::from_secs(60);

/// The paths of the certificate and of its key.
pub type Identity = (String, String);

pub struct Tls(Identity, Mutex<(Instant, TlsAcceptor)>);

impl Tls {
    pub fn load(identity: Identity) -> Result<Self> {
        read(&identity).map(|acceptor| Self(identity, Mutex::new((Instant::now(), acceptor))))
    }

    pub fn acceptor(&self) -> TlsAcceptor {
        let mut last = self.1.lock();
        if last.0.elapsed() > FRESH_FOR {
            // In the middle of a renewal the two files do not match.
            *last = (Instant::now(), read(&self.0).unwrap_or_else(|_| last.1.clone()));
        }
        last.1.clone()
    }
}

fn read((certificate, key): &Identity) -> Result<TlsAcceptor> {
    let unreadable = |file: &str, error| Error::failed(format!("{file} cannot be read as PEM: {error}"));
    let chain = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect)
        .map_err(|error| unreadable(certificate, error))?;
    let private = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable(key, error))?;
    let builder = ServerConfig::builder_with_provider(filewright_storage::tls::install_provider())
        .with_safe_default_protocol_versions();
    let config = builder.and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, private));
    config
        .map(|config| Arc::new(config).into())
        .map_err(|error| Error::failed(format!("{certificate} and {key} cannot be used: {error}")))
}
