//! The values of the MOM's attributes.

use std::collections::BTreeMap;

use wshla_api::*;
use wshla_fom::Module;

use super::Count;
use super::encoding::{Value, array, count, flag, handle, handles, integer, opaque, resign_action, text};
use crate::attribute_set::AttributeSet;
use crate::id::ObjectId;
use crate::object::{Body, Message, View};
use crate::switches::MEMBER_SWITCHES;
use crate::time::TimeKey;
use crate::{Federation, MemberId};

/// The attributes of `HLAfederate` that are sent periodically.
pub(super) fn periodic() -> Vec<&'static str> {
    let times = ["HLAlogicalTime", "HLAlookahead", "HLAGALT", "HLALITS", "HLAtimeGrantedTime", "HLAtimeAdvancingTime"];
    let sizes = ["HLAROlength", "HLATSOlength", "HLAobjectInstancesThatCanBeDeleted"];
    times.into_iter().chain(sizes).chain(Count::ALL.map(|(_, name)| name)).collect()
}

const VERSION: &str = concat!("wshla ", env!("CARGO_PKG_VERSION"));

fn designators(modules: &[Module]) -> Value {
    array(modules.iter().map(|module| text(module.name())))
}

impl Federation {
    /// Sends the present values of some attributes of one of the MOM's objects, to the subscribers that pass a test.
    #[inline(never)]
    pub(crate) fn reflect_managed(&mut self, id: ObjectId, set: &AttributeSet, is_for: &dyn Fn(MemberId) -> bool) {
        self.refresh_if_stale(id);
        let (class, subject) = (self.objects[id].routing.class, self.mom.subjects.get(&id).copied());
        let mut by_edition = BTreeMap::<_, Vec<_>>::new();
        let viewers = self.objects[id].routing.viewers.iter();
        for (member, viewer) in viewers.filter(|(member, viewer)| viewer.scope.intersects(set) && is_for(*member)) {
            let recipients = by_edition.entry(self.members[member].edition).or_default();
            recipients.push((member, &viewer.scope & set));
        }
        for (edition, recipients) in by_edition {
            let wanted: AttributeSet = recipients.iter().map(|(_, share)| share).collect();
            let values = wanted.bits().map(|bit| self.model.attribute(class, bit)).map(|attribute| {
                let value = match subject {
                    Some(member) => self.federate_value(member, attribute.name(), edition),
                    None => self.federation_value(attribute.name(), edition),
                };
                (attribute.handle(), value)
            });
            let body = Body::Reflection { object: id, class, values: values.collect() };
            for (member, share) in recipients {
                self.recipients.add(if share == wanted { View::Whole } else { View::Attributes(share) }, member);
            }
            self.send(&mut Message { regions: self.sent_regions(id, &wanted), ..Message::plain(body) });
        }
    }

    /// A time or interval. An undefined one is an empty array.
    pub(super) fn time_value(&self, time: Option<TimeKey>) -> Value {
        time.map_or_else(|| opaque(&[]), |time| opaque(&self.time.logical(time).encode()))
    }

    /// How many objects a member may delete, by their registered class.
    pub(super) fn deletable(&self, member: MemberId) -> BTreeMap<u32, u64> {
        self.objects
            .count_by_class(|routing| routing.is_live() && routing.owned_by(member).intersects(&self.model.privilege))
    }

    fn federate_value(&self, id: MemberId, attribute: &str, edition: Edition) -> Value {
        if let Some((counted, _)) = Count::ALL.iter().find(|(_, name)| *name == attribute) {
            return count(self.mom.counters.total(id, *counted));
        }
        let member = &self.members[id];
        let (record, is_advancing) = (&member.record, member.time.request.is_some());
        let queued = |order| count(self.deliverable(id).filter(|held| held.message.stamp.order() == order).count());
        let spent = |advancing| count(self.time_spent(id, advancing).as_millis());
        match attribute {
            "HLAfederateHandle" => handle(member.federate.handle()),
            "HLAfederateName" => text(&member.name),
            "HLAfederateType" => text(&member.kind),
            "HLAfederateHost" => text(&record.host),
            "HLARTIversion" => text(VERSION),
            "HLAFOMmoduleDesignatorList" => designators(&record.modules),
            "HLAtimeConstrained" => flag(member.time.is_constrained()),
            "HLAtimeRegulating" => flag(member.time.regulation.is_some()),
            "HLAasynchronousDelivery" => flag(member.time.asynchronous),
            "HLAfederateState" if member.withheld.is_none() => integer(1),
            "HLAfederateState" => integer(if self.saves.is_restoring() { 5 } else { 3 }),
            "HLAtimeManagerState" => flag(is_advancing),
            "HLAlogicalTime" => self.time_value(Some(member.time.now)),
            "HLAlookahead" => self.time_value(self.lookahead(id)),
            "HLAGALT" => self.time_value(self.galt(id)),
            "HLALITS" => self.time_value(self.lits(id)),
            "HLAROlength" => queued(OrderType::Receive),
            "HLATSOlength" => queued(OrderType::Timestamp),
            "HLAobjectInstancesThatCanBeDeleted" => count(self.deletable(id).values().sum::<u64>()),
            "HLAtimeGrantedTime" => spent(false),
            "HLAtimeAdvancingTime" => spent(true),
            "HLAautomaticResignAction" => resign_action(member.automatic_resign, edition),
            "HLAreportServiceFile" => text(""),
            // A switch, or else the privilege to delete, whose value is no bytes.
            _ => {
                let switch = MEMBER_SWITCHES.iter().find(|(_, name)| *name == attribute);
                switch.map(|(switch, _)| flag(member.has(*switch))).unwrap_or_default()
            }
        }
    }

    fn federation_value(&self, attribute: &str, edition: Edition) -> Value {
        let (fom, last, next) = (&self.model.fom, self.saves.last.as_ref(), self.saves.scheduled.as_ref());
        match attribute {
            "HLAfederationName" => text(&self.name),
            "HLAfederatesInFederation" => handles(self.members.iter().map(|(_, member)| member.federate.handle())),
            "HLARTIversion" => text(VERSION),
            "HLAMIMdesignator" => text(fom.mim_designator()),
            "HLAFOMmoduleDesignatorList" => designators(fom.modules()),
            "HLAcurrentFDD" => text(&fom.to_fdd(edition)),
            "HLAtimeImplementationName" => text(self.time.kind.name()),
            "HLAlastSaveName" => text(last.map_or("", |request| &request.label)),
            "HLAlastSaveTime" => self.time_value(last.and_then(|request| request.time)),
            "HLAnextSaveName" => text(next.map_or("", |request| &request.label)),
            "HLAnextSaveTime" => self.time_value(next.and_then(|request| request.time)),
            "HLAautoProvide" => flag(self.switches.auto_provide),
            "HLAadvisoriesUseKnownClass" => flag(self.switches.advisories_use_known_class),
            "HLAdelaySubscriptionEvaluation" => flag(self.switches.delay_subscription_evaluation),
            "HLAnonRegulatedGrant" => flag(self.switches.non_regulated_grant),
            "HLAallowRelaxedDDM" => flag(self.switches.allow_relaxed_ddm),
            // The privilege to delete.
            _ => Value::new(),
        }
    }
}
