//! Values that hold only numbers, as array libraries keep them: in this machine's byte order, and with no padding.

use super::layout::{Form, Id, JsonForm, Layouts, Length};
use super::number::{NumberType, Numbers};
use super::{Codec, Sink, ValueError, decode, or_truncate};
use crate::limits;

/// Records of records can have exponentially many parts. A type with more than this is not packed.
const MOST_PARTS: usize = 65_536;

/// The layout of a packed value. An enumerator is its number, a boolean is one byte, and padding fields are left out.
#[derive(Clone, Debug, PartialEq)]
pub enum PackedType<'a> {
    Number(NumberType),
    /// Only the outermost array may lack a length. Each value then has its own.
    Array(Box<Self>, Option<usize>),
    Record(Vec<(&'a str, Self)>),
}

impl PackedType<'_> {
    /// The bytes in a value. An array without a length counts as empty.
    pub fn size(&self) -> usize {
        match self {
            Self::Number(number) => number.size(),
            Self::Array(element, length) => element.size().saturating_mul(length.unwrap_or(0)),
            Self::Record(fields) => fields.iter().map(|(_, of)| of.size()).fold(0, usize::saturating_add),
        }
    }
}

impl<'a> Codec<'a> {
    /// `None` if the values hold anything but numbers, booleans and enumerators, or if their parts vary in size.
    pub fn packed_type(self) -> Option<PackedType<'a>> {
        packed_type(self.layouts, self.id, 0, &mut { MOST_PARTS }).filter(|of| of.size() <= limits::VALUE_BYTES)
    }

    /// Appends the packed form of a value, whose type must have a [`Self::packed_type`]. If it fails, `packed` is as it
    /// was.
    pub fn decode_packed(self, bytes: &[u8], packed: &mut Vec<u8>) -> Result<(), ValueError> {
        or_truncate(packed, |packed| decode::value(self, bytes, &mut Packer(packed)))
    }
}

fn packed_type<'a>(layouts: &'a Layouts, id: Id, depth: usize, parts: &mut usize) -> Option<PackedType<'a>> {
    *parts = parts.checked_sub(1).filter(|_| depth < limits::NESTING)?;
    let number = |of: NumberType| Some(PackedType::Number(of.native()));
    match layouts.form(id) {
        Form::Enumeration(enumeration) if enumeration.is_boolean => number(NumberType::BOOLEAN),
        Form::Enumeration(enumeration) => number(NumberType::integer(enumeration.scalar)),
        Form::Array(array) if matches!(array.json_form, JsonForm::List | JsonForm::Base64) => {
            let length = match array.length {
                Length::Fixed(length @ 1..) => Some(length),
                Length::Counted | Length::Unstated if depth == 0 => None,
                _ => return None,
            };
            Some(PackedType::Array(packed_type(layouts, array.element, depth + 1, parts)?.into(), length))
        }
        Form::Record(fields) => {
            let fields = fields.iter().filter(|field| !layouts.is_padding(field) && field.filler.is_none());
            let fields = fields.map(|it| Some((&*it.key.name, packed_type(layouts, it.layout, depth + 1, parts)?)));
            fields.collect::<Option<Vec<_>>>().filter(|fields| !fields.is_empty()).map(PackedType::Record)
        }
        _ => number(layouts.number_type(id)?),
    }
}

struct Packer<'a>(&'a mut Vec<u8>);

impl Sink for Packer<'_> {
    const IS_PACKED: bool = true;

    #[inline]
    fn number(&mut self, of: NumberType, bits: u64) {
        of.native().scalar().write(bits, self.0);
    }

    #[inline]
    fn numbers(&mut self, numbers: Numbers<'_>) {
        numbers.copy_as(numbers.of.native(), self.0);
    }

    #[inline]
    fn enumerator(&mut self, json: &str) {
        self.0.push((json == "true").into());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    // The other parts either have no bytes or belong to types that are not packed.
    fn integer(&mut self, _: i128) {}
    fn single(&mut self, _: f32) {}
    fn double(&mut self, _: f64) {}
    fn text(&mut self, _: &str) {}
    fn raw(&mut self, _: &[u8]) {}
    fn open(&mut self, _: bool) {}
    fn key(&mut self, _: &str, _: &str) {}
    fn end_item(&mut self) {}
    fn close(&mut self, _: bool) {}
    fn undo(&mut self, _: usize) {}

    fn mark(&self) -> usize {
        0
    }
}
