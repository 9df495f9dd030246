use async_trait::async_trait;
use filewright_base::Result;
use serde::{Deserialize, Serialize};

use crate::{Meter, Place, Version};

/// What is about to happen to a file. After a crash, the last intent and a look at the files tell whether it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// A temporary file may exist, and nothing depends on it.
    Writing {
        temporary: Place,
    },
    /// The temporary file is whole. Once it is gone, it has become `target`.
    Publishing {
        temporary: Place,
        target: Place,
        source: Version,
        written: Version,
    },
    /// The bytes are going straight to `target`, which was `before`.
    Placing {
        target: Place,
        source: Version,
        before: Option<Version>,
    },
    Placed {
        target: Place,
        source: Version,
        written: Version,
    },
    /// Once this version is gone from the source, it has become `target`.
    Renaming {
        target: Place,
        source: Version,
    },
    /// `target` already holds these bytes, so only the source is left to remove.
    Matched {
        target: Place,
        source: Version,
    },
    /// This version may be removed, and no later one.
    Removing {
        source: Version,
    },
    /// The bytes are about to be written from here on.
    Appending {
        target: Place,
        offset: u64,
    },
    Appended {
        target: Place,
        written: Version,
    },
    /// Work has begun of which no look can tell how far it got, such as a script.
    Begun,
    /// The file that is about to be published holds this many.
    Counted {
        records: u64,
    },
    /// Only these versions of a folder's files may be moved or deleted.
    Holding {
        files: Vec<(Place, Version)>,
    },
    /// The source is a folder, which is taken file by file.
    Folder {
        target: Place,
    },
}

impl Intent {
    /// The file that is about to appear, with its version once that is known. A watcher tells it from an arrival so.
    pub fn creates(&self) -> Option<(&Place, Option<Version>)> {
        match self {
            Self::Publishing { target, written: version, .. }
            | Self::Placed { target, written: version, .. }
            | Self::Appended { target, written: version }
            | Self::Renaming { target, source: version } => Some((target, Some(*version))),
            Self::Placing { target, .. } | Self::Appending { target, .. } => Some((target, None)),
            _ => None,
        }
    }
}

/// The intents of one step. `file` tells apart the files of a folder, and is empty otherwise.
#[async_trait]
pub trait Journal: Sync {
    /// A name that only this step uses, the same after a restart.
    fn token(&self) -> String;

    /// The last intent from before a restart.
    fn recall(&self, file: &str) -> Option<Intent>;

    /// Those of all its files.
    fn recall_all(&self) -> Vec<Intent> {
        Vec::new()
    }

    /// Returns once the intent is stored. With `flush`, it survives a power cut too.
    async fn record(&self, file: &str, intent: Intent, flush: bool) -> Result<()>;

    /// Whether another step has recorded this step's `Appending` since, and so has taken its offset.
    async fn was_overtaken(&self) -> Result<bool> {
        Ok(false)
    }

    /// Whether anyone needs the exact version of what is written there.
    fn is_watched(&self, _place: &Place) -> bool {
        false
    }

    /// Comes before this folder, and those above it, are made where missing.
    async fn making(&self, _folder: &Place) -> Result<()> {
        Ok(())
    }

    /// Comes before the intent to move this away or delete it.
    async fn removing(&self, _place: &Place) -> Result<()> {
        Ok(())
    }

    /// Notes that this version was moved away or deleted.
    fn removed(&self, _place: &Place, _version: Version) {}

    /// Notes a temporary file that could not be removed.
    fn left_behind(&self, _temporary: &Place) {}

    /// Where to count the bytes on their way to `target`, if anyone wants to know.
    fn meter(&self, _target: &Place, _size: u64) -> Option<Meter> {
        None
    }
}
