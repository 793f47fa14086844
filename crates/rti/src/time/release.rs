//! Held messages that have been taken from queues and are about to be delivered, each once for all its receivers.

use std::collections::{BTreeMap, VecDeque};
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use wshla_checkpoint::Slab;

use super::{Held, TimeKey};
use crate::MemberId;

/// Room beyond this many links is given back after a burst.
const SPARE_LINKS: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Released {
    /// Their keys in [`Time::held`](super::Time::held), in the order in which they were added.
    keys: Vec<usize>,
    /// The parts of `keys` that are still to be delivered. Each is a *run*: messages that one sender has sent one after another,
    /// with the same timestamp. Sorting the runs is much less work than sorting the messages.
    runs: VecDeque<Range<usize>>,
    /// Those that have been added while the others are being delivered, by their rank.
    late: BTreeMap<(Option<TimeKey>, u32, Arc<str>, u64), usize>,
    /// The receivers of all messages, each with the earlier receivers of the same message.
    links: Vec<(MemberId, Receivers)>,
}

/// The receivers of one message, as a linked list: the number of its last link, counted from 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Receivers(u32);

impl Held {
    /// Whether this message can follow another in a run.
    #[inline]
    fn continues(&self, last: &Self) -> bool {
        (self.due, self.depth) == (last.due, last.depth)
            && Arc::ptr_eq(&self.sender, &last.sender)
            && self.serial > last.serial
    }
}

impl Released {
    #[inline]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Adds a receiver to a message, and tells whether it is the first.
    #[inline]
    fn link(&mut self, held: &mut Held, receiver: MemberId) -> bool {
        self.links.push((receiver, held.released_to));
        std::mem::replace(&mut held.released_to, Receivers(self.links.len() as u32)).0 == 0
    }

    #[inline]
    pub fn add(&mut self, key: usize, held: &mut Slab<Held>, receiver: MemberId) {
        if self.link(&mut held[key], receiver) {
            match self.runs.back_mut() {
                Some(run) if held[key].continues(&held[self.keys[run.end - 1]]) => run.end += 1,
                _ => self.runs.push_back(self.keys.len()..self.keys.len() + 1),
            }
            self.keys.push(key);
        }
    }

    /// Adds a message while the others are being delivered.
    pub fn add_late(&mut self, key: usize, held: &mut Held, receiver: MemberId) {
        if self.link(held, receiver) {
            self.late.insert((held.due, held.depth, held.sender.clone(), held.serial), key);
        }
    }

    /// Puts the messages in the order of their ranks.
    pub fn sort(&mut self, held: &Slab<Held>) {
        let (runs, rank) = (self.runs.make_contiguous(), |index: usize| held[self.keys[index]].rank());
        runs.sort_unstable_by(|a, b| rank(a.start).cmp(&rank(b.start)));
        // Two runs of one sender overlap if they came from the queues of members with different subscriptions.
        if runs.windows(2).any(|pair| pair[0].len() > 1 && rank(pair[0].end - 1) > rank(pair[1].start)) {
            self.keys = self.runs.drain(..).flat_map(|run| &self.keys[run]).copied().collect();
            self.keys.sort_by(|a, b| held[*a].rank().cmp(&held[*b].rank()));
            self.runs.push_back(0..self.keys.len());
        }
    }

    /// Takes the next message, once they are sorted. Its receivers go into the empty list, in the order in which they were added.
    #[inline]
    pub fn take_next(&mut self, held: &mut Slab<Held>, receivers: &mut Vec<MemberId>) -> Option<usize> {
        let next = self.runs.front().map(|run| self.keys[run.start]);
        let is_first = |late: usize| next.is_none_or(|next| held[late].rank() < held[next].rank());
        let key = if let Some(late) = self.late.first_entry().filter(|late| is_first(*late.get())) {
            late.remove()
        } else if let Some(next) = next {
            self.runs[0].start += 1;
            self.runs.pop_front_if(|run| run.start == run.end);
            next
        } else {
            self.keys.clear();
            self.links.clear();
            self.links.shrink_to(SPARE_LINKS);
            return None;
        };
        let mut rest = take(&mut held[key].released_to);
        while let Some(index) = (rest.0 as usize).checked_sub(1) {
            receivers.push(self.links[index].0);
            rest = self.links[index].1;
        }
        receivers.reverse();
        Some(key)
    }
}
