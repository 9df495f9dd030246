//! Holds the records of many files in one, until each file is put together.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use filewright_base::{Error, Result, Text};
use indexmap::{IndexMap, IndexSet};
use parking_lot::Mutex;

use crate::write::{Assembly, Fragment, Style};

const MOST_FILES: usize = 10_000;
const MOST_WAITING_BYTES: usize = 16 << 20;

pub struct Spool {
    style: Style,
    keys: IndexSet<Text>,
    file: Mutex<File>,
    parts: IndexMap<String, Part>,
    waiting_bytes: usize,
}

#[derive(Default)]
struct Part {
    /// Where each fragment starts, its length and its records.
    stored: Vec<(u64, usize, u64)>,
    waiting: Fragment,
}

impl Spool {
    pub(super) fn new(style: Style, keys: IndexSet<Text>, scratch: &Path) -> Result<Self> {
        Ok(Self {
            style,
            keys,
            file: Mutex::new(tempfile::tempfile_in(scratch)?),
            parts: IndexMap::new(),
            waiting_bytes: 0,
        })
    }

    pub(super) fn add(&mut self, name: String, fragment: Fragment) -> Result<()> {
        let waiting = &mut self.parts.entry(name).or_default().waiting;
        waiting.bytes.extend_from_slice(&fragment.bytes);
        waiting.records += fragment.records;
        self.waiting_bytes += fragment.bytes.len();
        if self.parts.len() > MOST_FILES {
            return Err(Error::failed(format!("`to` splits the records among over {MOST_FILES} files, the limit")));
        }
        if self.waiting_bytes > MOST_WAITING_BYTES {
            let file = self.file.get_mut();
            for part in self.parts.values_mut().filter(|part| part.waiting.records > 0) {
                let Fragment { bytes, records } = std::mem::take(&mut part.waiting);
                part.stored.push((file.stream_position()?, bytes.len(), records));
                file.write_all(&bytes)?;
            }
            self.waiting_bytes = 0;
        }
        Ok(())
    }

    pub fn records(&self) -> u64 {
        self.parts
            .values()
            .flat_map(|part| part.stored.iter().map(|(.., records)| *records).chain([part.waiting.records]))
            .sum()
    }

    /// In order of first appearance.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.parts.keys().map(String::as_str)
    }

    /// Gives the number of its records.
    pub fn write(&self, index: usize, out: impl Write + Seek) -> Result<u64> {
        let (part, mut assembly) = (&self.parts[index], Assembly::begin(&self.style, &self.keys, out)?);
        for (start, length, records) in &part.stored {
            let (mut file, mut bytes) = (self.file.lock(), vec![0; *length]);
            file.seek(SeekFrom::Start(*start))?;
            file.read_exact(&mut bytes)?;
            drop(file);
            assembly.add(&Fragment { bytes, records: *records })?;
        }
        assembly.add(&part.waiting).and_then(|()| assembly.end())
    }
}
