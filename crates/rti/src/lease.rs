//! The RTI's side of [leased handles](wshla_api::lease).

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use wshla_api::Result;
use wshla_api::lease::rest_of_block;

use crate::id::{Id, ObjectId, RegionId};
use crate::table::Table;
use crate::{Federation, MemberId, refuse};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Leases {
    objects: Pool,
    regions: Pool,
}

/// The leases for one kind of handle.
#[derive(Default, Serialize, Deserialize)]
struct Pool {
    /// The numbers that each member has left.
    held: BTreeMap<MemberId, Range<u32>>,
    /// What former members had left. Each becomes another member's first lease, so that joins do not use up handles.
    returned: Vec<Range<u32>>,
    /// The highest number that has ever been leased.
    highest: u32,
}

impl Pool {
    fn check(&self, member: MemberId, choice: Option<u32>) -> Result<()> {
        if let Some(number) = choice.filter(|number| !self.held.get(&member).is_some_and(|it| it.contains(number))) {
            refuse!(RtiInternalError, "handle {number} is not in this federate's lease");
        }
        Ok(())
    }

    /// Takes the number that a member has chosen, or else its next one. A member's numbers only rise.
    fn take<I: Id, T>(&mut self, member: MemberId, choice: Option<u32>, table: &mut Table<I, T>) -> Result<I> {
        self.check(member, choice)?;
        let lease = self.held.entry(member).or_insert_with(|| self.returned.pop().unwrap_or_default());
        let number = choice.or_else(|| lease.next()).map_or_else(|| table.next().map(|id| id.index() as u32), Ok)?;
        *lease = rest_of_block(number);
        self.highest = self.highest.max(lease.end - 1);
        table.issued = table.issued.max(self.highest);
        Ok(I::new(number))
    }

    fn release(&mut self, member: MemberId) {
        self.returned.extend(self.held.remove(&member).filter(|lease| !lease.is_empty()));
    }

    /// Starts again after a restore, above all that was leased before it.
    fn continue_from<I, T>(&mut self, before: &Self, table: &mut Table<I, T>) {
        self.highest = before.highest;
        table.issued = table.issued.max(self.highest);
    }
}

impl Federation {
    pub(crate) fn check_object_choice(&self, member: MemberId, choice: Option<u32>) -> Result<()> {
        self.leases.objects.check(member, choice)
    }

    /// The number for a member's new object.
    pub(crate) fn new_object_id(&mut self, member: MemberId, choice: Option<u32>) -> Result<ObjectId> {
        match self.members[member].extensions.leased_handles {
            true => self.leases.objects.take(member, choice, &mut self.objects.table),
            false => self.objects.table.next(),
        }
    }

    /// The number for a member's new region.
    pub(crate) fn new_region_id(&mut self, member: MemberId, choice: Option<u32>) -> Result<RegionId> {
        match self.members[member].extensions.leased_handles {
            true => self.leases.regions.take(member, choice, &mut self.regions.table),
            false => self.regions.table.next(),
        }
    }

    pub(crate) fn leave_leases(&mut self, member: MemberId) {
        self.leases.objects.release(member);
        self.leases.regions.release(member);
    }

    pub(crate) fn continue_leases(&mut self, before: &Leases) {
        self.leases.objects.continue_from(&before.objects, &mut self.objects.table);
        self.leases.regions.continue_from(&before.regions, &mut self.regions.table);
    }
}
