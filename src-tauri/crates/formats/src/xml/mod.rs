//! XML. No entity is ever loaded or expanded, but for the five of the standard.

mod element;
pub mod events;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use filewright_base::{Result, Value};

use self::element::Shape;
use self::events::{Events, Node};
use crate::extract::{self, Extract, Matches, Path};
use crate::input::start_of;
use crate::options::XmlMode;
use crate::preview::Detected;
use crate::record::{Block, Blocks, Decoded, Parser, until_error};
use crate::{Encoding, Input, ReadOptions, sniff, unreadable};

const MOST_NAMES_KEPT: usize = 50;

pub fn open(input: &Input, options: &ReadOptions) -> Result<Arc<dyn Parser>> {
    let (encoding, lines_above) = (encoding(input, options)?, options.skip_lines.unwrap_or(0));
    let query = options.extract.iter().filter(|extract| matches!(extract.path, Path::Query(_)));
    let lists: Vec<String> = query.flat_map(Extract::lists).chain(options.lists.clone()).collect();
    let xml = |keys: &[String], each: bool| {
        let shape = Shape { mode: options.xml, lists: lists.clone() };
        let is_list = each || keys.last().is_some_and(|last| shape.is_list(last));
        Arc::new(Xml {
            input: input.clone(),
            encoding,
            lines_above,
            keys: keys.to_vec(),
            shape,
            is_list: is_list.into(),
        })
    };
    Ok(match options.extract.as_ref().map(|extract| &extract.path) {
        None => xml(&[], false),
        Some(Path::Keys { keys, .. }) if keys.iter().any(|key| key.starts_with(['@', '#'])) => {
            return Err(unreadable("in XML, `extract` names the elements that are the records, and no attribute"));
        }
        Some(Path::Keys { keys, each }) => xml(keys, *each),
        Some(Path::Query(query)) => Arc::new(Matches::of(query, &crate::json::documents(xml(&[], false))?)?),
    })
}

/// An editor that saves a file anew leaves its declaration as it was, so that only settles which code page it is.
fn encoding(input: &Input, options: &ReadOptions) -> Result<Encoding> {
    let (found, start) = (sniff::encoding(input, options)?, start_of(input.open()?, 200)?);
    let declared = || {
        let declaration = String::from_utf8_lossy(&start).split_once("?>")?.0.split_once("encoding")?.1.to_owned();
        Some(declaration.split(['"', '\'']).nth(1)?.parse::<Encoding>())
    };
    let declared = declared().filter(|_| options.encoding.is_none() && !found.is_unicode()).transpose();
    let declared = declared.map_err(|error| unreadable(error.message).during("its declaration cannot be followed"))?;
    Ok(declared.filter(|declared| !declared.is_unicode()).unwrap_or(found))
}

struct Xml {
    input: Input,
    encoding: Encoding,
    lines_above: u64,
    keys: Vec<String>,
    shape: Shape,
    is_list: AtomicBool,
}

impl Parser for Xml {
    fn blocks(self: Arc<Self>) -> Result<Blocks> {
        let events = Events::new(&self.input, self.encoding, self.lines_above)?;
        let mut walk = Walk { xml: self, events, matched: 0, deepest: 0, present: Vec::new(), count: 0, fault: None };
        Ok(Box::new(until_error(move || walk.next_block())))
    }

    fn is_document(&self) -> bool {
        !self.is_list.load(Ordering::Relaxed)
    }

    fn describe(&self, detected: &mut Detected) {
        detected.encoding = Some(self.encoding.to_string());
    }
}

struct Walk {
    xml: Arc<Xml>,
    events: Events,
    /// How many of the open elements are the first keys, and the most that ever were.
    matched: usize,
    deepest: usize,
    /// The names met below the deepest match.
    present: Vec<String>,
    count: u64,
    /// It comes after the records before it.
    fault: Option<filewright_base::Error>,
}

impl Walk {
    fn next_block(&mut self) -> Result<Option<Box<dyn Block>>> {
        let (mut records, start, before) = (Vec::new(), self.events.position(), self.count);
        while self.fault.is_none()
            && (records.is_empty() || self.events.position() - start < self.xml.input.block_bytes as u64)
        {
            match self.next_record() {
                Ok(Some(record)) => records.push(record),
                Ok(None) => break,
                Err(error) => self.fault = Some(error),
            }
        }
        if records.is_empty() {
            self.fault.take().map_or(Ok(None), Err)
        } else {
            Ok(Some(Decoded::of(records, before)))
        }
    }

    fn next_record(&mut self) -> Result<Option<Value>> {
        let Xml { keys, shape, .. } = &*self.xml;
        loop {
            self.events.renew_limit();
            match self.events.next()? {
                Node::Start(start) if self.events.depth() == self.matched + 1 => {
                    let is_key = keys
                        .get(self.matched)
                        .is_none_or(|key| start.name == key || start.name.rsplit(':').next() == Some(key));
                    if is_key && self.matched + 1 >= keys.len() {
                        let (name, value) = (start.name.clone(), shape.element(start, &mut self.events)?);
                        self.count += 1;
                        return Ok(Some(if keys.is_empty() && shape.mode == XmlMode::Native {
                            Value::object([(name, value)])
                        } else {
                            value
                        }));
                    }
                    self.matched += usize::from(is_key);
                    if self.matched > self.deepest {
                        (self.deepest, self.present) = (self.matched, Vec::new());
                    } else if !is_key
                        && self.matched == self.deepest
                        && self.present.len() < MOST_NAMES_KEPT
                        && !self.present.iter().any(|name| *name == start.name)
                    {
                        self.present.push(start.name.into());
                    }
                }
                Node::End => self.matched = self.matched.min(self.events.depth()),
                Node::Text(text)
                    if self.present.is_empty()
                        && self.events.depth() == self.matched
                        && self.matched == self.deepest =>
                {
                    self.present.extend((!text.trim().is_empty()).then(|| "#text".to_owned()));
                }
                Node::Start(_) | Node::Text(_) => {}
                // An empty parent holds no records. Where it holds other names, the key may be misspelt.
                Node::Eof
                    if self.count > 0
                        || self.deepest + 1 == keys.len()
                            && self.deepest > 0
                            && (self.present.is_empty() || shape.is_list(&keys[self.deepest])) =>
                {
                    return Ok(None);
                }
                Node::Eof => return Err(extract::missing(keys, self.deepest, &self.present)),
            }
        }
    }
}
