//! Sets of attributes, as bits.

use std::ops;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::bits::ones;

const WIDTH: u32 = u128::BITS;

/// Some attributes of one object class. The [`Model`](crate::model::Model) gives each attribute its bit, which is the
/// same at every class that has the attribute. The first 128 need no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct AttributeSet {
    low: u128,
    /// Never an empty set, so that equal sets are equal field by field.
    high: Option<Box<AttributeSet>>,
}

impl AttributeSet {
    pub const EMPTY: Self = Self { low: 0, high: None };
    /// Stands for the whole of an interaction class, which is declared like an object class with one attribute.
    pub const WHOLE: Self = Self { low: 1, high: None };

    pub fn of(bit: u32) -> Self {
        Self::from_iter([bit])
    }

    #[inline]
    pub fn insert(&mut self, bit: u32) {
        match bit.checked_sub(WIDTH) {
            None => self.low |= 1 << bit,
            Some(above) => self.insert_high(above),
        }
    }

    #[cold]
    fn insert_high(&mut self, bit: u32) {
        self.high.get_or_insert_default().insert(bit);
    }

    pub fn contains(&self, bit: u32) -> bool {
        match bit.checked_sub(WIDTH) {
            None => self.low >> bit & 1 == 1,
            Some(above) => self.high.as_ref().is_some_and(|high| high.contains(above)),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low == 0 && self.high.is_none()
    }

    #[inline(always)]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.low & !other.low == 0 && (self.high.is_none() || !self.has_high(other, &|a, b| a & !b))
    }

    #[inline(always)]
    pub fn intersects(&self, other: &Self) -> bool {
        self.low & other.low != 0 || (self.high.is_some() && self.has_high(other, &|a, b| a & b))
    }

    #[cold]
    fn has_high(&self, other: &Self, operation: &dyn Fn(u128, u128) -> u128) -> bool {
        self.combine_high(other, operation).is_some()
    }

    pub fn non_empty(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    pub fn bits(&self) -> impl Iterator<Item = u32> {
        let words = std::iter::successors(Some(self), |set| set.high.as_deref());
        words.zip((0..).step_by(WIDTH as usize)).flat_map(|(set, base)| ones(set.low).map(move |bit| base + bit))
    }

    #[inline]
    fn combine(&self, other: &Self, operation: impl Fn(u128, u128) -> u128) -> Self {
        let high =
            if self.high.is_some() || other.high.is_some() { self.combine_high(other, &operation) } else { None };
        Self { low: operation(self.low, other.low), high }
    }

    #[cold]
    fn combine_high(&self, other: &Self, operation: &dyn Fn(u128, u128) -> u128) -> Option<Box<Self>> {
        let empty = Self::EMPTY;
        let [own, others] = [self, other].map(|set| set.high.as_deref().unwrap_or(&empty));
        own.combine(others, operation).non_empty().map(Box::new)
    }
}

macro_rules! operators {
    ($($Operator:ident $method:ident, $Assign:ident $assign:ident, $operation:expr;)*) => {$(
        impl ops::$Operator for &AttributeSet {
            type Output = AttributeSet;

            #[inline]
            fn $method(self, other: Self) -> AttributeSet {
                self.combine(other, $operation)
            }
        }

        impl ops::$Assign<&Self> for AttributeSet {
            #[inline]
            fn $assign(&mut self, other: &Self) {
                *self = self.combine(other, $operation);
            }
        }
    )*};
}

operators! {
    BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b;
    BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b;
    Sub sub, SubAssign sub_assign, |a, b| a & !b;
}

impl FromIterator<u32> for AttributeSet {
    fn from_iter<I: IntoIterator<Item = u32>>(bits: I) -> Self {
        let mut set = Self::EMPTY;
        bits.into_iter().for_each(|bit| set.insert(bit));
        set
    }
}

impl<'a> FromIterator<&'a Self> for AttributeSet {
    /// The union.
    fn from_iter<I: IntoIterator<Item = &'a Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, |union, set| &union | set)
    }
}

/// Attributes sorted into groups by some key, in the order that the keys first came. No group is empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Groups<K>(Vec<(K, AttributeSet)>);

impl<K> Default for Groups<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq> Groups<K> {
    pub fn add(&mut self, key: K, attributes: &AttributeSet) {
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some((_, group)) => *group |= attributes,
            None if attributes.is_empty() => {}
            None => {
                self.0.reserve_exact(1);
                self.0.push((key, attributes.clone()));
            }
        }
    }

    /// Takes attributes out of the groups whose key passes the test.
    pub fn remove_where(&mut self, attributes: &AttributeSet, test: impl Fn(&K) -> bool) {
        self.0.retain_mut(|(key, group)| {
            if test(key) {
                *group -= attributes;
            }
            !group.is_empty()
        });
    }

    pub fn remove(&mut self, attributes: &AttributeSet) {
        self.remove_where(attributes, |_| true);
    }

    pub fn retain(&mut self, test: impl Fn(&K) -> bool) {
        self.0.retain(|(key, _)| test(key));
    }

    /// The attributes of the groups whose key passes the test.
    #[inline]
    pub fn select(&self, test: impl Fn(&K) -> bool) -> AttributeSet {
        self.0.iter().filter(|(key, _)| test(key)).map(|(_, group)| group).collect()
    }

    pub fn all(&self) -> AttributeSet {
        self.select(|_| true)
    }

    /// The same groups, cut down to some attributes.
    pub fn among<'a>(&'a self, attributes: &'a AttributeSet) -> impl Iterator<Item = (&'a K, AttributeSet)> {
        self.0.iter().filter_map(move |(key, group)| Some((key, (group & attributes).non_empty()?)))
    }
}

impl<K> ops::Deref for Groups<K> {
    type Target = [(K, AttributeSet)];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K> IntoIterator for Groups<K> {
    type Item = (K, AttributeSet);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<K: PartialEq> FromIterator<(K, AttributeSet)> for Groups<K> {
    fn from_iter<I: IntoIterator<Item = (K, AttributeSet)>>(items: I) -> Self {
        let mut groups = Self::default();
        items.into_iter().for_each(|(key, attributes)| groups.add(key, &attributes));
        groups
    }
}

/// A list of 64-bit words, from the lowest bits up to the highest word that has any.
impl Serialize for AttributeSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let (Ok(word @ 1..), None) = (u64::try_from(self.low), &self.high) {
            return [word].serialize(serializer);
        }
        let parts = std::iter::successors(Some(self), |set| set.high.as_deref());
        let mut words: SmallVec<[u64; 2]> = parts.flat_map(|set| [set.low as u64, (set.low >> 64) as u64]).collect();
        words.truncate(words.iter().rposition(|word| *word != 0).map_or(0, |last| last + 1));
        words.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AttributeSet {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = (0..).step_by(64).zip(SmallVec::<[u64; 2]>::deserialize(deserializer)?);
        Ok(words.flat_map(|(first, word)| ones(word).map(move |bit| first + bit)).collect())
    }
}
