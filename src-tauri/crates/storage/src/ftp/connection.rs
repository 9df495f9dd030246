//! One control connection: the commands about names, held under the root.

use std::sync::Arc;
use std::time::Instant;

use filewright_base::{Code, Error, Result, words};
use suppaftp::tokio::AsyncRustlsFtpStream;
use suppaftp::{FtpError, FtpResult};
use tokio::sync::OnceCell;

use super::links::Links;
use super::listing::{self, Line};
use crate::remote::{Confined, MOST_SILENCE, is_under, leaves_root, lost, silent};
use crate::{Kind, Meta, RootedPath, Version, path};

/// What the connections of one location have in common.
#[derive(Default)]
pub struct Shared {
    pub tls: OnceCell<rustls::ClientConfig>,
    confined: Confined,
    pub links: Links,
}

pub struct Connection {
    pub stream: AsyncRustlsFtpStream,
    /// The answer to FEAT, in capitals.
    pub features: String,
    /// The root's real path, without a last `/`.
    pub root: String,
    /// False from a command until its last reply. One that was cut off leaves the connection out of step.
    pub is_ready: bool,
    pub used: Instant,
    may_set_times: bool,
    pub shared: Arc<Shared>,
}

pub struct Reply {
    pub code: u32,
    pub text: String,
}

impl Reply {
    fn of(response: &suppaftp::types::Response) -> Self {
        let text = path::to_text(&response.body);
        let code = text.lines().last().and_then(|line| line.get(..3)?.parse().ok());
        Self { code: code.unwrap_or(response.status.code()), text }
    }

    fn is_unknown_command(&self) -> bool {
        matches!(self.code, 500 | 502)
    }

    fn refusal(&self) -> Error {
        let code = match self.code {
            421 | 425 | 426 => Code::Unreachable,
            450 | 530 | 532 | 550 | 553 => Code::Denied,
            500 | 502 | 504 => Code::Unsupported,
            _ => Code::Failed,
        };
        Error::new(code, format!("the server says \"{}\"", words::shortened(&path::shown(self.text.trim()), 300)))
    }

    /// What follows the code, if that is one of success.
    pub fn done(&self) -> Result<&str> {
        if self.code < 400 { Ok(self.text.get(4..).unwrap_or_default().trim()) } else { Err(self.refusal()) }
    }
}

pub fn failure(error: FtpError) -> Error {
    match error {
        FtpError::UnexpectedResponse(response) => Reply::of(&response).refusal(),
        FtpError::ConnectionError(error) => lost(Error::from(error).message),
        FtpError::SecureError(cause) => Error::new(Code::Unreachable, cause),
        _ => Error::new(Code::Unreachable, "the server's answer is not FTP; check `port` and `tls`"),
    }
}

pub async fn in_time<T>(work: impl Future<Output = FtpResult<T>>) -> Result<T> {
    tokio::time::timeout(MOST_SILENCE, work).await.map_err(|_| silent())?.map_err(failure)
}

impl Connection {
    pub fn new(stream: AsyncRustlsFtpStream, shared: Arc<Shared>) -> Self {
        let (features, root) = Default::default();
        Self { stream, features, root, is_ready: true, used: Instant::now(), may_set_times: true, shared }
    }

    pub fn has(&self, feature: &str) -> bool {
        self.features.lines().any(|line| line.trim_start().starts_with(feature))
    }

    /// Fails only if the connection does. A refusal is a reply.
    pub async fn ask(&mut self, command: impl AsRef<str>) -> Result<Reply> {
        if command.as_ref().contains(['\r', '\n']) {
            return Err(Error::failed("FTP cannot carry a line break in a name or a password"));
        }
        self.is_ready = false;
        let reply = in_time(async {
            // No reply is expected, so that each comes back whole.
            match self.stream.custom_command(command.as_ref(), &[]).await {
                Ok(response) | Err(FtpError::UnexpectedResponse(response)) => Ok(Reply::of(&response)),
                Err(error) => Err(error),
            }
        });
        match reply.await? {
            closing if closing.code == 421 => Err(closing.refusal()),
            reply => {
                self.is_ready = true;
                Ok(reply)
            }
        }
    }

    pub fn command(&self, verb: &str, path: &RootedPath) -> String {
        format!("{verb} {}{}", self.root, path.as_str())
    }

    pub async fn about(&mut self, verb: &str, path: &RootedPath) -> Result<Reply> {
        self.ask(self.command(verb, path)).await
    }

    pub async fn order(&mut self, verb: &str, path: &RootedPath) -> Result<()> {
        self.about(verb, path).await?.done().map(drop)
    }

    /// Without a last `/`.
    pub async fn current_folder(&mut self) -> Result<String> {
        let reply = self.ask("PWD").await?;
        let quoted = reply.done()?.split_once('"').and_then(|(_, rest)| rest.rsplit_once('"'));
        let (folder, _) = quoted.ok_or_else(|| reply.refusal())?;
        Ok(folder.replace("\"\"", "\"").trim_end_matches('/').to_owned())
    }

    /// Goes into the folder, and gives its real path. `None` if the server does not let us in.
    pub async fn enter(&mut self, folder: &RootedPath) -> Result<Option<String>> {
        if self.about("CWD", folder).await?.done().is_err() {
            return Ok(None);
        }
        Ok(Some(self.current_folder().await?))
    }

    /// Fails if a link takes `folder`, or the part of it that exists, out of the root.
    pub async fn confine(&mut self, folder: &RootedPath) -> Result<()> {
        if self.root.is_empty() || self.shared.confined.holds(folder) {
            return Ok(());
        }
        match self.enter(folder).await? {
            Some(real) if is_under(real.as_bytes(), self.root.as_bytes()) => {}
            Some(_) => return Err(leaves_root()),
            None => Box::pin(self.confine(&folder.parent())).await?,
        }
        self.shared.confined.add(folder);
        Ok(())
    }

    /// A link to a file is not followed, since FTP does not tell where it leads.
    pub async fn stat(&mut self, path: &RootedPath) -> Result<Option<Meta>> {
        self.confine(&path.parent()).await?;
        match self.file(path).await? {
            Some(meta) if meta.kind != Kind::File => return Ok(Some(meta)),
            Some(_) if self.is_link(path).await? => return Ok(Some(Meta::STRAY_LINK)),
            Some(meta) => return Ok(Some(meta)),
            None => {}
        }
        let Some(real) = self.enter(path).await? else { return Ok(None) };
        let Some(name) = path.name() else { return Ok(Some(Meta::FOLDER)) };
        if !is_under(real.as_bytes(), self.root.as_bytes()) {
            return Ok(Some(Meta::STRAY_LINK));
        }
        let own = format!("{}/{}", self.enter(&path.parent()).await?.unwrap_or_default(), name.as_str());
        Ok(Some(Meta { is_link: real.to_lowercase() != own.to_lowercase(), ..Meta::FOLDER }))
    }

    /// `None` for a folder too.
    pub async fn file(&mut self, path: &RootedPath) -> Result<Option<Meta>> {
        let reply = self.about("SIZE", path).await?;
        if reply.is_unknown_command() {
            let lines = crate::remote::found(self.list(&path.parent()).await)?.unwrap_or_default();
            let own = lines
                .into_iter()
                .find(|line| Some(&line.name) == path.name().as_ref() && line.meta.kind != Kind::Folder);
            let Some(Line { meta, .. }) = own else { return Ok(None) };
            return Ok(Some(self.with_time(path, meta).await?.unwrap_or(meta)));
        }
        if reply.code >= 500 && reply.code != 530 {
            return Ok(None);
        }
        let size = reply.done()?.parse().map_err(|_| reply.refusal())?;
        let meta = Meta::new(Kind::File, Version::new(size, 0));
        Ok(Some(self.with_time(path, meta).await?.unwrap_or(meta)))
    }

    /// With the time that MDTM gives, or with none on a server that lacks it. `None` if the file is gone.
    pub async fn with_time(&mut self, path: &RootedPath, meta: Meta) -> Result<Option<Meta>> {
        let reply = self.about("MDTM", path).await?;
        if reply.is_unknown_command() {
            return Ok(Some(meta));
        }
        if reply.code == 550 {
            return Ok(None);
        }
        let second = listing::second(reply.done()?).ok_or_else(|| reply.refusal())?;
        Ok(Some(Meta { version: Version::at_second(meta.version.size, second), ..meta }))
    }

    async fn is_link(&mut self, path: &RootedPath) -> Result<bool> {
        if self.shared.links.has(path).is_none() {
            // A drop folder cannot be listed.
            self.list(&path.parent()).await.map(drop).or_else(|error| if error.retry { Err(error) } else { Ok(()) })?;
        }
        Ok(self.shared.links.has(path) == Some(true))
    }

    /// Many servers refuse it, and the file is whole all the same.
    pub async fn set_time(&mut self, path: &RootedPath, version: Version) {
        let Some(time) = version.time().filter(|_| self.may_set_times) else { return };
        // vsftpd lacks MFMT, and takes a time in MDTM.
        let verb = format!("{} {}", if self.has("MFMT") { "MFMT" } else { "MDTM" }, time.strftime(listing::TIME));
        self.may_set_times = self.order(&verb, path).await.is_ok();
    }

    pub async fn make_folder(&mut self, folder: &RootedPath) -> Result<()> {
        self.confine(folder).await?;
        if folder.is_root() || self.order("MKD", folder).await.is_ok() || self.order("CWD", folder).await.is_ok() {
            return Ok(());
        }
        Box::pin(self.make_folder(&folder.parent())).await?;
        // Another connection may have made it meanwhile.
        match self.order("MKD", folder).await {
            Err(error) => self.order("CWD", folder).await.map_err(|_| error),
            made => made,
        }
    }

    pub async fn rename(&mut self, from: &RootedPath, to: &RootedPath, replace: bool) -> Result<()> {
        self.confine(&to.parent()).await?;
        let rename = async |own: &mut Self| {
            own.order("RNFR", from).await?;
            own.order("RNTO", to).await
        };
        match rename(self).await {
            Err(error) if error.code == Code::Denied && self.stat(from).await?.is_none() => {
                return Err(error.with_code(Code::Missing));
            }
            Err(error) if error.code == Code::Denied => self.make_folder(&to.parent()).await?,
            done => return done,
        }
        match rename(self).await {
            // Some servers never replace. The old file goes only once this one has shown that it renames.
            Err(error) if error.code == Code::Denied && replace && self.file(to).await?.is_some() => {
                let aside = to.parent().join(&to.name().ok_or(error)?.with_ending("-replaced")?.as_temporary()?);
                self.order("RNFR", to).await?;
                self.order("RNTO", &aside).await?;
                let renamed = rename(self).await;
                let (verb, path) = if renamed.is_ok() {
                    ("DELE", &aside)
                } else {
                    self.order("RNFR", &aside).await.map(|()| ("RNTO", to))?
                };
                self.order(verb, path).await.and(renamed)
            }
            done => done,
        }
    }
}
