//! The files as they would be by now, in a dry run that has changed none.

use std::collections::HashMap;

use filewright_storage::Place;
use parking_lot::Mutex;

#[derive(Clone, PartialEq)]
pub(crate) enum Imagined {
    Gone,
    /// With its bytes, where a step spelt them out.
    Made(Option<Vec<u8>>),
}

#[derive(Default)]
pub struct Rehearsal {
    files: Mutex<HashMap<Place, Imagined>>,
    /// The id of a step that really sends, once, as a test.
    test: Mutex<Option<String>>,
}

impl Rehearsal {
    pub fn choose_test(&self, step: Option<String>) {
        *self.test.lock() = step;
    }

    pub(crate) fn takes_test(&self, step: &str) -> bool {
        self.test.lock().take_if(|chosen| chosen == step).is_some()
    }

    pub(crate) fn at(&self, place: &Place) -> Option<Imagined> {
        self.files.lock().get(place).cloned()
    }

    pub(crate) fn imagine(&self, place: &Place, state: Imagined) {
        self.files.lock().insert(place.clone(), state);
    }

    pub fn has_taken(&self, place: &Place) -> bool {
        self.at(place) == Some(Imagined::Gone)
    }
}
