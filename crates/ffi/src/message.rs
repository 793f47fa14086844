//! Lays out a callback as `wshla_callback` and a call as `wshla_call`, and reads the former back.

use std::convert::Infallible;
use std::ffi::CString;
use std::mem::MaybeUninit;
use std::sync::LazyLock;

use bumpalo::Bump;
use wshla_api::catalogue::{Fallible, Reader, Writer};
use wshla_api::*;
use wshla_standard::StandardAmbassador;

use crate::arguments::Argument;
use crate::results::ToC;
use crate::status::c_string;
use crate::types::Text;

/// At least the size of the headers' unions.
const ARGUMENT_WORDS: usize = 16;

#[repr(C)]
pub struct CMessage {
    kind: i32,
    arguments: MaybeUninit<[u64; ARGUMENT_WORDS]>,
}

/// The result points into the callback and the arena.
#[inline]
pub fn callback_to_c<'a>(callback: &'a Callback, rti: &StandardAmbassador, arena: &'a Bump) -> &'a CMessage {
    let laid_out = arena.alloc_with(|| CMessage { kind: callback.kind() as i32, arguments: MaybeUninit::uninit() });
    let Ok(()) = callback.write(&mut Fields { place: &mut laid_out.arguments, offset: 0, rti, arena });
    laid_out
}

/// The result points into the call and the arena.
#[inline]
pub fn call_to_c<'a>(call: &'a Call, arena: &'a Bump) -> &'a CMessage {
    let laid_out = arena.alloc_with(|| CMessage { kind: call.service() as i32, arguments: MaybeUninit::uninit() });
    let Ok(()) = call.write(&mut Fields { place: &mut laid_out.arguments, offset: 0, rti: (), arena });
    laid_out
}

/// `ranges` gives those of a region that a message was sent with.
///
/// # Safety
/// `callback` points to a `wshla_callback`.
#[inline]
pub unsafe fn callback_from_c(
    callback: *const CMessage,
    ranges: impl Fn(RegionHandle) -> Result<ConveyedRegion>,
) -> Result<Callback> {
    let (kind, place) = unsafe { (CallbackKind::ALL[(*callback).kind as usize], &raw const (*callback).arguments) };
    Callback::read(kind, &mut GivenFields { place: place.cast(), offset: 0, ranges })
}

/// Gives the offset of the next field, as C lays out a struct, and moves `end` past it.
#[inline(always)]
fn next_field<T>(end: &mut usize) -> usize {
    let start = end.next_multiple_of(align_of::<T>());
    *end = start + size_of::<T>();
    start
}

/// Writes arguments one after another.
struct Fields<'a, R> {
    place: &'a mut MaybeUninit<[u64; ARGUMENT_WORDS]>,
    offset: usize,
    rti: R,
    arena: &'a Bump,
}

impl<R> Fallible for Fields<'_, R> {
    type Error = Infallible;
}

impl<T: ToC, R> Writer<'_, T> for Fields<'_, R> {
    #[inline(always)]
    fn write(&mut self, _: usize, value: &T) -> Result<(), Infallible> {
        let start = next_field::<T::C>(&mut self.offset);
        assert!(self.offset <= size_of_val(self.place));
        // SAFETY: the field lies within the place, and no type of the header is more aligned than the place.
        unsafe { self.place.as_mut_ptr().byte_add(start).cast::<T::C>().write(value.to_c(self.arena)) };
        Ok(())
    }
}

impl Writer<'_, Option<Vec<ConveyedRegion>>> for Fields<'_, &StandardAmbassador> {
    #[inline(always)]
    fn write(&mut self, position: usize, regions: &Option<Vec<ConveyedRegion>>) -> Result<(), Infallible> {
        let handles = regions.as_ref().map(|regions| self.rti.region_handles(regions));
        self.write(position, &handles)
    }
}

/// Reads arguments one after another.
struct GivenFields<F> {
    place: *const u8,
    offset: usize,
    ranges: F,
}

impl<F> Fallible for GivenFields<F> {
    type Error = Exception;
}

impl<T: Argument, F> Reader<T> for GivenFields<F> {
    #[inline(always)]
    fn read(&mut self, _: usize) -> Result<T> {
        // SAFETY: the struct at the place has a field for each argument, in the order in which they are read.
        unsafe { T::from_c(self.place.add(next_field::<T::C>(&mut self.offset)).cast::<T::C>().read()) }
    }
}

impl<F: Fn(RegionHandle) -> Result<ConveyedRegion>> Reader<Option<Vec<ConveyedRegion>>> for GivenFields<F> {
    #[inline(always)]
    fn read(&mut self, position: usize) -> Result<Option<Vec<ConveyedRegion>>> {
        let regions: Option<Vec<RegionHandle>> = self.read(position)?;
        // The message matters more than regions that its RTI cannot describe.
        Ok(regions.and_then(|regions| regions.into_iter().map(|region| (self.ranges)(region).ok()).collect()))
    }
}

#[unsafe(no_mangle)]
extern "C" fn wshla_callback_name(kind: i32) -> Text {
    static NAMES: LazyLock<Vec<CString>> =
        LazyLock::new(|| CallbackKind::ALL.iter().map(|kind| c_string(kind.name())).collect());
    NAMES.get(kind as usize).map_or(std::ptr::null(), |name| name.as_ptr())
}
