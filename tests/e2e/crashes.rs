//! `kill -9`, at moments that the work itself chooses.

use std::collections::HashSet;
use std::time::Duration;

use filewright_rig::{Receiver, put, tree, until};
use serde_json::json;

use crate::app::{App, watch};

fn kill_when(app: &App, mut moment: impl FnMut() -> bool) {
    let mut polling = app.start(&["poll", "Job"]);
    until(|| moment() || polling.0.try_wait().unwrap().is_some());
}

#[test]
fn lines_go_on_after_a_kill_and_few_repeat() {
    const LINES: usize = 1200;
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|request| {
        std::thread::sleep(Duration::from_millis(2));
        if request.json()[0].as_str().unwrap().ends_with("77") { 400 } else { 200 }
    });
    put(app.disk.join("in/a.csv"), (0..LINES).fold("id\n".to_owned(), |text, id| format!("{text}{id}\n")));
    let trigger = watch("disk:/in", json!({"read": {"mode": "per_line", "concurrency": 4}, "failed_to": "/failed/"}));
    app.define(trigger, json!([receiver.step("[data.id, uuid, date.iso]")]));
    for sent in [100, 450, 800] {
        kill_when(&app, || receiver.count() > sent);
    }
    let _ = app.start(&["poll", "Job"]).0.wait();

    let requests = receiver.requests();
    let distinct: HashSet<_> = requests.iter().map(|request| (request.key(), &request.body)).collect();
    assert_eq!(distinct.len(), LINES, "a repeat has the same key and the same body");
    assert!(requests.len() <= LINES + 3 * (64 + 4), "{} requests", requests.len());
    assert_eq!(app.history("lines"), json!([{"total": LINES, "succeeded": LINES - 12, "failed": 12}]));
    assert_eq!(app.last_run()["failed_lines"].as_array().unwrap().len(), 12);
}

#[test]
fn each_file_is_moved_once_whenever_the_kill_comes() {
    let (app, server) = App::with_server();
    for number in 0..120 {
        put(app.disk.join(format!("in/{number}")), number.to_string().repeat(number * 20));
    }
    let before = tree(&app.disk.join("in"));
    app.define(
        watch("disk:/in", json!({"concurrency": 3})),
        json!([{"type": "move", "to": "far:/out/", "if_exists": "keep_both"}]),
    );
    for left in (10..120).rev().step_by(15) {
        kill_when(&app, || std::fs::read_dir(app.disk.join("in")).unwrap().count() < left);
    }
    app.poll(0);
    assert_eq!((tree(&server.root.join("out")), tree(&app.disk)), (before, vec![]));
    assert_eq!(app.history("status"), json!(vec!["succeeded"; 120]));
}

#[test]
fn a_run_keeps_the_revision_and_the_branch_that_it_began_with() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|request| if request.body == "\"old\"" { 503 } else { 200 });
    put(app.disk.join("in/a"), "1");
    let steps = json!([
        {"type": "move", "to": "/out/{{$random()}}/"},
        {"type": "if", "condition": "true", "then": [receiver.step("'old'")], "else": [receiver.step("'else'")]},
        {"type": "move", "to": "/last/"},
    ]);
    app.define(watch("disk:/in", json!({})), steps);
    kill_when(&app, || receiver.count() > 0);
    receiver.answer(|_| 200);
    app.define(watch("disk:/in", json!({})), json!([receiver.step("'new'")]));
    app.poll(0);
    assert!(receiver.requests().iter().all(|request| request.body == "\"old\""));
    assert_eq!(tree(&app.disk), ["last/a=1"]);
}
