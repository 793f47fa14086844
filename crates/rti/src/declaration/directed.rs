//! Declarations of directed interactions.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use wshla_api::*;

use crate::id::{ClassId, InteractionId};
use crate::model::Topic;
use crate::{Federation, MemberId, refuse};

type Pair = (ClassId, InteractionId);

/// One member's pairs of an object class and an interaction class.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Directed {
    pub published: BTreeSet<Pair>,
    /// With whether the subscription is universal.
    pub subscribed: BTreeMap<Pair, bool>,
}

impl Federation {
    pub(crate) fn publish_directed(&mut self, member: MemberId, pairs: Vec<Pair>, publish: bool) {
        let published = &mut self.members[member].directed.published;
        for pair in pairs {
            _ = if publish { published.insert(pair) } else { published.remove(&pair) };
        }
    }

    /// Subscribes, universally or not, or unsubscribes if `universally` is `None`.
    pub(crate) fn subscribe_directed(&mut self, member: MemberId, pairs: Vec<Pair>, universally: Option<bool>) {
        let subscribed = &mut self.members[member].directed.subscribed;
        for pair in pairs {
            match universally {
                Some(universally) => subscribed.insert(pair, universally),
                None => subscribed.remove(&pair),
            };
        }
        self.declarations.universal.extend((universally == Some(true)).then_some(member));
        self.narrow_interests(member);
        self.members[member].backlog.wants_more_interactions = true;
    }

    /// Checks the classes that a call names. No list means all that the FOM has for the object class.
    pub(crate) fn pairs(
        &self,
        class: ObjectClassHandle,
        list: Option<Vec<InteractionClassHandle>>,
    ) -> Result<Vec<Pair>> {
        let class = self.model.defined_class(class)?;
        let listed = self.model.class(class).directed_interactions();
        let pair = |handle| {
            let interaction = self.model.defined_interaction(handle)?;
            if !listed.contains(&handle) {
                refuse!(
                    InteractionClassNotDefined,
                    "the FOM does not list {} as a directed interaction of {}; add it to that class or one above",
                    self.model.name(Topic::Interaction(interaction)),
                    self.model.name(Topic::Object(class))
                );
            }
            Ok((class, interaction))
        };
        list.as_deref().unwrap_or(listed).iter().copied().map(pair).collect()
    }
}
