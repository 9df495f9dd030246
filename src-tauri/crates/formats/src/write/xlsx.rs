//! A workbook of one sheet. Text is written in its cell, and is never a formula.

use std::io::{Seek, Write};

use filewright_base::{Error, Result, Value};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::xml::escape;
use super::{Field, OutputOptions};

const MOST_ROWS: u64 = 1_048_576;
const MOST_COLUMNS: usize = 16_384;
const MOST_CHARS: usize = 32_767;
/// Excel keeps 15 digits, so a longer integer is written as text.
const MOST_EXACT: f64 = 1e15;
const SCHEMAS: &str = "http://schemas.openxmlformats.org";

pub fn check_rows(rows: u64) -> Result<()> {
    if rows > MOST_ROWS {
        Err(Error::failed(format!("a sheet holds {MOST_ROWS} rows, and there are more")))
    } else {
        Ok(())
    }
}

fn failure(error: zip::result::ZipError) -> Error {
    std::io::Error::from(error).into()
}

pub fn begin<W: Write + Seek>(out: W, columns: usize, options: &OutputOptions) -> Result<ZipWriter<W>> {
    let sheet = options.sheet.as_ref().map_or("Sheet1", |name| &name.0);
    if !(1..=31).contains(&sheet.chars().count())
        || sheet.contains(['[', ']', ':', '*', '?', '/', '\\'])
        || sheet.contains(char::is_control)
    {
        return Err(Error::failed("a sheet's name has up to 31 characters, and none of [ ] : * ? / \\"));
    }
    if columns > MOST_COLUMNS {
        return Err(Error::failed(format!("a sheet holds {MOST_COLUMNS} columns, and there are {columns}")));
    }
    let (main, links) = (
        format!(r#"xmlns="{SCHEMAS}/spreadsheetml/2006/main""#),
        format!("{SCHEMAS}/officeDocument/2006/relationships"),
    );
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="{links}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let typed = |part: &str, kind: &str| {
        format!(
            r#"<Override PartName="/xl/{part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>"#
        )
    };
    let types = format!(
        r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{}{}</Types>"#,
        typed("workbook", "sheet.main"),
        typed("worksheets/sheet1", "worksheet")
    );
    let sheet = quick_xml::escape::escape(sheet);
    let parts = [
        ("[Content_Types].xml", types),
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            format!(
                r#"<workbook {main} xmlns:r="{links}"><sheets><sheet name="{sheet}" sheetId="1" r:id="rId1"/></sheets></workbook>"#
            ),
        ),
        ("xl/worksheets/sheet1.xml", format!("<worksheet {main}><sheetData>")),
    ];
    // With no time in it, the same records give the same bytes.
    let (mut zip, packing) = (
        ZipWriter::new(out),
        SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated).compression_level(Some(2)),
    );
    for (name, xml) in parts {
        zip.start_file(name, packing).map_err(failure)?;
        write!(zip, "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{xml}")?;
    }
    Ok(zip)
}

pub fn end<W: Write + Seek>(mut zip: ZipWriter<W>) -> Result<()> {
    zip.write_all(b"</sheetData></worksheet>")?;
    Ok(zip.finish().map_err(failure)?.flush()?)
}

pub(super) fn row<'a>(fields: impl Iterator<Item = Field<'a>>, out: &mut Vec<u8>) -> Result<()> {
    out.extend_from_slice(b"<row>");
    for field in fields {
        match field {
            Field::Text("") | Field::Other(Value::Null) => out.extend_from_slice(b"<c/>"),
            Field::Text(own) => text(own, out)?,
            Field::Other(Value::Bool(truth)) => write!(out, r#"<c t="b"><v>{}</v></c>"#, u8::from(*truth))?,
            Field::Other(value @ Value::Number(number))
                if number.abs() < MOST_EXACT || number.abs() > Value::MAX_EXACT as f64 =>
            {
                out.extend_from_slice(b"<c><v>");
                serde_json::to_writer(&mut *out, &value.exact())?;
                out.extend_from_slice(b"</v></c>");
            }
            Field::Other(other) => text(&other.to_exact_json(), out)?,
        }
    }
    out.extend_from_slice(b"</row>");
    Ok(())
}

fn text(text: &str, out: &mut Vec<u8>) -> Result<()> {
    if text.len() > MOST_CHARS && text.encode_utf16().count() > MOST_CHARS {
        return Err(Error::failed(format!("a cell holds {MOST_CHARS} characters, and a value has more")));
    }
    let keeps_spaces = text.trim_ascii().len() < text.len();
    out.extend_from_slice(if keeps_spaces {
        br#"<c t="inlineStr"><is><t xml:space="preserve">"#
    } else {
        br#"<c t="inlineStr"><is><t>"#
    });
    let coded = |char: char, out: &mut Vec<u8>| Ok(write!(out, "_x{:04X}_", u32::from(char))?);
    // Text that looks like such a code has its first character coded.
    let looks_coded = |(at, _): (usize, &str)| {
        text.as_bytes().get(at + 2..at + 6).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
    };
    match text.contains('_') && text.match_indices("_x").any(looks_coded) {
        true => escape(&text.replace("_x", "_x005F_x"), out, coded)?,
        false => escape(text, out, coded)?,
    }
    out.extend_from_slice(b"</t></is></c>");
    Ok(())
}
