//! What steps do to files. A dry run goes as far as the look that comes before each change.

use filewright_base::{Code, Error, Result};
use filewright_storage::{Delivery, IfExists, Place};

use crate::{Context, FileFacts, Outcome};

pub enum Effect<'a> {
    Copy(&'a FileFacts, IfExists),
    Move(&'a FileFacts, IfExists),
    Write(Vec<u8>, IfExists),
    Append { preamble: &'a [u8], bytes: Vec<u8> },
    MakeFolder,
}

impl Context<'_> {
    /// Shows where the file went, or where it was to go.
    pub(crate) async fn deliver(&self, target: &Place, effect: Effect<'_>) -> Result<Outcome> {
        let files = self.files();
        let delivery = match effect {
            _ if self.services.is_dry() => self.foresee(target, effect).await,
            Effect::Copy(file, if_exists) => files.copy(self.source(&file.place), target, if_exists.into()).await,
            Effect::Move(file, if_exists) => files.relocate(self.source(&file.place), target, if_exists.into()).await,
            Effect::Write(bytes, if_exists) => files.write(target, bytes.into(), if_exists.into()).await,
            Effect::Append { preamble, bytes } => files.append(target, preamble, bytes.into()).await,
            Effect::MakeFolder => files.make_folder(target).await,
        };
        self.show_path(delivery.as_ref().map_or(target, |delivery| &delivery.place));
        delivery.map(Outcome::delivered)
    }

    async fn foresee(&self, target: &Place, effect: Effect<'_>) -> Result<Delivery> {
        let size = match effect {
            Effect::Copy(file, _) | Effect::Move(file, _) if self.require_real(&file.place).is_err() => file.size,
            Effect::Copy(file, if_exists) | Effect::Move(file, if_exists) => {
                return self.files().foresee_copy(self.source(&file.place), target, if_exists.into()).await;
            }
            Effect::Write(bytes, if_exists) => {
                return self.files().foresee_write(target, bytes.into(), if_exists.into()).await;
            }
            Effect::Append { .. } | Effect::MakeFolder => None,
        };
        Ok(Delivery { place: target.clone(), size, skipped: false })
    }

    /// In a dry run, a file that an earlier step would have made is not there to look at.
    pub(crate) fn require_real(&self, place: &Place) -> Result<()> {
        match self.frame.imagined.contains(place) {
            true => Err(Error::new(Code::Unknown, format!("{place} would be made by an earlier step"))),
            false => Ok(()),
        }
    }
}
