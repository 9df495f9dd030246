//! The figures for Prometheus, in its text format.

use filewright_base::Result;

use crate::api::AutomationState;
use crate::engine::Engine;
use crate::store::totals::{self, Total};

pub const MEDIA_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

pub async fn render(engine: &Engine) -> Result<String> {
    let (ended, pending) = engine.store.read(|db| Ok((totals::ended(db)?, totals::pending(db)?))).await?;
    let catalog = engine.catalog();
    let by_status = |total: &Total| format!("{},status=\"{}\"", named(&total.automation), total.status);
    let automations = || catalog.automations.values();
    let families = [
        family("info", "gauge", "Its version.", [(format!("version=\"{}\"", env!("CARGO_PKG_VERSION")), 1)]),
        family("runs_total", "counter", "Runs that have ended.", ended.iter().map(|own| (by_status(own), own.runs))),
        family(
            "last_run_timestamp_seconds",
            "gauge",
            "When a run last ended that way.",
            ended.iter().filter(|own| own.runs > 0).map(|own| (by_status(own), own.last.as_second())),
        ),
        family(
            "runs_pending",
            "gauge",
            "Runs that are queued, running or waiting.",
            pending.iter().map(|(name, runs, _)| (named(name), *runs)),
        ),
        family(
            "automation_problem",
            "gauge",
            "1 while its source cannot be read.",
            pending.iter().map(|(name, _, has_problem)| (named(name), (*has_problem).into())),
        ),
        family(
            "automation_active",
            "gauge",
            "1 unless it is paused, or the master switch is off.",
            automations().map(|saved| (named(&saved.name), saved.is_active.into())),
        ),
        family(
            "automation_auto_paused",
            "gauge",
            "1 once it has paused itself after failed runs.",
            automations().map(|saved| (named(&saved.name), (saved.state == AutomationState::AutoPaused).into())),
        ),
    ];
    Ok(families.concat())
}

fn family(name: &str, kind: &str, help: &str, samples: impl IntoIterator<Item = (String, i64)>) -> String {
    let samples: String =
        samples.into_iter().map(|(labels, value)| format!("filewright_{name}{{{labels}}} {value}\n")).collect();
    format!("# HELP filewright_{name} {help}\n# TYPE filewright_{name} {kind}\n{samples}")
}

fn named(automation: &str) -> String {
    format!("automation=\"{}\"", automation.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}
