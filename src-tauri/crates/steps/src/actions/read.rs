use async_trait::async_trait;
use filewright_base::Result;
use filewright_base::definition::{self, Tagged, is_default};
use filewright_formats::{ReadOptions, Reader};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use crate::paths::Source;
use crate::{Action, Change, Check, Context, Outcome, Traits};

/// Reads a file whole. `data` becomes `{filename, content}` for the steps after it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[schemars(deny_unknown_fields)]
pub struct ReadStep {
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    #[serde(flatten)]
    pub options: ReadOptions,
}

/// By hand, since serde lets unknown fields through a flattened struct.
impl<'de> Deserialize<'de> for ReadStep {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |mut fields: Tagged| {
            Ok(Self { source: fields.take("source")?.unwrap_or_default(), options: fields.rest()? })
        };
        read(Tagged::deserialize(deserializer)?).map_err(definition::pass_up)
    }
}

#[async_trait]
impl Action for ReadStep {
    fn traits(&self) -> Traits {
        // A later step may delete the file, so the result must be stored before that.
        Traits { reads_file: self.source.may_be_trigger(), ..Traits::PURE }
    }

    fn check(&self, check: &mut Check<'_>) {
        check.required_source(&self.source);

        let advice = "a step reads a file whole; to take its records one by one, follow it with a `for_each` over `data.content`";
        check.add(self.options.check_without_lines(advice));
    }

    fn in_words(&self) -> String {
        format!("Read {}", self.source.in_words())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let place = step.required_file(&self.source)?.place;
        step.show_path(&place);
        let options = step.read_options(&self.options, Some(&place));
        let (input, file) = step.input(&place, &options).await?;
        let read = tokio::task::spawn_blocking(move || Reader::whole(&input, &options)).await?;
        step.files().confirm(&file).await?;
        let (result, columns, _) = read.map_err(|error| error.during(format!("cannot read {place}")))?;
        Ok(Outcome { result, change: Change::Read(columns) })
    }
}
