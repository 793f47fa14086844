//! The federate's regions, and where they have been accepted.

use foldhash::{HashMap, HashSet};
use wshla_api::*;

#[derive(Default)]
pub struct Regions {
    regions: HashMap<RegionHandle, Region>,
    /// The highest bound that each valid dimension is known to allow.
    upper_bounds: HashMap<DimensionHandle, u32>,
    /// The dimensions that attributes are known to have.
    available: HashSet<(ObjectClassHandle, AttributeHandle, DimensionHandle)>,
    /// The regions that have been associated with each object.
    by_object: HashMap<ObjectInstanceHandle, Vec<RegionHandle>>,
    /// A retraction may have brought back a deleted object, with its regions.
    has_retracted: bool,
}

#[derive(Default)]
struct Region {
    /// Its known dimensions, each with whether its range has been set.
    dimensions: Vec<(DimensionHandle, bool)>,
    /// Its creation has been seen. Only then are all its dimensions and uses known.
    is_complete: bool,
    is_committed: bool,
    was_subscribed: bool,
    /// The attributes that it may be associated with.
    uses: HashMap<ObjectInstanceHandle, Vec<AttributeHandle>>,
}

/// Each region of the pairs, with its attributes.
fn each(pairs: &[AttributeRegions]) -> impl Iterator<Item = (&RegionHandle, &[AttributeHandle])> {
    pairs.iter().flat_map(|pair| pair.regions.iter().map(|region| (region, &pair.attributes[..])))
}

impl Regions {
    fn complete(&self, region: &RegionHandle) -> Option<&Region> {
        self.regions.get(region).filter(|known| known.is_complete)
    }

    pub fn can_create(&self, dimensions: &[DimensionHandle]) -> bool {
        dimensions.iter().all(|dimension| self.upper_bounds.contains_key(dimension))
    }

    #[inline]
    pub fn can_set(&self, region: &RegionHandle, dimension: &DimensionHandle, bounds: &RangeBounds) -> bool {
        self.regions.get(region).is_some_and(|known| known.dimensions.iter().any(|(own, _)| own == dimension))
            && bounds.lower < bounds.upper
            && self.upper_bounds.get(dimension) >= Some(&bounds.upper)
    }

    pub fn can_commit(&self, region: &RegionHandle) -> bool {
        self.complete(region).is_some_and(|known| known.dimensions.iter().all(|(_, is_set)| *is_set))
    }

    pub fn can_delete(&self, region: &RegionHandle) -> bool {
        !self.has_retracted && self.complete(region).is_some_and(|known| known.uses.is_empty() && !known.was_subscribed)
    }

    /// Whether the regions are committed, and their attributes are of the class and have their dimensions.
    pub fn can_use(&self, class: ObjectClassHandle, pairs: &[AttributeRegions]) -> bool {
        let fits = |(region, attributes): (_, &[AttributeHandle])| {
            let has = |(dimension, _): &(_, _)| {
                attributes.iter().all(|it| self.available.contains(&(class, *it, *dimension)))
            };
            let is_usable = |known: &Region| known.is_committed && !known.dimensions.is_empty();
            self.complete(region).is_some_and(|known| is_usable(known) && known.dimensions.iter().all(has))
        };
        pairs.iter().all(|pair| !pair.regions.is_empty()) && each(pairs).all(fits)
    }

    pub fn invalidate(&mut self, call: &Call) {
        match call {
            Call::DeleteRegion { region } => _ = self.regions.remove(region),
            Call::Retract { .. } => self.has_retracted = true,
            _ => {}
        }
    }

    /// `class_of` gives the class at which an object is known.
    pub fn on_success(
        &mut self,
        call: &Call,
        reply: &Reply,
        class_of: impl FnOnce(&ObjectInstanceHandle) -> Option<ObjectClassHandle>,
    ) {
        match (call, reply) {
            (Call::GetDimensionHandle { .. }, Reply::Dimension(dimension)) => self.allow(*dimension, 0),
            (Call::GetDimensionUpperBound { dimension }, Reply::Number(bound)) => self.allow(*dimension, *bound),
            (Call::CreateRegion { dimensions }, Reply::Region(region)) => {
                let dimensions = dimensions.iter().map(|dimension| (*dimension, false)).collect();
                self.regions.insert(*region, Region { dimensions, is_complete: true, ..Region::default() });
            }
            (Call::SetRangeBounds { region, dimension, bounds }, _) => {
                let dimensions = &mut self.regions.entry(*region).or_default().dimensions;
                dimensions.retain(|(own, _)| own != dimension);
                dimensions.push((*dimension, true));
                self.allow(*dimension, bounds.upper);
            }
            (Call::CommitRegionModifications { regions }, _) => self.edit(regions, |known| known.is_committed = true),
            (Call::SubscribeInteractionClassWithRegions { regions, .. }, _) => {
                self.edit(regions, |known| known.was_subscribed = true)
            }
            (Call::SubscribeObjectClassAttributesWithRegions { class, regions, .. }, _) => {
                self.note_available(*class, regions);
                self.edit(each(regions).map(|(region, _)| region), |known| known.was_subscribed = true);
            }
            (Call::RegisterObjectInstanceWithRegions { class, regions, .. }, Reply::Object(object)) => {
                self.note_available(*class, regions);
                self.associate(*object, regions);
            }
            (Call::AssociateRegionsForUpdates { object, regions }, _) => {
                class_of(object).inspect(|class| self.note_available(*class, regions));
                self.associate(*object, regions);
            }
            (Call::UnassociateRegionsForUpdates { object, regions }, _) => {
                for (region, attributes) in each(regions) {
                    let Some(uses) = self.regions.get_mut(region).map(|known| &mut known.uses) else { continue };
                    uses.get_mut(object).into_iter().for_each(|used| used.retain(|it| !attributes.contains(it)));
                    if uses.get(object).is_some_and(Vec::is_empty) {
                        uses.remove(object);
                        self.by_object.get_mut(object).into_iter().for_each(|all| all.retain(|it| it != region));
                    }
                }
            }
            (Call::DeleteObjectInstance { object, .. }, _) => self.on_removal(object),
            _ => {}
        }
    }

    #[inline]
    pub fn on_callback(&mut self, callback: &Callback) {
        match callback {
            Callback::RemoveObjectInstance { object, .. } => self.on_removal(object),
            Callback::RequestRetraction { .. } => self.has_retracted = true,
            _ => {}
        }
    }

    fn on_removal(&mut self, object: &ObjectInstanceHandle) {
        let regions = self.by_object.remove(object).unwrap_or_default();
        self.edit(&regions, |known| _ = known.uses.remove(object));
    }

    fn allow(&mut self, dimension: DimensionHandle, upper: u32) {
        let highest = self.upper_bounds.entry(dimension).or_default();
        *highest = upper.max(*highest);
    }

    fn edit<'a>(&mut self, regions: impl IntoIterator<Item = &'a RegionHandle>, change: impl Fn(&mut Region)) {
        regions.into_iter().for_each(|region| self.regions.get_mut(region).into_iter().for_each(&change));
    }

    fn note_available(&mut self, class: ObjectClassHandle, pairs: &[AttributeRegions]) {
        for (region, attributes) in each(pairs) {
            for (dimension, _) in self.regions.get(region).into_iter().flat_map(|known| &known.dimensions) {
                self.available.extend(attributes.iter().map(|attribute| (class, *attribute, *dimension)));
            }
        }
    }

    fn associate(&mut self, object: ObjectInstanceHandle, pairs: &[AttributeRegions]) {
        for (region, attributes) in each(pairs) {
            let Some(known) = self.regions.get_mut(region) else { continue };
            let used = known.uses.entry(object).or_insert_with(|| {
                self.by_object.entry(object).or_default().push(*region);
                Vec::new()
            });
            used.retain(|attribute| !attributes.contains(attribute));
            used.extend(attributes);
        }
    }
}
