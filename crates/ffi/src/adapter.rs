//! The functions of `include/wshla_adapter.h`, which put the adapter's C++ code behind [`Vendor`].

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::sync::OnceLock;
use std::time::Duration;

use bumpalo::Bump;
use parking_lot::Mutex;
use wshla_adapter::Vendor;
use wshla_api::catalogue::{Fallible, Reader};
use wshla_api::*;
use wshla_standard::handle;

use crate::arguments::Argument;
use crate::message::{CMessage, call_to_c, callback_from_c};
use crate::status::{HAS_REPLACED_ZERO, Status, guard};
use crate::types::Text;

#[repr(C)]
struct Outcome {
    exception: Text,
    message: Text,
    result: *const c_void,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Functions {
    call: unsafe extern "C" fn(*const CMessage) -> Outcome,
    attribute_dimensions: unsafe extern "C" fn(u64, u64) -> Outcome,
    evoke: unsafe extern "C" fn(f64) -> Outcome,
    close: unsafe extern "C" fn(),
}

/// The process has one ambassador, and so one of each of these.
static FUNCTIONS: OnceLock<Functions> = OnceLock::new();
static DELIVERED: Mutex<Vec<Result<Callback>>> = Mutex::new(Vec::new());

impl Outcome {
    fn check(&self) -> Result<()> {
        if self.exception.is_null() {
            return Ok(());
        }
        let [name, message] =
            [self.exception, self.message].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
        Err(match ExceptionKind::named(&name) {
            Some(kind) => Exception::new(kind, message),
            None => exception!(RtiInternalError, "{name}: {message}"),
        })
    }

    fn reply(mut self, service: Service) -> Result<Reply> {
        self.check().and_then(|()| Reply::read(service, &mut self))
    }
}

impl Fallible for Outcome {
    type Error = Exception;
}

impl<T: Argument> Reader<T> for Outcome {
    fn read(&mut self, _: usize) -> Result<T> {
        // SAFETY: the result has its service's type. Reading one of no size accepts a null pointer.
        unsafe { T::from_c(self.result.cast::<T::C>().read()) }
    }
}

impl Functions {
    fn call(&self, call: &Call, arena: &Bump) -> Result<Reply> {
        HAS_REPLACED_ZERO.set(false);
        let laid_out = call_to_c(call, arena);
        if HAS_REPLACED_ZERO.get() {
            return Err(exception!(RtiInternalError, "a text for a C++ library must not hold the character U+0000"));
        }
        unsafe { (self.call)(laid_out) }.reply(call.service())
    }

    fn ranges(&self, region: RegionHandle) -> Result<ConveyedRegion> {
        let call = |call| self.call(&call, &Bump::new());
        let range = |dimension| {
            let bounds = RangeBounds::from_reply(call(Call::GetRangeBounds { region, dimension })?)?;
            Ok(DimensionRange { dimension, bounds })
        };
        Vec::from_reply(call(Call::GetDimensionHandleSet { region })?)?.into_iter().map(range).collect()
    }
}

struct CppVendor {
    functions: Functions,
    arena: RefCell<Bump>,
}

impl Vendor for CppVendor {
    fn call(&self, call: &Call) -> Result<Reply> {
        let mut arena = self.arena.borrow_mut();
        arena.reset();
        self.functions.call(call, &arena)
    }

    fn attribute_dimensions(&self, class: ObjectClassHandle, attribute: AttributeHandle) -> Result<Reply> {
        let outcome =
            unsafe { (self.functions.attribute_dimensions)(handle::to_number(class), handle::to_number(attribute)) };
        outcome.reply(Service::GetAvailableDimensionsForObjectClass)
    }

    fn evoke(&self, timeout: Duration, callbacks: &mut Vec<Callback>) -> Result<()> {
        let evoked = unsafe { (self.functions.evoke)(timeout.as_secs_f64()) }.check();
        DELIVERED
            .lock()
            .drain(..)
            .try_for_each(|callback| callback.map(|callback| callbacks.push(callback)))
            .and(evoked)
    }

    fn close(&self) {
        unsafe { (self.functions.close)() }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_adapter_serve(functions: *const Functions) -> Status {
    guard(|| {
        let functions = *FUNCTIONS.get_or_init(|| unsafe { *functions });
        wshla_adapter::serve(CppVendor { functions, arena: RefCell::default() })
            .map_err(|cause| exception!(RtiInternalError, "{cause}"))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_adapter_deliver(callback: *const CMessage) {
    let functions = FUNCTIONS.get().expect("no ambassador exists before wshla_adapter_serve");
    let callback = unsafe { callback_from_c(callback, |region| functions.ranges(region)) };
    DELIVERED.lock().push(callback);
}
