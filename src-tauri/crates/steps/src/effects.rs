//! What steps do to files. A dry run goes as far as the look that comes before each change.

use filewright_base::{Code, Error, Result};
use filewright_storage::{Delivery, IfExists, Place};

use crate::rehearsal::{Imagined, Rehearsal};
use crate::{Context, FileFacts, Outcome};

pub enum Effect<'a> {
    Copy(&'a FileFacts, IfExists),
    Move(&'a FileFacts, IfExists),
    Write(Vec<u8>, IfExists),
    Append {
        preamble: &'a [u8],
        bytes: Vec<u8>,
    },
    MakeFolder,
    /// The file is where it should be.
    Stay(&'a FileFacts),
}

impl Context<'_> {
    /// Shows where the file went, or where it was to go.
    pub(crate) async fn deliver(&self, target: &Place, effect: Effect<'_>) -> Result<Outcome> {
        let (files, is_made) = (self.files(), matches!(effect, Effect::Write(..)));
        let delivery = match (self.services.rehearsal(), effect) {
            (None, Effect::Stay(file)) => files.look(self.source(&file.place)).await?.map_or_else(
                || Err(Error::new(Code::Missing, format!("there is no file {target}"))),
                |_| Ok(Delivery { place: target.clone(), size: file.size, skipped: false }),
            ),
            (Some(rehearsal), effect) => self.rehearse(rehearsal, target, effect).await,
            (_, Effect::Copy(file, if_exists)) => files.copy(self.source(&file.place), target, if_exists.into()).await,
            (_, Effect::Move(file, if_exists)) => {
                files.relocate(self.source(&file.place), target, if_exists.into()).await
            }
            (_, Effect::Write(bytes, if_exists)) => files.write(target, bytes.into(), if_exists.into()).await,
            (_, Effect::Append { preamble, bytes }) => files.append(target, preamble, bytes.into()).await,
            (_, Effect::MakeFolder) => files.make_folder(target).await,
        };
        self.show_path(delivery.as_ref().map_or(target, |delivery| &delivery.place));
        delivery.map(if is_made { Outcome::made } else { Outcome::delivered })
    }

    /// For `skip_empty`.
    pub(crate) fn leave_unwritten(&self, target: &Place) -> Delivery {
        self.show_path(target);
        self.services.log(crate::Level::Info, format!("{target} is not written, since it would be empty"));
        Delivery { place: target.clone(), size: None, skipped: true }
    }

    /// `write` fills and flushes the file that it is given. In a dry run it is given none, and only tries.
    pub(crate) async fn produce<F: Future<Output = Result<()>>>(
        &self,
        key: &str,
        target: &Place,
        if_exists: IfExists,
        write: impl FnOnce(Option<std::path::PathBuf>) -> F,
    ) -> Result<Delivery> {
        let Some(rehearsal) = self.services.rehearsal() else {
            return self.files().produce(key, target, if_exists.into(), |path| write(Some(path))).await;
        };
        write(None).await?;
        // Whether `fail` would find the very same bytes there, only making them could tell.
        let if_exists = if if_exists == IfExists::Fail { IfExists::Overwrite } else { if_exists };
        let mut delivery = self.rehearse(rehearsal, target, Effect::Write(Vec::new(), if_exists)).await?;
        if !delivery.skipped {
            rehearsal.imagine(&delivery.place, Imagined::Made(None));
            delivery.size = None;
        }
        Ok(delivery)
    }

    pub(crate) async fn delete(&self, place: &Place) -> Result<()> {
        let Some(rehearsal) = self.services.rehearsal() else { return self.files().delete(self.source(place)).await };
        rehearsal.imagine(place, Imagined::Gone);
        Ok(())
    }

    async fn rehearse(&self, rehearsal: &Rehearsal, target: &Place, effect: Effect<'_>) -> Result<Delivery> {
        let (there, plain) = (rehearsal.at(target), |size| Delivery { place: target.clone(), size, skipped: false });
        let delivery = match &effect {
            Effect::Copy(file, _) | Effect::Move(file, _) if there.is_some() || rehearsal.at(&file.place).is_some() => {
                plain(file.size)
            }
            Effect::Copy(file, if_exists) | Effect::Move(file, if_exists) => {
                self.files().foresee_copy(self.source(&file.place), target, (*if_exists).into()).await?
            }
            Effect::Write(bytes, if_exists) => match there {
                None => self.files().foresee_write(target, bytes.clone().into(), (*if_exists).into()).await?,
                Some(Imagined::Made(Some(earlier))) if earlier != *bytes && *if_exists == IfExists::Fail => {
                    return Err(Error::new(
                        Code::Exists,
                        format!("cannot write {target}: an earlier step or line would have written other text there"),
                    ));
                }
                Some(_) => plain(Some(bytes.len() as u64)),
            },
            Effect::Append { .. } | Effect::MakeFolder => plain(None),
            Effect::Stay(file) => plain(file.size),
        };
        match effect {
            _ if delivery.skipped => {}
            Effect::Write(bytes, _) => rehearsal.imagine(&delivery.place, Imagined::Made(Some(bytes))),
            Effect::Move(file, _) => [(&file.place, Imagined::Gone), (&delivery.place, Imagined::Made(None))]
                .into_iter()
                .for_each(|(place, state)| rehearsal.imagine(place, state)),
            _ => rehearsal.imagine(&delivery.place, Imagined::Made(None)),
        }
        Ok(delivery)
    }

    /// In a dry run, a file that an earlier step would have changed cannot be looked at.
    pub(crate) fn require_real(&self, place: &Place) -> Result<()> {
        match self.services.rehearsal().and_then(|rehearsal| rehearsal.at(place)) {
            Some(_) => Err(Error::new(Code::Unknown, format!("an earlier step would have changed {place}"))),
            None => Ok(()),
        }
    }
}
