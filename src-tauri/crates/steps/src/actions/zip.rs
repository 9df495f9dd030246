use std::path::PathBuf;

use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Error, Result};
use filewright_packing::gzip;
use filewright_packing::zip::Packer;
use filewright_storage::{AtHand, Depth, IfExists, Kind, Meta, Place, Tree, Version, shown};
use futures::future::try_join_all;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use ts_rs::TS;

use crate::making::{Awaited, Watched, create};
use crate::paths::Source;
use crate::{Action, Check, Context, Outcome, PathTemplate, Traits};

/// Files up to this size are fetched side by side, so many at a time.
const SMALL_BYTES: u64 = 256 << 10;
const FILES_AT_ONCE: usize = 64;

/// Packs a file or a folder. The source stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ZipStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    /// By default beside the source, with `.zip` or `.gz` added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<PathTemplate>,
    /// By default zip, or gzip if `to` ends with `.gz`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<PackFormat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PackFormat {
    Zip,
    /// For one file.
    Gzip,
}

#[async_trait]
impl Action for ZipStep {
    fn traits(&self) -> Traits {
        Traits::making_from(&self.source)
    }

    fn check(&self, check: &mut Check<'_>) {
        check.source_and_any_target(&self.source, self.to.as_ref());
    }

    fn in_words(&self) -> String {
        format!("Zip {}{}", self.source.in_words(), self.to.as_ref().map(|to| format!(" to {to}")).unwrap_or_default())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let (file, ending) =
            (step.required_file(&self.source)?, if self.format == Some(PackFormat::Gzip) { "gz" } else { "zip" });
        let target = step.target_or_beside(self.to.as_ref(), &file, format!("{}.{ending}", file.name()))?;
        if self
            .format
            .map_or_else(|| target.path.as_str().to_lowercase().ends_with(".gz"), |format| format == PackFormat::Gzip)
        {
            return step
                .make_from("pack", &file.place, &target, self.if_exists, |from, _, to| gzip::pack(from, to))
                .await;
        }
        let write = async |path: Option<PathBuf>| match path {
            Some(path) => pack(step, &file.place, &target, path)
                .await
                .map_err(|error| error.during(format!("cannot pack {}", file.place))),
            None => Ok(()),
        };
        step.produce("", &target, self.if_exists, write).await.map(Outcome::made)
    }
}

/// The source and all below it, by name. The archive and its temporary file may be among them, and are left out.
async fn members(step: &Context<'_>, source: &Place, target: &Place) -> Result<Vec<(Place, Meta)>> {
    if step.files().look(step.source(source)).await?.is_none_or(|meta| meta.kind != Kind::Folder) {
        return Ok(vec![(source.clone(), Meta::new(Kind::File, Version::default()))]);
    }
    let mut entries =
        Tree::of(&*step.services.locations().storage(&source.location)?, &source.path, Depth::All).await?.whole()?;
    entries.retain(|(path, _)| {
        source.at(path.clone()) != *target && !path.name().is_some_and(|name| name.is_own_temporary())
    });
    entries.sort_by(|(one, _), (other, _)| one.cmp(other));
    if let Some((link, _)) = entries.iter().find(|(_, meta)| meta.is_link && meta.kind == Kind::Folder) {
        return Err(Error::failed(format!("{link} is a link to a folder")));
    }
    step.files().refuse_open(source, entries.iter().map(|(path, _)| path.clone()).collect()).await?;
    if let Some((odd, _)) = entries.iter().find(|(path, _)| shown(path.as_str()) != path.as_str()) {
        return Err(Error::failed(format!("the name {odd} is not UTF-8, and would not be the same in the archive")));
    }
    // Its own time changes when the archive is written into it.
    let newest =
        entries.iter().map(|(_, meta)| meta.version).max_by_key(|version| version.modified).unwrap_or_default();
    let top = Some((source.clone(), Meta::new(Kind::Folder, Version::new(0, newest.modified))))
        .filter(|_| !source.path.is_root());
    Ok(top.into_iter().chain(entries.into_iter().map(|(path, meta)| (source.at(path), meta))).collect())
}

async fn pack(step: &Context<'_>, source: &Place, target: &Place, path: PathBuf) -> Result<()> {
    let (members, awaited) = (members(step, source, target).await?, Awaited::default());
    let (mut packer, top) = (Box::new(Packer::new(create(&path)?)), source.path.parent());
    let are_small =
        |(_, one): &(Place, Meta), (_, other): &(Place, Meta)| one.version.size.max(other.version.size) <= SMALL_BYTES;
    for group in members.chunk_by(are_small).flat_map(|run| run.chunks(FILES_AT_ONCE)) {
        let fetch = async |(place, meta): &(Place, Meta)| match meta.kind {
            Kind::Folder => Ok(None),
            _ => step.at_hand(place).await.map(Some),
        };
        let files = try_join_all(group.iter().map(fetch)).await?;
        let entry = |((place, listed), file): (&(Place, Meta), &Option<AtHand>)| {
            let version = file.as_ref().map_or(listed.version, |file| file.version);
            let modified =
                version.time().map(|time| time.to_zoned_datetime(step.facts.started.time_zone().clone()).datetime());
            let file =
                file.as_ref().map(|file| (file.held.clone(), version.size, step.journal.meter(place, version.size)));
            (shown(place.path.below(&top)).into_owned(), modified, file)
        };
        let (entries, abandoned): (Vec<_>, _) = (group.iter().zip(&files).map(entry).collect(), awaited.watch());
        let add = move || {
            for (name, modified, file) in entries {
                let Some((held, size, meter)) = file else {
                    packer.add_folder(&name, modified)?;
                    continue;
                };
                packer.add_file(
                    &name,
                    modified,
                    size,
                    Watched { bytes: held.open()?, meter, abandoned: abandoned.clone() },
                )?;
            }
            Result::<_>::Ok(packer)
        };
        packer = spawn_blocking(add).await??;
        try_join_all(files.iter().flatten().map(|file| step.files().confirm(file))).await?;
    }
    spawn_blocking(move || packer.finish()).await?
}
