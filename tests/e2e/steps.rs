//! Steps in a chain, and the paths that they are given.

use filewright_rig::{put, tree};
use serde_json::json;

use crate::app::{App, assert_says, watch};

#[test]
fn steps_follow_the_file_and_the_history_shows_real_paths() {
    let (app, server) = App::with_server();
    put(app.disk.join("in/report.pdf"), "1");
    let steps = json!([
        {"type": "copy", "to": "far:/{{file.parent_folder}}/"},
        {"type": "move", "to": "/sent/{{file.basename}}-{{file.size}}{{file.suffix}}"},
        {"type": "copy", "to": "/never/", "enabled": false},
        {"type": "delete", "source": "trigger"},
        {"type": "delete", "source": "trigger"},
    ]);
    app.define(watch("disk:/in", json!({"archive": {"to": "/done/"}})), steps);
    app.poll(0);
    assert_eq!((tree(&app.disk), tree(&server.root)), (vec![], vec!["sent/report-1.pdf=1".to_owned()]));
    let run = app.last_run();
    assert_eq!([&run["steps"][1]["path"], &run["steps"][2]["status"]], ["far:/sent/report-1.pdf", "skipped"]);
}

#[test]
fn a_failure_stops_the_run_unless_it_is_allowed() {
    let app = App::new();
    put(app.disk.join("in/a"), "1");
    let after = json!({"type": "copy", "source": "/in/a", "to": "/out/"});
    assert_says(
        &app.perform(1, json!([{"type": "copy", "source": "/gone", "to": "/out/"}, after]))["error"],
        "cannot copy disk:/gone",
    );
    assert_eq!(tree(&app.disk), ["in/a=1"]);
    app.perform(0, json!([{"type": "copy", "source": "/gone", "to": "/out/", "allow_failure": true}, after]));
    assert_eq!(tree(&app.disk), ["in/a=1", "out/a=1"]);
}

#[test]
fn a_value_from_a_file_cannot_climb_change_location_or_widen_a_delete() {
    let (app, server) = App::with_server();
    put(app.disk.join("keep/precious"), "1");
    put(app.disk.join("in/a.csv"), "to,name\n/../x/,a\nfar:/x/,a\n/in/,\n/in/,.\n");
    let steps = json!([{"type": "copy", "to": "{{data.to}}"}, {"type": "delete", "source": "/keep/{{data.name}}"}]);
    app.define(watch("disk:/in", json!({"read": {"mode": "per_line"}})), steps);
    app.poll(1);
    assert_eq!(app.last_run()["lines"]["failed"], 4);
    assert!(tree(&app.disk).len() == 2 && tree(&server.root).is_empty());
}

#[test]
fn parameters_have_defaults_that_a_run_can_replace() {
    let app = App::new();
    put(app.disk.join("a"), "1");
    let steps = json!([{"type": "copy", "source": "disk:/a", "to": "/{{params.folder}}/{{params.number}}"}]);
    app.apply(0, json!([{"name": "Job", "params": {"folder": "usual", "number": 7}, "trigger": {"type": "manual"}, "steps": steps}]));
    app.call(0, &["run", "Job", "--param", "folder=today"]);
    assert_says(app.call(2, &["run", "Job", "--param", "foldr=x"]).err, "did you mean `folder`?");
    assert_eq!(tree(&app.disk), ["a=1", "today/7=1"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_keeps_its_bytes_in_paths_and_has_marks_elsewhere() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    let ((app, server), receiver) = (App::with_server(), filewright_rig::Receiver::start());
    put(server.root.join(OsStr::from_bytes(b"in/m\xe4rz.csv")), "1");
    let steps = json!([{"type": "copy", "to": "disk:/{{file.basename}}.bak"}, receiver.step("original_filename")]);
    app.define(watch("far:/in", json!({"archive": {"to": "/done/"}})), steps);
    app.poll(0);
    assert!(
        app.disk.join(OsStr::from_bytes(b"m\xe4rz.bak")).exists()
            && server.root.join(OsStr::from_bytes(b"done/m\xe4rz.csv")).exists()
    );
    assert_eq!(receiver.bodies(), json!(["m\u{fffd}rz.csv"]));
}
