//! TLS, on `ring` and the system's certificates.

use std::sync::Arc;

use filewright_base::{Code, Error, Result};
use rustls::ClientConfig;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls_platform_verifier::Verifier;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Tls {
    /// The connection turns to TLS before the login.
    #[default]
    Explicit,
    /// TLS from the first byte.
    Implicit,
    /// The password and all else travel in the clear.
    None,
}

pub(crate) fn check_ca_file(file: Option<&str>) -> Result<()> {
    match file.is_some_and(|file| std::path::Path::new(file).is_relative()) {
        true => Err(Error::refused("write the file's full path").at("ca_file")),
        false => Ok(()),
    }
}

pub(crate) fn not_offered() -> Error {
    Error::new(Code::HostKey, "the server offers no TLS; `tls: none` connects without it")
}

/// For a handshake that failed.
pub(crate) fn refusal(cause: &str) -> Error {
    let (fault, advice) = match cause {
        _ if !cause.contains("certificate") => {
            return Error::new(Code::HostKey, format!("no TLS could be agreed; check `tls` and `port` ({cause})"));
        }
        _ if cause.contains("expired") => ("has expired", "ask its owner to renew it, or name that very one"),
        _ if cause.contains("not valid for") => ("is for another name", "check `host`, or name that very one"),
        _ => ("is not trusted", "get it from its owner and name it"),
    };
    Error::new(Code::HostKey, format!("the server's certificate {fault}, so nothing was sent; {advice} in `ca_file`"))
}

pub(crate) async fn load_client_config(ca_file: Option<String>) -> Result<ClientConfig> {
    tokio::task::spawn_blocking(move || client_config(ca_file.as_deref())).await?
}

/// Libraries that set up TLS by themselves take the one installed here.
pub fn install_provider() -> Arc<CryptoProvider> {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but it builds in seconds on every system")]
    let provider = rustls::crypto::ring::default_provider();
    let _ = provider.clone().install_default();
    Arc::new(provider)
}

/// Trusts the system's authorities and those in `ca_file`. It reads files, so call it where blocking is allowed.
pub fn client_config(ca_file: Option<&str>) -> Result<ClientConfig> {
    let unusable = |error: rustls::Error| Error::failed(format!("TLS cannot be set up: {error}"));
    let (provider, own) = (install_provider(), ca_file.map(certificates).transpose()?.unwrap_or_default());
    let system = Verifier::new_with_extra_roots(own.clone(), provider.clone()).map_err(unusable)?;
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions().map_err(unusable)?;
    Ok(builder
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(named::OrNamed { own, system }))
        .with_no_client_auth())
}

fn certificates(file: &str) -> Result<Vec<CertificateDer<'static>>> {
    match CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(found) if found.is_empty() => {
            Err(Error::failed(format!("the `ca_file` {file} holds no certificate in PEM form")))
        }
        read => read.map_err(|error| Error::failed(format!("the `ca_file` {file} cannot be read: {error}"))),
    }
}

mod named {
    use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
    use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
    use rustls::{DigitallySignedStruct, Error, SignatureScheme};

    /// Many servers sign their own certificate, which no chain can vouch for. It counts if `ca_file` holds that very one.
    #[derive(Debug)]
    pub struct OrNamed {
        pub own: Vec<CertificateDer<'static>>,
        pub system: super::Verifier,
    }

    impl ServerCertVerifier for OrNamed {
        fn verify_server_cert(
            &self,
            shown: &CertificateDer<'_>,
            chain: &[CertificateDer<'_>],
            name: &ServerName<'_>,
            ocsp: &[u8],
            now: UnixTime,
        ) -> Result<ServerCertVerified, Error> {
            match self.own.contains(shown) {
                true => Ok(ServerCertVerified::assertion()),
                false => self.system.verify_server_cert(shown, chain, name, ocsp, now),
            }
        }

        fn verify_tls12_signature(
            &self,
            message: &[u8],
            shown: &CertificateDer<'_>,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            self.system.verify_tls12_signature(message, shown, signed)
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            shown: &CertificateDer<'_>,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            self.system.verify_tls13_signature(message, shown, signed)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            self.system.supported_verify_schemes()
        }
    }
}
