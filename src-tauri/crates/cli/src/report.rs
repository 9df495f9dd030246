//! Answers, as people read them.

use filewright_engine::api::{
    AuditEntry, AutomationSummary, DryReport, DryStep, Finding, KeySummary, Level, LineCounts, LocationSummary,
    LogLine, Recipe, Run, RunDetail, ScriptSummary, SecretSummary, SeenFile, Trial, Upcoming,
};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use crate::output::harmless;
use crate::table::{painted, table};

const FAILED_LINES_SHOWN: usize = 10;

/// An enum's name in the API, as words.
pub fn word(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('"', "").replace('_', " ")
}

pub fn automations(automations: &[AutomationSummary]) -> String {
    let row = |one: &AutomationSummary| {
        vec![one.name.clone(), word(&one.state), time(one.next_run), time(one.last_checked), one.trigger.clone()]
    };
    let problems = automations.iter().filter_map(|one| Some(format!("\n{}: {}", one.name, one.problem.as_ref()?)));
    table(&["NAME", "STATE", "NEXT RUN", "LAST LOOK", "TRIGGER"], automations.iter().map(row))
        + &harmless(&problems.collect::<String>())
}

pub fn recipes(recipes: &[Recipe]) -> String {
    table(&["NAME", "DOES"], recipes.iter().map(|own| vec![own.name.clone(), own.automation.description.clone()]))
}

pub fn findings(findings: &[Finding]) -> String {
    let lines = |Finding { subject, level, text, advice }: &Finding| {
        let state = if *level == Level::Info { "ok".to_owned() } else { word(level) };
        let advice = advice.as_ref().map(|advice| format!("\n{:9}{advice}", "")).unwrap_or_default();
        painted(&format!("{state:9}")) + &harmless(&format!("{subject}: {text}{advice}"))
    };
    findings.iter().map(lines).collect::<Vec<_>>().join("\n")
}

pub fn runs(runs: &[Run]) -> String {
    let row = |run: &Run| {
        let (started, file) = (time(run.started_at.or(Some(run.queued_at))), run.file.clone().unwrap_or_default());
        vec![
            run.id.to_string(),
            word(&run.status),
            started,
            run.automation.clone(),
            file,
            lines(run.lines).unwrap_or_default(),
        ]
    };
    table(&["ID", "STATUS", "STARTED", "AUTOMATION", "FILE", "LINES"], runs.iter().map(row))
}

pub fn run(RunDetail { run, failed_lines }: &RunDetail) -> String {
    let took = run.started_at.zip(run.finished_at).map(|(start, end)| format!("{:#}", end.duration_since(start)));
    let facts = [
        ("Started", run.started_at.map(|start| format!("{} ({})", time(Some(start)), word(&run.started_by)))),
        ("Planned", run.planned_at.map(|planned| time(Some(planned)))),
        ("Goes on", run.wakes_at.map(|wakes| time(Some(wakes)))),
        ("Took", took),
        ("File", run.file.clone()),
        ("Lines", lines(run.lines)),
        ("Moved to", run.moved_to.clone()),
        ("Error", run.error.clone()),
    ];
    let facts = facts.into_iter().filter_map(|(label, value)| Some(vec![label.to_owned(), value?]));
    let mut parts = vec![
        format!("Run {} of {}: {}", run.id, harmless(&run.automation), painted(&word(&run.status))),
        table(&[], facts),
    ];
    if !run.steps.is_empty() {
        let steps = run.steps.iter().map(|step| {
            let name =
                format!("{}{}", if step.on_error { "on_error: " } else { "" }, step.name.as_ref().unwrap_or(&step.id));
            vec![name, word(&step.status), step.error.clone().or(step.path.clone()).unwrap_or_default()]
        });
        parts.push(table(&["STEP", "STATUS", "PATH OR ERROR"], steps));
    }
    if !failed_lines.is_empty() {
        let failed = failed_lines
            .iter()
            .take(FAILED_LINES_SHOWN)
            .map(|failed| vec![failed.line.to_string(), failed.error.clone()]);
        parts.push(table(&["LINE", "ERROR"], failed));
    }
    parts.join("\n\n")
}

pub fn dry_run(report: &DryReport) -> String {
    let step = |DryStep { report, detail, is_unknown, .. }: &DryStep| {
        let status = if *is_unknown {
            "unknown".to_owned()
        } else {
            word(&report.status).replace("succeeded", "would run").replace("failed", "would fail")
        };
        let facts = [
            &report.path,
            &report.error,
            detail,
            &report.result.clone().filter(|_| report.path.is_none() && detail.is_none()),
        ];
        format!(
            "  {}: {status}{}",
            report.id,
            facts.into_iter().flatten().map(|fact| format!("\n    {fact}")).collect::<String>()
        )
    };
    let section = |title: String, steps: &[DryStep]| {
        std::iter::once(title).chain(steps.iter().map(step)).collect::<Vec<_>>().join("\n")
    };
    let title = |line: Option<u64>| {
        line.zip(report.lines).map_or_else(|| "Steps".to_owned(), |(line, lines)| format!("Line {line} of {lines}"))
    };
    let mut parts: Vec<String> =
        report.passes.iter().map(|pass| section(title(pass.sample.line), &pass.steps)).collect();
    parts.extend(report.error.as_ref().map(|error| section(format!("The run would fail: {error}"), &report.on_error)));
    parts.extend(report.moved_to.as_ref().map(|place| format!("The file would go to {place}")));
    harmless(&parts.join("\n\n"))
}

pub fn files(files: &[SeenFile]) -> String {
    let row = |seen: &SeenFile| {
        let (run, gone) = (
            seen.run.map(|run| run.to_string()).unwrap_or_default(),
            if seen.is_there { "" } else { " (gone from the folder)" },
        );
        vec![seen.file.name.clone(), word(&seen.state), run, format!("{}{gone}", seen.reason)]
    };
    table(&["FILE", "STATE", "RUN", "WHY"], files.iter().map(row))
}

pub fn log_line(line: &LogLine) -> String {
    format!("{}  {}  {}", time(Some(line.at)), painted(&format!("{:7}", word(&line.level))), harmless(&line.text))
}

pub fn audit(entries: &[AuditEntry]) -> String {
    let row = |entry: &AuditEntry| {
        vec![
            time(Some(entry.at)),
            entry.action.clone(),
            entry.subject.clone(),
            entry.run.map(|run| run.to_string()).unwrap_or_default(),
            entry.detail.clone(),
        ]
    };
    table(&["TIME", "ACTION", "SUBJECT", "RUN", "DETAIL"], entries.iter().map(row))
}

pub fn keys(keys: &[KeySummary]) -> String {
    let row = |KeySummary { name, facts, expires_soon, .. }: &KeySummary| {
        let Some(facts) = facts else { return vec![name.clone(), "not imported".to_owned()] };
        let expires = facts.expires.map_or_else(|| "never".to_owned(), |end| end.strftime("%Y-%m-%d").to_string());
        let (kind, mark) =
            (if facts.is_private { "private" } else { "public" }, if *expires_soon { " (!)" } else { "" });
        vec![name.clone(), kind.to_owned(), facts.fingerprint.clone(), expires + mark, facts.owner.clone()]
    };
    table(&["NAME", "KIND", "FINGERPRINT", "EXPIRES", "OWNER"], keys.iter().map(row))
}

pub fn secrets(secrets: &[SecretSummary]) -> String {
    let row = |secret: &SecretSummary| {
        let state = if secret.is_stored { "stored" } else { "missing" };
        vec![secret.name.clone(), state.to_owned(), secret.used_by.join(", ")]
    };
    table(&["NAME", "STATE", "USED BY"], secrets.iter().map(row))
}

pub fn locations(locations: &[LocationSummary]) -> String {
    let row = |LocationSummary { name, location, used_by }: &LocationSummary| {
        let fields = serde_json::to_value(location).unwrap_or_default();
        vec![name.clone(), word(&fields["type"]), location.whereabouts(), used_by.join(", ")]
    };
    table(&["NAME", "TYPE", "AT", "USED BY"], locations.iter().map(row))
}

pub fn scripts(scripts: &[ScriptSummary]) -> String {
    let row = |script: &ScriptSummary| vec![script.name.clone(), script.enabled.to_string(), script.used_by.join(", ")];
    table(&["NAME", "ENABLED", "USED BY"], scripts.iter().map(row))
}

pub fn settings(settings: &impl Serialize) -> String {
    let settings = serde_json::to_value(settings).unwrap_or_default();
    let shown = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    table(&[], settings.as_object().into_iter().flatten().map(|(name, value)| vec![name.clone(), shown(value)]))
}

pub fn upcoming(upcoming: &Upcoming) -> String {
    let row = |(time, note): (&Timestamp, &Option<String>)| {
        vec![
            time.to_zoned_datetime(TimeZone::system()).strftime("%a %Y-%m-%d %H:%M:%S %Z").to_string(),
            note.clone().unwrap_or_default(),
        ]
    };
    format!("{}\n\n{}", upcoming.description, table(&[], upcoming.next.iter().zip(&upcoming.notes).map(row)))
}

pub fn trial(trial: &Trial) -> String {
    let failed = trial.stages.last().filter(|_| trial.error.is_some());
    let stages = trial
        .stages
        .iter()
        .map(|stage| vec![word(stage), if Some(stage) == failed { "failed" } else { "ok" }.to_owned()]);
    table(&[], stages.chain(trial.host_key.iter().map(|key| vec!["host key".to_owned(), key.clone()])))
}

fn lines(LineCounts { total, succeeded, failed }: LineCounts) -> Option<String> {
    (total > 0).then(|| {
        format!(
            "{succeeded} of {total} succeeded{}",
            if failed > 0 { format!(", {failed} failed") } else { String::new() }
        )
    })
}

fn time(time: Option<Timestamp>) -> String {
    time.map_or_else(
        || "-".to_owned(),
        |time| time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S").to_string(),
    )
}
