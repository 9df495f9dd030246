use super::*;

fn text(records: Json, name: &str, output: Json) -> String {
    String::from_utf8(written(&records, name, output).unwrap()).unwrap()
}

#[test]
fn text_that_a_spreadsheet_would_run_stays_text() {
    let record = json!([{"=a": "=1+1", "b": "-5", "c": -1.5, "d": "-x", "e": "@a\nb", "f": "x;=1"}]);
    assert_eq!(text(record.clone(), "a.csv", json!({})), "'=a,b,c,d,e,f\r\n'=1+1,-5,-1.5,'-x,\"'@a\nb\",\"x;=1\"\r\n");
    assert_eq!(
        text(record, "a.csv", json!({"guard_formulas": false, "header": false})),
        "=1+1,-5,-1.5,-x,\"@a\nb\",x;=1\r\n"
    );
}

#[test]
fn a_partners_dialect_is_written() {
    let (records, dialect) = (
        json!([{"name": "Zoë; €", "sum": -1.5}]),
        json!({"delimiter": ";", "encoding": "windows-1252", "decimal": "comma", "line_end": "lf"}),
    );
    assert_eq!(written(&records, "a.csv", dialect).unwrap(), b"name;sum\n\"Zo\xeb; \x80\";-1,5\n");
    assert_eq!(
        text(records.clone(), "a.tsv", json!({"quote": "always", "bom": true})),
        "\u{feff}\"name\"\t\"sum\"\r\n\"Zoë; €\"\t\"-1.5\"\r\n"
    );
    assert_refused(written(&records, "a.csv", json!({"encoding": "iso-8859-1"})), "no character `€`");
    assert_refused(written(&records, "a.csv", json!({"delimiter": ";", "quote": "never"})), "`quote: never`");
}

#[test]
fn a_table_gets_every_key_of_any_record_and_any_file() {
    let mut many = vec![json!({"a": 1}); 3000];
    many.push(json!({"b": [1], "a": null}));
    let table = text(many.into(), "a.csv", json!({}));
    assert!(table.starts_with("a,b\r\n1,\r\n") && table.ends_with("\n,[1]\r\n"));
    let files = [("1.csv", "a,b\n1,2\n"), ("2.csv", "c;A\n"), ("3.json", r#"{"b": 3}"#)]
        .map(|(name, text)| Input::of_bytes(name, text));
    assert_eq!(
        converted(&Feed::Files(files.into(), Box::default()), "a.csv", json!({})).unwrap(),
        b"a,b,c,A\r\n1,2,,\r\n,3,,\r\n"
    );
}

#[test]
fn documents_are_well_formed_with_no_record_and_with_odd_names() {
    assert_eq!(text(json!([]), "a.json", json!({})), "[\n]\n");
    let xml = text(
        json!([{"@id": "\"", "Order no": [1, 2], "2": null}]),
        "a.xml",
        json!({"root": "orders", "record": "order"}),
    );
    assert!(xml.ends_with("<orders>\n  <order id=\"&quot;\"><Order_no>1</Order_no><Order_no>2</Order_no><_2></_2></order>\n</orders>\n"), "{xml}");
    let xml = text(json!([{"n:a": 1, "$": 2, "b": {"@xmlns:n": "u", "n:a": 3}}]), "a.xml", json!({}));
    assert!(xml.contains(r#"<n_a>1</n_a><_x0024_>2</_x0024_><b xmlns:n="u"><n:a>3</n:a></b>"#), "{xml}");
    assert_refused(written(&json!(["\u{1}"]), "a.xml", json!({})), "U+0001");
    assert_refused(written(&json!(["x".repeat(40_000)]), "a.xlsx", json!({})), "32767");
}

#[test]
fn a_lone_value_stays_one_and_a_number_keeps_its_digits() {
    let records = json!([{"a": "x|y"}, {"a": null}, {"a": 1_798_882_200.123_456}]);
    assert_eq!(text(records, "a.csv", json!({})), "a\r\n\"x|y\"\r\n\"\"\r\n1798882200.123456\r\n");
}
