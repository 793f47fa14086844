//! Handovers between stepped members, which take effect in logical time.
//!
//! A request and a release each count from their member's next step. Released attributes have no owner meanwhile. A member
//! becomes their owner when it reaches both times, if its request is the first by time and then by name. All earlier
//! requests exist by then, so every member finds the same winner, however far the others have run.

use bytes::Bytes;
use wshla_api::*;

use super::EntryKind;
use crate::attribute_set::{AttributeSet, Groups};
use crate::id::{FederateId, ObjectId};
use crate::object::{AcquisitionRequest, RoutingState};
use crate::ownership::tell;
use crate::time::TimeKey;
use crate::{Federation, MemberId};

impl Federation {
    /// The attributes of the releases from a position on, by the producers that pass a test.
    pub(super) fn releases_after(
        &self,
        id: ObjectId,
        position: usize,
        test: impl Fn(FederateId) -> bool,
    ) -> AttributeSet {
        let releases = self.handovers_after(id, position).filter(|entry| matches!(entry.kind, EntryKind::Release));
        let releases = releases.filter(|entry| test(self.time.held[entry.held].message.producer));
        releases.map(|entry| &entry.attributes).collect()
    }

    /// Adds an entry at a stepped member's next step, and queues it for the stepped members that know the object.
    fn record_handover(&mut self, member: MemberId, id: ObjectId, set: &AttributeSet, kind: EntryKind, tag: &Tag) {
        if let Some(held) = self.hold_change(member, id, tag.clone()) {
            self.add_entry(id, held, set.clone(), kind);
            self.stepped_knowers(&self.objects[id].routing).into_iter().for_each(|to| self.hold_also_for(held, to));
        }
    }

    /// Records a member's request for those of some attributes that it can have only in logical time, and returns them.
    pub(crate) fn request_in_step(
        &mut self,
        member: MemberId,
        id: ObjectId,
        routing: &mut RoutingState,
        attributes: &AttributeSet,
        (tag, if_available): (&Tag, bool),
    ) -> AttributeSet {
        let Some(due) = self.next_step(member) else { return AttributeSet::EMPTY };
        let mut timed = attributes & &routing.stepped;
        if if_available {
            timed -= &(&routing.ownerships.all() - &routing.offers.all());
        }
        // As far as the member knows, it is still acquiring what has been denied at a later time.
        let later = self.entries(id).range(self.position_of(member, id)..);
        let denied =
            later.filter(|entry| matches!(entry.kind, EntryKind::Denial(to) if to == self.members[member].federate));
        if let Some(new) = (&timed - &denied.map(|entry| &entry.attributes).collect()).non_empty() {
            let (due, tag_bytes) = (Some(due), Bytes::copy_from_slice(tag));
            routing.acquisitions.remove_where(&new, |acquisition| acquisition.acquirer == member);
            routing.acquisitions.add(
                AcquisitionRequest { acquirer: member, if_available, tag: tag_bytes, due, is_announced: false },
                &new,
            );
            self.objects[id].note_negotiation(self.clock);
            self.record_handover(member, id, &new, EntryKind::Request, tag);
        }
        timed
    }

    /// Records that a stepped member has released attributes which no other member has been given at once.
    pub(crate) fn release_in_step(
        &mut self,
        owner: MemberId,
        id: ObjectId,
        routing: &mut RoutingState,
        set: &AttributeSet,
        tag: &Tag,
    ) {
        if !set.is_empty() {
            routing.stepped |= set;
            routing.mark_announced(set, false, |_| true);
            self.record_handover(owner, id, set, EntryKind::Release, tag);
        }
    }

    /// Records a denial for a stepped member's next step, and tells whether both members are stepped.
    pub(crate) fn deny_in_step(
        &mut self,
        owner: MemberId,
        to: MemberId,
        id: ObjectId,
        set: &AttributeSet,
        tag: &Tag,
    ) -> bool {
        let are_stepped = self.is_stepped(owner) && self.is_stepped(to);
        if are_stepped {
            self.record_handover(owner, id, set, EntryKind::Denial(self.members[to].federate), tag);
        }
        are_stepped
    }

    /// Gives a member that is about to own some attributes their values, if it has asked for current values.
    pub(crate) fn serve_acquirer(
        &mut self,
        member: MemberId,
        id: ObjectId,
        routing: &mut RoutingState,
        set: &AttributeSet,
        position: Option<usize>,
    ) {
        if !self.members[member].extensions.current_values || set.is_empty() {
            return;
        }
        self.deliver_before_values(member, id);
        if position.is_none() {
            self.raise_horizon(member);
        }
        let unseen = set - &routing.viewer(member).map(|viewer| viewer.scope.clone()).unwrap_or_default();
        self.serve_values(member, id, &unseen, position.unwrap_or_else(|| self.position_of(member, id)));
        let has_reflected = self.objects[id].routing.viewer(member).is_some_and(|viewer| viewer.has_reflected);
        routing
            .viewers
            .edit(&[member], |_, viewer| (viewer.scope, viewer.has_reflected) = (&viewer.scope - set, has_reflected));
    }

    /// Tells a member of the handovers up to its position: it acquires attributes, is asked for its own, is denied some or
    /// is offered some. It is just after the message `at`, if there is one.
    pub(super) fn continue_handovers(&mut self, member: MemberId, id: ObjectId, position: usize, at: Option<usize>) {
        let routing = &self.objects[id].routing;
        if routing.stepped.is_empty() && routing.acquisitions.is_empty() || routing.known_class(member).is_none() {
            return;
        }
        let position = if self.is_stepped(member) { position } else { self.entries(id).len() };
        let (limit, mut offered_again) = (self.limit_of(member, at), AttributeSet::EMPTY);
        if let Some((held, entry)) =
            at.map(|held| &self.time.held[held]).and_then(|held| Some((held, self.entry_of(id, held)?)))
        {
            match entry.kind {
                EntryKind::Denial(to) if to == self.members[member].federate => {
                    let (denied, tag) = (entry.attributes.clone(), held.message.tag.clone());
                    tell!(self, member, AttributeOwnershipUnavailable(id, &denied, tag));
                }
                EntryKind::Release if held.message.producer != self.members[member].federate => {
                    offered_again = entry.attributes.clone()
                }
                _ => {}
            }
        }
        let routing = &self.objects[id].routing;
        let has_transfer = self.handovers_after(id, 0).any(|entry| matches!(entry.kind, EntryKind::Transfer));
        let is_idle = routing.acquisitions.is_empty() && routing.offers.is_empty() && !has_transfer;
        if is_idle || !(routing.is_live() || self.has_deletion_after(id, position)) {
            return;
        }
        let mut routing = self.copy_routing(id);
        routing.offered.remove_where(&offered_again, |told| *told == member);
        let has_acquired = self.acquire_released(member, id, &mut routing, position, limit);
        self.ask_for_release(member, id, &mut routing, limit);
        if self.is_stepped(member) {
            self.offer_released(member, id, &mut routing, position, limit);
        } else {
            self.announce_offers(id, &mut routing);
        }
        if has_acquired { _ = self.reroute(id, routing) } else { self.objects.store_routing(id, routing) }
    }

    /// Requests without a time come first, and keep their order.
    fn sort_requests(&self, requests: &mut [(AcquisitionRequest, AttributeSet)]) {
        requests.sort_by_key(|(request, _)| request.due.map(|due| (due, &self.members[request.acquirer].name)));
    }

    /// Makes a member the owner of the released attributes for which its request is the first. Tells whether there were any.
    fn acquire_released(
        &mut self,
        member: MemberId,
        id: ObjectId,
        routing: &mut RoutingState,
        position: usize,
        limit: TimeKey,
    ) -> bool {
        let unowned = &routing.acquisitions.all() - &routing.ownerships.all();
        let mut free = &unowned - &self.releases_after(id, position, |_| true);
        if !routing.is_live() {
            free -= &(&routing.ever_owned - &routing.offers.all());
        }
        let mut requests = Vec::from_iter(routing.acquisitions.among(&free).map(|(it, set)| (it.clone(), set)));
        self.sort_requests(&mut requests);
        let mut won = Groups::default();
        for (request, wanted) in requests {
            if request.acquirer == member && request.due < Some(limit) {
                // The tag is that of the release, or without one that of the request.
                let mut tags = routing.offers.among(&wanted).map(|(tag, _)| tag).chain([&request.tag]);
                won.add(tags.find(|tag| !tag.is_empty()).cloned().unwrap_or_default(), &(&wanted & &free));
            }
            free -= &wanted;
        }
        let Some(all) = won.all().non_empty() else { return false };
        self.serve_acquirer(member, id, routing, &all, Some(position));
        // A slower member must not be offered the attributes again before it reaches the transfer.
        let offered = routing.offered.among(&all).filter(|(told, _)| self.is_stepped(**told));
        let offered: Vec<_> = offered.map(|(told, set)| (*told, set)).collect();
        self.give(routing, member, &all);
        offered.into_iter().for_each(|(told, set)| routing.offered.add(told, &set));
        for (tag, attributes) in won {
            tell!(self, member, AttributeOwnershipAcquisitionNotification(id, &attributes, tag));
        }
        self.answer_acquisitions(id, routing, member, &all);
        if self.is_stepped(member) {
            let held = self.hold_change_at(member, id, Tag::default(), TimeKey(limit.0 - 1));
            self.add_entry(id, held, all, EntryKind::Transfer);
        }
        true
    }

    /// Asks an owner to release the attributes of the requests that it has reached.
    fn ask_for_release(&mut self, owner: MemberId, id: ObjectId, routing: &mut RoutingState, limit: TimeKey) {
        let owned = &routing.owned_by(owner) - &routing.offers.all();
        let is_due = |request: &AcquisitionRequest| !request.is_announced && request.due < Some(limit);
        let due = routing.acquisitions.among(&owned).filter(|(request, _)| is_due(request));
        let mut due: Vec<_> = due.map(|(request, wanted)| (request.clone(), wanted)).collect();
        self.sort_requests(&mut due);
        for (request, wanted) in due {
            tell!(self, owner, RequestAttributeOwnershipRelease(id, &wanted, request.tag));
            routing.mark_announced(&wanted, true, |other| *other == request);
        }
    }

    /// Offers a stepped member the attributes that have no owner at its position, and that nobody has asked for by then.
    fn offer_released(
        &mut self,
        member: MemberId,
        id: ObjectId,
        routing: &mut RoutingState,
        position: usize,
        limit: TimeKey,
    ) {
        let mut open = &(&routing.offers.all() - &routing.ownerships.all()) & &routing.stepped;
        for entry in self.handovers_after(id, position).rev() {
            match entry.kind {
                EntryKind::Release => open -= &entry.attributes,
                EntryKind::Transfer if entry.time >= limit => open |= &entry.attributes,
                _ => {}
            }
        }
        open -= &routing.acquisitions.select(|request| request.due < Some(limit) || request.acquirer == member);
        open -= &routing.owned_by(member);
        self.announce_offers_to(member, id, routing, &open);
    }

    /// Makes an object's pending requests and releases count from now on, and tells whether it had any. A release keeps its
    /// time if the next owner could otherwise update before the last one's updates.
    pub(super) fn complete_handovers(&mut self, id: ObjectId, first_step: TimeKey) -> bool {
        if !self.entries(id).iter().any(|entry| matches!(entry.kind, EntryKind::Request | EntryKind::Release)) {
            return false;
        }
        let later = self.entries(id).range(self.position_at(id, first_step.next())..);
        let updated: AttributeSet = later.filter(|entry| entry.is_update()).map(|entry| &entry.attributes).collect();
        let mut routing = self.copy_routing(id);
        for index in 0..self.entries(id).len() {
            let entry = &self.entries(id)[index];
            if matches!(entry.kind, EntryKind::Release) && !entry.attributes.intersects(&updated) {
                let releaser = self.members.with_handle(self.time.held[entry.held].message.producer);
                routing
                    .offered
                    .remove_where(&entry.attributes, |told| Some(*told) != releaser && self.is_stepped(*told));
                self.entries_mut(id).skip(index).take(1).for_each(|entry| entry.attributes = AttributeSet::EMPTY);
            }
        }
        let make_due =
            |request: AcquisitionRequest| AcquisitionRequest { due: request.due.and(Some(TimeKey::ZERO)), ..request };
        routing.acquisitions =
            routing.acquisitions.into_iter().map(|(request, set)| (make_due(request), set)).collect();
        self.objects.store_routing(id, routing);
        true
    }
}
