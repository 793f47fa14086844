//! Message retraction.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

use foldhash::fast::FixedState;
use smallvec::SmallVec;
use wshla_api::*;

use super::time_queue::TimeQueue;
use super::{Stamp, TimeKey};
use crate::attribute_set::AttributeSet;
use crate::id::{FederateId, ObjectId};
use crate::{Federation, MemberId, refuse};

/// Retracted messages are removed from the queues in batches of at least this many.
const BATCH: usize = 256;

/// The two halves of a retraction handle.
type Key = (FederateId, u32);

/// Hashes a [`Key`] so that a sender's consecutive messages lie together in the table, and so in the processor's cache.
#[derive(Default)]
struct NeighbourHasher(u64);

impl Hasher for NeighbourHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is two numbers")
    }

    #[inline]
    fn write_u32(&mut self, half: u32) {
        self.0 = self.0 << 32 | u64::from(half);
    }

    /// The table picks a place by the lowest bits, and tells neighbours apart by the highest.
    #[inline]
    fn finish(&self) -> u64 {
        let in_run = self.0 % 8;
        FixedState::default().hash_one(self.0 / 8).wrapping_add(in_run | in_run << 57)
    }
}

/// The messages that their senders may still retract. One that was sent right at the bound is never among them.
#[derive(Default)]
pub(crate) struct Retractable {
    by_handle: HashMap<Key, Sent, BuildHasherDefault<NeighbourHasher>>,
    /// By slot.
    senders: Vec<Outstanding>,
    /// How many have been retracted since the last clearing out.
    retracted: usize,
}

/// One sender's messages.
#[derive(Default)]
struct Outstanding {
    federate: FederateId,
    /// Their numbers. It may also hold some that are retracted.
    by_time: TimeQueue,
    count: usize,
}

pub(crate) struct Sent {
    pub sender: MemberId,
    pub time: TimeKey,
    /// The keys of its parts in [`Time::held`](super::Time::held). They may have been reused since.
    pub held: SmallVec<[usize; 2]>,
    /// The federates that have already received it.
    pub reached: Vec<FederateId>,
    pub effect: Effect,
}

/// What a message has done to the federation's own state.
pub(crate) enum Effect {
    None,
    Updates(ObjectId, AttributeSet),
    Deletes(ObjectId),
}

impl Retractable {
    pub fn len(&self) -> usize {
        self.by_handle.len()
    }

    #[inline]
    pub fn get_mut(&mut self, sender: FederateId, stamp: Stamp) -> Option<&mut Sent> {
        self.by_handle.get_mut(&(sender, stamp.number?))
    }

    pub fn insert(&mut self, key: Key, sent: Sent) {
        let slot = sent.sender.index();
        if self.senders.len() <= slot {
            self.senders.resize_with(slot + 1, Outstanding::default);
        }
        self.senders[slot].federate = key.0;
        self.senders[slot].by_time.push(sent.time, key.1 as usize);
        self.senders[slot].count += 1;
        // Numbers come round again after 2^31 messages.
        if let Some(old) = self.by_handle.insert(key, sent) {
            self.senders[old.sender.index()].count -= 1;
        }
    }

    fn count(&self, sender: MemberId) -> usize {
        self.senders.get(sender.index()).map_or(0, |outstanding| outstanding.count)
    }

    /// Takes out a message, if its timestamp passes the test.
    fn take(&mut self, key: Key, test: impl Fn(TimeKey) -> bool) -> Option<Sent> {
        let Entry::Occupied(entry) = self.by_handle.entry(key) else { return None };
        test(entry.get().time).then(|| {
            self.senders[entry.get().sender.index()].count -= 1;
            entry.remove()
        })
    }

    /// Takes out a sender's earliest message, unless that is after a time.
    #[inline]
    fn take_earliest(&mut self, sender: MemberId, through: TimeKey) -> Option<Sent> {
        loop {
            let Outstanding { federate, by_time, .. } = self.senders.get_mut(sender.index())?;
            by_time.first().filter(|first| *first <= through)?;
            let (time, number) = by_time.pop_before(TimeKey::NEVER)?;
            let key = (*federate, number as u32);
            if let Some(sent) = self.take(key, |own| own == time) {
                return Some(sent);
            }
        }
    }

    /// The objects that these messages delete, in no particular order.
    pub fn deletions(&self) -> impl Iterator<Item = ObjectId> {
        self.by_handle.values().filter_map(|sent| if let Effect::Deletes(id) = sent.effect { Some(id) } else { None })
    }

    pub fn sorted(&self) -> Vec<(Key, &Sent)> {
        let mut all: Vec<_> = self.by_handle.iter().map(|(key, sent)| (*key, sent)).collect();
        all.sort_unstable_by_key(|(key, _)| *key);
        all
    }
}

impl Federation {
    /// Records a message as retractable. A member that never advances would collect these without end, so past the
    /// limit its earliest become final. Queued messages have their own limit, and do not count against this one.
    pub(super) fn keep_retractable(&mut self, id: MemberId, time: TimeKey, number: u32) {
        while self.time.retractable.count(id) >= self.limits.retractable_messages + self.time.held.len()
            && let Some(sent) = self.time.retractable.take_earliest(id, TimeKey::NEVER)
        {
            self.make_final(sent);
        }
        let sent = Sent { sender: id, time, held: SmallVec::new(), reached: Vec::new(), effect: Effect::None };
        self.time.retractable.insert((self.members[id].federate, number), sent);
    }

    pub(crate) fn retract(&mut self, id: MemberId, retraction: MessageRetractionHandle) -> Result<()> {
        let regulation = self.check_regulating(id)?;
        let both = retraction.as_bytes().try_into().map_or(0, u64::from_be_bytes);
        let (sender, number) = (FederateId((both >> 32) as u32), both as u32);
        if sender != self.members[id].federate || u64::from(number) > self.members[id].timestamped_sends {
            refuse!(
                InvalidMessageRetractionHandle,
                "{retraction} is not the handle of a message that this federate sent"
            );
        }
        let Some(sent) = self.time.retractable.take((sender, number), |time| time > regulation.lookahead_end) else {
            refuse!(
                MessageCanNoLongerBeRetracted,
                "message {retraction} is already retracted, or its timestamp is not later than {}, which is this \
                 federate's time plus its lookahead, or it was the earliest of more than {} that it could retract",
                self.time.logical(regulation.lookahead_end),
                self.limits.retractable_messages
            );
        };
        for &key in &sent.held {
            if let Some(held) = self.time.held.get_mut(key)
                && (held.message.producer, held.message.stamp.number) == (sender, Some(number))
            {
                held.retracted = true;
            }
        }
        let mut reached: Vec<_> = sent.reached.iter().filter_map(|other| self.members.with_handle(*other)).collect();
        reached.sort_unstable();
        reached.dedup();
        let mut told = [&reached[..], &self.taps].concat();
        told.sort_unstable();
        self.tell_all(told, Callback::RequestRetraction { retraction });
        match &sent.effect {
            Effect::None => {}
            Effect::Updates(object, attributes) => self.retract_update(&sent, *object, attributes, reached),
            Effect::Deletes(object) => {
                self.remove_retracted_entries(*object, sent.time);
                self.undelete(*object);
            }
        }
        self.clear_out_retracted();
        Ok(())
    }

    /// Counts a retraction, and removes the retracted messages once there are enough. Otherwise each would stay queued
    /// until its timestamp, which for a cancelled timeout may never come.
    fn clear_out_retracted(&mut self) {
        let Retractable { by_handle, senders, retracted } = &mut self.time.retractable;
        *retracted += 1;
        if *retracted >= BATCH.max(by_handle.len().max(self.time.held.len()) / 2) {
            *retracted = 0;
            for Outstanding { federate, by_time, .. } in senders {
                by_time.extract(|number| !by_handle.contains_key(&(*federate, number as u32)));
            }
            self.members.ids().into_iter().for_each(|id| self.discard_retracted(id));
            self.drop_retracted_interactions();
        }
    }

    /// Forgets a member's messages up to a time, which it can no longer retract.
    pub(crate) fn expire_retractions(&mut self, id: MemberId, through: TimeKey) {
        while let Some(sent) = self.time.retractable.take_earliest(id, through) {
            self.make_final(sent);
        }
    }

    fn make_final(&mut self, sent: Sent) {
        if let Effect::Deletes(object) = sent.effect {
            self.make_deletion_final(object);
        }
    }
}
