//! The system's file events. They only bring a look forward and tell how a file was written: the ledger decides.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Instant;

use filewright_storage::{Errands, FileName, RootedPath};
use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind, RenameMode};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;
use tokio::sync::Notify;

/// Only Linux tells when a writer closes a file. Elsewhere any change is worth a look, and says no more.
const TELLS_CLOSING: bool = cfg!(target_os = "linux");
const MOST_HINTS: usize = 100_000;

/// The last thing that happened to a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    Created,
    Written,
    Closed,
    RenamedIn,
}

#[derive(Default)]
pub struct Hints {
    by_file: Mutex<HashMap<RootedPath, (Hint, Instant)>>,
    changed: Notify,
    /// The watched folder itself was moved or removed.
    is_lost: AtomicBool,
}

impl Hints {
    pub fn of(&self, path: &RootedPath) -> Option<Hint> {
        self.by_file.lock().get(path).map(|(hint, _)| *hint)
    }

    pub async fn changed(&self) {
        self.changed.notified().await;
    }

    pub fn nudge(&self) {
        self.changed.notify_one();
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.swap(false, Ordering::Relaxed)
    }

    pub fn forget_before(&self, look: Instant, is_pending: impl Fn(&RootedPath) -> bool) {
        self.by_file.lock().retain(|path, (_, when)| *when >= look || is_pending(path));
    }
}

/// One watcher serves all folders, since the system allows a user only a few.
#[derive(Default)]
pub struct OsEvents {
    watcher: Mutex<Option<RecommendedWatcher>>,
    subscriptions: Arc<Mutex<Vec<Arc<Folder>>>>,
    errands: Errands,
}

struct Folder {
    os_path: PathBuf,
    path: RootedPath,
    recursive: bool,
    hints: Arc<Hints>,
}

pub struct Subscription(Arc<OsEvents>, Arc<Folder>);

impl OsEvents {
    pub async fn subscribe(
        self: &Arc<Self>,
        os_path: PathBuf,
        path: RootedPath,
        recursive: bool,
        hints: Arc<Hints>,
    ) -> Option<Subscription> {
        let own = self.clone();
        let subscribe = move || {
            let folder = Arc::new(Folder { os_path: os_path.canonicalize().ok()?, path, recursive, hints });
            own.subscriptions.lock().push(folder.clone());
            let subscription = Subscription(own.clone(), folder);
            own.watch(&subscription.1.os_path).ok().map(|()| subscription)
        };
        self.errands.run(subscribe).await.ok()?
    }

    /// As its subscriptions now ask.
    fn watch(&self, os_path: &Path) -> notify::Result<()> {
        let mut watcher = self.watcher.lock();
        let watcher = match &mut *watcher {
            Some(watcher) => watcher,
            none => {
                let subscriptions = Arc::downgrade(&self.subscriptions);
                let config = Config::default()
                    .with_follow_symlinks(false)
                    .with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
                none.insert(RecommendedWatcher::new(move |event| tell(&subscriptions, event), config)?)
            }
        };
        let deepest = self
            .subscriptions
            .lock()
            .iter()
            .filter(|folder| folder.os_path == os_path)
            .map(|folder| folder.recursive)
            .max();
        match deepest {
            Some(true) => watcher.watch(os_path, RecursiveMode::Recursive),
            Some(false) => watcher.watch(os_path, RecursiveMode::NonRecursive),
            None => watcher.unwatch(os_path),
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let (events, folder) = (self.0.clone(), self.1.clone());
        let mut subscriptions = self.0.subscriptions.lock();
        subscriptions.retain(|other| !Arc::ptr_eq(other, &folder));
        if !subscriptions.iter().any(|other| Arc::ptr_eq(&other.hints, &folder.hints)) {
            folder.hints.by_file.lock().clear();
        }
        if let Ok(runtime) = tokio::runtime::Handle::try_current()
            && !subscriptions.iter().any(|other| other.os_path == folder.os_path && other.recursive >= folder.recursive)
        {
            runtime.spawn_blocking(move || events.watch(&folder.os_path));
        }
    }
}

fn tell(subscriptions: &Weak<Mutex<Vec<Arc<Folder>>>>, event: notify::Result<Event>) {
    let Some(subscriptions) = subscriptions.upgrade() else { return };
    for folder in subscriptions.lock().iter() {
        match &event {
            Ok(event) if !event.need_rescan() => event.paths.iter().for_each(|path| folder.tell(event.kind, path)),
            // Events were dropped, so no hint can be trusted.
            _ => {
                folder.hints.by_file.lock().clear();
                folder.hints.changed.notify_one();
            }
        }
    }
}

impl Folder {
    fn tell(&self, kind: EventKind, os_path: &Path) {
        let Some(below) =
            os_path.strip_prefix(&self.os_path).ok().filter(|below| self.recursive || below.iter().count() <= 1)
        else {
            return;
        };
        let join = |path: RootedPath, name: &std::ffi::OsStr| {
            FileName::from_bytes(name.as_encoded_bytes()).ok().map(|name| path.join(&name))
        };
        let Some(path) = below.iter().try_fold(self.path.clone(), join) else { return };
        let hint = match kind {
            _ if path == self.path => {
                self.hints.is_lost.fetch_or(
                    matches!(kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))),
                    Ordering::Relaxed,
                );
                None
            }
            EventKind::Modify(ModifyKind::Name(RenameMode::To)) => Some(Hint::RenamedIn),
            EventKind::Create(CreateKind::File) if TELLS_CLOSING => Some(Hint::Created),
            EventKind::Modify(ModifyKind::Data(_)) if TELLS_CLOSING => Some(Hint::Written),
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => Some(Hint::Closed),
            _ => None,
        };
        let mut by_file = self.hints.by_file.lock();
        if by_file.len() >= MOST_HINTS {
            by_file.clear();
        }
        match hint {
            Some(hint) => drop(by_file.insert(path, (hint, Instant::now()))),
            None if matches!(kind, EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Any) | EventKind::Create(_)) => {
                by_file.remove(&path);
            }
            None => {}
        }
        if hint != Some(Hint::Written) {
            self.hints.changed.notify_one();
        }
    }
}
