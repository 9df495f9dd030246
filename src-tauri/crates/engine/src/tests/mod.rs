//! The engine on a clock that the tests move.

mod builder;
mod delays;
mod endurance;
mod fuzz;
mod listening;
pub mod probe;
mod schedules;
mod sweep;
mod waiting;
mod watching;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use filewright_base::Clock;
use filewright_rig::Receiver;
use jiff::SignedDuration;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::api::{Apply, AutomationSummary, ListAutomations, ListRuns, Run};
use crate::{Client, Home};

struct Bench {
    client: Arc<Client>,
    clock: Clock,
    receiver: Receiver,
    disk: PathBuf,
    folder: TempDir,
}

impl Bench {
    fn new() -> Self {
        let (folder, clock) = (TempDir::new().unwrap(), Clock::manual("2030-01-01T00:00:00Z".parse().unwrap()));
        let disk = folder.path().join("disk");
        std::fs::create_dir_all(disk.join("in")).unwrap();
        Self { client: client(&folder, &clock), clock, receiver: Receiver::start(), disk, folder }
    }

    async fn define(&self, trigger: Value, steps: Value) {
        let automation = json!({"name": "Job", "zone": "UTC", "location": "disk", "trigger": trigger, "steps": steps});
        let workspace = json!({"version": 1, "locations": {"disk": {"type": "local", "root": self.disk}}, "automations": [automation]});
        assert_eq!(
            self.client.call(Apply { text: workspace.to_string(), only_check: false }).await.unwrap().errors,
            []
        );
    }

    fn arm(&self) {
        let client = self.client.clone();
        tokio::spawn(async move { client.attach(None, drop).await });
    }

    async fn restart(&mut self) {
        self.client.close().await;
        self.client = client(&self.folder, &self.clock);
    }

    async fn poll(&self) {
        self.client.call(crate::api::Poll { name: "Job".to_owned(), since: None }).await.unwrap();
    }

    fn pass(&self, seconds: i64) {
        self.clock.shift(SignedDuration::from_secs(seconds));
    }

    /// Oldest first.
    async fn runs(&self) -> Vec<Run> {
        self.client.call(ListRuns { limit: 1000, ..ListRuns::default() }).await.unwrap().into_iter().rev().collect()
    }

    async fn summary(&self) -> AutomationSummary {
        self.client.call(ListAutomations {}).await.unwrap().remove(0)
    }
}

fn client(folder: &TempDir, clock: &Clock) -> Arc<Client> {
    Arc::new(Client::new(Home::at(&folder.path().join("home")).unwrap(), clock.clone()))
}

async fn until(holds: impl AsyncFn() -> bool) {
    let waiting = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), waiting).await.expect("it did not happen within a minute");
}
