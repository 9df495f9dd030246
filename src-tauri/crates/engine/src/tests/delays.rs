//! A delay holds no worker, survives a restart, and ends on a halt.

use filewright_rig::{put, tree};

use super::*;
use crate::api::{GetAutomation, Halt, RunStatus, SaveAutomation, SetSettings, StepStatus};

fn watch(read: Option<Value>) -> Value {
    let mut trigger =
        json!({"type": "file", "folder": "/in", "settle": "0s", "poll": "1w", "archive": {"to": "/done/"}});
    trigger.as_object_mut().unwrap().extend(read.map(|read| ("read".to_owned(), read)));
    trigger
}

impl Bench {
    async fn all_are(&self, count: usize, status: RunStatus) {
        until(async || self.runs().await.iter().filter(|run| run.status == status).count() == count).await;
    }
}

#[tokio::test]
async fn waiting_runs_free_their_slot_and_go_on_in_order_after_a_restart() {
    let mut bench = Bench::new();
    (100..200).for_each(|name| drop(put(bench.disk.join(format!("in/{name}")), "")));
    let steps =
        json!([{"type": "copy", "to": "/out/"}, {"type": "delay", "for": "2d"}, bench.receiver.step("file.path")]);
    bench.define(watch(None), steps).await;
    bench.poll().await;
    bench.all_are(100, RunStatus::Waiting).await;
    assert_eq!(bench.runs().await[0].steps[1].status, StepStatus::Waiting);
    bench.restart().await;
    bench.arm();
    bench.pass(2 * 86_400 + 1);
    bench.all_are(100, RunStatus::Succeeded).await;
    assert_eq!(bench.receiver.bodies(), (100..200).map(|name| format!("out/{name}")).collect::<Value>());
    assert_eq!(bench.runs().await[0].steps[1].status, StepStatus::Succeeded);
}

#[tokio::test]
async fn a_delayed_line_keeps_its_place_among_those_in_flight() {
    let bench = Bench::new();
    put(bench.disk.join("in/a.csv"), "id\n1\n2\n3\n");
    let steps = json!([bench.receiver.step("data.id"), {"type": "delay", "for": "1h"}]);
    bench.define(watch(Some(json!({"mode": "per_line", "concurrency": 2}))), steps).await;
    for sent in [2, 3, 3] {
        bench.poll().await;
        assert_eq!(bench.receiver.count(), sent);
        bench.pass(3601);
    }
    assert_eq!((bench.runs().await[0].status, bench.runs().await[0].lines.succeeded), (RunStatus::Succeeded, 3));
}

#[tokio::test]
async fn a_halt_ends_a_delay_at_once_and_leaves_the_file() {
    for (read, delay, status) in
        [(None, "1d", RunStatus::Waiting), (Some(json!({"mode": "per_line"})), "30s", RunStatus::Running)]
    {
        let bench = Bench::new();
        put(bench.disk.join("in/a.csv"), "id\n1\n");
        bench.define(watch(read), json!([{"type": "delay", "for": delay}, {"type": "delete"}])).await;
        bench.arm();
        bench.all_are(1, status).await;
        bench.client.call(Halt { id: 1 }).await.unwrap();
        bench.all_are(1, RunStatus::Halted).await;
        assert_eq!(tree(&bench.disk), ["in/a.csv=id\n1\n"]);
    }
}

#[tokio::test]
async fn history_older_than_it_is_kept_goes_and_the_ledger_stays() {
    let bench = Bench::new();
    put(bench.disk.join("in/a.csv"), format!("id\n{}\n", "x".repeat(300_000)));
    bench
        .define(json!({"type": "file", "folder": "/in", "settle": "0s", "read": {}}), json!([bench.receiver.step("1")]))
        .await;
    bench.client.call(SetSettings { settings: json!({"keep_history": "7d"}) }).await.unwrap();
    for (days, kept) in [(0, 1), (6, 1), (2, 0), (1, 0)] {
        bench.pass(days * 86_400);
        bench.poll().await;
        assert_eq!((bench.runs().await.len(), tree(&bench.folder.path().join("home/copies")).len()), (kept, kept));
    }
    assert_eq!(bench.receiver.count(), 1);
}

#[tokio::test]
async fn a_delay_in_on_error_does_not_undo_the_failure() {
    let bench = Bench::new();
    put(bench.disk.join("in/a"), "");
    let obstacle = put(bench.disk.join("done"), "");
    bench.define(watch(None), json!([])).await;
    let mut automation =
        serde_json::to_value(bench.client.call(GetAutomation { name: "Job".to_owned() }).await.unwrap()).unwrap();
    automation["on_error"] = json!([{"type": "delay", "for": "1h"}, bench.receiver.step("error.step")]);
    bench.client.call(SaveAutomation { automation, replaces: Some("Job".to_owned()) }).await.unwrap();
    bench.poll().await;
    std::fs::remove_file(obstacle).unwrap();
    bench.pass(3601);
    bench.poll().await;
    assert_eq!((bench.runs().await[0].status, bench.receiver.bodies()), (RunStatus::Failed, json!(["archive"])));
}

#[tokio::test]
async fn an_edit_does_not_wait_for_the_runs_that_are_going() {
    let bench = Bench::new();
    let mut trigger = watch(Some(json!({"mode": "per_line"})));
    trigger["concurrency"] = 2.into();
    put(bench.disk.join("in/a.csv"), "id\n1\n");
    bench.define(trigger.clone(), json!([{"type": "delay", "for": "30s"}])).await;
    bench.arm();
    bench.all_are(1, RunStatus::Running).await;
    bench.define(trigger.clone(), json!([])).await;
    put(bench.disk.join("in/b.csv"), "id\n1\n");
    bench.define(trigger, json!([bench.receiver.step("1")])).await;
    bench.all_are(1, RunStatus::Succeeded).await;
    assert_eq!(bench.runs().await[0].status, RunStatus::Running);
}
