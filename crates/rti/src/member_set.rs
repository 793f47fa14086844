//! Sets of members, as bits.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::MemberId;

/// The first 128 slots need no allocation.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct MemberSet(SmallVec<[u64; 2]>);

/// The index of a member's word, and its bit there.
#[inline]
fn place(member: MemberId) -> (usize, u64) {
    (member.index() / 64, 1 << (member.index() % 64))
}

impl MemberSet {
    #[inline]
    pub fn contains(&self, member: MemberId) -> bool {
        let (index, bit) = place(member);
        self.0.get(index).is_some_and(|word| word & bit != 0)
    }

    #[inline]
    pub fn insert(&mut self, member: MemberId) {
        let (index, bit) = place(member);
        while self.0.len() <= index {
            self.0.push(0);
        }
        self.0[index] |= bit;
    }

    #[inline]
    pub fn remove(&mut self, member: MemberId) {
        let (index, bit) = place(member);
        if let Some(word) = self.0.get_mut(index) {
            *word &= !bit;
        }
    }
}
