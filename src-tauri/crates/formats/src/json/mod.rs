//! JSON and JSON Lines.

mod scanner;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use filewright_base::{JsonParser, Result, Value};

use self::scanner::{Scanner, Texts};
use crate::extract::{self, Matches, Path};

use crate::preview::Detected;
use crate::reader::Held;
use crate::record::{At, Block, Blocks, Item, Parser, Record, Visit, until_error};
use crate::{Encoding, Input, ReadOptions, sniff};

const MOST_NAMES_KEPT: usize = 50;

pub fn open(input: &Input, options: &ReadOptions) -> Result<Arc<dyn Parser>> {
    let (encoding, lines_above) = (sniff::encoding(input, options)?, options.skip_lines.unwrap_or(0));
    let json = |keys: &[String], each, opens_lists| {
        Arc::new(Json {
            input: input.clone(),
            encoding,
            lines_above,
            keys: keys.to_vec(),
            each,
            opens_lists,
            has_list: false.into(),
        })
    };
    Ok(match options.extract.as_ref().map(|extract| &extract.path) {
        None => {
            let is_lines = sniff::is_json_lines(input, encoding)?;
            let json = json(&[], false, !is_lines);
            json.has_list.store(is_lines, Ordering::Relaxed);
            json
        }
        Some(Path::Keys { keys, each }) => json(keys, *each, true),
        Some(Path::Query(query)) => Arc::new(Matches::of(query, &documents(json(&[], false, false))?)?),
    })
}

/// For JSONPath.
pub fn documents(parser: Arc<dyn Parser>) -> Result<Vec<Value>> {
    let (mut documents, mut held) = (Vec::new(), Held::default());
    for block in parser.blocks()? {
        block?.each(&mut |item| {
            let document = item.record.into_value();
            held.add(&document, "for JSONPath; an `extract` of plain keys has none").map(|()| documents.push(document))
        })?;
    }
    Ok(documents)
}

struct Json {
    input: Input,
    encoding: Encoding,
    lines_above: u64,
    keys: Vec<String>,
    /// An object there gives its values.
    each: bool,
    /// A list there gives its items.
    opens_lists: bool,
    has_list: AtomicBool,
}

impl Parser for Json {
    fn blocks(self: Arc<Self>) -> Result<Blocks> {
        let scanner = Scanner::new(&self.input, self.encoding, self.lines_above)?;
        let mut walk = Walk { json: self, scanner, closer: None };
        Ok(Box::new(until_error(move || walk.next_block())))
    }

    fn is_document(&self) -> bool {
        !self.has_list.load(Ordering::Relaxed)
    }

    fn describe(&self, detected: &mut Detected) {
        detected.encoding = Some(self.encoding.to_string());
    }
}

/// Goes down the keys of each document in the file, along its records, and up again.
struct Walk {
    json: Arc<Json>,
    scanner: Scanner,
    /// The bracket that ends the records, while among them.
    closer: Option<u8>,
}

impl Walk {
    fn next_block(&mut self) -> Result<Option<Box<dyn Block>>> {
        self.scanner.begin_block()?;
        let outcome = (|| {
            while !self.scanner.is_block_full() && self.step()? {}
            Ok(())
        })();
        self.scanner.end_block(outcome).map(|texts| texts.map(|texts| Box::new(texts) as _))
    }

    /// False at the end of the file.
    fn step(&mut self) -> Result<bool> {
        match self.closer {
            Some(closer) if self.scanner.has_more(closer)? => self.member(closer).map(|()| true),
            Some(_) => self.ascend().map(|()| true),
            None if self.scanner.peek()?.is_none() => Ok(false),
            None => self.descend().map(|()| true),
        }
    }

    fn member(&mut self, closer: u8) -> Result<()> {
        (closer == b'}').then(|| self.scanner.key()).transpose()?;
        self.scanner.keep_value()
    }

    fn descend(&mut self) -> Result<()> {
        let Self { json, scanner, .. } = self;
        for (level, wanted) in json.keys.iter().enumerate() {
            let (mut present, mut has_more) = (Vec::new(), scanner.peek()? == Some(b'{') && scanner.enter(b'}')?);
            while has_more {
                let key = scanner.key()?;
                if key == *wanted {
                    break;
                }
                present.extend((present.len() < MOST_NAMES_KEPT).then_some(key));
                scanner.skip_value(level)?;
                has_more = scanner.has_more(b'}')?;
            }
            if !has_more {
                return Err(extract::missing(&json.keys, level, &present));
            }
        }
        let closer = match scanner.peek()? {
            Some(b'[') if json.opens_lists => b']',
            Some(b'{') if json.each => b'}',
            // A list that an API left out has no items.
            Some(b'n') if !json.keys.is_empty() => return scanner.skip_value(0).and_then(|()| self.ascend()),
            _ => return scanner.keep_value().and_then(|()| self.ascend()),
        };
        json.has_list.store(true, Ordering::Relaxed);
        if !scanner.enter(closer)? {
            return self.ascend();
        }
        self.closer = Some(closer);
        self.member(closer)
    }

    fn ascend(&mut self) -> Result<()> {
        self.closer = None;
        for level in (0..self.json.keys.len()).rev() {
            while self.scanner.has_more(b'}')? {
                if self.scanner.key()? == self.json.keys[level] {
                    return Err(self.scanner.fault(&format!("`{}` is there twice", self.json.keys[level])));
                }
                self.scanner.skip_value(level)?;
            }
        }
        Ok(())
    }
}

impl Block for Texts {
    fn each(self: Box<Self>, visit: Visit<'_>) -> Result<()> {
        let mut parser = JsonParser::default();
        for (number, (range, line)) in (self.before + 1..).zip(&self.values) {
            let value = parser.parse(&self.bytes[range.clone()], *line).map_err(|mut error| {
                if number > 1 && !error.message.starts_with(&format!("line {line}:")) {
                    error.message += &format!(", in the record that starts on line {line}");
                }
                error
            })?;
            visit(Item::new(At::Record(number), Record::Value(value)))?;
        }
        self.outcome
    }
}
