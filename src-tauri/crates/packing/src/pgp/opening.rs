use std::fmt::Debug;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use filewright_base::{Error, Result};
use jiff::Timestamp;
use pgp::composed::{
    CleartextSignedMessage, DecryptionOptions, Edata, Esk, Message, SignedPublicKey, TheRing, VerificationResult,
};
use pgp::errors::Error as PgpError;
use pgp::packet::DataMode;
use pgp::types::{Password, Seipdv1ReadMode, VerifyingKey};

use super::Key;
use super::armor::{self, Block};
use super::validity::Purpose;
use crate::{BUFFER_BYTES, Ratio, unreadable};

/// More than deflate can reach, which leaves out only bzip2 of nothing and packets within packets.
const MOST_RATIO: u32 = 2000;
const MOST_LAYERS: usize = 4;
/// The library holds such a message in memory.
const MOST_CLEAR_SIGNED_BYTES: u64 = 16 << 20;

pub struct Opening {
    pub recipient: Key,
    pub signer: Option<Key>,
    pub allow_unprotected: bool,
    pub now: Timestamp,
}

pub trait MessageBytes: Read + Send + Debug {}

impl<R: Read + Send + Debug> MessageBytes for R {}

impl Opening {
    /// Finds what is wrong with the keys. One that has expired still opens what was sent to it.
    pub fn check(&self) -> Result<()> {
        self.recipient.secret()?;
        self.signer.iter().try_for_each(|signer| signer.usable(Purpose::Sign, self.now).map(drop))
    }

    /// The checks come after the last byte, so nothing that was written may be used unless this succeeds.
    pub fn open(&self, from: &mut dyn MessageBytes, size: u64, to: &mut dyn Write) -> Result<()> {
        let (mut from, mut to) =
            (BufReader::with_capacity(BUFFER_BYTES, from), BufWriter::with_capacity(BUFFER_BYTES, to));
        if armor::is_binary(from.fill_buf()?) {
            return self.open_message(Message::from_bytes(from).map_err(no_message)?, size, to);
        }
        let block = Block::next_in(&mut from)?.ok_or_else(|| no_message(()))?;
        match block.is_clear_signed() {
            true => self.open_clear_signed(block, size, &mut to)?,
            false => {
                self.open_message(Message::from_armor(BufReader::new(block)).map_err(no_message)?.0, size, &mut to)?
            }
        }
        match Block::next_in(from)? {
            Some(_) => Err(unreadable("it holds several PGP messages, one after the other")),
            None => Ok(()),
        }
    }

    fn open_message(&self, message: Message<'_>, size: u64, mut to: impl Write) -> Result<()> {
        let mut message = self.decrypt(message)?;
        for _ in 0..MOST_LAYERS {
            message = message.decompress().map_err(damaged)?;
        }
        if message.is_compressed() || message.is_encrypted() {
            return Err(unreadable("it holds a further PGP message, and not a file"));
        }
        let ratio = Ratio { most: MOST_RATIO, packed_bytes: size };
        match message.literal_data_header().map_err(damaged)?.map(|header| header.mode()) {
            Some(DataMode::Text | DataMode::Utf8) => ratio.copy(&mut message, &mut OwnLineEnds(to), damaged)?,
            _ => ratio.copy(&mut message, &mut to, damaged)?,
        }
        let is_by = |public: &SignedPublicKey, subkey: Option<usize>| {
            let key = subkey.map_or(public as &dyn VerifyingKey, |index| &public.public_subkeys[index]);
            message
                .verify_nested(&[key])
                .is_ok_and(|results| results.iter().any(|result| *result != VerificationResult::Invalid))
        };
        match &self.signer {
            Some(_) if !message.is_signed() => Err(unreadable("it is not signed")),
            Some(signer) => self.verify(signer, is_by),
            None => Ok(()),
        }
    }

    fn open_clear_signed(&self, block: impl Read, size: u64, to: impl Write) -> Result<()> {
        let signer = self.signer.as_ref().ok_or_else(not_encrypted)?;
        if size > MOST_CLEAR_SIGNED_BYTES {
            return Err(unreadable(format!(
                "a clear-signed message is limited to {} MB",
                MOST_CLEAR_SIGNED_BYTES >> 20
            )));
        }
        let (message, _) = CleartextSignedMessage::from_armor(block).map_err(damaged)?;
        self.verify(signer, |public, subkey| {
            subkey.map_or_else(|| message.verify(public), |index| message.verify(&public.public_subkeys[index])).is_ok()
        })?;
        let mut to = OwnLineEnds(to);
        Ok(write!(to, "{}\r\n", message.signed_text()).and_then(|()| to.flush())?)
    }

    /// `is_by` is given the index of a subkey, or none for the primary key.
    fn verify(&self, signer: &Key, is_by: impl Fn(&SignedPublicKey, Option<usize>) -> bool) -> Result<()> {
        match signer.usable(Purpose::Sign, self.now)?.iter().any(|part| is_by(&signer.public, part.subkey)) {
            true => Ok(()),
            false => Err(unreadable(format!("it has no good signature of the key `{}`", signer.name))),
        }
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
            _ => return Err(not_encrypted()),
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
            PgpError::MissingKey => {
                let fault = self
                    .recipient
                    .facts(self.now)
                    .problem
                    .map(|problem| format!(", and {problem}"))
                    .unwrap_or_default();
                let name = &self.recipient.name;
                unreadable(format!(
                    "the key `{name}` does not open it; it is encrypted to {}{fault}",
                    recipients.join(" and ")
                ))
            }
            other => damaged(other),
        })
    }
}

/// Text is sent with CRLF. Like GnuPG, this gives it the system's own line ends.
struct OwnLineEnds<W>(W);

impl<W: Write> Write for OwnLineEnds<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bytes
            .split(|byte| *byte == b'\r' && !cfg!(windows))
            .try_for_each(|piece| self.0.write_all(piece))
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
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

fn not_encrypted() -> Error {
    unreadable("it is not encrypted; for one that is only signed, set `verify_with`")
}

// The library's own errors can quote what was decrypted.

fn no_message<E>(_: E) -> Error {
    unreadable("it is no PGP message, or its start is damaged")
}

fn damaged<E>(_: E) -> Error {
    unreadable("it was changed or cut off, and fails its integrity check")
}
