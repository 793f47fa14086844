//! Reads the calls that Java's `wshla.Request` writes.

use bytes::Bytes;
use smallvec::SmallVec;
use wshla_client::catalogue::{Fallible, Reader};
use wshla_client::*;
use wshla_standard::handle::from_number;

type Result<T> = std::result::Result<T, Exception>;

/// What has not been read yet.
pub struct Decoder<'a> {
    pub words: &'a [i64],
    pub bytes: &'a [u8],
}

pub trait Decode<'a>: Sized {
    fn decode(from: &mut Decoder<'a>) -> Result<Self>;
}

#[cold]
fn malformed() -> Exception {
    exception!(RtiInternalError, "wshla's Java classes and its native library come from different builds")
}

impl<'a> Decoder<'a> {
    #[inline(always)]
    pub fn take<T: Decode<'a>>(&mut self) -> Result<T> {
        T::decode(self)
    }
}

impl Fallible for Decoder<'_> {
    type Error = Exception;
}

impl<'a, T: Decode<'a>> Reader<T> for Decoder<'a> {
    #[inline(always)]
    fn read(&mut self, _: usize) -> Result<T> {
        self.take()
    }
}

macro_rules! decoders {
    (|$from:ident: $a:lifetime| $($(for [$($generic:tt)*])? ($($type:ty),+) => $body:expr;)*) => {
        $(decoders!(@each $from $a [$($($generic)*)?] $($type),+ => $body);)*
    };
    (@each $from:ident $a:lifetime $generics:tt $($type:ty),+ => $body:expr) => {
        $(decoders!(@one $from $a $generics $type => $body);)+
    };
    (@one $from:ident $a:lifetime [$($generic:tt)*] $type:ty => $body:expr) => {
        impl<$a, $($generic)*> Decode<$a> for $type {
            #[inline]
            fn decode($from: &mut Decoder<$a>) -> Result<Self> {
                Ok($body)
            }
        }
    };
}

decoders! { |from: 'a|
    (i64) => *from.words.split_off_first().ok_or_else(malformed)?;
    (f64) => Self::from_bits(from.take::<i64>()? as u64);
    (bool) => from.take::<i64>()? != 0;
    (usize) => from.take::<i64>()? as usize;
    (&'a [u8]) => {
        let count = from.take()?;
        from.bytes.split_off(..count).ok_or_else(malformed)?
    };
    (Bytes) => Self::copy_from_slice(from.take()?);
    (Tag) => from.take::<&[u8]>()?.into();
    (String) => Self::from_utf8_lossy(from.take()?).into();
    (Service, OrderType, ResignAction, ServiceGroup) => *Self::ALL.get(from.take::<usize>()?).ok_or_else(malformed)?;
    (
        AttributeHandle, DimensionHandle, FederateHandle, InteractionClassHandle, MessageRetractionHandle,
        ObjectClassHandle, ObjectInstanceHandle, ParameterHandle, RegionHandle, TransportationTypeHandle
    ) => from_number(from.take::<i64>()? as u64);
    (LogicalTime) => if from.take()? { Self::Integer(from.take()?) } else { Self::Float(from.take()?) };
    (LogicalTimeInterval) => Self(from.take()?);
    (RangeBounds) => Self { lower: bound(from.take()?)?, upper: bound(from.take()?)? };
    (AttributeRegions) => Self { attributes: from.take()?, regions: from.take()? };
    (RtiConfiguration) => Self { name: from.take()?, address: from.take()?, settings: from.take()? };
    (Credentials) => Self { kind: from.take()?, data: from.take()? };
    (FomModule) => match from.take()? {
        (name, Some(content)) => Self::File { name, content },
        (designator, None) => Self::Designator(designator),
    };
    for [A: Decode<'a>, B: Decode<'a>] ((A, B)) => (from.take()?, from.take()?);
    for [T: Decode<'a>] (Option<T>) => if from.take()? { Some(from.take()?) } else { None };
    for [T: Decode<'a>] (Vec<T>) => (0..from.take::<usize>()?).map(|_| from.take()).collect::<Result<_>>()?;
    for [H: Decode<'a> + Handle] (Values<H>) => {
        let mut pairs = SmallVec::<[(H, &[u8]); 8]>::new();
        for _ in 0..from.take::<usize>()? {
            pairs.push(from.take()?);
        }
        Self::from(&pairs[..])
    };
}

fn bound(given: i64) -> Result<u32> {
    given.try_into().map_err(|_| exception!(InvalidRangeBound, "the bound {given} is outside 0 to {}", u32::MAX))
}
