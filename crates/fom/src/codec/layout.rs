//! Compiled types: the byte layout and the JSON form of each.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use foldhash::HashMap;
use serde_json::Value;

use super::Codec;
use super::number::NumberType;
use crate::tree::Name;

/// A position in [`Layouts::all`]. A declared type has the position of its row in the model.
pub(super) type Id = usize;

pub(crate) struct Layouts {
    pub(super) all: Vec<Layout>,
    pub(super) attributes: Vec<Id>,
    pub(super) parameters: Vec<Id>,
}

impl Layouts {
    /// The form of a type, looking through an alias.
    pub(super) fn form(&self, id: Id) -> &Form {
        match &self.all[id].form {
            Form::Alias(other) => &self.all[*other].form,
            form => form,
        }
    }

    /// `None` unless the type is an integer or a float.
    #[inline]
    pub(super) fn number_type(&self, id: Id) -> Option<NumberType> {
        match *self.form(id) {
            Form::Integer(scalar) => Some(NumberType::integer(scalar)),
            Form::Float(scalar) => Some(NumberType::float(scalar)),
            _ => None,
        }
    }

    /// Whether a field is padding, which JSON never shows.
    pub(super) fn is_padding(&self, field: &Part) -> bool {
        matches!(self.all[field.layout].form, Form::Padding(_))
    }

    /// A variant record's listed discriminants, as JSON and as numbers, grouped by the alternative that they select.
    pub(super) fn selectors(&self, variant: &Variant) -> BTreeMap<Option<usize>, Vec<(Value, i128)>> {
        let discriminant = Codec { layouts: self, id: variant.discriminant.layout };
        let mut selectors = BTreeMap::<_, Vec<_>>::new();
        for (&bits, &choice) in variant.choices.iter().collect::<BTreeMap<_, _>>() {
            let mut bytes = Vec::new();
            variant.scalar.write(bits, &mut bytes);
            if let Some(json) = discriminant.to_json(&bytes).ok().and_then(|json| json.parse().ok()) {
                selectors.entry(choice).or_default().push((json, variant.scalar.number(bits)));
            }
        }
        selectors
    }
}

pub(super) struct Layout {
    pub name: Name,
    pub form: Form,
    /// A value starts at a multiple of this many bytes from the start of the outermost value.
    pub boundary: usize,
}

pub(super) enum Form {
    /// A type that is not understood, for this reason. Its value is all the remaining bytes.
    Raw(Name),
    /// Another name for a type.
    Alias(Id),
    Integer(Scalar),
    Float(Scalar),
    Character(Scalar),
    Enumeration(Box<Enumeration>),
    Array(Array),
    /// Zeros up to a multiple of this many bytes.
    Padding(usize),
    Record(Vec<Part>),
    Variant(Box<Variant>),
}

/// One, two, four or eight bytes.
#[derive(Clone, Copy)]
pub(super) struct Scalar {
    pub size: usize,
    pub little_endian: bool,
    pub signed: bool,
}

impl Scalar {
    /// The bits of `bytes`, which has [`Self::size`] of them.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> u64 {
        let big = match *bytes {
            [a] => return a.into(),
            [a, b] => u16::from_be_bytes([a, b]).into(),
            [a, b, c, d] => u32::from_be_bytes([a, b, c, d]).into(),
            _ => u64::from_be_bytes(bytes.try_into().unwrap_or_default()),
        };
        if self.little_endian { big.swap_bytes() >> self.spare_bits() } else { big }
    }

    #[inline]
    pub fn write(self, bits: u64, out: &mut Vec<u8>) {
        let end = out.len() + self.size;
        let bytes = if self.little_endian { bits.to_le_bytes() } else { (bits << self.spare_bits()).to_be_bytes() };
        out.extend_from_slice(&bytes);
        out.truncate(end);
    }

    #[inline]
    fn spare_bits(self) -> usize {
        64 - 8 * self.size
    }

    #[inline]
    pub fn number(self, bits: u64) -> i128 {
        if self.signed { ((bits << self.spare_bits()) as i64 >> self.spare_bits()).into() } else { bits.into() }
    }

    #[inline]
    pub fn bits(self, number: i128) -> u64 {
        number as u64 & u64::MAX >> self.spare_bits()
    }

    pub fn range(self) -> RangeInclusive<i128> {
        let count = 1 << (8 * self.size);
        if self.signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }
}

pub(super) struct Enumeration {
    pub scalar: Scalar,
    /// Its enumerators are false and true, which become JSON booleans.
    pub is_boolean: bool,
    /// In the order declared, each name once.
    pub names: Vec<Name>,
    pub by_name: HashMap<Name, u64>,
    /// Each value's name, as JSON text.
    pub by_bits: HashMap<u64, Box<str>>,
}

pub(super) struct Array {
    pub element: Id,
    pub length: Length,
    pub allowed: RangeInclusive<usize>,
    pub json_form: JsonForm,
}

impl Array {
    /// Refuses a number of elements that is outside the cardinality, when encoding and when decoding.
    #[inline]
    pub fn check(&self, count: usize, layout: &Layout) -> Result<(), String> {
        let wanted = match (*self.allowed.start(), *self.allowed.end()) {
            _ if self.allowed.contains(&count) => return Ok(()),
            (least, most) if least == most => format!("{least}"),
            (least, _) if count < least => format!("at least {least}"),
            (_, most) => format!("at most {most}"),
        };
        Err(format!("expected {} ({wanted} elements), found {count}", layout.name))
    }
}

/// How a decoder knows where an array ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    Fixed(usize),
    /// A count comes first.
    Counted,
    /// A zero byte follows.
    Terminated,
    /// Other fields give the count, or else the value ends where the array does.
    Unstated,
}

/// How an array appears in JSON.
#[derive(Clone, Copy)]
pub(super) enum JsonForm {
    List,
    Text(Scalar),
    Base64,
    Uuid,
}

/// A field of a fixed record, or an alternative of a variant record.
pub(super) struct Part {
    pub key: Key,
    pub layout: Id,
    /// The size of a field that is only there to fill space. JSON leaves it out while it is all zeros.
    pub filler: Option<usize>,
    /// The length of a lengthless array.
    pub count: Option<Formula>,
}

pub(super) struct Key {
    pub name: Name,
    /// `"name":`
    pub json: Box<str>,
}

impl Key {
    pub fn new(name: Name) -> Self {
        Self { json: format!("{}:", quoted(&name)).into(), name }
    }
}

pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// A sum of products of numbers and earlier fields, such as `Order*Order+2*Order+1`.
pub(super) struct Formula {
    pub text: Box<str>,
    pub terms: Vec<Vec<Factor>>,
}

#[derive(Clone, Copy)]
pub(super) enum Factor {
    Number(u64),
    /// The field at this position, which is an integer.
    Field(usize, Scalar),
}

impl Formula {
    /// `starts` says where in `bytes` each earlier field lies.
    pub fn evaluate(&self, bytes: &[u8], starts: &[usize]) -> usize {
        let value = |factor: &Factor| match *factor {
            Factor::Number(number) => number,
            Factor::Field(field, scalar) => scalar.read(&bytes[starts[field]..][..scalar.size]),
        };
        let products = self.terms.iter().map(|term| term.iter().map(value).fold(1, u64::saturating_mul));
        usize::try_from(products.fold(0, u64::saturating_add)).unwrap_or(usize::MAX)
    }
}

pub(super) struct Variant {
    pub discriminant: Part,
    pub scalar: Scalar,
    pub alternatives: Vec<Part>,
    /// The position of the alternative for each discriminant's bits. `None` if it is listed with no data type.
    pub choices: HashMap<u64, Option<usize>>,
    /// The alternative for `HLAother`.
    pub other: Option<usize>,
    pub framing: Framing,
    /// The largest boundary among the alternatives.
    pub boundary: usize,
}

impl Variant {
    #[inline]
    pub fn choice(&self, bits: u64) -> Option<&Part> {
        self.choices.get(&bits).copied().unwrap_or(self.other).map(|index| &self.alternatives[index])
    }
}

/// What lies between a discriminant and its alternative.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Framing {
    /// Padding to the boundary of all the alternatives.
    Plain,
    /// Padding to 4, the length, and padding to 8.
    Extendable,
    /// The length, and padding to the chosen alternative's boundary.
    Rpr,
}

impl Framing {
    /// The boundaries before and after the length.
    pub fn boundaries(self, alternative: Option<&Layout>) -> (usize, usize) {
        if self == Self::Extendable { (4, 8) } else { (1, alternative.map_or(1, |layout| layout.boundary)) }
    }
}
