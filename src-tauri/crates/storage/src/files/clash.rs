//! What to do when the target's name is taken.

use bytes::Bytes;
use filewright_base::{Code, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Intent;
use tokio::sync::Semaphore;

use super::transfer::{Found, Transfer};
use crate::{Content, Kind, Meta, Place, Version};

/// What happens when a different file already has the name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum IfExists {
    #[default]
    Fail,
    Overwrite,
    /// The new file gets a number: `report (2).csv`.
    KeepBoth,
    Skip,
}

#[derive(Clone, Copy, Debug)]
pub struct Clash {
    pub if_exists: IfExists,
    /// Whether the very same bytes at the target count as done. An archive keeps every delivery.
    pub same_bytes_suffice: bool,
}

impl From<IfExists> for Clash {
    fn from(if_exists: IfExists) -> Self {
        Self { if_exists, same_bytes_suffice: true }
    }
}

pub(super) enum Landing {
    /// `before` is the file that is replaced.
    At {
        target: Place,
        before: Option<Version>,
    },
    SameBytes,
    Skip,
}

impl Transfer<'_> {
    pub async fn landing(self, found: Found, there: Meta) -> Result<Landing> {
        if there.kind == Kind::Folder {
            return Err(Error::new(Code::Exists, "that is a folder; end the path with `/` to put the file in it"));
        }
        let may_match =
            self.clash.same_bytes_suffice && there.kind == Kind::File && there.version.size == found.version.size;
        let endangers_source =
            may_match || self.clash.if_exists == IfExists::Overwrite || self.source.place == self.target;
        if let Some(here) = found.in_place.filter(|_| self.moves && endangers_source) {
            self.prove_distinct(here, there).await?;
        }
        if may_match && self.holds_start(self.target, there.version, found).await? == Some(true) {
            return Ok(Landing::SameBytes);
        }
        match self.clash.if_exists {
            IfExists::Fail => Err(Error::new(
                Code::Exists,
                "a different file is already there; set `if_exists` to `overwrite`, `keep_both` or `skip`",
            )),
            IfExists::Overwrite => Ok(Landing::At { target: self.target.clone(), before: Some(there.version) }),
            IfExists::KeepBoth => Ok(Landing::At { target: self.free_name().await?, before: None }),
            IfExists::Skip => Ok(Landing::Skip),
        }
    }

    /// Whether all of `target` is the start of the source. `None` in a drop folder that cannot be read.
    pub async fn holds_start(self, target: &Place, there: Version, found: Found) -> Result<Option<bool>> {
        // Each holds one file while it opens another, so they must be too few to take all of a server's handles.
        static OPENING: Semaphore = Semaphore::const_new(24);
        let turn = OPENING.acquire().await;
        let theirs = match self.files.storage(target)?.read(&target.path, there).await {
            Err(error) if !error.retry => return Ok(None),
            theirs => theirs?.detached().await?,
        };
        let ours = self.files.content(self.source, found.version).await?;
        drop(turn);
        theirs.prefixes(ours).await.map(Some)
    }

    /// Two locations can show one folder, and two names one file. A file put beside the target shows the first,
    /// and the folder's own listing the second.
    pub async fn prove_distinct(self, here: Meta, there: Meta) -> Result<()> {
        let (source, storage) = (self.source.place, self.files.storage(self.target)?);
        let same = || Error::new(Code::Denied, "the target is the source itself, or may be through a link");
        if source == self.target || here.is_link || there.is_link {
            return Err(same());
        }
        let probe = self.temporary_beside(self.target)?;
        self.files.journal.record(self.key, Intent::Writing { temporary: probe.clone() }, false).await?;
        storage.write(&probe.path, Content::of_bytes(Bytes::new(), 0), true).await?;
        let seen_beside_source = self.files.stat(&source.sibling(&self.temporary_name(self.target)?)).await;
        storage.remove_file(&probe.path).await?;
        if seen_beside_source?.is_none() {
            return Ok(());
        }
        let names = [source.path.name(), self.target.path.name()].map(|name| name.ok_or_else(same));
        let names = names.into_iter().collect::<Result<Vec<_>>>()?;
        let listed = storage.list(&self.target.path.parent()).await?;
        if listed.iter().filter(|entry| names.contains(&entry.name)).count() == 2 { Ok(()) } else { Err(same()) }
    }

    /// Doubles and then halves, so that the thousandth `daily.csv` takes twenty looks.
    async fn free_name(self) -> Result<Place> {
        let name = self.target.path.name().ok_or_else(|| Error::failed("the target has no name"))?;
        let numbered = |number: u32| Result::<_>::Ok(self.target.sibling(&name.with_ending(&format!(" ({number})"))?));
        let (mut taken, mut free) = (1_u32, 2);
        while self.files.stat(&numbered(free)?).await?.is_some() {
            (taken, free) = (free, free.checked_mul(2).ok_or_else(|| Error::failed("every numbered name is taken"))?);
        }
        while free - taken > 1 {
            let middle = taken.midpoint(free);
            if self.files.stat(&numbered(middle)?).await?.is_some() { taken = middle } else { free = middle }
        }
        numbered(free)
    }
}
