//! Taps: watchers that see all traffic without being members.

use wshla_api::*;

use crate::id::{FederateId, ObjectId};
use crate::{Federation, MemberId};

impl Federation {
    /// Opens a tap. It gets a discovery and the latest values of each object, and from then on every discovery,
    /// update, interaction, remove and retraction as it is sent. It sees nothing of the MOM's own. The owners are asked
    /// for the values that the RTI has dropped.
    pub fn open_tap(&mut self) -> MemberId {
        let tap = self.members.take_slot();
        self.taps.push(tap);
        self.output.show_objects(tap);
        for id in self.tapped_objects(0).filter(|id| self.objects[*id].cache.has_dropped()).collect::<Vec<_>>() {
            self.ask_for_dropped(id);
        }
        self.propagate();
        tap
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
            self.members.free_slot(tap);
            self.propagate();
        }
    }

    pub(super) fn show_to_taps(&mut self, id: ObjectId) {
        if !self.taps.is_empty() {
            let mut callbacks = Vec::new();
            self.describe_object(id, &mut |callback| callbacks.push(callback.clone()));
            callbacks.into_iter().for_each(|callback| self.tell_all(self.taps.clone(), callback));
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
        let objects = self.objects.table.after(after);
        objects.filter(|(_, object)| object.routing.is_live() && object.producer != FederateId::RTI).map(|(id, _)| id)
    }

    pub(crate) fn describe_object(&self, id: ObjectId, deliver: &mut dyn FnMut(&Callback)) {
        let object = &self.objects[id];
        deliver(&self.discovery(id, object.routing.class, true));
        let mut reflect = |values, regions| {
            deliver(&Callback::ReflectAttributeValues {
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
            return AttributeValues::in_parts(&values).for_each(|values| reflect(values, None));
        }
        for (attribute, value) in values {
            let bit = self.model.bit(object.routing.class, attribute);
            let regions = placement.regions().filter(|(_, in_regions)| bit.is_some_and(|bit| in_regions.contains(bit)));
            let regions: Vec<_> = regions.map(|(ranges, _)| ranges.conveyed()).collect();
            reflect([(attribute, value)].into(), (!regions.is_empty()).then_some(regions));
        }
    }
}
