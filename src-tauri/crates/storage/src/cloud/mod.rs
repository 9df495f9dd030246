//! A bucket, on `object_store`. A folder is the start of some key, and so exists only while a file is in it.

mod errors;
mod services;
mod upload;

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::{Code, Error, Result};
use futures::TryStreamExt;
use object_store::list::{PaginatedListOptions, PaginatedListResult, PaginatedListStore};
use object_store::path::Path;
use object_store::{CopyMode, CopyOptions, ObjectMeta, ObjectStore, ObjectStoreExt, PutMode, UpdateVersion};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use self::errors::{INSIDE_IS_FASTER, in_time};
use self::services::Service;
pub use self::services::{AzureLocation, GcsLocation, S3Location};
use crate::remote::{self, found};
use crate::{Abilities, Content, Entry, FileName, Kind, Meta, RootedPath, Storage, Surroundings, Version, Writing};

const USUAL_CONNECTIONS: usize = 32;
/// A bucket cannot add to a file, so each `append` moves all of it.
const MOST_APPENDED_BYTES: u64 = 16 << 20;

pub trait Bucket: ObjectStore + PaginatedListStore {}

impl<T: ObjectStore + PaginatedListStore> Bucket for T {}

pub struct Cloud {
    service: Box<dyn Service>,
    around: Surroundings,
    bucket: OnceLock<Arc<dyn Bucket>>,
    permits: Arc<Semaphore>,
}

impl Cloud {
    pub fn new(service: impl Service + 'static, around: Surroundings) -> Self {
        let permits = Arc::new(Semaphore::new(remote::most_connections(service.connections(), USUAL_CONNECTIONS)));
        Self { service: Box::new(service), around, bucket: OnceLock::new(), permits }
    }

    /// The right to one request.
    async fn turn(&self) -> Result<(&dyn Bucket, OwnedSemaphorePermit)> {
        let permit = self.permits.clone().acquire_owned().await.map_err(|_| Error::stopping())?;
        if let Some(bucket) = self.bucket.get() {
            return Ok((&**bucket, permit));
        }
        crate::tls::install_provider();
        let bucket = self.service.open(&*self.around.secrets).map_err(|error| error.with_code(Code::Login))?;
        Ok((&**self.bucket.get_or_init(|| bucket), permit))
    }

    fn key(&self, path: &RootedPath) -> Result<Path> {
        let key = format!("{}{}", self.service.root().trim_matches('/'), path.as_str());
        Path::parse(&key)
            .ok()
            .filter(|_| crate::shown(&key) == key)
            .ok_or_else(|| Error::failed("a name in a bucket must be UTF-8, with no control characters"))
    }

    async fn page(&self, folder: &Path, options: PaginatedListOptions) -> Result<PaginatedListResult> {
        let prefix = Some(format!("{folder}/")).filter(|prefix| prefix.len() > 1);
        let (bucket, _turn) = self.turn().await?;
        in_time(
            0,
            bucket.list_paginated(prefix.as_deref(), PaginatedListOptions { delimiter: Some("/".into()), ..options }),
        )
        .await
    }

    async fn head(&self, key: &Path) -> Result<Option<ObjectMeta>> {
        let (bucket, _turn) = self.turn().await?;
        found(in_time(0, bucket.head(key)).await)
    }

    async fn has_below(&self, key: &Path) -> Result<bool> {
        let first = self.page(key, PaginatedListOptions { max_keys: Some(2), ..Default::default() }).await?.result;
        Ok(!first.objects.is_empty() || !first.common_prefixes.is_empty())
    }

    async fn put(&self, path: &RootedPath, content: Content, mode: PutMode) -> Result<Version> {
        let (key, size) = (self.key(path)?, content.version.size);
        Ok(Version { size, modified: 0, tag: tag(&self.upload(&key, content, mode).await?) })
    }
}

/// Listings give fractions of a second and ETags in quotes, or not, where a look at one file does the other.
fn version(object: &ObjectMeta) -> Version {
    Version { tag: tag(&object.e_tag), ..Version::at_second(object.size, object.last_modified.timestamp()) }
}

fn tag(e_tag: &Option<String>) -> i64 {
    e_tag.as_ref().map_or(0, |e_tag| crate::lasting_hash(e_tag.trim_matches('"')))
}

#[async_trait]
impl Storage for Cloud {
    fn abilities(&self) -> Abilities {
        Abilities { cheap_reads: false, rename_keeps_time: false, dot_names: true, writing: Writing::Atomic }
    }

    async fn stat(&self, path: &RootedPath) -> Result<Option<Meta>> {
        let key = self.key(path)?;
        if !path.is_root()
            && let Some(object) = self.head(&key).await?
        {
            // With folders switched on, Azure shows each as an empty blob too.
            if object.size > 0 || !self.has_below(&key).await? {
                return Ok(Some(Meta::new(Kind::File, version(&object))));
            }
        }
        Ok((self.has_below(&key).await? || path.is_root()).then_some(Meta::FOLDER))
    }

    async fn list(&self, folder: &RootedPath) -> Result<Vec<Entry>> {
        let (key, mut entries, mut page_token) = (self.key(folder)?, Vec::new(), None);
        loop {
            let page = self.page(&key, PaginatedListOptions { page_token, ..Default::default() }).await?;
            let files =
                page.result.objects.iter().map(|object| (&object.location, Meta::new(Kind::File, version(object))));
            // Some programs mark a folder with an empty file of the folder's own name.
            for (path, meta) in files
                .chain(page.result.common_prefixes.iter().map(|path| (path, Meta::FOLDER)))
                .filter(|(path, _)| **path != key)
            {
                entries
                    .push(Entry { name: FileName::from_bytes(path.filename().unwrap_or_default().as_bytes())?, meta });
            }
            page_token = page.page_token.filter(|token| !token.is_empty());
            if page_token.is_none() {
                return Ok(entries);
            }
        }
    }

    async fn read(&self, path: &RootedPath, wanted: Version) -> Result<Content> {
        let (bucket, turn) = self.turn().await?;
        let got = in_time(0, bucket.get(&self.key(path)?)).await?;
        if wanted.tag != 0 && version(&got.meta).tag != wanted.tag {
            return Err(Error::new(Code::Changed, "the file changed before it was read"));
        }
        let chunks = futures::stream::try_unfold((got.into_stream(), turn), async |(mut chunks, turn)| {
            Ok(in_time(0, chunks.try_next()).await?.map(|chunk| (chunk, (chunks, turn))))
        });
        Content::occupying(wanted, chunks, &self.around.scratch).await
    }

    async fn write(&self, path: &RootedPath, content: Content, replace: bool) -> Result<Version> {
        self.put(path, content, if replace { PutMode::Overwrite } else { PutMode::Create }).await
    }

    async fn append(&self, path: &RootedPath, size: u64, bytes: Bytes) -> Result<Version> {
        if size + bytes.len() as u64 > MOST_APPENDED_BYTES {
            return Err(Error::failed(format!(
                "in a bucket, `append` takes a file up to {} MB",
                MOST_APPENDED_BYTES >> 20
            )));
        }
        let Some(old) = self.head(&self.key(path)?).await? else {
            return self.put(path, Content::of_bytes(bytes, 0), PutMode::Create).await;
        };
        let content = self.read(path, Version { size, ..version(&old) }).await?.followed_by(bytes);
        self.put(path, content, PutMode::Update(UpdateVersion { e_tag: old.e_tag, version: old.version })).await
    }

    async fn rename(&self, _: &RootedPath, _: &RootedPath, _: bool) -> Result<()> {
        Err(Error::new(Code::Unsupported, "a bucket cannot rename"))
    }

    async fn copy(&self, from: &RootedPath, size: u64, to: &RootedPath, replace: bool) -> Result<()> {
        if !self.service.copies(size) {
            return Err(Error::new(Code::Unsupported, "the service cannot copy it in one request"));
        }
        let (bucket, _turn) = self.turn().await?;
        let options = CopyOptions::new().with_mode(if replace { CopyMode::Overwrite } else { CopyMode::Create });
        in_time(size / INSIDE_IS_FASTER, bucket.copy_opts(&self.key(from)?, &self.key(to)?, options)).await
    }

    async fn make_folder(&self, _: &RootedPath) -> Result<()> {
        Ok(())
    }

    async fn remove_file(&self, path: &RootedPath) -> Result<()> {
        let (bucket, _turn) = self.turn().await?;
        found(in_time(0, bucket.delete(&self.key(path)?)).await).map(drop)
    }

    async fn remove_folder(&self, _: &RootedPath) -> Result<()> {
        Ok(())
    }
}
