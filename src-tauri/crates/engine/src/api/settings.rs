use std::sync::Arc;

use filewright_base::{Result, definition};
use indexmap::IndexMap;

use super::workspace::{Mode, apply};
use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::model::{Settings, Workspace};

wire! {
    /// With the defaults filled in.
    pub struct GetSettings {}

    /// Changes those that it names.
    pub struct SetSettings {
        #[ts(type = "unknown")]
        pub settings: serde_json::Value,
    }
}

impl Handle for GetSettings {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Settings> {
        Ok(engine.catalog().settings.in_full())
    }
}

impl Handle for SetSettings {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<Settings> {
        let workspace =
            Workspace { settings: definition::read(self.settings)?, ..Workspace::new(IndexMap::new(), Vec::new()) };
        apply(engine, workspace, Mode::Save).await?.within("settings").errors.into_iter().try_for_each(Err)?;
        crate::retention::tidy(engine).await?;
        GetSettings {}.handle(engine, caller).await
    }
}
