//! The two class trees. Object classes and interaction classes share one generic structure: `C` is the handle of a
//! class, and `M` that of a class member, which is an attribute or a parameter.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use wshla_api::{
    AttributeHandle, DimensionHandle, Edition, InteractionClassHandle, ObjectClassHandle, OrderType, ParameterHandle,
    TransportationTypeHandle,
};

use crate::suggest::did_you_mean_path;
use crate::table::{Numbered, Table};
use crate::tables::{Editions, Stated};
use crate::tree::{Name, Source};

pub type ObjectClass = Class<ObjectClassHandle, AttributeHandle>;
pub type InteractionClass = Class<InteractionClassHandle, ParameterHandle>;
pub type Attribute = ClassMember<ObjectClassHandle, AttributeHandle>;
pub type Parameter = ClassMember<InteractionClassHandle, ParameterHandle>;

pub(crate) const PRIVILEGE: &str = "HLAprivilegeToDeleteObject";

/// An [`ObjectClass`] or an [`InteractionClass`].
#[derive(Clone, Debug)]
pub struct Class<C, M> {
    pub(crate) handle: C,
    pub(crate) full_name: Name,
    pub(crate) parent: Option<C>,
    pub(crate) children: Vec<C>,
    /// Includes inherited members. New ones are only ever appended, so a member keeps its position (its slot).
    pub(crate) members: Vec<M>,
    pub(crate) member_names: HashMap<Name, M>,
    /// Its dimensions are those declared on this class or an ancestor.
    pub(crate) delivery: Delivery,
    /// The dimensions in `delivery`, and those of every attribute.
    pub(crate) available_dimensions: Vec<DimensionHandle>,
    pub(crate) directed: Vec<InteractionClassHandle>,
    pub(crate) editions: Editions,
    /// The first full definition, or else the first scaffolding one, which has a name and nothing else.
    pub(crate) source: Source,
    pub(crate) is_scaffolding: bool,
    /// The first definition with members in a 2010 module, and their names. Other 2010 modules should match it.
    pub(crate) definition_2010: Option<(Source, Arc<BTreeSet<Name>>)>,
}

/// An [`Attribute`] or a [`Parameter`].
#[derive(Clone, Debug)]
pub struct ClassMember<C, M> {
    pub(crate) handle: M,
    pub(crate) name: Name,
    pub(crate) class: C,
    /// Indexed by edition.
    pub(crate) data_types: [Option<Name>; 2],
    pub(crate) delivery: Delivery,
    pub(crate) editions: Editions,
    pub(crate) source: Source,
}

/// The order, transportation and dimensions of an attribute or a class.
#[derive(Clone, Debug, Default)]
pub(crate) struct Delivery {
    pub order: Stated<OrderType>,
    pub transportation: Stated<TransportationTypeHandle>,
    /// Sorted.
    pub dimensions: Vec<DimensionHandle>,
}

impl Delivery {
    #[inline]
    pub fn order(&self) -> OrderType {
        self.order.get().unwrap_or(OrderType::Receive)
    }

    #[inline]
    pub fn transportation(&self) -> TransportationTypeHandle {
        self.transportation.get().unwrap_or(TransportationTypeHandle::RELIABLE)
    }
}

impl<C: Numbered, M: Numbered> Class<C, M> {
    #[inline]
    pub fn handle(&self) -> C {
        self.handle
    }

    /// The last part of its name, such as `Aircraft`.
    pub fn name(&self) -> &str {
        self.full_name.rsplit('.').next().unwrap_or_default()
    }

    /// Its dotted name from the root, root included.
    pub fn full_name(&self) -> &str {
        &self.full_name
    }

    /// Its dotted name without the root, unless it is the root.
    pub fn path(&self) -> &str {
        self.full_name.split_once('.').map_or(&self.full_name, |(_, path)| path)
    }

    #[inline]
    pub fn parent(&self) -> Option<C> {
        self.parent
    }

    pub fn children(&self) -> &[C] {
        &self.children
    }

    /// The dimensions that are available to the class or to any of its attributes, inherited ones too. Sorted.
    pub fn dimensions(&self) -> &[DimensionHandle] {
        &self.available_dimensions
    }

    /// Whether it is `HLAmanager` or one of its subclasses.
    pub fn is_mom(&self) -> bool {
        self.path().split('.').next() == Some("HLAmanager")
    }

    pub fn in_edition(&self, edition: Edition) -> bool {
        self.editions.has(edition)
    }

    /// The FOM's description of the class.
    pub fn semantics(&self) -> Option<&str> {
        self.source.node().given("semantics")
    }

    /// The position of an attribute or a parameter among those of the class, which no later module changes.
    #[inline]
    pub fn slot(&self, member: M) -> Option<usize> {
        self.members.binary_search_by_key(&member.index(), |own| own.index()).ok()
    }

    fn find_member(&self, name: &str) -> wshla_api::Result<M> {
        let privilege = || self.member_names.get(PRIVILEGE).filter(|_| is_privilege(name));
        // OpenRTI lets the name follow that of the class, or of a superclass.
        let qualified = || {
            let (class, name) = name.rsplit_once('.')?;
            let starts =
                |own: &str| own.strip_prefix(class).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
            self.member_names.get(name).filter(|_| starts(self.full_name()) || starts(self.path()))
        };
        self.member_names.get(name).or_else(privilege).or_else(qualified).copied().ok_or_else(|| {
            let mut names: Vec<_> = self.member_names.keys().map(|name| &**name).collect();
            names.sort_unstable();
            name_not_found(format!("{} has no {} {name:?}{}", self.name(), M::NOUN, did_you_mean_path(name, names)))
        })
    }
}

impl ObjectClass {
    /// All its attributes, inherited ones too, each at its slot. They are sorted by handle.
    #[inline]
    pub fn attributes(&self) -> &[AttributeHandle] {
        &self.members
    }

    /// The handle of an attribute, or NameNotFound.
    pub fn attribute_named(&self, name: &str) -> wshla_api::Result<AttributeHandle> {
        self.find_member(name)
    }

    /// The interactions that can be directed at its instances, inherited ones too. Sorted.
    pub fn directed_interactions(&self) -> &[InteractionClassHandle] {
        &self.directed
    }
}

impl InteractionClass {
    /// All its parameters, inherited ones too. They are sorted by handle.
    #[inline]
    pub fn parameters(&self) -> &[ParameterHandle] {
        &self.members
    }

    #[inline]
    pub fn has_parameter(&self, parameter: ParameterHandle) -> bool {
        self.slot(parameter).is_some()
    }

    /// The handle of a parameter, or NameNotFound.
    pub fn parameter_named(&self, name: &str) -> wshla_api::Result<ParameterHandle> {
        self.find_member(name)
    }

    #[inline]
    pub fn order(&self) -> OrderType {
        self.delivery.order()
    }

    #[inline]
    pub fn transportation(&self) -> TransportationTypeHandle {
        self.delivery.transportation()
    }
}

impl<C: Numbered, M: Numbered> ClassMember<C, M> {
    pub fn handle(&self) -> M {
        self.handle
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The class that declares it.
    pub fn class(&self) -> C {
        self.class
    }

    /// The name of its data type, as a federate of this edition sees it. Only the MOM differs between editions.
    pub fn data_type(&self, edition: Edition) -> Option<&str> {
        self.data_types[edition as usize].as_deref().or(self.data_types[1 - edition as usize].as_deref())
    }

    pub fn in_edition(&self, edition: Edition) -> bool {
        self.editions.has(edition)
    }

    /// Whether the standard MIM defines it.
    pub fn is_predefined(&self) -> bool {
        self.source.module.is_built_in()
    }

    /// The FOM's description of it.
    pub fn semantics(&self) -> Option<&str> {
        self.source.node().given("semantics")
    }
}

impl Attribute {
    #[inline]
    pub fn order(&self) -> OrderType {
        self.delivery.order()
    }

    #[inline]
    pub fn transportation(&self) -> TransportationTypeHandle {
        self.delivery.transportation()
    }
}

pub(crate) fn name_not_found(message: String) -> wshla_api::Exception {
    wshla_api::Exception::new(wshla_api::ExceptionKind::NameNotFound, message)
}

/// The message for a last name that `count` classes share.
pub(crate) fn ambiguous<'a>(name: &str, count: usize, candidates: impl Iterator<Item = &'a str>) -> String {
    const LISTED: usize = 20;
    let listed: Vec<_> = candidates.take(LISTED).map(|candidate| format!("{candidate:?}")).collect();
    let more = if count > LISTED { ", ..." } else { "" };
    format!("{count} classes are named {name:?}; give one of {}{more}", listed.join(", "))
}

/// Ignores case and the prefix `HLA`, which HLA 1.3 and the tools of its time leave out.
fn is_same_name(a: &str, b: &str) -> bool {
    a.strip_prefix("HLA").unwrap_or(a).eq_ignore_ascii_case(b.strip_prefix("HLA").unwrap_or(b))
}

pub(crate) fn is_privilege(name: &str) -> bool {
    ["privilegeToDeleteObject", "privilegeToDelete"].iter().any(|known| is_same_name(name, known))
}

/// One class tree.
#[derive(Clone)]
pub(crate) struct Hierarchy<C, M> {
    pub root: &'static str,
    /// Keyed by [`Class::path`].
    pub classes: Table<Class<C, M>>,
    pub by_last_name: HashMap<Name, Vec<C>>,
    pub members: Vec<ClassMember<C, M>>,
    /// The running total that [`limits::INHERITED`](crate::limits::INHERITED) bounds.
    pub inherited: usize,
}

impl<C: Numbered, M: Numbered> Hierarchy<C, M> {
    pub fn new(root: &'static str) -> Self {
        Self { root, classes: Table::default(), by_last_name: HashMap::default(), members: Vec::new(), inherited: 0 }
    }

    pub fn is_root(&self, name: &str) -> bool {
        is_same_name(name, self.root)
    }

    /// The class that a dotted name gives the whole path of, with or without the root.
    pub fn at_path(&self, mut name: &str) -> Option<&Class<C, M>> {
        while let Some((_, path)) = name.split_once('.').filter(|(first, _)| self.is_root(first)) {
            name = path;
        }
        self.classes.named(if self.is_root(name) { self.root } else { name })
    }

    /// The class at this path, or else every class whose last name this is.
    pub fn candidates(&self, name: &str) -> impl ExactSizeIterator<Item = &Class<C, M>> {
        let by_last_name = || self.by_last_name.get(name).map_or(&[][..], Vec::as_slice);
        let handles = self.at_path(name).map_or_else(by_last_name, |class| std::slice::from_ref(&class.handle));
        handles.iter().map(|class| &self.classes.rows[class.index()])
    }

    pub fn find(&self, name: &str) -> Result<&Class<C, M>, String> {
        let mut candidates = self.candidates(name);
        match candidates.len() {
            0 => {
                let path = name.split_once('.').filter(|(first, _)| self.is_root(first)).map_or(name, |(_, path)| path);
                self.classes.find(C::NOUN, path)
            }
            1 => Ok(candidates.next().expect("there is one")),
            count => Err(ambiguous(name, count, candidates.map(Class::path))),
        }
    }

    /// The members that a class has in this edition, inherited ones too.
    pub fn members_of(&self, class: &Class<C, M>, edition: Edition) -> impl Iterator<Item = &ClassMember<C, M>> {
        let members = class.members.iter().map(|member| &self.members[member.index()]);
        members.filter(move |member| member.in_edition(edition))
    }

    /// The class, its parent, and so on to the root.
    pub fn lineage(&self, class: C) -> impl Iterator<Item = &Class<C, M>> {
        let get = |class: C| self.classes.rows.get(class.index());
        std::iter::successors(get(class), move |class| get(class.parent?))
    }

    /// How many classes and members there are, leaving out the root, the privilege and the MOM.
    pub fn counts(&self) -> (usize, usize) {
        let own =
            |member: &&ClassMember<C, M>| !member.is_predefined() && !self.classes.rows[member.class.index()].is_mom();
        (self.classes.rows[1..].iter().filter(|class| !class.is_mom()).count(), self.members.iter().filter(own).count())
    }
}
