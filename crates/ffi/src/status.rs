//! Turns exceptions and panics into statuses.

use std::cell::{Cell, RefCell};
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::thread::LocalKey;

use wshla_api::*;

use crate::types::Text;

pub type Status = i32;
const OK: Status = 0;

thread_local! {
    static MESSAGE: RefCell<Option<CString>> = const { RefCell::new(None) };
    /// It needs no destructor, so it can be read while the thread ends.
    static MESSAGE_TEXT: Cell<Text> = const { Cell::new(c"".as_ptr()) };
}

/// Keeps a value until the thread's next one. A C++ program's static destructors run after the thread's variables are
/// gone, and the value is then kept until the process ends.
pub fn keep<T>(place: &'static LocalKey<RefCell<Option<T>>>, value: T) {
    let mut value = Some(value);
    _ = place.try_with(|kept| kept.replace(value.take()));
    std::mem::forget(value);
}

/// C cannot hold a zero character, so that becomes U+FFFD.
pub fn c_string(text: &str) -> CString {
    CString::new(text).unwrap_or_else(|_| {
        HAS_REPLACED_ZERO.set(true);
        CString::new(text.replace('\0', "\u{FFFD}")).expect("no zero is left")
    })
}

thread_local! {
    /// Set when [`c_string`] has had to change a text.
    pub static HAS_REPLACED_ZERO: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs the body of an exported function.
#[inline(always)]
pub fn guard(body: impl FnOnce() -> Result<()>) -> Status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => OK,
        Ok(Err(exception)) => fail(&exception),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            fail(&exception!(RtiInternalError, "a fault in wshla: {}", cause.unwrap_or("a panic")))
        }
    }
}

#[cold]
fn fail(exception: &Exception) -> Status {
    let message = c_string(exception.message());
    MESSAGE_TEXT.set(message.as_ptr());
    keep(&MESSAGE, message);
    exception.kind() as Status + 1
}

pub fn edition(year: i32) -> Option<Edition> {
    match year {
        2010 => Some(Edition::Evolved),
        2025 => Some(Edition::Hla4),
        _ => None,
    }
}

#[unsafe(no_mangle)]
extern "C" fn wshla_error_message() -> Text {
    MESSAGE_TEXT.get()
}

#[unsafe(no_mangle)]
extern "C" fn wshla_exception_name(status: Status, year: i32) -> Text {
    static NAMES: LazyLock<Vec<[CString; 2]>> = LazyLock::new(|| {
        let names = |kind: &ExceptionKind| [Edition::Evolved, Edition::Hla4].map(|each| c_string(kind.name_in(each)));
        ExceptionKind::ALL.iter().map(names).collect()
    });
    let names = usize::try_from(status).ok().and_then(|status| NAMES.get(status.checked_sub(1)?));
    names.zip(edition(year)).map_or(std::ptr::null(), |(names, edition)| names[edition as usize].as_ptr())
}
