//! Message retraction.

use wshla_api::*;

use super::{Effect, Sent, TimeKey};
use crate::id::FederateId;
use crate::{Federation, MemberId, refuse};

/// Retracted messages are removed from the queues in batches of at least this many.
const BATCH: usize = 256;

impl Federation {
    /// Records a message as retractable. A member that never advances would collect these without end, so past the
    /// limit its earliest become final. Queued messages have their own limit, and do not count against this one.
    pub(super) fn keep_retractable(&mut self, id: MemberId, time: TimeKey, number: u32) {
        let (sender, most) = (self.members[id].federate, self.limits.retractable_messages + self.time.held.len());
        while let Some(sent) = self.time.retractable.make_room(sender, number, most) {
            sent.deleted().inspect(|object| self.make_deletion_final(*object));
        }
        let (held, reached) = Default::default();
        self.time.retractable.insert((sender, number), Sent { sender: id, time, held, reached, effect: Effect::None });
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
        let retractable = &mut self.time.retractable;
        retractable.retracted += 1;
        if retractable.retracted >= BATCH.max(retractable.len().max(self.time.held.len()) / 2) {
            retractable.forget_retracted();
            self.members.ids().into_iter().for_each(|id| self.discard_retracted(id));
            self.drop_retracted_interactions();
        }
    }

    /// Forgets a member's messages up to a time, which it can no longer retract.
    pub(crate) fn expire_retractions(&mut self, id: MemberId, through: TimeKey) {
        for object in self.time.retractable.expire(self.members[id].federate, through) {
            self.make_deletion_final(object);
        }
    }
}
