//! A function for each service.

use wshla_api::*;
use wshla_standard::handle;

use crate::ambassador::{Ambassador, with_ambassador};
use crate::arguments::{Argument, in_argument};
use crate::results::{ToC, give};
use crate::status::Status;
use crate::types::List;

macro_rules! services {
    ($($group:ident { $(
        $(#[doc = $doc:literal])* $name:ident $(= $spelt:literal)? ($($argument:ident: $type:ty),* $(,)?)
            -> $result:tt $(<$item:ident>)? { $($rest:tt)* }
    )* })*) => {$($(
        service!($name($($argument: $type),*) -> $result $(<$item>)?);
    )*)*};
}

macro_rules! service {
    ($name:ident $arguments:tt -> ()) => {
        service!($name $arguments);
    };
    ($name:ident ($($argument:ident: $type:ty),*) $(-> $result:ty)?) => { pastey::paste! {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn [<wshla_ $name:snake>](
            rti: *const Ambassador,
            $($argument: <$type as Argument>::C,)*
            $(result: *mut <$result as ToC>::C,)?
        ) -> Status {
            unsafe {
                with_ambassador(rti, |rti| {
                    let _reply = rti.call(&mut Call::$name {$(
                        $argument: <$type>::from_c($argument).map_err(|cause| in_argument(cause, stringify!($argument)))?,
                    )*})?;
                    $(give(&<$result>::from_reply(_reply)?, result);)?
                    Ok(())
                })
            }
        }
    }};
}

with_services!(services);

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_get_time_kind(rti: *const Ambassador, result: *mut i32) -> Status {
    unsafe { with_ambassador(rti, |rti| rti.standard.time_type().map(|kind| give(&kind, result))) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_change_advisory_switch(rti: *const Ambassador, which: i32, value: u8) -> Status {
    const SWITCHES: [Service; 4] = [
        Service::SetObjectClassRelevanceAdvisorySwitch,
        Service::SetAttributeRelevanceAdvisorySwitch,
        Service::SetAttributeScopeAdvisorySwitch,
        Service::SetInteractionRelevanceAdvisorySwitch,
    ];
    unsafe {
        with_ambassador(rti, |rti| match SWITCHES.get(which as usize) {
            Some(service) => rti.standard.switch(*service, value != 0),
            None => Err(exception!(RtiInternalError, "{which} is no wshla_advisory_switch")),
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_get_available_dimensions_for_class_attribute(
    rti: *const Ambassador,
    class: u64,
    attribute: u64,
    result: *mut List<u64>,
) -> Status {
    let (class, attribute) = (handle::from_number(class), handle::from_number(attribute));
    unsafe {
        with_ambassador(rti, |rti| {
            rti.standard.available_dimensions_for_class_attribute(class, attribute).map(|found| give(&found, result))
        })
    }
}
