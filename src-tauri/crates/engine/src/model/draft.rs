//! An automation while it is being built. A part that does not parse gets a stand-in, so that every other part is
//! still checked and described.

use filewright_base::{Error, Result, definition};
use filewright_steps::{Named, Step};
use filewright_template::Names;
use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::{Automation, Trigger};

const LANES: [&str; 2] = ["steps", "on_error"];
const BRANCHES: [&str; 3] = ["then", "else", "steps"];

#[derive(Default)]
pub struct Draft {
    pub errors: Vec<Error>,
    /// Each part in words, by its field: `trigger`, `steps[0].then[1]`.
    pub sentences: IndexMap<String, String>,
    /// The fields that have a stand-in.
    broken: Vec<String>,
}

impl Draft {
    pub fn check(mut json: Json, known: &Named) -> Self {
        let (mut draft, mut has_trigger) = (Self::default(), false);
        if let Some(fields) = json.as_object_mut() {
            let trigger = fields.entry("trigger").or_insert(json!({}));
            has_trigger = draft.parse::<Trigger>("trigger", trigger).is_some();
            if !has_trigger {
                // It has a file and a location, so that no step is faulted for lacking them.
                *trigger = json!({"type": "file", "folder": "unknown:/"});
            }
            for lane in LANES {
                fields.get_mut(lane).into_iter().for_each(|steps| draft.repair(lane, steps));
            }
        }
        match Automation::from_json(json) {
            Ok(automation) => {
                let errors: Vec<Error> =
                    automation.check(known).into_iter().filter(|error| !draft.is_in_stand_in(error)).collect();
                draft.errors.extend(errors);
                draft.sentences.extend(has_trigger.then(|| ("trigger".to_owned(), automation.trigger_in_words())));
            }
            Err(error) => draft.errors.push(error),
        }
        draft
    }

    fn parse<T: serde::de::DeserializeOwned>(&mut self, field: &str, json: &Json) -> Option<T> {
        let mut report = |error: &Error| {
            self.errors.push(error.clone().at(field));
            self.broken.push(field.to_owned());
        };
        definition::read(json.clone()).inspect_err(&mut report).ok()
    }

    fn repair(&mut self, list: &str, steps: &mut Json) {
        for (index, step) in steps.as_array_mut().into_iter().flatten().enumerate() {
            let (field, stand_in) = (format!("{list}[{index}]"), stand_in(step));
            let has_branches = stand_in["type"] == step["type"] && step["type"] != "create";
            let take = |name| Some((name, step.as_object_mut().filter(|_| has_branches)?.shift_remove(name)?));
            let branches: Vec<(&str, Json)> = BRANCHES.into_iter().filter_map(take).collect();
            match self.parse::<Step>(&field, step) {
                Some(parsed) => drop(self.sentences.insert(field.clone(), parsed.action().in_words())),
                None => *step = stand_in,
            }
            for (name, mut branch) in branches {
                self.repair(&format!("{field}.{name}"), &mut branch);
                step[name] = branch;
            }
        }
    }

    fn is_in_stand_in(&self, error: &Error) -> bool {
        let below = |broken: &String| error.field.as_ref()?.strip_prefix(broken)?.strip_prefix('.');
        self.broken.iter().filter_map(below).any(|rest| !rest.contains('['))
    }
}

fn stand_in(step: &Json) -> Json {
    let id = step["id"].as_str();
    match step["type"].as_str() {
        Some("if") => json!({"type": "if", "id": id, "condition": "true"}),
        Some("for_each") => json!({"type": "for_each", "id": id, "items": "[]"}),
        Some("find") => json!({"type": "find", "id": id, "root": "/"}),
        _ => json!({"type": "create", "id": id, "path": "/"}),
    }
}

/// The variables that the step with this id may use. With no such step, those that the last one may.
pub fn names_at(draft: &Json, step: Option<&str>) -> Names {
    fn ids<'a>(steps: &'a Json, found: &mut Vec<&'a str>) {
        for step in steps.as_array().into_iter().flatten() {
            found.extend(step["id"].as_str());
            BRANCHES.iter().for_each(|branch| ids(&step[branch], found));
        }
    }
    let mut names = filewright_steps::names(draft["params"].as_object().into_iter().flat_map(|params| params.keys()));
    for lane in LANES {
        let mut found = Vec::new();
        ids(&draft[lane], &mut found);
        names.add("steps", found.iter().take_while(|id| Some(**id) != step));
        if step.is_some_and(|step| found.contains(&step)) && lane == "steps" {
            return names;
        }
    }
    filewright_steps::add_error(&mut names);
    names
}

/// The draft with just the parts that say where its files come from and how they are read.
pub fn source_of(draft: &Json) -> Result<Automation> {
    let trigger = &draft["trigger"];
    let mut trigger = match trigger["type"].as_str() {
        Some("file") => {
            let kept = ["type", "folder", "recursive", "extensions", "filter", "done_file"]
                .into_iter()
                .filter_map(|name| Some((name.to_owned(), trigger.get(name)?.clone())));
            Json::Object(kept.collect())
        }
        Some("api") => {
            json!({"type": "file", "recursive": true, "folder": trigger["folder"], "filter": trigger.get("filter").unwrap_or(&json!([]))})
        }
        _ => json!({"type": "manual"}),
    };
    draft["trigger"].get("read").into_iter().for_each(|read| trigger["read"] = read.clone());

    Automation::from_json(
        json!({"name": "", "location": draft["location"], "zone": draft["zone"], "params": draft.get("params").unwrap_or(&json!({})), "trigger": trigger}),
    )
}
