//! Changes of order and transportation.

use wshla_api::*;

use super::{Ownership, RoutingState, Selection};
use crate::attribute_set::{AttributeSet, Groups};
use crate::id::{ClassId, FederateId, InteractionId, TransportationId};
use crate::model::{ClassAttributes, Qos, Topic};
use crate::{Federation, MemberId, refuse};

/// A change to one half of a [`Qos`].
#[derive(Clone, Copy)]
pub(crate) enum Preference {
    Order(OrderType),
    Transportation(TransportationId),
}

impl Preference {
    fn applied_to(self, qos: Qos) -> Qos {
        match self {
            Self::Order(order) => Qos { order, ..qos },
            Self::Transportation(transportation) => Qos { transportation, ..qos },
        }
    }
}

impl Federation {
    /// The transportation and order that attributes get when a member becomes their owner at a class.
    fn defaults_for(&self, member: MemberId, class: ClassId, attributes: &AttributeSet) -> Groups<Qos> {
        let changed = self.members.get(member).and_then(|member| member.defaults.get(&class));
        let unchanged = attributes - &changed.map(Groups::all).unwrap_or_default();
        let own = changed.into_iter().flat_map(|changed| changed.among(attributes));
        own.chain(self.model.attribute_qos(class).among(&unchanged)).map(|(qos, set)| (*qos, set)).collect()
    }

    /// Makes a viewer, or the RTI, the owner of unowned attributes.
    pub(crate) fn give(&self, routing: &mut RoutingState, owner: MemberId, attributes: &AttributeSet) {
        let class = routing.viewer(owner).map_or(routing.class, |viewer| viewer.class);
        for (qos, set) in self.defaults_for(owner, class, attributes) {
            routing.ownerships.add(Ownership { owner, qos }, &set);
        }
        routing.ever_owned |= attributes;
        routing.stepped =
            if self.is_stepped(owner) { &routing.stepped | attributes } else { &routing.stepped - attributes };
        routing.end_offers(attributes);
        routing.acquisitions.remove_where(attributes, |acquisition| acquisition.acquirer == owner);
    }

    pub(crate) fn change_defaults(&mut self, member: MemberId, (class, set): ClassAttributes, change: Preference) {
        let before = self.defaults_for(member, class, &set);
        let defaults = self.members[member].defaults.entry(class).or_default();
        defaults.remove(&set);
        before.into_iter().for_each(|(qos, share)| defaults.add(change.applied_to(qos), &share));
    }

    /// Changes those of some attributes that a member owns.
    fn change_attributes(&mut self, Selection { member, id, attributes }: Selection, change: Preference) {
        let (before, mut routing) = (&self.objects[id].routing, self.copy_routing(id));
        for (ownership, set) in before.ownerships.among(&attributes).filter(|(held, _)| held.owner == member) {
            routing.ownerships.remove(&set);
            routing.ownerships.add(Ownership { owner: member, qos: change.applied_to(ownership.qos) }, &set);
        }
        self.objects.store_routing(id, routing);
    }

    pub(crate) fn change_attribute_order(&mut self, request: Selection, order: OrderType) -> Result<()> {
        self.check_owned(request.member, request.id, &request.attributes)?;
        self.change_attributes(request, Preference::Order(order));
        Ok(())
    }

    pub(crate) fn request_attribute_transportation(
        &mut self,
        Selection { member, id, attributes: set }: Selection,
        transportation: TransportationTypeHandle,
    ) -> Result<()> {
        self.check_owned(member, id, &set)?;
        let transportation = self.model.defined_transportation(transportation)?.handle();
        let (object, attributes) = (id.handle(), self.handles(id, &set));
        if self.members[member].pending_changes().any(|pending| {
            matches!(pending, Callback::ConfirmAttributeTransportationTypeChange { object: same, attributes: some, .. }
                if *same == object && some.iter().any(|attribute| attributes.contains(attribute)))
        }) {
            refuse!(
                AttributeAlreadyBeingChanged,
                "a change is under way for {}; wait for confirmAttributeTransportationTypeChange",
                self.describe(id, &set)
            );
        }
        if self.objects[id].routing.is_live() && !set.is_empty() {
            let change = Callback::ConfirmAttributeTransportationTypeChange { object, attributes, transportation };
            self.tell(member, change);
        }
        Ok(())
    }

    pub(crate) fn query_attribute_transportation(
        &mut self,
        member: MemberId,
        object: ObjectInstanceHandle,
        attribute: AttributeHandle,
    ) -> Result<()> {
        let Selection { id, attributes, .. } = self.selection(member, object, &[attribute])?;
        let routing = &self.objects[id].routing;
        let owned = routing.ownerships.among(&attributes).map(|(ownership, _)| ownership.qos);
        let unowned = self.model.attribute_qos(routing.class).among(&attributes).map(|(qos, _)| *qos);
        let transportation = owned.chain(unowned).next().map(|qos| qos.transportation.handle());
        if let Some(transportation) = transportation.filter(|_| routing.is_live()) {
            self.tell(member, Callback::ReportAttributeTransportationType { object, attribute, transportation });
        }
        Ok(())
    }

    pub(super) fn interaction_qos(&self, member: MemberId, class: InteractionId) -> Qos {
        let publication = self.declarations[Topic::Interaction(class)].publishers.get(&member);
        publication.and_then(|publication| publication.qos).unwrap_or(self.model.interaction_qos(class))
    }

    pub(crate) fn change_interactions(&mut self, member: MemberId, class: InteractionId, change: Preference) {
        let qos = Some(change.applied_to(self.interaction_qos(member, class)));
        let publication = self.declarations[Topic::Interaction(class)].publishers.entry(member);
        publication.and_modify(|publication| publication.qos = qos);
    }

    /// Checks that a member publishes an interaction class.
    pub(crate) fn published_class(&self, member: MemberId, class: InteractionClassHandle) -> Result<InteractionId> {
        let class = self.model.defined_interaction(class)?;
        self.publication(member, class).map(|_| class)
    }

    pub(crate) fn request_interaction_transportation(
        &mut self,
        member: MemberId,
        class: InteractionClassHandle,
        transportation: TransportationTypeHandle,
    ) -> Result<()> {
        let id = self.published_class(member, class)?;
        let (class, transportation) = (id.handle(), self.model.defined_transportation(transportation)?.handle());
        if self.members[member].pending_changes().any(|pending| {
            matches!(pending, Callback::ConfirmInteractionTransportationTypeChange { class: same, .. } if *same == class)
        }) {
            refuse!(
                InteractionClassAlreadyBeingChanged,
                "a change is under way for {}; wait for confirmInteractionTransportationTypeChange",
                self.model.name(Topic::Interaction(id))
            );
        }
        self.tell(member, Callback::ConfirmInteractionTransportationTypeChange { class, transportation });
        Ok(())
    }

    /// For a federate that is not joined, the answer is the FOM's.
    pub(crate) fn query_interaction_transportation(
        &mut self,
        member: MemberId,
        federate: FederateHandle,
        class: InteractionClassHandle,
    ) -> Result<()> {
        let id = self.model.defined_interaction(class)?;
        let sender = self.members.with_handle(FederateId::of(federate)).unwrap_or(MemberId::RTI);
        let transportation = self.interaction_qos(sender, id).transportation.handle();
        self.tell(member, Callback::ReportInteractionTransportationType { federate, class, transportation });
        Ok(())
    }

    /// Makes the change that a confirmation announces.
    pub(crate) fn change_transportation(&mut self, member: MemberId, confirmation: Callback) {
        let change = |transportation| Preference::Transportation(TransportationId::of(transportation));
        match confirmation {
            Callback::ConfirmAttributeTransportationTypeChange { object, attributes, transportation } => {
                if let Ok(selection) = self.selection(member, object, &attributes) {
                    self.change_attributes(selection, change(transportation));
                }
            }
            Callback::ConfirmInteractionTransportationTypeChange { class, transportation } => {
                self.change_interactions(member, InteractionId::of(class), change(transportation));
            }
            _ => {}
        }
    }
}
