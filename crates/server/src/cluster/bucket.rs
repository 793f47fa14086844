//! A key-value bucket of JSON, and this node's cache of it, which outlasts an outage.

use std::collections::BTreeMap;
use std::io;
use std::time::{Duration, Instant};

use async_nats::Client;
use async_nats::connection::State;
use async_nats::jetstream::stream::LastRawMessageErrorKind::NoMessageFound;
use async_nats::jetstream::{kv, stream};
use bytes::Bytes;
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::watch;

use super::failed;
use super::streams::{Size, Streams};

/// How long a reader waits for NATS before it makes do with the cache.
const CATCH_UP_TIMEOUT: Duration = Duration::from_secs(1);
const SIZE: Size = Size { most_bytes: 32 << 20, divisor: 16 };

/// An empty value stands for none, so that deleting is a swap like any other. Every read goes to the stream's leader.
pub struct Bucket {
    client: Client,
    store: kv::Store,
    cache: Mutex<BTreeMap<String, Cached>>,
    /// The last revision that the cache has.
    last_revision: tokio::sync::Mutex<u64>,
    pub changed: watch::Sender<()>,
}

struct Cached {
    revision: u64,
    value: Bytes,
    since: Instant,
}

fn parse<T: DeserializeOwned>(value: &[u8]) -> io::Result<Option<T>> {
    (!value.is_empty()).then(|| serde_json::from_slice(value)).transpose().map_err(failed)
}

impl Bucket {
    /// NATS drops a value at the given age, unless that is zero.
    pub async fn open(streams: &Streams, name: &str, age: Duration) -> io::Result<Self> {
        // The library's own way to make a bucket needs NATS 2.10.
        let stream = stream::Config {
            name: format!("KV_{name}"),
            subjects: vec![format!("$KV.{name}.>")],
            max_messages_per_subject: 1,
            max_age: age,
            duplicate_window: age.min(Duration::from_secs(1)),
            discard: stream::DiscardPolicy::New,
            allow_rollup: true,
            deny_delete: true,
            ..Default::default()
        };
        streams.open(stream, SIZE).await?;
        let store = streams.context.get_key_value(name).await.map_err(failed)?;
        let (cache, last_revision, changed) = Default::default();
        Ok(Self { client: streams.context.client(), store, cache, last_revision, changed })
    }

    pub fn stream(&self) -> &stream::Stream {
        &self.store.stream
    }

    pub fn age(&self) -> Duration {
        self.store.stream.cached_info().config.max_age
    }

    fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// The library would keep a request until NATS is back, when its sender has long been told that it failed.
    pub fn check_connected(&self) -> io::Result<()> {
        self.is_connected().then_some(()).ok_or_else(|| failed("it cannot be reached"))
    }

    /// A key's value now, and the revision to swap it by.
    pub async fn get<T: DeserializeOwned>(&self, key: &str) -> io::Result<(u64, Option<T>)> {
        self.check_connected()?;
        match self.store.stream.get_last_raw_message_by_subject(&format!("{}{key}", self.store.prefix)).await {
            Ok(message) => Ok((message.sequence, parse(&message.payload)?)),
            Err(error) if error.kind() == NoMessageFound => Ok((0, None)),
            Err(cause) => Err(failed(cause)),
        }
    }

    /// Gives the new revision, or `None` if the key no longer has the old one. After an error, either may be so.
    pub async fn swap<T: Serialize>(&self, key: &str, revision: u64, value: Option<&T>) -> io::Result<Option<u64>> {
        self.check_connected()?;
        let value = value.map(serde_json::to_vec).transpose()?.unwrap_or_default();
        let most = self.client.server_info().max_payload;
        if value.len() + 256 > most {
            return Err(failed(format!("a value of {} bytes is over its max_payload of {most}", value.len())));
        }
        match self.store.update(key, value.into(), revision).await {
            Ok(revision) => Ok(Some(revision)),
            Err(error) if error.kind() == kv::UpdateErrorKind::WrongLastRevision => Ok(None),
            Err(cause) => Err(failed(cause)),
        }
    }

    /// Lets `change` edit a value, again and again until no other node has come between. Gives what it last returned.
    pub async fn change<T: Serialize + DeserializeOwned + Clone + PartialEq, R>(
        &self,
        key: &str,
        mut change: impl FnMut(&mut Option<T>) -> R,
    ) -> io::Result<R> {
        loop {
            let (revision, before) = self.get::<T>(key).await?;
            let mut value = before.clone();
            let outcome = change(&mut value);
            if value == before || self.swap(key, revision, value.as_ref()).await?.is_some() {
                return Ok(outcome);
            }
        }
    }

    /// Brings into the cache all that has been written before now.
    pub async fn catch_up(&self) -> io::Result<()> {
        self.read_from(&mut *self.last_revision.lock().await, |key, cached| _ = self.cache.lock().insert(key, cached))
            .await
    }

    /// As [`Self::catch_up`], if NATS answers soon.
    pub async fn try_catch_up(&self) -> io::Result<()> {
        tokio::time::timeout(CATCH_UP_TIMEOUT, self.catch_up()).await.map_err(failed)?
    }

    /// Reads the whole bucket anew.
    pub async fn reload(&self) -> io::Result<()> {
        let (mut last_revision, mut last, mut cache) = (self.last_revision.lock().await, 0, BTreeMap::new());
        self.read_from(&mut last, |key, cached| _ = cache.insert(key, cached)).await?;
        (*self.cache.lock(), *last_revision) = (cache, last);
        self.changed.send_replace(());
        Ok(())
    }

    async fn read_from(&self, last: &mut u64, mut note: impl FnMut(String, Cached)) -> io::Result<()> {
        let (prefix, stream) = (&self.store.prefix, &self.store.stream);
        loop {
            self.check_connected()?;
            let message = match stream.get_first_raw_message_by_subject(format!("{prefix}>"), *last + 1).await {
                Ok(message) => message,
                Err(error) if error.kind() == NoMessageFound => return Ok(()),
                Err(cause) => return Err(failed(cause)),
            };
            *last = message.sequence;
            let cached = Cached { revision: *last, value: message.payload, since: Instant::now() };
            note(message.subject.strip_prefix(prefix).unwrap_or_default().into(), cached);
            self.changed.send_replace(());
        }
    }

    /// Forgets what NATS has dropped by age, and has it forget the keys that were deleted so long ago.
    pub async fn sweep(&self, age_limit: Duration) -> io::Result<()> {
        let is_old = |_: &String, cached: &mut Cached| {
            cached.since.elapsed() > age_limit && (cached.value.is_empty() || !self.age().is_zero())
        };
        let old: Vec<_> = self.cache.lock().extract_if(.., is_old).collect();
        for (key, cached) in old.into_iter().filter(|_| self.age().is_zero()) {
            let purge = self.store.stream.purge().filter(format!("{}{key}", self.store.prefix));
            purge.sequence(cached.revision + 1).await.map_err(failed)?;
        }
        Ok(())
    }

    /// A value from the cache.
    pub fn cached<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let value = self.cache.lock().get(key)?.value.clone();
        parse(&value).ok()?
    }

    /// The cache's values whose keys start with this, each with the rest of its key and the time since it came.
    pub fn all_cached<T: DeserializeOwned>(&self, prefix: &str) -> Vec<(String, T, Duration)> {
        let below = |(key, cached): (&String, &Cached)| {
            Some((key.strip_prefix(prefix)?.to_owned(), cached.value.clone(), cached.since.elapsed()))
        };
        let all: Vec<_> = self.cache.lock().range(prefix.to_owned()..).map_while(below).collect();
        all.into_iter().filter_map(|(key, value, age)| Some((key, parse(&value).ok()??, age))).collect()
    }

    /// Takes out of the cache a value that NATS has dropped.
    pub fn forget(&self, key: &str) {
        self.cache.lock().remove(key);
    }
}
