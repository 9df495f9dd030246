//! Watches a mailbox: looks when the server tells of a change, and when its poll is due.

pub mod letter;

use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Code, Error, Result};
use filewright_storage::{Heading, Imap, ImapLocation, Location, Trial};
use futures::stream;
use jiff::Timestamp;

use super::AGAIN_ON_SERVER;
use crate::catalog::Saved;
use crate::engine::Engine;
use crate::model::{EmailTrigger, Trigger};
use crate::queue;
use crate::runner::Received;
use crate::store::mail::{self, Position};
use crate::store::runs::{self, Arrival};
use crate::store::{Durability, definitions};

const HEADINGS_AT_ONCE: usize = 100;
/// Of the mail that is there at first, this many of the newest get a digest.
const FIRST_DIGESTS: usize = 1000;
const AFTER_A_LOST_WAIT: Duration = Duration::from_secs(1);

pub async fn keep(engine: &Arc<Engine>, saved: &Saved, trigger: &EmailTrigger) -> Result<()> {
    let (zone, mut connection) = (saved.definition()?.zone(), None);
    loop {
        // A failed look has left its problem on the automation, and the next one may clear it.
        let looked = look(engine, saved.id, trigger, connection.take()).await;
        let again = looked
            .as_ref()
            .is_err_and(|error| error.code == Code::Unreachable)
            .then(|| engine.clock.after(AGAIN_ON_SERVER));
        let next = trigger.poll.next_after(engine.clock.now(), &zone).into_iter().chain(again).min();
        let due = engine.clock.sleep_until_or_set_back(next.unwrap_or(Timestamp::MAX));
        match looked {
            Ok(imap) => match imap.wait(due).await {
                Ok(imap) => connection = imap,
                Err(_) => tokio::time::sleep(AFTER_A_LOST_WAIT).await,
            },
            Err(_) => due.await,
        }
    }
}

/// For a program that does not stay.
pub async fn catch_up(engine: &Arc<Engine>, saved: &Saved) -> Result<()> {
    let Trigger::Email(trigger) = &saved.definition()?.trigger else { return Ok(()) };
    look(engine, saved.id, trigger, None).await.map(drop)
}

async fn look(engine: &Arc<Engine>, id: i64, trigger: &EmailTrigger, connection: Option<Imap>) -> Result<Imap> {
    let looked = async {
        let Location::Imap(location) = engine.catalog().location(&trigger.mailbox)?.0.clone() else {
            return Err(Error::failed("it is no imap location"));
        };
        let imap = match connection {
            Some(imap) => imap,
            None => location.connect(&*engine.vault, &mut Trial::default()).await?,
        };
        let mut look = Look { engine, id, trigger, imap };
        while !look.take(&location).await? {}
        Ok(look.imap)
    };
    let looked = looked
        .await
        .map_err(|error: Error| error.during(format!("cannot look in {} of {}", trigger.folder(), trigger.mailbox)));
    let (problem, now) = (looked.as_ref().err().map(|error| error.message.clone()), engine.clock.now());
    let note = move |db: &_| match problem {
        Some(problem) => definitions::note_failed_look(db, id, now, &problem, false),
        None => definitions::note_look(db, id, now, false, None),
    };
    engine.store.write(Durability::Committed, note).await.and(looked)
}

struct Look<'a> {
    engine: &'a Arc<Engine>,
    id: i64,
    trigger: &'a EmailTrigger,
    imap: Imap,
}

impl Look<'_> {
    /// False if it must begin again, since the position has moved.
    async fn take(&mut self, ImapLocation { host, user, .. }: &ImapLocation) -> Result<bool> {
        let (id, folder) = (self.id, self.trigger.folder());
        let (validity, stored) =
            (self.imap.open(folder).await?, self.engine.store.read(move |db| mail::position(db, id)).await?);
        // A server may get another name, or lose its UIDs. With both, it is another mailbox.
        let same = stored
            .clone()
            .filter(|old| old.user == *user && old.folder == folder && (old.host == *host || old.validity == validity));
        let mut position = match same {
            Some(position) if position.validity == validity => position,
            Some(old) => {
                let suspect = self.imap.uids_after(0).await?.pop().unwrap_or(0);
                let new = Position { validity, last: 0, suspect, ..old };
                return self
                    .engine
                    .store
                    .write(Durability::Flushed, move |db| mail::advance(db, id, stored.as_ref(), &new).map(|_| false))
                    .await;
            }
            None => {
                let first = Position {
                    host: host.clone(),
                    user: user.clone(),
                    folder: folder.to_owned(),
                    validity,
                    last: 0,
                    suspect: 0,
                    floor: 0,
                };
                return self.leave_alone(stored, first).await.map(|()| false);
            }
        };
        for uids in self.imap.uids_after(position.last).await?.chunks(HEADINGS_AT_ONCE) {
            for heading in self.imap.headings(uids).await? {
                if !self.admit(&heading, position.clone()).await? {
                    return Ok(false);
                }
                position.last = heading.uid;
            }
        }
        Ok(true)
    }

    /// Enters what is there when the trigger is first armed.
    async fn leave_alone(&mut self, stored: Option<Position>, first: Position) -> Result<()> {
        let (id, uids, mut marks) = (self.id, self.imap.uids_after(0).await?, Vec::new());
        for uids in uids[uids.len().saturating_sub(FIRST_DIGESTS)..].chunks(HEADINGS_AT_ONCE) {
            marks.extend(self.imap.headings(uids).await?.iter().map(letter::mark));
        }
        let floor = marks.iter().map(|mark| mark.received).max().unwrap_or(0).min(self.engine.clock.now().as_second());
        let first = Position { last: uids.last().copied().unwrap_or(0), floor, ..first };
        let enter = move |db: &_| match mail::advance(db, id, stored.as_ref(), &first)? {
            true => mail::forget_all(db, id)
                .and_then(|()| marks.iter().try_for_each(|mark| mail::enter(db, id, first.validity, mark, None))),
            false => Ok(()),
        };
        self.engine.store.write(Durability::Flushed, enter).await
    }

    /// Enters one mail in the ledger and its files in the queue, at once. False if another look was first.
    async fn admit(&mut self, heading: &Heading, before: Position) -> Result<bool> {
        let (engine, id, validity, mark) = (self.engine, self.id, before.validity, letter::mark(heading));
        let (is_suspect, sought) = (heading.uid <= before.suspect, mark.clone());
        let entry = match is_suspect {
            true => engine.store.read(move |db| mail::void_entry(db, id, validity, &sought)).await?,
            false => None,
        };
        let (particulars, verdict) = letter::judge(self.trigger, heading);
        let files = match verdict {
            _ if entry.is_some() || is_suspect && heading.received < before.floor => None,
            Ok(()) => self.imap.mail(heading.uid).await?.map(|mail| letter::attachments(self.trigger, &mail)),
            Err(refusal) => Some(Err(refusal)),
        };
        let (is_new, refusal, mut received) = (files.is_some(), files.clone().and_then(Result::err), Vec::new());
        for (name, bytes) in files.into_iter().flatten().flatten() {
            received.push(Received::from(engine, name, stream::iter([Ok(bytes)])).await?);
        }
        let (after, now, home) =
            (Position { last: heading.uid, ..before.clone() }, engine.clock.now(), engine.home.clone());
        let arrival = move || Arrival { particulars: particulars.clone(), ..Arrival::triggered(id, now) };
        let enter = move |db: &_| {
            if !mail::advance(db, id, Some(&before), &after)? {
                return Ok(false);
            }
            mail::enter(db, id, validity, &mark, entry)?;
            if is_new && received.is_empty() {
                let run = runs::enqueue(db, &arrival())?;
                refusal.map(|refusal| runs::skip(db, run, &refusal, now)).transpose()?;
            }
            received.into_iter().try_for_each(|file| file.enqueue(db, &home, arrival()).map(drop)).map(|()| true)
        };
        queue::after(
            engine,
            id,
            engine.store.write(if is_new { Durability::Flushed } else { Durability::Committed }, enter),
        )
        .await
    }
}
