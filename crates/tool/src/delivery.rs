//! Gives the copy of a message the order and transportation of its original, as the bridge and replay do.

use wshla_client::*;

/// The order and the transportation of an attribute or an interaction.
#[derive(Clone, Copy, PartialEq)]
pub struct Delivery {
    pub order: OrderType,
    pub transportation: TransportationTypeHandle,
}

/// The attributes of one object whose delivery has been changed from the FOM's.
#[derive(Clone, Default)]
pub struct ChangedDeliveries(Vec<(AttributeHandle, Delivery)>);

/// How an original was sent. Its methods record a change of delivery, and give the calls that make it.
#[derive(Clone, Copy, Default)]
pub struct SentAs {
    /// `None` if order does not matter to the copy, as when it has no timestamp.
    pub order: Option<OrderType>,
    /// `None` for a removal, and if the copy's federation lacks the transportation.
    pub transportation: Option<TransportationTypeHandle>,
    pub time: Option<LogicalTime>,
}

impl SentAs {
    /// The delivery that the copy needs, given the present one.
    #[inline]
    fn delivery(self, now: Delivery) -> Delivery {
        let transportation = self.transportation.unwrap_or(now.transportation);
        Delivery { order: self.order.unwrap_or(now.order), transportation }
    }

    /// Changes the delivery of an object's attributes, each of which is given with the FOM's.
    #[inline]
    pub fn change_attributes(
        self,
        object: ObjectInstanceHandle,
        ChangedDeliveries(deliveries): &mut ChangedDeliveries,
        attributes: impl IntoIterator<Item = (AttributeHandle, Delivery)>,
    ) -> Vec<Call> {
        let (mut reordered, mut rerouted, mut calls) = (Vec::new(), Vec::new(), Vec::new());
        for (attribute, in_fom) in attributes {
            let changed = deliveries.iter_mut().find(|(changed, _)| *changed == attribute);
            let now = changed.as_ref().map_or(in_fom, |(_, delivery)| *delivery);
            let wanted = self.delivery(now);
            if wanted != now {
                reordered.extend((wanted.order != now.order).then_some(attribute));
                rerouted.extend((wanted.transportation != now.transportation).then_some(attribute));
                match changed {
                    Some((_, delivery)) => *delivery = wanted,
                    None => deliveries.push((attribute, wanted)),
                }
            }
        }
        if let Some(order) = self.order.filter(|_| !reordered.is_empty()) {
            calls.push(Call::ChangeAttributeOrderType { object, attributes: reordered, order });
        }
        if let Some(transportation) = self.transportation.filter(|_| !rerouted.is_empty()) {
            calls.push(Call::RequestAttributeTransportationTypeChange { object, attributes: rerouted, transportation });
        }
        calls
    }

    #[inline]
    pub fn change_interaction(self, class: InteractionClassHandle, now: &mut Delivery) -> Vec<Call> {
        let wanted @ Delivery { order, transportation } = self.delivery(*now);
        let (before, mut calls) = (std::mem::replace(now, wanted), Vec::new());
        if order != before.order {
            calls.push(Call::ChangeInteractionOrderType { class, order });
        }
        if transportation != before.transportation {
            calls.push(Call::RequestInteractionTransportationTypeChange { class, transportation });
        }
        calls
    }
}
