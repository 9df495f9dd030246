//! Files that are sent or announced.

use std::process::Command;

use filewright_rig::{Clamd, Receiver, certify, free_port, output, put, tree, until};
use serde_json::{Value, json};

use crate::app::{App, Running, assert_says, watch};

struct Listening {
    base: String,
    token: String,
    _serving: Running,
}

impl Listening {
    fn start(app: &App) -> Self {
        let (port, token) = (free_port().to_string(), app.call(0, &["token", "Job"]).out.trim().to_owned());
        Self { base: format!("http://127.0.0.1:{port}"), token, _serving: app.serve_with(&["--listen", &port]) }
    }

    /// The status and the answer.
    fn post(&self, path: &str, body: &str, more: &[&str]) -> (u16, Value) {
        let mut curl = Command::new("curl");
        curl.args([
            "-s",
            "--noproxy",
            "*",
            "-w",
            "\n%{http_code}",
            "--oauth2-bearer",
            &self.token,
            "--data-binary",
            body,
        ]);
        let said = output(curl.args(more).arg(format!("{}{path}", self.base)));
        let (answer, status) = said.rsplit_once('\n').unwrap();
        (status.parse().unwrap(), serde_json::from_str(answer).unwrap())
    }
}

fn large() -> String {
    "0123456789abcde\n".repeat(40_000)
}

#[test]
fn a_sent_file_is_read_copied_and_rerun_without_lying_in_any_folder() {
    let (app, receiver) = (App::new(), Receiver::start());
    let told = receiver.step("[context.source, file.path, file.size]");
    app.define(json!({"type": "upload", "extensions": ["csv"]}), json!([told, {"type": "move", "to": "/out/"}]));
    let files = [("a.csv", "id\n1\n".to_owned()), ("b.CSV", large()), ("c.txt", String::new())];
    let [small, big, wrong] = files.map(|(name, text)| put(app.disk.with_file_name(name), text).display().to_string());
    assert_says(app.call(2, &["send", "Job", &small, &wrong]).err, "`c.txt` is not a .csv file");
    assert_eq!(app.history("id"), json!([]));
    app.call(0, &["send", "Job", &small, &big]);
    assert_eq!(receiver.bodies(), json!([["DIRECT_UPLOAD", "a.csv", "5"], ["DIRECT_UPLOAD", "b.CSV", "640000"]]));
    std::fs::remove_dir_all(app.disk.join("out")).unwrap();
    ["1", "2"].iter().for_each(|run| drop(app.call(0, &["rerun", run])));
    assert!(tree(&app.disk) == ["out/a.csv=id\n1\n".to_owned(), format!("out/b.CSV={}", large())]);
}

#[test]
fn a_step_that_needs_a_folder_and_a_slug_that_is_taken_are_refused_on_saving() {
    let app = App::new();
    let sent = |name, step| json!({"name": name, "trigger": {"type": "upload"}, "steps": [step]});
    assert_says(app.apply(2, json!([sent("A", json!({"type": "zip"}))])), "lies in no folder; set `to`");
    assert_says(app.apply(2, json!([sent("A", json!({"type": "copy", "to": "/out/"}))])), "is in no location");
    app.apply(0, json!([sent("Daily orders", json!({"type": "notify"}))]));
    assert_says(app.call(0, &["export"]).out, "slug: daily-orders");
    assert_says(app.apply(2, json!([sent("daily ORDERS", json!({"type": "notify"}))])), "has the slug");
}

#[test]
fn an_upload_is_refused_for_its_token_name_size_or_wrapping() {
    let app = App::new();
    app.define(json!({"type": "upload", "extensions": ["csv"], "max_size": "300 KB"}), json!([]));
    let mut http = Listening::start(&app);
    let body = format!("@{}", put(app.disk.join("big"), large()).display());
    for (query, body, more, status) in [
        ("", "x", &[][..], 400),
        ("?name=..%2Fa.csv", "x", &[], 400),
        ("?name=a%0A.csv", "x", &[], 400),
        ("?name=a.txt", "x", &[], 415),
        ("?name=a.csv", "x", &["-H", "Content-Type: multipart/form-data; boundary=x"], 415),
        ("?name=a.csv", &body, &[], 413),
        ("?name=a.csv", &body, &["-H", "Transfer-Encoding: chunked"], 413),
    ] {
        assert_eq!(http.post(&format!("/triggers/job/files{query}"), body, more).0, status, "{query} {more:?}");
    }
    assert_eq!(http.post("/triggers/other/files?name=a.csv", "x", &[]).0, 401);
    let new = app.call(0, &["token", "Job"]).out.trim().to_owned();
    assert_eq!(http.post("/triggers/job/files?name=a.csv", "x", &[]).0, 401);
    assert_eq!((app.history("id"), tree(&app.home.join("scratch"))), (json!([]), vec![]));
    http.token = new;
    let once = || http.post("/triggers/job/files?name=a.csv", "x", &["-H", "Idempotency-Key: 7"]);
    assert_eq!([once(), once()], [(202, json!({"run": 1})), (202, json!({"run": 1}))]);
    assert_eq!(http.post("/openapi.json", "", &["-G"]).1["openapi"], "3.1.0");
}

#[test]
fn an_upload_that_was_answered_survives_a_kill() {
    let app = App::new();
    app.define(json!({"type": "upload"}), json!([{"type": "copy", "to": "/out/"}]));
    app.call(0, &["pause", "Job"]);
    let (http, big) = (Listening::start(&app), put(app.disk.with_file_name("big"), large()));
    assert_eq!(http.post("/triggers/job/files?name=a", "small", &[]).0, 202);
    assert_eq!(http.post("/triggers/job/files?name=b", &format!("@{}", big.display()), &[]).0, 202);
    drop(http);
    app.call(0, &["resume", "Job"]);
    app.poll(0);
    assert!(tree(&app.disk) == ["out/a=small".to_owned(), format!("out/b={}", large())]);
}

#[test]
fn the_settings_switch_https_on_and_off_and_a_taken_port_is_told() {
    let (app, port) = (App::new(), free_port());
    app.define(json!({"type": "upload"}), json!([]));
    let (mut http, [certificate, key]) = (Listening::start(&app), ["c.pem", "k.pem"].map(|name| app.disk.join(name)));
    certify(&certificate, &key);
    let [certificate, key] =
        [format!("tls_certificate={}", certificate.display()), format!("tls_key={}", key.display())];
    assert_says(app.call(2, &["settings", &certificate]).err, "needs its key");
    app.call(0, &["settings", &format!("listen={port}"), &certificate, &key]);
    http.base = format!("https://127.0.0.1:{port}");
    assert_eq!(http.post("/triggers/job/files?name=a", "x", &["-k"]).0, 202);
    app.call(0, &["settings", "listen="]);
    let _taken = std::net::TcpListener::bind(("127.0.0.1", port)).unwrap();
    assert_says(app.call(1, &["serve", "--listen", &port.to_string()]).err, "cannot listen on");
    app.call(0, &["settings", &format!("listen={port}")]);
    assert_says(&app.summary()["problem"], "cannot listen on");
}

#[test]
fn each_version_of_an_announced_file_runs_once_and_no_other_file_does() {
    let ((app, server), receiver) = (App::with_server(), Receiver::start());
    let filter = json!([{"field": "name", "op": "glob", "value": "*.csv"}]);
    app.define(
        json!({"type": "api", "folder": "far:/in", "filter": filter, "read": {"mode": "per_line"}}),
        json!([receiver.step("[data.id, context.source]")]),
    );
    ["in/deep/a.csv", "in/b.txt", "inner/c.csv"].iter().for_each(|path| drop(put(server.root.join(path), "id\n1\n")));
    let http = Listening::start(&app);
    let announce = |path: &str| http.post("/triggers/job", &json!({"path": path}).to_string(), &[]);
    for (path, status) in [
        ("/in/../inner/c.csv", 400),
        ("/inner/c.csv", 422),
        ("disk:/in/a.csv", 422),
        ("/in/b.txt", 422),
        ("/in/z.csv", 404),
    ] {
        assert_eq!(announce(path).0, status, "{path}");
    }
    assert_eq!([announce("/in/deep/a.csv").1, announce("/in/deep/a.csv").1], [json!({"run": 1}), json!({"run": 1})]);
    until(|| receiver.count() == 1);
    put(server.root.join("in/deep/a.csv"), "id\n22\n");
    announce("/in/deep/a.csv");
    until(|| receiver.count() == 2);
    assert_eq!(receiver.bodies(), json!([["1", "API"], ["22", "API"]]));
}

#[test]
fn a_duplicate_has_a_slug_of_its_own() {
    let app = App::new();
    app.define(json!({"type": "upload"}), json!([{"type": "notify"}]));
    app.call(0, &["duplicate", "Job"]);
    assert_says(app.call(0, &["export", "Job copy"]).out, "slug: job-copy");
}

#[test]
fn an_announced_file_runs_though_a_watcher_takes_it_first() {
    let app = App::new();
    let steps = json!([{"type": "delay", "for": "1s"}, {"type": "copy", "to": "/out/"}]);
    let archiving = watch("disk:/in", json!({"archive": {"to": "/done/"}}));
    app.define(json!({"type": "api", "folder": "disk:/in"}), steps);
    put(app.disk.join("in/a"), "1");
    assert_eq!(Listening::start(&app).post("/triggers/job", r#"{"path": "/in/a"}"#, &[]).0, 202);
    app.apply(0, json!([{"name": "Taker", "trigger": archiving, "steps": [{"type": "notify"}]}]));
    app.call(0, &["poll", "Taker"]);
    let _serving = app.serve();
    until(|| app.history("status") == json!(["succeeded", "succeeded"]));
    assert_eq!(tree(&app.disk), ["done/a=1", "out/a=1"]);
}

#[test]
fn an_infected_file_raises_infected_and_one_that_was_not_scanned_fails() {
    let (clamd, receiver) = (Clamd::start(), Receiver::start());
    let app = App::new();
    let trigger = |events, scan: &Value| {
        watch("disk:/in", json!({"events": events, "scan": scan, "archive": {"to": "/done/"}, "failed_to": "/bad/"}))
    };
    app.define(
        trigger(json!(["created", "infected"]), &clamd.scans[0]),
        json!([receiver.step("[file.name, context.event, context.virus]")]),
    );
    put(app.disk.join("in/a"), "clean");
    put(app.disk.join("in/b"), Clamd::VIRUS);
    put(app.disk.join("in/c"), large());
    put(app.disk.join("in/d"), large().repeat(20));
    app.poll(1);
    assert_eq!(receiver.bodies(), json!([["a", "created"], ["b", "infected", "Test.Marker.UNOFFICIAL"]]));
    let errors = app.history("error");
    assert_says(&errors[2], "past a limit of clamd's");
    assert_says(&errors[3], "size limit exceeded");

    app.define(trigger(json!(["created"]), &clamd.scans[1]), json!([receiver.step("file.name")]));
    put(app.disk.join("in/e"), Clamd::VIRUS);
    app.poll(0);
    assert_eq!((app.last_run()["status"].clone(), receiver.count()), (json!("skipped"), 2));
    let names: Vec<String> = tree(&app.disk).iter().map(|file| file.split('=').next().unwrap().to_owned()).collect();
    assert_eq!(names, ["bad/b", "bad/c", "bad/d", "bad/e", "done/a"]);

    app.define(json!({"type": "upload", "scan": clamd.scans[0]}), json!([receiver.step("file.name")]));
    let file = app.disk.join("bad/e").display().to_string();
    assert_says(app.call(1, &["send", "Job", &file]).err, "is infected with");
    drop(clamd);
    assert_says(app.call(1, &["send", "Job", &file]).err, "was not scanned");
    assert_eq!(receiver.count(), 2);
}
