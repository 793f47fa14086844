//! A hash function for large maps whose keys are objects' handles.
//!
//! Handles mostly come in runs of consecutive numbers, and federates mostly visit objects in that order. This function
//! puts each run of 16 into adjacent buckets, so such a visit has few cache misses. Any other key hashes as usual.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::{FoldHasher, RandomState};

/// The bits of a handle's number that give its position in a run.
const POSITION_MASK: u8 = 15;

#[derive(Clone, Default)]
pub struct ObjectHash(RandomState);

pub struct ObjectHasher {
    run: FoldHasher<'static>,
    position: u8,
}

impl BuildHasher for ObjectHash {
    type Hasher = ObjectHasher;

    #[inline]
    fn build_hasher(&self) -> ObjectHasher {
        ObjectHasher { run: self.0.build_hasher(), position: 0 }
    }
}

impl Hasher for ObjectHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.run.write(bytes);
    }

    /// A short handle hashes as its first eight bytes. The fourth is the lowest of its number.
    #[inline]
    fn write_u64(&mut self, handle: u64) {
        self.position = handle.to_ne_bytes()[3] & POSITION_MASK;
        self.run.write_u64(handle & !u64::from_ne_bytes([0, 0, 0, POSITION_MASK, 0, 0, 0, 0]));
    }

    /// A map chooses the bucket by the lowest bits, and tells adjacent keys apart by the highest.
    #[inline]
    fn finish(&self) -> u64 {
        let position = u64::from(self.position);
        self.run.finish() & !u64::from(POSITION_MASK) ^ position ^ position << 60
    }
}

#[test]
fn a_run_of_handles_goes_into_adjacent_buckets() {
    let hash = ObjectHash::default();
    let bucket = |number| hash.hash_one(wshla_api::ObjectInstanceHandle::from_number(number)) << 8 >> 8;
    assert!((0..16).all(|position| bucket(4096 + position) == bucket(4096) + u64::from(position)));
    assert!(bucket(4112).abs_diff(bucket(4096)) > 16);
}
