//! One look at a watched folder.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use filewright_base::{Code, Error, Result};
use filewright_steps::FileEvent;
use filewright_storage::{Kind, Locations, Meta, Pinned, Place, RootedPath, Storage, Tree};
use jiff::Timestamp;
use rusqlite::Connection;

use super::changes::Changes;
use super::settling::{Pending, Settling, Wait, state_of};
use super::{Selector, Watch};

use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::Existing;
use crate::queue;
use crate::store::definitions::{self, LastLook};
use crate::store::ledger::{self, Entry, Known, PassedOver};
use crate::store::runs::{self, Arrival};
use crate::store::{Durability, Sql, schedules};

#[derive(Default)]
pub struct Looked {
    /// When a file that is not ready is worth another look.
    pub first_due: Option<Timestamp>,
    pub all_settled: Option<Timestamp>,
    /// Why a subfolder could not be listed. The other files go their way.
    pub gap: Option<Error>,
}

/// Queues each file that is new and whole, and each that is gone. A failure becomes the automation's problem.
pub async fn look(engine: &Arc<Engine>, saved: &Saved) -> Result<Looked> {
    let (id, automation, watch) = (saved.id, saved.definition()?, engine.triggers.watches.of(saved.id));
    let Some(selector) = Selector::new(engine, id, &automation)? else { return Ok(Looked::default()) };
    let (folder, mut settling) = (selector.folder.clone(), watch.settling.lock().await);
    let mut looked = Look { engine, id, selector, watch: &watch, settling: &mut settling }.take().await;
    let (Err(error) | Ok(Looked { gap: Some(error), .. })) = &mut looked else { return looked };
    let code = if error.code == Code::Refused { Code::Failed } else { error.code };
    *error = error.clone().during(format!("cannot look in {folder}")).with_code(code);
    let (problem, is_missing, now) = (error.message.clone(), code == Code::Missing, engine.clock.now());
    let note = move |db: &_| definitions::note_failed_look(db, id, now, &problem, is_missing);
    engine.store.write(Durability::Committed, note).await.and(looked)
}

struct Look<'a> {
    engine: &'a Arc<Engine>,
    id: i64,
    selector: Selector<'a>,
    watch: &'a Watch,
    settling: &'a mut Settling,
}

/// What a look puts into the store, in one commit.
struct Findings {
    automation: i64,
    folder: Place,
    now: Timestamp,
    mount_point: Option<String>,
    recursive: bool,
    back: Vec<RootedPath>,
    renamed: Vec<(RootedPath, RootedPath, Known)>,
    /// Each with the run that this starts, if any.
    vanished: Vec<(RootedPath, Known, Option<Arrival>)>,
    passed_over: Vec<(RootedPath, Meta, PassedOver)>,
    ready: Vec<(RootedPath, Pending)>,
    /// Versions that are seen for the first time, and are not ready.
    early: Vec<(RootedPath, Pending)>,
}

impl Look<'_> {
    async fn take(mut self) -> Result<Looked> {
        let (trigger, began) = (self.selector.trigger, Instant::now());
        let storage = self.engine.storage(&self.selector.folder.location)?;
        let (last, known, tree, mount_point) = self.list(&*storage).await?;
        self.selector.learn_partners(self.engine, self.selector.folder.clone()).await?;
        let now = self.engine.clock.now();
        if let Some((before, point)) =
            last.mount_point.as_ref().zip(mount_point.as_ref()).filter(|(before, point)| before != point)
            && !(Path::new(point).starts_with(before) && known.values().all(|old| old.is_gone))
        {
            return Err(Error::failed(format!(
                "it was on the disk or share mounted at {before}, which is not there now. Mount that again or, if the folder \
                 has moved on purpose, pause and resume the automation"
            )));
        }
        let Changes { new, vanished, back, renamed } = Changes::between(known, &tree, &mut self.selector)?;
        let (automation, folder) = (self.id, self.selector.folder.clone());
        // After a move to another disk, what is missing was not deleted.
        let tells_deletions =
            trigger.events.contains(&FileEvent::Deleted) && mount_point.is_some() == last.mount_point.is_some();
        let tell = |(path, old): (RootedPath, Known)| {
            let starts_run = tells_deletions
                && old.passed_over != Some(PassedOver::Marker)
                && self.selector.takes(&path, old.meta)?;
            let arrival = Arrival::triggered(automation, now).by(self.selector.partner(&path, old.meta));
            Ok((path, old, starts_run.then_some(Arrival { event: FileEvent::Deleted, ..arrival })))
        };
        let vanished = vanished.into_iter().map(tell).collect::<Result<_>>()?;
        let (passed_over, ready, early) = Default::default();
        let mut findings = Findings {
            automation,
            folder,
            now,
            mount_point,
            recursive: trigger.recursive,
            back,
            renamed,
            vanished,
            passed_over,
            ready,
            early,
        };

        let first_seen = self.sort(new, &tree, &last, &*storage, &mut findings).await?;
        self.settling.judge(&*storage, &self.watch.hints, trigger.settle.get(), now).await?;
        findings.ready = self.settling.take_ready();
        findings.early = first_seen
            .into_iter()
            .filter_map(|path| Some((path.clone(), self.settling.files.get(&path)?.clone())))
            .collect();
        let starts_runs = !findings.ready.is_empty() || !findings.vanished.is_empty();
        let durability = if starts_runs { Durability::Flushed } else { Durability::Committed };
        for own in self.engine.store.write(durability, move |db| findings.commit(db)).await? {
            self.settling.files.remove(&own);
        }
        queue::wake(self.engine, self.id);
        self.settling.has_looked = true;
        self.watch.hints.forget_before(began, |path| self.settling.files.contains_key(path));
        let (first_due, all_settled) = self.settling.due(trigger.settle.get(), now);
        Ok(Looked { first_due, all_settled, gap: tree.gap })
    }

    /// The ledger is read as it was before the listing. Otherwise a file archived in between would be listed and unknown.
    async fn list(
        &self,
        storage: &dyn Storage,
    ) -> Result<(LastLook, HashMap<RootedPath, Known>, Tree, Option<String>)> {
        let (id, folder, watched) = (self.id, &self.selector.folder.path, self.selector.folder.clone());
        let (has_begun, begun) = tokio::sync::oneshot::channel();
        let read = self.engine.store.read(move |db| {
            let last = definitions::last_look(db, id)?;
            let _ = has_begun.send(());
            Ok((last, ledger::known(db, id, &watched)?))
        });
        let list = async {
            let _ = begun.await;
            // The share may go away during the listing, so it is asked for afterwards.
            Ok((Tree::of(storage, folder, self.selector.trigger.depth()).await?, storage.mount_point(folder).await?))
        };
        let ((last, known), (tree, mount_point)) = tokio::try_join!(read, list)?;
        Ok((last, known, tree, mount_point))
    }

    /// Passes each new version over, or lets it settle. Gives those that settle and were not seen before.
    async fn sort(
        &mut self,
        new: Vec<(RootedPath, Meta)>,
        tree: &Tree,
        last: &LastLook,
        storage: &dyn Storage,
        findings: &mut Findings,
    ) -> Result<Vec<RootedPath>> {
        let (trigger, now) = (self.selector.trigger, findings.now);
        let (mut markers, mut unspent) = (HashSet::new(), HashMap::new());
        if trigger.done_file.is_some() && !new.is_empty() {
            for (path, meta) in &tree.entries {
                // A failure counts only for a file that the trigger takes, below.
                markers.extend(self.selector.marker(path, *meta).ok().flatten());
            }
            unspent
                .extend(new.iter().filter(|(path, meta)| meta.kind == Kind::File && markers.contains(path)).cloned());
        }
        // Runs that an earlier engine left behind were not going when the file came.
        let is_busy = !trigger.queue && (last.has_waiting_run || last.has_unfinished_run && self.settling.has_looked);
        let (mut files, mut first_seen) = (HashMap::new(), Vec::new());
        for (path, meta) in new {
            let is_marker = markers.contains(&path);
            if trigger.existing == Existing::Ignore && !last.has_seen(&findings.folder.path, &path) {
                let is_plain =
                    meta.kind != Kind::Other && path.name().is_some_and(|name| is_marker || !name.is_temporary());
                findings.passed_over.extend(is_plain.then_some((
                    path,
                    meta,
                    if is_marker { PassedOver::Marker } else { PassedOver::Existing },
                )));
            } else if is_marker || !self.selector.takes(&path, meta)? {
            } else if !trigger.takes_arrivals() {
                findings.passed_over.push((path, meta, PassedOver::Arrivals));
            } else {
                let (state, before) = (state_of(storage, &path, meta).await?, self.settling.files.get(&path));
                let since = before.filter(|before| before.state == state).map(|before| now.min(before.since));
                let needed = self.selector.marker(&path, meta)?;
                let marker = needed.as_ref().and_then(|marker| Some((marker.clone(), *unspent.get(marker)?)));
                let waits_for = needed.filter(|_| marker.is_none()).and_then(|marker| marker.name()).map(Wait::Marker);
                let came_during_run = before.map_or(is_busy, |before| before.came_during_run);
                first_seen.extend(since.is_none().then(|| path.clone()));
                let partner = self.selector.partner(&path, meta).map(str::to_owned);
                files.insert(
                    path,
                    Pending { meta, marker, partner, came_during_run, waits_for, state, since: since.unwrap_or(now) },
                );
            }
        }
        self.settling.files = files;
        Ok(first_seen)
    }
}

impl Findings {
    /// Gives the files that need not settle, since automations wrote them.
    fn commit(self, db: &Connection) -> Sql<Vec<RootedPath>> {
        let Self { automation, folder, now, .. } = self;
        let with_entry = |path: RootedPath, work: &mut dyn FnMut(Entry<'_>) -> Sql<()>| {
            work(Entry { db, automation, place: &folder.at(path) })
        };
        let (mut own, mut has_come) = (Vec::new(), false);
        for path in self.back {
            with_entry(path, &mut |entry| entry.note_back())?;
        }
        for (from, to, old) in self.renamed {
            // A run that has yet to find its file gone gives it up, and it then runs under its new name.
            if old.run.map_or(Ok(true), |run| runs::had_its_file(db, run))? {
                with_entry(to, &mut |entry| entry.put(old.meta, old.run, old.passed_over))?;
                with_entry(from, &mut |entry| entry.remove(old.meta.identity))?;
            }
        }
        for (path, old, mut deletion) in self.vanished {
            with_entry(path, &mut |entry| {
                if !entry.note_gone(now)? {
                    return Ok(());
                }
                deletion
                    .take()
                    .map(|deletion| runs::enqueue(db, &deletion.about(entry.place.clone(), old.meta)))
                    .transpose()?;
                // These look the same each time that they come.
                let is_new_next_time = old.meta.kind == Kind::Folder || old.passed_over == Some(PassedOver::Marker);
                if is_new_next_time { entry.remove(old.meta.identity) } else { Ok(()) }
            })?;
        }
        for (path, meta, reason) in self.passed_over {
            with_entry(path, &mut |entry| entry.put(meta, None, Some(reason)))?;
        }
        for (path, file) in self.early {
            with_entry(path.clone(), &mut |entry| {
                let is_own = entry.pass_if_own(file.meta)?;
                has_come |= !is_own && !matches!(file.waits_for, Some(Wait::Marker(_)));
                own.extend(is_own.then(|| path.clone()));
                Ok(())
            })?;
        }
        for (path, file) in self.ready {
            with_entry(path, &mut |entry| {
                let marker =
                    file.marker.clone().map(|(path, meta)| Pinned { place: folder.at(path), version: meta.version });
                // A file that changed during its own run must run again.
                let is_skipped = file.came_during_run && !runs::is_about(db, automation, entry.place, file.since)?;
                let arrival = Arrival::triggered(automation, now).by(file.partner.as_deref());
                let Some(run) = entry.admit(file.meta, Arrival { marker, ..arrival })? else {
                    return Ok(());
                };
                has_come |= file.since == now || file.marker.is_some();
                if let Some((path, meta)) = file.marker.clone() {
                    Entry { place: &folder.at(path), ..entry }.put(meta, None, Some(PassedOver::Marker))?;
                }
                if is_skipped { runs::skip(db, run, crate::triggers::QUEUE_IS_OFF, now) } else { Ok(()) }
            })?;
        }
        has_come.then(|| schedules::note_arrival(db, automation)).transpose()?;
        definitions::note_look(db, automation, now, self.recursive, self.mount_point.as_deref()).map(|()| own)
    }
}
