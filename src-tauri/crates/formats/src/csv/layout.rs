//! Finds the delimiter and the header from the start of a file. It refuses to guess where the evidence is thin.

use std::cmp::Reverse;

use filewright_base::{Error, Result};

use super::split::{Dialect, Row, Splitter};
use crate::{Delimiter, ReadOptions, unreadable};

pub const SAMPLE_BYTES: u64 = 256 << 10;
const SAMPLE_ROWS: usize = 100;
const MOST_NOTES: usize = 10;
const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

#[derive(Clone, Copy)]
pub struct Layout {
    pub dialect: Dialect,
    /// Lines above the table's first row.
    pub lines_above: u64,
    /// Rows end with a delimiter that the header lacks.
    pub trailing_delimiter: bool,
}

pub fn detect(sample: &[u8], options: &ReadOptions) -> Result<Layout> {
    let declared = declared_delimiter(sample);
    let skipped = options.skip_lines.unwrap_or(0).max(declared.is_some().into());
    let delimiters = match options.delimiter.map(|delimiter| delimiter.0).or(declared) {
        Some(delimiter) => vec![delimiter],
        None => DELIMITERS.into_iter().filter(|byte| *byte == b',' || sample.contains(byte)).collect(),
    };
    let find_title = options.skip_lines.is_none() && options.header_row;
    let readings = delimiters.into_iter().map(|delimiter| Reading::new(sample, delimiter, skipped, find_title));
    let mut readings = readings.collect::<Result<Vec<_>>>()?;
    let most_rows = readings.iter().map(|reading| reading.rows.len()).max().unwrap_or(0);
    readings.sort_by_key(|reading| reading.rank(most_rows));
    if let [best, rival, ..] = &readings[..]
        && best.width > 1
        && best.rank(most_rows) == rival.rank(most_rows)
    {
        let (one, other) = (Delimiter(best.delimiter), Delimiter(rival.delimiter));
        return Err(unreadable(format!("the values may be separated by `{one}` or by `{other}`; set `delimiter`")));
    }
    let best = readings.swap_remove(0);
    let table = &best.rows[best.header.clone()?..];
    let (first, records) = (table.first(), table.get(1..).unwrap_or_default());
    let one_more = |row: &Row| Some(row.width() - 1) == first.map(Row::width) && row.cell(row.width() - 1).is_empty();
    Ok(Layout {
        dialect: Dialect { delimiter: best.delimiter, spaced: first.is_some_and(|row| row.spaced && row.width() > 1) },
        lines_above: first.filter(|_| options.header_row).map_or(skipped, |row| row.line - 1),
        trailing_delimiter: records.iter().all(one_more),
    })
}

/// Excel's `sep=;` line.
fn declared_delimiter(sample: &[u8]) -> Option<u8> {
    let quoted = sample.strip_prefix(b"\"");
    match quoted.unwrap_or(sample) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, b'"' | b'\r' | b'\n', ..] => Some(*delimiter),
        _ => None,
    }
}

/// The sample as one delimiter splits it.
struct Reading {
    delimiter: u8,
    /// Without blank ones.
    rows: Vec<Row>,
    /// For each row, whether a blank one comes just before it.
    after_gap: Vec<bool>,
    /// A row that does not split ended the sample.
    is_cut: bool,
    /// The usual width.
    width: usize,
    /// The index of the header in `rows`.
    header: Result<usize>,
}

impl Reading {
    fn new(sample: &[u8], delimiter: u8, skipped: u64, find_title: bool) -> Result<Self> {
        let mut splitter = Splitter::new(sample, Dialect { delimiter, spaced: true });
        splitter.skip_lines(skipped)?;
        let (mut rows, mut after_gap, mut gap, mut row) = (Vec::new(), Vec::new(), false, Row::default());
        // A broken row ends the sample. The full check names it.
        let mut is_cut = false;
        while rows.len() < SAMPLE_ROWS && splitter.next(&mut row).inspect_err(|_| is_cut = true).unwrap_or(false) {
            if !row.is_blank() {
                rows.push(row.clone());
                after_gap.push(gap);
            }
            gap = row.is_blank();
        }
        let mut reading = Self { delimiter, width: usual_width(&rows), rows, after_gap, is_cut, header: Ok(0) };
        if find_title {
            reading.header = reading.find_header();
        }
        Ok(reading)
    }

    /// The lowest rank wins: a table before one column, then few rows that do not fit, then many columns.
    fn rank(&self, most_rows: usize) -> (bool, usize, Reverse<usize>) {
        let header = *self.header.as_ref().unwrap_or(&0);
        let unsplit = self.rows[header..].iter().filter(|row| row.width() == 1).count();
        let misfits = self.rows[header..].iter().filter(|row| row.width() != self.width).count();
        let header_is_whole = self.header.is_ok() && self.rows.get(header).is_none_or(|row| row.width() == 1);
        let unread = if self.is_cut { most_rows - self.rows.len() } else { 0 };
        let cost = header + misfits + 2 * (unsplit + unread);
        // One column with semicolons or pipes in its values is still one column.
        if header_is_whole {
            (true, usize::from(self.delimiter != b','), Reverse(1))
        } else {
            // Where two delimiters both fit every row, more columns prove nothing.
            (false, cost, Reverse(if cost == 0 { 0 } else { self.width }))
        }
    }

    fn find_header(&self) -> Result<usize> {
        // Columns that are empty all the way down say nothing about the header.
        let last_filled = |row: &Row| (0..row.width()).rfind(|column| !row.cell(*column).trim().is_empty());
        let span = self
            .rows
            .iter()
            .filter(|row| row.width() == self.width)
            .filter_map(last_filled)
            .max()
            .map_or(1, |column| column + 1);
        if span == 1 {
            return self.title_above_one_column();
        }
        let gap_only_above = |index: usize| self.after_gap.get(index..index + 2) == Some(&[true, false]);
        let is_note = |(index, row): &(usize, &Row)| {
            let gap_below = (index + 1..index + MOST_NOTES).any(gap_only_above);
            let is_labelled = row.cell(0).trim_end().ends_with(':') && !row.cell(1).trim_end().ends_with(':');
            let is_dated = || row.cells().any(|cell| cell.contains(": ") || cell.contains(" 20"));
            let is_short = row.width() < span || row.filled() * 2 <= span;
            row.filled() == 1 && !row.cell(0).trim().is_empty()
                || is_labelled && (is_short || gap_below)
                || is_short && (gap_below || is_dated())
        };
        let candidate = self.rows.iter().enumerate().take_while(is_note).count();
        let Some(header) = self.rows.get(candidate).filter(|header| header.filled() * 2 > span || candidate == 0)
        else {
            return Ok(0);
        };
        let below = candidate + 1;
        let is_upper_of_two =
            self.rows.get(below).is_some_and(|next| next.filled() > header.filled() && next.width() <= header.width());
        if (gap_only_above(below) || is_upper_of_two) && self.heads_numbers(below) {
            return Err(self.ambiguous(below));
        }
        if candidate == 0 {
            return Ok(0);
        }
        if !has_only_names(header) {
            return if gap_only_above(candidate) { Err(self.ambiguous(candidate)) } else { Ok(0) };
        }
        // `Full name` above `Smith, John` is one column.
        let has_title = self.rows[0].cell(0).trim().contains(' ') && span > 2 && !header.spaced;
        if self.after_gap[candidate] || self.heads_numbers(candidate) || has_title {
            Ok(candidate)
        } else {
            Err(self.ambiguous(candidate))
        }
    }

    /// With one column, only a comment sign or a blank line can set notes apart.
    fn title_above_one_column(&self) -> Result<usize> {
        if let Some(index @ 1..) =
            self.rows.iter().position(|row| !row.cell(0).starts_with("# ") || !row.cell(0).contains(": "))
        {
            return Ok(index);
        }
        let mut gaps = (1..self.rows.len()).filter(|index| self.after_gap[*index]);
        match (gaps.next(), gaps.next()) {
            (Some(index), None) if index <= 5 && self.heads_numbers(index) && !self.heads_numbers(0) => Ok(index),
            (Some(index), None)
                if index <= 5 && self.rows[0].cell(0).contains(' ') && has_only_names(&self.rows[index]) =>
            {
                Err(self.ambiguous(index))
            }
            _ => Ok(0),
        }
    }

    /// Whether the row holds names, and one of them stands over nothing but numbers or dates.
    fn heads_numbers(&self, index: usize) -> bool {
        let Some([row, below @ ..]) = self.rows.get(index..) else { return false };
        let over_numbers = |column: usize| {
            let mut cells =
                below.iter().take(10).map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).peekable();
            !row.cell(column).is_empty() && cells.peek().is_some() && cells.all(is_numeric)
        };
        has_only_names(row) && (0..row.width()).any(over_numbers)
    }

    fn ambiguous(&self, candidate: usize) -> Error {
        let (first, line) = (self.rows[0].line, self.rows[candidate].line);
        unreadable(format!(
            "the header may be line {first} or line {line}; set `skip_lines` to {} or to {}",
            first - 1,
            line - 1
        ))
    }
}

/// The most common width above 1. Of two as common, the one met last, since notes come first.
fn usual_width(rows: &[Row]) -> usize {
    let widths: Vec<usize> = rows.iter().map(Row::width).filter(|width| *width > 1).collect();
    widths.iter().copied().max_by_key(|width| widths.iter().filter(|other| *other == width).count()).unwrap_or(1)
}

fn has_only_names(row: &Row) -> bool {
    !row.cells().any(|cell| is_numeric(cell) || cell.trim_end().ends_with(':'))
}

/// A number, an amount, a date or a time.
fn is_numeric(cell: &str) -> bool {
    cell.chars().any(|char| char.is_ascii_digit()) && !cell.chars().any(char::is_alphabetic)
}
