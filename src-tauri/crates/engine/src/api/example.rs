//! Try it: an automation that needs no server, on a folder of its own.

use std::sync::Arc;

use filewright_base::{Error, Result};
use filewright_storage::{Content, Location, Locations, RootedPath};

use super::{Caller, Handle, ListRuns, Poll, Resume, wire, workspace};
use crate::engine::Engine;
use crate::model::Workspace;

const WORKSPACE: &str = include_str!("../../../../../examples/back-up-orders.yaml");
const ORDERS: &str = include_str!("../../../../../examples/orders.csv");

wire! {
    /// Sets the example up, drops a file into its folder, and runs it.
    pub struct TryExample {}

    pub struct TriedExample {
        pub run: i64,
        /// The watched folder, as the system names it.
        pub inbox: String,
    }
}

impl Handle for TryExample {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<TriedExample> {
        let (mut example, root) = (Workspace::from_yaml(WORKSPACE)?, engine.home.join("example"));
        let (Some((location, Location::Local(local))), Some(automation)) =
            (example.locations.first_mut(), example.automations.first())
        else {
            return Err(Error::failed("the example is damaged"));
        };
        local.root = root.to_string_lossy().into_owned();
        let (location, name) = (location.clone(), automation.name.clone());
        if engine
            .catalog()
            .locations
            .get(&location)
            .is_some_and(|(saved, _)| Some(saved) != example.locations.get(&location))
        {
            return Err(Error::refused(format!(
                "the example needs the name `{location}`, which one of your locations has"
            )));
        }
        engine.own_files().make_folder(&RootedPath::parse("/example/inbox")?).await?;
        if engine.catalog().find(&name).is_none() {
            workspace::apply(engine, example, workspace::Mode::Save).await?.errors.into_iter().try_for_each(Err)?;
        }
        Resume { name: name.clone() }.handle(engine, caller).await?;

        let file = RootedPath::parse(&format!("/inbox/orders-{}.csv", caller.asked_at.strftime("%Y%m%d-%H%M%S")))?;
        engine.storage(&location)?.write(&file, Content::of_bytes(ORDERS.into(), 0), true).await?;
        Poll { name: name.clone(), since: None }.handle(engine, caller).await?;
        let runs = ListRuns { automation: Some(name), limit: 1, ..ListRuns::default() }.handle(engine, caller).await?;
        let run = runs.first().ok_or_else(|| Error::failed("the example did not run"))?.id;
        Ok(TriedExample { run, inbox: root.join("inbox").display().to_string() })
    }
}
