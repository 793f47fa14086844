//! Finding the regions that may overlap a given one.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, SelectionFunction};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize};
use wshla_api::{ConveyedRegion, DimensionRange, RangeBounds};
use wshla_checkpoint::Slab;
use wshla_fom::Fom;

use crate::id::{DimensionId, Id};

/// A tree tells regions apart by this many of their dimensions.
const AXES: usize = 4;
/// How many nodes of a tree a removal may open.
const SEARCH_NODES: u32 = 48;

/// The committed ranges of a region, sorted by dimension.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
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

    fn space(&self) -> Vec<DimensionId> {
        self.0.iter().map(|(dimension, _)| *dimension).collect()
    }

    /// Its extent along some dimensions. It spans the whole of those that it lacks.
    fn extent(&self, space: &[DimensionId]) -> Extent {
        let along = |dimension| self.get(dimension).map_or([0, u32::MAX], |bounds| [bounds.lower, bounds.upper]);
        std::array::from_fn(|axis| space.get(axis).copied().map_or([0, 2], along))
    }
}

/// The lower and the upper bound along each axis.
type Extent = [[u32; 2]; AXES];

fn envelope(extent: Extent) -> AABB<[f64; AXES]> {
    // The tree's boxes include their upper edge, and ranges do not.
    AABB::from_corners(extent.map(|[lower, _]| lower.into()), extent.map(|[_, upper]| f64::from(upper) - 0.5))
}

/// A box, with its key in [`Tree::groups`].
type Leaf = GeomWithData<Rectangle<[f64; AXES]>, usize>;

fn leaf(extent: Extent, key: usize) -> Leaf {
    Leaf::new(envelope(extent).into(), key)
}

/// Looks for one box, and gives up after [`SEARCH_NODES`].
struct BoundedSearch {
    envelope: AABB<[f64; AXES]>,
    key: usize,
    opened: Cell<u32>,
}

impl SelectionFunction<Leaf> for BoundedSearch {
    fn should_unpack_parent(&self, parent: &AABB<[f64; AXES]>) -> bool {
        parent.contains_envelope(&self.envelope) && self.opened.replace(self.opened.get() + 1) < SEARCH_NODES
    }

    fn should_unpack_leaf(&self, leaf: &Leaf) -> bool {
        leaf.data == self.key
    }
}

/// The regions that have one set of dimensions.
///
/// To remove a box, an R-tree must search all that contain it. So equal regions share a box, and a box that is hard to
/// find stays in the tree, empty, until half of all are.
#[derive(Default)]
struct Tree<I> {
    boxes: RTree<Leaf>,
    /// Their order must never matter.
    keys: HashMap<Extent, usize>,
    /// The ids in each box, with how often each was inserted.
    groups: Slab<BTreeMap<I, u32>>,
    /// How many boxes are not empty.
    filled: usize,
}

impl<I: Id> Tree<I> {
    fn insert(&mut self, id: I, extent: Extent) {
        let key = *self.keys.entry(extent).or_insert_with(|| {
            let key = self.groups.insert(BTreeMap::new());
            self.boxes.insert(leaf(extent, key));
            key
        });
        self.filled += usize::from(self.groups[key].is_empty());
        *self.groups[key].entry(id).or_default() += 1;
    }

    fn remove(&mut self, id: I, extent: Extent) {
        let Some(&key) = self.keys.get(&extent) else { return };
        let Entry::Occupied(mut count) = self.groups[key].entry(id) else { return };
        *count.get_mut() -= 1;
        if *count.get() == 0 {
            count.remove();
        }
        if !self.groups[key].is_empty() {
            return;
        }
        self.filled -= 1;
        let search = BoundedSearch { envelope: envelope(extent), key, opened: Cell::new(0) };
        if self.boxes.remove_with_selection_function(search).is_some() {
            self.keys.remove(&extent);
            self.groups.remove(key);
        }
        if self.keys.len() > 2 * self.filled {
            self.drop_empty_boxes();
        }
    }

    fn drop_empty_boxes(&mut self) {
        self.keys.retain(|_, key| !self.groups[*key].is_empty());
        self.keys.shrink_to_fit();
        // rstar's `bulk_load` can leave leaves at different depths, and a later `insert` then panics.
        for leaf in &std::mem::take(&mut self.boxes) {
            match self.groups[leaf.data].is_empty() {
                true => _ = self.groups.remove(leaf.data),
                false => self.boxes.insert(*leaf),
            }
        }
    }
}

/// A list of the boxes that are not empty, each with its ids. The shape of the tree is left out, since it must never matter.
impl<I: Serialize> Serialize for Tree<I> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.filled))?;
        let boxes = self.keys.iter().map(|(extent, key)| (extent, &self.groups[*key]));
        boxes.filter(|(_, ids)| !ids.is_empty()).try_for_each(|filled| list.serialize_element(&filled))?;
        list.end()
    }
}

impl<'de, I: Id + Default + Deserialize<'de>> Deserialize<'de> for Tree<I> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tree = Self::default();
        for (extent, ids) in Vec::<(Extent, BTreeMap<I, u32>)>::deserialize(deserializer)? {
            ids.into_iter().for_each(|(id, count)| (0..count).for_each(|_| tree.insert(id, extent)));
        }
        Ok(tree)
    }
}

/// One R-tree for each set of dimensions that regions have.
#[derive(Default, Serialize, Deserialize)]
#[serde(bound(deserialize = "I: Id + Default + Deserialize<'de>"))]
pub(super) struct Index<I>(BTreeMap<Vec<DimensionId>, Tree<I>>);

impl<I: Id + Default> Index<I> {
    pub fn insert(&mut self, id: I, ranges: &Ranges) {
        let space = ranges.space();
        let extent = ranges.extent(&space);
        self.0.entry(space).or_default().insert(id, extent);
    }

    pub fn remove(&mut self, id: I, ranges: &Ranges) {
        let space = ranges.space();
        let Some(tree) = self.0.get_mut(&space) else { return };
        tree.remove(id, ranges.extent(&space));
        if tree.filled == 0 {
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
            let leaves = tree.boxes.locate_in_envelope_intersecting(&envelope(ranges.extent(space)));
            leaves.flat_map(|leaf| tree.groups[leaf.data].keys().copied())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::id::ObjectId;

    #[test]
    fn equal_regions_share_one_box_until_the_last_is_removed() {
        let ranges = Ranges([(DimensionId(1), RangeBounds { lower: 0, upper: 9 })].into());
        let (mut index, ids) = (Index::default(), [1, 2, 2, 3].map(ObjectId));
        ids.into_iter().for_each(|id| index.insert(id, &ranges));
        for id in ids {
            assert_eq!(index.0[&ranges.space()].boxes.size(), 1);
            index.remove(id, &ranges);
        }
        assert!(index.0.is_empty());
    }

    #[test]
    fn nested_regions_leave_at_most_as_many_empty_boxes_as_there_are_regions() {
        let (mut tree, extent) = (Tree::default(), |number| [[0, 1 + number], [0, 2], [0, 2], [0, 2]]);
        (0..1000).for_each(|number| tree.insert(ObjectId(number), extent(number)));
        let mut most_boxes = 0;
        for number in 0..2000 {
            tree.remove(ObjectId(number), extent(number));
            tree.insert(ObjectId(number + 1000), extent(number + 1000));
            assert_eq!([tree.keys.len(), tree.groups.len()], [tree.boxes.size(); 2]);
            most_boxes = most_boxes.max(tree.boxes.size());
        }
        assert!((1001..=2000).contains(&most_boxes), "{most_boxes}");
        let mut left: Vec<_> = tree.boxes.iter().flat_map(|leaf| tree.groups[leaf.data].keys()).collect();
        left.sort();
        assert!(left.into_iter().map(|id| id.0).eq(2000..3000));
    }

    #[test]
    fn a_tree_of_any_size_takes_boxes_after_its_empty_ones_have_been_dropped() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut extent = || [(); AXES].map(|()| [rng.u32(..1000), rng.u32(1000..2000)]);
        for size in [100, 105, 110, 1600] {
            let mut tree = Tree::default();
            (0..size).for_each(|number| tree.insert(ObjectId(number), extent()));
            tree.drop_empty_boxes();
            (size..2 * size).for_each(|number| tree.insert(ObjectId(number), extent()));
            assert_eq!(tree.boxes.iter().count(), 2 * size as usize);
        }
    }
}
