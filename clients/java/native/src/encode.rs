//! Writes the results and callbacks that Java's `wshla.Response` reads.

use wshla_client::catalogue::{Fallible, Writer};
use wshla_client::*;
use wshla_standard::StandardAmbassador;
use wshla_standard::handle::to_number;

pub struct Encoder<'a> {
    pub words: &'a mut Vec<i64>,
    pub bytes: &'a mut Vec<u8>,
    /// Gives handles to the regions that a message was sent with.
    pub rti: &'a StandardAmbassador,
}

pub trait Encode {
    fn encode(&self, to: &mut Encoder);
}

impl Encoder<'_> {
    #[inline(always)]
    pub fn put(&mut self, value: &(impl Encode + ?Sized)) -> &mut Self {
        value.encode(self);
        self
    }
}

impl Fallible for Encoder<'_> {
    type Error = Exception;
}

impl<T: Encode> Writer<'_, T> for Encoder<'_> {
    #[inline(always)]
    fn write(&mut self, _: usize, value: &T) -> Result<(), Exception> {
        self.put(value);
        Ok(())
    }
}

macro_rules! encoders {
    (|$value:ident, $to:ident| $($($type:ty),+ => $body:expr;)*) => {$($(
        impl Encode for $type {
            #[inline]
            fn encode(&self, $to: &mut Encoder) {
                let $value = self;
                _ = $body;
            }
        }
    )+)*};
}

encoders! { |value, to|
    () => (value, to);
    bool, u32, u64, usize => to.put(&(*value as i64));
    i64 => to.words.push(*value);
    f64 => to.put(&value.to_bits());
    [u8], Tag => to.put(&value.len()).bytes.extend_from_slice(value);
    str, String => to.put(value.as_bytes());
    OrderType, ResignAction, RestoreFailureReason, RestoreStatus, SaveFailureReason, SaveStatus, SettingsResult,
    SynchronizationPointFailureReason => to.put(&(value.number() as i64));
    AttributeHandle, DimensionHandle, FederateHandle, InteractionClassHandle, MessageRetractionHandle,
    ObjectClassHandle, ObjectInstanceHandle, ParameterHandle, RegionHandle, TransportationTypeHandle
        => to.put(&to_number(*value));
    LogicalTime => match value {
        LogicalTime::Float(real) => to.put(&false).put(real),
        LogicalTime::Integer(whole) => to.put(&true).put(whole),
    };
    LogicalTimeInterval, TimeQuery => to.put(&value.0);
    // Without a handle, the result is empty.
    Retraction => value.0.map(|handle| _ = to.put(&handle));
    RangeBounds => to.put(&value.lower).put(&value.upper);
    Joined => to.put(&value.federate);
    ConfigurationResult => to.put(&value.configuration_used).put(&value.address_used).put(&value.settings).put(&value.message);
    FederationInfo => to.put(&value.name).put(&value.time_implementation);
    MemberInfo => to.put(&value.name).put(&value.federate_type);
    FederateSaveStatus => to.put(&value.federate).put(&value.status);
    FederateRestoreStatus => to.put(&value.before).put(&value.after).put(&value.status);
    Vec<ConveyedRegion> => to.rti.region_handles(value).encode(to);
}

impl<T: Encode> Encode for Option<T> {
    #[inline]
    fn encode(&self, to: &mut Encoder) {
        to.put(&self.is_some());
        self.iter().for_each(|value| value.encode(to));
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, to: &mut Encoder) {
        to.put(&self.len());
        self.iter().for_each(|item| item.encode(to));
    }
}

impl<H: Encode + Handle> Encode for Values<H> {
    #[inline]
    fn encode(&self, to: &mut Encoder) {
        to.put(&self.len());
        self.iter().for_each(|(handle, value)| _ = to.put(&handle).put(value));
    }
}
