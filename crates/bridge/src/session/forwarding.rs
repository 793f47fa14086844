//! Sends the other side's messages here, each with the order and transportation that it had there.

use wshla_client::*;
use wshla_tool::delivery::SentAs;
use wshla_tool::registration::PRIVILEGE;

use super::Session;
use crate::clock::{Clock, convert};
use crate::log;
use crate::mirrors::Mirror;
use crate::rti::Rti;

#[inline]
async fn change_delivery(rti: &Rti, calls: Vec<Call>) -> Result<()> {
    for call in calls {
        match call {
            Call::ChangeAttributeOrderType { .. } | Call::ChangeInteractionOrderType { .. } => rti.call(call).await?,
            // A change of transportation holds only from its confirmation, which comes with the response.
            _ => rti.call_and_wait::<()>(call).await?,
        }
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
        change_delivery(&self.rti, sent_as.change_attributes(*object, deliveries, attributes)).await?;
        let (object, values, time) = (*object, route.translate(values), self.timestamp(sent_as));
        self.stats.updates += 1;
        self.rti.call(Call::UpdateAttributeValues { object, values, tag, time }).await
    }

    pub async fn delete(&mut self, original: ObjectInstanceHandle, tag: Tag, sent_as: SentAs) -> Result<()> {
        let Some(mut mirror) = self.mirrors.remove(original) else { return Ok(()) };
        let privilege =
            sent_as.order.map(|_| self.model().objects[&mirror.route.name].fields[PRIVILEGE].with_delivery());
        change_delivery(&self.rti, sent_as.change_attributes(mirror.object, &mut mirror.deliveries, privilege)).await?;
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
        change_delivery(&self.rti, sent_as.change_interaction(class, now)).await?;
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
