//! Decodes bytes, and hands the parts of the value to a [`Sink`].

use wshla_api::{ExceptionKind, unicode};

use super::layout::{Array, Form, Framing, Id, JsonForm, Layout, Layouts, Length, Part, Scalar, Variant};
use super::number::{NumberType, Numbers};
use super::sink::raw_entry;
use super::{Codec, Sink, ValueError};
use crate::limits;

type Result<T = ()> = std::result::Result<T, ValueError>;

fn error(cause: String) -> ValueError {
    ValueError::new(ExceptionKind::CouldNotDecode, cause)
}

macro_rules! fail {
    ($($cause:tt)+) => { Err(error(format!($($cause)+))) };
}

pub(super) fn value(codec: Codec<'_>, bytes: &[u8], sink: &mut impl Sink) -> Result {
    let fuel = bytes.len().saturating_mul(limits::NESTING).saturating_add(limits::EMPTY_PARTS);
    let mut decoder = Decoder { layouts: codec.layouts, all: &codec.layouts.all, bytes, at: 0, sink, depth: 0, fuel };
    decoder.value(codec.id, None)?;
    decoder.finish(codec.id)
}

struct Decoder<'a, S> {
    layouts: &'a Layouts,
    all: &'a [Layout],
    /// The outermost value. Inside an alternative with a length prefix, it is cut off where that alternative ends.
    bytes: &'a [u8],
    at: usize,
    sink: &'a mut S,
    depth: usize,
    /// How many more parts may be visited. Parts that take no bytes could otherwise multiply without end.
    fuel: usize,
}

impl<'a, S: Sink> Decoder<'a, S> {
    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    /// Padding at the very end of the bytes may be missing.
    #[inline]
    fn align(&mut self, boundary: usize) {
        self.at = ((self.at + boundary - 1) & !(boundary - 1)).min(self.bytes.len());
    }

    #[inline]
    fn take(&mut self, count: usize, layout: &Layout) -> Result<&'a [u8]> {
        let Some(taken) = self.rest().get(..count) else {
            return fail!(
                "{} needs {count} bytes at offset {}, but there are {}",
                layout.name,
                self.at,
                self.rest().len()
            );
        };
        self.at += count;
        Ok(taken)
    }

    #[inline]
    fn bits(&mut self, scalar: Scalar, layout: &Layout) -> Result<u64> {
        self.take(scalar.size, layout).map(|bytes| scalar.read(bytes))
    }

    fn length(&mut self, layout: &Layout) -> Result<usize> {
        match self.bits(Scalar { size: 4, little_endian: false, signed: true }, layout)? as i32 {
            length @ 0.. => Ok(length as usize),
            length => fail!("{} has the negative length {length}", layout.name),
        }
    }

    /// Some encoders pad a value with zeros. Anything else means that the sender used another type, and so do zeros
    /// after a bare number, which may be of another width.
    fn finish(&mut self, id: Id) -> Result {
        let (rest, name) = (self.rest(), &self.all[id].name);
        let is_bare = || {
            matches!(
                self.layouts.form(id),
                Form::Integer(_) | Form::Float(_) | Form::Character(_) | Form::Enumeration(_)
            )
        };
        if !rest.is_empty() && (is_bare() || rest.iter().any(|&byte| byte != 0)) {
            return fail!("{name} ends at offset {}, but {} more bytes follow", self.at, rest.len());
        }
        self.at = self.bytes.len();
        Ok(())
    }

    fn value(&mut self, id: Id, count: Option<usize>) -> Result {
        let layout = &self.all[id];
        if self.depth >= limits::NESTING {
            return fail!("{} is nested more than {} deep", layout.name, limits::NESTING);
        }
        let Some(fuel) = self.fuel.checked_sub(1) else { return fail!("{} has too many empty parts", layout.name) };
        (self.fuel, self.depth) = (fuel, self.depth + 1);
        self.align(layout.boundary);
        match &layout.form {
            Form::Raw(_) => self.take(self.rest().len(), layout).map(|bytes| self.sink.raw(bytes))?,
            Form::Alias(other) => self.value(*other, count)?,
            Form::Integer(scalar) => {
                self.bits(*scalar, layout).map(|bits| self.sink.number(NumberType::integer(*scalar), bits))?
            }
            Form::Float(scalar) => {
                self.bits(*scalar, layout).map(|bits| self.sink.number(NumberType::float(*scalar), bits))?
            }
            Form::Character(unit) => text(self.take(unit.size, layout)?, *unit, layout, self.sink)?,
            Form::Enumeration(enumeration) => {
                let bits = self.bits(enumeration.scalar, layout)?;
                match enumeration.by_bits.get(&bits) {
                    Some(name) if enumeration.is_boolean || !S::IS_PACKED => self.sink.enumerator(name),
                    None if enumeration.is_boolean => {
                        return fail!("{bits} is neither true nor false in {}", layout.name);
                    }
                    _ => self.sink.number(NumberType::integer(enumeration.scalar), bits),
                }
            }
            Form::Array(array) => self.array(array, count, layout)?,
            Form::Padding(boundary) => {
                self.align(*boundary);
                self.sink.open(false);
                self.sink.close(false);
            }
            Form::Record(fields) => self.record(fields)?,
            Form::Variant(variant) => self.variant(variant, layout)?,
        }
        self.depth -= 1;
        Ok(())
    }

    fn array(&mut self, array: &Array, given: Option<usize>, layout: &Layout) -> Result {
        let count = match array.length {
            Length::Fixed(count) => Some(count),
            Length::Counted => Some(self.length(layout)?),
            Length::Terminated => match memchr::memchr(0, self.rest()) {
                None => return fail!("{} lacks its closing zero byte", layout.name),
                count => count,
            },
            Length::Unstated => given,
        };
        let size =
            |unit: usize| count.map_or(self.rest().len().next_multiple_of(unit), |count| count.saturating_mul(unit));
        let mut start = self.at;
        match array.json_form {
            JsonForm::List => {
                let count = self.list(array.element, count)?;
                return array.check(count, layout).map_err(error);
            }
            JsonForm::Base64 => self.take(size(1), layout).map(|bytes| self.sink.bytes(bytes))?,
            JsonForm::Uuid => {
                let uuid = uuid::Uuid::from_slice(self.take(16, layout)?).unwrap_or_default();
                self.sink.text(uuid.hyphenated().encode_lower(&mut uuid::Uuid::encode_buffer()));
            }
            JsonForm::Text(unit) => {
                let mut bytes = self.take(size(unit.size), layout)?;
                if let Length::Fixed(_) = array.length {
                    let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
                    bytes = &bytes[..used.next_multiple_of(unit.size)];
                } else if unit.size == 2 && array.length == Length::Counted {
                    bytes = unicode::without_mark(bytes);
                    start = self.at - bytes.len();
                }
                text(bytes, unit, layout, self.sink)?;
            }
        }
        let unit = if let JsonForm::Text(unit) = array.json_form { unit.size } else { 1 };
        array.check((self.at - start) / unit, layout).map_err(error)?;
        self.at += usize::from(array.length == Length::Terminated);
        Ok(())
    }

    /// Without a count, the elements go on to the end of the bytes. Returns their number.
    fn list(&mut self, element: Id, count: Option<usize>) -> Result<usize> {
        let boundary = self.all[element].boundary;
        if let Some(numbers) = self.layouts.number_type(element).and_then(|of| self.numbers(of, count)) {
            self.sink.numbers(numbers);
            return Ok(numbers.len());
        }
        self.sink.open(false);
        let mut done = 0;
        while done < count.unwrap_or(usize::MAX) {
            if count.is_none() && self.at.next_multiple_of(boundary) >= self.bytes.len() {
                break;
            }
            self.value(element, None).map_err(|error| error.at(done))?;
            self.sink.end_item();
            done += 1;
        }
        self.sink.close(false);
        Ok(done)
    }

    /// Fast path for a list of numbers. It takes nothing if there are none, or if the bytes end too early.
    #[inline]
    fn numbers(&mut self, of: NumberType, count: Option<usize>) -> Option<Numbers<'a>> {
        let start = self.at.next_multiple_of(of.size());
        let rest = self.bytes.get(start..)?;
        let size = count.map_or(rest.len().next_multiple_of(of.size()), |count| count.saturating_mul(of.size()));
        let bytes = rest.get(..size).filter(|bytes| !bytes.is_empty())?;
        self.at = start + size;
        Some(Numbers { of, bytes })
    }

    #[inline]
    fn part(&mut self, part: &Part, count: Option<usize>) -> Result {
        self.sink.key(&part.key.name, &part.key.json);
        self.value(part.layout, count).map_err(|error| error.within(&part.key.name))?;
        self.sink.end_item();
        Ok(())
    }

    fn record(&mut self, fields: &[Part]) -> Result {
        let mut starts = smallvec::SmallVec::<[usize; 16]>::new();
        self.sink.open(true);
        for field in fields {
            let layout = &self.all[field.layout];
            self.align(layout.boundary);
            starts.push(self.at);
            match (&layout.form, field.filler.and_then(|size| self.rest().get(..size))) {
                (Form::Padding(boundary), _) => self.align(*boundary),
                (_, Some(filler)) if S::IS_PACKED || filler.iter().all(|&byte| byte == 0) => self.at += filler.len(),
                _ => self.part(field, field.count.as_ref().map(|count| count.evaluate(self.bytes, &starts)))?,
            }
        }
        self.sink.close(true);
        Ok(())
    }

    fn variant(&mut self, variant: &Variant, layout: &Layout) -> Result {
        let start = self.at;
        self.sink.open(true);
        self.part(&variant.discriminant, None)?;
        let choice = variant.choice(variant.scalar.read(&self.bytes[start..self.at]));
        match (variant.framing, choice) {
            (Framing::Plain, None) => {}
            (Framing::Plain, Some(alternative)) => {
                self.align(variant.boundary);
                self.part(alternative, None)?;
            }
            (framing, _) => self.framed(framing, choice, layout)?,
        }
        self.sink.close(true);
        Ok(())
    }

    fn framed(&mut self, framing: Framing, choice: Option<&Part>, layout: &Layout) -> Result {
        let (before, after) = framing.boundaries(choice.map(|part| &self.all[part.layout]));
        self.align(before);
        let length = self.length(layout)?;
        self.align(after);
        let (start, whole) = (self.at, self.bytes);
        let content = self.take(length, layout)?;
        if let Some(alternative) = choice {
            (self.bytes, self.at) = (&whole[..self.at], start);
            let (before, depth) = (self.sink.mark(), self.depth);
            match self.part(alternative, None) {
                // A sender that lacks the alternative gives it no bytes.
                Err(_) if length == 0 => {
                    self.sink.undo(before);
                    self.depth = depth;
                    raw_entry(self.sink, content);
                }
                result => result?,
            }
            self.finish(alternative.layout).map_err(|error| error.within(&alternative.key.name))?;
            self.bytes = whole;
        } else if length > 0 {
            raw_entry(self.sink, content);
        }
        Ok(())
    }
}

fn text(bytes: &[u8], unit: Scalar, layout: &Layout, sink: &mut impl Sink) -> Result {
    if unit.size == 1 {
        // Other RTIs' encoders write HLAASCIIchar as Latin-1, of which ASCII is the lower half.
        sink.text(&encoding_rs::mem::decode_latin1(bytes));
    } else {
        let Some(text) = encoding_rs::UTF_16BE.decode_without_bom_handling_and_without_replacement(bytes) else {
            return fail!("{} holds half of a UTF-16 surrogate pair", layout.name);
        };
        sink.text(&text);
    }
    Ok(())
}
