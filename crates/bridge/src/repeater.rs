//! Repeats the other side's messages here, each in the order and transportation that it had there.

use std::rc::Rc;

use wshla_client::*;
use wshla_tool::registration::PRIVILEGE;

use super::channel::Flow;
use super::clock::convert;
use super::mirrors::{Mirror, Mirrors};
use super::model::{Model, Way};
use super::routes::Routes;
use super::rti::Rti;
use super::say;
use super::side::Settings;
use super::tally::Tally;

/// How a message came, in the other side's terms.
pub struct Arrival {
    transportation: Option<TransportationTypeHandle>,
    time: Option<LogicalTime>,
    order: OrderType,
}

impl Arrival {
    pub const AT_ONCE: Self = Self { transportation: None, time: None, order: OrderType::Receive };
}

/// All that it takes to repeat a message.
pub struct Repeater<'a> {
    pub rti: &'a Rti,
    pub mirrors: &'a mut Mirrors,
    pub tally: &'a mut Tally,
    pub flow: &'a Flow,
    pub routes: &'a Routes,
    pub model: &'a Model,
    pub here: &'a Settings,
    pub there: &'a Settings,
    pub time_type: TimeType,
    /// The least timestamp that may be sent, if the bridge regulates.
    pub floor: Option<LogicalTime>,
}

impl Repeater<'_> {
    /// The timestamp to send.
    #[inline]
    fn stamp(&mut self, arrival: &Arrival) -> Option<LogicalTime> {
        let time = convert(self.time_type, arrival.time?);
        let Some(floor) = self.floor.filter(|floor| arrival.order == OrderType::Timestamp && time < *floor) else {
            return Some(time);
        };
        if self.tally.delayed == 0 {
            let title = &self.here.title;
            say(&format!(
                "warning: {title} may have passed {time}, so a message is sent there at {floor}; more may be"
            ));
        }
        self.tally.delayed += 1;
        Some(floor)
    }

    /// The way that something must travel, given how it does now. Order matters only to a regulator's timestamps.
    #[inline]
    fn way_for(routes: &Routes, is_timed: bool, arrival: &Arrival, now: Way) -> Way {
        let transportation = arrival.transportation.and_then(|theirs| routes.transportations.get(&theirs));
        Way {
            order: if is_timed && arrival.time.is_some() { arrival.order } else { now.order },
            transportation: transportation.copied().unwrap_or(now.transportation),
        }
    }

    /// Has attributes of a mirror travel as a message did.
    #[inline]
    async fn fit(
        (rti, routes, is_timed): (&Rti, &Routes, bool),
        mirror: &mut Mirror,
        attributes: impl Iterator<Item = (AttributeHandle, Way)>,
        arrival: &Arrival,
    ) -> Result<()> {
        let (object, mut reordered, mut rerouted) = (mirror.object, Vec::new(), Vec::new());
        for (attribute, usual) in attributes {
            let changed = mirror.ways.iter_mut().find(|(changed, _)| *changed == attribute);
            let now = changed.as_ref().map_or(usual, |(_, way)| *way);
            let wanted = Self::way_for(routes, is_timed, arrival, now);
            if wanted != now {
                reordered.extend((wanted.order != now.order).then_some(attribute));
                rerouted.extend((wanted.transportation != now.transportation).then_some(attribute));
                match changed {
                    Some((_, way)) => *way = wanted,
                    None => mirror.ways.push((attribute, wanted)),
                }
            }
        }
        if !reordered.is_empty() {
            rti.tell(Call::ChangeAttributeOrderType { object, attributes: reordered, order: arrival.order }).await?;
        }
        if let Some(theirs) = arrival.transportation.filter(|_| !rerouted.is_empty()) {
            let (attributes, transportation) = (rerouted, routes.transportations[&theirs]);
            // The change holds only from its confirmation, which comes with the response.
            rti.ask::<()>(Call::RequestAttributeTransportationTypeChange { object, attributes, transportation })
                .await?;
        }
        Ok(())
    }

    /// Repeats a callback of the other side's.
    #[inline]
    pub async fn repeat(&mut self, callback: Callback, is_at_original: bool) -> Result<()> {
        match callback {
            Callback::ReflectAttributeValues { object, values, tag, transportation, time, sent_order, .. } => {
                let arrival = Arrival { transportation: Some(transportation), time, order: sent_order };
                self.update(object, values, tag, &arrival).await
            }
            Callback::RemoveObjectInstance { object, tag, time, sent_order, .. } => {
                self.delete(object, tag, &Arrival { transportation: None, time, order: sent_order }).await
            }
            Callback::ReceiveInteraction { class, values, tag, transportation, time, sent_order, .. } => {
                let arrival = Arrival { transportation: Some(transportation), time, order: sent_order };
                self.send(class, None, values, tag, &arrival).await?;
                self.flow.unsent.update(|unsent| unsent - 1);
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
                let arrival = Arrival { transportation: Some(transportation), time, order: sent_order };
                if target.is_some() {
                    self.send(class, target, values, tag, &arrival).await?;
                }
                self.flow.unsent.update(|unsent| unsent - 1);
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
        arrival: &Arrival,
    ) -> Result<()> {
        let Some(mirror) = self.mirrors.all.get_mut(&original) else { return Ok(()) };
        let (object, route) = (mirror.object, Rc::clone(&mirror.route));
        let attributes = values.handles().filter_map(|theirs| route.members.get(&theirs).copied());
        Self::fit((self.rti, self.routes, self.floor.is_some()), mirror, attributes, arrival).await?;
        let (values, time) = (route.translate(values), self.stamp(arrival));
        self.tally.updates += 1;
        self.rti.tell(Call::UpdateAttributeValues { object, values, tag, time }).await
    }

    pub async fn delete(&mut self, original: ObjectInstanceHandle, tag: Tag, arrival: &Arrival) -> Result<()> {
        let Some(mut mirror) = self.mirrors.remove(original) else { return Ok(()) };
        if arrival.time.is_some() {
            let privilege = &self.model.objects[&mirror.route.name].members[PRIVILEGE];
            let attributes = [(privilege.handle, privilege.way)].into_iter();
            Self::fit((self.rti, self.routes, self.floor.is_some()), &mut mirror, attributes, arrival).await?;
        }
        let time = self.stamp(arrival);
        self.tally.deletions += 1;
        self.rti.tell(Call::DeleteObjectInstance { object: mirror.object, tag, time }).await?;
        match mirror.reserved {
            Some(name) => self.rti.tell(Call::ReleaseObjectInstanceName { name }).await,
            None => Ok(()),
        }
    }

    async fn send(
        &mut self,
        theirs: InteractionClassHandle,
        target: Option<ObjectInstanceHandle>,
        values: ParameterValues,
        tag: Tag,
        arrival: &Arrival,
    ) -> Result<()> {
        let Some(route) = self.routes.interactions.get(&theirs).filter(|route| route.comes_in) else { return Ok(()) };
        let class = route.class;
        let now = self.mirrors.ways.entry(class).or_insert_with(|| self.model.interaction_way(&route.name));
        let wanted @ Way { order, transportation } = Self::way_for(self.routes, self.floor.is_some(), arrival, *now);
        let before = std::mem::replace(now, wanted);
        if order != before.order {
            self.rti.tell(Call::ChangeInteractionOrderType { class, order }).await?;
        }
        if transportation != before.transportation {
            self.rti.ask::<()>(Call::RequestInteractionTransportationTypeChange { class, transportation }).await?;
        }
        let (values, time) = (route.translate(values), self.stamp(arrival));
        let call = match target {
            Some(object) => Call::SendDirectedInteraction { class, object, values, tag, time },
            None => Call::SendInteraction { class, values, tag, time },
        };
        self.rti.send_interaction(call).await?;
        self.tally.interactions += 1;
        Ok(())
    }
}
