//! Answers to requests for values, in place of an owner that has left them to the RTI. Only the requester gets one.

use wshla_api::*;

use crate::attribute_set::AttributeSet;
use crate::id::ObjectId;
use crate::object::{Message, View};
use crate::time::Stamp;
use crate::{Federation, MemberId};

impl Federation {
    /// Answers the viewers that `asks` holds for. Returns the attributes that the owner must still be asked for.
    pub(crate) fn answer_for(
        &mut self,
        owner: MemberId,
        id: ObjectId,
        attributes: &AttributeSet,
        asks: &dyn Fn(MemberId) -> bool,
    ) -> AttributeSet {
        let routing = &self.objects[id].routing;
        let scope = |member| Some((member, &routing.viewer(member)?.scope & attributes));
        let mut wanted: Vec<_> = routing.knowers().filter(|member| asks(*member)).filter_map(scope).collect();
        wanted.sort_unstable_by_key(|(member, _)| *member);
        let mut missing = self.values_at(id, attributes, usize::MAX, None).1;
        for (member, set) in wanted {
            if self.members[member].extensions.current_values {
                self.deliver_before_values(member, id);
                self.raise_horizon(member);
                self.send_values(member, id, &set, self.position_of(member, id));
                continue;
            }
            for (ownership, share) in
                self.objects[id].routing.ownerships.among(&set).map(|(it, set)| (*it, set)).collect::<Vec<_>>()
            {
                missing |= &self.answer_as_update(owner, member, id, &share, ownership.qos.order);
            }
        }
        missing
    }

    /// Sends a standard member what the owner would: an update with the earliest timestamp that the owner may use, at which
    /// the values are final, and then the later updates. Returns the attributes whose values the RTI has dropped.
    fn answer_as_update(
        &mut self,
        owner: MemberId,
        member: MemberId,
        id: ObjectId,
        attributes: &AttributeSet,
        order: OrderType,
    ) -> AttributeSet {
        let time = self.earliest_timestamp(owner);
        let position = time.map_or(usize::MAX, |time| self.position_at(id, time.next()));
        let (messages, missing) = self.reflections_at(member, id, attributes, position);
        for message in messages {
            let number = (time.is_some() && order == OrderType::Timestamp).then(|| self.time.next_answer_number());
            self.send_to(member, Message { stamp: Stamp { time, number }, ..message });
        }
        let position = position.min(self.entries(id).len());
        if self.members[member].time.is_constrained() {
            self.queue_updates(member, id, attributes, position);
            self.narrow_interests(member);
        } else {
            let later = self.entries(id).range(position..).filter(|entry| entry.is_update());
            let later: Vec<_> = later.map(|entry| (entry.held, &entry.attributes & attributes)).collect();
            for (held, share) in later.into_iter().filter(|(_, share)| !share.is_empty()) {
                let views = &mut vec![(View::Attributes(share), member)];
                for (mut part, _) in self.parts(&self.time.held[held].message, views) {
                    self.deliver_to(member, &mut part);
                }
            }
        }
        if self.objects[id].cache.has_dropped() { missing } else { AttributeSet::EMPTY }
    }

    fn send_to(&mut self, member: MemberId, mut message: Message) {
        match self.members[member].time.holds(message.stamp.order()) {
            true => _ = self.hold(&message, &[member], false),
            false => self.deliver_to(member, &mut message),
        }
    }
}
