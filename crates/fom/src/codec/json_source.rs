//! JSON text as the encoder's source.
//!
//! Numbers are read from their own digits, never by way of a double, so 64-bit integers and 32-bit floats are exact.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, Peek};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::ValueError;
use super::layout::{Layout, Scalar};
use super::number::{NumberKind, NumberType};
use super::source::{Result, Source, Token, error, expected};
use super::value::Value;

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Raw<'a> {
    #[serde(rename = "$base64", borrow)]
    bytes: &'a RawValue,
    #[serde(rename = "$error")]
    _reason: Option<IgnoredAny>,
}

/// The JSON text of one value.
impl<'a> Token<'a> for &'a str {
    #[inline]
    fn integer(self, scalar: Scalar) -> Option<u64> {
        match self.parse::<i64>() {
            Ok(number) => Value::Integer(number.into()).integer(scalar),
            Err(_) if self.starts_with('"') => Value::Text(&self.text()?).integer(scalar),
            Err(_) => {
                self.parse().map(Value::Integer).or_else(|_| self.parse().map(Value::Double)).ok()?.integer(scalar)
            }
        }
    }

    #[inline(always)]
    fn float(self, size: usize) -> Option<u64> {
        match self.text() {
            Some(word) => Value::Text(&word).float(size),
            None if size == 4 => self.parse().ok().filter(|it: &f32| it.is_finite()).map(|it| it.to_bits().into()),
            None => self.parse().ok().filter(|it: &f64| it.is_finite()).map(f64::to_bits),
        }
    }

    #[inline]
    fn boolean(self) -> Option<bool> {
        self.parse().ok()
    }

    #[inline]
    fn text(self) -> Option<Cow<'a, str>> {
        let inside = self.strip_prefix('"')?.strip_suffix('"')?;
        match memchr::memchr(b'\\', inside.as_bytes()) {
            None => Some(inside.into()),
            Some(_) => serde_json::from_str::<String>(self).ok().map(Cow::from),
        }
    }

    fn bytes(self) -> Option<&'a [u8]> {
        None
    }

    #[inline]
    fn base64(self) -> Option<Self> {
        // Most values are told from raw ones by their first key, without being parsed.
        self.trim_start().strip_prefix('{')?.trim_start().strip_prefix('"')?.strip_prefix(['$', '\\'])?;
        serde_json::from_str::<Raw<'a>>(self).ok().map(|raw| raw.bytes.get())
    }
}

pub(super) struct JsonSource<'a> {
    text: &'a str,
    /// How much of the value came before `text`.
    offset: usize,
    parser: Jiter<'a>,
}

impl JsonSource<'_> {
    #[inline]
    fn expect(&mut self, wanted: Peek, what: &str, layout: &Layout) -> Result {
        if self.parser.peek().map_err(|why| malformed(why, self.offset))? == wanted {
            Ok(())
        } else {
            Err(expected(layout, what, self.token()?))
        }
    }

    pub fn finish(&mut self) -> Result {
        self.parser.finish().map_err(|why| malformed(why, self.offset))
    }
}

/// Whether the parser is before the opening bracket of an array or an object.
type IsAtStart = bool;

impl<'a> Source<'a> for JsonSource<'a> {
    type Token = &'a str;
    type Elements = IsAtStart;
    type Entries = IsAtStart;

    fn new(text: &'a str) -> Self {
        Self { text, offset: 0, parser: Jiter::new(text.as_bytes()) }
    }

    #[inline]
    fn is_at_text(&mut self) -> bool {
        self.parser.peek().is_ok_and(|next| next == Peek::String)
    }

    fn is_at_bytes(&self) -> bool {
        false
    }

    #[inline(always)]
    fn token(&mut self) -> Result<&'a str> {
        let next = self.parser.peek().map_err(|why| malformed(why, self.offset))?;
        let start = self.parser.current_index();
        if next.is_num() { self.parser.known_number_bytes(next).map(drop) } else { self.parser.known_skip(next) }
            .map_err(|why| malformed(why, self.offset))?;
        Ok(&self.text[start..self.parser.current_index()])
    }

    #[inline]
    fn elements(&mut self, layout: &Layout) -> Result<IsAtStart> {
        self.expect(Peek::Array, "an array", layout).map(|()| true)
    }

    #[inline(always)]
    fn next_element(&mut self, is_at_start: &mut IsAtStart) -> Result<bool> {
        let next = if std::mem::take(is_at_start) { self.parser.known_array() } else { self.parser.array_step() };
        Ok(next.map_err(|why| malformed(why, self.offset))?.is_some())
    }

    #[inline]
    fn entries(&mut self, layout: &Layout) -> Result<IsAtStart> {
        self.expect(Peek::Object, "an object", layout).map(|()| true)
    }

    #[inline(always)]
    fn next_key(&mut self, is_at_start: &mut IsAtStart) -> Result<Option<&str>> {
        let key = if std::mem::take(is_at_start) { self.parser.known_object() } else { self.parser.next_key() };
        key.map_err(|why| malformed(why, self.offset))
    }

    #[inline]
    fn positional(&self) -> Option<impl ExactSizeIterator<Item = &'a str> + use<'a>> {
        None::<std::iter::Empty<_>>
    }

    /// Takes only integers that are plain digits.
    #[inline]
    fn write_numbers(&mut self, of: NumberType, room: usize, out: &mut Vec<u8>) -> Option<usize> {
        if of.kind() == NumberKind::Float {
            return None;
        }
        let (scalar, bytes, start) = (of.scalar(), self.text.as_bytes(), out.len());
        let allowed = *scalar.range().start() as i64..=(*scalar.range().end()).min(i64::MAX.into()) as i64;
        let mut rest = skip_space(&bytes[self.parser.current_index()..]).strip_prefix(b"[")?;
        loop {
            let (number, after) = integer(skip_space(rest))?;
            scalar.write(scalar.bits(number.into()), out);
            (allowed.contains(&number) && out.len() - start <= room).then_some(())?;
            match skip_space(after) {
                [b',', after @ ..] => rest = after,
                [b']', after @ ..] => {
                    let read = bytes.len() - after.len();
                    *self = Self { offset: self.offset + read, ..Self::new(&self.text[read..]) };
                    return Some((out.len() - start) / scalar.size);
                }
                _ => return None,
            }
        }
    }
}
