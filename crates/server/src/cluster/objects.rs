//! Objects of any size, in the format of a NATS object store: chunks, and then a message that describes them.
//!
//! The library's own store reads from any replica, which may be dead or lack the last write. Here every read goes to the
//! stream's leader, however the stream is configured.

use std::io;

use async_nats::jetstream::object_store::{ObjectInfo, ObjectOptions};
use async_nats::jetstream::response::Response;
use async_nats::jetstream::stream::LastRawMessageErrorKind::NoMessageFound;
use async_nats::jetstream::{Context, stream};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use bytes::Bytes;
use serde::de::IgnoredAny;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::failed;
use super::streams::{Size, Streams};
use crate::storage::random_hex;

const BUCKET: &str = "wshla-objects";
const CHUNK_BYTES: usize = 128 << 10;
const SIZE: Size = Size { most_bytes: 8 << 30, divisor: 2 };

pub struct Objects {
    context: Context,
    pub stream: stream::Stream,
}

fn info_subject(name: &str) -> String {
    format!("$O.{BUCKET}.M.{}", URL_SAFE.encode(name))
}

fn chunk_subject(id: &str) -> String {
    format!("$O.{BUCKET}.C.{id}")
}

fn digest(content: &[u8]) -> Option<String> {
    Some(format!("SHA-256={}", URL_SAFE.encode(Sha256::digest(content))))
}

impl Objects {
    pub async fn open(streams: &Streams) -> io::Result<Self> {
        let config = stream::Config {
            name: format!("OBJ_{BUCKET}"),
            subjects: vec![chunk_subject(">"), format!("$O.{BUCKET}.M.>")],
            discard: stream::DiscardPolicy::New,
            allow_rollup: true,
            ..Default::default()
        };
        Ok(Self { stream: streams.open(config, SIZE).await?, context: streams.context.clone() })
    }

    /// Gives the new object's name.
    pub async fn put(&self, content: &[u8]) -> io::Result<String> {
        let name = random_hex::<16>()?;
        let written = self.write(&name, content).await;
        if written.is_err() {
            // In a stream that is full, the chunks would leave no room for any other object.
            _ = self.delete_all(&chunk_subject(&name)).await;
        }
        written.map(|()| name)
    }

    async fn write(&self, name: &str, content: &[u8]) -> io::Result<()> {
        // The leader sends a chunk back as base64, which must fit in a message too.
        let chunk_bytes = CHUNK_BYTES.min(self.context.client().server_info().max_payload / 2).max(1);
        for chunk in content.chunks(chunk_bytes) {
            self.publish(chunk_subject(name), Bytes::copy_from_slice(chunk)).await?;
        }
        let info = ObjectInfo {
            name: name.into(),
            bucket: BUCKET.into(),
            nuid: name.into(),
            size: content.len(),
            chunks: content.len().div_ceil(chunk_bytes),
            digest: digest(content),
            options: Some(ObjectOptions { link: None, max_chunk_size: Some(chunk_bytes) }),
            modified: Some(async_nats::datetime::now()),
            description: None,
            metadata: Default::default(),
            headers: None,
            deleted: false,
        };
        self.publish(info_subject(name), serde_json::to_vec(&info)?.into()).await
    }

    async fn publish(&self, subject: String, payload: Bytes) -> io::Result<()> {
        self.context.publish(subject, payload).await.map_err(failed)?.await.map(drop).map_err(failed)
    }

    async fn info(&self, name: &str) -> io::Result<ObjectInfo> {
        let message = self.stream.get_last_raw_message_by_subject(&info_subject(name)).await.map_err(failed)?;
        serde_json::from_slice(&message.payload).map_err(failed)
    }

    pub async fn get(&self, name: &str) -> io::Result<Vec<u8>> {
        let info = self.info(name).await?;
        let (subject, mut content, mut last) = (chunk_subject(&info.nuid), Vec::new(), 0);
        for _ in 0..info.chunks {
            let chunk = self.stream.get_first_raw_message_by_subject(&subject, last + 1).await.map_err(failed)?;
            content.extend_from_slice(&chunk.payload);
            last = chunk.sequence;
        }
        match digest(&content) == info.digest {
            true => Ok(content),
            false => Err(failed(format!("the object {name} is damaged"))),
        }
    }

    pub async fn remove(&self, name: &str) -> io::Result<()> {
        self.delete_all(&chunk_subject(&self.info(name).await?.nuid)).await?;
        self.delete_all(&info_subject(name)).await
    }

    /// A purge would be quicker, but NATS 2.9 goes on counting purged bytes against the account's storage.
    async fn delete_all(&self, subject: &str) -> io::Result<()> {
        let mut last = 0;
        loop {
            last = match self.stream.get_first_raw_message_by_subject(subject, last + 1).await {
                Ok(message) => message.sequence,
                Err(error) if error.kind() == NoMessageFound => return Ok(()),
                Err(cause) => return Err(failed(cause)),
            };
            let request = json!({ "seq": last, "no_erase": true });
            let response = self.context.request(format!("STREAM.MSG.DELETE.OBJ_{BUCKET}"), &request).await;
            if let Response::<IgnoredAny>::Err { error } = response.map_err(failed)? {
                return Err(failed(error));
            }
        }
    }
}
