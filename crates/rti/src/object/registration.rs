//! Registering objects.

use std::sync::Arc;

use wshla_api::*;

use super::{RoutingState, Viewer};
use crate::attribute_set::AttributeSet;
use crate::id::{ClassId, ObjectId};
use crate::model::Topic;
use crate::mom::Count;
use crate::{Federation, MemberId, refuse};

impl Federation {
    pub(crate) fn register(
        &mut self,
        member: MemberId,
        class: ObjectClassHandle,
        name: Option<String>,
        regions: &[AttributeRegions],
        choice: Option<u32>,
    ) -> Result<ObjectInstanceHandle> {
        let class = self.model.defined_class(class)?;
        let regions = self.attribute_regions(member, class, regions, true)?;
        let published =
            self.check_published(member, class, &regions.iter().map(|(_, attributes)| attributes).collect())?;
        if let Some(name) = &name {
            // Claiming a name may reserve it, so whatever `new_object_id` could refuse is refused first.
            self.check_object_choice(member, choice)?;
            self.objects.names.claim(member, name, self.members[member].extensions.unreserved_names)?;
            self.objects.names.uses = self.objects.names.uses.saturating_add(1);
        }
        let id = self.new_object_id(member, choice)?;

        let routing = self.first_routing(member, class, &published);
        let name = name.or_else(|| self.repeatable_name(member)).map(|name| self.objects.names.attach(&name, id, true));
        let registrant = &mut self.members[member];
        registrant.classes_seen.insert(class);
        self.mom.counters.add(member, Count::Registered, class);
        self.objects.insert(id, registrant.federate, name, routing);
        self.add_update_regions(id, regions);
        self.show_to_taps(id);
        self.route_new_object(member, id);
        Ok(id.handle())
    }

    pub(crate) fn route_new_object(&mut self, registrant: MemberId, id: ObjectId) {
        if !self.objects[id].regions().is_empty() {
            self.store_placement(id, self.regions_in_effect(id, &self.objects[id].routing));
        }
        self.refresh(id);
        self.show_registration(registrant, id);
    }

    /// The routing state of an object that only its registrant knows.
    fn first_routing(&mut self, member: MemberId, class: ClassId, published: &AttributeSet) -> Arc<RoutingState> {
        let (has_fom_defaults, is_stepped) = (self.members[member].defaults.is_empty(), self.is_stepped(member));
        let fits = |routing: &&Arc<RoutingState>| {
            (has_fom_defaults && routing.class == class)
                && (routing.owned_by(member) == *published && routing.stepped.is_empty() != is_stepped)
        };
        if let Some(routing) = self.objects.routings.last_registered.as_ref().filter(fits) {
            return routing.clone();
        }
        let mut routing = RoutingState::new(class);
        routing.viewers.add(member, Viewer::new(class));
        self.give(&mut routing, member, published);
        if is_stepped {
            routing.stepped = self.model.attribute_qos(class).all();
        }
        let routing = self.objects.intern(routing);
        if has_fom_defaults && let Some(old) = self.objects.routings.last_registered.replace(routing.clone()) {
            self.objects.routings.release(old);
        }
        routing
    }

    /// The attributes that a member publishes at a class. Fails if there are none, or if they lack any of `attributes`.
    pub(crate) fn check_published(
        &self,
        member: MemberId,
        class: ClassId,
        attributes: &AttributeSet,
    ) -> Result<AttributeSet> {
        let (published, name) = (self.declarations.published(member, class), || self.model.name(Topic::Object(class)));
        if published.is_empty() {
            refuse!(
                ObjectClassNotPublished,
                "this federate does not publish {}; call publishObjectClassAttributes for that very class",
                name()
            );
        }
        if let Some(missing) = (attributes - &published).non_empty() {
            let missing = self.model.names(class, &missing);
            refuse!(AttributeNotPublished, "this federate does not publish {missing} at {}; publish it first", name());
        }
        Ok(published)
    }
}
