//! A class of the FOM, together with the handles that the RTI has given to it and to its members.

use std::sync::Arc;

use foldhash::HashMap;
use wshla_client::generic::{CallMode, Core, Wait};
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
    /// Inherited ones too, in the FOM's order.
    members: Vec<Entry<P>>,
    by_name: HashMap<Box<str>, usize>,
    by_handle: HashMap<P, usize>,
}

struct Entry<P> {
    name: Box<str>,
    handle: P,
    /// The handle in this federate's own copy of the FOM, which need not be the RTI's.
    in_fom: P,
}

/// An attribute or a parameter of a [`Class`].
#[derive(Clone, Copy)]
pub struct Field<'a, P: FieldHandle> {
    pub name: &'a str,
    pub handle: P,
    in_fom: P,
    fom: &'a Fom,
}

impl<'a, P: FieldHandle> Field<'a, P> {
    pub fn codec(&self) -> Codec<'a> {
        self.in_fom.codec(self.fom).expect("the FOM issued the handle")
    }
}

/// The handle of an attribute or of a parameter: what differs between the two trees of classes.
pub trait FieldHandle: Handle + Returned<Value = Self> + Send + Sync + 'static {
    type Class: Handle + Returned<Value = Self::Class> + Send + Sync;

    #[doc(hidden)]
    fn describe<'a>(fom: &'a Fom, class: &str) -> Result<Description<'a, Self>, Exception>;
    #[doc(hidden)]
    fn find(fom: &Fom, class: &str, name: &str) -> Result<Self, Exception>;
    #[doc(hidden)]
    fn codec(self, fom: &Fom) -> Option<Codec<'_>>;
    #[doc(hidden)]
    fn ask_for_class(name: String) -> Call;
    #[doc(hidden)]
    fn ask_for_member(class: Self::Class, name: String) -> Call;
}

pub struct Description<'a, P> {
    path: &'a str,
    full_name: &'a str,
    members: Vec<(&'a str, P)>,
}

macro_rules! field_handles {
    ($($part:ident of $class:ident: $class_named:ident, $members:ident, $member:ident, $member_named:ident, $codec:ident,
        $get_class:ident, $get_member:ident;)*) => {$(
        impl FieldHandle for $part {
            type Class = $class;

            fn describe<'a>(fom: &'a Fom, class: &str) -> Result<Description<'a, Self>, Exception> {
                let class = fom.$class_named(class)?;
                let members = class.$members().iter().filter_map(|handle| fom.$member(*handle));
                let members = members.filter(|member| !member.is_predefined() || member.in_edition(Edition::Hla4));
                let members = members.map(|member| (member.name(), member.handle())).collect();
                Ok(Description { path: class.path(), full_name: class.full_name(), members })
            }

            fn find(fom: &Fom, class: &str, name: &str) -> Result<Self, Exception> {
                fom.$class_named(class)?.$member_named(name)
            }

            #[inline]
            fn codec(self, fom: &Fom) -> Option<Codec<'_>> {
                fom.$codec(self, Edition::Hla4)
            }

            fn ask_for_class(name: String) -> Call {
                Call::$get_class { name }
            }

            fn ask_for_member(class: $class, name: String) -> Call {
                Call::$get_member { class, name }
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
    /// Asks the RTI for the handles, in two round trips.
    pub(crate) async fn load(rti: &Core<impl Wait>, fom: Arc<Fom>, name: &str) -> Result<Self> {
        let Description { path, full_name, members: described } = P::describe(&fom, name)?;
        let handle =
            rti.wait(rti.call::<P::Class>(&mut P::ask_for_class(full_name.into()), CallMode::Checked).await?).await?;
        let mut asked = Vec::new();
        for (name, _) in &described {
            asked.push(rti.call::<P>(&mut P::ask_for_member(handle, (*name).into()), CallMode::Pipelined).await?);
        }
        // Each is waited for, so that no failure is left over for a later call to report.
        let mut members = Vec::new();
        for ((name, in_fom), asked) in described.into_iter().zip(asked) {
            members.push(rti.wait(asked).await.map(|handle| Entry { name: name.into(), handle, in_fom }));
        }
        let members = members.into_iter().collect::<Result<Vec<_>>>()?;
        let by_name = members.iter().map(|member| member.name.clone()).zip(0..).collect();
        let by_handle = members.iter().map(|member| member.handle).zip(0..).collect();
        Ok(Self { handle, name: path.into(), members, by_name, by_handle, fom })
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
        let Entry { name, handle, in_fom } = &self.members[index];
        Field { name, handle: *handle, in_fom: *in_fom, fom: &self.fom }
    }

    /// Its attributes or parameters, inherited ones too.
    pub fn fields(&self) -> impl Iterator<Item = Field<'_, P>> {
        (0..self.members.len()).map(|index| self.at(index))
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

    /// The handles of these members, or of all if there are no names.
    pub fn handles(&self, names: &[impl AsRef<str>]) -> Result<Vec<P>, Exception> {
        match names {
            [] => Ok(self.members.iter().map(|member| member.handle).collect()),
            _ => names.iter().map(|name| Ok(self.field(name.as_ref())?.handle)).collect(),
        }
    }
}

impl ObjectClass {
    pub(crate) fn privilege(&self) -> AttributeHandle {
        self.members[0].handle
    }

    /// Leaves out the privilege to delete, which has no value to give.
    pub(crate) fn with_values(&self, mut attributes: Vec<AttributeHandle>) -> Vec<AttributeHandle> {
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

/// The classes that have been used, as one version of the FOM has them.
#[derive(Default)]
pub(crate) struct Classes<P: FieldHandle> {
    pub by_handle: HashMap<P::Class, Arc<Class<P>>>,
    /// By every spelling that has been given.
    pub by_name: HashMap<Box<str>, Arc<Class<P>>>,
}
