//! Writes a state machine's exact state as MessagePack, and reads it back. Nothing here does I/O.
//!
//! The state's types derive serde's traits, so **the names of their fields and variants are a stored format**. A new field
//! needs `#[serde(default)]` and a renamed one `#[serde(alias)]`; a field that is gone is skipped, unless it held a shared value.
//! Any other change needs a new version of the checkpoint, and a migration.
//!
//! This crate adds what serde lacks for that: values that stay [`shared`], bytes that are [`attached`] without a copy, a
//! [`Slab`] that goes on giving out the same keys, and structs that are so many that they are written [`as_list!`].

mod as_list;
pub mod attached;
pub mod shared;
mod slab;

use std::io::{self, Write};

use bytes::Bytes;
use serde::{Deserialize, Serialize};
pub use slab::Slab;

/// How much is written between two questions whether to give up.
const SLICE_BYTES: usize = 32 << 10;

pub struct Checkpoint {
    pub state: Vec<u8>,
    /// The long byte strings, which `state` names by their positions here.
    pub attachments: Vec<Bytes>,
}

/// Gives `None` if `must_give_up` says so meanwhile.
pub fn encode(state: &impl Serialize, must_give_up: &dyn Fn() -> bool) -> Option<Checkpoint> {
    let (_shared, attachments) = (shared::Scope, attached::Scope::new(Vec::new()));
    let mut out = Impatient { bytes: Vec::new(), ask_at: SLICE_BYTES, must_give_up };
    rmp_serde::encode::write_named(&mut out, state).ok()?;
    Some(Checkpoint { state: out.bytes, attachments: attachments.finish() })
}

pub fn decode<'a, T: Deserialize<'a>>(checkpoint: &'a Checkpoint) -> io::Result<T> {
    let _attachments = attached::Scope::new(checkpoint.attachments.clone());
    decode_plain(&checkpoint.state)
}

/// Appends a value without its fields' names or attachments, for a reader of the same build.
pub fn encode_plain(value: &impl Serialize, out: &mut Vec<u8>) {
    let _shared = shared::Scope;
    rmp_serde::encode::write(out, value).expect("a vector takes all bytes");
}

pub fn decode_plain<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> io::Result<T> {
    let _shared = shared::Scope;
    rmp_serde::from_slice(bytes).map_err(io::Error::other)
}

struct Impatient<'a> {
    bytes: Vec<u8>,
    ask_at: usize,
    must_give_up: &'a dyn Fn() -> bool,
}

impl Write for Impatient<'_> {
    #[cold]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.bytes.len() + bytes.len() > self.ask_at {
            return self.write_in_slices(bytes);
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Impatient<'_> {
    #[cold]
    fn write_in_slices(&mut self, bytes: &[u8]) -> io::Result<()> {
        for slice in bytes.chunks(SLICE_BYTES) {
            if (self.must_give_up)() {
                return Err(io::ErrorKind::TimedOut.into());
            }
            self.bytes.extend_from_slice(slice);
        }
        self.ask_at = self.bytes.len() + SLICE_BYTES;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[derive(Serialize, Deserialize)]
    struct State {
        #[serde(with = "shared::each")]
        names: Vec<Arc<String>>,
        #[serde(with = "attached")]
        long: Bytes,
        #[serde(with = "attached")]
        again: Bytes,
        slab: Slab<String>,
    }

    fn state() -> State {
        let ([one, equal], long) = (["a"; 2].map(|name| Arc::new(name.into())), Bytes::from(vec![7; 5000]));
        State { names: vec![Arc::clone(&one), equal, one], again: long.clone(), long, slab: Slab::default() }
    }

    #[test]
    fn what_was_shared_is_shared_again_and_nothing_else() {
        let checkpoint = encode(&state(), &|| false).unwrap();
        assert!(checkpoint.attachments.len() == 1 && checkpoint.state.len() < 100);
        let State { names, long, again, .. } = decode(&checkpoint).unwrap();
        assert_eq!(names.iter().map(Arc::strong_count).collect::<Vec<_>>(), [2, 1, 2]);
        assert!(long == state().long && long.as_ptr() == again.as_ptr());
    }

    #[test]
    fn a_slab_gives_out_the_same_keys_afterwards() {
        let mut before = state();
        (0..5).for_each(|number| _ = before.slab.insert(number.to_string()));
        [1, 4, 2].into_iter().for_each(|key| _ = before.slab.remove(key));
        let mut after: State = decode(&encode(&before, &|| false).unwrap()).unwrap();
        assert_eq!([(); 4].map(|()| after.slab.insert(String::new())), [2, 4, 1, 5]);
    }

    #[test]
    fn encoding_is_given_up_even_inside_one_long_value() {
        let asked = std::cell::Cell::new(0);
        assert!(encode(&"x".repeat(100 * SLICE_BYTES), &|| asked.replace(asked.get() + 1) == 3).is_none());
        assert_eq!(asked.get(), 4);
    }
}
