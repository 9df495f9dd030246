//! Secrets, sealed with AES-256-GCM under one master key.

pub mod master_key;

use std::collections::HashMap;
use std::sync::Arc;

use filewright_base::{Code, Error, RESERVED, Result, Secret, SecretField, Secrets};
use parking_lot::{Mutex, RwLock};
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::rand::{self, SystemRandom};

use crate::Home;
use crate::store::{Durability, Store, definitions};

pub fn signing_secret_name(automation: i64) -> String {
    format!("{RESERVED}signing/{automation}")
}

pub fn token_secret_name(automation: i64) -> String {
    format!("{RESERVED}token/{automation}")
}

pub fn key_secret_name(key: &str) -> String {
    format!("{RESERVED}key/{key}")
}

/// It holds the secret that it stands in for, and then the new one.
fn renewed_name(field: &SecretField) -> Option<String> {
    if let SecretField::Stored { secret } = field { Some(format!("{RESERVED}renewed/{secret}")) } else { None }
}

pub fn new_secret() -> Result<Secret> {
    Ok(Secret::new(hex::encode(random::<32>()?)))
}

fn random<const N: usize>() -> Result<[u8; N]> {
    let bytes =
        rand::generate(&SystemRandom::new()).map_err(|_| Error::failed("the system gives no random numbers"))?;
    Ok(rand::Random::expose(bytes))
}

pub struct Vault {
    home: Home,
    store: Arc<Store>,
    /// Fetched on first use, so that commands which need no secret never wait for the keychain.
    key: Mutex<Option<Arc<LessSafeKey>>>,
    sealed: RwLock<HashMap<String, Vec<u8>>>,
}

impl Vault {
    pub fn new(home: Home, store: Arc<Store>) -> Self {
        Self { home, store, key: Mutex::default(), sealed: RwLock::default() }
    }

    /// Takes on what the store holds.
    pub fn load(&self, sealed: HashMap<String, Vec<u8>>) {
        *self.sealed.write() = sealed;
    }

    /// Whether `load` would leave this secret as it is.
    pub fn would_keep(&self, name: &str, sealed: &HashMap<String, Vec<u8>>) -> bool {
        self.sealed.read().get(name) == sealed.get(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.sealed.read().contains_key(name)
    }

    /// Without the engine's own.
    pub fn names(&self) -> Vec<String> {
        self.sealed.read().keys().filter(|name| !name.starts_with(RESERVED)).cloned().collect()
    }

    pub fn key_names(&self) -> Vec<String> {
        let start = key_secret_name("");
        self.sealed.read().keys().filter_map(|name| name.strip_prefix(&start)).map(str::to_owned).collect()
    }

    /// Whether the master key can be had and opens what is stored. It makes none.
    pub fn verify(&self) -> Result<()> {
        let sealed = self.sealed.read().clone();
        sealed.into_iter().try_for_each(|(name, sealed)| self.unseal(&name, sealed).map(drop))
    }

    /// The next secret gets a new master key. The file of the old one moves to `aside`.
    pub fn begin_anew(&self, aside: &std::path::Path) -> Result<()> {
        let (mut key, file) = (self.key.lock(), self.home.join(master_key::FILE));
        file.exists().then(|| std::fs::rename(&file, aside)).transpose()?;
        (*key, *self.sealed.write()) = Default::default();
        Ok(())
    }

    pub fn unseal(&self, name: &str, sealed: Vec<u8>) -> Result<Secret> {
        open(&*self.key()?, name, sealed)
    }

    /// The nonce, then the sealed text. The name is bound in, so that secrets cannot be swapped in the database.
    pub fn seal(&self, name: &str, secret: &Secret) -> Result<Vec<u8>> {
        let (nonce, mut bytes) = (random::<NONCE_LEN>()?, secret.expose().as_bytes().to_vec());
        let sealed =
            self.key()?.seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::from(name), &mut bytes);
        sealed.map_err(|_| Error::failed("the secret is too large"))?;
        Ok([&nonce[..], &bytes].concat())
    }

    fn key(&self) -> Result<Arc<LessSafeKey>> {
        let mut key = self.key.lock();
        if let Some(key) = &*key {
            return Ok(key.clone());
        }
        let sample = self.sealed.read().iter().next().map(|(name, sealed)| (name.clone(), sealed.clone()));
        let bytes = master_key::load_or_make(&self.home, sample.is_none())?;
        let found = UnboundKey::new(&AES_256_GCM, &bytes).map(LessSafeKey::new).map_err(|_| wrong_key())?;
        // Nothing may be sealed under a key that does not open what is there.
        sample.map(|(name, sealed)| open(&found, &name, sealed)).transpose()?;
        Ok(key.insert(Arc::new(found)).clone())
    }
}

fn open(key: &LessSafeKey, name: &str, mut sealed: Vec<u8>) -> Result<Secret> {
    let (nonce, bytes) = sealed.split_first_chunk_mut().ok_or_else(wrong_key)?;
    let text =
        key.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::from(name), bytes).map_err(|_| wrong_key())?;
    Ok(Secret::new(String::from_utf8_lossy(text)))
}

fn wrong_key() -> Error {
    Error::new(
        Code::Store,
        "the master key does not open the stored secrets; bring back its master.key, or see `filewright doctor`",
    )
}

impl Secrets for Vault {
    fn named(&self, name: &str) -> Result<Secret> {
        let sealed = self.sealed.read().get(name).cloned();
        let sealed = sealed.ok_or_else(|| {
            Error::failed(format!(
                "there is no secret `{name}`; store it in the Library or with `filewright secret set`"
            ))
        })?;
        self.unseal(name, sealed)
    }

    fn newest(&self, field: &SecretField) -> Result<Secret> {
        let (own, renewed) = (self.reveal(field)?, renewed_name(field).and_then(|name| self.named(&name).ok()));
        let newest = renewed
            .and_then(|renewed| Some(Secret::new(renewed.expose().strip_prefix(own.expose())?.strip_prefix('\0')?)));
        Ok(newest.unwrap_or(own))
    }

    fn renew(&self, field: &SecretField, secret: Secret) -> Result<()> {
        let Some(name) = renewed_name(field) else { return Ok(()) };
        let sealed = self.seal(&name, &Secret::new([self.reveal(field)?.expose(), secret.expose()].join("\0")))?;
        self.sealed.write().insert(name.clone(), sealed.clone());
        self.store.write(Durability::Flushed, move |db| definitions::put_secret(db, &name, &sealed, false)).detach();
        Ok(())
    }
}
