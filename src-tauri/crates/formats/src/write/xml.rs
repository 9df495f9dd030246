//! The reverse of reading with `xml: native`.

use filewright_base::{Error, Result, Value};

use super::OutputOptions;
use crate::words_of_bytes::has_special;

fn root(options: &OutputOptions) -> &str {
    options.root.as_deref().unwrap_or("records")
}

pub fn head(options: &OutputOptions, out: &mut Vec<u8>) -> Result<()> {
    let encoding = options.encoding.to_string().to_uppercase().replace("16LE", "16").replace("16BE", "16");
    out.extend_from_slice(format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n<").as_bytes());
    name(root(options), out);
    out.extend_from_slice(b">\n");
    Ok(())
}

pub fn foot(options: &OutputOptions) -> Result<Vec<u8>> {
    let mut out = b"</".to_vec();
    name(root(options), &mut out);
    Ok([&out[..], b">\n"].concat())
}

pub fn record(value: &Value, options: &OutputOptions, out: &mut Vec<u8>) -> Result<()> {
    out.extend_from_slice(b"  ");
    element(options.record.as_deref().unwrap_or("record"), value, out)?;
    out.push(b'\n');
    Ok(())
}

fn element(label: &str, value: &Value, out: &mut Vec<u8>) -> Result<()> {
    let attribute = |(key, _): &(&filewright_base::Text, &Value)| key.len() > 1 && key.starts_with('@');
    out.push(b'<');
    name(label, out);
    if let Value::Object(object) = value {
        for (key, value) in object.iter().filter(attribute) {
            out.push(b' ');
            name(&key[1..], out);
            out.extend_from_slice(b"=\"");
            text(value, out)?;
            out.push(b'"');
        }
    }
    out.push(b'>');
    match value {
        Value::Object(object) => {
            object.iter().filter(|field| !attribute(field)).try_for_each(|(key, value)| match value {
                _ if key == "#text" => text(value, out),
                Value::List(items) => items.iter().try_for_each(|item| element(key, item, out)),
                _ => element(key, value, out),
            })?
        }
        Value::List(items) => items.iter().try_for_each(|item| element("item", item, out))?,
        _ => text(value, out)?,
    }
    out.extend_from_slice(b"</");
    name(label, out);
    out.push(b'>');
    Ok(())
}

/// What a name cannot hold becomes `_`.
fn name(label: &str, out: &mut Vec<u8>) {
    let is_fit = |char: char| {
        char.is_ascii_alphanumeric() || matches!(char, '_' | '-' | '.' | ':') || char >= 'À' && char.is_alphabetic()
    };
    out.extend(
        (!label.starts_with(|char: char| is_fit(char) && (char.is_alphabetic() || char == '_'))).then_some(b'_'),
    );
    match label.chars().all(is_fit) {
        true => out.extend_from_slice(label.as_bytes()),
        false => out.extend_from_slice(label.replace(|char| !is_fit(char), "_").as_bytes()),
    }
}

fn text(value: &Value, out: &mut Vec<u8>) -> Result<()> {
    let unfit = |char: char, _: &mut Vec<u8>| {
        Err(Error::failed(format!("XML cannot hold the character U+{:04X}", u32::from(char))))
    };
    match value {
        Value::Null => Ok(()),
        Value::Text(text) => escape(text, out, unfit),
        other => escape(&other.to_json(), out, unfit),
    }
}

pub fn escape(text: &str, out: &mut Vec<u8>, unfit: impl Fn(char, &mut Vec<u8>) -> Result<()>) -> Result<()> {
    // 0xEF starts the two characters above ASCII that XML lacks.
    if !has_special(text.as_bytes(), *b"<>&\"\xef") {
        out.extend_from_slice(text.as_bytes());
        return Ok(());
    }
    for char in text.chars() {
        match char {
            '<' => out.extend_from_slice(b"&lt;"),
            '>' => out.extend_from_slice(b"&gt;"),
            '&' => out.extend_from_slice(b"&amp;"),
            '"' => out.extend_from_slice(b"&quot;"),
            '\t' | '\n' | '\r' => out.extend_from_slice(format!("&#{};", u32::from(char)).as_bytes()),
            ..' ' | '\u{fffe}' | '\u{ffff}' => unfit(char, out)?,
            _ => out.extend_from_slice(char.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    Ok(())
}
