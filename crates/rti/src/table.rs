//! A map for ids that only rise and are never reused.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wshla_api::{Result, exception};

use crate::id::Id;

const PAGE: usize = 32;
/// How many pages a block holds.
const BLOCK: usize = 256;

type Page<T> = Box<[Option<T>; PAGE]>;
type Block<T> = Box<[Option<Page<T>>; BLOCK]>;

/// A map from numbers that count up from 1. It is a vector in pages, so it never holds a second copy while it grows,
/// and a page or a block of pages goes when its last entry does.
pub(crate) struct Table<I, T> {
    blocks: Vec<Option<Block<T>>>,
    /// The highest number given out.
    pub issued: u32,
    len: usize,
    id: PhantomData<I>,
}

#[inline]
fn address(id: impl Id) -> (usize, usize, usize) {
    (id.index() / PAGE / BLOCK, id.index() / PAGE % BLOCK, id.index() % PAGE)
}

/// What some places hold, each with its number.
fn filled<T>(first: usize, places: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> {
    (first..).zip(places).filter_map(|(number, place)| Some((number, place.as_ref()?)))
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { blocks: Vec::new(), issued: 0, len: 0, id: PhantomData }
    }
}

impl<I: Id, T> Table<I, T> {
    /// The number for the next entry.
    pub fn next(&self) -> Result<I> {
        let next = self.issued.checked_add(1).map(I::new);
        next.ok_or_else(|| {
            exception!(RtiInternalError, "all 2^32 - 1 handles of this kind are spent; start a new federation")
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn insert(&mut self, id: I, entry: T) {
        let (block, page, place) = address(id);
        if self.blocks.len() <= block {
            self.blocks.resize_with(block + 1, || None);
        }
        let block = self.blocks[block].get_or_insert_with(|| Box::new([const { None }; BLOCK]));
        self.len += usize::from(block[page].get_or_insert_default()[place].replace(entry).is_none());
        self.issued = self.issued.max(id.index() as u32);
    }

    pub fn remove(&mut self, id: I) -> Option<T> {
        let (block, page, place) = address(id);
        let block = self.blocks.get_mut(block)?;
        let page = &mut block.as_mut()?[page];
        let entry = page.as_mut()?[place].take();
        self.len -= usize::from(entry.is_some());
        if page.take_if(|page| page.iter().rev().all(Option::is_none)).is_some() {
            block.take_if(|block| block.iter().rev().all(Option::is_none));
        }
        entry
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        let (block, page, place) = address(id);
        self.blocks.get(block)?.as_ref()?[page].as_ref()?[place].as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        let (block, page, place) = address(id);
        self.blocks.get_mut(block)?.as_mut()?[page].as_mut()?[place].as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.after(0)
    }

    /// The entries with a higher number.
    pub fn after(&self, number: u32) -> impl Iterator<Item = (I, &T)> {
        let first = address(I::new(number)).0.min(self.blocks.len());
        let pages = filled(first, &self.blocks[first..]).flat_map(|(number, block)| filled(number * BLOCK, &block[..]));
        let entries = pages.flat_map(|(number, page)| filled(number * PAGE, &page[..]));
        entries
            .skip_while(move |(found, _)| *found <= number as usize)
            .map(|(number, entry)| (I::new(number as u32), entry))
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.get(id).expect("numbers are checked where they enter")
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        self.get_mut(id).expect("numbers are checked where they enter")
    }
}

/// The highest number given out, and a list of the entries with their numbers.
impl<I: Id + Serialize, T: Serialize> Serialize for Table<I, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Entries<'a, I, T>(&'a Table<I, T>);

        impl<I: Id + Serialize, T: Serialize> Serialize for Entries<'_, I, T> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut list = serializer.serialize_seq(Some(self.0.len))?;
                self.0.iter().try_for_each(|entry| list.serialize_element(&entry))?;
                list.end()
            }
        }

        (self.issued, Entries(self)).serialize(serializer)
    }
}

impl<'de, I: Id + Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Table<I, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (issued, entries) = <(u32, Vec<(I, T)>)>::deserialize(deserializer)?;
        let mut table = Self { issued, ..Self::default() };
        entries.into_iter().for_each(|(id, entry)| table.insert(id, entry));
        Ok(table)
    }
}
