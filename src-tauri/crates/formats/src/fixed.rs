//! Columns of fixed widths.

use std::sync::Arc;

use filewright_base::Result;

use crate::csv::cut::{Cutter, Lines};
use crate::preview::Detected;
use crate::record::{Cell, until_error};
use crate::table::{Grid, Row, RowBlock, RowBlocks, VisitRow};
use crate::{Encoding, Input, ReadOptions, sniff, text, unreadable};

pub struct Fixed {
    input: Input,
    encoding: Encoding,
    names: Vec<String>,
    widths: Arc<[usize]>,
    lines_above: u64,
}

impl Fixed {
    pub fn open(input: &Input, options: &ReadOptions) -> Result<Self> {
        let (names, widths): (_, Vec<usize>) =
            options.widths.iter().map(|(name, width)| (name.clone(), width.get())).unzip();
        let (encoding, lines_above) = (sniff::encoding(input, options)?, options.skip_lines.unwrap_or(0));
        Ok(Self { input: input.clone(), encoding, names, widths: widths.into(), lines_above })
    }
}

impl Grid for Fixed {
    fn blocks(&self) -> Result<RowBlocks> {
        let (mut cutter, widths) =
            (Cutter::new(&self.input, self.encoding, None, self.lines_above)?, self.widths.clone());
        Ok(Box::new(until_error(move || Ok(cutter.next()?.map(|lines| Arc::new(Rows(lines, widths.clone())) as _)))))
    }

    fn header(&self) -> (&[String], u64) {
        (&self.names, 0)
    }

    fn describe(&self, detected: &mut Detected) {
        detected.encoding = Some(self.encoding.to_string());
    }
}

struct Rows(Lines, Arc<[usize]>);

impl RowBlock for Rows {
    fn each(&self, visit: VisitRow<'_>) -> Result<()> {
        let (Self(Lines { bytes, first_line }, widths), mut row) = (self, Row::default());
        let (text, is_all_text) = text::as_text(bytes, *first_line);
        for (line, mut rest) in
            (*first_line..).zip(text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r')))
        {
            row.line = line;
            row.cells.clear();
            for width in widths.iter() {
                let value;
                (value, rest) = rest.split_at(rest.char_indices().nth(*width).map_or(rest.len(), |(end, _)| end));
                row.cells.push(Cell::Text(value.trim()));
            }
            if !rest.trim().is_empty() {
                let all: usize = widths.iter().sum();
                return Err(unreadable(format!("line {line} goes on after the {all} characters of `widths`")));
            }
            visit(&mut row)?;
        }
        is_all_text
    }
}
