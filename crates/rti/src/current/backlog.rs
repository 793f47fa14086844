//! The objects whose view a member has still to be given, and the flow control that paces them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem::{replace, take};

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use wshla_api::Callback;

use crate::id::{ClassId, ObjectId};
use crate::model::Topic;
use crate::{Federation, MemberId};

/// A member's *window* is how much it is sent from its backlog before it takes any of it. The members that have backlogs
/// share this total, and each gets between the least and the most.
const TOTAL_WINDOW_BYTES: usize = 16 << 20;
const LEAST_WINDOW_BYTES: usize = 128 << 10;
const MOST_WINDOW_BYTES: usize = 1 << 20;
/// The most objects, and about the most bytes of callbacks, that a member is served in one go. One input may serve every
/// member, and the host takes the callbacks only afterwards.
const SLICE: usize = 1024;
const SLICE_BYTES: usize = 64 << 10;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Backlog {
    order: VecDeque<ObjectId>,
    /// The objects in `order` that are still to be served.
    waiting: HashSet<ObjectId>,
    /// The objects of stepped members, for a stepped member. They wait until it advances or synchronizes.
    pub(super) at_next_advance: BTreeSet<ObjectId>,
    /// It may want interactions that it did not want when it last advanced.
    pub wants_more_interactions: bool,
    /// Callbacks about synchronization points, which must follow all that waits.
    afterwards: Vec<Callback>,
    /// How much of the window is used.
    unread_bytes: usize,
    /// How many bytes of callbacks the member had taken at the last report.
    taken_bytes: u64,
}

impl Backlog {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub(super) fn spend(&mut self, bytes: usize) {
        self.unread_bytes += bytes;
    }
}

impl Federation {
    /// Reports how many bytes of callbacks a member has taken in all, and how many wait for it. A member that has asked for
    /// current values is sent only a window of them ahead.
    #[inline]
    pub fn report_backlog(&mut self, member: MemberId, taken_bytes: u64, waiting_bytes: usize) {
        let Some(member) = self.members.get_mut(member).filter(|member| member.extensions.current_values) else {
            return;
        };
        let backlog = &mut member.backlog;
        let taken = taken_bytes.saturating_sub(replace(&mut backlog.taken_bytes, taken_bytes));
        backlog.unread_bytes = backlog.unread_bytes.saturating_sub(taken as usize).min(waiting_bytes);
    }

    fn can_serve(&self, member: MemberId) -> bool {
        let (member, share) = (&self.members[member], TOTAL_WINDOW_BYTES / self.current.backlogged.len().max(1));
        member.backlog.unread_bytes < share.clamp(LEAST_WINDOW_BYTES, MOST_WINDOW_BYTES) && member.withheld.is_none()
    }

    #[inline]
    pub(crate) fn has_backlog_to_serve(&self) -> bool {
        !self.current.backlogged.is_empty() && self.current.backlogged.iter().any(|member| self.can_serve(*member))
    }

    /// Whether a member's view of an object must wait for its next advance. If so, that is noted.
    fn waits_for_advance(&mut self, id: MemberId, object: ObjectId) -> bool {
        let member = &mut self.members[id];
        let is_running = member.time.request.is_none() && member.backlog.afterwards.is_empty();
        let is_stepped = || self.objects.table.get(object).is_some_and(|object| !object.routing.stepped.is_empty());
        let waits = member.is_stepped() && is_running && is_stepped();
        member.backlog.at_next_advance.extend(waits.then_some(object));
        waits
    }

    /// Puts an object in a member's backlog if its view cannot be updated now, and tells whether it did. While held
    /// messages are being delivered, a member is not yet at the position that its time gives.
    pub(super) fn postpone_view(&mut self, member: MemberId, id: ObjectId) -> bool {
        if self.time.is_delivering {
            self.add_to_backlog(member, vec![id]);
        }
        self.time.is_delivering || self.waits_for_advance(member, id)
    }

    /// Has a member's views of some objects updated, after a change to its subscriptions.
    pub(crate) fn reconsider_views(&mut self, member: MemberId, objects: impl IntoIterator<Item = ObjectId>) {
        self.add_to_backlog(member, objects.into_iter().collect());
        self.serve_backlog(member);
    }

    /// As [`Self::reconsider_views`], for all objects that were registered at some classes.
    pub(crate) fn reconsider_class_views(&mut self, member: MemberId, classes: &[ClassId]) {
        if self.members[member].extensions.current_values {
            let objects = classes.iter().flat_map(|class| self.objects.of_class(*class));
            self.reconsider_views(member, objects.collect::<Vec<_>>());
        }
    }

    /// As [`Self::reconsider_views`], for all objects that the member has subscribed to or known.
    pub(crate) fn reconsider_all_views(&mut self, id: MemberId) {
        self.members[id].backlog.wants_more_interactions = true;
        let member = &self.members[id];
        let is_subscribed = |topic: &&Topic| self.declarations[**topic].subscribers.contains_key(&id);
        let subscribed = member.topics.iter().filter(is_subscribed).flat_map(|topic| self.model.subtopics(*topic));
        let subscribed =
            subscribed.filter_map(|topic| if let Topic::Object(class) = topic { Some(class) } else { None });
        let classes: BTreeSet<_> = subscribed.chain(member.classes_seen.iter().copied()).collect();
        self.reconsider_class_views(id, &Vec::from_iter(classes));
    }

    fn add_to_backlog(&mut self, id: MemberId, mut objects: Vec<ObjectId>) {
        objects.retain(|object| !self.waits_for_advance(id, *object));
        if !objects.is_empty() {
            self.raise_horizon(id);
            self.append_to_backlog(id, objects);
        }
    }

    fn append_to_backlog(&mut self, id: MemberId, objects: Vec<ObjectId>) {
        let Backlog { order, waiting, .. } = &mut self.members[id].backlog;
        order.extend(objects.into_iter().filter(|object| waiting.insert(*object)));
        if !order.is_empty() && self.current.backlogged.insert(id) {
            self.reindex(id);
        }
    }

    /// Serves the objects that have waited for a member to advance or synchronize. Handles depend on who ran first, so
    /// they go in the order of their registrants' names.
    #[inline]
    pub(crate) fn serve_at_advance(&mut self, id: MemberId) {
        if take(&mut self.members[id].backlog.wants_more_interactions) {
            self.queue_wanted_interactions(id);
        }
        if self.members[id].backlog.at_next_advance.is_empty() {
            return;
        }
        let mut by_registrant = BTreeMap::<_, Vec<_>>::new();
        for object in take(&mut self.members[id].backlog.at_next_advance) {
            if let Some(producer) = self.objects.table.get(object).map(|object| object.producer) {
                by_registrant.entry(producer).or_default().push(object);
            }
        }
        let mut groups = Vec::from_iter(by_registrant);
        groups.sort_by_key(|(producer, _)| self.federate_names().name(producer.handle()));
        self.append_to_backlog(id, groups.into_iter().flat_map(|(_, objects)| objects).collect());
        self.serve_backlog(id);
    }

    /// Sends a callback about a synchronization point, once the members have been served all that waits for them.
    pub(crate) fn tell_after_backlogs(&mut self, mut members: Vec<MemberId>, callback: Callback) {
        let is_completion = matches!(callback, Callback::FederationSynchronized { .. });
        let must_wait = |member: &mut MemberId| {
            let backlog = &self.members[*member].backlog;
            !backlog.afterwards.is_empty()
                || is_completion && !(backlog.is_empty() && backlog.at_next_advance.is_empty())
        };
        let waiting: Vec<_> = members.extract_if(.., must_wait).collect();
        self.tell_all(members, callback.clone());
        for member in waiting {
            self.members[member].backlog.afterwards.push(callback.clone());
            self.serve_at_advance(member);
            self.serve_backlog(member);
        }
    }

    /// Does one slice for each member that has room.
    #[inline]
    pub(crate) fn serve_backlogs(&mut self) {
        if !self.current.backlogged.is_empty() {
            self.current.backlogged.clone().into_iter().for_each(|member| self.serve_backlog(member));
        }
    }

    fn serve_backlog(&mut self, id: MemberId) {
        let end = self.members[id].backlog.unread_bytes + SLICE_BYTES;
        for _ in 0..SLICE {
            if !(self.can_serve(id) && self.members[id].backlog.unread_bytes < end && self.serve_next(id)) {
                break;
            }
        }
        self.finish_if_served(id);
    }

    /// Tells whether there was an object to serve.
    fn serve_next(&mut self, id: MemberId) -> bool {
        let backlog = &mut self.members[id].backlog;
        let Some(&object) = backlog.order.front() else { return false };
        // It leaves the backlog last, so that the member counts as waiting for it until then.
        if backlog.waiting.remove(&object) && !self.waits_for_advance(id, object) {
            self.update_views(object, &[id], None);
        }
        self.members[id].backlog.order.pop_front();
        true
    }

    fn finish_if_served(&mut self, id: MemberId) {
        let backlog = &mut self.members[id].backlog;
        if backlog.is_empty() {
            (backlog.order, backlog.waiting) = Default::default();
            take(&mut backlog.afterwards).into_iter().for_each(|callback| self.tell(id, callback));
            if self.current.backlogged.remove(&id) {
                self.reindex(id);
            }
        }
    }

    /// Serves an object out of turn, so that nobody misses a message about it that is about to be sent.
    #[inline]
    pub(crate) fn serve_before_message(&mut self, id: ObjectId) {
        if !self.current.backlogged.is_empty() {
            self.serve_out_of_turn(id);
        }
    }

    #[inline(never)]
    fn serve_out_of_turn(&mut self, id: ObjectId) {
        let mut members = Vec::from_iter(self.current.backlogged.iter().copied());
        // A stepped member is given the history of a stepped member's object anyway, and the order must not vary.
        let is_stepped = self.objects.table.get(id).is_some_and(|object| !object.routing.stepped.is_empty());
        members.retain(|member| {
            !(is_stepped && self.is_stepped(*member)) && self.members[*member].backlog.waiting.remove(&id)
        });
        self.update_views(id, &members, None);
    }

    #[inline]
    pub(crate) fn has_backlogs(&self) -> bool {
        !self.current.backlogged.is_empty()
    }

    /// A save holds no backlog, since a restore reconsiders every view. So the callbacks that wait behind one go first.
    pub(crate) fn finish_backlogs_for_save(&mut self) {
        for id in self.current.backlogged.clone() {
            while !self.members[id].backlog.afterwards.is_empty() && self.serve_next(id) {}
            self.finish_if_served(id);
        }
    }

    /// Reconsiders every view after a restore. A member without views may have taken the place of a stepped one, and then
    /// its handovers happen at once.
    pub(crate) fn resume_current_values(&mut self) {
        self.members.ids().into_iter().for_each(|member| self.reconsider_all_views(member));
        let wanted = self.objects.table.iter().filter(|(_, object)| !object.routing.acquisitions.is_empty());
        for id in wanted.map(|(id, _)| id).collect::<Vec<_>>() {
            let knowers = self.objects[id].routing.knowers();
            for member in knowers.filter(|member| !self.members[*member].extensions.current_values).collect::<Vec<_>>()
            {
                self.continue_handovers(member, id, 0, None);
            }
        }
    }

    pub(crate) fn leave_current_values(&mut self, id: MemberId) {
        self.current.backlogged.remove(&id);
        let member = &mut self.members[id];
        self.current.members -= usize::from(member.extensions.current_values);
        member.backlog = Backlog::default();
    }
}
