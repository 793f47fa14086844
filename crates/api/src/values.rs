//! The payload of updates and interactions.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::protobuf::{self, Malformed};
use crate::{AttributeHandle, Handle, ParameterHandle};

/// Encoded values by attribute or parameter, in the order given.
///
/// The pairs lie in one shared buffer, laid out as the Federate Protocol sends them. An update therefore passes from
/// its sender to every receiver without being rebuilt, and a clone costs one reference count.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Values<H> {
    #[serde(with = "wshla_checkpoint::attached")]
    packed: Bytes,
    #[serde(skip)]
    handle: PhantomData<H>,
}

/// The most that [`Values::in_parts`] puts in one part, unless a single value is longer.
const PART_BYTES: usize = 4 << 20;

pub type AttributeValues = Values<AttributeHandle>;
pub type ParameterValues = Values<ParameterHandle>;

impl<H: Handle> Values<H> {
    /// Takes a value map of the Federate Protocol, after checking every pair.
    #[inline(always)]
    pub fn from_packed(packed: Bytes) -> Result<Self, Malformed> {
        let mut pairs = Pairs(&packed);
        pairs.by_ref().for_each(drop);
        if !pairs.0.is_empty() {
            first_pair(pairs.0)?;
        }
        Ok(Self { packed, handle: PhantomData })
    }

    #[inline]
    pub fn packed(&self) -> &Bytes {
        &self.packed
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (H, &[u8])> + Clone {
        Pairs(&self.packed).map(|(handle, value)| (H::from_bytes(handle).unwrap_or_default(), value))
    }

    /// As [`Self::iter`], with each handle's number, or 0 if it has none. This is for the RTI that issued the handles.
    #[inline(always)]
    pub fn numbered(&self) -> impl Iterator<Item = (u32, &[u8])> {
        Pairs(&self.packed).map(|(handle, value)| match handle.try_into() {
            Ok(four) => (u32::from_be_bytes(four), value),
            Err(_) => (AttributeHandle::from_bytes(handle).and_then(|handle| handle.number()).unwrap_or(0), value),
        })
    }

    #[inline]
    pub fn handles(&self) -> impl Iterator<Item = H> + Clone {
        self.iter().map(|(handle, _)| handle)
    }

    #[inline]
    pub fn get(&self, wanted: H) -> Option<&[u8]> {
        let is_wanted = |handle: &[u8]| match (handle.as_array::<4>(), wanted.as_bytes().as_array::<4>()) {
            (Some(given), Some(wanted)) => given == wanted,
            _ => handle == wanted.as_bytes(),
        };
        Pairs(&self.packed).filter(|(handle, _)| is_wanted(handle)).last().map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.iter().count()
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The pairs whose handle passes the test.
    pub fn filtered(&self, mut keep: impl FnMut(H) -> bool) -> Self {
        self.iter().filter(|(handle, _)| keep(*handle)).collect()
    }

    /// Packs pairs into as few parts as possible, since receivers limit the size of a message.
    pub fn in_parts<V: AsRef<[u8]>>(mut pairs: &[(H, V)]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let sizes = pairs.iter().scan(0, |bytes, (_, value)| {
                *bytes += value.as_ref().len();
                (*bytes <= PART_BYTES).then_some(())
            });
            pairs.split_off(..sizes.count().max(1)).map(Self::from)
        })
    }

    /// A copy with a buffer of its own. Use it to store values, since the original may keep a whole read buffer alive.
    pub fn detached(&self) -> Self {
        Self { packed: Bytes::copy_from_slice(&self.packed), handle: PhantomData }
    }
}

/// Iterates over the handle and value of each pair. It stops before the first malformed pair.
#[derive(Clone)]
struct Pairs<'a>(&'a [u8]);

impl<'a> Iterator for Pairs<'a> {
    type Item = (&'a [u8], &'a [u8]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.0.is_empty() {
            return None;
        }
        let (pair, rest) = first_pair_fast(self.0).map_or_else(|| first_pair(self.0).ok(), Some)?;
        self.0 = rest;
        pair
    }
}

/// The first handle and value, if there is a pair, and the remaining bytes.
type Split<'a> = (Option<(&'a [u8], &'a [u8])>, &'a [u8]);

/// Fast path for the layout that every known client sends: a four-byte handle, then the value, in under 16 KiB.
#[inline(always)]
fn first_pair_fast(packed: &[u8]) -> Option<Split<'_>> {
    let length = |low: u8, high: u8| usize::from(low & 0x7F) | usize::from(high) << 7;
    let (pair_len, pair) = match *packed {
        [0x0A, len @ ..0x80, ref rest @ ..] => (usize::from(len), rest),
        [0x0A, low, high @ ..0x80, ref rest @ ..] => (length(low, high), rest),
        _ => return None,
    };
    let (pair, rest) = pair.split_at_checked(pair_len)?;
    let (handle, field) = pair.strip_prefix(&[0x0A, 6, 0x0A, 4])?.split_first_chunk::<4>()?;
    let (value_len, value) = match *field {
        [0x12, len @ ..0x80, ref value @ ..] => (usize::from(len), value),
        [0x12, low, high @ ..0x80, ref value @ ..] => (length(low, high), value),
        _ => return None,
    };
    (value.len() == value_len).then_some((Some((handle, value)), rest))
}

#[inline(never)]
fn first_pair(mut packed: &[u8]) -> Result<Split<'_>, Malformed> {
    while !packed.is_empty() {
        if let (1, item) = protobuf::take_field(&mut packed)? {
            let [handle, value] = protobuf::fields(item.bytes()?)?;
            protobuf::handle::<AttributeHandle>(handle)?;
            return Ok((Some((protobuf::fields::<1>(handle.bytes()?)?[0].bytes()?, value.bytes()?)), packed));
        }
    }
    Ok((None, packed))
}

#[inline]
fn pair_len(handle: &impl Handle, value: &[u8]) -> usize {
    protobuf::handle_size(1, handle.as_bytes()) + protobuf::delimited_size(2, value.len())
}

#[inline]
fn put_pair(packed: &mut Vec<u8>, handle: &impl Handle, value: &[u8]) {
    protobuf::put_head(packed, 1, pair_len(handle, value));
    protobuf::put_handle(packed, 1, handle.as_bytes());
    protobuf::put_delimited(packed, 2, value);
}

impl<H: Handle, V: AsRef<[u8]>> FromIterator<(H, V)> for Values<H> {
    fn from_iter<I: IntoIterator<Item = (H, V)>>(pairs: I) -> Self {
        Self::from(&pairs.into_iter().collect::<SmallVec<[_; 8]>>()[..])
    }
}

impl<H: Handle, V: AsRef<[u8]>> From<&[(H, V)]> for Values<H> {
    #[inline]
    fn from(pairs: &[(H, V)]) -> Self {
        // With the exact capacity, `Bytes` takes the vector over without a second allocation.
        let size = pairs.iter().map(|(handle, value)| protobuf::delimited_size(1, pair_len(handle, value.as_ref())));
        let mut packed = Vec::with_capacity(size.sum());
        pairs.iter().for_each(|(handle, value)| put_pair(&mut packed, handle, value.as_ref()));
        Self { packed: packed.into(), handle: PhantomData }
    }
}

impl<H: Handle, V: AsRef<[u8]>, const N: usize> From<[(H, V); N]> for Values<H> {
    #[inline]
    fn from(pairs: [(H, V); N]) -> Self {
        Self::from(&pairs[..])
    }
}

impl<H: Handle> PartialEq for Values<H> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<H: Handle> fmt::Debug for Values<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(handle, value)| (handle, self.packed.slice_ref(value)))).finish()
    }
}

/// The user-supplied tag of a call: bytes that the RTI passes on untouched. Short ones need no allocation.
#[derive(Default, PartialEq, Eq)]
pub struct Tag(SmallVec<[u8; 16]>);

impl Clone for Tag {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(self))
    }
}

impl<T: AsRef<[u8]> + ?Sized> From<&T> for Tag {
    #[inline]
    fn from(bytes: &T) -> Self {
        Self(SmallVec::from_slice(bytes.as_ref()))
    }
}

impl Serialize for Tag {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
    }
}

impl<'de> Deserialize<'de> for Tag {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(deserializer).map(Self::from)
    }
}

impl Deref for Tag {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "b\"{}\"", self.escape_ascii())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbered_pairs_are_the_same_pairs_at_every_size_and_layout() {
        let handles = [&[0, 0, 1, 2][..], &[0, 0, 0, 4, 0, 0, 0, 9], &[5]]
            .map(|bytes| AttributeHandle::from_bytes(bytes).unwrap());
        for size in (0..300).chain(16_360..16_400) {
            let values: AttributeValues = handles.iter().map(|handle| (*handle, vec![0x0A; size])).collect();
            // An unknown field, then a pair without a value and one with a field after its value.
            let odd = [
                0x10, 1, 0x0A, 8, 0x0A, 6, 0x0A, 4, 0, 0, 0, 3, 0x0A, 13, 0x0A, 6, 0x0A, 4, 0, 0, 0, 4, 0x12, 1, 7,
                0x18, 1,
            ];
            let values = AttributeValues::from_packed([&values.packed()[..], &odd].concat().into()).unwrap();
            assert!(values.numbered().eq(values.iter().map(|(handle, value)| (handle.number().unwrap_or(0), value))));
            let value = vec![0x0A; size];
            assert!(values.numbered().eq([(258, &value[..]), (9, &value), (0, &value), (3, &[]), (4, &[7])]));
            assert!(AttributeValues::from_packed(values.packed().slice(..values.packed().len() - 1)).is_err());
        }
    }
}
