//! Turns recorded events into calls, so that each message travels as it did: in its order, transportation and regions.

use std::sync::Arc;

use anyhow::{Context, Result};
use foldhash::HashMap;
use wshla_client::generic::{Blocking, Core, block};
use wshla_client::{
    Ambassador, AttributeHandle, AttributeValues, DimensionHandle, InteractionClassHandle, ObjectClassHandle,
    ObjectInstanceHandle, OrderType, ParameterHandle, ParameterValues, Pending,
};
use wshla_federate::Class;
use wshla_fom::Fom;
use wshla_tool::registration::{PRIVILEGE, is_name_taken};
use wshla_traffic::{Event, Region};

use super::places::{Dimensions, Placement, Places};
use super::survey::Survey;

/// How an attribute of one object, or an interaction class, travels now.
#[derive(Clone)]
struct Way {
    order: OrderType,
    transportation: String,
}

#[derive(Clone)]
struct ObjectClass {
    handle: ObjectClassHandle,
    /// Each with the way that the FOM gives it.
    attributes: HashMap<String, (AttributeHandle, Way)>,
    /// Those that have values, each with the recording's dimensions that are available to it.
    placeable: Vec<(AttributeHandle, Vec<DimensionHandle>)>,
}

#[derive(Clone)]
struct InteractionClass {
    handle: InteractionClassHandle,
    parameters: HashMap<String, ParameterHandle>,
    way: Way,
    places: Places,
}

/// A registered object.
#[derive(Clone)]
pub struct Actor {
    pub handle: ObjectInstanceHandle,
    /// Where they differ from the FOM's.
    ways: Vec<(AttributeHandle, Way)>,
    placement: Placement,
}

/// What the replay has published.
#[derive(Clone)]
pub struct Stage {
    rti: Ambassador,
    dimensions: Dimensions,
    objects: HashMap<String, ObjectClass>,
    interactions: HashMap<String, InteractionClass>,
}

fn order_of(event: &Event<'_>) -> OrderType {
    if event.is_timestamp_ordered { OrderType::Timestamp } else { OrderType::Receive }
}

impl Way {
    fn is_that_of(&self, event: &Event<'_>) -> bool {
        !self.lacks_order_of(event) && !self.lacks_transportation_of(event)
    }

    fn lacks_order_of(&self, event: &Event<'_>) -> bool {
        event.time.is_some() && self.order != order_of(event)
    }

    fn lacks_transportation_of(&self, event: &Event<'_>) -> bool {
        !event.transportation.is_empty() && self.transportation != event.transportation
    }
}

impl Actor {
    pub fn new(handle: ObjectInstanceHandle, placement: Placement) -> Self {
        Self { handle, ways: Vec::new(), placement }
    }

    /// Has an attribute travel as it does in an event.
    #[inline]
    fn fit(&mut self, rti: &Ambassador, (attribute, usual): &(AttributeHandle, Way), event: &Event<'_>) -> Result<()> {
        let changed = self.ways.iter().position(|(changed, _)| changed == attribute);
        if changed.map_or(usual, |index| &self.ways[index].1).is_that_of(event) {
            return Ok(());
        }
        let mut way = changed.map_or_else(|| usual.clone(), |index| self.ways.swap_remove(index).1);
        if way.lacks_order_of(event) {
            way.order = order_of(event);
            rti.change_attribute_order_type(self.handle, [*attribute], way.order)?;
        }
        if way.lacks_transportation_of(event) {
            way.transportation = event.transportation.into();
            let transportation = rti.get_transportation_type_handle(event.transportation)?;
            rti.request_attribute_transportation_type_change(self.handle, [*attribute], transportation)?;
        }
        self.ways.push((*attribute, way));
        Ok(())
    }
}

impl Stage {
    /// Publishes all that the recording sends.
    pub fn set(core: &Core<Blocking>, survey: &Survey, fom: &Arc<Fom>) -> Result<Self> {
        let rti = Ambassador::from(core.clone());
        let way = |order, transportation| {
            let transportation = fom.transportation(transportation).map_or("", |found| found.name()).into();
            Way { order, transportation }
        };
        let dimensions = survey.dimensions.iter().map(|name| Ok((name.clone(), rti.get_dimension_handle(name)?)));
        let dimensions = dimensions.collect::<Result<_>>()?;
        let mut stage =
            Self { rti: rti.clone(), dimensions, objects: HashMap::default(), interactions: HashMap::default() };
        let names = Vec::from_iter(survey.attributes.keys().map(String::as_str));
        let classes = block(Class::<AttributeHandle>::load_all(core, fom, &names))?;
        for ((name, updated), class) in survey.attributes.iter().zip(classes) {
            let (in_fom, handle) = (fom.object_class_named(name)?.handle(), class.handle());
            let (mut attributes, mut placeable) = (HashMap::default(), Vec::new());
            for name in updated.iter().map(String::as_str).chain([PRIVILEGE]) {
                let field = class.field(name)?;
                let (attribute, defined) = (field.handle, fom.attribute(field.in_fom).expect("the FOM has the field"));
                attributes.insert(name.into(), (attribute, way(defined.order(), defined.transportation())));
                if name != PRIVILEGE {
                    let available = fom.attribute_dimensions(in_fom, defined.handle()).into_iter().flatten();
                    let used = available.filter_map(|one| stage.dimensions.get(fom.dimension(one)?.name()).copied());
                    placeable.push((attribute, used.collect()));
                }
            }
            rti.publish_object_class_attributes(handle, attributes.values().map(|(one, _)| *one).collect::<Vec<_>>())?;
            stage.objects.insert(name.clone(), ObjectClass { handle, attributes, placeable });
        }
        let names = survey.interactions.iter().chain(survey.directed.iter().map(|(_, name)| name));
        let names = Vec::from_iter(names.map(String::as_str));
        for (&name, class) in names.iter().zip(block(Class::<ParameterHandle>::load_all(core, fom, &names))?) {
            let (defined, handle, places) = (fom.interaction_class_named(name)?, class.handle(), Places::default());
            let parameters = class.fields().map(|field| (field.name.into(), field.handle)).collect();
            let way = way(defined.order(), defined.transportation());
            rti.publish_interaction_class(handle)?;
            stage.interactions.insert(name.into(), InteractionClass { handle, parameters, way, places });
        }
        for (target, name) in &survey.directed {
            rti.publish_object_class_directed_interactions(
                stage.object_class(target)?.handle,
                [stage.interactions[name].handle],
            )?;
        }
        Ok(stage)
    }

    fn object_class(&self, name: &str) -> Result<&ObjectClass> {
        self.objects.get(name).with_context(|| format!("the recording has no object of the class {name:?}"))
    }

    /// The regions for an object to start in. Without them, everyone would discover it.
    pub fn first_placement(&self, class: &str, regions: &[Region<'_>]) -> Result<Placement> {
        if regions.is_empty() {
            return Ok(Placement::default());
        }
        let needed = Vec::from_iter(regions.iter().flatten().filter_map(|range| self.dimensions.get(range.dimension)));
        let placeable = self.object_class(class)?.placeable.iter();
        let fitting = placeable.filter(|(_, available)| needed.iter().all(|one| available.contains(one)));
        let (attributes, mut places) = (Vec::from_iter(fitting.map(|(attribute, _)| *attribute)), Places::default());
        if attributes.is_empty() {
            return Ok(Placement::default());
        }
        places.move_to(&self.rti, &self.dimensions, regions)?;
        Ok(Placement::new(places, attributes))
    }

    pub fn register(&self, class: &str, name: Option<&str>, at: &Placement) -> Result<Pending<ObjectInstanceHandle>> {
        let (class, name) = (self.object_class(class)?.handle, name.map(String::from));
        Ok(match at.pairs() {
            pairs if pairs.is_empty() => self.rti.pipeline().register_object_instance(class, name)?,
            pairs => self.rti.pipeline().register_object_instance_with_regions(class, pairs, name)?,
        })
    }

    /// Registers an object whose name an earlier one has had. If that is not free yet, the RTI names it.
    pub fn register_again(&self, class: &str, name: &str, at: &Placement) -> Result<ObjectInstanceHandle> {
        self.rti.reserve_object_instance_name(name)?;
        match self.rti.wait(self.register(class, Some(name), at)?) {
            Err(refusal) if is_name_taken(&refusal) => {
                eprintln!("warning: the name {name:?} is still in use, so its next object has another");
                Ok(self.rti.wait(self.register(class, None, at)?)?)
            }
            outcome => Ok(outcome?),
        }
    }

    pub fn update(&self, actor: &mut Actor, event: &Event<'_>) -> Result<()> {
        let class = self.object_class(event.class)?;
        let values = event.values.iter().map(|&(name, value)| {
            let attribute = class.attributes.get(name).context("the recording has changed since it was opened")?;
            actor.fit(&self.rti, attribute, event).map(|()| (attribute.0, value))
        });
        let values: AttributeValues = values.collect::<Result<_>>()?;
        let sent = event.values.iter().map(|(name, _)| class.attributes[*name].0);
        actor.placement.fit((&self.rti, &self.dimensions), actor.handle, sent, &event.regions)?;
        Ok(self.rti.update_attribute_values(actor.handle, values, event.tag, event.time).map(drop)?)
    }

    pub fn remove(&self, mut actor: Actor, event: &Event<'_>) -> Result<()> {
        actor.fit(&self.rti, &self.object_class(event.class)?.attributes[PRIVILEGE], event)?;
        Ok(self.rti.pipeline().delete_object_instance(actor.handle, event.tag, event.time).map(drop)?)
    }

    pub fn send(&mut self, target: Option<ObjectInstanceHandle>, event: &Event<'_>) -> Result<()> {
        let InteractionClass { handle, parameters, way, places } =
            self.interactions.get_mut(event.class).context("the recording has changed since it was opened")?;
        let (rti, class) = (&self.rti, *handle);
        if way.lacks_order_of(event) {
            way.order = order_of(event);
            rti.change_interaction_order_type(class, way.order)?;
        }
        if way.lacks_transportation_of(event) {
            way.transportation = event.transportation.into();
            rti.request_interaction_transportation_type_change(
                class,
                rti.get_transportation_type_handle(event.transportation)?,
            )?;
        }
        if !event.regions.is_empty() {
            places.move_to(rti, &self.dimensions, &event.regions)?;
        }
        let values = event.values.iter().map(|&(name, value)| {
            Ok((*parameters.get(name).with_context(|| format!("{:?} has no parameter {name:?}", event.class))?, value))
        });
        let values: ParameterValues = values.collect::<Result<_>>()?;
        match target {
            Some(object) => rti.send_directed_interaction(class, object, values, event.tag, event.time)?,
            None if event.regions.is_empty() => rti.send_interaction(class, values, event.tag, event.time)?,
            None => {
                rti.pipeline().send_interaction_with_regions(class, values, places.handles(), event.tag, event.time)?
            }
        };
        Ok(())
    }
}
