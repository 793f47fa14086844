//! Callbacks on their way out.

use std::mem::swap;

use wshla_api::*;

use super::{CallbackSeq, Federation};
use crate::MemberId;
use crate::id::{FederateId, ObjectId};
use crate::switches::Switch;

/// One callback, for every receiver that is to see it.
pub struct Delivery<'a> {
    pub to: &'a [MemberId],
    pub callback: &'a Callback,
    /// Set if it matters when the callback is seen. Report that through [`Federation::progress`].
    pub receipt: Option<CallbackSeq>,
    /// A best-effort reflection in receive order, which may give way to a newer one.
    pub expendable: bool,
}

/// Room beyond this many entries is given back after a burst.
const SPARE: usize = 4096;

#[derive(Default)]
pub(crate) struct Outbox {
    parcels: Vec<Parcel>,
    callbacks: Vec<Callback>,
    /// The receivers of each parcel in turn, then those of the callback to come.
    receivers: Vec<MemberId>,
    /// How many of `receivers` belong to parcels.
    sealed: usize,
    pub(super) last_receipt: CallbackSeq,
    kept: Kept,
}

/// The delivery of the federation's [`Precedent`](crate::object::Precedent).
#[derive(Default)]
struct Kept {
    /// Just the one. It has values only while it is due.
    callbacks: Vec<Callback>,
    receivers: Vec<MemberId>,
    expendable: bool,
    is_due: bool,
}

impl Kept {
    #[inline(always)]
    fn fill(&mut self, id: ObjectId, new_values: &mut AttributeValues, new_tag: &mut Tag) {
        if let Some(Callback::ReflectAttributeValues { object, values, tag, .. }) = self.callbacks.first_mut() {
            *object = id.handle();
            swap(values, new_values);
            swap(tag, new_tag);
        }
    }

    /// Lets go of the values, which may pin a read buffer.
    #[inline(always)]
    fn empty(&mut self) {
        if let Some(Callback::ReflectAttributeValues { values, .. }) = self.callbacks.first_mut() {
            *values = AttributeValues::default();
        }
        self.is_due = false;
    }
}

struct Parcel {
    content: Content,
    receivers_end: usize,
    receipt: Option<CallbackSeq>,
}

/// One input can concern every object, so those callbacks are built only as they are drained.
enum Content {
    /// The next of `callbacks`.
    Callback {
        expendable: bool,
    },
    PlainRemoval(ObjectId, Option<FederateId>),
    ObjectsForTap,
}

impl Outbox {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.parcels.is_empty() && !self.kept.is_due
    }

    #[inline(always)]
    pub fn has_one_delivery(&self) -> bool {
        self.parcels.len() == 1
    }

    /// Sends the kept reflection again with another object, values and tag, and gives its receivers.
    #[inline(always)]
    pub fn repeat(&mut self, object: ObjectId, values: &mut AttributeValues, tag: &mut Tag) -> &[MemberId] {
        self.kept.fill(object, values, tag);
        self.kept.is_due = true;
        &self.kept.receivers
    }

    /// Adds a receiver to the callback to come.
    #[inline]
    pub fn address(&mut self, member: MemberId) {
        self.receivers.push(member);
    }

    /// Adds receivers to the callback to come, and leaves `members` empty.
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
    fn seal(&mut self, content: Content, receipt: Option<CallbackSeq>) {
        self.sealed = self.receivers.len();
        self.parcels.push(Parcel { content, receivers_end: self.sealed, receipt });
    }

    pub fn remove_for_taps(&mut self, taps: &[MemberId], object: ObjectId) {
        self.receivers.extend(taps);
        self.seal(Content::PlainRemoval(object, None), None);
    }

    pub fn show_objects(&mut self, tap: MemberId) {
        self.address(tap);
        self.seal(Content::ObjectsForTap, None);
    }
}

impl Federation {
    pub(crate) fn tell(&mut self, member: MemberId, callback: Callback) {
        self.tell_all([member], callback);
    }

    pub(crate) fn tell_all(&mut self, members: impl IntoIterator<Item = MemberId>, callback: Callback) {
        self.outbox.receivers.extend(members);
        self.screen(&callback);
        if self.outbox.receivers.len() == self.outbox.sealed {
            return;
        }
        let receipt = CallbackSeq::is_due(&callback).then(|| {
            let receipt = self.outbox.last_receipt.advance();
            for receiver in &self.outbox.receivers[self.outbox.sealed..] {
                if let Some(member) = self.members.get_mut(*receiver) {
                    member.sight.expect(receipt, &callback);
                }
            }
            receipt
        });
        let content = match callback {
            Callback::RemoveObjectInstance { object, ref tag, producer, time: None, .. } if tag.is_empty() => {
                Content::PlainRemoval(ObjectId::of(object), producer.map(FederateId::of))
            }
            _ => {
                self.outbox.callbacks.push(callback);
                Content::Callback { expendable: false }
            }
        };
        self.outbox.seal(content, receipt);
    }

    /// Sends the reflection or interaction that was last [put](Outbox::put) to the members that have been addressed.
    #[inline(always)]
    pub(crate) fn tell_addressed(&mut self, expendable: bool) {
        if !self.is_screening() || self.screen_last() {
            self.outbox.seal(Content::Callback { expendable }, None);
        }
    }

    /// Tells whether the last callback still has a receiver.
    #[inline(never)]
    fn screen_last(&mut self) -> bool {
        let Some(callback) = self.outbox.callbacks.pop() else { return false };
        self.screen(&callback);
        let is_wanted = self.outbox.receivers.len() > self.outbox.sealed;
        self.outbox.callbacks.extend(is_wanted.then_some(callback));
        is_wanted
    }

    #[inline]
    pub(crate) fn is_screening(&self) -> bool {
        self.saves.is_under_way() || self.switches.anyone_has(Switch::ServiceReporting)
    }

    /// Keeps a callback from the addressed members that are saving, and notes it for those that the MOM reports on.
    fn screen(&mut self, callback: &Callback) {
        if self.is_screening() {
            for receiver in self.outbox.receivers.split_off(self.outbox.sealed) {
                if !self.withhold(receiver, callback) {
                    self.note_callback(receiver, callback);
                    self.outbox.address(receiver);
                }
            }
        }
    }

    /// Hands out the callbacks that the last input caused, in order.
    #[inline]
    pub fn drain(&mut self, mut deliver: impl FnMut(Delivery<'_>)) {
        let kept = &mut self.outbox.kept;
        if kept.is_due {
            deliver(Delivery {
                to: &kept.receivers,
                callback: &kept.callbacks[0],
                receipt: None,
                expendable: kept.expendable,
            });
            kept.empty();
        }
        if !self.outbox.parcels.is_empty() {
            self.drain_parcels(deliver);
        }
    }

    #[inline(never)]
    fn drain_parcels(&mut self, mut deliver: impl FnMut(Delivery<'_>)) {
        let (mut start, mut callbacks) = (0, self.outbox.callbacks.iter());
        for &Parcel { ref content, receivers_end, receipt } in &self.outbox.parcels {
            let to = &self.outbox.receivers[std::mem::replace(&mut start, receivers_end)..receivers_end];
            match *content {
                Content::Callback { expendable } => {
                    let Some(callback) = callbacks.next() else { break };
                    deliver(Delivery { to, callback, receipt, expendable });
                }
                _ => {
                    self.unpack(content, &mut |callback| deliver(Delivery { to, callback, receipt, expendable: false }))
                }
            }
        }
        let Outbox { parcels, callbacks, receivers, sealed, kept, .. } = &mut self.outbox;
        if self.precedent.is_some() {
            swap(&mut kept.callbacks, callbacks);
            swap(&mut kept.receivers, receivers);
            kept.expendable = matches!(parcels[0].content, Content::Callback { expendable: true });
            kept.empty();
        }
        *sealed = 0;
        parcels.clear();
        callbacks.clear();
        receivers.clear();
        if parcels.capacity() > SPARE {
            (*parcels, *callbacks, *receivers) = Default::default();
        }
    }

    #[inline(never)]
    fn unpack(&self, content: &Content, deliver: &mut dyn FnMut(&Callback)) {
        match *content {
            Content::Callback { .. } => {}
            Content::PlainRemoval(object, producer) => deliver(&Callback::RemoveObjectInstance {
                object: object.handle(),
                tag: Tag::default(),
                producer: producer.map(FederateId::handle),
                time: None,
                sent_order: OrderType::Receive,
                received_order: OrderType::Receive,
                retraction: None,
            }),
            Content::ObjectsForTap => self.tapped_objects(0).for_each(|id| self.describe_object(id, deliver)),
        }
    }
}
