//! The management object model, for federates of both editions at once.
//!
//! The MOM's objects are ordinary objects that the RTI owns, and its reports are ordinary interactions. No value is
//! worked out unless a subscriber is there to get it, and then it is encoded for that subscriber's edition.

mod argument;
mod attributes;
mod command;
mod counters;
mod encoding;
mod report;
mod request;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

pub(crate) use counters::Count;
use counters::Counters;
use serde::{Deserialize, Serialize};
use wshla_api::*;
use wshla_fom::{Fom, Module};

use crate::attribute_set::AttributeSet;
use crate::ddm::{Ranges, Region};
use crate::id::{ClassId, DimensionId, FederateId, Id, InteractionId, ObjectId, RegionId};
use crate::model::{Model, Topic};
use crate::object::RoutingState;
use crate::{Federation, MemberId};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Mom {
    pub counters: Counters,
    federate_class: ClassId,
    federation_class: ClassId,
    /// For each interaction class that the RTI acts on, the predefined class that it is or extends.
    commands: Vec<Option<InteractionId>>,
    /// The member that each `HLAfederate` object stands for.
    pub subjects: BTreeMap<ObjectId, MemberId>,
    /// When each member's periodic attributes are next due.
    timers: BTreeSet<(Duration, MemberId)>,
    /// Callbacks that are still to be reported, with their receivers.
    unreported: VecDeque<(FederateId, Callback)>,
}

/// What the MOM keeps about each member.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FederateRecord {
    /// Its `HLAfederate` object, and that object's region.
    pub object: Option<(ObjectId, RegionId)>,
    pub host: String,
    /// The modules that it joined with.
    pub modules: Vec<Module>,
    /// The serial number of its next service report.
    pub serial: u32,
    /// How often its periodic attributes are sent. Zero means never.
    pub period: Duration,
    /// How long it has been granted and advancing, up to `since`.
    pub spent: [Duration; 2],
    pub since: Duration,
}

/// The `HLAfederation` object is the first to be registered.
const FEDERATION_OBJECT: ObjectId = ObjectId(1);

const PREDEFINED: &str = "the standard MIM is part of every FOM";

impl Mom {
    pub fn new(model: &Model) -> Self {
        let class = |name| ClassId::of(model.fom.object_class_named(name).expect(PREDEFINED).handle());
        Self {
            federate_class: class("HLAmanager.HLAfederate"),
            federation_class: class("HLAmanager.HLAfederation"),
            ..Self::default()
        }
    }

    pub fn resize_for(&mut self, model: &Model) {
        // Every FOM starts as a copy of the standard one, so the predefined classes have the same handles in both.
        let command = |class| {
            let mut lineage = model.fom.interaction_lineage(class);
            let nearest = lineage.find_map(|class| Fom::standard().interaction_class(class.handle()))?;
            let branch = nearest.path().split('.').nth(2)?;
            (branch != "HLAreport" && nearest.children().is_empty()).then(|| InteractionId::of(nearest.handle()))
        };
        let classes = model.fom.interaction_classes().iter();
        self.commands = [None].into_iter().chain(classes.map(|class| command(class.handle()))).collect();
    }

    /// Whether the RTI itself acts on a class.
    #[inline]
    pub fn is_command(&self, topic: Topic) -> bool {
        matches!(topic, Topic::Interaction(class) if self.commands[class.index()].is_some())
    }

    #[inline]
    pub fn next_timer(&self) -> Option<Duration> {
        self.timers.first().map(|(due, _)| *due)
    }
}

impl Federation {
    /// The region that stands for one federate in the MOM's dimensions, and for one service group if that is given.
    fn point_of(&self, federate: FederateId, group: Option<ServiceGroup>) -> Ranges {
        let points = [("HLAfederate", Some(federate.0)), ("HLAserviceGroup", group.map(|group| group.number() as u32))];
        let ranges = points.into_iter().filter_map(|(name, point)| {
            let dimension = DimensionId::of(self.model.fom.dimension_named(name).expect(PREDEFINED).handle());
            Some((dimension, RangeBounds { lower: point?, upper: point?.saturating_add(1) }))
        });
        Ranges(ranges.collect())
    }

    /// Adds one of the MOM's objects. Returns its predefined attributes, which the RTI owns.
    fn register_managed(&mut self, id: ObjectId, class: ClassId) -> AttributeSet {
        let all = self.model.class(class).attributes().iter().filter_map(|handle| self.model.fom.attribute(*handle));
        let predefined = all.filter(|attribute| attribute.is_predefined());
        let owned = predefined.filter_map(|attribute| self.model.bit(class, attribute.handle())).collect();
        let mut routing = RoutingState::new(class);
        self.give(&mut routing, MemberId::RTI, &owned);
        let routing = self.objects.intern(routing);
        self.objects.insert(id, FederateId::RTI, None, routing);
        owned
    }

    pub(crate) fn register_federation_object(&mut self) {
        self.register_managed(FEDERATION_OBJECT, self.mom.federation_class);
    }

    pub(crate) fn register_federate_object(&mut self, member: MemberId, modules: &[Module], fom_has_grown: bool) {
        self.mom.counters.clear(member);
        let record = &mut self.members[member].record;
        record.since = self.clock;
        for module in modules {
            if !record.modules.contains(module) {
                record.modules.push(module.clone());
            }
        }
        if let (Ok(id), Ok(region)) = (self.objects.table.next(), self.regions.table.next()) {
            let owned = self.register_managed(id, self.mom.federate_class);
            let ranges = self.point_of(self.members[member].federate, None);
            let specified = ranges.0.iter().map(|(dimension, bounds)| (*dimension, Some(*bounds))).collect();
            self.regions.table.insert(region, Region::new(MemberId::RTI, specified, Some(ranges)));
            self.add_update_regions(id, vec![(region, owned)]);
            self.members[member].record.object = Some((id, region));
            self.mom.subjects.insert(id, member);
            self.route_new_object(MemberId::RTI, id);
        }
        let changed = ["HLAfederatesInFederation", "HLAFOMmoduleDesignatorList", "HLAcurrentFDD"];
        self.federation_changed(if fom_has_grown { &changed } else { &changed[..1] });
    }

    /// Whether the federation and each member that claims one have an object, which only the RTI can delete.
    pub(crate) fn has_managed_objects(&self) -> bool {
        let federates = self.mom.subjects.keys().map(|id| (*id, self.mom.federate_class));
        federates.chain([(FEDERATION_OBJECT, self.mom.federation_class)]).all(|(id, class)| {
            self.objects.table.get(id).map(|object| &object.routing).is_some_and(|routing| {
                routing.class == class
                    && routing.is_live()
                    && routing.owned_by(MemberId::RTI).intersects(&self.model.privilege)
            })
        })
    }

    pub(crate) fn delete_federate_object(&mut self, member: MemberId) {
        self.set_period(member, Duration::ZERO);
        if let Some((id, region)) = self.members[member].record.object.take() {
            self.mom.subjects.remove(&id);
            self.drop_update_regions(id, |creator| creator == MemberId::RTI, None);
            self.regions.remove(region);
            self.remove_object(MemberId::RTI, id, Tag::default(), (Default::default(), None), &BTreeMap::new());
        }
    }

    /// Names the computer that a member runs on, for the MOM's `HLAfederateHost`.
    pub fn set_host(&mut self, member: MemberId, host: String) {
        if let Some(joined) = self.members.get_mut(member) {
            joined.record.host = host;
            self.federate_changed(member, &["HLAfederateHost"]);
            self.propagate();
        }
    }

    pub(crate) fn federation_changed(&mut self, attributes: &[&str]) {
        self.managed_changed(FEDERATION_OBJECT, self.mom.federation_class, attributes);
    }

    #[inline]
    pub(crate) fn federate_changed(&mut self, member: MemberId, attributes: &[&str]) {
        if let Some((id, _)) = self.members[member].record.object {
            self.managed_changed(id, self.mom.federate_class, attributes);
        }
    }

    #[inline]
    fn managed_changed(&mut self, id: ObjectId, class: ClassId, attributes: &[&str]) {
        if !self.declarations[Topic::Object(class)].subscribers.is_empty() {
            let handle = |name: &&str| self.model.class(class).attribute_named(name).expect(PREDEFINED);
            let attributes = attributes.iter().filter_map(|name| self.model.bit(class, handle(name))).collect();
            self.reflect_managed(id, &attributes, &|_| true);
        }
    }

    /// Notes that a member has just started or ended an advance.
    #[inline]
    pub(crate) fn note_time_state(&mut self, id: MemberId) {
        let member = &mut self.members[id];
        let since = std::mem::replace(&mut member.record.since, self.clock);
        if since != self.clock {
            member.record.spent[usize::from(member.time.request.is_none())] += self.clock - since;
        }
        self.federate_changed(id, &["HLAtimeManagerState"]);
    }

    /// How long a member has been advancing, or granted.
    pub(crate) fn time_spent(&self, id: MemberId, advancing: bool) -> Duration {
        let member = &self.members[id];
        let is_now = advancing == member.time.request.is_some();
        member.record.spent[usize::from(advancing)]
            + if is_now { self.clock - member.record.since } else { Duration::ZERO }
    }

    pub(crate) fn set_period(&mut self, member: MemberId, period: Duration) {
        self.members[member].record.period = period;
        self.mom.timers.retain(|(_, timed)| *timed != member);
        self.mom.timers.extend((!period.is_zero()).then(|| (self.clock + period, member)));
    }

    #[inline]
    pub(crate) fn send_periodic_attributes(&mut self) {
        while let Some(&(_, member)) = self.mom.timers.first().filter(|(due, _)| *due <= self.clock) {
            self.set_period(member, self.members[member].record.period);
            self.federate_changed(member, &attributes::periodic());
        }
    }
}
