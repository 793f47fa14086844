//! From a frame's payload to a call, a reply or a callback.

use std::sync::LazyLock;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use wshla_api::catalogue::{Fallible, FieldEncoding, Reader, Signature, WireForm};
use wshla_api::protobuf::{self, Content, Malformed};
use wshla_api::{Call, Callback, CallbackKind, Exception, ExceptionKind, Reply, Result, Service, TimeType, exception};

use super::MAX_FIELDS;
use super::field::{Context, DecodeError, Decoded, Field};

/// The form that a call came in, which its response must match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallForm(pub(super) u32);

impl CallForm {
    /// The form of a call whose arguments cannot be decoded. It is the default if the call's number is unreadable too.
    #[cold]
    pub fn of(mut payload: &[u8]) -> Self {
        Self(protobuf::take_field(&mut payload).map_or(0, |(number, _)| number))
    }

    /// The payload of a call of this form that has these bytes in place of its arguments.
    pub fn payload_with(self, arguments: &[u8]) -> Vec<u8> {
        let mut payload = Vec::new();
        protobuf::put_delimited(&mut payload, self.0, arguments);
        payload
    }

    #[inline]
    pub(super) fn service(self) -> Option<Service> {
        CALLS.get((self.0 as usize).checked_sub(1)?).map(|(service, _)| *service)
    }
}

/// Where one wire form keeps an argument.
#[derive(Clone, Copy)]
enum Location {
    Absent,
    /// A flag that has no field, and is true whenever this form is used.
    Implied,
    Field(u8, FieldEncoding),
}

type Layout = [Location; MAX_FIELDS];

fn layout(form: &WireForm) -> Layout {
    let mut layout = [Location::Absent; MAX_FIELDS];
    for (index, field) in (0..).zip(form.fields) {
        layout[field.position] = Location::Field(index, field.encoding);
    }
    if let Some(flag) = form.flag {
        layout[flag] = Location::Implied;
    }
    layout
}

/// Every form of these services or callbacks. They are numbered from 1 without gaps.
fn by_number<K: Copy>(kinds: &[K], signature: fn(K) -> &'static Signature) -> Vec<(K, Layout)> {
    let mut forms: Vec<_> = kinds.iter().flat_map(|&k| signature(k).wire.iter().map(move |form| (k, form))).collect();
    forms.sort_by_key(|(_, form)| form.number);
    forms.into_iter().map(|(kind, form)| (kind, layout(form))).collect()
}

static CALLS: LazyLock<Vec<(Service, Layout)>> = LazyLock::new(|| by_number(Service::ALL, Service::signature));
static CALLBACKS: LazyLock<Vec<(CallbackKind, Layout)>> =
    LazyLock::new(|| by_number(CallbackKind::ALL, CallbackKind::signature));

struct Arguments<'a> {
    context: Context<'a>,
    fields: [Content<'a>; MAX_FIELDS],
    layout: &'a Layout,
}

impl<'a> Arguments<'a> {
    #[inline(always)]
    fn new(context: Context<'a>, layout: &'a Layout) -> Decoded<Self> {
        Ok(Self { fields: protobuf::fields(context.message)?, context, layout })
    }
}

impl Fallible for Arguments<'_> {
    type Error = DecodeError;
}

impl<T: Field> Reader<T> for Arguments<'_> {
    #[inline(always)]
    fn read(&mut self, position: usize) -> Decoded<T> {
        match self.layout[position] {
            Location::Absent => Ok(T::default()),
            Location::Implied => T::decode(Content::Number(1), &self.context),
            Location::Field(index, encoding) => {
                T::decode_encoded(self.fields[usize::from(index)], encoding, &self.context)
            }
        }
    }
}

/// Reads a message that is one protobuf `oneof`. Returns the number of the field that is set, and its content.
#[inline(always)]
fn read_oneof<'a>(buffer: &'a Bytes, mut payload: &'a [u8], time_type: TimeType) -> Decoded<(u32, Context<'a>)> {
    if payload.is_empty() {
        return Err(Malformed("the message is empty").into());
    }
    let (number, content) = protobuf::take_field(&mut payload)?;
    if !payload.is_empty() {
        return Err(Malformed("more bytes follow the message").into());
    }
    Ok((number, Context { buffer, message: content.bytes()?, time_type }))
}

/// Decodes a `CallRequest`. The payload must lie in `buffer`, which attribute and parameter values then share.
#[inline]
pub fn decode_call(buffer: &Bytes, payload: &[u8], time_type: TimeType) -> Result<(CallForm, Call)> {
    let (number, context) = read_oneof(buffer, payload, time_type).map_err(|error| error.in_message("call"))?;
    let Some((service, layout)) = CALLS.get(number as usize - 1) else {
        return Err(exception!(RtiInternalError, "the Federate Protocol has no call number {number}"));
    };
    match Arguments::new(context, layout).and_then(|mut arguments| Call::read(*service, &mut arguments)) {
        Ok(call) => Ok((CallForm(number), call)),
        Err(error) => Err(error.in_message(service.name())),
    }
}

/// Which service a `CallRequest` calls, without decoding its arguments.
#[inline]
pub fn call_service(mut payload: &[u8]) -> Option<Service> {
    CallForm(protobuf::take_field(&mut payload).ok()?.0).service()
}

/// Which callback a `CallbackRequest` holds, without decoding its arguments.
#[inline]
pub fn callback_kind(mut payload: &[u8]) -> Option<CallbackKind> {
    let (number, _) = protobuf::take_field(&mut payload).ok()?;
    CALLBACKS.get(number as usize - 1).map(|(kind, _)| *kind)
}

/// Decodes a `CallbackRequest`. The payload must lie in `buffer`.
#[inline]
pub fn decode_callback(buffer: &Bytes, payload: &[u8], time_type: TimeType) -> Result<Callback> {
    let (number, context) = read_oneof(buffer, payload, time_type).map_err(|error| error.in_message("callback"))?;
    let Some((kind, layout)) = CALLBACKS.get(number as usize - 1) else {
        return Err(exception!(RtiInternalError, "the Federate Protocol has no callback number {number}"));
    };
    Arguments::new(context, layout)
        .and_then(|mut arguments| Callback::read(*kind, &mut arguments))
        .map_err(|error| error.in_message(kind.name()))
}

/// Decodes the `CallResponse` to a call of this service. The payload must lie in `buffer`.
#[inline]
pub fn decode_response(buffer: &Bytes, payload: &[u8], service: Service, time_type: TimeType) -> Result<Reply> {
    const RESULT: Layout = [Location::Field(0, FieldEncoding::Plain); MAX_FIELDS];
    let decode = || {
        let (number, context) = read_oneof(buffer, payload, time_type)?;
        if number == 1 {
            return Err(DecodeError::Exception(decode_exception(&context)?));
        }
        if !service.signature().wire.iter().any(|form| form.number + 1 == number) {
            return Err(Malformed("it answers another service").into());
        }
        Reply::read(service, &mut Arguments::new(context, &RESULT)?)
    };
    decode().map_err(|error| error.in_message("response"))
}

fn decode_exception(context: &Context<'_>) -> Decoded<Exception> {
    let [name, details] = protobuf::fields(context.message)?;
    let (name, details) = (String::decode(name, context)?, String::decode(details, context)?);
    Ok(match ExceptionKind::named(&name) {
        Some(kind) => Exception::new(kind, details),
        None => exception!(RtiInternalError, "{name}: {details}"),
    })
}
