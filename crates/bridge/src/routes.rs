//! What two FOMs have in common: this side's declarations, and its handles for those of the other side.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;
use indexmap::IndexMap;
use wshla_client::*;
use wshla_tool::registration::PRIVILEGE;

use super::data_types::difference;
use super::model::{Classes, Model, Way};
use super::rti::Rti;
use super::side::Settings;

/// A class that is mirrored one way or both.
pub struct Route<C, M> {
    pub name: String,
    pub class: C,
    /// This side's handle and the FOM's way, by the other side's handle.
    pub members: IndexMap<M, (M, Way), foldhash::fast::RandomState>,
    /// This side's members that no mirrored superclass has.
    added: Vec<M>,
    pub comes_in: bool,
    pub goes_out: bool,
}

pub type ObjectRoute = Route<ObjectClassHandle, AttributeHandle>;
pub type InteractionRoute = Route<InteractionClassHandle, ParameterHandle>;
/// By the other side's handle.
type Table<C, M> = IndexMap<C, Rc<Route<C, M>>, foldhash::fast::RandomState>;

#[derive(Default)]
pub struct Routes {
    pub objects: Table<ObjectClassHandle, AttributeHandle>,
    pub interactions: Table<InteractionClassHandle, ParameterHandle>,
    pub transportations: HashMap<TransportationTypeHandle, TransportationTypeHandle>,
    /// What of this side's is left out, and why.
    pub warnings: Vec<String>,
}

impl<C, M: Handle> Route<C, M> {
    /// The values that are mirrored, under this side's handles.
    #[inline]
    pub fn translate(&self, values: Values<M>) -> Values<M> {
        let ours = |theirs| self.members.get(&theirs).map(|(ours, _)| *ours);
        if values.handles().all(|theirs| ours(theirs) == Some(theirs)) {
            return values;
        }
        values.iter().filter_map(|(theirs, value)| Some((ours(theirs)?, value))).collect()
    }

    /// The other side's handles for some of this side's.
    pub fn translate_back(&self, ours: &[M]) -> Vec<M> {
        self.members.iter().filter(|(_, (one, _))| ours.contains(one)).map(|(theirs, _)| *theirs).collect()
    }

    fn ours(&self) -> Vec<M> {
        self.members.values().map(|(ours, _)| *ours).collect()
    }
}

struct Survey<'a> {
    ours: &'a Model,
    theirs: &'a Model,
    settings: &'a Settings,
    warnings: Vec<String>,
}

impl Survey<'_> {
    fn table<C: Handle, M: Handle>(&mut self, classes: impl Fn(&Model) -> &Classes<C, M>) -> Table<C, M> {
        let Settings { choice, is_first, title, .. } = self.settings;
        let (fom, mut table) = (&*self.ours.fom, Table::default());
        let mut routed = HashMap::<&str, Rc<Route<C, M>>>::default();
        for (name, class) in classes(self.ours) {
            let [goes_out, comes_in] = [*is_first, !is_first].map(|from_first| choice.takes(fom, name, from_first));
            let Some(other) = classes(self.theirs).get(name).filter(|_| goes_out || comes_in) else { continue };
            let path = name.split_once('.').map_or("", |(_, path)| path);
            let parent = name.rsplit_once('.').and_then(|(parent, _)| routed.get(parent));
            let (mut members, mut added) = (IndexMap::default(), Vec::new());
            for (member, ours) in &class.members {
                let theirs = other.members.get(member);
                let fault = match theirs {
                    None => Some(format!("only {title} has it")),
                    Some(_) if member == PRIVILEGE => None,
                    Some(theirs) => {
                        difference([fom, &*self.theirs.fom], [ours, theirs].map(|one| one.data_type.as_deref()))
                    }
                };
                if let Some(fault) = fault {
                    // Both sides find a difference of types, and one tells of it.
                    if (theirs.is_none() || *is_first) && (!ours.is_inherited || parent.is_none()) {
                        self.warnings.push(format!("warning: {path}.{member} is not mirrored: {fault}"));
                    }
                } else if let Some(theirs) = theirs {
                    members.insert(theirs.handle, (ours.handle, ours.way));
                    let is_in_parent = |parent: &Rc<Route<C, M>>| {
                        let (here, there) = (&classes(self.ours)[&parent.name], &classes(self.theirs)[&parent.name]);
                        parent.goes_out && here.members.contains_key(member) && there.members.contains_key(member)
                    };
                    if member != PRIVILEGE && !parent.is_some_and(is_in_parent) {
                        added.push(ours.handle);
                    }
                }
            }
            let route = Rc::new(Route { name: name.clone(), class: class.handle, members, added, comes_in, goes_out });
            routed.insert(name, Rc::clone(&route));
            table.insert(other.handle, route);
        }
        table
    }
}

impl Routes {
    pub fn between(ours: &Model, theirs: &Model, settings: &Settings) -> Self {
        let mut survey = Survey { ours, theirs, settings, warnings: Vec::new() };
        let (objects, interactions) = (survey.table(|model| &model.objects), survey.table(|model| &model.interactions));
        let transportations = theirs
            .transportations
            .iter()
            .filter_map(|(name, theirs)| Some((*theirs, *ours.transportations.get(name)?)));
        Self { objects, interactions, transportations: transportations.collect(), warnings: survey.warnings }
    }

    /// How many object classes, attributes of those, and interaction classes go out.
    pub fn outgoing(&self) -> (usize, usize, usize) {
        let objects = self.objects.values().filter(|route| route.goes_out);
        let interactions = self.interactions.values().filter(|route| route.goes_out).count();
        (objects.clone().count(), objects.map(|route| route.members.len()).sum(), interactions)
    }

    /// The full names of the classes that go out.
    pub fn outgoing_names(&self) -> BTreeSet<String> {
        let objects = self.objects.values().filter(|route| route.goes_out).map(|route| route.name.clone());
        objects.chain(self.interactions.values().filter(|route| route.goes_out).map(|one| one.name.clone())).collect()
    }

    /// Publishes what comes in. The models are this side's and the other's.
    pub async fn publish(&self, rti: &Rti, models: [&Model; 2]) -> Result<()> {
        for route in self.interactions.values().filter(|route| route.comes_in) {
            rti.tell(Call::PublishInteractionClass { class: route.class }).await?;
        }
        for route in self.objects.values() {
            let class = route.class;
            if route.comes_in {
                rti.tell(Call::PublishObjectClassAttributes { class, attributes: route.ours() }).await?;
            }
            for one in self.directed_at(&route.name, models).into_iter().filter(|one| one.comes_in) {
                rti.tell(Call::PublishObjectClassDirectedInteractions { class, interactions: vec![one.class] }).await?;
            }
        }
        Ok(())
    }

    /// Subscribes to what goes out. With the privilege to delete, it discovers even objects that have no other attribute.
    pub async fn subscribe(&self, rti: &Rti, models: [&Model; 2]) -> Result<()> {
        for route in self.interactions.values().filter(|route| route.goes_out) {
            rti.tell(Call::SubscribeInteractionClass { class: route.class, passive: false }).await?;
        }
        for route in self.objects.values() {
            let class = route.class;
            if route.goes_out {
                let attributes = route.ours();
                rti.tell(Call::SubscribeObjectClassAttributes { class, attributes, rate: None, passive: false })
                    .await?;
            }
            for one in self.directed_at(&route.name, models).into_iter().filter(|one| one.goes_out) {
                let (interactions, universally) = (vec![one.class], true);
                rti.tell(Call::SubscribeObjectClassDirectedInteractions { class, interactions, universally }).await?;
            }
        }
        Ok(())
    }

    /// The mirrored interactions that both FOMs let be directed at an object class.
    fn directed_at(&self, class: &str, models: [&Model; 2]) -> Vec<&InteractionRoute> {
        let [ours, theirs] = models.map(|Model { fom, .. }| -> Vec<_> {
            let directed = fom.object_class_named(class).into_iter().flat_map(|class| class.directed_interactions());
            directed.filter_map(|one| Some(fom.interaction_class(*one)?.full_name())).collect()
        });
        let both = ours.into_iter().filter(|name| theirs.contains(name));
        both.filter_map(|name| Some(&**self.interactions.get(&models[1].interactions.get(name)?.handle)?)).collect()
    }

    /// Asks the owners for every value that goes out, once each: a request covers the subclasses too.
    pub async fn request_values(&self, rti: &Rti) -> Result<()> {
        for route in self.objects.values().filter(|route| route.goes_out && !route.added.is_empty()) {
            let (class, attributes) = (route.class, route.added.clone());
            rti.tell(Call::RequestClassAttributeValueUpdate { class, attributes, tag: Tag::default() }).await?;
        }
        Ok(())
    }
}
