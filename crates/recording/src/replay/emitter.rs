//! Turns recorded events into calls. Each message is sent with its recorded order, transportation and regions.

use std::sync::Arc;

use anyhow::{Context, Result};
use foldhash::HashMap;
use wshla_client::generic::{Blocking, Core, block};
use wshla_client::*;
use wshla_federate::Class;
use wshla_fom::Fom;
use wshla_tool::registration::{PRIVILEGE, is_name_taken};
use wshla_traffic::{Event, Region};

use super::prescan::Prescan;
use super::regions::{Dimensions, RegionSet, UpdateRegions};

/// The present order and transportation of an interaction class, or of one attribute of one object.
#[derive(Clone)]
struct Delivery {
    order: OrderType,
    transportation: String,
}

#[derive(Clone)]
struct ObjectClass {
    handle: ObjectClassHandle,
    /// Each attribute, with the delivery that the FOM gives it.
    attributes: HashMap<String, (AttributeHandle, Delivery)>,
    /// The attributes that can have a region, each with those of the recording's dimensions that are available to it.
    region_attributes: Vec<(AttributeHandle, Vec<DimensionHandle>)>,
}

#[derive(Clone)]
struct InteractionClass {
    handle: InteractionClassHandle,
    parameters: HashMap<String, ParameterHandle>,
    delivery: Delivery,
    regions: RegionSet,
}

#[derive(Clone)]
pub struct RegisteredObject {
    pub handle: ObjectInstanceHandle,
    /// The attributes whose delivery has been changed from the FOM's.
    deliveries: Vec<(AttributeHandle, Delivery)>,
    update_regions: UpdateRegions,
}

/// The classes that the replay has published, with their handles.
#[derive(Clone)]
pub struct Emitter {
    pub rti: Ambassador,
    dimensions: Dimensions,
    objects: HashMap<String, ObjectClass>,
    interactions: HashMap<String, InteractionClass>,
}

fn order_of(event: &Event<'_>) -> OrderType {
    if event.is_timestamp_ordered { OrderType::Timestamp } else { OrderType::Receive }
}

impl Delivery {
    fn differs_in_order(&self, event: &Event<'_>) -> bool {
        event.time.is_some() && self.order != order_of(event)
    }

    fn differs_in_transportation(&self, event: &Event<'_>) -> bool {
        !event.transportation.is_empty() && self.transportation != event.transportation
    }
}

impl RegisteredObject {
    pub fn new(handle: ObjectInstanceHandle, update_regions: UpdateRegions) -> Self {
        Self { handle, deliveries: Vec::new(), update_regions }
    }

    /// Changes an attribute's order and transportation to those of an event.
    #[inline]
    fn match_delivery(
        &mut self,
        rti: &Ambassador,
        (attribute, in_fom): &(AttributeHandle, Delivery),
        event: &Event<'_>,
    ) -> Result<()> {
        let changed = self.deliveries.iter().position(|(changed, _)| changed == attribute);
        let now = changed.map_or(in_fom, |index| &self.deliveries[index].1);
        if !now.differs_in_order(event) && !now.differs_in_transportation(event) {
            return Ok(());
        }
        let mut delivery = changed.map_or_else(|| in_fom.clone(), |index| self.deliveries.swap_remove(index).1);
        if delivery.differs_in_order(event) {
            delivery.order = order_of(event);
            rti.change_attribute_order_type(self.handle, [*attribute], delivery.order)?;
        }
        if delivery.differs_in_transportation(event) {
            delivery.transportation = event.transportation.into();
            let transportation = rti.get_transportation_type_handle(event.transportation)?;
            rti.request_attribute_transportation_type_change(self.handle, [*attribute], transportation)?;
        }
        self.deliveries.push((*attribute, delivery));
        Ok(())
    }
}

impl Emitter {
    /// Publishes every class and attribute that the recording sends.
    pub fn new(core: &Core<Blocking>, prescan: &Prescan, fom: &Arc<Fom>) -> Result<Self> {
        let rti = Ambassador::from(core.clone());
        let delivery = |order, transportation| {
            let transportation = fom.transportation(transportation).map_or("", |found| found.name()).into();
            Delivery { order, transportation }
        };
        let dimensions = prescan.dimensions.iter().map(|name| Ok((name.clone(), rti.get_dimension_handle(name)?)));
        let dimensions = dimensions.collect::<Result<_>>()?;
        let mut emitter =
            Self { rti: rti.clone(), dimensions, objects: HashMap::default(), interactions: HashMap::default() };
        let names = Vec::from_iter(prescan.attributes.keys().map(String::as_str));
        let classes = block(Class::<AttributeHandle>::load_all(core, fom, &names))?;
        for ((name, updated), class) in prescan.attributes.iter().zip(classes) {
            let (in_fom, handle) = (fom.object_class_named(name)?.handle(), class.handle());
            let (mut attributes, mut region_attributes) = (HashMap::default(), Vec::new());
            for name in updated.iter().map(String::as_str).chain([PRIVILEGE]) {
                let field = class.field(name)?;
                let (attribute, defined) = (field.handle, fom.attribute(field.in_fom).expect("the FOM has the field"));
                attributes.insert(name.into(), (attribute, delivery(defined.order(), defined.transportation())));
                if name != PRIVILEGE {
                    let available = fom.attribute_dimensions(in_fom, defined.handle()).into_iter().flatten();
                    let used = available.filter_map(|one| emitter.dimensions.get(fom.dimension(one)?.name()).copied());
                    region_attributes.push((attribute, used.collect()));
                }
            }
            rti.publish_object_class_attributes(handle, attributes.values().map(|(one, _)| *one).collect::<Vec<_>>())?;
            emitter.objects.insert(name.clone(), ObjectClass { handle, attributes, region_attributes });
        }
        let names = prescan.interactions.iter().chain(prescan.directed.iter().map(|(_, name)| name));
        let names = Vec::from_iter(names.map(String::as_str));
        for (&name, class) in names.iter().zip(block(Class::<ParameterHandle>::load_all(core, fom, &names))?) {
            let (defined, handle) = (fom.interaction_class_named(name)?, class.handle());
            let parameters = class.fields().map(|field| (field.name.into(), field.handle)).collect();
            let delivery = delivery(defined.order(), defined.transportation());
            rti.publish_interaction_class(handle)?;
            let regions = RegionSet::default();
            emitter.interactions.insert(name.into(), InteractionClass { handle, parameters, delivery, regions });
        }
        for (target, name) in &prescan.directed {
            let (target, interaction) = (emitter.object_class(target)?.handle, emitter.interactions[name].handle);
            rti.publish_object_class_directed_interactions(target, [interaction])?;
        }
        Ok(emitter)
    }

    fn object_class(&self, name: &str) -> Result<&ObjectClass> {
        self.objects.get(name).with_context(|| format!("the recording has no object of the class {name:?}"))
    }

    /// The regions for an object to start in. Without them, everyone would discover it.
    pub fn first_regions(&self, class: &str, regions: &[Region<'_>]) -> Result<UpdateRegions> {
        if regions.is_empty() {
            return Ok(UpdateRegions::default());
        }
        let needed = Vec::from_iter(regions.iter().flatten().filter_map(|range| self.dimensions.get(range.dimension)));
        let region_attributes = self.object_class(class)?.region_attributes.iter();
        let fitting = region_attributes.filter(|(_, available)| needed.iter().all(|one| available.contains(one)));
        let (attributes, mut region_set) =
            (Vec::from_iter(fitting.map(|(attribute, _)| *attribute)), RegionSet::default());
        if attributes.is_empty() {
            return Ok(UpdateRegions::default());
        }
        region_set.move_to(&self.rti, &self.dimensions, regions)?;
        Ok(UpdateRegions::new(region_set, attributes))
    }

    pub fn register(
        &self,
        class: &str,
        name: Option<&str>,
        at: &UpdateRegions,
    ) -> Result<Pending<ObjectInstanceHandle>> {
        let (class, name) = (self.object_class(class)?.handle, name.map(String::from));
        Ok(match at.pairs() {
            pairs if pairs.is_empty() => self.rti.pipeline().register_object_instance(class, name)?,
            pairs => self.rti.pipeline().register_object_instance_with_regions(class, pairs, name)?,
        })
    }

    /// Registers an object under a name that an earlier object had. If the name is not free yet, the RTI picks another.
    pub fn register_again(&self, class: &str, name: &str, regions: &UpdateRegions) -> Result<ObjectInstanceHandle> {
        self.rti.reserve_object_instance_name(name)?;
        match self.rti.wait(self.register(class, Some(name), regions)?) {
            Err(refusal) if is_name_taken(&refusal) => {
                eprintln!("warning: the name {name:?} is still in use, so its next object has another");
                Ok(self.rti.wait(self.register(class, None, regions)?)?)
            }
            outcome => Ok(outcome?),
        }
    }

    pub fn update(&self, object: &mut RegisteredObject, event: &Event<'_>) -> Result<()> {
        let class = self.object_class(event.class)?;
        let values = event.values.iter().map(|&(name, value)| {
            let attribute = class.attributes.get(name).context("the recording has changed since it was opened")?;
            object.match_delivery(&self.rti, attribute, event).map(|()| (attribute.0, value))
        });
        let values: AttributeValues = values.collect::<Result<_>>()?;
        let sent = event.values.iter().map(|(name, _)| class.attributes[*name].0);
        object.update_regions.associate((&self.rti, &self.dimensions), object.handle, sent, &event.regions)?;
        Ok(self.rti.update_attribute_values(object.handle, values, event.tag, event.time).map(drop)?)
    }

    pub fn remove(&self, mut object: RegisteredObject, event: &Event<'_>) -> Result<()> {
        object.match_delivery(&self.rti, &self.object_class(event.class)?.attributes[PRIVILEGE], event)?;
        Ok(self.rti.pipeline().delete_object_instance(object.handle, event.tag, event.time).map(drop)?)
    }

    pub fn send(&mut self, target: Option<ObjectInstanceHandle>, event: &Event<'_>) -> Result<()> {
        let InteractionClass { handle, parameters, delivery, regions: region_set } =
            self.interactions.get_mut(event.class).context("the recording has changed since it was opened")?;
        let (rti, class) = (&self.rti, *handle);
        if delivery.differs_in_order(event) {
            delivery.order = order_of(event);
            rti.change_interaction_order_type(class, delivery.order)?;
        }
        if delivery.differs_in_transportation(event) {
            delivery.transportation = event.transportation.into();
            let transportation = rti.get_transportation_type_handle(event.transportation)?;
            rti.request_interaction_transportation_type_change(class, transportation)?;
        }
        if !event.regions.is_empty() {
            region_set.move_to(rti, &self.dimensions, &event.regions)?;
        }
        let values = event.values.iter().map(|&(name, value)| {
            Ok((*parameters.get(name).with_context(|| format!("{:?} has no parameter {name:?}", event.class))?, value))
        });
        let values: ParameterValues = values.collect::<Result<_>>()?;
        let Event { tag, time, .. } = *event;
        match target {
            Some(object) => rti.send_directed_interaction(class, object, values, tag, time)?,
            None if event.regions.is_empty() => rti.send_interaction(class, values, tag, time)?,
            None => rti.pipeline().send_interaction_with_regions(class, values, region_set.handles(), tag, time)?,
        };
        Ok(())
    }
}
