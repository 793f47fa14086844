//! What the encoder reads a value from, in the order in which a layout asks for its parts.
//!
//! Where keys come in the FOM's order, a source is read once. An entry that comes too early is skipped, and read when
//! the layout asks for it.

use std::borrow::Cow;
use std::fmt;

use smallvec::SmallVec;
use wshla_api::ExceptionKind;

use super::ValueError;
use super::layout::{Layout, Scalar};
use super::number::NumberType;
use crate::suggest::did_you_mean;

pub(super) type Result<T = ()> = std::result::Result<T, ValueError>;

pub(super) fn error(cause: String) -> ValueError {
    ValueError::new(ExceptionKind::CouldNotEncode, cause)
}

#[cold]
pub(super) fn expected(layout: &Layout, what: impl fmt::Display, found: impl fmt::Display) -> ValueError {
    let found = found.to_string();
    let cut = if found.chars().nth(40).is_some() { "..." } else { "" };
    error(format!("expected {} ({what}), found {found:.40}{cut}", layout.name))
}

#[cold]
pub(super) fn duplicate_key(key: &str) -> ValueError {
    error(format!("{key} is given twice"))
}

/// A whole value that has been taken from a [`Source`]. Each method gives `None` if the value has another form.
pub(super) trait Token<'a>: Copy + fmt::Display {
    /// The bits of an integer that is in the scalar's range.
    fn integer(self, scalar: Scalar) -> Option<u64>;
    /// The bits of a float of this size. A number that is too large for it does not become an infinity.
    fn float(self, size: usize) -> Option<u64>;
    fn boolean(self) -> Option<bool>;
    fn text(self) -> Option<Cow<'a, str>>;
    fn bytes(self) -> Option<&'a [u8]>;
    /// The value of `$base64`, in a record that has no other key but `$error`.
    fn base64(self) -> Option<Self>;
}

/// Stands before one value at a time, which must be read before the next is asked for.
pub(super) trait Source<'a> {
    type Token: Token<'a>;
    /// How far an array has been read.
    type Elements;
    /// How far a record has been read.
    type Entries;

    fn new(value: Self::Token) -> Self;
    fn is_at_text(&mut self) -> bool;
    fn is_at_bytes(&self) -> bool;
    fn token(&mut self) -> Result<Self::Token>;
    fn elements(&mut self, layout: &Layout) -> Result<Self::Elements>;
    /// Moves to the next element, and returns whether there is one.
    fn next_element(&mut self, elements: &mut Self::Elements) -> Result<bool>;
    fn entries(&mut self, layout: &Layout) -> Result<Self::Entries>;
    /// Moves to the next key's value.
    fn next_key(&mut self, entries: &mut Self::Entries) -> Result<Option<&str>>;
    /// The elements of an array that may stand for a fixed record.
    fn positional(&self) -> Option<impl ExactSizeIterator<Item = Self::Token> + use<'a, Self>>;

    /// Fast path for an array of numbers: appends them all, and returns their number. It may decline any array, and does
    /// so if one is empty, has a wrong element or takes more than `room` bytes. It then stays where it was.
    fn write_numbers(&mut self, of: NumberType, room: usize, out: &mut Vec<u8>) -> Option<usize>;
}

/// Where the value of a key is.
#[derive(Clone, Copy)]
pub(super) enum Entry<T> {
    Next,
    Skipped(T),
}

/// A fixed or variant record that is being read.
pub(super) struct Record<'a, S: Source<'a>, K> {
    layout: &'a Layout,
    /// The keys that it may have.
    keys: K,
    /// `None` at the end.
    entries: Option<S::Entries>,
    /// The keys that came before they were wanted, with their values.
    skipped: SmallVec<[(&'a str, S::Token); 4]>,
}

impl<'a, S: Source<'a>, K: Iterator<Item = &'a str> + Clone> Record<'a, S, K> {
    #[inline]
    pub fn new(source: &mut S, layout: &'a Layout, keys: K) -> Result<Self> {
        Ok(Self { layout, keys, entries: Some(source.entries(layout)?), skipped: SmallVec::new() })
    }

    /// A record that has been read already.
    pub fn of(entries: impl Iterator<Item = (&'a str, S::Token)>, layout: &'a Layout, keys: K) -> Self {
        Self { layout, keys, entries: None, skipped: entries.collect() }
    }

    /// An entry that is [`Entry::Next`] must be read before another is looked for.
    #[inline(always)]
    pub fn find(&mut self, source: &mut S, key: &str) -> Result<Option<Entry<S::Token>>> {
        match self.skipped.iter().position(|(skipped, _)| *skipped == key) {
            Some(index) => Ok(Some(Entry::Skipped(self.skipped.remove(index).1))),
            None => Ok(self.advance(source, Some(key))?.then_some(Entry::Next)),
        }
    }

    /// Reads to the end, and gives the first key that has not been asked for.
    #[inline]
    pub fn leftover(&mut self, source: &mut S) -> Result<Option<&'a str>> {
        self.advance(source, None)?;
        Ok(self.skipped.first().map(|(key, _)| *key))
    }

    /// Skips entries up to the wanted key, and returns whether it was found.
    #[inline(always)]
    fn advance(&mut self, source: &mut S, wanted: Option<&str>) -> Result<bool> {
        while let Some(entries) = &mut self.entries {
            match source.next_key(entries)? {
                None => self.entries = None,
                Some(key) if wanted == Some(key) => return Ok(true),
                Some(key) => {
                    let key = self.known(key)?;
                    self.skipped.push((key, source.token()?));
                }
            }
        }
        Ok(false)
    }

    fn known(&self, key: &str) -> Result<&'a str> {
        match self.keys.clone().find(|known| *known == key) {
            Some(_) if self.skipped.iter().any(|(skipped, _)| *skipped == key) => Err(duplicate_key(key)),
            Some(known) => Ok(known),
            None => {
                Err(error(format!("{} has no field {key:?}{}", self.layout.name, did_you_mean(key, self.keys.clone()))))
            }
        }
    }
}
