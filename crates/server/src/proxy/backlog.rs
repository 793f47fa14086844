//! How far a federate has come through its numbered callbacks.

use std::collections::VecDeque;

use wshla_rti::CallbackSeq;

/// The size of the backlog is known to within this many bytes.
const STRIDE: u64 = 4 << 10;

#[derive(Default)]
pub struct Backlog {
    /// The number of the latest callback.
    pub last: u64,
    /// That of the latest that the federate has taken or seen.
    pub passed: u64,
    posted_bytes: u64,
    taken_bytes: u64,
    /// `posted_bytes` as it was after some of the callbacks.
    marks: VecDeque<(u64, u64)>,
    marked_bytes: u64,
    /// The receipts that have not been seen, by the number of their callback.
    receipts: VecDeque<(u64, CallbackSeq)>,
    pub offered: CallbackSeq,
    pub seen: CallbackSeq,
}

impl Backlog {
    /// The size of the callbacks that the federate has not taken.
    #[inline]
    pub fn bytes(&self) -> usize {
        (self.posted_bytes - self.taken_bytes) as usize
    }

    #[inline]
    pub fn post(&mut self, number: u64, bytes: usize, receipt: Option<CallbackSeq>) {
        self.last = number;
        self.posted_bytes += bytes as u64;
        if self.posted_bytes - self.marked_bytes >= STRIDE {
            self.marked_bytes = self.posted_bytes;
            self.marks.push_back((number, self.posted_bytes));
        }
        if let Some(receipt) = receipt {
            self.receipts.push_back((number, receipt));
        }
    }

    /// The callbacks up to this number are on their way, so the federate may have seen them.
    #[inline]
    pub fn offer(&mut self, number: u64) {
        if let Some(index) = self.receipts.partition_point(|(posted, _)| *posted <= number).checked_sub(1) {
            self.offered = self.offered.max(self.receipts[index].1);
        }
    }

    /// The callbacks up to this number no longer count toward the backlog.
    #[inline]
    pub fn take(&mut self, number: u64) {
        self.passed = self.passed.max(number);
        while let Some((_, bytes)) = self.marks.pop_front_if(|(posted, _)| *posted <= number) {
            self.taken_bytes = bytes;
        }
        if number >= self.last {
            self.taken_bytes = self.posted_bytes;
        }
    }

    /// The federate has surely seen the callbacks up to this number.
    #[inline]
    pub fn see(&mut self, number: u64) {
        self.passed = self.passed.max(number);
        while let Some((_, receipt)) = self.receipts.pop_front_if(|(posted, _)| *posted <= number) {
            self.seen = receipt;
        }
    }

    /// Receipts mean nothing in another federation.
    pub fn forget_receipts(&mut self) {
        (self.receipts, self.offered, self.seen) = Default::default();
    }
}
