//! Delivering a message: building its callback for each group of receivers, and recording the delivery.

use std::mem::{swap, take};

use wshla_api::*;

use super::{Body, Change, Knowledge, Message};
use crate::ddm::Ranges;
use crate::id::{FederateId, ObjectId};
use crate::mom::Count;
use crate::switches::Switch;
use crate::{Federation, MemberId};

#[inline(never)]
fn conveyed(regions: &[Ranges]) -> Vec<ConveyedRegion> {
    regions.iter().map(Ranges::conveyed).collect()
}

/// Which of the optional arguments a receiver is given.
#[derive(Clone, Copy, PartialEq)]
struct OptionalArguments {
    producer: bool,
    regions: bool,
}

impl Federation {
    #[inline(never)]
    pub(super) fn tell_interaction_taps(&mut self, message: &Message) {
        if message.producer != FederateId::RTI {
            // These taps discover no objects, so the target of a directed interaction is discovered each time.
            if let Body::Interaction { target: Some(id), .. } = message.body {
                self.tell_all(self.interaction_taps.clone(), self.discovery(id, self.objects[id].routing.class, false));
            }
            self.interaction_taps.iter().for_each(|tap| self.output.address(*tap));
            self.tell_message(
                &mut message.clone(),
                OptionalArguments { producer: true, regions: true },
                OrderType::Receive,
            );
        }
    }

    /// Gives a message to some receivers now. It takes the values and the tag, and leaves `receivers` empty.
    pub(crate) fn deliver(&mut self, message: &mut Message, receivers: &mut Vec<MemberId>, order: OrderType) {
        swap(&mut self.recipients.now, receivers);
        self.deliver_to_recipients(message, order);
        swap(&mut self.recipients.now, receivers);
    }

    /// Gives a message to one member now, in receive order.
    pub(crate) fn deliver_to(&mut self, member: MemberId, message: &mut Message) {
        self.recipients.now.push(member);
        self.deliver_to_recipients(message, OrderType::Receive);
    }

    #[inline(always)]
    pub(super) fn deliver_to_recipients(&mut self, message: &mut Message, order: OrderType) {
        if self.recipients.now.is_empty() {
            return;
        }
        self.note_delivery(message);
        // Where all members have the same switches, as they mostly do, none need be looked at.
        let naming_producer = self.switches.users_of(Switch::ConveyProducingFederate);
        let is_uniform = naming_producer == self.members.len() || naming_producer == 0 && self.taps.is_empty();
        let optional = match is_uniform && message.regions.is_none() {
            true => OptionalArguments { producer: naming_producer > 0 || !self.taps.is_empty(), regions: false },
            false => self.tell_all_but_one_group(message, order),
        };
        self.output.address_all(&mut self.recipients.now);
        self.tell_message(message, optional, order);
    }

    /// Delivers to each group of recipients that get the same optional arguments, except the last. Returns the last
    /// group's.
    #[inline(never)]
    fn tell_all_but_one_group(&mut self, message: &Message, order: OrderType) -> OptionalArguments {
        loop {
            let optional_for = |id: &MemberId| {
                // A tap is no member, and gets everything.
                let has = |switch| self.members.get(*id).is_none_or(|member| member.has(switch));
                let regions = message.regions.is_some() && has(Switch::ConveyRegionDesignatorSets);
                OptionalArguments { producer: has(Switch::ConveyProducingFederate), regions }
            };
            let first = optional_for(&self.recipients.now[0]);
            if self.recipients.now.iter().all(|id| optional_for(id) == first) {
                return first;
            }
            self.recipients.now.extract_if(.., |id| optional_for(id) == first).for_each(|id| self.output.address(id));
            self.tell_message(&mut message.clone(), first, order);
        }
    }

    #[inline(always)]
    fn tell_message(&mut self, message: &mut Message, optional: OptionalArguments, order: OrderType) {
        let (stamp, sent_order) = (message.stamp, message.stamp.order());
        let received_order = order.min(sent_order);
        let transportation = || message.transportation.handle();
        let regions = || message.regions.as_deref().filter(|_| optional.regions).map(conveyed);
        macro_rules! callback {
            ($kind:ident { $($field:ident: $value:expr),* }) => {
                Callback::$kind {
                    $($field: $value,)*
                    tag: take(&mut message.tag),
                    producer: message.producer.named(optional.producer),
                    time: stamp.time.map(|time| self.time.logical(time)),
                    sent_order,
                    received_order,
                    retraction: stamp.retraction(message.producer),
                }
            };
        }
        let mut may_conflate = false;
        // Each arm stores its own callback, which is much faster than choosing one first.
        match &mut message.body {
            Body::Reflection { object, values, .. } => {
                may_conflate = received_order == OrderType::Receive && !self.model.is_reliable(message.transportation);
                self.output.put(|| {
                    callback!(ReflectAttributeValues {
                        object: object.handle(),
                        values: take(values),
                        transportation: transportation(),
                        regions: regions()
                    })
                });
            }
            Body::Interaction { class, target: None, values, .. } => self.output.put(|| {
                callback!(ReceiveInteraction {
                    class: class.handle(),
                    values: take(values),
                    transportation: transportation(),
                    regions: regions()
                })
            }),
            Body::Interaction { class, target: Some(target), values, .. } => self.output.put(|| {
                callback!(ReceiveDirectedInteraction {
                    class: class.handle(),
                    object: target.handle(),
                    values: take(values),
                    transportation: transportation()
                })
            }),
            Body::Removal { object, .. } => {
                return self.tell_all([], callback!(RemoveObjectInstance { object: object.handle() }));
            }
            Body::Change { .. } => unreachable!("a change is reached, not delivered"),
        }
        self.tell_addressed(may_conflate);
    }

    /// Records a delivery for retraction, for the state of a deletion, and for the MOM's counts.
    #[inline(always)]
    fn note_delivery(&mut self, message: &Message) {
        if let Some(sent) = self.time.retractable.get_mut(message.producer, message.stamp) {
            sent.reached.extend(self.recipients.now.iter().filter_map(|id| Some(self.members.get(*id)?.federate)));
        }
        let (count, class) = match message.body {
            Body::Reflection { object, class, .. } => {
                if self.objects.table.get(object).is_some_and(|object| object.routing.viewers.has_uncounted()) {
                    self.count_reflected(object);
                }
                (Count::Reflections, class.0)
            }
            Body::Interaction { sent, target: None, .. } => (Count::InteractionsReceived, sent.0),
            Body::Interaction { sent, .. } => (Count::DirectedReceived, sent.0),
            Body::Removal { object, class } => {
                let receivers = take(&mut self.recipients.now);
                self.set_knowledge(object, &receivers, Knowledge::RemovalSent);
                self.recipients.now = receivers;
                (Count::Removed, class.0)
            }
            Body::Change { .. } => return,
        };
        self.mom.counters.add_messages(&self.recipients.now, count, message.transportation, class);
    }

    #[inline(never)]
    fn count_reflected(&mut self, id: ObjectId) {
        let (routing, receivers) = (&self.objects[id].routing, &self.recipients.now);
        if receivers.iter().any(|member| routing.viewer(*member).is_some_and(|viewer| !viewer.has_reflected)) {
            for &member in receivers {
                if routing.viewer(member).is_some_and(|viewer| !viewer.has_reflected) {
                    self.mom.counters.add(member, Count::ObjectsReflected, routing.class);
                }
            }
            self.objects.apply_change(id, Change::Reflect, receivers, |routing| {
                routing.viewers.edit(receivers, |_, viewer| viewer.has_reflected = true);
            });
        }
    }
}
