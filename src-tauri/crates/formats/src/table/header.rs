//! Finds the header below a title or notes. It refuses to guess where the evidence is thin.

use filewright_base::{Error, Result};

use super::{Row, plain_name};
use crate::{ReadOptions, unreadable};

pub const SAMPLE_ROWS: usize = 100;
const MOST_NOTES: usize = 10;

/// The first rows that are not blank, as text.
#[derive(Default)]
pub struct Sample<'a> {
    pub rows: Vec<Row<'a>>,
    /// For each row, whether a blank one comes just before it, and whether a space follows each of its delimiters.
    after_gap: Vec<bool>,
    pub spaced: Vec<bool>,
}

impl<'a> Sample<'a> {
    pub fn push(&mut self, row: Row<'a>, after_gap: bool, spaced: bool) {
        self.rows.push(row);
        self.after_gap.push(after_gap);
        self.spaced.push(spaced);
    }

    /// The most common width above 1. Of two as common, the one met last, since notes come first.
    pub fn usual_width(&self) -> usize {
        let widths: Vec<usize> = self.rows.iter().map(Row::width).filter(|width| *width > 1).collect();
        widths.iter().copied().max_by_key(|width| widths.iter().filter(|other| *other == width).count()).unwrap_or(1)
    }

    /// Its index in `rows`.
    pub fn header(&self, options: &ReadOptions) -> Result<usize> {
        if options.skip_lines.is_some() || !options.header_row {
            return Ok(0);
        }
        let has_all = |row: &Row<'_>| {
            options.columns.keys().all(|wanted| row.texts().any(|name| plain_name(name).eq(plain_name(wanted))))
        };
        // One name alone may be a title's word too.
        let is_named = |row: &Row<'_>| options.headers.is_empty() && options.columns.len() > 1 && has_all(row);
        let found = || self.below_labels(self.find_header()?).and_then(|header| self.unless_below_table(header));
        let header = self.rows.iter().position(is_named).map_or_else(found, Ok)?;
        match self.rows.get(header + 1).filter(|_| self.is_units(header + 1)) {
            Some(Row { line, .. }) => Err(unreadable(format!(
                "line {line} looks like a row of units; set `skip_lines` to {} to keep it, or to {} with `headers` to drop it",
                self.rows[header].line - 1,
                line - 1
            ))),
            None => Ok(header),
        }
    }

    /// Whether the row has words, and only above columns of numbers.
    fn is_units(&self, index: usize) -> bool {
        let row = &self.rows[index];

        let fits = |column: usize| row.text(column).is_empty() || self.is_over_numbers(index, column);
        let has_word = row.texts().any(|cell| !is_missing_value(cell));
        row.width() > 1 && self.rows.len() > index + 2 && has_word && has_only_names(row) && (0..row.width()).all(fits)
    }

    /// Notes such as `Account,12345` can look like a header, until a better one shows below them.
    fn below_labels(&self, first: usize) -> Result<usize> {
        let heads = |index: usize| {
            let row = &self.rows[index];
            let is_head = |column: &usize| !is_missing_value(row.text(*column)) && self.is_over_numbers(index, *column);
            if has_only_names(row) && !row.text(0).trim().is_empty() {
                (0..row.width()).filter(is_head).count()
            } else {
                0
            }
        };
        let last = self.rows.len().saturating_sub(2).min(first + MOST_NOTES);
        let Some(index) = (first + 1..last).find(|index| heads(*index) > 0) else { return Ok(first) };
        let is_prose =
            |above: usize| self.rows[above].text(0).starts_with("# ") || self.spaced[above] && !self.spaced[index];
        let is_shorter = |above: usize| self.rows[above].filled() < self.rows[index].filled();
        if (first..index).all(|above| is_prose(above) || heads(index) > 1 && is_shorter(above)) {
            Ok(index)
        } else if (first..index).all(is_shorter) || heads(index) > 1 && !has_only_names(&self.rows[first]) {
            Err(self.ambiguous(index))
        } else {
            Ok(first)
        }
    }

    /// What is dropped above the header must not be a table of its own.
    fn unless_below_table(&self, header: usize) -> Result<usize> {
        let is_plain_row = |row: &&Row<'_>| {
            row.filled() > 1 && !row.text(0).trim_end().ends_with(':') && !row.text(0).starts_with("# ")
        };
        let rows: Vec<&Row<'_>> = self.rows[..header].iter().filter(is_plain_row).collect();
        let [top, below @ ..] = &rows[..] else { return Ok(header) };
        let has_numbers = |column: usize| below.iter().all(|row| is_numeric(row.text(column)));
        let is_table = below.len() > 1 && has_only_names(top) && (0..top.width()).any(has_numbers);
        if is_table || !below.is_empty() && !self.heads_numbers(header) {
            Err(self.ambiguous(header))
        } else {
            Ok(header)
        }
    }

    fn find_header(&self) -> Result<usize> {
        let width = self.usual_width();
        // Columns that are empty all the way down say nothing about the header.
        let last_filled = |row: &Row<'_>| (0..row.width()).rfind(|column| !row.text(*column).trim().is_empty());
        let span = self
            .rows
            .iter()
            .filter(|row| row.width() == width)
            .filter_map(last_filled)
            .max()
            .map_or(1, |column| column + 1);
        if span == 1 {
            return self.title_above_one_column();
        }
        let gap_only_above = |index: usize| self.after_gap.get(index..index + 2) == Some(&[true, false]);
        let is_note = |(index, row): &(usize, &Row<'_>)| {
            let gap_below = (index + 1..index + MOST_NOTES).any(gap_only_above);
            let is_labelled = row.text(0).trim_end().ends_with(':') && !row.text(1).trim_end().ends_with(':');
            let is_dated = || row.texts().any(|cell| cell.contains(": ") || cell.contains(" 20"));
            let is_short = row.width() < span || row.filled() * 2 <= span;
            row.filled() == 1 && !row.text(0).trim().is_empty()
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
        let has_title = self.rows[0].text(0).trim().contains(' ')
            && span > 2
            && !self.spaced[candidate]
            && !self.rows[below..].iter().any(|row| row.text(0) == header.text(0));
        if self.after_gap[candidate] || self.heads_numbers(candidate) || has_title {
            Ok(candidate)
        } else {
            Err(self.ambiguous(candidate))
        }
    }

    /// With one column, only a comment sign or a blank line can set notes apart.
    fn title_above_one_column(&self) -> Result<usize> {
        if let Some(index @ 1..) =
            self.rows.iter().position(|row| !row.text(0).starts_with("# ") || !row.text(0).contains(": "))
        {
            return Ok(index);
        }
        let mut gaps = (1..self.rows.len()).filter(|index| self.after_gap[*index]);
        match (gaps.next(), gaps.next()) {
            (Some(index), None) if index <= 5 && self.heads_numbers(index) && !self.heads_numbers(0) => Ok(index),
            (Some(index), None)
                if index <= 5 && self.rows[0].text(0).contains(' ') && has_only_names(&self.rows[index]) =>
            {
                Err(self.ambiguous(index))
            }
            _ => Ok(0),
        }
    }

    /// Whether the row holds names, and one of them stands over nothing but numbers or dates.
    fn heads_numbers(&self, index: usize) -> bool {
        let Some(row) = self.rows.get(index) else { return false };
        let heads = |column: usize| !row.text(column).is_empty() && self.is_over_numbers(index, column);
        has_only_names(row) && (0..row.width()).any(heads)
    }

    fn is_over_numbers(&self, index: usize, column: usize) -> bool {
        let below = self.rows[index + 1..].iter().take(10);
        let mut cells = below.map(|row| row.text(column)).filter(|cell| !cell.is_empty()).peekable();
        cells.peek().is_some() && cells.all(is_numeric)
    }

    fn ambiguous(&self, candidate: usize) -> Error {
        let (first, line) = (self.rows[0].line, self.rows[candidate].line);
        let one_column = if self.rows[0].width() == 1 {
            ", or if it has one column, `delimiter` to a character that it lacks"
        } else {
            ""
        };
        unreadable(format!(
            "the header may be line {first} or line {line}; set `skip_lines` to {} or to {}{one_column}",
            first - 1,
            line - 1
        ))
    }
}

fn has_only_names(row: &Row<'_>) -> bool {
    !row.texts().any(|cell| is_numeric(cell) || cell.trim_end().ends_with(':'))
}

fn is_missing_value(cell: &str) -> bool {
    ["", "-", "na", "n/a", "nan", "null", "none"].contains(&cell.to_lowercase().trim())
}

/// A number, an amount, a date or a time.
fn is_numeric(cell: &str) -> bool {
    cell.chars().any(|char| char.is_ascii_digit()) && !cell.chars().any(char::is_alphabetic)
}
