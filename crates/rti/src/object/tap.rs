//! Taps: watchers that see all traffic without being members.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use wshla_api::*;

use super::{Object, RoutingState};
use crate::id::{FederateId, ObjectId};
use crate::{Federation, MemberId};

/// The most objects in one slice of a snapshot, and about the most bytes of values.
const SLICE: usize = 1024;
const SLICE_BYTES: usize = 64 << 10;

/// The progress of a tap's *snapshot*: the objects and values that existed when it was opened, or the federation was
/// restored. They are shown in slices, and an object that is about to change is shown out of turn.
#[derive(Serialize, Deserialize)]
pub(crate) struct TapSnapshot {
    tap: MemberId,
    /// The objects after `done`, up to `last`, are still to be shown, except those in `shown`.
    done: ObjectId,
    last: ObjectId,
    shown: BTreeSet<ObjectId>,
}

impl TapSnapshot {
    /// Notes that the tap knows an object, and tells whether the snapshot was still to show it.
    fn mark_shown(&mut self, id: ObjectId) -> bool {
        self.done < id && id <= self.last && self.shown.insert(id)
    }
}

impl Object {
    fn is_tapped(&self) -> bool {
        self.routing.is_live() && self.producer != FederateId::RTI
    }
}

impl Federation {
    /// Opens a tap. It gets a snapshot with a discovery and the latest values of each object, and from then on every
    /// discovery, update, interaction, remove and retraction as it is sent. It sees nothing of the MOM's own. The owners
    /// are asked for the values that the RTI has dropped.
    ///
    /// This gives the first slice of the snapshot. The host asks for the others with [`Self::continue_snapshot`].
    pub fn open_tap(&mut self) -> MemberId {
        let tap = self.members.take_slot();
        self.taps.push(tap);
        self.start_snapshot(tap);
        self.propagate();
        tap
    }

    pub(crate) fn start_snapshot(&mut self, tap: MemberId) {
        let (done, last) = (ObjectId(0), ObjectId(self.objects.table.issued));
        self.tap_snapshots.push(TapSnapshot { tap, done, last, shown: BTreeSet::new() });
        self.show_slice(tap);
    }

    /// Whether a part of a tap's snapshot is still to come.
    pub fn is_in_snapshot(&self, tap: MemberId) -> bool {
        self.tap_snapshots.iter().any(|snapshot| snapshot.tap == tap)
    }

    /// Gives the next slice of a tap's snapshot, if there is one.
    pub fn continue_snapshot(&mut self, tap: MemberId) {
        self.show_slice(tap);
        self.propagate();
    }

    fn show_slice(&mut self, tap: MemberId) {
        let Some(mut snapshot) = self.tap_snapshots.extract_if(.., |snapshot| snapshot.tap == tap).next() else {
            return;
        };
        let rest = self.tapped_objects(snapshot.done.0).take_while(|id| *id <= snapshot.last);
        let mut bytes = 0;
        for (index, id) in rest.take(SLICE + 1).collect::<Vec<_>>().into_iter().enumerate() {
            if index == SLICE || bytes >= SLICE_BYTES {
                return self.tap_snapshots.push(snapshot);
            }
            snapshot.done = id;
            if !snapshot.shown.remove(&id) {
                bytes += self.show_in_snapshots(id, &[tap]);
            }
            if self.objects[id].cache.has_dropped() {
                self.ask_for_dropped(id);
            }
        }
    }

    /// Gives the size of the object's values.
    fn show_in_snapshots(&mut self, id: ObjectId, taps: &[MemberId]) -> usize {
        let mut bytes = 0;
        for callback in self.describe_object(id) {
            if let Callback::ReflectAttributeValues { values, .. } = &callback {
                bytes += values.numbered().map(|(_, value)| value.len()).sum::<usize>();
            }
            self.output.add_to_snapshots(taps, callback);
        }
        bytes
    }

    /// Must come before an update, a deletion or a directed interaction of an object.
    #[inline]
    pub(super) fn show_before_message(&mut self, id: ObjectId) {
        if !self.tap_snapshots.is_empty() {
            self.show_out_of_turn(id);
        }
    }

    #[inline(never)]
    fn show_out_of_turn(&mut self, id: ObjectId) {
        if self.objects.table.get(id).is_some_and(Object::is_tapped) {
            let waiting = self.tap_snapshots.iter_mut().filter_map(|it| it.mark_shown(id).then_some(it.tap));
            let taps: Vec<_> = waiting.collect();
            if !taps.is_empty() {
                self.show_in_snapshots(id, &taps);
            }
        }
    }

    /// Opens a tap that gets only interactions, and so costs updates nothing. The target of a directed interaction is
    /// discovered just before it.
    pub fn open_interaction_tap(&mut self) -> MemberId {
        let tap = self.members.take_slot();
        self.interaction_taps.push(tap);
        tap
    }

    /// The tap's id may be given out again at once.
    pub fn close_tap(&mut self, tap: MemberId) {
        if self.taps.contains(&tap) || self.interaction_taps.contains(&tap) {
            self.interaction_taps.retain(|open| *open != tap);
            self.taps.retain(|open| *open != tap);
            self.tap_snapshots.retain(|snapshot| snapshot.tap != tap);
            self.members.free_slot(tap);
            self.propagate();
        }
    }

    pub(super) fn show_to_taps(&mut self, id: ObjectId) {
        if !self.taps.is_empty() {
            self.tap_snapshots.iter_mut().for_each(|snapshot| _ = snapshot.mark_shown(id));
            self.describe_object(id).into_iter().for_each(|callback| self.tell_all(self.taps.clone(), callback));
        }
    }

    /// Tells the taps that every object is gone.
    pub(crate) fn clear_taps(&mut self) {
        if !self.taps.is_empty() {
            for object in self.tapped_objects(0).collect::<Vec<_>>() {
                self.output.remove_for_taps(&self.taps, object);
            }
        }
    }

    /// The objects that taps know.
    pub(crate) fn tapped_objects(&self, after: u32) -> impl Iterator<Item = ObjectId> {
        self.objects.table.after(after).filter(|(_, object)| object.is_tapped()).map(|(id, _)| id)
    }

    /// How many objects a tap would be shown. The MOM's objects are those of which the RTI owns attributes.
    pub(crate) fn count_tapped_objects(&self) -> usize {
        let is_tapped = |routing: &RoutingState| routing.is_live() && routing.owned_by(MemberId::RTI).is_empty();
        self.objects.count_by_class(is_tapped).values().sum::<u64>() as usize
    }

    fn describe_object(&self, id: ObjectId) -> Vec<Callback> {
        let object = &self.objects[id];
        let mut callbacks = vec![self.discovery(id, object.routing.class, true)];
        let mut reflect = |values, regions| {
            callbacks.push(Callback::ReflectAttributeValues {
                object: id.handle(),
                values,
                tag: Tag::default(),
                transportation: TransportationTypeHandle::RELIABLE,
                producer: None,
                regions,
                time: None,
                sent_order: OrderType::Receive,
                received_order: OrderType::Receive,
                retraction: None,
            });
        };
        let (values, placement) = (self.latest_values(id), self.regions_in_effect(id, &object.routing));
        if placement.is_empty() {
            AttributeValues::in_parts(&values).for_each(|values| reflect(values, None));
            return callbacks;
        }
        for (attribute, value) in values {
            let bit = self.model.bit(object.routing.class, attribute);
            let regions = placement.regions().filter(|(_, in_regions)| bit.is_some_and(|bit| in_regions.contains(bit)));
            let regions: Vec<_> = regions.map(|(ranges, _)| ranges.conveyed()).collect();
            reflect([(attribute, value)].into(), (!regions.is_empty()).then_some(regions));
        }
        callbacks
    }
}
