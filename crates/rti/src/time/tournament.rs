//! A tournament tree, which finds the member with the earliest time.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::TimeKey;
use crate::MemberId;

const ABSENT: u128 = u128::MAX;

/// The second half of `nodes` has a leaf for each slot, and every other node holds the lesser of its two children. A
/// change costs the logarithm of the number of slots, and allocates nothing. The lower slot wins a tie.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct TournamentTree {
    nodes: Vec<u128>,
    len: usize,
}

fn entry(node: &u128) -> Option<(TimeKey, MemberId)> {
    (*node != ABSENT).then_some((TimeKey((node >> 32) as u64), MemberId(*node as u32)))
}

impl TournamentTree {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn first(&self) -> Option<(TimeKey, MemberId)> {
        entry(self.nodes.get(1)?)
    }

    /// In the order of their slots.
    pub fn iter(&self) -> impl Iterator<Item = (TimeKey, MemberId)> {
        self.nodes[self.nodes.len() / 2..].iter().filter_map(entry)
    }

    /// Lowers `least` to the least `value` of any member. `floor(time)` must be a lower bound on the values of all
    /// members with that time or a later one, which lets the search skip most members.
    pub fn search(
        &self,
        least: &mut Option<TimeKey>,
        floor: &impl Fn(TimeKey) -> TimeKey,
        value: &impl Fn(MemberId) -> Option<TimeKey>,
    ) {
        let mut pending = SmallVec::<[usize; 32]>::from_slice(&[1]);
        while let Some(place) = pending.pop() {
            let Some((time, member)) = self.nodes.get(place).and_then(entry) else { continue };
            if least.is_some_and(|least| least <= floor(time)) {
                continue;
            }
            if place >= self.nodes.len() / 2 {
                *least = least.iter().copied().chain(value(member)).min();
            } else {
                let winner = 2 * place + usize::from(self.nodes[2 * place] != self.nodes[place]);
                pending.extend([winner ^ 1, winner]);
            }
        }
    }

    /// Gives a member a time, or takes it out.
    #[inline]
    pub fn set(&mut self, member: MemberId, time: Option<TimeKey>) {
        if member.index() >= self.nodes.len() / 2 {
            self.make_room(member);
        }
        let mut place = self.nodes.len() / 2 + member.index();
        let mut least = time.map_or(ABSENT, |time| u128::from(time.0) << 32 | u128::from(member.0));
        self.len = self.len + usize::from(least != ABSENT) - usize::from(self.nodes[place] != ABSENT);
        while place > 0 && std::mem::replace(&mut self.nodes[place], least) != least {
            least = least.min(self.nodes[place ^ 1]);
            place /= 2;
        }
    }

    #[cold]
    fn make_room(&mut self, member: MemberId) {
        let nodes = vec![ABSENT; 2 * (member.index() + 1).next_power_of_two()];
        std::mem::replace(self, Self { nodes, len: 0 }).iter().for_each(|(time, member)| self.set(member, Some(time)));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_search_for_the_runner_up_looks_at_few_members() {
        for step in [0, 1, 7919] {
            let (mut tree, looks, mut least) = (TournamentTree::default(), Cell::new(0), None);
            let time = |member: MemberId| TimeKey(u64::from(member.0) * step % 4096);
            (0..4096).map(MemberId).for_each(|member| tree.set(member, Some(time(member))));
            tree.search(&mut least, &|time| time, &|member| {
                looks.set(looks.get() + 1);
                (member.0 > 0).then(|| time(member))
            });
            assert_eq!(least, Some(TimeKey(step.min(1))));
            assert!(looks.get() <= 13, "{} looks", looks.get());
        }
    }
}
