//! A class of the FOM, with the handles that the RTI has given to it and to its attributes or parameters.

use std::sync::Arc;

use foldhash::HashMap;
use wshla_client::generic::{Core, Wait};
use wshla_client::*;
use wshla_fom::{Codec, Fom};

use crate::Region;

pub type ObjectClass = Class<AttributeHandle>;
pub type InteractionClass = Class<ParameterHandle>;

/// An [`ObjectClass`] or an [`InteractionClass`].
pub struct Class<P: FieldHandle> {
    handle: P::Class,
    name: String,
    fom: Arc<Fom>,
    /// The attributes or parameters, inherited ones too, in the FOM's order.
    fields: Vec<Entry<P>>,
    by_name: HashMap<Box<str>, usize>,
    by_handle: HashMap<P, usize>,
}

struct Entry<P> {
    name: Box<str>,
    handle: P,
    in_fom: P,
}

/// An attribute or a parameter of a [`Class`].
#[derive(Clone, Copy)]
pub struct Field<'a, P: FieldHandle> {
    pub name: &'a str,
    pub handle: P,
    /// The handle in this federate's own copy of the FOM, which need not be the RTI's.
    pub in_fom: P,
    fom: &'a Fom,
}

impl<'a, P: FieldHandle> Field<'a, P> {
    pub fn codec(&self) -> Codec<'a> {
        self.in_fom.codec(self.fom).expect("the FOM issued the handle")
    }
}

/// The handle of an attribute or of a parameter. It selects between object classes and interaction classes.
pub trait FieldHandle: Handle + Returned<Value = Self> + Send + Sync + 'static {
    type Class: Handle + Returned<Value = Self::Class> + Send + Sync;

    #[doc(hidden)]
    fn describe<'a>(fom: &'a Fom, class: &str) -> Result<Description<'a, Self>, Exception>;
    #[doc(hidden)]
    fn find(fom: &Fom, class: &str, name: &str) -> Result<Self, Exception>;
    #[doc(hidden)]
    fn codec(self, fom: &Fom) -> Option<Codec<'_>>;
    #[doc(hidden)]
    fn get_class_handle(name: String) -> Call;
    #[doc(hidden)]
    fn get_field_handle(class: Self::Class, name: String) -> Call;
}

pub struct Description<'a, P> {
    path: &'a str,
    full_name: &'a str,
    fields: Vec<(&'a str, P)>,
}

macro_rules! field_handles {
    ($($handle_type:ident of $class:ident: $class_named:ident, $fields:ident, $field:ident, $field_named:ident, $codec:ident,
        $get_class:ident, $get_field:ident;)*) => {$(
        impl FieldHandle for $handle_type {
            type Class = $class;

            fn describe<'a>(fom: &'a Fom, class: &str) -> Result<Description<'a, Self>, Exception> {
                let class = fom.$class_named(class)?;
                let fields = class.$fields().iter().filter_map(|handle| fom.$field(*handle));
                let fields = fields.filter(|field| !field.is_predefined() || field.in_edition(Edition::Hla4));
                let fields = fields.map(|field| (field.name(), field.handle())).collect();
                Ok(Description { path: class.path(), full_name: class.full_name(), fields })
            }

            fn find(fom: &Fom, class: &str, name: &str) -> Result<Self, Exception> {
                fom.$class_named(class)?.$field_named(name)
            }

            #[inline]
            fn codec(self, fom: &Fom) -> Option<Codec<'_>> {
                fom.$codec(self, Edition::Hla4)
            }

            fn get_class_handle(name: String) -> Call {
                Call::$get_class { name }
            }

            fn get_field_handle(class: $class, name: String) -> Call {
                Call::$get_field { class, name }
            }
        }
    )*};
}

field_handles! {
    AttributeHandle of ObjectClassHandle: object_class_named, attributes, attribute, attribute_named, attribute_codec,
        GetObjectClassHandle, GetAttributeHandle;
    ParameterHandle of InteractionClassHandle: interaction_class_named, parameters, parameter, parameter_named,
        parameter_codec, GetInteractionClassHandle, GetParameterHandle;
}

impl<P: FieldHandle> Class<P> {
    /// Looks up the handles of these classes and of their fields, in two round trips at most.
    pub async fn load_all(rti: &Core<impl Wait>, fom: &Arc<Fom>, names: &[&str]) -> Result<Vec<Self>> {
        let described = names.iter().map(|name| P::describe(fom, name)).collect::<Result<Vec<_>, _>>()?;
        let calls = described.iter().map(|class| P::get_class_handle(class.full_name.into())).collect();
        let handles = rti.call_all_and_wait::<P::Class>(calls).await?.into_iter().collect::<Result<Vec<_>>>()?;
        let mut calls = Vec::new();
        for (class, &handle) in described.iter().zip(&handles) {
            calls.extend(class.fields.iter().map(|(name, _)| P::get_field_handle(handle, (*name).into())));
        }
        let mut field_handles = rti.call_all_and_wait::<P>(calls).await?.into_iter();
        let build = |(class, handle): (Description<'_, P>, _)| {
            let entry = |((name, in_fom), handle): ((&str, _), Result<_>)| {
                Ok(Entry { name: name.into(), handle: handle?, in_fom })
            };
            let fields = class.fields.into_iter().zip(&mut field_handles).map(entry).collect::<Result<Vec<_>>>()?;
            let by_name = fields.iter().map(|field| field.name.clone()).zip(0..).collect();
            let by_handle = fields.iter().map(|field| field.handle).zip(0..).collect();
            Ok(Self { handle, name: class.path.into(), fields, by_name, by_handle, fom: Arc::clone(fom) })
        };
        described.into_iter().zip(handles).map(build).collect()
    }

    pub fn handle(&self) -> P::Class {
        self.handle
    }

    /// Its dotted name without the root.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn fom(&self) -> &Arc<Fom> {
        &self.fom
    }

    #[inline]
    fn at(&self, index: usize) -> Field<'_, P> {
        let Entry { name, handle, in_fom } = &self.fields[index];
        Field { name, handle: *handle, in_fom: *in_fom, fom: &self.fom }
    }

    /// Its attributes or parameters, inherited ones too.
    pub fn fields(&self) -> impl Iterator<Item = Field<'_, P>> {
        (0..self.fields.len()).map(|index| self.at(index))
    }

    /// Fails with NameNotFound, and suggests the nearest name.
    #[inline]
    pub fn field(&self, name: &str) -> Result<Field<'_, P>, Exception> {
        if let Some(index) = self.by_name.get(name) {
            return Ok(self.at(*index));
        }
        let in_fom = P::find(&self.fom, &self.name, name)?;
        let other_spelling = self.fields().find(|field| field.in_fom == in_fom);
        other_spelling.ok_or_else(|| exception!(NameNotFound, "{} has {name} only in HLA Evolved", self.name))
    }

    #[inline]
    pub fn field_of(&self, handle: P) -> Option<Field<'_, P>> {
        self.by_handle.get(&handle).map(|index| self.at(*index))
    }

    pub(crate) fn names(&self, handles: &[P]) -> Vec<String> {
        handles.iter().filter_map(|handle| Some(self.field_of(*handle)?.name.into())).collect()
    }

    /// The handles of these fields, or of all if there are no names.
    pub fn handles(&self, names: &[impl AsRef<str>]) -> Result<Vec<P>, Exception> {
        match names {
            [] => Ok(self.fields.iter().map(|field| field.handle).collect()),
            _ => names.iter().map(|name| Ok(self.field(name.as_ref())?.handle)).collect(),
        }
    }
}

impl ObjectClass {
    pub(crate) fn privilege(&self) -> AttributeHandle {
        self.fields[0].handle
    }

    /// An attribute's order type in the FOM.
    #[inline]
    pub(crate) fn order(&self, attribute: AttributeHandle) -> Option<OrderType> {
        Some(self.fom.attribute(self.field_of(attribute)?.in_fom)?.order())
    }

    /// Leaves out the privilege to delete, which has no value to give.
    pub(crate) fn without_privilege(&self, mut attributes: Vec<AttributeHandle>) -> Vec<AttributeHandle> {
        attributes.retain(|attribute| *attribute != self.privilege());
        attributes
    }

    /// Fails unless the region is valid, and the class or its attributes have the dimensions.
    pub(crate) fn check_region(&self, region: Region<'_>) -> Result<(), Exception> {
        crate::region::check(&self.fom, region)?;
        let available = self.fom.object_class_named(&self.name)?.dimensions();
        for (name, _) in region {
            if !available.contains(&self.fom.dimension_named(name)?.handle()) {
                let (class, remedy) = (&self.name, "give it to the class in a FOM module");
                return Err(exception!(InvalidRegionContext, "{class} lacks the dimension {name}; {remedy}"));
            }
        }
        Ok(())
    }
}

impl<P: FieldHandle> std::fmt::Debug for Class<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Class").field(&self.name).finish()
    }
}

/// A cache of the classes that have been used. It is cleared when the FOM changes.
#[derive(Default)]
pub(crate) struct Classes<P: FieldHandle> {
    pub by_handle: HashMap<P::Class, Arc<Class<P>>>,
    /// By each spelling of the name that a caller has used.
    pub by_name: HashMap<Box<str>, Arc<Class<P>>>,
    /// The path that each spelling stood for under earlier FOMs. A later module may give a last name to another class.
    pub earlier: HashMap<Box<str>, Box<str>>,
}

impl<P: FieldHandle> Classes<P> {
    /// The class with this path, which must be in the cache.
    pub fn at(&self, path: &str) -> &Arc<Class<P>> {
        let mut candidates = self.by_name.get(path).into_iter().chain(self.by_handle.values());
        candidates.find(|class| class.name() == path).expect("the class has been looked up")
    }

    pub fn clear(&mut self) {
        self.by_handle.clear();
        self.earlier.extend(self.by_name.drain().map(|(name, class)| (name, class.name().into())));
    }
}
