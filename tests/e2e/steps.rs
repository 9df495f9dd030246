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

#[test]
fn a_copy_can_add_to_a_file_and_empty_results_can_be_left_out() {
    let app = App::new();
    put(app.disk.join("a"), b"caf\xe9\n");
    put(app.disk.join("empty"), "");
    let add = json!({"type": "copy", "source": "/a", "to": "/out/all", "append": true});
    let copy = json!({"type": "copy", "source": "/empty", "to": "/out/", "skip_empty": true});
    app.perform(
        0,
        json!([add, add, copy, {"type": "convert", "from": "[]", "to": "/out/none.csv", "skip_empty": true}]),
    );
    assert_eq!(std::fs::read(app.disk.join("out/all")).unwrap(), b"caf\xe9\ncaf\xe9\n");
    assert_eq!(app.disk.join("out").read_dir().unwrap().count(), 1);
}

#[test]
fn a_size_that_is_not_known_chooses_no_branch() {
    let app = App::new();
    put(app.disk.join("a"), "12");
    let run = app.perform(
        1,
        json!([{"type": "copy", "source": "/a", "to": "/{{$number(file.size) > 1 ? 'large' : 'small'}}/"}]),
    );
    assert_says(&run["error"], "`inspect`");
}

#[test]
fn a_notice_after_a_delete_is_about_the_deleted_file() {
    let app = App::new();
    let run = app
        .perform(0, json!([{"type": "delete", "source": "/in/a"}, {"type": "notify", "text": "gone: {{file.name}}"}]));
    assert_says(&run["steps"][1]["result"], "gone: a");
}

#[test]
fn now_is_the_start_of_the_run() {
    let template = "{{$now()}} {{$now('[Y0001][M01][D01] [H01]', '+0100')}} {{$millis()}}";
    let said = App::new().call(0, &["eval", template, "--at", "2027-03-14T07:00:00Z"]).out;
    assert_eq!(said, "2027-03-14T07:00:00.000Z 20270314 08 1805007600000\n");
    assert_says(App::new().call(1, &["eval", "{{$now('[H01]', 'Europe/Berlin')}}"]).err, "as an offset");
}

#[test]
fn raw_text_can_be_taken_line_by_line() {
    let (app, receiver) = (App::new(), filewright_rig::Receiver::start());
    put(app.disk.join("in/a.log"), "one, \"1\r\n\r\n two\nthree");
    app.define(
        watch("disk:/in", json!({"read": {"format": "raw", "mode": "per_line"}})),
        json!([receiver.step("data.content")]),
    );
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["one, \"1", " two", "three"]));
}
