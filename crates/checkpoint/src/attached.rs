//! `#[serde(with = "attached")]`: `Bytes` that a checkpoint refers to, so that another thread can copy them to the disk.
//!
//! Long ones are written as a position among the [attachments](crate::Checkpoint::attachments), and short ones in place.

use std::cell::RefCell;
use std::fmt;

use bytes::Bytes;
use foldhash::HashMap;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Anything shorter is copied sooner than it is attached.
const LEAST_BYTES: usize = 512;

thread_local! {
    static ATTACHMENTS: RefCell<Option<Attachments>> = const { RefCell::new(None) };
}

struct Attachments {
    all: Vec<Bytes>,
    /// By their addresses and lengths.
    positions: HashMap<(usize, usize), usize>,
}

impl Attachments {
    fn add(&mut self, bytes: &Bytes) -> usize {
        *self.positions.entry((bytes.as_ptr().addr(), bytes.len())).or_insert_with(|| {
            self.all.push(bytes.clone());
            self.all.len() - 1
        })
    }
}

/// There are attachments only while this lives.
pub(crate) struct Scope(());

impl Scope {
    pub fn new(all: Vec<Bytes>) -> Self {
        ATTACHMENTS.set(Some(Attachments { all, positions: HashMap::default() }));
        Self(())
    }

    pub fn finish(self) -> Vec<Bytes> {
        ATTACHMENTS.take().map(|attachments| attachments.all).unwrap_or_default()
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        ATTACHMENTS.take();
    }
}

pub fn serialize<S: Serializer>(bytes: &Bytes, serializer: S) -> Result<S::Ok, S::Error> {
    let attach = || ATTACHMENTS.with_borrow_mut(|attachments| Some(attachments.as_mut()?.add(bytes)));
    match (bytes.len() >= LEAST_BYTES).then(attach).flatten() {
        Some(position) => position.serialize(serializer),
        None => serializer.serialize_bytes(bytes),
    }
}

pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Bytes, D::Error> {
    struct Either;

    impl Visitor<'_> for Either {
        type Value = Bytes;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("bytes, or the position of an attachment")
        }

        fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Bytes, E> {
            Ok(Bytes::copy_from_slice(bytes))
        }

        fn visit_u64<E: Error>(self, position: u64) -> Result<Bytes, E> {
            let found =
                ATTACHMENTS.with_borrow(|attachments| attachments.as_ref()?.all.get(position as usize).cloned());
            found.ok_or_else(|| E::custom(format!("there is no attachment {position}")))
        }
    }

    deserializer.deserialize_any(Either)
}

/// `Bytes` that are attached wherever they are, such as in a collection or an `Arc`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Attached(#[serde(with = "self")] pub Bytes);

impl std::ops::Deref for Attached {
    type Target = Bytes;

    #[inline]
    fn deref(&self) -> &Bytes {
        &self.0
    }
}
