use std::io::{self, IsTerminal};
use std::path::Path;

use filewright_base::{Error, Result, words};
use filewright_engine::Client;
use filewright_engine::api::{self, AutomationState, RunStatus};
use filewright_engine::model::Workspace;

use crate::arguments::{Arguments, Command, LocationCommand, SecretCommand};
use crate::output::{self, Output, tell};
use crate::{Exit, progress, report};

pub async fn perform(client: &Client, Arguments { command, json }: Arguments) -> Result<Exit> {
    let out = Output { json };
    match command {
        Command::Check { file } => return apply(client, out, &file, true).await,
        Command::Apply { file } => return apply(client, out, &file, false).await,
        Command::Export { name } => output::print(client.call(api::Export { name }).await?.trim_end())?,
        Command::Schema => {
            output::print(&if json { Workspace::schema().to_string() } else { format!("{:#}", Workspace::schema()) })?
        }
        Command::List => out.list(&client.call(api::ListAutomations {}).await?, report::automations)?,
        Command::Pause { name } => client.call(api::Pause { name }).await?,
        Command::Resume { name } => client.call(api::Resume { name }).await?,
        Command::Remove { name } => client.call(api::Remove { name }).await?,
        Command::Example => return finish(client, out, client.call(api::TryExample {}).await?, None).await,
        Command::Run { name, file, params } => {
            let id =
                client.call(api::StartRun { name: name.clone(), file, params: params.into_iter().collect() }).await?;
            return finish(client, out, id, Some(&name)).await;
        }
        Command::Poll { name } => return poll(client, out, name).await,
        Command::Serve => serve(client).await?,
        Command::Runs { name, limit } => {
            out.list(&client.call(api::ListRuns { automation: name, before: None, limit }).await?, report::runs)?
        }
        Command::Show { id } => out.one(&client.call(api::ShowRun { id }).await?, report::run)?,
        Command::Rotate { name } => {
            let secret = client.call(api::Rotate { name }).await?;
            out.one(&serde_json::json!({"secret": secret}), |_| secret.clone())?;
        }
        Command::Secret(SecretCommand::Set { name }) => {
            client.call(api::SetSecret { name, value: read_secret()? }).await?
        }
        Command::Location(LocationCommand::Test { name }) => return test_location(client, out, name).await,
        Command::Location(LocationCommand::Trust { name, fingerprint }) => {
            trust_location(client, name, fingerprint).await?
        }
    }
    Ok(Exit::Done)
}

async fn apply(client: &Client, out: Output, file: &Path, only_check: bool) -> Result<Exit> {
    let text = if file == "-" { io::read_to_string(io::stdin()) } else { std::fs::read_to_string(file) };
    let text = text.map_err(|error| Error::refused(format!("cannot read {}: {error}", file.display())))?;
    let verdict = client.call(api::Apply { text, only_check }).await?;
    out.only_json(&verdict)?;
    verdict.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    verdict.errors.iter().for_each(|error| tell(&format!("error: {error}")));
    if !verdict.errors.is_empty() {
        return Ok(Exit::Refused);
    }
    let (automations, locations) = (verdict.automations.len() as u64, verdict.locations.len() as u64);
    let verb = if only_check { "No mistakes in" } else { "Saved" };
    tell(&format!("{verb} {} and {}.", words::count(automations, "automation"), words::count(locations, "location")));
    Ok(Exit::Done)
}

async fn finish(client: &Client, out: Output, id: i64, automation: Option<&str>) -> Result<Exit> {
    let detail = progress::showing(client, automation, client.call(api::FinishRun { id })).await?;
    out.one(&detail, report::run)?;
    if detail.run.status == RunStatus::Succeeded {
        return Ok(Exit::Done);
    }
    tell(&format!("error: {}", detail.run.error.as_deref().unwrap_or("the run was halted")));
    Ok(Exit::Failed)
}

async fn poll(client: &Client, out: Output, name: String) -> Result<Exit> {
    let polled = progress::showing(client, Some(&name), client.call(api::Poll { name: name.clone() })).await?;
    out.only_json(&polled)?;
    if polled.state != AutomationState::Active {
        tell(&format!("`{name}` is {}, so nothing new was started.", report::word(&polled.state)));
    }
    let Some(error) = polled.last_error else { return Ok(Exit::Done) };
    tell(&format!("error: {} failed. The last: {error}", words::count(polled.failed.into(), "run")));
    Ok(Exit::Failed)
}

async fn serve(client: &Client) -> Result<()> {
    let mut stop = Signals::listen()?;
    let mut ready = Some("ready");
    tokio::select! {
        Err(error) = client.attach(|_| drop(ready.take().map(output::print))) => return Err(error),
        () = stop.next() => {}
    }
    // A second signal does not wait for the steps that are running. They go on at the next start.
    tokio::select! {
        () = client.close() => {}
        () = stop.next() => {}
    }
    Ok(())
}

/// Ctrl+C, and SIGTERM where there is one.
struct Signals(#[cfg(unix)] tokio::signal::unix::Signal);

impl Signals {
    fn listen() -> io::Result<Self> {
        Ok(Self(
            #[cfg(unix)]
            tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?,
        ))
    }

    async fn next(&mut self) {
        #[cfg(unix)]
        let terminated = self.0.recv();
        #[cfg(not(unix))]
        let terminated = std::future::pending::<()>();
        tokio::select! {
            _ = terminated => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    }
}

fn read_secret() -> Result<String> {
    if io::stdin().is_terminal() {
        tell("Paste the secret, then press Enter and Ctrl+D.");
    }
    let text =
        io::read_to_string(io::stdin()).map_err(|error| Error::refused(format!("cannot read the secret: {error}")))?;
    Ok(text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(&text).to_owned())
}

async fn test_location(client: &Client, out: Output, name: String) -> Result<Exit> {
    let trial = client.call(api::TestLocation { name }).await?;
    out.one(&trial, report::trial)?;
    let Some((error, stage)) = trial.error.zip(trial.stages.last()) else { return Ok(Exit::Done) };
    tell(&format!("error: the {} stage failed: {error}", report::word(stage)));
    Ok(Exit::Failed)
}

async fn trust_location(client: &Client, name: String, expected: Option<String>) -> Result<()> {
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
