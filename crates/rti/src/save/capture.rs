//! From a federation to its snapshot.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use wshla_api::*;
use wshla_fedpro::message::Encoded;

use super::file::Writer;
use super::{SaveRequest, handles, schema};
use crate::attribute_set::AttributeSet;
use crate::current::{Entry, EntryKind, Location, Placement};
use crate::ddm::Ranges;
use crate::federation::{Member, Point};
use crate::id::{ClassId, DimensionId, InteractionId, ObjectId};
use crate::model::{Qos, Rate, Topic};
use crate::mom::Count;
use crate::object::{Body, Object, RoutingState};
use crate::switches::MEMBER_SWITCHES;
use crate::time::{Constraint, Effect, Held, Sent, TimeState};
use crate::{Federation, MemberId};

fn qos(Qos { transportation, order }: Qos) -> schema::Qos {
    schema::Qos { transportation: transportation.0, order: order.number() as u32 }
}

fn rate(rate: Option<Rate>) -> Option<u32> {
    rate.map(|position| position as u32 + 1)
}

fn range(dimension: DimensionId, RangeBounds { lower, upper }: RangeBounds) -> schema::Range {
    schema::Range { dimension: dimension.0, lower, upper }
}

fn ranges(ranges: &Ranges) -> schema::Ranges {
    schema::Ranges { ranges: ranges.0.iter().map(|(dimension, bounds)| range(*dimension, *bounds)).collect() }
}

fn state(state: &TimeState) -> schema::TimeState {
    schema::TimeState {
        now: state.now.0,
        before: state.before.0,
        least_request: state.optimistic.0,
        least_incoming: state.least_incoming.0,
        regulation: state.regulation.map(|regulation| schema::Regulation {
            lookahead: regulation.lookahead.0,
            lookahead_end: regulation.lookahead_end.0,
            closed: regulation.closed.0,
        }),
        constrained: state.is_constrained(),
        constraint_requested: state.constraint == Constraint::Requested,
        asynchronous: state.asynchronous,
        request: state.request.map(|request| request.time.0),
        request_kind: state.request.map_or(0, |request| request.kind as u32),
        cause: state.cause.map(|(time, _)| time.0),
        cause_depth: state.cause.map_or(0, |(_, depth)| depth),
        released: state.released.0,
    }
}

impl Federation {
    /// The file of a save. Each object is written as it is captured, since there may be millions.
    pub(super) fn capture(&self, request: &SaveRequest) -> Vec<u8> {
        let (mut file, mut routings, mut positions) = (Writer::new(), Vec::new(), foldhash::HashMap::default());
        for (id, object) in self.objects.table.iter() {
            let routing = *positions.entry(Arc::as_ptr(&object.routing)).or_insert_with(|| {
                routings.push(self.capture_routing(&object.routing));
                routings.len() as u32 - 1
            });
            file.add_object(&self.capture_object(id, object, routing));
        }
        file.finish(&self.capture_all_but_objects(request, routings))
    }

    fn capture_all_but_objects(&self, request: &SaveRequest, routings: Vec<schema::RoutingState>) -> schema::Snapshot {
        let fom = &self.model.fom;
        let module =
            |module: &wshla_fom::Module| schema::Module { name: module.name().into(), text: module.text().into() };
        let regions = self.regions.table.iter().map(|(id, region)| schema::Region {
            region: id.0,
            creator: self.number_of(region.creator),
            specified: region.specified.iter().map(|(axis, bounds)| range(*axis, bounds.unwrap_or_default())).collect(),
            committed: region.committed.as_ref().map(ranges),
        });
        let reservations = self.objects.names.reservations().into_iter().map(|(name, holder, lapsed)| {
            schema::Reservation { name: name.into(), holder: self.number_of(holder), lapsed }
        });
        schema::Snapshot {
            label: request.label.clone(),
            time: request.time.map(|time| time.0),
            time_type: self.time.kind.name().into(),
            names: handles::names_of(fom),
            modules: fom.modules().iter().map(module).collect(),
            switches: self.switches.turned_on().map(|switch| switch.name().into()).collect(),
            federate_names: self.federate_names().listed(),
            members: self.members.iter().map(|(id, member)| self.capture_member(id, member, &request.id)).collect(),
            points: self.points.iter().map(|(label, point)| self.capture_point(label, point)).collect(),
            regions: regions.collect(),
            routings,
            objects: Vec::new(),
            reservations: reservations.collect(),
            held: self.capture_queues(),
            retractable: self.time.retractable.sorted().into_iter().map(|sent| self.capture_sent(sent)).collect(),
            last_object: self.objects.table.issued,
            last_region: self.regions.table.issued,
            name_uses: Some(self.objects.names.uses),
            last_retraction: 0,
            answers: self.time.answers,
            paused_at: self.time.control.is_on().then(|| self.paused_time().0),
        }
    }

    fn number_of(&self, member: MemberId) -> u32 {
        self.members.get(member).map_or(0, |member| member.federate.0)
    }

    fn numbers(&self, class: ClassId, attributes: &AttributeSet) -> Vec<u32> {
        self.model.handles(class, attributes).iter().filter_map(AttributeHandle::number).collect()
    }

    fn capture_member(&self, id: MemberId, member: &Member, save_id: &str) -> schema::Member {
        let (mut publications, mut subscriptions) = (Vec::new(), Vec::new());
        for &declared in &member.topics {
            let (topic, class) = match declared {
                Topic::Object(class) => (schema::Topic { class: class.0, is_interaction: false }, Some(class)),
                Topic::Interaction(class) => (schema::Topic { class: class.0, is_interaction: true }, None),
            };
            let numbers = |attributes| class.map(|class| self.numbers(class, attributes)).unwrap_or_default();
            publications.extend(self.declarations[declared].publishers.get(&id).map(|publication| {
                schema::Publication {
                    topic: topic.clone(),
                    attributes: numbers(&publication.attributes),
                    advised: publication.advised,
                    qos: publication.qos.map(qos),
                }
            }));
            let Some(subscription) = self.declarations[declared].subscribers.get(&id) else { continue };
            let regional = subscription.regional.iter().map(|(region, groups)| (Some(region.0), groups));
            for (region, groups) in regional.chain([(None, &subscription.plain)]) {
                subscriptions.extend(groups.iter().map(|(options, attributes)| schema::Subscription {
                    topic: topic.clone(),
                    attributes: numbers(attributes),
                    region,
                    passive: options.passive,
                    rate: rate(options.rate),
                }));
            }
        }
        let directed = |&(object, sent): &(ClassId, InteractionId), universal| schema::Directed {
            object_class: object.0,
            interaction_class: sent.0,
            universal,
        };
        let published = member.directed.published.iter().map(|pair| directed(pair, None));
        let subscribed = member.directed.subscribed.iter().map(|(pair, universal)| directed(pair, Some(*universal)));
        let defaults = member.defaults.iter().flat_map(|(class, groups)| {
            groups.iter().map(|(by, attributes)| schema::ClassDefault {
                class: class.0,
                attributes: self.numbers(*class, attributes),
                qos: qos(*by),
            })
        });
        let (record, mut encoded) = (&member.record, Encoded::default());
        let counts = Count::ALL.into_iter().flat_map(|(kind, _)| {
            let (counted, kind) = (self.mom.counters.counted(id, kind), kind as u32);
            counted.map(move |(by, class, number)| schema::Count { kind, transportation: by.0, class, number })
        });
        let switches = MEMBER_SWITCHES.iter().filter(|(switch, _)| member.has(*switch));
        schema::Member {
            federate: member.federate.0,
            federate_type: member.kind.clone(),
            switches: switches.map(|(switch, _)| switch.name().into()).collect(),
            automatic_resign: member.automatic_resign.number() as u32,
            time: state(&member.time),
            publications,
            subscriptions,
            directed: published.chain(subscribed).collect(),
            defaults: defaults.collect(),
            withheld: member.withheld.iter().flatten().map(|callback| encoded.callback(callback).to_bytes()).collect(),
            counts: counts.collect(),
            object: record.object.map_or(0, |(object, _)| object.0),
            region: record.object.map_or(0, |(_, region)| region.0),
            next_serial: record.serial,
            report_period_ms: record.period.as_millis() as u64,
            granted_ms: self.time_spent(id, false).as_millis() as u64,
            advancing_ms: self.time_spent(id, true).as_millis() as u64,
            timestamped_sends: Some(member.timestamped_sends),
            has_unsubscribed: member.has_unsubscribed,
            save_id: if member.extensions.save_ids { save_id.into() } else { String::new() },
        }
    }

    fn capture_point(&self, label: &str, point: &Point) -> schema::Point {
        let waiting = |outcome| {
            let members = point.waiting.iter().filter(move |(_, successfully)| **successfully == outcome);
            members.map(|(member, _)| self.number_of(*member)).collect()
        };
        schema::Point {
            label: label.into(),
            tag: point.tag.to_vec(),
            takes_late_joiners: point.open,
            moving: point.moving.iter().map(|member| self.number_of(*member)).collect(),
            achieved: waiting(true),
            failed: waiting(false),
        }
    }

    fn capture_object(&self, id: ObjectId, object: &Object, routing: u32) -> schema::Object {
        let regions = object.regions().iter().map(|(region, attributes)| schema::Association {
            attributes: self.numbers(object.routing.class, attributes),
            region: region.0,
        });
        schema::Object {
            object: id.0,
            routing,
            producer: object.producer.0,
            name: object.name.as_deref().map(String::from),
            regions: regions.collect(),
            values: AttributeValues::from_iter(object.cache.values()).packed().clone(),
            placement: object.placement().map(|it| self.capture_placement(id, it)).unwrap_or_default(),
            is_complete: !object.cache.has_dropped(),
        }
    }

    fn capture_placement(&self, id: ObjectId, placement: &Placement) -> Vec<schema::Location> {
        let location = |(location, attributes): &(Location, AttributeSet)| schema::Location {
            attributes: self.numbers(self.objects[id].routing.class, attributes),
            ranges: location.ranges().map(ranges),
            kept_since: location.kept_since().map(|since| since.0),
        };
        placement.iter().map(location).collect()
    }

    fn capture_routing(&self, routing: &RoutingState) -> schema::RoutingState {
        let numbers = |attributes: &AttributeSet| self.numbers(routing.class, attributes);
        let ownerships = routing.ownerships.iter().map(|(ownership, set)| schema::Ownership {
            attributes: numbers(set),
            owner: self.number_of(ownership.owner),
            qos: qos(ownership.qos),
        });
        let advice = |wanted, set: &AttributeSet| schema::Advice { attributes: numbers(set), rate: rate(wanted) };
        let viewers = routing.viewers.iter().map(|(member, viewer)| schema::Viewer {
            federate: self.number_of(member),
            known_class: viewer.class.0,
            knowledge: viewer.knowledge as u32,
            scope: numbers(&viewer.scope),
            knows_scope: viewer.advised,
            offered: numbers(&routing.offered.select(|told| *told == member)),
            has_updated: viewer.has_updated,
            has_reflected: viewer.has_reflected,
            reduced: viewer.reduced.iter().map(|(wanted, set)| advice(Some(*wanted), set)).collect(),
        });
        let acquisitions = routing.acquisitions.iter().map(|(acquisition, set)| schema::AcquisitionRequest {
            attributes: numbers(set),
            acquirer: self.number_of(acquisition.acquirer),
            if_available: acquisition.if_available,
            tag: acquisition.tag.to_vec(),
            due: acquisition.due.map(|due| due.0),
            is_unannounced: !acquisition.is_announced,
        });
        let advised = routing.advised.iter().map(|(told, set)| advice(*told, set));
        let offers =
            routing.offers.iter().map(|(tag, set)| schema::Offer { attributes: numbers(set), tag: tag.to_vec() });
        schema::RoutingState {
            class: routing.class.0,
            lifecycle: routing.lifecycle as u32,
            ownerships: ownerships.collect(),
            viewers: viewers.collect(),
            advised: advised.collect(),
            offers: offers.collect(),
            confirming: numbers(&routing.confirming),
            acquisitions: acquisitions.collect(),
            ever_owned: numbers(&routing.ever_owned),
            stepped: numbers(&routing.stepped),
            asked: numbers(&routing.asked),
        }
    }

    fn capture_queues(&self) -> Vec<schema::Held> {
        let mut by_serial = BTreeMap::new();
        for (_, member) in self.members.iter() {
            for held in member.queue.keys().map(|key| &self.time.held[key]).filter(|held| !held.retracted) {
                by_serial.entry(held.serial).or_insert_with(|| capture_held(held)).receivers.push(member.federate.0);
            }
        }
        for held in self.current.interactions.keys().map(|key| &self.time.held[key]).filter(|held| !held.retracted) {
            let recipients = self.members.iter().filter(|(id, _)| held.queued_for.contains(*id));
            let recipients = recipients.map(|(_, member)| member.federate.0).collect();
            by_serial.entry(held.serial).or_insert_with(|| capture_held(held)).entry =
                Some(schema::Entry { kind: 7, recipients, ..Default::default() });
        }
        for id in self.objects_with_history() {
            for entry in self.entries(id) {
                let held = &self.time.held[entry.held];
                by_serial.entry(held.serial).or_insert_with(|| capture_held(held)).entry =
                    Some(self.capture_entry(id, entry));
            }
        }
        by_serial.into_values().collect()
    }

    fn capture_entry(&self, id: ObjectId, entry: &Entry) -> schema::Entry {
        let (kind, denied) = match entry.kind {
            EntryKind::Update => (0, 0),
            EntryKind::Move(_) => (1, 0),
            EntryKind::Deletion(_) => (2, 0),
            EntryKind::Request => (3, 0),
            EntryKind::Release => (4, 0),
            EntryKind::Transfer => (5, 0),
            EntryKind::Denial(federate) => (6, federate.0),
        };
        let former = entry.kind.former_placement().map(|former| self.capture_placement(id, former)).unwrap_or_default();
        schema::Entry {
            kind,
            attributes: self.numbers(self.objects[id].routing.class, &entry.attributes),
            former,
            denied,
            released: self.numbers(self.objects[id].routing.class, &entry.released),
            recipients: Vec::new(),
        }
    }

    fn capture_sent(&self, ((_, retraction), sent): ((crate::id::FederateId, u32), &Sent)) -> schema::Sent {
        let (sender, reached) = (self.number_of(sent.sender), sent.reached.iter().map(|federate| federate.0).collect());
        let mut saved = schema::Sent { retraction, sender, time: sent.time.0, reached, ..Default::default() };
        match &sent.effect {
            Effect::None => {}
            Effect::Deletes(object) => saved.deletes = Some(object.0),
            Effect::Updates(id, attributes) => {
                if let Some(object) = self.objects.table.get(*id) {
                    (saved.updates, saved.attributes) = (Some(id.0), self.numbers(object.routing.class, attributes));
                }
            }
        }
        saved
    }
}

fn capture_held(held: &Held) -> schema::Held {
    let message = &held.message;
    let (kind, object, class, received_class, values) = match &message.body {
        Body::Reflection { object, class, values } => (0, Some(*object), class.0, 0, values.packed().clone()),
        Body::Interaction { sent, class, target, values } => (1, *target, sent.0, class.0, values.packed().clone()),
        Body::Removal { object, class } => (2, Some(*object), class.0, 0, Bytes::new()),
        Body::Change { object } => (3, Some(*object), 0, 0, Bytes::new()),
    };
    schema::Held {
        kind,
        receivers: Vec::new(),
        producer: message.producer.0,
        object: object.map(|object| object.0),
        class,
        received_class,
        values,
        tag: message.tag.to_vec(),
        transportation: message.transportation.0,
        regions: message.regions.iter().flat_map(|regions| regions.iter()).map(ranges).collect(),
        time: message.stamp.time.map(|time| time.0),
        retraction: message.stamp.number,
        due: held.due.map(|time| time.0),
        depth: held.depth,
        sender_name: held.sender.to_string(),
        is_kept: held.is_kept,
        entry: None,
    }
}
