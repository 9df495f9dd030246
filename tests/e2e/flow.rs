//! Branches, loops, writing steps, dry runs and the commands that answer without running anything.

use filewright_rig::{Receiver, put, tree};
use serde_json::json;

use crate::app::{App, assert_says, watch, with};

#[test]
fn each_pass_of_a_loop_has_its_item_and_its_key_and_a_failed_pass_ends_it() {
    let (app, receiver) = (App::new(), Receiver::start());
    let check = json!({"type": "if", "condition": "data = 3", "then": [{"type": "fail", "message": "not {{data}}"}], "else": [receiver.step("data")]});
    let steps = json!([
        {"type": "transform", "expression": "{'all': [1, 2, 3, 4]}"},
        {"type": "for_each", "items": "data.all", "steps": [check], "allow_failure": true},
        {"type": "for_each", "items": "data.none", "steps": [{"type": "fail"}]},
        receiver.step("data"),
        {"type": "notify", "text": "{{$count(data.all)}} items"},
    ]);
    app.perform(0, steps);
    assert_eq!(receiver.bodies(), json!([1, 2, {"all": [1, 2, 3, 4]}]));
    assert_ne!(receiver.requests()[0].key(), receiver.requests()[1].key());
    let log = app.call(0, &["log", "1", "--follow"]).out;
    assert!(
        log.contains("Step fail failed: not 3") && log.contains("4 items") && log.ends_with("Succeeded\n"),
        "{log}"
    );
}

#[test]
fn a_loop_over_a_tables_records_still_notices_a_misspelt_column() {
    let (app, receiver) = (App::new(), Receiver::start());
    put(app.disk.join("in/a.csv"), "order\n1\n");
    app.define(
        watch("disk:/in", json!({"read": null})),
        json!([{"type": "for_each", "items": "data.content", "steps": [receiver.step("{'id': data.ordr}")]}]),
    );
    assert_says(app.poll(1), "no column `ordr`; did you mean `order`?");
}

#[test]
fn files_are_created_written_added_to_and_inspected_on_a_server() {
    let (app, server) = App::with_server();
    let add = json!({"type": "write", "path": "far:/list.txt", "content": "é{{data}};", "append": true, "encoding": "windows-1252"});
    let facts = "{{steps.look.size}} {{steps.look.mime}} {{steps.look.hash}} {{steps.none.exists}}";
    app.perform(
        0,
        json!([
            {"type": "create", "path": "far:/next/week/"},
            {"type": "create", "path": "far:/ready"},
            {"type": "for_each", "items": "[1..2]", "steps": [add]},
            {"type": "inspect", "id": "look", "hash": "md5"},
            {"type": "inspect", "id": "none", "source": "far:/none"},
            {"type": "write", "path": "/nothing", "content": "", "skip_empty": true},
            {"type": "write", "path": "/facts", "content": facts},
        ]),
    );
    assert_eq!(std::fs::read(server.root.join("list.txt")).unwrap(), b"\xe91;\xe92;");
    assert!(server.root.join("next/week").is_dir() && server.root.join("ready").is_file());
    assert_eq!(tree(&app.disk), ["facts=6 text/plain a6e402fdeeebfac5583d5afe576997f6 false"]);
    assert_says(
        &app.perform(1, json!([with(add, json!({"content": "日"}))]))["error"],
        "windows-1252 has no character `日`",
    );
}

#[test]
fn lines_in_flight_each_add_their_text_once() {
    let app = App::new();
    put(app.disk.join("in/a.csv"), (100..200).fold("id\n".to_owned(), |text, id| format!("{text}{id}\n")));
    let add = json!({"type": "write", "path": "/ids", "content": "{{data.id}} ", "append": true});
    app.define(watch("disk:/in", json!({"read": {"mode": "per_line", "concurrency": 16}})), json!([add]));
    app.poll(0);
    let mut ids: Vec<u32> = std::fs::read_to_string(app.disk.join("ids"))
        .unwrap()
        .split_whitespace()
        .map(|id| id.parse().unwrap())
        .collect();
    ids.sort_unstable();
    assert_eq!(ids, Vec::from_iter(100..200));
}

#[test]
fn a_file_that_was_left_alone_by_skip_is_not_the_next_steps_file() {
    let app = App::new();
    put(app.disk.join("in/a"), "new");
    put(app.disk.join("kept/a"), "older");
    app.define(
        watch("disk:/in", json!({})),
        json!([{"type": "copy", "to": "/kept/", "if_exists": "skip"}, {"type": "move", "to": "/next/"}]),
    );
    app.poll(0);
    assert_eq!(tree(&app.disk), ["kept/a=older", "next/a=new"]);
}

#[test]
fn the_source_of_a_step_that_made_no_single_file_does_not_go_on_in_its_place() {
    for maker in [
        json!({"type": "zip", "to": "/kept/a.zip", "if_exists": "skip"}),
        json!({"type": "convert", "to": "/kept/none.csv", "condition": "false", "skip_empty": true}),
        json!({"type": "convert", "to": "/kept/{{data.id}}.csv"}),
        json!({"type": "write", "path": "/kept/a.zip", "content": "new", "if_exists": "skip"}),
    ] {
        let app = App::new();
        put(app.disk.join("in/a.csv"), "id\n1\n2\n");
        put(app.disk.join("kept/a.zip"), "older");
        app.define(watch("disk:/in", json!({})), json!([maker, {"type": "copy", "to": "/sent/"}]));
        assert_says(app.poll(1), "there is none to go on with");
        assert!(!app.disk.join("sent").exists());
    }
}

#[test]
fn the_error_lane_sees_the_earlier_steps_after_a_delay_though_the_failed_one_is_called_read() {
    let app = App::new();
    put(app.disk.join("in/a.json"), "{");
    let on_error = json!([{"type": "delay", "for": "50ms"}, {"type": "move", "to": "/bad/"}]);
    let steps = json!([{"type": "copy", "to": "/work/"}, {"type": "read"}]);
    app.apply(
        0,
        json!([{"name": "Job", "trigger": watch("disk:/in", json!({})), "steps": steps, "on_error": on_error}]),
    );
    app.poll(1);
    assert_eq!(tree(&app.disk), ["bad/a.json={", "in/a.json={"]);
}

#[test]
fn a_dry_run_shows_real_paths_and_bodies_and_changes_nothing() {
    let (app, receiver) = (App::new(), Receiver::start());
    put(app.disk.join("in/a.csv"), "id\n7\n");
    put(app.disk.join("out/7.csv"), "taken");
    let steps = json!([
        {"type": "copy", "to": "/out/{{data.id}}.csv", "if_exists": "keep_both"},
        {"type": "move", "to": "/sent/"},
        receiver.step("{'file': file.path}"),
        {"type": "write", "path": "/answer", "content": "{{steps.webhook.status}}"},
        {"type": "delay", "for": "1d"},
        {"type": "delete", "source": "/out/7.csv"},
    ]);
    app.define(
        watch("disk:/in", json!({"read": {"mode": "per_line"}, "archive": {"to": "/done/{{2000 + 30}}"}})),
        steps,
    );
    let (before, shown) = (tree(&app.disk), app.call(0, &["run", "Job", "--file", "/in/a.csv", "--dry-run"]).out);
    for said in [
        "disk:/out/7 (2).csv",
        r#"{"file":"sent/7 (2).csv"}"#,
        "write: unknown",
        "delete: would run",
        "would go to disk:/done/2030/a.csv",
    ] {
        assert_says(&shown, said);
    }
    assert_eq!((tree(&app.disk), receiver.count(), app.history("id")), (before, 0, json!([])));
}

#[test]
fn a_scheduled_step_must_say_which_file_it_means() {
    let said = App::new().apply(
        2,
        json!([{"name": "Job", "trigger": {"type": "schedule", "cron": "@daily"}, "steps": [{"type": "delete"}]}]),
    );
    assert_says(said, "steps[0].source: a scheduled run has no file");
}

#[test]
fn cron_next_and_eval_answer_or_point_at_the_mistake() {
    let app = App::new();
    let cron = app
        .json(&["cron", "0 9 * * MON", "--zone", "Asia/Tokyo", "--after", "2030-01-01T00:00:00Z", "--count", "1"])
        .remove(0);
    assert_eq!(
        (&cron["description"], &cron["next"]),
        (&json!("At 09:00, on Monday"), &json!(["2030-01-07T00:00:00Z"]))
    );
    app.define(
        json!({"type": "schedule", "every": "2d", "starts": "2090-01-01T06:00", "ends": {"after": 2}}),
        json!([]),
    );
    assert_eq!(
        app.json(&["next", "Job", "--after", "2090-01-02T00:00:00Z"])[0]["next"],
        json!(["2090-01-03T06:00:00Z"])
    );
    assert_eq!(app.summary()["next_run"], "2090-01-01T06:00:00Z");
    assert_eq!(
        app.call(0, &["eval", "{{file.basename}}-{{data.n * 2}}", "--file", "/a/b.c", "--data", r#"{"n": 4}"#]).out,
        "b-8\n"
    );
    assert_says(
        app.call(2, &["eval", "x {{date.yaer}}"]).err,
        "did you mean `date.year`?\n  x {{date.yaer}}\n      ^^^^^^^^^",
    );
    assert_says(app.call(1, &["eval", "{{file.name}}"]).err, "yields nothing");
}

#[test]
fn the_items_of_a_json_list_are_lines_and_large_integers_keep_their_digits() {
    let (app, receiver) = (App::new(), Receiver::start());
    put(app.disk.join("in/a.json"), "\u{feff}[{\"id\": 123456789012345678901}, {\"id\": 2}]");
    put(app.disk.join("in/b.json"), "[1,\n2,]");
    app.define(watch("disk:/in", json!({"read": {"mode": "per_line"}})), json!([receiver.step("{'order': data.id}")]));
    assert_says(app.poll(1), "cannot read b.json: line 2");
    let bodies: Vec<String> = receiver.requests().into_iter().map(|request| request.body).collect();
    assert_eq!(bodies, [r#"{"order":123456789012345678901}"#, r#"{"order":2}"#]);
}

#[test]
fn a_dry_run_sees_what_its_earlier_steps_would_have_done() {
    let app = App::new();
    put(app.disk.join("old"), "1");
    let write = |content: &str| json!({"type": "write", "path": "/old", "content": content});
    for (status, steps) in [
        (0, json!([{"type": "delete", "source": "/old"}, write("2")])),
        (1, json!([{"type": "delete", "source": "/old"}, write("2"), write("3")])),
    ] {
        app.define(json!({"type": "manual"}), steps);
        app.call(status, &["run", "Job", "--dry-run"]);
    }
    assert_eq!(tree(&app.disk), ["old=1"]);
}
