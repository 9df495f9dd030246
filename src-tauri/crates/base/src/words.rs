//! Small pieces of the sentences that users read.

use std::borrow::Borrow;

/// `1 file`, `2 files`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn list<T: Borrow<str>>(items: &[T], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.borrow().to_owned(),
        [most @ .., last] => format!("{} {conjunction} {}", most.join(", "), last.borrow()),
    }
}

/// `1.5 MB`, in thousands.
pub fn size(bytes: u64) -> String {
    let units = [("GB", 1e9), ("MB", 1e6), ("kB", 1e3)];
    let unit = units.into_iter().find(|(_, factor)| bytes as f64 >= *factor);
    unit.map_or_else(|| count(bytes, "byte"), |(name, factor)| format!("{:.1} {name}", bytes as f64 / factor))
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// The start of `text` on one line, for a sentence about it.
pub fn in_short(text: &str) -> String {
    shortened(&text.split_whitespace().collect::<Vec<_>>().join(" "), 80)
}

/// The start of `text`, with an ellipsis if there was more.
pub fn shortened(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The end of a message about an unknown name: the nearest known one, else what there is to choose from.
pub fn hint<T: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = T>) -> String {
    let known: Vec<T> = known.into_iter().collect();
    let wrong = wrong.to_lowercase();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&wrong, &name.to_lowercase());
    let nearest = known.iter().map(|name| (likeness(name.as_ref()), name.as_ref())).max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((likeness, name)) if likeness >= 0.6 => format!("; did you mean `{name}`?"),
        Some(_) if known.len() <= 20 => {
            let names: Vec<String> = known.iter().map(|name| format!("`{}`", name.as_ref())).collect();
            format!("; use {}", list(&names, "or"))
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_names_a_near_name_or_else_all() {
        assert_eq!(hint("extentions", ["folder", "extensions"]), "; did you mean `extensions`?");
        assert_eq!(hint("zzz", ["a", "b", "c"]), "; use `a`, `b` or `c`");
    }
}
