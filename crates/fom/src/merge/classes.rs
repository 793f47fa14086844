//! Object and interaction classes, which merge by their full path.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use wshla_api::Edition;

use super::extend_sorted;
use super::references::Tables;
use crate::class::{Class, ClassMember, Delivery, Hierarchy, PRIVILEGE, is_privilege};
use crate::read::Format;
use crate::table::Numbered;
use crate::tree::{Name, Node};
use crate::{Error, Fom, Module, limits};

impl Fom {
    pub(super) fn merge_classes(&mut self, modules: &[Module]) -> Result<(), Error> {
        let Self { objects, interactions, dimensions, transportations, data_types, warnings, .. } = self;
        let tables = Tables { dimensions, transportations, data_types, interactions: None, warnings };
        Merger::section(interactions, tables, modules, "interactions", "interactionClass")?;
        let tables = Tables { dimensions, transportations, data_types, interactions: Some(interactions), warnings };
        Merger::section(objects, tables, modules, "objects", "objectClass")
    }
}

struct Merger<'a, C, M> {
    tree: &'a mut Hierarchy<C, M>,
    tables: Tables<'a>,
    class_tag: &'static str,
    /// The names of the members that the modules declare, by the full name of their class. It is filled before merging,
    /// so that a subclass's repeat of a member is recognized even if its module comes first.
    declared: HashMap<String, HashSet<&'a str>>,
    /// The same by index, for the classes that merging has reached.
    reached: HashMap<usize, HashSet<&'a str>>,
}

impl<'a, C: Numbered, M: Numbered> Merger<'a, C, M> {
    fn section(
        tree: &'a mut Hierarchy<C, M>,
        tables: Tables<'a>,
        modules: &'a [Module],
        section: &str,
        class_tag: &'static str,
    ) -> Result<(), Error> {
        let mut this = Self { tree, tables, class_tag, declared: HashMap::default(), reached: HashMap::default() };
        let tops = || modules.iter().flat_map(|module| module.root().rows(section, class_tag));
        tops().try_for_each(|node| this.note_members(node, this.tree.root))?;
        this.reach(0);
        tops().try_for_each(|node| this.class(node, None))
    }

    fn reach(&mut self, class: usize) {
        let names = self.tree.classes.rows.get(class).and_then(|class| self.declared.remove(class.full_name()));
        self.reached.extend(names.map(|names| (class, names)));
    }

    /// Whether this is the MOM of an older edition, given as a child of the root.
    fn is_old_mom(node: Node<'_>, name: &str) -> bool {
        node.module.format() == Format::Before2010
            && ["Manager", "HLAmanager"].iter().any(|manager| manager.eq_ignore_ascii_case(name))
    }

    /// Fills [`Self::declared`] from a class and its subclasses.
    fn note_members(&mut self, node: Node<'a>, parent: &str) -> Result<(), Error> {
        let (Ok(name), is_top) = (node.name(), parent == self.tree.root) else { return Ok(()) };
        if is_top && Self::is_old_mom(node, name) {
            return Ok(());
        }
        let full_name = if is_top && self.tree.is_root(name) { parent.into() } else { format!("{parent}.{name}") };
        node.all(self.class_tag).try_for_each(|child| self.note_members(child, &full_name))?;
        self.declared.entry(full_name).or_default().extend(node.all(M::NOUN).filter_map(|member| member.get("name")));
        self.check_class_count(self.declared.len(), node)
    }

    fn check_class_count(&self, count: usize, node: Node<'_>) -> Result<(), Error> {
        if count > limits::CLASSES {
            return Err(node.invalid(format!("the model has more than {} of {}", limits::CLASSES, self.class_tag)));
        }
        Ok(())
    }

    /// `parent` is `None` for a class at the top of a module's tree.
    fn class(&mut self, node: Node<'_>, parent: Option<usize>) -> Result<(), Error> {
        let is_empty = node.children().all(|child| ![M::NOUN, self.class_tag].contains(&child.tag()));
        if is_empty && !node.is_named(self.tables.warnings) {
            return Ok(());
        }
        let (name, root) = (node.name()?, self.tree.root);
        let parent = match (parent, self.tree.is_root(name)) {
            (None, false) => {
                self.tables.warn(node, format!("{name} lies outside {root}, and is put below it"));
                Some(0)
            }
            (Some(0), true) => {
                self.tables.warn(node, format!("{name} lies below {root}, and is taken as the root itself"));
                None
            }
            _ => parent,
        };
        if parent == Some(0) && Self::is_old_mom(node, name) {
            self.tables.warn(node, format!("the standard MIM takes the place of this older {name} tree"));
            return Ok(());
        }
        let index = self.find_or_create(node, name, parent)?;
        self.reach(index);
        self.properties(node, name, index)?;
        self.check_repetition(node, index);
        node.all(M::NOUN).try_for_each(|member| self.member(member, index))?;
        node.all(self.class_tag).try_for_each(|child| self.class(child, Some(index)))
    }

    /// Returns the index of the class. A new one starts with everything that it inherits.
    fn find_or_create(&mut self, node: Node<'_>, name: &str, parent: Option<usize>) -> Result<usize, Error> {
        if name.contains('.') {
            return Err(node.invalid(format!("the class name {name:?} holds a dot, which separates classes in a path")));
        }
        let classes = &self.tree.classes;
        let superclass = parent.map(|parent| &classes.rows[parent]);
        let full_name = superclass.map_or(self.tree.root.into(), |it| format!("{}.{name}", it.full_name));
        let path = full_name.split_once('.').map_or(&*full_name, |(_, path)| path);
        if let Some(index) = classes.position(path) {
            return Ok(index);
        }
        self.check_class_count(classes.rows.len() + 1, node)?;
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
        let index = self.tree.classes.ensure(path, |_, _| class);
        if let Some(parent) = parent {
            self.tree.classes.rows[parent].children.push(handle);
            self.tree.by_last_name.entry(name.into()).or_default().push(handle);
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

    fn properties(&mut self, node: Node<'_>, name: &str, index: usize) -> Result<(), Error> {
        let class = &mut self.tree.classes.rows[index];
        class.editions.add_definition(node.module);
        let is_standard = class.source.module.is_built_in();
        if class.is_scaffolding && !is_scaffolding(node) {
            (class.source, class.is_scaffolding) = (node.source(), false);
        }
        if !is_standard || node.module.is_built_in() {
            self.tables.order_and_transportation(&mut class.delivery, node)?;
        } else if index > 0 {
            self.tables.compare_with_standard(&class.delivery, node, name);
        }
        let (dimensions, directed) = (self.tables.dimensions(node)?, self.tables.directed(node));
        self.update_subtree(index, node, |class| {
            extend_sorted(&mut class.available_dimensions, &dimensions);
            extend_sorted(&mut class.delivery.dimensions, &dimensions) + extend_sorted(&mut class.directed, &directed)
        })
    }

    /// In 2010, a second definition of a class should repeat all of its members or none. The MIM's classes are exempt.
    fn check_repetition(&mut self, node: Node<'_>, index: usize) {
        let class = &mut self.tree.classes.rows[index];
        let has_members = node.all(M::NOUN).next().is_some();
        if !has_members || node.module.edition() == Edition::Hla4 || class.source.module.is_built_in() {
            return;
        }
        let names = || node.all(M::NOUN).filter_map(|member| member.get("name"));
        let Some((first, first_names)) = &class.definition_2010 else {
            class.definition_2010 = Some((node.source(), Arc::new(names().map(Name::from).collect())));
            return;
        };
        let own: HashSet<_> = names().collect();
        let extra = names().find(|&name| !first_names.contains(name));
        let missing = || first_names.iter().map(|name| &**name).find(|name| !own.contains(name));
        let difference = extra.map(|name| ("has", name, "lacks")).or_else(|| Some(("lacks", missing()?, "has")));
        let Some((has, name, other_has)) = difference else { return };
        let (class, noun, place) = (class.path(), M::NOUN, first.node().place());
        let message =
            format!("{class} {has} the {noun} {name}, which its definition at {place} {other_has}; they are merged");
        self.tables.warn(node, message);
    }

    fn member(&mut self, node: Node<'_>, class: usize) -> Result<(), Error> {
        if !node.is_named(self.tables.warnings) {
            return Ok(());
        }
        let name = node.name()?;
        let is_the_privilege = class == 0 && M::NOUN == "attribute" && is_privilege(name);
        let name = if is_the_privilege { PRIVILEGE } else { name };
        let index = match self.tree.classes.rows[class].member_names.get(name) {
            Some(known) => known.index(),
            None => self.declare(node, name.into(), self.declaring_class(class, name))?,
        };
        let declared_by = self.tree.members[index].class.index();
        if declared_by != class {
            let ancestor = self.tree.classes.rows[declared_by].path();
            self.tables.warn(node, format!("this repeats the {} {name}, which is inherited from {ancestor}", M::NOUN));
        }
        let member = &mut self.tree.members[index];
        member.editions.add_definition(node.module);
        let data_type = node.given("dataType");
        if node.module.is_built_in() {
            member.data_types[node.module.edition() as usize] = data_type.map(Name::from);
            self.tables.order_and_transportation(&mut member.delivery, node)?;
        } else if is_the_privilege {
            self.tables.merge_privilege(&mut member.delivery, node)?;
        } else if member.is_predefined() {
            self.tables.compare_with_standard(&member.delivery, node, name);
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
                        self.tables.warn(node, format!("no module defines {new}, so {name} is raw bytes"));
                    }
                }
                _ => {}
            }
        }
        let dimensions = self.tables.dimensions(node)?;
        extend_sorted(&mut member.delivery.dimensions, &dimensions);
        self.update_subtree(declared_by, node, |class| extend_sorted(&mut class.available_dimensions, &dimensions))
    }

    /// The highest of a class and its ancestors for which the modules declare a member.
    fn declaring_class(&self, class: usize, name: &str) -> usize {
        let declares = |class: &&Class<C, M>| {
            // On the root, any spelling of the privilege is the privilege. On another class it is a member of its own.
            let is_the_privilege = class.parent.is_none() && M::NOUN == "attribute" && is_privilege(name);
            !is_the_privilege && self.reached.get(&class.handle.index()).is_some_and(|names| names.contains(name))
        };
        self.tree.lineage(C::at(class)).filter(declares).last().map_or(class, |class| class.handle.index())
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
            // The subclass's member came in an earlier call. Its handle is in use, and cannot become the inherited one.
            let ClassMember { class, source, .. } = &self.tree.members[other.index()];
            let (noun, class) = (M::NOUN, self.tree.classes.rows[class.index()].path());
            let cause = format!("the subclass {class} already has the {noun} {name}; give both modules at once");
            return Err(node.conflict(source, cause));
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
}

fn is_scaffolding(class: Node<'_>) -> bool {
    class.children().all(|child| matches!(child.tag(), "name" | "objectClass" | "interactionClass"))
}
