//! Proving who we are: by a key, a password, both in turn, or the agent's keys.

use std::sync::Arc;

use filewright_base::{Code, Error, Result, Secret, Secrets};
use russh::MethodKind;
use russh::client::{AuthResult, KeyboardInteractiveAuthResponse as Asked};
use russh::keys::agent::client::AgentClient;
use russh::keys::{Algorithm, HashAlg, PrivateKey, PrivateKeyWithHashAlg, decode_secret_key};

use super::SftpLocation;
use super::connect::Connection;
use crate::remote::lost;

/// Servers hang up after six failures.
const MOST_AGENT_KEYS: usize = 6;
const MOST_ROUNDS_OF_QUESTIONS: usize = 4;

struct Login<'a> {
    connection: &'a mut Connection,
    location: &'a SftpLocation,
}

pub async fn log_in(connection: &mut Connection, location: &SftpLocation, secrets: Arc<dyn Secrets>) -> Result<()> {
    let reveal = |field: &Option<_>| field.as_ref().map(|field| secrets.reveal(field)).transpose();
    let (mut login, mut tried) = (Login { connection, location }, Vec::new());
    if let Some(key) = reveal(&location.private_key)? {
        if login.by_key(unlock(key, reveal(&location.passphrase)?).await?).await? {
            return Ok(());
        }
        tried.push("key");
    }
    if let Some(password) = reveal(&location.password)? {
        if login.by_password(&password).await? {
            return Ok(());
        }
        tried.push("password");
    }
    if tried.is_empty() {
        if login.by_agent().await? {
            return Ok(());
        }
        tried.push("SSH agent's keys");
    }
    if login.connection.is_closed() {
        return Err(crate::remote::lost(format!(
            "it ended in the login with the {} of `{}`",
            tried.join(" or "),
            location.user
        )));
    }
    Err(Error::new(Code::Login, format!("the server did not accept the {} of `{}`", tried.join(" or "), location.user)))
}

/// Slow by design.
async fn unlock(key: Secret, passphrase: Option<Secret>) -> Result<PrivateKey> {
    let text = key.expose();
    let advice =
        if text.contains("DEK-Info: ") && !(text.contains("DEK-Info: AES-128-CBC") && text.contains("RSA PRIVATE")) {
            "it is locked in an old way; `ssh-keygen -p -f FILE` saves it anew"
        } else if text.contains("PUBLIC KEY") || text.starts_with("ssh-") || text.starts_with("ecdsa-") {
            "this is the public half; use the file without `.pub`"
        } else {
            "check it and its `passphrase`"
        };
    let decode = move || decode_secret_key(key.expose().trim(), passphrase.as_ref().map(Secret::expose));
    let decoded = tokio::task::spawn_blocking(decode).await?;
    decoded.map_err(|error| Error::new(Code::Login, format!("the private key cannot be read ({error}); {advice}")))
}

impl Login<'_> {
    /// A server that does not say what it takes is old enough to need SHA-1, if it is old at all.
    async fn hash_for(&self, algorithm: Algorithm) -> Result<Option<HashAlg>> {
        if !algorithm.is_rsa() {
            return Ok(None);
        }
        let best = self.connection.best_supported_rsa_hash().await.map_err(lost)?.flatten();
        Ok(best.or(Some(HashAlg::Sha256).filter(|_| !self.location.legacy_algorithms)))
    }

    async fn by_key(&mut self, key: PrivateKey) -> Result<bool> {
        let hash = self.hash_for(key.algorithm()).await?;
        let key = PrivateKeyWithHashAlg::new(Arc::new(key), hash);
        Ok(self.connection.authenticate_publickey(&self.location.user, key).await.map_err(lost)?.success())
    }

    async fn by_password(&mut self, password: &Secret) -> Result<bool> {
        let user = &self.location.user;
        match self.connection.authenticate_password(user, password.expose()).await.map_err(lost)? {
            AuthResult::Failure { remaining_methods, .. }
                if remaining_methods.contains(&MethodKind::KeyboardInteractive) => {}
            result => return Ok(result.success()),
        }
        let (mut asked, mut answer) =
            (self.connection.authenticate_keyboard_interactive_start(user, None).await.map_err(lost)?, Some(password));
        for _ in 0..MOST_ROUNDS_OF_QUESTIONS {
            let Asked::InfoRequest { prompts, .. } = asked else { break };
            // The password answers one hidden question, once. Another is a refusal, or asks for a code.
            let answers = match (&prompts[..], answer) {
                ([], _) => Vec::new(),
                ([only], Some(password)) if !only.echo => vec![password.expose().to_owned()],
                ([first, ..], _) => {
                    let question = first.prompt.trim();
                    return Err(Error::new(
                        Code::Login,
                        format!("the password was not enough: the server asks \"{question}\""),
                    ));
                }
            };
            answer = answer.filter(|_| answers.is_empty());
            asked = self.connection.authenticate_keyboard_interactive_respond(answers).await.map_err(lost)?;
        }
        Ok(matches!(asked, Asked::Success))
    }

    async fn by_agent(&mut self) -> Result<bool> {
        let unusable = |cause: &dyn std::fmt::Display| {
            Error::new(
                Code::Login,
                format!("there is no `private_key` or `password`, and the SSH agent failed ({cause})"),
            )
        };
        #[cfg(unix)]
        let agent = AgentClient::connect_env().await;
        #[cfg(windows)]
        let agent = AgentClient::connect_named_pipe(r"\\.\pipe\openssh-ssh-agent").await;
        let mut agent = agent.map_err(|error| unusable(&error))?;
        for identity in agent.request_identities().await.map_err(|error| unusable(&error))?.iter().take(MOST_AGENT_KEYS)
        {
            let key = identity.public_key().into_owned();
            let hash = self.hash_for(key.algorithm()).await?;
            let answer = self.connection.authenticate_publickey_with(&self.location.user, key, hash, &mut agent).await;
            if answer.map_err(|error| unusable(&error))?.success() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
