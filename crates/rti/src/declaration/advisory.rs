//! Telling publishers whether anybody wants a class.

use wshla_api::Callback;

use crate::model::Topic;
use crate::switches::Switch;
use crate::{Federation, MemberId};

impl Federation {
    /// Brings every publisher of one class up to date.
    pub(super) fn advise_classes(&mut self, topic: Topic) {
        if self.switches.anyone_has(switch_for(topic)) {
            for publisher in self.declarations[topic].publishers.keys().copied().collect::<Vec<_>>() {
                self.advise_class(publisher, topic);
            }
        }
    }

    /// Brings one publisher up to date on all its classes.
    pub(crate) fn advise_publisher(&mut self, publisher: MemberId) {
        for topic in self.members[publisher].topics.clone() {
            self.advise_class(publisher, topic);
        }
    }

    fn advise_class(&mut self, publisher: MemberId, topic: Topic) {
        let Some(publication) = self.declarations[topic].publishers.get(&publisher) else { return };
        let listens = self.members[publisher].has(switch_for(topic));
        let lineage = std::iter::successors(Some(topic), |topic| self.model.parent(*topic));
        let mut subscribers = lineage.flat_map(|topic| &self.declarations[topic].subscribers);
        let wanted = listens
            && (self.mom.is_command(topic)
                || subscribers.any(|(subscriber, subscription)| {
                    let active = subscription.anywhere.select(|options| !options.passive);
                    *subscriber != publisher && active.intersects(&publication.attributes)
                }));
        if wanted == publication.advised {
            return;
        }
        self.declarations[topic].publishers.entry(publisher).and_modify(|publication| publication.advised = wanted);
        let advice = match (topic, wanted) {
            (Topic::Object(class), true) => Callback::StartRegistrationForObjectClass { class: class.handle() },
            (Topic::Object(class), false) => Callback::StopRegistrationForObjectClass { class: class.handle() },
            (Topic::Interaction(class), true) => Callback::TurnInteractionsOn { class: class.handle() },
            (Topic::Interaction(class), false) => Callback::TurnInteractionsOff { class: class.handle() },
        };
        if listens {
            self.tell(publisher, advice);
        }
    }
}

fn switch_for(topic: Topic) -> Switch {
    match topic {
        Topic::Object(_) => Switch::ObjectClassRelevanceAdvisory,
        Topic::Interaction(_) => Switch::InteractionRelevanceAdvisory,
    }
}
