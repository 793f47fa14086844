//! Java's `byte[]`.

use std::ptr::null_mut;

use jni_sys::{JNI_ABORT, JNIEnv, jbyteArray, jsize};
use wshla_client::{Exception, exception};

/// An array that Java has passed to the running native method.
#[derive(Clone, Copy)]
pub struct ByteArray {
    env: *mut JNIEnv,
    array: jbyteArray,
    length: usize,
}

/// Gives an array's bytes back to the JVM, even in a panic.
struct Pinned(ByteArray, *mut std::ffi::c_void);

impl Drop for Pinned {
    #[inline]
    fn drop(&mut self) {
        let ByteArray { env, array, .. } = self.0;
        unsafe { ((**env).v1_2.ReleasePrimitiveArrayCritical)(env, array, self.1, JNI_ABORT) }
    }
}

impl ByteArray {
    /// # Safety
    /// The arguments are those of the running native method, which the result must not outlive.
    #[inline]
    pub unsafe fn new(env: *mut JNIEnv, array: jbyteArray) -> Self {
        Self { env, array, length: unsafe { ((**env).v1_2.GetArrayLength)(env, array) } as usize }
    }

    /// Lends the bytes without a copy. The garbage collector waits meanwhile, so `reader` must not block.
    #[inline]
    pub fn read<T>(self, reader: impl FnOnce(&[u8]) -> Result<T, Exception>) -> Result<T, Exception> {
        let start = unsafe { ((**self.env).v1_2.GetPrimitiveArrayCritical)(self.env, self.array, null_mut()) };
        if start.is_null() {
            return Err(exception!(RtiInternalError, "the JVM is out of memory"));
        }
        let _pinned = Pinned(self, start);
        reader(unsafe { std::slice::from_raw_parts(start.cast(), self.length) })
    }

    /// This array with the bytes at its start, or a new one if they do not fit.
    #[inline]
    pub fn filled_with(self, bytes: &[u8]) -> jbyteArray {
        unsafe { if bytes.len() <= self.length { fill(self.env, self.array, bytes) } else { create(self.env, bytes) } }
    }
}

/// Gives null if the JVM is out of memory. It then throws `OutOfMemoryError` when the native method returns.
///
/// # Safety
/// `env` is that of the running native method.
pub unsafe fn create(env: *mut JNIEnv, bytes: &[u8]) -> jbyteArray {
    // No JVM allocates an array of the greatest length.
    let array = unsafe { ((**env).v1_2.NewByteArray)(env, bytes.len().try_into().unwrap_or(jsize::MAX)) };
    if array.is_null() { array } else { unsafe { fill(env, array, bytes) } }
}

#[inline]
unsafe fn fill(env: *mut JNIEnv, array: jbyteArray, bytes: &[u8]) -> jbyteArray {
    unsafe { ((**env).v1_2.SetByteArrayRegion)(env, array, 0, bytes.len() as jsize, bytes.as_ptr().cast()) };
    array
}
