//! Cuts each effect off before and after every call that it makes, and then runs it again from its journal.

use std::sync::atomic::{AtomicI32, Ordering};

use super::*;

/// Once its count runs out, every call fails, as they would for a program that has died.
struct Doomed<T> {
    inner: T,
    left: Arc<AtomicI32>,
}

impl<T> Doomed<T> {
    async fn call<R>(&self, work: impl Future<Output = Result<R>>) -> Result<R> {
        let alive = || if self.left.fetch_sub(1, Ordering::SeqCst) > 0 { Ok(()) } else { Err(Error::failed("crash")) };
        alive()?;
        let result = work.await;
        alive().and(result)
    }
}

#[async_trait]
impl Storage for Doomed<Arc<dyn Storage>> {
    fn abilities(&self) -> Abilities {
        self.inner.abilities()
    }

    fn os_path(&self, path: &RootedPath) -> Option<std::path::PathBuf> {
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

    async fn append(&self, path: &RootedPath, offset: u64, bytes: bytes::Bytes) -> Result<Version> {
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
}

#[async_trait]
impl Journal for Doomed<Notebook> {
    fn token(&self) -> String {
        self.inner.token()
    }

    fn recall(&self, file: &str) -> Option<Intent> {
        self.inner.recall(file)
    }

    async fn record(&self, file: &str, intent: Intent, flush: bool) -> Result<()> {
        self.call(self.inner.record(file, intent, flush)).await
    }
}

#[tokio::test]
async fn an_effect_that_is_cut_off_anywhere_ends_as_an_undisturbed_one() {
    let orders = [
        (["copy", "/in/a", "/out/a"], IfExists::KeepBoth),
        (["move", "/in/a", "/out/a"], IfExists::KeepBoth),
        (["move", "/in/a", "twin:/out/a"], IfExists::KeepBoth),
        (["move", "twin:/in/a", "/out/a"], IfExists::Overwrite),
        (["move", "/in/same", "twin:/out/same"], IfExists::Fail),
        (["move", "/in", "twin:/out"], IfExists::KeepBoth),
        (["write", "/out/a", "text"], IfExists::KeepBoth),
        (["produce", "/out/a", "text"], IfExists::KeepBoth),
        (["produce", "/out/same", "x"], IfExists::Fail),
        (["append", "/out/a", "text"], IfExists::Fail),
        (["append", "/out/new", "text"], IfExists::Fail),
        (["delete", "/in/a", ""], IfExists::Fail),
        (["delete", "/in", ""], IfExists::Fail),
    ];
    on_each(&["local", "sftp", "direct sftp", "proftpd", "azure"], async |backend| {
        let world = World::of(backend);
        let reset = async || {
            backend.clear().await;
            for (name, text) in [("in/a", "new"), ("out/a", "older"), ("in/same", "x"), ("out/same", "x")] {
                backend.put(name, text).await;
            }
        };
        for (order, if_exists) in orders {
            reset().await;
            perform(&world, &Notebook::default(), order, if_exists).await.unwrap();
            let expected = backend.tree().await;
            for calls in 0.. {
                reset().await;
                let left = Arc::new(AtomicI32::new(calls));
                let doomed =
                    |storage: &Arc<dyn Storage>| Arc::new(Doomed { inner: storage.clone(), left: left.clone() });
                let journal = Doomed { inner: Notebook::default(), left: left.clone() };
                let first = perform(
                    &World { here: doomed(&world.here), twin: doomed(&world.twin) },
                    &journal,
                    order,
                    if_exists,
                )
                .await;
                let again = perform(&world, &journal.inner.restarted(), order, if_exists).await;
                assert_eq!(
                    (again, backend.tree().await),
                    (Ok(()), expected.clone()),
                    "{}: {order:?} cut at {calls}",
                    backend.name
                );
                if first.is_ok() {
                    break;
                }
            }
        }
    })
    .await;
}
