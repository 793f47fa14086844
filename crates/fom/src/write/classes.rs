//! The two class trees. 2010 gives dimensions to attributes, and 2025 to classes.

use wshla_api::{DimensionHandle, Edition, Enumeration};

use super::Writer;
use crate::class::{Class, ClassMember, Delivery, Hierarchy};
use crate::merge::extend_sorted;
use crate::table::Numbered;
use crate::tree::Node;
use crate::{Attribute, InteractionClass, ObjectClass};

impl<'a> Writer<'a> {
    pub(super) fn classes(&mut self) {
        self.table("objects", |this| this.object_class(&this.fom.object_classes()[0]));
        self.table("interactions", |this| this.interaction_class(&this.fom.interaction_classes()[0]));
    }

    fn object_class(&mut self, class: &'a ObjectClass) {
        let (fom, source) = (self.fom, class.source.node());
        let parent = class.parent.and_then(|parent| fom.object_class(parent));
        self.row("objectClass", source, |this| {
            this.name_and_sharing(class.name(), source);
            for directed in not_inherited(&class.directed, parent.map(|parent| &*parent.directed)) {
                let name = &*fom.interaction_classes()[directed.index()].full_name;
                match this.edition {
                    Edition::Evolved => this.out.other_edition_element("directedInteraction", [("name", name)]),
                    Edition::Hla4 => this.table("directedInteraction", |this| this.out.leaf("name", name)),
                }
            }
            let declared = not_inherited(&class.delivery.dimensions, parent.map(|parent| &*parent.delivery.dimensions));
            match this.edition {
                Edition::Evolved if declared.is_empty() => {}
                Edition::Evolved => {
                    let names = this.dimension_names(&declared);
                    this.out.other_edition_element("dimensions", names.into_iter().map(|name| ("dimension", name)));
                }
                Edition::Hla4 => this.dimension_list(&not_inherited(class.dimensions(), parent.map(Class::dimensions))),
            }
            this.prose("semantics", source);
            for attribute in own_members(&fom.objects, class, this.edition) {
                this.row("attribute", attribute.source.node(), |this| this.attribute(class, attribute));
            }
            children(&fom.objects, class, this.edition).for_each(|child| this.object_class(child));
        });
    }

    fn attribute(&mut self, class: &ObjectClass, attribute: &'a Attribute) {
        let source = attribute.source.node();
        self.out.leaf("name", attribute.name());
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

    fn interaction_class(&mut self, class: &'a InteractionClass) {
        let (fom, source) = (self.fom, class.source.node());
        self.row("interactionClass", source, |this| {
            this.name_and_sharing(class.name(), source);
            this.dimension_list(class.dimensions());
            this.delivery(&class.delivery);
            this.prose("semantics", source);
            for parameter in own_members(&fom.interactions, class, this.edition) {
                this.row("parameter", parameter.source.node(), |this| {
                    this.out.leaf("name", parameter.name());
                    this.type_name("dataType", parameter.data_type(this.edition));
                    this.prose("semantics", parameter.source.node());
                });
            }
            children(&fom.interactions, class, this.edition).for_each(|child| this.interaction_class(child));
        });
    }

    fn name_and_sharing(&mut self, name: &str, source: Node<'a>) {
        self.out.leaf("name", name);
        self.one_of("sharing", source, SHARING);
    }

    fn delivery(&mut self, delivery: &Delivery) {
        self.out.leaf("transportation", self.fom.transportations()[delivery.transportation().index()].name());
        self.out.leaf("order", delivery.order().name());
    }

    fn dimension_names(&mut self, dimensions: &[DimensionHandle]) -> Vec<&'a str> {
        self.used_dimensions.extend(dimensions);
        dimensions.iter().map(|dimension| self.fom.dimensions()[dimension.index()].name()).collect()
    }

    fn dimension_list(&mut self, dimensions: &[DimensionHandle]) {
        let names = self.dimension_names(dimensions);
        if !names.is_empty() {
            self.table("dimensions", |this| names.into_iter().for_each(|name| this.out.leaf("dimension", name)));
        }
    }
}

const SHARING: &[&str] = &["Publish", "Subscribe", "PublishSubscribe", "Neither"];

/// The items of a class that its parent lacks. Both lists are sorted.
fn not_inherited<T: Copy + Ord>(all: &[T], inherited: Option<&[T]>) -> Vec<T> {
    all.iter()
        .copied()
        .filter(|item| inherited.is_none_or(|inherited| inherited.binary_search(item).is_err()))
        .collect()
}

fn own_members<'a, C: Numbered, M: Numbered>(
    tree: &'a Hierarchy<C, M>,
    class: &'a Class<C, M>,
    edition: Edition,
) -> impl Iterator<Item = &'a ClassMember<C, M>> {
    let members = class.members.iter().map(|member| &tree.members[member.index()]);
    members.filter(move |member| member.class == class.handle && member.in_edition(edition))
}

/// A class that only the other edition's MIM has is left out, unless a user's module added to it.
fn children<'a, C: Numbered, M: Numbered>(
    tree: &'a Hierarchy<C, M>,
    class: &'a Class<C, M>,
    edition: Edition,
) -> impl Iterator<Item = &'a Class<C, M>> {
    fn is_needed<C: Numbered, M: Numbered>(tree: &Hierarchy<C, M>, class: &Class<C, M>, edition: Edition) -> bool {
        class.in_edition(edition)
            || own_members(tree, class, edition).next().is_some()
            || children(tree, class, edition).next().is_some()
    }
    let all = class.children.iter().map(|child| &tree.classes.rows[child.index()]);
    all.filter(move |child| is_needed(tree, child, edition))
}
