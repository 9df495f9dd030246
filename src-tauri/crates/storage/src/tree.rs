//! Everything below a folder.

use filewright_base::{Code, Error, Result};
use futures::StreamExt;
use futures::stream::FuturesUnordered;

use crate::{Entry, Kind, Meta, RootedPath, Storage};

const LISTINGS_AT_ONCE: usize = 16;
const MOST_LEVELS: usize = 256;
const MOST_ENTRIES: usize = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The folder alone.
    Top,
    /// All subfolders but those with a hidden or temporary name.
    Visible,
    All,
}

/// Links to folders are listed, and not entered.
#[derive(Default)]
pub struct Tree {
    /// Parents before their children.
    pub entries: Vec<(RootedPath, Meta)>,
    /// Why some subfolder is left out.
    pub gap: Option<Error>,
}

impl Tree {
    pub async fn of(storage: &dyn Storage, top: &RootedPath, depth: Depth) -> Result<Self> {
        let (mut tree, mut to_list, mut listing) = (Self::default(), Vec::new(), FuturesUnordered::new());
        tree.add(top, storage.list(top).await?, depth, &mut to_list)?;
        loop {
            let room = to_list.len().saturating_sub(LISTINGS_AT_ONCE - listing.len());
            listing.extend(to_list.drain(room..).map(|folder| list_subfolder(storage, folder)));
            match listing.next().await {
                Some((folder, Ok(entries))) => tree.add(&folder, entries, depth, &mut to_list)?,
                Some((_, Err(error))) if error.retry => return Err(error),
                Some((folder, Err(error))) => tree.gap = Some(error.during(format!("its folder {folder}"))),
                None => return Ok(tree),
            }
        }
    }

    /// Fails unless every subfolder could be listed.
    pub fn whole(self) -> Result<Vec<(RootedPath, Meta)>> {
        self.gap.map_or(Ok(self.entries), Err)
    }

    fn add(
        &mut self,
        folder: &RootedPath,
        entries: Vec<Entry>,
        depth: Depth,
        to_list: &mut Vec<RootedPath>,
    ) -> Result<()> {
        if self.entries.len() + entries.len() > MOST_ENTRIES || folder.as_str().matches('/').count() > MOST_LEVELS {
            return Err(Error::failed(format!(
                "it holds over {MOST_ENTRIES} entries or {MOST_LEVELS} levels, the limit"
            )));
        }
        self.entries.reserve(entries.len());
        for Entry { name, meta } in entries {
            let path = folder.join(&name);
            if meta.kind == Kind::Folder
                && !meta.is_link
                && (depth == Depth::All || depth == Depth::Visible && !name.is_temporary())
            {
                to_list.push(path.clone());
            }
            self.entries.push((path, meta));
        }
        Ok(())
    }
}

/// A subfolder may be removed before its turn. FTP gives the same answer for one that is locked, so its parent tells.
async fn list_subfolder(storage: &dyn Storage, folder: RootedPath) -> (RootedPath, Result<Vec<Entry>>) {
    let is_gone = async || match storage.list(&folder.parent()).await {
        Ok(entries) => entries.into_iter().all(|entry| Some(entry.name) != folder.name()),
        Err(error) => error.code == Code::Missing,
    };
    let listed = match storage.list(&folder).await {
        Err(error) if error.code == Code::Missing && is_gone().await => Ok(Vec::new()),
        listed => listed,
    };
    (folder, listed)
}
