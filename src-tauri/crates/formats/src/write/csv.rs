use filewright_base::{Error, Result, Value, words};

use super::options::Quote;
use super::{Field, OutputOptions};
use crate::options::Decimal;
use crate::words_of_bytes::has_special;

pub(super) fn row<'a>(
    fields: impl ExactSizeIterator<Item = Field<'a>>,
    options: &OutputOptions,
    line_end: &[u8],
    out: &mut Vec<u8>,
) -> Result<()> {
    let delimiter = options.delimiter.map_or(b',', |delimiter| delimiter.0);
    let is_alone = fields.len() == 1;
    let value = |text: &str, out: &mut Vec<u8>| value(text, delimiter, is_alone, options, out);
    for (place, field) in fields.enumerate() {
        out.extend((place > 0).then_some(delimiter));
        match field {
            Field::Text(text) => value(text, out)?,
            Field::Other(Value::Null) => value("", out)?,
            Field::Other(number @ Value::Number(_)) if options.decimal == Some(Decimal::Comma) => {
                value(&number.to_exact_json().replace('.', ","), out)?;
            }
            Field::Other(other) => value(&other.to_exact_json(), out)?,
        }
    }
    out.extend_from_slice(line_end);
    Ok(())
}

#[inline]
fn value(text: &str, delimiter: u8, is_alone: bool, options: &OutputOptions, out: &mut Vec<u8>) -> Result<()> {
    let bytes = text.as_bytes();
    let guard = options.guard_formulas && is_formula(text);
    let needs_quotes = has_special(bytes, [delimiter, b'"', b',', b';']) && {
        // A spreadsheet that splits at another separator would find a formula after it.
        let hides_formula = || options.guard_formulas && text.split([',', ';', '\t']).skip(1).any(is_formula);
        bytes.iter().any(|byte| [delimiter, b'"', b'\r', b'\n'].contains(byte)) || hides_formula()
    };
    let is_quoted = match options.quote {
        Quote::Never
            if needs_quotes && (text.starts_with('"') || text.contains([char::from(delimiter), '\r', '\n'])) =>
        {
            return Err(Error::failed(format!("`{}` cannot be written with `quote: never`", words::in_short(text))));
        }
        Quote::Never => false,
        Quote::Always => true,
        // Alone in its row, it could pass for a blank line, or for several values.
        Quote::Needed if is_alone && (text.is_empty() || text.contains([',', ';', '\t', '|'])) => true,
        Quote::Needed => needs_quotes || text.starts_with(' '),
    };
    out.extend(is_quoted.then_some(b'"'));
    out.extend(guard.then_some(b'\''));
    match is_quoted && bytes.contains(&b'"') {
        true => out.extend_from_slice(text.replace('"', "\"\"").as_bytes()),
        false => out.extend_from_slice(bytes),
    }
    out.extend(is_quoted.then_some(b'"'));
    Ok(())
}

/// A plain number, such as `-5` or `-1.250,50`, is none.
#[inline]
fn is_formula(text: &str) -> bool {
    match text.trim_start_matches(' ').as_bytes() {
        [b'=' | b'@' | b'\t' | b'\r', ..] => true,
        [b'+' | b'-', rest @ ..] => {
            let is_number = rest.iter().any(u8::is_ascii_digit)
                && rest.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
            !is_number && !text.parse::<f64>().is_ok_and(f64::is_finite)
        }
        _ => false,
    }
}
