//! The parts that a sheet refers to.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{BufRead, BufReader};

use filewright_base::{Result, Text};
use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use crate::unreadable;
use crate::workbook::archive::Archive;
use crate::workbook::damaged;
use crate::workbook::serial::Shown;
use crate::xml::events::add_text;

const MOST_PART_BYTES: u64 = 1 << 30;

fn open(archive: &mut Archive, path: &str) -> Result<Option<Reader<impl BufRead + use<>>>> {
    match archive.part(path)? {
        Some(part) if part.size > MOST_PART_BYTES => {
            Err(unreadable(format!("the workbook's part {path} is past the limit of 1 GB")))
        }
        part => part.map(|part| Ok(Reader::from_reader(BufReader::with_capacity(64 << 10, part.open()?)))).transpose(),
    }
}

/// Gives each opening tag's name, and its attributes by theirs, both without a prefix. A missing part has none.
pub fn each_tag(archive: &mut Archive, path: &str, mut visit: impl FnMut(&str, &dyn Fn(&str) -> String)) -> Result<()> {
    let (Some(mut reader), mut buffer) = (open(archive, path)?, Vec::new()) else { return Ok(()) };
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => visit(tag.local_name().as_ref(), &|name| {
                let found = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name);
                found
                    .and_then(|found| Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned()))
                    .unwrap_or_default()
            }),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

pub struct Link {
    pub id: String,
    pub kind: String,
    pub path: String,
}

/// Those of the part `from`, or of the whole file.
pub fn links(archive: &mut Archive, from: &str) -> Result<Vec<Link>> {
    let ((folder, name), mut links) = (from.split_at(from.rfind('/').map_or(0, |slash| slash + 1)), Vec::new());
    each_tag(archive, &format!("{folder}_rels/{name}.rels"), |_, attribute| {
        let (target, kind) = (attribute("Target"), attribute("Type").rsplit('/').next().unwrap_or_default().to_owned());
        let path = target
            .strip_prefix('/')
            .or(target.strip_prefix("../"))
            .map_or_else(|| format!("{folder}{target}"), str::to_owned);
        links.push(Link { id: attribute("Id"), kind, path });
    })?;
    Ok(links)
}

/// How each style shows a number.
pub fn styles(archive: &mut Archive, path: &str) -> Result<Vec<Shown>> {
    let (mut own_formats, mut styles, mut is_of_cells) = (HashMap::new(), Vec::new(), false);
    each_tag(archive, path, |name, attribute| {
        let id = || attribute("numFmtId").parse().unwrap_or(0);
        match name {
            "cellXfs" | "cellStyleXfs" => is_of_cells = name == "cellXfs",
            "numFmt" => drop(own_formats.entry(id()).or_insert_with(|| Shown::by_code(&attribute("formatCode")))),
            "xf" if is_of_cells => {
                styles.push(own_formats.get(&id()).copied().unwrap_or_else(|| Shown::built_in(id())))
            }
            _ => {}
        }
    })?;
    Ok(styles)
}

/// The shared strings, end to end.
#[derive(Default)]
pub struct Strings {
    text: String,
    ends: Vec<u32>,
}

impl Strings {
    pub fn read(archive: &mut Archive, path: &str) -> Result<Self> {
        let (mut strings, mut buffer, mut runs) = (Self::default(), Vec::new(), Runs::default());
        let Some(mut reader) = open(archive, path)? else { return Ok(strings) };
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event_into(&mut buffer).map_err(damaged)? {
                Event::End(tag) if tag.local_name().as_ref() == "si" => {
                    strings.text.push_str(&unescaped(&std::mem::take(&mut runs.text)));
                    strings.ends.push(strings.text.len() as u32);
                }
                Event::Eof => return Ok(strings),
                event => runs.add(&event)?,
            }
            buffer.clear();
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&str> {
        let start = index.checked_sub(1).map_or(Some(&0), |before| self.ends.get(before))?;
        self.text.get(*start as usize..*self.ends.get(index)? as usize)
    }
}

/// Gathers text that may come in runs of several fonts, without the readings that Japanese puts above it.
#[derive(Default)]
pub struct Runs {
    pub text: Text,
    is_in_text: bool,
    is_in_reading: bool,
}

impl Runs {
    pub fn add(&mut self, event: &Event<'_>) -> Result<()> {
        let (name, is_start) = match event {
            Event::Start(tag) => (tag.local_name(), true),
            Event::End(tag) => (tag.local_name(), false),
            _ if self.is_in_text && !self.is_in_reading => return add_text(event, &mut self.text).map_err(damaged),
            _ => return Ok(()),
        };
        match name.as_ref() {
            "t" | "v" => self.is_in_text = is_start,
            "rPh" => self.is_in_reading = is_start,
            // Some programs put a number before a cell's own text.
            "is" if is_start => self.text.clear(),
            _ => {}
        }
        Ok(())
    }
}

/// A character that XML cannot hold is written as `_x000D_`.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains("_x") {
        return text.into();
    }
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("_x") {
        let digits = after.get(..5).and_then(|code| code.strip_suffix('_')).filter(|digits| !digits.starts_with('+'));
        let char = digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
        plain.push_str(before);
        plain.push_str(char.as_ref().map_or_else(|| "_x".to_owned(), char::to_string).as_str());
        rest = if char.is_some() { &after[5..] } else { after };
    }
    (plain + rest).into()
}
