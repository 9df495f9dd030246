//! A file goes up in one request, or in parts that become a file only at the end.

use filewright_base::{Error, Result};
use futures::TryStreamExt;
use futures::stream::FuturesUnordered;
use object_store::path::Path;
use object_store::{MultipartUpload, ObjectStoreExt, PutMode, PutPayloadMut};

use super::{Cloud, INSIDE_IS_FASTER, in_time};
use crate::{Content, remote};

const PART_BYTES: u64 = 8 << 20;
/// The services take 10,000.
const MOST_PARTS: u64 = 9_000;
const PARTS_IN_FLIGHT: usize = 4;

impl Cloud {
    /// Gives the new ETag.
    pub(super) async fn upload(&self, key: &Path, content: Content, mode: PutMode) -> Result<Option<String>> {
        let size = content.version.size;
        if size <= PART_BYTES || matches!(mode, PutMode::Update(_)) {
            let bytes = content.into_bytes().await?;
            let (bucket, _turn) = self.turn().await?;
            return Ok(in_time(size, bucket.put_opts(key, bytes.into(), mode.into())).await?.e_tag);
        }
        let content = content.detached().await?;
        let mut upload = {
            let (bucket, _turn) = self.turn().await?;
            in_time(0, bucket.put_multipart(key)).await?
        };
        let whole = async {
            self.send_parts(&mut *upload, content).await?;
            // The last request cannot refuse to replace, so the name is looked at just before it.
            if mode == PutMode::Create && self.head(key).await?.is_some() {
                return Err(remote::taken());
            }
            let _turn = self.turn().await?;
            Ok(in_time(size / INSIDE_IS_FASTER, upload.complete()).await?.e_tag)
        };
        let result = whole.await;
        if result.is_err() {
            let _ = in_time(0, upload.abort()).await;
        }
        result
    }

    async fn send_parts(&self, upload: &mut dyn MultipartUpload, mut content: Content) -> Result<()> {
        let part_bytes = PART_BYTES.max(content.version.size / MOST_PARTS) as usize;
        let (mut sending, mut part, mut rest) =
            (FuturesUnordered::new(), PutPayloadMut::new(), Some(bytes::Bytes::new()));
        while let Some(mut chunk) = rest {
            // Some services want all parts but the last to be of one size.
            part.push(chunk.split_to(chunk.len().min(part_bytes - part.content_length())));
            rest = if chunk.is_empty() { content.next().await? } else { Some(chunk) };
            if part.content_length() == part_bytes || rest.is_none() && !part.is_empty() {
                while sending.len() >= PARTS_IN_FLIGHT {
                    sending.try_next().await?;
                }
                let (turn, sent) = (self.turn().await?.1, upload.put_part(std::mem::take(&mut part).freeze()));
                let task = tokio::spawn(async move { (in_time(part_bytes as u64, sent).await, turn).0 });
                sending.push(async { task.await.map_err(Error::from)? });
            }
        }
        sending.try_collect().await
    }
}
