//! The regions that a federate keeps on its user's behalf.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use wshla_client::*;
use wshla_fom::Fom;

use crate::saves::format::as_bytes;

/// A range in each of some dimensions, such as `&[("X", 0..500), ("Y", 20..21)]`. A range leaves out its end.
pub type Region<'a> = &'a [(&'a str, Range<u32>)];

/// What a region is used for. Each purpose has at most one region.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Object(#[serde(with = "as_bytes")] ObjectInstanceHandle),
    SubscribedObjects(String),
    SubscribedInteractions(String),
    SentInteractions(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ManagedRegion {
    #[serde(with = "as_bytes")]
    pub handle: RegionHandle,
    /// As last committed, and empty before that.
    ranges: Vec<(String, Range<u32>)>,
    /// Set once the RTI has associated the region with its purpose. For a subscription, it lists the attributes.
    #[serde(rename = "tied")]
    pub associated: Option<Vec<String>>,
}

impl ManagedRegion {
    pub fn new(handle: RegionHandle, region: Region<'_>) -> Self {
        Self { handle, ranges: region.iter().map(|(name, _)| ((*name).into(), 0..0)).collect(), associated: None }
    }

    fn range(&self, dimension: &str) -> Option<&Range<u32>> {
        self.ranges.iter().find(|(name, _)| name == dimension).map(|(_, range)| range)
    }

    fn has_dimensions_of(&self, region: Region<'_>) -> bool {
        self.ranges.len() == region.len() && region.iter().all(|(name, _)| self.range(name).is_some())
    }

    /// Whether the region has these ranges. Fails if they are of other dimensions.
    pub fn is_at(&self, region: Region<'_>) -> Result<bool, Exception> {
        if !self.has_dimensions_of(region) {
            let names = Vec::from_iter(self.ranges.iter().map(|(name, _)| name.as_str())).join(", ");
            return Err(exception!(InvalidRegion, "a region keeps its dimensions; give a range for each of {names}"));
        }
        Ok(region.iter().all(|(name, range)| self.range(name) == Some(range)))
    }

    pub fn move_to(&mut self, region: Region<'_>) {
        for (name, range) in &mut self.ranges {
            region.iter().filter(|(given, _)| given == name).for_each(|(_, given)| range.clone_from(given));
        }
    }
}

#[derive(Default)]
pub(crate) struct Regions {
    pub used: HashMap<Purpose, ManagedRegion>,
    /// The regions of deleted objects. An RTI may refuse to delete one for a while, so they are reused.
    pub spare: Vec<ManagedRegion>,
}

impl Regions {
    pub fn release(&mut self, object: ObjectInstanceHandle) {
        let released = self.used.remove(&Purpose::Object(object));
        self.spare.extend(released.map(|managed| ManagedRegion { associated: None, ..managed }));
    }

    /// The next move of the region must associate it again.
    pub fn mark_unassociated(&mut self, purpose: &Purpose) {
        self.used.get_mut(purpose).into_iter().for_each(|managed| managed.associated = None);
    }

    pub fn take_spare(&mut self, region: Region<'_>) -> Option<ManagedRegion> {
        let position = self.spare.iter().rposition(|managed| managed.has_dimensions_of(region))?;
        Some(self.spare.swap_remove(position))
    }
}

/// Moving a region does not wait for the RTI, so its mistakes are found here.
pub(crate) fn check(fom: &Fom, region: Region<'_>) -> Result<(), Exception> {
    if region.is_empty() {
        return Err(exception!(InvalidRegion, "a region needs a range in at least one dimension"));
    }
    for (index, (name, Range { start, end })) in region.iter().enumerate() {
        let bound = fom.dimension_named(name)?.upper_bound();
        if start >= end || *end > bound {
            let rule = format_args!("it needs lower < upper <= {bound}");
            return Err(exception!(InvalidRangeBound, "[{start}, {end}) is no range of {name}; {rule}"));
        }
        if region[..index].iter().any(|(earlier, _)| earlier == name) {
            return Err(exception!(InvalidRegion, "the region has two ranges in {name}"));
        }
    }
    Ok(())
}
