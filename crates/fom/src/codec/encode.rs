//! Walks a layout and a [`Source`], and writes bytes.

use base64::Engine;
use encoding_rs::mem::{encode_latin1_lossy, is_str_latin1};
use smallvec::SmallVec;

use super::layout::{Array, Enumeration, Form, Framing, Id, JsonForm, Layout, Layouts, Length, Part, Scalar, Variant};
use super::source::{Entry, Record, Result, Source, Token, duplicate_key, error, expected};
use super::{BASE64, ByteStrings, Codec, RAW, ValueError};
use crate::limits;
use crate::suggest::did_you_mean;

/// `finish` checks what is left of the source.
#[inline]
pub(super) fn value<'a, S: Source<'a>>(
    codec: Codec<'a>,
    value: S::Token,
    byte_strings: ByteStrings,
    out: &'a mut Vec<u8>,
    finish: impl FnOnce(&mut S) -> Result,
) -> Result {
    if let Some(text) = value.base64() {
        return base64(text, codec.layout(), out);
    }
    let (layouts, source, origin) = (codec.layouts, S::new(value), out.len());
    let mut encoder = Encoder { layouts, all: &layouts.all, source, byte_strings, origin, out, depth: 0 };
    encoder.value(codec.id)?;
    finish(&mut encoder.source)
}

struct Encoder<'a, S> {
    layouts: &'a Layouts,
    all: &'a [Layout],
    source: S,
    byte_strings: ByteStrings,
    out: &'a mut Vec<u8>,
    /// Where the outermost value starts in `out`.
    origin: usize,
    depth: usize,
}

impl<'a, S: Source<'a>> Encoder<'a, S> {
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
            Form::Raw(_) if self.byte_strings == ByteStrings::Bytes => {
                self.source.token().and_then(|token| self.bytes(token, layout))?
            }
            Form::Raw(why) => {
                let token = self.source.token()?;
                let form = || expected(layout, format_args!("{{\"{RAW}\": \"...\"}}, because {why}"), token);
                base64(token.base64().ok_or_else(form)?, layout, self.out)?;
            }
            Form::Alias(other) => count = self.value(*other)?,
            Form::Integer(scalar) => {
                let token = self.source.token()?;
                let form = || {
                    let (least, most) = scalar.range().into_inner();
                    expected(layout, format_args!("an integer from {least} to {most}"), token)
                };
                scalar.write(token.integer(*scalar).ok_or_else(form)?, self.out);
            }
            Form::Float(scalar) => {
                let token = self.source.token()?;
                let form = || expected(layout, format_args!("a {}-bit floating-point number", 8 * scalar.size), token);
                scalar.write(token.float(scalar.size).ok_or_else(form)?, self.out);
            }
            Form::Character(unit) => {
                let token = self.source.token()?;
                if self.text(token, *unit, layout)? != 1 {
                    return Err(expected(layout, "one character", token));
                }
            }
            Form::Enumeration(enumeration) => {
                enumeration.scalar.write(enumerator(self.source.token()?, enumeration, layout)?, self.out)
            }
            Form::Array(array) => count = Some(self.array(array, layout)?),
            Form::Padding(boundary) => {
                let mut elements = self.source.elements(layout)?;
                if self.source.next_element(&mut elements)? {
                    return Err(error(format!("expected {} ([]), found elements", layout.name)));
                }
                self.align(*boundary);
            }
            Form::Record(fields) => self.record(fields, layout)?,
            Form::Variant(variant) => self.variant(variant, layout)?,
        }
        self.depth -= 1;
        self.check_room(0).map(|()| count)
    }

    fn bytes(&mut self, token: S::Token, layout: &Layout) -> Result {
        if self.byte_strings == ByteStrings::Base64 {
            return base64(token, layout, self.out);
        }
        let bytes = token.bytes().ok_or_else(|| expected(layout, "bytes", token))?;
        self.check_room(bytes.len()).map(|()| self.out.extend_from_slice(bytes))
    }

    /// Returns the number of code units.
    fn text(&mut self, token: S::Token, unit: Scalar, layout: &Layout) -> Result<usize> {
        let start = self.out.len();
        match token.text() {
            None => return Err(expected(layout, "a string", token)),
            Some(text) if unit.size == 2 => {
                text.encode_utf16().for_each(|unit| self.out.extend_from_slice(&unit.to_be_bytes()));
            }
            Some(text) if text.is_ascii() => self.out.extend_from_slice(text.as_bytes()),
            Some(text) => latin_1(&text, self.out).ok_or_else(|| expected(layout, "ASCII or Latin-1 text", token))?,
        }
        Ok((self.out.len() - start) / unit.size)
    }

    fn array(&mut self, array: &Array, layout: &Layout) -> Result<usize> {
        let start = self.out.len();
        self.zeros(if array.length == Length::Counted { 4 } else { 0 })?;
        let json_form = match (array.json_form, &self.all[array.element].form, array.length) {
            // Markings and call signs are declared as fixed arrays of octets.
            (JsonForm::List, Form::Integer(unit), Length::Fixed(1..)) if unit.size == 1 && self.source.is_at_text() => {
                JsonForm::Text(*unit)
            }
            (JsonForm::List, Form::Integer(unit), _) if unit.size == 1 && self.source.is_at_bytes() => JsonForm::Base64,
            (json_form, ..) => json_form,
        };
        let count = match json_form {
            JsonForm::List => self.list(array, layout)?,
            JsonForm::Base64 => {
                let (token, start) = (self.source.token()?, self.out.len());
                self.bytes(token, layout).map(|()| self.out.len() - start)?
            }
            JsonForm::Uuid => {
                let token = self.source.token()?;
                let uuid = token.text().and_then(|text| uuid::Uuid::try_parse(&text).ok());
                self.out.extend(uuid.ok_or_else(|| expected(layout, "a UUID as a string", token))?.as_bytes());
                16
            }
            JsonForm::Text(unit) => {
                let token = self.source.token()?;
                match (self.text(token, unit, layout)?, array.length) {
                    (count, Length::Fixed(room)) if count < room => {
                        self.zeros((room - count) * unit.size).map(|()| room)?
                    }
                    (_, Length::Terminated) if self.out[start..].contains(&0) => {
                        return Err(expected(layout, "text without a zero character", token));
                    }
                    (count, _) => count,
                }
            }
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
        if let Some(of) = self.layouts.number_type(array.element) {
            let start = self.out.len();
            self.align(of.size());
            let room = limits::VALUE_BYTES.saturating_sub(self.out.len() - self.origin);
            match self.source.write_numbers(of, room, self.out) {
                Some(count) => return Ok(count),
                None => self.out.truncate(start),
            }
        }
        let (mut count, mut elements) = (0, self.source.elements(layout)?);
        while self.source.next_element(&mut elements)? {
            self.value(array.element).map_err(|error| error.at(count))?;
            count += 1;
        }
        Ok(count)
    }

    #[inline]
    fn part(&mut self, part: &Part, entry: Entry<S::Token>) -> Result<Option<usize>> {
        match entry {
            Entry::Next => self.value(part.layout),
            Entry::Skipped(token) => {
                let outer = std::mem::replace(&mut self.source, S::new(token));
                let result = self.value(part.layout);
                self.source = outer;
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
        let keys = shown.clone().map(|field| &*field.key.name);
        let mut record = match self.source.positional() {
            None => Record::new(&mut self.source, layout, keys)?,
            Some(values) => {
                let names = shown.filter(|field| field.filler.is_none()).map(|field| &*field.key.name);
                if names.clone().count() != values.len() {
                    let (names, count) = (Vec::from_iter(names).join(", "), values.len());
                    return Err(expected(layout, format_args!("the fields {names}"), format_args!("{count} numbers")));
                }
                Record::of(names.zip(values), layout, keys)
            }
        };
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
                    let entry = record.find(&mut self.source, &field.key.name)?.ok_or_else(|| self.missing(field))?;
                    if let (Some(count), Some(formula)) = (self.part(field, entry)?, &field.count) {
                        counts.push((field, formula, count));
                    }
                }
            }
        }
        if record.leftover(&mut self.source)?.is_some() {
            for (field, &start) in fields.iter().zip(&starts) {
                if let Some(size) = field.filler
                    && let Some(entry) = record.find(&mut self.source, &field.key.name)?
                {
                    let end = self.out.len();
                    self.part(field, entry)?;
                    let written = self.out.len() - size;
                    self.out.copy_within(written.., start);
                    self.out.truncate(end);
                }
            }
            record.leftover(&mut self.source)?.map_or(Ok(()), |key| Err(duplicate_key(key)))?;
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
        let mut record = Record::new(&mut self.source, layout, keys.chain((!is_plain).then_some(RAW)))?;
        let selector = record.find(&mut self.source, &discriminant.key.name)?;
        self.part(discriminant, selector.ok_or_else(|| self.missing(discriminant))?)?;
        let choice = variant.choice(variant.scalar.read(&self.out[start..]));
        let wanted = choice.map_or(RAW, |alternative| &alternative.key.name);
        let content = record.find(&mut self.source, wanted)?;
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
            && let Some(Entry::Skipped(token)) = record.find(&mut self.source, RAW)?
        {
            // Empty raw bytes mean that the sender lacks the alternative. Other raw bytes cannot replace a known one.
            let end = self.out.len();
            self.bytes(token, layout)?;
            is_given = self.out.len() == end;
        }
        match (record.leftover(&mut self.source)?, choice) {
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
        content: Option<Entry<S::Token>>,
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
            (None, Some(Entry::Next)) => self.source.token().and_then(|token| self.bytes(token, layout))?,
            (None, Some(Entry::Skipped(token))) => self.bytes(token, layout)?,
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

fn base64<'a>(token: impl Token<'a>, layout: &Layout, out: &mut Vec<u8>) -> Result {
    let decoded = token.text().and_then(|text| BASE64.decode_vec(&*text, out).ok());
    decoded.ok_or_else(|| expected(layout, "bytes as a base64 string", token))
}

fn enumerator<'a>(token: impl Token<'a>, enumeration: &Enumeration, layout: &Layout) -> Result<u64> {
    if enumeration.is_boolean {
        let name = token.boolean().map(|truth| if truth { "true" } else { "false" });
        return name
            .and_then(|name| enumeration.by_name.get(name).copied())
            .ok_or_else(|| expected(layout, "true or false", token));
    }
    let name = token.text();
    let named = name.as_deref().and_then(|name| enumeration.by_name.get(name).copied());
    named.or_else(|| token.integer(enumeration.scalar)).ok_or_else(|| {
        let names = enumeration.names.iter().map(|name| &**name);
        let more = if names.len() > 5 { ", ..." } else { "" };
        let some = names.clone().take(5).collect::<Vec<_>>().join(", ");
        let mut error = expected(layout, format_args!("one of {some}{more}"), token);
        error.0.2 += &name.map(|name| did_you_mean(&name, names)).unwrap_or_default();
        error
    })
}
