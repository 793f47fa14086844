//! How far a federate has got through its numbered callbacks.
//!
//! A callback is *queued*, then *sent*. Once it is *taken*, it no longer counts toward the backlog. Once it is *seen*,
//! the RTI holds the federate to it. An acknowledgement says both.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wshla_rti::CallbackSeq;

/// The size of the backlog is known to within this many bytes.
const MARK_INTERVAL: u64 = 4 << 10;

#[derive(Default, Serialize, Deserialize)]
pub struct Acknowledgements {
    pub last_queued: u64,
    /// The number of the last callback that is taken or seen.
    pub last_taken: u64,
    queued_bytes: u64,
    pub taken_bytes: u64,
    /// For some callbacks, the number and the value of `queued_bytes` after it.
    marks: VecDeque<(u64, u64)>,
    marked_bytes: u64,
    /// For each unseen callback that the RTI asks about, its number here and the RTI's.
    unseen: VecDeque<(u64, CallbackSeq)>,
    pub last_sent_seq: CallbackSeq,
    pub last_seen_seq: CallbackSeq,
}

impl Acknowledgements {
    /// The size of the callbacks that the federate has not taken.
    #[inline]
    pub fn backlog_bytes(&self) -> usize {
        (self.queued_bytes - self.taken_bytes) as usize
    }

    #[inline]
    pub fn queued(&mut self, number: u64, bytes: usize, seq: Option<CallbackSeq>) {
        self.last_queued = number;
        self.queued_bytes += bytes as u64;
        if self.queued_bytes - self.marked_bytes >= MARK_INTERVAL {
            self.marked_bytes = self.queued_bytes;
            self.marks.push_back((number, self.queued_bytes));
        }
        if let Some(seq) = seq {
            self.unseen.push_back((number, seq));
        }
    }

    #[inline]
    pub fn sent(&mut self, up_to: u64) {
        if let Some(index) = self.unseen.partition_point(|(number, _)| *number <= up_to).checked_sub(1) {
            self.last_sent_seq = self.last_sent_seq.max(self.unseen[index].1);
        }
    }

    #[inline]
    pub fn taken(&mut self, up_to: u64) {
        self.last_taken = self.last_taken.max(up_to);
        while let Some((_, bytes)) = self.marks.pop_front_if(|(number, _)| *number <= up_to) {
            self.taken_bytes = bytes;
        }
        if up_to >= self.last_queued {
            self.taken_bytes = self.queued_bytes;
        }
    }

    #[inline]
    pub fn seen(&mut self, up_to: u64) {
        self.last_taken = self.last_taken.max(up_to);
        while let Some((_, seq)) = self.unseen.pop_front_if(|(number, _)| *number <= up_to) {
            self.last_seen_seq = seq;
        }
    }

    /// For a new membership, in which the numbers of the last federation's RTI mean nothing.
    pub fn forget_seqs(&mut self) {
        (self.unseen, self.last_sent_seq, self.last_seen_seq) = Default::default();
    }
}
