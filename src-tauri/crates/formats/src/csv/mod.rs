//! CSV as people save it.

pub mod cut;
mod layout;
mod split;

use std::sync::Arc;

use filewright_base::Result;

use self::cut::{Cutter, Lines};
use self::layout::Layout;
use self::split::{Dialect, Splitter};
use crate::input::start_of;
use crate::options::Delimiter;
use crate::preview::Detected;
use crate::record::until_error;
use crate::table::{Grid, Row, RowBlock, RowBlocks, VisitRow};
use crate::{Encoding, Input, ReadOptions, empty_file, sniff, text, unreadable};

pub struct Csv {
    input: Input,
    encoding: Encoding,
    layout: Layout,
    header: Option<Row<'static>>,
    names: Vec<String>,
}

impl Csv {
    pub fn open(input: &Input, options: &ReadOptions) -> Result<Self> {
        let encoding = sniff::encoding(input, options)?;
        let sample = start_of(encoding.decode(input.open()?), layout::SAMPLE_BYTES)?;
        if sample.trim_ascii().is_empty() {
            return Err(empty_file());
        }
        let layout = layout::detect(&String::from_utf8_lossy(&sample), options)?;
        let mut csv = Self { input: input.clone(), encoding, layout, header: None, names: Vec::new() };
        if options.header_row {
            csv.header = Some(csv.first_row()?.ok_or_else(|| unreadable("the file is empty: it has no header row"))?);
            csv.names = csv.header.iter().flat_map(Row::to_names).collect();
        }
        Ok(csv)
    }

    /// It may lie beyond the sample. A fault below it is for a later pass to name.
    fn first_row(&self) -> Result<Option<Row<'static>>> {
        let input = Input { block_bytes: 512, ..self.input.clone() };
        let (mut cutter, mut first) = (self.cutter(&input)?, None);
        while first.is_none()
            && let Some(lines) = cutter.next()?
        {
            let outcome = Rows(lines, self.layout.dialect).each(&mut |row| {
                first = first.take().or_else(|| (!row.is_blank()).then(|| row.to_owned()));
                Ok(())
            });
            outcome.or_else(|error| first.as_ref().map(drop).ok_or(error))?;
        }
        Ok(first)
    }

    fn cutter(&self, input: &Input) -> Result<Cutter> {
        Cutter::new(input, self.encoding, Some(self.layout.dialect), self.layout.lines_above)
    }
}

impl Grid for Csv {
    fn blocks(&self) -> Result<RowBlocks> {
        let (mut cutter, dialect) = (self.cutter(&self.input)?, self.layout.dialect);
        Ok(Box::new(until_error(move || Ok(cutter.next()?.map(|lines| Arc::new(Rows(lines, dialect)) as _)))))
    }

    fn header(&self) -> (&[String], u64) {
        (&self.names, self.header.as_ref().map_or(0, |header| header.line + 1))
    }

    fn spare_values(&self) -> Option<usize> {
        Some(self.layout.trailing_delimiter.into())
    }

    fn describe(&self, detected: &mut Detected) {
        (detected.encoding, detected.delimiter) =
            (Some(self.encoding.to_string()), Some(Delimiter(self.layout.dialect.delimiter).to_string()));
        detected.header_line = self.header.as_ref().map(|header| header.line);
    }
}

struct Rows(Lines, Dialect);

impl RowBlock for Rows {
    fn each(&self, visit: VisitRow<'_>) -> Result<()> {
        let Self(Lines { bytes, first_line }, dialect) = self;
        let (text, is_all_text) = text::as_text(bytes, *first_line);
        let (mut splitter, mut row) = (Splitter::new(text, *dialect, *first_line), Row::default());
        // A quote may seem open only because the text stops.
        while splitter
            .next(&mut row)
            .map_err(|error| is_all_text.clone().err().filter(|_| splitter.ran_out).unwrap_or(error))?
        {
            visit(&mut row)?;
        }
        match text.ends_with(char::REPLACEMENT_CHARACTER) {
            true => Err(unreadable(format!("line {} is cut off in the middle of a character", row.line))),
            false => is_all_text,
        }
    }
}
