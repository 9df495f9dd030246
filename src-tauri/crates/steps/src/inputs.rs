//! From a step's files to what the readers take.

use filewright_base::Result;
use filewright_formats::{Format, Input, ReadOptions, Source};
use filewright_storage::{AtHand, Held, Place};

use crate::Context;

/// A dry run reads this much of a file.
const SAMPLE_BYTES: u64 = 4 << 20;

/// `size` is that of the whole file, of which `held` may be the start.
pub fn input(place: &Place, held: Held, size: u64) -> Input {
    let name = place.path.name().map(|name| name.to_string()).unwrap_or_default();
    match held {
        Held::File(path) => Input::new(name, size, Source::File(path)),
        Held::Bytes(bytes) => Input::of_bytes(name, bytes.clone()).sample(bytes.len() as u64, size),
    }
}

/// How much of a file a look at its first records needs. A workbook has its index at its end.
pub fn bytes_to_sample(place: &Place, options: &ReadOptions, usual: u64) -> u64 {
    match options.format.or_else(|| Format::of(place.path.as_str())) {
        Some(Format::Xls | Format::Raw) => u64::MAX,
        _ => usual,
    }
}

impl Context<'_> {
    /// A step with no options of its own reads the trigger's file as the trigger does.
    pub(crate) fn read_options(&self, own: &ReadOptions, file: Option<&Place>) -> ReadOptions {
        let is_triggers = self.facts.file.as_ref().is_some_and(|own| Some(&own.place) == file);
        let inherited = self.facts.read.as_deref().filter(|read| read.format != Some(Format::Raw));
        inherited.filter(|_| is_triggers && *own == ReadOptions::default()).unwrap_or(own).clone()
    }
    pub(crate) async fn input(&self, place: &Place, options: &ReadOptions) -> Result<(Input, AtHand)> {
        self.require_real(place)?;
        let most = if self.services.is_dry() { bytes_to_sample(place, options, SAMPLE_BYTES) } else { u64::MAX };
        let file = self.files().at_hand(self.source(place), most).await?;
        let size = file.version.size;
        Ok((input(place, file.held.clone(), size).sample(most, size), file))
    }
}
