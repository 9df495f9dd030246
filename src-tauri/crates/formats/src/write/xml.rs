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
    name(root(options), &[], out);
    out.extend_from_slice(b">\n");
    Ok(())
}

pub fn foot(options: &OutputOptions) -> Result<Vec<u8>> {
    let mut out = b"</".to_vec();
    name(root(options), &[], &mut out);
    Ok([&out[..], b">\n"].concat())
}

pub fn record(value: &Value, options: &OutputOptions, out: &mut Vec<u8>) -> Result<()> {
    out.extend_from_slice(b"  ");
    element(options.record.as_deref().unwrap_or("record"), value, &[], out)?;
    out.push(b'\n');
    Ok(())
}

/// `above` are the prefixes that the elements around it declare.
fn element(label: &str, value: &Value, above: &[&str], out: &mut Vec<u8>) -> Result<()> {
    let keys = if let Value::Object(object) = value { &object.names()[..] } else { &[] };
    let prefixes: &Vec<&str> =
        &keys.iter().filter_map(|key| key.strip_prefix("@xmlns:")).chain(above.iter().copied()).collect();
    let attribute = |(key, _): &(&filewright_base::Text, &Value)| key.len() > 1 && key.starts_with('@');
    out.push(b'<');
    name(label, prefixes, out);
    if let Value::Object(object) = value {
        for (key, value) in object.iter().filter(attribute) {
            out.push(b' ');
            name(&key[1..], prefixes, out);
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
                Value::List(items) => items.iter().try_for_each(|item| element(key, item, prefixes, out)),
                _ => element(key, value, prefixes, out),
            })?
        }
        Value::List(items) => items.iter().try_for_each(|item| element("item", item, prefixes, out))?,
        _ => text(value, out)?,
    }
    out.extend_from_slice(b"</");
    name(label, prefixes, out);
    out.push(b'>');
    Ok(())
}

/// A space, and a colon that follows no declared prefix, become `_`. What else a name cannot hold is spelt `_x20AC_`.
fn name(label: &str, prefixes: &[&str], out: &mut Vec<u8>) {
    let is_declared = |prefix: &str| ["xml", "xmlns"].iter().chain(prefixes).any(|known| *known == prefix);
    let prefix = label.split_once(':').filter(|(prefix, rest)| is_declared(prefix) && !rest.is_empty());
    let (prefix, local) = label.split_at(prefix.map_or(0, |(prefix, _)| prefix.len() + 1));
    out.extend_from_slice(prefix.as_bytes());
    out.extend(local.chars().next().is_none_or(|first| first.is_ascii_digit() || "-.".contains(first)).then_some(b'_'));
    for char in local.chars() {
        match char {
            ' ' | ':' => out.push(b'_'),
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '-' | '.' => out.push(char as u8),
            'À'.. if char.is_alphabetic() => out.extend_from_slice(char.encode_utf8(&mut [0; 4]).as_bytes()),
            _ => out.extend_from_slice(format!("_x{:04X}_", u32::from(char)).as_bytes()),
        }
    }
}

fn text(value: &Value, out: &mut Vec<u8>) -> Result<()> {
    let unfit = |char: char, _: &mut Vec<u8>| {
        Err(Error::failed(format!("XML cannot hold the character U+{:04X}", u32::from(char))))
    };
    match value {
        Value::Null => Ok(()),
        Value::Text(text) => escape(text, out, unfit),
        other => escape(&other.to_exact_json(), out, unfit),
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
