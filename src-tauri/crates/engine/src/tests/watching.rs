//! What a watcher does as time goes by.

use filewright_rig::put;

use super::*;
use crate::api::{PreviewFilter, RunStatus};

async fn statuses(bench: &Bench) -> Vec<RunStatus> {
    bench.runs().await.iter().map(|run| run.status).collect()
}

#[tokio::test]
async fn a_deadline_with_no_file_since_the_last_fails_one_run() {
    let mut bench = Bench::new();
    bench
        .define(json!({"type": "file", "folder": "disk:/in", "settle": "0s", "expect": {"by": "0 9 * * *"}}), json!([]))
        .await;
    // It is found only by the look that comes with the deadline.
    put(bench.disk.join("in/a"), "1");
    bench.pass(9 * 3600);
    bench.poll().await;
    assert_eq!(statuses(&bench).await, [RunStatus::Succeeded]);

    bench.restart().await;
    bench.pass(3 * 86_400);
    bench.arm();
    until(async || statuses(&bench).await == [RunStatus::Succeeded, RunStatus::Failed]).await;
    bench.poll().await;
    assert_eq!(bench.runs().await.pop().unwrap().error.unwrap(), "no file came to disk:/in by 09:00 on 2 January");
}

#[tokio::test]
async fn without_a_queue_the_files_of_one_look_run_and_a_later_one_is_skipped() {
    use RunStatus::{Skipped, Succeeded};
    let bench = Bench::new();
    bench
        .define(
            json!({"type": "file", "folder": "disk:/in", "settle": "0s", "queue": false}),
            json!([{"type": "delay", "for": "1h"}]),
        )
        .await;
    put(bench.disk.join("in/a"), "1");
    put(bench.disk.join("in/b"), "1");
    bench.poll().await;
    put(bench.disk.join("in/c"), "1");
    bench.poll().await;
    bench.pass(3601);
    bench.poll().await;
    assert_eq!(statuses(&bench).await, [Succeeded, Succeeded, Skipped]);
}

#[tokio::test]
async fn a_draft_shows_which_files_match_and_why_the_others_do_not() {
    let bench = Bench::new();
    bench.define(json!({"type": "manual"}), json!([])).await;
    ["a.csv", "b.csv", "a.txt"].iter().for_each(|name| drop(put(bench.disk.join("in").join(name), "1")));
    let trigger = json!({"type": "file", "folder": "disk:/in", "extensions": ["csv"], "filter": [{"field": "stem", "op": "is", "value": "a"}]});
    let preview = bench.client.call(PreviewFilter { automation: json!({"trigger": trigger}) }).await.unwrap();
    let mut told: Vec<String> = preview
        .files
        .iter()
        .map(|one| format!("{} {}", one.file.name, one.refusal.as_deref().unwrap_or("runs")))
        .collect();
    told.sort();
    assert_eq!(
        told,
        ["a.csv runs", "a.txt Its extension is not one of the trigger's.", "b.csv It fails the rule: stem is “a”."]
    );
}
