//! Ownership management.
//!
//! An attribute is in at most one of the `ownerships` of its object's [`RoutingState`], so it never has two owners. A
//! transfer moves it within one call, so no transfer is ever half done.

use bytes::Bytes;
use wshla_api::ExceptionKind::*;
use wshla_api::*;

use crate::attribute_set::AttributeSet;
use crate::id::ObjectId;
use crate::object::{AcquisitionRequest, RoutingState, Selection};
use crate::{Federation, MemberId};

/// Sends a callback about some attributes of an object, unless there are none.
macro_rules! tell {
    ($self:ident, $to:expr, $kind:ident($id:expr, $attributes:expr $(, $tag:expr)?)) => {{
        let attributes = $self.handles($id, $attributes);
        if !attributes.is_empty() {
            $self.tell($to, Callback::$kind { object: $id.handle(), attributes $(, tag: Tag::from(&$tag[..]))? });
        }
    }};
}

/// The attributes that a member is acquiring, other than "if available".
fn acquiring_by(routing: &RoutingState, member: MemberId) -> AttributeSet {
    routing.acquisitions.select(|acquisition| acquisition.acquirer == member && !acquisition.if_available)
}

impl Federation {
    /// Adds a copy of the object's routing state, to edit. Gives `None` if the object is deleted: the caller will soon
    /// see the removal, and its call does nothing.
    fn if_live(&self, request: Selection) -> Option<(Selection, RoutingState)> {
        let routing = self.objects[request.id].routing.is_live().then(|| self.copy_routing(request.id))?;
        Some((request, routing))
    }

    /// As [`Self::if_live`], for a caller that must own the attributes.
    fn as_owner(&self, request: Selection) -> Result<Option<(Selection, RoutingState)>> {
        let Some((request, routing)) = self.if_live(request) else { return Ok(None) };
        self.check_owned(request.member, request.id, &request.attributes)?;
        Ok(Some((request, routing)))
    }

    /// Ends a member's ownership. Each attribute goes to the first member that is acquiring it, or else is offered.
    pub(crate) fn divest(
        &mut self,
        id: ObjectId,
        routing: &mut RoutingState,
        owner: MemberId,
        attributes: &AttributeSet,
        tag: &Tag,
    ) {
        self.disown(id, routing, owner, attributes);
        let mut left = attributes.clone();
        for (acquisition, wanted) in routing.acquisitions.clone() {
            let Some(won) = (&wanted & &left).non_empty() else { continue };
            left -= &won;
            self.give(routing, acquisition.acquirer, &won);
            tell!(self, acquisition.acquirer, AttributeOwnershipAcquisitionNotification(id, &won, tag));
            self.answer_acquisitions(id, routing, acquisition.acquirer, &won);
        }
        if routing.is_live() {
            routing.offers.remove(&left);
            routing.offers.add(Bytes::copy_from_slice(tag), &left);
            // The former owner is not offered what it has just given up.
            let published = routing.viewer(owner).map(|viewer| self.declarations.published(owner, viewer.class));
            routing.offered.add(owner, &(&left & &published.unwrap_or_default()));
        }
    }

    pub(crate) fn disown(&mut self, id: ObjectId, routing: &mut RoutingState, owner: MemberId, set: &AttributeSet) {
        routing.disown(set);
        self.drop_update_regions(id, |creator| creator == owner, Some(set));
    }

    /// Answers the pending acquisitions of attributes that are owned and not offered. The owner is asked to release
    /// them, or an "if available" acquisition fails.
    pub(crate) fn answer_acquisitions(
        &mut self,
        id: ObjectId,
        routing: &mut RoutingState,
        owner: MemberId,
        attributes: &AttributeSet,
    ) {
        for (acquisition, wanted) in routing.acquisitions.among(attributes) {
            if acquisition.if_available {
                tell!(self, acquisition.acquirer, AttributeOwnershipUnavailable(id, &wanted, acquisition.tag));
            } else {
                tell!(self, owner, RequestAttributeOwnershipRelease(id, &wanted, acquisition.tag));
            }
        }
        routing.acquisitions.remove_where(attributes, |acquisition| acquisition.if_available);
    }

    /// Asks the owners to confirm the divestiture of offered attributes that some member is acquiring.
    fn ask_confirmations(&mut self, id: ObjectId, routing: &mut RoutingState) {
        for (acquisition, wanted) in routing.acquisitions.among(&routing.offers.all()) {
            for (owner, share) in routing.owners(&(&wanted - &routing.confirming)) {
                tell!(self, owner, RequestDivestitureConfirmation(id, &share, acquisition.tag));
                routing.confirming |= &share;
            }
        }
    }

    /// Announces the offered attributes that nobody is acquiring, once to each member that publishes them.
    pub(crate) fn announce_offers(&mut self, id: ObjectId, routing: &mut RoutingState) {
        if routing.offers.is_empty() {
            return;
        }
        let open = &routing.offers.all() - &routing.acquisitions.all();
        for (member, class) in routing.knowers().map(|viewer| (viewer.member, viewer.class)).collect::<Vec<_>>() {
            let told = routing.offered.select(|told| *told == member);
            let new = &(&open & &self.declarations.published(member, class)) - &(&told | &routing.owned_by(member));
            for (tag, attributes) in routing.offers.among(&new) {
                tell!(self, member, RequestAttributeOwnershipAssumption(id, &attributes, tag));
            }
            routing.offered.add(member, &new);
        }
    }

    pub(crate) fn divest_unconditionally(&mut self, request: Selection, tag: &Tag) -> Result<()> {
        let Some((Selection { member, id, attributes }, mut routing)) = self.as_owner(request)? else { return Ok(()) };
        self.divest(id, &mut routing, member, &attributes, tag);
        self.reroute(id, routing);
        Ok(())
    }

    pub(crate) fn offer(&mut self, request: Selection, tag: &Tag) -> Result<()> {
        let Some((Selection { id, attributes, .. }, mut routing)) = self.as_owner(request)? else { return Ok(()) };
        let cause = "this federate already offers {}; wait for a taker, or cancel the offer";
        self.check_none(id, &attributes & &routing.offers.all(), AttributeAlreadyBeingDivested, cause)?;
        routing.offers.add(Bytes::copy_from_slice(tag), &attributes);
        self.objects[id].note_negotiation(self.clock);
        self.ask_confirmations(id, &mut routing);
        self.reroute(id, routing);
        Ok(())
    }

    pub(crate) fn confirm_divestiture(&mut self, request: Selection, tag: &Tag) -> Result<()> {
        let Some((Selection { member, id, attributes }, mut routing)) = self.as_owner(request)? else { return Ok(()) };
        let cause = "this federate was not asked to confirm {}; offer it, and wait for requestDivestitureConfirmation";
        self.check_none(id, &attributes - &routing.confirming, AttributeDivestitureWasNotRequested, cause)?;
        let unwanted = &attributes - &routing.acquisitions.all();
        if unwanted.is_empty() {
            self.divest(id, &mut routing, member, &attributes, tag);
        } else {
            // This refusal is how the owner learns that it is back to offering.
            routing.confirming -= &unwanted;
        }
        self.reroute(id, routing);
        let cause = "nobody wants {} any longer; it is on offer again, so wait for another taker";
        self.check_none(id, unwanted, NoAcquisitionPending, cause)
    }

    pub(crate) fn cancel_offer(&mut self, request: Selection) -> Result<()> {
        let Some((Selection { member, id, attributes }, mut routing)) = self.as_owner(request)? else { return Ok(()) };
        let cause = "this federate does not offer {}, so there is nothing to cancel";
        self.check_none(id, &attributes - &routing.offers.all(), AttributeDivestitureWasNotRequested, cause)?;
        routing.end_offers(&attributes);
        self.answer_acquisitions(id, &mut routing, member, &attributes);
        self.reroute(id, routing);
        Ok(())
    }

    pub(crate) fn divest_if_wanted(&mut self, request: Selection, tag: &Tag) -> Result<Vec<AttributeHandle>> {
        let Some((Selection { member, id, attributes }, mut routing)) = self.as_owner(request)? else {
            return Ok(Vec::new());
        };
        let wanted = &attributes & &routing.acquisitions.all();
        self.divest(id, &mut routing, member, &wanted, tag);
        self.reroute(id, routing);
        Ok(self.handles(id, &wanted))
    }

    pub(crate) fn deny_release(&mut self, request: Selection, tag: &Tag) -> Result<()> {
        let Some((Selection { id, attributes, .. }, mut routing)) = self.as_owner(request)? else { return Ok(()) };
        let requests = routing.acquisitions.among(&attributes).filter(|(acquisition, _)| !acquisition.if_available);
        for (acquisition, wanted) in requests {
            tell!(self, acquisition.acquirer, AttributeOwnershipUnavailable(id, &wanted, tag));
        }
        routing.acquisitions.remove_where(&attributes, |acquisition| !acquisition.if_available);
        self.reroute(id, routing);
        Ok(())
    }

    /// The attributes that a member has acquired, but whose notification may have crossed its call.
    fn just_acquired(&self, member: MemberId, id: ObjectId, among: &AttributeSet) -> AttributeSet {
        let routing = &self.objects[id].routing;
        let Some(owned) = (among & &routing.owned_by(member)).non_empty() else { return AttributeSet::EMPTY };
        let unseen = self.members[member].unseen_acquisitions(id);
        &unseen.filter_map(|attribute| self.model.bit(routing.class, attribute)).collect() & &owned
    }

    pub(crate) fn acquire(&mut self, request: Selection, tag: &Tag, if_available: bool) -> Result<()> {
        let Some((Selection { member, id, attributes }, mut routing)) = self.if_live(request) else { return Ok(()) };
        self.check_published(member, self.known(member, id.handle())?.1, &attributes)?;
        let attributes = &attributes - &self.just_acquired(member, id, &attributes);
        let cause = "this federate already owns {}; leave it out";
        self.check_none(id, &attributes & &routing.owned_by(member), FederateOwnsAttributes, cause)?;
        let acquiring = acquiring_by(&routing, member);
        if if_available {
            let cause = "this federate is already acquiring {}; wait for the outcome, or cancel that";
            self.check_none(id, &attributes & &acquiring, AttributeAlreadyBeingAcquired, cause)?;
        }

        let attributes = &attributes - &acquiring;
        let unowned = &attributes - &routing.ownerships.all();
        self.give(&mut routing, member, &unowned);
        tell!(self, member, AttributeOwnershipAcquisitionNotification(id, &unowned, tag));
        let (mut pending, mut unavailable) = (&attributes - &unowned, AttributeSet::EMPTY);
        for (owner, held) in routing.owners(&(&pending - &routing.offers.all())) {
            if if_available || owner == MemberId::RTI {
                unavailable |= &held;
            } else {
                tell!(self, owner, RequestAttributeOwnershipRelease(id, &held, tag));
            }
        }
        tell!(self, member, AttributeOwnershipUnavailable(id, &unavailable, tag));
        pending -= &unavailable;
        if !pending.is_empty() {
            self.objects[id].note_negotiation(self.clock);
        }
        routing.acquisitions.remove_where(&pending, |acquisition| acquisition.acquirer == member);
        let acquisition = AcquisitionRequest { acquirer: member, if_available, tag: Bytes::copy_from_slice(tag) };
        routing.acquisitions.add(acquisition, &pending);
        self.ask_confirmations(id, &mut routing);
        self.reroute(id, routing);
        Ok(())
    }

    pub(crate) fn cancel_acquisition(&mut self, request: Selection) -> Result<()> {
        let Some((Selection { member, id, attributes }, mut routing)) = self.if_live(request) else { return Ok(()) };
        let attributes = &attributes - &self.just_acquired(member, id, &attributes);
        let cause = "this federate already owns {}; divest it instead";
        self.check_none(id, &attributes & &routing.owned_by(member), AttributeAlreadyOwned, cause)?;
        let acquiring = acquiring_by(&routing, member);
        let cause = "this federate is not acquiring {}, so there is nothing to cancel";
        self.check_none(id, &attributes - &acquiring, AttributeAcquisitionWasNotRequested, cause)?;
        routing.acquisitions.remove_where(&attributes, |acquisition| acquisition.acquirer == member);
        tell!(self, member, ConfirmAttributeOwnershipAcquisitionCancellation(id, &attributes));
        self.reroute(id, routing);
        Ok(())
    }

    pub(crate) fn query_ownership(&mut self, request: Selection) {
        let Some((Selection { member, id, attributes }, routing)) = self.if_live(request) else { return };
        let owned = routing.owners(&attributes).into_iter().map(|(owner, share)| (Some(owner), share));
        for (owner, share) in owned.chain([(None, &attributes - &routing.ownerships.all())]) {
            let (object, handles) = (id.handle(), self.handles(id, &share));
            // The callbacks of 2010 have room for one attribute.
            let each = if self.members[member].edition == Edition::Evolved { 1 } else { usize::MAX };
            for attributes in handles.chunks(each).map(<[_]>::to_vec) {
                let answer = match owner.map(|owner| self.members.get(owner).map(|owner| owner.federate.handle())) {
                    None => Callback::AttributeIsNotOwned { object, attributes },
                    Some(None) => Callback::AttributeIsOwnedByRti { object, attributes },
                    Some(Some(federate)) => Callback::InformAttributeOwnership { object, attributes, federate },
                };
                self.tell(member, answer);
            }
        }
    }

    pub(crate) fn owns(&self, Selection { member, id, attributes }: Selection) -> bool {
        self.objects[id].routing.owned_by(member).intersects(&attributes)
    }
}
