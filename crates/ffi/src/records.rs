//! The records of the header, from C and to C.

use bumpalo::Bump;
use bytes::Bytes;
use wshla_api::*;

use crate::arguments::Argument;
use crate::results::ToC;

/// The fields are in the catalogue's order. A configuration's text may be NULL, which means empty.
macro_rules! records {
    ($($name:ident { $($field:ident: $type:ty $(=> $finish:ident)?),* })*) => { pastey::paste! {$(
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub struct [<C $name>] { $($field: <$type as Argument>::C),* }

        impl Argument for $name {
            type C = [<C $name>];

            unsafe fn from_c(given: Self::C) -> Result<Self> {
                Ok(Self { $($field: unsafe { <$type>::from_c(given.$field) }?$(.$finish())?),* })
            }
        }

        impl ToC for $name {
            type C = [<C $name>];

            fn to_c(&self, arena: &Bump) -> Self::C {
                [<C $name>] { $($field: self.$field.to_c(arena)),* }
            }
        }
    )*}};
}

records! {
    RtiConfiguration {
        name: Option<String> => unwrap_or_default,
        address: Option<String> => unwrap_or_default,
        settings: Option<String> => unwrap_or_default
    }
    ConfigurationResult { configuration_used: bool, address_used: bool, settings: SettingsResult, message: String }
    Credentials { kind: String, data: Bytes }
    Joined { federate: FederateHandle, time_type: TimeType }
    FederationInfo { name: String, time_implementation: String }
    MemberInfo { name: String, federate_type: String }
    FederateSaveStatus { federate: FederateHandle, status: SaveStatus }
    FederateRestoreStatus { before: FederateHandle, after: FederateHandle, status: RestoreStatus }
    RangeBounds { lower: u32, upper: u32 }
    AttributeRegions { attributes: Vec<AttributeHandle>, regions: Vec<RegionHandle> }
}
