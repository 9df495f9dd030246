//! One sheet of a workbook. The content tells its kind, whatever its name says.

mod archive;
mod held;
mod serial;
mod xlsx;

use filewright_base::{Error, Result, Value, words};

use self::archive::Archive;
use crate::input::start_of;
use crate::parallel::guarded;
use crate::preview::Detected;
use crate::record::{Cell, until_error};
use crate::table::header::{SAMPLE_ROWS, Sample};
use crate::table::{Grid, Row, RowBlocks, VisitRow};
use crate::{Input, ReadOptions, sniff, unreadable};

/// Of a sheet that is only sampled.
const BLOCKS_IN_SAMPLE: usize = 16;

struct SheetName {
    name: String,
    is_visible: bool,
}

trait Workbook {
    /// Without those that are only charts.
    fn sheets(&self) -> &[SheetName];

    fn open(self: Box<Self>, sheet: usize) -> Result<Box<dyn Rows>>;
}

trait Rows: Send + Sync {
    /// Every line from the first on, the blank ones too.
    fn blocks(&self) -> Result<RowBlocks>;
}

fn workbook(input: &Input) -> Result<Box<dyn Workbook>> {
    // Its index is at its end, so a sample needs all of it.
    let input = &Input { is_sample: false, ..input.clone() };
    if start_of(input.open()?, 4)? == sniff::OLE {
        return held::xls(input);
    }
    let archive = Archive::open(input)?;
    match (archive.has("xl/workbook.bin"), archive.has("content.xml")) {
        (true, _) => held::xlsb(archive),
        (_, true) => held::ods(archive),
        _ => Ok(Box::new(xlsx::Xlsx::open(archive)?)),
    }
}

pub fn sheet_names(input: &Input) -> Result<Vec<String>> {
    guarded(|| Ok(workbook(input)?.sheets().iter().map(|sheet| sheet.name.clone()).collect()))
}

pub fn open(input: &Input, options: &ReadOptions) -> Result<Box<dyn Grid>> {
    let (sheets, chosen, rows) = guarded(|| {
        let workbook = workbook(input)?;
        let (names, chosen): (Vec<String>, _) =
            (workbook.sheets().iter().map(|sheet| sheet.name.clone()).collect(), choose(workbook.sheets(), options)?);
        Ok((names, chosen, workbook.open(chosen)?))
    })?;
    let first_line = options.skip_lines.unwrap_or(0).saturating_add(1);
    let mut sheet =
        Sheet { rows, is_sample: input.is_sample, sheets, chosen, names: Vec::new(), header_line: None, first_line };
    if options.header_row {
        sheet.find_header(options)?;
    }
    Ok(Box::new(sheet))
}

fn choose(sheets: &[SheetName], options: &ReadOptions) -> Result<usize> {
    let Some(wanted) = options.sheet.as_ref().map(|name| &name.0) else {
        return sheets
            .iter()
            .position(|sheet| sheet.is_visible)
            .ok_or_else(|| unreadable("the workbook has no visible sheet; name one in `sheet`"));
    };
    let is_alike = |sheet: &SheetName| sheet.name.trim().to_lowercase() == wanted.trim().to_lowercase();
    sheets.iter().position(|sheet| sheet.name == *wanted).or_else(|| sheets.iter().position(is_alike)).ok_or_else(
        || {
            let names: Vec<String> = sheets.iter().map(|sheet| format!("`{}`", sheet.name)).collect();
            unreadable(format!("there is no sheet `{wanted}`; the workbook has {}", words::list(&names, "and")))
        },
    )
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    unreadable(format!("the workbook is damaged or cut off ({cause})"))
}

struct Sheet {
    rows: Box<dyn Rows>,
    is_sample: bool,
    sheets: Vec<String>,
    chosen: usize,
    names: Vec<String>,
    header_line: Option<u64>,
    first_line: u64,
}

impl Sheet {
    fn find_header(&mut self, options: &ReadOptions) -> Result<()> {
        let (mut rows, mut blocks) = (Vec::new(), self.rows.blocks()?);
        while rows.len() < SAMPLE_ROWS
            && let Some(block) = blocks.next()
        {
            block?.each(&mut |row| {
                rows.extend(
                    (rows.len() < SAMPLE_ROWS && row.line >= self.first_line && !row.is_blank())
                        .then(|| row.to_owned()),
                );
                Ok(())
            })?;
        }
        let left = rows.iter().filter_map(|row| row.cells.iter().position(|cell| !cell.is_blank())).min();
        let left = left.ok_or_else(|| {
            unreadable(format!("the sheet `{}` is empty; `sheet` names another", self.sheets[self.chosen]))
        })?;
        let (width, mut sample, mut line_above) =
            (rows.iter().map(Row::width).max().unwrap_or(0), Sample::default(), self.first_line - 1);
        // The header is found as in CSV, so the rows are made to look as they would there.
        for row in &rows {
            let as_text = |column: usize| match row.cells.get(column).unwrap_or(&Cell::NULL) {
                Cell::Own(Value::Text(text)) if serial::is_written_by_us(text) => Cell::Text("0"),
                cell if cell.as_text().is_some() => cell.clone(),
                cell => Cell::Text(if cell.is_empty() { "" } else { "0" }),
            };
            sample.push(
                Row { line: row.line, cells: (left..width).map(as_text).collect() },
                row.line > line_above + 1,
                false,
            );
            line_above = row.line;
        }
        let header = &rows[sample.header(options)?];
        (self.names, self.header_line, self.first_line) = (header.to_names(), Some(header.line), header.line + 1);
        Ok(())
    }
}

impl Grid for Sheet {
    fn blocks(&self) -> Result<RowBlocks> {
        let mut blocks = self.rows.blocks()?.take(if self.is_sample { BLOCKS_IN_SAMPLE } else { usize::MAX });
        Ok(Box::new(until_error(move || guarded(|| blocks.next().transpose()))))
    }

    fn header(&self) -> (&[String], u64) {
        (&self.names, self.first_line)
    }

    fn spare_values(&self) -> Option<usize> {
        None
    }

    fn describe(&self, detected: &mut Detected) {
        (detected.sheet, detected.sheets, detected.header_line) =
            (Some(self.sheets[self.chosen].clone()), self.sheets.clone(), self.header_line);
    }
}

/// Hands rows on, and a blank one for each line that the file leaves out between them.
struct Filling<'v> {
    visit: VisitRow<'v>,
    last_line: u64,
}

impl Filling<'_> {
    fn give(&mut self, row: &mut Row<'_>) -> Result<()> {
        (self.last_line + 1..row.line).try_for_each(|line| (self.visit)(&mut Row { line, cells: Vec::new() }))?;
        self.last_line = row.line;
        (self.visit)(row)
    }
}

/// Leaves no empty cells at the row's end.
fn put<'a>(row: &mut Row<'a>, column: usize, cell: Cell<'a>) {
    match row.cells.get_mut(column) {
        _ if cell.is_empty() => {}
        Some(place) => *place = cell,
        None => {
            row.cells.resize(column, Cell::NULL);
            row.cells.push(cell);
        }
    }
}
