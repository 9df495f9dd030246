//! Globs and regular expressions for names and paths.

use std::borrow::Cow;

use filewright_base::{Error, Result};
use globset::{GlobBuilder, GlobMatcher};
use regex::Regex;

pub enum Pattern {
    Glob(GlobMatcher),
    Regex(Regex),
}

impl Pattern {
    /// `*` stops at `/`, and `**` does not.
    pub fn glob(text: &str) -> Result<Self> {
        // The library takes `**` for `*` unless it is a whole name.
        let widen = |name: &str| match name.split_once("**") {
            Some((start, end)) if name != "**" => format!("{{{start}*{end},{start}*/**/*{end}}}"),
            _ => name.to_owned(),
        };
        let widened = text.split('/').map(widen).collect::<Vec<_>>().join("/");
        let glob = GlobBuilder::new(&widened).literal_separator(true).backslash_escape(true).build();
        let glob = glob.map_err(|error| Error::refused(format!("`{text}` is no glob: {}", error.kind())))?;
        Ok(Self::Glob(glob.compile_matcher()))
    }

    /// Bare, or as `/…/i`.
    pub fn regex(text: &str) -> Result<Self> {
        let source = match between_slashes(text) {
            Some((source, flags)) if flags.contains('i') => format!("(?i){source}"),
            Some((source, _)) => source.to_owned(),
            None => text.to_owned(),
        };
        Regex::new(&source).map(Self::Regex).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Error::refused(format!("`{text}` is no regular expression: {cause}"))
        })
    }

    pub fn is_regex(text: &str) -> bool {
        between_slashes(text).is_some()
    }

    /// A value from a template stays text in either kind.
    pub fn escape(value: &str) -> Result<Cow<'_, str>> {
        Ok(regex::escape(value).replace(',', r"\,").into())
    }

    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Glob(glob) => glob.is_match(text),
            Self::Regex(regex) => regex.is_match(text),
        }
    }
}

/// `g` and `m` come along from regex testers, and change nothing for a name. Other letters are a path's end.
fn between_slashes(text: &str) -> Option<(&str, &str)> {
    const FLAGS: [&str; 13] = ["", "g", "i", "m", "gi", "ig", "gm", "mg", "im", "mi", "gim", "gmi", "igm"];
    text.strip_prefix('/')?.rsplit_once('/').filter(|(_, flags)| FLAGS.contains(flags))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn one_star_stops_at_a_slash_and_two_do_not() {
        let matches = |glob, path| Pattern::glob(glob).unwrap().matches(path);
        assert!(matches("/in/*.csv", "/in/a.csv") && !matches("/in/*.csv", "/in/b/a.csv"));
        for glob in ["/in/**/*.csv", "/in/**.csv", "**.csv"] {
            assert!(
                matches(glob, "/in/a.csv") && matches(glob, "/in/b/c/a.csv") && !matches(glob, "/in/a.txt"),
                "{glob}"
            );
        }
    }

    #[test]
    fn the_flags_of_a_regex_tester_are_taken_and_the_end_of_a_path_is_not() {
        let matches = |regex, path| Pattern::regex(regex).unwrap().matches(path);
        assert!(
            matches("/orders/g", "orders.csv") && matches("/orders/gmi", "ORDERS") && !matches("/orders/gm", "ORDERS")
        );
        assert!(matches("/in/img", "/in/img1") && !matches("/in/img", "/in/a"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_escaped_value_matches_only_itself(value in "[ -.:-~é]{1,8}") {
            let escaped = Pattern::escape(&value).unwrap();
            for pattern in [Pattern::glob(&escaped), Pattern::regex(&format!("^{escaped}$"))].map(Result::unwrap) {
                prop_assert!(pattern.matches(&value) && !pattern.matches(&(value.clone() + "x")));
            }
        }
    }
}
