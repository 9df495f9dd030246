//! What a power cut can take back is decided by the order of writes, flushes and deletions, as the system sees them.

use std::process::Command;

use filewright_rig::{PASSWORD, free_port, output, put, python, until};
use serde_json::json;

use crate::app::{App, watch};

const LOG_FLUSHED: &[&str] = &["fdatasync(", "filewright.db-wal>"];

fn trace(app: &mut App) {
    let calls = "trace=pwrite64,write,writev,sendto,fsync,fdatasync,rename,renameat,renameat2,unlink,unlinkat";
    let file = app.disk.with_file_name("trace").display().to_string();
    app.wrapper = ["strace", "-Dfqyz", "-s", "5000", "-e", calls, "-o", &file].map(Into::into).into();
}

/// Each call is the texts that its line holds. The last must not have come any earlier.
#[track_caller]
fn assert_order(app: &App, calls: &[&[&str]]) {
    let is = |line: &str, call: &[&str]| call.iter().all(|text| line.contains(text));
    let (last, read) = (calls[calls.len() - 1], || std::fs::read_to_string(app.disk.with_file_name("trace")).unwrap());
    until(|| read().lines().any(|line| is(line, last)));
    let trace = read();
    let mut before = trace.lines().take_while(|line| !is(line, last));
    for call in &calls[..calls.len() - 1] {
        assert!(before.any(|line| is(line, call)), "{call:?} is not in its place before {last:?}");
    }
}

fn one_file(trigger: serde_json::Value, step: serde_json::Value) -> App {
    let mut app = App::new();
    app.locations["twin"] = app.locations["disk"].clone();
    put(app.disk.join("in/a"), "x".repeat(300_000));
    put(app.disk.join("out/other"), "");
    app.define(watch("disk:/in", trigger), step);
    trace(&mut app);
    app.poll(0);
    app
}

#[test]
fn a_source_is_deleted_only_once_its_copy_and_the_journal_are_durable() {
    for app in [
        one_file(json!({}), json!([{"type": "move", "to": "twin:/out/"}])),
        one_file(json!({"archive": {"to": "twin:/out/"}, "read": {"format": "raw"}}), json!([])),
    ] {
        assert_order(
            &app,
            &[
                &["write(", "/out/.filewright-"],
                &["fsync(", "/out/.filewright-"],
                &["pwrite64(", "-wal>", "publishing"],
                LOG_FLUSHED,
                &["rename", ".filewright-", "\"a\""],
                &["fsync(", "/disk/out>"],
                &["unlink", "/disk/in>", "\"a\""],
            ],
        );
        assert_order(&app, &[&["pwrite64(", "-wal>", "publishing"], LOG_FLUSHED, &["rename", ".filewright-", "\"a\""]]);
    }
}

#[test]
fn a_rename_and_a_deletion_follow_their_flushed_intent() {
    let app = one_file(json!({}), json!([{"type": "move", "to": "/out/"}, {"type": "delete"}]));
    assert_order(&app, &[&["pwrite64(", "-wal>", "renaming"], LOG_FLUSHED, &["rename", "/disk/in>"]]);
    assert_order(
        &app,
        &[
            &["rename", "/disk/in>"],
            &["fsync(", "/disk/in>"],
            &["pwrite64(", "-wal>", "removing"],
            LOG_FLUSHED,
            &["unlink", "/disk/out>"],
        ],
    );
}

#[test]
fn an_upload_is_answered_only_once_it_is_durable() {
    let (mut app, [http, sftp]) = (App::new(), [free_port(), free_port()]);
    app.locations["inbox"] =
        json!({"type": "inbox", "root": app.disk, "listen": sftp, "users": [{"name": "acme", "password": PASSWORD}]});
    app.define(json!({"type": "upload"}), json!([]));
    let token = app.call(0, &["token", "Job"]).out;
    trace(&mut app);
    let (_serving, file) =
        (app.serve_with(&["--listen", &http.to_string()]), put(app.disk.join("a"), "x".repeat(300_000)));
    let url = format!("http://127.0.0.1:{http}/triggers/job/files?name=posted");
    output(
        Command::new("curl")
            .args(["-sf", "--noproxy", "*", "--oauth2-bearer", token.trim(), "-X", "POST", &url, "-T"])
            .arg(&file),
    );
    assert_order(
        &app,
        &[
            &["fsync(", "/scratch/"],
            &["rename", "/copies/1."],
            &["fsync(", "/copies>"],
            &["pwrite64(", "-wal>", "/posted"],
            LOG_FLUSHED,
            &["202 Accepted"],
        ],
    );

    let login = format!(
        "import paramiko\nssh = paramiko.Transport(('127.0.0.1', {sftp}))\nssh.connect(username='acme', password='{PASSWORD}')"
    );
    let upload = format!("{login}\nsftp = ssh.open_sftp_client()\nsftp.put({file:?}, 'put')\nsftp.remove('put')");
    output(Command::new(python()).args(["-c", &upload]));
    assert_order(
        &app,
        &[&["fsync(", "/.filewright-uploads/"], &["rename", "\"put\""], &["fsync(", "/acme>"], &["unlink", "\"put\""]],
    );
}
