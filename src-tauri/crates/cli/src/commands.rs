use std::path::{Path, PathBuf};

use filewright_base::{Error, Result, words};
use filewright_engine::api::{self, AutomationState, RunStatus};
use filewright_engine::model::Workspace;
use filewright_engine::{Client, Home, Restored};

use crate::arguments::{Command, Window};
use crate::output::{self, Output, tell};
use crate::server_log::LogFormat;
use crate::{Exit, library, locations, progress, report, serve, workspace};

const LINES_IN_DRY_RUN: u64 = 10;
const BETWEEN_LOG_READS: std::time::Duration = std::time::Duration::from_millis(200);

pub async fn perform(client: &Client, out: Output, command: Command) -> Result<Exit> {
    match command {
        Command::Check { file } => return workspace::apply(client, out, workspace::text_of(&file)?, true).await,
        Command::Apply { file } => return workspace::apply(client, out, workspace::text_of(&file)?, false).await,
        Command::ImportCrontab { file, print } => return workspace::import_crontab(client, out, &file, print).await,
        Command::Recipes { name } => workspace::recipes(client, out, name).await?,
        Command::Doctor => return doctor(client, out).await,
        Command::Export { name } => output::print(client.call(api::Export { name }).await?.trim_end())?,
        Command::Schema => output::print(&if out.json {
            Workspace::schema().to_string()
        } else {
            format!("{:#}", Workspace::schema())
        })?,
        Command::List => {
            out.list(&client.call(api::ListAutomations {}).await?, report::automations)?;
            if !client.call(api::GetSettings {}).await?.is_enabled() {
                tell("warning: the master switch is off; turn it on with `filewright settings enabled=true`");
            }
        }
        Command::Pause { name } => client.call(api::Pause { name }).await?,
        Command::Resume { name } => client.call(api::Resume { name }).await?,
        Command::Remove { name } => client.call(api::Remove { name }).await?,
        Command::Duplicate { name } => {
            let name = client.call(api::Duplicate { name }).await?;
            out.one(&serde_json::json!({"name": name}), |_| output::harmless(&name))?
        }
        Command::Example => {
            let api::TriedExample { run, inbox } = client.call(api::TryExample {}).await?;
            let exit = finish(client, out, run, None).await;
            tell(&format!("\nNext, start `filewright serve` and put a CSV into {inbox}, or see `filewright recipes`."));
            return exit;
        }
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
        Command::Serve { listen, log } => {
            serve::serve(client, listen, log.unwrap_or(if out.json { LogFormat::Json } else { LogFormat::Text }))
                .await?
        }
        Command::Send { name, files } => return send(client, out, name, &files).await,
        Command::Backup { to, without_key } => {
            let file = client.call(api::BackUp { to: Some(std::path::absolute(to)?), with_key: !without_key }).await?;
            out.one(&serde_json::json!({"file": file}), |_| output::harmless(&file.to_string_lossy()))?;
            (!without_key).then(|| tell("It holds the key to your secrets, so keep it as safe as them."));
        }
        Command::Restore { file } => restore(client, &file).await?,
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
        Command::Secret(command) => library::secret(client, out, command).await?,
        Command::Key(command) => library::key(client, out, command).await?,
        Command::Script(command) => library::script(client, out, command).await?,
        Command::Location(command) => return locations::perform(client, out, command).await,
    }
    Ok(Exit::Done)
}

async fn restore(client: &Client, file: &Path) -> Result<()> {
    let Restored { replaced, unfinished } = Home::locate()?.restore(file)?;
    replaced.iter().for_each(|old| tell(&format!("What was there is now in {}.", old.display())));
    if !unfinished.is_empty() {
        let ids = words::shortened(&unfinished.iter().map(i64::to_string).collect::<Vec<_>>().join(", "), 200);
        tell(&format!(
            "warning: the backup holds {} unfinished: {ids}. Each that has ended since would repeat its work, unless you \
             `filewright halt` it.",
            words::count(unfinished.len() as u64, "run")
        ));
    }
    client.call(api::CheckSecrets {}).await.err().iter().for_each(|error| tell(&format!("warning: {error}")));
    tell(
        "Restored, with every automation held. Files that ran since the backup and are still in their folders would \
         run again: see `filewright files NAME`. Then go on with `filewright settings enabled=true`.",
    );
    Ok(())
}

async fn doctor(client: &Client, out: Output) -> Result<Exit> {
    let findings = client.call(api::Diagnose {}).await;
    show_findings(out, &findings.unwrap_or_else(|error| vec![api::Finding::of_unusable_folder(error)]))
}

pub fn show_findings(out: Output, findings: &[api::Finding]) -> Result<Exit> {
    out.list(findings, report::findings)?;
    Ok(if findings.iter().any(|finding| finding.level == api::Level::Error) { Exit::Failed } else { Exit::Done })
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
        if !follow || log.is_finished || output::reader_has_left() {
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
