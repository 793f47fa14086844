//! Stepped members, whose registrations, moves and deletions take effect for each other at their next steps.

use smallvec::SmallVec;
use wshla_api::*;

use super::{Entry, EntryKind, Placement};
use crate::attribute_set::AttributeSet;
use crate::federation::Member;
use crate::id::ObjectId;
use crate::model::Topic;
use crate::object::{Body, Message, RoutingState};
use crate::time::{Stamp, TimeKey};
use crate::{Federation, MemberId};

impl Member {
    #[inline]
    pub fn is_stepped(&self) -> bool {
        self.steps.is_some() && self.time.regulation.is_some() && self.time.is_constrained()
    }
}

impl Federation {
    #[inline]
    pub(crate) fn is_stepped(&self, member: MemberId) -> bool {
        self.members.get(member).is_some_and(Member::is_stepped)
    }

    /// The first step at which a stepped member may send.
    pub(crate) fn next_step(&self, id: MemberId) -> Option<TimeKey> {
        let member = self.members.get(id).filter(|member| member.is_stepped())?;
        let present = member.time.request.map_or(member.time.now, |request| request.time);
        let earliest = self.earliest_timestamp(id)?.max(present.next());
        Some(member.steps?.at_least(self.time.logical(earliest)).map_or(earliest, TimeKey::of).max(earliest))
    }

    /// Holds the message for an entry at a member's next step, if the member is stepped. It is in no queue yet.
    pub(super) fn hold_change(&mut self, member: MemberId, id: ObjectId, tag: Tag) -> Option<usize> {
        self.next_step(member).map(|time| self.hold_change_at(member, id, tag, time))
    }

    pub(super) fn hold_change_at(&mut self, member: MemberId, id: ObjectId, tag: Tag, time: TimeKey) -> usize {
        let (producer, stamp) = (self.members[member].federate, Stamp { time: Some(time), number: None });
        let message = Message { producer, stamp, tag, ..Message::plain(Body::Change { object: id }) };
        self.hold_at(message, Some(time), &[], true)
    }

    /// The stepped members that know an object.
    pub(crate) fn stepped_knowers(&self, routing: &RoutingState) -> SmallVec<[MemberId; 8]> {
        routing.knowers().filter(|member| self.is_stepped(*member)).collect()
    }

    /// Shows a new object to the members that have asked for current values.
    pub(crate) fn show_registration(&mut self, registrant: MemberId, id: ObjectId) {
        let held = self.hold_change(registrant, id, Tag::default());
        if let Some(held) = held {
            let routing = self.objects[id].routing.clone();
            self.add_entry(id, held, routing.ever_owned.clone(), EntryKind::Move(Placement::default()));
            self.queue_move(id, &routing, held);
        }
        self.review(id, held.is_none());
    }

    /// Queues a move that has just been recorded, for the stepped members that have the object in scope or subscribe
    /// where it is now. A member that is yet to get it in scope by an earlier entry is given the next one then.
    pub(super) fn queue_move(&mut self, id: ObjectId, routing: &RoutingState, held: usize) {
        let (overlaps, mut concerned) = (self.overlaps_of(id, routing), SmallVec::<[_; 8]>::new());
        for class in self.model.lineage(routing.class) {
            for (&member, subscription) in &self.declarations[Topic::Object(class)].subscribers {
                let has_scope = || routing.viewer(member).is_some_and(|viewer| !viewer.scope.is_empty());
                let unowned = || &routing.ever_owned - &routing.owned_by(member);
                if self.is_stepped(member)
                    && (has_scope() || subscription.matched(member, &overlaps).all().intersects(&unowned()))
                {
                    concerned.push(member);
                }
            }
        }
        concerned.into_iter().for_each(|member| self.hold_also_for(held, member));
    }

    /// Queues for a stepped member the first entry from a position on that can change its view.
    pub(super) fn queue_next_change(&mut self, member: MemberId, id: ObjectId, position: usize) {
        let can_change_views = |entry: &&Entry| match entry.kind {
            EntryKind::Update | EntryKind::Transfer => false,
            EntryKind::Move(_) => !entry.attributes.is_empty(),
            _ => true,
        };
        if let Some(next) = self.entries(id).range(position..).find(can_change_views) {
            self.hold_also_for(next.held, member);
        }
    }

    /// Adds a deletion to an object's history, and queues it for the stepped members that know the object. The others
    /// may still discover it before that time.
    pub(crate) fn hold_deletion(&mut self, id: ObjectId, removal: &Message, time: TimeKey) {
        let knowers = self.stepped_knowers(&self.objects[id].routing);
        let held = self.hold_at(removal.clone(), Some(time), &knowers, true);
        let placement = self.objects[id].placement().cloned().unwrap_or_default();
        self.add_entry(id, held, AttributeSet::EMPTY, EntryKind::Deletion(placement));
    }

    /// Whether an object is live, or a stepped member has yet to reach its deletion.
    pub(crate) fn exists_for(&self, member: MemberId, id: ObjectId) -> bool {
        self.objects[id].routing.is_live()
            || self.is_stepped(member)
                && self.objects[id].routing.known_class(member).is_some()
                && self.has_deletion_after(id, self.position_of(member, id))
    }

    /// Makes the pending registrations and handovers take effect at once, if every stepped member is at a synchronization
    /// point. Federates use points to be sure that they know each other's objects, and since all have stopped there, the
    /// outcome does not depend on who came first.
    pub(crate) fn complete_changes(&mut self, is_at_point: impl Fn(MemberId) -> bool) {
        let stepped: Vec<_> = self.members.ids().into_iter().filter(|member| self.is_stepped(*member)).collect();
        let Some(first_step) = stepped.iter().filter_map(|member| self.next_step(*member)).min() else { return };
        if !stepped.iter().all(|member| is_at_point(*member)) {
            return;
        }
        for id in self.objects_with_history() {
            let mut has_changed = self.complete_handovers(id, first_step);
            for entry in self.entries_mut(id) {
                if matches!(&entry.kind, EntryKind::Move(former) if former.is_empty()) {
                    has_changed |= !std::mem::take(&mut entry.attributes).is_empty();
                }
            }
            if has_changed {
                for member in self.possible_viewers(id).into_iter().filter(|member| stepped.contains(member)) {
                    self.members[member].backlog.at_next_advance.insert(id);
                }
            }
        }
    }

    /// The name of an object that a stepped member registers without one. A name made of its handle would depend on who
    /// ran first.
    pub(crate) fn repeatable_name(&self, registrant: MemberId) -> Option<String> {
        let member = self.members.get(registrant).filter(|member| member.is_stepped())?;
        let first = self.mom.counters.total(registrant, crate::mom::Count::Registered) + 1;
        let mut names = (first..).map(|number| format!("{}-{}-{number}", crate::object::NAME_PREFIX, member.name));
        names.find(|name| self.objects.names.objects(name).is_empty())
    }
}
