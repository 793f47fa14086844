//! Finds the handles for the names in a call, and the names for the handles in a callback.

use std::sync::Arc;

use wshla_api::ExceptionKind::*;
use wshla_api::*;
use wshla_engine::Names;
use wshla_fom::{Fom, InteractionClass, ObjectClass};

use crate::backend::{AnyHandle, Namespace, cast};
use crate::proxy::Proxy;

// The exceptions by which operations refuse an invalid handle of each kind.
const OBJECT_CLASS: &[ExceptionKind] = &[ObjectClassNotDefined, InvalidObjectClassHandle];
const INTERACTION_CLASS: &[ExceptionKind] = &[InteractionClassNotDefined, InvalidInteractionClassHandle];
const ATTRIBUTE: &[ExceptionKind] = &[AttributeNotDefined, InvalidAttributeHandle];
const PARAMETER: &[ExceptionKind] = &[InteractionParameterNotDefined, InvalidParameterHandle];
const DIMENSION: &[ExceptionKind] = &[InvalidDimensionHandle, RegionDoesNotContainSpecifiedDimension];
const TRANSPORTATION: &[ExceptionKind] = &[InvalidTransportationTypeHandle];
const OBJECT: &[ExceptionKind] = &[ObjectInstanceNotKnown, InvalidObjectInstanceHandle];
const FEDERATE: &[ExceptionKind] = &[InvalidFederateHandle];

/// Whether the exception can mean that a name is missing from the FOM.
pub fn is_unknown_in_fom(kind: ExceptionKind) -> bool {
    [OBJECT_CLASS, INTERACTION_CLASS, ATTRIBUTE, PARAMETER, DIMENSION, TRANSPORTATION].concat().contains(&kind)
}

/// Gives the names for handles.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub names: &'a Names,
    pub edition: Edition,
}

/// Finds the handles for names. An attribute or a parameter belongs to the class or object that was named before it.
pub struct Scope<'a> {
    pub proxy: &'a Proxy,
    /// The exceptions that the operation may throw.
    allows: &'a (dyn Fn(ExceptionKind) -> bool + Sync),
    fom: Option<Arc<Fom>>,
    object_class: ObjectClassHandle,
    interaction_class: InteractionClassHandle,
}

impl<'a> Scope<'a> {
    pub fn new(proxy: &'a Proxy, allows: &'a (dyn Fn(ExceptionKind) -> bool + Sync)) -> Self {
        Self { proxy, allows, fom: None, object_class: Default::default(), interaction_class: Default::default() }
    }

    pub fn fom(&mut self) -> Result<&Arc<Fom>> {
        let fom = match self.fom.take() {
            Some(fom) => fom,
            None => self.proxy.membership()?.fom()?,
        };
        Ok(self.fom.insert(fom))
    }

    /// An unknown name gets the exception that the operation has for an invalid handle: the first of `kinds` that it allows.
    fn as_bad_handle<T>(&self, found: Result<T>, kinds: &[ExceptionKind]) -> Result<T> {
        let kind = || kinds.iter().copied().find(|kind| (self.allows)(*kind)).unwrap_or(RtiInternalError);
        found.map_err(|unknown| Exception::new(kind(), unknown.message()))
    }

    pub fn object_class(&mut self, name: &str) -> Result<ObjectClassHandle> {
        let found = self.fom()?.object_class_named(name).map(ObjectClass::handle);
        self.object_class = self.as_bad_handle(found, OBJECT_CLASS)?;
        Ok(self.object_class)
    }

    pub fn interaction_class(&mut self, name: &str) -> Result<InteractionClassHandle> {
        let found = self.fom()?.interaction_class_named(name).map(InteractionClass::handle);
        self.interaction_class = self.as_bad_handle(found, INTERACTION_CLASS)?;
        Ok(self.interaction_class)
    }

    /// Takes `Name`, or `Class.Name`.
    pub fn attribute(&mut self, name: &str) -> Result<AttributeHandle> {
        let (class, fom) = (self.object_class, self.fom()?);
        let found = match name.rsplit_once('.') {
            Some((class, name)) => fom.object_class_named(class).and_then(|class| class.attribute_named(name)),
            None => fom.object_class(class).expect("a class or an object comes first").attribute_named(name),
        };
        self.as_bad_handle(found, ATTRIBUTE)
    }

    /// Takes `Name`, or `Class.Name`.
    pub fn parameter(&mut self, name: &str) -> Result<ParameterHandle> {
        let (class, fom) = (self.interaction_class, self.fom()?);
        let found = match name.rsplit_once('.') {
            Some((class, name)) => fom.interaction_class_named(class).and_then(|class| class.parameter_named(name)),
            None => fom.interaction_class(class).expect("a class comes first").parameter_named(name),
        };
        self.as_bad_handle(found, PARAMETER)
    }

    pub fn dimension(&mut self, name: &str) -> Result<DimensionHandle> {
        let found = self.fom()?.dimension_named(name).map(|dimension| dimension.handle());
        self.as_bad_handle(found, DIMENSION)
    }

    pub fn transportation(&mut self, name: &str) -> Result<TransportationTypeHandle> {
        let found = self.fom()?.transportation_named(name).map(|transportation| transportation.handle());
        self.as_bad_handle(found, TRANSPORTATION)
    }

    pub fn object(&mut self, name: &str) -> Result<ObjectInstanceHandle> {
        let (fom, found) = self.proxy.membership()?.object_named(name)?;
        self.fom.get_or_insert(fom);
        let (object, class) = self.as_bad_handle(found, OBJECT)?;
        self.object_class = class;
        Ok(object)
    }

    pub fn federate(&mut self, name: &str) -> Result<FederateHandle> {
        let found = self.proxy.membership()?.federate_named(name)?;
        self.as_bad_handle(found, FEDERATE)
    }

    /// The RTI's own handle for a name.
    pub async fn rti_handle<H: Handle>(&self, namespace: Namespace, name: &str) -> Result<H> {
        let kinds = match namespace {
            Namespace::ObjectClasses => OBJECT_CLASS,
            Namespace::InteractionClasses => INTERACTION_CLASS,
            Namespace::Attributes(_) => ATTRIBUTE,
            Namespace::Parameters(_) => PARAMETER,
            Namespace::Dimensions => DIMENSION,
            Namespace::Transportations => TRANSPORTATION,
            Namespace::Objects => OBJECT,
            Namespace::Federates => FEDERATE,
        };
        let found: Result<AnyHandle> = self.proxy.membership()?.rti_handle(namespace, name).await?;
        self.as_bad_handle(found.map(cast), kinds)
    }

    /// The bytes of a handle that has no name.
    pub fn opaque<H: Handle>(&self, bytes: &[u8], kinds: &[ExceptionKind]) -> Result<H> {
        let too_long = || exception!(RtiInternalError, "no handle has {} bytes", bytes.len());
        self.as_bad_handle(H::from_bytes(bytes).ok_or_else(too_long), kinds)
    }
}
