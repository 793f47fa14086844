//! A table that chooses the keys of its entries.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// It gives out the key that was freed last. Unlike that of the `slab` crate, it is written with the order of its free keys,
/// so one that has been read back gives out the same keys as the original.
#[derive(Serialize, Deserialize)]
pub struct Slab<T> {
    entries: Vec<Option<T>>,
    free: Vec<u32>,
}

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: Vec::new() }
    }
}

const UNUSED: &str = "the key has no entry";

impl<T> Slab<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn insert(&mut self, entry: T) -> usize {
        if let Some(key) = self.free.pop() {
            self.entries[key as usize] = Some(entry);
            return key as usize;
        }
        self.entries.push(Some(entry));
        self.entries.len() - 1
    }

    #[inline]
    pub fn remove(&mut self, key: usize) -> T {
        self.free.push(key as u32);
        self.entries[key].take().expect(UNUSED)
    }

    #[inline]
    pub fn get_mut(&mut self, key: usize) -> Option<&mut T> {
        self.entries.get_mut(key)?.as_mut()
    }

    pub fn shrink_to_fit(&mut self) {
        let used = self.entries.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        if used < self.entries.len() {
            self.entries.truncate(used);
            self.free.retain(|key| (*key as usize) < used);
            self.entries.shrink_to_fit();
            self.free.shrink_to_fit();
        }
    }

    /// In the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.entries.iter().enumerate().filter_map(|(key, entry)| Some((key, entry.as_ref()?)))
    }
}

impl<T> Index<usize> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, key: usize) -> &T {
        self.entries[key].as_ref().expect(UNUSED)
    }
}

impl<T> IndexMut<usize> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, key: usize) -> &mut T {
        self.entries[key].as_mut().expect(UNUSED)
    }
}
