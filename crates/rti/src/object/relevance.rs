//! Discovery, scope and relevance: what follows from an object's owners and regions and the members' subscriptions.

use smallvec::SmallVec;
use wshla_api::*;

use super::{Change, Knowledge, Ownership, RoutingState, Viewer};
use crate::attribute_set::{AttributeSet, Groups};
use crate::ddm::Overlaps;
use crate::declaration::{Subscription, SubscriptionOptions};
use crate::id::{ClassId, Id, ObjectId};
use crate::model::{Rate, Topic};
use crate::mom::Count;
use crate::switches::Switch;
use crate::{Federation, MemberId};

/// The members that discover an object, each with the class at which it does.
pub(crate) type Discoverers = SmallVec<[(ClassId, MemberId); 4]>;

impl Federation {
    /// Recomputes an object's routing state.
    #[inline(never)]
    pub(crate) fn refresh(&mut self, id: ObjectId) {
        self.refresh_for(id, None, &[]);
    }

    /// Recomputes what has gone stale in an object's routing state, without some viewers, which must neither own nor be
    /// acquiring its attributes.
    #[inline(never)]
    pub(super) fn refresh_without(&mut self, id: ObjectId, leavers: &[MemberId]) {
        let causes = self.objects.causes_of_staleness(id);
        // Only an owner that takes advisories is told when a subscriber leaves.
        if causes.as_ref().is_some_and(|causes| causes.iter().all(|cause| leavers.contains(cause)))
            && !self.switches.anyone_has(Switch::AttributeRelevanceAdvisory)
        {
            let leave = |routing: &mut RoutingState| leavers.iter().for_each(|leaver| routing.viewers.remove(*leaver));
            self.objects.apply_change(id, Change::Leave, leavers, leave);
            self.objects[id].epoch = self.objects.classes[self.objects[id].routing.class.index()].epoch;
        } else {
            self.refresh_for(id, causes.as_deref(), leavers);
        }
    }

    fn refresh_for(&mut self, id: ObjectId, only: Option<&[MemberId]>, leavers: &[MemberId]) {
        let class = self.objects[id].routing.class;
        let (epoch, is_plain) = (self.objects.classes[class.index()].epoch, self.is_plain(id));
        if is_plain && let Some(transition) = self.objects.apply_cached(id, &Change::Refresh(epoch), leavers) {
            let discoverers = Discoverers::from_slice(&transition.discoverers);
            self.objects[id].epoch = epoch;
            return self.announce(id, class, &discoverers);
        }
        let (from, mut routing) = (is_plain.then(|| self.objects[id].routing.clone()), self.copy_routing(id));
        leavers.iter().for_each(|leaver| routing.viewers.remove(*leaver));
        let discoverers = self.reroute_for(id, routing, only);
        if let Some(from) = from {
            self.objects.cache_transition(id, from, Change::Refresh(epoch), leavers, discoverers);
        }
    }

    /// Whether an object's next routing state follows from its present one and its class's subscriptions alone, and can
    /// cause nothing but discoveries.
    fn is_plain(&self, id: ObjectId) -> bool {
        let is_advising = [Switch::AttributeScopeAdvisory, Switch::AttributeRelevanceAdvisory]
            .into_iter()
            .any(|switch| self.switches.anyone_has(switch));
        let object = &self.objects[id];
        let has_regions = !object.regions().is_empty() || object.placement().is_some();
        !is_advising && !self.switches.auto_provide && !has_regions && object.routing.offers.is_empty()
    }

    #[inline]
    pub(crate) fn refresh_if_stale(&mut self, id: ObjectId) {
        if self.objects.table.get(id).is_some_and(|object| self.objects.is_stale(object)) {
            self.refresh_without(id, &[]);
        }
    }

    /// Gives an object a new routing state, completed by the present subscriptions, and tells each member what has
    /// changed.
    pub(crate) fn reroute(&mut self, id: ObjectId, routing: RoutingState) -> Discoverers {
        self.reroute_for(id, routing, None)
    }

    /// As [`Self::reroute`]. If `only` lists some members, in order, then the others' subscriptions match as they did.
    pub(super) fn reroute_for(
        &mut self,
        id: ObjectId,
        mut routing: RoutingState,
        only: Option<&[MemberId]>,
    ) -> Discoverers {
        let (has_moved, has_moved_for_all) = self.record_placement(id, &routing);
        let only = only.filter(|_| !has_moved);
        let former = &self.objects[id].routing;
        let has_changed = (&former.ownerships, &former.acquisitions, former.lifecycle)
            != (&routing.ownerships, &routing.acquisitions, routing.lifecycle);
        let placement = self.objects[id].placement();
        let overlaps = placement.map(|placement| self.overlaps_at(routing.class, placement)).unwrap_or_default();
        routing.in_regions = placement.iter().flat_map(|it| it.regions()).map(|(_, set)| set.clone()).collect();
        routing.in_regions.sort_unstable();
        routing.in_regions.dedup();
        let discoverers =
            if routing.is_live() { self.discoverers(&routing, &overlaps, only) } else { Discoverers::new() };
        discoverers.iter().for_each(|&(class, member)| routing.viewers.add(member, Viewer::new(class)));
        self.announce(id, routing.class, &discoverers);
        let (is_live, ownerships) = (routing.is_live(), &routing.ownerships);
        let compute_scope =
            |member, viewer: &mut Viewer| self.compute_scope(id, (member, viewer), ownerships, is_live, &overlaps);
        match only {
            Some(members) => routing.viewers.edit(members, compute_scope),
            None => routing.viewers.edit_all(compute_scope),
        }
        if routing.is_live() {
            self.announce_offers(id, &mut routing);
            self.advise_owners(id, &mut routing, &overlaps, only);
        }
        let asking = discoverers.iter().filter(|_| self.switches.auto_provide);
        let asked: AttributeSet = asking.filter_map(|(_, member)| Some(&routing.viewer(*member)?.scope)).collect();

        self.objects[id].epoch = self.objects.classes[routing.class.index()].epoch;
        self.objects.store_routing(id, routing);
        self.ask_owners(id, &asked, &Tag::default(), &|member| discoverers.iter().any(|(_, one)| *one == member));
        if has_moved || has_changed {
            self.review(id, has_moved_for_all || has_changed);
        }
        discoverers
    }

    fn discoverers(&self, routing: &RoutingState, overlaps: &Overlaps, only: Option<&[MemberId]>) -> Discoverers {
        let owned = routing.ownerships.all();
        let subscribers = |class| &self.declarations[Topic::Object(class)].subscribers;
        let mut discoverers = Discoverers::new();
        for (depth, class) in self.model.lineage(routing.class).enumerate() {
            let consider = |(&member, subscription): (&MemberId, &Subscription)| {
                let mut nearer = self.model.lineage(routing.class).take(depth);
                if !self.members[member].extensions.current_values
                    && routing.known_class(member).is_none()
                    && !nearer.any(|class| subscribers(class).contains_key(&member))
                    && subscription.matched(member, overlaps).all().intersects(&owned)
                {
                    discoverers.push((class, member));
                }
            };
            match only {
                Some(only) => {
                    only.iter().filter_map(|member| subscribers(class).get_key_value(member)).for_each(consider)
                }
                None => subscribers(class).iter().for_each(consider),
            }
        }
        discoverers
    }

    pub(crate) fn announce(&mut self, id: ObjectId, registered: ClassId, discoverers: &Discoverers) {
        for &(_, id) in discoverers {
            self.members[id].classes_seen.insert(registered);
            self.mom.counters.add(id, Count::Discovered, registered);
        }
        for alike in discoverers.chunk_by(|(a, _), (b, _)| a == b) {
            for names_producer in [true, false] {
                let wants = |id: &MemberId| self.members[*id].has(Switch::ConveyProducingFederate) == names_producer;
                let to: SmallVec<[_; 8]> = alike.iter().map(|(_, member)| *member).filter(wants).collect();
                if !to.is_empty() {
                    self.tell_all(to, self.discovery(id, alike[0].0, names_producer));
                }
            }
        }
    }

    pub(super) fn discovery(&self, id: ObjectId, class: ClassId, names_producer: bool) -> Callback {
        Callback::DiscoverObjectInstance {
            object: id.handle(),
            class: class.handle(),
            name: self.objects.name(id),
            producer: self.objects[id].producer.named(names_producer),
        }
    }

    fn compute_scope(
        &mut self,
        id: ObjectId,
        (member, viewer): (MemberId, &mut Viewer),
        ownerships: &Groups<Ownership>,
        is_live: bool,
        overlaps: &Overlaps,
    ) {
        if self.members[member].extensions.current_values {
            return;
        }
        let before = std::mem::take(&mut viewer.scope);
        let subscription = self.declarations[Topic::Object(viewer.class)].subscribers.get(&member);
        viewer.reduced = Groups::default();
        if let Some(subscription) = subscription.filter(|_| viewer.knowledge == Knowledge::Known) {
            let matched = subscription.matched(member, overlaps);
            viewer.scope = &matched.all() & &ownerships.select(|ownership| ownership.owner != member);
            viewer.reduced = self.reduced_rates(&matched, &viewer.scope);
        }

        let listens = is_live && self.members[member].has(Switch::AttributeScopeAdvisory);
        let before = if std::mem::replace(&mut viewer.advised, listens) { before } else { AttributeSet::EMPTY };
        if listens {
            self.advise_scope(member, id, viewer.class, &before, &viewer.scope);
        }
    }

    /// The attributes of a scope that are wanted at a reduced rate.
    pub(crate) fn reduced_rates(&self, matched: &Groups<SubscriptionOptions>, scope: &AttributeSet) -> Groups<Rate> {
        if matched.iter().all(|(options, _)| options.rate.is_none()) {
            return Groups::default();
        }
        let rates = self.model.fastest(matched.among(scope).map(|(options, set)| (options.rate, set)));
        rates.into_iter().filter_map(|(rate, set)| Some((rate?, set))).collect()
    }

    /// Tells a member that knows an object at a class how its scope has changed. Attributes that it has unsubscribed get
    /// no advisory.
    pub(crate) fn advise_scope(
        &mut self,
        member: MemberId,
        id: ObjectId,
        class: ClassId,
        before: &AttributeSet,
        now: &AttributeSet,
    ) {
        let (object, subscribed) = (id.handle(), self.declarations.subscribed(member, class));
        if let Some(lost) = (&(before - now) & &subscribed).non_empty() {
            self.tell(member, Callback::AttributesOutOfScope { object, attributes: self.handles(id, &lost) });
        }
        if let Some(won) = (now - before).non_empty() {
            self.tell(member, Callback::AttributesInScope { object, attributes: self.handles(id, &won) });
        }
    }

    fn advise_owners(
        &mut self,
        id: ObjectId,
        routing: &mut RoutingState,
        overlaps: &Overlaps,
        only: Option<&[MemberId]>,
    ) {
        let before = std::mem::take(&mut routing.advised);
        if !self.switches.anyone_has(Switch::AttributeRelevanceAdvisory) {
            return;
        }
        let object = id.handle();
        for (owner, owned) in routing.owners(&routing.ownerships.all()) {
            if !self.members.get(owner).is_some_and(|owner| owner.has(Switch::AttributeRelevanceAdvisory)) {
                continue;
            }
            // Only the members that have changed can want attributes that were not wanted before.
            let at_most = only.filter(|only| !only.contains(&owner)).map_or(owned.clone(), |only| {
                let mut wanted = before.all();
                for class in self.model.lineage(routing.class) {
                    only.iter().for_each(|member| wanted |= &self.declarations.subscribed(*member, class));
                }
                &wanted & &owned
            });
            let wanted = self.wanted_of(owner, &at_most, routing, overlaps);
            if let Some(lost) = (&(&before.all() & &owned) - &wanted.all()).non_empty() {
                let attributes = self.handles(id, &lost);
                self.tell(owner, Callback::TurnUpdatesOffForObjectInstance { object, attributes });
            }
            let resumed = &wanted.all() - &before.all();
            for (rate, attributes) in wanted {
                routing.advised.add(rate, &attributes);
                if let Some(new) = (&attributes - &before.select(|told| *told == rate)).non_empty() {
                    let (attributes, rate) =
                        (self.handles(id, &new), rate.map(|rate| self.model.rate_name(rate).into()));
                    self.tell(owner, Callback::TurnUpdatesOnForObjectInstance { object, attributes, rate });
                }
            }
            self.ask_for_resumed(owner, id, routing, &resumed);
        }
    }

    /// Those of an owner's attributes that have an active subscriber, by the highest rate that is asked for.
    fn wanted_of(
        &self,
        owner: MemberId,
        owned: &AttributeSet,
        routing: &RoutingState,
        overlaps: &Overlaps,
    ) -> Groups<Option<Rate>> {
        let by_known_class =
            self.switches.advisories_use_known_class || self.members[owner].edition == Edition::Evolved;
        let mut asked = Groups::<Option<Rate>>::default();
        for class in self.model.lineage(routing.class) {
            for (&member, subscription) in &self.declarations[Topic::Object(class)].subscribers {
                if owned.is_subset(&asked.select(Option::is_none)) {
                    break;
                } else if member != owner && (!by_known_class || routing.known_class(member) == Some(class)) {
                    let matched = subscription.matched(member, overlaps);
                    let active = matched.among(owned).filter(|(options, _)| !options.passive);
                    active.for_each(|(options, attributes)| asked.add(options.rate, &attributes));
                }
            }
        }
        self.model.fastest(asked.into_iter())
    }

    /// Asks the owners of some attributes for their values. The RTI sends the MOM's values only to the members for
    /// which `asks` holds, because every federate that uses typed values asks for the whole FOM, which is large. So it
    /// does with the values that it provides in an owner's place.
    pub(super) fn ask_owners(&mut self, id: ObjectId, set: &AttributeSet, tag: &Tag, asks: &dyn Fn(MemberId) -> bool) {
        if !self.objects[id].routing.is_live() {
            return;
        }
        for (owner, share) in self.objects[id].routing.owners(set) {
            if owner == MemberId::RTI {
                self.reflect_managed(id, &share, asks);
                continue;
            }
            let is_answered = self.members[owner].extensions.provide_values;
            if let Some(share) = if is_answered { self.answer_for(owner, id, &share, asks) } else { share }.non_empty()
            {
                let (object, attributes, tag) = (id.handle(), self.handles(id, &share), tag.clone());
                self.tell(owner, Callback::ProvideAttributeValueUpdate { object, attributes, tag });
            }
        }
    }
}
