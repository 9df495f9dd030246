//! How a listing differs from the ledger.

use std::collections::HashMap;

use filewright_base::Result;
use filewright_storage::{Kind, Meta, RootedPath, Tree};

use super::Selector;
use crate::store::ledger::{self, Known, PassedOver};

#[derive(Default)]
pub struct Changes {
    /// Versions that the ledger lacks, whether or not the trigger takes them.
    pub new: Vec<(RootedPath, Meta)>,
    pub vanished: Vec<(RootedPath, Known)>,
    /// They had vanished, and are there again unchanged.
    pub back: Vec<RootedPath>,
    /// Files that were dealt with under another name: from, to, and the entry.
    pub renamed: Vec<(RootedPath, RootedPath, Known)>,
}

impl Changes {
    pub fn between(mut known: HashMap<RootedPath, Known>, tree: &Tree, selector: &mut Selector<'_>) -> Result<Self> {
        let (mut changes, mut replaced) = (Self::default(), Vec::new());
        for (path, meta) in &tree.entries {
            let meta = ledger::as_entered(*meta);
            match known.remove_entry(path) {
                Some((path, old)) if (old.meta.kind, old.meta.version) == (meta.kind, meta.version) => {
                    changes.back.extend(old.is_gone.then_some(path));
                }
                old => {
                    replaced.extend(old);
                    changes.new.push((path.clone(), meta));
                }
            }
        }
        // What lies in a subfolder that was not listed has not vanished.
        let (is_whole, top) = (tree.gap.is_none(), selector.folder.path.clone());
        known.retain(|path, _| is_whole && selector.trigger.recursive || path.parent() == top);

        let can_be_followed = |old: &Known| {
            old.meta.identity != 0 && old.meta.kind == Kind::File && old.passed_over != Some(PassedOver::Marker)
        };
        let has_run = |old: &Known| old.run.is_some() && old.passed_over.is_none();
        let departed =
            known.iter().chain(replaced.iter().map(|(path, old)| (path, old))).filter(|(_, old)| can_be_followed(old));
        let mut departed: HashMap<i64, (RootedPath, Known)> =
            departed.map(|(path, old)| (old.meta.identity, (path.clone(), *old))).collect();
        for (to, meta) in std::mem::take(&mut changes.new) {
            match departed.remove(&meta.identity) {
                // What an automation wrote arrives like any other file when someone moves it to another folder.
                Some((from, old)) if old.passed_over == Some(PassedOver::Own) && from.parent() != to.parent() => {
                    changes.new.push((to, meta));
                }
                // The rename from a name that the trigger passes over is the arrival, unless the file has had its run.
                Some((from, old))
                    if old.meta.version == meta.version && (has_run(&old) || selector.takes(&from, meta)?) =>
                {
                    known.remove(&from);
                    changes.renamed.push((from, to, old));
                }
                _ => changes.new.push((to, meta)),
            }
        }
        changes.vanished = known.into_iter().filter(|(_, old)| !old.is_gone).collect();
        changes.vanished.sort_by(|(one, _), (other, _)| one.cmp(other));
        Ok(changes)
    }
}
