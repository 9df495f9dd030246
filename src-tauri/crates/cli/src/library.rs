//! The commands for secrets, keys and saved scripts.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use filewright_base::{Error, Result};
use filewright_engine::Client;
use filewright_engine::api::{self, KeyAlgorithm, KeySummary};

use crate::arguments::{KeyCommand, ScriptCommand, SecretCommand};
use crate::output::{self, Output, tell};
use crate::report;

pub async fn secret(client: &Client, out: Output, command: SecretCommand) -> Result<()> {
    match command {
        SecretCommand::Set { name } => set_secret(client, name).await,
        SecretCommand::List => out.list(&client.call(api::ListSecrets {}).await?, report::secrets),
        SecretCommand::Reset => {
            let kept = client.call(api::ResetSecrets {}).await?;
            tell(&format!("The old secrets are in {}. `filewright doctor` names those to store anew.", kept.display()));
            tell("Signing secrets and the inbox's host key are new, and each HTTP token must be made again.");
            Ok(())
        }
        SecretCommand::Remove { name } => client.call(api::RemoveSecret { name }).await,
    }
}

async fn set_secret(client: &Client, name: String) -> Result<()> {
    if io::stdin().is_terminal() {
        tell("Paste the secret, then press Enter and Ctrl+D.");
    }
    let text =
        io::read_to_string(io::stdin()).map_err(|error| Error::refused(format!("cannot read the secret: {error}")))?;
    let value = text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(&text).to_owned();
    client.call(api::SetSecret { name, value }).await
}

pub async fn key(client: &Client, out: Output, command: KeyCommand) -> Result<()> {
    let saved = match command {
        KeyCommand::List => return out.list(&client.call(api::ListKeys {}).await?, report::keys),
        KeyCommand::Export { name } => return output::print(client.call(api::ExportKey { name }).await?.trim_end()),
        KeyCommand::Remove { name } => return client.call(api::RemoveKey { name }).await,
        KeyCommand::Generate { name, owner, curve25519 } => {
            let algorithm = if curve25519 { KeyAlgorithm::Curve25519 } else { KeyAlgorithm::Rsa };
            client.call(api::GenerateKey { name, owner, algorithm }).await?
        }
        KeyCommand::Import { name, file, passphrase, replace } => {
            let passphrase = passphrase.map(|secret| serde_json::json!({"secret": secret})).into();
            client
                .call(api::ImportKey { name, base64: BASE64_STANDARD.encode(read(&file)?), passphrase, replace })
                .await?
        }
    };
    saved.facts.iter().flat_map(|facts| &facts.problem).for_each(|problem| tell(&format!("warning: {problem}")));
    out.one(&saved, |saved: &KeySummary| report::keys(std::slice::from_ref(saved)))
}

fn read(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if file == "-" { io::stdin().read_to_end(&mut bytes).map(|_| bytes) } else { std::fs::read(file) };
    read.map_err(|error| Error::refused(format!("cannot read {}: {error}", file.display())))
}

pub async fn script(client: &Client, out: Output, command: ScriptCommand) -> Result<()> {
    match command {
        ScriptCommand::List => out.list(&client.call(api::ListScripts {}).await?, report::scripts),
        ScriptCommand::Remove { name } => client.call(api::RemoveScript { name }).await,
    }
}
