//! The two class trees. 2010 gives dimensions to attributes, and 2025 to classes.

use wshla_api::{DimensionHandle, Edition, Enumeration};

use super::Writer;
use crate::class::{Class, ClassMember, Delivery, Hierarchy};
use crate::merge::extend_sorted;
use crate::table::Numbered;
use crate::{Attribute, InteractionClass, ObjectClass};

impl<'a> Writer<'a> {
    pub(super) fn object_class(&mut self, class: &'a ObjectClass) {
        let (fom, source) = (self.fom, class.source.node());
        let parent = class.parent.and_then(|parent| fom.object_class(parent));
        self.row("objectClass", source, |this| {
            this.leaf("name", class.name());
            this.one_of("sharing", source, SHARING);
            for directed in not_inherited(&class.directed, parent.map(|parent| &*parent.directed)) {
                let name = &*fom.interaction_classes()[directed.index()].full_name;
                match this.edition {
                    Edition::Evolved => this.other_edition_element("directedInteraction", &[("name", name)]),
                    Edition::Hla4 => this.table("directedInteraction", |this| this.leaf("name", name)),
                }
            }
            let declared = not_inherited(&class.delivery.dimensions, parent.map(|parent| &*parent.delivery.dimensions));
            match this.edition {
                Edition::Evolved if declared.is_empty() => {}
                Edition::Evolved => {
                    let names = this.dimension_names(&declared).into_iter().map(|name| ("dimension", name));
                    this.other_edition_element("dimensions", &names.collect::<Vec<_>>());
                }
                Edition::Hla4 => this.dimension_list(&not_inherited(class.dimensions(), parent.map(Class::dimensions))),
            }
            this.prose("semantics", source);
            for attribute in fom.objects.own_members(class, this.edition) {
                this.row("attribute", attribute.source.node(), |this| this.attribute(class, attribute));
            }
            fom.objects.needed_children(class, this.edition).for_each(|child| this.object_class(child));
        });
    }

    fn attribute(&mut self, class: &ObjectClass, attribute: &'a Attribute) {
        let source = attribute.source.node();
        self.leaf("name", attribute.name());
        self.type_name("dataType", attribute.data_type(self.edition));
        self.one_of("updateType", source, &["Static", "Periodic", "Conditional", "NA"]);
        self.prose("updateCondition", source);
        self.one_of("valueRequired", source, self.pick(&[], &["true", "false"]));
        self.one_of("ownership", source, &["Divest", "Acquire", "DivestAcquire", "NoTransfer"]);
        self.one_of("sharing", source, SHARING);
        if self.edition == Edition::Evolved {
            let mut dimensions = attribute.delivery.dimensions.clone();
            extend_sorted(&mut dimensions, &class.delivery.dimensions);
            self.dimension_list(&dimensions);
        }
        self.delivery(&attribute.delivery);
        self.prose("semantics", source);
    }

    pub(super) fn interaction_class(&mut self, class: &'a InteractionClass) {
        let (fom, source) = (self.fom, class.source.node());
        self.row("interactionClass", source, |this| {
            this.leaf("name", class.name());
            this.one_of("sharing", source, SHARING);
            this.dimension_list(class.dimensions());
            this.delivery(&class.delivery);
            this.prose("semantics", source);
            for parameter in fom.interactions.own_members(class, this.edition) {
                this.row("parameter", parameter.source.node(), |this| {
                    this.leaf("name", parameter.name());
                    this.type_name("dataType", parameter.data_type(this.edition));
                    this.prose("semantics", parameter.source.node());
                });
            }
            fom.interactions.needed_children(class, this.edition).for_each(|child| this.interaction_class(child));
        });
    }

    fn delivery(&mut self, delivery: &Delivery) {
        self.leaf("transportation", self.fom.transportations()[delivery.transportation().index()].name());
        self.leaf("order", delivery.order().name());
    }

    fn dimension_names(&mut self, dimensions: &[DimensionHandle]) -> Vec<&'a str> {
        self.used_dimensions.extend(dimensions);
        dimensions.iter().map(|dimension| self.fom.dimensions()[dimension.index()].name()).collect()
    }

    fn dimension_list(&mut self, dimensions: &[DimensionHandle]) {
        let names = self.dimension_names(dimensions);
        if !names.is_empty() {
            self.table("dimensions", |this| names.into_iter().for_each(|name| this.leaf("dimension", name)));
        }
    }
}

const SHARING: &[&str] = &["Publish", "Subscribe", "PublishSubscribe", "Neither"];

/// The items of a class that its parent lacks. Both lists are sorted.
fn not_inherited<T: Copy + Ord>(all: &[T], inherited: Option<&[T]>) -> Vec<T> {
    let inherited = inherited.unwrap_or_default();
    all.iter().copied().filter(|item| inherited.binary_search(item).is_err()).collect()
}

impl<C: Numbered, M: Numbered> Hierarchy<C, M> {
    fn own_members(&self, class: &Class<C, M>, edition: Edition) -> impl Iterator<Item = &ClassMember<C, M>> {
        self.members_of(class, edition).filter(|member| member.class == class.handle)
    }

    fn needed_children(&self, class: &Class<C, M>, edition: Edition) -> impl Iterator<Item = &Class<C, M>> {
        let children = class.children.iter().map(|child| &self.classes.rows[child.index()]);
        children.filter(move |child| self.is_needed(child, edition))
    }

    /// A class that only the other edition's MIM has is left out, unless a user's module added to it.
    fn is_needed(&self, class: &Class<C, M>, edition: Edition) -> bool {
        class.in_edition(edition)
            || self.own_members(class, edition).next().is_some()
            || self.needed_children(class, edition).next().is_some()
    }
}
