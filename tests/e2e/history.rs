//! Reruns, the ledger, the automatic pause, settings and the audit log.

use filewright_rig::{Receiver, put, tree, until};
use serde_json::{Value, json};

use crate::app::{App, assert_says, watch, with};

fn filed(more: Value) -> Value {
    watch(
        "disk:/in",
        with(json!({"read": {"mode": "per_line"}, "archive": {"to": "/done/"}, "failed_to": "/failed/"}), more),
    )
}

#[test]
fn failed_lines_run_again_without_their_finished_steps_and_the_file_is_then_archived() {
    let (app, first, second) = (App::new(), Receiver::start(), Receiver::start());
    second.answer(|request| if request.body.contains('x') { 422 } else { 200 });
    put(app.disk.join("in/a.csv"), "id\n1\nx\nxx\n");
    let define = |mend: &str| {
        app.define(
            filed(json!({})),
            json!([first.step("data.id"), {"type": "transform", "expression": mend}, second.step("data")]),
        )
    };
    define("data.id");
    app.poll(1);
    assert_eq!(app.last_run()["steps"][2]["request"], "\"x\"", "the first line that failed");
    put(app.disk.join("in/a.csv"), "id\nnewer\n");
    define("$replace(data.id, 'x', '2', 1)");
    app.call(1, &["rerun", "1", "--failed"]);
    define("$replace(data.id, 'x', '3')");
    app.call(0, &["rerun", "2", "--failed"]);
    assert_eq!((first.count(), second.bodies()), (3, json!(["1", "x", "xx", "2", "2x", "33"])));
    assert_eq!(second.requests()[5].key(), second.requests()[2].key());
    assert_eq!(tree(&app.disk), ["done/a.csv=id\n1\nx\nxx\n", "in/a.csv=id\nnewer\n"]);
    assert_says(app.call(2, &["rerun", "3", "--failed"]).err, "no failed lines");
}

#[test]
fn a_whole_rerun_reads_the_kept_copy_with_new_keys_and_archives_nothing_twice() {
    let (app, receiver) = (App::new(), Receiver::start());
    let content = format!("id,pad\n1,{}\n", "x".repeat(300_000));
    put(app.disk.join("in/a.csv"), &content);
    app.define(filed(json!({})), json!([receiver.step("data.id")]));
    app.poll(0);
    app.call(0, &["rerun", "1"]);
    assert_eq!(tree(&app.disk), [format!("done/a.csv={content}")]);
    std::fs::remove_dir_all(app.disk.join("done")).unwrap();
    app.call(0, &["rerun", "2"]);
    assert_eq!((receiver.bodies(), tree(&app.disk)), (json!(["1", "1", "1"]), vec![]));
    assert_ne!(receiver.requests()[0].key(), receiver.requests()[1].key());
    let actions: Vec<Value> = app.json(&["audit"]).iter().rev().map(|entry| entry["action"].clone()).take(5).collect();
    assert_eq!(
        actions,
        [
            "location.saved",
            "automation.created",
            "automation.action.executed",
            "automation.execution.succeeded",
            "automation.execution.rerun"
        ]
    );
}

#[test]
fn the_lines_that_a_halt_left_undone_are_rerun_with_the_failed_ones() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|request| if request.body == "\"2\"" { 503 } else { 200 });
    put(app.disk.join("in/a.csv"), "id\n1\n2\n3\n");
    app.define(filed(json!({})), json!([with(receiver.step("data.id"), json!({"retries": 50}))]));
    let _serving = app.serve();
    until(|| receiver.count() >= 2);
    app.call(0, &["halt", "1"]);
    until(|| app.history("status") == json!(["halted"]));
    receiver.answer(|_| 200);
    app.call(0, &["rerun", "1", "--failed"]);
    assert_eq!(app.last_run()["lines"], json!({"total": 2, "succeeded": 2, "failed": 0}));
    assert_eq!(tree(&app.disk).len(), 1);
    assert!(app.disk.join("done/a.csv").exists());
}

#[test]
fn the_ledger_says_why_and_a_file_can_be_processed_again() {
    let (app, receiver) = (App::new(), Receiver::start());
    put(app.disk.join("in/early.csv"), "");
    app.define(
        watch("disk:/in", json!({"extensions": ["csv"], "existing": "ignore"})),
        json!([receiver.step("file.name")]),
    );
    app.poll(0);
    ["late.csv", "notes.txt"].iter().for_each(|name| drop(put(app.disk.join("in").join(name), "")));
    app.poll(0);
    let mut files: Vec<String> = app
        .json(&["files", "Job"])
        .iter()
        .map(|file| format!("{} {} {}", file["name"], file["state"], file["reason"]))
        .collect();
    files.sort();
    for (file, said) in
        files.iter().zip(["passed_over\" \"It was already there", "done", "passed_over\" \"Its extension"])
    {
        assert_says(file, said);
    }
    app.call(0, &["files", "Job", "--again", "/in/early.csv"]);
    app.call(0, &["files", "Job", "--again", "late.csv"]);
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["late.csv", "early.csv", "late.csv"]));
}

#[test]
fn ten_failures_in_a_row_pause_the_automation_and_keep_its_queue() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|_| 400);
    (0..13).for_each(|number| drop(put(app.disk.join(format!("in/{number}")), "")));
    app.define(watch("disk:/in", json!({})), json!([receiver.step("1")]));
    assert_says(app.poll(1), "is auto paused");
    assert_eq!(receiver.count(), 10);
    app.call(0, &["resume", "Job"]);
    app.poll(1);
    assert_eq!((receiver.count(), &app.summary()["state"]), (13, &json!("active")));
}

#[test]
fn the_master_switch_holds_everything_and_the_timeout_ends_a_run_that_hangs() {
    let (app, hanging, alerts) = (App::new(), Receiver::start(), Receiver::start());
    hanging.answer(|_| -> u16 {
        loop {
            std::thread::park();
        }
    });
    put(app.disk.join("in/a"), "");
    app.apply(0, json!([{"name": "Job", "trigger": watch("disk:/in", json!({})), "steps": [hanging.step("1")], "on_error": [alerts.step("error.step")]}]));
    assert_says(app.call(2, &["settings", "run_timout=1s"]).err, "did you mean `run_timeout`?");
    app.call(0, &["settings", "enabled=false", "run_timeout=1s"]);
    assert_says(app.poll(0), "paused");
    assert_says(app.call(0, &["export"]).out, "run_timeout: 1s");
    app.call(0, &["settings", "enabled=true"]);
    assert_says(app.poll(1), "took longer than `run_timeout`");
    assert_eq!(alerts.bodies(), json!(["timeout"]));
}

#[test]
fn a_rerun_follows_the_choices_that_led_to_a_finished_effect_and_steps_that_have_moved() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|_| 400);
    put(app.disk.join("in/a.csv"), "id\n7\n");
    let add =
        |path: &str| json!({"type": "write", "path": path, "content": "{{data.id}}@{{date.iso}};", "append": true});
    let once = json!({"type": "if", "condition": "$not(steps.inspect.exists)", "then": [add("/seen"), receiver.step("date.iso")]});
    let look = json!({"type": "inspect", "source": "/seen"});
    app.define(filed(json!({})), json!([look, once]));
    app.poll(1);
    receiver.answer(|_| 200);
    app.define(filed(json!({})), json!([add("/inserted"), look, once]));
    app.call(0, &["rerun", "1", "--failed"]);
    let line = format!("7@{};", receiver.bodies()[0].as_str().unwrap());
    assert_eq!(tree(&app.disk), ["done/a.csv=id\n7\n".to_owned(), format!("inserted={line}"), format!("seen={line}")]);
    assert_eq!(receiver.bodies()[1], receiver.bodies()[0]);
    assert_says(app.call(2, &["rerun", "1", "--failed"]).err, "run 2 has mended them");
}

#[test]
fn a_rerun_never_archives_another_file_of_the_same_size() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|_| 400);
    put(app.disk.join("in/a.csv"), "id\n1\n");
    app.define(filed(json!({})), json!([receiver.step("data.id")]));
    app.poll(1);
    receiver.answer(|_| 200);
    put(app.disk.join("failed/a.csv"), "id\n2\n");
    app.call(0, &["rerun", "1", "--failed"]);
    assert_eq!(tree(&app.disk), ["failed/a.csv=id\n2\n"]);
}
