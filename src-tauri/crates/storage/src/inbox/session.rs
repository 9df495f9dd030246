//! One SFTP channel. A thread of its own answers the requests in order.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Arc, mpsc};

use bytes::BytesMut;
use filewright_base::{Code, Error, Result};
use russh::server::Msg;
use russh::{Channel, ChannelMsg};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use super::Deed;
use super::folder::{Folder, confine, resolve};
use super::upload::Upload;
use crate::sftp::wire::{Attributes, Incoming, Outgoing, PROTOCOL, WRITE, kind, status};
use crate::{Entry, Kind, Meta, RootedPath};

const MOST_CHUNK_BYTES: u32 = 255 << 10;
const MOST_WAITING_BYTES: usize = 8 << 20;
const MOST_HANDLES: usize = 64;
const NAMES_IN_ANSWER: usize = 100;

pub async fn serve(channel: Channel<Msg>, folder: Arc<Folder>) {
    let ((mut reader, writer), (queue, queued)) = (channel.split(), mpsc::channel::<(bytes::Bytes, _)>());
    let (runtime, room) = (Handle::current(), Arc::new(Semaphore::new(MOST_WAITING_BYTES)));
    let answer_all = move || {
        let _entered = runtime.enter();
        let (mut session, mut buffer) = (Session { folder, handles: HashMap::new(), opened: 0 }, BytesMut::new());
        'channel: for (bytes, _room) in queued {
            buffer.extend_from_slice(&bytes);
            while let Some(request) = Incoming::take(&mut buffer).transpose() {
                let sent =
                    request.map(|(id, request)| runtime.block_on(writer.data_bytes(session.answer(id, request))));
                if !matches!(sent, Ok(Ok(()))) {
                    break 'channel;
                }
            }
        }
        drop(session);
        let _ =
            runtime.block_on(async { writer.exit_status(0).await.and(writer.eof().await).and(writer.close().await) });
    };
    let _ = std::thread::Builder::new().name("inbox".to_owned()).spawn(answer_all);
    // Requests are taken while an answer waits for the client's window, since its growth comes behind them.
    while let Some(message) = reader.wait().await {
        match message {
            ChannelMsg::Data { data } => {
                let taken = room.clone().acquire_many_owned(data.len().max(64) as u32).await;
                if queue.send((data, taken)).is_err() {
                    break;
                }
            }
            ChannelMsg::Eof | ChannelMsg::Close => break,
            _ => {}
        }
    }
}

enum Open {
    Download(File, Meta),
    Upload(Box<Upload>),
    Listing(std::vec::IntoIter<Entry>),
}

struct Session {
    folder: Arc<Folder>,
    handles: HashMap<Vec<u8>, Open>,
    opened: u64,
}

fn unsupported<T>() -> Result<T> {
    Err(Error::new(Code::Unsupported, "the server does not support that"))
}

impl Session {
    fn answer(&mut self, id: u32, request: Incoming) -> bytes::Bytes {
        self.folder.reception.note_activity();
        if request.kind == kind::INIT {
            let offer = |version: Outgoing, name: &str| version.bytes(name.as_bytes()).bytes(b"1");
            return ["posix-rename@openssh.com", "limits@openssh.com"]
                .into_iter()
                .fold(Outgoing::new(kind::VERSION), offer)
                .finish(PROTOCOL);
        }
        self.perform(request).unwrap_or_else(|error| Outgoing::failure(&error)).finish(id)
    }

    fn perform(&mut self, mut request: Incoming) -> Result<Outgoing> {
        let (folder, subject) = (self.folder.clone(), request.bytes()?);
        let path = || confine(&subject);
        match request.kind {
            kind::REALPATH => {
                let real = [b"/", &*resolve(&subject)?.0.relative_bytes()].concat();
                return Ok(Outgoing::new(kind::NAME).u32(1).bytes(&real).bytes(&real).u32(0));
            }
            kind::STAT | kind::LSTAT => {
                let path = path()?;
                let meta = self.upload_to(&path).map_or_else(|| folder.stat_as_shown(&path), |upload| upload.meta())?;
                return Ok(Outgoing::new(kind::ATTRS).attributes(meta));
            }
            kind::OPEN => return self.open(path()?, request.u32()?),
            kind::OPENDIR => return self.keep(|| Ok(Open::Listing(folder.list(&path()?)?.into_iter()))),
            kind::READ | kind::WRITE | kind::FSTAT | kind::FSETSTAT | kind::READDIR => {
                return self.on_handle(&subject, request);
            }
            kind::CLOSE => match self.handles.remove(&*subject).ok_or_else(|| Error::failed("that is not open"))? {
                Open::Upload(upload) => upload.close(&folder)?,
                Open::Download(..) | Open::Listing(_) => {}
            },
            kind::SETSTAT => self.set(&path()?, request.fields()?)?,
            kind::MKDIR => folder.make_folder(&path()?)?,
            kind::RMDIR => folder.remove(&path()?, Kind::Folder)?,
            kind::REMOVE => folder.remove(&path()?, Kind::File)?,
            kind::RENAME => folder.rename(&path()?, &confine(&request.bytes()?)?, false)?,
            kind::EXTENDED if subject == "posix-rename@openssh.com" => {
                folder.rename(&confine(&request.bytes()?)?, &confine(&request.bytes()?)?, true)?
            }
            kind::EXTENDED if subject == "limits@openssh.com" => {
                let chunk = u64::from(MOST_CHUNK_BYTES);
                return Ok(Outgoing::new(kind::EXTENDED_REPLY)
                    .u64(chunk + 1024)
                    .u64(chunk)
                    .u64(chunk)
                    .u64(MOST_HANDLES as u64));
            }
            _ => return unsupported(),
        }
        Ok(Outgoing::status(status::OK, ""))
    }

    fn upload_to(&mut self, path: &RootedPath) -> Option<&mut Upload> {
        self.handles.values_mut().find_map(|open| match open {
            Open::Upload(upload) if upload.path == *path => Some(&mut **upload),
            _ => None,
        })
    }

    fn open(&mut self, path: RootedPath, flags: u32) -> Result<Outgoing> {
        let folder = self.folder.clone();
        if flags & WRITE == 0 {
            return self.keep(|| {
                let (file, meta) = folder.open(&path)?;
                folder.tell(Deed::Downloading, &path, meta).map(|()| Open::Download(file, folder.as_shown(&path, meta)))
            });
        }
        if self.upload_to(&path).is_some() {
            return Err(Error::failed("that file is being uploaded already"));
        }
        self.keep(|| Ok(Open::Upload(Box::new(Upload::begin(&folder, path, flags)?))))
    }

    fn keep(&mut self, open: impl FnOnce() -> Result<Open>) -> Result<Outgoing> {
        if self.handles.len() >= MOST_HANDLES {
            return Err(Error::failed(format!("the limit is {MOST_HANDLES} open files")));
        }
        self.opened += 1;
        self.handles.insert(self.opened.to_be_bytes().into(), open()?);
        Ok(Outgoing::new(kind::HANDLE).bytes(&self.opened.to_be_bytes()))
    }

    fn on_handle(&mut self, handle: &[u8], mut request: Incoming) -> Result<Outgoing> {
        let (done, end) = (|()| Outgoing::status(status::OK, ""), || Outgoing::status(status::END, ""));
        match (request.kind, self.handles.get_mut(handle).ok_or_else(|| Error::failed("that is not open"))?) {
            (kind::WRITE, Open::Upload(upload)) => upload.write(request.u64()?, &request.bytes()?).map(done),
            (kind::FSETSTAT, Open::Upload(upload)) => upload.set(request.fields()?).map(done),
            (kind::FSTAT, Open::Upload(upload)) => Ok(Outgoing::new(kind::ATTRS).attributes(upload.meta()?)),
            (kind::FSTAT, Open::Download(_, meta)) => Ok(Outgoing::new(kind::ATTRS).attributes(*meta)),
            (kind::READ, Open::Download(file, _)) => {
                file.seek(SeekFrom::Start(request.u64()?))?;
                let length = request.u32()?.min(MOST_CHUNK_BYTES);
                let mut bytes = Vec::with_capacity(length as usize);
                file.take(length.into()).read_to_end(&mut bytes)?;
                Ok(if bytes.is_empty() { end() } else { Outgoing::new(kind::DATA).bytes(&bytes) })
            }
            (kind::READDIR, Open::Listing(entries)) => {
                let count = entries.len().min(NAMES_IN_ANSWER);
                let names = entries.take(count).fold(Outgoing::new(kind::NAME).u32(count as u32), Outgoing::entry);
                Ok(if count == 0 { end() } else { names })
            }
            _ => unsupported(),
        }
    }

    fn set(&mut self, path: &RootedPath, attributes: Attributes) -> Result<()> {
        if let Some(upload) = self.upload_to(path) {
            return upload.set(attributes);
        }
        match (self.folder.stat(path)?, attributes) {
            (meta, Attributes { size: Some(size), .. }) if size != meta.version.size => unsupported(),
            (meta, Attributes { modified: Some(second), .. }) if meta.kind == Kind::File => {
                self.folder.tell(Deed::Dating(second), path, meta)
            }
            _ => Ok(()),
        }
    }
}
