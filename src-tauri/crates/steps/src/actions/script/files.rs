//! A script's file calls, which are those of the steps.

use std::io::{Read, Seek, SeekFrom};

use filewright_base::{Code, Error, Result};
use filewright_storage::{Depth, IfExists, Kind, Meta, Place, Tree};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Context;

const MOST_READ_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum FileCall {
    Stat,
    List,
    Measure,
    MakeFolder,
    Remove {
        all: bool,
        only_folder: bool,
    },
    Copy {
        to: String,
        if_exists: IfExists,
    },
    Move {
        to: String,
        if_exists: IfExists,
    },
    /// A length of 0 is all the rest.
    Read {
        length: u64,
        offset: i64,
        from_end: bool,
        hex: bool,
    },
    Write {
        data: String,
        append: bool,
        hex: bool,
    },
    Touch {
        modified: i64,
    },
}

/// A path that ends with `/` is the folder that `source` goes into.
fn target(source: &Place, to: &str) -> Result<Place> {
    let folder = Place::parse(to, None)?;
    Ok(source.path.name().filter(|_| to.ends_with('/')).map(|name| folder.join(&name)).unwrap_or(folder))
}

impl FileCall {
    /// The file that it gives new content.
    pub fn writes(&self, place: &Place) -> Option<Place> {
        match self {
            Self::Write { .. } => Some(place.clone()),
            Self::Copy { to, .. } | Self::Move { to, .. } => target(place, to).ok(),
            _ => None,
        }
    }

    pub async fn perform(self, step: &Context<'_>, place: &Place) -> Result<Json> {
        let (files, storage, source) =
            (step.files(), step.services.locations().storage(&place.location)?, step.source(place));
        let about = |error: Error| error.during(place);
        let existing = async || {
            let found = storage.stat(&place.path).await.map_err(about)?;
            found.ok_or_else(|| Error::new(Code::Missing, format!("there is no {place}")))
        };
        match self {
            Self::Stat => {
                return Ok(describe(place.path.name().as_ref().map_or("", |name| name.as_str()), existing().await?));
            }
            Self::List => {
                let entries = storage.list(&place.path).await.map_err(about)?.into_iter();
                let shown = entries.filter(|entry| entry.meta.kind != Kind::Other && !entry.name.is_own_temporary());
                return Ok(shown.map(|entry| describe(entry.name.as_str(), entry.meta)).collect());
            }
            Self::Measure => {
                let top = existing().await?;
                let below = if top.kind == Kind::Folder {
                    Tree::of(&*storage, &place.path, Depth::All).await?.whole()?
                } else {
                    Vec::new()
                };
                let all = below.into_iter().map(|(_, meta)| meta).chain([top]);
                return Ok(all
                    .filter(|meta| meta.kind == Kind::File)
                    .map(|meta| meta.version.size)
                    .sum::<u64>()
                    .into());
            }
            Self::Read { length, offset, from_end, hex } => {
                let bytes = read(step, place, length, offset, from_end).await?;
                let as_text = || {
                    String::from_utf8(bytes.clone()).map_err(|_| Error::failed(format!("{place} is not UTF-8 text")))
                };
                return Ok(if hex { hex::encode(&bytes) } else { as_text()? }.into());
            }
            Self::Remove { all, only_folder } => match if all { None } else { Some(existing().await?.kind) } {
                Some(Kind::Folder) if !storage.list(&place.path).await?.is_empty() => {
                    return Err(Error::failed(format!("{place} is not empty")));
                }
                Some(Kind::File) if only_folder => return Err(Error::failed(format!("{place} is not a folder"))),
                _ => files.delete(source).await?,
            },
            Self::MakeFolder => drop(files.make_folder(place).await?),
            Self::Copy { to, if_exists } => drop(files.copy(source, &target(place, &to)?, if_exists.into()).await?),
            Self::Move { to, if_exists } => drop(files.relocate(source, &target(place, &to)?, if_exists.into()).await?),
            Self::Write { data, append, hex } => {
                let bytes = if hex {
                    hex::decode(data).map_err(|_| Error::failed("this is not hex"))?
                } else {
                    data.into_bytes()
                };
                match append {
                    true => files.append(place, b"", bytes.into()).await?,
                    false => files.write(place, bytes.into(), IfExists::Overwrite.into()).await?,
                };
            }
            Self::Touch { modified } => {
                let time = Timestamp::from_millisecond(modified).map_err(|error| Error::failed(error.to_string()))?;
                files.set_modified(place, time).await.map_err(about)?;
            }
        }
        Ok(Json::Null)
    }
}

fn describe(name: &str, Meta { kind, version, .. }: Meta) -> Json {
    let (kind, size) = if kind == Kind::Folder { ("dir", 0) } else { ("file", version.size) };
    json!({"name": name, "type": kind, "size": size, "modified": version.modified / 1_000_000})
}

async fn read(step: &Context<'_>, place: &Place, length: u64, offset: i64, from_end: bool) -> Result<Vec<u8>> {
    let file = step.at_hand(place).await?;
    let (held, size) = (file.held.clone(), file.version.size);
    let start = if from_end { size.saturating_sub(offset.unsigned_abs()) } else { offset.unsigned_abs().min(size) };
    let length = if length == 0 { size - start } else { length.min(size - start) };
    if length > MOST_READ_BYTES {
        return Err(Error::failed(format!("a script reads at most {} MB of {place} at once", MOST_READ_BYTES >> 20)));
    }
    let read = move || {
        let (mut from, mut bytes) = (held.open()?, vec![0; length as usize]);
        from.seek(SeekFrom::Start(start)).and_then(|_| from.read_exact(&mut bytes)).map(|()| bytes)
    };
    let bytes = tokio::task::spawn_blocking(read).await??;
    step.files().confirm(&file).await.map(|()| bytes)
}
