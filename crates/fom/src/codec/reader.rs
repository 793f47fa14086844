//! JSON text, read in the order in which a layout asks for it.
//!
//! Where keys come in the FOM's order, the text is read once. An entry that comes too early is skipped, and parsed
//! when the layout asks for it.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, Peek};
use smallvec::SmallVec;

use super::ValueError;
use super::encode::{Result, error, expected};
use super::layout::Layout;
use crate::suggest::did_you_mean;

#[cold]
fn malformed(mut why: JiterError, offset: usize) -> ValueError {
    why.index += offset;
    error(format!("this is not JSON: {why}"))
}

#[inline]
fn skip_space(mut json: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\n' | b'\r', rest @ ..] = json {
        json = rest;
    }
    json
}

/// The integer at the start, and what follows it. A branch on its sign would be mispredicted half of the time.
#[inline]
fn integer(json: &[u8]) -> Option<(i64, &[u8])> {
    let is_negative = *json.first()? == b'-';
    let digits = &json[usize::from(is_negative)..];
    let (size, length) = atoi_simd::parse_prefix_pos::<i64, false>(digits).ok()?;
    let has_leading_zero = digits[0] == b'0' && length > 1;
    (!has_leading_zero).then(|| (std::hint::select_unpredictable(is_negative, -size, size), &digits[length..]))
}

/// The text of a token that is a string.
#[inline]
pub(super) fn string(token: &str) -> Option<Cow<'_, str>> {
    let inside = token.strip_prefix('"')?.strip_suffix('"')?;
    match memchr::memchr(b'\\', inside.as_bytes()) {
        None => Some(inside.into()),
        Some(_) => serde_json::from_str::<String>(token).ok().map(Cow::from),
    }
}

pub(super) struct Reader<'a> {
    text: &'a str,
    /// How much of the value came before `text`.
    offset: usize,
    parser: Jiter<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, parser: Jiter::new(text.as_bytes()) }
    }

    #[inline]
    pub fn is_at_string(&mut self) -> bool {
        self.parser.peek().is_ok_and(|next| next == Peek::String)
    }

    #[inline]
    pub fn is_at_object(&mut self) -> bool {
        self.parser.peek().is_ok_and(|next| next == Peek::Object)
    }

    /// The text of the next value.
    #[inline]
    pub fn token(&mut self) -> Result<&'a str> {
        let next = self.parser.peek().map_err(|why| malformed(why, self.offset))?;
        let start = self.parser.current_index();
        if next.is_num() { self.parser.known_number_bytes(next).map(drop) } else { self.parser.known_skip(next) }
            .map_err(|why| malformed(why, self.offset))?;
        Ok(&self.text[start..self.parser.current_index()])
    }

    #[inline]
    fn expect(&mut self, wanted: Peek, what: &str, layout: &Layout) -> Result {
        if self.parser.peek().map_err(|why| malformed(why, self.offset))? == wanted {
            Ok(())
        } else {
            Err(expected(layout, what, self.token()?))
        }
    }

    /// Whether the array that comes next has a first element.
    #[inline]
    pub fn first_element(&mut self, layout: &Layout) -> Result<bool> {
        self.expect(Peek::Array, "an array", layout)?;
        Ok(self.parser.known_array().map_err(|why| malformed(why, self.offset))?.is_some())
    }

    #[inline]
    pub fn next_element(&mut self) -> Result<bool> {
        Ok(self.parser.array_step().map_err(|why| malformed(why, self.offset))?.is_some())
    }

    /// Hands each integer of an array to `take`, and returns their number. If an element is no integer or `take`
    /// refuses it, the reader stays where it was.
    #[inline]
    pub fn integers(&mut self, mut take: impl FnMut(i64) -> bool) -> Option<usize> {
        let (bytes, mut count) = (self.text.as_bytes(), 0);
        let mut rest = skip_space(&bytes[self.parser.current_index()..]).strip_prefix(b"[")?;
        loop {
            let (number, after) = integer(skip_space(rest))?;
            take(number).then_some(())?;
            count += 1;
            match skip_space(after) {
                [b',', after @ ..] => rest = after,
                [b']', after @ ..] => {
                    let read = bytes.len() - after.len();
                    *self = Self { offset: self.offset + read, ..Self::new(&self.text[read..]) };
                    return Some(count);
                }
                _ => return None,
            }
        }
    }

    /// Starts on an object that may have these keys.
    #[inline]
    pub fn object<K>(&mut self, layout: &'a Layout, keys: K) -> Result<Object<'a, K>> {
        self.expect(Peek::Object, "an object", layout)?;
        Ok(Object { layout, keys, progress: Progress::Start, skipped: SmallVec::new() })
    }

    pub fn finish(&mut self) -> Result {
        self.parser.finish().map_err(|why| malformed(why, self.offset))
    }
}

/// Where the value of a key is.
#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    Next,
    Skipped(&'a str),
}

#[derive(Clone, Copy)]
enum Progress {
    Start,
    Inside,
    End,
}

pub(super) struct Object<'a, K> {
    layout: &'a Layout,
    keys: K,
    progress: Progress,
    /// The keys that came before they were wanted, with their values.
    skipped: SmallVec<[(&'a str, &'a str); 8]>,
}

impl<'a, K: Iterator<Item = &'a str> + Clone> Object<'a, K> {
    /// An entry that is [`Entry::Next`] must be read before another is looked for.
    #[inline]
    pub fn find(&mut self, reader: &mut Reader<'a>, key: &str) -> Result<Option<Entry<'a>>> {
        match self.skipped.iter().position(|(skipped, _)| *skipped == key) {
            Some(index) => Ok(Some(Entry::Skipped(self.skipped.remove(index).1))),
            None => Ok(self.advance(reader, Some(key))?.then_some(Entry::Next)),
        }
    }

    /// Reads to the end, and gives the first key that has not been asked for.
    #[inline]
    pub fn leftover(&mut self, reader: &mut Reader<'a>) -> Result<Option<&'a str>> {
        self.advance(reader, None)?;
        Ok(self.skipped.first().map(|(key, _)| *key))
    }

    /// Skips entries up to the wanted key, and returns whether it was found.
    #[inline]
    fn advance(&mut self, reader: &mut Reader<'a>, wanted: Option<&str>) -> Result<bool> {
        loop {
            let key = match std::mem::replace(&mut self.progress, Progress::End) {
                Progress::Start => reader.parser.known_object(),
                Progress::Inside => reader.parser.next_key(),
                Progress::End => return Ok(false),
            };
            let Some(key) = key.map_err(|why| malformed(why, reader.offset))? else { return Ok(false) };
            self.progress = Progress::Inside;
            if wanted == Some(key) {
                return Ok(true);
            }
            let key = self.known(key)?;
            self.skipped.push((key, reader.token()?));
        }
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

#[cold]
pub(super) fn duplicate_key(key: &str) -> ValueError {
    error(format!("{key} is given twice"))
}
