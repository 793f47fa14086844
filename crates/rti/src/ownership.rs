//! Ownership management.
//!
//! An attribute is in at most one of the `ownerships` of its object's [`RoutingState`], so it never has two owners. A
//! transfer moves it within one call, unless it is between stepped members: see [`crate::current`].

use bytes::Bytes;
use wshla_api::ExceptionKind::*;
use wshla_api::*;

use crate::attribute_set::{AttributeSet, Groups};
use crate::id::ObjectId;
use crate::object::{AcquisitionRequest, RoutingState, Selection};
use crate::switches::Switch;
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

pub(crate) use tell;

/// The attributes that a member is acquiring, other than "if available".
fn acquiring_by(routing: &RoutingState, member: MemberId) -> AttributeSet {
    routing.acquisitions.select(|acquisition| acquisition.acquirer == member && !acquisition.if_available)
}

impl Federation {
    /// Adds a copy of the object's routing state, to edit. Gives `None` if the object is deleted: the caller will soon
    /// see the removal, and its call does nothing.
    fn if_live(&mut self, request: Selection) -> Option<(Selection, RoutingState)> {
        self.refresh_if_stale(request.id);
        let routing = self.exists_for(request.member, request.id).then(|| self.copy_routing(request.id))?;
        Some((request, routing))
    }

    /// As [`Self::if_live`], for a caller that must own the attributes.
    fn as_owner(&mut self, request: Selection) -> Result<Option<(Selection, RoutingState)>> {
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
        let exists = self.exists_for(owner, id);
        let is_in_step = exists && self.is_stepped(owner);
        if exists {
            self.keep_regions(owner, id, attributes);
        }
        self.disown(id, routing, owner, attributes);
        let mut left = attributes.clone();
        for (AcquisitionRequest { acquirer, .. }, wanted) in routing.acquisitions.clone() {
            if routing.is_live() && !(is_in_step && self.is_stepped(acquirer)) {
                self.transfer(id, routing, acquirer, &(&wanted & &left), tag);
                left -= &wanted;
            }
        }
        if is_in_step {
            self.release_in_step(owner, id, routing, &left, tag);
        } else {
            routing.stepped -= &left;
            routing.offered.remove_where(&(&left - &routing.offers.all()), |_| true);
        }
        if exists {
            routing.offers.remove(&left);
            routing.offers.add(Bytes::copy_from_slice(tag), &left);
            // The former owner is not offered what it has just given up.
            let published = routing.viewer(owner).map(|viewer| self.declarations.published(owner, viewer.class));
            routing.offered.add(owner, &(&left & &published.unwrap_or_default()));
        }
    }

    /// Makes a member the owner of unowned attributes, and asks it for those that others want.
    fn transfer(&mut self, id: ObjectId, routing: &mut RoutingState, to: MemberId, set: &AttributeSet, tag: &Tag) {
        self.serve_acquirer(to, id, routing, set, None);
        self.give(routing, to, set);
        tell!(self, to, AttributeOwnershipAcquisitionNotification(id, set, tag));
        self.answer_acquisitions(id, routing, to, set);
    }

    pub(crate) fn disown(&mut self, id: ObjectId, routing: &mut RoutingState, owner: MemberId, set: &AttributeSet) {
        routing.disown(set);
        self.release_updates(id, set);
        // The former owner has the current values, so the attributes are in its scope without being served.
        if let Some(class) = routing.known_class(owner).filter(|_| self.members[owner].extensions.current_values) {
            let subscribed = set & &self.declarations.subscribed(owner, class);
            routing.viewers.edit(&[owner], |_, viewer| {
                viewer.advised |= viewer.scope.is_empty() && self.members[owner].has(Switch::AttributeScopeAdvisory);
                viewer.scope |= &subscribed;
            });
        }
        // Its other associations would otherwise replace the object's region when it acquires the object again.
        let has_left = self.members[owner].extensions.keep_regions && routing.owned_by(owner).is_empty();
        self.drop_update_regions(id, |creator| creator == owner, Some(set).filter(|_| !has_left));
    }

    /// Answers the pending acquisitions of attributes that are owned and not offered. The owner is asked to release
    /// them, or an "if available" acquisition fails. A stepped owner is asked by stepped members when it reaches their
    /// time.
    pub(crate) fn answer_acquisitions(
        &mut self,
        id: ObjectId,
        routing: &mut RoutingState,
        owner: MemberId,
        attributes: &AttributeSet,
    ) {
        let is_stepped = self.is_stepped(owner);
        for (acquisition, wanted) in routing.acquisitions.among(attributes) {
            if acquisition.if_available {
                tell!(self, acquisition.acquirer, AttributeOwnershipUnavailable(id, &wanted, acquisition.tag));
            } else if acquisition.is_announced || !is_stepped {
                tell!(self, owner, RequestAttributeOwnershipRelease(id, &wanted, acquisition.tag));
            }
        }
        routing.mark_announced(attributes, true, |_| !is_stepped);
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
        // Stepped members are offered the releases of stepped members in logical time.
        let open_to_stepped = &open - &(&routing.stepped - &routing.ownerships.all());
        for member in routing.knowers().collect::<Vec<_>>() {
            self.announce_offers_to(
                member,
                id,
                routing,
                if self.is_stepped(member) { &open_to_stepped } else { &open },
            );
        }
    }

    pub(crate) fn announce_offers_to(
        &mut self,
        member: MemberId,
        id: ObjectId,
        routing: &mut RoutingState,
        open: &AttributeSet,
    ) {
        let Some(class) = routing.known_class(member) else { return };
        let told = routing.offered.select(|told| *told == member);
        let new = &(open & &self.declarations.published(member, class)) - &(&told | &routing.owned_by(member));
        let tagged = routing.offers.among(&new).map(|(tag, set)| (tag.clone(), set));
        for (tag, attributes) in tagged.chain([(Bytes::new(), &new - &routing.offers.all())]).collect::<Groups<_>>() {
            tell!(self, member, RequestAttributeOwnershipAssumption(id, &attributes, tag));
        }
        routing.offered.add(member, &new);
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
        routing.offered.remove(&attributes);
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
        let wanted = &attributes & &routing.acquisitions.select(|acquisition| acquisition.is_announced);
        self.divest(id, &mut routing, member, &wanted, tag);
        self.reroute(id, routing);
        Ok(self.handles(id, &wanted))
    }

    pub(crate) fn deny_release(&mut self, request: Selection, tag: &Tag) -> Result<()> {
        let Some((Selection { member, id, attributes }, mut routing)) = self.as_owner(request)? else { return Ok(()) };
        let is_denied = |acquisition: &AcquisitionRequest| !acquisition.if_available && acquisition.is_announced;
        for (acquisition, wanted) in routing.acquisitions.among(&attributes).filter(|(it, _)| is_denied(it)) {
            if !self.deny_in_step(member, acquisition.acquirer, id, &wanted, tag) {
                tell!(self, acquisition.acquirer, AttributeOwnershipUnavailable(id, &wanted, tag));
            }
        }
        routing.acquisitions.remove_where(&attributes, is_denied);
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

    /// The attributes that have become a member's own, but that it must not use before it has seen the notification.
    #[inline]
    pub(crate) fn unnotified(&self, member: MemberId, id: ObjectId, among: &AttributeSet) -> AttributeSet {
        match self.members[member].awaits_acquisition() {
            true => self.just_acquired(member, id, among),
            false => AttributeSet::EMPTY,
        }
    }

    /// Refuses a call with this exception if any of the attributes is [unnotified](Self::unnotified).
    pub(crate) fn check_notified(
        &self,
        member: MemberId,
        id: ObjectId,
        among: &AttributeSet,
        kind: ExceptionKind,
    ) -> Result<()> {
        let cause = "this federate is still acquiring {}; take attributeOwnershipAcquisitionNotification first";
        self.check_none(id, self.unnotified(member, id, among), kind, cause)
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
        let in_step = self.request_in_step(member, id, &mut routing, &attributes, (tag, if_available));
        let attributes = if routing.is_live() { &attributes - &in_step } else { AttributeSet::EMPTY };
        let unowned = &attributes - &routing.ownerships.all();
        self.transfer(id, &mut routing, member, &unowned, tag);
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
        let tag = Bytes::copy_from_slice(tag);
        let acquisition = AcquisitionRequest { acquirer: member, if_available, tag, due: None, is_announced: true };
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
            && self.unnotified(member, id, &attributes).is_empty()
    }
}
