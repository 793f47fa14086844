//! Regions in use: for updates, subscriptions, interactions and requests.

use wshla_api::*;

use super::Ranges;
use crate::attribute_set::AttributeSet;
use crate::current::Placement;
use crate::declaration::SubscriptionOptions;
use crate::id::{ClassId, InteractionId, ObjectId, RegionId};
use crate::model::Topic;
use crate::object::RoutingState;
use crate::switches::Switch;
use crate::{Federation, MemberId, refuse};

/// The subscription regions that overlap the regions of one object or message, with the attributes concerned.
#[derive(Default)]
pub(crate) struct Overlaps {
    /// The attributes that are sent in regions. The others have the default region, which overlaps all.
    pub in_regions: AttributeSet,
    /// Sorted.
    reached: Vec<(MemberId, RegionId, AttributeSet)>,
}

impl Overlaps {
    pub fn with(&self, subscriber: MemberId) -> impl Iterator<Item = (RegionId, &AttributeSet)> {
        let from = &self.reached[self.reached.partition_point(|(member, ..)| *member < subscriber)..];
        from.iter().take_while(move |(member, ..)| *member == subscriber).map(|(_, region, sent)| (*region, sent))
    }
}

impl Federation {
    fn overlap(&self, topic: Topic, a: &Ranges, b: &Ranges) -> bool {
        let fom = &self.model.fom;
        let mut available = self.model.dimensions(topic).iter().filter_map(|dimension| fom.dimension(*dimension));
        a.overlap(b, fom, available.any(|dimension| dimension.default_range().is_some()))
    }

    fn overlaps<'a>(&self, topic: Topic, sent: impl Iterator<Item = (&'a Ranges, AttributeSet)>) -> Overlaps {
        let mut overlaps = Overlaps::default();
        for (ranges, attributes) in sent {
            overlaps.in_regions |= &attributes;
            for id in self.regions.subscribed.near(ranges, &self.model.fom) {
                let region = &self.regions[id];
                if region.committed.as_ref().is_some_and(|subscribed| self.overlap(topic, ranges, subscribed)) {
                    overlaps.reached.push((region.creator, id, attributes.clone()));
                }
            }
        }
        overlaps.reached.sort_unstable();
        overlaps
    }

    /// The overlaps of a message.
    pub(crate) fn overlaps_in(&self, topic: Topic, regions: Option<&[Ranges]>, sent: &AttributeSet) -> Overlaps {
        self.overlaps(topic, regions.into_iter().flatten().map(|ranges| (ranges, sent.clone())))
    }

    /// The overlaps of an object with this routing state.
    pub(crate) fn overlaps_of(&self, id: ObjectId, routing: &RoutingState) -> Overlaps {
        self.overlaps_at(routing.class, &self.regions_in_effect(id, routing))
    }

    /// The overlaps of an object of a class with this placement.
    pub(crate) fn overlaps_at(&self, class: ClassId, placement: &Placement) -> Overlaps {
        self.overlaps(Topic::Object(class), placement.regions().map(|(ranges, set)| (ranges, set.clone())))
    }

    /// The owned attributes of an object whose update regions, or default region, overlap these ranges.
    pub(crate) fn attributes_within(&self, id: ObjectId, ranges: &Ranges) -> AttributeSet {
        let routing = &self.objects[id].routing;
        let (mut in_default_region, mut within) = (routing.ownerships.all(), AttributeSet::EMPTY);
        for (sent, attributes) in self.regions_in_effect(id, routing).regions() {
            in_default_region -= attributes;
            if self.overlap(Topic::Object(routing.class), sent, ranges) {
                within |= attributes;
            }
        }
        &in_default_region | &within
    }

    /// The objects that may overlap any of some ranges, now or in their history. Sorted, and each once.
    fn objects_near(&self, ranges: &[Ranges]) -> Vec<ObjectId> {
        let (fom, mut found) = (&self.model.fom, Vec::new());
        for ranges in ranges {
            found.extend(self.regions.updating.near(ranges, fom).flat_map(|id| &self.regions[id].objects));
            found.extend(self.regions.former.near(ranges, fom));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Sends what follows from a change to a member's subscriptions in some ranges, and from the moves of some objects,
    /// which are sorted.
    pub(crate) fn reconsider_near(&mut self, member: MemberId, ranges: &[Ranges], moved: &[ObjectId]) {
        let (has_views, near) = (self.members[member].extensions.current_values, self.objects_near(ranges));
        let may_reroute = !has_views || self.switches.anyone_has(Switch::AttributeRelevanceAdvisory);
        self.reconsider_objects(moved, if may_reroute { &near } else { &[] }, member);
        if has_views && !ranges.is_empty() {
            // The refreshes may have changed which objects are near.
            let near = if moved.is_empty() && !may_reroute { near } else { self.objects_near(ranges) };
            self.reconsider_views(member, near);
        }
    }

    /// The ranges that any of some attributes are sent in. The object must not be stale.
    pub(crate) fn update_regions(&self, id: ObjectId, attributes: &AttributeSet) -> impl Iterator<Item = Ranges> {
        let regions = self.objects[id].placement().into_iter().flat_map(Placement::regions);
        regions.filter(|(_, placed)| placed.intersects(attributes)).map(|(ranges, _)| ranges.clone())
    }

    /// A member's committed region. With a context, it may have only the dimensions that are available there.
    fn usable_region(
        &self,
        member: MemberId,
        handle: RegionHandle,
        context: Option<(&str, &[DimensionHandle])>,
    ) -> Result<RegionId> {
        let id = self.own_region(member, handle)?;
        let Some(ranges) = &self.regions[id].committed else {
            refuse!(InvalidRegion, "region {handle} has no ranges yet; set them, and call commitRegionModifications");
        };
        if let Some((name, available)) = context
            && let Some((foreign, _)) = ranges.0.iter().find(|(dimension, _)| !available.contains(&dimension.handle()))
        {
            refuse!(
                InvalidRegionContext,
                "region {handle} has the dimension {}, which the FOM does not list for {name}; use a region without it",
                self.valid_dimension(foreign.handle())?.name()
            );
        }
        Ok(id)
    }

    pub(crate) fn interaction_regions(
        &self,
        member: MemberId,
        context: Option<InteractionId>,
        regions: &[RegionHandle],
    ) -> Result<Vec<RegionId>> {
        let context =
            context.map(Topic::Interaction).map(|topic| (self.model.name(topic), self.model.dimensions(topic)));
        regions.iter().map(|region| self.usable_region(member, *region, context)).collect()
    }

    /// Checks pairs of attributes and regions. The regions' dimensions matter only where they are put to use.
    pub(crate) fn attribute_regions(
        &self,
        member: MemberId,
        class: ClassId,
        pairs: &[AttributeRegions],
        in_context: bool,
    ) -> Result<Vec<(RegionId, AttributeSet)>> {
        let mut checked = Vec::new();
        for AttributeRegions { attributes, regions } in pairs {
            let set = self.model.set(class, attributes.iter().copied())?;
            for attribute in set.bits().filter(|_| in_context).map(|bit| self.model.attribute(class, bit)) {
                let available =
                    self.model.fom.attribute_dimensions(class.handle(), attribute.handle()).unwrap_or_default();
                for region in regions {
                    self.usable_region(member, *region, Some((attribute.name(), &available)))?;
                }
            }
            for region in regions {
                checked.push((self.usable_region(member, *region, None)?, set.clone()));
            }
        }
        checked.retain(|(_, attributes)| !attributes.is_empty());
        Ok(checked)
    }

    pub(crate) fn add_update_regions(&mut self, id: ObjectId, regions: Vec<(RegionId, AttributeSet)>) {
        for (region, attributes) in regions {
            self.objects[id].regions_mut().add(region, &attributes);
            self.regions.edit(region, |region| _ = region.objects.insert(id));
        }
    }

    /// Unassociates the regions whose creator passes the test, from some attributes of an object or from all.
    pub(crate) fn drop_update_regions(
        &mut self,
        id: ObjectId,
        of_creator: impl Fn(MemberId) -> bool,
        attributes: Option<&AttributeSet>,
    ) {
        for (region, associated) in self.objects[id].regions().to_vec() {
            if of_creator(self.regions[region].creator) {
                self.dissociate(id, region, attributes.unwrap_or(&associated));
            }
        }
    }

    fn dissociate(&mut self, id: ObjectId, region: RegionId, attributes: &AttributeSet) {
        let associated = self.objects[id].regions_mut();
        associated.remove_where(attributes, |key| *key == region);
        if associated.iter().all(|(key, _)| *key != region) {
            self.regions.edit(region, |region| _ = region.objects.remove(&id));
        }
    }

    pub(crate) fn associate(
        &mut self,
        member: MemberId,
        object: ObjectInstanceHandle,
        pairs: &[AttributeRegions],
        on: bool,
    ) -> Result<()> {
        let (id, class) = self.known(member, object)?;
        let regions = self.attribute_regions(member, class, pairs, on)?;
        if on {
            self.add_update_regions(id, regions);
        } else {
            regions.iter().for_each(|(region, attributes)| self.dissociate(id, *region, attributes));
        }
        self.refresh(id);
        Ok(())
    }

    /// Subscribes, or unsubscribes if `options` is `None`.
    pub(crate) fn subscribe_with_regions(
        &mut self,
        member: MemberId,
        class: ObjectClassHandle,
        pairs: &[AttributeRegions],
        options: Option<SubscriptionOptions>,
    ) -> Result<()> {
        let class = self.model.defined_class(class)?;
        let regions = self.attribute_regions(member, class, pairs, options.is_some())?;
        let interests: Vec<_> = regions.into_iter().map(|(region, attributes)| (Some(region), attributes)).collect();
        self.change_subscription(member, Topic::Object(class), &interests, options);
        Ok(())
    }

    pub(crate) fn request_values_in_regions(
        &mut self,
        member: MemberId,
        class: ObjectClassHandle,
        pairs: &[AttributeRegions],
        tag: Tag,
    ) -> Result<()> {
        let class = self.model.defined_class(class)?;
        let regions = self.attribute_regions(member, class, pairs, true)?.into_iter();
        let wanted = regions.map(|(region, attributes)| (self.regions[region].committed.clone(), attributes)).collect();
        self.request_values(member, class, wanted, tag);
        Ok(())
    }
}
