//! A file as one value, or as one for each line of its text.

use std::io::Read;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use filewright_base::{Result, Value};

use crate::reader::MOST_HELD_BYTES;
use crate::record::{Blocks, Decoded, Parser};
use crate::{Input, Mode, ReadOptions, unreadable};

const LINES_IN_BLOCK: usize = 4096;

pub enum Raw {
    Whole(Value),
    Lines { text: String, skips_empty: bool },
}

fn record(content: Value, encoding: &str) -> Value {
    Value::object([("content", content), ("encoding", encoding.into())])
}

impl Raw {
    pub fn open(input: &Input, options: &ReadOptions) -> Result<Self> {
        if input.size > MOST_HELD_BYTES {
            return Err(unreadable(format!(
                "the file is past the limit of {} MB for `format: raw`",
                MOST_HELD_BYTES >> 20
            )));
        }
        let mut bytes = Vec::new();
        match options.encoding {
            Some(encoding) => encoding.decode(input.open_plainly()?).read_to_end(&mut bytes)?,
            None => input.open_plainly()?.read_to_end(&mut bytes)?,
        };
        Ok(match crate::text::as_text(&bytes, 1) {
            (text, Ok(())) if options.mode == Mode::PerLine => {
                let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
                Self::Lines { text, skips_empty: options.skip_empty_lines }
            }
            (text, Ok(())) => Self::Whole(record(text.into(), "text")),
            (_, Err(error)) if options.encoding.is_some() => return Err(error),
            _ => Self::Whole(record(BASE64_STANDARD.encode(&bytes).into(), "base64")),
        })
    }
}

impl Parser for Raw {
    fn blocks(self: Arc<Self>) -> Result<Blocks> {
        let (mut done, mut before) = (0, 0);
        Ok(match &*self {
            Self::Whole(record) => Box::new(std::iter::once(Ok(Decoded::of([record.clone()], 0)))),
            Self::Lines { .. } => Box::new(std::iter::from_fn(move || {
                let Self::Lines { text, skips_empty } = &*self else { return None };
                let lines = Some(&text[done..]).filter(|rest| !rest.is_empty())?.split_inclusive('\n');
                let lines = lines.take(LINES_IN_BLOCK).inspect(|line| done += line.len());
                let lines = lines.filter(|line| !(*skips_empty && line.trim().is_empty()));
                let first = before;
                let records = lines.map(|line| record(line.trim_end_matches('\n').into(), "text"));
                Some(Ok(Decoded::of(records.inspect(|_| before += 1), first)))
            })),
        })
    }

    fn is_document(&self) -> bool {
        matches!(self, Self::Whole(_))
    }
}
