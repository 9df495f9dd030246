//! Trying a draft on a sample file.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use bytes::Bytes;
use filewright_base::{Error, Result, definition};
use filewright_formats::{PREVIEW_BYTES, Preview, ReadOptions};
use filewright_steps::{Step, bytes_to_sample, each_step};
use filewright_storage::{FileName, Held, Kind, Locations, Meta, Original, Place, RootedPath, Version};
use indexmap::IndexMap;
use serde_json::Value as Json;

use super::files::source_files;
use super::runs::{check_params, find_file};
use super::{Caller, Handle, Sample, SourceFile, StepReport, StepStatus, wire};
use crate::engine::Engine;
use crate::model::{Automation, draft};
use crate::runner::{self, OriginalFile, SampleBytes};
use crate::store::runs;

/// Of a larger file, the records that start it stand in for it.
const MOST_SAMPLE_BYTES: u64 = 16 << 20;
const MOST_WORKBOOK_BYTES: u64 = 512 << 20;
const MOST_LINES: u64 = 100;

wire! {
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum SampleFile {
        Path { path: String },
        /// A file from the desktop, as if it had arrived in the watched folder.
        Dropped { name: String, base64: String },
        /// The file of that run, from its copy if it kept one.
        Run { id: i64 },
    }

    /// The files in a draft's folder that its trigger would take.
    pub struct ListSamples {
        #[ts(type = "unknown")]
        pub automation: Json,
    }

    pub struct SourceListing {
        pub total: usize,
        /// The newest 200.
        pub files: Vec<SourceFile>,
    }

    /// Reads a sample as the draft's trigger would, whatever mistakes its steps have. The passes hold no steps.
    pub struct LoadSample {
        #[ts(type = "unknown")]
        pub automation: Json,
        pub file: SampleFile,
        pub first_line: u64,
        /// At most 100.
        pub lines: u64,
    }

    /// The first rows of a sample under these read options, for the grid. A file that would fail is still an answer.
    pub struct PreviewRead {
        /// The draft, for its locations.
        #[ts(type = "unknown")]
        pub automation: Json,
        pub file: SampleFile,
        #[ts(type = "unknown")]
        pub options: Json,
    }

    /// Says what each step would do. It changes nothing and sends nothing.
    pub struct DryRun {
        #[ts(type = "unknown")]
        pub automation: Json,
        pub file: Option<SampleFile>,
        pub params: IndexMap<String, String>,
        pub first_line: u64,
        /// At most 100.
        pub lines: u64,
    }

    /// A dry run of one line, in which this one step really sends its request or message, once.
    pub struct SendTest {
        #[ts(type = "unknown")]
        pub automation: Json,
        pub file: Option<SampleFile>,
        pub line: u64,
        /// Its id.
        pub step: String,
    }

    #[derive(Debug, Default)]
    pub struct DryReport {
        pub columns: Vec<String>,
        /// How many the file has, if it is read line by line.
        pub lines: Option<u64>,
        /// One for each line that was tried, or one for the run.
        pub passes: Vec<DryPass>,
        /// Why the run would fail.
        pub error: Option<String>,
        pub on_error: Vec<DryStep>,
        /// Where `archive` or `failed_to` would put the file.
        pub moved_to: Option<String>,
    }

    #[derive(Debug)]
    pub struct DryPass {
        /// What the first step sees. A list in it holds at most 1,000 items.
        pub sample: Sample,
        pub steps: Vec<DryStep>,
    }

    #[derive(Debug)]
    pub struct DryStep {
        #[serde(flatten)]
        pub report: StepReport,
        /// It depends on something that only a real run does, such as a webhook's answer. `error` says on what.
        pub is_unknown: bool,
        /// What it would send or write.
        pub detail: Option<String>,
        /// What it sees. `data` is null while it is still that of the pass.
        pub sample: Sample,
    }
}

impl Handle for ListSamples {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<SourceListing> {
        source_files(engine, &draft::source_of(&self.automation)?).await
    }
}

impl Handle for LoadSample {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<DryReport> {
        let automation = draft::source_of(&self.automation)?;
        try_on(engine, automation, Some(self.file), IndexMap::new(), self.first_line, self.lines, None).await
    }
}

impl Handle for PreviewRead {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Preview> {
        let (mut draft, options) =
            (self.automation, definition::read::<Option<ReadOptions>>(self.options)?.unwrap_or_default());
        draft.get_mut("trigger").and_then(Json::as_object_mut).map(|trigger| trigger.remove("read"));
        let automation = draft::source_of(&draft)?;
        let sample =
            engine.unless_stopping(fetch(engine, &automation, Some(self.file), Some(&options), PREVIEW_BYTES)).await?;
        let Some(SampleBytes { place, version, bytes: Some(bytes) }) = sample else {
            return Err(Error::refused("there is no file to read"));
        };
        let input = filewright_steps::input(&place, Held::Bytes(bytes), version.size);
        Ok(tokio::task::spawn_blocking(move || filewright_formats::preview(&input, &options)).await?)
    }
}

impl Handle for DryRun {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<DryReport> {
        let automation = Automation::from_json(self.automation)?;
        automation.check(&engine.catalog().known(None)).into_iter().try_for_each(Err)?;
        check_params(&automation, &self.params)?;
        try_on(engine, automation, self.file, self.params, self.first_line, self.lines, None).await
    }
}

impl Handle for SendTest {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<DryStep> {
        let automation = Automation::from_json(self.automation)?;
        automation.check(&engine.catalog().known(None)).into_iter().try_for_each(Err)?;
        let step = automation.all_steps().find(|step| step.id == self.step).cloned();
        let step =
            Step { enabled: true, ..step.ok_or_else(|| Error::refused(format!("there is no step `{}`", self.step)))? };
        let mut alone = automation.clone();
        // If the sample does not lead to the step, it is tried without the others.
        (alone.steps, alone.on_error) = match each_step(&automation.on_error).iter().any(|own| own.id == step.id) {
            true => {
                (vec![definition::read(serde_json::json!({"type": "fail", "message": "This is a test"}))?], vec![step])
            }
            false => (vec![step], Vec::new()),
        };
        alone.fill_step_ids();
        let mut error = None;
        for automation in [automation, alone] {
            let report =
                try_on(engine, automation, self.file.clone(), IndexMap::new(), self.line, 1, Some(self.step.clone()))
                    .await?;
            let mut steps = report.passes.into_iter().flat_map(|pass| pass.steps).chain(report.on_error);
            match steps.find(|tried| tried.report.id == self.step && tried.report.status != StepStatus::Skipped) {
                Some(tried) => return Ok(tried),
                None => error = report.error,
            }
        }
        Err(Error::failed(error.unwrap_or_else(|| "the sample has no such line".to_owned())))
    }
}

async fn try_on(
    engine: &Arc<Engine>,
    automation: Automation,
    file: Option<SampleFile>,
    params: IndexMap<String, String>,
    first: u64,
    lines: u64,
    test: Option<String>,
) -> Result<DryReport> {
    let work = async {
        let sample = fetch(engine, &automation, file, automation.trigger.read(), MOST_SAMPLE_BYTES).await?;
        runner::dry_run(
            engine,
            automation,
            sample,
            params,
            first..first.max(1).saturating_add(lines.min(MOST_LINES)),
            test,
        )
        .await
    };
    engine.unless_stopping(work).await
}

async fn fetch(
    engine: &Arc<Engine>,
    automation: &Automation,
    file: Option<SampleFile>,
    read: Option<&ReadOptions>,
    enough: u64,
) -> Result<Option<SampleBytes>> {
    let enough = |place: &Place| {
        bytes_to_sample(place, read.unwrap_or(&ReadOptions::default()), enough).min(MOST_WORKBOOK_BYTES)
    };
    let path = match file {
        Some(SampleFile::Dropped { name, base64 }) => {
            let bytes = Bytes::from(BASE64_STANDARD.decode(base64).map_err(|error| Error::refused(error.to_string()))?);
            let location = automation.home_location().filter(|_| !automation.trigger.is_sent_files());
            let nowhere = || Place { location: location.unwrap_or_default().to_owned(), path: RootedPath::root() };
            let place = automation.watched()?.map_or_else(nowhere, |(_, folder)| folder).join(&FileName::new(name)?);
            return Ok(Some(SampleBytes { place, version: Version::new(bytes.len() as u64, 0), bytes: Some(bytes) }));
        }
        Some(SampleFile::Run { id }) => {
            let row = engine.store.read(move |db| runs::get(db, id)).await?.ok_or_else(|| super::no_run(id))?;
            let Some((place, version)) = row.file.clone() else { return Ok(None) };
            if let Some(original) = OriginalFile::of(engine, &row, automation).await?.filter(Original::is_kept)
                && let Some(mut content) = original.kept().await?
            {
                return Ok(Some(SampleBytes { bytes: Some(content.start(enough(&place)).await?), place, version }));
            }
            let place = engine.store.read(move |db| crate::store::reruns::left_at(db, id)).await?.unwrap_or(place);
            Some(place.exactly())
        }
        Some(SampleFile::Path { path }) => Some(path),
        None => None,
    };
    let Some((place, Meta { version, kind, .. })) = find_file(engine, automation, path.as_deref()).await? else {
        return Ok(None);
    };
    let bytes = match read.filter(|_| kind == Kind::File) {
        Some(_) => {
            Some(engine.storage(&place.location)?.read(&place.path, version).await?.start(enough(&place)).await?)
        }
        None => None,
    };
    Ok(Some(SampleBytes { place, version, bytes }))
}
