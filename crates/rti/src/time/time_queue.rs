//! A priority queue by time.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use serde::{Deserialize, Serialize};

use super::TimeKey;

/// Keys by their times. Most come in the order of their times, and need no sorting.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct TimeQueue {
    /// Each time among `in_order`, with how many keys have it.
    times: VecDeque<(TimeKey, usize)>,
    in_order: VecDeque<u32>,
    out_of_order: BinaryHeap<Reverse<(TimeKey, u32)>>,
}

impl TimeQueue {
    #[inline]
    pub fn first(&self) -> Option<TimeKey> {
        match (self.times.front(), self.out_of_order.peek()) {
            (Some((a, _)), Some(Reverse((b, _)))) => Some(*a.min(b)),
            (a, b) => a.map(|(a, _)| *a).or(b.map(|Reverse((b, _))| *b)),
        }
    }

    pub fn peek(&self) -> Option<(TimeKey, usize)> {
        let time = self.first()?;
        let key = if self.starts_in_order(time) { self.in_order[0] } else { self.out_of_order.peek()?.0.1 };
        Some((time, key as usize))
    }

    #[inline]
    fn starts_in_order(&self, time: TimeKey) -> bool {
        self.times.front().is_some_and(|(first, _)| *first == time)
    }

    #[inline(always)]
    pub fn push(&mut self, time: TimeKey, key: usize) {
        match self.times.back_mut() {
            Some((last, _)) if time < *last => return self.out_of_order.push(Reverse((time, key as u32))),
            Some((last, count)) if time == *last => *count += 1,
            _ => self.times.push_back((time, 1)),
        }
        self.in_order.push_back(key as u32);
    }

    #[inline(always)]
    pub fn pop_before(&mut self, limit: TimeKey) -> Option<(TimeKey, usize)> {
        let time = self.first().filter(|time| *time < limit)?;
        if !self.starts_in_order(time) {
            return Some((time, self.out_of_order.pop()?.0.1 as usize));
        }
        self.times[0].1 -= 1;
        self.times.pop_front_if(|(_, count)| *count == 0);
        Some((time, self.in_order.pop_front()? as usize))
    }

    pub fn keys(&self) -> impl Iterator<Item = usize> {
        self.in_order.iter().chain(self.out_of_order.iter().map(|Reverse((_, key))| key)).map(|key| *key as usize)
    }

    /// Takes out the keys that pass a test.
    pub fn extract(&mut self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        let (Self { times, in_order, out_of_order }, mut taken) = (std::mem::take(self), Vec::new());
        let times = times.into_iter().flat_map(|(time, count)| std::iter::repeat_n(time, count));
        for (time, key) in times.zip(in_order).chain(out_of_order.into_iter().map(|Reverse(entry)| entry)) {
            if test(key as usize) { taken.push(key as usize) } else { self.push(time, key as usize) }
        }
        taken
    }
}
