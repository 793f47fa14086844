//! Where decoded values go: into JSON text, or into another language's own values.

use lexical_write_integer::{FormattedSize, ToLexical};
use serde::Serialize;

use super::{RAW, REASON, SAFE_INTEGER, to_base64};

/// Takes the parts of a value in order. An element or a field is followed by [`Self::end_item`].
pub trait Sink {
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
}

pub(super) struct Json<'a>(pub &'a mut Vec<u8>);

impl Json<'_> {
    #[inline]
    fn write(&mut self, value: impl Serialize) {
        serde_json::to_writer(&mut *self.0, &value).expect("a number or a string can be written to memory");
    }

    #[inline]
    fn float(&mut self, number: f64, exactly: impl Serialize) {
        match number {
            f64::INFINITY => self.write("Infinity"),
            f64::NEG_INFINITY => self.write("-Infinity"),
            _ if number.is_nan() => self.write("NaN"),
            _ => self.write(exactly),
        }
    }

    pub fn raw_because(&mut self, bytes: &[u8], reason: Option<&str>) {
        self.0.push(b'{');
        self.write(RAW);
        self.0.push(b':');
        self.bytes(bytes);
        if let Some(reason) = reason {
            self.0.push(b',');
            self.write(REASON);
            self.0.push(b':');
            self.write(reason);
        }
        self.0.push(b'}');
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
        self.raw_because(bytes, None);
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
