//! The members that know an object.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use serde::{Deserialize, Serialize};

use crate::MemberId;
use crate::attribute_set::{AttributeSet, Groups};
use crate::bits::ones;
use crate::id::ClassId;
use crate::model::Rate;

/// How many members' slots one chunk covers.
const CHUNK: u32 = u128::BITS;

/// The state of a member that has registered or discovered the object.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Viewer {
    /// The known class.
    pub class: ClassId,
    pub knowledge: Knowledge,
    /// The attributes whose updates reach it.
    pub scope: AttributeSet,
    /// Those of them that it wants at a reduced rate.
    pub reduced: Groups<Rate>,
    /// Whether it has been told its scope.
    pub advised: bool,
    /// Whether the MOM has counted the object among those that it has updated, and reflected.
    pub has_updated: bool,
    pub has_reflected: bool,
}

/// Whether a viewer still knows the object.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Knowledge {
    /// The viewer has not been sent a remove.
    Known = 0,
    /// The viewer has been sent a remove, but may not have seen it.
    RemovalSent = 1,
    RemovalSeen = 2,
    /// It has deleted the object locally, and may discover it again.
    LocallyDeleted = 3,
}

impl Viewer {
    pub fn new(class: ClassId) -> Self {
        Self {
            class,
            knowledge: Knowledge::Known,
            scope: AttributeSet::EMPTY,
            reduced: Groups::default(),
            advised: false,
            has_updated: false,
            has_reflected: false,
        }
    }
}

/// The viewers of an object.
///
/// Most viewers are in the same state, so each state is stored once, with a bit for each member that is in it. A routing
/// state is hashed for each change, and most changes concern one viewer. So all that depends on every viewer is kept as a
/// running total.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Viewers {
    totals: Totals,
    /// Sorted by chunk and then by state. None is empty.
    groups: Vec<Group>,
}

/// The members of one chunk that are in the same state. A look-up reads only the groups of its member's chunk.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Group {
    chunk: u32,
    members: u128,
    viewer: Viewer,
}

impl Group {
    #[inline]
    fn members(&self) -> impl Iterator<Item = MemberId> + use<> {
        let first = self.chunk * CHUNK;
        ones(self.members).map(move |bit| MemberId(first + bit))
    }
}

/// A member's chunk, and its bit there.
#[inline]
fn place(member: MemberId) -> (u32, u128) {
    (member.0 / CHUNK, 1 << (member.0 % CHUNK))
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Totals {
    hash: u64,
    count: u32,
    uncounted: u32,
    unaware_of_removal: u32,
}

impl Totals {
    /// Adds a group if `sign` is 1, and takes it out if that is -1.
    fn add(&mut self, group: &Group, sign: i32) {
        let (viewer, count) = (&group.viewer, sign * group.members.count_ones() as i32);
        let add_if = |total: &mut u32, counts| *total = total.wrapping_add_signed(count * i32::from(counts));
        add_if(&mut self.count, true);
        add_if(&mut self.uncounted, !viewer.has_reflected && !viewer.scope.is_empty());
        add_if(&mut self.unaware_of_removal, viewer.knowledge < Knowledge::RemovalSeen);
        let hash = FixedState::default().hash_one((group.chunk, group.members, viewer));
        self.hash = self.hash.wrapping_add(hash.wrapping_mul(sign as u64));
    }
}

impl Hash for Viewers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.totals.hash);
    }
}

impl Viewers {
    pub fn len(&self) -> usize {
        self.totals.count as usize
    }

    /// Whether any viewer has attributes in scope but has not reflected any.
    #[inline]
    pub fn has_uncounted(&self) -> bool {
        self.totals.uncounted > 0
    }

    /// Whether every viewer has seen the object removed, or has deleted it locally.
    pub fn have_all_forgotten(&self) -> bool {
        self.totals.unaware_of_removal == 0
    }

    /// Each state, with members that are in it. A state may come more than once.
    #[inline]
    pub fn by_state(&self) -> impl Iterator<Item = (&Viewer, impl Iterator<Item = MemberId>)> {
        self.groups.iter().map(|group| (&group.viewer, group.members()))
    }

    /// The order depends on the viewers' states.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (MemberId, &Viewer)> {
        self.by_state().flat_map(|(viewer, members)| members.map(move |member| (member, viewer)))
    }

    /// The index of a member's group.
    #[inline]
    fn find(&self, member: MemberId) -> Option<usize> {
        let (chunk, bit) = place(member);
        let first = if chunk == 0 { 0 } else { self.groups.partition_point(|group| group.chunk < chunk) };
        let mut in_chunk = self.groups[first..].iter().take_while(|group| group.chunk == chunk);
        Some(first + in_chunk.position(|group| group.members & bit != 0)?)
    }

    #[inline]
    pub fn get(&self, member: MemberId) -> Option<&Viewer> {
        self.find(member).map(|index| &self.groups[index].viewer)
    }

    /// Adds members that are in no group.
    fn insert(&mut self, new: Group) {
        match self.groups.binary_search_by(|group| (group.chunk, &group.viewer).cmp(&(new.chunk, &new.viewer))) {
            Ok(index) => self.set_members(index, self.groups[index].members | new.members),
            Err(index) => {
                self.totals.add(&new, 1);
                self.groups.reserve_exact(1);
                self.groups.insert(index, new);
            }
        }
    }

    fn set_members(&mut self, index: usize, members: u128) {
        self.totals.add(&self.groups[index], -1);
        if members == 0 {
            self.groups.remove(index);
        } else {
            self.groups[index].members = members;
            self.totals.add(&self.groups[index], 1);
        }
    }

    /// A viewer that has dropped the object keeps what the MOM has counted.
    pub fn add(&mut self, member: MemberId, viewer: Viewer) {
        let (chunk, members) = place(member);
        match self.find(member) {
            Some(_) => self.edit(&[member], |_, old| (old.class, old.knowledge) = (viewer.class, viewer.knowledge)),
            None => self.insert(Group { chunk, members, viewer }),
        }
    }

    pub fn remove(&mut self, member: MemberId) {
        if let Some(index) = self.find(member) {
            self.set_members(index, self.groups[index].members & !place(member).1);
        }
    }

    /// Changes the viewers among some members.
    pub fn edit(&mut self, members: &[MemberId], mut edit: impl FnMut(MemberId, &mut Viewer)) {
        for &member in members {
            let Some(index) = self.find(member) else { continue };
            let ((chunk, bit), mut viewer) = (place(member), self.groups[index].viewer.clone());
            edit(member, &mut viewer);
            if viewer != self.groups[index].viewer {
                self.set_members(index, self.groups[index].members & !bit);
                self.insert(Group { chunk, members: bit, viewer });
            }
        }
    }

    pub fn edit_all(&mut self, mut edit: impl FnMut(MemberId, &mut Viewer)) {
        let old = std::mem::take(self).groups;
        self.groups.reserve_exact(old.len());
        // Consecutive members with the same new state are inserted together.
        let mut run = None::<Group>;
        for group in old {
            for member in group.members() {
                let ((chunk, members), mut viewer) = (place(member), group.viewer.clone());
                edit(member, &mut viewer);
                match &mut run {
                    Some(run) if (run.chunk, &run.viewer) == (chunk, &viewer) => run.members |= members,
                    _ => run.replace(Group { chunk, members, viewer }).into_iter().for_each(|run| self.insert(run)),
                }
            }
        }
        run.into_iter().for_each(|run| self.insert(run));
    }
}

/// The totals are left out, since another build may hash differently.
impl Serialize for Viewers {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.groups.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Viewers {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (groups, mut totals) = (Vec::<Group>::deserialize(deserializer)?, Totals::default());
        groups.iter().for_each(|group| totals.add(group, 1));
        Ok(Self { totals, groups })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn of(members: impl IntoIterator<Item = (MemberId, Viewer)>) -> Viewers {
        let mut viewers = Viewers::default();
        members.into_iter().for_each(|(member, viewer)| viewers.add(member, viewer));
        viewers
    }

    #[test]
    fn viewers_hold_each_members_state_and_are_equal_however_they_came_about() {
        let (mut viewers, mut expected) = (Viewers::default(), BTreeMap::new());
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let (member, bit) = (MemberId(rng.u32(..40) * 9), rng.u32(..3));
            let edit = |member: MemberId, viewer: &mut Viewer| viewer.scope = AttributeSet::of(member.0 % 2 + bit);
            match rng.u32(..10) {
                0 => {
                    viewers.edit_all(edit);
                    expected.iter_mut().for_each(|(member, viewer)| edit(*member, viewer));
                }
                1..4 => {
                    viewers.edit(&[member], edit);
                    expected.entry(member).and_modify(|viewer| edit(member, viewer));
                }
                4..6 => _ = (viewers.remove(member), expected.remove(&member)),
                _ => {
                    viewers.add(member, Viewer::new(ClassId(bit)));
                    expected.entry(member).or_insert(Viewer::new(ClassId(bit))).class = ClassId(bit);
                }
            }
            assert!(viewers.get(member) == expected.get(&member) && viewers.len() == expected.len());
            assert!(BTreeMap::from_iter(viewers.iter().map(|(member, viewer)| (member, viewer.clone()))) == expected);
            assert!(viewers == of(expected.clone()));
            assert_eq!(viewers.has_uncounted(), expected.values().any(|viewer| !viewer.scope.is_empty()));
        }
    }

    #[test]
    fn a_state_is_stored_once_for_each_chunk() {
        let mut viewers = of((0..1000).map(|member| (MemberId(member), Viewer::new(ClassId(1)))));
        viewers.edit(&[MemberId(500), MemberId(501)], |_, viewer| viewer.knowledge = Knowledge::RemovalSeen);
        assert_eq!(viewers.groups.len(), 1000_usize.div_ceil(CHUNK as usize) + 1);
    }
}
