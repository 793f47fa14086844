//! From a call, a reply or a callback to a frame's payload.

use std::sync::LazyLock;

use bytes::Bytes;
use wshla_api::catalogue::{Fallible, FieldEncoding, Signature, Writer};
use wshla_api::{Call, Callback, CallbackKind, Edition, Exception, Reply, Result, Service, TimeType, protobuf};

use super::field::Field;
use super::{CallForm, MAX_FIELDS};

/// Room before the fields for the key and length that wrap them, which are known last.
const ENVELOPE_BYTES: usize = 8;
/// Values of this size and more are referred to, not copied.
const MIN_SHARED_BYTES: usize = 1 << 10;

/// One encoded message. It is meant to be reused, and can go into any number of [`SendLog`](crate::SendLog)s.
#[derive(Debug, Default)]
pub struct Encoded {
    pub(super) buffer: Vec<u8>,
    start: usize,
    shared: Option<(usize, Bytes)>,
    /// The type that times are converted to. With none, they are written as they are.
    pub(super) time_type: Option<TimeType>,
}

/// One wire form of a call or callback, indexed by argument.
struct Form {
    number: u32,
    /// A bit for each argument that the form can express.
    covers: u16,
    /// The field number of each argument, or 0.
    fields: [(u32, FieldEncoding); MAX_FIELDS],
}

fn forms(signature: &Signature) -> Vec<Form> {
    let general = signature.wire.iter().filter(|form| form.fields.iter().all(|f| f.encoding != FieldEncoding::Single));
    let forms = general.map(|form| {
        let mut fields = [(0, FieldEncoding::Plain); MAX_FIELDS];
        (1..).zip(form.fields).for_each(|(number, field)| fields[field.position] = (number, field.encoding));
        let positions = form.fields.iter().map(|field| field.position).chain(form.flag);
        Form { number: form.number, covers: positions.map(|position| 1 << position).sum(), fields }
    });
    forms.collect()
}

static CALLS: LazyLock<Vec<Vec<Form>>> = LazyLock::new(|| Service::ALL.iter().map(|s| forms(s.signature())).collect());
static CALLBACKS: LazyLock<Vec<Vec<Form>>> =
    LazyLock::new(|| CallbackKind::ALL.iter().map(|kind| forms(kind.signature())).collect());

/// Collects a bit for each argument that a form must not leave out.
struct GivenArguments(u16);

impl GivenArguments {
    /// The smallest form that loses nothing.
    #[inline]
    fn choose<'a>(&self, forms: &'a [Form]) -> &'a Form {
        forms.iter().find(|form| self.0 & !form.covers == 0).expect("the last form has every argument")
    }
}

impl Fallible for GivenArguments {
    type Error = std::convert::Infallible;
}

impl<T: Field> Writer<'_, T> for GivenArguments {
    #[inline(always)]
    fn write(&mut self, position: usize, value: &T) -> Result<(), Self::Error> {
        self.0 |= u16::from(value.is_given()) << position;
        Ok(())
    }
}

struct Arguments<'a>(&'a mut Encoded, &'a [(u32, FieldEncoding)]);

impl Fallible for Arguments<'_> {
    type Error = Exception;
}

impl<T: Field> Writer<'_, T> for Arguments<'_> {
    #[inline]
    fn write(&mut self, position: usize, value: &T) -> Result<()> {
        match self.1[position] {
            (0, _) => Ok(()),
            (number, encoding) => value.put_encoded(number, encoding, self.0),
        }
    }
}

impl Encoded {
    /// Encodes a `CallRequest`. Fails if a time does not fit the federation's type.
    #[inline]
    pub fn call(&mut self, call: &Call, time_type: Option<TimeType>) -> Result<&Self> {
        let mut given = GivenArguments(0);
        let Ok(()) = call.write(&mut given);
        let form = given.choose(&CALLS[call.service() as usize]);
        self.begin(time_type);
        call.write(&mut Arguments(self, &form.fields))?;
        Ok(self.wrap(form.number))
    }

    /// Encodes a `CallbackRequest`.
    #[inline]
    pub fn callback(&mut self, callback: &Callback) -> &Self {
        let mut given = GivenArguments(0);
        let Ok(()) = callback.write(&mut given);
        let form = given.choose(&CALLBACKS[callback.kind() as usize]);
        self.begin(None);
        callback.write(&mut Arguments(self, &form.fields)).expect("no time is converted");
        self.wrap(form.number)
    }

    /// Encodes the `CallResponse` to a call that succeeded.
    #[inline]
    pub fn reply(&mut self, form: CallForm, reply: &Reply) -> &Self {
        self.begin(None);
        if !matches!(reply, Reply::Done(())) {
            reply.write(&mut Arguments(self, &[(1, FieldEncoding::Plain)])).expect("no time is converted");
        }
        self.wrap(form.0 + 1)
    }

    /// Encodes the `CallResponse` to a call that failed, with an exception that this edition declares for it.
    pub fn exception(&mut self, form: CallForm, exception: &Exception, edition: Edition) -> &Self {
        let declared = form.service().map(|service| exception.as_declared(service, edition));
        let exception = declared.as_ref().unwrap_or(exception);
        self.begin(None);
        protobuf::put_delimited(&mut self.buffer, 1, exception.kind().name_in(edition).as_bytes());
        protobuf::put_delimited(&mut self.buffer, 2, exception.message().as_bytes());
        self.wrap(1)
    }

    /// The length of the message on the wire.
    #[inline]
    pub fn size(&self) -> usize {
        self.bytes().len() + self.shared.as_ref().map_or(0, |(_, payload)| payload.len())
    }

    /// The whole message in one piece.
    pub fn to_bytes(&self) -> Bytes {
        let (offset, payload) = self.shared().map_or((0, &[][..]), |(offset, payload)| (offset, payload));
        [&self.bytes()[..offset], payload, &self.bytes()[offset..]].concat().into()
    }

    /// The message, without the payload in [`Self::shared`].
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// A large payload, and the offset in [`Self::bytes`] where it belongs.
    #[inline]
    pub(crate) fn shared(&self) -> Option<(usize, &Bytes)> {
        self.shared.as_ref().map(|(at, payload)| (at - self.start, payload))
    }

    #[inline]
    fn begin(&mut self, time_type: Option<TimeType>) {
        self.buffer.clear();
        self.buffer.extend_from_slice(&[0; ENVELOPE_BYTES]);
        (self.start, self.shared, self.time_type) = (ENVELOPE_BYTES, None, time_type);
    }

    #[inline]
    fn wrap(&mut self, number: u32) -> &Self {
        let len = self.size();
        self.start = ENVELOPE_BYTES - (protobuf::delimited_size(number, len) - len);
        protobuf::put_head(&mut &mut self.buffer[self.start..], number, len);
        self
    }

    /// Writes the one field of a message that may be large.
    #[inline]
    pub(super) fn put_payload(&mut self, number: u32, payload: &Bytes) {
        protobuf::put_head(&mut self.buffer, number, payload.len());
        if payload.len() < MIN_SHARED_BYTES {
            self.buffer.extend_from_slice(payload);
        } else {
            self.shared = Some((self.buffer.len(), payload.clone()));
        }
    }

    /// Writes a field that is a message itself.
    #[inline]
    pub(super) fn put_nested(&mut self, number: u32, fields: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        // Most are short, and have a head of two bytes.
        let start = self.buffer.len();
        self.buffer.extend_from_slice(&[0; 2]);
        fields(self)?;
        let len = self.buffer.len() - start - 2;
        let missing = protobuf::delimited_size(number, len) - len - 2;
        if missing > 0 {
            self.buffer.splice(start..start, std::iter::repeat_n(0, missing));
        }
        protobuf::put_head(&mut &mut self.buffer[start..], number, len);
        Ok(())
    }
}
