//! The messages that their senders may still retract.

use std::collections::VecDeque;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use wshla_checkpoint::as_list;

use super::{Stamp, TimeKey, TimeQueue};
use crate::MemberId;
use crate::attribute_set::AttributeSet;
use crate::id::{FederateId, ObjectId};

/// The two halves of a retraction handle.
type Key = (FederateId, u32);

/// The messages of all senders. One that was sent right at its sender's bound is never among them.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Retractable {
    /// Their order must never matter.
    senders: HashMap<FederateId, Outstanding>,
    count: usize,
    /// How many have been retracted since [`Self::forget_retracted`].
    pub(super) retracted: usize,
}

/// One sender's messages.
#[derive(Default, Serialize, Deserialize)]
struct Outstanding {
    /// Each with its number, in the order in which they were sent. One that is taken out leaves a gap, unless it is the first.
    sent: VecDeque<(u32, Option<Sent>)>,
    count: usize,
    /// Their numbers. It may also hold some that are retracted.
    by_time: TimeQueue,
}

pub(crate) struct Sent {
    pub sender: MemberId,
    pub time: TimeKey,
    /// The keys of its parts in [`Time::held`](super::Time::held). They may have been reused since.
    pub held: SmallVec<[usize; 2]>,
    /// The federates that received it while it could be retracted.
    pub reached: Vec<FederateId>,
    pub effect: Effect,
}

as_list!(Sent { sender, time, held, reached, effect });

/// What a message has done to the federation's own state.
#[derive(Serialize, Deserialize)]
pub(crate) enum Effect {
    None,
    Updates(ObjectId, AttributeSet),
    Deletes(ObjectId),
}

impl Sent {
    #[inline]
    pub(super) fn deleted(&self) -> Option<ObjectId> {
        if let Effect::Deletes(id) = self.effect { Some(id) } else { None }
    }
}

impl Outstanding {
    /// How far a number lies before the last one. Numbers wrap around, so only these distances are in order.
    #[inline]
    fn age(&self, number: u32) -> u32 {
        self.sent.back().map_or(0, |(last, _)| last.wrapping_sub(number))
    }

    #[inline]
    fn find(&self, number: u32) -> Option<usize> {
        // Numbers are mostly consecutive.
        let age = self.age(number);
        let likely = self.sent.len().checked_sub(1)?.saturating_sub(age as usize);
        if self.sent[likely].0 == number {
            return Some(likely);
        }
        self.sent.binary_search_by(|(other, _)| age.cmp(&self.age(*other))).ok()
    }

    /// Takes out a message, if its timestamp passes the test.
    #[inline(always)]
    fn take(&mut self, number: u32, test: impl Fn(TimeKey) -> bool) -> Option<Sent> {
        let index = if self.sent.front()?.0 == number { 0 } else { self.find(number)? };
        let sent = self.sent[index].1.take_if(|sent| test(sent.time))?;
        self.count -= 1;
        while self.sent.pop_front_if(|(_, sent)| sent.is_none()).is_some() {}
        if self.sent.len() > 2 * self.count {
            self.sent.retain(|(_, sent)| sent.is_some());
        }
        Some(sent)
    }

    #[inline(always)]
    fn take_earliest(&mut self, through: TimeKey) -> Option<Sent> {
        loop {
            let (time, number) = self.by_time.pop_before(through.next())?;
            if let Some(sent) = self.take(number as u32, |own| own == time) {
                return Some(sent);
            }
        }
    }
}

impl Retractable {
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn get_mut(&mut self, sender: FederateId, stamp: Stamp) -> Option<&mut Sent> {
        let (number, outstanding) = (stamp.number?, self.senders.get_mut(&sender)?);
        outstanding.find(number).and_then(|index| outstanding.sent[index].1.as_mut())
    }

    /// Takes out a message that must go before a sender's next is inserted: the one with the least timestamp if it has
    /// `most`, or the first that it sent if the numbers have wrapped around to that one.
    #[inline]
    pub(super) fn make_room(&mut self, sender: FederateId, next: u32, most: usize) -> Option<Sent> {
        let outstanding = self.senders.get_mut(&sender)?;
        let first = outstanding.sent.front()?.0;
        let taken = match outstanding.age(next) <= outstanding.age(first) {
            true => outstanding.take(first, |_| true),
            false if outstanding.count >= most => outstanding.take_earliest(TimeKey::NEVER),
            false => None,
        };
        taken.inspect(|_| self.count -= 1)
    }

    /// Adds a message that its sender has sent after all its others.
    #[inline(always)]
    pub fn insert(&mut self, (sender, number): Key, sent: Sent) {
        let outstanding = self.senders.entry(sender).or_default();
        outstanding.by_time.push(sent.time, number as usize);
        outstanding.sent.push_back((number, Some(sent)));
        outstanding.count += 1;
        self.count += 1;
    }

    /// Takes out a message, if its timestamp passes the test.
    pub(super) fn take(&mut self, (sender, number): Key, test: impl Fn(TimeKey) -> bool) -> Option<Sent> {
        self.senders.get_mut(&sender)?.take(number, test).inspect(|_| self.count -= 1)
    }

    /// Takes out a sender's messages up to a time, and returns the objects that they delete.
    pub(super) fn expire(&mut self, sender: FederateId, through: TimeKey) -> Vec<ObjectId> {
        let mut deleted = Vec::new();
        let Some(outstanding) = self.senders.get_mut(&sender) else { return deleted };
        while let Some(sent) = outstanding.take_earliest(through) {
            self.count -= 1;
            deleted.extend(sent.deleted());
        }
        if through == TimeKey::NEVER {
            self.senders.remove(&sender);
        }
        deleted
    }

    /// Drops the numbers of retracted messages, which would otherwise stay until their timestamps.
    pub(super) fn forget_retracted(&mut self) {
        self.retracted = 0;
        for outstanding in self.senders.values_mut() {
            let mut by_time = std::mem::take(&mut outstanding.by_time);
            by_time.extract(|number| {
                outstanding.find(number as u32).is_none_or(|index| outstanding.sent[index].1.is_none())
            });
            outstanding.by_time = by_time;
        }
    }

    /// In no particular order.
    fn iter(&self) -> impl Iterator<Item = (Key, &Sent)> {
        self.senders.iter().flat_map(|(sender, outstanding)| {
            outstanding.sent.iter().filter_map(|(number, sent)| Some(((*sender, *number), sent.as_ref()?)))
        })
    }

    /// The objects that these messages delete, in no particular order.
    pub fn deletions(&self) -> impl Iterator<Item = ObjectId> {
        self.iter().filter_map(|(_, sent)| sent.deleted())
    }

    pub fn sorted(&self) -> Vec<(Key, &Sent)> {
        let mut all = Vec::from_iter(self.iter());
        all.sort_by_key(|(key, _)| *key);
        all
    }
}

#[cfg(test)]
mod tests {
    use wshla_api::extensions::RETRACTION_COUNT_MASK as LAST;

    use super::*;

    const SENDER: FederateId = FederateId(1);

    /// Sends a message, and gives the timestamps of those that had to go.
    fn send(retractable: &mut Retractable, number: u32, time: u64) -> Vec<u64> {
        let gone = Vec::from_iter(std::iter::from_fn(|| Some(retractable.make_room(SENDER, number, 100)?.time.0)));
        let (held, reached) = Default::default();
        let sent = Sent { sender: MemberId(0), time: TimeKey(time), held, reached, effect: Effect::None };
        retractable.insert((SENDER, number), sent);
        gone
    }

    #[test]
    fn a_message_is_found_by_its_number_until_the_numbers_come_round_to_it() {
        let retractable = &mut Retractable::default();
        for (time, number) in (1..).zip([7, 9, 1000, LAST - 1, LAST, 0, 2, 6]) {
            assert!(send(retractable, number, time).is_empty());
        }
        assert_eq!(send(retractable, 9, 9), [1, 2]);
        let found = [6, 7, 8, 9, 1000, LAST, 0, 1, 2].map(|number| retractable.take((SENDER, number), |_| true));
        assert_eq!(found.map(|sent| sent.map_or(0, |sent| sent.time.0)), [8, 0, 0, 9, 3, 5, 6, 0, 7]);
        assert_eq!(retractable.len(), 1);
    }

    #[test]
    fn a_message_far_in_the_future_keeps_no_room_for_those_that_expire() {
        let retractable = &mut Retractable::default();
        send(retractable, 1, u64::MAX / 2);
        for number in 2..1000 {
            send(retractable, number, number.into());
            retractable.expire(SENDER, TimeKey(number.into()));
            assert!(retractable.len() == 1 && retractable.senders[&SENDER].sent.len() <= 2);
        }
        assert!(retractable.take((SENDER, 1), |_| true).is_some());
    }
}
