//! Saved scripts, and what their editor needs.

use std::sync::Arc;

use filewright_base::Result;
pub use filewright_steps::SyntaxMistake;
use filewright_steps::{SURFACE, check_syntax};
use indexmap::IndexMap;

use super::library::refuse_if_used;
use super::workspace::{self, Mode};
use super::{Caller, Completion, CompletionKind, Handle, Verdict, wire};
use crate::catalog::unknown;
use crate::engine::Engine;
use crate::model::{Script, Workspace};
use crate::store::definitions;

wire! {
    pub struct ListScripts {}

    pub struct ScriptSummary {
        pub name: String,
        pub code: String,
        pub enabled: bool,
        /// The names of automations.
        pub used_by: Vec<String>,
    }

    /// Adds or updates.
    pub struct SaveScript {
        pub name: String,
        pub code: String,
        pub enabled: bool,
    }

    /// Refused while a step names it.
    pub struct RemoveScript {
        pub name: String,
    }

    /// Runs none of it.
    pub struct CheckScript {
        pub code: String,
    }

    /// The names that every script knows, beside the variables. A method starts with its dot.
    pub struct ListScriptNames {}
}

fn users(engine: &Engine, name: &String) -> Result<Vec<String>> {
    engine.catalog().users(|named| named.scripts.contains(name))
}

impl Handle for ListScripts {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<ScriptSummary>> {
        let summary = |(name, Script { code, enabled })| {
            Ok(ScriptSummary { used_by: users(engine, &name)?, name, code, enabled })
        };
        engine.catalog().scripts.clone().into_iter().map(summary).collect()
    }
}

impl Handle for SaveScript {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Verdict> {
        let scripts = [(self.name.clone(), Script { code: self.code, enabled: self.enabled })].into();
        let workspace = Workspace { scripts, ..Workspace::new(IndexMap::new(), Vec::new()) };
        Ok(workspace::apply(engine, workspace, Mode::Save).await?.within(&format!("scripts.{}", self.name)))
    }
}

impl Handle for RemoveScript {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        let (mut edit, catalog) = (engine.edit().await, engine.catalog());
        catalog.scripts.get(&self.name).ok_or_else(|| unknown("script", &self.name, catalog.scripts.keys()))?;
        refuse_if_used(&self.name, &users(engine, &self.name)?)?;
        edit.audit("script.removed", &self.name);
        edit.save(move |db| definitions::remove_script(db, &self.name)).await
    }
}

impl Handle for CheckScript {
    async fn handle(self, _: &Arc<Engine>, _: Caller) -> Result<Option<SyntaxMistake>> {
        Ok(check_syntax(&self.code).err())
    }
}

impl Handle for ListScriptNames {
    async fn handle(self, _: &Arc<Engine>, _: Caller) -> Result<Vec<Completion>> {
        let completion = |(name, detail): &(&str, &str)| Completion {
            label: (*name).to_owned(),
            kind: if detail.starts_with('(') { CompletionKind::Function } else { CompletionKind::Variable },
            detail: (*detail).to_owned(),
        };
        Ok(SURFACE.iter().map(completion).collect())
    }
}
