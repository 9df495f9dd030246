use super::*;

const TEXT: &str = "[a-c0-9_x ,;|\t\"'\\\\<>&=\r\né日]{0,9}";

fn table() -> impl Strategy<Value = Json> {
    let rows = prop::collection::vec((TEXT, TEXT), 1..30);
    rows.prop_map(|rows| {
        rows.iter()
            .enumerate()
            .map(|(id, (a, b))| json!({"id": id.to_string(), "a": format!("v{a}"), "b": format!("{b}.")}))
            .collect()
    })
}

fn document() -> impl Strategy<Value = Json> {
    let leaf = prop_oneof![
        Just(Json::Null),
        any::<bool>().prop_map(Json::from),
        any::<i64>().prop_map(Json::from),
        ".{0,5}".prop_map(Json::from),
        (0..10_000).prop_map(|cents| json!(f64::from(cents) + 0.25))
    ];
    leaf.prop_recursive(3, 20, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Json::from),
            prop::collection::btree_map("[a-c\"]", inner, 0..4).prop_map(|fields| fields.into_iter().collect())
        ]
    })
}

/// Bytes that are often nearly right for the format.
fn nearly(pieces: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop::sample::select(pieces), 0..30).prop_map(|pieces| pieces.concat().into_bytes())
}

fn same_however_read(
    name: &str,
    bytes: Vec<u8>,
    json: &Json,
    block_bytes: usize,
    threads: usize,
) -> Result<(), TestCaseError> {
    let input = Input::of_bytes(name, bytes);
    let tuned = Input { block_bytes, threads, ..input.clone() };
    prop_assert_eq!(lines(&input, json.clone()), lines(&tuned, json.clone()));
    let as_csv =
        |input: Input| converted(&Feed::Files(vec![input], Box::new(options(json.clone()))), "a.csv", json!({}));
    prop_assert_eq!(as_csv(input), as_csv(tuned));
    Ok(())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_table_reads_back_as_it_was_written(table in table(), delimiter in "[,;|\t]", encoding in "utf-8|utf-16le|utf-16be", quote in "needed|always") {
        let output = json!({"delimiter": delimiter, "encoding": encoding, "quote": quote, "guard_formulas": false});
        for (name, read) in [("a.csv", json!({})), ("a.json", json!({})), ("a.jsonl", json!({})), ("a.xlsx", json!({})), ("a.xml", json!({"extract": "records.record"}))] {
            prop_assert_eq!(records(name, written(&table, name, output.clone()).unwrap(), read), Ok(table.clone()), "{}", name);
        }
    }

    #[test]
    fn any_json_reads_back_as_it_was_written(documents in prop::collection::vec(document(), 1..5), block_bytes in 1..40_usize) {
        for name in ["a.json", "a.jsonl"] {
            let input = Input { block_bytes, ..Input::of_bytes(name, written(&json!(documents), name, json!({})).unwrap()) };
            prop_assert_eq!(lines(&input, json!({})), Ok(json!(documents)));
        }
    }

    #[test]
    fn a_whole_file_does_not_depend_on_blocks_or_threads(table in table(), block_bytes in 1..200_usize, threads in 1..4_usize) {
        for (name, read) in [("a.csv", json!({"group_by": "a"})), ("a.csv", json!({"batch": 4, "skip_last": 2})), ("a.xlsx", json!({"columns": {"id": "number"}}))] {
            same_however_read(name, written(&table, name, json!({})).unwrap(), &read, block_bytes, threads)?;
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn broken_csv_does_not_either(bytes in nearly(&["a", "1", "é", ",", ", ", "\"", "\"x\"", "\r", "\n", "\r\n", "1,2\n"]), head in "|a,b\n|a, b\n|a,\n", block_bytes in 1..9_usize, threads in 1..3_usize) {
        same_however_read("a.csv", [head.as_bytes(), &bytes].concat(), &json!({}), block_bytes, threads)?;
    }

    #[test]
    fn broken_json_does_not_either_and_is_refused(bytes in nearly(&["{\"a\":", "{\"a\":1}", "[", "]", "}", ",", "1", "\"", "\"\\\"\"", "\n", "null"]), extract in prop::option::of("a"), block_bytes in 1..9_usize) {
        let is_sound = serde_json::Deserializer::from_slice(&bytes).into_iter::<Json>().all(|value| value.is_ok());
        let options = json!({"extract": extract});
        prop_assert!(is_sound || records("a.json", bytes.clone(), options.clone()).is_err());
        same_however_read("a.json", bytes, &options, block_bytes, 2)?;
    }

    #[test]
    fn broken_xml_does_not_either(bytes in nearly(&["<b>", "</b>", "<b/>", "<b k='1'>x</b>", "&amp;", "&", "<", "\n", "</a>"]), block_bytes in 1..9_usize) {
        same_however_read("a.xml", [b"<a>", &bytes[..], b"</a>"].concat(), &json!({"extract": "a.b"}), block_bytes, 2)?;
    }
}
