//! The joined federates.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use wshla_api::{Callback, Edition, ResignAction};

use super::{FederateNames, Sight};
use crate::MemberId;
use crate::attribute_set::Groups;
use crate::declaration::Directed;
use crate::id::{ClassId, FederateId, RegionId};
use crate::model::{Carriage, Topic};
use crate::mom::Record;
use crate::switches::{Switch, SwitchSet};
use crate::time::{Queue, Standing};

/// A joined federate, with what each service group keeps about it.
pub(crate) struct Member {
    pub federate: FederateId,
    pub name: Arc<str>,
    /// The federate type.
    pub kind: String,
    pub edition: Edition,
    pub switches: SwitchSet,
    pub automatic_resign: ResignAction,
    pub sight: Sight,
    pub time: Standing,
    pub queue: Queue,
    /// During a save or restore, the callbacks that wait for its end.
    pub paused: Option<Vec<Callback>>,
    /// The registered classes of the objects that it has ever known, so that its leaving need not visit the others.
    pub acquainted: BTreeSet<ClassId>,
    /// The classes at which it has ever declared anything.
    pub topics: BTreeSet<Topic>,
    pub directed: Directed,
    pub regions: BTreeSet<RegionId>,
    /// How attributes travel that it comes to own, where it has changed that.
    pub defaults: BTreeMap<ClassId, Groups<Carriage>>,
    pub record: Record,
}

impl Member {
    pub fn new(federate: FederateId, name: Arc<str>, kind: String, edition: Edition) -> Self {
        Self {
            federate,
            name,
            kind,
            edition,
            switches: SwitchSet::default(),
            automatic_resign: ResignAction::NoAction,
            sight: Sight::default(),
            time: Standing::default(),
            queue: Queue::default(),
            paused: None,
            acquainted: BTreeSet::new(),
            topics: BTreeSet::new(),
            directed: Directed::default(),
            regions: BTreeSet::new(),
            defaults: BTreeMap::new(),
            record: Record::default(),
        }
    }

    #[inline]
    pub fn has(&self, switch: Switch) -> bool {
        self.switches.has(switch)
    }
}

#[derive(Default)]
pub(crate) struct Members {
    seats: Vec<Option<Member>>,
    vacant: BTreeSet<MemberId>,
    by_name: BTreeMap<Arc<str>, MemberId>,
    by_federate: BTreeMap<FederateId, MemberId>,
    pub roll: FederateNames,
    /// The federates on the roll that have left, in that order.
    pub resigned: Vec<FederateId>,
    /// Members that have passed [`Limits::held_bytes`](super::Limits::held_bytes) during this input.
    pub overfull: BTreeSet<MemberId>,
}

impl Members {
    /// No members, but as many seats.
    pub fn same_seats(&self) -> Self {
        Self { seats: self.seats.iter().map(|_| None).collect(), ..Self::default() }
    }

    /// Takes over which seats are free, since taps come and go during a restore.
    pub fn take_seats_of(&mut self, other: &Self) {
        self.seats.resize_with(other.seats.len(), || None);
        self.vacant = other.vacant.clone();
    }

    pub fn take_seat(&mut self) -> MemberId {
        self.vacant.pop_first().unwrap_or_else(|| {
            self.seats.push(None);
            MemberId(self.seats.len() as u32 - 1)
        })
    }

    pub fn vacate(&mut self, seat: MemberId) {
        self.vacant.insert(seat);
    }

    pub fn insert(&mut self, seat: MemberId, member: Member) {
        self.by_name.insert(member.name.clone(), seat);
        self.by_federate.insert(member.federate, seat);
        self.seats[seat.index()] = Some(member);
    }

    pub fn remove(&mut self, seat: MemberId) {
        if let Some(member) = self.seats[seat.index()].take() {
            self.by_name.remove(&member.name);
            self.by_federate.remove(&member.federate);
            self.resigned.push(member.federate);
        }
    }

    #[inline]
    pub fn get(&self, seat: MemberId) -> Option<&Member> {
        self.seats.get(seat.index())?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, seat: MemberId) -> Option<&mut Member> {
        self.seats.get_mut(seat.index())?.as_mut()
    }

    pub fn named(&self, name: &str) -> Option<MemberId> {
        self.by_name.get(name).copied()
    }

    pub fn with_handle(&self, federate: FederateId) -> Option<MemberId> {
        self.by_federate.get(&federate).copied()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.by_federate.len()
    }

    /// The members in the order of their handles.
    pub fn iter(&self) -> impl Iterator<Item = (MemberId, &Member)> {
        self.by_federate.values().map(|seat| (*seat, &self[*seat]))
    }

    pub fn ids(&self) -> Vec<MemberId> {
        self.by_federate.values().copied().collect()
    }
}

impl Index<MemberId> for Members {
    type Output = Member;

    #[inline]
    fn index(&self, seat: MemberId) -> &Member {
        self.get(seat).expect("a member's traces go when it leaves")
    }
}

impl IndexMut<MemberId> for Members {
    #[inline]
    fn index_mut(&mut self, seat: MemberId) -> &mut Member {
        self.get_mut(seat).expect("a member's traces go when it leaves")
    }
}
