//! The regions that messages were sent with. The protocol conveys their ranges, and the standard APIs give handles.

use std::collections::VecDeque;

use wshla_client::*;

/// How many regions stay readable, besides those of the latest callback. The standard asks only for the latter.
const KEPT: usize = 4096;
/// The first byte of a sent region's handle. The other four are its number.
const MARK: u8 = 0xC0;

#[derive(Default)]
pub struct SentRegions {
    /// Oldest first.
    regions: VecDeque<ConveyedRegion>,
    next_number: u32,
}

impl SentRegions {
    pub fn add(&mut self, regions: &[ConveyedRegion]) -> Vec<RegionHandle> {
        self.regions.drain(..self.regions.len().saturating_sub(KEPT));
        self.regions.extend(regions.iter().cloned());
        let handle = |_| {
            let [a, b, c, d] = self.next_number.to_be_bytes();
            self.next_number = self.next_number.wrapping_add(1);
            RegionHandle::from_bytes(&[MARK, a, b, c, d]).unwrap_or_default()
        };
        regions.iter().map(handle).collect()
    }

    fn get(&self, region: &RegionHandle) -> Option<&ConveyedRegion> {
        let [MARK, a, b, c, d] = *region.as_bytes() else { return None };
        let age = self.next_number.wrapping_sub(u32::from_be_bytes([a, b, c, d]));
        self.regions.get(self.regions.len().checked_sub(age as usize)?)
    }

    /// The result of a call that reads a sent region. `None` for any other call.
    pub fn answer(&self, call: &Call) -> Option<Result<Reply, Exception>> {
        match call {
            Call::GetDimensionHandleSet { region } => {
                Some(Ok(Vec::from_iter(self.get(region)?.iter().map(|range| range.dimension)).into()))
            }
            Call::GetRangeBounds { region, dimension } => {
                let range = self.get(region)?.iter().find(|range| range.dimension == *dimension);
                Some(range.map(|range| range.bounds.into()).ok_or_else(|| {
                    exception!(RegionDoesNotContainSpecifiedDimension, "the sent region has no dimension {dimension}")
                }))
            }
            _ => None,
        }
    }
}
