//! Copies arguments from C.

use std::ffi::CStr;
use std::time::Duration;

use bytes::Bytes;
use smallvec::SmallVec;
use wshla_api::*;
use wshla_standard::handle;

use crate::types::*;

pub trait Argument: Sized {
    type C: Copy;

    /// # Safety
    /// Each pointer is NULL, or points to what the header says.
    unsafe fn from_c(given: Self::C) -> Result<Self>;
}

#[cold]
pub fn null(what: &str) -> Exception {
    exception!(RtiInternalError, "{what} is NULL")
}

#[cold]
pub fn in_argument(refusal: Exception, name: &str) -> Exception {
    Exception::new(refusal.kind(), format!("{name}: {}", refusal.message()))
}

#[inline]
pub unsafe fn slice<'a, T>(list: List<T>) -> Result<&'a [T]> {
    match list.count {
        0 => Ok(&[]),
        _ if list.items.is_null() => Err(null("the pointer of a list that is not empty")),
        count if count > i32::MAX as usize => Err(exception!(RtiInternalError, "a size of {count} is too large")),
        count => Ok(unsafe { std::slice::from_raw_parts(list.items, count) }),
    }
}

#[inline]
pub unsafe fn text<'a>(given: Text) -> Result<&'a str> {
    if given.is_null() {
        return Err(null("the text"));
    }
    let given = unsafe { CStr::from_ptr(given) };
    given.to_str().map_err(|cause| exception!(RtiInternalError, "the text is not UTF-8: {cause}"))
}

/// A negative time, or NaN, is no wait at all.
pub fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(if seconds > 0.0 { Duration::MAX } else { Duration::ZERO })
}

macro_rules! arguments {
    ($($($type:ty),+ = $c:ty: |$given:ident| $convert:expr;)*) => {$($(
        impl Argument for $type {
            type C = $c;

            #[inline]
            #[allow(unused_unsafe)]
            unsafe fn from_c($given: Self::C) -> Result<Self> {
                unsafe { $convert }
            }
        }
    )+)*};
}

arguments! {
    // C# passes a `bool` as four bytes unless it is told otherwise, and any value but zero means true.
    bool = u8: |given| Ok(given != 0);
    (), u32, f64 = Self: |given| Ok(given);
    String = Text: |given| text(given).map(String::from);
    FomModule = Text: |given| String::from_c(given).map(Self::Designator);
    Option<String>, Option<FomModule> = Text: |given| (!given.is_null()).then(|| Argument::from_c(given)).transpose();
    Tag = List<u8>: |given| slice(given).map(Self::from);
    Bytes = List<u8>: |given| slice(given).map(Self::copy_from_slice);
    OrderType, ResignAction, ServiceGroup, SynchronizationPointFailureReason, SaveFailureReason, RestoreFailureReason,
        SaveStatus, RestoreStatus, SettingsResult = i32: |given| {
        let value = Self::ALL.get(given as usize).copied();
        value.ok_or_else(|| Exception::new(Self::INVALID, format!("{given} is no {}", Self::NAME)))
    };
    Option<LogicalTime> = Time: |given| match given.kind {
        NO_TIME => Ok(None),
        FLOAT64_TIME => Ok(Some(given.real.into())),
        INTEGER64_TIME => Ok(Some(given.whole.into())),
        kind => Err(exception!(InvalidLogicalTime, "{kind} is no wshla_time_kind")),
    };
    LogicalTime = Time: |given| {
        Option::from_c(given)?.ok_or_else(|| exception!(InvalidLogicalTime, "its kind is WSHLA_NO_TIME"))
    };
    LogicalTimeInterval = Time: |given| {
        LogicalTime::from_c(given).map(Self).map_err(|cause| exception!(InvalidLookahead, "{}", cause.message()))
    };
    TimeQuery = Time: |given| Option::from_c(given).map(Self);
    TimeType = i32: |given| Ok(if given == INTEGER64_TIME { Self::Integer64 } else { Self::Float64 });
    Option<FederateHandle>, Option<MessageRetractionHandle> = u64: |given| Ok((given != 0).then(|| handle::from_number(given)));
    Retraction = u64: |given| Option::from_c(given).map(Self);
    AttributeValues, ParameterValues = List<Value>: |given| {
        let mut pairs = SmallVec::<[_; 8]>::new();
        for value in slice(given)? {
            pairs.push((handle::from_number(value.handle), slice(value.bytes)?));
        }
        Ok(Self::from(&pairs[..]))
    };
    Option<RtiConfiguration> = *const <RtiConfiguration as Argument>::C: |given| optional(given);
    Option<Credentials> = *const <Credentials as Argument>::C: |given| optional(given);
}

unsafe fn optional<T: Argument>(given: *const T::C) -> Result<Option<T>> {
    unsafe { given.as_ref().map(|present| T::from_c(*present)).transpose() }
}

impl<T: Argument> Argument for Vec<T> {
    type C = List<T::C>;

    unsafe fn from_c(given: Self::C) -> Result<Self> {
        unsafe { slice(given)?.iter().map(|item| T::from_c(*item)).collect() }
    }
}

impl<T: Argument> Argument for Option<Vec<T>> {
    type C = *const List<T::C>;

    unsafe fn from_c(given: Self::C) -> Result<Self> {
        unsafe { optional(given) }
    }
}

macro_rules! handles {
    ($($type:ty),*) => { arguments! { $($type),* = u64: |given| Ok(handle::from_number(given)); } };
}

with_handles!(handles);
