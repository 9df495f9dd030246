//! `find` and `rename`.

use std::fs::File;
use std::time::{Duration, SystemTime};

use filewright_rig::{Receiver, put, tree};
use serde_json::json;

use crate::app::{App, assert_says, watch, with};

#[test]
fn find_takes_files_by_name_at_any_depth_and_passes_over_temporary_ones() {
    let app = App::new();
    for name in ["b.csv", "a/z.csv", "a/Y.CSV", "a/.hidden.csv", ".git/x.csv", "c.csv.part"] {
        put(app.disk.join("in").join(name), "1");
    }
    let old = File::options().write(true).open(app.disk.join("in/b.csv")).unwrap();
    old.set_modified(SystemTime::now() - Duration::from_secs(3 * 86_400)).map(|()| drop(old)).unwrap();
    for (fields, expected) in [
        (json!({"match": "*.csv"}), json!(["in/a/z.csv", "in/b.csv"])),
        (json!({"match": "a/*"}), json!(["in/a/Y.CSV", "in/a/z.csv"])),
        (json!({"match": "/^a.y/i"}), json!(["in/a/Y.CSV"])),
        (json!({"match": "{{'*'}}.csv"}), json!([])),
        (json!({"match": "{{'/a/'}}"}), json!([])),
        (json!({"match": "/^{{'b'}}/"}), json!(["in/b.csv"])),
        (json!({"older_than": "2d"}), json!(["in/b.csv"])),
        (json!({"match": "{x,c}.*", "all": true}), json!(["in/.git/x.csv", "in/c.csv.part"])),
    ] {
        let receiver = Receiver::start();
        app.perform(
            0,
            json!([with(
                json!({"type": "find", "root": "/in", "settle": "0s", "steps": [receiver.step("original_path")]}),
                fields
            )]),
        );
        assert_eq!(receiver.bodies(), expected);
    }
}

#[test]
fn an_empty_value_does_not_match_every_file() {
    let app = App::new();
    put(app.disk.join("in/a"), "1");
    for pattern in ["{{''}}", "/{{''}}/", "/{{''}}/i"] {
        let find =
            json!({"type": "find", "root": "/in", "match": pattern, "settle": "0s", "steps": [{"type": "delete"}]});
        assert_says(&app.perform(1, json!([find]))["error"], "`match` is empty");
    }
    assert_eq!(tree(&app.disk), ["in/a=1"]);
}

#[test]
fn a_found_file_that_changes_is_not_deleted() {
    let (app, receiver) = (App::new(), Receiver::start());
    let file = put(app.disk.join("in/a"), "1");
    receiver.answer(move |_| {
        put(&file, "newer");
        200
    });
    let run = app.perform(
        1,
        json!([{"type": "find", "root": "/in", "settle": "0s", "steps": [receiver.step("1"), {"type": "delete"}]}]),
    );
    assert_says(&run["error"], "changed");
    assert_eq!(tree(&app.disk), ["in/a=newer"]);
}

#[test]
fn after_a_find_the_steps_go_on_with_the_file_from_before() {
    let app = App::new();
    put(app.disk.join("in/a.txt"), "1");
    put(app.disk.join("old/b"), "2");
    let find = json!({"type": "find", "root": "/old", "settle": "0s", "steps": [{"type": "rename", "to": "{{file.name}}.bak"}]});
    app.define(watch("disk:/in", json!({})), json!([find, {"type": "rename", "to": "{{file.name}}"}, {"type": "rename", "to": "{{file.basename}}-ok{{file.suffix}}"}]));
    app.poll(0);
    app.poll(0);
    assert_eq!(tree(&app.disk), ["in/a-ok.txt=1", "old/b.bak=2"]);
}

#[test]
fn a_new_name_cannot_lead_to_another_folder() {
    let app = App::new();
    put(app.disk.join("in/a"), "1");
    assert_says(
        app.apply(
            2,
            json!([{"name": "Job", "trigger": {"type": "manual"}, "steps": [{"type": "rename", "to": "x/y"}]}]),
        ),
        "`move`",
    );
    assert_says(
        &app.perform(1, json!([{"type": "rename", "source": "/in/a", "to": "{{'../b'}}"}]))["error"],
        "not a file name",
    );
    assert_eq!(tree(&app.disk), ["in/a=1"]);
}
