use std::io::{BufWriter, Read, Write};

use filewright_base::{Error, Result};
use jiff::Timestamp;
use pgp::composed::MessageBuilder;
use pgp::crypto::sym::SymmetricKeyAlgorithm::{AES128, AES192, AES256};
use pgp::errors::Error as PgpError;
use pgp::types::{CompressionAlgorithm, KeyDetails, Password, SigningKey};

use super::Key;
use super::key::failure;
use super::validity::Purpose;
use crate::BUFFER_BYTES;

pub struct Sealing {
    pub recipient: Key,
    pub signer: Option<Key>,
    pub armor: bool,
    pub compress: bool,
    pub now: Timestamp,
}

impl Sealing {
    /// Finds what is wrong with the keys.
    pub fn check(&self) -> Result<()> {
        self.recipient.usable(Purpose::Encrypt, self.now)?;
        self.signer.iter().try_for_each(|signer| signer.signing_key(self.now).map(drop))
    }

    /// It has an MDC, the form that every tool reads.
    pub fn seal(&self, name: &str, from: &mut dyn Read, to: &mut dyn Write) -> Result<()> {
        let (random, public) = (&mut rand::rng(), &self.recipient.public);
        let liked =
            self.recipient.preferences().map(|signature| signature.preferred_symmetric_algs()).unwrap_or_default();
        let cipher = liked.iter().copied().find(|cipher| [AES256, AES192, AES128].contains(cipher)).unwrap_or(AES128);
        let name = name[..name.floor_char_boundary(255)].to_owned();
        let mut message = MessageBuilder::from_reader(name, from).seipd_v1(random, cipher);
        let addressed = match self.recipient.usable(Purpose::Encrypt, self.now)?[0].subkey {
            Some(index) => message.encrypt_to_key(random, &public.public_subkeys[index]),
            None => message.encrypt_to_key(random, public),
        };
        addressed.map_err(failure)?;
        if let Some(key) = self.signer.as_ref().map(|signer| signer.signing_key(self.now)).transpose()? {
            message.sign(key, Password::empty(), key.hash_alg());
        }
        if self.compress {
            message.compression(CompressionAlgorithm::ZIP);
        }
        let mut to = BufWriter::with_capacity(BUFFER_BYTES, to);
        let written = if self.armor {
            message.to_armored_writer(random, None.into(), &mut to)
        } else {
            message.to_writer(random, &mut to)
        };
        written
            .map_err(|error| if let PgpError::IO { source, .. } = error { source.into() } else { failure(error) })?;
        Ok(to.flush()?)
    }
}

impl Key {
    fn signing_key(&self, now: Timestamp) -> Result<&dyn SigningKey> {
        let (secret, parts) = (self.secret()?, self.usable(Purpose::Sign, now)?);
        let private_half =
            |subkey: Option<usize>| match subkey.map(|index| self.public.public_subkeys[index].fingerprint()) {
                Some(wanted) => secret
                    .secret_subkeys
                    .iter()
                    .find(|own| own.fingerprint() == wanted)
                    .map(|own| &own.key as &dyn SigningKey),
                None => Some(&secret.primary_key as _).filter(|_| !secret.primary_key.secret_params().is_encrypted()),
            };
        let found = parts.iter().find_map(|part| private_half(part.subkey));
        found.ok_or_else(|| Error::failed(format!("the key `{}` lacks the private half that signs", self.name)))
    }
}
