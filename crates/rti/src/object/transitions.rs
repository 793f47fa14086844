//! The interned routing states, and a cache of the latest transitions between them.
//!
//! Many objects go through the same changes. If another object with the same routing state has just made the same
//! change, the object takes over its result, and nothing is copied, computed or hashed.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use wshla_checkpoint::shared;

use super::relevance::Discoverers;
use super::{Knowledge, Lifecycle, Objects, RoutingState};
use crate::MemberId;
use crate::attribute_set::AttributeSet;
use crate::current::ObjectView;
use crate::id::{Id, ObjectId};

/// Enough for the whole life of a few kinds of object.
const REMEMBERED: usize = 32;
/// From this many viewers on, a routing state that only one object has is changed in place for a single viewer.
const MANY_VIEWERS: usize = 16;

/// A change whose result depends only on the old routing state and on the members that it concerns.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Change {
    /// The members have updated these attributes.
    Update(AttributeSet),
    /// The owners have been asked for these attributes.
    Ask(AttributeSet),
    See(ObjectView),
    Reflect,
    Reach(Knowledge),
    Become(Lifecycle),
    /// The members are no longer viewers or owners, and nothing else follows from that.
    Leave,
    /// The members are no longer viewers, and the routing state is recomputed in this epoch of its class.
    Refresh(u32),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Transition {
    #[serde(with = "shared")]
    from: Arc<RoutingState>,
    change: Change,
    members: SmallVec<[MemberId; 4]>,
    #[serde(with = "shared")]
    to: Arc<RoutingState>,
    pub discoverers: Discoverers,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct RoutingStates {
    /// Their order must never matter.
    #[serde(with = "shared::each")]
    all: HashSet<Arc<RoutingState>>,
    transitions: Vec<Transition>,
    /// The transition to replace next.
    oldest: usize,
    /// The first routing state of the last object that was registered with the FOM's transportation and order.
    #[serde(with = "shared::optional")]
    pub last_registered: Option<Arc<RoutingState>>,
}

impl RoutingStates {
    /// Drops a reference to a routing state, and the state itself if only `all` still refers to it.
    pub fn release(&mut self, routing: Arc<RoutingState>) {
        if Arc::strong_count(&routing) == 2 {
            self.all.remove(&routing);
        }
    }

    /// How many objects have a routing state. Every reference to it that is not kept here is an object's.
    fn users(&self, routing: &Arc<RoutingState>) -> u64 {
        let cached = self.transitions.iter().flat_map(|transition| [&transition.from, &transition.to]);
        let cached = cached.chain(&self.last_registered).filter(|cached| Arc::ptr_eq(cached, routing));
        (Arc::strong_count(routing) - 1 - cached.count()) as u64
    }
}

impl Objects {
    /// Returns the shared copy of a routing state.
    pub fn intern(&mut self, routing: RoutingState) -> Arc<RoutingState> {
        self.classes[routing.class.index()].has_had_offers |= !routing.offers.is_empty();
        self.routings.all.get(&routing).cloned().unwrap_or_else(|| {
            let routing = Arc::new(routing);
            self.routings.all.insert(routing.clone());
            routing
        })
    }

    /// Whether any object has, or has lately had, a routing state that passes the test.
    pub fn any_routing(&self, test: impl Fn(&RoutingState) -> bool) -> bool {
        self.routings.all.iter().any(|routing| test(routing))
    }

    /// How many objects have a routing state that passes the test, by their registered class.
    pub fn count_by_class(&self, test: impl Fn(&RoutingState) -> bool) -> BTreeMap<u32, u64> {
        let (all, users) = (&self.routings.all, |routing| self.routings.users(routing));
        debug_assert_eq!(all.iter().map(users).sum::<u64>(), self.table.iter().count() as u64);
        let mut counts = BTreeMap::new();
        for routing in all.iter().filter(|routing| test(routing)) {
            *counts.entry(routing.class.0).or_default() += users(routing);
        }
        counts.retain(|_, count| *count > 0);
        counts
    }

    /// Sets an object's routing state, and sends no callbacks.
    pub fn store_routing(&mut self, id: ObjectId, routing: RoutingState) {
        if *self[id].routing != routing {
            let routing = self.intern(routing);
            let old = std::mem::replace(&mut self[id].routing, routing);
            self.routings.release(old);
        }
    }

    /// Edits an object's routing state, through the cache of transitions, and sends no callbacks.
    #[inline]
    pub fn apply_change(
        &mut self,
        id: ObjectId,
        change: Change,
        members: &[MemberId],
        edit: impl FnOnce(&mut RoutingState),
    ) {
        let routing = &self[id].routing;
        let is_one_of_many = matches!((&change, members), (Change::Reach(_) | Change::Leave | Change::See(_), [_]))
            && routing.viewers.len() >= MANY_VIEWERS;
        if is_one_of_many && Arc::strong_count(routing) == 2 {
            self.edit_in_place(id, edit);
        } else if self.apply_cached(id, &change, members).is_none() {
            // The cache would keep the next change from being made in place.
            let is_cached = !is_one_of_many || self.routings.users(&self[id].routing) > 1;
            let (from, mut routing) =
                (is_cached.then(|| self[id].routing.clone()), RoutingState::clone(&self[id].routing));
            edit(&mut routing);
            self.store_routing(id, routing);
            if let Some(from) = from {
                self.cache_transition(id, from, change, members, Discoverers::new());
            }
        }
    }

    /// Edits a routing state that only one object refers to.
    fn edit_in_place(&mut self, id: ObjectId, edit: impl FnOnce(&mut RoutingState)) {
        let (routing, all) = (&mut self.table[id].routing, &mut self.routings.all);
        all.remove(routing);
        edit(Arc::make_mut(routing));
        match all.get(routing) {
            Some(equal) => *routing = equal.clone(),
            None => _ = all.insert(routing.clone()),
        }
    }

    /// Applies a change from the cache of transitions, if it is there.
    pub(super) fn apply_cached(&mut self, id: ObjectId, change: &Change, members: &[MemberId]) -> Option<&Transition> {
        let routing = &mut self.table[id].routing;
        let is_like = |transition: &&Transition| {
            Arc::ptr_eq(&transition.from, routing) && transition.change == *change && *transition.members == *members
        };
        // The transition still refers to the old state, so that needs no release.
        self.routings.transitions.iter().find(is_like).inspect(|transition| *routing = transition.to.clone())
    }

    /// Caches the change that an object has just made.
    pub(super) fn cache_transition(
        &mut self,
        id: ObjectId,
        from: Arc<RoutingState>,
        change: Change,
        members: &[MemberId],
        discoverers: Discoverers,
    ) {
        let transition =
            Transition { from, change, members: members.into(), to: self[id].routing.clone(), discoverers };
        let routings = &mut self.routings;
        if routings.transitions.len() < REMEMBERED {
            return routings.transitions.push(transition);
        }
        let Transition { from, to, .. } = std::mem::replace(&mut routings.transitions[routings.oldest], transition);
        routings.oldest = (routings.oldest + 1) % REMEMBERED;
        routings.release(from);
        routings.release(to);
    }
}
