//! Sends the other side's messages here, each with the order and transportation that it had there.

use std::rc::Rc;

use wshla_client::*;
use wshla_tool::registration::PRIVILEGE;

use super::channel::Direction;
use super::clock::convert;
use super::log;
use super::mirrors::{Mirror, Mirrors};
use super::model::{Delivery, Model};
use super::routes::Routes;
use super::rti::Rti;
use super::side::Settings;
use super::stats::Stats;

/// How a message was sent on the other side, in that side's handles and time type.
pub struct SentAs {
    transportation: Option<TransportationTypeHandle>,
    time: Option<LogicalTime>,
    order: OrderType,
}

impl SentAs {
    pub const RECEIVE_ORDER: Self = Self { transportation: None, time: None, order: OrderType::Receive };
}

/// The parts of a session that forwarding needs.
pub struct Forwarder<'a> {
    pub rti: &'a Rti,
    pub mirrors: &'a mut Mirrors,
    pub stats: &'a mut Stats,
    pub direction: &'a Direction,
    pub routes: &'a Routes,
    pub model: &'a Model,
    pub here: &'a Settings,
    pub there: &'a Settings,
    pub time_type: TimeType,
    /// The least timestamp that may be sent, if the bridge regulates.
    pub earliest_timestamp: Option<LogicalTime>,
}

impl Forwarder<'_> {
    /// The timestamp to send.
    #[inline]
    fn timestamp(&mut self, sent_as: &SentAs) -> Option<LogicalTime> {
        let time = convert(self.time_type, sent_as.time?);
        let Some(earliest_timestamp) = self
            .earliest_timestamp
            .filter(|earliest_timestamp| sent_as.order == OrderType::Timestamp && time < *earliest_timestamp)
        else {
            return Some(time);
        };
        if self.stats.delayed == 0 {
            let title = &self.here.title;
            log(&format!(
                "warning: {title} may have passed {time}, so a message is sent there at {earliest_timestamp}; more may be"
            ));
        }
        self.stats.delayed += 1;
        Some(earliest_timestamp)
    }

    /// The delivery that a message needs, given the present one. Order matters only to a regulator's timestamped
    /// messages.
    #[inline]
    fn delivery_for(routes: &Routes, is_timed: bool, sent_as: &SentAs, now: Delivery) -> Delivery {
        let transportation = sent_as.transportation.and_then(|theirs| routes.transportations.get(&theirs));
        Delivery {
            order: if is_timed && sent_as.time.is_some() { sent_as.order } else { now.order },
            transportation: transportation.copied().unwrap_or(now.transportation),
        }
    }

    /// Changes the order and transportation of a mirror's attributes to those of a message.
    #[inline]
    async fn match_delivery(
        (rti, routes, is_timed): (&Rti, &Routes, bool),
        mirror: &mut Mirror,
        attributes: impl Iterator<Item = (AttributeHandle, Delivery)>,
        sent_as: &SentAs,
    ) -> Result<()> {
        let (object, mut reordered, mut rerouted) = (mirror.object, Vec::new(), Vec::new());
        for (attribute, in_fom) in attributes {
            let changed = mirror.deliveries.iter_mut().find(|(changed, _)| *changed == attribute);
            let now = changed.as_ref().map_or(in_fom, |(_, delivery)| *delivery);
            let wanted = Self::delivery_for(routes, is_timed, sent_as, now);
            if wanted != now {
                reordered.extend((wanted.order != now.order).then_some(attribute));
                rerouted.extend((wanted.transportation != now.transportation).then_some(attribute));
                match changed {
                    Some((_, delivery)) => *delivery = wanted,
                    None => mirror.deliveries.push((attribute, wanted)),
                }
            }
        }
        if !reordered.is_empty() {
            rti.call(Call::ChangeAttributeOrderType { object, attributes: reordered, order: sent_as.order }).await?;
        }
        if let Some(theirs) = sent_as.transportation.filter(|_| !rerouted.is_empty()) {
            let (attributes, transportation) = (rerouted, routes.transportations[&theirs]);
            // The change holds only from its confirmation, which comes with the response.
            rti.call_and_wait::<()>(Call::RequestAttributeTransportationTypeChange {
                object,
                attributes,
                transportation,
            })
            .await?;
        }
        Ok(())
    }

    /// Forwards a reflection, a removal or an interaction that the other side has received.
    #[inline]
    pub async fn forward(&mut self, callback: Callback, is_at_original: bool) -> Result<()> {
        match callback {
            Callback::ReflectAttributeValues { object, values, tag, transportation, time, sent_order, .. } => {
                let sent_as = SentAs { transportation: Some(transportation), time, order: sent_order };
                self.update(object, values, tag, &sent_as).await
            }
            Callback::RemoveObjectInstance { object, tag, time, sent_order, .. } => {
                self.delete(object, tag, &SentAs { transportation: None, time, order: sent_order }).await
            }
            Callback::ReceiveInteraction { class, values, tag, transportation, time, sent_order, .. } => {
                let sent_as = SentAs { transportation: Some(transportation), time, order: sent_order };
                self.send(class, None, values, tag, &sent_as).await?;
                self.direction.unsent.update(|unsent| unsent - 1);
                Ok(())
            }
            Callback::ReceiveDirectedInteraction {
                class,
                object,
                values,
                tag,
                transportation,
                time,
                sent_order,
                ..
            } => {
                let target =
                    if is_at_original { Some(object) } else { self.mirrors.all.get(&object).map(|one| one.object) };
                let sent_as = SentAs { transportation: Some(transportation), time, order: sent_order };
                if target.is_some() {
                    self.send(class, target, values, tag, &sent_as).await?;
                }
                self.direction.unsent.update(|unsent| unsent - 1);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    #[inline]
    async fn update(
        &mut self,
        original: ObjectInstanceHandle,
        values: AttributeValues,
        tag: Tag,
        sent_as: &SentAs,
    ) -> Result<()> {
        let Some(mirror) = self.mirrors.all.get_mut(&original) else { return Ok(()) };
        let (object, route) = (mirror.object, Rc::clone(&mirror.route));
        let attributes = values.handles().filter_map(|theirs| route.fields.get(&theirs).copied());
        Self::match_delivery((self.rti, self.routes, self.earliest_timestamp.is_some()), mirror, attributes, sent_as)
            .await?;
        let (values, time) = (route.translate(values), self.timestamp(sent_as));
        self.stats.updates += 1;
        self.rti.call(Call::UpdateAttributeValues { object, values, tag, time }).await
    }

    pub async fn delete(&mut self, original: ObjectInstanceHandle, tag: Tag, sent_as: &SentAs) -> Result<()> {
        let Some(mut mirror) = self.mirrors.remove(original) else { return Ok(()) };
        if sent_as.time.is_some() {
            let privilege = &self.model.objects[&mirror.route.name].fields[PRIVILEGE];
            let attributes = [(privilege.handle, privilege.delivery)].into_iter();
            Self::match_delivery(
                (self.rti, self.routes, self.earliest_timestamp.is_some()),
                &mut mirror,
                attributes,
                sent_as,
            )
            .await?;
        }
        let time = self.timestamp(sent_as);
        self.stats.deletions += 1;
        self.rti.call(Call::DeleteObjectInstance { object: mirror.object, tag, time }).await?;
        match mirror.reserved {
            Some(name) => self.rti.call(Call::ReleaseObjectInstanceName { name }).await,
            None => Ok(()),
        }
    }

    async fn send(
        &mut self,
        theirs: InteractionClassHandle,
        target: Option<ObjectInstanceHandle>,
        values: ParameterValues,
        tag: Tag,
        sent_as: &SentAs,
    ) -> Result<()> {
        let Some(route) = self.routes.interactions.get(&theirs).filter(|route| route.comes_in) else { return Ok(()) };
        let class = route.class;
        let now = self.mirrors.deliveries.entry(class).or_insert_with(|| self.model.interaction_delivery(&route.name));
        let wanted @ Delivery { order, transportation } =
            Self::delivery_for(self.routes, self.earliest_timestamp.is_some(), sent_as, *now);
        let before = std::mem::replace(now, wanted);
        if order != before.order {
            self.rti.call(Call::ChangeInteractionOrderType { class, order }).await?;
        }
        if transportation != before.transportation {
            self.rti
                .call_and_wait::<()>(Call::RequestInteractionTransportationTypeChange { class, transportation })
                .await?;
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
