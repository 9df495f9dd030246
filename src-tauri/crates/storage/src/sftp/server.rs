//! A session and the root on its server: the requests about names, held under that root.

use std::sync::Arc;

use bytes::Bytes;
use filewright_base::{Code, Error, Result, Secrets};

use super::session::Session;
use super::wire::{NO_ATTRIBUTES, Outgoing, kind};
use super::{SftpLocation, connect};
use crate::remote::{Confined, connect_in_time, found, is_under, leaves_root};
use crate::{Kind, Meta, RootedPath, Stage, Trial};

pub struct Server {
    pub session: Session,
    /// The root's real path, without a last `/`.
    root: Vec<u8>,
    confined: Confined,
}

impl Server {
    pub async fn connect(location: &SftpLocation, secrets: Arc<dyn Secrets>, trial: &mut Trial) -> Result<Self> {
        let connect = async {
            let mut session = Session::start(connect::connect(location, secrets, trial).await?.into()).await?;
            trial.stages.push(Stage::List);
            let exists = session.call(Outgoing::new(kind::STAT).bytes(location.root.as_bytes()), kind::ATTRS);
            let (limits, root, exists) =
                tokio::join!(session.ask_limits(), real_path(&session, location.root.as_bytes()), exists);
            (session.read_bytes, session.write_bytes) = limits.unwrap_or((session.read_bytes, session.write_bytes));
            let root = match (location.root.as_str(), exists) {
                ("/", _) => Ok(Bytes::new()),
                (_, Err(error)) if error.code == Code::Missing => Err(error),
                _ => root,
            };
            let root = root.map_err(|error| {
                error.during(format!("the root {} cannot be opened", location.root)).with_code(Code::Unreachable)
            })?;
            Ok(Self { root: root.strip_suffix(b"/").unwrap_or(&root).to_vec(), session, confined: Confined::default() })
        };
        connect_in_time(&location.host, location.port, connect).await
    }

    /// One more channel to the same server, with a window of its own.
    pub async fn sibling(&self) -> Result<Self> {
        let mut session = Session::start(self.session.connection.clone()).await?;
        session.write_bytes = self.session.write_bytes;
        Ok(Self { session, root: self.root.clone(), confined: Confined::default() })
    }

    pub fn full(&self, path: &RootedPath) -> Vec<u8> {
        [&self.root, &b"/"[..], &path.relative_bytes()].concat()
    }

    pub fn about(&self, kind: u8, path: &RootedPath) -> Outgoing {
        Outgoing::new(kind).bytes(&self.full(path))
    }

    /// Fails if a link takes `path`, or the part of it that exists, out of the root.
    pub async fn confine(&self, path: &RootedPath) -> Result<()> {
        if self.root.is_empty() || self.confined.holds(path) {
            return Ok(());
        }
        match real_path(&self.session, &self.full(path)).await {
            Ok(real) if is_under(&real, &self.root) => {}
            Ok(_) => return Err(leaves_root()),
            Err(error) if error.code == Code::Missing => Box::pin(self.confine(&path.parent())).await?,
            Err(error) => return Err(error),
        }
        self.confined.add(path);
        Ok(())
    }

    pub async fn stat(&self, path: &RootedPath) -> Result<Option<Meta>> {
        let folder = path.parent();
        let ((), own) = tokio::try_join!(self.confine(&folder), self.attributes(kind::LSTAT, path))?;
        if !own.is_some_and(|own| own.is_link) {
            return Ok(own);
        }
        match tokio::try_join!(self.confine(path), self.attributes(kind::STAT, path)) {
            Ok(((), Some(target))) => Ok(Some(Meta { is_link: true, ..target })),
            Err(error) if error.retry => Err(error),
            _ => Ok(own),
        }
    }

    async fn attributes(&self, request: u8, path: &RootedPath) -> Result<Option<Meta>> {
        let Some(mut reply) = found(self.session.call(self.about(request, path), kind::ATTRS).await)? else {
            return Ok(None);
        };
        reply
            .attributes()?
            .map(Some)
            .ok_or_else(|| Error::failed("the server does not say whether it is a file or a folder"))
    }

    pub async fn make_folder(&self, folder: &RootedPath) -> Result<()> {
        let make = || self.session.order(self.about(kind::MKDIR, folder).u32(NO_ATTRIBUTES));
        let made = match make().await {
            Err(error) if error.code == Code::Missing && !folder.is_root() => {
                Box::pin(self.make_folder(&folder.parent())).await?;
                make().await
            }
            made => made,
        };
        // "It exists" has no code of its own.
        let Err(error) = made else { return Ok(()) };
        match self.stat(folder).await?.map(|meta| meta.kind) {
            Some(Kind::Folder) => Ok(()),
            Some(_) => Err(Error::failed(format!("{folder} is a file, and not a folder"))),
            None => Err(error),
        }
    }

    /// Makes the folders above `path` if `work` misses them.
    pub async fn in_folders<T, F: Future<Output = Result<T>>>(
        &self,
        path: &RootedPath,
        work: impl Fn() -> F,
    ) -> Result<T> {
        self.confine(&path.parent()).await?;
        match work().await {
            Err(error) if error.code == Code::Missing => self.make_folder(&path.parent()).await?,
            done => return done,
        }
        work().await
    }

    pub async fn remove(&self, request: u8, path: &RootedPath) -> Result<()> {
        self.confine(&path.parent()).await?;
        found(self.session.order(self.about(request, path)).await).map(drop)
    }

    pub async fn rename(&self, from: &RootedPath, to: &RootedPath, replace: bool) -> Result<()> {
        let rename = |request: Outgoing| self.session.order(request.bytes(&self.full(from)).bytes(&self.full(to)));
        self.confine(&from.parent()).await?;
        if replace {
            self.confine(&to.parent()).await?;
            if let Some(request) = self.session.extension("posix-rename@openssh.com")
                && rename(request).await.is_ok()
            {
                return Ok(());
            }
            // The old file goes only when it is what stands in the way.
            match Box::pin(self.rename(from, to, false)).await {
                Err(error) if error.code == Code::Exists && self.stat(from).await?.is_some() => {
                    self.remove(kind::REMOVE, to).await?
                }
                done => return done,
            }
        }
        match self.in_folders(to, || rename(Outgoing::new(kind::RENAME))).await {
            // One code stands for a target that exists, for another file system, and more.
            Err(error) if error.code == Code::Failed => {
                Err(error.with_code(if self.stat(to).await?.is_some() { Code::Exists } else { Code::Unsupported }))
            }
            done => done,
        }
    }
}

async fn real_path(session: &Session, path: &[u8]) -> Result<Bytes> {
    let mut names = session.call(Outgoing::new(kind::REALPATH).bytes(path), kind::NAME).await?;
    names.u32().and_then(|_count| names.bytes())
}
