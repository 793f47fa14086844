//! Who publishes and who subscribes to what.

use schemars::JsonSchema;
use serde::Serialize;

use crate::attribute_set::AttributeSet;
use crate::id::{ClassId, InteractionId};
use crate::model::Topic;
use crate::{Federation, MemberId};

/// The declarations at one class.
#[derive(Serialize, JsonSchema)]
pub struct Declarations {
    pub class: String,
    #[schemars(extend("enum" = ["object", "interaction"]))]
    pub kind: &'static str,
    pub publishers: Vec<Declaration>,
    pub subscribers: Vec<Declaration>,
}

#[derive(Serialize, JsonSchema)]
pub struct Declaration {
    pub federate: String,
    /// Empty for an interaction class.
    pub attributes: Vec<String>,
    pub passive: bool,
    pub regions: usize,
}

impl Federation {
    /// Each class at which anything is declared.
    pub fn all_declarations(&self) -> Vec<Declarations> {
        let fom = &self.model.fom;
        let objects = fom.object_classes().iter().map(|class| Topic::Object(ClassId::of(class.handle())));
        let interactions = fom.interaction_classes().iter().map(|class| InteractionId::of(class.handle()));
        objects.chain(interactions.map(Topic::Interaction)).filter_map(|topic| self.declarations_at(topic)).collect()
    }

    fn declarations_at(&self, topic: Topic) -> Option<Declarations> {
        let plain = |member: MemberId, set: &AttributeSet| {
            let attributes = match topic {
                Topic::Object(class) => set.bits().map(|bit| self.model.attribute(class, bit).name().into()).collect(),
                Topic::Interaction(_) => Vec::new(),
            };
            Declaration { federate: self.name_of(member).into(), attributes, passive: false, regions: 0 }
        };
        let declared = &self.declarations[topic];
        let subscribers = declared.subscribers.iter().map(|(member, subscription)| Declaration {
            passive: subscription.anywhere.iter().all(|(options, _)| options.passive),
            regions: subscription.regional.len(),
            ..plain(*member, &subscription.anywhere.all())
        });
        (!declared.publishers.is_empty() || !declared.subscribers.is_empty()).then(|| Declarations {
            class: self.model.name(topic).into(),
            kind: if matches!(topic, Topic::Object(_)) { "object" } else { "interaction" },
            publishers: declared.publishers.iter().map(|(member, what)| plain(*member, &what.attributes)).collect(),
            subscribers: subscribers.collect(),
        })
    }
}
