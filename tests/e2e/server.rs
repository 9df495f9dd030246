//! What an operator sees of `serve`: its log, its health, its metrics, and `doctor`.

use std::process::Command;

use filewright_rig::{free_port, output, put, until};
use serde_json::{Value, json};

use crate::app::{App, assert_says, watch};

/// The body, and then the status.
fn get(port: &str, path: &str, header: &str) -> String {
    let mut curl = Command::new("curl");
    output(
        curl.args(["-s", "--noproxy", "*", "-w", "%{http_code}", "-H", header]).arg(format!("127.0.0.1:{port}{path}")),
    )
}

/// It fails on a file named `bad`.
fn define(app: &App) {
    let steps = json!([
        {"type": "if", "condition": "file.name = 'bad'", "then": [{"type": "fail", "message": "no\ngood"}]},
        {"type": "notify", "text": "got {{file.name}}"},
    ]);
    app.apply(
        0,
        json!([{"name": "A \"job\"", "trigger": watch("disk:/in", json!({"poll": "100ms"})), "steps": steps}]),
    );
}

#[test]
fn the_log_tells_of_each_run_and_problem_on_a_line_of_its_own() {
    for format in ["json", "text"] {
        let mut app = App::new();
        define(&app);
        let log = app.disk.join("log");
        app.wrapper = ["sh", "-c", "exec \"$@\" 2> \"$0\"", log.to_str().unwrap()].map(str::to_owned).into();
        let _serving = app.serve_with(&["--log", format]);
        let logged = |words: &str| {
            let find = || {
                std::fs::read_to_string(&log)
                    .unwrap()
                    .split_inclusive('\n')
                    .find(|line| line.contains(words) && line.ends_with('\n'))
                    .map(str::to_owned)
            };
            until(|| find().is_some());
            find().unwrap()
        };
        put(app.disk.join("bad"), "1");
        std::fs::rename(app.disk.join("bad"), app.disk.join("in/bad")).unwrap();
        let failed = logged("automation.execution.failed");
        match format {
            "text" => {
                assert_says(failed, "error   automation.execution.failed A \"job\": run 1: disk:/in/bad: no good")
            }
            _ => {
                let line: Value = serde_json::from_str(&failed).unwrap();
                assert_eq!(
                    json!([line["level"], line["run"], line["message"]]),
                    json!(["error", 1, "disk:/in/bad: no\ngood"])
                );
            }
        }
        put(app.disk.join("in/good"), "1");
        logged("got good");
        std::fs::rename(app.disk.join("in"), app.disk.join("away")).unwrap();
        assert_says(logged("automation.problem"), "warning");
        std::fs::rename(app.disk.join("away"), app.disk.join("in")).unwrap();
        logged("automation.problem.cleared");
    }
}

#[test]
fn metrics_count_runs_and_are_not_for_strangers() {
    let (app, port) = (App::new(), &free_port().to_string());
    define(&app);
    for name in ["a", "b", "bad"] {
        put(app.disk.join("in").join(name), "1");
    }
    app.call(1, &["poll", "A \"job\""]);
    let _serving = app.serve_with(&["--listen", port]);
    assert_eq!(get(port, "/healthz", "X-Forwarded-For: 192.0.2.1"), "ok\n200");
    let metrics = get(port, "/metrics", "");
    assert_says(&metrics, "\nfilewright_runs_total{automation=\"A \\\"job\\\"\",status=\"succeeded\"} 2\n");
    assert_says(&metrics, "status=\"failed\"} 1\n");
    assert_says(&metrics, "\nfilewright_runs_pending{automation=\"A \\\"job\\\"\"} 0\n");
    assert!(get(port, "/metrics", "X-Forwarded-For: 192.0.2.1").ends_with("401"));
    app.feed(0, &["secret", "set", "metrics-token"], "for-prometheus");
    assert!(get(port, "/metrics", "").ends_with("401"));
    assert!(get(port, "/metrics", "Authorization: Bearer for-prometheus").ends_with("200"));
}

#[test]
fn the_doctor_names_each_fault_and_what_to_do() {
    let (mut app, _server) = App::with_server();
    app.variables.push(("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", app.disk.join("no-bus").display())));
    app.variables.push(("DISPLAY", ":99".to_owned()));
    define(&app);
    let said = app.call(0, &["doctor"]).out;
    ["ok       Data folder", "ok       Keychain", "warning  Tray", "ok       Location far"]
        .iter()
        .for_each(|words| assert_says(&said, words));

    std::fs::remove_dir(app.disk.join("in")).unwrap();
    assert_says(app.call(0, &["doctor"]).out, &format!("Make {}", app.disk.join("in").display()));

    app.locations["new"] = app.locations["far"].clone();
    app.locations["new"].as_object_mut().unwrap().remove("host_key");
    app.locations["far"]["private_key"] = json!({"secret": "lost"});
    app.locations["disk"]["root"] = json!(app.disk.join("unmounted"));
    define(&app);
    let said = app.call(1, &["doctor"]).out;
    ["filewright location trust new", "filewright secret set lost", "is mounted"]
        .iter()
        .for_each(|words| assert_says(&said, words));

    std::fs::remove_file(app.home.join("master.key")).unwrap();
    assert_says(app.call(1, &["doctor"]).out, "error    Keychain");
    put(app.home.join("filewright.db"), "damaged");
    assert_says(app.call(1, &["doctor"]).out, "error    Data folder");
}
