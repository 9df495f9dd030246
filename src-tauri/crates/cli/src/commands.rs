use std::io;
use std::path::{Path, PathBuf};

use filewright_base::{Error, Result, words};
use filewright_engine::api::{self, AutomationState, RunStatus};
use filewright_engine::model::Workspace;
use filewright_engine::{Client, Home};

use crate::arguments::{Arguments, Command, LocationCommand, SecretCommand, Window};
use crate::output::{self, Output, tell};
use crate::{Exit, library, progress, report, serve};

const LINES_IN_DRY_RUN: u64 = 10;
const BETWEEN_LOG_READS: std::time::Duration = std::time::Duration::from_millis(200);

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
        Command::Run { name, file, params, dry_run: true, .. } => {
            return dry_run(client, out, name, file, params).await;
        }
        Command::Rerun { id, failed } => {
            let id = client.call(api::Rerun { id, failed }).await?;
            return finish(client, out, id, Some(&client.call(api::ShowRun { id }).await?.run.automation)).await;
        }
        Command::Halt { id } => client.call(api::Halt { id }).await?,
        Command::Files { name, again: Some(path) } => {
            let since = jiff::Timestamp::now();
            client.call(api::ProcessAgain { name: name.clone(), path }).await?;
            return poll(client, out, name, Some(since)).await;
        }
        Command::Files { name, again: None } => {
            let listing = client.call(api::ListFiles { name, search: String::new(), limit: usize::MAX }).await?;
            listing.problem.iter().for_each(|problem| tell(&format!("warning: {problem}")));
            out.list(&listing.files, report::files)?;
        }
        Command::Log { id, follow } => log(client, out, id, follow).await?,
        Command::Audit { limit } => {
            out.list(&client.call(api::ListAudit { search: String::new(), before: None, limit }).await?, report::audit)?
        }
        Command::Settings { changes } => {
            let typed =
                |(name, value): (String, String)| (name, serde_json::from_str(&value).unwrap_or_else(|_| value.into()));
            let settings = serde_json::Value::Object(changes.into_iter().map(typed).collect());
            out.one(&client.call(api::SetSettings { settings }).await?, report::settings)?;
        }
        Command::Cron { expression, zone, window: Window { after, count } } => {
            out.one(
                &client.call(api::PreviewCron { expression, zone, after, count }).await?.upcoming,
                report::upcoming,
            )?;
        }
        Command::Next { name, window: Window { after, count } } => {
            out.one(&client.call(api::NextRuns { name, after, count }).await?, report::upcoming)?
        }
        Command::Eval { template, file, size, at, data } => {
            eval(client, out, template, api::Sample { file, size, at, data, ..Default::default() }).await?
        }
        Command::Run { name, file, event, params, dry_run: false } => {
            let id = client
                .call(api::StartRun { name: name.clone(), file, event, params: params.into_iter().collect() })
                .await?;
            return finish(client, out, id, Some(&name)).await;
        }
        Command::Poll { name } => return poll(client, out, name, None).await,
        Command::Read { file, options } => return crate::read::read(&file, options.as_deref()),
        Command::Serve { listen } => serve::serve(client, listen).await?,
        Command::Send { name, files } => return send(client, out, name, &files).await,
        Command::Backup { to, without_key } => {
            let file = client.call(api::BackUp { to: Some(std::path::absolute(to)?), with_key: !without_key }).await?;
            out.one(&serde_json::json!({"file": file}), |_| file.display().to_string())?;
            (!without_key).then(|| tell("It holds the key to your secrets, so keep it as safe as them."));
        }
        Command::Restore { file } => {
            Home::locate()?
                .restore(&file)?
                .iter()
                .for_each(|old| tell(&format!("What was there is now in {}.", old.display())));
            tell(
                "Restored, with every automation held. Files that ran since the backup and are still in their folders would \
                 run again: see `filewright files NAME`. Then go on with `filewright settings enabled=true`.",
            );
        }
        Command::Token { name } => {
            let token = client.call(api::MakeToken { name: name.clone() }).await?;
            out.one(&serde_json::json!({"token": token}), |_| token.clone())?;
            tell(&format!("With it in TOKEN: {}", client.call(api::GetEndpoint { name }).await?.curl));
        }
        Command::Runs { name, limit } => out
            .list(&client.call(api::ListRuns { automation: name, limit, ..Default::default() }).await?, report::runs)?,
        Command::Show { id } => out.one(&client.call(api::ShowRun { id }).await?, report::run)?,
        Command::Rotate { name } => {
            let secret = client.call(api::Rotate { name }).await?;
            out.one(&serde_json::json!({"secret": secret}), |_| secret.clone())?;
        }
        Command::Secret(SecretCommand::Set { name }) => library::set_secret(client, name).await?,
        Command::Key(command) => library::key(client, out, command).await?,
        Command::Script(command) => library::script(client, out, command).await?,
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
    let mut counts = vec![words::count(automations, "automation"), words::count(locations, "location")];
    counts.extend((!verdict.scripts.is_empty()).then(|| words::count(verdict.scripts.len() as u64, "script")));
    verdict.code.iter().for_each(|code| {
        tell(&format!("note: {} runs {}", code.place, if code.is_command { &code.text } else { "JavaScript" }))
    });
    tell(&format!("{verb} {}.", words::list(&counts, "and")));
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

async fn dry_run(
    client: &Client,
    out: Output,
    name: String,
    file: Option<String>,
    params: Vec<(String, String)>,
) -> Result<Exit> {
    let automation = serde_json::to_value(client.call(api::GetAutomation { name }).await?)?;
    let (file, params) = (file.map(|path| api::SampleFile::Path { path }), params.into_iter().collect());
    let report = client.call(api::DryRun { automation, file, params, first_line: 1, lines: LINES_IN_DRY_RUN }).await?;
    out.one(&report, report::dry_run)?;
    Ok(if report.error.is_some() { Exit::Failed } else { Exit::Done })
}

async fn log(client: &Client, out: Output, id: i64, follow: bool) -> Result<()> {
    let mut after = 0;
    loop {
        let log = client.call(api::ReadLog { id, after }).await?;
        log.lines.iter().try_for_each(|line| out.one(line, report::log_line))?;
        if !follow || log.is_finished {
            return Ok(());
        }
        after = log.lines.last().map_or(after, |line| line.number);
        tokio::time::sleep(BETWEEN_LOG_READS).await;
    }
}

async fn eval(client: &Client, out: Output, text: String, sample: api::Sample) -> Result<()> {
    let context = api::TemplateContext { automation: serde_json::Value::Null, step: None, sample };
    let tried =
        client.call(api::TryTemplate { text: text.clone(), kind: api::TemplateKind::Template, context }).await?;
    out.only_json(&tried)?;
    match tried {
        api::Tried { mistake: Some(mistake), .. } if !text.contains('\n') => {
            let marks = " ".repeat(mistake.start) + &"^".repeat((mistake.end - mistake.start).max(1));
            Err(Error::refused(format!("{mistake}\n  {text}\n  {marks}")))
        }
        api::Tried { mistake: Some(mistake), .. } => Err(mistake.into()),
        api::Tried { failure: Some(failure), .. } => Err(Error::failed(failure)),
        _ if out.json => Ok(()),
        api::Tried { result, .. } => output::print(&result.unwrap_or_default()),
    }
}

async fn poll(client: &Client, out: Output, name: String, since: Option<jiff::Timestamp>) -> Result<Exit> {
    let polled = progress::showing(client, Some(&name), client.call(api::Poll { name: name.clone(), since })).await?;
    out.only_json(&polled)?;
    if polled.state != AutomationState::Active {
        tell(&format!("`{name}` is {}, so nothing new was started.", report::word(&polled.state)));
    }
    let Some(error) = polled.last_error else { return Ok(Exit::Done) };
    tell(&format!("error: {} failed. The last: {error}", words::count(polled.failed.into(), "run")));
    Ok(Exit::Failed)
}

async fn send(client: &Client, out: Output, name: String, files: &[PathBuf]) -> Result<Exit> {
    let files = files
        .iter()
        .map(|file| Ok(api::FileToSend::Path { path: std::path::absolute(file)? }))
        .collect::<Result<_>>()?;
    let (ids, mut runs) = (client.call(api::SendFiles { name: name.clone(), files }).await?, Vec::new());
    progress::showing(client, Some(&name), client.call(api::Poll { name: name.clone(), since: None })).await?;
    for id in ids {
        runs.push(client.call(api::ShowRun { id }).await?.run);
    }
    out.list(&runs, report::runs)?;
    if runs.iter().any(|run| run.status == RunStatus::Queued) {
        tell(&format!("`{name}` is paused. The files are stored, and run when it is resumed."));
    }
    let ended_badly = |run: &&api::Run| run.finished_at.is_some() && run.status != RunStatus::Succeeded;
    let Some(run) = runs.iter().rfind(ended_badly) else { return Ok(Exit::Done) };
    tell(&format!("error: {}", run.error.as_deref().unwrap_or("the run was halted")));
    Ok(Exit::Failed)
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
