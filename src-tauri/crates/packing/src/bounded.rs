//! A small file must not unpack to fill the disk.

use std::io::{BufRead, Write};

use filewright_base::{Error, Result};

use crate::unreadable;

const ANY_RATIO_UP_TO: u64 = 1 << 30;

/// How many times its own size a file may unpack to.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub most: u32,
    pub packed_bytes: u64,
}

impl Ratio {
    pub(crate) fn admit(self, unpacked: u64) -> Result<()> {
        match unpacked > ANY_RATIO_UP_TO.max(self.packed_bytes.saturating_mul(self.most.into())) {
            true => Err(unreadable(format!("it unpacks past the limit of 1 GB and {} times its size", self.most))),
            false => Ok(()),
        }
    }

    /// `damaged` words a failure to read, which is the file's fault and not the disk's.
    pub(crate) fn copy(
        self,
        from: &mut impl BufRead,
        to: &mut impl Write,
        damaged: impl Fn(std::io::Error) -> Error,
    ) -> Result<()> {
        let mut total = 0;
        loop {
            let chunk = from.fill_buf().map_err(&damaged)?;
            let length @ 1.. = chunk.len() else { return Ok(to.flush()?) };
            total += length as u64;
            self.admit(total)?;
            to.write_all(chunk)?;
            from.consume(length);
        }
    }
}
