use super::*;

fn read_with(bytes: impl Into<Vec<u8>>, options: Json) -> Result<Json> {
    records("a.csv", bytes, options)
}

fn read(bytes: impl Into<Vec<u8>>) -> Json {
    read_with(bytes, json!({})).unwrap()
}

fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    read_with(bytes, json!({})).unwrap_err().message
}

const PARTS: &str = "part,maker,price\n0042,Söderström,£5\n1E5,Núñez,€7\n";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = read(PARTS);
    assert_eq!(clean[0], json!({"part": "0042", "maker": "Söderström", "price": "£5"}));
    let forms = [
        format!("\u{feff}{PARTS}"),
        PARTS.replace('\n', "\r\n"),
        PARTS.replace('\n', "\r"),
        PARTS.replace(',', ";"),
        PARTS.replace(',', "\t"),
        PARTS.replace(',', "|"),
        PARTS.replace(',', ", "),
        PARTS.replace('\n', ",,\n"),
        PARTS.replace('\n', "\n\n") + ",,\n",
        PARTS.replace("5\n", "5,\n").replace("7\n", "7,\n"),
        format!("sep=|\n{}", PARTS.replace(',', "|")),
        format!("Parts list\n{PARTS}"),
        format!("Parts\n{PARTS}"),
        format!("Parts,,\n,,\n{PARTS}"),
        format!("Report:,Parts\nMade:,2027-01-02\n\n{PARTS}"),
        format!("Parts, all makers\nMade on 2 January, 2027\n\n{}", PARTS.replace(',', ";")),
        PARTS.trim_end().to_owned(),
        format!("{PARTS}\u{1a}"),
    ];
    for form in forms {
        assert_eq!(read_with(form.clone(), json!({})), Ok(clean.clone()), "{form:?}");
    }
    assert_eq!(read(encoding_rs::WINDOWS_1252.encode(PARTS).0), clean);
    assert_eq!(read(format!("\u{feff}{PARTS}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
}

#[test]
fn an_accent_far_into_the_file_decides_its_encoding() {
    let bytes = [format!("name\n{}", "plain\n".repeat(100_000)).as_bytes(), b"Ren\xe9e\n"].concat();
    assert_eq!(read(bytes)[100_000], json!({"name": "Renée"}));
}

#[test]
fn other_punctuation_in_values_is_not_the_delimiter() {
    assert_eq!(read("a;b\n1,5;2,5\n"), json!([{"a": "1,5", "b": "2,5"}]));
    assert_eq!(read("name,tags\nx,a;b;c\ny,d;e;f\n")[1], json!({"name": "y", "tags": "d;e;f"}));
    assert_eq!(read("code\n1|2\n3|4\n")[0], json!({"code": "1|2"}));
    assert_eq!(read("a, b\n1, \"x, y\"\n"), json!([{"a": "1", "b": "x, y"}]));
    assert_eq!(read("a,b\n1,6\" nail\n2, x\n"), json!([{"a": "1", "b": "6\" nail"}, {"a": "2", "b": " x"}]));
}

#[test]
fn columns_get_distinct_names_and_short_rows_are_filled() {
    let records = read(" a ,a,,a_2\n1,2,3,4\n5\n");
    assert_eq!(records[0], json!({"a": "1", "a_3": "2", "column_3": "3", "a_2": "4"}));
    assert_eq!(records[1], json!({"a": "5", "a_3": "", "column_3": "", "a_2": ""}));
    assert_eq!(read("a,b\n"), json!([]));
}

#[test]
fn a_refusal_names_the_files_own_line() {
    for (bytes, cause) in [
        (&b"a,b\n\"1\n1\",2\n3,4,5\n"[..], "line 4 has 3 values"),
        (b"a,b\n1,2,3\n4,5,6\n", "line 2 has 3 values"),
        (b"a,b\r1,2\r3,\"open\r4,5\r", "line 3 opens a quote"),
        (b"a,b\n1,\"open\n2,\"closed\"\n", "line 2 opens a quote"),
        (b"a,b\n1,\"x\"y\n", "line 2 has text after"),
        (b"a\n\xc3\xa9\n\xe9\n", "line 3 is not valid UTF-8"),
        (b"price\n1,5\n2,5\n", "line 2 has 2 values"),
        (b"\xff\xfea\0\n\x005\0x", "line 2 is cut off"),
        (b"", "empty"),
        (b"a\0b\0", "not text"),
    ] {
        assert!(refusal(bytes).contains(cause), "{cause}: {}", refusal(bytes));
    }
}

#[test]
fn what_is_ambiguous_names_the_option_that_settles_it() {
    assert!(refusal("name\nSmith, Ann\nDoe, Jo\n").contains("`skip_lines`"));
    assert!(refusal("name,weight,price\n,kg,$\nAl,1,2\nBo,3,4\n").contains("line 2 looks like a row of units"));
    assert_eq!(records("a.csv", "a,b\nNA,NA\n1,2\n3,4\n", json!({})).unwrap()[0], json!({"a": "NA", "b": "NA"}));
    assert!(refusal("```csv\na,b\n1,2\n```\n").contains("Markdown"));
    assert!(refusal("Order,,Money\nid,day,sum\n1,2030-01-01,5\n").contains("line 1 or line 2"));
    assert!(refusal("a;b,c\nd;e,f\n").contains("`delimiter`"));
    let with_total = "item;amount\nx;1,50\ny;2,25\nTotal;3,75\n";
    assert!(refusal(with_total).contains("`skip_last`"));
    assert_eq!(read_with(with_total, json!({"skip_last": 1})).unwrap().as_array().unwrap().len(), 2);
    assert_eq!(read("company,stations\nShell,4\nTotal,9\n")[1]["company"], "Total");
}

#[test]
fn a_header_is_never_dropped_as_a_title_on_thin_evidence() {
    for text in [
        "name,2025,2026\n\nnorth,a,b\nsouth,c,d",
        "id,name\n\nAB,Bob,\nAC,Al,",
        "sku,,\nA,red,big\nB,blue,small",
        "Name:,Qty:\nBob,none\nAl,5\nCy,6",
        "Full name\nSmith, John\nDoe, Jane",
        "name,city\nBob,Paris,none\nAl,Rome,5\nCy,Oslo,6",
        "Name, first;Amount, EUR\nBob, a;1,5\nAl, b;2,5",
    ] {
        let first_name = text.split([',', ';', '\n']).next().unwrap();
        let read = read_with(text, json!({}));
        assert!(
            read.as_ref().map_or(true, |records| !text.contains(';') && records[0].get(first_name).is_some()),
            "{text:?}: {read:?}"
        );
    }
}

#[test]
fn notes_are_told_from_records_or_the_file_is_refused() {
    let table = "Date,Text,Amount\n2027-01-01,Rent,-500.00\n2027-01-02,Fee,-5.00\n";
    for notes in [
        "Account name,Main,\nAccount number,123,\n",
        "Account name,Main\nAccount number,123\n",
        "# made by ERP, version 4, today\n# do not edit\n",
    ] {
        assert_eq!(read_with(format!("{notes}{table}"), json!({})), Ok(read(table)), "{notes}");
    }
    assert_eq!(read("Stock report, January\nsku,qty\nA,1\nB,2\n")[0], json!({"sku": "A", "qty": "1"}));
    assert_eq!(read("sku,price\nA,free\nB,2\nC,3\n")[0]["price"], "free");
    for text in [
        &format!("Account,12345,EUR\n{table}"),
        "sku,qty\nA,1\nB,2\n\nsku,qty,note\nC,5,x\nD,6,x\nE,7,x\nF,8,x\n",
        "name,city\nAnn,Rome\n\nCy,Bern,x\nDi,Riga,y\nEd,Graz,z\n",
        "Category path\nHome|Kitchen|Pans\nHome|Bath|Towels\n",
    ] {
        assert_refused(read_with(text, json!({})), "`skip_lines`");
    }
    for ending in ["Total,3\nMade by ERP\n", "Subtotal,3\nc,4\nSubtotal,4\nTotal,7\n"] {
        assert_refused(read_with(format!("id,sum\na,1\nb,2\n{ending}"), json!({})), "`skip_last`");
    }
}

#[test]
fn options_replace_what_is_detected() {
    let named = json!({"skip_lines": 1, "headers": ["x", "y"]});
    assert_eq!(read_with("\"junk\na,b\n1,2\n", named).unwrap(), json!([{"x": "1", "y": "2"}]));
    assert_eq!(read_with("1:2\n", json!({"header_row": false, "delimiter": ":"})).unwrap()[0]["column_2"], "2");
    assert_eq!(read_with("a\n\n1\n", json!({"skip_empty_lines": false})).unwrap(), json!([{"a": ""}, {"a": "1"}]));
}

#[test]
fn a_column_that_shows_late_is_kept() {
    let text = format!("a,\n{}2,late\n", "1,\n".repeat(200_000));
    assert_eq!(read(text)[200_000], json!({"a": "2", "column_2": "late"}));
}

#[test]
fn fixed_widths_count_characters() {
    let widths = json!({"widths": {"id": 3, "name": 6}, "skip_lines": 1});
    let expected = json!([{"id": "007", "name": "Zoë"}, {"id": "8", "name": ""}]);
    assert_eq!(records("a.dat", "HEAD\r\n007Zoë   \r\n\r\n  8\r\n", widths.clone()).unwrap(), expected);
    assert!(records("a.dat", "\n007Zoë   more\n", widths).unwrap_err().message.contains("line 2 goes on"));
}

#[test]
fn records_are_grouped_and_batched() {
    let (text, row) = ("Key,v\nx,1\ny,2\nx,3\n", |key, v| json!({"Key": key, "v": v}));
    let groups = json!([{"key": "x", "rows": [row("x", "1"), row("x", "3")]}, {"key": "y", "rows": [row("y", "2")]}]);
    assert_eq!(read_with(text, json!({"group_by": "key"})).unwrap(), groups);
    assert_eq!(read_with(text, json!({"batch": 2})).unwrap()[1], json!({"number": 2, "rows": [row("x", "3")]}));
    assert!(read_with(text, json!({"group_by": "keys"})).unwrap_err().message.contains("did you mean `Key`"));
}

#[test]
fn a_row_past_the_limit_is_refused() {
    assert!(
        refusal(format!("a\n\"{}", "x".repeat(40 << 20))).contains("line 2 opens a quote that is not closed within")
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn quoted_values_come_back_exactly(
        rows in prop::collection::vec(prop::array::uniform2("[a-c,;|\t\"\r\n é]{0,9}"), 1..20),
        delimiter in "[,;|\t]",
        end in "\n|\r\n|\r",
    ) {
        let quoted = |value: &str| format!("\"{}\"", value.replace('"', "\"\""));
        let lines = rows.iter().enumerate().map(|(id, [a, b])| [id.to_string(), quoted(a), quoted(b)].join(&delimiter) + &end);
        let text = ["id", "a", "b"].join(&delimiter) + &end + &lines.collect::<String>();
        let expected: Json = rows.iter().enumerate().map(|(id, [a, b])| json!({"id": id.to_string(), "a": a, "b": b})).collect();
        prop_assert_eq!(read(text), expected);
    }
}
