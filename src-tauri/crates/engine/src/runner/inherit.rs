//! Which of a failed line's finished steps a rerun takes over, when the automation may have been edited since.

use std::collections::HashMap;

use filewright_steps::{Step, StepKind};

use crate::api::StepStatus;
use crate::model::Automation;
use crate::store::reruns::StepRow;

/// For each old step id, the step that it has become.
pub struct Heirs(HashMap<String, Step>);

impl Heirs {
    /// Ids that saving made up shift when a step is inserted, so a step that reads the same counts before one with
    /// the same id.
    pub fn between(old: &Automation, new: &Automation) -> Self {
        let (mut heirs, mut unclaimed) = (HashMap::new(), new.all_steps().collect::<Vec<_>>());
        let likenesses: [fn(&Step, &Step) -> bool; 4] = [
            |old, new| old.id == new.id && old.kind == new.kind,
            |old, new| old.kind == new.kind,
            |old, new| old.action().in_words() == new.action().in_words(),
            |old, new| old.id == new.id && old.kind.type_name() == new.kind.type_name(),
        ];
        for is_alike in likenesses {
            for step in old.all_steps() {
                if let Some(index) =
                    unclaimed.iter().position(|new| is_alike(step, new)).filter(|_| !heirs.contains_key(&step.id))
                {
                    heirs.insert(step.id.clone(), unclaimed.remove(index).clone());
                }
            }
        }
        Self(heirs)
    }

    /// `rows` are one line's, in order. A choice that led to a finished effect stands, or the line could go another
    /// way and leave its failed step out. Later choices and every `transform` are worked out again, so that mending
    /// them helps.
    pub fn inherit(&self, rows: &[StepRow]) -> Vec<StepRow> {
        let finished =
            |row: &StepRow| self.0.get(&row.report.id).filter(|_| row.report.status == StepStatus::Succeeded);
        let last_effect = rows.iter().rposition(|row| finished(row).is_some_and(|step| !step.action().traits().pure));
        let renamed = |row: &StepRow| {
            let step = finished(row).filter(|step| !matches!(step.kind, StepKind::Transform(_)))?;
            let mut row = StepRow { address: self.address(&row.address)?, ..row.clone() };
            row.report.id.clone_from(&step.id);
            Some(row)
        };
        rows[..last_effect.map_or(0, |index| index + 1)].iter().filter_map(renamed).collect()
    }

    fn address(&self, old: &str) -> Option<String> {
        let part = |part: &str| {
            let (id, pass) = part.split_at(part.find('.').unwrap_or(part.len()));
            Some(format!("{}{pass}", self.0.get(id)?.id))
        };
        Some(old.split('/').map(part).collect::<Option<Vec<_>>>()?.join("/"))
    }
}
