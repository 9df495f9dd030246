//! The packets of SFTP version 3, for the client and the inbox.
//!
//! Names and handles stay bytes: the libraries for it turn them into lossy text.

use bytes::{Buf, BufMut, Bytes, BytesMut};
use filewright_base::{Code, Error, Result};

use crate::{Entry, Kind, Meta, Version};

/// The version packets carry this where others carry an id.
pub const PROTOCOL: u32 = 3;

pub mod kind {
    pub const INIT: u8 = 1;
    pub const VERSION: u8 = 2;
    pub const OPEN: u8 = 3;
    pub const CLOSE: u8 = 4;
    pub const READ: u8 = 5;
    pub const WRITE: u8 = 6;
    pub const LSTAT: u8 = 7;
    pub const FSTAT: u8 = 8;
    pub const SETSTAT: u8 = 9;
    pub const FSETSTAT: u8 = 10;
    pub const OPENDIR: u8 = 11;
    pub const READDIR: u8 = 12;
    pub const REMOVE: u8 = 13;
    pub const MKDIR: u8 = 14;
    pub const RMDIR: u8 = 15;
    pub const REALPATH: u8 = 16;
    pub const STAT: u8 = 17;
    pub const RENAME: u8 = 18;
    pub const STATUS: u8 = 101;
    pub const HANDLE: u8 = 102;
    pub const DATA: u8 = 103;
    pub const NAME: u8 = 104;
    pub const ATTRS: u8 = 105;
    pub const EXTENDED: u8 = 200;
    pub const EXTENDED_REPLY: u8 = 201;
}

pub mod status {
    pub const OK: u32 = 0;
    pub const END: u32 = 1;
    pub const MISSING: u32 = 2;
    pub const DENIED: u32 = 3;
    pub const FAILED: u32 = 4;
    pub const UNSUPPORTED: u32 = 8;
}

pub const OPEN_TO_READ: u32 = 0x01;
pub const WRITE: u32 = 0x02;
pub const APPEND: u32 = 0x04;
pub const CREATE: u32 = 0x08;
pub const OPEN_TO_WRITE: u32 = WRITE | CREATE;
pub const TRUNCATE: u32 = 0x10;
pub const ONLY_IF_NEW: u32 = 0x20;
pub const NO_ATTRIBUTES: u32 = 0;
const HAS_SIZE: u32 = 0x01;
const HAS_OWNER: u32 = 0x02;
const HAS_MODE: u32 = 0x04;
pub const HAS_TIMES: u32 = 0x08;
const HAS_EXTENSIONS: u32 = 0x8000_0000;

/// Far above what any server sends, and low enough that a shell's greeting is not taken for a length.
const MOST_PACKET_BYTES: usize = 4 << 20;

const FILE_MODE: u32 = 0o100_000;
const FOLDER_MODE: u32 = 0o040_000;

/// Those that were given.
pub struct Attributes {
    pub size: Option<u64>,
    pub mode: Option<u32>,
    pub modified: Option<u32>,
}

/// A packet being written.
pub struct Outgoing(BytesMut);

impl Outgoing {
    pub fn new(kind: u8) -> Self {
        let mut bytes = BytesMut::with_capacity(128);
        bytes.put_slice(&[0, 0, 0, 0, kind, 0, 0, 0, 0]);
        Self(bytes)
    }

    pub fn extended(name: &str) -> Self {
        Self::new(kind::EXTENDED).bytes(name.as_bytes())
    }

    pub fn status(code: u32, message: &str) -> Self {
        Self::new(kind::STATUS).u32(code).bytes(message.as_bytes()).bytes(b"en")
    }

    pub fn failure(error: &Error) -> Self {
        let code = match error.code {
            Code::Missing => status::MISSING,
            Code::Denied => status::DENIED,
            Code::Unsupported => status::UNSUPPORTED,
            _ => status::FAILED,
        };
        Self::status(code, &error.message)
    }

    pub fn attributes(self, Meta { kind, version, .. }: Meta) -> Self {
        let mode = if kind == Kind::Folder { FOLDER_MODE | 0o755 } else { FILE_MODE | 0o644 };
        let second = (version.modified / 1_000_000_000) as u32;
        self.u32(HAS_SIZE | HAS_MODE | HAS_TIMES).u64(version.size).u32(mode).u32(second).u32(second)
    }

    /// With the line that `ls -l` would print, which some clients show or read.
    pub fn entry(self, Entry { name, meta }: Entry) -> Self {
        let mode = if meta.kind == Kind::Folder { "drwxr-xr-x" } else { "-rw-r--r--" };
        let (time, name) = (meta.version.time().unwrap_or_default(), crate::path::to_bytes(name.as_str()));
        let line = format!("{mode} 1 owner group {:>12} {} ", meta.version.size, time.strftime("%b %e %H:%M"));
        self.bytes(&name).bytes(&[line.as_bytes(), &name].concat()).attributes(meta)
    }

    pub fn u32(mut self, number: u32) -> Self {
        self.0.put_u32(number);
        self
    }

    pub fn u64(mut self, number: u64) -> Self {
        self.0.put_u64(number);
        self
    }

    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.put_u32(bytes.len() as u32);
        self.0.put_slice(bytes);
        self
    }

    pub fn finish(mut self, id: u32) -> Bytes {
        let length = self.0.len() as u32 - 4;
        self.0[..4].copy_from_slice(&length.to_be_bytes());
        self.0[5..9].copy_from_slice(&id.to_be_bytes());
        self.0.freeze()
    }
}

/// A packet being read.
pub struct Incoming {
    pub kind: u8,
    rest: Bytes,
}

fn garbled() -> Error {
    Error::failed("the server's answer is not SFTP; a login script that prints text can cause this")
}

impl Incoming {
    /// Takes a whole packet, with its id, from the front of `buffer`.
    pub fn take(buffer: &mut BytesMut) -> Result<Option<(u32, Self)>> {
        let Some(length) = buffer.first_chunk().map(|length| u32::from_be_bytes(*length) as usize) else {
            return Ok(None);
        };
        if !(5..=MOST_PACKET_BYTES).contains(&length) {
            return Err(garbled());
        }
        if let missing @ 1.. = (4 + length).saturating_sub(buffer.len()) {
            buffer.reserve(missing);
            return Ok(None);
        }
        let mut rest = buffer.split_to(4 + length).freeze().slice(4..);
        let (kind, id) = (rest.get_u8(), rest.get_u32());
        Ok(Some((id, Self { kind, rest })))
    }

    /// `None` at the end of a file or a listing. A status of failure becomes its error.
    pub fn until_end(mut self, kind: u8) -> Result<Option<Self>> {
        if self.kind != kind::STATUS {
            return if self.kind == kind { Ok(Some(self)) } else { Err(garbled()) };
        }
        let (code, cause) = match self.u32()? {
            status::OK if kind == kind::STATUS => return Ok(Some(self)),
            status::END => return Ok(None),
            status::MISSING => (Code::Missing, "there is no such file or folder".to_owned()),
            status::DENIED => (Code::Denied, "the server denies permission".to_owned()),
            status::UNSUPPORTED => (Code::Unsupported, "the server does not support that".to_owned()),
            _ => (
                Code::Failed,
                format!("the server says \"{}\"", String::from_utf8_lossy(&self.bytes().unwrap_or_default())),
            ),
        };
        Err(Error::new(code, cause))
    }

    pub fn expect(self, kind: u8) -> Result<Self> {
        self.until_end(kind)?.ok_or_else(garbled)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.rest.try_get_u32().map_err(|_| garbled())
    }

    pub fn u64(&mut self) -> Result<u64> {
        self.rest.try_get_u64().map_err(|_| garbled())
    }

    pub fn bytes(&mut self) -> Result<Bytes> {
        let length = self.u32()? as usize;
        if length > self.rest.len() { Err(garbled()) } else { Ok(self.rest.split_to(length)) }
    }

    pub fn fields(&mut self) -> Result<Attributes> {
        let flags = self.u32()?;
        let has = |flag: u32| flags & flag != 0;
        let size = has(HAS_SIZE).then(|| self.u64()).transpose()?;
        has(HAS_OWNER).then(|| self.u64()).transpose()?;
        let mode = has(HAS_MODE).then(|| self.u32()).transpose()?;
        let modified = has(HAS_TIMES).then(|| self.u32().and_then(|_accessed| self.u32())).transpose()?;
        for _ in 0..has(HAS_EXTENSIONS).then(|| self.u32()).transpose()?.unwrap_or(0) {
            self.bytes().and_then(|_name| self.bytes())?;
        }
        Ok(Attributes { size, mode, modified })
    }

    /// `None` if the server left out what kind of entry it is.
    pub fn attributes(&mut self) -> Result<Option<Meta>> {
        let Attributes { size, mode, modified } = self.fields()?;
        let version = Version::at_second(size.unwrap_or(0), modified.unwrap_or(0).into());
        Ok(mode.map(|mode| match mode & 0o170_000 {
            FILE_MODE | 0 => Meta::new(Kind::File, version),
            FOLDER_MODE => Meta::new(Kind::Folder, version),
            0o120_000 => Meta::STRAY_LINK,
            _ => Meta::new(Kind::Other, version),
        }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_packet_is_taken_only_when_whole(id: u32, handle: Vec<u8>, cut: prop::sample::Index) {
            let packet = Outgoing::new(kind::HANDLE).bytes(&handle).finish(id);
            let (early, late) = packet.split_at(cut.index(packet.len()));
            let mut buffer = BytesMut::from(early);
            prop_assert!(Incoming::take(&mut buffer).unwrap().is_none());
            buffer.put_slice(late);
            let (taken, reply) = Incoming::take(&mut buffer).unwrap().unwrap();
            prop_assert_eq!((taken, reply.expect(kind::HANDLE).unwrap().bytes().unwrap().to_vec()), (id, handle));
        }
    }

    #[test]
    fn a_damaged_packet_is_read_or_refused() {
        let entry = Entry { name: crate::FileName::new("a").unwrap(), meta: Meta::FOLDER };
        let samples =
            [Outgoing::new(kind::NAME).entry(entry).finish(1), Outgoing::status(status::FAILED, "No").finish(2)];
        filewright_rig::fuzz(&samples, |bytes| {
            let Ok(Some((_, packet))) = Incoming::take(&mut bytes.into()) else { return };
            let Ok(Some(mut names)) = packet.until_end(kind::NAME) else { return };
            assert!(names.bytes().unwrap_or_default().len() < bytes.len());
            let _ = (names.bytes(), names.attributes());
        });
    }

    #[test]
    fn a_shells_greeting_is_named_as_the_cause() {
        assert!(Incoming::take(&mut BytesMut::from("Welcome!\n")).err().unwrap().message.contains("login script"));
    }
}
