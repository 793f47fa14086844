//! What one member has subscribed at one class.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::MemberId;
use crate::attribute_set::{AttributeSet, Groups};
use crate::ddm::Overlaps;
use crate::id::RegionId;
use crate::model::{Model, Rate};

/// How something is subscribed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct SubscriptionOptions {
    pub passive: bool,
    pub rate: Option<Rate>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Subscription {
    pub plain: Groups<SubscriptionOptions>,
    pub regional: BTreeMap<RegionId, Groups<SubscriptionOptions>>,
    /// How often each value occurs in `regional`, so that a change need not visit every region.
    kinds: BTreeMap<Groups<SubscriptionOptions>, usize>,
    /// Everything that is subscribed, with or without a region. An attribute may be in several groups.
    pub anywhere: Groups<SubscriptionOptions>,
}

impl Subscription {
    /// Subscribes to attributes, or unsubscribes if `options` is `None`.
    pub(super) fn set(
        &mut self,
        region: Option<RegionId>,
        attributes: &AttributeSet,
        options: Option<SubscriptionOptions>,
    ) {
        let change = |groups: &mut Groups<SubscriptionOptions>| {
            groups.remove(attributes);
            options.into_iter().for_each(|options| groups.add(options, attributes));
        };
        if let Some(region) = region {
            let mut groups = self.regional.remove(&region).unwrap_or_default();
            match self.kinds.get_mut(&groups) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = self.kinds.remove(&groups),
            }
            change(&mut groups);
            if !groups.is_empty() {
                *self.kinds.entry(groups.clone()).or_default() += 1;
                self.regional.insert(region, groups);
            }
        } else {
            change(&mut self.plain);
        }
        self.anywhere = self.kinds.keys().chain([&self.plain]).flat_map(|groups| groups.iter().cloned()).collect();
    }

    /// The highest rate that is asked for any of some attributes, unless one is not reduced.
    pub fn rate(&self, attributes: &AttributeSet, model: &Model) -> Option<Rate> {
        model.fastest(self.anywhere.among(attributes).map(|(options, set)| (options.rate, set))).first()?.0
    }

    /// The part of this subscription that matches an object or a message with these overlaps.
    pub fn matched(&self, subscriber: MemberId, overlaps: &Overlaps) -> Cow<'_, Groups<SubscriptionOptions>> {
        if overlaps.in_regions.is_empty() || self.regional.is_empty() {
            return Cow::Borrowed(&self.anywhere);
        }
        let mut matched = self.plain.clone();
        for (options, attributes) in self.anywhere.iter() {
            matched.add(*options, &(attributes - &overlaps.in_regions));
        }
        for (region, sent) in overlaps.with(subscriber) {
            for (options, attributes) in self.regional.get(&region).into_iter().flat_map(|groups| groups.among(sent)) {
                matched.add(*options, &attributes);
            }
        }
        Cow::Owned(matched)
    }
}
