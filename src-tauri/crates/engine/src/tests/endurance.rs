//! Long outages, jumping clocks, crowds and a year of use.

use std::sync::atomic::{AtomicBool, Ordering};

use filewright_rig::{put, setting, tree};
use rusqlite_migration::M;

use super::*;
use crate::api::{AutomationState, Rerun, RunStatus};
use crate::store;

const DAY: i64 = 86_400;

fn watch(folder: &str) -> Value {
    json!({"type": "file", "folder": folder, "settle": "0s"})
}

#[tokio::test]
async fn a_receiver_that_is_down_for_an_hour_gets_every_file_once_it_is_back() {
    for (retries, failures) in [(100, 0), (3, 10)] {
        let (bench, is_up) = (Bench::new(), Arc::new(AtomicBool::new(false)));
        let own = is_up.clone();
        bench.receiver.answer(move |_| if own.load(Ordering::SeqCst) { 200 } else { 503 });
        let mut hook = bench.receiver.step("file.name");
        hook["retries"] = retries.into();
        (10..25).for_each(|name| drop(put(bench.disk.join(format!("in/{name}")), "1")));
        bench.define(watch("disk:/in"), json!([hook])).await;
        bench.arm();
        for _ in 0..60 {
            tokio::time::sleep(Duration::from_millis(10)).await;
            bench.pass(60);
        }
        // With few retries it pauses itself, and keeps the rest in its queue.
        while failures > 0 && bench.summary().await.state != AutomationState::AutoPaused {
            bench.pass(1);
        }
        is_up.store(true, Ordering::SeqCst);
        let before = bench.receiver.count();
        bench.client.call(crate::api::Resume { name: "Job".to_owned() }).await.unwrap();
        while bench.runs().await.iter().any(|run| run.finished_at.is_none()) {
            bench.pass(1);
        }
        let failed: Vec<i64> =
            bench.runs().await.iter().filter(|run| run.status == RunStatus::Failed).map(|run| run.id).collect();
        assert_eq!(failed.len(), failures);
        for id in failed {
            let id = bench.client.call(Rerun { id, failed: false }).await.unwrap();
            bench.client.call(crate::api::FinishRun { id }).await.unwrap();
        }
        let names: std::collections::BTreeSet<_> =
            bench.receiver.requests()[before.saturating_sub(1)..].iter().map(|request| request.body.clone()).collect();
        assert_eq!(names.len(), 15);
    }
}

#[tokio::test]
async fn a_clock_that_jumps_either_way_runs_no_file_twice_and_strands_none() {
    let bench = Bench::new();
    let trigger = json!({"type": "file", "folder": "disk:/in", "poll": "1m"});
    bench.define(trigger, json!([bench.receiver.step("file.name")])).await;
    bench.arm();
    for (count, jump) in [(1, -400 * DAY), (2, 800 * DAY), (3, -400 * DAY), (4, 40 * DAY)] {
        put(bench.disk.join(format!("in/{count}")), "1");
        bench.pass(jump);
        until(async || {
            bench.pass(1);
            bench.receiver.count() >= count
        })
        .await;
    }
    bench.poll().await;
    assert_eq!(bench.receiver.bodies(), json!(["1", "2", "3", "4"]));
}

#[tokio::test]
async fn a_backlog_whose_runs_all_hang_starves_no_other_automation() {
    let bench = Bench::new();
    bench.receiver.answer(|_| 503);
    (0..300).for_each(|name| drop(put(bench.disk.join(format!("in/{name}")), "1")));
    bench
        .define(
            json!({"type": "file", "folder": "disk:/in", "settle": "0s", "concurrency": 256}),
            json!([bench.receiver.step("1")]),
        )
        .await;
    bench.arm();
    until(async || bench.receiver.count() >= 56).await;
    put(bench.disk.join("other/a"), "1");
    let text = json!({"version": 1, "automations": [{"name": "Other", "trigger": watch("disk:/other"), "steps": [{"type": "delete"}]}]});
    bench.client.call(Apply { text: text.to_string(), only_check: false }).await.unwrap();
    until(async || tree(&bench.disk.join("other")).is_empty()).await;
    assert_eq!(bench.receiver.count(), 56);
}

/// Each table's rows, the runs' copies, and the database's bytes.
async fn holdings(bench: &mut Bench) -> Vec<(String, u64)> {
    bench.restart().await;
    let home = bench.folder.path().join("home");
    let db = rusqlite::Connection::open(home.join(store::DATABASE)).unwrap();
    let mut tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    let count = |table: String| {
        (db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get::<_, u32>(0)).unwrap().into(), table)
    };
    let rows = tables.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).map(count);
    let files = [
        (tree(&home.join("copies")).len() as u64, "files".to_owned()),
        (home.join(store::DATABASE).metadata().unwrap().len() >> 16, "size".to_owned()),
    ];
    rows.chain(files).map(|(count, name)| (name, count)).collect()
}

#[tokio::test]
async fn over_a_year_nothing_keeps_growing_and_afterwards_the_database_shrinks() {
    let (mut bench, files) = (Bench::new(), setting("FILES_A_DAY", 2));
    let (mut quarters, folder) = (Vec::new(), bench.disk.join("in"));
    for day in 1..=364 {
        // Others take away what came and what was written, and the automation is edited each day.
        std::fs::remove_dir_all(&folder).unwrap();
        (0..files).for_each(|file| {
            drop(put(
                folder.join(format!("{day}-{file}")),
                "x".repeat(if file == 0 && day % 7 == 0 { 300_000 } else { 9000 }),
            ))
        });
        let trigger = json!({"type": "file", "folder": "disk:/in", "settle": "0s", "read": {"format": "raw"}});
        let steps = json!([{"type": "create", "path": "/in/{{file.name}}.seen"}, {"type": "notify", "text": format!("Day {day}")}]);
        bench.define(trigger, steps).await;
        bench.poll().await;
        bench.pass(DAY);
        if day % 91 == 0 {
            quarters.push(holdings(&mut bench).await);
        }
    }
    for ((name, early), (_, late)) in quarters[0].iter().zip(&quarters[3]) {
        assert!(*late <= early + early / 10 + 1, "{name} grew from {early} to {late}");
    }
    let oldest = bench.runs().await[0].id;
    bench.client.call(Rerun { id: oldest, failed: false }).await.unwrap();
    std::fs::remove_dir_all(&folder).and_then(|()| std::fs::create_dir(&folder)).unwrap();
    for _ in 0..3 {
        bench.poll().await;
        bench.pass(31 * DAY);
    }
    let left = holdings(&mut bench).await;
    assert!(left.iter().all(|(_, count)| *count <= 4), "{left:?}");
}

#[tokio::test]
async fn a_migration_is_preceded_by_a_backup_and_one_that_fails_changes_nothing() {
    let mut bench = Bench::new();
    bench.define(watch("disk:/in"), json!([])).await;
    bench.restart().await;
    let home = Home::at(&bench.folder.path().join("home")).unwrap();
    let migrate = |sql| store::open(&home, &[store::MIGRATIONS, &[M::up(sql)]].concat()).map(drop);
    assert!(migrate("DELETE FROM automations; not SQL").unwrap_err().message.contains("left as it is"));
    assert_eq!(bench.summary().await.name, "Job");
    bench.restart().await;
    migrate("DELETE FROM automations").unwrap();
    assert!(bench.client.call(ListAutomations {}).await.err().unwrap().message.contains("a newer Filewright"));
    home.restore(&std::fs::read_dir(home.join("backups")).unwrap().next().unwrap().unwrap().path()).unwrap();
    assert_eq!(bench.summary().await.name, "Job");
}
