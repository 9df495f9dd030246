//! xls, xlsb and ods, which `calamine` reads and which are then held whole.

use std::io::{BufReader, Read};
use std::sync::Arc;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb};
use filewright_base::{Error, Result, Value};
use quick_xml::events::Event;

use super::archive::Archive;
use super::serial::{self, Shown};
use super::{Filling, Rows, SheetName, Workbook, damaged, put};
use crate::input::Bytes;
use crate::record::Cell;
use crate::table::{Row, RowBlock, RowBlocks, VisitRow};
use crate::{Input, unreadable};

/// Counted with the empty cells between those that are filled.
const MOST_CELLS: u64 = 20_000_000;
const MOST_BYTES: u64 = 256 << 20;
const ROWS_IN_BLOCK: usize = 1024;

pub fn locked() -> Error {
    unreadable("the workbook is protected by a password; save it without one")
}

fn too_large() -> Error {
    unreadable(format!(
        "the workbook is past the limit of {MOST_CELLS} cells or {} MB for its kind; xlsx has neither",
        MOST_BYTES >> 20
    ))
}

fn failure(error: impl std::fmt::Display) -> Error {
    if error.to_string().to_lowercase().contains("password") { locked() } else { damaged(error) }
}

fn reader(input: &Input) -> Result<BufReader<Bytes>> {
    if input.size > MOST_BYTES { Err(too_large()) } else { Ok(BufReader::new(input.open()?)) }
}

pub fn xls(input: &Input) -> Result<Box<dyn Workbook>> {
    match Xls::new(reader(input)?) {
        Ok(xls) => Ok(Held::of(Sheets::Xls(xls))),
        // An xlsx with a password is packed into the container of an xls.
        Err(_) if matches!(calamine::Xlsx::new(reader(input)?), Err(calamine::XlsxError::Password)) => Err(locked()),
        Err(error) => Err(failure(error)),
    }
}

pub fn xlsb(mut archive: Archive) -> Result<Box<dyn Workbook>> {
    archive.verify()?;
    Ok(Held::of(Sheets::Xlsb(Xlsb::new(reader(&archive.input)?).map_err(failure)?)))
}

pub fn ods(mut archive: Archive) -> Result<Box<dyn Workbook>> {
    archive.verify()?;
    if let Some(content) = archive.part("content.xml")? {
        check_repeats(content.open()?)?;
    }
    Ok(Held::of(Sheets::Ods(Ods::new(reader(&archive.input)?).map_err(failure)?)))
}

/// A few bytes of ods can repeat a cell a billion times, and the library makes each of them.
fn check_repeats(content: impl Read) -> Result<()> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut rows, mut column, mut widest, mut sheet, mut earlier) = (0_u64, 0_u64, 0, 0, 0_u64);
    // A file that does not parse may have a password, which the library tells.
    while let Ok(event) = reader.read_event_into(&mut buffer)
        && event != Event::Eof
    {
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            let attribute = |name: &str| tag.try_get_attribute(name).ok().flatten();
            let repeats = |name: &str| attribute(name).and_then(|count| count.value.parse().ok()).unwrap_or(1);
            match tag.local_name().as_ref() {
                "table" => (rows, widest, earlier, sheet) = (0, 0, earlier + sheet, 0),
                "table-row" => (rows, column) = (rows.saturating_add(repeats("table:number-rows-repeated")), 0),
                "table-cell" | "covered-table-cell" => {
                    column = column.saturating_add(repeats("table:number-columns-repeated"));
                    if attribute("office:value-type")
                        .or(attribute("office:value"))
                        .or(attribute("table:formula"))
                        .is_some()
                    {
                        widest = widest.max(column);
                        sheet = rows.saturating_mul(widest);
                    }
                }
                _ => {}
            }
        }
        if earlier.saturating_add(sheet) > MOST_CELLS {
            return Err(too_large());
        }
        buffer.clear();
    }
    Ok(())
}

struct Held {
    book: Sheets<BufReader<Bytes>>,
    sheets: Vec<SheetName>,
}

impl Held {
    fn of(book: Sheets<BufReader<Bytes>>) -> Box<dyn Workbook> {
        let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let sheets = sheets
            .map(|sheet| SheetName { name: sheet.name.clone(), is_visible: sheet.visible == SheetVisible::Visible })
            .collect();
        Box::new(Self { book, sheets })
    }
}

impl Workbook for Held {
    fn sheets(&self) -> &[SheetName] {
        &self.sheets
    }

    fn open(mut self: Box<Self>, sheet: usize) -> Result<Box<dyn Rows>> {
        let (name, mut rows, mut cells) = (&self.sheets[sheet].name, Vec::<Row<'static>>::new(), 0);
        let from_1904 = match &self.book {
            Sheets::Xls(book) => book.has_1904_epoch(),
            Sheets::Xlsb(book) => book.has_1904_epoch(),
            _ => false,
        };
        let mut add = |(row, column): (u32, u32), data: &Data| {
            let line = u64::from(row) + 1;
            if rows.last().is_none_or(|last| last.line != line) {
                cells += rows.last().map_or(0, Row::width) as u64;
                rows.push(Row { line, cells: Vec::new() });
            }
            if cells > MOST_CELLS || line > MOST_CELLS || u64::from(column) > MOST_CELLS {
                return Err(too_large());
            }
            rows.last_mut().into_iter().for_each(|last| put(last, column as usize, Cell::Own(value(data, from_1904))));
            Ok(())
        };
        if let Sheets::Xlsb(book) = &mut self.book {
            let mut reader = book.worksheet_cells_reader(name).map_err(failure)?;
            while let Some(cell) = reader.next_cell().map_err(failure)? {
                add(cell.get_position(), &cell.get_value().clone().into())?;
            }
        } else {
            let range = self.book.worksheet_range(name).map_err(failure)?;
            let (top, left) = range.start().unwrap_or_default();
            range
                .used_cells()
                .try_for_each(|(row, column, data)| add((top + row as u32, left + column as u32), data))?;
        }
        Ok(Box::new(HeldRows(rows.into())))
    }
}

fn value(data: &Data, from_1904: bool) -> Value {
    match data {
        Data::Empty => Value::Null,
        Data::Int(number) => Value::Number(*number as f64),
        Data::Float(number) if number.is_finite() => Value::Number(*number),
        Data::Float(_) => "#NUM!".into(),
        Data::String(text) => text.as_str().into(),
        Data::Bool(truth) => Value::Bool(*truth),
        Data::DateTime(days) => {
            if days.is_duration() { Shown::Duration } else { Shown::Date }.value(days.as_f64(), from_1904)
        }
        Data::DateTimeIso(text) => serial::spelt(text),
        Data::DurationIso(text) => Value::Text(text.parse().map_or_else(
            |_| text.into(),
            |span: jiff::SignedDuration| serial::span(span.as_secs_f64().round() as i64),
        )),
        Data::Error(error) => error.to_string().into(),
    }
}

struct HeldRows(Arc<[Row<'static>]>);

impl Rows for HeldRows {
    fn blocks(&self) -> Result<RowBlocks> {
        let rows = self.0.clone();
        Ok(Box::new(
            (0..rows.len()).step_by(ROWS_IN_BLOCK).map(move |start| Ok(Arc::new(Stretch(rows.clone(), start)) as _)),
        ))
    }
}

struct Stretch(Arc<[Row<'static>]>, usize);

impl RowBlock for Stretch {
    fn each(&self, visit: VisitRow<'_>) -> Result<()> {
        let (above, rows) = self.0.split_at(self.1);
        let mut filling = Filling { visit, last_line: above.last().map_or(0, |row| row.line) };
        rows.iter().take(ROWS_IN_BLOCK).try_for_each(|row| filling.give(&mut row.clone()))
    }
}
