//! A priority queue by time.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::TimeKey;

/// Keys by their times. Most come in the order of their times, and need no sorting.
#[derive(Default)]
pub(crate) struct TimeQueue {
    in_order: VecDeque<(TimeKey, usize)>,
    out_of_order: BinaryHeap<Reverse<(TimeKey, usize)>>,
}

impl TimeQueue {
    #[inline]
    pub fn first(&self) -> Option<TimeKey> {
        self.peek().map(|(time, _)| time)
    }

    #[inline]
    pub fn peek(&self) -> Option<(TimeKey, usize)> {
        match (self.in_order.front(), self.out_of_order.peek()) {
            (Some(a), Some(Reverse(b))) => Some(*a.min(b)),
            (a, b) => a.or(b.map(|Reverse(b)| b)).copied(),
        }
    }

    #[inline]
    pub fn push(&mut self, time: TimeKey, key: usize) {
        match self.in_order.back() {
            Some((last, _)) if time < *last => self.out_of_order.push(Reverse((time, key))),
            _ => self.in_order.push_back((time, key)),
        }
    }

    #[inline]
    pub fn pop_before(&mut self, limit: TimeKey) -> Option<(TimeKey, usize)> {
        let first = self.peek().filter(|(time, _)| *time < limit)?;
        if self.in_order.front() == Some(&first) { self.in_order.pop_front() } else { Some(self.out_of_order.pop()?.0) }
    }

    pub fn keys(&self) -> impl Iterator<Item = usize> {
        self.in_order.iter().chain(self.out_of_order.iter().map(|Reverse(entry)| entry)).map(|(_, key)| *key)
    }

    /// Takes out the keys that pass a test.
    pub fn extract(&mut self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        let taken = self.keys().filter(|key| test(*key)).collect();
        self.in_order.retain(|(_, key)| !test(*key));
        self.out_of_order.retain(|Reverse((_, key))| !test(*key));
        taken
    }
}
