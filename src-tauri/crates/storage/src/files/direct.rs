//! Writing straight to the final name: in a bucket, and on a server with `direct_write`.

use filewright_base::{Code, Result};

use super::transfer::{Found, Transfer};
use super::{Delivery, Intent, changed};
use crate::{Place, Version, Writing};

impl Transfer<'_> {
    /// `before` is what the target is now, if it is to be replaced.
    pub async fn place(self, found: Found, target: Place, before: Option<Version>) -> Result<Delivery> {
        self.record(Intent::Placing { target: target.clone(), source: found.version, before }).await?;
        self.put(found, target, before).await
    }

    async fn put(self, found: Found, target: Place, before: Option<Version>) -> Result<Delivery> {
        let (storage, replace) = (self.files.storage(&target)?, before.is_some());
        if let Some(written) = self.copy_on_server(found, &target, replace).await? {
            return self.placed(target, found.version, written).await;
        }
        match storage.write(&target.path, self.content(found.version, &target).await?, replace).await {
            Ok(written) => self.placed(target, found.version, written).await,
            Err(error) => {
                // A part must not stay under the name. If the server is away, the intent is left to find it by.
                if error.code != Code::Exists
                    && storage.abilities().writing == Writing::Direct
                    && storage.stat(&target.path).await.is_ok_and(|now| now.map(|now| now.version) != before)
                {
                    let _ = storage.remove_file(&target.path).await;
                }
                Err(error)
            }
        }
    }

    async fn copy_on_server(self, found: Found, target: &Place, replace: bool) -> Result<Option<Version>> {
        let (source, storage) = (self.source.place, self.files.storage(target)?);
        if source.location != target.location || found.in_place.is_none() {
            return Ok(None);
        }
        match storage.copy(&source.path, found.version.size, &target.path, replace).await {
            Err(error) if error.code == Code::Unsupported => return Ok(None),
            copied => copied?,
        }
        let (now, written) = tokio::try_join!(self.files.version_at(source), self.files.version_at(target))?;
        if now.is_none_or(|now| now == found.version) && written.is_some_and(|new| new.size == found.version.size) {
            return Ok(written);
        }
        // A new version slipped in, and the copy may be of that one.
        if !replace {
            storage.remove_file(&target.path).await?;
        }
        Err(changed())
    }

    async fn placed(self, target: Place, source: Version, written: Version) -> Result<Delivery> {
        let written = self.files.as_listed(&target, written).await?;
        self.files.journal.record(self.key, Intent::Placed { target: target.clone(), source, written }, false).await?;
        self.finish(target, source).await
    }

    /// After a crash, the target holds all of the bytes, their start, or none of them.
    pub async fn go_on_placing(self, target: Place, before: Option<Version>) -> Result<Option<Delivery>> {
        let Some(now) = self.files.version_at(&target).await?.filter(|now| Some(*now) != before) else {
            return Ok(None);
        };
        let (found, is_direct) =
            (self.find().await?, self.files.storage(&target)?.abilities().writing == Writing::Direct);
        let is_whole = now.size == found.version.size;
        // In a drop folder that cannot be read, the name and the size must do.
        let is_ours = (is_whole || is_direct && now.size < found.version.size)
            && self.holds_start(&target, now, found).await?.unwrap_or(true);
        match (is_ours, is_whole) {
            (false, _) => Ok(None),
            (true, true) => self.placed(target, found.version, now).await.map(Some),
            (true, false) => self.put(found, target, Some(now)).await.map(Some),
        }
    }
}
