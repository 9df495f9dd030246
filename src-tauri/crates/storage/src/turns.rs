use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use tokio::sync::{Mutex, MutexGuard};

const LOCKS: usize = 64;

/// One at a time for each key. A few keys share a lock, so never take two.
pub struct Turns([Mutex<()>; LOCKS]);

impl Turns {
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self([const { Mutex::const_new(()) }; LOCKS])
    }

    pub async fn take(&self, key: impl Hash) -> MutexGuard<'_, ()> {
        self.0[BuildHasherDefault::<DefaultHasher>::default().hash_one(key) as usize % LOCKS].lock().await
    }
}
