//! The regions of a replay. A recording knows of regions only through the messages that were sent in them.

use anyhow::{Context, Result};
use foldhash::HashMap;
use wshla_client::{
    Ambassador, AttributeHandle, AttributeRegions, DimensionHandle, ObjectInstanceHandle, RangeBounds, RegionHandle,
};
use wshla_traffic::{Range, Region};

/// The dimensions that the recording uses, by name.
pub type Dimensions = HashMap<String, DimensionHandle>;

/// Regions that messages are sent in, each with its ranges.
#[derive(Clone, Default)]
pub struct RegionSet(Vec<(RegionHandle, Vec<(String, RangeBounds)>)>);

fn bounds(range: &Range<'_>) -> RangeBounds {
    RangeBounds { lower: range.lower, upper: range.upper }
}

fn has_dimensions(ranges: &[(String, RangeBounds)], wanted: &Region<'_>) -> bool {
    ranges.iter().map(|(name, _)| name).eq(wanted.iter().map(|range| range.dimension))
}

impl RegionSet {
    pub fn handles(&self) -> Vec<RegionHandle> {
        self.0.iter().map(|(handle, _)| *handle).collect()
    }

    fn can_move_to(&self, wanted: &[Region<'_>]) -> bool {
        self.0.len() == wanted.len() && self.0.iter().zip(wanted).all(|((_, ranges), one)| has_dimensions(ranges, one))
    }

    /// Moves the regions, or replaces them if the dimensions differ.
    pub fn move_to(&mut self, rti: &Ambassador, dimensions: &Dimensions, wanted: &[Region<'_>]) -> Result<()> {
        let dimension =
            |name: &str| dimensions.get(name).copied().context("the recording has changed since it was opened");
        if !self.can_move_to(wanted) {
            self.0.drain(..).try_for_each(|(spare, _)| rti.pipeline().delete_region(spare).map(drop))?;
            for region in wanted {
                let handles = region.iter().map(|range| dimension(range.dimension)).collect::<Result<Vec<_>>>()?;
                let unset = region.iter().map(|range| (range.dimension.into(), RangeBounds { lower: 0, upper: 0 }));
                self.0.push((rti.create_region(handles)?, unset.collect()));
            }
        }
        let mut has_moved = false;
        for ((handle, ranges), region) in self.0.iter_mut().zip(wanted) {
            for ((name, present), range) in ranges.iter_mut().zip(region) {
                if std::mem::replace(present, bounds(range)) != *present {
                    rti.pipeline().set_range_bounds(*handle, dimension(name)?, *present)?;
                    has_moved = true;
                }
            }
        }
        if has_moved {
            rti.pipeline().commit_region_modifications(self.handles())?;
        }
        Ok(())
    }
}

/// The update regions of one object, each set with its attributes. Attributes with the same dimensions share a set, so
/// that one that was sent only once still moves with the object.
#[derive(Clone, Default)]
pub struct UpdateRegions(Vec<(RegionSet, Vec<AttributeHandle>)>);

impl UpdateRegions {
    /// For an object that is to be registered in these regions.
    pub fn new(set: RegionSet, attributes: Vec<AttributeHandle>) -> Self {
        Self(vec![(set, attributes)])
    }

    pub fn pairs(&self) -> Vec<AttributeRegions> {
        let pair = |(set, attributes): &(RegionSet, Vec<_>)| AttributeRegions {
            attributes: attributes.clone(),
            regions: set.handles(),
        };
        self.0.iter().map(pair).collect()
    }

    /// Associates the sent attributes with the wanted regions and no others. There may be none.
    #[inline]
    pub fn associate(
        &mut self,
        (rti, dimensions): (&Ambassador, &Dimensions),
        object: ObjectInstanceHandle,
        sent: impl Iterator<Item = AttributeHandle> + Clone,
        wanted: &[Region<'_>],
    ) -> Result<()> {
        let pair = |attributes, set: &RegionSet| [AttributeRegions { attributes, regions: set.handles() }];
        if !wanted.is_empty() {
            let found = self.0.iter().position(|(set, _)| set.can_move_to(wanted));
            let index = found.unwrap_or(self.0.len());
            self.0.extend(found.is_none().then(Default::default));
            let (set, attributes) = &mut self.0[index];
            set.move_to(rti, dimensions, wanted)?;
            let added = Vec::from_iter(sent.clone().filter(|attribute| !attributes.contains(attribute)));
            if !added.is_empty() {
                attributes.extend(&added);
                rti.pipeline().associate_regions_for_updates(object, pair(added, set))?;
            }
        }
        for (set, attributes) in self.0.iter_mut().filter(|(set, _)| !set.can_move_to(wanted)) {
            let removed =
                Vec::from_iter(attributes.extract_if(.., |attribute| sent.clone().any(|one| one == *attribute)));
            if !removed.is_empty() {
                rti.pipeline().unassociate_regions_for_updates(object, pair(removed, set))?;
            }
        }
        Ok(())
    }
}
