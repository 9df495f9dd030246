//! Zip archives. The library reads the directory, and each entry then streams by itself, on any thread.

use std::collections::HashSet;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use filewright_base::{Error, Result};
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use jiff::civil::DateTime;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{BUFFER_BYTES, Ratio, unreadable};

const MOST_ENTRIES: usize = 100_000;
/// Deflate can add a little, and the header must have room for that.
const LARGE_BYTES: u64 = 4_000_000_000;

pub struct Packer<W: Write + Seek>(ZipWriter<BufWriter<W>>);

impl<W: Write + Seek> Packer<W> {
    pub fn new(to: W) -> Self {
        Self(ZipWriter::new(BufWriter::with_capacity(BUFFER_BYTES, to)))
    }

    pub fn add_folder(&mut self, name: &str, modified: Option<DateTime>) -> Result<()> {
        self.0.add_directory(name, dated(modified)).map_err(failure)
    }

    pub fn add_file(&mut self, name: &str, modified: Option<DateTime>, size: u64, from: impl Read) -> Result<()> {
        let options = dated(modified).compression_method(CompressionMethod::Deflated).large_file(size > LARGE_BYTES);
        self.0.start_file(name, options).map_err(failure)?;
        io::copy(&mut BufReader::with_capacity(BUFFER_BYTES.min(size as usize + 1), from), &mut self.0)?;
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.0.finish().map_err(failure)?.flush()?)
    }
}

fn dated(modified: Option<DateTime>) -> SimpleFileOptions {
    SimpleFileOptions::DEFAULT.last_modified_time(modified.and_then(|time| time.try_into().ok()).unwrap_or_default())
}

fn failure(error: ZipError) -> Error {
    io::Error::from(error).into()
}

#[derive(Clone)]
pub struct Entry {
    /// The names on the way down from the archive's top. None of them leads up.
    pub path: Vec<String>,
    pub is_folder: bool,
    pub size: u64,
    pub modified: Option<DateTime>,
    start: u64,
    packed_size: u64,
    is_deflated: bool,
    checksum: u32,
}

/// Refuses the whole archive if one entry cannot be unpacked safely.
pub fn entries(mut from: impl Read + Seek, ratio: Ratio) -> Result<Vec<Entry>> {
    let damaged = |error| unreadable(format!("it is no zip archive, or is damaged or cut off ({error})"));
    let mut start = Vec::new();
    from.by_ref().take(2).read_to_end(&mut start)?;
    let mut archive = ZipArchive::new(BufReader::new(from)).map_err(damaged)?;
    if archive.len() > MOST_ENTRIES {
        return Err(unreadable(format!("it is past the limit of {MOST_ENTRIES} entries")));
    }
    if archive.has_duplicate_names() {
        return Err(unreadable("it holds one name twice"));
    }
    // What is left of a cut archive may hold a whole one, which the library would take for it.
    if archive.offset() > 0 && start == b"PK" {
        return Err(unreadable("it is damaged or cut off"));
    }
    let (mut entries, mut total, mut paths) = (Vec::new(), 0_u64, HashSet::new());
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(damaged)?;
        // Many programs write UTF-8 without saying so.
        let name =
            String::from_utf8(file.name_raw().to_vec()).or_else(|_| file.name().map(Into::into)).map_err(damaged)?;
        let path: Vec<String> =
            name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).map(Into::into).collect();
        let is_folder = name.ends_with(['/', '\\']) || path.is_empty();
        let has_drive = matches!(name.as_bytes(), [_, b':', b'/' | b'\\', ..]);
        let refusal = match file.compression() {
            _ if name.starts_with(['/', '\\']) && !path.is_empty()
                || has_drive
                || path.iter().any(|part| part == "..") =>
            {
                "would leave the folder"
            }
            _ if file.is_symlink() => "is a link",
            _ if file.encrypted() => "has a password",
            _ if !is_folder && !paths.insert(path.clone()) => "is there twice",
            CompressionMethod::Stored | CompressionMethod::Deflated => "",
            _ => "is packed in a way other than deflate",
        };
        if !refusal.is_empty() {
            return Err(unreadable(format!("its entry `{name}` {refusal}")));
        }
        total = total.saturating_add(file.size());
        ratio.admit(total)?;
        entries.push(Entry {
            path,
            is_folder,
            size: file.size(),
            modified: file.last_modified().and_then(|time| time.try_into().ok()),
            start: file.data_start().unwrap_or_default(),
            packed_size: file.compressed_size(),
            is_deflated: file.compression() == CompressionMethod::Deflated,
            checksum: file.crc32(),
        });
    }
    let is_below_file = |entry: &&Entry| {
        (1..entry.path.len() + usize::from(entry.is_folder)).any(|end| paths.contains(&entry.path[..end]))
    };
    match entries.iter().find(is_below_file) {
        Some(entry) => Err(unreadable(format!("its entry `{}` takes a file for a folder", entry.path.join("/")))),
        None => Ok(entries),
    }
}

impl Entry {
    /// It fails in place of ending if the bytes are not those that were packed.
    pub fn open<R: Read + Seek + Send + 'static>(&self, mut archive: R) -> io::Result<impl Read + Send + use<R>> {
        archive.seek(SeekFrom::Start(self.start))?;
        let packed = archive.take(self.packed_size);
        let bytes: Box<dyn Read + Send> =
            if self.is_deflated { Box::new(DeflateDecoder::new(packed)) } else { Box::new(packed) };
        Ok(Checked { bytes: CrcReader::new(bytes), read: 0, entry: self.clone() })
    }
}

struct Checked {
    bytes: CrcReader<Box<dyn Read + Send>>,
    read: u64,
    entry: Entry,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = || io::Error::other(format!("its entry `{}` is damaged", self.entry.path.join("/")));
        let length =
            self.bytes.read(buffer).map_err(|error| if error.raw_os_error().is_some() { error } else { damaged() })?;
        self.read += length as u64;
        let is_whole = || (self.read, self.bytes.crc().sum()) == (self.entry.size, self.entry.checksum);
        if self.read > self.entry.size || length == 0 && !buffer.is_empty() && !is_whole() {
            Err(damaged())
        } else {
            Ok(length)
        }
    }
}
