use std::io::{BufReader, BufWriter, Read, Write};

use filewright_base::{Error, Result};
use jiff::Timestamp;
use pgp::composed::{DecryptionOptions, Edata, Esk, Message, MessageBuilder, TheRing, VerificationResult};
use pgp::crypto::sym::SymmetricKeyAlgorithm::{AES128, AES192, AES256};
use pgp::errors::Error as PgpError;
use pgp::types::{CompressionAlgorithm, KeyDetails, Password, Seipdv1ReadMode, SigningKey, VerifyingKey};

use super::Key;
use super::key::failure;
use super::validity::Purpose;
use crate::{BUFFER_BYTES, Ratio, unreadable};

/// More than deflate can reach, which leaves out only bzip2 of nothing and packets within packets.
const MOST_RATIO: u32 = 2000;
const MOST_LAYERS: usize = 4;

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
    pub fn seal(&self, name: &str, from: impl Read, to: impl Write) -> Result<()> {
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

pub struct Opening {
    pub recipient: Key,
    pub signer: Option<Key>,
    pub allow_unprotected: bool,
    pub now: Timestamp,
}

impl Opening {
    /// Finds what is wrong with the keys. One that has expired still opens what was sent to it.
    pub fn check(&self) -> Result<()> {
        self.recipient.secret()?;
        self.signer.iter().try_for_each(|signer| signer.usable(Purpose::Sign, self.now).map(drop))
    }

    /// The checks come after the last byte, so nothing that was written may be used unless this succeeds.
    pub fn open(&self, from: impl Read + Send + std::fmt::Debug, size: u64, to: impl Write) -> Result<()> {
        let (message, _) = Message::from_reader(BufReader::with_capacity(BUFFER_BYTES, from))
            .map_err(|_| unreadable("it is no PGP message, or its start is damaged"))?;
        let mut message = self.decrypt(message)?;
        for _ in 0..MOST_LAYERS {
            message = message.decompress().map_err(damaged)?;
        }
        if message.is_compressed() || message.is_encrypted() {
            return Err(unreadable("it holds a further PGP message, and not a file"));
        }
        let ratio = Ratio { most: MOST_RATIO, packed_bytes: size };
        ratio.copy(&mut message, &mut BufWriter::with_capacity(BUFFER_BYTES, to), damaged)?;
        self.signer.iter().try_for_each(|signer| signer.verify(&message, self.now))
    }

    fn decrypt<'a>(&self, message: Message<'a>) -> Result<Message<'a>> {
        let recipients: Vec<String> = match &message {
            Message::Encrypted { edata: Edata::SymEncryptedData { .. }, .. } if !self.allow_unprotected => {
                return Err(unreadable(
                    "it has no integrity check, so a change to it would go unseen; `allow_unprotected` accepts that",
                ));
            }
            Message::Encrypted { esk, .. } => esk.iter().map(recipient).collect(),
            // Its signature then vouches for it.
            _ if self.signer.is_some() => return Ok(message),
            _ => return Err(unreadable("it is not encrypted; for one that is only signed, set `verify_with`")),
        };
        let options = DecryptionOptions::new().enable_gnupg_aead().set_seipdv1_read_mode(Seipdv1ReadMode::Streaming);
        let password = Password::empty();
        let ring = TheRing {
            secret_keys: vec![self.recipient.secret()?],
            key_passwords: vec![&password],
            decrypt_options: if self.allow_unprotected { options.enable_legacy() } else { options },
            ..TheRing::default()
        };
        message.decrypt_the_ring(ring, true).map(|(message, _)| message).map_err(|error| match error {
            PgpError::MissingKey => unreadable(format!(
                "the key `{}` does not open it; it is encrypted to {}",
                self.recipient.name,
                recipients.join(" and ")
            )),
            other => damaged(other),
        })
    }
}

impl Key {
    fn verify(&self, message: &Message<'_>, now: Timestamp) -> Result<()> {
        if !message.is_signed() {
            return Err(unreadable("it is not signed"));
        }
        let public_half = |subkey: Option<usize>| {
            subkey.map_or(&self.public as &dyn VerifyingKey, |index| &self.public.public_subkeys[index])
        };
        let keys: Vec<_> = self.usable(Purpose::Sign, now)?.iter().map(|part| public_half(part.subkey)).collect();
        match message.verify_nested(&keys).map_err(damaged)?.iter().any(|result| *result != VerificationResult::Invalid)
        {
            true => Ok(()),
            false => Err(unreadable(format!("it has no good signature of the key `{}`", self.name))),
        }
    }
}

fn recipient(session_key: &Esk) -> String {
    match session_key {
        Esk::PublicKeyEncryptedSessionKey(own) => {
            own.id().map_or_else(|_| "another key".to_owned(), |id| format!("key {}", id.to_string().to_uppercase()))
        }
        Esk::SymKeyEncryptedSessionKey(_) => "a password".to_owned(),
    }
}

/// The library's own error can quote what was decrypted.
fn damaged<E>(_: E) -> Error {
    unreadable("it was changed or cut off, and fails its integrity check")
}
