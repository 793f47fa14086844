//! The classes that two FOMs have in common. This side declares them, and maps the other side's handles to its own.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;
use wshla_client::*;
use wshla_tool::delivery::Delivery;
use wshla_tool::model::{Classes, IndexMap, Model};
use wshla_tool::registration::PRIVILEGE;

use super::data_types::difference;
use super::rti::Rti;
use super::side::Settings;

/// A class that is mirrored one way or both.
pub struct Route<C, M> {
    pub name: String,
    pub class: C,
    /// This side's handle and the FOM's delivery for each attribute or parameter, by the other side's handle.
    pub fields: IndexMap<M, (M, Delivery)>,
    /// This side's handles of the fields that no mirrored superclass has.
    added: Vec<M>,
    pub comes_in: bool,
    pub goes_out: bool,
}

pub type ObjectRoute = Route<ObjectClassHandle, AttributeHandle>;
pub type InteractionRoute = Route<InteractionClassHandle, ParameterHandle>;
/// By the other side's handle.
type Table<C, M> = IndexMap<C, Rc<Route<C, M>>>;

#[derive(Default)]
pub struct Routes {
    pub objects: Table<ObjectClassHandle, AttributeHandle>,
    pub interactions: Table<InteractionClassHandle, ParameterHandle>,
    pub transportations: HashMap<TransportationTypeHandle, TransportationTypeHandle>,
    /// This side's fields that are left out, each with the reason.
    pub warnings: Vec<String>,
    /// Whether both RTIs have directed interactions.
    has_directed: bool,
}

impl<C, M: Handle> Route<C, M> {
    /// The values that are mirrored, under this side's handles.
    #[inline]
    pub fn translate(&self, values: Values<M>) -> Values<M> {
        let ours = |theirs| self.fields.get(&theirs).map(|(ours, _)| *ours);
        if values.handles().all(|theirs| ours(theirs) == Some(theirs)) {
            return values;
        }
        values.iter().filter_map(|(theirs, value)| Some((ours(theirs)?, value))).collect()
    }

    /// The other side's handles for some of this side's.
    pub fn translate_back(&self, ours: &[M]) -> Vec<M> {
        self.fields.iter().filter(|(_, (one, _))| ours.contains(one)).map(|(theirs, _)| *theirs).collect()
    }

    fn ours(&self) -> Vec<M> {
        self.fields.values().map(|(ours, _)| *ours).collect()
    }
}

struct RouteBuilder<'a> {
    ours: &'a Model,
    theirs: &'a Model,
    settings: &'a Settings,
    warnings: Vec<String>,
}

impl RouteBuilder<'_> {
    fn table<C: Handle, M: Handle>(&mut self, classes: impl Fn(&Model) -> &Classes<C, M>) -> Table<C, M> {
        let Settings { selection, is_first, title, .. } = self.settings;
        let (fom, mut table) = (&*self.ours.fom, Table::default());
        let mut routed = HashMap::<&str, Rc<Route<C, M>>>::default();
        for (name, class) in classes(self.ours) {
            let [goes_out, comes_in] =
                [*is_first, !is_first].map(|from_first| selection.includes(fom, name, from_first));
            let Some(other) = classes(self.theirs).get(name).filter(|_| goes_out || comes_in) else { continue };
            let path = name.split_once('.').map_or("", |(_, path)| path);
            let parent = name.rsplit_once('.').and_then(|(parent, _)| routed.get(parent));
            let (mut fields, mut added) = (IndexMap::default(), Vec::new());
            for (field, ours) in &class.fields {
                let theirs = other.fields.get(field);
                let mismatch = match theirs {
                    None => Some(format!("only {title} has it")),
                    Some(_) if field == PRIVILEGE => None,
                    Some(theirs) => {
                        difference([fom, &*self.theirs.fom], [ours, theirs].map(|one| one.data_type.as_deref()))
                    }
                };
                if let Some(mismatch) = mismatch {
                    // Both sides find a difference of types, and only the first reports it.
                    // An inherited field has been reported with the parent.
                    let is_inherited =
                        parent.is_some_and(|parent| classes(self.ours)[&parent.name].fields.contains_key(field));
                    if (theirs.is_none() || *is_first) && !is_inherited {
                        self.warnings.push(format!("warning: {path}.{field} is not mirrored: {mismatch}"));
                    }
                } else if let Some(theirs) = theirs {
                    fields.insert(theirs.handle, ours.with_delivery());
                    let is_in_parent = |parent: &Rc<Route<C, M>>| {
                        let (here, there) = (&classes(self.ours)[&parent.name], &classes(self.theirs)[&parent.name]);
                        parent.goes_out && here.fields.contains_key(field) && there.fields.contains_key(field)
                    };
                    if field != PRIVILEGE && !parent.is_some_and(is_in_parent) {
                        added.push(ours.handle);
                    }
                }
            }
            let route = Rc::new(Route { name: name.clone(), class: class.handle, fields, added, comes_in, goes_out });
            routed.insert(name, Rc::clone(&route));
            table.insert(other.handle, route);
        }
        table
    }
}

impl Routes {
    pub fn between(ours: &Model, theirs: &Model, settings: &Settings, has_directed: bool) -> Self {
        let mut builder = RouteBuilder { ours, theirs, settings, warnings: Vec::new() };
        let (objects, interactions) =
            (builder.table(|model| &model.objects), builder.table(|model| &model.interactions));
        let transportations = theirs
            .transportations
            .iter()
            .filter_map(|(name, theirs)| Some((*theirs, *ours.transportations.get(name)?)));
        Self {
            objects,
            interactions,
            transportations: transportations.collect(),
            warnings: builder.warnings,
            has_directed,
        }
    }

    /// How many object classes, attributes of those, and interaction classes go out.
    pub fn outgoing(&self) -> (usize, usize, usize) {
        let objects = self.objects.values().filter(|route| route.goes_out);
        let interactions = self.interactions.values().filter(|route| route.goes_out).count();
        (objects.clone().count(), objects.map(|route| route.fields.len()).sum(), interactions)
    }

    /// The full names of the classes that go out.
    pub fn outgoing_names(&self) -> BTreeSet<String> {
        let objects = self.objects.values().filter(|route| route.goes_out).map(|route| route.name.clone());
        objects.chain(self.interactions.values().filter(|route| route.goes_out).map(|one| one.name.clone())).collect()
    }

    /// Publishes the incoming classes. The models are this side's and the other's.
    pub async fn publish(&self, rti: &Rti, models: [&Model; 2]) -> Result<()> {
        for route in self.interactions.values().filter(|route| route.comes_in) {
            rti.call(Call::PublishInteractionClass { class: route.class }).await?;
        }
        for route in self.objects.values() {
            let class = route.class;
            if route.comes_in {
                rti.call(Call::PublishObjectClassAttributes { class, attributes: route.ours() }).await?;
            }
            for one in self.directed_at(&route.name, models).into_iter().filter(|one| one.comes_in) {
                rti.call(Call::PublishObjectClassDirectedInteractions { class, interactions: vec![one.class] }).await?;
            }
        }
        Ok(())
    }

    /// Subscribes to the outgoing classes. That includes the privilege to delete, so that even objects with no other
    /// attribute are discovered.
    pub async fn subscribe(&self, rti: &Rti, models: [&Model; 2]) -> Result<()> {
        for route in self.interactions.values().filter(|route| route.goes_out) {
            rti.call(Call::SubscribeInteractionClass { class: route.class, passive: false }).await?;
        }
        for route in self.objects.values() {
            let class = route.class;
            if route.goes_out {
                let attributes = route.ours();
                rti.call(Call::SubscribeObjectClassAttributes { class, attributes, rate: None, passive: false })
                    .await?;
            }
            for one in self.directed_at(&route.name, models).into_iter().filter(|one| one.goes_out) {
                let (interactions, universally) = (vec![one.class], true);
                rti.call(Call::SubscribeObjectClassDirectedInteractions { class, interactions, universally }).await?;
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
        let both = ours.into_iter().filter(|name| self.has_directed && theirs.contains(name));
        both.filter_map(|name| Some(&**self.interactions.get(&models[1].interactions.get(name)?.handle)?)).collect()
    }

    /// Asks the owners for every value that goes out, once each: a request covers the subclasses too.
    pub async fn request_values(&self, rti: &Rti) -> Result<()> {
        for route in self.objects.values().filter(|route| route.goes_out && !route.added.is_empty()) {
            let (class, attributes) = (route.class, route.added.clone());
            rti.call(Call::RequestClassAttributeValueUpdate { class, attributes, tag: Tag::default() }).await?;
        }
        Ok(())
    }
}
