//! The lock and the socket: one engine for a data folder, whichever programs come and go.

use std::sync::mpsc;

use filewright_rig::{Receiver, put, tree, until};
use serde_json::json;

use crate::app::{App, assert_says, watch};

/// Holds each answer until the returned sender is dropped.
fn hold_answers(receiver: &Receiver) -> mpsc::Sender<()> {
    let (release, released) = mpsc::channel();
    let released = std::sync::Mutex::new(released);
    receiver.answer(move |_| released.lock().unwrap().recv().map_or(200, |()| 200));
    release
}

#[test]
fn commands_at_once_share_the_work() {
    let (app, receiver) = (App::new(), Receiver::start());
    (0..60).for_each(|number| drop(put(app.disk.join(format!("in/{number}")), "")));
    app.define(watch("disk:/in", json!({"concurrency": 4})), json!([receiver.step("file.name")]));
    let polls = [(); 3].map(|()| app.start(&["poll", "Job"]));
    assert!(polls.into_iter().all(|mut poll| poll.0.wait().unwrap().success()));
    assert_eq!(receiver.count(), 60);
}

#[test]
fn a_command_whose_engine_is_killed_takes_over_and_starts_nothing_twice() {
    let (app, receiver) = (App::new(), Receiver::start());
    let release = hold_answers(&receiver);
    app.define(json!({"type": "manual"}), json!([receiver.step("1")]));
    let (serving, mut running) = (app.serve(), app.start(&["run", "Job"]));
    until(|| receiver.count() == 1);
    drop((serving, release));
    assert!(running.0.wait().unwrap().success());
    assert_eq!(app.history("status"), json!(["succeeded"]));
    assert_eq!(receiver.requests()[0].key(), receiver.requests()[1].key());
}

#[test]
fn serve_is_armed_through_another_programs_engine_and_then_takes_it_over() {
    let (app, slow, receiver) = (App::new(), Receiver::start(), Receiver::start());
    let release = hold_answers(&slow);
    let watcher = json!({"name": "Watcher", "trigger": watch("disk:/in", json!({"poll": "100ms"})), "steps": [receiver.step("file.name")]});
    app.apply(0, json!([{"name": "Job", "trigger": {"type": "manual"}, "steps": [slow.step("1")]}, watcher]));
    let mut running = app.start(&["run", "Job"]);
    until(|| slow.count() == 1);
    let _serving = app.serve();
    put(app.disk.join("in/during"), "");
    until(|| receiver.count() == 1);
    drop(release);
    assert!(running.0.wait().unwrap().success());
    put(app.disk.join("in/later"), "");
    until(|| receiver.count() == 2);
    assert_eq!(receiver.bodies(), json!(["during", "later"]));
}

#[test]
fn sigterm_lets_the_running_step_finish_and_the_rest_goes_on_later() {
    let (app, receiver) = (App::new(), Receiver::start());
    let release = hold_answers(&receiver);
    put(app.disk.join("in/a.csv"), "id\n1\n2\n3\n");
    app.define(watch("disk:/in", json!({"read": {"mode": "per_line"}})), json!([receiver.step("data.id")]));
    let mut serving = app.serve();
    until(|| receiver.count() == 1);
    serving.terminate();
    drop(release);
    assert!(serving.0.wait().unwrap().success());
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["1", "2", "3"]));
}

#[test]
fn a_pause_keeps_the_queue_and_run_now_ignores_it() {
    let (app, receiver) = (App::new(), Receiver::start());
    let release = hold_answers(&receiver);
    ["a", "b", "c"].iter().for_each(|name| drop(put(app.disk.join("in").join(name), "")));
    app.define(watch("disk:/in", json!({})), json!([receiver.step("file.name")]));
    let _serving = app.serve();
    until(|| receiver.count() == 1);
    app.call(0, &["pause", "Job"]);
    drop(release);
    until(|| app.history("status")[0] == "succeeded");
    assert_says(app.poll(0), "is paused");
    app.call(0, &["run", "Job", "--file", "/in/a"]);
    assert_eq!(app.history("status"), json!(["succeeded", "queued", "queued", "succeeded"]));
    std::fs::remove_file(app.disk.join("in/b")).unwrap();
    app.call(0, &["resume", "Job"]);
    until(|| app.history("status") == json!(["succeeded", "skipped", "succeeded", "succeeded"]));
    assert_eq!(receiver.bodies(), json!(["a", "a", "c"]));
}

#[test]
fn removing_an_automation_halts_its_run_and_keeps_its_files_and_history() {
    let (app, receiver) = (App::new(), Receiver::start());
    let release = hold_answers(&receiver);
    put(app.disk.join("in/a"), "1");
    app.define(watch("disk:/in", json!({})), json!([receiver.step("1"), {"type": "delete"}]));
    let mut polling = app.start(&["poll", "Job"]);
    until(|| receiver.count() == 1);
    app.call(0, &["remove", "Job"]);
    drop(release);
    polling.0.wait().unwrap();
    assert_eq!(
        (app.history("status"), tree(&app.disk), app.json(&["list"])),
        (json!(["halted"]), vec!["in/a=1".to_owned()], vec![])
    );
}

#[test]
fn a_data_folder_with_a_long_path_still_has_its_socket() {
    let mut app = App::new();
    app.home = app.home.join("deep".repeat(40));
    let _serving = app.serve();
    assert!(app.json(&["list"]).is_empty());
}

#[test]
fn a_queued_file_that_is_corrected_or_withdrawn_does_not_run_from_an_early_copy() {
    let (app, receiver) = (App::new(), Receiver::start());
    let release = hold_answers(&receiver);
    ["a", "b", "c"].iter().for_each(|name| drop(put(app.disk.join(format!("in/{name}.csv")), format!("id\n{name}\n"))));
    app.define(watch("disk:/in", json!({"read": {"mode": "per_line"}})), json!([receiver.step("data.id")]));
    let mut polling = app.start(&["poll", "Job"]);
    until(|| receiver.count() == 1);
    app.call(0, &["pause", "Job"]);
    drop(release);
    polling.0.wait().unwrap();
    put(app.disk.join("in/b.csv"), "id\ncorrected\n");
    std::fs::remove_file(app.disk.join("in/c.csv")).unwrap();
    app.call(0, &["resume", "Job"]);
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["a", "corrected"]));
}

#[test]
fn a_queue_outlasts_a_host_key_that_has_changed() {
    let ((mut app, server), receiver) = (App::with_server(), Receiver::start());
    let release = hold_answers(&receiver);
    (0..5).for_each(|number| drop(put(server.root.join(format!("in/{number}")), "")));
    let define = |app: &App| {
        app.define(watch("far:/in", json!({"archive": {"to": "/done/"}})), json!([receiver.step("file.name")]))
    };
    define(&app);
    let polling = app.start(&["poll", "Job"]);
    until(|| receiver.count() == 1);
    drop((polling, release));
    app.locations["far"]["host_key"] = format!("SHA256:{}", "B".repeat(43)).into();
    define(&app);
    app.poll(1);
    app.call(0, &["location", "trust", "far"]);
    app.poll(0);
    assert_eq!((app.history("status"), tree(&server.root.join("done")).len()), (json!(vec!["succeeded"; 5]), 5));
}

#[test]
fn a_run_that_is_going_keeps_its_own_secret_through_an_edit() {
    let (app, receiver) = (App::new(), Receiver::start());
    let release = hold_answers(&receiver);
    put(app.disk.join("in/a.csv"), "id\n1\n2\n");
    let step = |token: &str| json!([crate::app::with(receiver.step("1"), json!({"authorization": token}))]);
    app.define(watch("disk:/in", json!({"read": {"mode": "per_line"}})), step("old-token"));
    let mut polling = app.start(&["poll", "Job"]);
    until(|| receiver.count() == 1);
    app.define(watch("disk:/in", json!({"read": {"mode": "per_line"}})), step("new-token"));
    drop(release);
    assert!(polling.0.wait().unwrap().success());
    assert_eq!(receiver.requests()[1].headers["authorization"], "old-token");
}

#[test]
fn the_watcher_leaves_a_file_to_the_run_by_hand_that_has_it() {
    let (app, receiver) = (App::new(), Receiver::start());
    let release = hold_answers(&receiver);
    put(app.disk.join("in/a"), "");
    app.define(watch("disk:/in", json!({"archive": {"to": "/done/"}})), json!([receiver.step("1")]));
    let running = app.start(&["run", "Job", "--file", "/in/a"]);
    until(|| receiver.count() == 1);
    drop((running, release));
    app.poll(0);
    assert_eq!((app.history("started_by"), tree(&app.disk)), (json!(["manual"]), vec!["done/a=".to_owned()]));
}
