//! A member's view of an object: whether it knows the object, and which attributes are in its scope.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::EntryKind;
use crate::attribute_set::{AttributeSet, Groups};
use crate::ddm::Overlaps;
use crate::id::{ClassId, ObjectId};
use crate::model::{Rate, Topic};
use crate::object::{Body, Change, Knowledge, View, Viewer};
use crate::switches::Switch;
use crate::time::{Held, TimeKey};
use crate::{Federation, MemberId};

/// About how much a discovery or an advisory adds to a member's backlog of callbacks.
const CALLBACK_BYTES: usize = 96;

/// The part of a [`Viewer`] that a view decides.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ObjectView {
    class: ClassId,
    scope: AttributeSet,
    reduced: Groups<Rate>,
    advised: bool,
}

/// An object at one position of its history.
struct Snapshot {
    position: usize,
    /// The attributes that have had an owner by then.
    placed: AttributeSet,
    overlaps: Overlaps,
}

impl Federation {
    /// How far a member has got in the updates of an object.
    pub(super) fn position_of(&self, member: MemberId, id: ObjectId) -> usize {
        self.position_at(id, self.members[member].time.horizon())
    }

    /// The members that have asked for current values, and that know an object or subscribe to its class.
    pub(super) fn possible_viewers(&self, id: ObjectId) -> SmallVec<[MemberId; 8]> {
        let routing = &self.objects[id].routing;
        let classes = self.model.lineage(routing.class);
        let subscribers = classes.flat_map(|class| self.declarations[Topic::Object(class)].subscribers.keys().copied());
        let all = subscribers.chain(routing.knowers());
        let mut members: SmallVec<_> = all.filter(|member| self.members[*member].extensions.current_values).collect();
        members.sort_unstable();
        members.dedup();
        members
    }

    /// Updates the views of an object that has changed. Stepped members are left out if they will reach the change in
    /// the history.
    pub(crate) fn review(&mut self, id: ObjectId, with_stepped: bool) {
        if self.current.members > 0 {
            let mut members = self.possible_viewers(id);
            members.retain(|member| (with_stepped || !self.is_stepped(*member)) && !self.postpone_view(*member, id));
            self.update_views(id, &members, None);
        }
    }

    /// Updates the views of the members that have reached an entry, through its message.
    pub(crate) fn reach_change(&mut self, id: ObjectId, held: usize, members: &[MemberId]) {
        let has_view = |member: &MemberId| self.members[*member].extensions.current_values;
        self.update_views(id, &members.iter().copied().filter(has_view).collect::<SmallVec<[_; 8]>>(), Some(held));
    }

    /// Brings the views of some members up to date, and sends the discoveries, advisories, values and ownership callbacks
    /// that follow. The members are just after the message `at`, or else each at its own position.
    pub(super) fn update_views(&mut self, id: ObjectId, members: &[MemberId], at: Option<usize>) {
        if members.is_empty() || self.objects.table.get(id).is_none() {
            return;
        }
        self.refresh_if_stale(id);
        let position_of = |federation: &Self, member| match at {
            Some(held) => federation.position_after(id, &federation.time.held[held]),
            None => federation.position_of(member, id),
        };
        let (mut changes, mut snapshot) = (SmallVec::<[_; 4]>::new(), None);
        for &member in members {
            if at.is_none() {
                self.raise_horizon(member);
            }
            let position = position_of(self, member);
            let mut view = self.changed_view(member, id, position, &mut snapshot);
            if view.is_some() && self.deliver_before_values(member, id) {
                view = self.changed_view(member, id, position, &mut snapshot);
            }
            changes.extend(view.map(|view| (view, member, position)));
        }
        let mut discoverers = SmallVec::<[_; 4]>::new();
        for alike in changes.chunk_by(|(a, ..), (b, ..)| a == b) {
            let members = alike.iter().map(|(_, member, position)| (*member, *position));
            discoverers.extend(self.change_views(id, &alike[0].0, &members.collect::<SmallVec<[_; 4]>>()));
        }
        if !discoverers.is_empty() && self.is_advised(id) {
            self.refresh(id);
        }
        let is_move = at.and_then(|held| self.entry_of(id, &self.time.held[held]));
        let is_move = is_move.is_some_and(|entry| matches!(entry.kind, EntryKind::Move(_)));
        for &member in members {
            // Which moves a member is given depends on who ran first, so they must not decide when it is told of a handover.
            if !is_move || discoverers.contains(&member) {
                self.continue_handovers(member, id, position_of(self, member), at);
            }
            if self.is_stepped(member) {
                self.queue_next_change(member, id, position_of(self, member));
            }
        }
    }

    /// Whether the owners or the knowers of an object may have to be told more after a discovery.
    fn is_advised(&self, id: ObjectId) -> bool {
        self.switches.anyone_has(Switch::AttributeRelevanceAdvisory) || !self.objects[id].routing.offers.is_empty()
    }

    /// A member's view at a position, if that differs from the view that it has. `snapshot` is kept for the next member.
    fn changed_view(
        &self,
        member: MemberId,
        id: ObjectId,
        position: usize,
        snapshot: &mut Option<Snapshot>,
    ) -> Option<ObjectView> {
        let (routing, is_stepped) = (&self.objects[id].routing, self.is_stepped(member));
        let position = if is_stepped { position } else { self.entries(id).len() };
        if !routing.is_live() && !self.has_deletion_after(id, position) {
            return None;
        }
        let subscription = |class| self.declarations[Topic::Object(class)].subscribers.get(&member);
        let known = routing.viewer(member).filter(|viewer| viewer.knowledge != Knowledge::LocallyDeleted);
        let class = match known {
            Some(viewer) => Some(viewer.class).filter(|_| viewer.knowledge == Knowledge::Known),
            None => self.model.lineage(routing.class).find(|class| subscription(*class).is_some()),
        }?;

        snapshot.take_if(|snapshot| snapshot.position != position);
        let Snapshot { placed, overlaps, .. } = snapshot.get_or_insert_with(|| self.snapshot(id, position));
        let advised = self.members[member].has(Switch::AttributeScopeAdvisory);
        let mut view = ObjectView { class, scope: AttributeSet::EMPTY, reduced: Groups::default(), advised };
        if let Some(subscription) = subscription(class) {
            let matched = subscription.matched(member, overlaps);
            view.scope = &(&matched.all() & placed) - &routing.owned_by(member);
            view.reduced = self.reduced_rates(&matched, &view.scope);
        }
        let Some(viewer) = known else { return Some(view).filter(|view| !view.scope.is_empty()) };
        // What the member has released stays as it is until the release takes effect.
        let released = self.releases_after(id, position, |producer| producer == self.members[member].federate);
        view.scope = &(&view.scope - &released) | &(&viewer.scope & &released);
        let is_same = (&viewer.scope, &viewer.reduced, viewer.advised) == (&view.scope, &view.reduced, advised);
        (!is_same).then_some(view)
    }

    fn snapshot(&self, id: ObjectId, position: usize) -> Snapshot {
        let object = &self.objects[id];
        if object.placement().is_none() && position == self.entries(id).len() {
            return Snapshot { position, placed: object.routing.ever_owned.clone(), overlaps: Overlaps::default() };
        }
        let placement = self.placement_at(id, position);
        Snapshot { position, placed: placement.all(), overlaps: self.overlaps_at(object.routing.class, &placement) }
    }

    /// Gives some members, each at its position, a new view. Returns those that have discovered the object.
    fn change_views(&mut self, id: ObjectId, view: &ObjectView, to: &[(MemberId, usize)]) -> SmallVec<[MemberId; 4]> {
        let routing = &self.objects[id].routing;
        let former = |member| routing.viewer(member).filter(|viewer| viewer.knowledge == Knowledge::Known);
        let formers = to.iter().map(|(member, _)| former(*member).map(|viewer| (viewer.scope.clone(), viewer.advised)));
        let (registered, formers): (_, SmallVec<[_; 4]>) = (routing.class, formers.collect());
        let members: SmallVec<[_; 4]> = to.iter().map(|(member, _)| *member).collect();
        let discoverers: SmallVec<_> = members.iter().copied().filter(|member| former(*member).is_none()).collect();
        self.objects.apply_change(id, Change::See(view.clone()), &members, |routing| {
            members.iter().for_each(|member| routing.viewers.add(*member, Viewer::new(view.class)));
            routing.viewers.edit(&members, |_, viewer| {
                (viewer.scope, viewer.reduced, viewer.advised) =
                    (view.scope.clone(), view.reduced.clone(), view.advised)
            });
        });
        self.announce(id, registered, &discoverers.iter().map(|member| (view.class, *member)).collect());
        for (&(member, position), former) in to.iter().zip(formers) {
            let (scope, was_advised) = former.unwrap_or_default();
            if view.advised {
                // If it has only now asked for advisories, it is told both of what it has and of what it has lost since.
                let told = if was_advised { &scope } else { &(&scope - &view.scope) };
                self.advise_scope(member, id, view.class, told, &view.scope);
            }
            self.members[member].backlog.spend(CALLBACK_BYTES);
            if let Some(won) = (&view.scope - &scope).non_empty() {
                let missing = self.serve_values(member, id, &won, position);
                self.ask_for_missing(id, &missing, Some(member));
            }
        }
        discoverers
    }

    /// Has a member's views updated after a change to its subscription at a class. The attributes that it has unsubscribed
    /// leave its scopes at once, since it misses their updates from now on.
    pub(crate) fn change_class_views(&mut self, member: MemberId, class: ClassId, unsubscribed: &AttributeSet) {
        let objects = self.model.subtree(class).iter().flat_map(|class| self.objects.of_class(*class));
        let objects: Vec<_> = objects.collect();
        self.members[member].has_unsubscribed |= !unsubscribed.is_empty();
        for &id in objects.iter().filter(|_| !unsubscribed.is_empty()) {
            let viewer = self.objects[id].routing.viewer(member);
            if let Some(viewer) = viewer.filter(|viewer| viewer.class == class && viewer.scope.intersects(unsubscribed))
            {
                let (scope, reduced) = (&viewer.scope - unsubscribed, viewer.reduced.clone());
                let view = ObjectView { class, scope, reduced, advised: viewer.advised };
                self.change_views(id, &view, &[(member, 0)]);
            }
        }
        self.reconsider_views(member, objects);
    }

    /// How much of a held message a member that has asked for current values wants now.
    pub(crate) fn current_view_of_held(&self, member: MemberId, held: &Held) -> Option<View> {
        let (id, sent) = match held.message.body {
            Body::Reflection { object, class, ref values } => (object, self.model.set_in(class, values).ok()?),
            Body::Change { object } => return self.is_news(member, object, held).then_some(View::Whole),
            _ => return self.view_at_delivery(member, &held.message),
        };
        let routing = &self.objects.table.get(id)?.routing;
        let viewer = routing.viewer(member).filter(|viewer| viewer.knowledge == Knowledge::Known)?;
        if held.message.producer == self.members[member].federate && held.is_kept {
            return None;
        }
        let mut wanted = &sent & &viewer.scope;
        if wanted != sent && !(held.is_kept && self.is_stepped(member)) {
            // It was in scope when it was sent, and the standard delivers it if its regions still match.
            match self.view_at_delivery(member, &held.message) {
                Some(View::Attributes(matched)) => wanted |= &matched,
                Some(_) => wanted = sent.clone(),
                None => {}
            }
        }
        let owned = routing.owned_by(member);
        if held.is_kept && (viewer.has_updated || !owned.is_empty()) {
            // A new owner needs the former owner's last updates, but none that its own have replaced.
            let in_effect = self.entry_of(id, held).map_or(&sent, |entry| &entry.attributes);
            let is_own = |held: usize| self.time.held[held].message.producer == self.members[member].federate;
            let later = self.entries(id).range(self.position_after(id, held)..);
            let own = later.filter(|entry| entry.is_update() && is_own(entry.held)).map(|entry| &entry.attributes);
            wanted = &(&wanted - &(&owned | &own.collect())) | &(in_effect & &owned);
        }
        wanted.non_empty().map(|wanted| if wanted == sent { View::Whole } else { View::Attributes(wanted) })
    }

    /// Whether reaching a change can cause a callback, so that a next-message request must stop there.
    fn is_news(&self, member: MemberId, id: ObjectId, held: &Held) -> bool {
        let Some(object) = self.objects.table.get(id) else { return false };
        match self.entry_of(id, held).map(|entry| &entry.kind) {
            Some(EntryKind::Move(_)) => {
                self.changed_view(member, id, self.position_after(id, held), &mut None).is_some()
            }
            _ => object.routing.known_class(member).is_some(),
        }
    }

    /// Sends the values in effect to the members that have reached an update which has been replaced.
    pub(crate) fn correct_replaced(&mut self, held: usize, members: &[MemberId]) {
        let held = &self.time.held[held];
        let Body::Reflection { object: id, class, ref values } = held.message.body else { return };
        let Some(entry) = self.objects.table.get(id).and_then(|_| self.entry_of(id, held)) else { return };
        if let Some(replaced) = (&self.model.set_in(class, values).unwrap_or_default() - &entry.attributes).non_empty()
        {
            let position = self.position_after(id, held);
            for &member in members {
                self.correct(member, id, &(&replaced - &self.objects[id].routing.owned_by(member)), Some(position));
            }
        }
    }

    /// The time before which a member has got all changes: that after the message `at`, or else its own.
    pub(super) fn limit_of(&self, member: MemberId, at: Option<usize>) -> TimeKey {
        match at.and_then(|held| self.time.held[held].due) {
            _ if !self.is_stepped(member) => TimeKey::NEVER,
            Some(time) => time.next(),
            None => self.members[member].time.horizon(),
        }
    }
}
