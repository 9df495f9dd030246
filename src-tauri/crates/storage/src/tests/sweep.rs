//! Cuts each effect off before and after every call that it makes, and then runs it again from its journal.

use std::sync::atomic::{AtomicI32, Ordering};

use super::*;
use crate::gated::Gated;

#[async_trait]
impl Journal for Gated<Notebook> {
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
                let left = AtomicI32::new(calls);
                // Once the count runs out, every call fails, as they would for a program that has died.
                let gate = Arc::new(move |_| {
                    if left.fetch_sub(1, Ordering::SeqCst) > 0 { Ok(()) } else { Err(Error::failed("crash")) }
                });
                let doomed =
                    |storage: &Arc<dyn Storage>| Arc::new(Gated { inner: storage.clone(), gate: gate.clone() });
                let journal = Gated { inner: Notebook::default(), gate: gate.clone() };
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
