//! Updates of attribute values.

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use wshla_api::*;

use super::{Body, Change, LastSent, LastUpdateRoute, Message, Object, View, Viewer, not_known};
use crate::attribute_set::{AttributeSet, Groups};
use crate::ddm::Ranges;
use crate::id::{ObjectId, TransportationId};
use crate::model::{Model, Qos};
use crate::mom::Count;
use crate::switches::Switch;
use crate::time::{Effect, Stamp};
use crate::{Federation, MemberId};

impl Federation {
    pub(crate) fn update(
        &mut self,
        member: MemberId,
        handle: &ObjectInstanceHandle,
        values: &mut AttributeValues,
        tag: &mut Tag,
        time: Option<LogicalTime>,
    ) -> Result<Reply> {
        let id = ObjectId::of(*handle);
        self.serve_before_message(id);
        self.show_before_message(id);
        let (object, viewer) = self.objects.view(id, member).ok_or_else(|| not_known(*handle))?;
        let attributes = self.model.set_in(viewer.class, values)?;
        let is_routine = viewer.has_updated
            && !self.members[member].awaits_acquisition()
            && !self.objects.is_stale(object)
            && !object.routing.asked.intersects(&attributes);
        let qos = if is_routine { object.routing.common_qos(member, &attributes) } else { None };
        let preferred = match qos {
            Some(qos) => qos.order,
            None => self.preferred_order(member, id, &attributes)?,
        };
        let stamp = self.stamp(member, time, preferred)?;

        if let Some(sent) = self.time.retractable.get_mut(self.members[member].federate, stamp) {
            sent.effect = Effect::Updates(id, attributes.clone());
        }
        match qos {
            Some(Qos { transportation, .. }) => {
                let (version, class) = (self.objects[id].version(), self.objects[id].routing.class);
                let (was_empty, last_held) = (self.output.is_empty(), self.time.last_held);
                let is_plain = self.reflect(member, id, &attributes, values, tag, (stamp, transportation, true));
                if is_plain
                    && (time.is_none()
                        && !self.is_filtering()
                        && !self.has_backlogs()
                        && self.tap_snapshots.is_empty()
                        && last_held == self.time.last_held)
                    && (was_empty && self.output.has_one_delivery() && version == self.objects[id].version())
                {
                    self.last_route =
                        Some(LastUpdateRoute { sender: member, version, class, attributes, transportation });
                }
            }
            None => self.reflect_in_parts(member, id, &attributes, values, tag, stamp),
        }
        Ok(stamp.reply(self.members[member].federate))
    }

    /// Timestamp order if any of the attributes prefers it. The member must own them all.
    #[inline(never)]
    fn preferred_order(&self, member: MemberId, id: ObjectId, attributes: &AttributeSet) -> Result<OrderType> {
        self.check_owned(member, id, attributes)?;
        let orders = self.objects[id].routing.ownerships.among(attributes).map(|(ownership, _)| ownership.qos.order);
        Ok(orders.max().unwrap_or(OrderType::Receive))
    }

    /// Counts a member's first update of an object, and notes that it has given the values that it was asked for.
    fn note_update(&mut self, member: MemberId, id: ObjectId, attributes: &AttributeSet) {
        let routing = &self.objects[id].routing;
        let (is_first, answered) =
            (routing.viewer(member).is_some_and(|it| !it.has_updated), &routing.asked & attributes);
        if is_first {
            self.mom.counters.add(member, Count::ObjectsUpdated, routing.class);
        }
        if is_first || !answered.is_empty() {
            self.objects.apply_change(id, Change::Update(answered.clone()), &[member], |routing| {
                routing.viewers.edit(&[member], |_, viewer| viewer.has_updated = true);
                routing.asked -= &answered;
            });
        }
    }

    /// Splits an update by transportation, order and update regions.
    #[inline(never)]
    fn reflect_in_parts(
        &mut self,
        member: MemberId,
        id: ObjectId,
        attributes: &AttributeSet,
        values: &mut AttributeValues,
        tag: &Tag,
        stamp: Stamp,
    ) {
        self.refresh_if_stale(id);
        self.note_update(member, id, attributes);
        let routing = &self.objects[id].routing;
        if let Some(Qos { transportation, order }) = routing.common_qos(member, attributes) {
            let way = (stamp.preferring(order), transportation, true);
            self.reflect(member, id, attributes, values, &mut tag.clone(), way);
            return;
        }
        let class = routing.class;
        let mut parts = Groups::<(Qos, Vec<Ranges>)>::default();
        for (ownership, share) in routing.ownerships.among(attributes) {
            let qos = Qos { order: stamp.preferring(ownership.qos.order).order(), ..ownership.qos };
            if routing.in_regions.is_empty() {
                parts.add((qos, Vec::new()), &share);
                continue;
            }
            for attribute in share.bits().map(AttributeSet::of) {
                parts.add((qos, self.update_regions(id, &attribute).collect()), &attribute);
            }
        }
        for (index, ((qos, _), part)) in parts.iter().enumerate() {
            let mut values = if parts.len() == 1 { take(values) } else { self.model.select(class, values, part) };
            let way = (stamp.preferring(qos.order), qos.transportation, index == 0);
            self.reflect(member, id, part, &mut values, &mut tag.clone(), way);
        }
    }

    /// Sends values that have the same transportation, order and regions, and moves them out of `values`. The MOM
    /// counts a call once, by its first part. Returns whether every receiver got all the values, with no rate or region
    /// involved.
    #[inline(always)]
    fn reflect(
        &mut self,
        member: MemberId,
        id: ObjectId,
        attributes: &AttributeSet,
        values: &mut AttributeValues,
        tag: &mut Tag,
        (stamp, transportation, is_first): (Stamp, TransportationId, bool),
    ) -> bool {
        let is_reliable = self.model.is_reliable(transportation);
        let is_timed = stamp.order() == OrderType::Timestamp;
        let Object { routing, cache, history, rare, .. } = &mut self.objects.table[id];
        let (class, has_regions) = (routing.class, !routing.in_regions.is_empty());
        if !is_timed {
            cache.store(values, &self.limits, &mut self.objects.cached_bytes);
        }
        let (mut is_plain, has_history) = (true, history.is_some());
        for (viewer, members) in routing.viewers.by_state().filter(|(viewer, _)| attributes.intersects(&viewer.scope)) {
            let (is_whole, has_rates) =
                (attributes.is_subset(&viewer.scope), !(viewer.reduced.is_empty() || is_reliable));
            for receiver in members {
                let is_held = || is_timed && self.members[receiver].time.is_constrained();
                let is_reduced = has_rates && !is_held();
                if is_whole && !is_reduced {
                    self.recipients.add(View::Whole, receiver);
                    continue;
                }
                is_plain = false;
                // With current values, the scope at the time of delivery decides.
                let is_cut_later = is_held() && self.members[receiver].extensions.current_values;
                let mut wanted = if is_cut_later { attributes.clone() } else { attributes & &viewer.scope };
                if is_reduced {
                    let last_sent = &mut rare.get_or_insert_default().last_sent;
                    wanted -= &too_soon((receiver, viewer), &wanted, last_sent, &self.model, self.clock);
                }
                match wanted.non_empty() {
                    Some(wanted) if wanted == *attributes => self.recipients.add(View::Whole, receiver),
                    Some(wanted) => self.recipients.add(View::Attributes(wanted), receiver),
                    None => {}
                }
            }
        }

        if is_first {
            self.mom.counters.add_messages(&[member], Count::Updates, transportation, class.0);
        }
        let producer = self.members[member].federate;
        let regions = if has_regions { self.sent_regions(id, attributes) } else { None };
        is_plain &= regions.is_none();
        let body = Body::Reflection { object: id, class, values: take(values) };
        let message = &mut Message { producer, stamp, transportation, tag: take(tag), regions, body };
        if is_timed {
            self.send_and_keep(member, id, attributes, message);
        } else {
            if has_history {
                self.replace_updates(id, attributes);
            }
            self.send(message);
        }
        is_plain
    }

    /// The regions that attributes are sent in, unless nobody could ever look at them.
    #[inline(never)]
    pub(crate) fn sent_regions(&self, id: ObjectId, set: &AttributeSet) -> Option<Arc<[Ranges]>> {
        let conveyed = self.switches.anyone_has(Switch::ConveyRegionDesignatorSets) || !self.taps.is_empty();
        if !conveyed && self.time.constrained == 0 {
            return None;
        }
        let ranges: Arc<[_]> = self.update_regions(id, set).collect();
        (!ranges.is_empty()).then_some(ranges)
    }
}

/// The attributes that a viewer has received too recently for its update rate. The others are recorded as sent.
#[inline(never)]
fn too_soon(
    (member, viewer): (MemberId, &Viewer),
    attributes: &AttributeSet,
    last_sent: &mut LastSent,
    model: &Model,
    now: Duration,
) -> AttributeSet {
    let mut dropped = AttributeSet::EMPTY;
    for (rate, reduced) in viewer.reduced.among(attributes) {
        for bit in reduced.bits() {
            match last_sent.get(&(member, bit)) {
                Some(then) if (now - *then).as_secs_f64() * model.hertz(Some(*rate)) < 1.0 => dropped.insert(bit),
                _ => _ = last_sent.insert((member, bit), now),
            }
        }
    }
    dropped
}
