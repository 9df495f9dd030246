//! From rows to records, for CSV, fixed widths and workbooks alike.

pub mod header;
mod names;
mod row;
mod total;

use std::collections::VecDeque;
use std::sync::Arc;

use filewright_base::{Code, Error, Result, words};
use parking_lot::Mutex;

pub use self::names::{find_column, plain_name};
pub use self::row::{Grid, Row, RowBlock, RowBlocks, VisitRow};
use crate::input::is_end_of_sample;
use crate::parallel::in_order;
use crate::preview::Detected;
use crate::record::{At, Block, Blocks, Cell, Item, Names, Parser, Record, Visit};
use crate::{Input, ReadOptions, unreadable};

/// How the columns that have no name are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// By the first rows. A value in another one fails with `Code::Unknown`.
    Hopeful,
    Thorough,
    /// Thorough, and what would fail the file is only its row's problem, for a preview.
    Lenient,
}

pub struct Table {
    rows: Rows,
    columns: Names,
    /// Where in a row each column is, and the places that are no column.
    places: Vec<usize>,
    unused: Vec<usize>,
    /// The values that a row may have. `None` if any number.
    most_values: Option<usize>,
    is_lenient: bool,
    /// Kept for as long as the last row may be a total.
    ending: Option<Mutex<Option<LastRow>>>,
}

/// The line of the last row so far, and its block.
type LastRow = (u64, Arc<dyn RowBlock>);

/// The rows that are records.
struct Rows {
    grid: Box<dyn Grid>,
    threads: usize,
    skip_blank: bool,
    lines: std::ops::Range<u64>,
}

impl Rows {
    fn each(&self, block: &dyn RowBlock, visit: VisitRow<'_>) -> Result<()> {
        block.each(&mut |row| {
            if self.lines.contains(&row.line) && !(self.skip_blank && row.is_blank()) { visit(row) } else { Ok(()) }
        })
    }

    /// A fault ends it quietly, since the pass that reads the records names each fault in its turn.
    fn survey<S: Default>(
        &self,
        blocks: usize,
        fold: impl Fn(&mut S, &Row<'_>) + Sync,
        mut take: impl FnMut(S) + Send,
    ) -> Result<()> {
        let work = |block: Arc<dyn RowBlock>| {
            let mut state = S::default();
            let outcome = self.each(&*block, &mut |row| {
                fold(&mut state, row);
                Ok(())
            });
            Ok((state, outcome))
        };
        let take = |(state, outcome)| {
            take(state);
            outcome
        };
        match in_order(self.grid.blocks()?.take(blocks), self.threads.min(blocks), work, take) {
            Err(error) if error.code != Code::Unreadable && !is_end_of_sample(&error) => Err(error),
            _ => Ok(()),
        }
    }

    fn drop_last(&mut self, count: usize) -> Result<()> {
        let mut last = VecDeque::new();
        let keep = |lines: Vec<u64>| {
            last.extend(lines);
            last.drain(..last.len().saturating_sub(count));
        };
        self.survey(usize::MAX, |lines: &mut Vec<u64>, row| lines.push(row.line), keep)?;
        self.lines.end = last.front().copied().unwrap_or(u64::MAX);
        Ok(())
    }
}

impl Table {
    pub fn open(grid: Box<dyn Grid>, input: &Input, options: &ReadOptions, care: Care) -> Result<Self> {
        let (header, first_line) = grid.header();
        let mut names: Vec<String> = match options.headers.is_empty() {
            true => header.iter().map(|name| if options.trim { name.trim() } else { name }.to_owned()).collect(),
            false => options.headers.clone(),
        };
        let (is_open_ended, spare_values) = (names.is_empty(), grid.spare_values());
        let mut rows =
            Rows { grid, threads: input.threads, skip_blank: options.skip_empty_lines, lines: first_line..u64::MAX };
        if let Some(count @ 1..) = options.skip_last.filter(|_| !input.is_sample) {
            rows.drop_last(count as usize)?;
        }
        // A column with no name counts only if it holds a value.
        let most_values = spare_values.filter(|_| !is_open_ended).map(|spare| names.len() + spare);
        let mut used: Vec<bool> = names.iter().map(|name| !name.trim().is_empty()).collect();
        if most_values.is_none() || used.contains(&false) {
            let note = |used: &mut Vec<bool>, row: &Row<'_>| {
                used.resize(used.len().max(row.cells.len()), false);
                used.iter_mut().zip(&row.cells).for_each(|(used, cell)| *used |= is_open_ended || !cell.is_empty());
            };
            let add = |more: Vec<bool>| {
                used.resize(most_values.map_or(used.len().max(more.len()), |_| used.len()), false);
                used.iter_mut().zip(more).for_each(|(used, more)| *used |= more);
            };
            rows.survey(if care == Care::Hopeful { 1 } else { usize::MAX }, note, add)?;
        }
        names.resize(used.len(), String::new());
        let (places, unused): (Vec<usize>, _) = (0..used.len()).partition(|column| used[*column]);
        let (columns, ending) = (names::distinct(&names, &places), options.skip_last.is_none().then(Mutex::default));
        Ok(Self { rows, columns, places, unused, most_values, is_lenient: care == Care::Lenient, ending })
    }

    /// Leaves in the row just the columns' values. Gives its problem, if it has one.
    fn arrange(&self, row: &mut Row<'_>, filler: &Cell<'static>) -> Result<Option<String>> {
        let (width, mut problem) = (self.places.len() + self.unused.len(), None);
        if row.cells.len() != width {
            let has_more = row.cells.iter().skip(width).any(|cell| !cell.is_empty());
            match self.most_values {
                Some(most) if (has_more || row.cells.len() > most) && !row.is_blank() => {
                    let columns = words::count(width as u64, "column");
                    problem = Some(format!(
                        "line {} has {} values, but the header names {columns}; if the row is right, check `skip_lines` and `delimiter`",
                        row.line,
                        row.cells.len()
                    ));
                }
                None if has_more
                    || row.cells.len() > width && self.unused.is_empty() && self.rows.grid.spare_values().is_some() =>
                {
                    return Err(outgrown());
                }
                _ => {}
            }
            row.cells.resize(width, filler.clone());
        }
        if !self.unused.is_empty() {
            if self.unused.iter().any(|place| !row.cells[*place].is_empty()) {
                return Err(outgrown());
            }
            self.places.iter().enumerate().for_each(|(column, place)| row.cells.swap(column, *place));
            row.cells.truncate(self.places.len());
        }
        match problem {
            Some(problem) if !self.is_lenient => Err(unreadable(problem)),
            problem => Ok(problem),
        }
    }
}

fn outgrown() -> Error {
    Error::new(Code::Unknown, "the file changed while it was read")
}

impl Parser for Table {
    fn blocks(self: Arc<Self>) -> Result<Blocks> {
        Ok(Box::new(self.rows.grid.blocks()?.map(move |rows| Ok(Box::new(Records(self.clone(), rows?)) as _))))
    }

    fn finish(&self) -> Result<()> {
        let Some((line, block)) = self.ending.as_ref().and_then(|ending| ending.lock().clone()) else { return Ok(()) };
        let mut last = None;
        self.rows.each(&*block, &mut |row| {
            last = (row.line == line).then(|| row.to_owned()).or(last.take());
            Ok(())
        })?;
        let Some(last) = last.filter(total::is_labelled) else { return Ok(()) };
        let mut sums = total::Sums::default();
        self.rows.survey(
            usize::MAX,
            |sums: &mut total::Sums, row| sums.add_unless(row, line),
            |more| sums.add_all(more),
        )?;
        match sums.are_in(&last) {
            true => Err(unreadable(format!(
                "line {line} looks like a total of the rows above; set `skip_last` to the rows to drop (1 if it is the last), or to 0 to keep it"
            ))),
            false => Ok(()),
        }
    }

    fn columns(&self) -> Option<&Names> {
        Some(&self.columns)
    }

    fn describe(&self, detected: &mut Detected) {
        detected.headers = self.columns.iter().map(ToString::to_string).collect();
        self.rows.grid.describe(detected);
    }
}

struct Records(Arc<Table>, Arc<dyn RowBlock>);

impl Block for Records {
    fn each(self: Box<Self>, visit: Visit<'_>) -> Result<()> {
        let Self(table, rows) = *self;
        // Names of its own, so that threads do not contend for one counter.
        let (names, filler, mut last_line): (Names, _, _) =
            (table.columns.to_vec().into(), table.rows.grid.filler(), 0);
        table.rows.each(&*rows, &mut |row| {
            let problem = table.arrange(row, &filler)?;
            // A note may stand below the total.
            let has_two = row.cells.iter().filter(|cell| !cell.is_blank()).nth(1).is_some();
            last_line = if has_two { row.line } else { last_line };
            visit(Item { at: At::Line(row.line), record: Record::Row(&names, &row.cells), problem })
        })?;
        if let Some(mut ending) = table.ending.as_ref().map(Mutex::lock)
            && ending.as_ref().map_or(0, |(line, _)| *line) < last_line
        {
            *ending = Some((last_line, rows));
        }
        Ok(())
    }
}
