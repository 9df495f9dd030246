//! Secrets that are written out in a file go into the vault.

use filewright_base::{Secret, SecretField, Secrets};

use super::Verdict;
use crate::api::library::check_secret_name;
use crate::model::Workspace;
use crate::vault::Vault;

/// Puts a name in the place of each literal secret, and returns the new literals by name.
pub fn take_literals(workspace: &mut Workspace, vault: &Vault, verdict: &mut Verdict) -> Vec<(String, Secret)> {
    let (mut literals, stored) = (Vec::new(), vault.names());
    let mut take = |stem: String, field: &mut SecretField| match field {
        // A new value gets a new name. Under the old one, a run that is going would send it to the old address.
        SecretField::Literal(secret) => {
            let is_same = |name: &&String| {
                (**name == stem || name.rsplit_once('/').is_some_and(|(own, _)| own == stem))
                    && vault.named(name).as_ref() == Ok(secret)
            };
            let name = stored.iter().find(is_same).cloned().unwrap_or_else(|| {
                let name = std::iter::once(stem.clone())
                    .chain((2..).map(|number| format!("{stem}/{number}")))
                    .find(|name| !vault.has(name));
                literals.extend(name.clone().map(|name| (name, secret.clone())));
                name.unwrap_or_default()
            });
            *field = SecretField::Stored { secret: name };
        }
        SecretField::Stored { secret } => match check_secret_name(secret) {
            Err(error) => verdict.errors.push(error.at(stem)),
            Ok(()) if vault.has(secret) => {}
            Ok(()) => verdict.warnings.push(format!(
                "there is no secret `{secret}` yet; store it in the Library or with `filewright secret set`"
            )),
        },
    };
    for (name, location) in &mut workspace.locations {
        location.secrets().into_iter().for_each(|(field, secret)| take(format!("locations/{name}/{field}"), secret));
    }
    workspace.settings.new_token().into_iter().for_each(|token| take("settings/telegram_token".to_owned(), token));
    workspace.automations.iter_mut().for_each(|automation| automation.each_secret(&mut take));
    literals
}
