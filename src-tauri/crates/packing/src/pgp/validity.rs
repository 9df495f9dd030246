//! What each part of a key may be used for. The library checks signatures, and leaves the rest to its caller.

use filewright_base::{Error, Result};
use jiff::Timestamp;
use pgp::crypto::public_key::PublicKeyAlgorithm;
use pgp::packet::{KeyFlags, Signature, SignatureType};
use pgp::types::{KeyDetails, Tag};

use super::Key;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Encrypt,
    Sign,
}

/// The primary key, or a subkey that it vouches for.
pub struct Part<'a> {
    /// Its index among the public subkeys.
    pub subkey: Option<usize>,
    details: &'a dyn KeyDetails,
    /// The newest that holds.
    binding: &'a Signature,
    is_revoked: bool,
}

pub fn instant(time: pgp::types::Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_secs().into()).unwrap_or_default()
}

fn newest<'a>(signatures: impl Iterator<Item = &'a Signature>) -> Option<&'a Signature> {
    signatures.max_by_key(|signature| signature.created().map(instant))
}

impl Part<'_> {
    fn expires(&self) -> Option<Timestamp> {
        let seconds = self.binding.key_expiration_time()?.as_secs()?;
        Timestamp::from_second(i64::from(self.details.created_at().as_secs()) + i64::from(seconds)).ok()
    }

    fn is_elgamal(&self) -> bool {
        matches!(self.details.algorithm(), PublicKeyAlgorithm::Elgamal | PublicKeyAlgorithm::ElgamalEncrypt)
    }

    /// An old key has no flags, and serves for whatever its algorithm can do.
    fn is_for(&self, purpose: Purpose) -> bool {
        let (flags, algorithm) = (self.binding.key_flags(), self.details.algorithm());
        match purpose {
            Purpose::Encrypt if flags == KeyFlags::default() => algorithm.can_encrypt() || self.is_elgamal(),
            Purpose::Sign if flags == KeyFlags::default() => algorithm.can_sign(),
            Purpose::Encrypt => flags.encrypt_comms() || flags.encrypt_storage(),
            Purpose::Sign => flags.sign(),
        }
    }

    fn fault(&self, now: Timestamp) -> Option<String> {
        match self.expires().filter(|end| *end <= now) {
            _ if self.is_revoked => Some("was revoked; ask its owner for the new one".to_owned()),
            Some(end) => Some(format!("expired on {}; ask its owner for the renewed one", end.strftime("%-d %B %Y"))),
            None => self
                .is_elgamal()
                .then(|| "uses ElGamal, which is obsolete; ask its owner for an RSA or Curve25519 key".to_owned()),
        }
    }
}

impl Key {
    fn primary(&self) -> Option<Part<'_>> {
        let (key, details) = (&self.public.primary_key, &self.public.details);
        let certifications = details.users.iter().flat_map(|user| {
            let holds = |signature: &&Signature| {
                signature.typ() != Some(SignatureType::CertRevocation)
                    && signature.verify_certification(key, Tag::UserId, &user.id).is_ok()
            };
            user.signatures.iter().filter(holds)
        });
        let holds = |signature: &&Signature| signature.verify_key(key).is_ok();
        let binding = newest(certifications).or_else(|| newest(details.direct_signatures.iter().filter(holds)))?;
        Some(Part {
            subkey: None,
            details: key,
            binding,
            is_revoked: details.revocation_signatures.iter().any(|own| holds(&own)),
        })
    }

    fn subkeys(&self) -> impl Iterator<Item = Part<'_>> {
        self.public.public_subkeys.iter().enumerate().filter_map(move |(index, subkey)| {
            let of_type = move |kind: SignatureType| {
                subkey.signatures.iter().filter(move |signature| {
                    signature.typ() == Some(kind)
                        && signature.verify_subkey_binding(&self.public.primary_key, &subkey.key).is_ok()
                })
            };
            let (binding, revocation) =
                (newest(of_type(SignatureType::SubkeyBinding))?, of_type(SignatureType::SubkeyRevocation).next());
            Some(Part { subkey: Some(index), details: &subkey.key, binding, is_revoked: revocation.is_some() })
        })
    }

    /// The best first: subkeys before the primary key, and the newest of those. It is never empty.
    pub(super) fn usable(&self, purpose: Purpose, now: Timestamp) -> Result<Vec<Part<'_>>> {
        let refusal = |cause: &str| Error::failed(format!("the key `{}` {cause}", self.name));
        let primary = self.primary().ok_or_else(|| refusal("has no valid signature of its own"))?;
        if let Some(fault) = primary.fault(now) {
            return Err(refusal(&fault));
        }
        let mut parts: Vec<Part<'_>> = self.subkeys().chain([primary]).filter(|part| part.is_for(purpose)).collect();
        parts.sort_by_key(|part| std::cmp::Reverse((part.subkey.is_some(), part.details.created_at().as_secs())));
        let first_fault = parts.iter().find_map(|part| part.fault(now));
        parts.retain(|part| part.fault(now).is_none());
        let unfit = if purpose == Purpose::Encrypt {
            "is not for encrypting, or only in a way that is not supported, such as Kyber"
        } else {
            "is not for signing"
        };
        if parts.is_empty() { Err(refusal(first_fault.as_deref().unwrap_or(unfit))) } else { Ok(parts) }
    }

    /// The end of the primary key, or of the last subkey for encrypting if that comes first.
    pub(super) fn expires(&self) -> Option<Timestamp> {
        let encrypting = self.subkeys().filter(|part| part.is_for(Purpose::Encrypt) && !part.is_revoked);
        let last = encrypting.map(|part| part.expires().unwrap_or(Timestamp::MAX)).max();
        self.primary()?.expires().into_iter().chain(last).min().filter(|end| *end != Timestamp::MAX)
    }

    pub(super) fn preferences(&self) -> Option<&Signature> {
        self.primary().map(|primary| primary.binding)
    }
}
