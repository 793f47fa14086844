//! The joined federates.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wshla_api::{Callback, Edition, Extensions, ResignAction, StepGrid};

use super::{AckState, FederateNames};
use crate::MemberId;
use crate::attribute_set::Groups;
use crate::current::Backlog;
use crate::declaration::Directed;
use crate::id::{ClassId, FederateId, RegionId};
use crate::model::{Qos, Topic};
use crate::mom::FederateRecord;
use crate::switches::{Switch, SwitchSet};
use crate::time::{Queue, TimeState};

/// A joined federate, with what each service group keeps about it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Member {
    pub federate: FederateId,
    pub name: Arc<str>,
    /// The federate type.
    pub kind: String,
    pub edition: Edition,
    pub extensions: Extensions,
    /// It has subscribed to the FOM's modules.
    pub gets_modules: bool,
    /// Set if it has asked for steps that the federation's time can have.
    pub steps: Option<StepGrid>,
    pub backlog: Backlog,
    pub switches: SwitchSet,
    pub automatic_resign: ResignAction,
    pub acks: AckState,
    pub time: TimeState,
    /// How many updates, interactions and deletions it has sent with a timestamp. Its retraction handles hold this.
    pub timestamped_sends: u64,
    pub queue: Queue,
    /// During a save or restore, the callbacks that wait for its end.
    pub withheld: Option<Vec<Callback>>,
    /// The registered classes of all objects that it has ever known. When it leaves, only objects of these classes are
    /// visited.
    pub classes_seen: BTreeSet<ClassId>,
    /// The classes at which it has ever declared anything.
    pub topics: BTreeSet<Topic>,
    /// Set for a member with current values that may hold values of attributes which it no longer subscribes to.
    pub has_unsubscribed: bool,
    pub directed: Directed,
    pub regions: BTreeSet<RegionId>,
    /// Its changes to the default transportation and order of attributes.
    pub defaults: BTreeMap<ClassId, Groups<Qos>>,
    pub record: FederateRecord,
}

impl Member {
    #[inline]
    pub fn has(&self, switch: Switch) -> bool {
        self.switches.has(switch)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Members {
    slots: Vec<Option<Member>>,
    free: BTreeSet<MemberId>,
    by_name: BTreeMap<Arc<str>, MemberId>,
    by_federate: BTreeMap<FederateId, MemberId>,
    pub federate_names: FederateNames,
    /// The federates in `federate_names` that have resigned, in the order that they did.
    pub resigned: Vec<FederateId>,
    /// Members that have passed [`Limits::held_bytes`](super::Limits::held_bytes) during this input.
    pub overfull: BTreeSet<MemberId>,
}

impl Members {
    /// An empty table with the same number of slots.
    pub fn same_slots(&self) -> Self {
        Self { slots: self.slots.iter().map(|_| None).collect(), ..Self::default() }
    }

    /// Copies which slots are free, since taps may open and close during a restore.
    pub fn copy_free_slots(&mut self, other: &Self) {
        self.slots.resize_with(other.slots.len(), || None);
        self.free = other.free.clone();
    }

    pub fn take_slot(&mut self) -> MemberId {
        self.free.pop_first().unwrap_or_else(|| {
            self.slots.push(None);
            MemberId(self.slots.len() as u32 - 1)
        })
    }

    pub fn free_slot(&mut self, slot: MemberId) {
        self.free.insert(slot);
    }

    pub fn insert(&mut self, slot: MemberId, member: Member) {
        self.by_name.insert(member.name.clone(), slot);
        self.by_federate.insert(member.federate, slot);
        self.slots[slot.index()] = Some(member);
    }

    pub fn remove(&mut self, slot: MemberId) {
        if let Some(member) = self.slots[slot.index()].take() {
            self.by_name.remove(&member.name);
            self.by_federate.remove(&member.federate);
            self.resigned.push(member.federate);
        }
    }

    #[inline]
    pub fn get(&self, slot: MemberId) -> Option<&Member> {
        self.slots.get(slot.index())?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, slot: MemberId) -> Option<&mut Member> {
        self.slots.get_mut(slot.index())?.as_mut()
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
        self.by_federate.values().map(|slot| (*slot, &self[*slot]))
    }

    pub fn ids(&self) -> Vec<MemberId> {
        self.by_federate.values().copied().collect()
    }
}

impl Index<MemberId> for Members {
    type Output = Member;

    #[inline]
    fn index(&self, slot: MemberId) -> &Member {
        self.get(slot).expect("a member's traces go when it leaves")
    }
}

impl IndexMut<MemberId> for Members {
    #[inline]
    fn index_mut(&mut self, slot: MemberId) -> &mut Member {
        self.get_mut(slot).expect("a member's traces go when it leaves")
    }
}
