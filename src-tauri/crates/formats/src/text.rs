//! Bytes to UTF-8.

use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use filewright_base::Error;

use crate::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

filewright_base::text_field!(Encoding, "A text encoding, such as utf-8, utf-16le or windows-1252.");

impl Encoding {
    /// Judges by what follows the first byte that is not ASCII, wherever that is.
    pub(crate) fn of(source: &dyn Source) -> io::Result<Self> {
        let mut reader = BufReader::new(source.open()?);
        while let plain @ 1.. = encoding_rs::Encoding::ascii_valid_up_to(reader.fill_buf()?).saturating_sub(16) {
            reader.consume(plain + if reader.buffer().is_ascii() { 16 } else { 0 });
        }
        let mut sample = Vec::new();
        reader.take(16 << 10).read_to_end(&mut sample)?;
        // Text that starts as UTF-8 and goes on otherwise is damaged, and the reader names the line.
        if sample.is_ascii() || !sample[..encoding_rs::Encoding::utf8_valid_up_to(&sample)].is_ascii() {
            return Ok(Self(encoding_rs::UTF_8));
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, false);
        // A Western domain as the hint keeps a few accents or a `£` from being taken for another code page.
        Ok(Self(detector.guess(Some(b"fr"), Utf8Detection::Deny)))
    }

    /// A byte order mark overrides the encoding. Bad UTF-8 passes through, for the reader to refuse.
    pub(crate) fn decode(self, source: &dyn Source) -> io::Result<Box<dyn Read + Send>> {
        let legacy = Some(self.0).filter(|encoding| *encoding != encoding_rs::UTF_8);
        let mut decoder = DecodeReaderBytesBuilder::new();
        Ok(Box::new(
            decoder.encoding(legacy).bom_override(true).utf8_passthru(true).strip_bom(true).build(source.open()?),
        ))
    }
}

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl Encoding {
    /// What a file in this encoding starts with.
    pub fn byte_order_mark(self) -> &'static [u8] {
        match self.0.name() {
            "UTF-16LE" => b"\xff\xfe",
            "UTF-16BE" => b"\xfe\xff",
            _ => b"",
        }
    }

    pub fn encode(self, text: &str) -> Result<Vec<u8>, Error> {
        // The library writes UTF-8 when asked for UTF-16, as browsers do.
        match (self.0.name(), self.0.encode(text)) {
            ("UTF-16LE", _) => Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("UTF-16BE", _) => Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            (_, (bytes, _, false)) => Ok(bytes.into_owned()),
            _ => {
                let lacking =
                    text.chars().find(|char| self.0.encode(char.encode_utf8(&mut [0; 4])).2).unwrap_or_default();
                Err(Error::failed(format!("{self} has no character `{lacking}`")))
            }
        }
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            Error::refused(format!(
                "`{label}` is not a known encoding; use one such as utf-8, utf-16le or windows-1252"
            ))
        })
    }
}

impl Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name().to_lowercase())
    }
}
