//! Lays a callback out as `wshla_callback`.

use std::convert::Infallible;
use std::ffi::CString;
use std::mem::MaybeUninit;
use std::sync::LazyLock;

use bumpalo::Bump;
use wshla_api::catalogue::{Fallible, Writer};
use wshla_api::*;
use wshla_standard::StandardAmbassador;

use crate::results::ToC;
use crate::status::c_string;
use crate::types::Text;

/// At least the size of the header's union.
const ARGUMENT_WORDS: usize = 16;

#[repr(C)]
pub struct CCallback {
    kind: i32,
    arguments: MaybeUninit<[u64; ARGUMENT_WORDS]>,
}

/// The result points into the callback and the arena.
#[inline]
pub fn to_c<'a>(callback: &'a Callback, rti: &StandardAmbassador, arena: &'a Bump) -> &'a CCallback {
    let laid_out = arena.alloc_with(|| CCallback { kind: callback.kind() as i32, arguments: MaybeUninit::uninit() });
    let Ok(()) = callback.write(&mut Fields { place: &mut laid_out.arguments, offset: 0, rti, arena });
    laid_out
}

/// Writes arguments one after another, each at its alignment, as C lays out a struct.
struct Fields<'a> {
    place: &'a mut MaybeUninit<[u64; ARGUMENT_WORDS]>,
    offset: usize,
    rti: &'a StandardAmbassador,
    arena: &'a Bump,
}

impl Fallible for Fields<'_> {
    type Error = Infallible;
}

impl<T: ToC> Writer<'_, T> for Fields<'_> {
    #[inline(always)]
    fn write(&mut self, _: usize, value: &T) -> Result<(), Infallible> {
        let start = self.offset.next_multiple_of(align_of::<T::C>());
        self.offset = start + size_of::<T::C>();
        assert!(self.offset <= size_of_val(self.place));
        // SAFETY: the field lies within the place, and no type of the header is more aligned than the place.
        unsafe { self.place.as_mut_ptr().byte_add(start).cast::<T::C>().write(value.to_c(self.arena)) };
        Ok(())
    }
}

impl Writer<'_, Option<Vec<ConveyedRegion>>> for Fields<'_> {
    #[inline(always)]
    fn write(&mut self, position: usize, regions: &Option<Vec<ConveyedRegion>>) -> Result<(), Infallible> {
        let handles = regions.as_ref().map(|regions| self.rti.region_handles(regions));
        self.write(position, &handles)
    }
}

#[unsafe(no_mangle)]
extern "C" fn wshla_callback_name(kind: i32) -> Text {
    static NAMES: LazyLock<Vec<CString>> =
        LazyLock::new(|| CallbackKind::ALL.iter().map(|kind| c_string(kind.name())).collect());
    NAMES.get(kind as usize).map_or(std::ptr::null(), |name| name.as_ptr())
}
