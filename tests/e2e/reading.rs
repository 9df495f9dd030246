//! `filewright read`, the lines of a run, and the steps `read` and `convert`.

use std::fs;

use filewright_rig::{Receiver, put, tree};
use serde_json::json;

use crate::app::{App, assert_says, watch};

const ORDERS: &str = "City;Qty\nOslo;1,5\nRome;x\nOslo;2\n";

#[test]
fn read_prints_the_records_and_names_each_that_fails() {
    let app = App::new();
    let file = put(app.disk.join("a.csv"), ORDERS);
    let said = app.call(1, &["read", file.to_str().unwrap(), "--options", "columns: {qty: number}"]);
    assert_eq!(said.out, "{\"qty\":1.5}\n{\"qty\":2}\n");
    assert_says(said.err, "line 3: `x`");
    assert_says(app.call(2, &["read", file.to_str().unwrap(), "--options", "{shet: 1}"]).err, "did you mean `sheet`");
    assert_eq!(app.call(1, &["read", put(&file, "a,b\n1,2\n3,4,5\n").to_str().unwrap()]).out, "");
    assert!(!app.home.exists());
}

#[test]
fn a_value_that_does_not_convert_fails_its_line_and_is_rerun_alone() {
    let (app, receiver) = (App::new(), Receiver::start());
    let define = |kind: &str| {
        app.define(
            watch("disk:/in", json!({"read": {"mode": "per_line", "interval": "1ms", "columns": {"qty": kind}}})),
            json!([receiver.step("data.qty")]),
        )
    };
    put(app.disk.join("in/a.csv"), ORDERS);
    define("number");
    app.poll(1);
    let run = app.last_run();
    assert_eq!((&run["lines"]["failed"], &run["failed_lines"][0]["record"]), (&json!(1), &json!(r#"{"qty":"x"}"#)));
    define("text");
    app.call(0, &["rerun", &run["id"].to_string(), "--failed"]);
    assert_eq!(receiver.bodies(), json!([1.5, 2, "x"]));
}

#[test]
fn a_file_is_plucked_by_reading_and_then_deleting_it() {
    let ((app, server), receiver) = (App::with_server(), Receiver::start());
    put(server.root.join("a.csv"), ORDERS);
    let run = app.perform(
        1,
        json!([
            {"type": "read", "source": "far:/a.csv", "delimiter": ";"},
            {"type": "delete", "source": "far:/a.csv"},
            receiver.step("[data.filename, data.content.City]"),
            receiver.step("[data.content.city]"),
        ]),
    );
    assert_eq!((receiver.bodies(), tree(&server.root)), (json!([["a.csv", "Oslo", "Rome", "Oslo"]]), vec![]));
    assert_says(&run["error"], "did you mean `City`");
}

#[test]
fn convert_filters_maps_merges_and_splits_across_locations() {
    let (app, server) = App::with_server();
    put(server.root.join("in/2.csv"), ORDERS);
    put(server.root.join("in/1.csv"), "City\nBern\n");
    put(server.root.join("in/3.csv.part"), "City\nhalf\n");
    let steps = json!([
        {"type": "convert", "sources": "far:/in/*.csv", "to": "/in/all.csv", "output": {"line_end": "lf"}},
        {"type": "convert", "condition": "data.City != 'Rome'", "map": "{'n': data.Qty}", "to": "disk:/by/{{data.City}}.jsonl"},
        {"type": "convert", "from": "[{'files': $count(steps.convert_2.paths), 'all': steps.convert.records}]", "to": "disk:/sum.jsonl"},
    ]);
    // The second time, the very same bytes are there, and the merged file is not merged into itself.
    app.perform(0, steps.clone());
    app.perform(0, steps);
    assert_eq!(
        fs::read_to_string(server.root.join("in/all.csv")).unwrap(),
        "City,Qty\nBern,\nOslo,\"1,5\"\nRome,x\nOslo,2\n"
    );
    assert_eq!(
        tree(&app.disk),
        [
            "by/Bern.jsonl={\"n\":\"\"}\n",
            "by/Oslo.jsonl={\"n\":\"1,5\"}\n{\"n\":\"2\"}\n",
            "sum.jsonl={\"files\":2,\"all\":4}\n"
        ]
    );
}

#[test]
fn a_convert_that_fails_or_is_only_tried_writes_nothing() {
    let app = App::new();
    put(app.disk.join("in/a.csv"), format!("a,b\n{}3,\"open\n", "1,2\n".repeat(200_000)));
    put(app.disk.join("in/b.csv"), "name\n../../x\n");
    for (step, cause) in [
        (json!({"source": "/in/a.csv", "to": "/out/a.json"}), "line 200002 opens a quote"),
        (
            json!({"source": "/in/b.csv", "to": "/out/a.json", "map": "data.nam"}),
            "line 2: the file has no column `nam`",
        ),
        (json!({"source": "/in/b.csv", "to": "/out/{{data.name}}.json"}), "`..`"),
        (json!({"sources": "/in/*.xml", "to": "/out/a.json"}), "no file matches"),
    ] {
        assert_says(&app.perform(1, json!([crate::app::with(step, json!({"type": "convert"}))]))["error"], cause);
    }
    app.define(
        json!({"type": "manual"}),
        json!([{"type": "convert", "source": "/in/b.csv", "to": "/out/", "format": "jsonl"}]),
    );
    let shown = app.call(0, &["run", "Job", "--dry-run"]).out;
    assert_says(&shown, "disk:/out/b.jsonl");
    assert_says(&shown, r#"{"name":"../../x"}"#);
    assert!(tree(&app.disk.join("out")).is_empty());
}

#[test]
fn convert_reads_the_file_as_its_trigger_does_and_keeps_the_columns_of_its_map() {
    let app = App::new();
    put(app.disk.join("in/a.csv"), "1:0.1\n");
    let read = json!({"delimiter": ":", "header_row": false, "headers": ["id", "price"]});
    let map = r#"{"id": data.id, "note": data.id = "2" ? "x", "sum": $number(data.price) + 0.2}"#;
    app.define(watch("disk:/in", json!({"read": read})), json!([{"type": "convert", "to": "/b.csv", "map": map}]));
    app.poll(0);
    assert_eq!(std::fs::read_to_string(app.disk.join("b.csv")).unwrap(), "id,note,sum\r\n1,,0.3\r\n");
}

#[test]
fn failed_lines_are_not_rerun_once_they_would_be_other_records() {
    let app = App::new();
    put(app.disk.join("in/a.csv"), "id\nA\nB\nC\n");
    let define = |batch| {
        app.define(watch("disk:/in", json!({"read": {"batch": batch}})), json!([{"type": "fail", "message": "no"}]))
    };
    define(2);
    app.poll(1);
    define(1);
    assert_says(app.call(2, &["rerun", "1", "--failed"]).err, "`read` has changed");
}
