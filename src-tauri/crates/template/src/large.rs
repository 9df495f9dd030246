//! JSONata's numbers are `f64`, so a larger integer travels through it as marked text, on which arithmetic fails.

use std::sync::LazyLock;

use regex::Regex;

/// A noncharacter: Unicode keeps it for a program's own use.
const MARK: char = '\u{fdd0}';

/// The length comes before the digits, so that positive integers sort by size.
pub fn mark(digits: &str) -> String {
    format!("{MARK}{:04}{digits}", digits.len().min(9999))
}

pub fn digits(text: &str) -> Option<&str> {
    text.strip_prefix(MARK)?.get(4..).filter(|digits| {
        digits.len() > 1
            && digits.bytes().enumerate().all(|(at, byte)| byte.is_ascii_digit() || at == 0 && byte == b'-')
    })
}

pub fn holds_one(text: &str) -> bool {
    text.contains(MARK)
}

/// Text with plain digits for each marked integer, also where `$string` put one in JSON quotes.
pub fn unmark(text: &str) -> String {
    static MARKED: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(&format!(r#""{MARK}[0-9]{{4}}(-?[0-9]+)"|{MARK}[0-9]{{4}}"#)).ok());
    MARKED.as_ref().map_or_else(|| text.to_owned(), |marked| marked.replace_all(text, "$1").into_owned())
}
