//! The library's events, with text joined and the checks that it leaves to its caller.

use std::io::{BufRead, BufReader, Read, Take};

use filewright_base::{Error, MOST_DEPTH, Result, Text};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesRef, BytesStart, Event};

use crate::reader::MOST_HELD_BYTES;
use crate::words_of_bytes::line_ends;
use crate::{Encoding, Input, empty_file, unreadable};

pub struct Start {
    pub name: Text,
    pub attributes: Vec<(Text, Text)>,
}

pub enum Node {
    Start(Start),
    /// All of it between two tags.
    Text(Text),
    End,
    Eof,
}

pub struct Events {
    reader: quick_xml::Reader<Take<BufReader<Box<dyn Read + Send>>>>,
    buffer: Vec<u8>,
    /// The tag that ended the last text.
    ahead: Option<Node>,
    depth: usize,
    has_root: bool,
    input: Input,
    encoding: Encoding,
    bytes_above: u64,
}

impl Events {
    pub fn new(input: &Input, encoding: Encoding, lines_above: u64) -> Result<Self> {
        let (mut text, mut bytes_above) = (BufReader::with_capacity(64 << 10, encoding.decode(input.open()?)), 0);
        for _ in 0..lines_above.min(input.size) {
            bytes_above += text.skip_until(b'\n')? as u64;
        }
        let mut reader = quick_xml::Reader::from_reader(text.take(MOST_HELD_BYTES));
        reader.config_mut().expand_empty_elements = true;
        Ok(Self {
            reader,
            buffer: Vec::new(),
            ahead: None,
            depth: 0,
            has_root: false,
            input: input.clone(),
            encoding,
            bytes_above,
        })
    }

    /// What is read from here on is held together.
    pub fn renew_limit(&mut self) {
        self.reader.get_mut().set_limit(MOST_HELD_BYTES);
    }

    /// How many elements are open.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn position(&self) -> u64 {
        self.reader.buffer_position()
    }

    pub fn next(&mut self) -> Result<Node> {
        let node = match self.ahead.take() {
            Some(tag) => tag,
            None => self.read()?,
        };
        let cause = match &node {
            Node::Start(_) if self.depth == MOST_DEPTH => {
                format!("the nesting is past the limit of {MOST_DEPTH} levels")
            }
            Node::Start(start) if self.depth == 0 && self.has_root => {
                format!("`<{}>` comes after the end of the document", start.name)
            }
            Node::Text(text)
                if self.depth == 0
                    && !text.trim_matches(|char: char| char.is_whitespace() || char == '\u{1a}').is_empty() =>
            {
                "there is text outside the document, or this is not XML".to_owned()
            }
            Node::Eof if self.depth > 0 || self.reader.get_ref().limit() == 0 => "the file is cut off".to_owned(),
            Node::Eof if !self.has_root => return Err(empty_file()),
            _ => {
                self.has_root |= matches!(node, Node::Start(_));
                self.depth =
                    self.depth + usize::from(matches!(node, Node::Start(_))) - usize::from(matches!(node, Node::End));
                return Ok(node);
            }
        };
        Err(self.fault(&cause, self.position()))
    }

    fn read(&mut self) -> Result<Node> {
        let mut text = Text::default();
        let tag = loop {
            self.buffer.clear();
            let tag = match self.reader.read_event_into(&mut self.buffer) {
                Ok(Event::Start(start)) => read_start(&start).map(Node::Start).map(Some),
                Ok(Event::End(_)) => Ok(Some(Node::End)),
                Ok(Event::Eof) => Ok(Some(Node::Eof)),
                Ok(event) => add_text(&event, &mut text).map(|()| None),
                Err(quick_xml::Error::Io(error)) => return Err(Error::failed(error.to_string())),
                Err(error) => return Err(self.fault(&error.to_string(), self.reader.error_position())),
            };
            if let Some(tag) = tag.map_err(|cause| self.fault(&cause, self.position()))? {
                break tag;
            }
        };
        if text.is_empty() {
            return Ok(tag);
        }
        self.ahead = Some(tag);
        Ok(Node::Text(text))
    }

    /// Lines are counted only now, by reading the file again.
    fn fault(&self, cause: &str, position: u64) -> Error {
        if self.reader.get_ref().limit() == 0 {
            let most = MOST_HELD_BYTES >> 20;
            return unreadable(format!(
                "one record is past the limit of {most} MB; name the repeated element with an `extract` of plain keys"
            ));
        }
        let count = || {
            let (mut text, mut line) =
                (BufReader::new(self.encoding.decode(self.input.open()?).take(self.bytes_above + position)), 1);
            let mut piece = Vec::new();
            while text.by_ref().take(1 << 20).read_until(b'\n', &mut piece)? > 0 {
                line += line_ends(&std::mem::take(&mut piece));
            }
            std::io::Result::Ok(line)
        };
        count().map_or_else(Error::from, |line| {
            unreadable(format!("line {line}: {}", cause.trim_start_matches("ill-formed document: ")))
        })
    }
}

fn read_start(start: &BytesStart<'_>) -> Result<Start, String> {
    let mut attributes = Vec::new();
    for attribute in start.attributes() {
        let attribute = attribute.map_err(|error| error.to_string())?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| error.to_string())?;
        attributes.push((attribute.key.as_ref().into(), value.as_ref().into()));
    }
    Ok(Start { name: start.name().as_ref().into(), attributes })
}

/// Adds what the event holds of text, if anything. An error is its cause.
pub fn add_text(event: &Event<'_>, text: &mut Text) -> Result<(), String> {
    match event {
        Event::Text(more) => text.push_str(&more.xml10_content()),
        Event::CData(more) => text.push_str(&more.xml10_content()),
        Event::GeneralRef(reference) => text.push(resolve(reference)?),
        _ => {}
    }
    Ok(())
}

fn resolve(reference: &BytesRef<'_>) -> Result<char, String> {
    let standard = || quick_xml::escape::resolve_xml_entity(reference)?.chars().next();
    let char = reference.resolve_char_ref().map_err(|error| error.to_string())?.or_else(standard);
    char.ok_or_else(|| format!("the entity `&{};` is none of XML's own, and others are never loaded", &**reference))
}
