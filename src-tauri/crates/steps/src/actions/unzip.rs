use std::io::{self, Read};
use std::sync::Arc;

use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Error, Result, Value};
use filewright_packing::zip::{self, Entry};
use filewright_packing::{Ratio, gzip};
use filewright_storage::{AtHand, Delivery, FileName, IfExists, Place, Streamed, Version};
use futures::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use ts_rs::TS;

use crate::paths::Source;
use crate::rehearsal::Imagined;
use crate::{Action, Change, Check, Context, FileFacts, Outcome, PathTemplate, Traits};

const USUAL_RATIO: u32 = 200;
const FILES_AT_ONCE: usize = 16;

/// Unpacks a zip archive or a gzip file. The source stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct UnzipStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    /// A folder, or for gzip a file too. By default, the source's path without its extension.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<PathTemplate>,
    /// Above 1 GB, how many times its own size it may unpack to. By default, 200.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_ratio: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
}

#[async_trait]
impl Action for UnzipStep {
    fn traits(&self) -> Traits {
        Traits::making_from(&self.source)
    }

    fn check(&self, check: &mut Check<'_>) {
        check.source_and_any_target(&self.source, self.to.as_ref());
    }

    fn in_words(&self) -> String {
        format!(
            "Unzip {}{}",
            self.source.in_words(),
            self.to.as_ref().map(|to| format!(" to {to}")).unwrap_or_default()
        )
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let file = step.required_file(&self.source)?;
        let archive = step.at_hand(&file.place).await?;
        let (held, ratio) = (
            archive.held.clone(),
            Ratio { most: self.max_ratio.unwrap_or(USUAL_RATIO), packed_bytes: archive.version.size },
        );
        // The content tells which it is, whatever its name says.
        let list = move || {
            let mut start = Vec::new();
            held.open()?.take(2).read_to_end(&mut start)?;
            (start != gzip::MAGIC).then(|| zip::entries(held.open()?, ratio)).transpose()
        };
        let failed = |error: Error| error.during(format!("cannot unpack {}", file.place));
        let Some(entries) = spawn_blocking(list).await?.map_err(failed)? else {
            let name = Some(file.name_without(&[".tgz"])).filter(|stem| *stem != file.name()).map(|stem| stem + ".tar");
            let target = step.target_or_beside(
                self.to.as_ref(),
                &file,
                name.unwrap_or_else(|| file.name_without(&[".gz", ".gzip"])),
            )?;
            return step
                .make_from("unpack", &file.place, &target, self.if_exists, move |from, _, to| {
                    gzip::unpack(from, to, ratio)
                })
                .await;
        };
        let folder = match &self.to {
            Some(to) => to.render(step.scope(Some(&file)), step.facts.location_of(&file))?.0,
            None => step.target_or_beside(
                None,
                &file,
                file.place.path.name().map(|name| name.split().0.to_owned()).unwrap_or_default(),
            )?,
        };
        step.show_path(&folder);
        self.unpack(step, (&file.place, &archive), entries, folder).await.map_err(failed)
    }
}

impl UnzipStep {
    async fn unpack(
        &self,
        step: &Context<'_>,
        (source, archive): (&Place, &AtHand),
        entries: Vec<Entry>,
        folder: Place,
    ) -> Result<Outcome> {
        let (mut folders, mut files) = (vec![folder.clone()], Vec::new());
        // macOS adds a folder of its own notes.
        for entry in entries.into_iter().filter(|entry| entry.path.first().is_none_or(|top| top != "__MACOSX")) {
            let place = entry
                .path
                .iter()
                .try_fold(folder.clone(), |place, name| FileName::new(name).map(|name| place.join(&name)))?;
            if place == *source {
                return Err(Error::failed("one of its entries would take its own place; choose another `to`"));
            }
            if entry.is_folder {
                folders.push(place);
                continue;
            }
            let time =
                entry.modified.and_then(|time| time.to_zoned_datetime(step.facts.started.time_zone().clone()).ok());
            let (version, held) = (
                Version::new(entry.size, time.map_or(0, |time| time.timestamp().as_nanosecond() as i64)),
                archive.held.clone(),
            );
            files.push(Arc::new(Streamed {
                place,
                version,
                open: Arc::new(move || Ok(Box::new(entry.open(held.open()?)?))),
            }));
        }
        let delivered = match step.services.rehearsal() {
            Some(rehearsal) => {
                step.show_detail(|| files.iter().map(|file| format!("{}\n", file.place)).collect());
                files.iter().for_each(|file| rehearsal.imagine(&file.place, Imagined::Made(None)));
                rehearsal.imagine(&folder, Imagined::Made(None));
                files
                    .iter()
                    .map(|file| Delivery { place: file.place.clone(), size: Some(file.version.size), skipped: false })
                    .collect()
            }
            None => self.publish(step, archive, &folders, files).await?,
        };
        let describe = |Delivery { place, size, skipped }: &Delivery| {
            let (name, size) =
                (place.path.name().map(|name| name.to_string()).unwrap_or_default(), size.unwrap_or(0) as f64);
            Value::object([
                ("path", place.path.to_string().into()),
                ("name", name.into()),
                ("size", Value::Number(size)),
                ("skipped", Value::Bool(*skipped)),
            ])
        };
        let result = Value::object([
            ("path", folder.to_string().into()),
            ("files", Value::List(delivered.iter().map(describe).collect())),
        ]);
        let change = match <[Delivery; 1]>::try_from(delivered) {
            Ok([only]) => Outcome::made(only).change,
            Err(_) => Change::Filled(FileFacts { place: folder, size: None }),
        };
        Ok(Outcome { result, change })
    }

    async fn publish(
        &self,
        step: &Context<'_>,
        archive: &AtHand,
        folders: &[Place],
        files: Vec<Arc<Streamed>>,
    ) -> Result<Vec<Delivery>> {
        // One damaged entry must keep all from appearing. A single one shows that as it is written.
        let verify = |some: &[Arc<Streamed>]| {
            let some = some.to_vec();
            spawn_blocking(move || {
                some.iter().try_for_each(|file| {
                    io::copy(&mut io::BufReader::with_capacity(64 << 10, (file.open)()?), &mut io::sink()).map(drop)
                })
            })
        };
        let shares = files.chunks(files.len().div_ceil(4).max(1)).filter(|_| files.len() > 1);
        for verified in shares.map(verify).collect::<Vec<_>>() {
            verified.await??;
        }
        step.files().confirm(archive).await?;
        let write = |file: Arc<Streamed>| async move {
            step.files().write_streamed(file.place.path.as_str(), &file, self.if_exists.into()).await
        };
        let foresee = |file: Arc<Streamed>| async move {
            let source = filewright_storage::Source { place: &file.place, original: Some(&*file) };
            step.files().foresee_copy(source, &file.place, self.if_exists.into()).await.map(drop)
        };
        // So must a name that is taken, or that cannot be.
        stream::iter(files.clone()).map(foresee).buffered(FILES_AT_ONCE).try_collect::<()>().await?;
        // All end before the first failure is told, so that none is cut off half done.
        let delivered: Vec<Result<Delivery>> = stream::iter(files).map(write).buffered(FILES_AT_ONCE).collect().await;
        let delivered = delivered.into_iter().collect::<Result<_>>()?;
        for folder in folders {
            step.files().make_folder(folder).await?;
        }
        Ok(delivered)
    }
}
