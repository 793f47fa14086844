//! Sends the other side's messages here, each with the order and transportation that it had there.

use wshla_client::*;
use wshla_tool::registration::PRIVILEGE;

use super::Session;
use crate::clock::{Clock, convert};
use crate::log;
use crate::mirrors::Mirror;
use crate::model::Delivery;
use crate::rti::Rti;

/// How a message was sent on the other side.
#[derive(Clone, Copy, Default)]
pub struct SentAs {
    /// This side's handle, if it has that transportation.
    transportation: Option<TransportationTypeHandle>,
    /// Set only if the bridge regulates and the message has a timestamp, since order matters to no other message.
    order: Option<OrderType>,
    time: Option<LogicalTime>,
}

impl SentAs {
    /// The delivery that the message needs, given the present one.
    #[inline]
    fn delivery(self, now: Delivery) -> Delivery {
        let transportation = self.transportation.unwrap_or(now.transportation);
        Delivery { order: self.order.unwrap_or(now.order), transportation }
    }
}

/// Changes the order and transportation of a mirror's attributes, each given with the FOM's, to those of a message.
#[inline]
async fn match_delivery(
    rti: &Rti,
    object: ObjectInstanceHandle,
    deliveries: &mut Vec<(AttributeHandle, Delivery)>,
    attributes: impl Iterator<Item = (AttributeHandle, Delivery)>,
    sent_as: SentAs,
) -> Result<()> {
    let (mut reordered, mut rerouted) = (Vec::new(), Vec::new());
    for (attribute, in_fom) in attributes {
        let changed = deliveries.iter_mut().find(|(changed, _)| *changed == attribute);
        let now = changed.as_ref().map_or(in_fom, |(_, delivery)| *delivery);
        let wanted = sent_as.delivery(now);
        if wanted != now {
            reordered.extend((wanted.order != now.order).then_some(attribute));
            rerouted.extend((wanted.transportation != now.transportation).then_some(attribute));
            match changed {
                Some((_, delivery)) => *delivery = wanted,
                None => deliveries.push((attribute, wanted)),
            }
        }
    }
    if let Some(order) = sent_as.order.filter(|_| !reordered.is_empty()) {
        rti.call(Call::ChangeAttributeOrderType { object, attributes: reordered, order }).await?;
    }
    if let Some(transportation) = sent_as.transportation.filter(|_| !rerouted.is_empty()) {
        // The change holds only from its confirmation, which comes with the response.
        let change = Call::RequestAttributeTransportationTypeChange { object, attributes: rerouted, transportation };
        rti.call_and_wait::<()>(change).await?;
    }
    Ok(())
}

impl Session<'_> {
    /// Forwards a reflection, a removal or an interaction that the other side has received.
    #[inline]
    pub async fn forward(&mut self, callback: Callback, is_at_original: bool) -> Result<()> {
        use Callback::*;
        let (transportation, time, order) = match callback {
            ReflectAttributeValues { transportation, time, sent_order, .. }
            | ReceiveInteraction { transportation, time, sent_order, .. }
            | ReceiveDirectedInteraction { transportation, time, sent_order, .. } => {
                (self.routes.transportations.get(&transportation).copied(), time, sent_order)
            }
            RemoveObjectInstance { time, sent_order, .. } => (None, time, sent_order),
            _ => return Ok(()),
        };
        let sent_as = SentAs { transportation, order: (self.clock.is_some() && time.is_some()).then_some(order), time };
        match callback {
            ReflectAttributeValues { object, values, tag, .. } => {
                return self.update(object, values, tag, sent_as).await;
            }
            RemoveObjectInstance { object, tag, .. } => return self.delete(object, tag, sent_as).await,
            ReceiveInteraction { class, values, tag, .. } => self.send(class, None, values, tag, sent_as).await?,
            ReceiveDirectedInteraction { class, object, values, tag, .. } => {
                let mirror = self.mirrors.all.get(&object).map(|mirror| mirror.object);
                if let Some(target) = if is_at_original { Some(object) } else { mirror } {
                    self.send(class, Some(target), values, tag, sent_as).await?;
                }
            }
            _ => {}
        }
        self.channel.inward().unsent.update(|unsent| unsent - 1);
        Ok(())
    }

    /// The timestamp to send. It is later than the original if the bridge may no longer send at that time.
    #[inline]
    fn timestamp(&mut self, sent_as: SentAs) -> Option<LogicalTime> {
        let time = convert(self.time_type, sent_as.time?);
        let clock = self.clock.as_ref().filter(|_| sent_as.order == Some(OrderType::Timestamp));
        let Some(later) = clock.map(Clock::earliest_timestamp).filter(|earliest| time < *earliest) else {
            return Some(time);
        };
        if self.stats.delayed == 0 {
            let title = &self.here.title;
            log(&format!(
                "warning: {title} may have passed {time}, so a message is sent there at {later}; more may be"
            ));
        }
        self.stats.delayed += 1;
        Some(later)
    }

    #[inline]
    async fn update(
        &mut self,
        original: ObjectInstanceHandle,
        values: AttributeValues,
        tag: Tag,
        sent_as: SentAs,
    ) -> Result<()> {
        let Some(Mirror { object, route, deliveries, .. }) = self.mirrors.all.get_mut(&original) else { return Ok(()) };
        let attributes = values.handles().filter_map(|theirs| route.fields.get(&theirs).copied());
        match_delivery(&self.rti, *object, deliveries, attributes, sent_as).await?;
        let (object, values, time) = (*object, route.translate(values), self.timestamp(sent_as));
        self.stats.updates += 1;
        self.rti.call(Call::UpdateAttributeValues { object, values, tag, time }).await
    }

    pub async fn delete(&mut self, original: ObjectInstanceHandle, tag: Tag, sent_as: SentAs) -> Result<()> {
        let Some(mut mirror) = self.mirrors.remove(original) else { return Ok(()) };
        let privilege = sent_as.order.map(|_| &self.model().objects[&mirror.route.name].fields[PRIVILEGE]);
        let attributes = privilege.map(|privilege| (privilege.handle, privilege.delivery)).into_iter();
        match_delivery(&self.rti, mirror.object, &mut mirror.deliveries, attributes, sent_as).await?;
        let time = self.timestamp(sent_as);
        self.stats.deletions += 1;
        self.rti.call(Call::DeleteObjectInstance { object: mirror.object, tag, time }).await?;
        let Some(name) = mirror.reserved else { return Ok(()) };
        self.rti.call(Call::ReleaseObjectInstanceName { name }).await
    }

    async fn send(
        &mut self,
        theirs: InteractionClassHandle,
        target: Option<ObjectInstanceHandle>,
        values: ParameterValues,
        tag: Tag,
        sent_as: SentAs,
    ) -> Result<()> {
        let Some(route) = self.routes.interactions.get(&theirs).filter(|route| route.comes_in) else { return Ok(()) };
        let (class, model) = (route.class, self.model.as_ref().expect("the session has been prepared"));
        let now = self.mirrors.deliveries.entry(class).or_insert_with(|| model.interaction_delivery(&route.name));
        let wanted @ Delivery { order, transportation } = sent_as.delivery(*now);
        let before = std::mem::replace(now, wanted);
        if order != before.order {
            self.rti.call(Call::ChangeInteractionOrderType { class, order }).await?;
        }
        if transportation != before.transportation {
            let change = Call::RequestInteractionTransportationTypeChange { class, transportation };
            self.rti.call_and_wait::<()>(change).await?;
        }
        let (values, time) = (route.translate(values), self.timestamp(sent_as));
        let call = match target {
            Some(object) => Call::SendDirectedInteraction { class, object, values, tag, time },
            None => Call::SendInteraction { class, values, tag, time },
        };
        self.rti.send_interaction(call).await?;
        self.stats.interactions += 1;
        Ok(())
    }
}
