//! Where decoded values go: into JSON text, into a [`ValueTree`], or into another language's own values.

use base64::Engine;
use lexical_write_integer::{FormattedSize, ToLexical};
use serde::Serialize;

use super::number::{NumberKind, NumberType, Numbers, float_word};
use super::source::Token;
use super::value::{Container, Value, ValueTree};
use super::{BASE64, RAW, REASON, SAFE_INTEGER, to_base64};

/// Takes the parts of a value in order. An element or a field is followed by [`Self::end_item`].
pub trait Sink {
    /// It takes an enumerator as a number, unless that is a boolean, and takes no padding fields.
    const IS_PACKED: bool = false;

    fn integer(&mut self, number: i128);
    fn single(&mut self, number: f32);
    fn double(&mut self, number: f64);
    fn text(&mut self, text: &str);
    /// An enumerator, as JSON text: `true`, `false` or its name in quotes.
    fn enumerator(&mut self, json: &str);
    /// An array of octets.
    fn bytes(&mut self, bytes: &[u8]);
    /// Bytes of a type that is not understood.
    fn raw(&mut self, bytes: &[u8]);
    fn open(&mut self, is_record: bool);
    /// The name of the field that follows, and the same as `"name":`.
    fn key(&mut self, name: &str, json: &str);
    fn end_item(&mut self);
    fn close(&mut self, is_record: bool);
    /// A position between two fields, to which [`Self::undo`] goes back.
    fn mark(&self) -> usize;
    fn undo(&mut self, mark: usize);

    /// An integer or a float, as the bits of its type.
    #[inline(always)]
    fn number(&mut self, of: NumberType, bits: u64) {
        match of.kind() {
            NumberKind::Float if of.size() == 4 => self.single(f32::from_bits(bits as u32)),
            NumberKind::Float => self.double(f64::from_bits(bits)),
            _ => self.integer(of.scalar().number(bits)),
        }
    }

    /// A whole array of integers or floats.
    #[inline]
    fn numbers(&mut self, Numbers { of, bytes }: Numbers<'_>) {
        self.open(false);
        for number in bytes.chunks_exact(of.size()) {
            self.number(of, of.scalar().read(number));
            self.end_item();
        }
        self.close(false);
    }
}

/// Hands over `{"$base64": "..."}`, with the reason why the bytes did not decode if there is one.
pub(super) fn raw_record(sink: &mut impl Sink, bytes: &[u8], reason: Option<&str>) {
    sink.open(true);
    raw_entry(sink, bytes);
    if let Some(reason) = reason {
        sink.key(REASON, &format!("\"{REASON}\":"));
        sink.text(reason);
        sink.end_item();
    }
    sink.close(true);
}

pub(super) fn raw_entry(sink: &mut impl Sink, bytes: &[u8]) {
    sink.key(RAW, &format!("\"{RAW}\":"));
    sink.bytes(bytes);
    sink.end_item();
}

pub(super) struct Json<'a>(pub &'a mut Vec<u8>);

impl Json<'_> {
    #[inline]
    fn write(&mut self, value: impl Serialize) {
        serde_json::to_writer(&mut *self.0, &value).expect("a number or a string can be written to memory");
    }

    #[inline]
    fn float(&mut self, number: f64, exactly: impl Serialize) {
        match float_word(number) {
            Some(word) => self.write(word),
            None => self.write(exactly),
        }
    }
}

impl Sink for Json<'_> {
    #[inline(always)]
    fn integer(&mut self, number: i128) {
        if number.abs() > SAFE_INTEGER {
            return self.write(number.to_string());
        }
        // The digits overwrite the sign unless it is needed. A branch on it would be mispredicted half of the time.
        let start = self.0.len() + usize::from(number < 0);
        self.0.extend_from_slice(&[b'-'; 1 + u64::FORMATTED_SIZE_DECIMAL]);
        let end = start + (number.unsigned_abs() as u64).to_lexical(&mut self.0[start..]).len();
        self.0.truncate(end);
    }

    #[inline]
    fn single(&mut self, number: f32) {
        self.float(number.into(), number);
    }

    #[inline]
    fn double(&mut self, number: f64) {
        self.float(number, number);
    }

    fn text(&mut self, text: &str) {
        self.write(text);
    }

    #[inline]
    fn enumerator(&mut self, json: &str) {
        self.0.extend_from_slice(json.as_bytes());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        to_base64(bytes, self.0);
    }

    fn raw(&mut self, bytes: &[u8]) {
        raw_record(self, bytes, None);
    }

    #[inline]
    fn open(&mut self, is_record: bool) {
        self.0.push(if is_record { b'{' } else { b'[' });
    }

    #[inline]
    fn key(&mut self, _: &str, json: &str) {
        self.0.extend_from_slice(json.as_bytes());
    }

    #[inline]
    fn end_item(&mut self) {
        self.0.push(b',');
    }

    /// The bracket takes the place of the comma after the last item.
    #[inline]
    fn close(&mut self, is_record: bool) {
        self.0.pop_if(|last| *last == b',');
        self.0.push(if is_record { b'}' } else { b']' });
    }

    fn mark(&self) -> usize {
        self.0.len()
    }

    fn undo(&mut self, mark: usize) {
        self.0.truncate(mark);
    }
}

/// Adds a value in the forms of typed JSON, so bytes become base64 text.
pub(super) struct Tree<'a>(pub &'a mut ValueTree);

impl Sink for Tree<'_> {
    #[inline]
    fn integer(&mut self, number: i128) {
        self.0.push(Value::Integer(number));
    }

    #[inline]
    fn single(&mut self, number: f32) {
        self.0.push(Value::Single(number));
    }

    #[inline]
    fn double(&mut self, number: f64) {
        self.0.push(Value::Double(number));
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.0.push(Value::Text(text));
    }

    #[inline]
    fn enumerator(&mut self, json: &str) {
        match json.text() {
            Some(name) => self.text(&name),
            None => self.0.push(Value::Boolean(json == "true")),
        }
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.text(&BASE64.encode(bytes));
    }

    fn raw(&mut self, bytes: &[u8]) {
        raw_record(self, bytes, None);
    }

    #[inline]
    fn open(&mut self, is_record: bool) {
        self.0.open(if is_record { Container::Record } else { Container::List });
    }

    #[inline]
    fn key(&mut self, name: &str, _: &str) {
        self.text(name);
    }

    #[inline]
    fn end_item(&mut self) {}

    #[inline]
    fn close(&mut self, _: bool) {
        self.0.close();
    }

    fn mark(&self) -> usize {
        self.0.end()
    }

    fn undo(&mut self, mark: usize) {
        self.0.truncate(mark);
    }
}
