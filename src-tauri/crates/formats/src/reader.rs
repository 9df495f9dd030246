//! The one way from a file to its records.

use std::sync::Arc;

use filewright_base::{Code, Result, Value};

use crate::input::is_end_of_sample;
use crate::parallel::in_order;
use crate::record::{Block, Blocks, Item, Line, Names, Parser};
use crate::table::{Care, Table};
use crate::write::{Encoder, Fragment, OutputFormat, Style};
use crate::{
    Format, Input, Mode, ReadOptions, columns, csv, empty_file, fixed, json, raw, regroup, sniff, unreadable, workbook,
    xml,
};

/// The most of a file that is held in memory as one value.
pub const MOST_HELD_BYTES: u64 = 64 << 20;
const MOST_HELD_VALUES: u64 = 12_000_000;

#[derive(Clone)]
pub struct Reader {
    pub(crate) parser: Arc<dyn Parser>,
    pub(crate) input: Input,
    pub(crate) format: Format,
    /// Known once it has been checked.
    count: u64,
}

impl Reader {
    /// Reads the file from its first byte to its last, and keeps none of it.
    pub fn check(input: &Input, options: &ReadOptions) -> Result<Self> {
        with_care(|care| {
            let (reader, mut count) = (Self::open(input, options, care)?, 0);
            let add = |number: u64| {
                count += number;
                Ok(())
            };
            reader.scan(
                || 0,
                |number, _| {
                    *number += 1;
                    Ok(())
                },
                add,
            )?;
            Ok(Self { count, ..reader })
        })
    }

    /// The whole file as `data`, and the columns and the number of its records.
    pub fn whole(input: &Input, options: &ReadOptions) -> Result<(Value, Option<Names>, u64)> {
        let limit = "for a file that is read whole; read it with `mode: per_line`, or use a `convert` step";
        let (reader, mut records) = with_care(|care| {
            let (reader, mut records, mut held) = (Self::open(input, options, care)?, Vec::new(), Held::default());
            let keep = |values: Vec<Value>| {
                values.into_iter().try_for_each(|value| held.add(&value, limit).map(|()| records.push(value)))
            };
            reader.scan(Vec::new, |values, item| item.sound().map(|record| values.push(record.into_value())), keep)?;
            Ok((reader, records))
        })?;
        let (filename, count) = (("filename".into(), input.name.as_str().into()), records.len() as u64);
        let data = match records.pop_if(|_| count == 1 && reader.parser.is_document()) {
            Some(Value::Object(fields)) if reader.format == Format::Raw => Value::object(
                [filename].into_iter().chain(fields.iter().map(|(name, value)| (name.clone(), value.clone()))),
            ),
            document => {
                Value::object([filename, ("content".into(), document.unwrap_or_else(|| Value::List(records.into())))])
            }
        };
        Ok((data, reader.columns().cloned(), count))
    }

    pub(crate) fn open(input: &Input, options: &ReadOptions, care: Care) -> Result<Self> {
        options.check()?;
        if input.size == 0 {
            return Err(empty_file());
        }
        let format = sniff::format(input, options)?;
        let table = |grid| Result::<Arc<dyn Parser>>::Ok(Arc::new(Table::open(grid, input, options, care)?));
        let parser = match format {
            Format::Csv => table(Box::new(csv::Csv::open(input, options)?))?,
            Format::Fixed => table(Box::new(fixed::Fixed::open(input, options)?))?,
            Format::Xls => table(workbook::open(input, options)?)?,
            Format::Json => json::open(input, options)?,
            Format::Xml => xml::open(input, options)?,
            Format::Raw => Arc::new(raw::Raw::open(input, options)?),
        };
        let mut reader = Self { parser, input: input.clone(), format, count: 0 };
        if !options.columns.is_empty() {
            reader.parser = Arc::new(columns::Typed::over(&reader, options, care)?);
        }
        if let Some(key) = &options.group_by {
            reader.parser = Arc::new(regroup::Groups::of(&reader, key)?);
        }
        if let Some(size) = options.batch {
            reader.parser = Arc::new(regroup::Batches::of(reader.clone(), size.get()));
        }
        Ok(reader)
    }

    pub(crate) fn of_records(records: Arc<[Value]>) -> Self {
        let input = Input::new("", records.len() as u64 * 64, crate::Source::Bytes(Arc::new([])));
        Self {
            parser: Arc::new(crate::extract::Matches { records, is_document: false }),
            input,
            format: Format::Json,
            count: 0,
        }
    }

    /// Each record as a line of JSON, many at a time, with the problems of those that were left out.
    pub fn print(&self, mut take: impl FnMut(&[u8], &[String]) -> Result<()> + Send) -> Result<()> {
        let (style, keys) = (Style { format: OutputFormat::Jsonl, options: Default::default() }, Default::default());
        let add = |(encoder, fragment, problems): &mut (Encoder<'_>, Fragment, Vec<String>), item: Item<'_>| match item
            .problem
        {
            Some(problem) => {
                problems.push(problem);
                Ok(())
            }
            None => encoder.add(item.record, fragment),
        };
        self.scan(
            || (Encoder::new(&style, &keys), Fragment::default(), Vec::new()),
            add,
            |(_, fragment, problems)| take(&fragment.bytes, &problems),
        )
    }

    /// `None` where each record has fields of its own.
    pub fn columns(&self) -> Option<&Names> {
        self.parser.columns()
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn blocks(&self) -> Result<Blocks> {
        let blocks = self.parser.clone().blocks()?;
        Ok(Box::new(blocks.take_while(|block| !block.as_ref().is_err_and(is_end_of_sample))))
    }

    /// Folds each block's records into a state of its own, on all cores. `take` gets those in the file's order.
    pub(crate) fn scan<S>(
        &self,
        start: impl Fn() -> S + Sync,
        fold: impl Fn(&mut S, Item<'_>) -> Result<()> + Sync,
        take: impl FnMut(S) -> Result<()> + Send,
    ) -> Result<()> {
        self.scan_to(start, fold, Ok, take)
    }

    /// The same for the first block alone.
    pub(crate) fn scan_start<S>(
        &self,
        mut state: S,
        fold: impl Fn(&mut S, Item<'_>) -> Result<()>,
        take: impl FnOnce(S) -> Result<()>,
    ) -> Result<()> {
        self.blocks()?.take(1).try_for_each(|block| block?.each(&mut |item| fold(&mut state, item)))?;
        take(state)
    }

    /// Like [`Self::scan`], where each state becomes something else on its own thread.
    pub(crate) fn scan_to<S, T>(
        &self,
        start: impl Fn() -> S + Sync,
        fold: impl Fn(&mut S, Item<'_>) -> Result<()> + Sync,
        finish: impl Fn(S) -> Result<T> + Sync,
        take: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |block: Box<dyn Block>| {
            let mut state = start();
            block.each(&mut |item| fold(&mut state, item)).and_then(|()| finish(state))
        };
        in_order(self.blocks()?, self.input.threads, work, take)?;
        if self.input.is_sample { Ok(()) } else { self.parser.finish() }
    }

    /// The records, a block's worth at a time.
    pub fn lines(&self) -> Result<impl Iterator<Item = Result<Vec<Line>>> + Send + use<>> {
        Ok(self.blocks()?.map(|block| {
            let mut lines = Vec::new();
            block?.each(&mut |item| {
                lines.push(Line { value: item.record.into_value(), problem: item.problem });
                Ok(())
            })?;
            Ok(lines)
        }))
    }
}

impl ReadOptions {
    /// Batches are lines, whatever `mode` says.
    pub fn is_by_line(&self) -> bool {
        self.mode == Mode::PerLine || self.batch.is_some()
    }
}

/// Most tables show all their columns at the start. One that does not is read again, after a look at all of it.
pub fn with_care<T>(mut work: impl FnMut(Care) -> Result<T>) -> Result<T> {
    match work(Care::Hopeful) {
        Err(error) if error.code == Code::Unknown => work(Care::Thorough),
        done => done,
    }
}

/// Counts what is held in memory.
#[derive(Default)]
pub struct Held {
    values: u64,
    bytes: u64,
}

impl Held {
    pub fn add(&mut self, record: &Value, purpose: &str) -> Result<()> {
        self.weigh(record);
        let limit = match self {
            Self { values, .. } if *values > MOST_HELD_VALUES => format!("{MOST_HELD_VALUES} values"),
            Self { bytes, .. } if *bytes > 2 * MOST_HELD_BYTES => format!("{} MB of text", (2 * MOST_HELD_BYTES) >> 20),
            _ => return Ok(()),
        };
        Err(unreadable(format!("the file is past the limit of {limit} {purpose}")))
    }

    fn weigh(&mut self, value: &Value) {
        self.values += 1;
        match value {
            Value::List(items) => items.iter().for_each(|item| self.weigh(item)),
            Value::Object(object) => object.iter().for_each(|(_, value)| self.weigh(value)),
            Value::Text(text) => self.bytes += text.len() as u64,
            _ => {}
        }
    }
}
