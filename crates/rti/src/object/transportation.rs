//! Changes of order and transportation.

use wshla_api::*;

use super::{Ownership, RoutingState};
use crate::attribute_set::{AttributeSet, Groups};
use crate::id::{ClassId, FederateId, InteractionId, ObjectId, TransportationId};
use crate::model::{Topic, TransportAndOrder};
use crate::{Federation, MemberId, refuse};

/// A change to one half of a [`TransportAndOrder`].
#[derive(Clone, Copy)]
pub(crate) enum Preference {
    Order(OrderType),
    Transportation(TransportationId),
}

impl Preference {
    fn applied_to(self, transport_and_order: TransportAndOrder) -> TransportAndOrder {
        match self {
            Self::Order(order) => TransportAndOrder { order, ..transport_and_order },
            Self::Transportation(transportation) => TransportAndOrder { transportation, ..transport_and_order },
        }
    }
}

impl Federation {
    /// The transportation and order that attributes get when a member becomes their owner at a class.
    fn defaults_for(&self, member: MemberId, class: ClassId, attributes: &AttributeSet) -> Groups<TransportAndOrder> {
        let changed = self.members.get(member).and_then(|member| member.defaults.get(&class));
        let unchanged = attributes - &changed.map(Groups::all).unwrap_or_default();
        let own = changed.into_iter().flat_map(|changed| changed.among(attributes));
        own.chain(self.model.transports_and_orders(class).among(&unchanged))
            .map(|(transport_and_order, set)| (*transport_and_order, set))
            .collect()
    }

    /// Makes a viewer, or the RTI, the owner of unowned attributes.
    pub(crate) fn give(&self, routing: &mut RoutingState, owner: MemberId, attributes: &AttributeSet) {
        let class = routing.viewer(owner).map_or(routing.class, |viewer| viewer.class);
        for (transport_and_order, set) in self.defaults_for(owner, class, attributes) {
            routing.ownerships.add(Ownership { owner, transport_and_order }, &set);
        }
        routing.end_offers(attributes);
        routing.acquisitions.remove_where(attributes, |acquisition| acquisition.acquirer == owner);
    }

    pub(crate) fn change_defaults(
        &mut self,
        member: MemberId,
        class: ObjectClassHandle,
        attributes: Vec<AttributeHandle>,
        change: Preference,
    ) -> Result<()> {
        let class = self.model.defined_class(class)?;
        let attributes = self.model.set(class, attributes)?;
        let before = self.defaults_for(member, class, &attributes);
        let defaults = self.members[member].defaults.entry(class).or_default();
        defaults.remove(&attributes);
        before
            .into_iter()
            .for_each(|(transport_and_order, set)| defaults.add(change.applied_to(transport_and_order), &set));
        Ok(())
    }

    /// Changes those of some attributes that a member owns.
    fn change_attributes(&mut self, member: MemberId, id: ObjectId, attributes: &AttributeSet, change: Preference) {
        let (before, mut routing) = (&self.objects[id].routing, self.copy_routing(id));
        for (ownership, set) in before.ownerships.among(attributes).filter(|(ownership, _)| ownership.owner == member) {
            routing.ownerships.remove(&set);
            routing.ownerships.add(
                Ownership { owner: member, transport_and_order: change.applied_to(ownership.transport_and_order) },
                &set,
            );
        }
        self.objects.store_routing(id, routing);
    }

    pub(crate) fn change_attribute_order(
        &mut self,
        member: MemberId,
        object: ObjectInstanceHandle,
        attributes: Vec<AttributeHandle>,
        order: OrderType,
    ) -> Result<()> {
        let (id, attributes) = self.known_attributes(member, object, attributes)?;
        self.check_owned(member, id, &attributes)?;
        self.change_attributes(member, id, &attributes, Preference::Order(order));
        Ok(())
    }

    pub(crate) fn request_attribute_transportation(
        &mut self,
        member: MemberId,
        object: ObjectInstanceHandle,
        attributes: Vec<AttributeHandle>,
        transportation: TransportationTypeHandle,
    ) -> Result<()> {
        let (id, set) = self.known_attributes(member, object, attributes)?;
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
            self.tell(
                member,
                Callback::ConfirmAttributeTransportationTypeChange { object, attributes, transportation },
            );
        }
        Ok(())
    }

    pub(crate) fn query_attribute_transportation(
        &mut self,
        member: MemberId,
        object: ObjectInstanceHandle,
        attribute: AttributeHandle,
    ) -> Result<()> {
        let (id, set) = self.known_attributes(member, object, [attribute])?;
        let routing = &self.objects[id].routing;
        let owned = routing.ownerships.among(&set).map(|(ownership, _)| ownership.transport_and_order);
        let transport_and_order = owned
            .chain(
                self.model
                    .transports_and_orders(routing.class)
                    .among(&set)
                    .map(|(transport_and_order, _)| *transport_and_order),
            )
            .next();
        if let Some(transport_and_order) = transport_and_order.filter(|_| routing.is_live()) {
            let transportation = transport_and_order.transportation.handle();
            self.tell(member, Callback::ReportAttributeTransportationType { object, attribute, transportation });
        }
        Ok(())
    }

    pub(super) fn interaction_transport_and_order(&self, member: MemberId, class: InteractionId) -> TransportAndOrder {
        let publication = self.declarations[Topic::Interaction(class)].publishers.get(&member);
        publication
            .and_then(|publication| publication.transport_and_order)
            .unwrap_or(self.model.interaction_transport_and_order(class))
    }

    fn change_interactions(&mut self, member: MemberId, class: InteractionId, change: Preference) {
        let transport_and_order = Some(change.applied_to(self.interaction_transport_and_order(member, class)));
        let publication = self.declarations[Topic::Interaction(class)].publishers.entry(member);
        publication.and_modify(|publication| publication.transport_and_order = transport_and_order);
    }

    pub(crate) fn change_interaction_order(
        &mut self,
        member: MemberId,
        class: InteractionClassHandle,
        order: OrderType,
    ) -> Result<()> {
        let class = self.model.defined_interaction(class)?;
        self.publication(member, class)?;
        self.change_interactions(member, class, Preference::Order(order));
        Ok(())
    }

    pub(crate) fn request_interaction_transportation(
        &mut self,
        member: MemberId,
        class: InteractionClassHandle,
        transportation: TransportationTypeHandle,
    ) -> Result<()> {
        let id = self.model.defined_interaction(class)?;
        self.publication(member, id)?;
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
        let transportation = self.interaction_transport_and_order(sender, id).transportation.handle();
        self.tell(member, Callback::ReportInteractionTransportationType { federate, class, transportation });
        Ok(())
    }

    /// Makes the change that a confirmation announces.
    pub(crate) fn change_transportation(&mut self, member: MemberId, confirmation: Callback) {
        let change = |transportation| Preference::Transportation(TransportationId::of(transportation));
        match confirmation {
            Callback::ConfirmAttributeTransportationTypeChange { object, attributes, transportation } => {
                if let Ok((id, attributes)) = self.known_attributes(member, object, attributes) {
                    self.change_attributes(member, id, &attributes, change(transportation));
                }
            }
            Callback::ConfirmInteractionTransportationTypeChange { class, transportation } => {
                self.change_interactions(member, InteractionId::of(class), change(transportation));
            }
            _ => {}
        }
    }
}
