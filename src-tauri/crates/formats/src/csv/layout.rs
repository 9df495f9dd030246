//! Finds the delimiter from the start of a file. It refuses to guess where the evidence is thin.

use std::cmp::Reverse;

use filewright_base::Result;

use super::split::{Dialect, Splitter};
use crate::options::Delimiter;
use crate::table::Row;
use crate::table::header::{SAMPLE_ROWS, Sample};
use crate::{ReadOptions, unreadable};

pub const SAMPLE_BYTES: u64 = 256 << 10;
const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

#[derive(Clone, Copy)]
pub struct Layout {
    pub dialect: Dialect,
    /// Lines above the table's first row.
    pub lines_above: u64,
    /// Rows end with a delimiter that the header lacks.
    pub trailing_delimiter: bool,
}

pub fn detect(sample: &str, options: &ReadOptions) -> Result<Layout> {
    let declared = declared_delimiter(sample.as_bytes());
    let skipped = options.skip_lines.unwrap_or(0).max(declared.is_some().into());
    let delimiters = match options.delimiter.map(|delimiter| delimiter.0).or(declared) {
        Some(delimiter) => vec![delimiter],
        None => DELIMITERS.into_iter().filter(|byte| *byte == b',' || sample.as_bytes().contains(byte)).collect(),
    };
    let skip_line =
        |rest: &'_ str| rest.find(['\n', '\r']).map(|end| end + if rest[end..].starts_with("\r\n") { 2 } else { 1 });
    let below = (0..skipped).try_fold(sample, |rest, _| rest.get(skip_line(rest)?..)).unwrap_or_default();
    let mut readings: Vec<_> =
        delimiters.into_iter().map(|delimiter| Reading::new(below, delimiter, skipped, options)).collect();
    let most_rows = readings.iter().map(|reading| reading.sample.rows.len()).max().unwrap_or(0);
    readings.sort_by_key(|reading| reading.rank(most_rows));
    if let [best, rival, ..] = &readings[..]
        && best.width > 1
        && best.rank(most_rows) == rival.rank(most_rows)
    {
        let (one, other) = (Delimiter(best.delimiter), Delimiter(rival.delimiter));
        return Err(unreadable(format!("the values may be separated by `{one}` or by `{other}`; set `delimiter`")));
    }
    let best = readings.swap_remove(0);
    let header = best.header?;
    let table = &best.sample.rows[header..];
    let (first, records) = (table.first(), table.get(1..).unwrap_or_default());
    let one_more =
        |row: &Row<'_>| Some(row.width() - 1) == first.map(Row::width) && row.text(row.width() - 1).is_empty();
    Ok(Layout {
        dialect: Dialect {
            delimiter: best.delimiter,
            spaced: first.is_some_and(|row| best.sample.spaced[header] && row.width() > 1),
        },
        lines_above: first.filter(|_| options.header_row).map_or(skipped, |row| row.line - 1),
        trailing_delimiter: records.iter().all(one_more),
    })
}

/// Excel's `sep=;` line.
fn declared_delimiter(sample: &[u8]) -> Option<u8> {
    let quoted = sample.strip_prefix(b"\"");
    match quoted.unwrap_or(sample) {
        [_, _, _, _, b'"' | b'\r' | b'\n' | 0x80.., ..] => None,
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, b'"' | b'\r' | b'\n', ..] => Some(*delimiter),
        _ => None,
    }
}

/// The sample as one delimiter splits it.
struct Reading<'a> {
    delimiter: u8,
    sample: Sample<'a>,
    /// A row that does not split ended the sample.
    is_cut: bool,
    /// The usual width.
    width: usize,
    /// The index of the header in `rows`.
    header: Result<usize>,
}

impl<'a> Reading<'a> {
    fn new(text: &'a str, delimiter: u8, skipped: u64, options: &ReadOptions) -> Self {
        let mut splitter = Splitter::new(text, Dialect { delimiter, spaced: true }, skipped.saturating_add(1));
        let (mut sample, mut gap, mut row) = (Sample::default(), false, Row::default());
        // A broken row ends the sample. The full check names it.
        let mut is_cut = false;
        while sample.rows.len() < SAMPLE_ROWS && splitter.next(&mut row).inspect_err(|_| is_cut = true).unwrap_or(false)
        {
            if !row.is_blank() {
                sample.push(row.clone(), gap, splitter.was_spaced);
            }
            gap = row.is_blank();
        }
        Self { delimiter, width: sample.usual_width(), header: sample.header(options), sample, is_cut }
    }

    /// The lowest rank wins: a table before one column, then few rows that do not fit, then many columns.
    fn rank(&self, most_rows: usize) -> (bool, usize, Reverse<usize>) {
        let header = *self.header.as_ref().unwrap_or(&0);
        let unsplit = self.sample.rows[header..].iter().filter(|row| row.width() == 1).count();
        let misfits = self.sample.rows[header..].iter().filter(|row| row.width() != self.width).count();
        let header_is_whole = self.header.is_ok() && self.sample.rows.get(header).is_none_or(|row| row.width() == 1);
        let unread = if self.is_cut { most_rows - self.sample.rows.len() } else { 0 };
        let cost = header + misfits + 2 * (unsplit + unread);
        // One column with semicolons or pipes in its values is still one column.
        if header_is_whole {
            (true, usize::from(self.delimiter != b','), Reverse(1))
        } else {
            // Where two delimiters both fit every row, more columns prove nothing.
            (false, cost, Reverse(if cost == 0 { 0 } else { self.width }))
        }
    }
}
