//! Declaration management: who publishes and who subscribes what.

mod advisory;
mod directed;
mod subscription;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::sync::OnceLock;

pub(crate) use directed::Directed;
use serde::{Deserialize, Serialize};
pub(crate) use subscription::{Subscription, SubscriptionOptions};
use wshla_api::*;

use crate::attribute_set::AttributeSet;
use crate::id::{ClassId, Id, InteractionId, RegionId};
use crate::model::{ClassAttributes, Model, Qos, Topic};
use crate::{Federation, MemberId};

/// The declarations at each class, by handle number.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Declarations {
    objects: Vec<Declared>,
    interactions: Vec<Declared>,
    /// The members that have ever subscribed to directed interactions universally.
    pub universal: BTreeSet<MemberId>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Declared {
    pub publishers: BTreeMap<MemberId, Publication>,
    pub subscribers: BTreeMap<MemberId, Subscription>,
    /// For an interaction class: who gets one that is sent without regions, and as which class.
    #[serde(skip)]
    pub recipients: OnceLock<Vec<(MemberId, InteractionId)>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Publication {
    pub attributes: AttributeSet,
    /// Whether the publisher was last told that the class is wanted.
    pub advised: bool,
    /// Set if the publisher has changed the FOM's transportation or order for this interaction class.
    pub qos: Option<Qos>,
}

impl Declarations {
    pub fn resize_for(&mut self, model: &Model) {
        self.objects.resize_with(model.fom.object_classes().len() + 1, Declared::default);
        self.interactions.resize_with(model.fom.interaction_classes().len() + 1, Declared::default);
    }

    /// The attributes that a member subscribes to at a class, in any region.
    pub fn subscribed(&self, member: MemberId, class: ClassId) -> AttributeSet {
        let subscription = self[Topic::Object(class)].subscribers.get(&member);
        subscription.map(|subscription| subscription.anywhere.all()).unwrap_or_default()
    }

    pub fn published(&self, member: MemberId, class: ClassId) -> AttributeSet {
        let publication = self[Topic::Object(class)].publishers.get(&member);
        publication.map(|publication| publication.attributes.clone()).unwrap_or_default()
    }
}

impl Index<Topic> for Declarations {
    type Output = Declared;

    #[inline]
    fn index(&self, topic: Topic) -> &Declared {
        match topic {
            Topic::Object(class) => &self.objects[class.index()],
            Topic::Interaction(class) => &self.interactions[class.index()],
        }
    }
}

impl IndexMut<Topic> for Declarations {
    fn index_mut(&mut self, topic: Topic) -> &mut Declared {
        match topic {
            Topic::Object(class) => &mut self.objects[class.index()],
            Topic::Interaction(class) => &mut self.interactions[class.index()],
        }
    }
}

/// Attributes in one region, or in none.
pub(crate) type Interest = (Option<RegionId>, AttributeSet);

impl Federation {
    pub(crate) fn publish_attributes(&mut self, member: MemberId, (class, attributes): ClassAttributes) {
        if !attributes.is_empty() {
            self.add_publication(member, Topic::Object(class), &(&attributes | &self.model.privilege));
            self.advise_classes(Topic::Object(class));
            let offered = self.model.subtree(class).iter().filter(|class| self.objects.has_had_offers(**class));
            let offered: Vec<_> = offered.copied().collect();
            self.reconsider_class_views(member, &offered);
            self.reconsider_classes(offered, member);
        }
    }

    pub(crate) fn add_publication(&mut self, member: MemberId, topic: Topic, more: &AttributeSet) -> &mut Publication {
        self.members[member].topics.insert(topic);
        let publication = self.declarations[topic].publishers.entry(member).or_default();
        publication.attributes |= more;
        publication
    }

    pub(crate) fn unpublish_attributes(&mut self, member: MemberId, (class, set): ClassAttributes) -> Result<()> {
        let withdrawn = &set & &self.declarations.published(member, class);
        if withdrawn.is_empty() {
            return Ok(());
        }
        let mut objects = self.objects_known_to(member);
        objects.retain(|id| self.objects[*id].routing.viewer(member).is_some_and(|viewer| viewer.class == class));
        for &id in &objects {
            let wanted = &self.objects[id].routing.wanted_by(member) & &withdrawn;
            let cause = "this federate is still acquiring {}; cancel that before unpublishing";
            self.check_none(id, wanted, ExceptionKind::OwnershipAcquisitionPending, cause)?;
            self.check_notified(member, id, &withdrawn, ExceptionKind::OwnershipAcquisitionPending)?;
        }

        let publishers = &mut self.declarations[Topic::Object(class)].publishers;
        publishers.entry(member).and_modify(|publication| publication.attributes -= &withdrawn);
        publishers.retain(|_, publication| !publication.attributes.is_empty());
        for id in objects {
            if let Some(owned) = (&self.objects[id].routing.owned_by(member) & &withdrawn).non_empty() {
                let mut routing = self.copy_routing(id);
                self.divest(id, &mut routing, member, &owned, &Tag::default());
                self.reroute(id, routing);
            }
        }
        self.advise_classes(Topic::Object(class));
        Ok(())
    }

    pub(crate) fn publish_interaction(&mut self, member: MemberId, class: InteractionId) {
        self.add_publication(member, Topic::Interaction(class), &AttributeSet::WHOLE);
        self.advise_classes(Topic::Interaction(class));
    }

    pub(crate) fn unpublish_interaction(&mut self, member: MemberId, class: InteractionId) {
        self.declarations[Topic::Interaction(class)].publishers.remove(&member);
    }

    /// Subscribes, or unsubscribes if `options` is `None`.
    pub(crate) fn subscribe_attributes(
        &mut self,
        member: MemberId,
        (class, attributes): ClassAttributes,
        options: Option<SubscriptionOptions>,
    ) {
        self.change_subscription(member, Topic::Object(class), &[(None, attributes)], options);
    }

    /// Subscribes to an interaction class, passively or not, or unsubscribes if `passive` is `None`.
    pub(crate) fn subscribe_interaction(
        &mut self,
        member: MemberId,
        class: InteractionClassHandle,
        regions: Option<Vec<RegionHandle>>,
        passive: Option<bool>,
    ) -> Result<()> {
        let class = self.model.defined_interaction(class)?;
        let regions = match regions {
            Some(regions) => {
                let regions = self.interaction_regions(member, passive.map(|_| class), &regions)?;
                regions.into_iter().map(Some).collect()
            }
            None => vec![None],
        };
        if passive.is_some() {
            self.check_may_subscribe(member, class)?;
        }
        let interests: Vec<_> = regions.into_iter().map(|region| (region, AttributeSet::WHOLE)).collect();
        let options = passive.map(|passive| SubscriptionOptions { passive, rate: None });
        self.change_subscription(member, Topic::Interaction(class), &interests, options);
        self.members[member].backlog.wants_more_interactions = true;
        Ok(())
    }

    /// Subscribes, or unsubscribes if `options` is `None`, and sends the discoveries and advisories that follow.
    pub(crate) fn change_subscription(
        &mut self,
        member: MemberId,
        topic: Topic,
        interests: &[Interest],
        options: Option<SubscriptionOptions>,
    ) {
        let summary = |federation: &Self| {
            let subscription = federation.declarations[topic].subscribers.get(&member);
            subscription.map(|subscription| (subscription.plain.clone(), subscription.anywhere.clone()))
        };
        let before = summary(self);
        self.record_subscription(member, topic, interests, options);
        if options.is_none() {
            self.narrow_interests(member);
        }
        let after = summary(self);
        if after != before {
            self.subscription_changed(member, topic);
            if let Topic::Object(class) = topic
                && self.members[member].extensions.current_values
            {
                let [before, after] =
                    [before, after].map(|it| it.map(|(_, anywhere)| anywhere.all()).unwrap_or_default());
                self.change_class_views(member, class, &(&before - &after));
            }
            self.continue_sweeps();
        } else if let Topic::Object(_) = topic {
            let ranges = interests.iter().filter_map(|(region, _)| self.regions[(*region)?].committed.clone());
            self.reconsider_near(member, &ranges.collect::<Vec<_>>(), &[]);
        }
        // A queued message is matched against the subscription when it is delivered, so its object must be discovered
        // by then.
        if self.switches.delay_subscription_evaluation && self.members[member].queue.bytes > 0 {
            self.finish_sweeps();
        }
    }

    pub(crate) fn record_subscription(
        &mut self,
        member: MemberId,
        topic: Topic,
        interests: &[Interest],
        options: Option<SubscriptionOptions>,
    ) {
        self.members[member].topics.insert(topic);
        let subscribers = &mut self.declarations[topic].subscribers;
        let subscription = subscribers.entry(member).or_default();
        for (region, attributes) in interests {
            let uses = |subscription: &Subscription| region.filter(|id| subscription.regional.contains_key(id));
            let before = uses(subscription);
            subscription.set(*region, attributes, options);
            match (before, uses(subscription)) {
                (None, Some(region)) => self.regions.edit(region, |region| region.subscriptions += 1),
                (Some(region), None) => self.regions.edit(region, |region| region.subscriptions -= 1),
                _ => {}
            }
        }
        if subscription.anywhere.is_empty() {
            subscribers.remove(&member);
        }
    }

    fn subscription_changed(&mut self, member: MemberId, topic: Topic) {
        for below in self.model.subtopics(topic) {
            match below {
                Topic::Object(class) => self.objects.mark_stale(class, member),
                Topic::Interaction(_) => _ = self.declarations[below].recipients.take(),
            }
            self.advise_classes(below);
        }
    }

    pub(crate) fn leave_declarations(&mut self, member: MemberId) {
        self.declarations.universal.remove(&member);
        let topics: BTreeSet<Topic> = std::mem::take(&mut self.members[member].topics);
        for &topic in &topics {
            self.declarations[topic].publishers.remove(&member);
        }
        for topic in topics {
            if self.declarations[topic].subscribers.remove(&member).is_some() {
                self.subscription_changed(member, topic);
            }
        }
    }
}
