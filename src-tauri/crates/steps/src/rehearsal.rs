//! The files as they would be by now, in a dry run that has changed none.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use filewright_storage::Place;

#[derive(Clone, PartialEq)]
pub(crate) enum Imagined {
    Gone,
    /// With its bytes, where a step spelt them out.
    Made(Option<Vec<u8>>),
}

#[derive(Default)]
pub struct Rehearsal(Mutex<HashMap<Place, Imagined>>);

impl Rehearsal {
    pub(crate) fn at(&self, place: &Place) -> Option<Imagined> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(place).cloned()
    }

    pub(crate) fn imagine(&self, place: &Place, state: Imagined) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(place.clone(), state);
    }

    pub fn has_taken(&self, place: &Place) -> bool {
        self.at(place) == Some(Imagined::Gone)
    }
}
