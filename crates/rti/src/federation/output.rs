//! The callbacks that an input has caused, until the host drains them.

use std::mem::swap;

use serde::{Deserialize, Serialize};
use wshla_api::*;

use super::{CallbackSeq, Federation};
use crate::MemberId;
use crate::id::{FederateId, ObjectId};
use crate::switches::Switch;

/// One callback, for every receiver that is to see it.
pub struct Delivery<'a> {
    pub to: &'a [MemberId],
    pub callback: &'a Callback,
    /// Set if it matters when the callback is seen. Report that through [`Federation::acknowledge`].
    pub seq: Option<CallbackSeq>,
    /// A best-effort reflection in receive order, which may give way to a newer one.
    pub may_conflate: bool,
    /// For taps: it is part of their snapshot, which stands before all the traffic that has come since that began.
    pub is_snapshot: bool,
}

/// Room beyond this many entries is given back after a burst.
const SPARE: usize = 4096;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct OutputQueue {
    #[serde(skip)]
    deliveries: Vec<PendingDelivery>,
    #[serde(skip)]
    callbacks: Vec<Callback>,
    /// The receivers of each entry of `deliveries` in turn, and then those of the callback that is being built.
    #[serde(skip)]
    receivers: Vec<MemberId>,
    /// How many of `receivers` belong to entries of `deliveries`.
    #[serde(skip)]
    assigned: usize,
    pub(super) last_seq: CallbackSeq,
    #[serde(skip)]
    repeated: RepeatedDelivery,
}

/// The delivery of the last update, kept for reuse while a [`LastUpdateRoute`](crate::object::LastUpdateRoute) is set.
#[derive(Default)]
struct RepeatedDelivery {
    /// Exactly one reflection. It holds values only while `is_due` is set.
    callbacks: Vec<Callback>,
    receivers: Vec<MemberId>,
    may_conflate: bool,
    is_due: bool,
}

impl RepeatedDelivery {
    #[inline(always)]
    fn fill(&mut self, id: ObjectId, new_values: &mut AttributeValues, new_tag: &mut Tag) {
        if let Some(Callback::ReflectAttributeValues { object, values, tag, .. }) = self.callbacks.first_mut() {
            *object = id.handle();
            swap(values, new_values);
            swap(tag, new_tag);
        }
    }

    /// Drops the values, which may pin a read buffer.
    #[inline(always)]
    fn empty(&mut self) {
        if let Some(Callback::ReflectAttributeValues { values, .. }) = self.callbacks.first_mut() {
            *values = AttributeValues::default();
        }
        self.is_due = false;
    }
}

struct PendingDelivery {
    content: Content,
    receivers_end: usize,
    seq: Option<CallbackSeq>,
}

/// One input can cause a callback for every object, so such callbacks are built only when they are drained.
enum Content {
    /// The next of `callbacks`.
    Callback {
        may_conflate: bool,
    },
    PlainRemoval(ObjectId, Option<FederateId>),
    /// The next of `callbacks`, for the snapshots of taps.
    Snapshot,
    /// After a restore, the snapshots of taps begin with the removal of each former object.
    SnapshotRemoval(ObjectId),
}

impl OutputQueue {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.deliveries.is_empty() && !self.repeated.is_due
    }

    #[inline(always)]
    pub fn has_one_delivery(&self) -> bool {
        self.deliveries.len() == 1
    }

    /// Sends the kept reflection again with another object, values and tag, and gives its receivers.
    #[inline(always)]
    pub fn repeat(&mut self, object: ObjectId, values: &mut AttributeValues, tag: &mut Tag) -> &[MemberId] {
        self.repeated.fill(object, values, tag);
        self.repeated.is_due = true;
        &self.repeated.receivers
    }

    /// Makes room for some more callbacks.
    #[inline]
    pub fn reserve(&mut self, count: usize) {
        self.deliveries.reserve(count);
        self.callbacks.reserve(count);
    }

    /// Adds a receiver to the callback that is being built.
    #[inline]
    pub fn address(&mut self, member: MemberId) {
        self.receivers.push(member);
    }

    /// Adds receivers to the callback that is being built, and leaves `members` empty.
    #[inline(always)]
    pub fn address_all(&mut self, members: &mut Vec<MemberId>) {
        if self.receivers.is_empty() { swap(&mut self.receivers, members) } else { self.receivers.append(members) }
    }

    #[inline(always)]
    pub fn put(&mut self, callback: impl FnOnce() -> Callback) {
        // Unlike `push`, this lets the callback be built in place.
        self.callbacks.extend(std::iter::once_with(callback));
    }

    #[inline(always)]
    fn end_delivery(&mut self, content: Content, seq: Option<CallbackSeq>) {
        self.assigned = self.receivers.len();
        self.deliveries.push(PendingDelivery { content, receivers_end: self.assigned, seq });
    }

    pub fn remove_for_taps(&mut self, taps: &[MemberId], object: ObjectId) {
        self.receivers.extend(taps);
        self.end_delivery(Content::SnapshotRemoval(object), None);
    }

    pub fn add_to_snapshots(&mut self, taps: &[MemberId], callback: Callback) {
        self.receivers.extend(taps);
        self.callbacks.push(callback);
        self.end_delivery(Content::Snapshot, None);
    }
}

impl Federation {
    pub(crate) fn tell(&mut self, member: MemberId, callback: Callback) {
        self.tell_all([member], callback);
    }

    pub(crate) fn tell_all(&mut self, members: impl IntoIterator<Item = MemberId>, callback: Callback) {
        self.output.receivers.extend(members);
        self.filter_receivers(&callback);
        if self.output.receivers.len() == self.output.assigned {
            return;
        }
        let seq = CallbackSeq::is_due(&callback).then(|| {
            let seq = self.output.last_seq.advance();
            for receiver in &self.output.receivers[self.output.assigned..] {
                if let Some(member) = self.members.get_mut(*receiver) {
                    member.acks.expect(seq, &callback);
                }
            }
            seq
        });
        let content = match callback {
            Callback::RemoveObjectInstance { object, ref tag, producer, time: None, .. } if tag.is_empty() => {
                Content::PlainRemoval(ObjectId::of(object), producer.map(FederateId::of))
            }
            _ => {
                self.output.callbacks.push(callback);
                Content::Callback { may_conflate: false }
            }
        };
        self.output.end_delivery(content, seq);
    }

    /// Sends the reflection or interaction that was last [put](OutputQueue::put) to the members that have been
    /// addressed.
    #[inline(always)]
    pub(crate) fn tell_addressed(&mut self, may_conflate: bool) {
        if !self.is_filtering() || self.filter_last() {
            self.output.end_delivery(Content::Callback { may_conflate }, None);
        }
    }

    /// Filters the receivers of the last callback, and tells whether any is left.
    #[inline(never)]
    fn filter_last(&mut self) -> bool {
        let Some(callback) = self.output.callbacks.pop() else { return false };
        self.filter_receivers(&callback);
        let is_wanted = self.output.receivers.len() > self.output.assigned;
        self.output.callbacks.extend(is_wanted.then_some(callback));
        is_wanted
    }

    #[inline]
    pub(crate) fn is_filtering(&self) -> bool {
        self.saves.is_under_way() || self.switches.anyone_has(Switch::ServiceReporting)
    }

    /// Withholds a callback from the addressed members that are saving or restoring, and notes it for those with
    /// service reporting on.
    fn filter_receivers(&mut self, callback: &Callback) {
        if self.is_filtering() && wshla_fom::module_subscription::records_in(callback).is_none() {
            for receiver in self.output.receivers.split_off(self.output.assigned) {
                if !self.withhold(receiver, callback) {
                    self.note_callback(receiver, callback);
                    self.output.address(receiver);
                }
            }
        }
    }

    /// Hands out the callbacks that the last input caused, in order.
    #[inline]
    pub fn drain(&mut self, mut deliver: impl FnMut(Delivery<'_>)) {
        let repeated = &mut self.output.repeated;
        if repeated.is_due {
            deliver(Delivery {
                to: &repeated.receivers,
                callback: &repeated.callbacks[0],
                seq: None,
                may_conflate: repeated.may_conflate,
                is_snapshot: false,
            });
            repeated.empty();
        }
        if !self.output.deliveries.is_empty() {
            self.drain_deliveries(deliver);
        }
    }

    #[inline(never)]
    fn drain_deliveries(&mut self, mut deliver: impl FnMut(Delivery<'_>)) {
        let (mut start, mut callbacks) = (0, self.output.callbacks.iter());
        for &PendingDelivery { ref content, receivers_end, seq } in &self.output.deliveries {
            let to = &self.output.receivers[std::mem::replace(&mut start, receivers_end)..receivers_end];
            let is_snapshot = matches!(content, Content::Snapshot | Content::SnapshotRemoval(_));
            let may_conflate = matches!(content, Content::Callback { may_conflate: true });
            let removal;
            let callback = match *content {
                Content::Callback { .. } | Content::Snapshot => callbacks.next().expect("one was stored"),
                Content::PlainRemoval(object, producer) => {
                    removal = plain_removal(object, producer);
                    &removal
                }
                Content::SnapshotRemoval(object) => {
                    removal = plain_removal(object, None);
                    &removal
                }
            };
            deliver(Delivery { to, callback, seq, may_conflate, is_snapshot });
        }
        let OutputQueue { deliveries, callbacks, receivers, assigned, repeated, .. } = &mut self.output;
        if self.last_route.is_some() {
            swap(&mut repeated.callbacks, callbacks);
            swap(&mut repeated.receivers, receivers);
            repeated.may_conflate = matches!(deliveries[0].content, Content::Callback { may_conflate: true });
            repeated.empty();
        }
        *assigned = 0;
        deliveries.clear();
        callbacks.clear();
        receivers.clear();
        if deliveries.capacity() > SPARE {
            (*deliveries, *callbacks, *receivers) = Default::default();
        }
    }
}

#[inline(never)]
fn plain_removal(object: ObjectId, producer: Option<FederateId>) -> Callback {
    Callback::RemoveObjectInstance {
        object: object.handle(),
        tag: Tag::default(),
        producer: producer.map(FederateId::handle),
        time: None,
        sent_order: OrderType::Receive,
        received_order: OrderType::Receive,
        retraction: None,
    }
}
