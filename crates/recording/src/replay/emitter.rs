//! Turns recorded events into calls. Each message is sent with its recorded order, transportation and regions.

use anyhow::{Context, Result};
use foldhash::HashMap;
use wshla_client::*;
use wshla_tool::delivery::{ChangedDeliveries, Delivery, SentAs};
use wshla_tool::model::{Class, Model};
use wshla_tool::registration::{PRIVILEGE, is_name_taken};
use wshla_traffic::{Event, Region};

use super::prescan::Prescan;
use super::regions::{Dimensions, RegionSet, UpdateRegions};

#[derive(Clone)]
pub struct RegisteredObject {
    pub handle: ObjectInstanceHandle,
    deliveries: ChangedDeliveries,
    update_regions: UpdateRegions,
}

impl RegisteredObject {
    pub fn new(handle: ObjectInstanceHandle, update_regions: UpdateRegions) -> Self {
        Self { handle, deliveries: ChangedDeliveries::default(), update_regions }
    }
}

#[derive(Clone)]
pub struct Emitter<'a> {
    pub rti: Ambassador,
    prescan: &'a Prescan,
    /// The classes that the recording sends, by the names that it gives them.
    model: &'a Model,
    dimensions: Dimensions,
    /// The present delivery and regions of each interaction class that has been sent.
    interactions: HashMap<InteractionClassHandle, (Delivery, RegionSet)>,
}

/// An event's values, under the RTI's handles.
fn encode<C, M: Handle>(class: &Class<C, M>, event: &Event<'_>) -> Result<Values<M>> {
    let unknown = |name| format!("{:?} has no attribute or parameter {name:?}", event.class);
    let handle = |name| class.fields.get(name).map(|field| field.handle).with_context(|| unknown(name));
    event.values.iter().map(|&(name, value)| Ok((handle(name)?, value))).collect()
}

fn call_each(rti: &Ambassador, calls: Vec<Call>) -> Result<()> {
    Ok(calls.into_iter().try_for_each(|call| rti.call(call).map(drop))?)
}

impl<'a> Emitter<'a> {
    /// Publishes every class and attribute that the recording sends.
    pub fn new(rti: Ambassador, prescan: &'a Prescan, model: &'a Model) -> Result<Self> {
        let dimensions = prescan.dimensions.iter().map(|name| Ok((name.clone(), rti.get_dimension_handle(name)?)));
        let dimensions = dimensions.collect::<Result<_>>()?;
        for (name, updated) in &prescan.attributes {
            let Class { handle, fields } = &model.objects[name];
            let sent = fields.iter().filter(|(name, _)| *name == PRIVILEGE || updated.contains(*name));
            rti.publish_object_class_attributes(*handle, Vec::from_iter(sent.map(|(_, field)| field.handle)))?;
        }
        model.interactions.values().try_for_each(|class| rti.publish_interaction_class(class.handle))?;
        for (target, name) in &prescan.directed {
            let (target, interaction) = (model.objects[target].handle, model.interactions[name].handle);
            rti.publish_object_class_directed_interactions(target, [interaction])?;
        }
        Ok(Self { rti, prescan, model, dimensions, interactions: HashMap::default() })
    }

    fn object_class(&self, name: &str) -> Result<&'a Class<ObjectClassHandle, AttributeHandle>> {
        self.model.objects.get(name).with_context(|| format!("the recording has no object of the class {name:?}"))
    }

    fn sent_as(&self, event: &Event<'_>) -> SentAs {
        let order = if event.is_timestamp_ordered { OrderType::Timestamp } else { OrderType::Receive };
        let transportation = self.model.transportations.get(event.transportation).copied();
        SentAs { order: event.time.map(|_| order), transportation, time: event.time }
    }

    /// The regions for an object to start in. Without them, everyone would discover it.
    pub fn first_regions(&self, class: &str, regions: &[Region<'_>]) -> Result<UpdateRegions> {
        if regions.is_empty() {
            return Ok(UpdateRegions::default());
        }
        let (fom, fields) = (&self.model.fom, &self.object_class(class)?.fields);
        let (defined, mut attributes) = (fom.object_class_named(class)?, Vec::new());
        for name in self.prescan.attributes[class].iter().filter(|name| *name != PRIVILEGE) {
            let available = fom.attribute_dimensions(defined.handle(), defined.attribute_named(name)?);
            let available =
                Vec::from_iter(available.into_iter().flatten().filter_map(|one| Some(fom.dimension(one)?.name())));
            if regions.iter().flatten().all(|range| available.contains(&range.dimension)) {
                attributes.extend(fields.get(name).map(|field| field.handle));
            }
        }
        if attributes.is_empty() {
            return Ok(UpdateRegions::default());
        }
        let mut region_set = RegionSet::default();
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
        let values = encode(class, event)?;
        let attributes = event.values.iter().map(|(name, _)| class.fields[*name].with_delivery());
        let sent = attributes.clone().map(|(attribute, _)| attribute);
        call_each(&self.rti, self.sent_as(event).change_attributes(object.handle, &mut object.deliveries, attributes))?;
        object.update_regions.associate((&self.rti, &self.dimensions), object.handle, sent, &event.regions)?;
        Ok(self.rti.update_attribute_values(object.handle, values, event.tag, event.time).map(drop)?)
    }

    pub fn remove(&self, mut object: RegisteredObject, event: &Event<'_>) -> Result<()> {
        let privilege = [self.object_class(event.class)?.fields[PRIVILEGE].with_delivery()];
        call_each(&self.rti, self.sent_as(event).change_attributes(object.handle, &mut object.deliveries, privilege))?;
        Ok(self.rti.pipeline().delete_object_instance(object.handle, event.tag, event.time).map(drop)?)
    }

    pub fn send(&mut self, target: Option<ObjectInstanceHandle>, event: &Event<'_>) -> Result<()> {
        let class =
            self.model.interactions.get(event.class).context("the recording has changed since it was opened")?;
        let (rti, class, values, sent_as) = (&self.rti, class.handle, encode(class, event)?, self.sent_as(event));
        let in_fom = || (self.model.interaction_delivery(event.class), RegionSet::default());
        let (delivery, region_set) = self.interactions.entry(class).or_insert_with(in_fom);
        call_each(rti, sent_as.change_interaction(class, delivery))?;
        if !event.regions.is_empty() {
            region_set.move_to(rti, &self.dimensions, &event.regions)?;
        }
        let Event { tag, time, .. } = *event;
        match target {
            Some(object) => rti.send_directed_interaction(class, object, values, tag, time)?,
            None if event.regions.is_empty() => rti.send_interaction(class, values, tag, time)?,
            None => rti.pipeline().send_interaction_with_regions(class, values, region_set.handles(), tag, time)?,
        };
        Ok(())
    }
}
