use std::sync::Arc;

use filewright_base::{Result, Value};

use crate::preview::Detected;
use crate::record::Cell;

#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    /// The file's own line on which the row starts, from 1.
    pub line: u64,
    pub cells: Vec<Cell<'a>>,
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Empty past the row's end, and for what is not text.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).and_then(Cell::as_text).unwrap_or_default()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.text(column))
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_blank()).count()
    }

    #[inline]
    pub fn is_blank(&self) -> bool {
        // DOS programs end a file with Ctrl+Z.
        self.cells.iter().all(|cell| cell.is_blank() || cell.as_text() == Some("\u{1a}"))
    }

    pub fn to_owned(&self) -> Row<'static> {
        Row { line: self.line, cells: self.cells.iter().map(|cell| Cell::Own(cell.to_value())).collect() }
    }

    /// As the names of columns.
    pub fn to_names(&self) -> Vec<String> {
        self.cells
            .iter()
            .map(|cell| if cell.is_empty() { String::new() } else { cell.to_value().to_string() })
            .collect()
    }
}

pub type VisitRow<'v> = &'v mut dyn FnMut(&mut Row<'_>) -> Result<()>;

pub trait RowBlock: Send + Sync {
    fn each(&self, visit: VisitRow<'_>) -> Result<()>;
}

pub type RowBlocks = Box<dyn Iterator<Item = Result<Arc<dyn RowBlock>>> + Send>;

/// A file of rows, whose header has been found.
pub trait Grid: Send + Sync {
    fn blocks(&self) -> Result<RowBlocks>;

    /// Its names, which are none without a header, and the first line that can be a record.
    fn header(&self) -> (&[String], u64);

    /// How many empty values a row may have beyond the header's. `None` in a sheet, whose rows have no end.
    fn spare_values(&self) -> Option<usize> {
        Some(0)
    }

    /// What a short row is filled with.
    fn filler(&self) -> Cell<'static> {
        if self.spare_values().is_some() { Cell::Text("") } else { Cell::Own(Value::Null) }
    }

    fn describe(&self, detected: &mut Detected);
}
