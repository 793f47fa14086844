//! JSON text to bytes.
//!
//! Numbers are read from their own digits, never by way of a double, so 64-bit integers and 32-bit floats are exact.

use std::fmt;

use base64::Engine;
use encoding_rs::mem::{encode_latin1_lossy, is_str_latin1};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use smallvec::SmallVec;
use wshla_api::ExceptionKind;

use super::layout::{Array, Enumeration, Form, Framing, Id, JsonForm, Layout, Layouts, Length, Part, Scalar, Variant};
use super::reader::{Entry, Reader, duplicate_key, string};
use super::{BASE64, Codec, RAW, SAFE_INTEGER, ValueError};
use crate::limits;
use crate::suggest::did_you_mean;

pub(super) type Result<T = ()> = std::result::Result<T, ValueError>;

pub(super) fn error(cause: String) -> ValueError {
    ValueError::new(ExceptionKind::CouldNotEncode, cause)
}

#[cold]
pub(super) fn expected(layout: &Layout, what: impl fmt::Display, found: &str) -> ValueError {
    let cut = if found.chars().nth(40).is_some() { "..." } else { "" };
    error(format!("expected {} ({what}), found {found:.40}{cut}", layout.name))
}

pub(super) fn value(codec: Codec<'_>, json: &str, blobs: Option<&[&[u8]]>, out: &mut Vec<u8>) -> Result {
    // A raw value has only the keys `$base64` and `$error`, so its first key starts with `$`.
    let may_be_raw = json.trim_start().strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with("\"$"));
    if let Some(raw) = may_be_raw.then(|| Raw::parse(json)).flatten() {
        return base64(raw.bytes.get(), codec.layout(), out);
    }
    let mut encoder = Encoder {
        layouts: codec.layouts,
        all: &codec.layouts.all,
        json: Reader::new(json),
        blobs,
        origin: out.len(),
        out,
        depth: 0,
    };
    encoder.value(codec.id)?;
    encoder.json.finish()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Raw<'a> {
    #[serde(rename = "$base64", borrow)]
    bytes: &'a RawValue,
    #[serde(rename = "$error")]
    _reason: Option<IgnoredAny>,
}

impl<'a> Raw<'a> {
    fn parse(json: &'a str) -> Option<Self> {
        json.trim_start().starts_with('{').then(|| serde_json::from_str(json).ok())?
    }
}

struct Encoder<'a> {
    layouts: &'a Layouts,
    all: &'a [Layout],
    json: Reader<'a>,
    /// The bytes that the text refers to, if it does not hold them as base64.
    blobs: Option<&'a [&'a [u8]]>,
    out: &'a mut Vec<u8>,
    /// Where the outermost value starts in `out`.
    origin: usize,
    depth: usize,
}

impl<'a> Encoder<'a> {
    #[inline]
    fn align(&mut self, boundary: usize) {
        let padding = self.origin.wrapping_sub(self.out.len()) & (boundary - 1);
        if padding > 0 {
            self.out.resize(self.out.len() + padding, 0);
        }
    }

    #[inline]
    fn check_room(&self, more: usize) -> Result {
        if (self.out.len() - self.origin).saturating_add(more) > limits::VALUE_BYTES {
            return Err(error(format!("the value takes more than {} MiB", limits::VALUE_BYTES >> 20)));
        }
        Ok(())
    }

    #[inline]
    fn zeros(&mut self, count: usize) -> Result {
        self.check_room(count).map(|()| self.out.resize(self.out.len() + count, 0))
    }

    /// Fills in the four bytes that were left for a count or a length.
    fn fill(&mut self, at: usize, length: usize) {
        self.out[at..at + 4].copy_from_slice(&(length as u32).to_be_bytes());
    }

    /// Returns the number of elements if the value is an array.
    fn value(&mut self, id: Id) -> Result<Option<usize>> {
        let layout = &self.all[id];
        if self.depth >= limits::NESTING {
            return Err(error(format!("{} is nested more than {} deep", layout.name, limits::NESTING)));
        }
        self.depth += 1;
        self.align(layout.boundary);
        let mut count = None;
        match &layout.form {
            Form::Raw(_) if self.blobs.is_some() => self.json.token().and_then(|json| self.bytes(json, layout))?,
            Form::Raw(why) => {
                let json = self.json.token()?;
                let form = || expected(layout, format_args!("{{\"{RAW}\": \"...\"}}, because {why}"), json);
                base64(Raw::parse(json).ok_or_else(form)?.bytes.get(), layout, self.out)?;
            }
            Form::Alias(other) => count = self.value(*other)?,
            Form::Integer(scalar) => {
                let json = self.json.token()?;
                let form = || {
                    let (least, most) = scalar.range().into_inner();
                    expected(layout, format_args!("an integer from {least} to {most}"), json)
                };
                scalar.write(integer(json, *scalar).ok_or_else(form)?, self.out);
            }
            Form::Float(scalar) => {
                let json = self.json.token()?;
                let form = || expected(layout, format_args!("a {}-bit floating-point number", 8 * scalar.size), json);
                scalar.write(float(json, scalar.size).ok_or_else(form)?, self.out);
            }
            Form::Character(unit) => {
                let json = self.json.token()?;
                if self.text(json, *unit, layout)? != 1 {
                    return Err(expected(layout, "one character", json));
                }
            }
            Form::Enumeration(enumeration) => {
                enumeration.scalar.write(enumerator(self.json.token()?, enumeration, layout)?, self.out)
            }
            Form::Array(array) => count = Some(self.array(array, layout)?),
            Form::Padding(_) if self.json.first_element(layout)? => {
                return Err(error(format!("expected {} ([]), found elements", layout.name)));
            }
            Form::Padding(boundary) => self.align(*boundary),
            Form::Record(fields) => self.record(fields, layout)?,
            Form::Variant(variant) => self.variant(variant, layout)?,
        }
        self.depth -= 1;
        self.check_room(0).map(|()| count)
    }

    fn bytes(&mut self, json: &str, layout: &Layout) -> Result {
        let Some(blobs) = self.blobs else { return base64(json, layout, self.out) };
        let index = || json.strip_prefix(r#"{"<bytes>":"#)?.strip_suffix('}')?.parse::<usize>().ok();
        let blob = index().and_then(|index| blobs.get(index)).ok_or_else(|| expected(layout, "bytes", json))?;
        self.check_room(blob.len()).map(|()| self.out.extend_from_slice(blob))
    }

    /// Returns the number of code units.
    fn text(&mut self, json: &str, unit: Scalar, layout: &Layout) -> Result<usize> {
        let start = self.out.len();
        match string(json) {
            None => return Err(expected(layout, "a string", json)),
            Some(text) if unit.size == 2 => {
                text.encode_utf16().for_each(|unit| self.out.extend_from_slice(&unit.to_be_bytes()));
            }
            Some(text) if text.is_ascii() => self.out.extend_from_slice(text.as_bytes()),
            Some(text) => latin_1(&text, self.out).ok_or_else(|| expected(layout, "ASCII or Latin-1 text", json))?,
        }
        Ok((self.out.len() - start) / unit.size)
    }

    fn array(&mut self, array: &Array, layout: &Layout) -> Result<usize> {
        let start = self.out.len();
        self.zeros(if array.length == Length::Counted { 4 } else { 0 })?;
        let json_form = match (array.json_form, &self.all[array.element].form, array.length) {
            // Markings and call signs are declared as fixed arrays of octets.
            (JsonForm::List, Form::Integer(unit), Length::Fixed(1..)) if unit.size == 1 && self.json.is_at_string() => {
                JsonForm::Text(*unit)
            }
            (JsonForm::List, Form::Integer(unit), _)
                if unit.size == 1 && self.blobs.is_some() && self.json.is_at_object() =>
            {
                JsonForm::Base64
            }
            (json_form, ..) => json_form,
        };
        let json = if matches!(json_form, JsonForm::List) { "" } else { self.json.token()? };
        let count = match json_form {
            JsonForm::List => self.list(array, layout)?,
            JsonForm::Base64 => {
                let start = self.out.len();
                self.bytes(json, layout).map(|()| self.out.len() - start)?
            }
            JsonForm::Uuid => {
                let uuid = string(json).and_then(|text| uuid::Uuid::try_parse(&text).ok());
                self.out.extend(uuid.ok_or_else(|| expected(layout, "a UUID as a string", json))?.as_bytes());
                16
            }
            JsonForm::Text(unit) => match (self.text(json, unit, layout)?, array.length) {
                (count, Length::Fixed(room)) if count < room => {
                    self.zeros((room - count) * unit.size).map(|()| room)?
                }
                (_, Length::Terminated) if self.out[start..].contains(&0) => {
                    return Err(expected(layout, "text without a zero character", json));
                }
                (count, _) => count,
            },
        };
        array.check(count, layout).map_err(error)?;
        match array.length {
            Length::Counted => self.fill(start, count),
            Length::Terminated => self.out.push(0),
            Length::Fixed(_) | Length::Unstated => {}
        }
        Ok(count)
    }

    fn list(&mut self, array: &Array, layout: &Layout) -> Result<usize> {
        if let Form::Integer(scalar) = *self.layouts.form(array.element)
            && let Some(count) = self.plain_integers(scalar, array)
        {
            return Ok(count);
        }
        let (mut count, mut more) = (0, self.json.first_element(layout)?);
        while more {
            self.value(array.element).map_err(|error| error.at(count))?;
            (count, more) = (count + 1, self.json.next_element()?);
        }
        Ok(count)
    }

    /// Fast path for a list of integers that are all plain digits and in range. For any other list it consumes nothing.
    fn plain_integers(&mut self, scalar: Scalar, array: &Array) -> Option<usize> {
        let (start, range, boundary) = (self.out.len(), scalar.range(), self.all[array.element].boundary);
        let (least, most) = (*range.start() as i64, (*range.end()).min(i64::MAX.into()) as i64);
        let (out, origin) = (&mut *self.out, self.origin);
        let count = self.json.integers(|number| {
            if origin.wrapping_sub(out.len()) & (boundary - 1) > 0 {
                out.resize(origin + (out.len() - origin).next_multiple_of(boundary), 0);
            }
            scalar.write(scalar.bits(number.into()), out);
            (least..=most).contains(&number) && out.len() - origin <= limits::VALUE_BYTES
        });
        count.or_else(|| {
            self.out.truncate(start);
            None
        })
    }

    #[inline]
    fn part(&mut self, part: &Part, entry: Entry<'a>) -> Result<Option<usize>> {
        match entry {
            Entry::Next => self.value(part.layout),
            Entry::Skipped(json) => {
                let outer = std::mem::replace(&mut self.json, Reader::new(json));
                let result = self.value(part.layout);
                self.json = outer;
                result
            }
        }
        .map_err(|error| error.within(&part.key.name))
    }

    #[cold]
    fn missing(&self, part: &Part) -> ValueError {
        error(format!("expected {}, found nothing", self.all[part.layout].name)).within(&part.key.name)
    }

    fn record(&mut self, fields: &'a [Part], layout: &'a Layout) -> Result {
        let all = self.all;
        let shown = fields.iter().filter(move |field| !matches!(all[field.layout].form, Form::Padding(_)));
        let mut object = self.json.object(layout, shown.map(|field| &*field.key.name))?;
        let (mut starts, mut counts) = (SmallVec::<[usize; 16]>::new(), Vec::new());
        for field in fields {
            self.align(all[field.layout].boundary);
            starts.push(self.out.len());
            match (&all[field.layout].form, field.filler) {
                (Form::Padding(boundary), _) => self.align(*boundary),
                // A filler field is nearly always left out, and searching for it would scan all the later fields. Write
                // zeros now, and overwrite them below if it was given.
                (_, Some(size)) => self.zeros(size)?,
                _ => {
                    let entry = object.find(&mut self.json, &field.key.name)?.ok_or_else(|| self.missing(field))?;
                    if let (Some(count), Some(formula)) = (self.part(field, entry)?, &field.count) {
                        counts.push((field, formula, count));
                    }
                }
            }
        }
        if object.leftover(&mut self.json)?.is_some() {
            for (field, &start) in fields.iter().zip(&starts) {
                if let Some(size) = field.filler
                    && let Some(entry) = object.find(&mut self.json, &field.key.name)?
                {
                    let end = self.out.len();
                    self.part(field, entry)?;
                    let written = self.out.len() - size;
                    self.out.copy_within(written.., start);
                    self.out.truncate(end);
                }
            }
            object.leftover(&mut self.json)?.map_or(Ok(()), |key| Err(duplicate_key(key)))?;
        }
        for (field, formula, count) in counts {
            let wanted = formula.evaluate(self.out, &starts);
            if wanted != count {
                let cause = format!("expected {wanted} elements ({}), found {count}", formula.text);
                return Err(error(cause).within(&field.key.name));
            }
        }
        Ok(())
    }

    fn variant(&mut self, variant: &'a Variant, layout: &'a Layout) -> Result {
        let (discriminant, start, is_plain) =
            (&variant.discriminant, self.out.len(), variant.framing == Framing::Plain);
        let keys = [discriminant].into_iter().chain(&variant.alternatives).map(|part| &*part.key.name);
        let mut object = self.json.object(layout, keys.chain((!is_plain).then_some(RAW)))?;
        let selector = object.find(&mut self.json, &discriminant.key.name)?;
        self.part(discriminant, selector.ok_or_else(|| self.missing(discriminant))?)?;
        let choice = variant.choice(variant.scalar.read(&self.out[start..]));
        let wanted = choice.map_or(RAW, |alternative| &alternative.key.name);
        let content = object.find(&mut self.json, wanted)?;
        match choice.zip(content) {
            _ if !is_plain => self.framed(variant.framing, choice, content, layout)?,
            Some((alternative, entry)) => {
                self.align(variant.boundary);
                self.part(alternative, entry)?;
            }
            None => {}
        }
        let mut is_given = content.is_some();
        if !is_given
            && !is_plain
            && let Some(Entry::Skipped(json)) = object.find(&mut self.json, RAW)?
        {
            // Empty raw bytes mean that the sender lacks the alternative. Other raw bytes cannot replace a known one.
            let end = self.out.len();
            self.bytes(json, layout)?;
            is_given = self.out.len() == end;
        }
        match (object.leftover(&mut self.json)?, choice) {
            (Some(key), _) if key == wanted || key == &*discriminant.key.name => Err(duplicate_key(key)),
            (Some(key), _) => {
                let selected = choice.map_or("no alternative", |_| wanted);
                Err(error(format!("this {} selects {selected}, but {key:?} is given", discriminant.key.name)))
            }
            (None, Some(alternative)) if !is_given => Err(self.missing(alternative)),
            (None, _) => Ok(()),
        }
    }

    /// Writes a length prefix and the alternative.
    fn framed(
        &mut self,
        framing: Framing,
        choice: Option<&Part>,
        content: Option<Entry<'a>>,
        layout: &Layout,
    ) -> Result {
        let (before, after) = framing.boundaries(choice.map(|part| &self.all[part.layout]));
        self.align(before);
        let length_at = self.out.len();
        self.zeros(4)?;
        self.align(after);
        let start = self.out.len();
        match (choice, content) {
            (Some(alternative), Some(entry)) => self.part(alternative, entry).map(drop)?,
            (None, Some(Entry::Next)) => self.json.token().and_then(|json| self.bytes(json, layout))?,
            (None, Some(Entry::Skipped(json))) => self.bytes(json, layout)?,
            (_, None) => {}
        }
        self.fill(length_at, self.out.len() - start);
        Ok(())
    }
}

#[cold]
fn latin_1(text: &str, out: &mut Vec<u8>) -> Option<()> {
    is_str_latin1(text).then(|| out.extend_from_slice(&encode_latin1_lossy(text)))
}

fn base64(json: &str, layout: &Layout, out: &mut Vec<u8>) -> Result {
    let decoded = string(json).and_then(|text| BASE64.decode_vec(&*text, out).ok());
    decoded.ok_or_else(|| expected(layout, "bytes as a base64 string", json))
}

/// Takes digits, in a string or not, or a number such as `3.0` or `1e3` that a double holds exactly.
fn integer(json: &str, scalar: Scalar) -> Option<u64> {
    let whole = |number: &f64| number.fract() == 0.0 && number.abs() <= SAFE_INTEGER as f64;
    let number = match json.parse::<i64>() {
        Ok(number) => number.into(),
        Err(_) if json.starts_with('"') => string(json).filter(|_| scalar.size == 8)?.parse().ok()?,
        Err(_) => json.parse().ok().or_else(|| json.parse().ok().filter(whole).map(|number: f64| number as i128))?,
    };
    scalar.range().contains(&number).then(|| scalar.bits(number))
}

fn float(json: &str, size: usize) -> Option<u64> {
    let word = string(json).filter(|word| matches!(&**word, "NaN" | "Infinity" | "-Infinity"));
    let text = word.as_deref().unwrap_or(json);
    // A number too large for the type would silently become an infinity.
    if size == 4 {
        text.parse()
            .ok()
            .filter(|number: &f32| number.is_finite() || word.is_some())
            .map(|number| number.to_bits().into())
    } else {
        text.parse().ok().filter(|number: &f64| number.is_finite() || word.is_some()).map(f64::to_bits)
    }
}

fn enumerator(json: &str, enumeration: &Enumeration, layout: &Layout) -> Result<u64> {
    if enumeration.is_boolean {
        return enumeration.by_name.get(json).copied().ok_or_else(|| expected(layout, "true or false", json));
    }
    let name = string(json);
    let named = name.as_deref().and_then(|name| enumeration.by_name.get(name).copied());
    named.or_else(|| integer(json, enumeration.scalar)).ok_or_else(|| {
        let names = enumeration.names.iter().map(|name| &**name);
        let more = if names.len() > 5 { ", ..." } else { "" };
        let some = names.clone().take(5).collect::<Vec<_>>().join(", ");
        let mut error = expected(layout, format_args!("one of {some}{more}"), json);
        error.0.2 += &name.map(|name| did_you_mean(&name, names)).unwrap_or_default();
        error
    })
}
