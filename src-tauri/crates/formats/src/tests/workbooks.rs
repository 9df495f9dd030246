use std::io::{Cursor, Write};

use super::*;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn xlsx(properties: &str, rows: &str) -> Vec<u8> {
    let link = |id: &str| format!(r#"<Relationship Id="{id}" Type="x/worksheet" Target="/xl/{id}.xml"/>"#);
    zipped(&[
        (
            "xl/workbook.xml",
            &format!(
                r#"<workbook><workbookPr {properties}/><sheets><sheet name="Old" state="hidden" r:id="a"/><sheet name="R&amp;D" r:id="b"/></sheets><extLst><x14:workbookPr/></extLst></workbook>"#
            ),
        ),
        ("xl/_rels/workbook.xml.rels", &format!("<Relationships>{}{}</Relationships>", link("a"), link("b"))),
        ("xl/a.xml", "<worksheet><sheetData/></worksheet>"),
        ("xl/b.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
        (
            "xl/sharedStrings.xml",
            "<sst><si><t>Stock report</t></si><si><r><t>na</t></r><r><t>me</t></r><rPh><t>x</t></rPh></si><si><t>value</t></si><si><t>a_x000D_b</t></si></sst>",
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]0.0&quot; days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
            <cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="46"/></cellXfs></styleSheet>"#,
        ),
    ])
}

pub const HEAD: &str = r#"<row r="2"><c r="B2" t="s"><v>0</v></c></row><row r="4"><c r="B4" t="s"><v>1</v></c><c t="s"><v>2</v></c></row>"#;

fn with_values(properties: &str, cells: &[&str]) -> Vec<u8> {
    xlsx(
        properties,
        &(HEAD.to_owned()
            + &cells
                .iter()
                .map(|cell| format!(r#"<row><c/><c t="s"><v>3</v></c><c {cell}</c></row>"#))
                .collect::<String>()),
    )
}

#[test]
fn cells_keep_their_types_below_a_title() {
    let cells = [
        ("><v>0.30000000000000004</v>", json!(0.3)),
        (r#"s="1"><v>46223</v>"#, json!("2026-07-20")),
        (r#"s="1"><v>46223.395833333</v>"#, json!("2026-07-20T09:30:00")),
        (r#"s="1"><v>0.79166666666</v>"#, json!("19:00:00")),
        (r#"s="2"><v>2.5</v>"#, json!(2.5)),
        (r#"s="3"><v>1.5</v>"#, json!("36:00:00")),
        (r#"t="b"><v>1</v>"#, json!(true)),
        (r#"t="e"><f>1/0</f><v>#DIV/0!</v>"#, json!("#DIV/0!")),
        (r#"t="inlineStr"><is><t>007</t></is>"#, json!("007")),
        (r#"t="inlineStr"><v>1.0</v><is><t>1.</t></is>"#, json!("1.")),
        (">", json!(null)),
    ];
    let bytes = with_values("", &cells.clone().map(|(cell, _)| cell));
    for block_bytes in [1, 100, 1 << 20] {
        let read = lines(&Input { block_bytes, ..Input::of_bytes("a.xls", bytes.clone()) }, json!({}));
        assert_eq!(
            read.unwrap(),
            cells.iter().map(|(_, value)| json!({"name": "a\rb", "value": value})).collect::<Json>()
        );
    }
    assert_eq!(
        records("a.xlsx", with_values(r#"date1904="1""#, &[r#"s="1"><v>44761</v>"#]), json!({})).unwrap()[0]["value"],
        "2026-07-20"
    );
}

#[test]
fn a_value_beside_the_table_is_kept_wherever_it_is() {
    let rows =
        r#"<row><c/><c><v>1</v></c><c><v>2</v></c></row>"#.repeat(20_000) + r#"<row><c r="F1"><v>3</v></c></row>"#;
    assert_eq!(
        records("a.xlsx", xlsx("", &(HEAD.to_owned() + &rows)), json!({})).unwrap()[20_000],
        json!({"name": null, "value": null, "column_6": 3})
    );
}

fn ods(rows: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!(r#"<office:spreadsheet><table:table table:name="One">{rows}</table:table></office:spreadsheet>"#),
        ),
    ])
}

#[test]
fn ods_reads_and_its_repeats_are_bounded() {
    let row = |repeats: u32, cells: &str| {
        format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
    };
    let cell = |kind: &str, value: &str| {
        format!(r#"<table:table-cell office:value-type="{kind}" {value}></table:table-cell>"#)
    };
    let (header, record) = (
        cell("string", r#"office:string-value="day""#) + &cell("string", r#"office:string-value="at""#),
        cell("date", r#"office:date-value="2026-07-20""#) + &cell("time", r#"office:time-value="PT19H00M00S""#),
    );
    let blank = row(1_000_000, r#"<table:table-cell table:number-columns-repeated="1024"/>"#);
    assert_eq!(
        records("a.ods", ods(&(row(1, &header) + &row(1, &record) + &blank)), json!({})).unwrap(),
        json!([{"day": "2026-07-20", "at": "19:00:00"}])
    );
    assert_refused(
        records(
            "a.ods",
            ods(&row(90_000, &cell("float", r#"office:value="1" table:number-columns-repeated="1000""#))),
            json!({}),
        ),
        "limit",
    );
}

#[test]
fn a_bad_workbook_is_refused_by_name() {
    let good = with_values("", &["><v>1</v>"]);
    assert_refused(records("a.xlsx", good.clone(), json!({"sheet": "Stock"})), "has `Old` and `R&D`");
    assert_refused(records("a.xlsx", good.clone(), json!({"sheet": "old"})), "`Old` is empty");
    assert_refused(records("a.xlsx", &good[..good.len() / 2], json!({})), "cut off");
    assert_refused(records("a.xlsx", zipped(&[("a.txt", "")]), json!({})), "no sheet");
    assert_refused(records("a.xlsx", xlsx("", &" ".repeat(70 << 20)), json!({})), "unpacks to 70 MB");
    assert_refused(records("a.xlsx", with_values("", &["><f>A1</f><v/>"]), json!({})), "no stored result");
    let placeholder = with_values(r#"/><calcPr fullCalcOnLoad="1""#, &["><f>A1</f><v>0</v>"]);
    assert_refused(records("a.xlsx", placeholder, json!({})), "line 5 has a formula");
    assert_refused(records("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1 and no more", json!({})), "damaged");
    assert_eq!(records("a.xls", "a\tb\n1\t2\n", json!({})).unwrap(), json!([{"a": "1", "b": "2"}]));

    let mut locked = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    locked.create_stream("/EncryptedPackage").unwrap().write_all(&[7; 5000]).unwrap();
    assert_refused(records("a.xlsx", locked.into_inner().into_inner(), json!({})), "password");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_workbook_with_a_changed_byte_reads_as_before_or_is_refused(at: prop::sample::Index, byte: u8) {
        let mut bytes = with_values("", &["><v>1234</v>"]);
        let (before, at) = (records("a.xlsx", bytes.clone(), json!({})), at.index(bytes.len()));
        bytes[at] = byte;
        let after = records("a.xlsx", bytes, json!({}));
        prop_assert!(after.is_err() || after == before, "{after:?}");
    }
}
