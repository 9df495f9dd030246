//! What saving does to one automation.

use std::sync::Arc;

use filewright_base::Result;
use filewright_schedule::Zone;

use crate::api::AutomationState;
use crate::catalog::Saved;
use crate::model::{Automation, Watch};
use crate::store::schedules::{self, Position};
use crate::store::{Sql, definitions};

pub struct Update {
    id: i64,
    pub automation: Automation,
    watch: Option<Watch>,
    pub is_changed: bool,
    has_new_times: bool,
    /// The state that the file asks for, if any.
    state: Option<AutomationState>,
}

impl Update {
    pub fn new(id: i64, mut automation: Automation, saved: Option<&Arc<Saved>>) -> Result<Self> {
        let old = saved.map(|saved| saved.definition()).transpose()?;
        automation.zone.get_or_insert_with(|| old.as_ref().map_or_else(Zone::local, |old| old.zone()));
        let state = match automation.enabled {
            Some(true) => Some(AutomationState::Active),
            Some(false) if saved.is_none_or(|saved| saved.state == AutomationState::Active) => {
                Some(AutomationState::Paused)
            }
            _ => None,
        };
        let old_times =
            old.as_ref().filter(|old| old.zone == automation.zone).and_then(|old| old.trigger.as_schedule());
        let has_new_times =
            automation.trigger.as_schedule().is_some_and(|new| old_times.is_none_or(|old| !old.has_the_times_of(new)));
        let deadlines =
            |automation: &Automation| Some((automation.trigger.as_file()?.expect.clone()?, automation.zone()));
        let has_new_times =
            has_new_times || deadlines(&automation).is_some_and(|new| old.as_deref().and_then(deadlines) != Some(new));
        let (watch, is_changed) = (automation.watch()?, old.is_none_or(|old| *old != automation));
        Ok(Self { id, automation, watch, is_changed, has_new_times, state })
    }

    pub fn save(&self, db: &rusqlite::Connection, now: jiff::Timestamp) -> Sql<()> {
        self.is_changed
            .then(|| definitions::put_automation(db, self.id, &self.automation, self.watch.as_ref()))
            .transpose()?;
        self.has_new_times
            .then(|| schedules::put(db, self.id, Position { saved: now, reached: now, runs: 0 }))
            .transpose()?;
        // A pause that the file made ends when the file no longer asks for it.
        let is_lifted = self.automation.enabled.is_none() && definitions::is_paused_by_file(db, self.id)?;
        let Some(state) = self.state.or(is_lifted.then_some(AutomationState::Active)) else { return Ok(()) };
        definitions::set_state(db, self.id, state, now)?;
        if state == AutomationState::Paused { definitions::note_paused_by_file(db, self.id) } else { Ok(()) }
    }
}
