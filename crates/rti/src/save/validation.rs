//! Checks that a snapshot is consistent. A checksum shows only that a file is as it was written, and the handlers rely
//! on these invariants without checking them.

use std::collections::{BTreeMap, BTreeSet};

use super::file::{Refusal, damaged};
use super::schema::{RoutingState, Snapshot};
use crate::Federation;
use crate::id::ObjectId;
use crate::object::{Knowledge, Lifecycle};
use crate::time::TimeKey;

/// No count or serial number comes near this, so none overflows.
const GREATEST_COUNT: u64 = u64::MAX / 2;

fn require(holds: bool, what: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(damaged(what)) }
}

/// Whether numbers are all different, and none is 0.
fn are_distinct(numbers: impl IntoIterator<Item = u32>) -> bool {
    let mut numbers = Vec::from_iter(numbers.into_iter().chain([0]));
    numbers.sort_unstable();
    numbers.is_sorted_by(|a, b| a < b)
}

fn has_viewer(routing: &RoutingState, federate: u32) -> bool {
    routing.viewers.iter().any(|viewer| viewer.federate == federate)
}

impl Snapshot {
    /// Checks what needs no FOM. `last` is the final time.
    pub(super) fn check(&self, last: TimeKey) -> Result<(), Refusal> {
        let timed = self.members.iter().map(|member| &member.time).flat_map(|time| {
            let regulation = time.regulation.iter().flat_map(|own| [own.lookahead, own.lookahead_end, own.closed]);
            [time.now, time.before, time.least_request].into_iter().chain(time.request).chain(regulation)
        });
        let mut times =
            timed.chain(self.held.iter().filter_map(|held| held.due)).chain(self.time).chain(self.paused_at);
        require(times.all(|time| TimeKey(time) <= last.next()), "a time is past the final one")?;
        let counts = self.members.iter().flat_map(|member| &member.counts).map(|count| count.number);
        let counts = counts.chain(self.members.iter().filter_map(|member| member.timestamped_sends));
        require(
            counts.chain([self.last_retraction, self.answers]).all(|count| count < GREATEST_COUNT),
            "a count is too large",
        )?;
        let are_apart = are_distinct(self.objects.iter().map(|object| object.object))
            && are_distinct(self.regions.iter().map(|region| region.region))
            && are_distinct(self.retractable.iter().filter_map(|sent| sent.deletes))
            && are_distinct(self.members.iter().map(|member| member.object).filter(|object| *object > 0))
            && self.held.iter().all(|held| !held.receivers.is_empty() || held.entry.is_some())
            && self.held.iter().all(|held| are_distinct(held.receivers.iter().copied()));
        require(are_apart, "it holds something twice")?;
        for routing in &self.routings {
            let owners = routing.ownerships.iter().map(|ownership| ownership.owner).filter(|owner| *owner > 0);
            let mut parties = owners.chain(routing.acquisitions.iter().map(|acquisition| acquisition.acquirer));
            require(parties.all(|party| has_viewer(routing, party)), "a federate owns or wants an unknown object")?;
            let owned = routing.ownerships.iter().flat_map(|ownership| ownership.attributes.iter().copied());
            require(are_distinct(owned), "an attribute has two owners")?;
        }
        require(self.has_regions_in_place(), "a region is used by another than its creator")
    }

    /// A region is deleted when its creator leaves, so every use of it must be one that the creator's leaving visits.
    fn has_regions_in_place(&self) -> bool {
        let creators: BTreeMap<_, _> = self.regions.iter().map(|region| (region.region, region.creator)).collect();
        let of_mom: BTreeSet<_> = self.members.iter().map(|member| (member.object, member.region)).collect();
        let is_by = |region, federate| creators.get(&region) == Some(&federate);
        let updates_fit = self.objects.iter().all(|object| {
            object.regions.iter().all(|one| {
                match (creators.get(&one.region), self.routings.get(object.routing as usize)) {
                    (Some(0), _) => of_mom.contains(&(object.object, one.region)),
                    (Some(creator), Some(routing)) => has_viewer(routing, *creator),
                    _ => false,
                }
            })
        });
        let managed = || self.members.iter().filter(|member| member.object > 0).map(|member| member.region);
        updates_fit
            && (are_distinct(managed()) && managed().all(|region| is_by(region, 0)))
            && self.members.iter().all(|member| {
                member.subscriptions.iter().filter_map(|one| one.region).all(|region| is_by(region, member.federate))
            })
    }
}

impl Federation {
    /// Checks the rest, once the federation is rebuilt.
    pub(super) fn check_objects(&self) -> Result<(), Refusal> {
        let is_odd = self.objects.any_routing(|routing| {
            let may_delete = |member| routing.owned_by(member).intersects(&self.model.privilege);
            routing.viewers.iter().any(|(member, viewer)| {
                !self.model.lineage(routing.class).any(|class| class == viewer.class)
                    || !routing.is_live() && viewer.knowledge < Knowledge::RemovalSeen && may_delete(member)
            })
        });
        require(!is_odd, "a federate knows an object as it cannot")?;
        let lifecycle = |id: ObjectId| self.objects[id].routing.lifecycle;
        require(
            self.time.retractable.deletions().all(|id| lifecycle(id) == Lifecycle::Deleting),
            "a deletion has no effect",
        )?;
        require(self.has_managed_objects(), "an object of the MOM is missing")
    }
}

#[cfg(test)]
mod tests {
    use wshla_api::TimeType;
    use wshla_fom::Fom;

    use super::*;
    use crate::{JoinRequest, Limits};

    fn restore(change: fn(&mut Snapshot)) -> Result<Box<Federation>, Refusal> {
        let mut saved = crate::save::file::decode(include_bytes!("../../tests/rti/version-1.save").into()).unwrap();
        change(&mut saved);
        let mut rti = Federation::new("town".into(), Fom::standard().clone(), TimeType::Integer64, Limits::default());
        for _ in 0..2 {
            let federate_type = "model".into();
            rti.join(JoinRequest { federate_type, ..JoinRequest::default() }).unwrap();
        }
        rti.rebuild(saved)
    }

    fn car(saved: &mut Snapshot) -> &mut RoutingState {
        &mut saved.routings[saved.objects[3].routing as usize]
    }

    #[test]
    fn a_save_whose_parts_disagree_is_refused_although_its_checksum_is_right() {
        let changes: [fn(&mut Snapshot); 14] = [
            |saved| saved.paused_at = Some(u64::MAX),
            |saved| saved.members[0].time.now = u64::MAX,
            |saved| saved.last_retraction = u64::MAX,
            |saved| saved.objects.push(saved.objects[3].clone()),
            |saved| saved.held[0].receivers.clear(),
            |saved| car(saved).viewers.clear(),
            |saved| car(saved).ownerships.extend_from_within(..),
            |saved| car(saved).lifecycle = 1,
            |saved| car(saved).viewers[1].known_class = 2,
            |saved| saved.retractable[0].deletes = Some(4),
            |saved| saved.objects[0].object = 9,
            |saved| saved.members[0].object = 4,
            |saved| saved.members[1].region = saved.members[0].region,
            |saved| saved.regions.iter_mut().for_each(|region| region.creator = region.creator.min(1)),
        ];
        for (index, change) in changes.into_iter().enumerate() {
            assert!(restore(change).is_err_and(|refusal| refusal.contains("damaged")), "change {index}");
        }
    }

    #[test]
    fn a_save_with_the_highest_handle_restores() {
        let add = |saved: &mut Snapshot| {
            saved.objects.push(crate::save::schema::Object { object: u32::MAX, ..saved.objects[3].clone() });
        };
        assert_eq!(restore(add).unwrap().objects.table.iter().last().unwrap().0, ObjectId(u32::MAX));
    }
}
