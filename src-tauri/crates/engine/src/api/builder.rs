//! Editing one automation. A draft is JSON in the shape of an automation, and may hold any mistake.

use std::sync::Arc;

use filewright_base::{Error, Result, Secret};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::Value as Json;

use super::workspace::{self, Mode};
use super::{Caller, Handle, Verdict, wire};
use crate::engine::Engine;
use crate::model::draft::Draft;
use crate::model::{Automation, Workspace, yaml};
use crate::store::{Durability, drafts};

wire! {
    pub struct GetAutomation {
        pub name: String,
    }

    pub struct SaveAutomation {
        #[ts(type = "unknown")]
        pub automation: Json,
        /// Its name so far. Null for a new one.
        pub replaces: Option<String>,
    }

    /// Makes a paused copy, without the signing secret or any authorization, and answers with its name.
    pub struct Duplicate {
        pub name: String,
    }

    pub struct CheckDraft {
        #[ts(type = "unknown")]
        pub automation: Json,
    }

    pub struct DraftCheck {
        /// With fields such as `trigger.folder` and `steps[0].then[1].url`.
        pub errors: Vec<Error>,
        /// The trigger and each step in words, by field. One that does not parse has none.
        pub sentences: IndexMap<String, String>,
    }

    /// Newest first.
    pub struct ListDrafts {}

    pub struct KeptDraft {
        pub key: String,
        #[ts(type = "unknown")]
        pub draft: Json,
        #[ts(as = "String")]
        pub edited: Timestamp,
    }

    /// Stores any JSON under a key of the caller's choosing. Null drops it.
    pub struct KeepDraft {
        pub key: String,
        #[ts(type = "unknown")]
        pub draft: Json,
    }

    pub struct ToYaml {
        #[ts(type = "unknown")]
        pub value: Json,
    }

    pub struct FromYaml {
        pub text: String,
    }

    pub struct FromYamlAnswer {
        #[ts(type = "unknown")]
        pub value: Json,
    }
}

impl Handle for GetAutomation {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Automation> {
        engine.catalog().automation(&self.name)?.as_it_is()
    }
}

impl Handle for SaveAutomation {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Verdict> {
        let workspace = match Automation::from_json(self.automation) {
            Ok(automation) => Workspace::new(IndexMap::new(), vec![automation]),
            Err(error) => return Ok(Verdict::refusal(error)),
        };
        Ok(workspace::apply(engine, workspace, Mode::Replace(self.replaces.as_deref())).await?.within("automations[0]"))
    }
}

impl Handle for Duplicate {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<String> {
        fn drop_authorization(json: &mut Json) {
            match json {
                Json::Object(fields) => {
                    fields.retain(|name, value| !name.eq_ignore_ascii_case("authorization") || !value.is_object());
                    fields.values_mut().for_each(drop_authorization);
                }
                Json::Array(items) => items.iter_mut().for_each(drop_authorization),
                _ => {}
            }
        }
        let (catalog, stem) = (engine.catalog(), self.name.chars().take(70).collect::<String>());
        let name = Automation::free_name(&format!("{stem} copy"), |name| catalog.find(name).is_some());
        let copy =
            Automation { name: name.clone(), enabled: Some(false), ..catalog.automation(&self.name)?.as_it_is()? };
        let mut automation = serde_json::to_value(copy)?;
        drop_authorization(&mut automation);
        automation["trigger"].as_object_mut().map(|trigger| trigger.remove("slug"));
        SaveAutomation { automation, replaces: None }
            .handle(engine, caller)
            .await?
            .errors
            .into_iter()
            .try_for_each(Err)?;
        Ok(name)
    }
}

impl Handle for CheckDraft {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<DraftCheck> {
        let Draft { errors, sentences, .. } = Draft::check(self.automation, &engine.catalog().known(None));
        Ok(DraftCheck { errors, sentences })
    }
}

impl Handle for ListDrafts {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<KeptDraft>> {
        let open = |(key, sealed, edited): (String, _, _)| {
            Ok(KeptDraft { draft: serde_json::from_str(engine.vault.unseal(&key, sealed)?.expose())?, key, edited })
        };
        engine.store.read(drafts::all).await?.into_iter().map(open).collect()
    }
}

impl Handle for KeepDraft {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        let sealed = (!self.draft.is_null())
            .then(|| engine.vault.seal(&self.key, &Secret::new(self.draft.to_string())))
            .transpose()?;
        let now = engine.clock.now();
        engine.store.write(Durability::Committed, move |db| drafts::put(db, &self.key, sealed.as_deref(), now)).await
    }
}

impl Handle for ToYaml {
    async fn handle(self, _: &Arc<Engine>, _: Caller) -> Result<String> {
        yaml::write(&self.value)
    }
}

impl Handle for FromYaml {
    async fn handle(self, _: &Arc<Engine>, _: Caller) -> Result<FromYamlAnswer> {
        yaml::read(&self.text).map(|value| FromYamlAnswer { value })
    }
}
