//! Numbers and amounts as people write them.

use filewright_base::{Text, Value};

use crate::options::Decimal;

/// Letters beside a number can also be a unit or a factor, as in `5k`, so only these are dropped.
const CURRENCIES: [&str; 32] = [
    "US$", "CA$", "AU$", "R$", "A$", "C$", "$", "€", "£", "¥", "₹", "USD", "EUR", "GBP", "CHF", "CAD", "AUD", "NZD",
    "JPY", "CNY", "INR", "SEK", "NOK", "DKK", "PLN", "CZK", "BRL", "MXN", "ZAR", "kr", "zł", "Kč",
];

const DASHES: [char; 3] = ['-', '−', '–'];

/// `text` is trimmed.
pub fn read(text: &str, decimal: Decimal) -> Option<Value> {
    let (is_negative, bare) = unsigned(text)?;
    let (mantissa, exponent) =
        bare.split_at(bare.bytes().position(|byte| matches!(byte, b'e' | b'E')).unwrap_or(bare.len()));
    let (point, separator) = if decimal == Decimal::Point { (b'.', ',') } else { (b',', '.') };
    let (whole, fraction) =
        mantissa.split_at(mantissa.bytes().position(|byte| byte == point).unwrap_or(mantissa.len()));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let fraction = fraction.get(1..).unwrap_or_default();
    if !is_digits(fraction) || whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut plain = Text::from(if is_negative { "-" } else { "" });
    if is_digits(whole) {
        plain.push_str(whole);
    } else {
        let groups: Vec<&str> = whole.split([separator, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).collect();
        let [first, middle @ .., last] = &groups[..] else { return None };
        // India puts two digits in each group but the last.
        let fits = |size: usize| first.len() <= size && middle.iter().all(|group| group.len() == size);
        let is_grouped = !first.is_empty() && !first.starts_with('0') && last.len() == 3 && (fits(3) || fits(2));
        (is_grouped && exponent.is_empty() && groups.iter().all(|group| is_digits(group)))
            .then(|| plain.extend(groups))?;
    }
    if !fraction.trim_end_matches('0').is_empty() || whole.is_empty() {
        plain.extend([".", fraction]);
    }
    plain.push_str(exponent);
    Value::number(&plain)
}

/// Whether it is negative, and its digits without the sign and the currency.
fn unsigned(text: &str) -> Option<(bool, &str)> {
    let is_bare = |text: &str| {
        text.bytes()
            .next()
            .zip(text.bytes().next_back())
            .is_some_and(|(first, last)| first.is_ascii_digit() && last.is_ascii_digit())
    };
    let (mut rest, mut sign, mut has_currency) = (text, None, false);
    while !is_bare(rest) {
        let negative = || {
            rest.strip_prefix(DASHES).or(rest.strip_suffix('-')).or_else(|| rest.strip_prefix('(')?.strip_suffix(')'))
        };
        let currency =
            || CURRENCIES.iter().find_map(|currency| rest.strip_prefix(currency).or(rest.strip_suffix(currency)));
        // `5,-` is a whole amount.
        if let Some(whole) = Some(rest.trim_end_matches(DASHES))
            .filter(|bare| *bare != rest)
            .and_then(|bare| bare.strip_suffix([',', '.']))
        {
            rest = whole;
        } else if let Some((is_negative, inside)) =
            negative().map(|inside| (true, inside)).or(rest.strip_prefix('+').map(|inside| (false, inside)))
        {
            (sign, rest) = (Some(sign.is_none().then_some(is_negative)?), inside.trim());
        } else if let Some(inside) = currency().filter(|_| !has_currency) {
            (has_currency, rest) = (true, inside.trim());
        } else {
            break;
        }
    }
    Some((sign == Some(true), rest))
}
