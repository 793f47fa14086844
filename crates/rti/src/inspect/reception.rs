//! Why a federate does not receive an attribute.

use std::collections::BTreeMap;
use std::sync::Arc;

use wshla_api::*;

use crate::attribute_set::AttributeSet;
use crate::id::{ClassId, FederateId, ObjectId};
use crate::model::Topic;
use crate::object::Knowledge;
use crate::{Federation, MemberId, refuse};

/// How many kinds of object are explained for a class.
const KINDS: usize = 5;

/// Whose attribute is meant.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Object(&'a str),
    Class(&'a str),
}

impl Federation {
    /// In sentences.
    pub fn why_not_received(&self, federate: &str, source: Source<'_>, attribute: &str) -> Result<Vec<String>> {
        let Some(member) = self.members.named(federate) else {
            refuse!(NameNotFound, "no federate {federate:?} is joined to {:?}", self.name);
        };
        let (class, objects) = match source {
            Source::Object(name) => self.live_object(name).map(|id| (self.objects[id].routing.class, vec![id]))?,
            Source::Class(name) => {
                let class = ClassId::of(self.model.fom.object_class_named(name)?.handle());
                let all = self.model.subtree(class).iter().flat_map(|class| self.objects.of_class(*class));
                (class, all.filter(|id| self.objects[*id].routing.is_live()).collect())
            }
        };
        let handle = self.model.class(class).attribute_named(attribute)?;
        let set = self.model.set(class, [handle])?;
        if objects.is_empty() {
            return Ok(self.without_objects(member, class, &set));
        }
        // Objects with the same routing state have the same routes, so one is explained for all.
        let mut kinds = BTreeMap::new();
        for id in objects {
            kinds.entry(Arc::as_ptr(&self.objects[id].routing)).or_insert((id, 0)).1 += 1;
        }
        let mut kinds: Vec<_> = kinds.into_values().collect();
        kinds.sort_unstable();
        let mut verdicts = Vec::<(String, ObjectId, usize)>::new();
        for (id, count) in kinds {
            let verdict = self.obstacle(member, id, &set).unwrap_or_else(|| self.delays(member, id, &set));
            match verdicts.iter_mut().find(|(known, ..)| *known == verdict) {
                Some((.., total)) => *total += count,
                None => verdicts.push((verdict, id, count)),
            }
        }
        let sentence = |(verdict, id, count): &(String, ObjectId, usize)| {
            let more = if *count > 1 { format!(" and of {} more", count - 1) } else { String::new() };
            format!("{}{more}: {verdict}", self.describe(*id, &set))
        };
        let others: usize = verdicts.iter().skip(KINDS).map(|(.., count)| count).sum();
        let others = (others > 0).then(|| format!("{others} more objects have other causes; ask about one by name."));
        Ok(verdicts.iter().take(KINDS).map(sentence).chain(others).collect())
    }

    fn without_objects(&self, member: MemberId, class: ClassId, set: &AttributeSet) -> Vec<String> {
        let declared = self.model.subtree(class).iter().map(|class| &self.declarations[Topic::Object(*class)]);
        let publishers = declared.flat_map(|declared| &declared.publishers);
        let mut publishers: Vec<_> =
            publishers.filter(|(_, what)| what.attributes.intersects(set)).map(|(id, _)| *id).collect();
        publishers.sort_unstable();
        publishers.dedup();
        let (name, attribute) = (self.model.name(Topic::Object(class)), self.model.names(class, set));
        let supply = match &publishers[..] {
            [] => format!("No object of the class {name} exists, and no federate publishes its {attribute}."),
            some => {
                format!("No object of the class {name} exists, though {attribute} is published by {}.", self.list(some))
            }
        };
        let demand = format!("Nor has {:?} subscribed to {attribute} at that class or above it.", self.name_of(member));
        [supply].into_iter().chain(self.subscribed_class(member, class, set).is_none().then_some(demand)).collect()
    }

    fn subscribes(&self, member: MemberId, class: ClassId, set: &AttributeSet) -> bool {
        let subscription = self.declarations[Topic::Object(class)].subscribers.get(&member);
        subscription.is_some_and(|subscription| subscription.anywhere.all().intersects(set))
    }

    fn subscribed_class(&self, member: MemberId, class: ClassId, set: &AttributeSet) -> Option<ClassId> {
        self.model.lineage(class).find(|class| self.subscribes(member, *class, set))
    }

    /// The reason why no update of the attribute reaches the member, if there is one.
    fn obstacle(&self, member: MemberId, id: ObjectId, set: &AttributeSet) -> Option<String> {
        let (routing, who) = (&self.objects[id].routing, self.name_of(member));
        let path = |class| self.model.name(Topic::Object(class));
        let (owner, viewer) = (routing.owners(set).first().map(|(owner, _)| *owner), routing.viewer(member));
        if owner == Some(member) {
            return Some(format!("{who:?} owns it, and no federate is sent its own updates."));
        }
        let Some(subscribed) = self.subscribed_class(member, routing.class, set) else {
            let registered = path(routing.class);
            return Some(
                match self.model.subtree(routing.class).iter().find(|below| self.subscribes(member, **below, set)) {
                    Some(below) => {
                        format!("{who:?} subscribes to it at {}, but the object is only a {registered}.", path(*below))
                    }
                    None => format!("{who:?} has not subscribed to it at {registered} or at a class above that."),
                },
            );
        };
        if let Some(known) = routing.known_class(member).filter(|known| !self.subscribes(member, *known, set)) {
            return Some(format!(
                "{who:?} knows the object as a {0}, and subscribes to it only at {1}. It must subscribe at {0}, or call \
                 localDeleteObjectInstance to discover the object anew.",
                path(known),
                path(subscribed)
            ));
        }
        let Some(owner) = owner else {
            return Some("nobody owns it, so nobody can update it. A federate must publish and acquire it.".into());
        };
        let class = routing.known_class(member).unwrap_or(subscribed);
        let subscription = self.declarations[Topic::Object(class)].subscribers.get(&member)?;
        if !subscription.matched(member, &self.overlaps_of(id, routing)).all().intersects(set) {
            let owner = self.name_of(owner);
            return Some(format!(
                "{who:?} subscribes in regions that overlap none of those in which {owner:?} sends it."
            ));
        }
        let is_dropped = viewer.is_some_and(|viewer| viewer.knowledge == Knowledge::LocallyDeleted);
        is_dropped.then(|| format!("{who:?} has deleted the object locally, and has not discovered it again."))
    }

    /// The reasons why updates that do reach the member may be late or rare.
    fn delays(&self, member: MemberId, id: ObjectId, set: &AttributeSet) -> String {
        let (object, receiver) = (&self.objects[id], &self.members[member]);
        let (routing, who, state) = (&object.routing, &receiver.name, &receiver.time);
        let owner = routing.owners(set).first().map_or(MemberId::RTI, |(owner, _)| *owner);
        let mut text = format!("the route from {:?} to {who:?} is open.", self.name_of(owner));
        let mut add = |sentence: String| text.extend([" ", &sentence]);
        let handles = self.model.handles(routing.class, set);
        let is_kept =
            object.cache.has_dropped() || self.latest_values(id).iter().any(|(kept, _)| handles.contains(kept));
        if routing.viewer(owner).is_some_and(|viewer| !viewer.has_updated) {
            add("But the owner has never updated the object.".into());
        } else if !is_kept && object.producer != FederateId::RTI {
            add("But the owner has never updated this attribute.".into());
        } else if routing.viewer(member).is_some_and(|viewer| !viewer.has_reflected) && receiver.queue.bytes == 0 {
            add("It was last updated before the route opened; requestAttributeValueUpdate asks for it again.".into());
        }
        let class = routing.known_class(member).or_else(|| self.subscribed_class(member, routing.class, set));
        let subscription = class.and_then(|class| self.declarations[Topic::Object(class)].subscribers.get(&member));
        if subscription.is_some_and(|found| found.anywhere.among(set).all(|(options, _)| options.passive)) {
            add("The subscription is passive, so it does not advise the owner to send.".into());
        }
        if let Some(rate) = subscription.and_then(|subscription| subscription.rate(set, &self.model)) {
            add(format!("Best-effort updates are thinned to {} a second.", self.model.hertz(Some(rate))));
        }
        if receiver.withheld.is_some() {
            add(format!("Callbacks to {who:?} wait for a save or restore to end."));
        } else if let Some(first) = receiver.queue.first() {
            let [now, first] = [state.now, first].map(|time| self.time.logical(time));
            add(format!("{who:?} is at time {now}, and messages wait for it to advance to {first}."));
        } else if state.holds(OrderType::Receive) {
            add(format!(
                "{who:?} is time-constrained, so it gets nothing until it asks to advance or enables asynchronous delivery."
            ));
        }
        text
    }
}
