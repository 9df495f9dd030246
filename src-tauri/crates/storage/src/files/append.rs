//! Adding to the end of a file, exactly once.

use bytes::Bytes;
use filewright_base::{Code, Error, Result};

use super::{Delivery, Files, Intent};
use crate::turns::Turns;
use crate::{Kind, Place, Version};

/// Two appends to one file must not choose the same offset.
static TURNS: Turns = Turns::new();

impl Files<'_> {
    /// `preamble` goes first if the file is new or empty.
    pub async fn append(self, target: &Place, preamble: &[u8], bytes: Bytes) -> Result<Delivery> {
        let _turn = TURNS.take(target).await;
        self.append_in_turn(target, preamble, bytes)
            .await
            .map_err(|error| error.during(format!("cannot add to {target}")))
    }

    async fn append_in_turn(self, target: &Place, preamble: &[u8], bytes: Bytes) -> Result<Delivery> {
        let delivered = |size| Ok(Delivery { place: target.clone(), size: Some(size), skipped: false });
        let at_offset = |offset: u64| if offset == 0 { [preamble, &bytes].concat().into() } else { bytes.clone() };
        let now = match self.stat(target).await? {
            Some(meta) if meta.kind != Kind::File => return Err(Error::new(Code::Denied, "it is not a plain file")),
            found => found.map(|meta| meta.version).unwrap_or_default(),
        };
        let offset = match self.journal.recall("") {
            Some(Intent::Appended { written, .. }) => return delivered(written.size),
            Some(Intent::Appending { offset, .. })
                if offset < now.size
                    && !self.journal.was_overtaken().await?
                    && self.starts_at(target, now, offset, &at_offset(offset)).await? =>
            {
                offset
            }
            _ => now.size,
        };
        let all: Bytes = at_offset(offset);
        let written = match all.slice(all.len().min((now.size - offset) as usize)..) {
            rest if rest.is_empty() && now.size > 0 => now,
            rest => {
                self.journal.making(&target.parent()).await?;
                self.journal.record("", Intent::Appending { target: target.clone(), offset }, true).await?;
                self.as_listed(target, self.storage(target)?.append(&target.path, now.size, rest).await?).await?
            }
        };
        self.journal.record("", Intent::Appended { target: target.clone(), written }, false).await?;
        delivered(written.size)
    }

    /// Whether the file holds `bytes` from `offset` on, as far as either goes.
    async fn starts_at(self, target: &Place, version: Version, offset: u64, bytes: &[u8]) -> Result<bool> {
        let (mut content, mut to_skip, mut found) =
            (self.storage(target)?.read(&target.path, version).await?, offset, Vec::new());
        while found.len() < bytes.len()
            && let Some(chunk) = content.next().await?
        {
            let skipped = to_skip.min(chunk.len() as u64);
            found.extend_from_slice(&chunk[skipped as usize..]);
            to_skip -= skipped;
        }
        Ok(found.iter().zip(bytes).all(|(found, wanted)| found == wanted))
    }
}
