use super::*;

fn column(kind: &str, values: &[&str], more: Json) -> Result<Json> {
    let text = format!("id;The Value\n{}", values.iter().map(|value| format!("1;{value}\n")).collect::<String>());
    let mut fields = json!({"columns": {"the_value": kind}});
    fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    Ok(records("a.csv", text, fields)?
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line.get("the_value").unwrap_or(line).clone())
        .collect())
}

#[test]
fn a_number_reads_the_same_however_it_is_spelt() {
    for spelling in [
        "-1250.5",
        "-1,250.50",
        "-1.250,50",
        "-1 250,5",
        "-1\u{202f}250,5",
        "-1'250.50",
        "(1,250.50)",
        "1.250,50-",
        "−1250,5",
        "-$1,250.50",
        "€ -1.250,50",
        "-1250.50 EUR",
        "-1.2505E+3",
        " -01250.5 ",
    ] {
        assert_eq!(column("number", &[spelling], json!({})), Ok(json!([-1250.5])), "{spelling}");
    }
    assert_eq!(
        column("number", &["12,34,567", "+.5", "", "0.125"], json!({})).unwrap(),
        json!([1_234_567, 0.5, null, 0.125])
    );
    assert_eq!(
        column("number", &["5,-", "1.250,--", "-3,-", "CHF 20.–", "2,5"], json!({})).unwrap(),
        json!([5, 1250, -3, 20, 2.5])
    );
    let large = Reader::whole(
        &Input::of_bytes("a.csv", "n\n12.345.678.901.234.567.891\n"),
        &options(json!({"columns": {"n": "number"}})),
    );
    assert!(large.unwrap().0.to_json().contains(":12345678901234567891}"));
}

#[test]
fn the_whole_column_decides_its_spelling() {
    assert_eq!(column("number", &["1.250", "7", "2,5"], json!({})).unwrap(), json!([1250, 7, 2.5]));
    assert_eq!(column("number", &["1.250", "2.5"], json!({})).unwrap(), json!([1.25, 2.5]));
    assert_eq!(column("date", &["01/02/2027", "02/13/2027"], json!({})).unwrap(), json!(["2027-01-02", "2027-02-13"]));
    assert_eq!(column("date", &["05/05/2027"], json!({})).unwrap(), json!(["2027-05-05"]));
    assert_eq!(column("number", &["1.250"], json!({"decimal": "comma"})).unwrap(), json!([1250]));
    assert_eq!(column("date", &["01/02/27"], json!({"date_order": "dmy"})).unwrap(), json!(["2027-02-01"]));
    assert_eq!(column("date", &["27-01-31"], json!({"date_order": "ymd"})).unwrap(), json!(["2027-01-31"]));
    for (kind, values, option) in [
        ("number", &["7", "1,250"][..], "line 3: `1,250`"),
        ("number", &["1.5", "2,5"], "`decimal`"),
        ("date", &["01/02/2027"], "`date_order`"),
        ("date", &["13/01/2027", "01/13/2027"], "two ways"),
        ("date", &["27-01-31", "27-12-01"], "`date_order`"),
    ] {
        assert_refused(column(kind, values, json!({})), option);
    }
}

#[test]
fn a_date_reads_the_same_however_it_is_spelt() {
    for spelling in [
        "2027-01-31",
        "2027/1/31",
        "20270131",
        "31/01/2027",
        "1/31/27",
        "31.01.2027",
        "31 Jan 2027",
        "31-JAN-27",
        "January 31st, 2027",
        "Sun, 31 Jan 2027",
        "31. Januar 2027",
        "31 de enero de 2027",
        "2027-01-31 00:00:00",
    ] {
        assert_eq!(column("date", &[spelling], json!({})), Ok(json!(["2027-01-31"])), "{spelling}");
    }
    let times = column(
        "datetime",
        &[
            "1/31/2027 9:30 PM",
            "1/31/2027 12:05:09 a.m.",
            "2027-01-31T09:30:00.25+0100",
            "2027-01-31 09:30 UTC",
            "2027-01-31",
        ],
        json!({}),
    );
    let expected =
        ["21:30:00", "00:05:09", "09:30:00.25+01:00", "09:30:00Z", "00:00:00"].map(|time| format!("2027-01-31T{time}"));
    assert_eq!(times.unwrap(), json!(expected));
}

#[test]
fn a_value_that_does_not_convert_fails_only_its_line() {
    for (kind, good, wrong) in [
        ("number", "5", &["5k", "12%", "1,2,3", "--5", "NaN", "1e", "-", "1 2"][..]),
        ("date", "2027-01-31", &["2027-02-30", "46418", "Jan 2027", "31 Jui 2027"]),
        ("boolean", "Yes", &["maybe"]),
    ] {
        for value in wrong {
            let read = column(kind, &[good, value], json!({})).unwrap();
            assert!(
                read[1].as_str().is_some_and(|problem| problem.starts_with(&format!("line 3: `{value}`"))),
                "{read}"
            );
        }
    }
}

#[test]
fn columns_find_the_header_and_hold_for_documents_too() {
    let wanted = json!({"columns": {"city": "text", "full_name": "text"}});
    assert_eq!(
        records("a.csv", "Staff,list\nFULL NAME,City\n Al ,Oslo\n", wanted.clone()).unwrap(),
        json!([{"city": "Oslo", "full_name": "Al"}])
    );
    assert_eq!(
        records("a.json", r#"[{"FullName": 7}, {"City": "Oslo"}]"#, wanted.clone()).unwrap(),
        json!([{"city": null, "full_name": "7"}, {"city": "Oslo", "full_name": null}])
    );
    assert_refused(records("a.json", r#"[{"FullName": 7, "cty": 1}]"#, wanted.clone()), "did you mean `cty`");
    assert_refused(records("a.csv", "City,CITY,Full name\n1,2,3\n", wanted), "`City` or `CITY`");
}
