//! Interactions in timestamp order, kept until every member has reached them.
//!
//! A stepped member gets one by its subscriptions at the time of delivery, whether it made them before the interaction was
//! sent or after. So after they have grown, its next request to advance looks through those that are kept.

use wshla_api::OrderType;

use crate::object::{Body, Message};
use crate::time::TimeKey;
use crate::{Federation, MemberId};

impl Federation {
    /// Sends an interaction to its recipients, and keeps it if a stepped member could come to want it.
    #[inline(always)]
    pub(crate) fn send_and_keep_interaction(&mut self, message: &mut Message) {
        if self.current.members > 0 && self.time.constrained > 0 && message.stamp.order() == OrderType::Timestamp {
            self.hold_and_keep_interaction(message);
            self.send_at_once(message);
        } else {
            self.send(message);
        }
    }

    #[inline(never)]
    fn hold_and_keep_interaction(&mut self, message: &Message) {
        self.recipients.give_whole_to(|member| self.members[member].is_stepped());
        let recipients: smallvec::SmallVec<[_; 8]> = self.recipients.all().collect();
        let held = self.send_parts_and_hold(message, true).expect("a message that is kept is held");
        self.keep_interaction(held, &recipients);
    }

    /// Keeps an interaction that has been held with a reference for that. Its `recipients` are never queued it again.
    pub(crate) fn keep_interaction(&mut self, key: usize, recipients: &[MemberId]) {
        let held = &mut self.time.held[key];
        recipients.iter().for_each(|member| held.queued_for.insert(*member));
        self.current.interactions.push(held.due.expect("a kept message has a time"), key);
        self.count_kept_bytes(self.time.held[key].bytes);
    }

    /// Queues for a stepped member the kept interactions that it has come to want since it last advanced.
    #[inline(never)]
    pub(super) fn queue_wanted_interactions(&mut self, id: MemberId) {
        let member = &self.members[id];
        if !member.is_stepped() {
            return;
        }
        let is_wanted = |key: &usize| {
            let held = &self.time.held[*key];
            let is_subscribed = || match held.message.body {
                // It may discover the target by the time of delivery.
                Body::Interaction { class, target: Some(target), .. } => {
                    self.objects.table.get(target).is_some() && self.directed_class(id, class, target, true).is_some()
                }
                _ => self.view_at_delivery(id, &held.message).is_some(),
            };
            !held.queued_for.contains(id)
                && !held.retracted
                && held.due >= Some(member.time.horizon())
                && held.message.producer != member.federate
                && is_subscribed()
        };
        let wanted = self.current.interactions.keys().filter(is_wanted);
        wanted.collect::<Vec<_>>().into_iter().for_each(|key| self.hold_also_for(key, id));
    }

    /// Drops the interactions before a time, and the earliest others while too much is kept.
    pub(super) fn drop_interactions_before(&mut self, reached: TimeKey) {
        while let Some((_, key)) = self.current.interactions.pop_before(self.kept_from(reached)) {
            self.drop_interaction(key);
        }
    }

    pub(crate) fn drop_retracted_interactions(&mut self) {
        for key in self.current.interactions.extract(|key| self.time.held[key].retracted) {
            self.drop_interaction(key);
        }
    }

    fn drop_interaction(&mut self, key: usize) {
        self.current.kept_bytes -= self.time.held[key].bytes;
        self.drop_references(key, 1);
    }
}
