//! Each file runs once, when it is whole, and nothing that an automation does starts another.

use std::fs;
use std::io::Write;

use filewright_rig::{Receiver, put, tree, until};
use serde_json::{Value, json};

use crate::app::{App, assert_says, watch};

fn reporting(trigger: Value) -> (App, Receiver) {
    let (app, receiver) = (App::new(), Receiver::start());
    app.define(trigger, json!([receiver.step("original_path")]));
    (app, receiver)
}

fn reason(app: &App, name: &str) -> String {
    app.json(&["files", "Job"])
        .iter()
        .find(|file| file["name"] == name)
        .map(|file| file["reason"].to_string())
        .unwrap_or_default()
}

#[test]
fn all_rules_must_hold_and_a_value_may_be_a_template() {
    let filter = json!([
        {"field": "path", "op": "glob", "value": "/in/**/{{date.year}}*"},
        {"field": "size", "op": "less", "value": "1 KB"},
        {"field": "stem", "op": "matches", "value": "/-A$/i"},
    ]);
    let (app, receiver) = reporting(watch("disk:/in", json!({"recursive": true, "filter": filter})));
    let year = app.call(0, &["eval", "{{date.year}}"]).out.trim().to_owned();
    for (name, size) in
        [("x/y/Y-a.csv", 1), ("Y-b.csv", 1), ("Y-large-a.csv", 1024), ("1999-a.csv", 1), (".git/Y-a.csv", 1)]
    {
        put(app.disk.join("in").join(name.replace('Y', &year)), "x".repeat(size));
    }
    app.poll(0);
    assert_eq!(receiver.bodies(), json!([format!("in/x/y/{year}-a.csv")]));
    assert_says(reason(&app, &format!("{year}-large-a.csv")), "size is less than");
}

#[test]
fn a_rule_that_can_never_hold_is_refused() {
    for (field, op, value, cause) in [
        ("path", "starts_with", "in/", "starts with `/`"),
        ("size", "greater", "big", "no size"),
        ("name", "matches", "(", "regular"),
    ] {
        let trigger = watch("disk:/in", json!({"filter": [{"field": field, "op": op, "value": value}]}));
        let said = App::new().apply(2, json!([{"name": "Job", "trigger": trigger}]));
        assert_says(&said, "trigger.filter[0].value");
        assert_says(&said, cause);
    }
}

#[test]
fn a_marker_releases_one_version() {
    let (app, receiver) = reporting(watch("disk:/in", json!({"done_file": "{{file.basename}}.ok"})));
    put(app.disk.join("in/a.ok"), "");
    put(app.disk.join("in/a.csv"), "1");
    app.poll(0);
    put(app.disk.join("in/a.csv"), "22");
    app.poll(0);
    assert_eq!(receiver.count(), 1);
    put(app.disk.join("in/a.ok"), "again");
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["in/a.csv", "in/a.csv"]));
}

#[test]
fn a_marker_is_archived_or_removed_with_its_files() {
    let app = App::new();
    for (more, steps, left) in [
        (
            json!({"done_file": "READY", "archive": {"to": "/done/"}}),
            json!([]),
            &["done/READY=", "done/a=", "done/b="][..],
        ),
        (json!({"done_file": "READY"}), json!([{"type": "delete"}]), &[]),
    ] {
        let _ = fs::remove_dir_all(app.disk.join("done"));
        app.define(watch("disk:/in", more), steps);
        ["a", "b", "READY"].iter().for_each(|name| drop(put(app.disk.join("in").join(name), "")));
        app.poll(0);
        assert_eq!(tree(&app.disk), left);
    }
}

#[test]
fn a_deletion_runs_once_and_neither_an_archive_nor_a_rename_is_one() {
    let (app, receiver) = (App::new(), Receiver::start());
    let post = json!({"type": "webhook", "url": receiver.url, "local_network": true});
    app.apply(0, json!([
        {"name": "Job", "trigger": watch("disk:/in", json!({"events": ["deleted"], "read": {}})), "steps": [post]},
        {"name": "Taker", "trigger": watch("disk:/in", json!({"extensions": ["xml"], "archive": {"to": "/done/"}}))},
    ]));
    ["a.csv", "b.xml", "c.csv"].iter().for_each(|name| drop(put(app.disk.join("in").join(name), *name)));
    app.poll(0);
    app.call(0, &["poll", "Taker"]);
    fs::remove_file(app.disk.join("in/a.csv")).unwrap();
    fs::rename(app.disk.join("in/c.csv"), app.disk.join("in/d.csv")).unwrap();
    app.poll(0);
    app.poll(0);
    let told: Vec<Value> = receiver
        .requests()
        .iter()
        .map(|request| json!([request.json()["Topic"], request.json()["Data"]["Path"]]))
        .collect();
    assert_eq!(told, [json!(["file.deleted", "/in/a.csv"])]);
    app.call(0, &["run", "Job", "--file", "/in/never.csv"]);
}

#[test]
fn renaming_a_handled_file_is_no_arrival_and_renaming_into_the_filter_is() {
    let (app, receiver) = reporting(watch("disk:/in", json!({"extensions": ["csv"]})));
    let rename =
        |from: &str, to: &str| fs::rename(app.disk.join("in").join(from), app.disk.join("in").join(to)).unwrap();
    put(app.disk.join("in/a.csv"), "1");
    put(app.disk.join("in/b.uploading"), "2");
    app.poll(0);
    rename("a.csv", "a.1.csv");
    rename("b.uploading", "b.csv");
    put(app.disk.join("in/a.csv"), "3");
    app.poll(0);
    for (from, to) in [("a.csv", "a.bak"), ("a.bak", "a.csv")] {
        rename(from, to);
        app.poll(0);
    }
    assert_eq!(receiver.bodies(), json!(["in/a.csv", "in/b.csv", "in/a.csv"]));
}

#[test]
fn a_file_that_vanishes_and_comes_back_unchanged_does_not_run_again() {
    let (app, receiver) = reporting(watch("disk:/in", json!({})));
    let (file, away) = (put(app.disk.join("in/a"), "1"), app.disk.join("away"));
    for (from, to) in [(&file, &away), (&away, &file), (&file, &file)] {
        app.poll(0);
        fs::rename(from, to).unwrap();
    }
    assert_eq!(receiver.count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_share_that_is_no_longer_mounted_is_a_problem_and_no_deletion() {
    // A link stands in for the mount: it leads to another device, and then to an empty folder on this one.
    let (mut app, receiver, share) = (App::new(), Receiver::start(), tempfile::TempDir::new_in("/dev/shm").unwrap());
    let root = app.disk.join("share");
    let mount = |target: &std::path::Path| {
        let _ = fs::remove_file(&root);
        std::os::unix::fs::symlink(target, &root).unwrap();
    };
    app.locations["share"] = json!({"type": "local", "root": root});
    app.define(watch("share:/", json!({"events": ["created", "deleted"]})), json!([receiver.step("1")]));
    put(share.path().join("a"), "1");
    mount(share.path());
    app.poll(0);
    mount(&app.disk.join("in"));
    assert_says(app.poll(1), "mounted at /dev/shm");
    mount(share.path());
    app.poll(0);
    assert_eq!((receiver.count(), &app.summary()["problem"]), (1, &Value::Null));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_waits_while_it_is_open_and_a_rename_into_place_waits_for_nothing() {
    let (app, receiver) = reporting(watch("disk:/in", json!({"poll": "0 0 1 1 *"})));
    let mut file = fs::File::create(app.disk.join("in/a")).unwrap();
    file.write_all(b"half").unwrap();
    app.poll(0);
    let _serving = app.serve();
    until(|| reason(&app, "a").contains("open for writing"));
    assert_eq!(receiver.count(), 0);
    drop(file);
    until(|| receiver.count() == 1);

    app.define(
        watch("disk:/in", json!({"poll": "0 0 1 1 *", "settle": "1h"})),
        json!([receiver.step("original_path")]),
    );
    put(app.disk.join("in/slow"), "1");
    until(|| reason(&app, "slow").contains("hold still"));
    fs::rename(put(app.disk.join("in/b.part"), "2"), app.disk.join("in/b")).unwrap();
    until(|| receiver.count() == 2);
    assert_eq!(receiver.bodies(), json!(["in/a", "in/b"]));
}

#[test]
fn a_folder_fires_where_a_rule_asks_and_is_archived_whole() {
    let (app, filter) = (App::new(), json!([{"field": "type", "op": "is", "value": "Folder"}]));
    let steps = json!([{"type": "create", "path": "/in/made/deep/{{file.name}}"}]);
    app.define(watch("disk:/in", json!({"filter": filter, "archive": {"to": "/done/"}})), steps);
    put(app.disk.join("in/batch/a"), "1");
    put(app.disk.join("in/loose"), "2");
    app.poll(0);
    app.poll(0);
    assert_eq!(tree(&app.disk), ["done/batch/a=1", "in/loose=2", "in/made/deep/batch="]);
}

#[test]
fn what_is_written_through_another_location_or_in_place_starts_nothing() {
    let ((mut app, server), receiver) = (App::with_server(), Receiver::start());
    app.locations["far"]["direct_write"] = true.into();
    app.locations["near"] = json!({"type": "local", "root": server.root.join("in")});
    app.locations["bucket"] = filewright_rig::azure();
    let writes = ["far:/in/sub/a", "near:/b", "bucket:/in/c"].map(|path| {
        [
            json!({"type": "write", "path": path, "content": "1"}),
            json!({"type": "write", "path": format!("{path}.log"), "content": "1", "append": true}),
        ]
    });
    let watcher = |folder: &str| json!({"name": folder, "trigger": watch(folder, json!({"recursive": true})), "steps": [receiver.step("original_path")]});
    let folders = ["far:/in", "near:/", "bucket:/in"];
    app.apply(0, folders.map(watcher).to_vec().into());
    app.perform(0, writes.concat().into());
    put(server.root.join("in/theirs"), "1");
    folders.iter().for_each(|name| drop(app.call(0, &["poll", name])));
    assert_eq!(receiver.bodies(), json!(["in/theirs", "theirs"]));
}

#[test]
fn every_automation_that_matches_runs_though_one_takes_the_file() {
    for size in [1, 300_000] {
        let app = App::new();
        let taker = |name: &str| json!({"name": name, "trigger": watch("disk:/in", json!({"archive": {"to": format!("/{name}/")}}))});
        let copier = json!({"name": "Job", "trigger": watch("disk:/in", json!({})), "steps": [{"type": "copy", "to": "/copy/"}]});
        assert_says(app.apply(0, json!([taker("one"), taker("two"), copier])), "`two` and `one` can both move");
        put(app.disk.join("in/a"), "7".repeat(size));
        ["one", "two", "Job", "one", "two", "Job"].iter().for_each(|name| drop(app.call(0, &["poll", name])));
        assert!(tree(&app.disk) == ["copy", "one", "two"].map(|folder| format!("{folder}/a={}", "7".repeat(size))));
        assert_eq!(app.history("status"), json!(["succeeded", "succeeded", "succeeded"]));
    }
}

#[test]
fn what_was_in_subfolders_is_ignored_too_when_they_are_first_watched() {
    let (app, receiver) = reporting(watch("disk:/in", json!({"existing": "ignore"})));
    put(app.disk.join("in/sub/old"), "1");
    app.poll(0);
    put(app.disk.join("in/new"), "1");
    app.define(
        watch("disk:/in", json!({"existing": "ignore", "recursive": true})),
        json!([receiver.step("original_path")]),
    );
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["in/new"]));
}

#[test]
fn a_file_that_comes_into_a_folder_during_its_run_has_a_run_of_its_own() {
    let (app, receiver) = (App::new(), Receiver::start());
    put(app.disk.join("in/batch/a"), "1");
    let late = app.disk.join("in/batch/late");
    receiver
        .answer(move |_| fs::File::create_new(&late).and_then(|mut file| file.write_all(b"2")).map_or(200, |()| 201));
    let folders = json!({"filter": [{"field": "type", "op": "is", "value": "folder"}]});
    let (copy, delete) = (json!({"type": "copy", "to": "/out/"}), json!({"type": "delete", "source": "trigger"}));
    app.define(watch("disk:/in", folders), json!([copy, receiver.step("1"), delete]));
    assert_says(app.poll(1), "late came while the run was going");
    app.poll(0);
    assert_eq!(tree(&app.disk), ["out/batch/a=1", "out/batch/late=2"]);
}

#[test]
fn a_file_that_is_still_being_written_is_not_moved() {
    let app = App::new();
    let _writer = fs::File::create(app.disk.join("in/a")).unwrap();
    for source in ["/in/a", "/in"] {
        assert_says(
            &app.perform(1, json!([{"type": "move", "source": source, "to": "/out/"}]))["error"],
            "still writing",
        );
    }
}

#[test]
fn two_automations_that_move_the_same_files_both_get_each() {
    let app = App::new();
    let mover = |name: &str| json!({"name": name, "trigger": watch("disk:/in", json!({})), "steps": [{"type": "move", "to": format!("/{name}/")}]});
    app.apply(0, json!([mover("one"), mover("two")]));
    (0..30).for_each(|number| drop(put(app.disk.join(format!("in/{number}")), "x")));
    let _engine = app.serve();
    let count = |name: &str| fs::read_dir(app.disk.join(name)).map_or(0, Iterator::count);
    until(|| app.history("status").as_array().unwrap().iter().filter(|status| **status == "succeeded").count() == 60);
    assert_eq!((count("in"), count("one"), count("two")), (0, 30, 30));
}

#[test]
fn a_failed_file_runs_again_when_it_is_moved_back_and_the_ledger_tells_its_fate() {
    let app = App::new();
    put(app.disk.join("in/a"), "1");
    app.define(
        watch("disk:/in", json!({"recursive": true, "failed_to": "/in/failed/"})),
        json!([{"type": "fail", "message": "no good"}]),
    );
    app.poll(1);
    app.poll(0);
    assert_says(reason(&app, "a"), "no good");
    fs::rename(app.disk.join("in/failed/a"), app.disk.join("in/a")).unwrap();
    app.poll(1);
}

#[test]
fn a_file_that_is_renamed_before_a_step_had_it_runs_under_its_new_name() {
    let (app, receiver) = (App::new(), Receiver::start());
    let (old, new) = (put(app.disk.join("in/a"), "1"), app.disk.join("in/b"));
    receiver.answer(move |_| fs::rename(&old, &new).map_or(200, |()| 201));
    app.define(watch("disk:/in", json!({})), json!([receiver.step("1"), {"type": "copy", "to": "/out/"}]));
    app.poll(1);
    app.poll(0);
    assert_eq!(tree(&app.disk), ["in/b=1", "out/b=1"]);
}

#[test]
fn a_folder_that_is_made_later_has_nothing_to_ignore() {
    let (app, receiver) = reporting(watch("disk:/later", json!({"existing": "ignore"})));
    app.poll(1);
    put(app.disk.join("later/a"), "1");
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["later/a"]));
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_file_waits_behind_a_link_and_after_another_program_has_closed_it() {
    let (app, receiver) = reporting(watch("disk:/link", json!({})));
    std::os::unix::fs::symlink("in", app.disk.join("link")).unwrap();
    let writer = fs::File::create(app.disk.join("in/a")).unwrap();
    app.poll(0);
    let _serving = app.serve();
    until(|| reason(&app, "a").contains("open for writing"));
    put(app.disk.join("in/a"), "half");
    put(app.disk.join("in/b"), "whole");
    until(|| receiver.count() > 0);
    assert_eq!(receiver.bodies(), json!(["link/b"]));
    drop(writer);
    until(|| receiver.count() == 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_subfolder_that_cannot_be_listed_keeps_no_other_file_from_settling() {
    use std::os::unix::fs::PermissionsExt;
    let (mut app, receiver) = reporting(watch("disk:/in", json!({"recursive": true, "settle": "100ms"})));
    put(app.disk.join("in/a"), "1");
    fs::create_dir(app.disk.join("in/closed")).unwrap();
    fs::set_permissions(app.disk.join("in/closed"), fs::Permissions::from_mode(0o000)).unwrap();
    // There, even root is refused.
    app.wrapper = ["unshare", "--user", "--map-user=1"].map(Into::into).into();
    assert_says(app.poll(1), "closed");
    assert_eq!(receiver.bodies(), json!(["in/a"]));
}

#[test]
fn a_marker_that_cannot_be_worked_out_for_a_file_that_is_not_taken_holds_nothing_up() {
    let done_file = r"{{$match(file.name, /\d+/).match}}.ok";
    let (app, receiver) = reporting(watch("disk:/in", json!({"extensions": ["csv"], "done_file": done_file})));
    ["a12.csv", "12.ok", "README.txt"].iter().for_each(|name| drop(put(app.disk.join("in").join(name), "1")));
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["in/a12.csv"]));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_a_hard_link_of_its_archived_copy_is_archived() {
    let (app, _receiver) = reporting(watch("disk:/in", json!({"archive": {"to": "/done/", "overwrite": true}})));
    fs::hard_link(put(app.disk.join("done/a"), "1"), app.disk.join("in/a")).unwrap();
    app.poll(0);
    assert_eq!(tree(&app.disk), ["done/a=1"]);
}
