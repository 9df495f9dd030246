//! Bytes to UTF-8, and back.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use filewright_base::{Error, Result};

use crate::unreadable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    code: &'static encoding_rs::Encoding,
    /// The library takes ASCII and Latin-1 for Windows-1252, which is right for reading. This is their last character.
    most: char,
}

filewright_base::text_field!(Encoding, "A text encoding, such as utf-8, utf-16le or windows-1252.");

impl Default for Encoding {
    fn default() -> Self {
        Self::new(UTF_8)
    }
}

impl Encoding {
    const fn new(code: &'static encoding_rs::Encoding) -> Self {
        Self { code, most: char::MAX }
    }

    /// Judges by what follows the first byte that is not ASCII, wherever that is.
    pub(crate) fn of(reader: impl Read) -> io::Result<Self> {
        let mut reader = BufReader::with_capacity(32 << 10, reader);
        if let Some((code, _)) = encoding_rs::Encoding::for_bom(reader.fill_buf()?) {
            return Ok(Self::new(code));
        }
        while let plain @ 1.. = encoding_rs::Encoding::ascii_valid_up_to(reader.fill_buf()?).saturating_sub(16) {
            reader.consume(plain + if reader.buffer().is_ascii() { 16 } else { 0 });
        }
        let mut sample = Vec::new();
        reader.take(16 << 10).read_to_end(&mut sample)?;
        // Text that starts as UTF-8 and goes on otherwise is damaged, and the reader names the line.
        if sample.is_ascii() || !sample[..encoding_rs::Encoding::utf8_valid_up_to(&sample)].is_ascii() {
            return Ok(Self::default());
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, false);
        // A Western domain as the hint keeps a few accents or a `£` from being taken for another code page.
        Ok(Self::new(detector.guess(Some(b"fr"), Utf8Detection::Deny)))
    }

    pub(crate) fn is_unicode(self) -> bool {
        self.code.output_encoding() == UTF_8
    }

    /// A byte order mark overrides the encoding. Bad UTF-8 passes through, for the reader to refuse.
    pub(crate) fn decode<'a>(self, reader: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
        let legacy = Some(self.code).filter(|code| *code != UTF_8);
        Box::new(
            DecodeReaderBytesBuilder::new()
                .encoding(legacy)
                .bom_override(true)
                .utf8_passthru(true)
                .strip_bom(true)
                .build(reader),
        )
    }

    /// What a file in this encoding starts with.
    pub fn byte_order_mark(self) -> &'static [u8] {
        match self.code.name() {
            "UTF-16LE" => b"\xff\xfe",
            "UTF-16BE" => b"\xfe\xff",
            _ => b"",
        }
    }

    pub fn encode(self, text: &str) -> Result<Vec<u8>> {
        let lacks = |char: &char| *char > self.most || self.code.encode(char.encode_utf8(&mut [0; 4])).2;
        // The library writes UTF-8 when asked for UTF-16, as browsers do.
        match self.code.encode(text) {
            _ if self.code == UTF_16LE => Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            _ if self.code == UTF_16BE => Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            (bytes, _, false) if self.most == char::MAX || text.chars().all(|char| char <= self.most) => {
                Ok(Cow::into_owned(bytes))
            }
            _ => Err(Error::failed(format!(
                "{self} has no character `{}`",
                text.chars().find(lacks).unwrap_or_default()
            ))),
        }
    }

    pub(crate) fn encode_utf8(self, text: Vec<u8>) -> Result<Vec<u8>> {
        if self.code == UTF_8 { Ok(text) } else { self.encode(&String::from_utf8_lossy(&text)) }
    }
}

/// The bytes as text, or else as far as they are, with the error for the line where they stop.
pub fn as_text(bytes: &[u8], first_line: u64) -> (&str, Result<()>) {
    if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
        return (text, Ok(()));
    }
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let line = first_line + crate::words_of_bytes::line_ends(valid.as_bytes());
    let whole_lines = &valid[..valid.rfind(['\n', '\r']).map_or(0, |end| end + 1)];
    (whole_lines, Err(unreadable(format!("line {line} is not valid UTF-8; set `encoding` to the file's own"))))
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        match label.trim().to_lowercase().replace('_', "-").as_str() {
            "ascii" | "us-ascii" => Ok(Self { code: WINDOWS_1252, most: '\x7f' }),
            "latin1" | "latin-1" | "iso-8859-1" => Ok(Self { code: WINDOWS_1252, most: 'ÿ' }),
            _ => encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self::new).ok_or_else(|| {
                Error::refused(format!(
                    "`{label}` is not a known encoding; use one such as utf-8, utf-16le or windows-1252"
                ))
            }),
        }
    }
}

impl Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.most {
            '\x7f' => f.write_str("us-ascii"),
            'ÿ' => f.write_str("iso-8859-1"),
            _ => f.write_str(&self.code.name().to_lowercase()),
        }
    }
}
