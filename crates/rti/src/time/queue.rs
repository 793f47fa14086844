//! Messages that wait for a constrained member.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wshla_api::OrderType;
use wshla_checkpoint::as_list;

use super::release::Receivers;
use super::{TimeKey, TimeQueue};
use crate::member_set::MemberSet;
use crate::object::{Body, Message, View};
use crate::{Federation, MemberId};

/// A message in the queues of one or more members.
pub(crate) struct Held {
    pub message: Message,
    /// Its place in time, unless it waits in receive order.
    pub due: Option<TimeKey>,
    /// How many messages with the same timestamp led up to this one.
    pub depth: u32,
    pub sender: Arc<str>,
    /// Rises with each message held.
    pub serial: u64,
    /// A retracted message stays in the queues for a while, where it is passed over.
    pub retracted: bool,
    /// It is or was kept for members that may come to want it: in an object's [history](crate::current::History), or as
    /// an interaction.
    pub is_kept: bool,
    /// The members for which a kept message is queued. An interaction's recipients stay here once they have had it.
    pub queued_for: MemberSet,
    /// A later update has replaced some of its values there.
    pub is_replaced: bool,
    pub bytes: usize,
    /// How many queues and histories it is in.
    waiting: usize,
    /// The members from whose queues it has just been taken.
    pub(super) released_to: Receivers,
}

as_list!(Held { message, due, depth, sender, serial, retracted, is_kept, queued_for, is_replaced, bytes, waiting } without released_to);

impl Held {
    /// The order of delivery. Nothing in it depends on how the calls of different federates were interleaved.
    pub fn rank(&self) -> (Option<TimeKey>, u32, &str, u64) {
        (self.due, self.depth, &self.sender, self.serial)
    }

    /// Whether a member with current values gets it by its view or its regions at the time of delivery.
    #[inline]
    fn depends_on_view(&self) -> bool {
        self.is_kept
            || self.message.regions.is_some()
            || !matches!(self.message.body, Body::Interaction { target: None, .. })
    }

    #[inline]
    fn leave_queue(&mut self, member: MemberId) {
        if self.is_kept && !matches!(self.message.body, Body::Interaction { .. }) {
            self.queued_for.remove(member);
        }
    }
}

/// One member's share of [`Time::held`](super::Time::held).
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Queue {
    timed: TimeQueue,
    untimed: VecDeque<usize>,
    /// The memory that these messages take, and the callbacks that wait for a save.
    pub bytes: usize,
    /// The serial of the last message that was held before the member's interests last shrank.
    narrowed_at: u64,
}

impl Queue {
    #[inline]
    pub fn first(&self) -> Option<TimeKey> {
        self.timed.first()
    }

    pub fn has_untimed(&self) -> bool {
        !self.untimed.is_empty()
    }

    pub fn keys(&self) -> impl Iterator<Item = usize> {
        self.untimed.iter().copied().chain(self.timed.keys())
    }
}

impl Federation {
    /// Puts a message in the queues of some members, and returns its key.
    pub(crate) fn hold(&mut self, message: &Message, receivers: &[MemberId], is_kept: bool) -> usize {
        let due = message.stamp.time.filter(|_| message.stamp.order() == OrderType::Timestamp);
        self.hold_at(message.detached(), due, receivers, is_kept)
    }

    /// As [`Self::hold`], at a time that need not be the message's own.
    #[inline(always)]
    pub(crate) fn hold_at(
        &mut self,
        message: Message,
        due: Option<TimeKey>,
        receivers: &[MemberId],
        is_kept: bool,
    ) -> usize {
        let sender = due.and_then(|_| self.members.with_handle(message.producer)).map(|id| &self.members[id]);
        let cause = sender.and_then(|sender| sender.time.cause).filter(|(time, _)| Some(*time) == due);
        let depth = cause.map_or(0, |(_, depth)| depth.saturating_add(1));
        let name = sender.map(|sender| sender.name.clone()).unwrap_or_default();
        self.enqueue(message, (due, depth, name), receivers, is_kept)
    }

    /// Queues a receive-order message behind all that a member is to get at some time.
    pub(crate) fn hold_behind(&mut self, message: &Message, time: TimeKey, receiver: MemberId) {
        self.enqueue(message.clone(), (Some(time), u32::MAX, Arc::default()), &[receiver], false);
    }

    #[inline(always)]
    pub(crate) fn enqueue(
        &mut self,
        message: Message,
        (due, depth, sender): (Option<TimeKey>, u32, Arc<str>),
        receivers: &[MemberId],
        is_kept: bool,
    ) -> usize {
        let bytes = size_of::<Held>() + message.payload_bytes();
        self.time.last_held += 1;
        let (serial, waiting) = (self.time.last_held, receivers.len() + usize::from(is_kept));
        let (retracted, is_replaced, released_to, queued_for) = Default::default();
        let held = Held {
            message,
            due,
            depth,
            sender,
            serial,
            retracted,
            is_kept,
            queued_for,
            is_replaced,
            bytes,
            waiting,
            released_to,
        };
        let key = self.time.held.insert(held);
        self.time.held_bytes += bytes;
        self.queue_for(receivers, key);
        key
    }

    /// Puts a message that has just been held in the queues of its receivers.
    fn queue_for(&mut self, receivers: &[MemberId], key: usize) {
        let held = &mut self.time.held[key];
        let Held { due, bytes, .. } = *held;
        if held.is_kept {
            receivers.iter().for_each(|id| held.queued_for.insert(*id));
        }
        if let Some(sent) = self.time.retractable.get_mut(held.message.producer, held.message.stamp) {
            sent.held.push(key);
        }
        for &id in receivers {
            self.count_held_bytes(id, bytes);
            match due {
                Some(time) => self.push_timed(id, time, key),
                None => self.members[id].queue.untimed.push_back(key),
            }
        }
    }

    #[inline(always)]
    fn push_timed(&mut self, id: MemberId, time: TimeKey, key: usize) {
        let member = &mut self.members[id];
        let is_awaited = member.time.request.is_some_and(|request| time < request.time);
        let leads = is_awaited && member.queue.first().is_none_or(|first| time < first);
        member.queue.timed.push(time, key);
        if leads {
            self.reindex(id);
        }
    }

    /// Queues a kept message for one more member, unless it is in the member's queue. If the member is just
    /// being given the messages up to that time, it joins them.
    pub(crate) fn hold_also_for(&mut self, key: usize, id: MemberId) {
        let held = &mut self.time.held[key];
        if held.queued_for.contains(id) {
            return;
        }
        held.queued_for.insert(id);
        let time = held.due.expect("a kept message has a time");
        let is_released = self.time.is_delivering && time < self.members[id].time.released;
        if is_released {
            self.time.released.add_late(key, held, id);
        }
        held.waiting += 1;
        let bytes = held.bytes;
        self.count_held_bytes(id, bytes);
        if !is_released {
            self.push_timed(id, time, key);
        }
    }

    /// Counts memory against a member's limit.
    #[inline]
    pub(crate) fn count_held_bytes(&mut self, id: MemberId, bytes: usize) {
        let queue = &mut self.members[id].queue;
        queue.bytes += bytes;
        if queue.bytes > self.limits.held_bytes {
            self.members.overfull.insert(id);
            self.must_propagate = true;
        }
    }

    /// Notes that a member's subscriptions or known objects have shrunk, so its queued messages must be matched again.
    pub(crate) fn narrow_interests(&mut self, id: MemberId) {
        self.members[id].queue.narrowed_at = self.time.last_held;
    }

    /// Whether a held message can be delivered without matching it again, to members whose interests last shrank at
    /// `narrowed_at`.
    #[inline]
    fn is_still_whole(&self, held: &Held, narrowed_at: u64) -> bool {
        held.serial > narrowed_at && !held.retracted && !self.switches.delay_subscription_evaluation
    }

    /// How much of a held message a member would get now.
    #[inline]
    fn view_of_held(&self, id: MemberId, held: &Held) -> Option<View> {
        if held.retracted {
            None
        } else if self.members[id].extensions.current_values && held.depends_on_view() {
            self.current_view_of_held(id, held)
        } else if self.is_still_whole(held, self.members[id].queue.narrowed_at) {
            Some(View::Whole)
        } else {
            self.view_at_delivery(id, &held.message)
        }
    }

    /// The messages in a member's queue that it would get now.
    pub(crate) fn deliverable(&self, id: MemberId) -> impl Iterator<Item = &Held> {
        let held = self.members[id].queue.keys().map(|key| &self.time.held[key]);
        held.filter(move |held| self.view_of_held(id, held).is_some())
    }

    pub(super) fn first_deliverable(&self, id: MemberId) -> Option<TimeKey> {
        let (first, key) = self.members[id].queue.timed.peek()?;
        if self.view_of_held(id, &self.time.held[key]).is_some() {
            return Some(first);
        }
        self.deliverable(id).filter_map(|held| held.due).min()
    }

    /// Takes the messages before a time out of a member's queue, for [`Self::deliver_released`]. Gives the timestamp
    /// of the first that the member will get.
    pub(super) fn release_before(&mut self, id: MemberId, limit: TimeKey) -> Option<TimeKey> {
        let mut first = None;
        if limit != TimeKey::NEVER {
            self.members[id].time.released = limit.max(self.members[id].time.released);
        }
        while let Some((time, key)) = self.members[id].queue.timed.pop_before(limit) {
            if first.is_none() && self.view_of_held(id, &self.time.held[key]).is_some() {
                first = Some(time);
            }
            self.time.released.add(key, &mut self.time.held, id);
        }
        first
    }

    #[inline]
    pub(super) fn deliver_released(&mut self) {
        if !self.time.released.is_empty() {
            self.deliver_released_as(OrderType::Timestamp);
        }
    }

    pub(super) fn deliver_released_as(&mut self, order: OrderType) {
        self.time.released.sort(&self.time.held);
        // Each member may be granted a time afterwards.
        self.output.reserve(self.time.released.len() + self.members.len());
        self.time.is_delivering = true;
        let mut receivers = take(&mut self.time.spare_receivers);
        while let Some(key) = self.time.released.take_next(&mut self.time.held, &mut receivers) {
            self.deliver_held(key, &mut receivers, order);
        }
        (self.time.spare_receivers, self.time.is_delivering) = (receivers, false);
        self.serve_backlogs();
    }

    pub(crate) fn deliver_receive_ordered(&mut self, id: MemberId) {
        while let Some(key) = self.members[id].queue.untimed.pop_front() {
            self.deliver_held(key, &mut vec![id], OrderType::Receive);
        }
    }

    /// Delivers a message that has been taken from the queues of these members, and leaves `receivers` empty.
    fn deliver_held(&mut self, key: usize, receivers: &mut Vec<MemberId>, order: OrderType) {
        let (taken, held) = (receivers.len(), &mut self.time.held[key]);
        let mut partial = Vec::new();
        let (cause, mut narrowed_at) = (held.due.zip(Some(held.depth)), 0);
        for id in receivers.iter() {
            let member = &mut self.members[*id];
            held.leave_queue(*id);
            member.queue.bytes -= held.bytes;
            member.time.cause = cause.or(member.time.cause);
            let has_view = member.extensions.current_values && held.depends_on_view();
            narrowed_at = narrowed_at.max(if has_view { u64::MAX } else { member.queue.narrowed_at });
        }
        if let Body::Change { object } = held.message.body {
            self.reach_change(object, key, receivers);
            receivers.clear();
            self.drop_references(key, taken);
            return;
        }
        let held = &self.time.held[key];
        let to_correct = (held.is_replaced && held.waiting > taken).then(|| receivers.clone());
        if !self.is_still_whole(held, narrowed_at) {
            receivers.retain(|id| match self.view_of_held(*id, held) {
                Some(View::Whole) => true,
                view => {
                    partial.extend(view.map(|view| (view, *id)));
                    false
                }
            });
        }
        let mut message = self.drop_references(key, taken).unwrap_or_else(|| self.time.held[key].message.clone());
        if !partial.is_empty() {
            for (mut part, mut receivers) in self.parts(&message, &mut partial) {
                self.deliver(&mut part, &mut receivers, order);
            }
        }
        self.deliver(&mut message, receivers, order);
        to_correct.inspect(|members| self.correct_replaced(key, members));
    }

    /// Notes that a message has left some queues. If those were the last, it is removed and returned.
    #[inline(always)]
    pub(crate) fn drop_references(&mut self, key: usize, queues: usize) -> Option<Message> {
        let held = &mut self.time.held[key];
        if held.waiting > queues {
            held.waiting -= queues;
            return None;
        }
        self.time.held_bytes -= held.bytes;
        Some(self.time.held.remove(key).message)
    }

    pub(super) fn discard_retracted(&mut self, id: MemberId) {
        for key in self.members[id].queue.timed.extract(|key| self.time.held[key].retracted) {
            self.members[id].queue.bytes -= self.time.held[key].bytes;
            self.drop_references(key, 1);
        }
        self.reindex(id);
    }

    pub(super) fn discard_queue(&mut self, id: MemberId) {
        for key in take(&mut self.members[id].queue).keys() {
            self.time.held[key].queued_for.remove(id);
            self.drop_references(key, 1);
        }
        // The member may be leaving because its queue grew too long.
        self.time.held.shrink_to_fit();
    }
}
