//! Interactions, plain, in regions and directed.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use smallvec::SmallVec;
use wshla_api::*;

use super::{Body, Message, View};
use crate::attribute_set::AttributeSet;
use crate::ddm::{Overlaps, Ranges};
use crate::declaration::Publication;
use crate::federation::Members;
use crate::id::{InteractionId, ObjectId};
use crate::model::{Qos, Topic};
use crate::mom::Count;
use crate::{Federation, MemberId, refuse};

fn view_as(sent: InteractionId, received: InteractionId) -> View {
    if received == sent { View::Whole } else { View::Superclass(received) }
}

impl Federation {
    pub(crate) fn send_interaction(
        &mut self,
        member: MemberId,
        class: &InteractionClassHandle,
        values: &mut ParameterValues,
        regions: Option<&[RegionHandle]>,
        tag: &mut Tag,
        time: Option<LogicalTime>,
    ) -> Result<Reply> {
        let class = self.model.defined_interaction(*class)?;
        let changed = self.publication(member, class)?.qos;
        let Qos { transportation, order } = changed.unwrap_or_else(|| self.model.interaction_qos(class));
        self.check_parameters(class, values)?;
        let regions = regions.map(|regions| self.committed_ranges(member, class, regions)).transpose()?;
        let stamp = self.stamp(member, time, order)?;

        self.mom.counters.add_messages(&[member], Count::InteractionsSent, transportation, class.0);
        let producer = self.members[member].federate;
        let command = self.mom.is_command(Topic::Interaction(class)).then(|| values.clone());
        if regions.as_ref().is_none_or(|regions| !regions.is_empty()) {
            self.add_interaction_recipients(member, class, regions.as_deref(), |_, _| true);
            let body = Body::Interaction { sent: class, class, target: None, values: take(values) };
            self.send_and_keep_interaction(&mut Message {
                producer,
                stamp,
                transportation,
                tag: take(tag),
                regions,
                body,
            });
        }
        if let Some(values) = command {
            self.run_command(member, class, &values);
        }
        Ok(stamp.reply(producer))
    }

    fn committed_ranges(
        &self,
        member: MemberId,
        class: InteractionId,
        regions: &[RegionHandle],
    ) -> Result<Arc<[Ranges]>> {
        let regions = self.interaction_regions(member, Some(class), regions)?;
        Ok(regions.iter().filter_map(|id| self.regions[*id].committed.clone()).collect())
    }

    #[inline(always)]
    pub(crate) fn publication(&self, member: MemberId, class: InteractionId) -> Result<&Publication> {
        let topic = Topic::Interaction(class);
        self.declarations[topic].publishers.get(&member).ok_or_else(|| {
            exception!(
                InteractionClassNotPublished,
                "this federate does not publish {}; call publishInteractionClass for that very class",
                self.model.name(topic)
            )
        })
    }

    #[inline(always)]
    fn check_parameters(&self, class: InteractionId, values: &ParameterValues) -> Result<()> {
        for (number, _) in values.numbered() {
            if !self.model.has_parameter(class, number) {
                return values.handles().try_for_each(|one| self.check_parameter(self.model.interaction(class), one));
            }
        }
        Ok(())
    }

    /// Adds the subscribers of an interaction that pass a test to the recipients.
    #[inline(always)]
    pub(crate) fn add_interaction_recipients(
        &mut self,
        sender: MemberId,
        class: InteractionId,
        regions: Option<&[Ranges]>,
        test: impl Fn(&Members, MemberId) -> bool,
    ) {
        let topic = Topic::Interaction(class);
        let overlaps = regions.map(|regions| self.overlaps_in(topic, Some(regions), &AttributeSet::WHOLE));
        for &(member, nearest) in self.declarations[topic].recipients.get_or_init(|| self.subscribers_of(class)) {
            let received = match &overlaps {
                Some(overlaps) => self.received_class(member, class, overlaps),
                None => Some(nearest),
            };
            if let Some(received) = received.filter(|_| member != sender && test(&self.members, member)) {
                self.recipients.add(view_as(class, received), member);
            }
        }
    }

    /// Everyone who subscribes to a class or one above it, with the nearest such class.
    fn subscribers_of(&self, class: InteractionId) -> Vec<(MemberId, InteractionId)> {
        let subscribers = |class| self.declarations[Topic::Interaction(class)].subscribers.keys();
        let all =
            self.model.interaction_lineage(class).flat_map(|class| subscribers(class).map(move |id| (*id, class)));
        let mut seen = BTreeSet::new();
        all.filter(|(member, _)| seen.insert(*member)).collect()
    }

    /// The nearest class at which a member subscribes, in regions that overlap those of the sender.
    pub(super) fn received_class(
        &self,
        member: MemberId,
        class: InteractionId,
        overlaps: &Overlaps,
    ) -> Option<InteractionId> {
        self.model.interaction_lineage(class).find(|class| {
            let subscription = self.declarations[Topic::Interaction(*class)].subscribers.get(&member);
            subscription.is_some_and(|subscription| !subscription.matched(member, overlaps).is_empty())
        })
    }

    pub(crate) fn send_directed(
        &mut self,
        member: MemberId,
        class: InteractionClassHandle,
        object: ObjectInstanceHandle,
        values: ParameterValues,
        tag: Tag,
        time: Option<LogicalTime>,
    ) -> Result<Reply> {
        let class = self.model.defined_interaction(class)?;
        let (target, known) = self.known(member, object)?;
        let published = &self.members[member].directed.published;
        if !self.model.lineage(known).any(|above| published.contains(&(above, class))) {
            refuse!(
                InteractionClassNotPublished,
                "this federate does not publish {} as directed at {}; call publishObjectClassDirectedInteractions",
                self.model.name(Topic::Interaction(class)),
                self.model.name(Topic::Object(known))
            );
        }
        self.check_parameters(class, &values)?;
        let Qos { transportation, order } = self.interaction_qos(member, class);
        let stamp = self.stamp(member, time, order)?;

        self.refresh_if_stale(target);
        self.serve_before_message(target);
        self.show_before_message(target);
        // Of all who know the target, only these can want it.
        let owners = self.objects[target].routing.ownerships.iter().map(|(ownership, _)| ownership.owner);
        let mut candidates: SmallVec<[_; 8]> = owners.chain(self.declarations.universal.iter().copied()).collect();
        candidates.sort_unstable();
        candidates.dedup();
        for candidate in candidates.into_iter().filter(|candidate| *candidate != member) {
            // A stepped member may discover the target by the time of delivery.
            let may_know = self.objects[target].routing.known_class(candidate).is_some()
                || stamp.order() == OrderType::Timestamp && self.is_stepped(candidate);
            if let Some(received) = self.directed_class(candidate, class, target, true).filter(|_| may_know) {
                self.recipients.add(view_as(class, received), candidate);
            }
        }
        self.mom.counters.add_messages(&[member], Count::DirectedSent, transportation, class.0);
        let (producer, body) =
            (self.members[member].federate, Body::Interaction { sent: class, class, target: Some(target), values });
        self.send_and_keep_interaction(&mut Message { producer, stamp, transportation, tag, regions: None, body });
        Ok(stamp.reply(producer))
    }

    /// The class as which a member receives an interaction that is directed at an object.
    pub(crate) fn directed_class(
        &self,
        member: MemberId,
        class: InteractionId,
        target: ObjectId,
        judges_ownership: bool,
    ) -> Option<InteractionId> {
        let object = &self.objects[target];
        let owns = !judges_ownership || !object.routing.owned_by(member).is_empty();
        let subscribed = &self.members.get(member)?.directed.subscribed;
        self.model.interaction_lineage(class).find(|class| {
            let mut options =
                self.model.lineage(object.routing.class).filter_map(|above| subscribed.get(&(above, *class)));
            options.any(|universal| owns || *universal)
        })
    }
}
