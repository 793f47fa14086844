//! Translates the handles in one message, between those of this server's copy of the FOM and those of another RTI.
//!
//! Objects, federates, regions and retractions have that RTI's handles on both sides.

use wshla_api::catalogue::Editor;
use wshla_api::*;
use wshla_fom::{Fom, InteractionClass, ObjectClass};

use super::name_cache::{Lookup, NameCache};
use crate::backend::{Namespace, cast};

/// What attributes and parameters belong to, in the other RTI's handles. A result has the subject of its call.
#[derive(Clone, Copy, Default)]
pub struct Subject {
    pub object_class: Option<ObjectClassHandle>,
    interaction_class: Option<InteractionClassHandle>,
    object: Option<ObjectInstanceHandle>,
}

/// One attempt at a translation. If it leaves any `lookups`, it must be repeated once the cache has their results.
pub struct Translation<'a> {
    pub cache: &'a NameCache,
    pub fom: &'a Fom,
    /// From the other RTI to the federate.
    pub is_to_federate: bool,
    pub subject: Subject,
    pub lookups: Vec<Lookup>,
    pub fault: Option<Exception>,
}

impl<'a> Translation<'a> {
    fn or_look_up<T>(&mut self, found: Option<T>, lookup: impl FnOnce() -> Lookup) -> Option<T> {
        if found.is_none()
            && let lookup = lookup()
            && !self.lookups.contains(&lookup)
        {
            self.lookups.push(lookup);
        }
        found
    }

    fn or_fail<T>(&mut self, found: Result<T>) -> Option<T> {
        found.map_err(|fault| self.fault = Some(fault)).ok()
    }

    pub fn handle<H: Handle>(&mut self, namespace: Namespace, name: &str) -> Option<H> {
        self.or_look_up(self.cache.handle(namespace, name), || Lookup::Handle(namespace, name.into())).map(cast)
    }

    fn name(&mut self, namespace: Namespace, handle: impl Handle) -> Option<&'a str> {
        self.or_look_up(self.cache.name(namespace, cast(handle)), || Lookup::Name(namespace, cast(handle)))
    }

    pub fn known_class(&mut self, object: ObjectInstanceHandle) -> Option<ObjectClassHandle> {
        self.or_look_up(self.cache.known_class(object), || Lookup::KnownClass(object))
    }

    /// This server's class for one of the other RTI's.
    pub fn own_object_class(&mut self, class: ObjectClassHandle) -> Option<&'a ObjectClass> {
        let name = self.name(Namespace::ObjectClasses, class)?;
        self.or_fail(self.fom.object_class_named(name))
    }

    fn own_interaction_class(&mut self, class: InteractionClassHandle) -> Option<&'a InteractionClass> {
        let name = self.name(Namespace::InteractionClasses, class)?;
        self.or_fail(self.fom.interaction_class_named(name))
    }

    /// Translates a handle that the FOM has a name for. Gives the other RTI's.
    fn translate_named<H: Handle>(
        &mut self,
        namespace: Namespace,
        handle: &mut H,
        own_name: impl FnOnce(&'a Fom, H) -> Option<&'a str>,
        own_handle: impl FnOnce(&mut Self, &str) -> Option<Result<H>>,
    ) -> Option<H> {
        if !self.is_to_federate {
            *handle = self.handle(namespace, own_name(self.fom, *handle).unwrap_or_default())?;
            return Some(*handle);
        }
        let name = self.name(namespace, *handle)?;
        let own = own_handle(self, name)?;
        self.or_fail(own).map(|own| std::mem::replace(handle, own))
    }
}

editors! { for Translation<'_>, |this, value|
    (), bool, u32, f64, String, Tag, FomModule, Credentials, RtiConfiguration, ConfigurationResult, RangeBounds,
        LogicalTime, LogicalTimeInterval, TimeQuery, Retraction, RegionHandle, MessageRetractionHandle, OrderType,
        ResignAction, ServiceGroup, SynchronizationPointFailureReason, SaveFailureReason, RestoreFailureReason,
        FederationInfo, MemberInfo => {};
    ObjectClassHandle => this.subject.object_class = this.translate_named(
        Namespace::ObjectClasses,
        value,
        |fom, class| Some(fom.object_class(class)?.full_name()),
        |this, name| Some(this.fom.object_class_named(name).map(ObjectClass::handle)),
    );
    InteractionClassHandle => this.subject.interaction_class = this.translate_named(
        Namespace::InteractionClasses,
        value,
        |fom, class| Some(fom.interaction_class(class)?.full_name()),
        |this, name| Some(this.fom.interaction_class_named(name).map(InteractionClass::handle)),
    );
    AttributeHandle => if let Some(class) = this.subject.object_class.or_else(|| this.known_class(this.subject.object?)) {
        this.translate_named(
            Namespace::Attributes(class),
            value,
            |fom, attribute| Some(fom.attribute(attribute)?.name()),
            |this, name| Some(this.own_object_class(class)?.attribute_named(name)),
        );
    };
    ParameterHandle => if let Some(class) = this.subject.interaction_class {
        this.translate_named(
            Namespace::Parameters(class),
            value,
            |fom, parameter| Some(fom.parameter(parameter)?.name()),
            |this, name| Some(this.own_interaction_class(class)?.parameter_named(name)),
        );
    };
    DimensionHandle => this.translate_named(
        Namespace::Dimensions,
        value,
        |fom, dimension| Some(fom.dimension(dimension)?.name()),
        |this, name| Some(this.fom.dimension_named(name).map(|found| found.handle())),
    );
    TransportationTypeHandle => this.translate_named(
        Namespace::Transportations,
        value,
        |fom, transportation| Some(fom.transportation(transportation)?.name()),
        |this, name| Some(this.fom.transportation_named(name).map(|found| found.handle())),
    );
    ObjectInstanceHandle => {
        this.subject.object = Some(*value);
        this.is_to_federate.then(|| this.name(Namespace::Objects, *value))
    };
    FederateHandle => (this.is_to_federate && *value != FederateHandle::default()).then(|| this.name(Namespace::Federates, *value));
    Joined, FederateSaveStatus => this.edit(&mut value.federate);
    FederateRestoreStatus => (this.edit(&mut value.before), this.edit(&mut value.after));
    DimensionRange => this.edit(&mut value.dimension);
    AttributeRegions => this.edit(&mut value.attributes);
}

impl<H: Handle> Editor<Values<H>> for Translation<'_>
where
    Self: Editor<H>,
{
    fn edit(&mut self, values: &mut Values<H>) {
        let translated = values.iter().map(|(mut handle, value)| {
            self.edit(&mut handle);
            (handle, value)
        });
        *values = translated.collect();
    }
}
