//! Messages (reflections, interactions and removes), and which part of each goes to whom, now or later.

use std::mem::take;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wshla_api::*;
use wshla_checkpoint::as_list;

use super::Knowledge;
use crate::attribute_set::AttributeSet;
use crate::ddm::Ranges;
use crate::id::{ClassId, FederateId, InteractionId, ObjectId, TransportationId};
use crate::model::Topic;
use crate::time::Stamp;
use crate::{Federation, MemberId};

#[derive(Clone)]
pub(crate) struct Message {
    pub producer: FederateId,
    pub stamp: Stamp,
    pub transportation: TransportationId,
    pub tag: Tag,
    /// The regions that it was sent in, as they were then.
    pub regions: Option<Arc<[Ranges]>>,
    pub body: Body,
}

as_list!(Message { producer, stamp, transportation, tag, regions, body });

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Body {
    /// `class` is the registered class.
    Reflection {
        object: ObjectId,
        class: ClassId,
        values: AttributeValues,
    },
    /// `class` is what it is received as, and `target` what it is directed at.
    Interaction {
        sent: InteractionId,
        class: InteractionId,
        target: Option<ObjectId>,
        values: ParameterValues,
    },
    Removal {
        object: ObjectId,
        class: ClassId,
    },
    /// A change in an object's history other than an update or a deletion. A member that reaches it gets a new view.
    Change {
        object: ObjectId,
    },
}

/// How much of a message a receiver gets.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum View {
    Whole,
    Attributes(AttributeSet),
    Superclass(InteractionId),
}

/// The receivers of the message that is being sent. It is kept between sends for its capacity.
#[derive(Default)]
pub(crate) struct Recipients {
    pub(super) now: Vec<MemberId>,
    later: Vec<MemberId>,
    partial: Vec<(View, MemberId)>,
}

impl Recipients {
    pub fn is_empty(&self) -> bool {
        self.now.is_empty() && self.partial.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = MemberId> {
        self.now.iter().copied().chain(self.partial.iter().map(|(_, member)| *member))
    }

    /// Has the members that pass a test get the whole message, which is then cut down when it is delivered.
    pub fn give_whole_to(&mut self, test: impl Fn(MemberId) -> bool) {
        self.now.extend(self.partial.extract_if(.., |(_, member)| test(*member)).map(|(_, member)| member));
    }

    #[inline]
    pub fn add(&mut self, view: View, member: MemberId) {
        match view {
            View::Whole => self.now.push(member),
            view => self.partial.push((view, member)),
        }
    }
}

impl Message {
    /// A reliable message of the RTI's own, in receive order.
    pub fn plain(body: Body) -> Self {
        let (stamp, tag, regions) = Default::default();
        Self { producer: FederateId::RTI, stamp, transportation: TransportationId::RELIABLE, tag, regions, body }
    }

    /// A copy that pins no read buffer.
    #[inline(always)]
    pub fn detached(&self) -> Self {
        self.with(match self.body {
            Body::Reflection { object, class, ref values } => {
                Body::Reflection { object, class, values: values.detached() }
            }
            Body::Interaction { sent, class, target, ref values } => {
                Body::Interaction { sent, class, target, values: values.detached() }
            }
            Body::Removal { .. } | Body::Change { .. } => self.body.clone(),
        })
    }

    #[inline(always)]
    fn with(&self, body: Body) -> Self {
        Self { body, tag: self.tag.clone(), regions: self.regions.clone(), ..*self }
    }

    pub fn payload_bytes(&self) -> usize {
        self.tag.len()
            + match &self.body {
                Body::Reflection { values, .. } => values.packed().len(),
                Body::Interaction { values, .. } => values.packed().len(),
                Body::Removal { .. } | Body::Change { .. } => 0,
            }
    }
}

impl Federation {
    /// Sends a message to the members in [`Federation::recipients`], and to the taps. It takes the values and the tag.
    #[inline(always)]
    pub(crate) fn send(&mut self, message: &mut Message) {
        if self.time.constrained > 0 || !self.recipients.partial.is_empty() {
            self.send_parts_and_hold(message, false);
        }
        self.send_at_once(message);
    }

    /// Sends a message to the recipients that get all of it now, and to the taps.
    #[inline(always)]
    pub(crate) fn send_at_once(&mut self, message: &mut Message) {
        if matches!(message.body, Body::Interaction { .. }) && !self.interaction_taps.is_empty() {
            self.tell_interaction_taps(message);
        }
        if !self.taps.is_empty() && message.producer != FederateId::RTI {
            self.recipients.now.extend(&self.taps);
        }
        self.deliver_to_recipients(message, OrderType::Receive);
    }

    /// Handles the recipients that get only a part of the message, or get it later. Returns the key of the whole message
    /// if that is held, as it always is if it [is kept](crate::time::Held::is_kept).
    #[inline(never)]
    pub(crate) fn send_parts_and_hold(&mut self, message: &Message, is_kept: bool) -> Option<usize> {
        let order = message.stamp.order();
        let is_judged_later = self.switches.delay_subscription_evaluation
            && message.producer != FederateId::RTI
            && !matches!(message.body, Body::Removal { .. });
        if is_judged_later {
            let Recipients { now, later, partial } = &mut self.recipients;
            let others = self.members.iter().filter(|(_, member)| member.federate != message.producer);
            later.extend(others.filter(|(_, member)| member.time.holds(order)).map(|(id, _)| id));
            now.retain(|id| !self.members[*id].time.holds(order));
            partial.retain(|(_, id)| !self.members[*id].time.holds(order));
        }
        let held = self.hold_for_some(message, is_kept);
        if !self.recipients.partial.is_empty() {
            let mut recipients = take(&mut self.recipients);
            for (mut part, receivers) in self.parts(message, &mut recipients.partial) {
                self.recipients.now = receivers;
                self.hold_for_some(&part, false);
                self.deliver_to_recipients(&mut part, OrderType::Receive);
            }
            self.recipients = recipients;
        }
        held
    }

    /// Takes out the recipients that cannot have a message yet, and queues it for them and for those that get it later anyway.
    #[inline(always)]
    fn hold_for_some(&mut self, message: &Message, is_kept: bool) -> Option<usize> {
        let mut later = take(&mut self.recipients.later);
        self.recipients.now.retain(|id| {
            let must_wait = self.members[*id].time.holds(message.stamp.order());
            if must_wait {
                later.push(*id);
            }
            !must_wait
        });
        let held = (is_kept || !later.is_empty()).then(|| self.hold(message, &later, is_kept));
        later.clear();
        self.recipients.later = later;
        held
    }

    /// Cuts a message down for each group of receivers that have the same view. It leaves `views` empty.
    pub(crate) fn parts(&self, message: &Message, views: &mut Vec<(View, MemberId)>) -> Vec<(Message, Vec<MemberId>)> {
        views.sort_unstable();
        let groups = views.chunk_by(|(a, _), (b, _)| a == b).map(|group| {
            let body = match (&group[0].0, &message.body) {
                (View::Attributes(attributes), &Body::Reflection { object, class, ref values }) => {
                    Body::Reflection { object, class, values: self.model.select(class, values, attributes) }
                }
                (&View::Superclass(class), &Body::Interaction { sent, target, ref values, .. }) => {
                    let values = values.filtered(|parameter| self.model.interaction(class).has_parameter(parameter));
                    Body::Interaction { sent, class, target, values }
                }
                (_, body) => body.clone(),
            };
            (message.with(body), group.iter().map(|(_, member)| *member).collect())
        });
        let parts = groups.collect();
        views.clear();
        parts
    }

    /// How much of a held message a member wants now.
    pub(crate) fn view_at_delivery(&self, member: MemberId, message: &Message) -> Option<View> {
        let viewer =
            |object| Some(self.objects.view(object, member)?.1).filter(|viewer| viewer.knowledge == Knowledge::Known);
        let regions = message.regions.as_deref();
        match message.body {
            Body::Change { .. } => None,
            Body::Removal { object, .. } => viewer(object).map(|_| View::Whole),
            Body::Reflection { object, class, ref values } => {
                let subscription = self.declarations[Topic::Object(viewer(object)?.class)].subscribers.get(&member)?;
                let sent = self.model.set_in(class, values).ok()?;
                let overlaps = self.overlaps_in(Topic::Object(class), regions, &sent);
                let wanted = (&subscription.matched(member, &overlaps).all() & &sent).non_empty()?;
                Some(if wanted == sent { View::Whole } else { View::Attributes(wanted) })
            }
            Body::Interaction { class, target, .. } => {
                let received = match target {
                    Some(target) => {
                        viewer(target)?;
                        self.directed_class(member, class, target, self.switches.delay_subscription_evaluation)?
                    }
                    None => {
                        let overlaps = self.overlaps_in(Topic::Interaction(class), regions, &AttributeSet::WHOLE);
                        self.received_class(member, class, &overlaps)?
                    }
                };
                Some(if received == class { View::Whole } else { View::Superclass(received) })
            }
        }
    }
}
