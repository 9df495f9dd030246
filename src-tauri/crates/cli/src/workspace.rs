//! The commands that bring automations in.

use std::io;
use std::path::Path;

use filewright_base::{Error, Result, words};
use filewright_engine::{Client, api};

use crate::output::{self, Output, tell};
use crate::{Exit, report};

pub fn text_of(file: &Path) -> Result<String> {
    let text = if file == "-" { io::read_to_string(io::stdin()) } else { std::fs::read_to_string(file) };
    text.map_err(|error| Error::refused(format!("cannot read {}: {error}", file.display())))
}

pub async fn apply(client: &Client, out: Output, text: String, only_check: bool) -> Result<Exit> {
    let verdict = client.call(api::Apply { text, only_check }).await?;
    out.only_json(&verdict)?;
    verdict.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    verdict.errors.iter().for_each(|error| tell(&format!("error: {error}")));
    if !verdict.errors.is_empty() {
        return Ok(Exit::Refused);
    }
    let (automations, locations) = (verdict.automations.len() as u64, verdict.locations.len() as u64);
    let verb = if only_check { "No mistakes in" } else { "Saved" };
    let mut counts = vec![words::count(automations, "automation"), words::count(locations, "location")];
    counts.extend((!verdict.scripts.is_empty()).then(|| words::count(verdict.scripts.len() as u64, "script")));
    verdict.code.iter().for_each(|code| {
        tell(&format!("note: {} runs {}", code.place, if code.is_command { &code.text } else { "JavaScript" }))
    });
    tell(&format!("{verb} {}.", words::list(&counts, "and")));
    Ok(Exit::Done)
}

pub async fn import_crontab(client: &Client, out: Output, file: &Path, only_print: bool) -> Result<Exit> {
    let api::ConvertedCrontab { workspace, warnings } = client.call(api::FromCrontab { text: text_of(file)? }).await?;
    warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    if only_print {
        return output::print(workspace.trim_end()).map(|()| Exit::Done);
    }
    let exit = apply(client, out, workspace, false).await?;
    if exit == Exit::Done {
        tell("They are paused. Take each out of your crontab, and then start it with `filewright resume NAME`.");
    }
    Ok(exit)
}

pub async fn recipes(client: &Client, out: Output, name: Option<String>) -> Result<()> {
    let recipes = client.call(api::ListRecipes {}).await?;
    let Some(name) = name else { return out.list(&recipes, report::recipes) };
    let recipe = recipes.iter().find(|recipe| recipe.name == name).ok_or_else(|| {
        Error::refused(format!(
            "there is no recipe `{name}`{}",
            words::hint(&name, recipes.iter().map(|own| &own.name))
        ))
    })?;
    out.one(recipe, |recipe| recipe.text.trim_end().to_owned())
}
