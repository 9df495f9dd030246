//! The first rows of a file, with what was detected and each problem on its line.

use filewright_base::{Error, Result, Value, words};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::record::{At, Item};
use crate::table::Care;
use crate::{Format, Input, ReadOptions, Reader};

/// How much of a file is looked at.
pub const PREVIEW_BYTES: u64 = 1 << 20;
const MOST_ROWS: usize = 100;
const MOST_COLUMNS: usize = 200;
const CHARS_IN_CELL: usize = 200;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Detected {
    pub format: Option<Format>,
    pub encoding: Option<String>,
    /// A tab is `\t`.
    pub delimiter: Option<String>,
    pub header_line: Option<u64>,
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
    /// The file's own columns or keys, which `columns` and `group_by` choose from.
    pub headers: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Preview {
    pub detected: Detected,
    pub columns: Vec<String>,
    /// The first 100, and then up to 100 later ones that have a problem.
    pub rows: Vec<PreviewRow>,
    /// How many records were seen.
    pub count: u64,
    /// Whether that was all of the file.
    pub is_whole: bool,
    /// Why the file would fail. The rows are those before it, or are read without the option that fails.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PreviewRow {
    /// Its number among the records, from 1.
    pub number: u64,
    /// The file's own line, in a table.
    pub line: Option<u64>,
    /// Text as it is, anything else as JSON, and null where the value is null or absent.
    pub cells: Vec<Option<String>>,
    pub problem: Option<String>,
}

pub fn preview(input: &Input, options: &ReadOptions) -> Preview {
    let input = Input { block_bytes: 64 << 10, ..input.clone().sample(PREVIEW_BYTES, input.size) };
    let plain = ReadOptions { columns: Default::default(), group_by: None, batch: None, ..options.clone() };
    let mut shown = read(&input, &plain);
    if shown.detected.headers.is_empty() {
        shown.detected.headers = shown.columns.clone();
    }
    if plain == *options {
        return shown;
    }
    match read(&input, options) {
        Preview { detected: Detected { format: None, .. }, problem, .. } => Preview { problem, ..shown },
        typed if shown.detected.format.is_none() => typed,
        typed => Preview { detected: shown.detected, ..typed },
    }
}

fn read(input: &Input, options: &ReadOptions) -> Preview {
    let (mut preview, mut columns) = (Preview::default(), IndexSet::new());
    let outcome = Reader::open(input, options, Care::Lenient).and_then(|reader| {
        reader.parser.describe(&mut preview.detected);
        (preview.detected.format, preview.is_whole) = (Some(reader.format), !input.is_sample);
        columns
            .extend(reader.columns().iter().flat_map(|names| names.iter().take(MOST_COLUMNS)).map(ToString::to_string));
        reader.blocks()?.try_for_each(|block| {
            block?.each(&mut |item| {
                preview.add(item, &mut columns);
                Ok(())
            })
        })?;
        if input.is_sample { Ok(()) } else { reader.parser.finish() }
    });
    preview.rows.iter_mut().for_each(|row| row.cells.resize(columns.len(), None));
    if preview.detected.format.is_none() {
        preview.detected.sheets = crate::workbook::sheet_names(input).unwrap_or_default();
    }
    let in_words = |error: Error| match crate::input::is_end_of_sample(&error) {
        true => "no record ends in the start of the file; for a large document, name its list in `extract`".to_owned(),
        false => error.to_string(),
    };
    let is_empty_start = outcome.is_ok() && input.is_sample && preview.count == 0;
    let outcome: Result<()> = if is_empty_start { Err(crate::input::end_of_sample().into()) } else { outcome };
    Preview { columns: columns.into_iter().collect(), problem: outcome.err().map(in_words), ..preview }
}

impl Preview {
    fn add(&mut self, Item { at, record, problem }: Item<'_>, columns: &mut IndexSet<String>) {
        self.count += 1;
        if self.rows.len() >= if problem.is_some() { 2 * MOST_ROWS } else { MOST_ROWS } {
            return;
        }
        let (record, mut cells) = (record.into_value().into_object(), Vec::new());
        for (name, value) in record.iter() {
            let place = columns.get_index_of(name.as_str());
            let Some(place) =
                place.or_else(|| (columns.len() < MOST_COLUMNS).then(|| columns.insert_full(name.to_string()).0))
            else {
                continue;
            };
            cells.resize(cells.len().max(place + 1), None);
            cells[place] = (*value != Value::Null).then(|| words::shortened(&value.to_string(), CHARS_IN_CELL));
        }
        let line = if let At::Line(line) = at { Some(line) } else { None };
        self.rows.push(PreviewRow { number: self.count, line, cells, problem });
    }
}
