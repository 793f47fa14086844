//! From declared types to layouts.
//!
//! Types may refer to each other in cycles, so each is compiled alone. [`propagate`] then derives the properties that
//! depend on its parts.

use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};
use wshla_api::Edition;

use super::layout::*;
use super::propagate;
use crate::merge::same_word;
use crate::tree::Name;
use crate::write::LENGTH_NOTE;
use crate::{Alternative, DataType, Enumerator, Field, Fom, Shape, limits};

/// Why a type cannot be understood.
type WhyRaw = String;

pub(super) fn all(fom: &Fom, edition: Edition) -> Layouts {
    let mut compiler = Compiler { fom, edition, declared: fom.data_types.rows.len(), more: Vec::new() };
    let mut all = Vec::new();
    for name in fom.data_types.rows.iter().filter_map(|editions| editions.iter().flatten().next()).map(|t| &t.name) {
        let form = compiler.resolve(Some(name)).and_then(|(_, declared)| compiler.form(declared));
        all.push(Layout::new(name.clone(), form.unwrap_or_else(|why| Form::Raw(format!("{name} {why}").into()))));
    }
    let attributes = fom.attributes().iter().map(|member| compiler.id(member.data_type(edition))).collect();
    let parameters = fom.parameters().iter().map(|member| compiler.id(member.data_type(edition))).collect();
    all.append(&mut compiler.more);
    propagate::derive_properties(&mut all);
    Layouts { all, attributes, parameters }
}

impl Layout {
    fn new(name: Name, form: Form) -> Self {
        Self { name, form, boundary: 1 }
    }
}

struct Compiler<'a> {
    fom: &'a Fom,
    edition: Edition,
    declared: usize,
    /// Layouts that have no row in the model. They follow those that do.
    more: Vec<Layout>,
}

impl<'a> Compiler<'a> {
    fn add(&mut self, name: &str, form: Form) -> Id {
        self.more.push(Layout::new(name.into(), form));
        self.declared + self.more.len() - 1
    }

    fn id(&mut self, name: Option<&str>) -> Id {
        match name.map(|name| self.fom.data_types.position(name).ok_or(name)) {
            Some(Ok(id)) => id,
            Some(Err(name)) => self.add(name, Form::Raw(format!("no module defines {name}").into())),
            None => self.add("NA", Form::Raw("the FOM gives no data type".into())),
        }
    }

    fn resolve(&self, name: Option<&str>) -> Result<(Id, &'a DataType), WhyRaw> {
        let name = name.ok_or("lacks a data type")?;
        let found = self.fom.data_types.position(name).zip(self.fom.data_type(name, self.edition));
        found.ok_or_else(|| format!("uses {name}, which no module defines"))
    }

    /// Follows simple and reference types to the type that represents them.
    fn underlying(&self, name: Option<&str>) -> Result<&'a DataType, WhyRaw> {
        let mut data_type = self.resolve(name)?.1;
        for _ in 0..limits::NESTING {
            match &data_type.shape {
                Shape::Simple { representation } | Shape::Reference { representation } if !is_character(data_type) => {
                    data_type = self.resolve(representation.as_deref())?.1;
                }
                _ => return Ok(data_type),
            }
        }
        Err("is defined by itself".into())
    }

    /// The form of a type that is one number or character.
    fn scalar(&self, name: Option<&str>) -> Option<Form> {
        let data_type = self.underlying(name).ok()?;
        match &data_type.shape {
            Shape::Basic { size, endian } => basic(data_type, size.as_deref(), endian.as_deref()).ok(),
            _ if is_character(data_type) => Some(character(data_type)),
            _ => None,
        }
    }

    fn form(&mut self, data_type: &'a DataType) -> Result<Form, WhyRaw> {
        match &data_type.shape {
            _ if data_type.is_contradictory => Err("has two definitions".into()),
            Shape::Basic { size, endian } => basic(data_type, size.as_deref(), endian.as_deref()),
            _ if is_character(data_type) => Ok(character(data_type)),
            Shape::Simple { representation } | Shape::Reference { representation } => {
                let name = representation.as_deref();
                match self.scalar(name) {
                    Some(form) => Ok(form),
                    None => Ok(Form::Alias(self.resolve(Some(&self.underlying(name)?.name))?.0)),
                }
            }
            Shape::Enumerated { representation, enumerators } => {
                Ok(Form::Enumeration(enumeration(self.integer(representation.as_deref())?, enumerators)?.into()))
            }
            Shape::Array { element, cardinality, encoding } => {
                self.array(&data_type.name, element.as_deref(), cardinality.as_deref(), encoding.as_deref())
            }
            Shape::FixedRecord { encoding, fields } => match encoding {
                Some(encoding) if &**encoding != "HLAfixedRecord" => Err(unknown(encoding)),
                _ => self.record(fields),
            },
            Shape::VariantRecord { discriminant, discriminant_type, encoding, alternatives } => {
                let framings = [
                    ("HLAvariantRecord", Framing::Plain),
                    ("HLAextendableVariantRecord", Framing::Extendable),
                    ("RPRextendedVariantRecord", Framing::Rpr),
                ];
                let encoding = encoding.as_deref().unwrap_or(framings[0].0);
                let framing = framings.iter().find(|(name, _)| *name == encoding).ok_or_else(|| unknown(encoding))?;
                let name = discriminant.clone().unwrap_or_else(|| "discriminant".into());
                self.variant(name, discriminant_type.as_deref(), framing.1, alternatives)
            }
        }
    }

    fn integer(&self, name: Option<&str>) -> Result<Scalar, WhyRaw> {
        match self.scalar(name) {
            Some(Form::Integer(scalar) | Form::Character(scalar)) => Ok(scalar),
            _ => Err(format!("is represented by {}, which is no integer", name.unwrap_or("nothing"))),
        }
    }

    fn array(
        &mut self,
        name: &str,
        element: Option<&str>,
        cardinality: Option<&str>,
        encoding: Option<&str>,
    ) -> Result<Form, WhyRaw> {
        let is = |word| encoding == Some(word);
        if is("RPRpaddingTo32Array") || is("RPRpaddingTo64Array") {
            return Ok(Form::Padding(if is("RPRpaddingTo32Array") { 4 } else { 8 }));
        }
        let cardinality = cardinality.unwrap_or("Dynamic");
        let sizes: Option<Vec<_>> = cardinality.split(',').map(bounds).collect();
        let sizes = sizes.filter(|sizes| sizes.len() <= limits::NESTING);
        let sizes = sizes.ok_or_else(|| format!("has the cardinality {cardinality:?}"))?;
        let (mut allowed, mut id) = (sizes[0].clone(), self.resolve(element)?.0);
        let is_fixed = sizes.iter().all(|size| size.start() == size.end());
        let length = match encoding {
            _ if is_fixed && (is("HLAfixedArray") || encoding.is_none()) => Length::Fixed(*allowed.start()),
            _ if sizes.len() > 1 || is("HLAfixedArray") => return Err(format!("has no fixed size, but {cardinality}")),
            _ if is("RPRnullTerminatedArray") => Length::Terminated,
            _ if is("RPRlengthlessArray") && is_fixed => Length::Fixed(*allowed.start()),
            _ if is("RPRlengthlessArray") => Length::Unstated,
            Some(encoding) if !is("HLAvariableArray") => return Err(unknown(encoding)),
            _ => Length::Counted,
        };
        // Federates send empty arrays even where the FOM asks for one element or more.
        if !matches!(length, Length::Fixed(_)) && (is_fixed || *allowed.start() == 1) {
            allowed = 0..=*allowed.end();
        }
        let is_octet = self.underlying(element).is_ok_and(|element| &*element.name == "HLAoctet");
        let mut json_form = match (self.scalar(element), length) {
            (Some(Form::Character(unit) | Form::Integer(unit)), Length::Terminated) if unit.size == 1 => {
                JsonForm::Text(unit)
            }
            (_, Length::Terminated) => return Err("ends with a zero byte, but its elements are not bytes".into()),
            (Some(Form::Character(unit)), _) => JsonForm::Text(unit),
            (_, Length::Fixed(16)) if is_octet && sizes.len() == 1 && name.to_lowercase().contains("uuid") => {
                JsonForm::Uuid
            }
            (_, Length::Counted | Length::Unstated) if is_octet => JsonForm::Base64,
            _ => JsonForm::List,
        };
        // An array of several dimensions has the bytes of arrays within arrays.
        for size in sizes[1..].iter().rev() {
            let row = Array { element: id, length: Length::Fixed(*size.start()), allowed: size.clone(), json_form };
            (id, json_form) = (self.add(&format!("a row of {name}"), Form::Array(row)), JsonForm::List);
        }
        Ok(Form::Array(Array { element: id, length, allowed, json_form }))
    }

    fn record(&mut self, fields: &'a [Field]) -> Result<Form, WhyRaw> {
        let (mut parts, mut positions) = (Vec::new(), HashMap::default());
        for (position, field) in fields.iter().enumerate() {
            let note = field.source.node().notes().find_map(|note| note.get("semantics")?.strip_prefix(LENGTH_NOTE));
            let count =
                note.map(|text| self.formula(text, fields, &positions).ok_or_else(|| format!("has the length {text}")));
            if !(1..=limits::NAME_BYTES).contains(&field.name.len()) {
                return Err(format!("has a field whose name is missing or over {} bytes", limits::NAME_BYTES));
            }
            if positions.insert(&*field.name, position).is_some() {
                return Err(format!("has two fields named {}", field.name));
            }
            let layout = self.resolve(field.data_type.as_deref())?.0;
            let filler = field.name.get(..7).filter(|start| start.eq_ignore_ascii_case("padding"));
            let filler = filler.and_then(|_| self.filler_size(field.data_type.as_deref()));
            parts.push(Part { key: Key::new(field.name.clone()), layout, filler, count: count.transpose()? });
        }
        Ok(Form::Record(parts))
    }

    /// The size of an integer or a short fixed array of them.
    fn filler_size(&self, name: Option<&str>) -> Option<usize> {
        match &self.underlying(name).ok()?.shape {
            Shape::Array { element, cardinality, encoding } if encoding.as_deref() == Some("HLAfixedArray") => {
                let count: u8 = cardinality.as_deref()?.parse().ok()?;
                Some(usize::from(count) * self.integer(element.as_deref()).ok()?.size)
            }
            _ => Some(self.integer(name).ok()?.size),
        }
    }

    fn formula(&self, text: &str, fields: &[Field], earlier: &HashMap<&str, usize>) -> Option<Formula> {
        let factor = |word: &str| {
            word.trim().parse().ok().map(Factor::Number).or_else(|| {
                let position = *earlier.get(word.trim())?;
                Some(Factor::Field(position, self.integer(fields[position].data_type.as_deref()).ok()?))
            })
        };
        let terms = text.split('+').map(|term| term.split('*').map(factor).collect()).collect::<Option<_>>()?;
        Some(Formula { text: text.into(), terms })
    }

    fn variant(
        &mut self,
        name: Name,
        discriminant_type: Option<&str>,
        framing: Framing,
        declared: &[Alternative],
    ) -> Result<Form, WhyRaw> {
        let (scalar, enumerators) = match &self.underlying(discriminant_type)?.shape {
            Shape::Enumerated { representation, enumerators } => {
                (self.integer(representation.as_deref())?, &enumerators[..])
            }
            _ => (self.integer(discriminant_type)?, &[][..]),
        };
        let positions: HashMap<_, _> = enumerators.iter().enumerate().rev().map(|(at, e)| (&*e.name, at)).collect();
        let position = |name: &str| {
            positions
                .get(name)
                .copied()
                .ok_or_else(|| format!("has an alternative for {name}, which its discriminant lacks"))
        };
        let (mut alternatives, mut choices, mut other) = (Vec::new(), HashMap::default(), None);
        for alternative in declared {
            let choice = alternative.data_type.is_some().then_some(alternatives.len());
            if let Some(data_type) = &alternative.data_type {
                let key = alternative
                    .name
                    .clone()
                    .filter(|own| *own != name)
                    .unwrap_or_else(|| format!("{name}Value").into());
                alternatives.push(Part {
                    key: Key::new(key),
                    layout: self.id(Some(data_type)),
                    filler: None,
                    count: None,
                });
            }
            for item in &alternative.enumerators {
                let range = item.strip_prefix('[').and_then(|item| item.strip_suffix(']')?.split_once(".."));
                let numbers: Vec<_> = match (range, item.parse()) {
                    _ if &**item == "HLAother" && framing == Framing::Extendable => {
                        return Err("is extendable, and so may not have an alternative for HLAother".into());
                    }
                    _ if &**item == "HLAother" => {
                        other = choice;
                        continue;
                    }
                    (None, Ok(number)) if !positions.contains_key(&**item) => vec![number],
                    _ => {
                        let (first, last) = range.unwrap_or((item, item));
                        let chosen = enumerators.get(position(first)?..=position(last)?).filter(|run| !run.is_empty());
                        let chosen = chosen.ok_or_else(|| format!("has the backward range {item}"))?;
                        chosen.iter().flat_map(Enumerator::numbers).flatten().collect()
                    }
                };
                if numbers.into_iter().any(|n| choices.insert(scalar.bits(n), choice).is_some_and(|old| old != choice))
                {
                    return Err(format!("has two alternatives for {item}"));
                }
            }
        }
        let discriminant = Part { key: Key::new(name), layout: self.id(discriminant_type), filler: None, count: None };
        Ok(Form::Variant(Variant { discriminant, scalar, alternatives, choices, other, framing, boundary: 1 }.into()))
    }
}

fn unknown(encoding: &str) -> WhyRaw {
    format!("has the unknown encoding \"{encoding:.60}\"")
}

fn is_character(data_type: &DataType) -> bool {
    matches!(&*data_type.name, "HLAASCIIchar" | "HLAunicodeChar")
}

fn character(data_type: &DataType) -> Form {
    let size = if &*data_type.name == "HLAASCIIchar" { 1 } else { 2 };
    Form::Character(Scalar { size, little_endian: false, signed: false })
}

/// A FOM says only in prose what kind of number a representation is. The name is trusted first.
fn basic(data_type: &DataType, size: Option<&str>, endian: Option<&str>) -> Result<Form, WhyRaw> {
    let size = match size.and_then(|size| size.parse::<usize>().ok()) {
        Some(bits @ (8 | 16 | 32 | 64)) => bits / 8,
        _ => return Err("is not of 8, 16, 32 or 64 bits".into()),
    };
    let little_endian = match endian {
        Some("Little") => true,
        Some("Big") => false,
        _ if size == 1 => false,
        _ => return Err("has no byte order".into()),
    };
    let source = data_type.source.node();
    let texts = [Some(&*data_type.name), source.get("interpretation"), source.get("encoding")];
    let texts = texts.map(|text| text.unwrap_or_default().to_lowercase());
    let says = |words: &[&str]| words.iter().any(|word| texts.iter().any(|text| text.contains(word)));
    let scalar = |signed| Scalar { size, little_endian, signed };
    match () {
        () if says(&["fixed point", "fixed-point", "bcd", "coded decimal", "one's compl", "ones' compl"]) => None,
        () if says(&["float", "754"]) => (size >= 4).then(|| Form::Float(scalar(true))),
        () if says(&["unsigned", "uint", "[0,", "[0.."]) => Some(Form::Integer(scalar(false))),
        () if says(&["signed", "complement", "[-", "integer"]) => Some(Form::Integer(scalar(true))),
        () if says(&["octet", "byte"]) => Some(Form::Integer(scalar(false))),
        () => None,
    }
    .ok_or_else(|| "does not say that it is an integer or an IEEE 754 number".into())
}

fn enumeration(scalar: Scalar, enumerators: &[Enumerator]) -> Result<Enumeration, WhyRaw> {
    let truth = |name: &str| ["false", "true"].into_iter().find(|word| same_word(word, name.trim_start_matches("HLA")));
    let truths: HashSet<_> = enumerators.iter().take(3).map(|enumerator| truth(&enumerator.name)).collect();
    let is_boolean = enumerators.len() == 2 && truths.len() == 2 && !truths.contains(&None);
    // People write -1 for all ones in an octet, and 0xFFFFFFFF in a signed integer.
    let fits = *Scalar { signed: true, ..scalar }.range().start()..=*Scalar { signed: false, ..scalar }.range().end();
    let (mut names, mut by_name, mut by_bits) = (Vec::new(), HashMap::default(), HashMap::default());
    for enumerator in enumerators {
        let bits =
            enumerator.numbers().map(|number| number.filter(|number| fits.contains(number)).map(|n| scalar.bits(n)));
        let bits: Option<Vec<_>> = bits.collect();
        let bits = bits.ok_or_else(|| format!("gives {} the value {:?}", enumerator.name, enumerator.values))?;
        let word = truth(&enumerator.name).filter(|_| is_boolean);
        let name = Name::from(word.unwrap_or(&enumerator.name));
        // A later enumerator that repeats a name stays a number, so that it can be sent again.
        if !by_name.contains_key(&name) && (1..=limits::ENUMERATOR_BYTES).contains(&name.len()) {
            for &bits in &bits {
                by_bits.entry(bits).or_insert_with(|| word.map_or_else(|| quoted(&name).into(), Box::from));
            }
            by_name.insert(name.clone(), bits[0]);
            names.push(name);
        }
    }
    Ok(Enumeration { scalar, is_boolean, names, by_name, by_bits })
}

/// Reads `Dynamic`, `3` or `[1..8]`.
fn bounds(text: &str) -> Option<RangeInclusive<usize>> {
    const MOST: usize = i32::MAX as usize;
    let number = |text: &str| text.parse::<u64>().ok().map(|number| number.min(MOST as u64) as usize);
    match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')?.split_once("..")) {
        Some((least, most)) => Some(number(least)?..=number(most)?).filter(|range| !range.is_empty()),
        None if text == "Dynamic" => Some(0..=MOST),
        None => number(text).map(|count| count..=count),
    }
}
