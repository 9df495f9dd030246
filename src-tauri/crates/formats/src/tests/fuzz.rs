//! Damaged files are read or refused. No reader panics, and none counts other lines than it gives.

use filewright_rig::fuzz;

use super::workbooks::{HEAD, xlsx};
use super::*;

/// The size of the blocks must not change what is read.
fn survives(name: &str, bytes: &[u8], choices: &[Json]) {
    for options in choices {
        let [small, large] = [7, 1 << 20]
            .map(|block_bytes| lines(&Input { block_bytes, ..Input::of_bytes(name, bytes.to_vec()) }, options.clone()));
        for refusal in [&small, &large].into_iter().filter_map(|read| read.as_ref().err()) {
            assert!(!refusal.message.contains("did not foresee"), "{refusal}");
        }
        small.ok().zip(large.ok()).into_iter().for_each(|(small, large)| assert_eq!(small, large, "{options}"));
    }
}

#[test]
fn a_line_end_is_never_the_declared_separator() {
    assert_eq!(records("a.csv", "sep=\n\nid;sum\n1;2\n", json!({})).unwrap(), json!([{"id": "1", "sum": "2"}]));
}

#[test]
fn a_sheet_whose_rows_or_cells_do_not_close_is_refused() {
    for (rows, cause) in [
        ("<row><c><v>1</v></c><row><c><v>2</v></c></row>", "out of order"),
        ("<row><c><v>1</v></c></row><c><v>2</v></c></row>", "out of order"),
        ("<row><c><v>1</v></row><row><c><v>2</v></c></row>", "a cell has no end"),
    ] {
        assert_refused(records("a.xlsx", xlsx("", &(HEAD.to_owned() + rows)), json!({})), cause);
    }
}

#[test]
fn tables() {
    let samples = [
        "id,when,sum\r\n1,2027-01-31,\"1,250.00\"\r\n2,31 Jan 2027,\"a \"\"b\"\"\nc\"\r\n",
        "\u{feff}sep=;\nReport\n\nid;when;sum\n1;31/01/2027 09:30;1.250,00\n2;01.02.27;(3,5)\nTotal;;1246,5\n",
        "id\twhen\tsum\n7\t2027-01-31T09:30:00+01:00\t-1e3\n",
    ];
    let typed = json!({"columns": {"id": "number", "when": "datetime", "sum": "number"}});
    let choices = [
        json!({}),
        typed,
        json!({"group_by": "id", "skip_last": 1}),
        json!({"format": "fixed", "widths": {"a": 2, "b": 5}}),
    ];
    fuzz(&samples, |bytes| survives("a.csv", bytes, &choices));
}

#[test]
fn json() {
    let samples = [
        r#"{"a": {"b": [1, -2.5e3, "x\"\u00e9", null]}, "c": [{"d": true}, {"d": []}]}"#,
        "{\"a\": 1}\n{\"a\": [2]}\n",
        r#"[{"a": "]"}, 12345678901234567890]"#,
    ];
    fuzz(&samples, |bytes| {
        survives("a.json", bytes, &[json!({}), json!({"extract": "a.b"}), json!({"extract": "$..d"})])
    });
}

#[test]
fn xml() {
    let samples = [
        r#"<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE a [<!ENTITY e "x">]><a n="1"><b>&amp;&#233;&e;</b><!-- c --><b><![CDATA[<]]></b>t</a>"#,
        r#"<x:a xmlns:x="u"><b k='v'/><b><c>1</c></b></x:a>"#,
    ];
    fuzz(&samples, |bytes| {
        survives("a.xml", bytes, &[json!({}), json!({"extract": "a.b"}), json!({"xml": "detailed"})])
    });
}

#[test]
fn sheets() {
    let rows = r#"<row r="5"><c r="B5" t="inlineStr"><is><t>a_x000D_</t></is></c><c s="1"><v>46223.39</v></c></row><row><c/><c t="b"><v>1</v></c><c s="3"><f>A1</f><v>1.5</v></c></row>"#;
    fuzz(&[HEAD.to_owned() + rows], |bytes| {
        survives("a.xlsx", &xlsx("", &String::from_utf8_lossy(bytes)), &[json!({})])
    });
    fuzz(&[xlsx("", &(HEAD.to_owned() + rows))], |bytes| survives("a.xlsx", bytes, &[json!({})]));
}
