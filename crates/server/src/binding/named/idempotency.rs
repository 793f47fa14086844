//! The responses to a session's latest numbered calls, so that a call that is sent again runs only once.

use std::collections::VecDeque;

use wshla_api::{Result, exception};

/// Older responses are forgotten past this size. The latest is always kept.
const KEPT_BYTES: usize = 8 << 20;

pub struct IdempotencyCache<T> {
    /// Sorted by sequence number, each with its size.
    kept: VecDeque<(u64, usize, T)>,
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
    /// `None` if the call is new. It fails for a call so old that its response may have been forgotten.
    pub fn get(&self, sequence: u64) -> Result<Option<&T>> {
        if self.forgotten >= Some(sequence) {
            return Err(exception!(
                RtiInternalError,
                "the answer to call {sequence} is no longer kept; it was not run again"
            ));
        }
        Ok(self.kept.binary_search_by_key(&sequence, |(kept, ..)| *kept).ok().map(|index| &self.kept[index].2))
    }

    pub fn insert(&mut self, sequence: u64, response: T, bytes: usize) {
        while self.bytes + bytes > KEPT_BYTES
            && let Some((oldest, bytes, _)) = self.kept.pop_front()
        {
            (self.forgotten, self.bytes) = (self.forgotten.max(Some(oldest)), self.bytes - bytes);
        }
        let bytes = bytes + size_of::<(u64, usize, T)>();
        self.bytes += bytes;
        self.kept.insert(self.kept.partition_point(|(kept, ..)| *kept < sequence), (sequence, bytes, response));
    }
}
