//! The numbers behind this RTI's handles. A handle takes 24 bytes, so the state keeps these instead.

use serde::{Deserialize, Serialize};
use wshla_api::*;

/// A number that picks an entry of a table.
pub(crate) trait Id: Copy + Ord {
    fn new(number: u32) -> Self;

    fn index(self) -> usize;
}

macro_rules! ids {
    ($($name:ident for $handle:ident,)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub(crate) struct $name(pub u32);

        impl $name {
            #[inline]
            pub fn handle(self) -> $handle {
                $handle::from_number(self.0)
            }

            /// The number in a handle. One that this RTI cannot have issued gives 0, which names nothing.
            #[inline]
            pub fn of(handle: $handle) -> Self {
                Self(handle.number().unwrap_or(0))
            }
        }

        impl Id for $name {
            #[inline]
            fn new(number: u32) -> Self {
                Self(number)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    FederateId for FederateHandle,
    ClassId for ObjectClassHandle,
    InteractionId for InteractionClassHandle,
    ObjectId for ObjectInstanceHandle,
    DimensionId for DimensionHandle,
    RegionId for RegionHandle,
    TransportationId for TransportationTypeHandle,
}

impl FederateId {
    /// The producer of the MOM's objects and messages.
    pub const RTI: Self = Self(0);

    /// The producer as a callback gives it. The RTI has no handle.
    #[inline]
    pub fn named(self, is_wanted: bool) -> Option<FederateHandle> {
        (is_wanted && self != Self::RTI).then(|| self.handle())
    }
}

impl TransportationId {
    pub const RELIABLE: Self = Self(1);
}

/// The slot of a member or a tap in its federation. A restore may change a member's federate handle, but not its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub(crate) u32);

impl MemberId {
    /// The owner of the MOM's attributes and regions.
    pub(crate) const RTI: Self = Self(u32::MAX);

    /// A small number, which is given out again once [`Event::Left`](crate::Event::Left) has been taken.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
