//! Folders, taken file by file so that `if_exists` and the journal hold for each.

use std::collections::HashSet;

use filewright_base::{Code, Error, Result};
use futures::{StreamExt, stream};

use super::transfer::Transfer;
use super::{Delivery, Files, Intent, Source, refuse_root};
use crate::remote::found;
use crate::{Depth, Kind, Meta, Place, RootedPath, Tree, Version};

const FILES_AT_ONCE: usize = 32;

/// Lets every piece of work end before it reports the first failure, so that none is cut off half done.
async fn for_all<T, F: Future<Output = Result<()>>>(items: Vec<T>, work: impl FnMut(T) -> F) -> Result<()> {
    stream::iter(items)
        .map(work)
        .buffer_unordered(FILES_AT_ONCE)
        .fold(Ok(()), |first, next| async { first.and(next) })
        .await
}

impl Files<'_> {
    /// The folders, from `top` down, and all else. Links are not followed.
    async fn tree(self, top: &Place) -> Result<(Vec<Place>, Vec<(Place, Meta)>)> {
        let (mut folders, mut files) = (vec![top.clone()], Vec::new());
        for (path, meta) in Tree::of(&*self.storage(top)?, &top.path, Depth::All).await?.whole()? {
            match meta {
                Meta { kind: Kind::Folder, is_link: false, .. } => folders.push(top.at(path)),
                meta => files.push((top.at(path), meta)),
            }
        }
        Ok((folders, files))
    }

    pub(super) async fn delete_folder(self, top: &Place) -> Result<()> {
        let (folders, files) = self.tree(top).await?;
        for place in folders.iter().chain(files.iter().map(|(place, _)| place)) {
            self.journal.removing(place).await?;
        }
        self.journal.record("", Intent::Folder { target: top.clone() }, true).await?;
        for_all(files, |(place, meta)| async move { self.remove_version(&place, meta.version).await }).await?;
        for folder in folders.iter().rev() {
            self.remove_folder(folder).await?;
        }
        Ok(())
    }

    async fn remove_folder(self, folder: &Place) -> Result<()> {
        self.storage(folder)?.remove_folder(&folder.path).await?;
        self.journal.removed(folder, Version::default());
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
        let (folders, files) = self.files.tree(source).await?;
        if self.moves {
            self.files.refuse_open(source, files.iter().map(|(place, _)| place.path.clone()).collect()).await?;
        }
        let target_of = |place: &Place| self.target.at(place.path.moved(&source.path, &self.target.path));
        let taken =
            Tree::of(&*self.files.storage(self.target)?, &self.target.path, Depth::All).await.and_then(Tree::whole);
        let taken: Option<HashSet<RootedPath>> =
            found(taken).ok().map(|entries| entries.into_iter().flatten().map(|(path, _)| path).collect());
        let is_free = |target: &Place| taken.as_ref().is_some_and(|taken| !taken.contains(&target.path));
        for folder in &folders {
            self.files.make_folder(&target_of(folder)).await?;
        }
        for_all(files, |(place, meta)| async move {
            let (place, target) = (&place, &target_of(&place));
            let file = Transfer { key: place.path.as_str(), source: Source { place, original: None }, target, ..self };
            file.boxed(Some(meta).filter(|meta| meta.kind == Kind::File && is_free(target)))
                .await
                .map(drop)
                .map_err(|error| error.during(&place.path))
        })
        .await?;
        for folder in folders.iter().rev().filter(|_| self.moves) {
            // A folder stays if a file in it was skipped, or has arrived since.
            if self.files.storage(folder)?.list(&folder.path).await?.is_empty() {
                self.files.journal.removing(folder).await?;
                self.files.remove_folder(folder).await?;
            }
        }
        Ok(delivery)
    }
}

impl<'a> Transfer<'a> {
    /// A named type breaks the cycle from a folder to its files, which the compiler cannot see through.
    fn boxed(self, listed: Option<Meta>) -> futures::future::BoxFuture<'a, Result<Delivery>> {
        Box::pin(self.any_knowing(listed))
    }
}
