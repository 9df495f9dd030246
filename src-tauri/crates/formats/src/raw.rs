//! A file as one value.

use std::io::Read;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use filewright_base::{Result, Value};

use crate::reader::MOST_HELD_BYTES;
use crate::record::{Blocks, Decoded, Parser};
use crate::{Input, ReadOptions, unreadable};

pub struct Raw(Value);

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
        let (content, encoding) = match crate::text::as_text(&bytes, 1) {
            (text, Ok(())) => (text.into(), "text"),
            (_, Err(error)) if options.encoding.is_some() => return Err(error),
            _ => (BASE64_STANDARD.encode(&bytes).into(), "base64"),
        };
        Ok(Self(Value::object([("content", content), ("encoding", encoding.into())])))
    }
}

impl Parser for Raw {
    fn blocks(self: Arc<Self>) -> Result<Blocks> {
        Ok(Box::new(std::iter::once(Ok(Decoded::of([self.0.clone()], 0)))))
    }

    fn is_document(&self) -> bool {
        true
    }
}
