//! The changes to an object that some member has still to reach, in the order of their delivery.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use wshla_checkpoint::Slab;
use wshla_checkpoint::as_list;

use super::Placement;
use crate::attribute_set::{AttributeSet, Groups};
use crate::id::{FederateId, Id, ObjectId};
use crate::object::Message;
use crate::time::{Held, TimeKey};
use crate::{Federation, MemberId};

/// The most entries that a spare history has room for.
const SPARE_ENTRIES: usize = 4;

/// A *position* is a number of entries, counted from the first.
#[derive(Default)]
pub(crate) struct History {
    entries: VecDeque<Entry>,
    /// At least the attributes of all updates among the entries.
    updated: AttributeSet,
    /// Set if any update among them may have been released.
    has_released: bool,
    /// From this time on, no released update is in effect for any of these attributes.
    replaced_from: (TimeKey, AttributeSet),
    /// For each attribute, a time after which no entry moves it. This and the next spare a long history from being read
    /// to its end at each position.
    last_moves: Groups<TimeKey>,
    /// At least the times of all releases and transfers among the entries.
    handover_times: BTreeSet<TimeKey>,
}

as_list!(History { entries, updated, has_released, replaced_from, last_moves, handover_times });

impl History {
    #[inline]
    pub(super) fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }

    #[inline]
    fn index(&mut self, time: TimeKey, attributes: &AttributeSet, kind: &EntryKind) {
        match kind {
            EntryKind::Update => self.updated |= attributes,
            EntryKind::Move(_) => self.index_move(time, attributes),
            EntryKind::Release | EntryKind::Transfer => _ = self.handover_times.insert(time),
            _ => {}
        }
    }

    fn index_move(&mut self, time: TimeKey, attributes: &AttributeSet) {
        let later = attributes - &self.last_moves.select(|last| *last >= time);
        self.last_moves.remove(&later);
        self.last_moves.add(time, &later);
    }

    /// The position just after a message.
    fn position_after(&self, message: &Held, held: &Slab<Held>) -> usize {
        self.entries.partition_point(|entry| held[entry.held].rank() <= message.rank())
    }

    /// Moves the last entry to its place, and returns the position after it.
    fn sort_in_last(&mut self, held: &Slab<Held>) -> usize {
        let entry = self.entries.pop_back().expect("one has been added");
        let position = self.position_after(&held[entry.held], held);
        self.entries.insert(position, entry);
        position + 1
    }
}

/// Empty histories. Many objects get one in each time step and lose it in the next, which would take two allocations.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "the boxes are what is used again")]
pub(super) struct SpareHistories(Vec<Box<History>>);

impl SpareHistories {
    #[inline]
    fn take(&mut self) -> Box<History> {
        self.0.pop().unwrap_or_else(|| Box::new(History { entries: VecDeque::with_capacity(1), ..History::default() }))
    }

    /// Keeps an empty history, if it is small and has had nothing but updates.
    #[inline]
    fn give_back(&mut self, mut history: Box<History>) {
        let is_plain = !history.has_released && history.last_moves.is_empty() && history.handover_times.is_empty();
        if is_plain && history.entries.capacity() <= SPARE_ENTRIES {
            history.updated = AttributeSet::EMPTY;
            self.0.push(history);
        }
    }
}

pub(crate) struct Entry {
    pub time: TimeKey,
    /// The key in [`Time::held`](crate::time::Time::held) of the message through which members reach the entry.
    pub held: usize,
    /// The attributes that it changes. It loses those for which a later call has replaced it.
    pub attributes: AttributeSet,
    /// The attributes of an update that have been given up since. Its sender has left it to the RTI to keep their values right.
    pub released: AttributeSet,
    pub kind: EntryKind,
}

as_list!(Entry { time, held, attributes, released, kind });

#[derive(Serialize, Deserialize)]
pub(crate) enum EntryKind {
    Update,
    /// With where the attributes were before. A registration is a move from nowhere.
    Move(Placement),
    /// With where the object was, so that members can still find it by its regions.
    Deletion(Placement),
    /// A member asks for attributes.
    Request,
    Release,
    /// A member has become the owner. Nobody needs to reach this entry.
    Transfer,
    /// The owner denies this federate's request.
    Denial(FederateId),
}

impl Entry {
    pub fn is_update(&self) -> bool {
        matches!(self.kind, EntryKind::Update)
    }

    /// Takes some attributes out of an update, and tells whether it had any of them.
    fn replace(&mut self, attributes: &AttributeSet, held: &mut Held) -> bool {
        let had_any = self.attributes.intersects(attributes);
        self.attributes -= attributes;
        held.is_replaced |= had_any;
        had_any
    }
}

impl EntryKind {
    #[inline]
    pub fn former_placement(&self) -> Option<&Placement> {
        if let Self::Move(former) | Self::Deletion(former) = self { Some(former) } else { None }
    }
}

static NO_ENTRIES: VecDeque<Entry> = VecDeque::new();

impl Federation {
    #[inline]
    pub(crate) fn entries(&self, id: ObjectId) -> &VecDeque<Entry> {
        self.objects[id].history.as_ref().map_or(&NO_ENTRIES, |history| &history.entries)
    }

    pub(crate) fn entries_mut(&mut self, id: ObjectId) -> impl DoubleEndedIterator<Item = &mut Entry> {
        self.objects[id].history.iter_mut().flat_map(|history| &mut history.entries)
    }

    /// Must follow an object's removal, so that there are never more spare histories than objects.
    pub(crate) fn trim_spare_histories(&mut self) {
        self.current.spare_histories.0.truncate(self.objects.table.len());
    }

    /// At least the objects that have entries, in order.
    pub(crate) fn objects_with_history(&self) -> Vec<ObjectId> {
        let mut ids: Vec<_> = self.current.entries.keys().map(|number| ObjectId::new(number as u32)).collect();
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|id| self.objects.table.get(*id).is_some());
        ids
    }

    /// At least the attributes that the entries from a position on move.
    pub(super) fn moved_after(&self, id: ObjectId, position: usize) -> AttributeSet {
        let history = self.objects[id].history.as_ref().zip(self.entries(id).get(position));
        history.map(|(history, next)| history.last_moves.select(|last| *last >= next.time)).unwrap_or_default()
    }

    /// At least the releases and transfers from a position on.
    pub(super) fn handovers_after(&self, id: ObjectId, position: usize) -> impl DoubleEndedIterator<Item = &Entry> {
        let history = self.objects[id].history.as_ref().zip(self.entries(id).get(position));
        let times = history.into_iter().flat_map(|(history, next)| history.handover_times.range(next.time..));
        times.flat_map(move |time| {
            let Range { start, end } = self.indexes_at(id, *time);
            self.entries(id).range(start.max(position)..end)
        })
    }

    /// The position after the entries that are before a time.
    pub(super) fn position_at(&self, id: ObjectId, time: TimeKey) -> usize {
        self.entries(id).partition_point(|entry| entry.time < time)
    }

    /// The indexes of the entries that have a time.
    pub(super) fn indexes_at(&self, id: ObjectId, time: TimeKey) -> Range<usize> {
        self.position_at(id, time)..self.position_at(id, time.next())
    }

    /// Whether any update among the entries may have been released.
    pub(super) fn has_released(&self, id: ObjectId) -> bool {
        self.objects[id].history.as_ref().is_some_and(|history| history.has_released)
    }

    /// The position just after a message, whether or not that is an entry's.
    pub(super) fn position_after(&self, id: ObjectId, held: &Held) -> usize {
        self.objects[id].history.as_ref().map_or(0, |history| history.position_after(held, &self.time.held))
    }

    /// The entry that has a message, unless it has been folded.
    pub(super) fn entry_of(&self, id: ObjectId, held: &Held) -> Option<&Entry> {
        let last = self.entries(id).get(self.position_after(id, held).checked_sub(1)?);
        last.filter(|entry| self.time.held[entry.held].serial == held.serial)
    }

    /// Adds an entry whose message has been held with a reference for the history. Returns the position after it.
    #[inline(always)]
    pub(crate) fn add_entry(&mut self, id: ObjectId, held: usize, attributes: AttributeSet, kind: EntryKind) -> usize {
        let message = &self.time.held[held];
        let (time, bytes) = (message.due.expect("an entry has a time"), size_of::<Entry>() + message.bytes);
        kind.former_placement().inspect(|former| self.regions.add_former(id, former));
        let history = self.objects[id].history.get_or_insert_with(|| self.current.spare_histories.take());
        history.index(time, &attributes, &kind);
        let is_last = history.entries.back().is_none_or(|last| last.time < time);
        history.entries.push_back(Entry { time, held, attributes, released: AttributeSet::EMPTY, kind });
        let position = if is_last { history.entries.len() } else { history.sort_in_last(&self.time.held) };
        self.count_kept_bytes(bytes);
        self.current.entries.push(time, id.index());
        position
    }

    /// Sends an update in timestamp order to its recipients, and keeps it.
    #[inline(never)]
    pub(crate) fn send_and_keep(&mut self, sender: MemberId, id: ObjectId, set: &AttributeSet, message: &mut Message) {
        if let Some(time) = message.stamp.time.filter(|_| self.has_released(id)) {
            self.replace_former_owners_updates(sender, id, set, time);
        }
        let held = self.send_parts_and_hold(message, true).expect("a message that is kept is held");
        let position = self.add_entry(id, held, set.clone(), EntryKind::Update);
        let is_last = position == self.entries(id).len();
        self.send_at_once(message);
        if !is_last {
            self.correct_overtaken(sender, id, set, position);
        }
    }

    /// Corrects the members that have just been sent an update after the later ones from a position on.
    fn correct_overtaken(&mut self, sender: MemberId, id: ObjectId, set: &AttributeSet, position: usize) {
        let later = self.entries(id).range(position..).filter(|entry| entry.is_update());
        if let Some(overtaken) = (&later.map(|entry| &entry.attributes).collect() & set).non_empty() {
            for member in self.unconstrained_viewers(id).into_iter().filter(|member| *member != sender) {
                self.correct(member, id, &overtaken, None);
            }
        }
    }

    /// An owner's update counts for more than those of former owners, even if they have later timestamps. Among equal
    /// timestamps it is also delivered after them, if its sender has asked for current values, and so are its next ones.
    fn replace_former_owners_updates(&mut self, sender: MemberId, id: ObjectId, set: &AttributeSet, time: TimeKey) {
        let (member, mut replaced) = (&mut self.members[sender], Vec::new());
        let Some(History { entries, replaced_from, .. }) = self.objects[id].history.as_deref_mut() else { return };
        let may_replace = time < replaced_from.0 || !set.is_subset(&replaced_from.1);
        if may_replace {
            *replaced_from = (time, if time >= replaced_from.0 { set | &replaced_from.1 } else { set.clone() });
        }
        let end = if may_replace { entries.len() } else { entries.partition_point(|entry| entry.time <= time) };
        for entry in entries.range_mut(..end).rev().take_while(|entry| entry.time >= time) {
            let held = &mut self.time.held[entry.held];
            // Entries of one time are sorted by depth, so this one and all before it could not raise the cause.
            let cause = member.time.cause.filter(|(cause, _)| *cause == time).map(|(_, depth)| depth);
            if !may_replace && (!member.extensions.current_values || held.depth.checked_sub(1) <= cause) {
                break;
            } else if !entry.is_update() {
                continue;
            }
            // The depth that this update's cause must have at least.
            let depth = if entry.replace(&(set & &entry.released), held) {
                replaced.push((entry.held, held.message.producer));
                Some(held.depth)
            } else {
                let is_own = held.message.producer == member.federate && entry.attributes.intersects(set);
                held.depth.checked_sub(1).filter(|_| is_own)
            };
            if let Some(depth) = depth.filter(|_| entry.time == time && member.extensions.current_values) {
                member.time.cause = Some((time, depth.max(cause.unwrap_or(0))));
            }
        }
        // A former owner holds its own update until the new one reaches it, and that may yet be retracted.
        for (held, former) in replaced {
            let waits = |former: &MemberId| {
                self.members[*former].extensions.current_values && self.members[*former].time.is_constrained()
            };
            self.members.with_handle(former).filter(waits).inspect(|former| self.hold_also_for(held, *former));
        }
    }

    /// Notes that the owner of some attributes gives them up.
    pub(crate) fn release_updates(&mut self, id: ObjectId, set: &AttributeSet) {
        self.release_among(id, 0..self.entries(id).len(), set);
    }

    /// As [`Self::release_updates`], for the entries with some indexes.
    pub(crate) fn release_among(&mut self, id: ObjectId, indexes: Range<usize>, set: &AttributeSet) {
        if let Some(history) = self.objects[id].history.as_mut().filter(|_| !set.is_empty()) {
            history.has_released = true;
            history.replaced_from.1 -= set;
            history
                .entries
                .range_mut(indexes)
                .filter(|entry| entry.is_update())
                .for_each(|entry| entry.released |= set);
        }
    }

    /// An update in receive order replaces all earlier updates of its attributes, whatever their timestamps.
    #[inline(never)]
    pub(crate) fn replace_updates(&mut self, id: ObjectId, set: &AttributeSet) {
        if let Some(history) = self.objects[id].history.as_mut().filter(|history| history.updated.intersects(set)) {
            history.updated -= set;
            for entry in history.entries.iter_mut().filter(|entry| entry.is_update()) {
                entry.replace(set, &mut self.time.held[entry.held]);
            }
        }
    }

    /// Removes the entries of a message that has been retracted, and tells whether there were any.
    pub(crate) fn remove_retracted_entries(&mut self, id: ObjectId, time: TimeKey) -> bool {
        let is_retracted = |position: &usize| self.time.held[self.entries(id)[*position].held].retracted;
        let retracted: Vec<_> = self.indexes_at(id, time).rev().filter(is_retracted).collect();
        retracted.iter().for_each(|position| self.remove_entry(id, *position));
        !retracted.is_empty()
    }

    pub(crate) fn clear_history(&mut self, id: ObjectId) {
        while self.objects[id].history.is_some() {
            self.remove_entry(id, 0);
        }
    }

    #[inline]
    pub(super) fn remove_entry(&mut self, id: ObjectId, position: usize) {
        let place = &mut self.objects[id].history;
        let history = place.as_mut().expect("it has the entry");
        let Entry { time, held, ref kind, .. } = history.entries[position];
        kind.former_placement().inspect(|former| self.regions.remove_former(id, former));
        if history.entries.len() == 1 {
            history.entries.clear();
            self.current.spare_histories.give_back(place.take().expect("it has a history"));
        } else {
            history.entries.remove(position);
            if position == 0 && history.entries[0].time > time {
                history.handover_times.remove(&time);
            }
        }
        self.current.kept_bytes -= size_of::<Entry>() + self.time.held[held].bytes;
        self.drop_references(held, 1);
    }

    /// Whether a deletion is among the entries from a position on.
    pub(crate) fn has_deletion_after(&self, id: ObjectId, position: usize) -> bool {
        self.entries(id).range(position..).rev().any(|entry| matches!(entry.kind, EntryKind::Deletion(_)))
    }

    /// Queues for a member the updates of some attributes from a position on, other than its own.
    pub(super) fn queue_updates(&mut self, member: MemberId, id: ObjectId, set: &AttributeSet, position: usize) {
        let federate = self.members[member].federate;
        let updates = self.entries(id).range(position..).filter(|entry| {
            let held = &self.time.held[entry.held];
            // Whether a replaced update is in the queue already depends on who ran first.
            let is_wanted = entry.attributes.intersects(set) || held.is_replaced && self.is_stepped(member);
            entry.is_update() && is_wanted && held.message.producer != federate
        });
        for held in updates.map(|entry| entry.held).collect::<smallvec::SmallVec<[_; 4]>>() {
            self.hold_also_for(held, member);
        }
    }

    /// A member that was sent updates at once has now become constrained. An update may still come before them, so it
    /// must get them again in their order.
    pub(crate) fn queue_known_updates(&mut self, member: MemberId) {
        for id in self.objects_known_to(member) {
            let scope = self.objects[id].routing.viewer(member).map(|viewer| viewer.scope.clone()).unwrap_or_default();
            self.queue_updates(member, id, &scope, self.position_of(member, id));
        }
    }
}
