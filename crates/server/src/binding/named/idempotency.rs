//! The responses to a session's latest numbered calls, so that a call that is sent again runs only once.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use wshla_api::{Result, exception};

/// Older responses are forgotten past this size. The latest is always kept.
const KEPT_BYTES: usize = 8 << 20;

/// A call's sequence number, and a hash that tells a repeat from another call with the same number.
#[derive(Clone, Copy)]
pub struct CallId {
    sequence: u64,
    hash: u64,
}

impl CallId {
    pub fn new(sequence: u64, call: impl Hash) -> Self {
        Self { sequence, hash: FixedState::default().hash_one(call) }
    }
}

pub struct IdempotencyCache<T> {
    /// Sorted by sequence number, each with its size.
    kept: VecDeque<(CallId, usize, T)>,
    bytes: usize,
    /// The highest number whose response has been forgotten.
    forgotten: Option<u64>,
}

impl<T> Default for IdempotencyCache<T> {
    fn default() -> Self {
        Self { kept: VecDeque::new(), bytes: 0, forgotten: None }
    }
}

impl<T> IdempotencyCache<T> {
    /// `None` if the call is new. It fails for a call so old that its response may have been forgotten, and for one
    /// that has the number of another.
    pub fn get(&self, CallId { sequence, hash }: CallId) -> Result<Option<&T>> {
        if self.forgotten >= Some(sequence) {
            return Err(exception!(
                RtiInternalError,
                "the answer to call {sequence} is no longer kept; it was not run again"
            ));
        }
        match self.kept.binary_search_by_key(&sequence, |(kept, ..)| kept.sequence).map(|index| &self.kept[index]) {
            Ok((kept, _, response)) if kept.hash == hash => Ok(Some(response)),
            Ok(_) => Err(exception!(
                RtiInternalError,
                "another call has had the sequence number {sequence}, so this one was not run; give each call a new number"
            )),
            Err(_) => Ok(None),
        }
    }

    pub fn insert(&mut self, id: CallId, response: T, bytes: usize) {
        while self.bytes + bytes > KEPT_BYTES
            && let Some((oldest, bytes, _)) = self.kept.pop_front()
        {
            (self.forgotten, self.bytes) = (self.forgotten.max(Some(oldest.sequence)), self.bytes - bytes);
        }
        let bytes = bytes + size_of::<(CallId, usize, T)>();
        self.bytes += bytes;
        self.kept.insert(self.kept.partition_point(|(kept, ..)| kept.sequence < id.sequence), (id, bytes, response));
    }
}
