//! The bytes of the handles that do not fit inline. Only other vendors' RTIs issue such handles.
//!
//! A handle is `Copy`, so nothing tells when its last copy has gone. Each distinct one is kept until the process ends.

use std::collections::HashMap;
use std::sync::{LazyLock, RwLock};

pub(crate) const NO_ROOM: &str = "there is no room for another handle of more than 23 bytes";

const MOST_BYTES: usize = 1 << 30;
/// What the table itself needs for each handle.
const ENTRY_BYTES: usize = 64;

struct Table {
    handles: Vec<&'static [u8]>,
    places: HashMap<&'static [u8], u32>,
    free_bytes: usize,
}

static TABLE: LazyLock<RwLock<Table>> =
    LazyLock::new(|| RwLock::new(Table { handles: Vec::new(), places: HashMap::new(), free_bytes: MOST_BYTES }));

/// Takes no new ones from now on. This is for a process that meets no other vendor's RTI, where each would be invalid.
pub fn refuse() {
    TABLE.write().unwrap().free_bytes = 0;
}

#[cold]
pub(crate) fn place_of(handle: &[u8]) -> Option<u32> {
    let Table { handles, places, free_bytes } = &mut *TABLE.write().unwrap();
    if let Some(place) = places.get(handle) {
        return Some(*place);
    }
    *free_bytes = free_bytes.checked_sub(handle.len() + ENTRY_BYTES)?;
    let (kept, place) = (&*Vec::from(handle).leak(), handles.len() as u32);
    handles.push(kept);
    places.insert(kept, place);
    Some(place)
}

#[cold]
pub(crate) fn at(place: u32) -> &'static [u8] {
    TABLE.read().unwrap().handles[place as usize]
}

#[test]
fn a_handle_of_any_length_keeps_its_bytes_and_equals_only_its_like() {
    use crate::{AttributeHandle, AttributeValues, Handle};

    let mut distinct = std::collections::HashSet::new();
    for length in (0..300).chain([70_000]) {
        let bytes = vec![7; length];
        let handle = AttributeHandle::from_bytes(&bytes).unwrap();
        assert_eq!((handle.as_bytes(), AttributeHandle::from_bytes(&bytes)), (&bytes[..], Some(handle)));
        assert!(distinct.insert(handle));
        let sent = AttributeValues::from([(handle, b"value")]);
        assert!(AttributeValues::from_packed(sent.packed().clone()).unwrap().iter().eq([(handle, &b"value"[..])]));
    }
}
