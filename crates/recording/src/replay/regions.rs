//! The regions of a replay. A recording has them only as its messages carry them.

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
pub struct Places(Vec<(RegionHandle, Vec<(String, RangeBounds)>)>);

fn bounds(range: &Range<'_>) -> RangeBounds {
    RangeBounds { lower: range.lower, upper: range.upper }
}

fn has_dimensions(ranges: &[(String, RangeBounds)], wanted: &Region<'_>) -> bool {
    ranges.iter().map(|(name, _)| name).eq(wanted.iter().map(|range| range.dimension))
}

impl Places {
    pub fn handles(&self) -> Vec<RegionHandle> {
        self.0.iter().map(|(handle, _)| *handle).collect()
    }

    fn can_move_to(&self, wanted: &[Region<'_>]) -> bool {
        self.0.len() == wanted.len() && self.0.iter().zip(wanted).all(|((_, ranges), one)| has_dimensions(ranges, one))
    }

    /// Moves them, or replaces them if the dimensions differ.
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

/// The update regions of one object, with their attributes. Those with the same dimensions share regions, so that an
/// attribute that was sent once does not stay behind as the object moves.
#[derive(Clone, Default)]
pub struct Placement(Vec<(Places, Vec<AttributeHandle>)>);

impl Placement {
    /// For an object that is to be registered in these regions.
    pub fn new(places: Places, attributes: Vec<AttributeHandle>) -> Self {
        Self(vec![(places, attributes)])
    }

    pub fn pairs(&self) -> Vec<AttributeRegions> {
        let pair = |(places, attributes): &(Places, Vec<_>)| AttributeRegions {
            attributes: attributes.clone(),
            regions: places.handles(),
        };
        self.0.iter().map(pair).collect()
    }

    /// Has these attributes travel in these regions, or in none.
    #[inline]
    pub fn fit(
        &mut self,
        (rti, dimensions): (&Ambassador, &Dimensions),
        object: ObjectInstanceHandle,
        sent: impl Iterator<Item = AttributeHandle> + Clone,
        wanted: &[Region<'_>],
    ) -> Result<()> {
        let pair = |attributes, places: &Places| [AttributeRegions { attributes, regions: places.handles() }];
        if !wanted.is_empty() {
            let found = self.0.iter().position(|(places, _)| places.can_move_to(wanted));
            let index = found.unwrap_or(self.0.len());
            self.0.extend(found.is_none().then(Default::default));
            let (places, attributes) = &mut self.0[index];
            places.move_to(rti, dimensions, wanted)?;
            let joining = Vec::from_iter(sent.clone().filter(|attribute| !attributes.contains(attribute)));
            if !joining.is_empty() {
                attributes.extend(&joining);
                rti.pipeline().associate_regions_for_updates(object, pair(joining, places))?;
            }
        }
        for (places, attributes) in self.0.iter_mut().filter(|(places, _)| !places.can_move_to(wanted)) {
            let leaving =
                Vec::from_iter(attributes.extract_if(.., |attribute| sent.clone().any(|one| one == *attribute)));
            if !leaving.is_empty() {
                rti.pipeline().unassociate_regions_for_updates(object, pair(leaving, places))?;
            }
        }
        Ok(())
    }
}
