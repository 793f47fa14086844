//! Gives results and callbacks' arguments to C.

use std::cell::RefCell;

use bumpalo::Bump;
use bumpalo::collections::CollectIn;
use bytes::Bytes;
use wshla_api::*;
use wshla_standard::handle;

use crate::status::{c_string, keep};
use crate::types::*;

pub trait ToC {
    type C: Copy;

    /// The result may point into the arena and into `self`.
    fn to_c(&self, arena: &Bump) -> Self::C;
}

thread_local! {
    static RESULT: RefCell<Option<Bump>> = const { RefCell::new(None) };
}

/// A service's result, which stays valid until the thread's next one. Its type must point only into the arena.
#[inline]
pub fn lend<T: ToC + ?Sized>(value: &T) -> T::C {
    let arena = Bump::new();
    let lent = value.to_c(&arena);
    if arena.allocated_bytes() > 0 {
        keep(&RESULT, arena);
    }
    lent
}

/// # Safety
/// `place` is NULL, or can be written.
#[inline]
pub unsafe fn give<T: ToC + ?Sized>(value: &T, place: *mut T::C) {
    if !place.is_null() {
        unsafe { place.write(lend(value)) }
    }
}

macro_rules! results {
    ($($($type:ty),+ = $c:ty: |$value:ident, $arena:pat_param| $convert:expr;)*) => {$($(
        impl ToC for $type {
            type C = $c;

            #[inline]
            fn to_c(&self, $arena: &Bump) -> $c {
                let $value = self;
                $convert
            }
        }
    )+)*};
}

results! {
    bool = u8: |value, _| u8::from(*value);
    u32, f64 = Self: |value, _| *value;
    str, String = Text: |value, arena| arena.alloc_slice_copy(c_string(value).as_bytes_with_nul()).as_ptr().cast();
    Option<String> = Text: |value, arena| value.as_ref().map_or(std::ptr::null(), |text| text.to_c(arena));
    [u8] = List<u8>: |value, arena| List::from(&*arena.alloc_slice_copy(value));
    FomModule = Text: |value, arena| match value {
        FomModule::Designator(path) => path.to_c(arena),
        _ => "".to_c(arena),
    };
    Option<FomModule> = Text: |value, arena| value.as_ref().map_or(std::ptr::null(), |module| module.to_c(arena));
    Tag, Bytes = List<u8>: |value, _| List::from(&**value);
    OrderType, ResignAction, ServiceGroup, SynchronizationPointFailureReason, SaveFailureReason, RestoreFailureReason, SaveStatus,
        RestoreStatus, SettingsResult = i32: |value, _| value.number() as i32;
    TimeType = i32: |value, _| if *value == TimeType::Float64 { FLOAT64_TIME } else { INTEGER64_TIME };
    LogicalTime = Time: |value, _| match *value {
        LogicalTime::Float(real) => Time { kind: FLOAT64_TIME, real, whole: 0 },
        LogicalTime::Integer(whole) => Time { kind: INTEGER64_TIME, real: 0.0, whole },
    };
    Option<LogicalTime> = Time: |value, arena| value.map(|time| time.to_c(arena)).unwrap_or_default();
    LogicalTimeInterval, TimeQuery = Time: |value, arena| value.0.to_c(arena);
    Option<FederateHandle>, Option<MessageRetractionHandle> = u64: |value, _| value.map_or(0, handle::to_number);
    Retraction = u64: |value, arena| value.0.to_c(arena);
    AttributeValues, ParameterValues = List<Value>: |values, arena| {
        let each = values.iter().map(|(key, bytes)| Value { handle: handle::to_number(key), bytes: bytes.into() });
        each.collect_in::<bumpalo::collections::Vec<_>>(arena).into_bump_slice().into()
    };
    Option<Vec<RegionHandle>>, Option<Vec<FederateHandle>>, Option<Vec<AttributeHandle>>,
        Option<Vec<InteractionClassHandle>> = *const List<u64>: |value, arena| optional(value, arena);
    Option<RtiConfiguration> = *const <RtiConfiguration as ToC>::C: |value, arena| optional(value, arena);
    Option<Credentials> = *const <Credentials as ToC>::C: |value, arena| optional(value, arena);
}

fn optional<T: ToC>(value: &Option<T>, arena: &Bump) -> *const T::C {
    value.as_ref().map_or(std::ptr::null(), |present| arena.alloc(present.to_c(arena)))
}

impl<T: ToC> ToC for Vec<T> {
    type C = List<T::C>;

    fn to_c(&self, arena: &Bump) -> Self::C {
        List::from(&*arena.alloc_slice_fill_iter(self.iter().map(|item| item.to_c(arena))))
    }
}

macro_rules! handles {
    ($($type:ty),*) => { results! { $($type),* = u64: |value, _| handle::to_number(*value); } };
}

with_handles!(handles);
