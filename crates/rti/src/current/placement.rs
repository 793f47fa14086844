//! Where an object's attributes are: now, and at each position of its history.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::EntryKind;
use crate::attribute_set::{AttributeSet, Groups};
use crate::ddm::Ranges;
use crate::id::ObjectId;
use crate::object::RoutingState;
use crate::time::TimeKey;
use crate::{Federation, MemberId};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Location {
    /// In the default region.
    Anywhere,
    /// In a region that the owner has associated.
    In(Ranges),
    /// A former owner had them in this region, until this time. They move with the object's other attributes.
    Kept(Ranges, TimeKey),
}

/// An attribute can be in several regions. One that has never had an owner is in no group.
pub(crate) type Placement = Groups<Location>;

impl Location {
    pub fn ranges(&self) -> Option<&Ranges> {
        if let Self::In(ranges) | Self::Kept(ranges, _) = self { Some(ranges) } else { None }
    }

    pub fn kept_since(&self) -> Option<TimeKey> {
        if let Self::Kept(_, since) = self { Some(*since) } else { None }
    }
}

impl Placement {
    /// The regions that attributes are sent in. Kept attributes are in the associated regions that have their
    /// dimensions, or without any, in those that were kept last.
    pub fn regions(&self) -> impl Iterator<Item = (&Ranges, &AttributeSet)> {
        let recency = |location: &Location| location.kept_since().unwrap_or(TimeKey::NEVER);
        self.iter().flat_map(move |(location, attributes)| {
            let regions: SmallVec<[_; 2]> = match location {
                Location::Kept(kept, _) => {
                    let locations = self.iter().map(|(other, _)| other);
                    let alike = locations.filter(|other| other.ranges().is_some_and(|it| it.has_dimensions_of(kept)));
                    let latest = alike.clone().map(recency).max();
                    alike.filter(|other| Some(recency(other)) == latest).filter_map(Location::ranges).collect()
                }
                _ => location.ranges().into_iter().collect(),
            };
            regions.into_iter().map(move |ranges| (ranges, attributes))
        })
    }

    fn part(&self, attributes: &AttributeSet) -> Self {
        self.among(attributes).map(|(location, share)| (location.clone(), share)).collect()
    }

    fn extend(&mut self, more: Self) {
        more.into_iter().for_each(|(location, attributes)| self.add(location, &attributes));
    }

    /// Adds the attributes that have had an owner and are in no region.
    fn completed(mut self, ever_owned: &AttributeSet) -> Self {
        self.add(Location::Anywhere, &(ever_owned - &self.all()));
        self
    }

    /// The attributes that are elsewhere in another placement.
    fn difference(&self, other: &Self) -> AttributeSet {
        let only_in = |a: &Self, b: &Self| {
            a.iter().fold(AttributeSet::EMPTY, |all, (at, set)| &all | &(set - &b.select(|other| other == at)))
        };
        &only_in(self, other) | &only_in(other, self)
    }

    fn kept(&self) -> Self {
        self.iter().filter(|(location, _)| location.kept_since().is_some()).cloned().collect()
    }
}

impl Federation {
    /// The regions of an object with this routing state, by their ranges as committed. The default region is left out.
    pub(crate) fn regions_in_effect(&self, id: ObjectId, routing: &RoutingState) -> Placement {
        let (object, mut placement) = (&self.objects[id], Placement::default());
        for (region, attributes) in object.regions() {
            let region = &self.regions[*region];
            if let Some(ranges) = &region.committed {
                placement.add(Location::In(ranges.clone()), &(attributes & &routing.owned_by(region.creator)));
            }
        }
        let Some(recorded) = object.placement() else { return placement };
        let keeps_regions = |owner| self.members.get(owner).is_some_and(|owner| owner.extensions.keep_regions);
        let given_up = &placement.all() | &routing.ownerships.select(|ownership| !keeps_regions(ownership.owner));
        placement.extend(recorded.kept().part(&(&recorded.all() - &given_up)));
        if !routing.is_live() {
            // Whoever has deleted an object may go on to use its region for another.
            let movable = routing.ownerships.select(|ownership| routing.known_class(ownership.owner).is_some());
            let fixed = &routing.ever_owned - &movable;
            placement.remove(&fixed);
            placement.extend(recorded.part(&fixed));
        }
        placement
    }

    /// Where an object is at a position of its history: its recorded placement, with the later moves undone.
    pub(super) fn placement_at(&self, id: ObjectId, position: usize) -> Placement {
        let object = &self.objects[id];
        let mut placement = object.placement().cloned().unwrap_or_default().completed(&object.routing.ever_owned);
        let mut moved = self.moved_after(id, position);
        for entry in self.entries(id).range(position..) {
            if moved.is_empty() {
                break;
            } else if let EntryKind::Move(former) = &entry.kind {
                let share = &entry.attributes & &moved;
                placement.remove(&share);
                placement.extend(former.part(&share));
                moved -= &share;
            }
        }
        placement
    }

    /// Sets an object's recorded placement, and tells nobody.
    pub(crate) fn store_placement(&mut self, id: ObjectId, placement: Placement) {
        if self.objects[id].placement().is_some() || !placement.is_empty() {
            self.regions.add_former(id, &placement.kept());
            let former = std::mem::replace(self.objects[id].placement_mut(), placement);
            self.regions.remove_former(id, &former.kept());
        }
    }

    /// Records the placement that follows from an object's next routing state. Returns whether any attribute has moved,
    /// and whether any has done so at once for the stepped members too.
    pub(crate) fn record_placement(&mut self, id: ObjectId, next: &RoutingState) -> (bool, bool) {
        let (object, placement) = (&self.objects[id], self.regions_in_effect(id, next));
        if object.placement().map_or(placement.is_empty(), |recorded| *recorded == placement)
            && object.routing.ever_owned == next.ever_owned
        {
            return (false, false);
        }
        let before = self.placement_at(id, self.entries(id).len());
        let moved = before.difference(&placement.clone().completed(&next.ever_owned));
        let moves = next.owners(&moved).into_iter().map(|(owner, share)| self.record_move(owner, id, &share));
        let moves: SmallVec<[_; 2]> = moves.collect();
        self.store_placement(id, placement);
        moves.iter().flatten().for_each(|held| self.queue_move(id, next, *held));
        (!moved.is_empty(), moves.contains(&None))
    }

    /// Keeps the regions of attributes whose owner is giving them up.
    pub(crate) fn keep_regions(&mut self, owner: MemberId, id: ObjectId, attributes: &AttributeSet) {
        let Some(mut placement) = self.objects[id].placement().cloned() else { return };
        let associated = &placement.select(|location| matches!(location, Location::In(_))) & attributes;
        if associated.is_empty() {
            return;
        }
        let latest = placement.iter().filter_map(|(location, _)| location.kept_since()).max();
        let since = self.next_step(owner).unwrap_or(latest.unwrap_or_default().next());
        // The regions that the owner has left earlier in this step count as older.
        let in_step = self.entries(id).range(self.indexes_at(id, since));
        let is_own = |held: usize| self.time.held[held].message.producer == self.members[owner].federate;
        let own = in_step.filter(|entry| matches!(entry.kind, EntryKind::Move(_)) && is_own(entry.held));
        for (location, share) in placement.kept().part(&own.map(|entry| &entry.attributes).collect()) {
            if let Some(ranges) = location.ranges().filter(|_| location.kept_since() == Some(since)) {
                placement.remove_where(&share, |other| *other == location);
                placement.add(Location::Kept(ranges.clone(), TimeKey(since.0 - 1)), &share);
            }
        }
        for (location, share) in placement.part(&associated) {
            placement.remove_where(&share, |other| *other == location);
            location.ranges().inspect(|ranges| placement.add(Location::Kept((*ranges).clone(), since), &share));
        }
        let held = self.record_move(owner, id, &associated);
        self.store_placement(id, placement);
        held.inspect(|held| self.queue_move(id, &self.objects[id].routing.clone(), *held));
    }

    /// Notes that a member is about to move some attributes. If that takes effect at its next step, it returns the
    /// entry's message. The move replaces those of former owners that would follow it.
    fn record_move(&mut self, mover: MemberId, id: ObjectId, attributes: &AttributeSet) -> Option<usize> {
        let held = self.hold_change(mover, id, Default::default());
        let position = held.map_or(0, |held| self.position_after(id, &self.time.held[held]));
        let former = held.map(|_| self.placement_at(id, position).part(attributes));
        let later = self.entries_mut(id).skip(position).filter(|entry| matches!(entry.kind, EntryKind::Move(_)));
        later.for_each(|entry| entry.attributes -= attributes);
        self.add_entry(id, held?, attributes.clone(), EntryKind::Move(former?));
        held
    }
}
