//! Data distribution management.
//!
//! Regions are matched when they are committed, subscribed or associated. The outcome goes into the routing states of
//! the objects concerned, so that an update looks at no region.

mod index;
mod matching;

use std::collections::BTreeSet;

use index::Index;
pub(crate) use index::Ranges;
pub(crate) use matching::Overlaps;
use serde::{Deserialize, Serialize};
use wshla_api::*;

use crate::current::Placement;
use crate::id::{DimensionId, ObjectId, RegionId};
use crate::table::Table;
use crate::{Federation, MemberId, refuse};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Regions {
    pub table: Table<RegionId, Region>,
    /// The regions that are associated with objects.
    updating: Index<RegionId>,
    subscribed: Index<RegionId>,
    /// The objects by the ranges that no region has for them any longer, but that they keep or have in their history.
    former: Index<ObjectId>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Region {
    pub creator: MemberId,
    /// Its dimensions, sorted, each with the range that was last set.
    pub specified: Vec<(DimensionId, Option<RangeBounds>)>,
    pub committed: Option<Ranges>,
    pub objects: BTreeSet<ObjectId>,
    /// At how many classes it is subscribed.
    pub subscriptions: usize,
}

impl Region {
    pub fn new(
        creator: MemberId,
        specified: Vec<(DimensionId, Option<RangeBounds>)>,
        committed: Option<Ranges>,
    ) -> Self {
        Self { creator, specified, committed, objects: BTreeSet::new(), subscriptions: 0 }
    }

    /// Its key in the index of update regions and in the index of subscribed regions, if it belongs in each.
    fn index_keys(&self) -> [Option<Ranges>; 2] {
        [!self.objects.is_empty(), self.subscriptions > 0].map(|is_used| self.committed.clone().filter(|_| is_used))
    }
}

impl Regions {
    /// Changes a region, and keeps the indexes in step.
    pub fn edit(&mut self, id: RegionId, change: impl FnOnce(&mut Region)) {
        let region = &mut self.table[id];
        let before = region.index_keys();
        change(region);
        let changes = before.into_iter().zip(region.index_keys());
        for (index, (old, new)) in [&mut self.updating, &mut self.subscribed].into_iter().zip(changes) {
            if old != new {
                old.inspect(|ranges| index.remove(id, ranges));
                new.inspect(|ranges| index.insert(id, ranges));
            }
        }
    }

    pub fn add_former(&mut self, id: ObjectId, placement: &Placement) {
        placement.iter().filter_map(|(at, _)| at.ranges()).for_each(|ranges| self.former.insert(id, ranges));
    }

    pub fn remove_former(&mut self, id: ObjectId, placement: &Placement) {
        placement.iter().filter_map(|(at, _)| at.ranges()).for_each(|ranges| self.former.remove(id, ranges));
    }

    pub fn remove(&mut self, id: RegionId) {
        self.edit(id, |region| region.committed = None);
        self.table.remove(id);
    }
}

impl std::ops::Index<RegionId> for Regions {
    type Output = Region;

    fn index(&self, id: RegionId) -> &Region {
        &self.table[id]
    }
}

impl Federation {
    fn region(&self, region: RegionHandle) -> Result<&Region> {
        let found = self.regions.table.get(RegionId::of(region));
        found.ok_or_else(|| exception!(InvalidRegion, "{region} is no region's handle; use one from createRegion"))
    }

    fn own_region(&self, member: MemberId, region: RegionHandle) -> Result<RegionId> {
        if self.region(region)?.creator != member {
            refuse!(RegionNotCreatedByThisFederate, "region {region} is another federate's; use one from createRegion");
        }
        Ok(RegionId::of(region))
    }

    pub(crate) fn create_region(
        &mut self,
        member: MemberId,
        dimensions: &[DimensionHandle],
        choice: Option<u32>,
    ) -> Result<RegionHandle> {
        let valid = dimensions.iter().map(|handle| self.valid_dimension(*handle).map(|_| DimensionId::of(*handle)));
        let specified =
            valid.collect::<Result<BTreeSet<_>>>()?.into_iter().map(|dimension| (dimension, None)).collect();
        let id = self.new_region_id(member, choice)?;
        self.regions.table.insert(id, Region::new(member, specified, None));
        self.members[member].regions.insert(id);
        Ok(id.handle())
    }

    pub(crate) fn delete_region(&mut self, member: MemberId, region: RegionHandle) -> Result<()> {
        let id = self.own_region(member, region)?;
        let objects = self.regions[id].objects.clone();
        if self.regions[id].subscriptions > 0 || objects.iter().any(|object| self.objects[*object].routing.is_live()) {
            refuse!(
                RegionInUseForUpdateOrSubscription,
                "region {region} is still in use; unassociate and unsubscribe it first"
            );
        }
        for object in objects {
            self.objects[object].regions_mut().retain(|associated| *associated != id);
        }
        self.regions.remove(id);
        self.members[member].regions.remove(&id);
        Ok(())
    }

    pub(crate) fn leave_regions(&mut self, member: MemberId) {
        std::mem::take(&mut self.members[member].regions).into_iter().for_each(|id| self.regions.remove(id));
    }

    pub(crate) fn region_dimensions(&self, region: RegionHandle) -> Result<Vec<DimensionHandle>> {
        Ok(self.region(region)?.specified.iter().map(|(dimension, _)| dimension.handle()).collect())
    }

    /// A dimension's position in a region, and its whole range.
    fn axis(&self, region: RegionHandle, dimension: DimensionHandle) -> Result<(usize, RangeBounds)> {
        let (specified, defined) = (&self.region(region)?.specified, self.valid_dimension(dimension)?);
        match specified.iter().position(|(own, _)| *own == DimensionId::of(dimension)) {
            Some(axis) => Ok((axis, RangeBounds { lower: 0, upper: defined.upper_bound() })),
            None => refuse!(
                RegionDoesNotContainSpecifiedDimension,
                "region {region} lacks the dimension {}; name it in createRegion",
                defined.name()
            ),
        }
    }

    /// The range that was last set, committed or not. Before that it is the whole dimension.
    pub(crate) fn range_bounds(&self, region: RegionHandle, dimension: DimensionHandle) -> Result<RangeBounds> {
        let (axis, whole) = self.axis(region, dimension)?;
        Ok(self.region(region)?.specified[axis].1.unwrap_or(whole))
    }

    pub(crate) fn set_range_bounds(
        &mut self,
        member: MemberId,
        region: RegionHandle,
        dimension: DimensionHandle,
        bounds: RangeBounds,
    ) -> Result<()> {
        let id = self.own_region(member, region)?;
        let (axis, whole) = self.axis(region, dimension)?;
        let RangeBounds { lower, upper } = bounds;
        if lower >= upper || upper > whole.upper {
            refuse!(
                InvalidRangeBound,
                "[{lower}, {upper}) is no range of {}; it needs lower < upper <= {}",
                self.valid_dimension(dimension)?.name(),
                whole.upper
            );
        }
        self.regions.table[id].specified[axis].1 = Some(bounds);
        Ok(())
    }

    pub(crate) fn commit_regions(&mut self, member: MemberId, regions: &[RegionHandle]) -> Result<()> {
        let complete = |&handle: &RegionHandle| {
            let id = self.own_region(member, handle)?;
            let ranges = self.regions[id].specified.iter().map(|&(dimension, bounds)| match bounds {
                Some(bounds) => Ok((dimension, bounds)),
                None => refuse!(
                    InvalidRegion,
                    "region {handle} has no range in {}; call setRangeBounds before the commit",
                    self.valid_dimension(dimension.handle())?.name()
                ),
            });
            Ok((id, Ranges(ranges.collect::<Result<_>>()?)))
        };
        let (mut moved, mut subscribed) = (Vec::new(), Vec::new());
        for (id, ranges) in regions.iter().map(complete).collect::<Result<Vec<_>>>()? {
            let region = &self.regions[id];
            if region.committed.as_ref() == Some(&ranges) {
                continue;
            }
            moved.extend(&region.objects);
            if region.subscriptions > 0 {
                subscribed.extend(region.committed.iter().chain([&ranges]).cloned());
                self.narrow_interests(member);
                self.members[member].backlog.wants_more_interactions = true;
            }
            self.regions.edit(id, |region| region.committed = Some(ranges));
        }
        moved.sort_unstable();
        moved.dedup();
        // A stepped member's moves are stamped as it makes them, so they cannot be left to a later slice.
        if self.is_stepped(member) {
            std::mem::take(&mut moved).into_iter().for_each(|id| self.refresh(id));
        }
        self.reconsider_near(member, &subscribed, &moved);
        Ok(())
    }
}
