//! A class's references to the other tables: its dimensions, order, transportation and directed interactions.
//!
//! Some RTIs never read the table of dimensions, so their users' modules name dimensions that do not exist. Such a one is
//! added with no properties, which a later module may fill in.

use std::sync::Arc;

use wshla_api::{
    DimensionHandle, Enumeration, InteractionClassHandle, OrderType, ParameterHandle, TransportationTypeHandle,
};

use super::{keyword, same_word};
use crate::class::{Class, Delivery, Hierarchy, ambiguous};
use crate::table::{Numbered, Table};
use crate::tree::{Node, Source, is_na};
use crate::{DataType, Dimension, Error, Transportation, Warning};

/// The tables that classes refer to.
pub(super) struct Tables<'a> {
    pub dimensions: &'a mut Table<Dimension>,
    pub transportations: &'a Table<Transportation>,
    pub data_types: &'a Table<[Option<Arc<DataType>>; 2]>,
    pub interactions: Option<&'a Hierarchy<InteractionClassHandle, ParameterHandle>>,
    pub warnings: &'a mut Vec<Warning>,
}

impl Tables<'_> {
    pub fn warn(&mut self, node: Node<'_>, message: String) {
        self.warnings.push(node.warning(message));
    }

    /// Since 2010 each dimension is an element. Older formats list them all in one string.
    pub fn dimensions(&mut self, node: Node<'_>) -> Result<Vec<DimensionHandle>, Error> {
        let mut handles = Vec::new();
        for list in node.all("dimensions") {
            let in_text = list.text().split(|c: char| c == ',' || c.is_whitespace());
            let names = in_text.chain(list.all("dimension").map(Node::text));
            for name in names.filter(|name| !name.is_empty() && !is_na(name)) {
                if let Some(known) = self.dimensions.named(name) {
                    handles.push(known.handle);
                    continue;
                }
                list.check_name(name)?;
                self.warn(list, format!("no module defines the dimension {name}, so it has no upper bound"));
                handles.push(self.dimensions.define(name, list)?.handle);
            }
        }
        handles.sort();
        handles.dedup();
        Ok(handles)
    }

    fn transportation(&mut self, node: Node<'_>) -> Result<Option<TransportationTypeHandle>, Error> {
        let cell = node.all("transportation").find(|cell| !cell.text().is_empty());
        let Some(cell) = cell.filter(|cell| !is_na(cell.text())) else { return Ok(None) };
        let name = cell.text();
        let is = |bare| same_word(name.get(..3).filter(|hla| same_word(hla, "HLA")).map_or(name, |_| &name[3..]), bare);
        Ok(Some(match self.transportations.named(name) {
            Some(transportation) => transportation.handle,
            None if is("reliable") => TransportationTypeHandle::RELIABLE,
            None if is("bestEffort") => TransportationTypeHandle::BEST_EFFORT,
            None => self.transportations.find("transportation", name).map_err(|why| cell.invalid(why))?.handle,
        }))
    }

    pub fn directed(&mut self, node: Node<'_>) -> Vec<InteractionClassHandle> {
        let Some(interactions) = self.interactions else { return Vec::new() };
        let find = |row: Node<'_>| {
            let name = row.is_named(self.warnings).then(|| row.get("name"))??;
            let mut candidates = interactions.candidates(name);
            let fault = match candidates.len() {
                0 => format!("no module defines {name}"),
                1 => return candidates.next().map(Class::handle),
                count => ambiguous(name, count, candidates.map(Class::path)),
            };
            self.warn(row, format!("this directed interaction is left out: {fault}"));
            None
        };
        node.all("directedInteraction").filter_map(find).collect()
    }

    pub fn order_and_transportation(&mut self, delivery: &mut Delivery, node: Node<'_>) -> Result<(), Error> {
        let orders = [("Receive", OrderType::Receive), ("TimeStamp", OrderType::Timestamp)];
        let order = node.given("order").map(|text| keyword(text, "order", &orders).map_err(|why| node.invalid(why)));
        delivery.order.set_or_check(order.transpose()?, node, |order| format!("has the order {}", order.name()))?;
        delivery.transportation.set_or_check(self.transportation(node)?, node, |transportation| {
            format!("has the transportation {}", self.transportations.rows[transportation.index()].name)
        })
    }

    /// Warns if a module repeats a part of the MIM with another order or transportation. The standard MIM's are kept.
    pub fn compare_with_standard(&mut self, standard: &Delivery, node: Node<'_>, name: &str) {
        let mut copy = Delivery::default();
        if self.order_and_transportation(&mut copy, node).is_err()
            || copy.order.get().is_some_and(|order| order != standard.order())
            || copy.transportation.get().is_some_and(|transportation| transportation != standard.transportation())
        {
            self.warn(node, format!("{name} keeps the order and transportation of the standard MIM"));
        }
    }

    /// Deletions take the order of the privilege to delete, so a module may override the MIM's order and transportation
    /// for it. A module that only repeats the MIM's values does not undo another module's override.
    pub fn merge_privilege(&mut self, delivery: &mut Delivery, node: Node<'_>) -> Result<(), Error> {
        let mut stated = Delivery::default();
        self.order_and_transportation(&mut stated, node)?;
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
}
