//! Maps the FOM's handles in a snapshot to those of the present federation.
//!
//! Handles depend on the order in which modules were merged, so a snapshot lists the name behind each. Federates keep
//! the handles that they have looked up in the present federation.

use std::any::Any;
use std::collections::VecDeque;
use std::convert::Infallible;

use wshla_api::catalogue::{Fallible, Reader, Writer};
use wshla_api::*;
use wshla_fom::Fom;

use super::file::{Refusal, inconsistent};
use super::schema::{ClassMember, Names};
use crate::id::{ClassId, InteractionId};
use crate::model::Rate;

pub(super) fn names_of(fom: &Fom) -> Names {
    let member = |class, name: &str| ClassMember { class, name: name.into() };
    Names {
        object_classes: fom.object_classes().iter().map(|class| class.full_name().into()).collect(),
        attributes: fom.attributes().iter().map(|one| member(ClassId::of(one.class()).0, one.name())).collect(),
        interaction_classes: fom.interaction_classes().iter().map(|class| class.full_name().into()).collect(),
        parameters: fom.parameters().iter().map(|one| member(InteractionId::of(one.class()).0, one.name())).collect(),
        dimensions: fom.dimensions().iter().map(|dimension| dimension.name().into()).collect(),
        transportations: fom.transportations().iter().map(|kind| kind.name().into()).collect(),
        rates: fom.update_rates().iter().map(|rate| rate.name().into()).collect(),
    }
}

/// For each saved number from 1 on, the present handle, or the name if the FOM lacks it.
pub(super) struct HandleTable<H>(Vec<Result<H, String>>);

impl<H: Copy> HandleTable<H> {
    fn new(names: &[String], find: impl Fn(&str) -> Option<H>) -> Self {
        Self(names.iter().map(|name| find(name).ok_or_else(|| name.clone())).collect())
    }

    fn of_members(members: &[ClassMember], classes: &[String], find: impl Fn(&str, &str) -> Option<H>) -> Self {
        let found = members.iter().map(|ClassMember { class, name }| {
            let class = classes.get((*class as usize).wrapping_sub(1)).map_or("", String::as_str);
            find(class, name).ok_or_else(|| format!("{class}.{name}"))
        });
        Self(found.collect())
    }

    pub fn get(&self, number: u32) -> Result<H, Refusal> {
        match self.0.get((number as usize).wrapping_sub(1)) {
            Some(Ok(now)) => Ok(*now),
            Some(Err(name)) => {
                Err(format!("it uses {name:?}, which the FOM lacks; use the modules that it was made with"))
            }
            None => Err(inconsistent("a name")),
        }
    }

    fn is_whole(&self) -> bool {
        self.0.iter().all(Result::is_ok)
    }
}

pub(super) struct HandleMap {
    pub classes: HandleTable<ObjectClassHandle>,
    pub attributes: HandleTable<AttributeHandle>,
    pub interactions: HandleTable<InteractionClassHandle>,
    parameters: HandleTable<ParameterHandle>,
    pub dimensions: HandleTable<DimensionHandle>,
    pub transportations: HandleTable<TransportationTypeHandle>,
    pub rates: HandleTable<Rate>,
}

impl HandleMap {
    pub fn new(names: &Names, fom: &Fom) -> Self {
        // A failed look-up searches for a name to suggest, which would be slow for a whole missing module.
        let classes: foldhash::HashMap<_, _> =
            fom.object_classes().iter().map(|class| (class.full_name(), class)).collect();
        let interactions: foldhash::HashMap<_, _> =
            fom.interaction_classes().iter().map(|class| (class.full_name(), class)).collect();
        Self {
            classes: HandleTable::new(&names.object_classes, |name| Some(classes.get(name)?.handle())),
            attributes: HandleTable::of_members(&names.attributes, &names.object_classes, |class, name| {
                classes.get(class)?.attribute_named(name).ok()
            }),
            interactions: HandleTable::new(&names.interaction_classes, |name| Some(interactions.get(name)?.handle())),
            parameters: HandleTable::of_members(&names.parameters, &names.interaction_classes, |class, name| {
                interactions.get(class)?.parameter_named(name).ok()
            }),
            dimensions: HandleTable::new(&names.dimensions, |name| Some(fom.dimension_named(name).ok()?.handle())),
            transportations: HandleTable::new(&names.transportations, |name| {
                Some(fom.transportation_named(name).ok()?.handle())
            }),
            rates: HandleTable::new(&names.rates, |name| {
                fom.update_rates().iter().position(|rate| rate.name() == name)
            }),
        }
    }

    pub fn is_whole(&self) -> bool {
        (self.classes.is_whole() && self.attributes.is_whole())
            && (self.interactions.is_whole() && self.parameters.is_whole())
            && (self.dimensions.is_whole() && self.transportations.is_whole() && self.rates.is_whole())
    }

    pub fn attribute_values(&self, saved: &AttributeValues) -> Result<AttributeValues, Refusal> {
        saved.iter().map(|(handle, value)| Ok((self.attributes.get(handle.number().unwrap_or(0))?, value))).collect()
    }

    pub fn parameter_values(&self, saved: &ParameterValues) -> Result<ParameterValues, Refusal> {
        saved.iter().map(|(handle, value)| Ok((self.parameters.get(handle.number().unwrap_or(0))?, value))).collect()
    }

    /// The same callback with the present handles.
    pub fn callback(&self, saved: &Callback) -> Result<Callback, Refusal> {
        let mut arguments = Arguments::default();
        let Ok(()) = saved.write(&mut arguments);
        arguments.0.iter_mut().try_for_each(|argument| self.translate(&mut **argument))?;
        let Ok(callback) = Callback::read(saved.kind(), &mut arguments);
        Ok(callback)
    }

    /// Translates an argument if its type is one that holds handles of the FOM.
    fn translate(&self, argument: &mut dyn Any) -> Result<(), Refusal> {
        macro_rules! handles {
            ($($type:ty: $column:ident),*) => {$(
                if let Some(handle) = argument.downcast_mut::<$type>() {
                    *handle = self.$column.get(handle.number().unwrap_or(0))?;
                }
            )*};
        }
        handles!(ObjectClassHandle: classes, AttributeHandle: attributes, InteractionClassHandle: interactions);
        handles!(DimensionHandle: dimensions, TransportationTypeHandle: transportations);
        if let Some(values) = argument.downcast_mut() {
            *values = self.attribute_values(values)?;
        } else if let Some(values) = argument.downcast_mut() {
            *values = self.parameter_values(values)?;
        } else if let Some(attributes) = argument.downcast_mut::<Vec<AttributeHandle>>() {
            attributes.iter_mut().try_for_each(|attribute| self.translate(attribute))?;
        } else if let Some(Some(regions)) = argument.downcast_mut::<Option<Vec<ConveyedRegion>>>() {
            regions.iter_mut().flatten().try_for_each(|range| self.translate(&mut range.dimension))?;
        }
        Ok(())
    }
}

/// A callback taken apart.
#[derive(Default)]
struct Arguments(VecDeque<Box<dyn Any>>);

impl Fallible for Arguments {
    type Error = Infallible;
}

impl<T: Any + Clone> Writer<'_, T> for Arguments {
    fn write(&mut self, _: usize, value: &T) -> Result<(), Infallible> {
        self.0.push_back(Box::new(value.clone()));
        Ok(())
    }
}

impl<T: Any> Reader<T> for Arguments {
    fn read(&mut self, _: usize) -> Result<T, Infallible> {
        Ok(*self.0.pop_front().and_then(|value| value.downcast().ok()).expect("they are read as they were written"))
    }
}
