//! The MOM's counts. They run from each member's join, since a subscriber may come at any time.

use std::collections::BTreeMap;

use Count::*;
use serde::{Deserialize, Serialize};

use crate::MemberId;
use crate::id::{ClassId, Id, TransportationId};

/// Something that is counted by class. The first six are counted by transportation too. Saves hold these numbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Count {
    Updates = 0,
    Reflections = 1,
    InteractionsSent = 2,
    InteractionsReceived = 3,
    DirectedSent = 4,
    DirectedReceived = 5,
    ObjectsUpdated = 6,
    ObjectsReflected = 7,
    Registered = 8,
    Discovered = 9,
    Deleted = 10,
    Removed = 11,
}

impl Count {
    /// Each count, with the attribute of `HLAfederate` that gives its total.
    pub const ALL: [(Self, &str); 12] = [
        (Updates, "HLAupdatesSent"),
        (Reflections, "HLAreflectionsReceived"),
        (InteractionsSent, "HLAinteractionsSent"),
        (InteractionsReceived, "HLAinteractionsReceived"),
        (DirectedSent, "HLAdirectedInteractionsSent"),
        (DirectedReceived, "HLAdirectedInteractionsReceived"),
        (ObjectsUpdated, "HLAobjectInstancesUpdated"),
        (ObjectsReflected, "HLAobjectInstancesReflected"),
        (Registered, "HLAobjectInstancesRegistered"),
        (Discovered, "HLAobjectInstancesDiscovered"),
        (Deleted, "HLAobjectInstancesDeleted"),
        (Removed, "HLAobjectInstancesRemoved"),
    ];

    pub fn is_of_interactions(self) -> bool {
        matches!(self, InteractionsSent | InteractionsReceived | DirectedSent | DirectedReceived)
    }

    #[inline]
    fn row(self, transportation: TransportationId) -> usize {
        (transportation.index() - 1) * Self::ALL.len() + self as usize
    }
}

/// Indexed by transportation and kind of count, then by class, then by member. So all receivers of a message are
/// counted in one array.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Counters(Vec<Vec<Vec<u64>>>);

impl Counters {
    pub fn add(&mut self, member: MemberId, count: Count, class: ClassId) {
        self.add_messages(&[member], count, TransportationId::RELIABLE, class.0);
    }

    #[inline(always)]
    pub fn add_messages(&mut self, members: &[MemberId], count: Count, transport: TransportationId, class: u32) {
        let row = self.0.get_mut(count.row(transport)).and_then(|row| row.get_mut(class as usize));
        let mut numbers = row.map_or(&mut [][..], Vec::as_mut_slice);
        for member in members {
            if numbers.len() <= member.index() {
                numbers = self.numbers(*member, count, transport, class);
            }
            numbers[member.index()] += 1;
        }
    }

    /// The counts of all members, grown to include this member's.
    #[cold]
    pub fn numbers(&mut self, member: MemberId, count: Count, transport: TransportationId, class: u32) -> &mut [u64] {
        let numbers = grown(grown(&mut self.0, count.row(transport)), class as usize);
        grown(numbers, member.index());
        numbers
    }

    pub fn clear(&mut self, member: MemberId) {
        let counts = self.0.iter_mut().flatten().filter_map(|numbers| numbers.get_mut(member.index()));
        counts.for_each(|number| *number = 0);
    }

    /// Each transportation and class for which a member's count is not zero, with the number.
    pub fn counted(&self, member: MemberId, count: Count) -> impl Iterator<Item = (TransportationId, u32, u64)> {
        let rows = (1..).map(TransportationId).zip(self.0.iter().skip(count as usize).step_by(Count::ALL.len()));
        let all = rows.flat_map(move |(by, row)| {
            (0..).zip(row).filter_map(move |(class, numbers)| Some((by, class, *numbers.get(member.index())?)))
        });
        all.filter(|(.., number)| *number > 0)
    }

    pub fn total(&self, member: MemberId, count: Count) -> u64 {
        self.counted(member, count).map(|(.., number)| number).sum()
    }

    pub fn by_class(&self, member: MemberId, count: Count, transportation: TransportationId) -> BTreeMap<u32, u64> {
        let counted = self.counted(member, count).filter(|(by, ..)| *by == transportation);
        counted.map(|(_, class, number)| (class, number)).collect()
    }
}

/// An entry of a vector, which grows to have it.
fn grown<T: Default>(all: &mut Vec<T>, index: usize) -> &mut T {
    all.resize_with(all.len().max(index + 1), T::default);
    &mut all[index]
}
