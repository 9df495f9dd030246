use filewright_base::Value;
use filewright_steps::{Actor, Facts, FileFacts, Origin};
use filewright_storage::Location;
use jiff::Timestamp;

use crate::engine::Engine;
use crate::model::{Automation, Trigger};
use crate::store::runs::RunRow;

/// What templates know of a run.
pub fn facts(engine: &Engine, automation: &Automation, row: &RunRow, started: Timestamp) -> Facts {
    let file = row
        .file
        .as_ref()
        .map(|(place, version)| FileFacts { place: place.clone(), size: (!row.is_folder).then_some(version.size) });
    let (catalog, is_scheduled) = (engine.catalog(), automation.trigger.as_schedule().is_some());
    let origin = match file.as_ref().and_then(|file| catalog.locations.get(&file.place.location)) {
        _ if row.particulars.from.is_some() || matches!(automation.trigger, Trigger::Email(_)) => Origin::Email,
        _ if matches!(automation.trigger, Trigger::Upload(_)) => Origin::Upload,
        _ if matches!(automation.trigger, Trigger::Api(_)) => Origin::Api,
        Some((Location::Local(_), _)) => Origin::Local,
        Some((Location::Sftp(_) | Location::Ftp(_) | Location::Inbox(_), _)) => Origin::Server,
        Some((Location::S3(_) | Location::Gcs(_) | Location::Azure(_), _)) => Origin::Cloud,
        _ if is_scheduled => Origin::Schedule,
        _ => Origin::Manual,
    };
    let params = automation
        .params
        .iter()
        .map(|(name, usual)| (name.as_str(), row.params.get(name).unwrap_or(usual).as_str().into()));
    Facts {
        run: row.id,
        automation: row.automation,
        seed: row.seed,
        started: started.to_zoned_datetime(automation.zone().rules()),
        origin,
        event: row.event,
        particulars: row.particulars.clone(),
        actor: match row.is_triggered() {
            true if is_scheduled => Actor::Automation,
            true => Actor::System,
            false => Actor::User,
        },
        location: file
            .as_ref()
            .filter(|file| !file.place.is_nowhere())
            .map(|file| file.place.location.as_str())
            .or(automation.home_location())
            .map(str::to_owned),
        params: Value::object(params),
        file,
        read: automation.trigger.read().map(|read| read.for_records().into()),
    }
}
