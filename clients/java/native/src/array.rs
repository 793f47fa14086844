//! Java's `long[]` and `byte[]`.

use std::ptr::null_mut;

use jni_sys::{JNI_ABORT, JNIEnv, jarray, jbyteArray, jlongArray, jsize};
use wshla_client::{Exception, exception};

/// An array's items, which the JVM lends without a copy. The garbage collector waits until this is dropped, so its
/// holder must neither block nor call the JVM.
pub struct Pinned<T> {
    env: *mut JNIEnv,
    array: jarray,
    start: *mut T,
    length: usize,
}

impl<T> Pinned<T> {
    /// # Safety
    /// The array is an argument of the running native method, and has at least `length` items of this type.
    #[inline]
    pub unsafe fn new(env: *mut JNIEnv, array: jarray, length: jsize) -> Result<Self, Exception> {
        let start = unsafe { ((**env).v1_2.GetPrimitiveArrayCritical)(env, array, null_mut()) };
        match start.is_null() {
            true => Err(exception!(RtiInternalError, "the JVM is out of memory")),
            false => Ok(Self { env, array, start: start.cast(), length: length as usize }),
        }
    }

    #[inline]
    pub fn items(&self) -> &[T] {
        unsafe { std::slice::from_raw_parts(self.start, self.length) }
    }
}

impl<T> Drop for Pinned<T> {
    #[inline]
    fn drop(&mut self) {
        unsafe { ((**self.env).v1_2.ReleasePrimitiveArrayCritical)(self.env, self.array, self.start.cast(), JNI_ABORT) }
    }
}

/// The two arrays that a call or a response crosses in, with their lengths.
#[derive(Clone, Copy)]
pub struct Arrays {
    env: *mut JNIEnv,
    words: (jlongArray, jsize),
    bytes: (jbyteArray, jsize),
}

impl Arrays {
    /// # Safety
    /// The arguments are those of the running native method, which the result must not outlive.
    #[inline]
    pub unsafe fn new(env: *mut JNIEnv, words: jlongArray, bytes: jbyteArray) -> Self {
        unsafe { Self { env, words: (words, length(env, words)), bytes: (bytes, length(env, bytes)) } }
    }

    /// `reader` must not block.
    #[inline]
    pub fn read<T>(self, reader: impl FnOnce(&[i64], &[u8]) -> Result<T, Exception>) -> Result<T, Exception> {
        let Self { env, words, bytes } = self;
        let (words, bytes) = unsafe { (Pinned::new(env, words.0, words.1)?, Pinned::new(env, bytes.0, bytes.1)?) };
        reader(words.items(), bytes.items())
    }

    /// Copies both to the arrays' starts, unless one does not fit.
    #[inline]
    pub fn fill(self, words: &[i64], bytes: &[u8]) {
        if words.len() <= self.words.1 as usize && bytes.len() <= self.bytes.1 as usize {
            let env = self.env;
            unsafe { ((**env).v1_2.SetLongArrayRegion)(env, self.words.0, 0, words.len() as jsize, words.as_ptr()) };
            if !bytes.is_empty() {
                unsafe { fill(env, self.bytes.0, bytes) }
            }
        }
    }
}

/// # Safety
/// Both are arguments of the running native method.
#[inline]
pub unsafe fn length(env: *mut JNIEnv, array: jarray) -> jsize {
    unsafe { ((**env).v1_2.GetArrayLength)(env, array) }
}

/// Gives null if the JVM is out of memory. It then throws `OutOfMemoryError` when the native method returns.
///
/// # Safety
/// `env` is that of the running native method.
pub unsafe fn create(env: *mut JNIEnv, bytes: &[u8]) -> jbyteArray {
    let array = unsafe { ((**env).v1_2.NewByteArray)(env, bytes.len() as jsize) };
    if !array.is_null() {
        unsafe { fill(env, array, bytes) }
    }
    array
}

#[inline]
unsafe fn fill(env: *mut JNIEnv, array: jbyteArray, bytes: &[u8]) {
    unsafe { ((**env).v1_2.SetByteArrayRegion)(env, array, 0, bytes.len() as jsize, bytes.as_ptr().cast()) }
}
