//! A [`Value`] as the encoder's source.

use std::borrow::Cow;

use super::layout::{Layout, Scalar};
use super::number::{NumberKind, NumberType, Numbers, narrow, widen};
use super::source::{Result, Source, Token, expected};
use super::value::{Container, Items, Value};
use super::{RAW, REASON, SAFE_INTEGER};

impl<'a> Token<'a> for Value<'a> {
    /// Takes an integer, the digits of one of 64 bits, or a whole float that is small enough to be exact.
    #[inline]
    fn integer(self, scalar: Scalar) -> Option<u64> {
        let whole = |number: f64| (number.fract() == 0.0 && number.abs() <= SAFE_INTEGER as f64).then_some(number);
        let number = match self {
            Self::Integer(number) => number,
            Self::Single(number) => whole(widen(number))? as i128,
            Self::Double(number) => whole(number)? as i128,
            Self::Text(digits) if scalar.size == 8 => digits.parse().ok()?,
            _ => return None,
        };
        scalar.range().contains(&number).then(|| scalar.bits(number))
    }

    #[inline(always)]
    fn float(self, size: usize) -> Option<u64> {
        let double = match self {
            Self::Double(number) if !number.is_nan() => number,
            Self::Single(number) if !number.is_nan() && size == 4 => return Some(number.to_bits().into()),
            Self::Single(number) if !number.is_nan() => widen(number),
            Self::Integer(number) if size == 4 => return Some((number as f32).to_bits().into()),
            Self::Integer(number) => number as f64,
            Self::Text("Infinity") => f64::INFINITY,
            Self::Text("-Infinity") => f64::NEG_INFINITY,
            Self::Text("NaN") | Self::Single(_) | Self::Double(_) => f64::NAN,
            _ => return None,
        };
        if size == 4 { narrow(double).map(|number| number.to_bits().into()) } else { Some(double.to_bits()) }
    }

    #[inline]
    fn boolean(self) -> Option<bool> {
        if let Self::Boolean(truth) = self { Some(truth) } else { None }
    }

    #[inline]
    fn text(self) -> Option<Cow<'a, str>> {
        if let Self::Text(text) = self { Some(text.into()) } else { None }
    }

    #[inline]
    fn bytes(self) -> Option<&'a [u8]> {
        match self {
            Self::Bytes(bytes) | Self::Raw(bytes) => Some(bytes),
            Self::Numbers(Numbers { of, bytes }) if (of.kind(), of.size()) == (NumberKind::Unsigned, 1) => Some(bytes),
            _ => None,
        }
    }

    #[inline]
    fn base64(self) -> Option<Self> {
        let Self::Container(Container::Record, mut items) = self else { return None };
        match (items.next_entry().filter(|(key, _)| key.starts_with('$'))?, items.next_entry(), items.next()) {
            ((RAW, text), None | Some((REASON, _)), None) | ((REASON, _), Some((RAW, text)), None) => Some(text),
            _ => None,
        }
    }
}

pub(super) enum Elements<'a> {
    Numbers(Numbers<'a>),
    Items(Items<'a>),
    Entries(Items<'a>),
}

impl<'a> Source<'a> for Value<'a> {
    type Token = Self;
    type Elements = Elements<'a>;
    type Entries = Items<'a>;

    #[inline]
    fn new(value: Self) -> Self {
        value
    }

    #[inline]
    fn is_at_text(&mut self) -> bool {
        matches!(self, Self::Text(_))
    }

    #[inline]
    fn is_at_bytes(&self) -> bool {
        matches!(self, Self::Bytes(_) | Self::Raw(_))
    }

    #[inline]
    fn token(&mut self) -> Result<Self> {
        Ok(*self)
    }

    #[inline]
    fn elements(&mut self, layout: &Layout) -> Result<Elements<'a>> {
        match *self {
            Self::Numbers(numbers) => Ok(Elements::Numbers(numbers)),
            Self::Container(Container::List, items) => Ok(Elements::Items(items)),
            Self::Container(Container::NamedTuple, items) => Ok(Elements::Entries(items)),
            other => Err(expected(layout, "an array", other)),
        }
    }

    #[inline]
    fn next_element(&mut self, elements: &mut Elements<'a>) -> Result<bool> {
        let next = match elements {
            Elements::Numbers(numbers) => numbers.next(),
            Elements::Items(items) => items.next(),
            Elements::Entries(items) => items.nth(1),
        };
        Ok(next.map(|next| *self = next).is_some())
    }

    #[inline]
    fn entries(&mut self, layout: &Layout) -> Result<Items<'a>> {
        match *self {
            Self::Container(Container::Record | Container::NamedTuple, items) => Ok(items),
            other => Err(expected(layout, "an object", other)),
        }
    }

    #[inline]
    fn next_key(&mut self, entries: &mut Items<'a>) -> Result<Option<&str>> {
        let Some((key, value)) = entries.next_entry() else { return Ok(None) };
        *self = value;
        Ok(Some(key))
    }

    #[inline]
    fn positional(&self) -> Option<impl ExactSizeIterator<Item = Self> + use<'a>> {
        if let Self::Numbers(numbers) = *self { Some(numbers) } else { None }
    }

    fn write_numbers(&mut self, of: NumberType, room: usize, out: &mut Vec<u8>) -> Option<usize> {
        let size = |count: usize| count.checked_mul(of.size()).filter(|size| (1..=room).contains(size));
        match *self {
            Self::Numbers(numbers) => {
                out.reserve(size(numbers.len())? + size_of::<u64>());
                if numbers.copy_as(of, out) { Some(numbers.len()) } else { convert(numbers, of, out) }
            }
            Self::Container(Container::List, items) => {
                out.reserve(size(items.most())? + size_of::<u64>());
                convert(items, of, out)
            }
            _ => None,
        }
    }
}

/// Appends each value as a number of a type, and returns how many there are.
#[inline]
fn convert<'a>(values: impl Iterator<Item = Value<'a>>, of: NumberType, out: &mut Vec<u8>) -> Option<usize> {
    let (scalar, mut count) = (of.scalar(), 0);
    for value in values {
        let bits = if of.kind() == NumberKind::Float { value.float(scalar.size) } else { value.integer(scalar) };
        scalar.write(bits?, out);
        count += 1;
    }
    Some(count)
}
