//! The keys, scripts and accounts that steps name.

use filewright_base::{Error, Result, Secrets, words};
use filewright_packing::pgp::Key;
use filewright_steps::{Library, TelegramAccount};
use filewright_storage::{Location, Place, RootedPath, SmtpLocation};

use crate::catalog::unknown;
use crate::engine::Engine;
use crate::vault::key_secret_name;

impl Library for Engine {
    fn key(&self, name: &str) -> Result<Key> {
        if !self.vault.has(&key_secret_name(name)) {
            let hint = Some(words::hint(name, self.vault.key_names())).filter(|hint| !hint.is_empty());
            let advice =
                hint.unwrap_or_else(|| "; import it in the Library or with `filewright key import`".to_owned());
            return Err(Error::refused(format!("there is no key `{name}`{advice}")));
        }
        Key::read(name, self.vault.named(&key_secret_name(name))?.expose().as_bytes(), None)
    }

    fn script(&self, name: &str) -> Result<String> {
        let catalog = self.catalog();
        match catalog.scripts.get(name) {
            Some(script) if script.enabled => Ok(script.code.clone()),
            Some(_) => Err(Error::failed(format!("the script `{name}` is disabled"))),
            None => Err(unknown("script", name, catalog.scripts.keys())),
        }
    }

    fn mail_server(&self, name: Option<&str>) -> Result<SmtpLocation> {
        let catalog = self.catalog();
        let name = name.or(catalog.settings.mail_via.as_deref());
        let name = name.ok_or_else(|| Error::failed("no mail server is chosen; set `mail_via` in the settings"))?;
        match &catalog.location(name)?.0 {
            Location::Smtp(server) => Ok(server.clone()),
            _ => Err(Error::failed(format!("`{name}` is no smtp location"))),
        }
    }

    fn telegram(&self) -> Result<TelegramAccount> {
        let settings = self.catalog().settings.clone();
        let (token, chat) = settings.telegram_token.zip(settings.telegram_chat).ok_or_else(|| {
            Error::failed("no Telegram bot is chosen; set `telegram_token` and `telegram_chat` in the settings")
        })?;
        Ok(TelegramAccount { token, chat, local_network: settings.telegram_api.is_some(), api: settings.telegram_api })
    }

    fn locate(&self, location_type: &str, target: &str) -> Option<Place> {
        let catalog = self.catalog();
        catalog.locations.iter().filter(|(_, (location, _))| location.type_name() == location_type).find_map(
            |(name, (location, _))| {
                let path = if name == target { Some(RootedPath::root()) } else { location.path_for(target) };
                Some(Place { location: name.clone(), path: path? })
            },
        )
    }
}
