//! Sorted sets of objects, as bits.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::{Deserialize, Serialize};

use crate::bits::ones;
use crate::id::ObjectId;

const WIDTH: u32 = u64::BITS;

/// Objects are mostly registered many at a time, so one word holds many of them. No word is 0.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ObjectSet(BTreeMap<u32, u64>);

impl ObjectSet {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn insert(&mut self, id: ObjectId) {
        let (index, bit) = (id.0 / WIDTH, 1 << (id.0 % WIDTH));
        match self.0.last_entry().filter(|last| *last.key() == index) {
            Some(mut last) => *last.get_mut() |= bit,
            None => *self.0.entry(index).or_default() |= bit,
        }
    }

    pub fn remove(&mut self, id: ObjectId) {
        if let Entry::Occupied(mut word) = self.0.entry(id.0 / WIDTH) {
            *word.get_mut() &= !(1 << (id.0 % WIDTH));
            if *word.get() == 0 {
                word.remove();
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = ObjectId> {
        self.0.iter().flat_map(|(index, word)| ones(*word).map(move |bit| ObjectId(index * WIDTH + bit)))
    }

    pub fn first_after(&self, id: ObjectId) -> Option<ObjectId> {
        let least = id.0.checked_add(1)?;
        self.0.range(least / WIDTH..).find_map(|(index, word)| {
            let word = if *index == least / WIDTH { word & u64::MAX << (least % WIDTH) } else { *word };
            (word != 0).then(|| ObjectId(index * WIDTH + word.trailing_zeros()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_come_in_order_across_words() {
        let mut set = ObjectSet::default();
        [u32::MAX, 64, 1, 63, 200, 130, 65].into_iter().for_each(|number| set.insert(ObjectId(number)));
        [130, 65, 7].into_iter().for_each(|number| set.remove(ObjectId(number)));
        let expected = [1, 63, 64, 200, u32::MAX].map(ObjectId);
        assert!(set.iter().eq(expected));
        assert!(std::iter::successors(set.first_after(ObjectId(0)), |id| set.first_after(*id)).eq(expected));
        expected.into_iter().for_each(|id| set.remove(id));
        assert!(set.is_empty());
    }
}
