mod feed;
mod shape;

use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use filewright_base::definition::{self, is_default, is_yes};
use filewright_base::{Error, Result, Value, words};
use filewright_formats::{Conversion, Feed, OutputFormat, OutputOptions, ReadOptions, Spool, Style};
use filewright_storage::{Delivery, FileName, IfExists, Intent, Place};
use filewright_template::{Expression, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use ts_rs::TS;

use self::shape::Shape;
use crate::making::{Awaited, create};
use crate::paths::Source;
use crate::{Action, CHARS_SHOWN, Change, Check, Context, FileFacts, Outcome, PathTemplate, Traits};

const COUNT: &str = "#count";

/// Writes records to a file in another format. It streams, at any size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ConvertStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    /// In place of `source`: a path with a glob, such as `/in/*.csv`. The files are merged by name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sources: Option<PathTemplate>,
    /// In place of `source`: the records themselves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Expression>,
    /// One that uses `data` splits the records among files.
    pub to: PathTemplate,
    /// By default, the extension of `to` decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<OutputFormat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub read: ReadOptions,
    /// Only the records for which this holds. The record is `data`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<Expression>,
    /// What to write for each record, which is `data`. A list gives several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<Expression>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub output: OutputOptions,
    /// The same as in `output`.
    #[serde(default = "definition::yes", skip_serializing_if = "is_yes")]
    pub guard_formulas: bool,
    /// Writes no file when there are no records.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip_empty: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_exists: IfExists,
}

#[async_trait]
impl Action for ConvertStep {
    fn traits(&self) -> Traits {
        Traits { reads_file: self.takes_source() && self.source.may_be_trigger(), ..Traits::default() }
    }

    fn check(&self, check: &mut Check<'_>) {
        let feeds = [self.source != Source::Previous, self.sources.is_some(), self.from.is_some()];
        check.require(
            "source",
            feeds.iter().filter(|is_set| **is_set).count() <= 1,
            "use one of `source`, `sources` and `from`",
        );
        self.sources.iter().for_each(|glob| check.path("sources", glob));
        for (field, expression) in [("from", &self.from), ("condition", &self.condition), ("map", &self.map)] {
            expression.iter().for_each(|expression| check.expression(field, expression));
        }
        // `mode: per_line` says what it does anyway.
        let read = ReadOptions { mode: Default::default(), ..self.read.clone() };
        check.report("read", read.check_without_lines("`convert` takes its records as fast as it can, in order"));
        match &self.from {
            _ if self.takes_source() => check.source_and_target(&self.source, &self.to),
            Some(_) => check.path("to", &self.to),
            None => check.target("to", &self.to),
        }
        check.require("to", !self.to.is_folder() || self.takes_source(), "the path must end with the file's name");
        if let Some(ending) = self
            .fixed_ending()
            .filter(|ending| self.splits() || ending.contains('.') || self.to.template().as_fixed().is_some())
        {
            check.report("to", self.style(ending).map(drop));
        }
        check.note_file();
    }

    fn in_words(&self) -> String {
        let from = self.from.as_ref().map(Expression::in_short).or(self.sources.as_ref().map(ToString::to_string));
        let verb = if self.splits() {
            "Split"
        } else if self.sources.is_some() {
            "Merge"
        } else {
            "Convert"
        };
        let condition =
            self.condition.as_ref().map(|condition| format!(", where {}", condition.in_short())).unwrap_or_default();
        format!("{verb} {} to {}{condition}", from.unwrap_or_else(|| self.source.in_words()), self.to)
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let file = if self.takes_source() { Some(step.required_file(&self.source)?) } else { step.previous().cloned() };
        let awaited = Awaited::default();
        let shape = Shape::new(self, step, file.clone(), awaited.watch())?;
        if self.splits() {
            return self.split(step, file.as_ref(), shape).await;
        }
        let target = shape.target(None)?;
        let style = self.style(target.path.as_str())?;
        let shape = shape.for_style(&style);
        step.show_path(&target);
        // A file that was published before a crash is not written again.
        let mut records = match step.journal.recall(COUNT) {
            Some(Intent::Counted { records }) => Some(records),
            _ => None,
        };
        let write = async |path: Option<PathBuf>| {
            let (feed, files) = self.feed(step, file.as_ref(), Some(&target)).await?;
            let convert = move || {
                let conversion = Conversion { feed: &feed, shaper: &shape, style: &style };
                match path {
                    Some(path) => Ok((conversion.to_file(|| create(&path))?, None)),
                    None => rehearse(&conversion),
                }
            };
            let converted = spawn_blocking(convert).await?;
            for file in &files {
                step.files().confirm(file).await?;
            }
            let (count, start) = converted?;
            start.into_iter().for_each(|start| step.show_detail(|| start));
            records = Some(count);
            if !step.services.is_dry() {
                step.journal.record(COUNT, Intent::Counted { records: count }, false).await?;
            }
            // A failure here is what keeps the file from being published.
            if self.skip_empty && count == 0 { Err(Error::failed("there are no records")) } else { Ok(()) }
        };
        let delivery = match step.produce("", &target, self.if_exists, write).await {
            Err(_) if self.skip_empty && records == Some(0) => step.leave_unwritten(&target),
            delivery => delivery?,
        };
        Ok(Outcome::made(delivery).with("records", Value::Number(records.unwrap_or_default() as f64)))
    }
}

impl ConvertStep {
    fn takes_source(&self) -> bool {
        self.sources.is_none() && self.from.is_none()
    }

    fn splits(&self) -> bool {
        self.to.template().uses("data")
    }

    fn fixed_ending(&self) -> Option<&str> {
        self.to
            .template()
            .parts()
            .last()
            .and_then(|last| if let Part::Text(text) = last { Some(text.as_str()) } else { None })
    }

    fn style(&self, name: &str) -> Result<Style> {
        Style::new(
            name,
            self.format,
            &OutputOptions { guard_formulas: self.guard_formulas && self.output.guard_formulas, ..self.output.clone() },
        )
    }

    /// In a folder, the file keeps its name and takes the format's extension.
    fn name_for(&self, file: Option<&FileFacts>) -> Result<Option<FileName>> {
        let named = file.and_then(|file| file.place.path.name()).zip(self.format);
        named.map(|(name, format)| FileName::new(format!("{}.{}", name.split().0, format.extension()))).transpose()
    }

    async fn split(&self, step: &Context<'_>, file: Option<&FileFacts>, shape: Shape) -> Result<Outcome> {
        let ((feed, files), style): ((Feed, _), _) =
            (self.feed(step, file, None).await?, self.style(self.fixed_ending().unwrap_or_default())?);
        let (shape, scratch) = (shape.for_style(&style), step.services.locations().scratch().to_owned());
        let spool =
            spawn_blocking(move || Conversion { feed: &feed, shaper: &shape, style: &style }.to_spool(&scratch))
                .await?;
        for file in &files {
            step.files().confirm(file).await?;
        }
        let (spool, mut paths): (Arc<Spool>, _) = (Arc::new(spool?), Vec::new());
        let targets: Vec<String> = spool.files().map(str::to_owned).collect();
        for (index, name) in targets.iter().enumerate() {
            let spool = spool.clone();
            let write = async move |path: Option<PathBuf>| {
                spawn_blocking(move || path.map_or(Ok(()), |path| spool.write(index, create(&path)?).map(drop))).await?
            };
            let Delivery { place, .. } = step.produce(name, &Place::parse(name, None)?, self.if_exists, write).await?;
            paths.push(place.to_string());
        }
        paths.first().into_iter().for_each(|first| step.show_path(first));
        step.show_detail(|| paths.join("\n"));
        let result = Value::object([
            ("records", Value::Number(spool.records() as f64)),
            ("paths", Value::List(paths.into_iter().map(Value::from).collect())),
        ]);
        Ok(Outcome { result, change: Change::Unmade })
    }
}

/// The number of records in the sample, and how the file would start.
fn rehearse(conversion: &Conversion<'_>) -> Result<(u64, Option<String>)> {
    let mut bytes = Vec::new();
    let style = Style {
        format: if conversion.style.format == OutputFormat::Xlsx { OutputFormat::Csv } else { conversion.style.format },
        options: OutputOptions { encoding: Default::default(), ..conversion.style.options.clone() },
    };
    conversion.to_file(|| Ok(std::io::empty()))?;
    let records = Conversion { style: &style, ..*conversion }.to_memory(&mut bytes)?;
    Ok((records, Some(words::shortened(&String::from_utf8_lossy(&bytes), CHARS_SHOWN))))
}
