//! The names of another RTI's handles. Nothing is assumed of those handles, not even that an inherited attribute has
//! the same handle in each class.

use std::sync::Arc;

use foldhash::HashMap;
use wshla_api::*;

use crate::backend::{AnyHandle, Namespace, cast};

/// A support service that fills one gap in the cache.
#[derive(Clone, PartialEq)]
pub enum Lookup {
    Handle(Namespace, String),
    Name(Namespace, AnyHandle),
    KnownClass(ObjectInstanceHandle),
}

impl Lookup {
    pub fn call(&self) -> Call {
        match self.clone() {
            Self::Handle(namespace, name) => match namespace {
                Namespace::ObjectClasses => Call::GetObjectClassHandle { name },
                Namespace::InteractionClasses => Call::GetInteractionClassHandle { name },
                Namespace::Attributes(class) => Call::GetAttributeHandle { class, name },
                Namespace::Parameters(class) => Call::GetParameterHandle { class, name },
                Namespace::Dimensions => Call::GetDimensionHandle { name },
                Namespace::Transportations => Call::GetTransportationTypeHandle { name },
                Namespace::Objects => Call::GetObjectInstanceHandle { name },
                Namespace::Federates => Call::GetFederateHandle { name },
            },
            Self::Name(namespace, handle) => match namespace {
                Namespace::ObjectClasses => Call::GetObjectClassName { class: cast(handle) },
                Namespace::InteractionClasses => Call::GetInteractionClassName { class: cast(handle) },
                Namespace::Attributes(class) => Call::GetAttributeName { class, attribute: cast(handle) },
                Namespace::Parameters(class) => Call::GetParameterName { class, parameter: cast(handle) },
                Namespace::Dimensions => Call::GetDimensionName { dimension: cast(handle) },
                Namespace::Transportations => Call::GetTransportationTypeName { transportation: cast(handle) },
                Namespace::Objects => Call::GetObjectInstanceName { object: cast(handle) },
                Namespace::Federates => Call::GetFederateName { federate: handle },
            },
            Self::KnownClass(object) => Call::GetKnownObjectClassHandle { object },
        }
    }
}

/// The result of a [`Lookup::Handle`] or a [`Lookup::KnownClass`].
pub fn handle_in(reply: Reply) -> Result<AnyHandle> {
    Ok(match reply {
        Reply::ObjectClass(handle) => cast(handle),
        Reply::InteractionClass(handle) => cast(handle),
        Reply::Attribute(handle) => cast(handle),
        Reply::Parameter(handle) => cast(handle),
        Reply::Dimension(handle) => cast(handle),
        Reply::Transportation(handle) => cast(handle),
        Reply::Object(handle) => cast(handle),
        other => FederateHandle::from_reply(other)?,
    })
}

#[derive(Default)]
pub struct NameCache {
    namespaces: HashMap<Namespace, Entries>,
    known_classes: HashMap<ObjectInstanceHandle, ObjectClassHandle>,
}

#[derive(Default)]
struct Entries {
    handles: HashMap<Arc<str>, AnyHandle>,
    names: HashMap<AnyHandle, Arc<str>>,
}

impl NameCache {
    pub fn handle(&self, namespace: Namespace, name: &str) -> Option<AnyHandle> {
        self.namespaces.get(&namespace)?.handles.get(name).copied()
    }

    pub fn name(&self, namespace: Namespace, handle: AnyHandle) -> Option<&str> {
        self.namespaces.get(&namespace)?.names.get(&handle).map(|name| &**name)
    }

    pub fn objects(&self) -> impl Iterator<Item = &str> {
        self.namespaces
            .get(&Namespace::Objects)
            .into_iter()
            .flat_map(|entries| entries.names.values())
            .map(|name| &**name)
    }

    pub fn known_class(&self, object: ObjectInstanceHandle) -> Option<ObjectClassHandle> {
        self.known_classes.get(&object).copied()
    }

    pub fn insert(&mut self, namespace: Namespace, name: &str, handle: AnyHandle) {
        let (entries, name) = (self.namespaces.entry(namespace).or_default(), Arc::<str>::from(name));
        entries.handles.insert(Arc::clone(&name), handle);
        entries.names.insert(handle, name);
    }

    pub fn insert_object(&mut self, object: ObjectInstanceHandle, class: ObjectClassHandle, name: Option<&str>) {
        self.known_classes.insert(object, class);
        name.inspect(|name| self.insert(Namespace::Objects, name, cast(object)));
    }

    /// Has the next use of an object's name looked up again. The object's handle keeps its name.
    pub fn unbind_object_name(&mut self, name: &str) {
        self.namespaces.entry(Namespace::Objects).or_default().handles.remove(name);
    }

    pub fn forget_object(&mut self, object: ObjectInstanceHandle) {
        self.known_classes.remove(&object);
        let Entries { handles, names } = self.namespaces.entry(Namespace::Objects).or_default();
        // Another object may have taken the name since.
        if let Some(name) = names.remove(&cast(object)).filter(|name| handles.get(name) == Some(&cast(object))) {
            handles.remove(&name);
        }
    }

    pub fn learn(&mut self, lookup: Lookup, answer: Result<Reply>) -> Result<()> {
        let as_undefined = |kind, refusal: Exception| Err(Exception::new(kind, refusal.message()));
        match (lookup, answer) {
            (Lookup::Handle(namespace, name), Ok(reply)) => self.insert(namespace, &name, handle_in(reply)?),
            (Lookup::Name(namespace, handle), Ok(reply)) => self.insert(namespace, &String::from_reply(reply)?, handle),
            (Lookup::KnownClass(object), Ok(reply)) => self.insert_object(object, cast(handle_in(reply)?), None),
            // An RTI need not remember the name of a federate that has resigned.
            (Lookup::Name(Namespace::Federates, handle), Err(_)) => {
                self.insert(Namespace::Federates, &handle.to_string(), handle);
            }
            (Lookup::Handle(namespace, _), Err(refusal)) if refusal.kind() == ExceptionKind::NameNotFound => {
                return match namespace {
                    Namespace::Attributes(_) => as_undefined(ExceptionKind::AttributeNotDefined, refusal),
                    Namespace::Parameters(_) => as_undefined(ExceptionKind::InteractionParameterNotDefined, refusal),
                    _ => Err(refusal),
                };
            }
            (_, Err(refusal)) => return Err(refusal),
        }
        Ok(())
    }
}
