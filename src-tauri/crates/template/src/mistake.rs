use std::fmt::{self, Display};
use std::ops::Range;

use filewright_base::Error;
use jsonata_core::parser::{self, ParserError};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What is wrong in a template, and where. Places count characters from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Mistake {
    pub message: String,
    pub start: usize,
    pub end: usize,
}

impl Mistake {
    pub(crate) fn new(source: &str, bytes: Range<usize>, message: impl Into<String>) -> Self {
        let chars = |end: usize| source[..end].chars().count();
        Self { message: message.into(), start: chars(bytes.start), end: chars(bytes.end) }
    }

    /// Places the mistake at the first `word` that stands alone, since the syntax tree holds no places.
    pub(crate) fn at_word(source: &str, word: &str, message: impl Into<String>) -> Self {
        let joins = |char: Option<char>| char.is_some_and(|char| char.is_alphanumeric() || "_$\"'".contains(char));
        let stands_alone =
            |at: &usize| !joins(source[..*at].chars().next_back()) && !joins(source[at + word.len()..].chars().next());
        let start = source.match_indices(word).map(|(at, _)| at).find(stands_alone);
        Self::new(source, start.map_or(0..source.len(), |start| start..start + word.len()), message)
    }

    /// The parser's errors hold no place either. The shortest start of the source that fails alike ends at it.
    pub(crate) fn syntax(source: &str, error: &ParserError) -> Self {
        let (source, said) = (source.trim_end(), error.to_string());
        let ends: Vec<usize> = source.char_indices().map(|(at, char)| at + char.len_utf8()).collect();
        let fails_alike = |end: usize| parser::parse(&source[..end]).is_err_and(|other| other.to_string() == said);
        let last = match ends_early(error) {
            true => ends.len().saturating_sub(1),
            false => ends.partition_point(|end| !fails_alike(*end)).min(ends.len().saturating_sub(1)),
        };
        let end = ends.get(last).copied().unwrap_or(0);
        let is_word = |char: char| char.is_alphanumeric() || char == '_' || char == '$';
        let word = source[..end].trim_end_matches(is_word).len();
        let start = word.min(last.checked_sub(1).map_or(0, |before| ends[before]));
        let message = match error {
            _ if source.trim().is_empty() => "the expression is empty".to_owned(),
            ParserError::UnclosedString => "a quote is not closed".to_owned(),
            ParserError::UnclosedBacktick => "a ` is not closed".to_owned(),
            ParserError::UnclosedComment => "a comment is not closed".to_owned(),
            ParserError::Expected { expected, .. } if ends_early(error) => format!("{} is missing", token(expected)),
            _ if ends_early(error) => "the expression ends too early".to_owned(),
            ParserError::Coded { message, .. } => message.clone(),
            ParserError::InvalidEscape(_) | ParserError::InvalidNumber(_) => without_code(&said).to_owned(),
            _ => format!("`{}` cannot stand here", &source[start..end]),
        };
        Self::new(source, start..end, message)
    }

    pub(crate) fn shifted(self, chars: usize) -> Self {
        Self { start: self.start + chars, end: self.end + chars, ..self }
    }
}

/// Whether more text could have made the expression whole.
pub(crate) fn ends_early(error: &ParserError) -> bool {
    let unclosed =
        matches!(error, ParserError::UnclosedString | ParserError::UnclosedBacktick | ParserError::UnclosedComment);
    unclosed || ["S0203", "S0207", "Eof"].iter().any(|sign| error.to_string().contains(sign))
}

fn token(name: &str) -> &str {
    match name {
        "RightParen" => "a closing `)`",
        "RightBracket" => "a closing `]`",
        "RightBrace" => "a closing `}`",
        "Colon" => "a `:`",
        _ => "the end of the expression",
    }
}

/// Drops JSONata's code, such as `T2001: `, from the front of a message.
pub(crate) fn without_code(message: &str) -> &str {
    let is_code = |code: &str| code.len() == 5 && code.bytes().skip(1).all(|byte| byte.is_ascii_digit());
    message.split_once(": ").filter(|(code, _)| is_code(code)).map_or(message, |(_, rest)| rest)
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at character {}: {}", self.start + 1, self.message)
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self::refused(mistake.to_string())
    }
}
