//! Partners' passwords.

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use filewright_base::{Error, Result, Secret, SecretField, Secrets};

use super::InboxLocation;

fn as_hash(stored: &Secret) -> Option<PasswordHash> {
    PasswordHash::new(stored.expose()).ok().filter(|hash| hash.algorithm.starts_with("argon2"))
}

fn hash(password: &str) -> Result<Secret> {
    let hash: Result<PasswordHash, _> = Argon2::default().hash_password(password.as_bytes());
    hash.map(|hash| Secret::new(hash.to_string())).map_err(|error| Error::failed(error.to_string()))
}

/// `stored` is a hash, or a secret from the Library. It takes as long for a user who has none.
pub fn matches(stored: Option<&Secret>, given: &str) -> bool {
    match stored.and_then(as_hash) {
        Some(hash) => Argon2::default().verify_password(given.as_bytes(), &hash).is_ok(),
        None => hash(given).is_ok() && stored.is_some_and(|stored| stored.is(given)) && !given.is_empty(),
    }
}

impl InboxLocation {
    /// Puts a hash in the place of each password that is written out: the one in `old`, if that is still right.
    pub fn hash_passwords(&mut self, old: Option<&Self>, secrets: &dyn Secrets) -> Result<()> {
        for user in &mut self.users {
            let Some(SecretField::Literal(password)) = &mut user.password else { continue };
            if as_hash(password).is_none() {
                let before = old.and_then(|old| secrets.reveal(old.user(&user.name)?.password.as_ref()?).ok());
                let kept =
                    before.filter(|before| as_hash(before).is_some() && matches(Some(before), password.expose()));
                *password = kept.map_or_else(|| hash(password.expose()), Ok)?;
            }
        }
        Ok(())
    }
}
