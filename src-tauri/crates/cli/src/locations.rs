//! `filewright location`.

use filewright_base::{Error, Result};
use filewright_engine::{Client, api};

use crate::arguments::LocationCommand;
use crate::output::{Output, tell};
use crate::{Exit, report};

pub async fn perform(client: &Client, out: Output, command: LocationCommand) -> Result<Exit> {
    match command {
        LocationCommand::List => out.list(&client.call(api::ListLocations {}).await?, report::locations)?,
        LocationCommand::Remove { name } => client.call(api::RemoveLocation { name }).await?,
        LocationCommand::Test { name } => return test(client, out, name).await,
        LocationCommand::Trust { name, fingerprint } => trust(client, name, fingerprint).await?,
    }
    Ok(Exit::Done)
}

async fn test(client: &Client, out: Output, name: String) -> Result<Exit> {
    let trial = client.call(api::TestLocation { name }).await?;
    out.one(&trial, report::trial)?;
    let Some((error, stage)) = trial.error.zip(trial.stages.last()) else { return Ok(Exit::Done) };
    tell(&format!("error: the {} stage failed: {error}", report::word(stage)));
    Ok(Exit::Failed)
}

async fn trust(client: &Client, name: String, expected: Option<String>) -> Result<()> {
    let trial = client.call(api::TestLocation { name: name.clone() }).await?;
    let host_key = trial
        .host_key
        .ok_or_else(|| trial.error.unwrap_or_else(|| Error::refused(format!("`{name}` has no host key"))))?;
    if expected.is_some_and(|expected| expected != host_key) {
        return Err(Error::failed(format!("the server shows another key, {host_key}, so nothing was trusted")));
    }
    client.call(api::TrustLocation { name, host_key: host_key.clone() }).await?;
    tell(&format!("Trusted {host_key}"));
    Ok(())
}
