use filewright_base::Result;
use filewright_base::definition::{self, Tagged, is_default, is_yes};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use crate::{Action, StepKind};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[schemars(deny_unknown_fields)]
pub struct Step {
    #[serde(flatten)]
    pub kind: StepKind,
    /// The name of its result, `steps.<id>`. Saving makes one from the type if there is none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    /// A label for people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default = "definition::yes", skip_serializing_if = "is_yes")]
    pub enabled: bool,
    /// Whether the run goes on when this step fails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub allow_failure: bool,
}

impl Step {
    pub fn action(&self) -> &dyn Action {
        self.kind.action()
    }

    fn from_tagged(mut fields: Tagged) -> Result<Self> {
        Ok(Self {
            id: fields.take("id")?.unwrap_or_default(),
            name: fields.take("name")?,
            enabled: fields.take("enabled")?.unwrap_or(true),
            allow_failure: fields.take("allow_failure")?.unwrap_or(false),
            kind: StepKind::from_tagged(fields)?,
        })
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_tagged(Tagged::deserialize(deserializer)?).map_err(definition::pass_up)
    }
}

/// The steps and all those inside them, in reading order.
pub fn each_step(steps: &[Step]) -> Vec<&Step> {
    let inside = |step| Step::action(step).branches().into_iter().flat_map(|(_, branch)| each_step(branch));
    steps.iter().flat_map(|step| std::iter::once(step).chain(inside(step))).collect()
}

pub fn each_step_mut(steps: &mut [Step], visit: &mut impl FnMut(&mut Step)) {
    for step in steps {
        visit(step);
        step.kind.action_mut().branches_mut().into_iter().for_each(|branch| each_step_mut(branch, visit));
    }
}
