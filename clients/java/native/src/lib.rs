//! The native methods of Java's `wshla.Native`, on a [`StandardAmbassador`].
//!
//! A call crosses as one byte array, and so does its result or a batch of callbacks. No Java object is made or read
//! here, and no Java method is called. In the array, fields follow each other in the catalogue's order, in the machine's
//! byte order:
//!
//! | Type | Form |
//! |---|---|
//! | A flag, or an enumeration | One byte |
//! | A service, a kind of callback, or a count | An `int` |
//! | A handle, or a number | A `long` or a `double` |
//! | Bytes, UTF-8 text, a list or a map | A count, then the items |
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
use std::ptr::null_mut;
use std::time::Duration;

use jni_sys::{JNIEnv, jboolean, jbyteArray, jclass, jint, jlong};
use wshla_client::{
    Call, Callback, Edition, Exception, Reply, Retraction, Service, TimeType, TransportationTypeHandle, exception,
};
use wshla_standard::{StandardAmbassador, handle};

use crate::array::ByteArray;
use crate::decode::Decoder;
use crate::encode::Encoder;

/// A batch ends with the callback that takes it past this size. It then fits the processor's cache, and names fewer sent
/// regions than the ambassador keeps readable.
const BATCH_BYTES: usize = 32 << 10;

thread_local!(static RESPONSE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

/// Runs the work, and gives its response in `array` if it fits there, and otherwise in a new array. An empty result gives
/// null. A panic becomes `RTIinternalError`.
#[inline(always)]
fn respond(
    rti: &StandardAmbassador,
    array: ByteArray,
    work: impl FnOnce(&mut Encoder) -> Result<(), Exception>,
) -> jbyteArray {
    RESPONSE.with_borrow_mut(|bytes| {
        bytes.clear();
        bytes.shrink_to(4 * BATCH_BYTES);
        let mut response = Encoder { bytes, rti };
        response.put(&false);
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut response))).unwrap_or_else(|_| {
            Err(exception!(RtiInternalError, "wshla's native library has panicked; standard error has the cause"))
        });
        if let Err(refusal) = result {
            response.bytes.clear();
            response.put(&true);
            response.put(refusal.kind().name_in(rti.edition()));
            response.put(refusal.message());
        }
        if bytes.len() == 1 { null_mut() } else { array.filled_with(bytes) }
    })
}

/// Defines native methods whose first two parameters are an ambassador's address and an array, and that give a response.
macro_rules! ambassador_methods {
    ($($(#[$doc:meta])* fn $name:ident($rti:ident, $array:pat, $response:pat $(, $more:ident: $type:ty)*) $body:block)*) => {$(
        $(#[$doc])*
        #[unsafe(export_name = concat!("Java_wshla_Native_", stringify!($name)))]
        #[allow(non_snake_case)]
        unsafe extern "system" fn $name(
            env: *mut JNIEnv, _: jclass, address: jlong, array: jbyteArray, $($more: $type),*
        ) -> jbyteArray {
            let ($rti, array) = unsafe { (ambassador(address), ByteArray::new(env, array)) };
            respond($rti, array, |response| {
                let ($array, $response) = (array, response);
                $body
            })
        }
    )*};
}

ambassador_methods! {
    /// The array holds a service and its arguments.
    fn call(rti, array, response) {
        let mut call = array.read(|bytes| {
            let mut request = Decoder(bytes);
            Call::read(request.take()?, &mut request)
        })?;
        match rti.call(&mut call)? {
            Reply::Retraction(Retraction(None)) => Ok(()),
            reply => reply.write(response),
        }
    }

    /// The array holds the service that sets an advisory switch in HLA 4, and the value.
    fn setSwitch(rti, array, _) {
        let (service, value) = array.read(|bytes| Decoder(bytes).take())?;
        rti.switch(service, value)
    }

    /// The array holds a service, which is ignored, a class and an attribute.
    fn dimensionsOfAttribute(rti, array, response) {
        let (_, (class, attribute)): (Service, _) = array.read(|bytes| Decoder(bytes).take())?;
        response.put(&rti.available_dimensions_for_class_attribute(class, attribute)?);
        Ok(())
    }

    /// Gives a batch of callbacks, and then a zero. Each is its length, its kind and its arguments. With a negative
    /// timeout it waits without a limit, and gives null only once the connection is over.
    fn takeBatch(rti, _, response, nanoseconds: jlong) {
        let mut written = Ok(());
        let take = |callback: Callback| {
            let start = response.put(&0usize).bytes.len();
            written = callback.write(response.put(&(callback.kind() as usize)));
            let length = (response.bytes.len() - start) as u32;
            response.bytes[start - 4..start].copy_from_slice(&length.to_ne_bytes());
            response.bytes.len() < BATCH_BYTES
        };
        match u64::try_from(nanoseconds) {
            Ok(timeout) => rti.take_batch(Duration::from_nanos(timeout), take)?,
            Err(_) => _ = rti.listen_batch(take),
        }
        if response.bytes.len() > 1 {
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
    let decode = |bytes: &[u8]| Ok(bytes.get(offset as usize..).and_then(handle::decode));
    unsafe { ByteArray::new(env, array) }.read(decode).ok().flatten().map_or(-1, |number| number as jlong)
}
