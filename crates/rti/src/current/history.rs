//! The changes to an object that some member has still to reach, in the order of their delivery.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use super::Placement;
use crate::attribute_set::{AttributeSet, Groups};
use crate::id::{FederateId, Id, ObjectId};
use crate::object::{Body, Message};
use crate::time::{Held, TimeKey};
use crate::{Federation, MemberId};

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

impl History {
    fn index(&mut self, entry: &Entry) {
        match entry.kind {
            EntryKind::Update => self.updated |= &entry.attributes,
            EntryKind::Move(_) => {
                let later = &entry.attributes - &self.last_moves.select(|last| *last >= entry.time);
                self.last_moves.remove(&later);
                self.last_moves.add(entry.time, &later);
            }
            EntryKind::Release | EntryKind::Transfer => _ = self.handover_times.insert(entry.time),
            _ => {}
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

    pub fn former_placement(&self) -> Option<&Placement> {
        if let EntryKind::Move(former) | EntryKind::Deletion(former) = &self.kind { Some(former) } else { None }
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
        self.entries(id).partition_point(|entry| self.time.held[entry.held].rank() <= held.rank())
    }

    /// The entry that has a message, unless it has been folded.
    pub(super) fn entry_of(&self, id: ObjectId, held: &Held) -> Option<&Entry> {
        let last = self.entries(id).get(self.position_after(id, held).checked_sub(1)?);
        last.filter(|entry| self.time.held[entry.held].serial == held.serial)
    }

    /// Adds an entry whose message has been held with a reference for the history. Returns the position after it.
    pub(crate) fn add_entry(&mut self, id: ObjectId, held: usize, attributes: AttributeSet, kind: EntryKind) -> usize {
        let message = &self.time.held[held];
        let entry = Entry {
            time: message.due.expect("an entry has a time"),
            held,
            attributes,
            released: AttributeSet::EMPTY,
            kind,
        };
        let position = match self.entries(id).back() {
            Some(last) if last.time >= entry.time => self.position_after(id, message),
            _ => self.entries(id).len(),
        };
        self.count_kept_bytes(size_of::<Entry>() + message.bytes);
        self.current.entries.push(entry.time, id.index());
        entry.former_placement().inspect(|former| self.regions.add_former(id, former));
        let history = self.objects[id].history.get_or_insert_default();
        history.index(&entry);
        if history.entries.capacity() == 0 {
            history.entries.reserve_exact(1);
        }
        history.entries.insert(position, entry);
        position + 1
    }

    pub(super) fn count_kept_bytes(&mut self, bytes: usize) {
        self.current.kept_bytes += bytes;
        self.must_propagate |= self.current.kept_bytes > self.limits.held_bytes;
    }

    /// The time before which nothing is to be kept: `reached`, unless too much is kept.
    pub(super) fn kept_from(&self, reached: TimeKey) -> TimeKey {
        if self.current.kept_bytes > self.limits.held_bytes { TimeKey::NEVER } else { reached }
    }

    /// Sends an update in timestamp order to its recipients, and keeps it.
    #[inline(never)]
    pub(crate) fn send_and_keep(&mut self, sender: MemberId, id: ObjectId, set: &AttributeSet, message: &mut Message) {
        if let Some(time) = message.stamp.time.filter(|_| self.has_released(id)) {
            self.replace_former_owners_updates(sender, id, set, time);
        }
        let held = self.send_parts_and_hold(message, true).expect("a message that is kept is held");
        let position = self.add_entry(id, held, set.clone(), EntryKind::Update);
        self.send_at_once(message);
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
        retracted.iter().for_each(|position| _ = self.remove_entry(id, *position));
        !retracted.is_empty()
    }

    pub(crate) fn clear_history(&mut self, id: ObjectId) {
        while self.objects[id].history.is_some() {
            self.remove_entry(id, 0);
        }
    }

    fn remove_entry(&mut self, id: ObjectId, position: usize) -> EntryKind {
        let history = &mut self.objects[id].history;
        let entry = history.as_mut().and_then(|history| history.entries.remove(position)).expect("it has the entry");
        history.take_if(|history| history.entries.is_empty());
        if let Some(history) = history.as_mut().filter(|history| position == 0 && history.entries[0].time > entry.time)
        {
            history.handover_times.remove(&entry.time);
        }
        entry.former_placement().inspect(|former| self.regions.remove_former(id, former));
        self.current.kept_bytes -= size_of::<Entry>() + self.time.held[entry.held].bytes;
        self.drop_references(entry.held, 1);
        entry.kind
    }

    /// Folds the entries that are final and that every member has reached: an update moves to the cache, and the rest is
    /// dropped. While the entries take more than their limit, the earliest are folded too.
    #[inline]
    pub(crate) fn fold_history(&mut self) {
        if self.current.entries.first().or(self.current.interactions.first()).is_none() {
            return;
        }
        let reached = self.time.reached_by_all();
        self.drop_interactions_before(reached);
        while let Some((time, number)) = self.current.entries.pop_before(self.kept_from(reached)) {
            let id = ObjectId::new(number as u32);
            while self.objects.table.get(id).is_some() && self.entries(id).front().is_some_and(|it| it.time <= time) {
                self.fold_first(id, time < self.time.lbts());
            }
        }
    }

    /// An update that is not final may be overtaken or retracted, so its attributes' values are forgotten.
    fn fold_first(&mut self, id: ObjectId, is_final: bool) {
        let (object, total) = (&mut self.objects.table[id], &mut self.objects.cached_bytes);
        let entry = object.history.as_ref().and_then(|history| history.entries.front()).expect("it has an entry");
        let held = &self.time.held[entry.held];
        if let Body::Reflection { class, ref values, .. } = held.message.body {
            if !is_final {
                object.cache.forget(&self.model.handles(class, &entry.attributes), total);
            } else if !held.is_replaced {
                object.cache.store(values, &self.limits, total);
            } else {
                object.cache.store(&self.model.select(class, values, &entry.attributes), &self.limits, total);
            }
        }
        if let EntryKind::Deletion(_) = self.remove_entry(id, 0) {
            self.keep_while_known(id);
        }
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
