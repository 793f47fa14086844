//! The types of numbers, and arrays of numbers that are converted in bulk.

use super::layout::Scalar;
use super::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    Boolean,
    Signed,
    Unsigned,
    Float,
}

/// How a number lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberType {
    kind: NumberKind,
    size: u8,
    little_endian: bool,
}

impl NumberType {
    pub(super) const BOOLEAN: Self = Self { kind: NumberKind::Boolean, size: 1, little_endian: false };

    /// `None` if there is no such type, as for a float of two bytes.
    pub fn new(kind: NumberKind, size: usize, little_endian: bool) -> Option<Self> {
        let exists = matches!(size, 4 | 8) || matches!(size, 1 | 2) && kind != NumberKind::Float;
        exists.then_some(Self { kind, size: size as u8, little_endian })
    }

    #[inline]
    pub(super) fn integer(Scalar { size, little_endian, signed }: Scalar) -> Self {
        Self { kind: if signed { NumberKind::Signed } else { NumberKind::Unsigned }, size: size as u8, little_endian }
    }

    #[inline]
    pub(super) fn float(scalar: Scalar) -> Self {
        Self { kind: NumberKind::Float, ..Self::integer(scalar) }
    }

    #[inline]
    pub fn kind(self) -> NumberKind {
        self.kind
    }

    /// In bytes.
    #[inline]
    pub fn size(self) -> usize {
        self.size.into()
    }

    /// The same type in this machine's byte order.
    #[inline]
    pub(super) fn native(self) -> Self {
        Self { little_endian: cfg!(target_endian = "little"), ..self }
    }

    #[inline]
    pub(super) fn scalar(self) -> Scalar {
        Scalar { size: self.size(), little_endian: self.little_endian, signed: self.kind == NumberKind::Signed }
    }

    /// The number in `bytes`, which has [`Self::size`] of them. A 32-bit float becomes the double that equals it.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> Value<'static> {
        let bits = self.scalar().read(bytes);
        match self.kind {
            NumberKind::Boolean => Value::Boolean(bits != 0),
            NumberKind::Float if self.size == 4 => Value::Double(f32::from_bits(bits as u32).into()),
            NumberKind::Float => Value::Double(f64::from_bits(bits)),
            NumberKind::Signed | NumberKind::Unsigned => Value::Integer(self.scalar().number(bits)),
        }
    }
}

/// Numbers of one type, with no padding between them.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    pub(super) of: NumberType,
    pub(super) bytes: &'a [u8],
}

impl<'a> Iterator for Numbers<'a> {
    type Item = Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        self.bytes.split_off(..self.of.size()).map(|bytes| self.of.read(bytes))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.bytes.len() / self.of.size();
        (count, Some(count))
    }
}

impl ExactSizeIterator for Numbers<'_> {}

impl Numbers<'_> {
    /// Appends the numbers if they differ from the wanted type in byte order at most. Returns whether they do.
    #[inline]
    pub(super) fn copy_as(self, wanted: NumberType, out: &mut Vec<u8>) -> bool {
        if self.of.native() != wanted.native() {
            return false;
        }
        let start = out.len();
        out.extend_from_slice(self.bytes);
        let copy = &mut out[start..];
        match self.of.size {
            _ if self.of == wanted => {}
            2 => copy.as_chunks_mut().0.iter_mut().for_each(|it| *it = u16::from_be_bytes(*it).to_le_bytes()),
            4 => copy.as_chunks_mut().0.iter_mut().for_each(|it| *it = u32::from_be_bytes(*it).to_le_bytes()),
            8 => copy.as_chunks_mut().0.iter_mut().for_each(|it| *it = u64::from_be_bytes(*it).to_le_bytes()),
            _ => {}
        }
        true
    }
}

/// The double with the same shortest digits, as JSON would carry it: `0.1f32` gives `0.1`, not `0.10000000149`.
pub(super) fn widen(single: f32) -> f64 {
    zmij::Buffer::new().format(single).parse().unwrap_or(single.into())
}

/// The 32-bit float that is nearest to a double's shortest digits. `None` if the number is too large for one.
#[inline]
pub(super) fn narrow(double: f64) -> Option<f32> {
    let mut single = double as f32;
    // The digits and the double can round differently only if the double lies halfway between two 32-bit floats.
    if double.to_bits().trailing_zeros() >= 28 && f64::from(single) != double {
        single = zmij::Buffer::new().format(double).parse().unwrap_or(single);
    }
    (single.is_finite() || !double.is_finite()).then_some(single)
}

/// The string that stands for a float in JSON, if it is not finite.
#[inline]
pub(super) fn float_word(number: f64) -> Option<&'static str> {
    match number {
        _ if number.is_finite() => None,
        f64::INFINITY => Some("Infinity"),
        f64::NEG_INFINITY => Some("-Infinity"),
        _ => Some("NaN"),
    }
}
