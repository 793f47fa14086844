//! The bytes of the handles that do not fit inline. Only other vendors' RTIs issue such handles.
//!
//! A handle is `Copy`, so nothing tells when its last copy has gone. Each distinct one is kept until the process ends.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::{LazyLock, RwLock};

pub(crate) const NO_ROOM: &str = "there is no room for another handle of more than 23 bytes";

/// For the handles that an RTI has issued, and for those that federates have sent to a server.
const MOST_BYTES: [usize; 2] = [1 << 30, 16 << 20];
/// What the table itself needs for each handle.
const ENTRY_BYTES: usize = 64;

struct Table {
    handles: Vec<&'static [u8]>,
    places: HashMap<&'static [u8], u32>,
    free_bytes: [usize; 2],
}

static TABLE: LazyLock<RwLock<Table>> =
    LazyLock::new(|| RwLock::new(Table { handles: Vec::new(), places: HashMap::new(), free_bytes: MOST_BYTES }));

/// Takes no new ones from now on. This is for a process that meets no other vendor's RTI, where each would be invalid.
pub fn refuse() {
    TABLE.write().unwrap().free_bytes = [0; 2];
}

thread_local! {
    static IS_FROM_FEDERATES: Cell<bool> = const { Cell::new(false) };
}

/// Says where the handles that this thread reads from now on come from, and returns what was said before. A federate can
/// make up any number of handles, so those have a small room of their own.
pub fn read_from_federates(is_from_federates: bool) -> bool {
    IS_FROM_FEDERATES.replace(is_from_federates)
}

#[cold]
pub(crate) fn place_of(handle: &[u8]) -> Option<u32> {
    let Table { handles, places, free_bytes } = &mut *TABLE.write().unwrap();
    if let Some(place) = places.get(handle) {
        return Some(*place);
    }
    let free_bytes = &mut free_bytes[usize::from(IS_FROM_FEDERATES.get())];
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

#[test]
fn handles_that_federates_make_up_leave_room_for_the_rtis() {
    read_from_federates(true);
    assert_eq!((0..100).filter_map(|byte| place_of(&vec![byte; 1 << 20])).count(), 15);
    let issued = vec![200; 1 << 20];
    read_from_federates(false);
    let place = place_of(&issued);
    read_from_federates(true);
    assert!(place.is_some() && place_of(&issued) == place);
}
