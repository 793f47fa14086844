//! The latest value of each attribute, for taps.

use std::ops::Range;

use smallvec::SmallVec;
use wshla_api::{AttributeHandle, AttributeValues};

use crate::Limits;

const HEAD: usize = 8;

/// One object's values, each after its attribute's number and its length, in one buffer.
#[derive(Default)]
pub(crate) struct Cache(Box<[u8]>);

impl Cache {
    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    /// The number of the attribute at an offset, and where its value lies.
    #[inline(always)]
    fn entry(&self, start: usize) -> Option<(u32, Range<usize>)> {
        let head = u64::from_le_bytes(*self.0.get(start..)?.first_chunk()?);
        Some((head as u32, start + HEAD..start + HEAD + (head >> 32) as usize))
    }

    fn entries(&self, start: usize) -> impl Iterator<Item = (u32, Range<usize>)> {
        std::iter::successors(self.entry(start), |(_, value)| self.entry(value.end))
    }

    #[inline(never)]
    fn find(&self, wanted: u32, likely_after: usize) -> Option<(u32, Range<usize>)> {
        self.entries(likely_after).chain(self.entries(0)).find(|(number, _)| *number == wanted)
    }

    pub fn values(&self) -> impl Iterator<Item = (AttributeHandle, &[u8])> {
        self.entries(0).map(|(number, value)| (AttributeHandle::from_number(number), &self.0[value]))
    }

    /// Keeps new values. `total` is the size of all caches.
    #[inline(always)]
    pub fn store(&mut self, values: &AttributeValues, limits: &Limits, total: &mut usize) {
        // Updates tend to repeat their attributes in the same order and with the same sizes.
        let mut cursor = 0;
        for (wanted, value) in values.numbered() {
            match self.entry(cursor).filter(|(number, _)| *number == wanted).or_else(|| self.find(wanted, cursor)) {
                Some((_, place)) if place.len() == value.len() => {
                    cursor = place.end;
                    self.0[place].copy_from_slice(value);
                }
                None if !fits(value, limits, *total) => {}
                _ => return self.rebuild(values, limits, total),
            }
        }
    }

    /// A value that is too long to keep still removes the attribute's older value.
    #[inline(never)]
    fn rebuild(&mut self, values: &AttributeValues, limits: &Limits, total: &mut usize) {
        let mut new: SmallVec<[_; 8]> = values.numbered().collect();
        new.reverse();
        new.sort_by_key(|(number, _)| *number);
        new.dedup_by_key(|(number, _)| *number);
        let mut buffer = self.without(|number| new.binary_search_by_key(&number, |(number, _)| *number).is_ok());
        *total -= self.bytes();
        let kept = new.iter().filter(|(_, value)| fits(value, limits, *total));
        buffer.reserve_exact(kept.map(|(_, value)| HEAD + value.len()).sum());
        for (number, value) in new {
            if fits(value, limits, *total + buffer.len()) {
                buffer.extend(((value.len() as u64) << 32 | u64::from(number)).to_le_bytes());
                buffer.extend(value);
            }
        }
        *total += buffer.len();
        self.0 = buffer.into();
    }

    pub fn forget(&mut self, attributes: &[AttributeHandle], total: &mut usize) {
        let buffer = self.without(|number| attributes.contains(&AttributeHandle::from_number(number)));
        *total -= self.bytes() - buffer.len();
        self.0 = buffer.into();
    }

    fn without(&self, is_dropped: impl Fn(u32) -> bool) -> Vec<u8> {
        let mut buffer = Vec::new();
        for (_, value) in self.entries(0).filter(|(number, _)| !is_dropped(*number)) {
            buffer.extend(&self.0[value.start - HEAD..value.end]);
        }
        buffer
    }
}

#[inline]
fn fits(value: &[u8], limits: &Limits, total: usize) -> bool {
    value.len() <= limits.cached_value_bytes && total + HEAD + value.len() <= limits.cache_bytes
}
