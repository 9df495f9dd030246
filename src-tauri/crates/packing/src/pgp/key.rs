use std::io::Read;

use filewright_base::{Error, Result, Secret};
use jiff::Timestamp;
use pgp::composed::{
    EncryptionCaps, KeyType, PublicOrSecret, SecretKeyParamsBuilder, SignedPublicKey, SignedSecretKey,
    SubkeyParamsBuilder,
};
use pgp::crypto::ecc_curve::ECCCurve;
use pgp::crypto::hash::HashAlgorithm;
use pgp::crypto::sym::SymmetricKeyAlgorithm;
use pgp::types::{CompressionAlgorithm, KeyDetails, Password};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::armor::{self, Block};
use super::validity::{Purpose, instant};

/// A public key, or a pair whose private half is unlocked.
pub struct Key {
    pub(super) name: String,
    pub(super) public: SignedPublicKey,
    secret: Option<SignedSecretKey>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "KeyAlgorithm")]
pub enum Algorithm {
    /// Of 3,072 bits. Every tool reads it.
    #[default]
    Rsa,
    Curve25519,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct KeyFacts {
    pub fingerprint: String,
    /// Its first user id.
    pub owner: String,
    pub is_private: bool,
    #[ts(as = "String")]
    pub created: Timestamp,
    /// When it can no longer be used.
    #[ts(as = "Option<String>")]
    pub expires: Option<Timestamp>,
    /// Why nothing can be encrypted to it, if so.
    pub problem: Option<String>,
}

impl Key {
    /// Armored or binary.
    pub fn read(name: &str, bytes: &[u8], passphrase: Option<&Secret>) -> Result<Self> {
        // The library's own error can quote the key.
        let unreadable = || {
            Error::refused(
                "this is no PGP key, is damaged, or is of a kind that cannot be read (Ed448, Kyber, secp256k1)",
            )
        };
        let keys_in = |from: &mut dyn Read| {
            PublicOrSecret::from_reader_many(from).and_then(|(keys, _)| keys.collect::<Result<Vec<_>, _>>())
        };
        let (mut found, mut rest) = (Vec::new(), bytes);
        if armor::is_binary(bytes) {
            found = keys_in(&mut rest).map_err(|_| unreadable())?;
        }
        while let Some(mut block) = Block::next_in(&mut rest)? {
            found.extend(keys_in(&mut block).map_err(|_| unreadable())?);
        }
        let mut keys = found
            .into_iter()
            .map(|key| match key {
                PublicOrSecret::Public(public) => Ok(Self { name: name.to_owned(), public, secret: None }),
                PublicOrSecret::Secret(secret) => Ok(Self::pair(name, unlocked(secret, passphrase)?)),
            })
            .collect::<Result<Vec<_>>>()?;
        keys.sort_by_key(|key| key.secret.is_some());
        let key = keys.pop().ok_or_else(unreadable)?;
        match keys.iter().all(|other| other.public.fingerprint() == key.public.fingerprint()) {
            true => Ok(key),
            false => Err(Error::refused(format!("this holds {} keys; export just one", keys.len() + 1))),
        }
    }

    fn pair(name: &str, secret: SignedSecretKey) -> Self {
        Self { name: name.to_owned(), public: secret.to_public_key(), secret: Some(secret) }
    }

    pub fn generate(name: &str, owner: &str, algorithm: Algorithm) -> Result<Self> {
        let (signing, encrypting) = match algorithm {
            Algorithm::Rsa => (KeyType::Rsa(3072), KeyType::Rsa(3072)),
            Algorithm::Curve25519 => (KeyType::Ed25519Legacy, KeyType::ECDH(ECCCurve::Curve25519Legacy)),
        };
        let subkey = SubkeyParamsBuilder::default().key_type(encrypting).can_encrypt(EncryptionCaps::All).build();
        let params = SecretKeyParamsBuilder::default()
            .key_type(signing)
            .can_certify(true)
            .can_sign(true)
            .primary_user_id(owner.to_owned())
            .preferred_symmetric_algorithms(vec![SymmetricKeyAlgorithm::AES256, SymmetricKeyAlgorithm::AES128].into())
            .preferred_hash_algorithms(vec![HashAlgorithm::Sha512, HashAlgorithm::Sha256].into())
            .preferred_compression_algorithms(vec![CompressionAlgorithm::ZLIB, CompressionAlgorithm::ZIP].into())
            .subkey(subkey.map_err(failure)?)
            .build();
        Ok(Self::pair(name, params.map_err(failure)?.generate(&mut rand::rng()).map_err(failure)?))
    }

    /// All of it, with no passphrase, for the vault.
    pub fn to_secret(&self) -> Result<Secret> {
        let pair = self.secret.as_ref().map(|secret| secret.to_armored_string(None.into()).map_err(failure));
        pair.unwrap_or_else(|| self.public_half()).map(Secret::new)
    }

    pub fn public_half(&self) -> Result<String> {
        self.public.to_armored_string(None.into()).map_err(failure)
    }

    pub(super) fn secret(&self) -> Result<&SignedSecretKey> {
        self.secret.as_ref().ok_or_else(|| Error::failed(format!("the key `{}` has only its public half", self.name)))
    }

    pub fn facts(&self, now: Timestamp) -> KeyFacts {
        let owner = self.public.details.users.first().map(|user| String::from_utf8_lossy(user.id.id()).into_owned());
        KeyFacts {
            fingerprint: format!("{:X}", self.public.fingerprint()),
            owner: owner.unwrap_or_default(),
            is_private: self.secret.is_some(),
            created: instant(self.public.created_at()),
            expires: self.expires(),
            problem: self.usable(Purpose::Encrypt, now).err().map(|error| error.message),
        }
    }
}

fn unlocked(mut key: SignedSecretKey, passphrase: Option<&Secret>) -> Result<SignedSecretKey> {
    let password = Password::from(passphrase.map_or("", Secret::expose));
    // GnuPG can export a stub in place of a primary key that is kept elsewhere.
    let primary = key.primary_key.remove_password(&password);
    let subkeys: Result<Vec<()>, _> =
        key.secret_subkeys.iter_mut().map(|subkey| subkey.key.remove_password(&password)).collect();
    match subkeys {
        Ok(opened) if primary.is_ok() || !opened.is_empty() => Ok(key),
        _ if passphrase.is_none() => Err(Error::refused("the key is locked; give its passphrase").at("passphrase")),
        _ => Err(Error::refused("this passphrase does not unlock the key").at("passphrase")),
    }
}

pub(super) fn failure(error: impl std::fmt::Display) -> Error {
    Error::failed(format!("PGP failed: {error}"))
}
