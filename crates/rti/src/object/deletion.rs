//! Deleting objects, and forgetting them.

use std::collections::BTreeMap;

use smallvec::SmallVec;
use wshla_api::*;

use super::{Body, Change, Knowledge, Lifecycle, Message, RoutingState, View};
use crate::id::{FederateId, ObjectId};
use crate::mom::Count;
use crate::time::{Effect, Stamp, TimeKey};
use crate::{Federation, MemberId, refuse};

/// For each object and member, the timestamp of the last update or directed interaction that is queued.
type LastUpdates = BTreeMap<(ObjectId, MemberId), TimeKey>;

impl Federation {
    pub(crate) fn delete(
        &mut self,
        member: MemberId,
        object: ObjectInstanceHandle,
        tag: Tag,
        time: Option<LogicalTime>,
    ) -> Result<Reply> {
        let (id, _) = self.known(member, object)?;
        let privilege = self.objects[id].routing.ownerships.among(&self.model.privilege).next();
        let Some((ownership, _)) = privilege.filter(|(ownership, _)| ownership.owner == member) else {
            let privilege = self.describe(id, &self.model.privilege);
            refuse!(DeletePrivilegeNotHeld, "this federate does not own {privilege}; acquire it first");
        };
        self.check_notified(member, id, &self.model.privilege, ExceptionKind::DeletePrivilegeNotHeld)?;
        let stamp = self.stamp(member, time, ownership.qos.order)?;
        let due = stamp.time.filter(|_| stamp.order() == OrderType::Timestamp).or(self.next_step(member));
        self.remove_object(member, id, tag, (stamp, due), &LastUpdates::new());
        Ok(stamp.reply(self.members[member].federate))
    }

    /// Deletes an object, for stepped members at the time `due` if there is one. A member that has an entry in
    /// `last_updates` gets that update before the remove.
    pub(crate) fn remove_object(
        &mut self,
        deleter: MemberId,
        id: ObjectId,
        tag: Tag,
        (stamp, due): (Stamp, Option<TimeKey>),
        last_updates: &LastUpdates,
    ) {
        self.show_before_message(id);
        self.objects.apply_change(id, Change::Become(Lifecycle::Deleting), &[deleter], |routing| {
            routing.lifecycle = Lifecycle::Deleting;
            // A handover between stepped members may come before the deletion.
            routing.acquisitions.retain(|request| request.due.is_some());
            routing.end_offers(&(&routing.offers.all() - &(&routing.stepped - &routing.ownerships.all())));
            routing.end_knowledge(&[deleter], Knowledge::RemovalSeen);
        });
        let class = self.objects[id].routing.class;
        let producer = self.members.get(deleter).map_or(FederateId::RTI, |member| {
            self.mom.counters.add(deleter, Count::Deleted, class);
            member.federate
        });
        let mut message = Message { producer, stamp, tag, ..Message::plain(Body::Removal { object: id, class }) };
        let knowers: SmallVec<[_; 8]> = self.objects[id].routing.knowers().collect();
        let due = due.filter(|_| self.current.members > 0);
        due.inspect(|due| self.hold_deletion(id, &message, *due));
        for member in knowers {
            match last_updates.get(&(id, member)) {
                _ if due.is_some() && self.is_stepped(member) => {}
                Some(time) => self.hold_behind(&message, *time, member),
                None => self.recipients.add(View::Whole, member),
            }
        }
        self.narrow_viewers(id, &[deleter]);
        self.send(&mut message);
        match self.time.retractable.get_mut(producer, stamp) {
            Some(sent) => sent.effect = Effect::Deletes(id),
            None => self.make_deletion_final(id),
        }
    }

    pub(crate) fn make_deletion_final(&mut self, id: ObjectId) {
        if let Some(name) = self.objects[id].name.clone() {
            self.objects.names.vacate(&name);
        }
        self.objects.apply_change(id, Change::Become(Lifecycle::Deleted), &[], |routing| {
            routing.lifecycle = Lifecycle::Deleted
        });
        self.keep_while_known(id);
    }

    /// Brings back an object whose deletion is retracted.
    pub(crate) fn undelete(&mut self, id: ObjectId) {
        let mut routing = RoutingState { lifecycle: Lifecycle::Live, ..self.copy_routing(id) };
        routing.viewers.edit_all(|_, viewer| {
            if viewer.knowledge != Knowledge::LocallyDeleted {
                viewer.knowledge = Knowledge::Known;
            }
        });
        self.show_to_taps(id);
        self.reroute(id, routing);
    }

    pub(super) fn set_knowledge(&mut self, id: ObjectId, members: &[MemberId], knowledge: Knowledge) {
        self.objects
            .apply_change(id, Change::Reach(knowledge), members, |routing| routing.end_knowledge(members, knowledge));
        self.narrow_viewers(id, members);
        self.keep_while_known(id);
    }

    /// Notes that some members may have messages queued about an object that they no longer know.
    fn narrow_viewers(&mut self, id: ObjectId, members: &[MemberId]) {
        for &member in members {
            if self.objects[id].routing.viewer(member).is_some() {
                self.narrow_interests(member);
            }
        }
    }

    pub(crate) fn saw_removal(&mut self, member: MemberId, id: ObjectId) {
        if self.objects.view(id, member).is_some_and(|(_, viewer)| viewer.knowledge == Knowledge::RemovalSent) {
            self.set_knowledge(id, &[member], Knowledge::RemovalSeen);
        }
    }

    /// Drops a deleted object once every viewer has seen it removed, and no stepped member can still discover it.
    pub(crate) fn keep_while_known(&mut self, id: ObjectId) {
        let routing = &self.objects[id].routing;
        if routing.lifecycle == Lifecycle::Deleted
            && routing.viewers.have_all_forgotten()
            && !self.has_deletion_after(id, 0)
        {
            self.clear_history(id);
            self.store_placement(id, Default::default());
            self.drop_update_regions(id, |_| true, None);
            self.objects.remove(id);
            self.trim_spare_histories();
        }
    }

    pub(crate) fn delete_locally(&mut self, member: MemberId, object: ObjectInstanceHandle) -> Result<()> {
        let (id, _) = self.known(member, object)?;
        let mut routing = self.copy_routing(id);
        self.check_notified(member, id, &routing.owned_by(member), ExceptionKind::OwnershipAcquisitionPending)?;
        let cause = "this federate owns {}; divest that first";
        self.check_none(id, routing.owned_by(member), ExceptionKind::FederateOwnsAttributes, cause)?;
        let cause = "this federate is still acquiring {}; cancel that first";
        self.check_none(id, routing.wanted_by(member), ExceptionKind::OwnershipAcquisitionPending, cause)?;
        routing.end_knowledge(&[member], Knowledge::LocallyDeleted);
        self.narrow_interests(member);
        self.detach_member(member, id, routing);
        if self.members[member].extensions.current_values {
            self.reconsider_views(member, [id]);
        }
        Ok(())
    }

    /// Ends a member's ownerships, acquisitions and region associations on an object.
    fn detach_member(&mut self, member: MemberId, id: ObjectId, mut routing: RoutingState) {
        routing.offered.retain(|told| *told != member);
        routing.acquisitions.retain(|acquisition| acquisition.acquirer != member);
        if let Some(rare) = &mut self.objects[id].rare {
            rare.last_sent.retain(|(viewer, _), _| *viewer != member);
        }
        if let Some(owned) = routing.owned_by(member).non_empty() {
            self.divest(id, &mut routing, member, &owned, &Tag::default());
        }
        self.drop_update_regions(id, |creator| creator == member, None);
        if routing.is_live() {
            self.reroute(id, routing);
        } else {
            self.objects.store_routing(id, routing);
            self.keep_while_known(id);
        }
    }

    /// Deletes a leaving member's objects if `delete` is set, and then detaches it from the other objects.
    pub(crate) fn leave_objects(&mut self, member: MemberId, delete: bool) {
        self.objects.names.release_all(member);
        let known = self.objects_known_to(member);
        let is_its_own = |id: &ObjectId| {
            let routing = &self.objects[*id].routing;
            delete && routing.is_live() && routing.owned_by(member).intersects(&self.model.privilege)
        };
        let own: Vec<_> = known.iter().copied().filter(is_its_own).collect();
        let last_updates = if own.is_empty() { LastUpdates::new() } else { self.last_queued_updates() };
        for id in own {
            self.remove_object(member, id, Tag::default(), (Stamp::default(), None), &last_updates);
        }
        for id in known {
            let Some(object) = self.objects.table.get(id) else { continue };
            let (routing, is_simple) = (&object.routing, object.rare.is_none() && object.routing.offers.is_empty());
            let may_hand_over = !routing.acquisitions.is_empty() || self.exists_for(member, id);
            if is_simple && !routing.is_live() && !may_hand_over {
                self.objects.apply_change(id, Change::Leave, &[member], |routing| {
                    routing.viewers.remove(member);
                    routing.disown(&routing.owned_by(member));
                });
                self.keep_while_known(id);
            } else if is_simple
                && routing.is_live()
                && (&routing.owned_by(member) | &routing.wanted_by(member)).is_empty()
            {
                self.refresh_without(id, &[member]);
            } else {
                let mut routing = self.copy_routing(id);
                routing.viewers.remove(member);
                self.detach_member(member, id, routing);
            }
        }
    }

    fn last_queued_updates(&self) -> LastUpdates {
        let mut last = LastUpdates::new();
        for (member, _) in self.members.iter() {
            for held in self.deliverable(member) {
                if let Some(time) = held.due
                    && let Body::Reflection { object, .. } | Body::Interaction { target: Some(object), .. } =
                        held.message.body
                {
                    last.entry((object, member)).and_modify(|last| *last = time.max(*last)).or_insert(time);
                }
            }
        }
        last
    }
}
