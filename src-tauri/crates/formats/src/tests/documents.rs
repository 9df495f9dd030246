//! JSON, XML and raw files.

use super::*;

fn content(name: &str, text: impl Into<Vec<u8>>, json: Json) -> Json {
    json!(Reader::whole(&Input::of_bytes(name, text.into()), &options(json)).unwrap().0)["content"].clone()
}

#[test]
fn plain_keys_and_jsonpath_find_the_same_records() {
    let text = r#"{"log": [{"orders": "]}\""}], "data": {"orders": [{"id": 1}, {"id": 2, "id": 3}], "next": null}, "end": {}}"#;
    for extract in ["data.orders", "$.data.orders[*]", "$['data']['orders']", "$.data..orders[?@.id]"] {
        assert_eq!(
            records("a.json", text, json!({"extract": extract})),
            Ok(json!([{"id": 1}, {"id": 3}])),
            "{extract}"
        );
    }
    assert_refused(records("a.json", text, json!({"extract": "data.order"})), "did you mean `orders`");
    assert_refused(records("a.json", text, json!({"extract": "$..order[0]"})), "finds nothing");
    assert_eq!(records("a.json", text, json!({"extract": "data.next"})).unwrap(), json!([]));
}

#[test]
fn the_content_is_the_document_or_what_was_matched() {
    assert_eq!(content("a.json", r#"{"a": [1]}"#, json!({})), json!({"a": [1]}));
    assert_eq!(content("a.json", r#"{"a": [1]}"#, json!({"extract": "a"})), json!([1]));
    assert_eq!(content("a.json", r#"{"a": {"b": 1}}"#, json!({"extract": "a"})), json!({"b": 1}));
    assert_eq!(content("a.jsonl", "[1, 2]\r\n", json!({})), json!([[1, 2]]));
    assert_eq!(content("a.xml", "<a><b>1</b></a>", json!({"extract": "a.b"})), json!("1"));
    assert_eq!(content("a.xml", "<a><b>1</b></a>", json!({"extract": "a.b", "lists": ["b"]})), json!(["1"]));
    assert_eq!(content("a.bin", b"caf\xe9", json!({"format": "raw"})), json!("Y2Fm6Q=="));
    assert_eq!(content("a.bin", b"caf\xe9", json!({"format": "raw", "encoding": "latin1"})), json!("café"));
}

#[test]
fn xml_becomes_values() {
    let text = "<?xml version='1.0'?>\r\n<!-- c --><n:o xmlns:n='u'>\n <i k='a&amp;'>x<![CDATA[<]]>&#233;</i>\n <e/>\n <i> y </i>\n <t>\n  z\n </t>\n</n:o>";
    let native = json!({"n:o": {"@xmlns:n": "u", "i": [{"@k": "a&", "#text": "x<é"}, " y "], "e": [""], "t": "z"}});
    assert_eq!(content("a.xml", text, json!({"lists": ["e"]})), native);
    assert_eq!(records("a.xml", text, json!({"extract": "o.i"})).unwrap(), native["n:o"]["i"]);
    assert_eq!(records("a.xml", text, json!({"extract": "$..t"})).unwrap(), json!(["z"]));
    let detailed = json!({"name": "p", "attributes": {}, "children": ["a ", {"name": "b", "attributes": {}, "children": []}, " c"]});
    assert_eq!(content("a.xml", "<p>a <b/> c</p>", json!({"xml": "detailed"})), detailed);
    assert_eq!(records("a.xml", "<orders/>", json!({"extract": "orders.order"})).unwrap(), json!([]));
    assert_refused(
        records("a.xml", "<orders><Order/></orders>", json!({"extract": "orders.order"})),
        "did you mean `Order`",
    );
}

#[test]
fn xml_is_decoded_by_its_bytes_and_then_by_its_declaration() {
    let declaring = |name: &str| format!("<?xml version=\"1.0\" encoding=\"{name}\"?><a>Šárka</a>");
    for bytes in [
        declaring("iso-8859-1").into_bytes(),
        encoding_rs::ISO_8859_2.encode(&declaring("iso-8859-2")).0.to_vec(),
        format!("\u{feff}{}", declaring("utf-8")).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(content("a.xml", bytes, json!({})), json!({"a": "Šárka"}));
    }
}

#[test]
fn a_bad_document_is_refused_with_its_line_and_cause() {
    let (deep_json, deep_xml) = ("[".repeat(100_000), "<a>".repeat(100_000));
    for (name, text, cause) in [
        ("a.json", "[{\"a\": 1},\n {\"a\": 2}", "line 2: the file is cut off"),
        ("a.json", "[1,\n2,\n]", "line 3: a value should"),
        ("a.json", "{\"a\":\n \"open}", "line 2"),
        ("a.jsonl", "{}\n{\"a\": tru}\n{\n", "line 2"),
        ("a.json", &deep_json, "128 levels"),
        ("a.json", " \n", "empty"),
        ("a.xml", "<a>\n<b>\n", "line 3: the file is cut off"),
        ("a.xml", "<a/>\n<a/>", "line 2: `<a>` comes after"),
        ("a.xml", "<!DOCTYPE a [<!ENTITY x SYSTEM 'file:///x'>]>\n<a>&x;</a>", "line 2: the entity `&x;`"),
        ("a.xml", &deep_xml, "128 levels"),
        ("a.xml", "id,name\n", "not XML"),
        ("a.csv", "[{\"a\": 1}]", "it is JSON"),
        ("a.csv", "PK\x03\x04", "a workbook"),
        ("a.xls", "<html><table>", "HTML"),
        ("a.json", "%PDF-1.7", "PDF"),
        ("a.dat", "1", "`format`"),
    ] {
        assert_refused(records(name, text, json!({})), cause);
    }
    assert_refused(records("a.json", format!("{{\"x\": {deep_json}"), json!({"extract": "y"})), "128 levels");
}

#[test]
fn a_preview_shows_the_start_of_a_large_file_and_each_problem_on_its_line() {
    let many = |head: &str, record: &str| format!("{head}{}", record.repeat(300_000));
    for (name, text, extract) in [
        ("a.csv", many("n\n", "1234\n"), None),
        ("a.json", many("[", "{\"n\":1},"), None),
        ("a.xml", many("<a>", "<b><n>1</n></b>"), Some("a.b")),
    ] {
        let shown = preview(&Input::of_bytes(name, text), &options(json!({"extract": extract})));
        assert_eq!(
            (shown.problem, shown.is_whole, shown.rows.len(), shown.columns),
            (None, false, 100, vec!["n".to_owned()]),
            "{name}"
        );
    }
    let input = Input::of_bytes("a.csv", "Stock list\n\nsku;qty\na;1\nb;2;3\nc;x\n");
    let shown = preview(&input, &options(json!({"columns": {"qty": "number"}})));
    let problems: Vec<_> = shown.rows.iter().map(|row| (row.line.unwrap(), row.problem.is_some())).collect();
    assert_eq!(
        (problems, shown.detected.header_line, shown.detected.headers.len()),
        (vec![(4, false), (5, true), (6, true)], Some(3), 2)
    );
    let shown = preview(&input, &options(json!({"columns": {"price": "number"}})));
    assert!(shown.problem.unwrap().contains("no column `price`") && shown.rows.len() == 3);
}

#[test]
fn a_list_under_the_name_of_json_lines_gives_its_items() {
    assert_eq!(
        records("a.jsonl", "[\n{\"a\": 1},\n{\"a\": 2}]", json!({"format": "JSON"})).unwrap(),
        json!([{"a": 1}, {"a": 2}])
    );
    assert_eq!(records("a.jsonl", "[1]\n[2]\n", json!({})).unwrap(), json!([[1], [2]]));
}

#[test]
fn what_is_extracted_does_not_depend_on_how_many_there_are() {
    let xml = "<r><o><l><s>A</s></l><l><s>B</s></l></o><o><l><s>C</s></l></o></r>";
    let found = records("a.xml", xml, json!({"extract": "$.r.o[*].l[*]"}));
    assert_eq!(found.unwrap(), json!([{"s": "A"}, {"s": "B"}, {"s": "C"}]));
    let found = records("a.json", r#"{"o": [{"l": [1, 2]}, {"l": [3]}]}"#, json!({"extract": "$.o[*].l"}));
    assert_eq!(found.unwrap(), json!([1, 2, 3]));
    assert_refused(records("a.xml", "<r><h>text</h></r>", json!({"extract": "r.h.x"})), "finds no `x`");
    assert_refused(records("a.xml", "<r><o id='1'/></r>", json!({"extract": "r.o.@id"})), "no attribute");
    assert_refused(records("a.xml", &b"<?xml version='1.0' encoding='IBM850'?><r>\x81</r>"[..], json!({})), "IBM850");
}
