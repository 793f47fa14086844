//! Object and interaction classes, which merge by their full path.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use wshla_api::{DimensionHandle, Edition, Enumeration, InteractionClassHandle, OrderType, TransportationTypeHandle};

use super::{extend_sorted, keyword, same_word};
use crate::class::{Class, ClassMember, Delivery, Hierarchy, PRIVILEGE, is_privilege};
use crate::read::Format;
use crate::table::{Numbered, Table};
use crate::tree::{Name, Node, Source, is_na};
use crate::{DataType, Dimension, Error, Fom, InteractionClass, Module, Transportation, Warning, limits};

impl Fom {
    pub(super) fn merge_classes(&mut self, modules: &[Module]) -> Result<(), Error> {
        let Self { objects, interactions, dimensions, transportations, data_types, warnings, .. } = self;
        let mut tables =
            Tables { dimensions, transportations, data_types, interactions: None, short_names: HashMap::default() };
        Merger { tree: interactions, tables: &tables, warnings, class_tag: "interactionClass" }
            .section(modules, "interactions")?;
        tables.interactions = Some(interactions);
        for class in &interactions.classes.rows {
            tables.short_names.entry(class.name()).or_default().push(class);
        }
        Merger { tree: objects, tables: &tables, warnings, class_tag: "objectClass" }.section(modules, "objects")
    }
}

/// The tables that classes refer to.
struct Tables<'a> {
    dimensions: &'a Table<Dimension>,
    transportations: &'a Table<Transportation>,
    data_types: &'a Table<[Option<Arc<DataType>>; 2]>,
    interactions: Option<&'a Hierarchy<InteractionClassHandle, wshla_api::ParameterHandle>>,
    /// The interaction classes by the last part of their names.
    short_names: HashMap<&'a str, Vec<&'a InteractionClass>>,
}

impl Tables<'_> {
    /// Since 2010 each dimension is an element. Older formats list them all in one string.
    fn dimensions(&self, node: Node<'_>) -> Result<Vec<DimensionHandle>, Error> {
        let in_text =
            node.all("dimensions").flat_map(|list| list.text().split(|c: char| c == ',' || c.is_whitespace()));
        let names = in_text.chain(node.rows("dimensions", "dimension").map(Node::text));
        let mut handles = Vec::new();
        for name in names.filter(|name| !name.is_empty() && !is_na(name)) {
            handles.push(self.dimensions.find("dimension", name).map_err(|why| node.invalid(why))?.handle);
        }
        handles.sort();
        handles.dedup();
        Ok(handles)
    }

    fn transportation(&self, node: Node<'_>, name: &str) -> Result<TransportationTypeHandle, Error> {
        let is = |bare| same_word(name.strip_prefix("HLA").unwrap_or(name), bare);
        match self.transportations.named(name) {
            Some(transportation) => Ok(transportation.handle),
            None if is("reliable") => Ok(TransportationTypeHandle::RELIABLE),
            None if is("bestEffort") => Ok(TransportationTypeHandle::BEST_EFFORT),
            None => {
                self.transportations.find("transportation", name).map(|t| t.handle).map_err(|why| node.invalid(why))
            }
        }
    }

    /// A directed interaction is named by its path, or by its last name if no other class has it.
    fn directed(&self, node: Node<'_>) -> Result<Vec<InteractionClassHandle>, Error> {
        let Some(interactions) = self.interactions else { return Ok(Vec::new()) };
        let find = |row: Node<'_>| {
            let name = row.name()?;
            let is_path = interactions.classes.position(name).is_some();
            match self.short_names.get(name).filter(|_| !is_path).map(Vec::as_slice) {
                Some([class]) => Ok(class.handle),
                Some([a, b, ..]) => Err(row.invalid(format!("{name} may be {} or {}", a.path(), b.path()))),
                _ => interactions.find(name).map(InteractionClass::handle).map_err(|why| row.invalid(why)),
            }
        };
        node.all("directedInteraction").map(find).collect()
    }

    fn order_and_transportation(&self, delivery: &mut Delivery, node: Node<'_>) -> Result<(), Error> {
        let orders = [("Receive", OrderType::Receive), ("TimeStamp", OrderType::Timestamp)];
        let order = keyword(node, node.given("order"), "order", &orders)?;
        delivery.order.set_or_check(order, node, |order| format!("has the order {}", order.name()))?;
        let transportation = node.given("transportation").map(|name| self.transportation(node, name)).transpose()?;
        delivery.transportation.set_or_check(transportation, node, |transportation| {
            format!("has the transportation {}", self.transportations.rows[transportation.index()].name)
        })
    }

    /// Warns if a module repeats a part of the MIM with another order or transportation. The standard MIM's are kept.
    fn compare_with_standard(&self, standard: &Delivery, node: Node<'_>) -> Result<Option<Warning>, Error> {
        let mut copy = Delivery::default();
        self.order_and_transportation(&mut copy, node)?;
        let differs = copy.order.get().is_some_and(|order| order != standard.order())
            || copy.transportation.get().is_some_and(|transportation| transportation != standard.transportation());
        let name = node.name()?;
        Ok(differs.then(|| node.warning(format!("{name} keeps the order and transportation of the standard MIM"))))
    }
}

struct Merger<'a, C, M> {
    tree: &'a mut Hierarchy<C, M>,
    tables: &'a Tables<'a>,
    warnings: &'a mut Vec<Warning>,
    class_tag: &'static str,
}

impl<C: Numbered, M: Numbered> Merger<'_, C, M> {
    fn section(&mut self, modules: &[Module], section: &str) -> Result<(), Error> {
        for node in modules.iter().flat_map(|module| module.root().rows(section, self.class_tag)) {
            let name = node.name()?;
            if self.tree.is_root(name) {
                self.class(node, None)?;
            } else {
                self.warnings
                    .push(node.warning(format!("{name} lies outside {}, and is put below it", self.tree.root)));
                self.class(node, Some(0))?;
            }
        }
        Ok(())
    }

    fn class(&mut self, node: Node<'_>, parent: Option<usize>) -> Result<(), Error> {
        let name = node.name()?;
        let is_old_mom = ["Manager", "HLAmanager"].iter().any(|manager| manager.eq_ignore_ascii_case(name));
        if is_old_mom && parent == Some(0) && node.module.format() == Format::Before2010 {
            self.warnings.push(node.warning(format!("the standard MIM takes the place of this older {name} tree")));
            return Ok(());
        }
        let index = self.find_or_create(node, name, parent)?;
        self.properties(node, index)?;
        self.check_repetition(node, index)?;
        node.all(M::NOUN).try_for_each(|member| self.member(member, index))?;
        node.all(self.class_tag).try_for_each(|child| self.class(child, Some(index)))
    }

    /// Returns the index of the class. A new one starts with everything that it inherits.
    fn find_or_create(&mut self, node: Node<'_>, name: &str, parent: Option<usize>) -> Result<usize, Error> {
        if name.contains('.') {
            return Err(node.invalid(format!("the class name {name:?} holds a dot, which separates classes in a path")));
        }
        if parent == Some(0) && self.tree.is_root(name) {
            return Err(node.invalid(format!("{name} is the root, and cannot lie below itself")));
        }
        let classes = &mut self.tree.classes;
        let superclass = parent.map(|parent| &classes.rows[parent]);
        let full_name = superclass.map_or(self.tree.root.into(), |it| format!("{}.{name}", it.full_name));
        let path = full_name.split_once('.').map_or(&*full_name, |(_, path)| path);
        if let Some(index) = classes.position(path) {
            return Ok(index);
        }
        if classes.rows.len() >= limits::CLASSES {
            return Err(node.invalid(format!("the model has more than {} of {}", limits::CLASSES, self.class_tag)));
        }
        let handle = C::at(classes.rows.len());
        let dimensions = superclass.map(|it| it.delivery.dimensions.clone()).unwrap_or_default();
        let class = Class {
            handle,
            full_name: full_name.as_str().into(),
            parent: parent.map(C::at),
            children: Vec::new(),
            members: superclass.map(|it| it.members.clone()).unwrap_or_default(),
            member_names: superclass.map_or_else(HashMap::default, |it| it.member_names.clone()),
            delivery: Delivery { dimensions, ..Delivery::default() },
            available_dimensions: superclass.map(|it| it.available_dimensions.clone()).unwrap_or_default(),
            directed: superclass.map(|it| it.directed.clone()).unwrap_or_default(),
            editions: Default::default(),
            source: node.source(),
            is_scaffolding: !node.module.is_built_in(),
            definition_2010: None,
        };
        let inherited = class.members.len() + class.available_dimensions.len() + class.directed.len();
        let index = classes.ensure(path, |_, _| class);
        if let Some(parent) = parent {
            classes.rows[parent].children.push(handle);
        }
        self.count_inherited(inherited, node).map(|()| index)
    }

    fn count_inherited(&mut self, inherited: usize, node: Node<'_>) -> Result<(), Error> {
        self.tree.inherited += inherited;
        if self.tree.inherited > limits::INHERITED {
            return Err(node.invalid(format!("the classes have more than {} members between them", limits::INHERITED)));
        }
        Ok(())
    }

    /// Applies `change` to a class and its subclasses. `change` returns the number of entries that it added.
    fn update_subtree(
        &mut self,
        index: usize,
        node: Node<'_>,
        mut change: impl FnMut(&mut Class<C, M>) -> usize,
    ) -> Result<(), Error> {
        let mut pending = vec![index];
        while let Some(index) = pending.pop() {
            let class = &mut self.tree.classes.rows[index];
            // Subclasses have every entry of their parent, so if this class gained none, they would gain none either.
            let added = change(class);
            pending.extend(class.children.iter().filter(|_| added > 0).map(|child| child.index()));
            self.count_inherited(added, node)?;
        }
        Ok(())
    }

    fn properties(&mut self, node: Node<'_>, index: usize) -> Result<(), Error> {
        let class = &mut self.tree.classes.rows[index];
        class.editions.add_definition(node.module);
        let is_standard = class.source.module.is_built_in();
        if class.is_scaffolding && !is_scaffolding(node) {
            (class.source, class.is_scaffolding) = (node.source(), false);
        }
        if !is_standard || node.module.is_built_in() {
            self.tables.order_and_transportation(&mut class.delivery, node)?;
        } else if index > 0 {
            self.warnings.extend(self.tables.compare_with_standard(&class.delivery, node)?);
        }
        let (dimensions, directed) = (self.tables.dimensions(node)?, self.tables.directed(node)?);
        self.update_subtree(index, node, |class| {
            extend_sorted(&mut class.available_dimensions, &dimensions);
            extend_sorted(&mut class.delivery.dimensions, &dimensions) + extend_sorted(&mut class.directed, &directed)
        })
    }

    /// In 2010, a second definition of a class must repeat all of its members or none. The MIM's classes are exempt.
    fn check_repetition(&mut self, node: Node<'_>, index: usize) -> Result<(), Error> {
        let class = &mut self.tree.classes.rows[index];
        let has_members = node.all(M::NOUN).next().is_some();
        if !has_members || node.module.edition() == Edition::Hla4 || class.source.module.is_built_in() {
            return Ok(());
        }
        let names = || node.all(M::NOUN).filter_map(|member| member.get("name"));
        let Some((first, first_names)) = &class.definition_2010 else {
            class.definition_2010 = Some((node.source(), Arc::new(names().map(Name::from).collect())));
            return Ok(());
        };
        let own: HashSet<_> = names().collect();
        let extra = names().find(|&name| !first_names.contains(name));
        let missing = || first_names.iter().map(|name| &**name).find(|name| !own.contains(name));
        let difference = extra.map(|name| ("has", name, "lacks")).or_else(|| Some(("lacks", missing()?, "has")));
        let Some((has, name, other_has)) = difference else { return Ok(()) };
        let cause = format!(
            "{} {has} the {} {name}, which another definition {other_has}; only a 1516-2025 module may add to a class",
            class.path(),
            M::NOUN,
        );
        Err(node.conflict(first, cause))
    }

    fn member(&mut self, node: Node<'_>, class: usize) -> Result<(), Error> {
        let name = node.name()?;
        let is_the_privilege = class == 0 && M::NOUN == "attribute" && is_privilege(name);
        let name = if is_the_privilege { PRIVILEGE } else { name };
        let index = match self.tree.classes.rows[class].member_names.get(name) {
            Some(known) => known.index(),
            None => self.declare(node, name.into(), class)?,
        };
        if self.tree.members[index].class.index() != class {
            return Err(self.repeated_name_error(node, index));
        }
        let member = &mut self.tree.members[index];
        member.editions.add_definition(node.module);
        let data_type = node.given("dataType");
        if node.module.is_built_in() {
            member.data_types[node.module.edition() as usize] = data_type.map(Name::from);
            self.tables.order_and_transportation(&mut member.delivery, node)?;
        } else if is_the_privilege {
            merge_privilege(self.tables, &mut member.delivery, node)?;
        } else if member.is_predefined() {
            self.warnings.extend(self.tables.compare_with_standard(&member.delivery, node)?);
        } else {
            self.tables.order_and_transportation(&mut member.delivery, node)?;
            match (&member.data_types[0], data_type) {
                (Some(old), Some(new)) if **old != *new => {
                    let cause = format!("{} {name} has the data type {new} here, but {old} elsewhere", M::NOUN);
                    return Err(node.conflict(&member.source, cause));
                }
                (None, Some(new)) => {
                    (member.data_types[0], member.source) = (Some(new.into()), node.source());
                    if self.tables.data_types.named(new).is_none() {
                        self.warnings.push(node.warning(format!("no module defines {new}, so {name} is raw bytes")));
                    }
                }
                _ => {}
            }
        }
        let dimensions = self.tables.dimensions(node)?;
        extend_sorted(&mut member.delivery.dimensions, &dimensions);
        self.update_subtree(class, node, |class| extend_sorted(&mut class.available_dimensions, &dimensions))
    }

    fn declare(&mut self, node: Node<'_>, name: Name, class: usize) -> Result<usize, Error> {
        let index = self.tree.members.len();
        let (handle, mut below) = (M::at(index), None);
        self.update_subtree(class, node, |class| {
            below = below.or(class.member_names.insert(name.clone(), handle));
            class.members.push(handle);
            1
        })?;
        if let Some(other) = below {
            return Err(self.repeated_name_error(node, other.index()));
        }
        self.tree.members.push(ClassMember {
            handle,
            name,
            class: C::at(class),
            data_types: [None, None],
            delivery: Delivery::default(),
            editions: Default::default(),
            source: node.source(),
        });
        Ok(index)
    }

    fn repeated_name_error(&self, node: Node<'_>, other: usize) -> Error {
        let ClassMember { name, class, source, .. } = &self.tree.members[other];
        let (noun, class) = (M::NOUN, self.tree.classes.rows[class.index()].path());
        node.conflict(source, format!("the {noun} {name} is also declared by {class}; a subclass may not repeat it"))
    }
}

/// Deletions take the order of the privilege to delete, so a module may override the MIM's order and transportation for
/// it. A module that only repeats the MIM's values does not undo another module's override.
fn merge_privilege(tables: &Tables<'_>, delivery: &mut Delivery, node: Node<'_>) -> Result<(), Error> {
    let mut stated = Delivery::default();
    tables.order_and_transportation(&mut stated, node)?;
    if stated.order.get() == Some(OrderType::Receive) {
        delivery.order = stated.order.clone();
    }
    let is_standard = |(_, source): &(_, Source)| source.module.is_built_in();
    if stated.transportation() != TransportationTypeHandle::RELIABLE
        && delivery.transportation.0.as_ref().is_none_or(is_standard)
    {
        delivery.transportation = stated.transportation;
    }
    Ok(())
}

fn is_scaffolding(class: Node<'_>) -> bool {
    class.children().all(|child| matches!(child.tag(), "name" | "objectClass" | "interactionClass"))
}
