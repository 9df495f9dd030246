//! CSV as people save it.

mod layout;
mod split;
#[cfg(test)]
mod tests;
mod total;
pub mod write;

use std::collections::HashSet;
use std::io::Read;
use std::sync::Arc;

use filewright_base::{Result, Text, Value, words};

use self::layout::Layout;
use self::split::{Row, Splitter};
use crate::{Encoding, ReadOptions, Source, unreadable};

pub struct Csv {
    file: File,
    columns: Arc<[Text]>,
    /// Where in a row each column is.
    places: Arc<[usize]>,
    count: u64,
}

impl Csv {
    pub fn check(source: Arc<dyn Source>, options: &ReadOptions) -> Result<Self> {
        let file = File::inspect(source, options)?;
        let (header, mut rows) = file.rows()?;
        let mut names: Vec<&str> = match options.headers.is_empty() {
            true => header.cells().map(|name| if options.trim { name.trim() } else { name }).collect(),
            false => options.headers.iter().map(String::as_str).collect(),
        };
        let open_ended = names.is_empty();
        // A column with no name counts only if it holds a value.
        let mut used: Vec<bool> = names.iter().map(|name| !name.trim().is_empty()).collect();
        let (mut row, mut last, mut count) = (Row::default(), Row::default(), 0_u64);
        let mut too_wide = None;
        while rows.next(&mut row)? {
            count += 1;
            if open_ended && row.width() > used.len() {
                used.resize(row.width(), true);
            }
            let spare = usize::from(file.layout.trailing_delimiter && row.cell(used.len()).is_empty());
            if row.width() > used.len() + spare && !row.is_blank() {
                too_wide.get_or_insert((count, row.line, row.width()));
            }
            for (column, used) in used.iter_mut().enumerate().filter(|(_, used)| !**used) {
                *used = !row.cell(column).is_empty();
            }
            std::mem::swap(&mut row, &mut last);
        }
        let count = count.saturating_sub(options.skip_last.unwrap_or(0));
        if let Some((_, line, width)) = too_wide.filter(|(number, ..)| *number <= count) {
            let columns = words::count(used.len() as u64, "column");
            return Err(unreadable(format!("line {line} has {width} values, but the header names {columns}")));
        }
        if last.cells().last().is_some_and(|cell| cell.ends_with(char::REPLACEMENT_CHARACTER))
            && rows.splitter.ended_inside_line
        {
            return Err(unreadable(format!("line {} is cut off in the middle of a character", last.line)));
        }
        if options.skip_last.is_none() && count > 1 && total::is_labelled_total(&last) {
            file.refuse_total(&last, count - 1)?;
        }
        names.resize(used.len(), "");
        let places: Arc<[usize]> = (0..used.len()).filter(|column| used[*column]).collect();
        Ok(Self { columns: distinct_names(&names, &places), places, count, file })
    }

    pub fn columns(&self) -> &Arc<[Text]> {
        &self.columns
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn records(&self) -> Result<impl Iterator<Item = Result<Value>> + Send + use<>> {
        let (mut rows, mut row) = (self.file.rows()?.1, Row::default());
        let (columns, places) = (self.columns.clone(), self.places.clone());
        Ok((0..self.count).map(move |_| match rows.next(&mut row)? {
            true => Ok(Value::record(columns.clone(), places.iter().map(|place| row.cell(*place).into()).collect())),
            false => Err(unreadable("the file became shorter while it was read")),
        }))
    }
}

/// A source, and how it is written.
struct File {
    source: Arc<dyn Source>,
    encoding: Encoding,
    layout: Layout,
    header_row: bool,
    skip_blank: bool,
}

impl File {
    fn inspect(source: Arc<dyn Source>, options: &ReadOptions) -> Result<Self> {
        let encoding = options.encoding.map_or_else(|| Encoding::of(&*source), Ok)?;
        let mut sample = Vec::new();
        encoding.decode(&*source)?.take(layout::SAMPLE_BYTES).read_to_end(&mut sample)?;
        if sample.trim_ascii().is_empty() {
            return Err(unreadable("the file is empty"));
        }
        if sample.contains(&0) {
            return Err(unreadable("the file is not text; if it is UTF-16 without a byte order mark, set `encoding`"));
        }
        let layout = layout::detect(&sample, options)?;
        Ok(Self { source, encoding, layout, header_row: options.header_row, skip_blank: options.skip_empty_lines })
    }

    /// The header, which is empty if the file has none, and the rows below it.
    fn rows(&self) -> Result<(Row, Rows)> {
        let mut splitter = Splitter::new(self.encoding.decode(&*self.source)?, self.layout.dialect);
        splitter.skip_lines(self.layout.lines_above)?;
        let (mut rows, mut header) = (Rows { splitter, skip_blank: true }, Row::default());
        if self.header_row && !rows.next(&mut header)? {
            return Err(unreadable("the file is empty: it has no header row"));
        }
        rows.skip_blank = self.skip_blank;
        Ok((header, rows))
    }

    fn refuse_total(&self, last: &Row, rows_above: u64) -> Result<()> {
        let (mut rows, mut row, mut sums) = (self.rows()?.1, Row::default(), total::Sums::new(last.width()));
        for _ in 0..rows_above {
            rows.next(&mut row)?;
            sums.add(&row);
        }
        match sums.are_in(last) {
            true => Err(unreadable(format!(
                "line {} looks like a total of the rows above; set `skip_last` to 1 to drop it, or to 0 to keep it",
                last.line
            ))),
            false => Ok(()),
        }
    }
}

struct Rows {
    splitter: Splitter<Box<dyn Read + Send>>,
    skip_blank: bool,
}

impl Rows {
    fn next(&mut self, row: &mut Row) -> Result<bool> {
        while self.splitter.next(row)? {
            if !(self.skip_blank && row.is_blank()) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A blank name becomes `column_3`, and a repeated one `name_2`, without taking a name that the file has.
fn distinct_names(names: &[&str], places: &[usize]) -> Arc<[Text]> {
    let (own, mut taken): (HashSet<&str>, HashSet<String>) = (names.iter().copied().collect(), HashSet::new());
    let mut repeats = std::collections::HashMap::<String, u32>::new();
    let distinct = |place: &usize| {
        let is_blank = names[*place].trim().is_empty();
        let stem = if is_blank { format!("column_{}", place + 1) } else { names[*place].to_owned() };
        let mut name = stem.clone();
        while taken.contains(&name) || (is_blank || name != stem) && own.contains(name.as_str()) {
            let number = repeats.entry(stem.clone()).and_modify(|number| *number += 1).or_insert(2);
            name = format!("{stem}_{number}");
        }
        taken.insert(name.clone());
        Text::from(name)
    };
    places.iter().map(distinct).collect()
}
