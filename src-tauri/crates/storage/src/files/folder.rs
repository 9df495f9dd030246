//! Folders, taken file by file so that `if_exists` and the journal hold for each.

use filewright_base::{Code, Error, Result};
use futures::{StreamExt, stream};

use super::transfer::Transfer;
use super::{Delivery, Files, Intent, Source, refuse_root};
use crate::{FileName, Kind, Meta, Place};

const FILES_AT_ONCE: usize = 16;

/// Everything below a folder, each by the names that lead to it. Links are not followed.
#[derive(Default)]
struct Tree {
    /// Parents before their children, starting with the folder itself.
    folders: Vec<Vec<FileName>>,
    files: Vec<(Vec<FileName>, Meta)>,
}

fn below(top: &Place, names: &[FileName]) -> Place {
    names.iter().fold(top.clone(), |place, name| place.join(name))
}

/// Lets every piece of work end before it reports the first failure, so that none is cut off half done.
async fn for_all<T, F: Future<Output = Result<()>>>(items: Vec<T>, work: impl FnMut(T) -> F) -> Result<()> {
    stream::iter(items)
        .map(work)
        .buffer_unordered(FILES_AT_ONCE)
        .fold(Ok(()), |first, next| async { first.and(next) })
        .await
}

impl Files<'_> {
    async fn tree(self, top: &Place) -> Result<Tree> {
        let (storage, mut tree, mut next) =
            (self.storage(top)?, Tree { folders: vec![Vec::new()], ..Tree::default() }, 0);
        while let Some(folder) = tree.folders.get(next).cloned() {
            for entry in storage.list(&below(top, &folder).path).await? {
                let names = [&folder[..], &[entry.name]].concat();
                match entry.meta {
                    Meta { kind: Kind::Folder, is_link: false, .. } => tree.folders.push(names),
                    meta => tree.files.push((names, meta)),
                }
            }
            next += 1;
        }
        Ok(tree)
    }

    pub(super) async fn delete_folder(self, top: &Place) -> Result<()> {
        let Tree { folders, files } = self.tree(top).await?;
        for_all(files, |(names, meta)| async move { self.remove_version(&below(top, &names), meta.version).await })
            .await?;
        let storage = self.storage(top)?;
        for folder in folders.iter().rev() {
            storage.remove_folder(&below(top, folder).path).await?;
        }
        Ok(())
    }
}

impl Transfer<'_> {
    pub async fn begin_folder(self, there: Option<Meta>) -> Result<Delivery> {
        let source = self.source.place;
        if source.location == self.target.location && self.target.path.is_within(&source.path) {
            return Err(Error::new(Code::Denied, "a folder cannot go into itself"));
        }
        let here = self.files.stat(source).await?.unwrap_or(Meta::STRAY_LINK);
        if here.is_link && (self.moves || !self.key.is_empty()) {
            return Err(Error::new(Code::Denied, format!("{source} is a link to a folder")));
        }
        match there {
            Some(there) if there.kind != Kind::Folder => return Err(Error::new(Code::Exists, "a file has that name")),
            Some(there) if self.moves && !self.target.path.is_root() => self.prove_distinct(here, there).await?,
            _ => {}
        }
        if self.moves {
            refuse_root(source)?;
        }
        self.record(Intent::Folder { target: self.target.clone() }).await?;
        self.folder().await
    }

    pub async fn folder(self) -> Result<Delivery> {
        let (source, delivery) =
            (self.source.place, Delivery { place: self.target.clone(), size: None, skipped: false });
        if self.moves && self.files.stat(source).await?.is_none() {
            return Ok(delivery);
        }
        let Tree { folders, files } = self.files.tree(source).await?;
        let (from, to) = (self.files.storage(source)?, self.files.storage(self.target)?);
        for folder in &folders {
            to.make_folder(&below(self.target, folder).path).await?;
        }
        for_all(files, |(names, _)| async move {
            let (place, target) = (&below(source, &names), &below(self.target, &names));
            let file = Transfer { key: place.path.as_str(), source: Source { place, original: None }, target, ..self };
            file.boxed().await.map(drop).map_err(|error| error.during(&place.path))
        })
        .await?;
        for folder in folders.iter().rev().filter(|_| self.moves) {
            // A folder stays if a file in it was skipped, or has arrived since.
            let folder = below(source, folder).path;
            if from.list(&folder).await?.is_empty() {
                from.remove_folder(&folder).await?;
            }
        }
        Ok(delivery)
    }
}

impl<'a> Transfer<'a> {
    /// A named type breaks the cycle from a folder to its files, which the compiler cannot see through.
    fn boxed(self) -> futures::future::BoxFuture<'a, Result<Delivery>> {
        Box::pin(self.any())
    }
}
