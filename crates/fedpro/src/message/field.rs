//! The protobuf encoding of each simple argument type.

use bytes::{BufMut, Bytes};
use prost::encoding::{WireType, encode_key, encode_varint};
use wshla_api::catalogue::FieldEncoding;
use wshla_api::protobuf::{self, Content, Malformed};
use wshla_api::*;

use super::Encoded;

pub(super) type Decoded<T> = Result<T, DecodeError>;

/// Why a message could not be decoded.
pub(super) enum DecodeError {
    Malformed(Malformed),
    /// The protobuf is valid, but holds a value for which the standard has an exception.
    Exception(Exception),
}

impl From<Malformed> for DecodeError {
    fn from(cause: Malformed) -> Self {
        Self::Malformed(cause)
    }
}

impl DecodeError {
    #[cold]
    pub fn in_message(self, name: &str) -> Exception {
        match self {
            Self::Malformed(cause) => exception!(RtiInternalError, "malformed {name}: {cause}"),
            Self::Exception(exception) => exception,
        }
    }
}

/// What surrounds the field being decoded.
pub(super) struct Context<'a> {
    pub buffer: &'a Bytes,
    /// The call, response or callback that the field belongs to.
    pub message: &'a [u8],
    pub time_type: TimeType,
}

pub(super) trait Field: Default + PartialEq {
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self>;

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()>;

    /// Whether a form without this argument would lose something. Only types that some form leaves out override this.
    #[inline]
    fn is_given(&self) -> bool {
        false
    }

    #[inline(always)]
    fn decode_encoded(content: Content<'_>, _: FieldEncoding, context: &Context<'_>) -> Decoded<Self> {
        Self::decode(content, context)
    }

    #[inline]
    fn put_encoded(&self, number: u32, _: FieldEncoding, out: &mut Encoded) -> Result<()> {
        self.put(number, out)
    }
}

#[inline]
fn put_number(number: u32, value: u64, out: &mut Encoded) -> Result<()> {
    match (number, value) {
        (_, 0) => {}
        (..16, ..0x80) => out.buffer.extend_from_slice(&[(number << 3) as u8, value as u8]),
        _ => {
            encode_key(number, WireType::Varint, &mut out.buffer);
            encode_varint(value, &mut out.buffer);
        }
    }
    Ok(())
}

/// Writes a handle or a time. Times and retraction handles have eight bytes, which are copied without a call of `memcpy`.
#[inline(always)]
fn put_handle(number: u32, bytes: &[u8], out: &mut Encoded) -> Result<()> {
    match (number, bytes) {
        (..16, &[a, b, c, d, e, f, g, h]) => {
            // The field's key and length, and then those of the one field of the message in it.
            out.buffer.extend_from_slice(&[(number << 3 | 2) as u8, 10, 0x0A, 8, a, b, c, d, e, f, g, h]);
        }
        _ => protobuf::put_handle(&mut out.buffer, number, bytes),
    }
    Ok(())
}

#[inline]
fn put_bytes(number: u32, bytes: &[u8], out: &mut Encoded) -> Result<()> {
    if !bytes.is_empty() {
        protobuf::put_delimited(&mut out.buffer, number, bytes);
    }
    Ok(())
}

impl Field for () {
    fn decode(_: Content<'_>, _: &Context<'_>) -> Decoded<Self> {
        Ok(())
    }

    fn put(&self, _: u32, _: &mut Encoded) -> Result<()> {
        Ok(())
    }
}

impl Field for bool {
    fn decode(content: Content<'_>, _: &Context<'_>) -> Decoded<Self> {
        Ok(content.number()? != 0)
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        put_number(number, u64::from(*self), out)
    }

    fn is_given(&self) -> bool {
        *self
    }

    fn decode_encoded(content: Content<'_>, encoding: FieldEncoding, context: &Context<'_>) -> Decoded<Self> {
        Ok(Self::decode(content, context)? != (encoding == FieldEncoding::Negated))
    }

    fn put_encoded(&self, number: u32, encoding: FieldEncoding, out: &mut Encoded) -> Result<()> {
        (*self != (encoding == FieldEncoding::Negated)).put(number, out)
    }
}

impl Field for u32 {
    fn decode(content: Content<'_>, _: &Context<'_>) -> Decoded<Self> {
        Ok(content.number()?.try_into().map_err(|_| Malformed("a 32-bit number is too large"))?)
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        put_number(number, u64::from(*self), out)
    }
}

impl Field for f64 {
    fn decode(content: Content<'_>, _: &Context<'_>) -> Decoded<Self> {
        Ok(Self::from_bits(content.number()?))
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        encode_key(number, WireType::SixtyFourBit, &mut out.buffer);
        out.buffer.put_f64_le(*self);
        Ok(())
    }
}

impl Field for String {
    fn decode(content: Content<'_>, _: &Context<'_>) -> Decoded<Self> {
        Ok(str::from_utf8(content.bytes()?).map_err(|_| Malformed("a string is not UTF-8"))?.to_owned())
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        put_bytes(number, self.as_bytes(), out)
    }
}

/// A list of names is a repeated field, and the only field of its message.
impl Field for Vec<String> {
    fn decode(_: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        protobuf::items(context.message).map(|item| String::decode(item?, context)).collect()
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        self.iter().for_each(|name| protobuf::put_delimited(&mut out.buffer, number, name.as_bytes()));
        Ok(())
    }
}

impl Field for Bytes {
    #[inline(always)]
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        Ok(context.buffer.slice_ref(content.bytes()?))
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        put_bytes(number, self, out)
    }
}

impl Field for Tag {
    #[inline(always)]
    fn decode(content: Content<'_>, _: &Context<'_>) -> Decoded<Self> {
        Ok(content.bytes()?.into())
    }

    #[inline]
    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        put_bytes(number, self, out)
    }
}

impl<H: Handle> Field for Values<H> {
    #[inline(always)]
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        Ok(Self::from_packed(Bytes::decode(content, context)?)?)
    }

    #[inline]
    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        out.put_payload(number, self.packed());
        Ok(())
    }
}

#[inline]
fn decode_time(content: Content<'_>, context: &Context<'_>, invalid: ExceptionKind) -> Decoded<LogicalTime> {
    let bytes = protobuf::fields::<1>(content.bytes()?)?[0].bytes()?;
    let wrong_length = |_| Exception::new(invalid, format!("a time or interval has 8 bytes, not {}", bytes.len()));
    Ok(context.time_type.decode(bytes.try_into().map_err(wrong_length).map_err(DecodeError::Exception)?))
}

impl Field for LogicalTime {
    #[inline]
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        decode_time(content, context, ExceptionKind::InvalidLogicalTime)
    }

    #[inline]
    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        let time = out.time_type.map_or(Ok(*self), |time_type| time_type.accept(*self))?;
        put_handle(number, &time.encode(), out)
    }
}

impl Field for LogicalTimeInterval {
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        decode_time(content, context, ExceptionKind::InvalidLookahead).map(Self)
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        out.time_type.map_or(Ok(*self), |time_type| time_type.accept_lookahead(*self))?.0.put(number, out)
    }
}

impl<T: Field> Field for Option<T> {
    #[inline]
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        T::decode(content, context).map(Some)
    }

    #[inline]
    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.put(number, out))
    }

    #[inline]
    fn is_given(&self) -> bool {
        self.is_some()
    }

    #[inline]
    fn decode_encoded(content: Content<'_>, encoding: FieldEncoding, context: &Context<'_>) -> Decoded<Self> {
        match (encoding, content) {
            (FieldEncoding::Omissible, Content::Absent) => Ok(None),
            (FieldEncoding::Required, _) => Ok(Self::decode(content, context)?.filter(|value| *value != T::default())),
            _ => Self::decode(content, context),
        }
    }

    #[inline]
    fn put_encoded(&self, number: u32, encoding: FieldEncoding, out: &mut Encoded) -> Result<()> {
        match (encoding, self) {
            (FieldEncoding::Required, None) => T::default().put(number, out),
            _ => self.put(number, out),
        }
    }
}

/// A type whose lists are a message with one repeated field.
pub(super) trait Item: Field {}

impl<T: Item> Field for Vec<T> {
    fn decode(content: Content<'_>, context: &Context<'_>) -> Decoded<Self> {
        protobuf::items(content.bytes()?).map(|item| T::decode(item?, context)).collect()
    }

    fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
        out.put_nested(number, |out| self.iter().try_for_each(|item| item.put(1, out)))
    }

    fn is_given(&self) -> bool {
        !self.is_empty()
    }

    fn decode_encoded(content: Content<'_>, encoding: FieldEncoding, context: &Context<'_>) -> Decoded<Self> {
        if encoding == FieldEncoding::Single {
            Ok(vec![T::decode(content, context)?])
        } else {
            Self::decode(content, context)
        }
    }
}

impl<T: Item> Item for Vec<T> {}

macro_rules! handles {
    ($($type:ty),*) => {$(
        impl Field for $type {
            #[inline(always)]
            fn decode(content: Content<'_>, _: &Context<'_>) -> Decoded<Self> {
                Ok(protobuf::handle(content)?)
            }

            #[inline]
            fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
                put_handle(number, self.as_bytes(), out)
            }
        }

        impl Item for $type {}
    )*};
}

handles!(FederateHandle, ObjectClassHandle, AttributeHandle, InteractionClassHandle, ParameterHandle);
handles!(ObjectInstanceHandle, DimensionHandle, RegionHandle, TransportationTypeHandle, MessageRetractionHandle);

fn decode_enumeration<E: Enumeration>(content: Content<'_>) -> Decoded<E> {
    let number = content.number()?;
    let value = usize::try_from(number).ok().and_then(|index| E::ALL.get(index));
    value
        .copied()
        .ok_or_else(|| DecodeError::Exception(Exception::new(E::INVALID, format!("{number} is no {}", E::NAME))))
}

macro_rules! enumerations {
    ($($type:ty),*) => {$(
        impl Field for $type {
            #[inline]
            fn decode(content: Content<'_>, _: &Context<'_>) -> Decoded<Self> {
                decode_enumeration(content)
            }

            #[inline]
            fn put(&self, number: u32, out: &mut Encoded) -> Result<()> {
                put_number(number, self.number() as u64, out)
            }
        }
    )*};
}

enumerations!(OrderType, ResignAction, ServiceGroup, SynchronizationPointFailureReason, SettingsResult);
enumerations!(SaveFailureReason, RestoreFailureReason, SaveStatus, RestoreStatus);
