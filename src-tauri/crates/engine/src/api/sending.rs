//! Sending files to an automation, and what other programs need for that.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use filewright_base::{Code, Error, Result};
use filewright_storage::{Content, Locations, Version};
use futures::stream;
use uuid::Uuid;

use super::{Caller, Handle, wire};
use crate::engine::Engine;
use crate::listening::{self, Service};
use crate::model::{Automation, Trigger, UploadTrigger};
use crate::runner::Received;
use crate::triggers::upload;
use crate::vault::token_secret_name;

wire! {
    /// Hands files to an `upload` trigger, all or none, and answers with their runs. They wait while it is paused.
    pub struct SendFiles {
        pub name: String,
        pub files: Vec<FileToSend>,
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum FileToSend {
        /// The full path of a file on this machine.
        Path { path: PathBuf },
        /// What `send_piece` has brought under this id.
        Pieces {
            #[ts(as = "String")]
            id: Uuid,
            name: String,
            size: u64,
        },
    }

    /// For the window, which has a file's bytes and not its path. The pieces go in order, from offset 0.
    pub struct SendPiece {
        #[ts(as = "String")]
        pub id: Uuid,
        pub offset: u64,
        pub base64: String,
    }

    /// The ports that are open or should be.
    pub struct ListListeners {}

    pub struct Listener {
        /// Such as `https://127.0.0.1:8443` or `sftp://0.0.0.0:2222`.
        pub url: String,
        /// The location, if it is not the HTTP listener.
        pub inbox: Option<String>,
        pub is_loopback: bool,
        pub problem: Option<String>,
    }

    /// How a program calls an `upload` or `api` trigger.
    pub struct GetEndpoint {
        pub name: String,
    }

    pub struct Endpoint {
        pub is_listening: bool,
        /// While nothing listens, with a port for an example.
        pub url: String,
        /// It takes the token from `$TOKEN`.
        pub curl: String,
        pub has_token: bool,
    }

    /// Makes a new HTTP token in place of the old one, and answers with it.
    pub struct MakeToken {
        pub name: String,
    }
}

fn pieces(engine: &Engine, id: Uuid) -> PathBuf {
    engine.scratch().join(format!("pieces-{id}"))
}

impl Handle for SendPiece {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<()> {
        let path = pieces(engine, self.id);
        let write = move || {
            let mut file = File::options().create(true).truncate(false).write(true).open(path)?;
            if file.metadata()?.len() < self.offset {
                return Err(Error::failed("the start of the file was lost on the way; send it again"));
            }
            file.seek(SeekFrom::Start(self.offset))?;
            Ok(file
                .write_all(&BASE64_STANDARD.decode(self.base64).map_err(|error| Error::refused(error.to_string()))?)?)
        };
        tokio::task::spawn_blocking(write).await?
    }
}

impl Handle for SendFiles {
    async fn handle(self, engine: &Arc<Engine>, caller: Caller) -> Result<Vec<i64>> {
        let (saved, mut files) = (engine.catalog().automation(&self.name)?, Vec::new());
        let Trigger::Upload(trigger) = &saved.definition()?.trigger else {
            return Err(Error::refused(format!("`{}` has no `upload` trigger", self.name)));
        };
        for file in self.files {
            files.push(engine.unless_stopping(receive(engine, trigger, file)).await?);
        }
        upload::enqueue(engine, saved.id, files, Some(caller.id)).await
    }
}

async fn receive(engine: &Engine, trigger: &UploadTrigger, file: FileToSend) -> Result<Received> {
    let (path, name, size) = match file {
        FileToSend::Path { path } => {
            (path.clone(), path.file_name().unwrap_or_default().to_string_lossy().into_owned(), None)
        }
        FileToSend::Pieces { id, name, size } => (pieces(engine, id), name, Some(size)),
    };
    let _spent = size.map(|_| tempfile::TempPath::try_from_path(&path));
    let unreadable = |error: std::io::Error| Error::refused(format!("cannot read {name}: {}", Error::from(error)));
    let found = std::fs::metadata(&path).map_err(unreadable)?;
    if !found.is_file() {
        return Err(Error::refused(format!("{name} is not a file")));
    }
    let size = size.unwrap_or(found.len());
    let own_name = upload::admit(trigger, &name, size).map_err(|error| error.with_code(Code::Refused))?;
    let opened =
        tokio::task::spawn_blocking(move || Content::of_file(File::open(path)?, Version::new(size, 0))).await?;
    let chunks = stream::try_unfold(opened.map_err(unreadable)?, async |mut content| {
        Ok(content.next().await?.map(|chunk| (chunk, content)))
    });
    upload::receive(engine, trigger, own_name, chunks)
        .await
        .map_err(|error| error.during(format!("cannot send {name}")))
}

fn listeners(engine: &Engine) -> Vec<Listener> {
    let describe = |(door, problem): (listening::Door, Option<Error>)| {
        let (scheme, inbox) = match door.service {
            Service::Http(tls) => (if tls.is_some() { "https" } else { "http" }, None),
            Service::Inbox(name) => ("sftp", Some(name)),
        };
        let (url, is_loopback) = (format!("{scheme}://{}", door.address), door.address.0.ip().is_loopback());
        Listener { url, inbox, is_loopback, problem: problem.map(|problem| problem.message) }
    };
    listening::states(engine).into_iter().map(describe).collect()
}

/// That of the port by which the automation's files come.
pub(super) fn listener_problem(engine: &Engine, automation: &Automation) -> Option<String> {
    let serves_it = |listener: &Listener| match &listener.inbox {
        Some(inbox) => automation.trigger.as_file().is_some() && automation.home_location() == Some(inbox),
        None => automation.slug().is_some(),
    };
    listeners(engine).into_iter().filter(serves_it).find_map(|listener| listener.problem)
}

impl Handle for ListListeners {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Vec<Listener>> {
        Ok(listeners(engine))
    }
}

fn not_called(name: &str) -> Error {
    Error::refused(format!("`{name}` has no `upload` or `api` trigger"))
}

impl Handle for GetEndpoint {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<Endpoint> {
        let saved = engine.catalog().automation(&self.name)?;
        let automation = saved.definition()?;
        let slug = automation.slug().ok_or_else(|| not_called(&self.name))?;
        let open =
            listeners(engine).into_iter().find(|listener| listener.inbox.is_none() && listener.problem.is_none());
        let base = open.as_ref().map_or("http://127.0.0.1:8080", |listener| &listener.url);
        let url = format!("{}/triggers/{slug}", base.replace("//0.0.0.0", "//127.0.0.1").replace("//[::]", "//[::1]"));
        let (url, body) = match &automation.trigger {
            Trigger::Api(trigger) => {
                let folder = trigger.selection().place(automation.home_location())?.path;
                let json = serde_json::json!({"path": format!("{}/orders.csv", folder.as_str().trim_end_matches('/'))});
                (url, format!("-H 'Content-Type: application/json' -d '{}'", json.to_string().replace('\'', r"\u0027")))
            }
            _ => (format!("{url}/files?name=orders.csv"), "-T orders.csv".to_owned()),
        };
        let curl = format!("curl -g -H \"Authorization: Bearer $TOKEN\" {body} '{url}'");
        Ok(Endpoint {
            is_listening: open.is_some(),
            url,
            curl,
            has_token: engine.vault.has(&token_secret_name(saved.id)),
        })
    }
}

impl Handle for MakeToken {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<String> {
        engine.catalog().automation(&self.name)?.definition()?.slug().ok_or_else(|| not_called(&self.name))?;
        super::automations::renew_secret(engine, &self.name, token_secret_name, "automation.token.rotated").await
    }
}
