//! Finding an object's values, and sending them to one member.

use smallvec::SmallVec;
use wshla_api::extensions::RETRACTED_TAG;
use wshla_api::*;
use wshla_fom::FddSubscription;

use crate::attribute_set::AttributeSet;
use crate::federation::Member;
use crate::id::{FederateId, ObjectId};
use crate::object::{Body, Change, Message, RoutingState};
use crate::time::{Sent, TimeKey};
use crate::{Federation, MemberId};

/// About how much a reflection adds to a member's backlog of callbacks, beyond its values.
const HEAD_BYTES: usize = 96;

pub(crate) type FoundValues<'a> = SmallVec<[(AttributeHandle, &'a [u8]); 8]>;

impl Federation {
    /// The values of some attributes at a position of an object's history, sorted by handle, and the attributes that have
    /// none. The later updates that `reader` sent before it gave attributes up count too, since it has them.
    pub(super) fn values_at(
        &self,
        id: ObjectId,
        attributes: &AttributeSet,
        position: usize,
        reader: Option<FederateId>,
    ) -> (FoundValues<'_>, AttributeSet) {
        let (class, mut found, mut missing) = (self.objects[id].routing.class, FoundValues::new(), attributes.clone());
        let bit_among = |handle, set: &AttributeSet| self.model.bit(class, handle).filter(|bit| set.contains(*bit));
        for (index, entry) in self.entries(id).iter().enumerate().rev() {
            let message = &self.time.held[entry.held].message;
            let counted = if index < position { &entry.attributes } else { &(&entry.attributes & &entry.released) };
            if let Body::Reflection { values, .. } = &message.body
                && (index < position || Some(message.producer) == reader)
                && let Some(share) = (counted & &missing).non_empty()
            {
                let handles = share.bits().map(|bit| self.model.attribute(class, bit).handle());
                found.extend(handles.filter_map(|handle| Some((handle, values.get(handle)?))));
                missing -= &share;
            }
            if missing.is_empty() {
                break;
            }
        }
        for (handle, value) in self.objects[id].cache.values() {
            if let Some(bit) = bit_among(handle, &missing) {
                found.push((handle, value));
                missing -= &AttributeSet::of(bit);
            }
        }
        found.sort_unstable_by_key(|(handle, _)| handle.number());
        (found, missing)
    }

    /// The values that an object will have once all updates so far have taken effect.
    pub(crate) fn latest_values(&self, id: ObjectId) -> FoundValues<'_> {
        self.values_at(id, &self.objects[id].routing.ever_owned, usize::MAX, None).0
    }

    /// Reflections with the values of some attributes at a position, each from the present owner. Also returns the
    /// attributes that have no value.
    pub(super) fn reflections_at(
        &self,
        reader: MemberId,
        id: ObjectId,
        attributes: &AttributeSet,
        position: usize,
    ) -> (SmallVec<[Message; 1]>, AttributeSet) {
        let (routing, mut messages, mut missing) = (&self.objects[id].routing, SmallVec::new(), AttributeSet::EMPTY);
        let unowned = (MemberId::RTI, attributes - &routing.ownerships.all());
        let owned = routing.ownerships.among(attributes).map(|(ownership, share)| (ownership.owner, share));
        let mut shares = SmallVec::<[(MemberId, AttributeSet); 2]>::new();
        for (owner, share) in owned.chain([unowned]).filter(|(_, share)| !share.is_empty()) {
            // How far a stepped owner's handover has got depends on who ran first.
            let owner =
                if self.is_stepped(reader) && share.intersects(&routing.stepped) { MemberId::RTI } else { owner };
            match shares.iter_mut().find(|(known, _)| *known == owner) {
                Some((_, all)) => *all |= &share,
                None => shares.push((owner, share)),
            }
        }
        for (owner, share) in shares {
            let (found, lacking) = self.values_at(id, &share, position, Some(self.members[reader].federate));
            let producer = self.members.get(owner).map_or(self.objects[id].producer, |owner| owner.federate);
            messages.extend(AttributeValues::in_parts(&found).map(|values| Message {
                producer,
                regions: self.sent_regions(id, &share),
                ..Message::plain(Body::Reflection { object: id, class: routing.class, values })
            }));
            missing |= &lacking;
        }
        (messages, missing)
    }

    /// Delivers the messages in receive order that wait for a member that knows an object, since they are older than the
    /// values that it is about to be sent. Tells whether there were any.
    pub(super) fn deliver_before_values(&mut self, member: MemberId, id: ObjectId) -> bool {
        let must = self.members[member].queue.has_untimed() && self.objects[id].routing.viewer(member).is_some();
        if must {
            self.deliver_receive_ordered(member);
        }
        must
    }

    /// Sends a member the values of some attributes at a position. Returns the attributes that have no value.
    pub(super) fn send_values(
        &mut self,
        member: MemberId,
        id: ObjectId,
        set: &AttributeSet,
        at: usize,
    ) -> AttributeSet {
        let (messages, missing) = self.reflections_at(member, id, set, at);
        for mut message in messages {
            self.members[member].backlog.spend(HEAD_BYTES + message.payload_bytes());
            self.deliver_to(member, &mut message);
        }
        missing
    }

    /// As [`Self::send_values`], and queues the later updates, for attributes that the member has had no updates of.
    pub(super) fn serve_values(
        &mut self,
        member: MemberId,
        id: ObjectId,
        set: &AttributeSet,
        at: usize,
    ) -> AttributeSet {
        self.queue_updates(member, id, set, at);
        self.send_values(member, id, set, at)
    }

    /// Asks the owners for values that the RTI lacks, unless they have been asked since their last update. The MOM's
    /// values are made for `reader` alone. The FOM is left out, since it is large and most who subscribe to it request it.
    pub(super) fn ask_for_missing(&mut self, id: ObjectId, missing: &AttributeSet, reader: Option<MemberId>) {
        let object = &self.objects[id];
        let (routing, has_dropped) = (&object.routing, object.cache.has_dropped());
        let mut missing = &(missing - &self.model.privilege) - &routing.asked;
        if missing.is_empty() || !routing.is_live() {
            return;
        }
        if !has_dropped {
            missing = self.values_at(id, &missing, usize::MAX, None).1;
        }
        let class = routing.class;
        for (owner, mut share) in routing.owners(&missing) {
            match self.members.get(owner) {
                None => {
                    let fdd = self.model.class(class).attribute_named(FddSubscription::ATTRIBUTE).ok();
                    share -= &fdd.and_then(|fdd| self.model.bit(class, fdd)).into_iter().collect();
                    self.reflect_managed(id, &share, &|member| Some(member) == reader);
                }
                // Such an owner has nothing but what it has sent.
                Some(owner) if owner.extensions.provide_values && !has_dropped => {}
                Some(_) => self.ask_once(owner, id, share),
            }
        }
    }

    pub(crate) fn ask_for_dropped(&mut self, id: ObjectId) {
        let missing = self.values_at(id, &self.objects[id].routing.ever_owned, usize::MAX, None).1;
        self.ask_for_missing(id, &missing, None);
    }

    /// Asks an owner for attributes whose updates it has just been told to turn on, if a member with current values may
    /// want them. They may have changed while it sent nothing.
    pub(crate) fn ask_for_resumed(
        &mut self,
        owner: MemberId,
        id: ObjectId,
        routing: &mut RoutingState,
        set: &AttributeSet,
    ) {
        let set = &(set - &self.model.privilege) - &routing.asked;
        if !(set.is_empty() || self.members[owner].extensions.provide_values || self.possible_viewers(id).is_empty()) {
            self.tell_to_provide(owner, id, &set);
            routing.asked |= &set;
        }
    }

    fn tell_to_provide(&mut self, owner: MemberId, id: ObjectId, set: &AttributeSet) {
        let (object, attributes, tag) = (id.handle(), self.handles(id, set), Tag::default());
        self.tell(owner, Callback::ProvideAttributeValueUpdate { object, attributes, tag });
    }

    fn ask_once(&mut self, owner: MemberId, id: ObjectId, attributes: AttributeSet) {
        self.tell_to_provide(owner, id, &attributes);
        self.objects.apply_change(id, Change::Ask(attributes.clone()), &[], |routing| routing.asked |= &attributes);
    }

    /// The members that have asked for current values, know an object, and get its updates as they are sent.
    pub(super) fn unconstrained_viewers(&self, id: ObjectId) -> Vec<MemberId> {
        let is_wanted = |member: &Member| member.extensions.current_values && !member.time.is_constrained();
        let knowers = self.objects[id].routing.knowers();
        knowers.filter(|member| is_wanted(&self.members[*member])).collect()
    }

    /// Sends a member that may hold other values of some attributes the ones in effect, if it owns the attributes or has
    /// them in scope. It is also told of those that have no value, since no value will follow when they come into scope.
    pub(super) fn correct(&mut self, member: MemberId, id: ObjectId, set: &AttributeSet, position: Option<usize>) {
        if set.is_empty() || !self.members[member].extensions.current_values {
            return;
        }
        self.deliver_before_values(member, id);
        let routing = &self.objects[id].routing;
        let Some(viewer) = routing.viewer(member).filter(|_| routing.known_class(member).is_some()) else { return };
        let (class, current) = (routing.class, set & &(&viewer.scope | &routing.owned_by(member)));
        let known = if viewer.has_updated || self.members[member].has_unsubscribed {
            set.clone()
        } else {
            &current | &(set & &self.declarations.subscribed(member, viewer.class))
        };
        let position = position.unwrap_or_else(|| self.position_of(member, id));
        self.send_values(member, id, &current, position);
        let missing = self.values_at(id, &known, position, Some(self.members[member].federate)).1;
        if !missing.is_empty() {
            let values = self.handles(id, &missing).into_iter().map(|handle| (handle, [])).collect();
            let body = Body::Reflection { object: id, class, values };
            self.deliver_to(member, &mut Message { tag: RETRACTED_TAG.into(), ..Message::plain(body) });
            self.ask_for_missing(id, &(&missing & &current), None);
        }
    }

    /// Drops a retracted update from the state, and corrects the members that may hold its values: those that it has
    /// reached, those that have been served it, and its sender if that has left the values to the RTI.
    pub(crate) fn retract_update(&mut self, sent: &Sent, id: ObjectId, set: &AttributeSet, mut holders: Vec<MemberId>) {
        let Some(class) = self.objects.table.get(id).map(|object| object.routing.class) else { return };
        let entries = self.entries(id).range(self.indexes_at(id, sent.time));
        let retracted = entries.filter(|entry| self.time.held[entry.held].retracted);
        let released: AttributeSet = retracted.clone().map(|entry| &entry.released).collect();
        let mut in_effect: AttributeSet = retracted.map(|entry| &entry.attributes).collect();
        if !self.remove_retracted_entries(id, sent.time) {
            self.objects.table[id].cache.forget(&self.model.handles(class, set), &mut self.objects.cached_bytes);
            in_effect = set.clone();
        }
        holders.extend(self.unconstrained_viewers(id));
        holders.sort_unstable();
        holders.dedup();
        holders.retain(|member| *member != sent.sender);
        holders.into_iter().for_each(|member| self.correct(member, id, &in_effect, None));
        let replaced = &(set - &in_effect) - &self.objects[id].routing.owned_by(sent.sender);
        let given_up = &(&in_effect | &replaced) & &released;
        self.correct(sent.sender, id, &(&given_up | &(set & &self.replaced_of(sent.sender, id, sent.time))), None);
    }

    /// The attributes that a member has given up, and whose updates by it from a time on have been replaced. If it has
    /// acquired them again, it still holds those values.
    fn replaced_of(&self, member: MemberId, id: ObjectId, time: TimeKey) -> AttributeSet {
        if !self.has_released(id) {
            return AttributeSet::EMPTY;
        }
        let mut replaced = AttributeSet::EMPTY;
        for entry in self.entries(id).range(self.position_at(id, time)..).filter(|entry| !entry.released.is_empty()) {
            let message = &self.time.held[entry.held].message;
            if let Body::Reflection { class, ref values, .. } = message.body
                && message.producer == self.members[member].federate
            {
                replaced |=
                    &(&(&self.model.set_in(class, values).unwrap_or_default() & &entry.released) - &entry.attributes);
            }
        }
        &replaced & &self.objects[id].routing.owned_by(member)
    }
}
