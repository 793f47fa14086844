//! The final value of each attribute of an object.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};
use smallvec::SmallVec;
use wshla_api::{AttributeHandle, AttributeValues};

use crate::Limits;

const HEAD: usize = 8;
/// A longer value has a buffer of its own, so that it is not copied when another changes its length.
const SHORT: usize = 1 << 10;

#[derive(Default)]
pub(crate) struct Cache {
    /// The short values, each after its attribute's number and its length.
    short: Box<[u8]>,
    overflow: Option<Box<Overflow>>,
}

#[derive(Default)]
struct Overflow {
    long: Vec<(u32, Vec<u8>)>,
    has_dropped: bool,
}

impl Cache {
    pub fn bytes(&self) -> usize {
        self.short.len() + self.long().iter().map(|(_, value)| HEAD + value.len()).sum::<usize>()
    }

    fn long(&self) -> &[(u32, Vec<u8>)] {
        self.overflow.as_ref().map_or(&[], |overflow| &overflow.long)
    }

    /// Whether an attribute that has no value here may have been updated all the same.
    pub fn has_dropped(&self) -> bool {
        self.overflow.as_ref().is_some_and(|overflow| overflow.has_dropped)
    }

    pub fn note_dropped(&mut self) {
        self.overflow.get_or_insert_default().has_dropped = true;
    }

    /// The number of the attribute at an offset, and where its value lies.
    #[inline(always)]
    fn entry(&self, start: usize) -> Option<(u32, Range<usize>)> {
        let head = u64::from_le_bytes(*self.short.get(start..)?.first_chunk()?);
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
        let short = self.entries(0).map(|(number, value)| (number, &self.short[value]));
        let all = short.chain(self.long().iter().map(|(number, value)| (*number, &value[..])));
        all.map(|(number, value)| (AttributeHandle::from_number(number), value))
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
                    self.short[place].copy_from_slice(value);
                }
                None if self.overwrite_long(wanted, value) => {}
                _ => return self.rebuild(values, limits, total),
            }
        }
    }

    /// Tells whether the attribute had a long value of the same length.
    #[inline(never)]
    fn overwrite_long(&mut self, wanted: u32, value: &[u8]) -> bool {
        let mut long = self.overflow.iter_mut().flat_map(|overflow| &mut overflow.long);
        let kept = long.find(|(number, kept)| *number == wanted && kept.len() == value.len());
        kept.map(|(_, kept)| kept.copy_from_slice(value)).is_some()
    }

    /// A value that cannot be kept still removes the attribute's older value.
    #[inline(never)]
    fn rebuild(&mut self, values: &AttributeValues, limits: &Limits, total: &mut usize) {
        let mut new: SmallVec<[_; 8]> = values.numbered().collect();
        new.reverse();
        new.sort_by_key(|(number, _)| *number);
        new.dedup_by_key(|(number, _)| *number);
        let mut short = self.remove(|number| new.binary_search_by_key(&number, |(number, _)| *number).is_ok(), total);
        short.reserve_exact(new.iter().map(|(_, value)| HEAD + value.len()).filter(|size| *size <= HEAD + SHORT).sum());
        for (number, value) in new {
            if value.len() > limits.cached_value_bytes || *total + HEAD + value.len() > limits.cache_bytes {
                self.note_dropped();
                continue;
            }
            *total += HEAD + value.len();
            if value.len() > SHORT {
                let long = &mut self.overflow.get_or_insert_default().long;
                long.reserve_exact(1);
                long.push((number, value.into()));
            } else {
                short.extend(((value.len() as u64) << 32 | u64::from(number)).to_le_bytes());
                short.extend(value);
            }
        }
        self.short = short.into();
    }

    /// Drops values that may no longer be the right ones.
    pub fn forget(&mut self, attributes: &[AttributeHandle], total: &mut usize) {
        self.short = self.remove(|number| attributes.contains(&AttributeHandle::from_number(number)), total).into();
        self.note_dropped();
    }

    /// Removes some values, and returns the buffer of the short ones that remain, for the caller to put back.
    fn remove(&mut self, is_removed: impl Fn(u32) -> bool, total: &mut usize) -> Vec<u8> {
        let mut short = Vec::new();
        for (_, value) in self.entries(0).filter(|(number, _)| !is_removed(*number)) {
            short.extend(&self.short[value.start - HEAD..value.end]);
        }
        *total -= self.bytes();
        self.short = Box::default();
        self.overflow.iter_mut().for_each(|overflow| overflow.long.retain(|(number, _)| !is_removed(*number)));
        *total += self.bytes() + short.len();
        short
    }
}

/// A list of the short values' bytes and the overflow, which is a list of the long values and the flag.
impl Serialize for Cache {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let long = || Vec::from_iter(self.long().iter().map(|(number, value)| (number, Bytes::new(value))));
        let overflow = self.overflow.as_ref().map(|overflow| (long(), overflow.has_dropped));
        (Bytes::new(&self.short), overflow).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cache {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (short, overflow) = <(ByteBuf, Option<(Vec<(u32, ByteBuf)>, bool)>)>::deserialize(deserializer)?;
        let overflow = overflow.map(|(long, has_dropped)| {
            let long = long.into_iter().map(|(number, value)| (number, value.into_vec())).collect();
            Box::new(Overflow { long, has_dropped })
        });
        Ok(Self { short: short.into_vec().into(), overflow })
    }
}
