use filewright_base::{Result, Text};

use super::Field;
use crate::words_of_bytes::has_special;

/// What comes before each value of an object with these names.
pub fn labels(names: &[Text]) -> Result<Vec<Vec<u8>>> {
    let label = |(place, name): (usize, &Text)| {
        let mut label = vec![if place == 0 { b'{' } else { b',' }];
        field(Field::Text(name), &mut label)?;
        label.push(b':');
        Ok(label)
    };
    names.iter().enumerate().map(label).collect()
}

#[inline]
pub fn object<'a>(labels: &[Vec<u8>], fields: impl Iterator<Item = Field<'a>>, out: &mut Vec<u8>) -> Result<()> {
    for (label, value) in labels.iter().zip(fields) {
        out.extend_from_slice(label);
        field(value, out)?;
    }
    out.extend_from_slice(if labels.is_empty() { b"{}" } else { b"}" });
    Ok(())
}

#[inline(always)]
pub fn field(field: Field<'_>, out: &mut Vec<u8>) -> Result<()> {
    match field {
        Field::Text(text) if !has_special(text.as_bytes(), *b"\"\\") => {
            out.push(b'"');
            out.extend_from_slice(text.as_bytes());
            out.push(b'"');
        }
        Field::Text(text) => serde_json::to_writer(out, text)?,
        Field::Other(value) => serde_json::to_writer(out, &value.exact())?,
    }
    Ok(())
}
