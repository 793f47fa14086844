//! The layout of the header's types.

use std::ffi::c_char;

pub type Text = *const c_char;

/// Every list, and `wshla_bytes`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct List<T> {
    pub items: *const T,
    pub count: usize,
}

impl<T> From<&[T]> for List<T> {
    #[inline]
    fn from(items: &[T]) -> Self {
        Self { items: items.as_ptr(), count: items.len() }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Value {
    pub handle: u64,
    pub bytes: List<u8>,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Time {
    pub kind: i32,
    pub real: f64,
    pub whole: i64,
}

pub const NO_TIME: i32 = 0;
pub const FLOAT64_TIME: i32 = 1;
pub const INTEGER64_TIME: i32 = 2;

/// Calls a macro with every kind of handle.
macro_rules! with_handles {
    ($consumer:ident) => {
        $consumer! {
            FederateHandle, ObjectClassHandle, AttributeHandle, InteractionClassHandle, ParameterHandle,
            ObjectInstanceHandle, DimensionHandle, RegionHandle, TransportationTypeHandle, MessageRetractionHandle
        }
    };
}

pub(crate) use with_handles;
