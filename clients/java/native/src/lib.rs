//! The native methods of Java's `wshla.Native`, on a [`StandardAmbassador`].
//!
//! A call crosses as a `long[]` of words and a `byte[]`, and so does its result or a batch of callbacks. No Java object is
//! made or read here, and no Java method is called. Words need far less Java code than bytes do, which matters until the
//! JIT has compiled it. Fields follow each other in the catalogue's order:
//!
//! | Type | Form |
//! |---|---|
//! | A flag, an enumeration, a service, a kind of callback, a handle, a count or an integer | A word |
//! | A floating-point number | A word with its bits |
//! | Bytes, or UTF-8 text | A count. They follow the earlier ones in the `byte[]` |
//! | A list or a map | A count, then the items |
//! | An optional value | A flag, then the value if there is one |
//! | A time or an interval | A flag that is set for an integer, then the number |
//!
//! A response starts with a flag. If that is set, an exception's name and message follow in place of the result.

// Java passes its own `JNIEnv`, arrays that are not null, and an ambassador's address between `create` and `destroy`.
#![allow(unsafe_code)]

mod array;
mod decode;
mod encode;

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use jni_sys::{JNIEnv, jboolean, jbyteArray, jclass, jint, jlong, jlongArray};
use wshla_client::{
    Call, Callback, Edition, Exception, Reply, Retraction, Service, TimeType, TransportationTypeHandle, exception,
};
use wshla_standard::{StandardAmbassador, handle};

use crate::array::{Arrays, Pinned};
use crate::decode::Decoder;
use crate::encode::Encoder;

/// A batch ends with the callback that takes its words or its bytes past this size. It then fits the processor's cache,
/// and names fewer sent regions than the ambassador keeps readable.
const BATCH_BYTES: usize = 32 << 10;
const BATCH_WORDS: usize = BATCH_BYTES / size_of::<i64>();

thread_local!(static RESPONSE: RefCell<(Vec<i64>, Vec<u8>)> = const { RefCell::new((Vec::new(), Vec::new())) });

/// Runs the work, and copies its response to the arrays if it fits. Returns the number of its words in the upper half
/// and that of its bytes in the lower, or 0 for an empty result. A panic becomes `RTIinternalError`.
#[inline(always)]
fn respond(
    rti: &StandardAmbassador,
    arrays: Arrays,
    work: impl FnOnce(&mut Encoder) -> Result<(), Exception>,
) -> jlong {
    RESPONSE.with_borrow_mut(|(words, bytes)| {
        words.clear();
        words.shrink_to(4 * BATCH_WORDS);
        bytes.clear();
        bytes.shrink_to(4 * BATCH_BYTES);
        let mut response = Encoder { words, bytes, rti };
        response.put(&false);
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut response))).unwrap_or_else(|_| {
            Err(exception!(RtiInternalError, "wshla's native library has panicked; standard error has the cause"))
        });
        if let Err(refusal) = result {
            response.words.clear();
            response.bytes.clear();
            response.put(&true).put(refusal.kind().name_in(rti.edition())).put(refusal.message());
        }
        if words.len() == 1 {
            return 0;
        }
        arrays.fill(words, bytes);
        (words.len() as jlong) << 32 | bytes.len() as jlong
    })
}

/// Copies this thread's last response, which did not fit.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_wshla_Native_copyResponse(
    env: *mut JNIEnv,
    _: jclass,
    words: jlongArray,
    bytes: jbyteArray,
) {
    RESPONSE.with_borrow(|response| unsafe { Arrays::new(env, words, bytes) }.fill(&response.0, &response.1))
}

/// Defines native methods that start with an ambassador's address and the two arrays, and that give a response.
macro_rules! ambassador_methods {
    ($($(#[$doc:meta])* fn $name:ident($rti:ident, $arrays:pat, $response:pat $(, $more:ident: $type:ty)*) $body:block)*) => {$(
        $(#[$doc])*
        #[unsafe(export_name = concat!("Java_wshla_Native_", stringify!($name)))]
        #[allow(non_snake_case)]
        unsafe extern "system" fn $name(
            env: *mut JNIEnv, _: jclass, address: jlong, words: jlongArray, bytes: jbyteArray, $($more: $type),*
        ) -> jlong {
            let ($rti, arrays) = unsafe { (ambassador(address), Arrays::new(env, words, bytes)) };
            respond($rti, arrays, |response| {
                let ($arrays, $response) = (arrays, response);
                $body
            })
        }
    )*};
}

ambassador_methods! {
    /// The arrays hold a service and its arguments.
    fn call(rti, arrays, response) {
        let mut call = arrays.read(|words, bytes| {
            let mut request = Decoder { words, bytes };
            Call::read(request.take()?, &mut request)
        })?;
        match rti.call(&mut call)? {
            Reply::Retraction(Retraction(None)) => Ok(()),
            reply => reply.write(response),
        }
    }

    /// The arrays hold the service that sets an advisory switch in HLA 4, and the value.
    fn setSwitch(rti, arrays, _) {
        let (service, value) = arrays.read(|words, bytes| Decoder { words, bytes }.take())?;
        rti.switch(service, value)
    }

    /// The arrays hold a service, which is ignored, a class and an attribute.
    fn dimensionsOfAttribute(rti, arrays, response) {
        let (_, (class, attribute)): (Service, _) = arrays.read(|words, bytes| Decoder { words, bytes }.take())?;
        response.put(&rti.available_dimensions_for_class_attribute(class, attribute)?);
        Ok(())
    }

    /// Gives a batch of callbacks, and then a zero. Each has the position of the word after it, that of its first byte,
    /// its kind and its arguments. With a negative timeout it waits without a limit, and gives nothing only once the
    /// connection is over.
    fn takeBatch(rti, _, response, nanoseconds: jlong) {
        let mut written = Ok(());
        let take = |callback: Callback| {
            let (start, first_byte) = (response.words.len(), response.bytes.len());
            written = callback.write(response.put(&0usize).put(&first_byte).put(&(callback.kind() as usize)));
            response.words[start] = response.words.len() as i64;
            response.words.len() < BATCH_WORDS && response.bytes.len() < BATCH_BYTES
        };
        match u64::try_from(nanoseconds) {
            Ok(timeout) => rti.take_batch(Duration::from_nanos(timeout), take)?,
            Err(_) => _ = rti.listen_batch(take),
        }
        if response.words.len() > 1 {
            response.put(&0usize);
        }
        written
    }

    fn hasIntegerTime(rti, _, response) {
        response.put(&(rti.time_type()? == TimeType::Integer64));
        Ok(())
    }

    fn enableCallbacks(rti, _, _, enabled: jboolean) {
        rti.enable_callbacks(enabled);
        Ok(())
    }

    fn endRemoval(rti, _, _) {
        rti.end_removal();
        Ok(())
    }

    fn close(rti, _, _) {
        rti.close();
        Ok(())
    }
}

unsafe fn ambassador<'a>(address: jlong) -> &'a StandardAmbassador {
    unsafe { &*(address as *const StandardAmbassador) }
}

#[unsafe(no_mangle)]
extern "system" fn Java_wshla_Native_create(_: *mut JNIEnv, _: jclass, year: jint) -> jlong {
    let edition = if year == 2010 { Edition::Evolved } else { Edition::Hla4 };
    Box::into_raw(Box::new(StandardAmbassador::new(edition))) as jlong
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_wshla_Native_destroy(_: *mut JNIEnv, _: jclass, address: jlong) {
    _ = catch_unwind(|| drop(unsafe { Box::from_raw(address as *mut StandardAmbassador) }));
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_wshla_Native_isConnected(_: *mut JNIEnv, _: jclass, address: jlong) -> jboolean {
    catch_unwind(|| unsafe { ambassador(address) }.is_connected()).unwrap_or(false)
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_wshla_Native_hasCallback(_: *mut JNIEnv, _: jclass, address: jlong) -> jboolean {
    catch_unwind(|| unsafe { ambassador(address) }.has_callback()).unwrap_or(false)
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_wshla_Native_noteCaller(_: *mut JNIEnv, _: jclass, address: jlong) {
    _ = catch_unwind(|| unsafe { ambassador(address) }.note_caller());
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_wshla_Native_waitForCaller(_: *mut JNIEnv, _: jclass, address: jlong) {
    _ = catch_unwind(|| unsafe { ambassador(address) }.wait_for_caller());
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_wshla_Native_encodeHandle(env: *mut JNIEnv, _: jclass, number: jlong) -> jbyteArray {
    unsafe { array::create(env, &handle::encode(number as u64)) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_wshla_Native_handleText(env: *mut JNIEnv, _: jclass, number: jlong) -> jbyteArray {
    unsafe { array::create(env, handle::text(number as u64).as_bytes()) }
}

#[unsafe(no_mangle)]
extern "system" fn Java_wshla_Native_transportation(_: *mut JNIEnv, _: jclass, is_reliable: jboolean) -> jlong {
    let handle = if is_reliable { TransportationTypeHandle::RELIABLE } else { TransportationTypeHandle::BEST_EFFORT };
    handle::to_number(handle) as jlong
}

/// Gives -1, which is no handle's number, if the bytes are no handle.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_wshla_Native_decodeHandle(
    env: *mut JNIEnv,
    _: jclass,
    array: jbyteArray,
    offset: jint,
) -> jlong {
    let bytes = unsafe { Pinned::new(env, array, array::length(env, array)) };
    bytes
        .ok()
        .and_then(|bytes| handle::decode(bytes.items().get(offset as usize..)?))
        .map_or(-1, |number| number as jlong)
}
