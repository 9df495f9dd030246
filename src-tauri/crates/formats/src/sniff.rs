//! The format of a file, from its name, unless its first bytes plainly say otherwise.

use filewright_base::Result;

use crate::input::start_of;
use crate::options::extension;
use crate::{Encoding, Format, Input, ReadOptions, empty_file, unreadable};

pub const ZIP: &[u8] = b"PK\x03\x04";
/// The container of xls, and of any workbook with a password.
pub const OLE: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn format(input: &Input, options: &ReadOptions) -> Result<Format> {
    let by_options = [(!options.widths.is_empty()).then_some(Format::Fixed), options.format];
    let (chosen, named) = (by_options.into_iter().flatten().last(), Format::of(&input.name));
    let format = chosen.or(named).ok_or_else(|| {
        unreadable("its name does not tell its format; set `format` to `csv`, `xls`, `json`, `xml`, `fixed` or `raw`")
    })?;
    if format == Format::Raw {
        return Ok(format);
    }
    let start = start_of(input.open()?, 1024)?;
    let is = |what: &str| Err(unreadable(format!("it is {what}, and not {}", format.in_words())));
    match &start[..] {
        _ if start.starts_with(ZIP) || start.starts_with(OLE) => {
            return if format == Format::Xls { Ok(format) } else { is("a workbook or an archive (see `format: xls`)") };
        }
        [b'%', b'P', b'D', b'F', b'-', ..] => return is("a PDF"),
        [0x1f, 0x8b, ..] => return is("packed with gzip"),
        _ if start.starts_with(b"-----BEGIN PGP MESSAGE") => return is("encrypted with PGP"),
        _ => {}
    }
    let decoded = start_of(options.encoding.unwrap_or_default().decode(&start[..]), 1024)?;
    let text = String::from_utf8_lossy(&decoded).trim_start().to_lowercase();
    let starts = |beginnings: &[&str]| beginnings.iter().any(|beginning| text.starts_with(beginning));
    let is_table = matches!(format, Format::Csv | Format::Xls);
    match format {
        _ if text.is_empty() && input.size < 1024 => Err(empty_file()),
        _ if text.contains('\0') && format == Format::Xls => is("neither text nor of a known kind"),
        _ if text.contains('\0') => {
            Err(unreadable("the file is not text; if it is UTF-16 without a byte order mark, set `encoding`"))
        }
        _ if starts(&["```"]) => is("Markdown (remove the lines with ```)"),
        Format::Xml | Format::Fixed => Ok(format),
        _ if starts(&[
            "<!doctype html",
            "<html",
            "<table",
            "<head",
            "<meta",
            "<body",
            "<style",
            "<div",
            "mime-version:",
        ]) =>
        {
            is("an HTML page")
        }
        _ if starts(&["<?xml"]) || text.starts_with('<') && text.contains("></") => is("XML (see `format: xml`)"),
        _ if is_table && chosen != Some(Format::Csv) && looks_like_json(&text) => is("JSON (see `format: json`)"),
        // Many programs write CSV and call it a workbook.
        Format::Xls => Ok(Format::Csv),
        _ => Ok(format),
    }
}

fn looks_like_json(text: &str) -> bool {
    let start: String = text.chars().filter(|char| !char.is_whitespace()).take(3).collect();
    start.starts_with("{\"") || start == "[{\""
}

/// A list of records may be saved under a name that promises one record a line.
pub fn is_json_lines(input: &Input, encoding: Encoding) -> Result<bool> {
    if !matches!(extension(&input.name).as_str(), "jsonl" | "ndjson") {
        return Ok(false);
    }
    let start = start_of(encoding.decode(input.open_plainly()?), 1024)?;
    let start = start.trim_ascii_start();
    let first_line = memchr::memchr(b'\n', start).map(|end| start[..end].trim_ascii_end());
    Ok(first_line.is_none_or(|line| !line.starts_with(b"[") || line.ends_with(b"]")))
}

pub fn encoding(input: &Input, options: &ReadOptions) -> Result<Encoding> {
    Ok(options.encoding.map_or_else(|| Encoding::of(input.open_plainly()?), Ok)?)
}
