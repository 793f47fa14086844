//! From a snapshot to a federation. Every number is checked as it is read, and the running federation is untouched.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use wshla_api::*;
use wshla_fedpro::message::decode_callback;
use wshla_fom::Module;

use super::file::{Refusal, inconsistent};
use super::handles::HandleMap;
use super::{SaveRequest, schema};
use crate::attribute_set::AttributeSet;
use crate::current::{EntryKind, Location, Placement};
use crate::ddm::{Ranges, Region};
use crate::declaration::SubscriptionOptions;
use crate::federation::{Member, Point};
use crate::id::{ClassId, DimensionId, FederateId, InteractionId, ObjectId, RegionId, TransportationId};
use crate::model::{Qos, Rate, Topic};
use crate::mom::Count;
use crate::object::{AcquisitionRequest, Body, Knowledge, Lifecycle, Message, Ownership, RoutingState, Viewer};
use crate::switches::{MEMBER_SWITCHES, Switches};
use crate::time::{Advance, Constraint, Control, Effect, Regulation, Request, Sent, Stamp, TimeKey, TimeState};
use crate::{Federation, MemberId};

type Result<T> = std::result::Result<T, Refusal>;

fn pick<T: Copy>(all: &[T], number: u32) -> Result<T> {
    all.get(number as usize).copied().ok_or_else(|| inconsistent("a kind of state"))
}

fn unpack<H: Handle>(packed: &Bytes) -> Result<Values<H>> {
    Values::from_packed(packed.clone()).map_err(|_| inconsistent("values"))
}

fn state(saved: &schema::TimeState) -> Result<TimeState> {
    use Advance::*;
    let kind = pick(&[Time, TimeAvailable, NextMessage, NextMessageAvailable, Flush], saved.request_kind)?;
    Ok(TimeState {
        now: TimeKey(saved.now),
        before: TimeKey(saved.before),
        optimistic: TimeKey(saved.least_request),
        least_incoming: TimeKey(saved.least_incoming),
        regulation: saved.regulation.as_ref().map(|saved| Regulation {
            lookahead: TimeKey(saved.lookahead),
            lookahead_end: TimeKey(saved.lookahead_end),
            closed: TimeKey(saved.closed),
        }),
        constraint: match (saved.constrained, saved.constraint_requested) {
            (true, _) => Constraint::On,
            (_, true) => Constraint::Requested,
            _ => Constraint::Off,
        },
        asynchronous: saved.asynchronous,
        request: saved.request.map(|time| Request { kind, time: TimeKey(time) }),
        released: TimeKey(saved.released),
        cause: saved.cause.map(|time| (TimeKey(time), saved.cause_depth)),
        ..TimeState::default()
    })
}

impl schema::Snapshot {
    fn name_of(&self, member: &schema::Member) -> Option<&str> {
        self.federate_names.get((member.federate as usize).wrapping_sub(1)).map(String::as_str)
    }
}

impl Federation {
    pub(super) fn rebuild(&self, saved: schema::Snapshot) -> Result<Box<Federation>> {
        if saved.time_type != self.time.kind.name() {
            return Err(format!("it uses {:?}; create the federation with that time implementation", saved.time_type));
        }
        saved.check(TimeKey::last(self.time.kind))?;
        let mut slots = self.match_members(&saved)?;
        let mut model = self.model.clone();
        let mut handles = HandleMap::new(&saved.names, &model.fom);
        if !handles.is_whole() {
            let parse = |module: &schema::Module| Module::from_text(&module.name, &module.text);
            let modules: Vec<_> = saved.modules.iter().filter_map(|module| parse(module).ok()).collect();
            // If they clash with the FOM, the restore fails only where it needs a name that is missing.
            if model.extend(&modules).is_ok() {
                handles = HandleMap::new(&saved.names, &model.fom);
            }
        }
        let mut federation = Box::new(Self::bare(self.name.clone(), model, self.time.kind, self.limits.clone()));
        federation.members = self.members.same_slots();
        let controller = self.saved_controller(&saved).map(|position| (position, federation.members.take_slot()));
        controller.inspect(|(position, slot)| slots.insert(*position, *slot));
        for (member, slot) in saved.members.iter().zip(slots) {
            let federate = FederateId(member.federate);
            let name = saved.name_of(member).ok_or_else(|| inconsistent("a federate"))?.into();
            let (kind, present) = (member.federate_type.clone(), self.members.get(slot));
            let (edition, extensions) =
                present.map_or((Edition::Hla4, Extensions::default()), |it| (it.edition, it.extensions));
            let timestamped_sends = member.timestamped_sends.unwrap_or(saved.last_retraction);
            federation.add_member(
                slot,
                Member { federate, name, kind, edition, extensions, timestamped_sends, ..Member::default() },
            );
            federation.saves.restored_ids.insert(slot, member.save_id.clone());
        }
        if federation.members.len() != saved.members.len() {
            return Err(inconsistent("a federate"));
        }
        federation.restore_federate_names(&saved.federate_names, self.federate_names().restores + 1);
        Builder { federation: &mut federation, handles }.build(saved)?;
        federation.check_objects()?;
        controller.inspect(|(_, slot)| federation.replace_controller(*slot));
        Ok(federation)
    }

    /// The saved federates whose places the present members must take.
    pub(super) fn saved_federates<'a>(&self, saved: &'a schema::Snapshot) -> Vec<&'a schema::Member> {
        let mut federates = Vec::from_iter(&saved.members);
        self.saved_controller(saved).map(|position| federates.remove(position));
        federates
    }

    /// The slot of each saved federate: that of a member of its type, with its name if there is one.
    fn match_members(&self, saved: &schema::Snapshot) -> Result<Vec<MemberId>> {
        let (federates, mut counts) = (self.saved_federates(saved), BTreeMap::<&str, (usize, usize)>::new());
        federates.iter().for_each(|member| counts.entry(&member.federate_type).or_default().0 += 1);
        self.members.iter().for_each(|(_, member)| counts.entry(&member.kind).or_default().1 += 1);
        if let Some((kind, (then, now))) = counts.iter().find(|(_, (then, now))| then != now) {
            return Err(format!("it has {then} federates of type {kind:?}, but {now} are joined; join or resign some"));
        }
        let (mut free, mut slots) = (self.members.ids(), vec![MemberId::RTI; federates.len()]);
        for by_name in [true, false] {
            for (member, slot) in federates.iter().zip(&mut slots).filter(|(_, slot)| **slot == MemberId::RTI) {
                let name = saved.name_of(member);
                let fits = |present: &Member| {
                    present.kind == member.federate_type && (!by_name || name == Some(&present.name))
                };
                if let Some(position) = free.iter().position(|id| fits(&self.members[*id])) {
                    *slot = free.remove(position);
                }
            }
        }
        Ok(slots)
    }
}

struct Builder<'a> {
    federation: &'a mut Federation,
    handles: HandleMap,
}

impl Builder<'_> {
    fn build(&mut self, saved: schema::Snapshot) -> Result<()> {
        self.federation.switches = Switches::with(|switch| saved.switches.iter().any(|name| name == switch.name()));
        self.federation.saves.last =
            Some(SaveRequest { label: saved.label, time: saved.time.map(TimeKey), id: String::new() });
        saved.regions.iter().try_for_each(|region| self.add_region(region))?;
        let shared = |saved| self.routing(saved).map(|routing| self.federation.objects.intern(routing));
        let routings = saved.routings.iter().map(shared).collect::<Result<Vec<_>>>()?;
        saved.objects.into_iter().try_for_each(|object| self.add_object(object, &routings))?;
        saved.members.iter().try_for_each(|member| self.complete_member(member))?;
        for point in saved.points {
            let moving = self.members(&point.moving)?.into_iter().collect();
            let achieved = self.members(&point.achieved)?.into_iter().map(|member| (member, true));
            let failed = self.members(&point.failed)?.into_iter().map(|member| (member, false));
            let waiting = achieved.chain(failed).collect();
            let (tag, open) = (Tag::from(&point.tag), point.takes_late_joiners);
            self.federation.points.insert(point.label, Point { tag, open, since: Duration::ZERO, moving, waiting });
        }
        for reservation in saved.reservations {
            let holder = self.member(reservation.holder)?;
            self.federation.objects.names.reserve(&reservation.name, holder, reservation.lapsed);
        }
        self.add_retractable(&saved.retractable)?;
        saved.held.iter().try_for_each(|held| self.add_held(held))?;

        let federation = &mut *self.federation;
        federation.objects.table.issued = federation.objects.table.issued.max(saved.last_object);
        federation.regions.table.issued = federation.regions.table.issued.max(saved.last_region);
        federation.time.answers = saved.answers;
        federation.time.control = saved.paused_at.map(TimeKey).map_or_else(Control::running, Control::paused);
        federation
            .objects
            .names
            .allow_for_forgotten(federation.members.ids(), saved.name_uses.unwrap_or(saved.last_object));
        federation.members.ids().into_iter().for_each(|member| federation.narrow_interests(member));
        if !federation.members.overfull.is_empty() {
            return Err("more messages wait for one of its federates than this server allows; raise that limit".into());
        }
        Ok(())
    }

    fn member(&self, federate: u32) -> Result<MemberId> {
        self.federation.members.with_handle(FederateId(federate)).ok_or_else(|| inconsistent("a federate"))
    }

    fn members(&self, federates: &[u32]) -> Result<Vec<MemberId>> {
        federates.iter().map(|federate| self.member(*federate)).collect()
    }

    fn member_or_rti(&self, federate: u32) -> Result<MemberId> {
        if FederateId(federate) == FederateId::RTI { Ok(MemberId::RTI) } else { self.member(federate) }
    }

    fn region(&self, number: u32) -> Result<RegionId> {
        self.federation.regions.table.get(RegionId(number)).ok_or_else(|| inconsistent("a region"))?;
        Ok(RegionId(number))
    }

    fn object(&self, number: u32) -> Result<(ObjectId, ClassId)> {
        let object = self.federation.objects.table.get(ObjectId(number)).ok_or_else(|| inconsistent("an object"))?;
        Ok((ObjectId(number), object.routing.class))
    }

    fn class(&self, number: u32) -> Result<ClassId> {
        self.handles.classes.get(number).map(ClassId::of)
    }

    fn interaction(&self, number: u32) -> Result<InteractionId> {
        self.handles.interactions.get(number).map(InteractionId::of)
    }

    fn transportation(&self, number: u32) -> Result<TransportationId> {
        self.handles.transportations.get(number).map(TransportationId::of)
    }

    fn rate(&self, number: Option<u32>) -> Result<Option<Rate>> {
        number.map(|number| self.handles.rates.get(number)).transpose()
    }

    fn qos(&self, saved: &schema::Qos) -> Result<Qos> {
        Ok(Qos {
            transportation: self.transportation(saved.transportation)?,
            order: pick(OrderType::ALL, saved.order)?,
        })
    }

    fn set(&self, class: ClassId, numbers: &[u32]) -> Result<AttributeSet> {
        let handles = numbers.iter().map(|number| self.handles.attributes.get(*number)).collect::<Result<Vec<_>>>()?;
        self.federation.model.set(class, handles).map_err(|error| error.message().into())
    }

    fn declared(&self, topic: &schema::Topic, attributes: &[u32]) -> Result<(Topic, AttributeSet)> {
        if topic.is_interaction {
            return Ok((Topic::Interaction(self.interaction(topic.class)?), AttributeSet::WHOLE));
        }
        let class = self.class(topic.class)?;
        Ok((Topic::Object(class), self.set(class, attributes)?))
    }

    fn bounds(&self, saved: &[schema::Range]) -> Result<Vec<(DimensionId, RangeBounds)>> {
        let range = |&schema::Range { dimension, lower, upper }| {
            Ok((DimensionId::of(self.handles.dimensions.get(dimension)?), RangeBounds { lower, upper }))
        };
        let mut bounds = saved.iter().map(range).collect::<Result<Vec<_>>>()?;
        bounds.sort_by_key(|(dimension, _)| *dimension);
        Ok(bounds)
    }

    fn ranges(&self, saved: &schema::Ranges) -> Result<Ranges> {
        Ok(Ranges(self.bounds(&saved.ranges)?.into()))
    }

    fn placement(&self, class: ClassId, saved: &[schema::Location]) -> Result<Placement> {
        let location = |saved: &schema::Location| {
            let location = match (&saved.ranges, saved.kept_since) {
                (None, _) => Location::Anywhere,
                (Some(ranges), None) => Location::In(self.ranges(ranges)?),
                (Some(ranges), Some(since)) => Location::Kept(self.ranges(ranges)?, TimeKey(since)),
            };
            Ok((location, self.set(class, &saved.attributes)?))
        };
        saved.iter().map(location).collect()
    }

    fn add_region(&mut self, saved: &schema::Region) -> Result<()> {
        let (id, creator) = (RegionId(saved.region), self.member_or_rti(saved.creator)?);
        let specified = self.bounds(&saved.specified)?.into_iter();
        let specified =
            specified.map(|(dimension, bounds)| (dimension, (bounds.upper > 0).then_some(bounds))).collect();
        let committed = saved.committed.as_ref().map(|ranges| self.ranges(ranges)).transpose()?;
        self.federation.regions.table.insert(id, Region::new(creator, specified, committed));
        if let Some(member) = self.federation.members.get_mut(creator) {
            member.regions.insert(id);
        }
        Ok(())
    }

    fn routing(&mut self, saved: &schema::RoutingState) -> Result<RoutingState> {
        use Knowledge::*;
        let mut routing = RoutingState::new(self.class(saved.class)?);
        let set = |numbers: &[u32]| self.set(routing.class, numbers);
        routing.lifecycle = pick(&[Lifecycle::Live, Lifecycle::Deleting, Lifecycle::Deleted], saved.lifecycle)?;
        routing.confirming = set(&saved.confirming)?;
        for ownership in &saved.ownerships {
            let (owner, qos) = (self.member_or_rti(ownership.owner)?, self.qos(&ownership.qos)?);
            routing.ownerships.add(Ownership { owner, qos }, &set(&ownership.attributes)?);
        }
        (routing.stepped, routing.asked) = (set(&saved.stepped)?, set(&saved.asked)?);
        for advice in &saved.advised {
            routing.advised.add(self.rate(advice.rate)?, &set(&advice.attributes)?);
        }
        for offer in &saved.offers {
            routing.offers.add(offer.tag.clone().into(), &set(&offer.attributes)?);
        }
        routing.ever_owned = &(&routing.ownerships.all() | &routing.offers.all()) | &set(&saved.ever_owned)?;
        for acquisition in &saved.acquisitions {
            let (acquirer, tag) = (self.member(acquisition.acquirer)?, acquisition.tag.clone().into());
            let (due, is_announced) = (acquisition.due.map(TimeKey), !acquisition.is_unannounced);
            let key = AcquisitionRequest { acquirer, if_available: acquisition.if_available, tag, due, is_announced };
            routing.acquisitions.add(key, &set(&acquisition.attributes)?);
        }
        for viewer in &saved.viewers {
            let member = self.member(viewer.federate)?;
            routing.offered.add(member, &self.set(routing.class, &viewer.offered)?);
            let reduced = viewer.reduced.iter().map(|saved| {
                let rate = self.rate(saved.rate)?.ok_or_else(|| inconsistent("a rate"))?;
                Ok((rate, self.set(routing.class, &saved.attributes)?))
            });
            routing.viewers.add(
                member,
                Viewer {
                    reduced: reduced.collect::<Result<_>>()?,
                    knowledge: pick(&[Known, RemovalSent, RemovalSeen, LocallyDeleted], viewer.knowledge)?,
                    scope: self.set(routing.class, &viewer.scope)?,
                    advised: viewer.knows_scope,
                    has_updated: viewer.has_updated,
                    has_reflected: viewer.has_reflected,
                    ..Viewer::new(self.class(viewer.known_class)?)
                },
            );
            self.federation.members[member].classes_seen.insert(routing.class);
        }
        Ok(routing)
    }

    fn add_object(&mut self, saved: schema::Object, routings: &[Arc<RoutingState>]) -> Result<()> {
        let id = ObjectId(saved.object);
        let routing = routings.get(saved.routing as usize).ok_or_else(|| inconsistent("a routing state"))?;
        let regions =
            saved.regions.iter().map(|one| Ok((self.region(one.region)?, self.set(routing.class, &one.attributes)?)));
        let regions = regions.collect::<Result<_>>()?;
        let values = self.handles.attribute_values(&unpack(&saved.values)?)?;
        let placement = self.placement(routing.class, &saved.placement)?;

        let Federation { objects, limits, .. } = &mut *self.federation;
        let name = saved.name.map(|name| objects.names.attach(&name, id, routing.lifecycle != Lifecycle::Deleted));
        objects.insert(id, FederateId(saved.producer), name, routing.clone());
        objects.table[id].cache.store(&values, limits, &mut objects.cached_bytes);
        if !saved.is_complete {
            objects.table[id].cache.note_dropped();
        }
        self.federation.add_update_regions(id, regions);
        // Version 1 has only the regions.
        let placement = if placement.is_empty() { self.federation.regions_in_effect(id, routing) } else { placement };
        self.federation.store_placement(id, placement);
        Ok(())
    }

    fn complete_member(&mut self, saved: &schema::Member) -> Result<()> {
        let id = self.member(saved.federate)?;
        for (switch, _) in MEMBER_SWITCHES {
            self.federation.store_switch(id, switch, saved.switches.iter().any(|name| name == switch.name()));
        }
        self.add_declarations(id, saved)?;
        for count in &saved.counts {
            let (kind, _) = pick(&Count::ALL, count.kind)?;
            let class =
                if kind.is_of_interactions() { self.interaction(count.class)?.0 } else { self.class(count.class)?.0 };
            let transportation = self.transportation(count.transportation)?;
            self.federation.mom.counters.numbers(id, kind, transportation, class)[id.index()] = count.number;
        }
        let object =
            if saved.object == 0 { None } else { Some((self.object(saved.object)?.0, self.region(saved.region)?)) };
        self.federation.mom.subjects.extend(object.map(|(object, _)| (object, id)));

        let member = &mut self.federation.members[id];
        member.automatic_resign = pick(ResignAction::ALL, saved.automatic_resign)?;
        member.time = state(&saved.time)?;
        (member.withheld, member.has_unsubscribed) = (Some(Vec::new()), saved.has_unsubscribed);
        (member.record.object, member.record.serial) = (object, saved.next_serial);
        member.record.period = Duration::from_millis(saved.report_period_ms);
        member.record.spent = [saved.granted_ms, saved.advancing_ms].map(Duration::from_millis);
        self.federation.time.constrained += usize::from(member.time.is_constrained());
        for bytes in &saved.withheld {
            let callback =
                decode_callback(bytes, bytes, self.federation.time.kind).map_err(|_| inconsistent("a callback"))?;
            self.federation.withhold(id, &self.handles.callback(&callback)?);
        }
        Ok(())
    }

    fn add_declarations(&mut self, id: MemberId, saved: &schema::Member) -> Result<()> {
        for saved in &saved.publications {
            let (topic, attributes) = self.declared(&saved.topic, &saved.attributes)?;
            let qos = saved.qos.as_ref().map(|qos| self.qos(qos)).transpose()?;
            let publication = self.federation.add_publication(id, topic, &attributes);
            (publication.advised, publication.qos) = (saved.advised, qos);
        }
        for saved in &saved.subscriptions {
            let (topic, attributes) = self.declared(&saved.topic, &saved.attributes)?;
            let region = saved.region.map(|region| self.region(region)).transpose()?;
            let options = SubscriptionOptions { passive: saved.passive, rate: self.rate(saved.rate)? };
            self.federation.record_subscription(id, topic, &[(region, attributes)], Some(options));
        }
        for saved in &saved.directed {
            let pair = (self.class(saved.object_class)?, self.interaction(saved.interaction_class)?);
            match saved.universal {
                Some(universal) => self.federation.subscribe_directed(id, vec![pair], Some(universal)),
                None => self.federation.publish_directed(id, vec![pair], true),
            }
        }
        for saved in &saved.defaults {
            let class = self.class(saved.class)?;
            let (qos, attributes) = (self.qos(&saved.qos)?, self.set(class, &saved.attributes)?);
            self.federation.members[id].defaults.entry(class).or_default().add(qos, &attributes);
        }
        Ok(())
    }

    /// Adds the messages in the order in which they were sent. A sender's numbers may have wrapped around to 0 among them.
    fn add_retractable(&mut self, saved: &[schema::Sent]) -> Result<()> {
        let mut in_order = Vec::with_capacity(saved.len());
        for sent in saved {
            let last = self.federation.members[self.member(sent.sender)?].timestamped_sends as u32;
            in_order.push((sent.retraction <= last & extensions::RETRACTION_COUNT_MASK, sent));
        }
        in_order.sort_by_key(|(is_in_last_round, sent)| (*is_in_last_round, sent.retraction));
        in_order.into_iter().try_for_each(|(_, sent)| self.add_sent(sent))
    }

    fn add_sent(&mut self, saved: &schema::Sent) -> Result<()> {
        let effect = match (saved.deletes, saved.updates) {
            (Some(object), _) => Effect::Deletes(self.object(object)?.0),
            (_, Some(object)) => {
                let (id, class) = self.object(object)?;
                Effect::Updates(id, self.set(class, &saved.attributes)?)
            }
            _ => Effect::None,
        };
        let (sender, reached) = (self.member(saved.sender)?, saved.reached.iter().copied().map(FederateId).collect());
        let sent = Sent { sender, time: TimeKey(saved.time), held: Default::default(), reached, effect };
        self.federation.time.retractable.insert((FederateId(saved.sender), saved.retraction), sent);
        Ok(())
    }

    fn add_held(&mut self, saved: &schema::Held) -> Result<()> {
        let body = match (saved.kind, saved.object.map(ObjectId)) {
            (0, Some(object)) => {
                let values = self.handles.attribute_values(&unpack(&saved.values)?)?;
                Body::Reflection { object, class: self.class(saved.class)?, values }
            }
            (1, target) => {
                let (sent, class) = (self.interaction(saved.class)?, self.interaction(saved.received_class)?);
                let values = self.handles.parameter_values(&unpack(&saved.values)?)?;
                Body::Interaction { sent, class, target, values }
            }
            (2, Some(object)) => Body::Removal { object, class: self.class(saved.class)? },
            (3, Some(object)) => Body::Change { object },
            _ => return Err(inconsistent("a kind of message")),
        };
        let regions = saved.regions.iter().map(|ranges| self.ranges(ranges)).collect::<Result<Vec<_>>>()?;
        let message = Message {
            producer: FederateId(saved.producer),
            stamp: Stamp { time: saved.time.map(TimeKey), number: saved.retraction },
            transportation: self.transportation(saved.transportation)?,
            tag: Tag::from(&saved.tag),
            regions: (!regions.is_empty()).then(|| regions.into()),
            body,
        };
        let receivers = self.members(&saved.receivers)?;
        let (due, sender) = (saved.due.map(TimeKey), saved.sender_name.as_str().into());
        let held = self.federation.enqueue(message, (due, saved.depth, sender), &receivers, saved.entry.is_some());
        self.federation.time.held[held].is_kept |= saved.is_kept;
        match &saved.entry {
            Some(entry) if entry.kind == 7 && saved.kind == 1 && due.is_some() => {
                self.members(&entry.recipients).map(|recipients| self.federation.keep_interaction(held, &recipients))
            }
            Some(entry) => self.add_entry(held, saved.object.unwrap_or(0), entry),
            None => Ok(()),
        }
    }

    fn add_entry(&mut self, held: usize, object: u32, saved: &schema::Entry) -> Result<()> {
        let (id, class) = self.object(object)?;
        let (attributes, former) = (self.set(class, &saved.attributes)?, self.placement(class, &saved.former)?);
        let Federation { time, model, .. } = &mut *self.federation;
        let message = &mut time.held[held];
        let kind = match (saved.kind, &message.message.body) {
            _ if message.due.is_none() => return Err(inconsistent("a time")),
            (0, Body::Reflection { values, class: sent, .. }) if *sent == class => {
                message.is_replaced = model.set_in(class, values).map_err(|_| inconsistent("values"))? != attributes;
                EntryKind::Update
            }
            (1, Body::Change { .. }) => EntryKind::Move(former),
            (2, Body::Removal { .. }) => EntryKind::Deletion(former),
            (3, Body::Change { .. }) => EntryKind::Request,
            (4, Body::Change { .. }) => EntryKind::Release,
            (5, Body::Change { .. }) => EntryKind::Transfer,
            (6, Body::Change { .. }) => EntryKind::Denial(FederateId(saved.denied)),
            _ => return Err(inconsistent("a kind of change")),
        };
        let (position, released) =
            (self.federation.add_entry(id, held, attributes, kind), self.set(class, &saved.released)?);
        self.federation.release_among(id, position - 1..position, &released);
        Ok(())
    }
}
