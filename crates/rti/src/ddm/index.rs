//! Finding the regions that may overlap a given one.

use std::collections::BTreeMap;
use std::sync::Arc;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use wshla_api::{ConveyedRegion, DimensionRange, RangeBounds};
use wshla_fom::Fom;

use crate::id::{DimensionId, Id};

/// A tree tells regions apart by this many of their dimensions.
const AXES: usize = 4;

/// The committed ranges of a region, sorted by dimension.
#[derive(Clone, PartialEq)]
pub(crate) struct Ranges(pub Arc<[(DimensionId, RangeBounds)]>);

impl Ranges {
    pub fn get(&self, wanted: DimensionId) -> Option<RangeBounds> {
        self.0.iter().find(|(dimension, _)| *dimension == wanted).map(|(_, bounds)| *bounds)
    }

    pub fn has_dimensions_of(&self, other: &Self) -> bool {
        self.0.iter().map(|(dimension, _)| dimension).eq(other.0.iter().map(|(dimension, _)| dimension))
    }

    pub fn conveyed(&self) -> ConveyedRegion {
        self.0.iter().map(|&(dimension, bounds)| DimensionRange { dimension: dimension.handle(), bounds }).collect()
    }

    /// `share_a_default` says that the class has a dimension with a default range, which any two regions then share.
    pub fn overlap(&self, other: &Self, fom: &Fom, share_a_default: bool) -> bool {
        let mut shared = share_a_default;
        for &(dimension, _) in self.0.iter().chain(other.0.iter()) {
            let range = |ranges: &Self| {
                ranges.get(dimension).or_else(|| fom.dimensions()[dimension.index() - 1].default_range())
            };
            if let (Some(a), Some(b)) = (range(self), range(other)) {
                if a.lower >= b.upper || b.lower >= a.upper {
                    return false;
                }
                shared = true;
            }
        }
        shared
    }

    /// Its extent along some dimensions. It spans the whole of those that it lacks.
    fn corners(&self, space: &[DimensionId]) -> ([f64; AXES], [f64; AXES]) {
        let (mut lower, mut upper) = ([0.0; AXES], [1.0; AXES]);
        for (axis, dimension) in space.iter().take(AXES).enumerate() {
            let bounds = self.get(*dimension).unwrap_or(RangeBounds { lower: 0, upper: u32::MAX });
            // The tree's boxes include their upper edge, and ranges do not.
            (lower[axis], upper[axis]) = (f64::from(bounds.lower), f64::from(bounds.upper) - 0.5);
        }
        (lower, upper)
    }
}

type Entry<I> = GeomWithData<Rectangle<[f64; AXES]>, I>;

/// One R-tree for each set of dimensions that regions have.
#[derive(Default)]
pub(super) struct Index<I>(BTreeMap<Vec<DimensionId>, RTree<Entry<I>>>);

impl<I: Id> Index<I> {
    fn entry(id: I, ranges: &Ranges) -> (Vec<DimensionId>, Entry<I>) {
        let space: Vec<_> = ranges.0.iter().map(|(dimension, _)| *dimension).collect();
        let (lower, upper) = ranges.corners(&space);
        (space, Entry::new(Rectangle::from_corners(lower, upper), id))
    }

    pub fn insert(&mut self, id: I, ranges: &Ranges) {
        let (space, entry) = Self::entry(id, ranges);
        self.0.entry(space).or_default().insert(entry);
    }

    pub fn remove(&mut self, id: I, ranges: &Ranges) {
        let (space, entry) = Self::entry(id, ranges);
        if self.0.get_mut(&space).is_some_and(|tree| tree.remove(&entry).is_some() && tree.size() == 0) {
            self.0.remove(&space);
        }
    }

    /// Every region that overlaps these ranges, and perhaps more, in no particular order.
    pub fn near(&self, ranges: &Ranges, fom: &Fom) -> impl Iterator<Item = I> {
        let may_share = |space: &[DimensionId]| {
            space.iter().any(|dimension| ranges.get(*dimension).is_some())
                || fom.dimensions().iter().any(|dimension| dimension.default_range().is_some())
        };
        self.0.iter().filter(move |(space, _)| may_share(space)).flat_map(|(space, tree)| {
            let (lower, upper) = ranges.corners(space);
            tree.locate_in_envelope_intersecting(&AABB::from_corners(lower, upper)).map(|entry| entry.data)
        })
    }
}
