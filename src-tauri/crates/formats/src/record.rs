//! What all formats have in common.

use std::fmt::{self, Display};
use std::sync::Arc;

use filewright_base::{Result, Text, Value};

use crate::preview::Detected;
use crate::unreadable;

pub type Names = Arc<[Text]>;

/// A value in a row. Most are text in the block that is being read, and are never copied.
#[derive(Clone, Debug)]
pub enum Cell<'a> {
    Text(&'a str),
    Own(Value),
}

impl Cell<'_> {
    pub const NULL: Cell<'static> = Cell::Own(Value::Null);

    #[inline]
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Own(Value::Text(text)) => Some(text),
            Self::Own(_) => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.as_text().map_or(matches!(self, Self::Own(Value::Null)), str::is_empty)
    }

    pub fn is_blank(&self) -> bool {
        self.as_text().map_or(self.is_empty(), |text| text.trim_start().is_empty())
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Text(text) => (*text).into(),
            Self::Own(value) => value.clone(),
        }
    }
}

pub enum Record<'a> {
    Row(&'a Names, &'a [Cell<'a>]),
    Value(Value),
}

impl Record<'_> {
    pub fn into_value(self) -> Value {
        match self {
            Self::Row(names, cells) => Value::record(names.clone(), cells.iter().map(Cell::to_value).collect()),
            Self::Value(value) => value,
        }
    }
}

/// Where a record is in its file, from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum At {
    Line(u64),
    Record(u64),
}

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Record(number) => write!(f, "record {number}"),
        }
    }
}

pub struct Item<'a> {
    pub at: At,
    pub record: Record<'a>,
    /// Why this record fails, though the file parses.
    pub problem: Option<String>,
}

impl<'a> Item<'a> {
    pub fn new(at: At, record: Record<'a>) -> Self {
        Self { at, record, problem: None }
    }

    /// For a reader that takes the file whole or not at all.
    pub fn sound(self) -> Result<Record<'a>> {
        self.problem.map_or(Ok(self.record), |problem| Err(unreadable(problem)))
    }
}

/// A record that is kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub value: Value,
    pub problem: Option<String>,
}

pub type Visit<'v> = &'v mut dyn FnMut(Item<'_>) -> Result<()>;

/// Some whole records, which can be decoded without the others.
pub trait Block: Send {
    fn each(self: Box<Self>, visit: Visit<'_>) -> Result<()>;
}

pub type Blocks = Box<dyn Iterator<Item = Result<Box<dyn Block>>> + Send>;

/// Records that are decoded already.
pub struct Decoded(pub Vec<(At, Line)>);

impl Block for Decoded {
    fn each(self: Box<Self>, visit: Visit<'_>) -> Result<()> {
        self.0
            .into_iter()
            .try_for_each(|(at, Line { value, problem })| visit(Item { at, record: Record::Value(value), problem }))
    }
}

impl Decoded {
    /// `before` counts the records ahead of these.
    pub fn of(values: impl IntoIterator<Item = Value>, before: u64) -> Box<dyn Block> {
        let lines = values.into_iter().map(|value| Line { value, problem: None });
        Box::new(Self((before + 1..).map(At::Record).zip(lines).collect()))
    }
}

/// One format's view of a file, or a stage above that.
pub trait Parser: Send + Sync {
    fn blocks(self: Arc<Self>) -> Result<Blocks>;

    /// What can be judged only once every block has been decoded.
    fn finish(&self) -> Result<()> {
        Ok(())
    }

    /// `None` where each record has fields of its own.
    fn columns(&self) -> Option<&Names> {
        None
    }

    /// Whether one record alone is the content, and no list of one. Known once it has been read.
    fn is_document(&self) -> bool {
        false
    }

    fn describe(&self, _detected: &mut Detected) {}
}

/// An iterator that ends with its first error.
pub fn until_error<T>(mut next: impl FnMut() -> Result<Option<T>>) -> impl Iterator<Item = Result<T>> {
    let mut has_failed = false;
    std::iter::from_fn(move || if has_failed { None } else { next().inspect_err(|_| has_failed = true).transpose() })
}
