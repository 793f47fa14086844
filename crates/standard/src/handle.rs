//! Handles as 64-bit numbers, which a C++ handle holds in its one pointer and a Java handle in a `long`.
//!
//! The top byte is the handle's length, and the others hold its bytes. That covers every handle of wshla's RTI. A longer
//! handle from another RTI is kept in a table, and its number is its place there. 0 is the invalid handle.

use std::sync::LazyLock;

use indexmap::IndexSet;
use parking_lot::RwLock;
use wshla_client::{Handle, ObjectInstanceHandle};

/// Stands for a handle of any kind.
type Any = ObjectInstanceHandle;

const IN_TABLE: u8 = 0xFF;
static LONG_HANDLES: LazyLock<RwLock<IndexSet<Any>>> = LazyLock::new(RwLock::default);

#[inline]
pub fn to_number(handle: impl Handle) -> u64 {
    match *handle.as_bytes() {
        [a, b, c, d] => u64::from_be_bytes([4, 0, 0, 0, a, b, c, d]),
        [0, a, b, c, d, e, f, g] => u64::from_be_bytes([8, a, b, c, d, e, f, g]),
        ref other => number_of_unusual(other),
    }
}

#[cold]
fn number_of_unusual(bytes: &[u8]) -> u64 {
    if bytes.len() < 8 {
        return bytes.iter().fold(0, |number, byte| number << 8 | u64::from(*byte)) | (bytes.len() as u64) << 56;
    }
    let (place, _) = LONG_HANDLES.write().insert_full(Any::from_bytes(bytes).unwrap_or_default());
    u64::from(IN_TABLE) << 56 | place as u64
}

/// A number that [`to_number`] has not given is the invalid handle, which the RTI refuses.
#[inline]
pub fn from_number<H: Handle>(number: u64) -> H {
    let mut bytes = number.to_be_bytes();
    let handle = match std::mem::take(&mut bytes[0]) {
        4 if number as u32 as u64 | 4 << 56 == number => H::from_bytes(&bytes[4..]),
        IN_TABLE => {
            let place = usize::try_from(u64::from_be_bytes(bytes)).ok();
            place.and_then(|place| H::from_bytes(LONG_HANDLES.read().get_index(place)?.as_bytes()))
        }
        length @ ..=8 => {
            let (padding, bytes) = bytes.split_at(8 - usize::from(length));
            H::from_bytes(bytes).filter(|_| padding.iter().all(|byte| *byte == 0))
        }
        _ => None,
    };
    handle.unwrap_or_default()
}

/// The handle as the MOM has it: a count of four bytes, and then the handle's bytes.
pub fn encode(number: u64) -> Vec<u8> {
    let handle = from_number::<Any>(number);
    [&(handle.as_bytes().len() as u32).to_be_bytes(), handle.as_bytes()].concat()
}

/// Reads what [`encode`] gives, and ignores any bytes that follow. It also takes four bytes alone, which a federate has
/// once it has decoded a MOM value as an array.
pub fn decode(encoded: &[u8]) -> Option<u64> {
    let bytes = match encoded.split_first_chunk()? {
        ([0, 0, 0, 0], _) => &[],
        (four, []) => &four[..],
        (count, rest) => rest.get(..u32::from_be_bytes(*count) as usize)?,
    };
    Any::from_bytes(bytes).map(to_number)
}

/// For people to read.
pub fn text(number: u64) -> String {
    from_number::<Any>(number).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handle_of_any_length_survives_as_a_number_and_encoded() {
        let mut numbers = std::collections::HashSet::new();
        for (length, first) in (1..100).flat_map(|length| [(length, 0), (length, 0xFF)]) {
            let handle = Any::from_bytes(&[&[first], &[7; 99][..length - 1]].concat()).unwrap();
            let number = to_number(handle);
            assert!(number != 0 && numbers.insert(number));
            assert_eq!((from_number::<Any>(number), to_number(handle)), (handle, number));
            assert_eq!(decode(&[encode(number), vec![9; 5]].concat()), Some(number));
        }
        assert_eq!((to_number(Any::default()), decode(&encode(0))), (0, Some(0)));
    }

    #[test]
    fn a_mom_value_decodes_with_or_without_its_count() {
        let number = Some(to_number(Any::from_number(3)));
        assert_eq!([decode(&[0, 0, 0, 4, 0, 0, 0, 3]), decode(&[0, 0, 0, 3])], [number; 2]);
        assert_eq!([decode(&[0, 0, 0, 4, 0, 0]), decode(&[3]), decode(&[0xFF; 9])], [None; 3]);
    }

    #[test]
    fn a_made_up_number_is_the_invalid_handle() {
        for number in [1, 4 << 56 | 1 << 40, 9 << 56, u64::MAX] {
            assert_eq!(from_number::<Any>(number), Any::default());
        }
    }
}
