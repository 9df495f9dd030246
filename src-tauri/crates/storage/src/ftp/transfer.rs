//! The commands that open a data connection.

use bytes::{Bytes, BytesMut};
use filewright_base::{Code, Error, Result};
use futures::{Stream, stream};
use suppaftp::tokio::{AsyncRustlsStream, TransferStream};
use suppaftp::{FtpError, Mode, Status};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::connection::{Connection, in_time};
use super::listing::{self, Line};
use super::pool::Lease;
use crate::content::CHUNK_BYTES;
use crate::{Content, RootedPath, path};

const MOST_LISTING_BYTES: usize = 512 << 20;

type Data = TransferStream<AsyncRustlsStream>;

/// Empty at the end.
async fn next_chunk(data: &mut Data, most: usize) -> Result<Bytes> {
    let mut chunk = BytesMut::with_capacity(most);
    while chunk.len() < most {
        let read = in_time(async {
            match data.read_buf(&mut chunk).await {
                // Many servers close without ending TLS. Their last reply tells whether all was sent.
                Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Ok(0),
                read => read.map_err(FtpError::ConnectionError),
            }
        });
        if read.await? == 0 {
            break;
        }
    }
    Ok(chunk.freeze())
}

impl Connection {
    async fn open(&mut self, verb: &str, path: Option<&RootedPath>) -> Result<Data> {
        let command = path.map_or_else(|| verb.to_owned(), |path| self.command(verb, path));
        match self.open_once(verb, &command).await {
            // Some servers know only the newer way to name a data port.
            Err(error) if error.code == Code::Unsupported && self.has("EPSV") => {
                self.stream.set_mode(Mode::ExtendedPassive);
                self.open_once(verb, &command).await
            }
            opened => opened,
        }
    }

    async fn open_once(&mut self, verb: &str, command: &str) -> Result<Data> {
        self.is_ready = false;
        let stream = &mut self.stream;
        let opened = in_time(async {
            match (verb, command.get(verb.len() + 1..)) {
                ("STOR", Some(path)) => stream.put_with_stream(path).await,
                ("APPE", Some(path)) => stream.append_with_stream(path).await,
                _ => Ok(stream.custom_data_command(command, &[Status::AboutToSend, Status::AlreadyOpen]).await?.1),
            }
        });
        let opened = opened.await;
        self.is_ready = opened.as_ref().is_err_and(|error| !error.retry);
        opened
    }

    async fn finish(&mut self, data: Data) -> Result<()> {
        in_time(data.finish()).await?;
        self.is_ready = true;
        Ok(())
    }

    pub async fn list(&mut self, folder: &RootedPath) -> Result<Vec<Line>> {
        let began = std::time::Instant::now();
        let listed = self.list_afresh(folder).await;
        if !listed.as_ref().is_err_and(|error| error.retry) {
            self.shared.links.note(folder, listed.as_deref().unwrap_or_default(), began.elapsed());
        }
        listed
    }

    /// The folder is entered first, since servers read patterns and options in the argument of LIST.
    async fn list_afresh(&mut self, folder: &RootedPath) -> Result<Vec<Line>> {
        self.confine(folder).await?;
        self.order("CWD", folder)
            .await
            .map_err(|error| if error.retry { error } else { error.with_code(Code::Missing) })?;
        if self.has("MLST") {
            return listing::read(&self.lines("MLSD").await?, listing::facts);
        }
        // A server that takes `-a` for a name refuses it, or lists nothing.
        let text = match self.lines("LIST -a").await {
            Ok(text) if !text.trim().is_empty() => text,
            Err(error) if error.retry => return Err(error),
            _ => self.lines("LIST").await?,
        };
        listing::read(&text, listing::columns)
    }

    async fn lines(&mut self, command: &str) -> Result<String> {
        let (mut data, mut bytes) = (self.open(command, None).await?, Vec::new());
        while let chunk = next_chunk(&mut data, 64 << 10).await?
            && !chunk.is_empty()
        {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MOST_LISTING_BYTES {
                return Err(Error::failed(format!("the listing is over the limit of {} MB", MOST_LISTING_BYTES >> 20)));
            }
        }
        self.finish(data).await.map(|()| path::to_text(&bytes))
    }

    pub async fn upload(&mut self, verb: &str, path: &RootedPath, mut content: Content) -> Result<()> {
        self.confine(&path.parent()).await?;
        let mut data = match self.open(verb, Some(path)).await {
            Err(error) if error.code == Code::Denied => {
                self.make_folder(&path.parent()).await?;
                self.open(verb, Some(path)).await?
            }
            opened => opened?,
        };
        while let Some(chunk) = content.next().await? {
            for piece in chunk.chunks(256 << 10) {
                if let Err(error) =
                    in_time(async { data.write_all(piece).await.map_err(FtpError::ConnectionError) }).await
                {
                    // A server that is full hangs up on the data, and says why on the control connection.
                    let said = tokio::time::timeout(std::time::Duration::from_secs(2), self.reason(data)).await;
                    return Err(said.ok().flatten().unwrap_or(error));
                }
            }
        }
        self.finish(data).await
    }

    async fn reason(&mut self, data: Data) -> Option<Error> {
        in_time(data.finish()).await.err().filter(|error| !error.retry)
    }
}

impl Lease {
    /// The connection is free again once the last chunk has been taken.
    pub async fn download(mut self, path: &RootedPath) -> Result<impl Stream<Item = Result<Bytes>> + use<>> {
        self.confine(&path.parent()).await?;
        let data = match self.open("RETR", Some(path)).await {
            Err(error) if error.code == Code::Denied && self.file(path).await?.is_none() => {
                Err(error.with_code(Code::Missing))
            }
            opened => opened,
        };
        Ok(stream::try_unfold((self, data?, 64 << 10), async |(mut lease, mut data, most)| {
            match next_chunk(&mut data, most).await? {
                end if end.is_empty() => lease.finish(data).await.map(|()| None),
                chunk => Ok(Some((chunk, (lease, data, CHUNK_BYTES as usize)))),
            }
        }))
    }
}
