//! The members that know an object.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::MemberId;
use crate::attribute_set::{AttributeSet, Groups};
use crate::id::ClassId;
use crate::model::Rate;

/// How many members' slots one chunk covers.
const CHUNK: usize = 32;

/// A member that has registered or discovered the object.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Viewer {
    pub member: MemberId,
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub fn new(member: MemberId, class: ClassId) -> Self {
        Self {
            member,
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

/// The viewers of an object, sorted by member.
///
/// A routing state is copied and hashed for each change, and most changes concern one viewer. So copies share the chunks
/// that they have not changed, and all that depends on every viewer is kept as a running total.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Viewers {
    totals: Totals,
    /// Each with its number, in that order. None is empty.
    chunks: SmallVec<[(usize, Arc<Chunk>); 1]>,
}

type Chunk = SmallVec<[Viewer; 4]>;

#[derive(Clone, Default, PartialEq, Eq)]
struct Totals {
    hash: u64,
    count: u32,
    uncounted: u32,
    unaware_of_removal: u32,
}

impl Totals {
    /// Adds a viewer if `sign` is 1, and takes it out if that is -1.
    fn add(&mut self, viewer: &Viewer, sign: i32) {
        let add_if = |total: &mut u32, counts| *total = total.wrapping_add_signed(sign * i32::from(counts));
        add_if(&mut self.count, true);
        add_if(&mut self.uncounted, !viewer.has_reflected && !viewer.scope.is_empty());
        add_if(&mut self.unaware_of_removal, viewer.knowledge < Knowledge::RemovalSeen);
        self.hash = self.hash.wrapping_add(FixedState::default().hash_one(viewer).wrapping_mul(sign as u64));
    }
}

impl Hash for Viewers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.totals.hash);
    }
}

#[inline]
fn place_in(chunk: &Chunk, member: MemberId) -> Result<usize, usize> {
    chunk.binary_search_by_key(&member, |viewer| viewer.member)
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

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Viewer> {
        self.chunks.iter().flat_map(|(_, chunk)| chunk.iter())
    }

    #[inline]
    fn chunk_of(&self, member: MemberId) -> Result<usize, usize> {
        self.chunks.binary_search_by_key(&(member.index() / CHUNK), |(number, _)| *number)
    }

    /// The index of a viewer's chunk, and its index there.
    #[inline]
    fn place(&self, member: MemberId) -> Option<(usize, usize)> {
        let chunk = self.chunk_of(member).ok()?;
        Some((chunk, place_in(&self.chunks[chunk].1, member).ok()?))
    }

    #[inline]
    pub fn get(&self, member: MemberId) -> Option<&Viewer> {
        self.place(member).map(|(chunk, index)| &self.chunks[chunk].1[index])
    }

    /// A viewer that has dropped the object keeps what the MOM has counted.
    pub fn add(&mut self, viewer: Viewer) {
        let chunk = self.chunk_of(viewer.member).unwrap_or_else(|index| {
            self.chunks.insert(index, (viewer.member.index() / CHUNK, Arc::default()));
            index
        });
        match place_in(&self.chunks[chunk].1, viewer.member) {
            Ok(_) => self.edit(&[viewer.member], |old| (old.class, old.knowledge) = (viewer.class, viewer.knowledge)),
            Err(index) => {
                self.totals.add(&viewer, 1);
                Arc::make_mut(&mut self.chunks[chunk].1).insert(index, viewer);
            }
        }
    }

    pub fn remove(&mut self, member: MemberId) {
        let Some((chunk, index)) = self.place(member) else { return };
        self.totals.add(&Arc::make_mut(&mut self.chunks[chunk].1).remove(index), -1);
        if self.chunks[chunk].1.is_empty() {
            self.chunks.remove(chunk);
        }
    }

    /// Changes the viewers among some members.
    pub fn edit(&mut self, members: &[MemberId], mut edit: impl FnMut(&mut Viewer)) {
        for member in members {
            if let Some((chunk, index)) = self.place(*member) {
                let viewer = &mut Arc::make_mut(&mut self.chunks[chunk].1)[index];
                self.totals.add(viewer, -1);
                edit(viewer);
                self.totals.add(viewer, 1);
            }
        }
    }

    pub fn edit_all(&mut self, mut edit: impl FnMut(&mut Viewer)) {
        self.totals = Totals::default();
        for viewer in self.chunks.iter_mut().flat_map(|(_, chunk)| Arc::make_mut(chunk)) {
            edit(viewer);
            self.totals.add(viewer, 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(members: impl IntoIterator<Item = u32>) -> Viewers {
        let mut viewers = Viewers::default();
        members.into_iter().for_each(|member| viewers.add(Viewer::new(MemberId(member), ClassId(1))));
        viewers
    }

    #[test]
    fn viewers_are_sorted_and_equal_however_they_came_about() {
        let mut viewers = of([70, 3, 40, 31, 32, 500]);
        [40, 500].into_iter().for_each(|member| viewers.remove(MemberId(member)));
        viewers.edit(&[MemberId(3)], |viewer| viewer.scope = AttributeSet::WHOLE);
        assert!(viewers.has_uncounted() && viewers != of([3, 31, 32, 70]));
        viewers.edit_all(|viewer| viewer.scope = AttributeSet::EMPTY);
        assert!(!viewers.has_uncounted() && viewers == of([3, 31, 32, 70]));
        assert_eq!(Vec::from_iter(viewers.iter().map(|viewer| viewer.member.0)), [3, 31, 32, 70]);
    }

    #[test]
    fn a_change_to_one_viewer_of_a_copy_copies_one_chunk() {
        let original = of(0..1000);
        let mut copy = original.clone();
        copy.edit(&[MemberId(500)], |viewer| viewer.knowledge = Knowledge::RemovalSeen);
        assert_eq!(copy.chunks.iter().filter(|(_, chunk)| Arc::strong_count(chunk) == 1).count(), 1);
        assert!(original.iter().all(|viewer| viewer.knowledge == Knowledge::Known));
    }
}
