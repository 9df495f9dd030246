//! A watched folder, its files' lines, and where the files go.

use std::fs::{self, File};
use std::time::{Duration, UNIX_EPOCH};

use filewright_rig::{Receiver, put, tree, until};
use serde_json::{Value, json};

use crate::app::{App, assert_says, watch, with};

fn by_line(more: Value) -> Value {
    with(json!({"read": {"mode": "per_line"}, "archive": {"to": "/done/"}, "failed_to": "/failed"}), more)
}

fn dated(path: std::path::PathBuf, seconds: u64) {
    File::options().write(true).open(path).unwrap().set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
}

#[test]
fn a_csv_on_sftp_is_posted_line_by_line_and_archived() {
    let ((app, server), receiver) = (App::with_server(), Receiver::start());
    put(server.root.join("in/Stock.CSV"), "sku;count\n001;4\n002;9\n");
    for other in ["notes.txt", ".hidden.csv", "next.csv.part"] {
        put(server.root.join("in").join(other), "");
    }
    app.define(
        watch("far:/in", by_line(json!({"extensions": [".csv"]}))),
        json!([receiver.step("[context.line, data, context.source]")]),
    );
    app.poll(0);
    assert_eq!(
        receiver.bodies(),
        json!([[1, {"sku": "001", "count": "4"}, "FTP_SFTP"], [2, {"sku": "002", "count": "9"}, "FTP_SFTP"]])
    );
    assert_eq!(
        tree(&server.root),
        ["done/Stock.CSV=sku;count\n001;4\n002;9\n", "in/.hidden.csv=", "in/next.csv.part=", "in/notes.txt="]
    );
    let run = app.last_run();
    assert_eq!(
        [&run["status"], &run["file"], &run["moved_to"]],
        ["succeeded", "far:/in/Stock.CSV", "far:/done/Stock.CSV"]
    );
    assert_eq!(run["steps"][0]["lines"], json!({"total": 2, "succeeded": 2, "failed": 0}));
    assert_eq!(server.log().matches("Accepted publickey").count(), 1);
}

#[test]
fn many_small_files_share_one_login() {
    let (app, server) = App::with_server();
    for number in 0..200 {
        put(server.root.join(format!("in/{number}.csv")), "id\n1\n");
    }
    let trigger = watch("far:/in", json!({"concurrency": 16, "archive": {"to": "/done/"}}));
    app.define(trigger, json!([{"type": "copy", "to": "disk:/out/"}]));
    app.poll(0);
    assert_eq!((tree(&app.disk).len(), tree(&server.root.join("done")).len()), (200, 200));
    assert_eq!(server.log().matches("Accepted publickey").count(), 1);
}

#[test]
fn a_large_download_needs_one_login() {
    let (app, server) = App::with_server();
    put(server.root.join("large"), "x".repeat(9 << 20));
    app.define(json!({"type": "manual"}), json!([{"type": "copy", "source": "far:/large", "to": "disk:/"}]));
    app.call(0, &["run", "Job"]);
    assert_eq!((tree(&app.disk).len(), server.log().matches("Accepted publickey").count()), (1, 1));
}

#[test]
fn what_a_lost_connection_leaves_goes_with_the_next_upload() {
    let (app, server) = App::with_server();
    std::fs::File::create(app.disk.join("large")).unwrap().set_len(2 << 30).unwrap();
    app.define(json!({"type": "manual"}), json!([{"type": "copy", "source": "/large", "to": "far:/"}]));
    let mut running = app.start(&["run", "Job"]);
    until(|| std::fs::read_dir(&server.root).unwrap().count() == 1);
    server.go_down();
    assert!(!running.0.wait().unwrap().success());
    server.come_back();
    app.perform(0, json!([{"type": "write", "path": "far:/small", "content": "1"}]));
    assert_eq!(tree(&server.root), ["small=1"]);
}

#[test]
fn a_file_that_does_not_parse_sends_nothing_and_reaches_on_error() {
    let (app, receiver) = (App::new(), Receiver::start());
    put(app.disk.join("in/a.csv"), "a,b\n1,2\n3,\"open\n");
    let trigger = watch("disk:/in", by_line(json!({})));
    app.apply(0, json!([{"name": "Job", "trigger": trigger, "steps": [receiver.step("data")], "on_error": [receiver.step("error")]}]));
    assert_says(app.poll(1), "line 3");
    assert_eq!(
        receiver.bodies(),
        json!([{"message": "cannot read a.csv: line 3 opens a quote that is never closed", "step": "read"}])
    );
    assert_eq!(tree(&app.disk), ["failed/a.csv=a,b\n1,2\n3,\"open\n"]);
}

#[test]
fn a_failed_line_is_kept_and_stops_no_other() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|request| if request.body == "\"2\"" { 422 } else { 200 });
    put(app.disk.join("in/a.csv"), "id\n1\n2\n3\n");
    app.define(watch("disk:/in", json!({"read": {"mode": "per_line"}})), json!([receiver.step("data.id")]));
    app.poll(1);
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["1", "2", "3"]));
    let run = app.last_run();
    assert_eq!(run["lines"], json!({"total": 3, "succeeded": 2, "failed": 1}));
    assert_eq!(run["failed_lines"][0]["record"], r#"{"id":"2"}"#);
    assert_says(&run["error"], "1 of 3 lines failed. Line 2: ");
}

#[test]
fn files_run_oldest_first_once_for_each_version() {
    let (app, receiver) = (App::new(), Receiver::start());
    app.define(watch("disk:/in", json!({"read": {}})), json!([receiver.step("data.content.id")]));
    for (name, seconds) in [("a", 300), ("c", 100), ("b", 100)] {
        dated(put(app.disk.join(format!("in/{name}.csv")), format!("id\n{name}\n")), seconds);
    }
    app.poll(0);
    dated(put(app.disk.join("in/a.csv"), "id\nA\n"), 1);
    app.poll(0);
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["b", "c", "a", "A"]));
}

#[test]
fn a_name_that_was_archived_is_new_when_it_comes_again_and_every_delivery_is_kept() {
    let (app, server) = App::with_server();
    app.define(watch("far:/in", json!({"archive": {"to": "/done/"}})), json!([]));
    for _ in 0..3 {
        dated(put(server.root.join("in/daily.csv"), "same"), 1000);
        app.poll(0);
    }
    assert_eq!(tree(&server.root), ["done/daily (2).csv=same", "done/daily (3).csv=same", "done/daily.csv=same"]);
}

#[test]
fn a_source_that_changes_during_its_run_stays_and_runs_again() {
    let ((app, server), receiver) = (App::with_server(), Receiver::start());
    let path = put(server.root.join("in/a.csv"), "id\nold\n");
    receiver.answer(move |request| {
        if request.body.contains("old") {
            put(&path, "id\nnewer\n");
        }
        200
    });
    app.define(watch("far:/in", by_line(json!({}))), json!([receiver.step("data.id")]));
    app.poll(0);
    assert_eq!(tree(&server.root), ["in/a.csv=id\nnewer\n"]);
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["old", "newer"]));
}

#[test]
fn a_source_that_is_gone_after_it_was_read_is_archived_from_the_copy() {
    let ((app, server), receiver) = (App::with_server(), Receiver::start());
    // Large enough for its copy to be on disk.
    let content = format!("id\n{}\n", "x".repeat(300_000));
    let path = put(server.root.join("in/a.csv"), &content);
    receiver.answer(move |_| fs::remove_file(&path).map_or(500, |()| 200));
    app.define(watch("far:/in", by_line(json!({}))), json!([receiver.step("1")]));
    app.poll(0);
    assert_eq!(tree(&server.root), [format!("done/a.csv={content}")]);
    assert!(matches!(&tree(&app.home.join("copies"))[..], [copy] if copy.ends_with(&content)));
}

#[test]
fn what_a_run_writes_into_a_watched_folder_starts_nothing() {
    let (app, server) = App::with_server();
    put(server.root.join("in/a"), "1");
    app.define(watch("far:/in", json!({})), json!([{"type": "copy", "to": "/in/copy-{{file.name}}"}]));
    app.poll(0);
    app.poll(0);
    assert_eq!(tree(&server.root), ["in/a=1", "in/copy-a=1"]);
}

#[test]
fn an_unknown_or_changed_host_key_stops_before_login_until_it_is_trusted() {
    let (mut app, server) = App::with_server();
    let real = server.location["host_key"].as_str().unwrap();
    put(server.root.join("in/a"), "1");
    for (pinned, cause) in
        [(Value::Null, "not yet trusted"), (format!("SHA256:{}", "B".repeat(43)).into(), "has changed")]
    {
        app.locations["far"]["host_key"] = pinned;
        app.define(watch("far:/in", json!({})), json!([{"type": "delete"}]));
        assert_says(app.poll(1), cause);
        assert_says(&app.summary()["problem"], real);
        assert_says(app.call(1, &["location", "test", "far"]).err, "the identity stage failed");
    }
    app.call(1, &["location", "trust", "far", "--fingerprint", "SHA256:other"]);
    assert!(!server.log().contains("publickey"), "{}", server.log());
    app.call(0, &["location", "trust", "far", "--fingerprint", real]);
    app.locations["far"]["host_key"] = Value::Null;
    app.define(watch("far:/in", json!({})), json!([{"type": "delete"}]));
    app.poll(0);
    assert!(tree(&server.root).is_empty() && app.summary()["problem"].is_null());
}

#[test]
fn a_server_that_goes_down_is_a_problem_that_clears_and_no_failed_run() {
    let ((app, server), receiver) = (App::with_server(), Receiver::start());
    let server = std::sync::Arc::new(server);
    let cut = server.clone();
    receiver.answer(move |_| {
        cut.go_down();
        200
    });
    put(server.root.join("in/a.csv"), "id\n1\n");
    app.define(watch("far:/in", by_line(json!({"poll": "100ms"}))), json!([receiver.step("data.id")]));
    let _serving = app.serve();
    until(|| app.summary()["problem"].is_string());
    server.come_back();
    until(|| app.history("status") == json!(["succeeded"]) && app.summary()["problem"].is_null());
    assert_eq!((receiver.count(), tree(&server.root)), (1, vec!["done/a.csv=id\n1\n".to_owned()]));
}

#[test]
fn the_example_runs_with_no_server() {
    let app = App::new();
    assert_says(app.call(0, &["example"]).out, "succeeded");
    let files = tree(&app.home.join("example"));
    assert!(files.len() == 2 && files[0].starts_with("archive/") && files[1].contains("(3 orders).csv"), "{files:?}");
}
