//! Leased handles, by which a client knows the handle of a new object or region without waiting for the RTI.
//!
//! With [`Extensions::leased_handles`](crate::Extensions::leased_handles), the RTI keeps the [`rest_of_block`] of each
//! handle that it chooses for that federate. The client then chooses from those, in rising order, and puts its choice in
//! the call. A restore and a resign end the lease. Objects and regions have separate leases.

use std::ops::Range;

use crate::*;

/// A lease ends before the next multiple of this number.
const BLOCK: u32 = 4096;
/// The first byte of a handle that carries a client's choice.
const MARK: u8 = 0xA1;

/// The numbers of the handles that are leased along with this one.
pub fn rest_of_block(number: u32) -> Range<u32> {
    number.saturating_add(1)..(number | (BLOCK - 1)).saturating_add(1)
}

/// What a lease is for.
#[derive(Clone, Copy)]
pub enum Leased {
    Objects,
    Regions,
}

impl Leased {
    /// What the service creates, if anything.
    #[inline]
    pub fn by(service: Service) -> Option<Self> {
        match service {
            Service::RegisterObjectInstance | Service::RegisterObjectInstanceWithRegions => Some(Self::Objects),
            Service::CreateRegion => Some(Self::Regions),
            _ => None,
        }
    }

    /// The result of a call that has created the object or region with this number.
    pub fn reply(self, number: u32) -> Reply {
        match self {
            Self::Objects => ObjectInstanceHandle::from_number(number).into(),
            Self::Regions => RegionHandle::from_number(number).into(),
        }
    }
}

/// The call with the client's choice in it: in front of a registration's class, or after a region's dimensions.
pub fn with_choice(call: &Call, number: u32) -> Option<Call> {
    let ([a, b, c, d], mut call) = (number.to_be_bytes(), call.clone());
    match &mut call {
        Call::RegisterObjectInstance { class, .. } | Call::RegisterObjectInstanceWithRegions { class, .. } => {
            let [e, f, g, h] = class.number()?.to_be_bytes();
            *class = Handle::from_bytes(&[MARK, a, b, c, d, e, f, g, h])?;
        }
        Call::CreateRegion { dimensions } => dimensions.push(Handle::from_bytes(&[MARK, a, b, c, d])?),
        _ => return None,
    }
    Some(call)
}

/// The inverse of [`with_choice`].
#[inline]
pub fn take_choice(call: &mut Call) -> Option<u32> {
    match call {
        Call::RegisterObjectInstance { class, .. } | Call::RegisterObjectInstanceWithRegions { class, .. } => {
            let [MARK, a, b, c, d, e, f, g, h] = *class.as_bytes() else { return None };
            *class = ObjectClassHandle::from_number(u32::from_be_bytes([e, f, g, h]));
            Some(u32::from_be_bytes([a, b, c, d]))
        }
        Call::CreateRegion { dimensions } => {
            let [MARK, a, b, c, d] = *dimensions.last()?.as_bytes() else { return None };
            dimensions.pop();
            Some(u32::from_be_bytes([a, b, c, d]))
        }
        _ => None,
    }
}
