//! Watching and copying on servers and buckets.

use std::fs;

use filewright_rig::{Ftpd, OddSftp, Oddity, Receiver, put, tree, until};
use serde_json::{Value, json};

use crate::app::{App, assert_says, watch};

#[test]
fn a_file_that_the_server_removes_as_it_is_read_runs_and_is_archived() {
    let (mut app, server, receiver) = (App::new(), OddSftp::start(Oddity::ReadOnce), Receiver::start());
    app.locations["far"] = server.location.clone();
    let trigger = watch("far:/in", json!({"read": {"mode": "per_line"}, "archive": {"to": "disk:/done/"}}));
    app.define(trigger, json!([receiver.step("data.id"), {"type": "copy", "to": "disk:/out/"}]));
    put(server.root.join("in/a.csv"), "id\n1\n");
    app.poll(0);
    assert_eq!(
        (receiver.bodies(), tree(&app.disk)),
        (json!(["1"]), vec!["done/a.csv=id\n1\n".to_owned(), "out/a.csv=id\n1\n".to_owned()])
    );
}

#[test]
fn files_are_picked_up_from_a_server_that_allows_one_connection() {
    let (mut app, server) = (App::new(), Ftpd::vsftpd("explicit", ""));
    server.allow(1);
    app.locations["far"] = server.location.clone();
    app.define(
        watch("far:/in", json!({"concurrency": 4, "archive": {"to": "/done/"}})),
        json!([{"type": "copy", "to": "/out/"}]),
    );
    (0..20).for_each(|number| drop(put(server.root.join(format!("in/{number}")), "1")));
    app.poll(0);
    assert_eq!(["in", "done", "out"].map(|folder| tree(&server.root.join(folder)).len()), [0, 20, 20]);
}

#[test]
fn a_bucket_is_watched_and_archived() {
    let (mut app, receiver) = (App::new(), Receiver::start());
    app.locations["bucket"] = filewright_rig::s3();
    app.perform(0, json!([{"type": "write", "path": "bucket:/in/redirect+b.csv", "content": "id\n1\n"}]));
    app.define(
        watch("bucket:/in", json!({"read": {}, "archive": {"to": "/done/"}})),
        json!([receiver.step("context.source")]),
    );
    app.poll(0);
    app.poll(0);
    let found = app.perform(0, json!([{"type": "find", "root": "bucket:/", "settle": "0s"}]));
    assert_says(&found["steps"][0]["result"], "/done/redirect+b.csv");
    assert_eq!(receiver.bodies(), json!(["CLOUD"]));
}

#[cfg(unix)]
#[test]
fn the_agents_key_logs_in() {
    let (mut app, server) = App::with_server();
    app.locations["far"]["private_key"] = Value::Null;
    app.apply(0, json!([]));
    // The agent ends with the command that it runs.
    let mut agent = std::process::Command::new("ssh-agent");
    agent
        .args(["sh", "-c", "ssh-add -q \"$0\" && \"$1\" location test far"])
        .arg(server.file("user"))
        .arg(env!("CARGO_BIN_EXE_filewright"));
    assert_says(filewright_rig::output(agent.env("FILEWRIGHT_HOME", &app.home)), "list");
    assert_says(app.call(1, &["location", "test", "far"]).err, "SSH agent");
}

#[test]
fn several_folder_copies_at_once_within_one_server_all_end() {
    let (app, server) = App::with_server();
    (0..70).for_each(|number| drop(put(server.root.join(format!("all/{number}")), "1")));
    ["a", "b", "c"].iter().for_each(|name| drop(put(app.disk.join("in").join(name), "1")));
    // The second finds each file there, and compares it.
    let copy = |id| json!({"type": "copy", "id": id, "source": "far:/all", "to": "far:/{{data.filename}}"});
    app.define(watch("disk:/in", json!({"concurrency": 3})), json!([copy("first"), copy("second")]));
    let _serving = app.serve();
    until(|| app.history("finished_at").as_array().unwrap().iter().filter(|time| !time.is_null()).count() == 3);
    assert_eq!(app.history("error"), json!([null, null, null]));
    assert_eq!(tree(&server.root).len(), 4 * 70);
}

#[test]
fn several_folder_copies_at_once_from_ftp_to_sftp_all_end() {
    let ((mut app, server), ftp) = (App::with_server(), Ftpd::proftpd());
    app.locations["old"] = ftp.location.clone();
    let text = |number: usize| "x".repeat(if number.is_multiple_of(4) { 1_100_000 } else { 1 });
    (0..40).for_each(|number| drop(put(ftp.root.join(format!("all/{number}")), text(number))));
    ["a", "b", "c"].iter().for_each(|name| drop(put(app.disk.join("in").join(name), "1")));
    let copy = json!({"type": "copy", "source": "old:/all", "to": "far:/{{data.filename}}"});
    app.define(watch("disk:/in", json!({"concurrency": 3})), json!([copy]));
    let _serving = app.serve();
    until(|| app.history("status") == json!(["succeeded", "succeeded", "succeeded"]));
    assert_eq!(tree(&server.root).len(), 3 * 40);
}

#[test]
fn a_file_that_was_archived_on_a_server_can_be_run_again() {
    let (app, _server) = App::with_server();
    put(app.disk.join("in/a"), "1");
    let copy = json!({"type": "copy", "to": "disk:/out/", "if_exists": "keep_both"});
    app.define(watch("disk:/in", json!({"archive": {"to": "far:/done/"}})), json!([copy]));
    app.poll(0);
    fs::remove_dir_all(app.disk.join("out")).unwrap();
    app.call(0, &["rerun", "1"]);
    assert_eq!(tree(&app.disk), ["out/a=1"]);
}
