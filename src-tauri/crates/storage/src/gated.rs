//! For the crash sweeps of this crate and the engine: a storage whose every call can be made to fail.

use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use filewright_base::Result;
use jiff::Timestamp;

use crate::{Abilities, Content, Entry, Meta, RootedPath, Storage, Version, Writers};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Before,
    After,
}

pub struct Gated<T> {
    pub inner: T,
    pub gate: Arc<dyn Fn(Moment) -> Result<()> + Send + Sync>,
}

impl<T> Gated<T> {
    pub(crate) async fn call<R>(&self, work: impl Future<Output = Result<R>>) -> Result<R> {
        (self.gate)(Moment::Before)?;
        let result = work.await;
        (self.gate)(Moment::After).and(result)
    }
}

#[async_trait]
impl Storage for Gated<Arc<dyn Storage>> {
    fn abilities(&self) -> Abilities {
        self.inner.abilities()
    }

    fn os_path(&self, path: &RootedPath) -> Option<PathBuf> {
        self.inner.os_path(path)
    }

    async fn stat(&self, path: &RootedPath) -> Result<Option<Meta>> {
        self.call(self.inner.stat(path)).await
    }

    async fn list(&self, folder: &RootedPath) -> Result<Vec<Entry>> {
        self.call(self.inner.list(folder)).await
    }

    async fn read(&self, path: &RootedPath, version: Version) -> Result<Content> {
        self.call(self.inner.read(path, version)).await
    }

    async fn write(&self, path: &RootedPath, content: Content, replace: bool) -> Result<Version> {
        self.call(self.inner.write(path, content, replace)).await
    }

    async fn append(&self, path: &RootedPath, offset: u64, bytes: Bytes) -> Result<Version> {
        self.call(self.inner.append(path, offset, bytes)).await
    }

    async fn rename(&self, from: &RootedPath, to: &RootedPath, replace: bool) -> Result<()> {
        self.call(self.inner.rename(from, to, replace)).await
    }

    async fn copy(&self, from: &RootedPath, size: u64, to: &RootedPath, replace: bool) -> Result<()> {
        self.call(self.inner.copy(from, size, to, replace)).await
    }

    async fn make_folder(&self, folder: &RootedPath) -> Result<()> {
        self.call(self.inner.make_folder(folder)).await
    }

    async fn remove_file(&self, path: &RootedPath) -> Result<()> {
        self.call(self.inner.remove_file(path)).await
    }

    async fn remove_folder(&self, folder: &RootedPath) -> Result<()> {
        self.call(self.inner.remove_folder(folder)).await
    }

    async fn set_modified(&self, path: &RootedPath, time: Timestamp) -> Result<()> {
        self.call(self.inner.set_modified(path, time)).await
    }

    async fn flush_folder(&self, folder: &RootedPath) -> Result<()> {
        self.call(self.inner.flush_folder(folder)).await
    }

    async fn mount_point(&self, folder: &RootedPath) -> Result<Option<String>> {
        self.call(self.inner.mount_point(folder)).await
    }

    async fn writers(&self, files: Vec<RootedPath>) -> Result<Writers> {
        self.call(self.inner.writers(files)).await
    }
}
